"""How far apart the frames of Play are, given what they cost and how many viewers are playing."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ann.run import Run
from ann.ui.viewing.moments import Moment, Speed

TRAINING_PER_FRAME = 0.008  # seconds, shared by all who play
OVERHEAD = 1.35  # of a frame's own cost, for Streamlit and the way to the browser
CROWD = 12
STILL_PLAYING = 3.0  # seconds after a viewer's last request
FRAMES_PER_SECOND_AT_EASE = 10


class Crowd:
    """Counts those who are playing. They share one Python, so each must leave room for the rest."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, name: str) -> Iterator[int]:
        """Make frames alone, since threads that take turns by chance waste much of their time."""
        with self._lock:
            now = time.monotonic()
            recent = (item for item in self._last_seen.items() if now - item[1] < STILL_PLAYING)
            self._last_seen = dict(recent) | {name: now}
            yield len(self._last_seen)


class Pace(NamedTuple):
    speed: Speed
    hold: float  # seconds from one frame to the next
    training: float  # seconds that one frame may spend on training
    ahead: float  # seconds of frames that the browser should have in hand
    hurried: bool
    crowded: bool  # whether to draw less besides the graph, so that the graph keeps moving

    @classmethod
    def of(cls, speed: Speed, run: Run, frame_seconds: float, players: int) -> "Pace":
        """A large network or a full class plays at fewer frames a second, but evenly."""
        per_second = speed.frames_per_second(run.updates_per_epoch)
        return cls(
            speed=speed,
            hold=max(1 / per_second, OVERHEAD * frame_seconds * players),
            training=max(TRAINING_PER_FRAME / players, frame_seconds / 2),
            ahead=min(0.5 + players / 30, 1.5),  # a busy server answers later
            hurried=per_second > FRAMES_PER_SECOND_AT_EASE,
            crowded=players > CROWD,
        )

    def after(self, moment: Moment, run: Run) -> Moment:
        """Return the next frame's moment. Where it can, that is the end of an epoch."""
        if self.speed.unit == "phase":
            return moment.next_phase(run.experiment.K)
        if self.speed.unit == "update":
            return moment.next_multiple(1)
        per_epoch = run.updates_per_epoch
        wanted = round(self.speed.per_second * per_epoch * self.hold)
        stride = min(max(wanted, 1), run.updates_in(self.training))
        reached = moment.updates + stride
        return Moment.after(reached - (reached % per_epoch if stride >= per_epoch else 0))
