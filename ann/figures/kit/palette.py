"""Colours. Blue is plus and orange is minus everywhere; violet means "now" or "selected"."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Inks = NDArray[np.uint8]  # places in a palette's table of colours

SHADES = 32  # from nothing to a full colour
CLASS_SHADES = 12
HUES = 10


@dataclass(frozen=True)
class Palette:
    page: str
    panel: str
    text: str
    muted: str
    outline: str
    grid: str
    zero: str
    plus: str
    minus: str
    accent: str
    accent_wash: str
    warning: str
    others: tuple[str, ...]  # for classes and curves, after orange and blue

    @property
    def named(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in _NAMES}

    @property
    def hues(self) -> tuple[str, ...]:
        return (self.minus, self.plus, *self.others)

    @property
    def diverging(self) -> list[tuple[float, str]]:
        return [(0, self.minus), (0.5, self.zero), (1, self.plus)]

    def css(self, ink: int | np.uint8) -> str:
        return f"#{self.table[ink].tobytes().hex()}"

    @cached_property
    def table(self) -> Inks:
        """Every ink as a row of red, green and blue: the signed ramp, the names, the classes."""
        signed = [_fade(self.minus, self.zero, SHADES + 1), _fade(self.zero, self.plus, SHADES + 1)]
        named = [_rgb(colour) for colour in self.named.values()]
        classes = [_fade(self.zero, hue, CLASS_SHADES) for hue in self.hues]
        return np.vstack([signed[0][:-1], signed[1], named, *classes]).round().astype(np.uint8)


_NAMES = [field.name for field in fields(Palette) if field.name != "others"]
_FIRST_NAMED = 2 * SHADES + 1
_FIRST_CLASS = _FIRST_NAMED + len(_NAMES)

NO_INK = 255
PANEL, TEXT, MUTED, OUTLINE, GRID, PLUS, MINUS, ACCENT, ACCENT_WASH, WARNING = (
    _FIRST_NAMED + _NAMES.index(name)
    for name in "panel text muted outline grid plus minus accent accent_wash warning".split()  # noqa: SIM905
)

LIGHT = Palette(
    page="#f4f5f8",
    panel="#ffffff",
    text="#1b2330",
    muted="#586373",
    outline="#98a2b0",
    grid="#e1e5eb",
    zero="#f1f2f4",
    plus="#1668ab",
    minus="#dd740b",
    accent="#7a3ec8",
    accent_wash="#f1e9fc",
    warning="#bb2233",
    others=("#1f9160", "#c93a78", "#8a6a3c", "#10a0b0", "#9a9a10", "#56607a", "#d2403a", "#5548c8"),
)
DARK = Palette(
    page="#0e1218",
    panel="#181e28",
    text="#e8ecf2",
    muted="#a0abba",
    outline="#657185",
    grid="#2c3543",
    zero="#262e3b",
    plus="#58abf2",
    minus="#f59e45",
    accent="#bd97f7",
    accent_wash="#2f2749",
    warning="#ff8590",
    others=("#4cc790", "#f07fb0", "#c9a878", "#4fd0de", "#d0d050", "#a8b2cc", "#f57a72", "#948af5"),
)


def signed(values: ArrayLike, limit: float = 1.0) -> Inks:
    """Return orange at −limit, through nothing at 0, to blue at +limit."""
    share = np.fmin(np.fmax(np.divide(values, limit), -1), 1)
    return np.asarray(share * SHADES + SHADES + 0.5).astype(np.uint8)


def of_class(classes: ArrayLike, strength: ArrayLike = 1.0) -> Inks:
    """Return each class's colour, at a strength from 0 to 1."""
    shade = np.fmin(np.fmax(strength, 0), 1) * (CLASS_SHADES - 1) + 0.5
    return np.asarray(_FIRST_CLASS + np.mod(classes, HUES) * CLASS_SHADES + shade).astype(np.uint8)


def legible_on(inks: Inks) -> Inks:
    """Return the ink for text on fills from `signed`."""
    is_strong = np.abs(inks.astype(int) - SHADES) > 0.68 * SHADES
    return np.where(is_strong, PANEL, TEXT).astype(np.uint8)


def _rgb(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def _fade(start: str, end: str, count: int) -> NDArray[np.float64]:
    return np.linspace(_rgb(start), _rgb(end), count)
