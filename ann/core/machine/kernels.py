"""Matrix arithmetic as plain loops. On small matrices these beat a call to a library.

Samples are the innermost axis, so a span of them fills the lanes of a register (see `lanes.py`).
A batch of one would leave those nearly empty, so there a span of neurons fills them.
"""

import numpy as np

from ann.arrays import Floats
from ann.core.machine.compiling import compiled
from ann.core.machine.lanes import Lanes, add_up, column, spans
from ann.core.machine.stack import cells


@compiled
def upto(count: int) -> range:
    """Count without a sign, which spares each indexing a check for negative indices."""
    return range(np.uint64(count))


@compiled
def weighted_sum(W: Floats, Y: Floats, b: Floats, out: Floats) -> None:
    """out = W Y + b"""
    for i in spans(len(W)):
        if Y.shape[1] == 1:
            cells(out)[i] = _dots(W, i, cells(Y)) + cells(b)[i]
        else:
            for s in spans(Y.shape[1]):
                out[i, s] = _tile(W, i, Y, s) + column(b, i, 0)


@compiled
def product(A: Floats, B: Floats, out: Floats) -> None:
    """out = A B, where A is the transpose of a layer's matrix."""
    for i in spans(len(A)):
        if B.shape[1] == 1:
            total: Lanes = 0.0
            for j in upto(len(B)):
                total += A.T[j][i] * B[j, 0]
            cells(out)[i] = total
        else:
            for s in spans(B.shape[1]):
                out[i, s] = _tile(A, i, B, s)


@compiled
def mean_outer(A: Floats, B: Floats, out: Floats) -> None:
    """out = A Bᵀ / samples: the mean of each sample's outer product."""
    samples = A.shape[1]
    for j in spans(len(B)):
        if samples == 1:
            lanes = cells(B)[j]
            for i in upto(len(A)):
                out[i][j] = A[i, 0] * lanes
        else:
            for i in upto(len(A)):
                out[i][j] = _dots(B, j, A[i]) * (1 / samples)


@compiled
def mean(A: Floats, out: Floats) -> None:
    """out = the mean of A's columns"""
    samples = A.shape[1]
    if samples == 1:
        copy(A, out)
        return
    for i in spans(len(A)):
        total: Lanes = 0.0
        for s in spans(samples):
            total += A[i, s]
        cells(out)[i] = add_up(total) * (1 / samples)


@compiled
def _tile(A: Floats, i: slice, B: Floats, s: slice) -> Lanes:
    """Return (A B)[i, s]"""
    total: Lanes = 0.0
    for j in upto(len(B)):
        total += column(A, i, j) * B[j][s]
    return total


@compiled
def _dots(A: Floats, i: slice, x: Floats) -> Lanes:
    """Return (A x)[i]"""
    total: Lanes = 0.0
    for j in spans(len(x)):
        total += A[i, j] * x[j]
    return add_up(total)


@compiled
def hadamard(A: Floats, B: Floats, out: Floats) -> None:
    """out = A ⊙ B"""
    for s in spans(out.size):
        cells(out)[s] = cells(A)[s] * cells(B)[s]


@compiled
def subtract(A: Floats, B: Floats, out: Floats) -> None:
    """out = A − B"""
    for s in spans(out.size):
        cells(out)[s] = cells(A)[s] - cells(B)[s]


@compiled
def copy(A: Floats, out: Floats) -> None:
    """out = A"""
    for s in spans(out.size):
        cells(out)[s] = cells(A)[s]


@compiled
def all_finite(values: Floats) -> bool:
    zero: Lanes = 0.0
    for s in spans(len(values)):
        zero += 0.0 * values[s]  # infinity or NaN makes this NaN
    return bool(add_up(zero) == 0.0)
