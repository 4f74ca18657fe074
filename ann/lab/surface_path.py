"""A run as a path. All its weights and biases together are one point, which training moves."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ann.arrays import Floats
from ann.core.network import join_parameters
from ann.errors import Diverged
from ann.run import Run

MOST_POINTS, FEWEST_POINTS = 120, 12
MOST_NUMBERS = 2_000_000  # in all the points together
REPLAY_SECONDS = 0.15
NEGLIGIBLE = 1e-12  # of the movement: no more than rounding errors


@dataclass(frozen=True, eq=False)
class Path:
    points: Floats  # a row per moment, from the start to now

    @classmethod
    def of(cls, run: Run) -> "Path":
        """Go back to some moments. Where replaying is slow, checkpoints stand in for them."""
        now = join_parameters(run.W, run.b)
        count = min(max(MOST_NUMBERS // len(now), FEWEST_POINTS), MOST_POINTS)
        affordable = REPLAY_SECONDS / count / run.seconds_per_update
        twin, points = run.copy(), {}
        # Weights move fastest at first, so the early moments lie closest together.
        for wanted in sorted({run.updates * n**2 // count**2 for n in range(count)}):
            twin.approach(wanted)
            if wanted - twin.updates <= affordable:
                twin.seek(wanted)
            points[twin.updates] = join_parameters(twin.W, twin.b)
        points[run.updates] = now
        return cls(np.array(list(points.values())))

    @property
    def now(self) -> Floats:
        now: Floats = self.points[-1]
        return now

    def main_directions(self) -> list[Floats]:
        """Return the two directions of most movement (PCA), or as many as the path has."""
        moves = self._moves()
        # With far fewer moments than weights, this small matrix is the quick way to them.
        amounts, mixes = np.linalg.eigh(moves @ moves.T)
        largest = [n for n in np.argsort(-amounts)[:2] if amounts[n] > NEGLIGIBLE * amounts.sum()]
        directions = [_unit(mixes[:, n] @ moves) for n in largest]
        # Either sign would do. This one keeps the picture from flipping between two moments.
        return [-d if d @ moves[0] > 0 else d for d in directions]

    def share_along(self, directions: Floats) -> float | None:
        """Return the share of the path's variance that these directions hold, if it has any."""
        moves = self._moves()
        total = np.square(moves).sum()
        return min(float(np.square(moves @ directions.T).sum() / total), 1) if total else None

    def _moves(self) -> Floats:
        """Return the points around their mean, scaled so that a diverging run's squares fit."""
        scaled = self.points / (np.abs(self.points).max() or 1)
        moves: Floats = scaled - scaled[0]  # exactly 0 for a run that stands still
        moves -= moves.mean(axis=0)
        return moves


def completed(directions: Sequence[Floats], run: Run) -> Floats:
    """Make two directions at right angles out of fewer: add downhill, and then any other."""
    found, spares = list(directions), _spare_directions(run)
    while len(found) < 2:
        spare = _unit(next(spares))
        rest = spare - sum((spare @ direction) * direction for direction in found)
        if rest @ rest > NEGLIGIBLE:
            found.append(_unit(rest))
    return np.array(found)


def _spare_directions(run: Run) -> Iterator[Floats]:
    twin = run.copy()
    try:
        for _ in range(2):  # two samples seldom pull the same way
            step = twin.step()
            yield -join_parameters(step.dW, step.db)
    except Diverged:
        pass
    random, count = np.random.RandomState(0), len(join_parameters(run.W, run.b))
    while True:
        yield random.normal(size=count)


def _unit(vector: Floats) -> Floats:
    """Return the vector at length 1, or zeros if it has no direction."""
    largest = float(np.abs(vector).max())
    if not 0 < largest < math.inf:
        return np.zeros_like(vector)
    unit: Floats = vector / largest / np.linalg.norm(vector / largest)
    return unit
