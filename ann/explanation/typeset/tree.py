"""What an equation is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Window(NamedTuple):
    """The stretch of a matrix's rows, or of its columns, that is in view."""

    start: int
    stop: int
    size: int
    lit: int | None = None  # the one to highlight

    @property
    def shown(self) -> range:
        return range(self.start, self.stop)

    @property
    def cut_before(self) -> bool:
        return self.start > 0

    @property
    def cut_after(self) -> bool:
        return self.stop < self.size

    @property
    def hidden(self) -> int:
        return self.size - (self.stop - self.start)

    def dotted(self, items: Iterable[Item], dots: Item) -> list[Item]:
        """Return the items in view, with dots on each side where some are left out."""
        return [dots] * self.cut_before + list(items) + [dots] * self.cut_after


ONLY = Window(0, 1, 1)


def around(centre: int, count: int, size: int, lit: int | None = None) -> Window:
    """Return a window on `count` of `size` places, with the centre as near its middle as can be."""
    count = min(count, size)
    start = max(0, min(centre - (count - 1) // 2, size - count))
    return Window(start, start + count, size, lit)


@dataclass(frozen=True, slots=True)
class Number:
    text: str  # such as −0.25 or 1.5e−7


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    sub: str = ""
    sup: str = ""


@dataclass(frozen=True, slots=True)
class Sign:
    """An operator or a parenthesis."""

    text: str


@dataclass(frozen=True, slots=True)
class Label:
    """Plain words or an index, in small print."""

    text: str


@dataclass(frozen=True, slots=True)
class Row:
    items: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Power:
    base: "Node"
    exponent: str


@dataclass(frozen=True, slots=True)
class Fraction:
    top: "Node"
    bottom: "Node"


@dataclass(frozen=True, slots=True)
class Lit:
    """What the user is pointing at."""

    inner: "Node"


@dataclass(frozen=True, slots=True)
class Matrix:
    cells: tuple[tuple[Number, ...], ...]  # only those in view
    rows: Window
    columns: Window
    numbers_rows: bool = False  # once is enough for matrices that stand side by side

    @property
    def numbers_columns(self) -> bool:
        return self.columns.hidden > 0


Node = Number | Name | Sign | Label | Row | Power | Fraction | Lit | Matrix

THROUGH_F = Sign("→")  # drawn with an f on top


@dataclass(frozen=True, slots=True)
class Equation:
    """A table: symbols on top, and under each its numbers. With no heads, it is a single line."""

    heads: tuple[Node, ...]
    rows: tuple[tuple[Node, ...], ...]
    window: Window = ONLY  # which neurons the rows are, if there is a row for each
    breaks: tuple[int, ...] = ()  # the columns that start a new line on screen

    @property
    def stretches(self) -> list[slice]:
        """The columns of each line on screen."""
        edges = (0, *self.breaks, len(self.rows[0]))
        return list(map(slice, edges, edges[1:]))


def row(*items: Node) -> Row:
    return Row(items)


def enclosed(*items: Node) -> Row:
    return row(Sign("("), *items, Sign(")"))


def is_italic(name: str) -> bool:
    """Variables are italic. Words such as net and exp, and Σ and Δ, are upright."""
    return sum(map(str.isalpha, name)) == 1 and name not in "ΣΔ"
