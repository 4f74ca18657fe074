"""A small picture of some data, as SVG, the same way up as the stage draws it."""

import math

import numpy as np

from ann.arrays import Floats
from ann.data.dataset import Dataset
from ann.data.prepare import even_sample
from ann.figures.kit import palette
from ann.figures.kit.axes import Axes, span_of
from ann.figures.kit.palette import PLUS, Inks, Palette
from ann.figures.panels.pictures import is_picture
from ann.figures.panels.plane import target_inks

SIDE = 60
MOST_DOTS = 200


def thumbnail(data: Dataset, colours: Palette) -> str:
    if is_picture(data) or len(data) <= data.X.shape[1]:
        side = math.isqrt(data.X.shape[1])
        shapes = _cells(data.X[3].reshape(side, side) if is_picture(data) else data.X, colours)
    else:
        rows = even_sample(len(data), MOST_DOTS)
        is_curve = data.X.shape[1] == 1
        points = (np.c_[data.X, data.T[:, 0]] if is_curve else data.X[:, -2:])[rows]
        inks = np.full(len(rows), PLUS, np.uint8) if is_curve else target_inks(data, data.T[rows])
        shapes = _dots(points, inks, colours)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">{shapes}</svg>'


def _dots(points: Floats, inks: Inks, colours: Palette) -> str:
    is_few = len(points) < 20
    x_span, y_span = (span_of(column, 0.4 if is_few else 0.05) for column in points.T)
    axes = Axes(0, 0, SIDE, SIDE, x_span, y_span)
    return "".join(
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{6 if is_few else 1.7}" fill="{colours.css(ink)}"/>'
        for x, y, ink in zip(axes.x(points[:, 0]), axes.y(points[:, 1]), inks, strict=True)
    )


def _cells(matrix: Floats, colours: Palette) -> str:
    side, inks = SIDE / max(matrix.shape), palette.signed(matrix, float(np.abs(matrix).max()))
    return "".join(
        f'<rect x="{column * side}" y="{row * side}" width="{side}" height="{side}"'
        f' fill="{colours.css(ink)}"/>'
        for (row, column), ink in np.ndenumerate(inks)
    )
