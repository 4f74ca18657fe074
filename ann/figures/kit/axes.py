"""A framed plot area on a canvas, with y upward."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ann.arrays import Floats
from ann.figures.kit.marks import Boxes, Drawing, Lines, Size, Texts, cut
from ann.figures.kit.palette import GRID, MUTED
from ann.figures.kit.scales import drawable, label, ticks

Span = tuple[float, float]
LEFT, RIGHT, TOP, BOTTOM = 38, 12, 20, 38


@dataclass(frozen=True)
class Axes:
    left: float
    top: float
    width: float
    height: float
    x_span: Span
    y_span: Span

    @classmethod
    def within(cls, size: Size, x_span: Span, y_span: Span, square: bool = False) -> "Axes":
        room = max(size.width - LEFT - RIGHT, 10), max(size.height - TOP - BOTTOM, 10)
        width, height = (min(room), min(room)) if square else room
        left, top = LEFT + (room[0] - width) / 2, TOP + (room[1] - height) / 2
        return cls(left, top, width, height, x_span, y_span)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def x(self, values: ArrayLike) -> Floats:
        return self.left + self.width * _share(values, self.x_span)

    def y(self, values: ArrayLike) -> Floats:
        return self.top + self.height * (1 - _share(values, self.y_span))

    def values_at(self, x: float, y: float) -> Floats | None:
        """Return the point under a pixel, if that is inside the frame."""
        shares = (x - self.left) / self.width, 1 - (y - self.top) / self.height
        if not all(0 <= share <= 1 for share in shares):
            return None
        low, high = np.array([self.x_span, self.y_span]).T
        decimals = 2 - np.floor(np.log10(high - low)).astype(int)  # no finer than a pixel
        values = (low + np.array(shares) * (high - low)).tolist()
        return np.array([round(v, d) for v, d in zip(values, decimals.tolist(), strict=True)])

    def frame(self, x_name: str, y_name: str) -> Drawing:
        xs = ticks(*self.x_span, max(int(self.width // 45), 3))
        ys = ticks(*self.y_span, max(int(self.height // 40), 2))
        bottom, right = self.top + self.height, self.left + self.width
        return [
            Lines(self.left, self.y(ys), right, self.y(ys), GRID),
            Boxes(*self.centre, self.width, self.height, stroke=GRID),
            Texts(self.x(xs), bottom + 10, [label(value) for value in xs], MUTED),
            Texts(self.left - 5, self.y(ys), [label(value) for value in ys], MUTED, align="right"),
            Texts(self.centre[0], bottom + 27, [cut(x_name, self.width)], MUTED),
            Texts(self.left - 20, self.top - 11, [cut(y_name, self.width + 30)], MUTED, "left"),
        ]


def span_of(values: Floats, margin: float = 0.1) -> Span:
    """Return the values' range with some room around it."""
    low, high = drawable(np.array([values.min(), values.max()])).tolist()
    room = margin * (high - low) if high - low > 1e-9 * abs(high) else max(abs(high) / 10, 0.5)
    return low - room, high + room


def _share(values: ArrayLike, span: Span) -> Floats:
    """Return how far along a span each value is. Values beyond it stop at the frame."""
    share = (np.asarray(values, dtype=float) - span[0]) / (span[1] - span[0])
    return np.asarray(np.fmin(np.fmax(share, 0), 1))
