"""Which samples each update sees. The order depends on the seed and the epoch alone."""

from typing import NamedTuple

import numpy as np

from ann.arrays import Floats, Ints
from ann.core.machine.compiling import compiled
from ann.core.machine.kernels import copy, upto
from ann.core.network import Signals


class Feed(NamedTuple):
    X: Floats  # one row per sample
    T: Floats
    batch: int
    shuffle: bool
    seed: int
    order: Ints  # the rows, in the order of one epoch
    ordered_for: Ints  # that epoch, as an array of one so that it can change


def feed_of(X: Floats, T: Floats, batch: int, shuffle: bool, seed: int) -> Feed:
    order, no_epoch = np.arange(len(X), dtype=np.int64), np.array([-1], dtype=np.int64)
    # One kind of array for every caller, since another kind would be compiled for anew.
    X, T = (np.require(rows, np.float64, ["C", "W"]) for rows in (X, T))
    return Feed(X, T, min(batch, len(X)), shuffle, seed, order, no_epoch)


@compiled
def arrange(feed: Feed, epoch: int) -> None:
    """Put the rows in this epoch's order, by a Fisher–Yates shuffle."""
    if not feed.shuffle or feed.ordered_for[0] == epoch:
        return
    feed.ordered_for[0] = epoch
    stream = scramble(scramble(np.uint64(feed.seed)) + np.uint64(epoch))
    for i in upto(len(feed.order)):
        chance = scramble(stream + np.uint64(i)) >> np.uint64(32)
        j = (chance * (np.uint64(i) + np.uint64(1))) >> np.uint64(32)  # from 0 to i
        feed.order[i] = feed.order[j]
        feed.order[j] = i


@compiled
def scramble(x: np.uint64) -> np.uint64:
    """Return random-looking bits: SplitMix64 (Steele, Lea and Flood, 2014)."""
    x = (x + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@compiled
def load(feed: Feed, first: int, signals: Signals) -> None:
    """Copy a batch into Y[0] and T, starting at this place in the order."""
    inputs, targets = signals.Y[0], signals.T
    if inputs.shape[1] == 1:  # a single column lies in memory as a row does
        row = feed.order[first]
        copy(feed.X[row], out=inputs)
        copy(feed.T[row], out=targets)
        return
    for s in range(inputs.shape[1]):
        row = feed.order[first + s]
        for j in upto(len(inputs)):
            inputs[j, s] = feed.X[row, j]
        for i in upto(len(targets)):
            targets[i, s] = feed.T[row, i]
