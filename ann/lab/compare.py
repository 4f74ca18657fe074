"""Labels for runs that are shown together. Each says only what sets its run apart."""

import math
from collections.abc import Sequence

import numpy as np

from ann.run import Run
from ann.text import Words

MOST_RATES_NAMED = 3
ALIKE = 0.1  # another split of the same rows changes their scaling by less than this share
_NAMED_VALUES = {"data", "loss", "init", "optimizer"}  # tables of the catalogue's `names.toml`


def legend(run: Run, pinned: Sequence[Run], words: Words) -> list[str]:
    """Return the label of a run, and then one for each pinned run. Equal ones get their epoch."""
    own, *rest = labels([run, *pinned], words)
    names, legend = [label or words("compare.pinned") for label in rest], [own]
    for name, other in zip(names, pinned, strict=True):
        label = name
        if names.count(name) > 1:
            label = words("compare.until", label=label, epoch=other.epochs)
        if not losses_compare(run, other):
            label = words("compare.other_scale", label=label)
        legend.append(label)
    return legend


def losses_compare(one: Run, other: Run) -> bool:
    """Whether the lower loss is the better fit. With another loss or scaling it need not be."""
    mine, theirs = (np.mean(run.prepared.target_scaling.spread) for run in (one, other))
    return one.experiment.loss == other.experiment.loss and math.isclose(
        mine, theirs, rel_tol=ALIKE
    )


def labels(runs: Sequence[Run], words: Words) -> list[str]:
    """Runs that differ in nothing get an empty label."""
    described = [_describe(run, words) for run in runs]
    differing = [name for name in described[0] if len({each[name] for each in described}) > 1]
    if "data" in differing:  # most other settings follow the data, and would only be noise
        differing = ["data", "hidden", "rate"]
    kinds = {frozenset(run.experiment.layer_activations) for run in runs}
    if "hidden" in differing and len(kinds) == 1:
        differing = [name for name in differing if name != "activations"]
    return [" · ".join(each[name] for name in differing if each[name]) for each in described]


def _describe(run: Run, words: Words) -> dict[str, str]:
    experiment = run.experiment
    described = {name: _setting(name, value, words) for name, value in vars(experiment).items()}
    rates = {0: experiment.rate} | {at: c.rate for at, c in run.changes.items() if c.rate}
    steps = [f"{rate:g}" for rate in rates.values()]
    if len(steps) > MOST_RATES_NAMED:
        steps = [steps[0], "…", steps[-1]]
    edits = sum(len(change.weights) + len(change.biases) for change in run.changes.values())
    activations = (words(f"names.activation.{name}") for name in experiment.layer_activations)
    return described | {
        "hidden": experiment.shape,
        "activations": "/".join(activations),
        "rate": words("compare.setting.rate", value=" → ".join(steps)),
        "edits": words("compare.setting.edits", value=edits) if edits else "",
    }


def _setting(name: str, value: object, words: Words) -> str:
    if name in _NAMED_VALUES:
        return words(f"names.{name}.{value}") if isinstance(value, str) else words("names.own_data")
    if isinstance(value, bool):
        return words(f"compare.setting.{name}.{'on' if value else 'off'}")
    if name == "features" and isinstance(value, tuple):
        return " ".join(words(f"names.feature.{feature}") for feature in value)
    if isinstance(value, int | float):
        return words(f"compare.setting.{name}", value=value)
    if name in ("weights", "biases", "added_points", "removed_rows") and isinstance(value, tuple):
        return words(f"compare.setting.{name}", value=len(value)) if value else ""
    return ""
