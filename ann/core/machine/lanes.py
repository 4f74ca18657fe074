"""Several numbers at a time, in the lanes of the processor's vector registers.

    for s in spans(len(row)):
        out[s] = 2 * row[s] + 1

Uncompiled, a span is a slice and this is plain NumPy. `registers.py` teaches Numba that a span
is a few places, `row[s]` one register, and `matrix[i, s]` with two spans a square tile of them.
The last span has its spare lanes switched off, so even a short row takes just one instruction.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ann.arrays import Floats

Lanes = Any  # the numbers of a span or a tile, or one number that stands for the same in all


def spans(count: int) -> list[slice]:
    """Cut the places from 0 to `count` into spans."""
    return [slice(0, count)]


def column(matrix: Floats, i: slice, j: int) -> Lanes:
    """Return a tile whose rows repeat the numbers of `matrix[i, j]`."""
    return matrix[i, j, None]


def add_up(lanes: Lanes) -> Lanes:
    """Sum a span, or each row of a tile. Spare lanes count: they are read as 0, so keep them so."""
    return np.sum(np.atleast_1d(lanes), axis=-1)


def each(function: Callable[..., float], *arguments: Lanes) -> Lanes:
    """Apply a function of plain numbers in each lane."""
    return np.array([function(*numbers) for numbers in zip(*arguments, strict=True)])
