"""A drawing is a list of marks, in pixels from the top left, which the browser paints in order.

One mark is many shapes of a kind. Each field has a value per shape, or one value for all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from numpy.typing import ArrayLike

from ann.figures.kit.palette import ACCENT, NO_INK, TEXT, Inks

FONT_SIZE = 14
LETTER_WIDTH = 7.2  # a little over the mean, in pixels


class Size(NamedTuple):
    width: int
    height: int


@dataclass(frozen=True)
class Lines:
    x: ArrayLike
    y: ArrayLike
    to_x: ArrayLike
    to_y: ArrayLike
    ink: ArrayLike
    width: ArrayLike = 1
    opacity: ArrayLike = 1
    dashed: ArrayLike = 0


@dataclass(frozen=True)
class Path:
    x: ArrayLike
    y: ArrayLike
    ink: int
    width: float = 2.5


@dataclass(frozen=True)
class Boxes:
    """Rectangles around (x, y). With enough rounding they are pills or dots."""

    x: ArrayLike
    y: ArrayLike
    width: ArrayLike
    height: ArrayLike
    fill: ArrayLike = NO_INK
    stroke: ArrayLike = NO_INK
    stroke_width: ArrayLike = 1
    rounding: ArrayLike = 0


@dataclass(frozen=True)
class Texts:
    x: ArrayLike
    y: ArrayLike
    text: Sequence[str]
    ink: ArrayLike = TEXT
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False
    backing: int = NO_INK  # to keep the text clear of lines behind it


@dataclass(frozen=True)
class Images:
    """Pictures around (x, y). `cells` has the shape (pictures, rows, columns)."""

    x: ArrayLike
    y: ArrayLike
    width: float
    height: float
    cells: Inks
    smooth: bool = True


@dataclass(frozen=True)
class Pulses:
    """Dots that travel once, between two shares of the animation's time."""

    x: ArrayLike
    y: ArrayLike
    to_x: ArrayLike
    to_y: ArrayLike
    radius: ArrayLike
    ink: ArrayLike = ACCENT
    begin: float = 0
    end: float = 1


Mark = Lines | Path | Boxes | Texts | Images | Pulses
Drawing = list[Mark]


def dots(x: ArrayLike, y: ArrayLike, radius: float, fill: ArrayLike, stroke: ArrayLike) -> Boxes:
    return Boxes(x, y, 2 * radius, 2 * radius, fill, stroke, rounding=radius)


def text_width(text: str) -> float:
    """Estimate a label's pixels. A Chinese character is as wide as the font is tall."""
    return sum(FONT_SIZE if east_asian_width(letter) in "WF" else LETTER_WIDTH for letter in text)


def cut(text: str, pixels: float) -> str:
    """Shorten a label to fit."""
    if len(text) <= 2 or text_width(text[:200]) <= pixels + 0.01:
        return text
    kept = text[: int(pixels / LETTER_WIDTH)]
    while len(kept) > 1 and text_width(kept + "…") > pixels:
        kept = kept[:-1]
    return kept + "…"
