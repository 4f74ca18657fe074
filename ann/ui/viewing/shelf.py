"""Runs that left the stage, kept so that no click can destroy one."""

from dataclasses import dataclass

from ann.examples import EXAMPLES
from ann.experiment import Experiment
from ann.run import Run
from ann.text import Words
from ann.ui.viewing.moments import Moment

MOST_KEPT = 12
CHECKPOINT_BYTES = 300_000  # per run. With fewer checkpoints, only rewinding is slower.


@dataclass(frozen=True, eq=False)
class Kept:
    run: Run
    moment: Moment
    furthest: int

    @classmethod
    def of(cls, run: Run, moment: Moment, furthest: int) -> "Kept":
        twin = run.copy()
        twin.seek(moment.updates)
        twin.history.shrink(CHECKPOINT_BYTES, near=max(moment.updates - 1, 0))
        return cls(twin, moment, furthest)

    def label(self, words: Words) -> str:
        experiment = self.run.experiment
        return words(
            "stage.kept",
            data=data_name(experiment.data, words),
            shape=experiment.shape,
            rate=self.run.rate,
            epoch=-(-self.furthest // self.run.updates_per_epoch),
        )


def shelved(newest: Kept, shelf: list[Kept]) -> list[Kept]:
    """A full shelf lets go of the run that cost least to make, not of the oldest."""
    dropped = (
        min(reversed(shelf), key=lambda kept: kept.furthest) if len(shelf) >= MOST_KEPT else None
    )
    return [newest, *(kept for kept in shelf if kept is not dropped)]


def data_name(data: object, words: Words) -> str:
    return words(f"names.data.{data}") if isinstance(data, str) else words("names.own_data")


def example_name(experiment: Experiment) -> str | None:
    """Return the worked example that an experiment is, if it is one."""
    return next((name for name, example in EXAMPLES.items() if example == experiment), None)
