"""What a sweep will train: one setting at several values, each from several seeds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ann import checks
from ann.core.activations import ACTIVATIONS
from ann.core.optimizers import OPTIMIZERS
from ann.errors import InputError
from ann.experiment import MOST_HIDDEN_LAYERS, Experiment
from ann.run import MOST_UPDATES, Run
from ann.seeds import seed_after

Value = float | str

SETTINGS = ("rate", "width", "depth", "activation", "optimizer", "batch")
CHOICES = {
    "activation": tuple(ACTIVATIONS),
    "optimizer": tuple(OPTIMIZERS),
}
MOST_VALUES, MOST_SEEDS = 50, 1000
FIRST_WIDTH = 8  # of the hidden layers given to a network that has none


@dataclass(frozen=True)
class Plan:
    setting: str
    experiments: dict[Value, Experiment]  # one for each value, with the first seed
    seeds: int
    epochs: int

    @classmethod
    def checked(
        cls, experiment: object, setting: object, values: object, seeds: object, epochs: object
    ) -> "Plan":
        """Make a plan from what a user gave. Every run of a plan can be started."""
        if not isinstance(experiment, Experiment):
            raise InputError("sweep_experiment")
        name = checks.one_of("setting", setting, SETTINGS)
        given = usual_values(experiment, name) if values is None else values
        distinct = dict.fromkeys(_checked(name, value) for value in checks.listed("values", given))
        if not 1 <= len(distinct) <= MOST_VALUES:
            raise InputError("sweep_values", given=len(distinct), most=MOST_VALUES)
        return cls(
            setting=name,
            experiments={value: _varied(experiment, name, value) for value in distinct},
            seeds=checks.whole("seeds", seeds, 1, MOST_SEEDS),
            epochs=checks.whole("epochs", epochs, 1, MOST_UPDATES // len(experiment.dataset)),
        )

    @property
    def runs(self) -> int:
        return len(self.experiments) * self.seeds

    def experiment(self, value: Value, repeat: int) -> Experiment:
        """Seeds count up from the experiment's own. The data and its split stay the same."""
        first = self.experiments[value]
        return first.but(seed=seed_after(first.seed, repeat)) if repeat else first

    def seconds_per_epoch(self) -> float:
        """Estimate what one epoch of all the runs costs on one core."""
        runs = map(Run, self.experiments.values())
        return self.seeds * sum(run.updates_per_epoch * run.seconds_per_update for run in runs)


def usual_values(experiment: Experiment, setting: str) -> Sequence[Value]:
    """Return values that reach from too little to too much."""
    match setting:
        case "rate":  # twelve of … 0.1, 0.2, 0.5, 1 …, the fifth being near the experiment's
            near = round(3 * math.log10(min(max(experiment.rate, 1e-9), 1e9)))
            return [float(f"{'125'[i % 3]}e{i // 3}") for i in range(near - 4, near + 8)]
        case "width":
            return [1, 2, 3, 4, 6, 8, 16]
        case "depth":
            return [0, 1, 2, 3, 4, 6]
        case "activation":
            return ["sigmoid", "tanh", "relu", "leaky_relu", "softplus", "linear"]
        case "batch":
            rows = len(Run(experiment).prepared.train_rows)
            factor = 2 if rows <= 128 else 4
            return [*(factor**n for n in range(8) if factor**n < rows), rows]
    return CHOICES[setting]


def _checked(setting: str, value: object) -> Value:
    if setting in CHOICES:
        return checks.one_of(setting, value, CHOICES[setting])
    if setting == "rate":
        return checks.positive(setting, value)
    if setting == "depth":
        return checks.whole(setting, value, 0, MOST_HIDDEN_LAYERS)
    return checks.whole(setting, value, 1, 10**9)


def _varied(experiment: Experiment, setting: str, value: Any) -> Experiment:
    """The output layer and the loss are never varied, so that all the losses compare."""
    hidden, output = experiment.hidden, experiment.layer_activations[-1]
    if setting in ("width", "activation") and not hidden:
        raise InputError("sweep_needs_hidden")
    match setting:
        case "width":
            return experiment.but(hidden=[value] * len(hidden))
        case "depth":
            return experiment.but(hidden=[hidden[0] if hidden else FIRST_WIDTH] * value)
        case "activation":
            return experiment.but(activations=[value] * len(hidden) + [output])
    return experiment.but(**{setting: value})
