"""What a loss means on this data: how a blind guess would do, and how well anything could."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ann.arrays import Floats
from ann.data.prepare import Prepared, Scaling, even_sample
from ann.data.suited import ENOUGH_TO_SPLIT

MOST_ROWS = 500  # finding every row's neighbour takes time in proportion to their square
COIN_TOSS = 0.125  # the squared loss of answering ½. It stands in where the targets never vary.

# A fit is poor if it leaves this much more than the noise. One wrong pattern in eight leaves 0.14.
POOR_MARGIN = 0.1
NOISE_ALLOWANCE = 1.5  # the noise is only estimated, and from few rows
GUESSING = 0.97  # a fit that leaves this much is poor however noisy the data is


@dataclass(frozen=True)
class Yardstick:
    """Measures a loss by the share that is left to learn: 1 for a blind guess, 0 for no error."""

    guess: float  # the loss of always answering the mean target
    perfect: float  # the loss of answering every target exactly
    poor: float  # a share above this cannot be blamed on noise
    straight: float  # the share that the best straight line or plane leaves

    def share(self, loss: float) -> float:
        return (loss - self.perfect) / (self.guess - self.perfect)


@lru_cache(maxsize=8)
def yardstick(prepared: Prepared, loss: str, output: str) -> Yardstick:
    """Measure the training rows, for a loss and an output activation."""
    rows = prepared.train_rows
    T = prepared.T[rows]
    if loss == "squared":
        guess, perfect = float(T.var(axis=0).sum() / 2), 0.0
    else:
        chances = T if output == "softmax" else np.hstack([T, 1 - T])
        guess, perfect = _entropy(chances.mean(axis=0)), _entropy(chances) / len(T)
    if np.allclose(T, T[0], atol=0) or not perfect < guess < np.inf:
        return Yardstick(perfect + COIN_TOSS, perfect, POOR_MARGIN, straight=0)

    some = rows[even_sample(len(rows), MOST_ROWS)]
    targets = (prepared.T[some] - T.mean(axis=0)) / np.sqrt(T.var(axis=0).sum())
    noise = _noise(_standard(prepared.data.X[some]), targets)
    poor = min(NOISE_ALLOWANCE * noise + POOR_MARGIN, GUESSING)
    return Yardstick(guess, perfect, poor, _straight(_standard(prepared.X[some]), targets))


def _noise(X: Floats, T: Floats) -> float:
    """Estimate the noise from how far each row's target is from its nearest neighbour's."""
    if len(X) < ENOUGH_TO_SPLIT:
        return 0.0  # a truth table: its rows differ by design
    farness = (X * X).sum(axis=1) - 2 * X @ X.T  # squared distances, less a constant in each row
    np.fill_diagonal(farness, np.inf)
    return _mean_square(T - T[farness.argmin(axis=1)]) / 2  # both rows bring their noise


def _straight(X: Floats, T: Floats) -> float:
    with_bias = np.column_stack([np.nan_to_num(X), np.ones(len(X))])
    return _mean_square(T - with_bias @ np.linalg.lstsq(with_bias, T, rcond=None)[0])


def _standard(rows: Floats) -> Floats:
    return Scaling.fitted(rows).apply(rows)


def _mean_square(rows: Floats) -> float:
    return float((rows * rows).sum() / len(rows))


def _entropy(chances: Floats) -> float:
    possible = chances[chances > 0]
    return float(-(possible * np.log(possible)).sum())
