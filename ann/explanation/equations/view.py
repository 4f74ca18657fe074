"""A record as the user is looking at it: one sample, one layer, one place in that layer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from ann.arrays import Floats
from ann.core.records import Forward
from ann.explanation.equations.symbols import Quantity, formula, symbol_of
from ann.explanation.equations.terms import (
    CLOSE,
    OPEN,
    OVER,
    SPACE,
    Term,
    added,
    constant,
    fixed,
    guarded,
    line,
    listed,
    lit,
    stacked,
)
from ann.explanation.fitting import Part
from ann.explanation.numbers import tidy
from ann.explanation.selection import Selection
from ann.explanation.style import Style
from ann.explanation.typeset.tree import (
    ONLY,
    Equation,
    Label,
    Matrix,
    Node,
    Number,
    Window,
    around,
    row,
)

Record = TypeVar("Record", bound=Forward)
Record_co = TypeVar("Record_co", bound=Forward, covariant=True)  # a View[Step] is a View[Pass]


class EachI(int):
    """An index that stands for every neuron, and so is written i."""


class EachJ(int):
    """An index that stands for every input of a neuron, and so is written j."""


LETTERS: dict[type, str] = {EachI: "i", EachJ: "j"}

Index = int | Window  # one entry, or a stretch of them in brackets


@dataclass(frozen=True)
class View(Generic[Record_co]):
    record: Record_co
    style: Style
    sample: int
    k: int
    i: int  # abbreviation centres on neuron i of layer k,
    j: int  # and on its input j
    selection: Selection | None

    @property
    def focus(self) -> Selection | None:
        """The user's selection, if it is in this layer."""
        return self.selection if self.selection and self.selection.k == self.k else None

    def say(self, key: str, **values: object) -> str:
        return self.style.words(f"working.{key}", **values)

    def number(self, value: float) -> Number:
        return Number(tidy(float(value), self.style.digits))

    def symbol(self, quantity: Quantity, k: int, *at: Index) -> Node:
        return symbol_of(self.style.notation, quantity, k, subscript(*at), self.sample_mark)

    def term(self, quantity: Quantity, k: int, *at: Index) -> Term:
        """Return a recorded quantity of layer k: one entry of it, or a window on it."""
        return Term(self.symbol(quantity, k, *at), self.pick(self.values(quantity, k), *at))

    def values(self, quantity: Quantity, k: int) -> Floats:
        """Return a weight matrix, or a vector: the biases, or this sample's column."""
        recorded = getattr(self.record, "Y" if quantity == "output" else quantity)
        array: Floats = recorded if quantity in ("T", "delta") else recorded[k]
        if quantity in ("W", "dW"):
            return array
        return array[:, 0 if quantity in ("b", "db") else self.sample]

    def pick(self, array: Floats, *at: Index) -> Node:
        rows, columns = (*at, ONLY)[:2]
        if not (isinstance(rows, Window) and isinstance(columns, Window)):
            return self.number(array.item(*(n for n in at if isinstance(n, int))))
        block = array.reshape(rows.size, -1)[rows.start : rows.stop, columns.start : columns.stop]
        cells = tuple(tuple(map(self.number, numbers)) for numbers in block.tolist())
        return Matrix(cells, rows, columns)

    def formula(self, text: str) -> Part:
        return fixed(lambda: line(*formula(text, self.style.notation)))

    @property
    def sample_mark(self) -> str:
        """The subscript that tells this sample's loss from the batch's."""
        return str(self.sample + 1) if self.record.samples > 1 else ""

    @property
    def neurons(self) -> int:
        return len(self.record.Y[self.k])

    @property
    def inputs(self) -> int:
        return len(self.record.Y[self.k - 1])

    @property
    def is_whole(self) -> bool:
        """Whether there is room to work every entry, not only the one in focus."""
        return self.style.height is None

    def rows(self, count: int) -> Window:
        """A panel works one neuron in detail, and lights its row to say which."""
        is_lit = self.focus or (self.neurons > 1 and not self.is_whole)
        return around(self.i, count, self.neurons, self.i if is_lit else None)

    def columns(self, count: int) -> Window:
        weight, source = ("weight", self.k, self.i, self.j), ("neuron", self.k - 1, self.j, 0)
        is_lit = self.selection in (weight, source)
        return around(self.j, count, self.inputs, self.j if is_lit else None)

    def sum_of(self, term: Callable[[int], Term], values: Floats, window: Window) -> list[Term]:
        """Write the terms in view, and add the others up into one, so that the sum still holds."""
        terms = [lit(term(n)) if n == window.lit else term(n) for n in window.shown]
        if window.hidden:
            rest = values[: window.start].sum() + values[window.stop :].sum()
            label = Label(self.say("more", count=window.hidden))
            terms.append(guarded(Term(label, self.number(rest))))
        return added(terms)

    def mean_of(self, term: Callable[[int], Term], values: Floats, count: int) -> list[Term]:
        """Write a mean over the batch, with this sample in view."""
        window = around(self.sample, count, len(values), lit=self.sample)
        return [OPEN, *self.sum_of(term, values, window), CLOSE, OVER, constant(len(values))]

    def by_neuron(self, terms: Callable[[int], Sequence[Term]], count: int) -> Equation:
        """Write an equation for each of `count` neurons."""
        window = self.rows(count)
        return by_place(terms, [(i,) for i in window.shown], window)

    def entrywise(self, terms: Callable[[Index], Sequence[Term]], *, matrix: bool) -> Part:
        """An equation that holds for the layer's vectors, and for each neuron alike."""
        if matrix:
            return Part(lambda n, _: in_brackets(terms(self.rows(n))), self.neurons, wraps=False)
        return Part(lambda n, _: self.by_neuron(terms, n), self.neurons)


def subscript(*at: Index) -> str:
    entries = [index for index in at if isinstance(index, int)]
    return ",".join([LETTERS.get(type(n)) or str(n + 1) for n in entries])


def by_place(
    terms: Callable[..., Sequence[Term]], places: Sequence[tuple[int, ...]], window: Window
) -> Equation:
    """Write an equation once with i and j, and then its numbers at each of these places."""
    if len(places) == 1:
        return stacked(terms(*places[0]))

    def labelled(place: tuple[int, ...]) -> list[Term]:
        label = row(Label(subscript(*place)), SPACE)
        return [Term(label, label), *terms(*place)]

    anywhere = tuple(each(n) for each, n in zip((EachI, EachJ), places[0], strict=False))
    return listed(labelled(anywhere), list(map(labelled, places)), window)


def by_weight(view: View[Forward], terms: Callable[[int, int], Sequence[Term]]) -> Part:
    """An equation for each of a layer's weights, neuron after neuron."""
    size, centre = view.neurons * view.inputs, view.i * view.inputs + view.j

    def write(count: int, _: int) -> Equation:
        window = around(centre, count, size, centre if view.focus else None)
        if count <= view.inputs:  # then they can all be weights of the one neuron
            start = view.i * view.inputs + view.columns(count).start
            window = window._replace(start=start, stop=start + count)
        return by_place(terms, [divmod(n, view.inputs) for n in window.shown], window)

    return Part(write, size)


def in_brackets(terms: Sequence[Term]) -> Equation:
    """Write a matrix equation. If it leaves rows out, its first matrix says which are in view."""
    (symbol, first), *others = terms
    if isinstance(first, Matrix) and first.rows.hidden:
        first = replace(first, numbers_rows=True)
    return stacked([Term(symbol, first), *others])


def look(
    record: Record, style: Style, sample: int, k: int, focus: Selection | None, telling: Floats
) -> View[Record]:
    """Centre on the focus if it touches layer k, and otherwise where `telling` is largest."""
    i, j = largest(telling[:, sample]), largest(record.Y[max(k - 1, 0)][:, sample])
    if focus and focus.k == k:
        i, j = focus.i, focus.j if focus.kind == "weight" else j
    elif focus and focus.k == k - 1 and focus.kind == "neuron":
        j = focus.i
    elif focus and focus.k == k + 1 and focus.kind == "weight":
        i = focus.j
    return View(record, style, sample, k, i, j, focus)


def largest(values: Floats) -> int:
    return int(np.abs(values).argmax())
