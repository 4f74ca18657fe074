"""The numbers that a claim can name, and where each is found. Places count from 1, as on screen."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ann import checks
from ann.arrays import Floats
from ann.core.records import Forward, Layers, Pass, Step
from ann.diagnosis.status import diagnose, score
from ann.errors import Diverged, InputError
from ann.run import Run

SOON = 0.05  # seconds of training, within which a run that `diverges` must do so
NAME = re.compile(r"([A-Za-z_]+)([0-9]{1,2})?(?:\[([0-9]{1,5}(?:,[0-9]{1,5})?)\])?")


@dataclass(frozen=True, eq=False)
class Observed:
    """What is on the stage in one part."""

    run: Run
    record: Forward  # the update under way or just made, or an input that is walked forward
    sample: int  # the column of the batch that is shown
    pinned: tuple[Run, ...]

    @property
    def step(self) -> Step:
        if not isinstance(self.record, Step):
            raise InputError("lesson.only_forward")
        return self.record

    @cached_property
    def survey(self) -> Pass:
        return self.run.survey()

    @cached_property
    def diagnosis(self) -> str:
        found = diagnose(self.run, self.survey)
        return found.key if found else "none"

    @cached_property
    def diverges(self) -> bool:
        try:
            self.run.copy().train(updates=self.run.updates_in(SOON))
        except Diverged:
            return True
        return False

    @property
    def right(self) -> int:
        if not (counted := score(self.run, self.survey)):
            raise InputError("lesson.no_classes")
        return counted.right

    def shown(self, layers: Layers) -> Layers:
        return {k: values[:, self.sample] for k, values in layers.items()}


BY_LAYER: dict[str, Callable[[Observed], Layers]] = {
    "W": lambda o: o.run.W,
    "b": lambda o: {k: b[:, 0] for k, b in o.run.b.items()},
    "net": lambda o: o.shown(o.record.net),
    "Y": lambda o: o.shown(o.record.Y),
    "slope": lambda o: o.shown(o.step.slope),
    "dY": lambda o: o.shown(o.step.dY),
    "S": lambda o: o.shown(o.step.S),
    "dW": lambda o: o.step.dW,
    "db": lambda o: {k: db[:, 0] for k, db in o.step.db.items()},
    "Y_all": lambda o: o.survey.Y,
    "silent": lambda o: {k: (Y == 0).all(axis=1).sum() for k, Y in o.survey.Y.items()},
}

OF_THE_RUN: dict[str, Callable[[Observed], ArrayLike]] = {
    "T": lambda o: o.step.T[:, o.sample],
    "delta": lambda o: o.step.delta[:, o.sample],
    "L": lambda o: o.step.L[o.sample],
    "loss": lambda o: o.survey.loss,
    "test_loss": lambda o: o.run.survey(test=True).loss,
    "pinned_loss": lambda o: [run.survey().loss for run in o.pinned],
    "right": lambda o: o.right,
    "samples": lambda o: len(o.run.prepared.train_rows),
    "largest_weight": lambda o: max(np.abs(W).max() for W in o.run.W.values()),
}


@dataclass(frozen=True)
class Quantity:
    """Such as `loss`, `Y1`, `W2[1,3]`, or the norm `|S1|`."""

    source: str
    name: str
    layer: int | None
    place: tuple[int, ...]  # from 0. With fewer numbers than dimensions, all the rest is meant.
    is_norm: bool

    @classmethod
    def read(cls, source: str) -> "Quantity":
        is_norm = source.startswith("|") and source.endswith("|")
        if not (found := NAME.fullmatch(source[1:-1] if is_norm else source)):
            raise InputError("lesson.quantity", name=source)
        name, layer, place = found.groups()
        checks.one_of("claims", name, [*BY_LAYER, *OF_THE_RUN])
        if (name in BY_LAYER) != bool(layer):
            raise InputError("lesson.quantity", name=source)
        places = tuple(int(n) - 1 for n in place.split(",")) if place else ()
        return cls(source, name, int(layer) if layer else None, places, is_norm)

    def of(self, observed: Observed) -> Floats:
        if self.layer is None:
            values = np.atleast_1d(OF_THE_RUN[self.name](observed))
        else:
            values = np.atleast_1d(BY_LAYER[self.name](observed).get(self.layer, []))
        is_inside = all(0 <= n < size for n, size in zip(self.place, values.shape, strict=False))
        if not (values.size and is_inside and len(self.place) <= values.ndim):
            raise InputError("lesson.no_such", name=self.source)
        found = values[self.place]
        return np.asarray(np.atleast_1d(np.linalg.norm(found) if self.is_norm else found))
