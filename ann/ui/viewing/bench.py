"""The run on the stage, the moment of it that is on the screen, and all that happens to it."""

import secrets
from dataclasses import dataclass
from typing import Any

from ann.arrays import Floats
from ann.errors import InputError
from ann.examples import EXAMPLES
from ann.experiment import Experiment
from ann.explanation.phases import UPDATE, Phase, phases
from ann.explanation.selection import Selection
from ann.figures.kit.scales import Scales
from ann.figures.limits import within_limits
from ann.figures.trends import Trends
from ann.run import Run
from ann.ui.viewing.moments import JUST_UPDATED, READY, Moment, watchable_speed
from ann.ui.viewing.recorder import Recorder
from ann.ui.viewing.shelf import Kept, shelved

MOST_PINNED = 6
RATES = (0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10)  # on the slider


@dataclass(frozen=True)
class Goal:
    """Where to train to at top speed."""

    start: int
    end: Moment
    loss: float | None = None  # stop sooner at this loss


@dataclass(frozen=True, eq=False)
class Trial:
    """An input that is walked forward without training."""

    inputs: Floats
    left_at: Moment


class Bench:
    """The run is moved about to make frames. What counts is `moment`, which is on the screen."""

    run: Run
    moment: Moment
    furthest: int  # the most updates that the screen has shown: the timeline's end
    edition: str  # frames made under another one are out of date
    goal: Goal | None
    must_pause: bool  # until the browser has heard of it
    trial: Trial | None
    selection: Selection | None
    scales: Scales
    trends: Trends
    recorder: Recorder

    def __init__(self) -> None:
        self.shelf: list[Kept] = []  # newest first
        self.pinned: list[Kept] = []
        self._stage(Run(), Moment.after(0), furthest=0)
        self.speed = watchable_speed(self.run.updates_per_epoch)

    @property
    def K(self) -> int:
        return self.run.experiment.K

    def touch(self) -> None:
        """Outdate every frame made so far."""
        self.edition = secrets.token_hex(6)

    def on_screen(self) -> Run:
        """Return the run, standing at the moment on the screen."""
        self.run.seek(self.moment.updates)
        return self.run

    # Moving in time

    def arrive(self, moment: Moment) -> None:
        self.moment, self.furthest = moment, max(self.furthest, moment.updates)

    def pause(self) -> None:
        self.goal, self.must_pause = None, True

    def go_to(self, phase: Phase) -> None:
        """Go to a phase of the update that is on the screen."""
        if phase.knows_loss:
            self.end_trial()
        before = self.moment.updates - (self.moment.place == JUST_UPDATED)
        place = phases(self.K).index(phase)
        self.moment = Moment.after(before + 1) if phase == UPDATE else Moment(before, place)
        self.pause()

    def travel(self, end: Moment | int, loss: float | None = None) -> None:
        """Set out at top speed for a moment, or for a loss on the way there."""
        end = end if isinstance(end, Moment) else Moment.after(end)
        self.end_trial()
        if loss is None:
            self.run.approach(max(end.updates - 1, 0))
        else:
            self.on_screen()
        self.goal, self.must_pause = Goal(self.run.updates, end, loss), False

    def reset(self) -> None:
        """Return to the same first weights. The rate stays as it is on the screen."""
        rate, at_start = self.on_screen().rate, self.run.changes.get(0)
        self.end_trial()
        if set(self.run.changes) - {0}:
            run = Run(self.run.experiment)
            weights: Any = at_start and at_start.weights
            biases: Any = at_start and at_start.biases
            run.change(rate=rate, weights=weights, biases=biases)
            self.show(run)
        self.moment, self.scales = Moment.after(0), Scales()
        self.pause()

    def begin_trial(self, inputs: Floats) -> None:
        left_at = self.trial.left_at if self.trial else self.moment
        if not self.trial:
            self.moment = Moment(self.moment.updates, READY)
        self.trial = Trial(inputs, left_at)
        self.pause()

    def end_trial(self) -> None:
        if self.trial:
            self.moment, self.trial = self.trial.left_at, None

    # Changing the run

    def change(self, **change: Any) -> None:
        """Change the rate or a weight at the moment on screen, which starts a new future."""
        now, changed = self.moment.updates, self.on_screen().copy()
        changed.change(**change)
        if max([self.furthest, *self.run.changes]) > now:
            self._shelve()
        self.run, self.furthest = changed, now
        self.trends.forget_from(now)
        self.recorder.forget_after(now)
        if "rate" not in change and self.moment.place == JUST_UPDATED:
            self.moment = Moment(now, READY)  # that update's numbers are outdated

    def start(self, experiment: Experiment) -> None:
        self.show(Run(experiment))

    def choose_data(self, name: str) -> None:
        """Start on built-in data with the settings that suit it, or on a worked example."""
        seed = self.run.experiment.seed
        self.start(EXAMPLES.get(name) or Experiment(name, seed=seed, data_seed=0))

    def adjust(self, **settings: Any) -> None:
        """Start again with some settings changed, and the rate that is on the screen."""
        self.show(Run(self.run.experiment.but(**{"rate": self.on_screen().rate} | settings)))

    def edit_points(self, **points: Any) -> None:
        """Change the data, and train as far again, so that the picture answers at once."""
        old, epochs, shelf = self.run, self.on_screen().epochs, self.shelf
        self.adjust(**points)
        if (old.experiment.added_points or old.experiment.removed_rows) and not old.changes:
            self.shelf = shelf  # a run for each click would crowd the others out
        self.travel(epochs * self.run.updates_per_epoch)

    def show(self, run: Run, moment: Moment | None = None, furthest: int = 0) -> None:
        """Put another run on the stage. The old one goes to the shelf."""
        within_limits(run.experiment)
        if run.updates_per_epoch != self.run.updates_per_epoch and self.speed.unit == "epoch":
            self.speed = watchable_speed(run.updates_per_epoch)
        self._shelve()
        self._stage(run, moment or Moment.after(run.updates), max(furthest, run.updates))

    # Other runs

    def bring_back(self, place: int) -> None:
        kept = self.shelf.pop(place)
        self.show(kept.run, kept.moment, kept.furthest)

    def pin(self) -> None:
        if len(self.pinned) == MOST_PINNED:
            raise InputError("too_many_pins", most=MOST_PINNED)
        updates = self.moment.updates
        self.pinned.append(Kept.of(self.run, Moment.after(updates), updates))

    def unpin(self, place: int) -> None:
        del self.pinned[place : place + 1]

    def bring_back_pin(self, place: int) -> None:
        for kept in self.pinned[place : place + 1]:
            self.show(kept.run.copy(), kept.moment, kept.furthest)

    def _shelve(self) -> None:
        """Keep the run, unless it is as quickly made again."""
        if self.furthest or self.run.changes or not isinstance(self.run.experiment.data, str):
            moment = self.trial.left_at if self.trial else self.moment
            self.shelf = shelved(Kept.of(self.run, moment, self.furthest), self.shelf)

    def _stage(self, run: Run, moment: Moment, furthest: int) -> None:
        self.run, self.moment, self.furthest = run, moment, furthest
        self.scales, self.trends, self.recorder = Scales(), Trends(), Recorder()
        self.trial = self.selection = None
        self.pause()
        self.touch()
