"""Where the loss has been going, since the start or the last change made by hand.

Whole epochs are judged, and only up to a round number of them. So a verdict stands until the
run is about a tenth older, and does not flicker with the luck of each batch.
"""

from dataclasses import dataclass

import numpy as np

from ann.run import Run

FEWEST_EPOCHS = 8  # fewer show no trend
ROUND_BITS = 4  # the number of epochs is rounded down to this many binary digits
STRETCHES = 128  # fine enough to find the quarters of the curve


@dataclass(frozen=True)
class Trend:
    """The later half of the epochs, against the earlier half."""

    epochs: int  # of both halves
    earlier: float  # the lowest loss of the earlier half
    lowest: float  # the lowest and highest loss of the later half
    highest: float
    recent: float  # the lowest loss of the last eighth
    rebound: float  # how far the later half lies, on average, above the best loss before it


def trend_of(run: Run) -> Trend | None:
    """Return None while it is too early to tell."""
    start = -(-last_change(run) // run.updates_per_epoch)
    epochs = _round_down(run.epochs - start)
    if epochs < FEWEST_EPOCHS:
        return None
    curve = run.losses("epoch", STRETCHES)
    marks = [start, start + epochs // 2, start + epochs * 7 // 8, start + epochs]
    first, middle, recent, last = np.searchsorted(curve.ends, marks, side="right")
    first += start > 0  # that stretch may have begun before the change
    if not first < middle < last:
        return None
    lows, highs = curve.lowest[middle:last], curve.highest[middle:last]
    setbacks = curve.highest[first:last] - np.minimum.accumulate(curve.lowest[first:last])
    return Trend(
        epochs=epochs,
        earlier=float(curve.lowest[first:middle].min()),
        lowest=float(lows.min()),
        highest=float(highs.max()),
        recent=float(curve.lowest[min(recent, last - 1) : last].min()),
        rebound=float(setbacks[middle - first :].mean()),
    )


def growth(run: Run, loss: float) -> float:
    """Return the peak loss of the later half of the updates, over that of the earlier half."""
    curve = run.losses("update")
    peaks = curve.highest[curve.ends > last_change(run)]
    if len(peaks) == 0:
        return 1.0
    half = (len(peaks) + 1) // 2
    return float(peaks[half:].max(initial=loss) / peaks[:half].max())


def last_change(run: Run) -> int:
    """Return the number of updates before the latest change that has taken effect, or 0."""
    return max((at for at in run.changes if at <= run.updates), default=0)


def _round_down(count: int) -> int:
    dropped = max(count.bit_length() - ROUND_BITS, 0)
    return count >> dropped << dropped
