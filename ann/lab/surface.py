"""The loss over a plane through a run's present weights: a slice of a far larger landscape."""

import math
from dataclasses import dataclass

import numpy as np

from ann import checks
from ann.arrays import Floats, Ints
from ann.core.engine import repeated
from ann.core.network import count_parameters, split_parameters
from ann.errors import InputError
from ann.experiment import Experiment
from ann.explanation.selection import Selection
from ann.history import Change
from ann.lab.surface_path import Path, completed
from ann.run import Run

Pair = tuple[Selection, Selection]

SECONDS = 0.25  # for the whole grid. A larger network gets fewer points, and then fewer rows.
FINEST, COARSEST = 41, 11  # points along a side
MOST_ROWS, ENOUGH_ROWS, FEWEST_ROWS = 1000, 250, 20
MARGIN = 1.4  # the grid's size, over that of the path
LEAST_REACH = 2.0  # from the grid's middle to its edge
SHAPE = np.array([1.4, 1])  # the grid's width and height
FURTHEST = 1e299  # along an axis. Only a diverging run gets there.


@dataclass(frozen=True, eq=False)
class Plane:
    """The point (x, y) stands for the weights and biases `origin + x·u + y·v`."""

    origin: Floats
    directions: Floats  # u and v, of length 1 and at right angles

    def parameters(self, x: float, y: float) -> Floats:
        return np.asarray(self.origin + np.array([x, y]) @ self.directions)

    def shadow(self, points: Floats) -> Floats:
        """Return the x and y of the nearest place on the plane, for each point."""
        places = np.nan_to_num((points - self.origin) @ self.directions.T)
        return np.clip(places, -FURTHEST, FURTHEST)


@dataclass(frozen=True, eq=False)
class Surface:
    experiment: Experiment  # with the rate of the moment
    pair: Pair | None  # None for the plane of the main directions
    plane: Plane
    x: Floats
    y: Floats
    losses: Floats  # losses[j, i] is at (x[i], y[j]), and infinite where it is too large to hold
    rows: Ints  # of the data, over which each loss is the mean
    path: Floats  # x and y for some moments. The last is now, and lies in the plane itself.
    path_losses: Floats  # of the plane at those places, not of the run at those moments
    share: float | None  # of the path's movement that the plane holds. None before any.

    def experiment_at(self, x: float, y: float) -> Experiment:
        """Return the experiment that starts from a place on the plane."""
        with np.errstate(all="ignore"):  # the experiment refuses what overflows
            flat = self.plane.parameters(checks.finite("x", x), checks.finite("y", y))
        W, b = split_parameters(self.experiment.sizes, flat)
        return self.experiment.but(weights=W, biases=b)


def surface(run: Run, pair: Pair | None = None) -> Surface:
    """Slice along two weights or biases, or else along the path's two main directions."""
    with np.errstate(all="ignore"):  # far from a minimum, anything may overflow
        path = Path.of(run)
        if pair:
            plane = _plane_of_pair(pair, path.now, run.experiment)
        else:
            plane = Plane(path.now, completed(path.main_directions(), run))
        shadow = plane.shadow(path.points)
        side, rows = _affordable(run, len(shadow))
        x, y = _around(shadow, side)
        grid = np.array([(across, up) for up in y for across in x])
        losses = _losses(run, rows, plane, np.vstack([grid, shadow]))
        return Surface(
            experiment=run.experiment.but(rate=run.rate),
            pair=pair,
            plane=plane,
            x=x,
            y=y,
            losses=losses[: len(grid)].reshape(side, side),
            rows=rows,
            path=shadow,
            path_losses=losses[len(grid) :],
            share=path.share_along(plane.directions),
        )


def _plane_of_pair(pair: Pair, now: Floats, experiment: Experiment) -> Plane:
    """x and y are the two values themselves. All others stay as they are now."""
    if pair[0].place == pair[1].place:
        raise InputError("surface_same_axis")
    sizes = experiment.sizes
    directions = np.zeros((2, count_parameters(sizes)))
    for direction, chosen in zip(directions, pair, strict=True):
        is_weight, edit = chosen.kind == "weight", {chosen.place: 1}
        Change.checked(sizes, None, *((edit, None) if is_weight else (None, edit)))
        W, b = split_parameters(sizes, direction)
        (W if is_weight else b)[chosen.k][chosen.place[1:]] = 1
    return Plane(np.where(directions.any(axis=0), 0, now), directions)


def _affordable(run: Run, extra_points: int) -> tuple[int, Ints]:
    """Return the number of points along a side, and the rows of the data to measure on."""
    rows = run.prepared.train_rows
    samples = SECONDS / run.seconds_per_update * run.batch
    side = min(max(math.isqrt(int(samples / min(len(rows), ENOUGH_ROWS))), COARSEST), FINEST)
    most = min(max(int(samples / (side**2 + extra_points)), FEWEST_ROWS), MOST_ROWS)
    # Drawn at random, since every second row may well be all of one class.
    return side, np.sort(np.random.RandomState(0).permutation(rows)[:most])


def _around(shadow: Floats, side: int) -> tuple[Floats, Floats]:
    """Return the grid's x and y, with room on all sides of the path."""
    low, high = shadow.min(axis=0), shadow.max(axis=0)
    middle, needed = (low + high) / 2, MARGIN * (high - low) / 2
    visible = np.abs(middle).max() / 100  # beside a huge weight, a small step is lost in rounding
    reach = SHAPE * max(*needed / SHAPE, LEAST_REACH, visible)
    x, y = np.linspace(middle - reach, middle + reach, side).T
    return x, y


def _losses(run: Run, rows: Ints, plane: Plane, places: Floats) -> Floats:
    here = run.engine.forward_and_back(run.prepared.X[rows], run.prepared.T[rows])
    passes = repeated(here, (plane.parameters(x, y) for x, y in places))
    losses = np.array([signals.loss[0] for signals in passes])
    return np.where(np.isfinite(losses), losses, np.inf)
