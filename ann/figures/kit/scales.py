"""Axes that move in rare, round steps, and numbers short enough for a label."""

import math
from collections.abc import Iterable

import numpy as np

from ann.arrays import Floats
from ann.explanation.numbers import MINUS, number

TINY, HUGE = 1e-300, 1e300  # Plotly's arithmetic needs room beyond what it draws
STEPS, FINE_STEPS = (1, 2, 5, 10), (1, 1.5, 2, 3, 4, 6, 8, 10)

_RAISED = str.maketrans("0123456789()-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁻")


class Scales:
    """Remembers each view's limit, which grows at once but shrinks only when far too large."""

    def __init__(self) -> None:
        self._limits: dict[str, float] = {}

    def limit(self, name: str, largest: float, slack: float = 4) -> float:
        held = self._limits.get(name)
        if held is None or (largest > 0 and not held / slack <= largest <= held):
            held = self._limits[name] = round_up(largest or 1, FINE_STEPS)
        return held

    def is_on(self, name: str, value: float, on_above: float, off_below: float) -> bool:
        """Return a switch that does not flicker while the value is near its threshold."""
        if value > on_above or value < off_below:
            self._limits[name] = value > on_above
        return bool(self._limits.get(name))


def largest(arrays: Iterable[Floats]) -> float:
    return max((float(drawable(np.abs(array).max())) for array in arrays), default=0.0)


def drawable(values: Floats) -> Floats:
    """Return values with no infinity or NaN. The last finite weights may still give those."""
    return np.fmax(np.fmin(values, HUGE), -HUGE)


def round_up(value: float, steps: tuple[float, ...] = STEPS) -> float:
    """Return the next round number: one of the steps times a power of ten."""
    value = min(max(value, TINY), HUGE)
    power = math.floor(math.log10(value))
    rounds = (float(f"{lead}e{power}") for lead in steps)
    return next(limit for limit in rounds if limit >= value)


def ticks(low: float, high: float, most: int) -> list[float]:
    """Return at most about this many round values between two others."""
    gap = round_up((high - low) / max(most, 1))
    first, last = math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9)
    return [i * gap for i in range(first, last + 1)]


def label(value: float) -> str:
    """Write a round number for an axis: 0.05, 20, 5k, 1e−4."""
    size = abs(value)
    for unit, suffix in ((1e6, "M"), (1e3, "k")):
        if unit <= size < 1000 * unit and size % (unit / 10) == 0:
            return label(value / unit) + suffix
    if size == 0 or 1e-3 <= size < 1e6:
        return f"{value:.6g}".replace("-", MINUS)
    mantissa, exponent = f"{value:.4e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}".replace("-", MINUS)


def brief(value: float) -> str:
    """Write a value in about five characters, for a node or a cell."""
    if 10 <= abs(value) < 1e4:
        return f"{value:.{int(abs(value) < 100)}f}".replace("-", MINUS)
    if 0.001 <= abs(value) < 0.01:
        return f"{value:.3f}".replace("-0", MINUS)
    return number(value, 2) if math.isfinite(value) else "∞"


def raised(layer: int) -> str:
    """Return ⁽²⁾ for 2."""
    return f"({layer})".translate(_RAISED)
