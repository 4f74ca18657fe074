"""A network in training: step, train, go back, change something, look."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ann import checks
from ann.arrays import Floats
from ann.core import curves, loop
from ann.core.batches import feed_of
from ann.core.engine import Engine
from ann.core.initial import INITS
from ann.core.network import count_parameters
from ann.core.optimizers import Rule
from ann.core.records import Forward, Layers, Pass, Step
from ann.data.dataset import Dataset, labels_of
from ann.data.prepare import Prepared, even_sample, prepare
from ann.errors import Diverged, InputError
from ann.experiment import Experiment
from ann.history import Change, History
from ann.seeds import Purpose, generator

MOST_UPDATES = 10**12
NO_GOAL = -math.inf


class Run:
    """A pure function of its experiment and its changes.

    So n steps, `train(updates=n)` and `seek(n)` agree bit for bit, and looking changes nothing.
    """

    def __init__(self, experiment: Experiment | None = None) -> None:
        if not isinstance(experiment, Experiment | None):
            raise InputError("not_an_experiment")
        self.experiment = experiment or Experiment()
        self.prepared = _prepare(self.experiment)
        self._engine = _start(self.experiment, self.prepared)
        self._updates = 0
        self.history = History(self._engine.state, self.seconds_per_update)

    def __repr__(self) -> str:
        return f"<Run of {self.experiment.shape} at update {self.updates}>"

    # Where it stands

    @property
    def data(self) -> Dataset:
        return self.prepared.data

    @property
    def engine(self) -> Engine:
        """For what works on the bare numbers: run files, and pictures of the loss."""
        return self._engine

    @property
    def updates(self) -> int:
        return self._updates

    @property
    def updates_per_epoch(self) -> int:
        return self._engine.updates_per_epoch

    @property
    def epochs(self) -> int:
        """The number of completed epochs."""
        return self.updates // self.updates_per_epoch

    @property
    def rate(self) -> float:
        return float(self._engine.optimizer.rate[0])

    @property
    def W(self) -> Layers:
        return self._engine.network.W.frozen()

    @property
    def b(self) -> Layers:
        return self._engine.network.b.frozen()

    @property
    def changes(self) -> Mapping[int, Change]:
        """What was changed by hand, by the number of updates before it."""
        return MappingProxyType(dict(self.history.changes))

    @property
    def batch(self) -> int:
        """The samples in a full batch: as set, or all the training rows if those are fewer."""
        return self._engine.feed.batch

    @property
    def seconds_per_update(self) -> float:
        """A rough cost, for spacing checkpoints and other work. No result depends on it."""
        sizes = self._engine.sizes
        per_update = 80 * (len(sizes) - 1) + 0.4 * count_parameters(sizes)
        per_sample = 0.1 * count_parameters(sizes) + 2 * sum(sizes)
        return 1e-9 * (per_update + self.batch * per_sample)

    def updates_in(self, seconds: float) -> int:
        """Return about how many updates fit into a time, and at least one."""
        return max(int(seconds / self.seconds_per_update), 1)

    # Moving

    def step(self) -> Step:
        """Make one update, and return the record of it."""
        with self._all_or_nothing() as before:
            step = self._record_next(before)
            self._arrive(step.number)
        return step

    def train(
        self,
        epochs: int | None = None,
        *,
        updates: int | None = None,
        until_loss: float | None = None,
    ) -> bool | None:
        """Go on for this many epochs or updates.

        With `until_loss`, stop early after an epoch whose mean loss is at most that, and return
        whether that happened.
        """
        if (epochs is None) == (updates is None):
            raise InputError("epochs_or_updates")
        room = MOST_UPDATES - self.updates
        if updates is None:
            per_epoch = self.updates_per_epoch
            updates = checks.whole("epochs", epochs, 0, room // per_epoch) * per_epoch
        goal = NO_GOAL if until_loss is None else checks.positive("until_loss", until_loss)
        reached = self._advance(self.updates + checks.whole("updates", updates, 0, room), goal)
        return None if until_loss is None else reached  # a notebook would print a puzzling False

    def seek(self, updates: int) -> None:
        """Go to the state after this many updates, with the changes made at that moment."""
        self.approach(updates)
        self._advance(int(updates), NO_GOAL)

    def approach(self, updates: int) -> None:
        """Jump as near to a moment as is possible without training, and not past it."""
        if checks.whole("updates", updates, 0, MOST_UPDATES) == self.updates:
            return
        at, state = self.history.nearest(updates)
        if not at <= self.updates <= updates:
            self._engine.state[:] = state
            self._arrive(at)

    def change(
        self,
        *,
        rate: float | None = None,
        weights: Mapping[tuple[int, int, int], float] | None = None,
        biases: Mapping[tuple[int, int], float] | None = None,
    ) -> None:
        """Set the rate, `W[k][i, j]` by `weights={(k, i, j): value}`, or `b[k][i]` likewise.

        The change becomes part of the history, and replaces any future after this moment.
        """
        change = Change.checked(self._engine.sizes, rate, weights, biases)
        if change != Change():
            self.history.branch(self.updates, change)
            self._arrive(self.updates)

    def plan(self, changes: Mapping[int, Change]) -> None:
        """Lay down changes for this moment or later ones, to be made when the run gets there."""
        for at, change in sorted(changes.items()):
            self.history.branch(checks.whole("changes", at, self.updates, MOST_UPDATES), change)
        self._arrive(self.updates)

    def copy(self) -> "Run":
        """Return a twin with the same past and future, that goes its own way from here."""
        twin = Run.__new__(Run)
        vars(twin).update(vars(self), _engine=self._engine.copy(), history=self.history.copy())
        return twin

    __copy__ = copy  # two runs must never share an engine

    # Looking

    def predict(self, X: ArrayLike) -> Floats:
        """Return the outputs for rows of inputs. Both are in the data's own units."""
        return self.prepared.target_scaling.undo(self._engine.predict(self._inputs(X)))

    def forward(self, X: ArrayLike) -> Forward:
        """Return every layer's net and Y for rows of inputs in the data's own units."""
        return self._engine.forward(self._inputs(X))

    def survey(self, *, test: bool = False, most: int = 1000) -> Pass:
        """Carry the training or test rows forward and back. Of more rows, take an even sample."""
        rows = self.prepared.test_rows if test else self.prepared.train_rows
        if len(rows) == 0:
            raise InputError("no_test_rows")
        rows = rows[even_sample(len(rows), checks.whole("most", most, 1, MOST_UPDATES))]
        return self._engine.forward_and_back(self.prepared.X[rows], self.prepared.T[rows])

    def peek(self) -> Step:
        """Return the record of the next update without making it."""
        before = self._engine.state.copy()
        try:
            return self._record_next(before)
        finally:
            self._engine.state[:] = before

    def losses(self, per: Literal["epoch", "update"] = "epoch", most: int = 512) -> curves.Thinned:
        """Return the loss so far, as the extremes of at most `most` stretches."""
        tally, most = self._engine.tally, checks.whole("most", most, 1, MOST_UPDATES)
        if checks.one_of("per", per, ("epoch", "update")) == "epoch":
            return curves.thin(tally.per_epoch, self.epochs, most)
        return curves.thin(tally.per_update, self.updates, most)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[Floats]:
        """Yield the state before a move, and return to it if Ctrl-C cuts the move in two."""
        before, updates = self._engine.state.copy(), self.updates
        try:
            yield before
        except KeyboardInterrupt:
            self._engine.state[:], self._updates = before, updates
            raise

    def _record_next(self, before: Floats) -> Step:
        number = self.updates + 1
        if self._engine.train(self.updates, number, NO_GOAL)[1] == loop.DIVERGED:
            raise Diverged("diverged", update=number, rate=self.rate)
        return self._engine.record(before, number, self.prepared.train_rows)

    def _advance(self, target: int, goal: float) -> bool:
        while self.updates < target:
            stop = min(target, self.history.next_stop(self.updates))
            with self._all_or_nothing():
                reached, reason = self._engine.train(self.updates, stop, goal)
                self._arrive(reached)
            if reason == loop.DIVERGED:
                raise Diverged("diverged", update=reached + 1, rate=self.rate)
            if reason == loop.REACHED_GOAL:
                return True
        return False

    def _arrive(self, updates: int) -> None:
        """Stand at a moment: apply what was changed there, and perhaps leave a checkpoint."""
        self._updates = updates
        if change := self.history.changes.get(updates):
            self._engine.optimizer.rate[0] = change.rate or self.rate
            for (k, i, j), value in change.weights.items():
                self._engine.network.W[k][i, j] = value
            for (k, i), value in change.biases.items():
                self._engine.network.b[k][i] = value
        self.history.offer(updates, self._engine.state)

    def _inputs(self, X: ArrayLike) -> Floats:
        names, labels = list(self.data.input_names), labels_of(X) or ()
        if set(names) <= set(labels) and np.ndim(X) == 2:  # a DataFrame's columns go by name
            X = np.asarray(X)[:, [labels.index(name) for name in names]]
        elif any(c.categories and c.name in labels for c in self.data.input_columns):
            raise InputError("predict_table")
        rows, columns = checks.numbers("X", X), self.data.X.shape[1]
        if rows.ndim == 1:
            rows = rows[:, None] if columns == 1 else rows[None, :]
        if rows.shape[1] != columns:
            raise InputError("input_count", given=rows.shape[1], needed=columns)
        return self.prepared.inputs(rows)


def _prepare(e: Experiment) -> Prepared:
    return prepare(
        e.dataset,
        seed=e.data_seed,
        test_share=e.test_share,
        features=e.features,
        added=e.added_points,
        removed=e.removed_rows,
        scale_inputs=e.scale,
        scale_targets=e.scale and not e.dataset.classes and e.layer_activations[-1] == "linear",
    )


def _start(e: Experiment, prepared: Prepared) -> Engine:
    """Build the engine, and give it its first weights."""
    rows = prepared.train_rows
    feed = feed_of(prepared.X[rows], prepared.T[rows], e.batch, e.shuffle, e.seed)
    rule = Rule(e.optimizer, e.momentum, e.l1, e.l2, e.train_biases)
    engine = Engine(e.sizes, e.layer_activations, e.loss, rule, feed)
    engine.optimizer.rate[0] = e.rate

    W, b, random = engine.network.W, engine.network.b, generator(e.seed, Purpose.WEIGHTS)
    for k in W:
        W[k][:], b[k][:] = INITS[e.init](random, *W[k].shape)
        if e.weights is not None:
            W[k][:], b[k][:] = e.weights[k - 1], 0
        if e.biases is not None:
            b[k][:, 0] = e.biases[k - 1]
    return engine
