"""The arrays that backpropagation reads and writes. Vectors are columns, one per sample."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ann.arrays import Floats, Ints
from ann.core.machine.stack import ABSENT, Stack


class Network(NamedTuple):
    """What lasts from one update to the next."""

    K: int  # the number of weight layers
    f: Ints  # f[k] is layer k's activation, as its place in the list of activations
    loss: int  # the loss, as its place in the list of losses
    W: Stack
    b: Stack


class Signals(NamedTuple):
    """What one batch produces on its way forward and back."""

    net: Stack
    Y: Stack
    T: Floats
    delta: Floats  # Y[K] − T
    L: Floats  # each sample's loss
    loss: Floats  # their mean, as an array of one
    dY: Stack  # ∂L/∂Y
    slope: Stack  # f′(net)
    S: Stack  # ∂L/∂net


def blank_signals(sizes: Sequence[int], samples: int, *, back: bool = True) -> Signals:
    """Return room for a batch of this many samples, on the way forward and perhaps back."""
    every_layer = tuple((size, samples) for size in sizes)
    no_input = (ABSENT, *every_layer[1:])
    going_back = no_input if back else (ABSENT,)
    return Signals(
        net=Stack(no_input),
        Y=Stack(every_layer),
        T=np.zeros(every_layer[-1]),
        delta=np.zeros(every_layer[-1]),
        L=np.zeros(samples),
        loss=np.zeros(1),
        dY=Stack(going_back),
        slope=Stack(going_back),
        S=Stack(going_back),
    )


def count_parameters(sizes: Sequence[int]) -> int:
    return sum(m * (n + 1) for n, m in pairwise(sizes))


def join_parameters(W: Mapping[int, Floats], b: Mapping[int, Floats]) -> Floats:
    """Copy all weights and then all biases into one flat array."""
    return np.concatenate([matrix.ravel() for matrix in (*W.values(), *b.values())])


def split_parameters(sizes: Sequence[int], flat: Floats) -> tuple[Stack, Stack]:
    """View a flat array, all weights and then all biases, as stacks shaped like W and b."""
    weights = len(flat) - sum(sizes[1:])
    W = Stack((ABSENT, *((m, n) for n, m in pairwise(sizes))), flat[:weights])
    b = Stack((ABSENT, *((m, 1) for m in sizes[1:])), flat[weights:])
    return W, b
