"""Owns one network's buffers, runs the compiled loop on them, and copies out records."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ann.arrays import Floats, Ints, frozen
from ann.core import curves, loop
from ann.core.activations import NAMES
from ann.core.batches import Feed
from ann.core.losses import CROSS_ENTROPY, LOSSES
from ann.core.machine.stack import Stack, aligned_zeros
from ann.core.network import (
    Network,
    Signals,
    blank_signals,
    count_parameters,
    join_parameters,
    split_parameters,
)
from ann.core.optimizers import OPTIMIZERS, Optimizer, Rule
from ann.core.records import Forward, Layers, Move, Pass, Step

PREDICT_AT_ONCE = 40_000  # neurons × samples: few enough to stay in the processor's cache
_TAIL = 8  # numbers that end a state: η, the epoch's loss so far, and each curve's open bucket


class Engine:
    """All that one update hands to the next lies in `state`, so a checkpoint is a copy of it."""

    def __init__(
        self, sizes: Sequence[int], activations: Sequence[str], loss: str, rule: Rule, feed: Feed
    ) -> None:
        self.sizes, self.rule, self.feed = tuple(sizes), rule, feed
        self._activations = tuple(activations)
        self._count = count = count_parameters(sizes)
        self._remembered = OPTIMIZERS[rule.optimizer]

        self.state = aligned_zeros(count * (1 + len(self._remembered)) + _TAIL)
        parameters, memory = self._unpack(self.state)
        rate, epoch_so_far, per_update, per_epoch = np.split(self.state[-_TAIL:], [1, 2, 5])
        per_update[:] = per_epoch[:] = curves.NO_VALUES_YET

        W, b = split_parameters(sizes, parameters)
        self.network = _network(activations, loss, W, b)
        gradient = aligned_zeros(count)
        dW, db = split_parameters(sizes, gradient)
        plain = rule.optimizer == "sgd" and rule.train_biases and not (rule.l1 or rule.l2)
        self.optimizer = Optimizer(
            kind=list(OPTIMIZERS).index(rule.optimizer),
            rate=rate,
            momentum=rule.momentum,
            l1=rule.l1,
            l2=rule.l2,
            parameters=parameters if rule.train_biases else W.flat,
            gradient=gradient,
            dW=dW,
            db=db,
            penalty=aligned_zeros(count),
            v=memory.get("v", np.zeros(0)),
            r=memory.get("r", np.zeros(0)),
            direction=gradient if plain else aligned_zeros(count),
            plain=plain,
        )
        self.tally = loop.Tally(
            per_update=curves.Curve(curves.blank_buckets(), per_update),
            per_epoch=curves.Curve(curves.blank_buckets(), per_epoch),
            epoch_so_far=epoch_so_far,
        )
        full_batches, rest = divmod(len(feed.X), feed.batch)
        self.updates_per_epoch = full_batches + bool(rest)
        full = blank_signals(sizes, feed.batch)
        self._batches = (full, blank_signals(sizes, rest) if rest else full)

    def copy(self) -> "Engine":
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copy and pickle by building anew, since a copied view would come loose from `state`."""
        feed = self.feed._replace(
            order=self.feed.order.copy(), ordered_for=self.feed.ordered_for.copy()
        )
        settings = self.sizes, self._activations, LOSSES[self.network.loss], self.rule, feed
        return Engine, settings, self._progress()

    def __setstate__(self, progress: Sequence[Floats]) -> None:
        for mine, given in zip(self._progress(), progress, strict=True):
            mine[:] = given

    def train(self, start: int, stop: int, goal: float) -> tuple[int, int]:
        """Run the loop as `loop.train` describes, but take back an update that diverges."""
        buffers = self.network, self.optimizer, self.feed, self._batches, self.tally
        before = self.state.copy()
        reached, reason = loop.train(*buffers, start, stop, goal)
        if reason == loop.DIVERGED:
            self.state[:] = before
            return self.train(start, reached, goal)[0], reason
        return reached, reason

    def record(self, before: Floats, number: int, rows: Ints) -> Step:
        """Copy out the update just made from the state `before`. `rows` names the feed's rows."""
        place = (number - 1) % self.updates_per_epoch
        signals = self._batches[place == self.updates_per_epoch - 1]
        batch = self.feed.order[place * self.feed.batch :][: self.feed.batch]
        weights, biases = (self._move(before, side) for side in (0, 1))
        return Step(
            **self._forward_fields(signals, Stack.frozen, weights.old, biases.old),
            **self._backward_fields(signals),
            number=number,
            rows=frozen(rows[batch]),
            rate=float(self.optimizer.rate[0]),
            rule=self.rule,
            weights=weights,
            biases=biases,
        )

    def forward(self, X: Floats) -> Forward:
        """Record a forward pass. X has a row per sample."""
        signals = _evaluate(self.network, blank_signals(self.sizes, len(X), back=False), X)
        return Forward(**self._forward_fields(signals, Stack.sealed, *self.parameters()))

    def forward_and_back(self, X: Floats, T: Floats) -> Pass:
        """Record a forward and a backward pass, and move no weight."""
        signals = _evaluate(self.network, blank_signals(self.sizes, len(X)), X, T)
        fields = self._forward_fields(signals, Stack.sealed, *self.parameters())
        return Pass(**fields, **self._backward_fields(signals))

    def predict(self, X: Floats) -> Floats:
        """Return the outputs alone, a row per sample."""
        outputs = np.empty((len(X), self.sizes[-1]))
        eights = max(PREDICT_AT_ONCE // sum(self.sizes) // 8, 1)
        at_once = 8 * (eights | 1)  # rows a power of two apart would compete for the cache
        signals = blank_signals(self.sizes, min(len(X), at_once), back=False)
        for first in range(0, len(X), at_once):
            some = X[first : first + at_once]
            Y = _evaluate(self.network, signals, some).Y[self.network.K]
            outputs[first : first + len(some)] = Y.T[: len(some)]
        return outputs

    def parameters(self) -> tuple[Stack, Stack]:
        """Return read-only copies of W and b."""
        return self.network.W.frozen(), self.network.b.frozen()

    def _progress(self) -> tuple[Floats, ...]:
        return self.state, self.tally.per_update.buckets, self.tally.per_epoch.buckets

    def _unpack(self, state: Floats) -> tuple[Floats, dict[str, Floats]]:
        """Return the parameters and the optimizer's memory, as views of a state."""
        parameters, *memory = state[:-_TAIL].reshape(-1, self._count)
        return parameters, dict(zip(self._remembered, memory, strict=True))

    def _move(self, before: Floats, side: int) -> Move:
        """Record how the weights (side 0) or the biases (side 1) moved."""
        like = (self.network.W, self.network.b)[side]
        part = slice(-len(like.flat), None) if side else slice(len(like.flat))

        def layers(flat: Floats) -> Stack:
            return Stack(like.shapes, frozen(flat[part]))

        (old, memory_before), (new, memory) = self._unpack(before), self._unpack(self.state)
        return Move(
            old=layers(old),
            gradient=layers(self.optimizer.gradient),
            penalty=layers(self.optimizer.penalty),
            memory_before={name: layers(flat) for name, flat in memory_before.items()},
            memory={name: layers(flat) for name, flat in memory.items()},
            direction=layers(self.optimizer.direction),
            change=layers(new - old),
            new=layers(new),
        )

    def _forward_fields(
        self, signals: Signals, keep: Callable[[Stack], Stack], W: object, b: object
    ) -> dict[str, Any]:
        net, Y = keep(signals.net), keep(signals.Y)
        activations = dict(enumerate(self._activations, start=1))
        return {"activations": activations, "W": W, "b": b, "net": net, "Y": Y}

    def _backward_fields(self, signals: Signals) -> dict[str, Any]:
        sloped = self.network.K - (self.network.loss == CROSS_ENTROPY)
        return {
            "loss_name": LOSSES[self.network.loss],
            "T": frozen(signals.T),
            "delta": frozen(signals.delta),
            "L": frozen(signals.L),
            "loss": float(signals.loss[0]),
            "dY": signals.dY.frozen(upto=sloped),
            "slope": signals.slope.frozen(upto=sloped),
            "S": signals.S.frozen(),
        }


def nudged(record: Pass, place: tuple[int, ...], by: float) -> tuple[float, Layers]:
    """Repeat a pass with W[k][i, j] or b[k][i] moved a little. Return the loss and every net."""
    parameters = join_parameters(record.W, record.b)
    W, b = split_parameters(record.sizes, parameters)
    (W if len(place) == 3 else b)[place[0]][place[1:]] += by
    (signals,) = repeated(record, [parameters])
    return float(signals.loss[0]), signals.net


def repeated(record: Pass, others: Iterable[Floats]) -> Iterator[Signals]:
    """Repeat a pass with each of some other weights and biases. Each result replaces the last."""
    parameters = join_parameters(record.W, record.b)
    W, b = split_parameters(record.sizes, parameters)
    network = _network(list(record.activations.values()), record.loss_name, W, b)
    signals = blank_signals(record.sizes, record.samples)
    signals.Y[0][:], signals.T[:] = record.Y[0], record.T
    for other in others:
        parameters[:] = other
        loop.evaluate(network, signals, True)
        yield signals


def _network(activations: Sequence[str], loss: str, W: Stack, b: Stack) -> Network:
    f = np.array([-1, *map(NAMES.index, activations)], dtype=np.int64)
    return Network(len(activations), f, LOSSES.index(loss), W, b)


def _evaluate(network: Network, signals: Signals, X: Floats, T: Floats | None = None) -> Signals:
    signals.Y[0][:, : len(X)] = X.T
    if T is not None:
        signals.T[:] = T.T
    loop.evaluate(network, signals, T is not None)
    return signals
