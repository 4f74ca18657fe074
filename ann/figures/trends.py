"""Any measure of a run over time, got by going back to some of its moments."""

from collections.abc import Callable, Hashable

import numpy as np

from ann.arrays import Floats
from ann.figures.effort import seconds_per_sample
from ann.figures.kit.scales import drawable
from ann.run import Run

MOST_POINTS, FEWEST_POINTS = 96, 8
SECONDS = 0.05  # for measuring a whole curve anew
ROWS = 300  # of the data, for one measurement
MOST_MEASURES = 8


class Trends:
    """Keeps what it measured, so a growing curve costs only its new points."""

    def __init__(self) -> None:
        self._measured: dict[Hashable, dict[int, Floats]] = {}

    def series(
        self, run: Run, name: Hashable, measure: Callable[[Run], Floats]
    ) -> tuple[Floats, Floats]:
        """Return epochs from the start to now, and a row of measurements for each."""
        known = self._measured[name] = self._measured.pop(name, {})
        if len(self._measured) > MOST_MEASURES:
            del self._measured[next(iter(self._measured))]
        moments = range(0, run.updates, _stride(run))
        if missing := [updates for updates in moments if updates not in known]:
            twin = run.copy()
            for updates in missing:
                twin.seek(updates)
                known[updates] = measure(twin)
        rows = np.array([*(known[updates] for updates in moments), measure(run)])
        return np.array([*moments, run.updates]) / run.updates_per_epoch, drawable(rows)

    def forget_from(self, updates: int) -> None:
        for name, known in self._measured.items():
            self._measured[name] = {at: row for at, row in known.items() if at < updates}


def _stride(run: Run) -> int:
    """Return a power of two, as the gap between checkpoints is, so that little is replayed."""
    per_point = 2e-4 + ROWS * seconds_per_sample(run)
    points = min(max(int(SECONDS / per_point), FEWEST_POINTS), MOST_POINTS)
    stride = 1 << (run.updates // points).bit_length()
    replay_is_slow = run.updates * run.seconds_per_update > 2 * SECONDS
    return max(stride, run.history.gap) if replay_is_slow else stride
