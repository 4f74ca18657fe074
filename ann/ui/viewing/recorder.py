"""Gets the record that a moment shows: the update just made, or the one under way."""

from ann.core.records import Forward, Step
from ann.errors import Diverged
from ann.run import Run
from ann.ui.viewing.moments import JUST_UPDATED, READY, Moment


class Recorder:
    """Remembers the last update that it recorded, since going back for one can mean a replay."""

    def __init__(self) -> None:
        self._last: Step | None = None

    def record(self, run: Run, moment: Moment) -> Forward:
        """Leave the run at the moment. Raises Diverged if it cannot get there."""
        if moment.place == JUST_UPDATED:
            return self.update(run, moment.updates)
        run.seek(moment.updates)
        try:
            return run.peek()
        except Diverged:
            if moment.place != READY:
                raise
            return run.forward(run.data.X[:1])  # there is still an input to show

    def update(self, run: Run, number: int) -> Step:
        """Return the record of an update, and leave the run just after it."""
        if not self._last or self._last.number != number:
            run.seek(number - 1)
            self._last = run.step()
        run.seek(number)
        return self._last

    def forget_after(self, updates: int) -> None:
        if self._last and self._last.number > updates:
            self._last = None
