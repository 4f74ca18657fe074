"""exp and tanh in plain arithmetic, which works on all lanes at once, as the C library's cannot.

Both write x as n ln 2 + r with a whole n and a small r, so that eˣ = 2ⁿ eʳ.
"""

import math
from collections.abc import Callable
from types import FunctionType, ModuleType

import numpy as np

from ann.core.machine.compiling import compiled

LN2_START, LN2_REST = 0.6931471803691238, 1.9082149292705877e-10  # n × the start is exact
ROUNDER = 1.5 * 2**52  # a sum this large has no room for a fraction, and its last bits are n
TAYLOR = tuple(1 / math.factorial(power) for power in range(14))


def quickened(function: Callable[..., float]) -> Callable[..., float]:
    """Compile a copy of a function, in which `np.exp` and `np.tanh` are those of this file."""
    quick = ModuleType("quick_numpy")
    vars(quick).update(exp=exp, tanh=tanh, __getattr__=lambda name: getattr(np, name))
    names = function.__globals__ | {"np": quick}
    return compiled(FunctionType(function.__code__, names, closure=function.__closure__))


@compiled
def exp(x: float) -> float:
    n, rise = _split(x)
    half = n >> 1  # 2ⁿ itself may be out of range
    value = (_two_to(half) + _two_to(half) * rise) * _two_to(n - half)
    return 0.0 if x < -746 else math.inf if x > 710 else value  # last, so that nothing waits


@compiled
def tanh(x: float) -> float:
    n, rise = _split(2 * abs(x))
    less_one = _two_to(n) * rise + (_two_to(n) - 1)  # e²ˣ − 1, with all its digits near x = 0
    value = less_one / (less_one + 2)
    return math.copysign(1.0 if abs(x) > 20 else value, x)


@compiled
def _split(x: float) -> tuple[np.int64, float]:
    """Return n and eʳ − 1."""
    rounded = np.float64(x * (1 / math.log(2)) + ROUNDER)
    n = rounded - ROUNDER
    r = x - n * LN2_START - n * LN2_REST
    # The series in groups that need not wait for each other (Estrin's scheme).
    c, r2 = TAYLOR, r * r
    r4 = r2 * r2
    low = (c[2] + c[3] * r) + (c[4] + c[5] * r) * r2
    middle = (c[6] + c[7] * r) + (c[8] + c[9] * r) * r2
    high = (c[10] + c[11] * r) + (c[12] + c[13] * r) * r2
    rise = r + r2 * (low + middle * r4 + high * (r4 * r4))
    return rounded.view(np.int64) - np.float64(ROUNDER).view(np.int64), rise


@compiled
def _two_to(n: np.int64) -> float:
    return np.int64((n + 1023) << 52).view(np.float64)  # n written into a float's exponent
