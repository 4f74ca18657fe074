"""The loss over time, in bounded memory.

The first 1,024 values are kept as they are. After that a bucket keeps only the lowest and
highest of its values, and buckets double in width each time the run doubles in length. So a
spike is never lost, and any stretch from the start has more buckets than a chart has pixels.
"""

from typing import NamedTuple

import numpy as np

from ann.arrays import Floats, Ints
from ann.core.machine.compiling import compiled

PER_DOUBLING = 512
_WIDTHS = np.repeat(2 ** np.r_[0, 0:31], PER_DOUBLING)
ENDS = np.cumsum(_WIDTHS)  # how many values have been seen when each bucket closes
LONGEST = int(ENDS[-1])


class Curve(NamedTuple):
    buckets: Floats  # a row of (lowest, highest) for each closed bucket
    open: Floats  # (lowest, highest, place) of the bucket being filled. Checkpoints include it.


class Thinned(NamedTuple):
    """Stretches of a curve: where each one ends, and its extremes."""

    ends: Ints
    lowest: Floats
    highest: Floats


NO_VALUES_YET = (np.inf, -np.inf, 0.0)


def blank_buckets() -> Floats:
    return np.zeros((len(ENDS), 2))


@compiled
def note(curve: Curve, count: int, value: float) -> None:
    """Add the value that makes `count` values in all."""
    lowest, highest = min(curve.open[0], value), max(curve.open[1], value)
    place = int(curve.open[2])
    if count == ENDS[place]:
        curve.buckets[place, 0], curve.buckets[place, 1] = lowest, highest
        lowest, highest, place = np.inf, -np.inf, place + 1
    curve.open[0], curve.open[1], curve.open[2] = lowest, highest, place


def thin(curve: Curve, count: int, stretches: int) -> Thinned:
    """Return a curve of `count` values in at most this many stretches.

    Going back leaves the later buckets as they are, so `count` may reach as far as the run has.
    """
    closed = int(np.searchsorted(ENDS, count, side="right"))
    ends, extremes = ENDS[:closed], curve.buckets[:closed]
    if closed and ends[-1] < count and closed == curve.open[2] and curve.open[0] <= curve.open[1]:
        ends, extremes = np.append(ends, count), np.vstack([extremes, curve.open[:2]])
    count = int(ends[-1]) if closed else 0
    # Widths are powers of two, so that stretches stay put while the curve grows.
    width = 1 << max(0, (count - 1) // stretches).bit_length()
    firsts = np.unique(np.searchsorted(ends, np.arange(0, count, width), side="right"))
    return Thinned(
        ends=ends[np.append(firsts, len(ends))[1:] - 1],
        lowest=np.minimum.reduceat(extremes[:, 0], firsts),
        highest=np.maximum.reduceat(extremes[:, 1], firsts),
    )
