"""How a viewer likes to look. No option changes a run."""

from dataclasses import dataclass, replace
from typing import Any

from ann import checks
from ann.explanation.notation import NOTATIONS
from ann.explanation.style import FEWEST_DIGITS, MOST_DIGITS

CHOICES: dict[str, tuple[str, ...]] = {
    "weights": ("value", "gradient", "change", "over_time", "images"),
    "signals": ("auto", "linear", "log", "over_time"),
    "loss_axis": ("log", "linear"),
    "loss_per": ("epoch", "update"),
    "output": ("map", "curve", "table", "image", "confusion", "fit", "hidden", "over_time"),
    "click": ("try", "add", "remove"),
    "working": ("matrix", "neuron", "selected"),
    "notation": tuple(NOTATIONS),
    "unit": ("phase", "update", "epoch"),
}

# The controls that a lesson or a lecturer can hide. No result goes with any of them.
CONTROLS = (
    *("setup", "data", "share", "reset", "back", "play", "step", "unit", "speed", "rate"),
    *("train_to", "layers", "try_input", "pin", "new_weights", "menus", "timeline"),
)


@dataclass(frozen=True)
class Options:
    weights: str = "value"
    signals: str = "auto"
    loss_axis: str = "log"
    loss_per: str = "epoch"
    output: str = "map"  # or the first view that suits the data
    click: str = "try"  # what a click on the map does
    new_class: int = 1  # of a point that a click adds
    working: str = "matrix"
    notation: str = "Y"
    unit: str = "phase"  # how far Step and Back go
    digits: int = 4
    sample: int = 0  # the one shown, of a batch
    response_maps: bool = True
    test_points: bool = False
    hard_boundary: bool = False

    def chosen(self, name: str, value: Any, batch: int, classes: int = 2) -> "Options":
        """Return these with one more choice, as a user makes it: a sample counts from 1."""
        if checks.one_of("option", name, vars(self)) in CHOICES:
            value = checks.one_of(name, value, CHOICES[name])
        elif name == "digits":
            value = checks.whole(name, value, FEWEST_DIGITS, MOST_DIGITS)
        elif name == "sample":
            value = checks.whole(name, value, 1, batch) - 1
        elif name == "new_class":
            value = checks.whole(name, value, 0, max(classes, 2) - 1)
        else:
            value = checks.flag(name, value)
        return replace(self, **{name: value})
