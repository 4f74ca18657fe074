"""Decides how much of an explanation its room can hold."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import NamedTuple

import numpy as np

from ann.explanation.style import FEWEST_DIGITS, Style
from ann.explanation.typeset import latex, mathml, measure, plain
from ann.explanation.typeset.measure import GAP, GAP_BESIDE, LINE, ROW, Size
from ann.explanation.typeset.tree import Equation

MOST_ROWS, MOST_TERMS = 24, 12  # however much room there is
MOST_ROWS_IN_A_PANEL = 8
NARROWEST = 160  # less room than this beside the main equation is left empty
ENOUGH_ROWS = 3  # with this many in view, further equations are worth more than further rows


@dataclass(frozen=True)
class Working:
    """Equations with their numbers, and a sentence about them."""

    equations: tuple[Equation, ...]
    sentence: str
    digits: int  # fewer than were asked for, if those could not fit
    beside: tuple[Equation, ...] = ()  # on screen, these stand to the right of the first equation

    def html(self) -> str:
        first, *others = map(mathml.equation, self.equations)
        if self.beside:
            beside = "".join(map(mathml.equation, self.beside))
            first = f'<div class="beside">{first}<div>{beside}</div></div>'
        sentence = f"<p>{escape(self.sentence)}</p>" if self.sentence else ""
        blocks = '<div class="air"></div>'.join([first, *others, sentence])
        return f'<div class="working">{blocks}</div>'

    def text(self) -> str:
        return "\n\n".join([*map(plain.equation, self.in_order), self.sentence]).rstrip()

    def latex(self) -> str:
        displays = (f"\\[\n{line}\n\\]" for line in latex.displays(self.in_order))
        return "\n".join([latex.text(self.sentence), *displays])

    @property
    def in_order(self) -> tuple[Equation, ...]:
        return (self.equations[0], *self.beside, *self.equations[1:])


class Part(NamedTuple):
    """An equation that can be written with fewer of its rows, and fewer terms or columns."""

    write: Callable[[int, int], Equation]
    rows: int = 1
    terms: int = 1
    term_size: float = 1  # about how many numbers wide each term is
    wraps: bool = True  # whether it may run over several lines of a panel
    fewest_terms: int = 1  # below this, another draft would read better


class Draft(NamedTuple):
    """One way to explain something."""

    sentence: str
    main: Part
    needed: Sequence[Part] = ()
    extras: Sequence[Part] = ()  # shown as far as room allows, the most useful first
    warns: bool = False  # whether the numbers would mislead without the sentence


class Placed(NamedTuple):
    equation: Equation
    size: Size


@np.errstate(over="ignore", invalid="ignore")  # a typed input can be large enough to overflow
def fit(drafts: Callable[[Style], Iterable[Draft]], style: Style) -> Working:
    """Return the first draft that fits. If none does, give up the sentence, and then digits."""
    room = Size(style.width or math.inf, style.height or math.inf)
    for digits in range(style.digits, FEWEST_DIGITS - 1, -1):
        for draft in drafts(style if digits == style.digits else replace(style, digits=digits)):
            if working := _arrange(draft, room, digits):
                return working
        if not draft.warns and (working := _arrange(draft._replace(sentence=""), room, digits)):
            return working
    return Working((draft.main.write(1, 1),), draft.sentence, FEWEST_DIGITS)


def _arrange(draft: Draft, room: Size, digits: int) -> Working | None:
    left = room.height - measure.sentence_height(draft.sentence, room.width) - GAP
    below = []
    for part in draft.needed:
        if not (placed := _place(part, Size(room.width, left - LINE), digits)):
            return None
        below.append(placed.equation)
        left -= placed.size.height + GAP

    enough = LINE + ENOUGH_ROWS * ROW + 2 * measure.DOTS_HEIGHT + measure.COLUMN_NUMBERS
    share = max(left - (LINE + GAP) * len(draft.extras), min(left, enough))
    main = _place(draft.main, Size(room.width, share), digits)
    if not (main := main or _place(draft.main, Size(room.width, left), digits)):
        return None
    left -= main.size.height

    beside = []
    side = Size(room.width - main.size.width - GAP_BESIDE, main.size.height)
    for part in draft.extras:
        if placed := _place(part, Size(room.width, left - GAP), digits):
            below.append(placed.equation)
            left -= placed.size.height + GAP
        elif _is_line(part) and side.width > NARROWEST:
            # A broken line beside a matrix is clutter. The less useful lines then stay out too.
            if placed := _place(part._replace(wraps=False), side, digits):
                beside.append(placed.equation)
            side = Size(side.width, side.height - placed.size.height - GAP if placed else 0)
    return Working((main.equation, *below), draft.sentence, digits, tuple(beside))


def _is_line(part: Part) -> bool:
    return part.rows == part.terms == 1


def _place(part: Part, room: Size, digits: int) -> Placed | None:
    """Write as much of a part as fits. Each try jumps by its excess, so two or three suffice."""
    if room.height < LINE:
        return None
    term_width = part.term_size * (digits + 3.5) * measure.FONT / 2
    if room.height == math.inf and (placed := _wrap(part, MOST_ROWS, MOST_TERMS, room)):
        return placed  # with height to spare, more lines are better than fewer terms
    most_rows = MOST_ROWS if room.height == math.inf else MOST_ROWS_IN_A_PANEL
    rows = max(1, int(min(part.rows, most_rows, (room.height - LINE) / ROW)))
    terms = max(1, int(min(part.terms, MOST_TERMS, room.width / term_width + 0.5)))

    while True:
        if terms < part.fewest_terms:
            return None
        equation, size = measure.wrapped(part.write(rows, terms), math.inf)
        too_wide, too_tall = size.width - room.width, size.height - room.height
        if too_wide <= 0 and too_tall <= 0:
            return Placed(equation, size)
        if too_tall > 0 and rows > 1:
            rows = max(1, rows - math.ceil(too_tall / ROW))
        elif too_wide <= 0 or terms == 1:
            break
        if too_wide > 0:
            terms = max(1, terms - max(1, round(too_wide / term_width)))
    if not part.wraps or too_wide <= 0:
        return None
    return (_wrap(part, 1, 2, room) if part.terms > 1 else None) or _wrap(part, 1, 1, room)


def _wrap(part: Part, rows: int, terms: int, room: Size) -> Placed | None:
    equation, size = measure.wrapped(part.write(rows, terms), room.width)
    fits = size.width <= room.width and size.height <= room.height
    return Placed(equation, size) if fits else None
