"""Positions in a run, the ways to step between them, and the speeds of Play."""

from typing import NamedTuple

from ann import checks
from ann.explanation.phases import Phase, phases

JUST_UPDATED, READY = -1, 0
SCREEN_RATE = 60


class Moment(NamedTuple):
    """So many updates made, and a place in `phases(K)`. Moments compare in the order of time."""

    updates: int
    place: int  # −1 is the Update phase that made the last of them

    @classmethod
    def after(cls, updates: int) -> "Moment":
        return cls(updates, JUST_UPDATED if updates else READY)

    @classmethod
    def named(cls, updates: int, phase: str | None, K: int) -> "Moment":
        """Return the moment of a phase's name, such as `backward-1`."""
        names = [each.name for each in phases(K)]
        if phase in (None, "update"):
            return cls.after(updates)
        return cls(updates, names.index(checks.one_of("phase", phase, names)))

    def phase(self, K: int) -> Phase:
        return phases(K)[self.place]

    def next_phase(self, K: int) -> "Moment":
        if self.place == last_place(K):
            return Moment.after(self.updates + 1)
        return Moment(self.updates, max(self.place, READY) + 1)

    def previous_phase(self, K: int) -> "Moment":
        if self.place > 1:
            return Moment(self.updates, self.place - 1)
        if self.place == JUST_UPDATED:
            return Moment(self.updates - 1, last_place(K))
        return Moment.after(self.updates)

    def next_multiple(self, stride: int) -> "Moment":
        return Moment.after((self.updates // stride + 1) * stride)

    def previous_multiple(self, stride: int) -> "Moment":
        reached = self.updates if self.place > READY else max(self.updates - 1, 0)
        return Moment.after(reached // stride * stride)


def last_place(K: int) -> int:
    """Return the place of Backward 1, the last phase before the weights move."""
    return len(phases(K)) - 2


class Speed(NamedTuple):
    per_second: float
    unit: str

    def frames_per_second(self, updates_per_epoch: int) -> float:
        """A long epoch is shown in parts, so that even a slow speed by epochs looks smooth."""
        in_parts = self.unit == "epoch" and updates_per_epoch >= SCREEN_RATE
        return SCREEN_RATE if in_parts else min(self.per_second, SCREEN_RATE)


# Above 60 a second each frame is a whole number of epochs, so the sample on show stays put.
_SPEEDS = (
    *(Speed(phases, "phase") for phases in (0.5, 1, 2, 4)),
    *(Speed(updates, "update") for updates in (1, 3, 10, 30)),
    *(Speed(epochs, "epoch") for epochs in (10, 30, 60, 120, 300, 600, 1200, 3000, 6000, 12000)),
)
WATCHABLE_UPDATES_PER_SECOND = 2500


def speeds(updates_per_epoch: int) -> list[Speed]:
    """Return the speeds from slow to fast. With short epochs, some would come out of order."""
    slowest_by_epoch = 10 * updates_per_epoch
    return [s for s in _SPEEDS if s.unit != "update" or s.per_second < slowest_by_epoch]


def watchable_speed(updates_per_epoch: int) -> Speed:
    """Return a speed at which learning takes some seconds."""
    wanted = min(WATCHABLE_UPDATES_PER_SECOND / updates_per_epoch, 300)
    by_epoch = (speed for speed in _SPEEDS if speed.unit == "epoch")
    return min(by_epoch, key=lambda speed: abs(speed.per_second - wanted))
