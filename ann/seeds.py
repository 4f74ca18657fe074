"""One seed gives separate random numbers for each purpose, so no draw disturbs another."""

from enum import IntEnum

from numpy.random import RandomState

LARGEST_SEED = 2**32 - 1


class Purpose(IntEnum):
    WEIGHTS = 0
    DATA = 1
    SPLIT = 2


def seed_after(seed: int, steps: int = 1) -> int:
    return (seed + steps) % (LARGEST_SEED + 1)


def generator(seed: int, purpose: Purpose) -> RandomState:
    # NumPy promises that RandomState never changes its numbers. Its newer generators may.
    return RandomState([seed, purpose])
