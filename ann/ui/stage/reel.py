"""Which frames the browser gets.

A round trip takes about 50 ms, which is too long for a step and far too long for a frame. So in
play the browser gets half a second at a time, and at rest it gets the moments next door.
"""

import time
from collections.abc import Iterator
from dataclasses import replace

from ann.diagnosis.status import divergence_cause
from ann.errors import Diverged
from ann.ui.stage.frames import SPARSE_TURNS, TURNS, Frame, Painter
from ann.ui.stage.pacing import Pace
from ann.ui.viewing.bench import Goal
from ann.ui.viewing.moments import Moment, Speed
from ann.ui.viewing.viewer import Viewer

# Budgets for one reply, in seconds
PLAY_WORK, FIRST_PLAY_WORK = 0.1, 0.04
NEIGHBOUR_WORK = 0.02
TRAVEL_WORK = 0.1

NEIGHBOURS = ("", ">", "<", ">>", ">>>", "<<", ">>>>", "<<<")  # by steps, likeliest first
WALK = Speed(1, "phase")


class Reel:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.ahead = 0.0  # seconds of frames that the browser should have in hand
        self._painter = Painter(viewer)
        self._frame_seconds = 0.0

    def at(self, moment: Moment, hurried: bool = False) -> Frame:
        """Return the frame of a moment, or that of the last finite one before it."""
        try:
            return self._painter.frame(moment, hurried)
        except Diverged:
            run = self.viewer.run
            frame = self._painter.frame(Moment.after(run.updates))
            frame.texts["status"] = divergence_cause(run, self.viewer.words)
            return replace(frame, asked=moment, mood="warning", stop=True)

    def around(self, moment: Moment, held: frozenset[Moment]) -> Iterator[Frame]:
        """Yield the frames around a moment that the browser lacks, while that stays quick."""
        deadline, seen = time.perf_counter() + NEIGHBOUR_WORK, set(held)
        for steps in NEIGHBOURS:
            near = moment
            for step in steps:
                near = self._painter.neighbours(near)[step == "<"]
            if near not in seen:
                seen.add(near)
                yield self.at(near)
                if time.perf_counter() > deadline:
                    return

    def after(self, moment: Moment, players: int, eager: bool) -> Iterator[Frame]:
        """Yield the frames after a moment. `eager` means that the screen is waiting."""
        viewer, run = self.viewer, self.viewer.run
        speed = WALK if viewer.trial and viewer.speed.unit != "phase" else viewer.speed
        pace = Pace.of(speed, run, self._frame_seconds, players)
        self.ahead, self._painter.turns = pace.ahead, SPARSE_TURNS if pace.crowded else TURNS
        budget, spent, count, stop = FIRST_PLAY_WORK if eager else PLAY_WORK, 0.0, 0, False
        started = time.thread_time()  # not the clock's, which counts other viewers' work too
        while count * pace.hold < pace.ahead and spent < budget and not stop:
            ahead = self._painter.neighbours(moment)[0] if viewer.trial else pace.after(moment, run)
            frame = self.at(ahead, pace.hurried)
            moment, spent, count = frame.moment, time.thread_time() - started, count + 1
            stop = frame.stop or (viewer.trial is not None and moment.place == viewer.K)
            yield replace(frame, hold=1000 * pace.hold, stop=stop)
        self._frame_seconds = (spent / count + (self._frame_seconds or spent / count)) / 2

    def towards(self, goal: Goal) -> Frame:
        """Train towards the goal for a short while, and return the frame of where that got to."""
        viewer, run = self.viewer, self.viewer.run
        end, reached = min(run.updates + run.updates_in(TRAVEL_WORK), goal.end.updates), False
        try:
            if goal.loss is not None:
                reached = bool(run.train(updates=end - run.updates, until_loss=goal.loss))
                end = run.updates
        except Diverged:
            end = run.updates + 1
        frame = self.at(goal.end if end == goal.end.updates else Moment.after(end))
        if frame.stop or reached or end == goal.end.updates:
            viewer.pause()
            if goal.loss is not None and not (frame.stop or reached):
                frame.texts["status"] = viewer.words("stage.loss_not_reached", loss=goal.loss)
            return replace(frame, stop=True)

        if goal.loss is None:
            frame.progress = (end - goal.start) / (goal.end.updates - goal.start)
            epoch = -(-goal.end.updates // run.updates_per_epoch)
            status = viewer.words("stage.to_epoch", epoch=epoch, done=frame.progress)
        else:
            frame.progress = min(goal.loss / max(float(run.survey().loss), goal.loss), 1)
            status = viewer.words("stage.to_loss", loss=goal.loss)
        frame.texts["status"], frame.mood = status, "calm"
        return frame
