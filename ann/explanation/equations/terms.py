"""A term is a symbol with its value. An equation is written once, as terms, and so shows both."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ann.explanation.fitting import Part
from ann.explanation.numbers import MINUS, tidy
from ann.explanation.style import MOST_DIGITS
from ann.explanation.typeset import tree
from ann.explanation.typeset.tree import Equation, Name, Node, Number, Sign, enclosed


class Term(NamedTuple):
    symbol: Node
    value: Node


def sign(text: str) -> Term:
    return Term(Sign(text), Sign(text))


SPACE = Sign("\u00a0")
EQUALS, PLUS, LESS, OVER, OPEN, CLOSE = map(sign, "=+−/()")
BECOMES = Term(Sign("←"), Sign("="))
TIMES = Term(SPACE, Sign("×"))
DOT = Term(Sign("·"), Sign("×"))
UNKNOWN = Name("?")


def constant(value: float, name: Name | None = None) -> Term:
    """A setting such as η. It is exact, so the number of digits does not apply to it."""
    number = Number(tidy(float(f"{value:.6g}"), MOST_DIGITS))
    return Term(name or number, number)


ONE, NEGATED = constant(1), Term(Name(MINUS), Name(MINUS))


def guarded(term: Term) -> Term:
    """Put a negative value in parentheses, as it must be after an operator."""
    is_negative = isinstance(term.value, Number) and term.value.text[0] == MINUS
    return Term(term.symbol, enclosed(term.value)) if is_negative else term


def whole(term: Term) -> Term:
    """Also enclose a power of ten, as it must be when it is squared or divides."""
    has_power = isinstance(term.value, Number) and "e" in term.value.text
    return Term(term.symbol, enclosed(term.value)) if has_power else guarded(term)


def joined(*terms: Term) -> Term:
    return Term(*map(tree.Row, zip(*terms, strict=True)))


def product(first: Term, second: Term) -> Term:
    return joined(guarded(first), TIMES, guarded(second))


def squared(term: Term) -> Term:
    symbol = term.symbol
    if isinstance(symbol, Name) and not symbol.sup:
        return Term(Name(symbol.text, symbol.sub, "2"), tree.Power(whole(term).value, "2"))
    return Term(tree.Power(enclosed(symbol), "2"), tree.Power(whole(term).value, "2"))


def applied(function: str, *inside: Term) -> Term:
    return joined(Term(Name(function), Name(function)), OPEN, *inside, CLOSE)


def lit(term: Term) -> Term:
    return Term(term.symbol, tree.Lit(term.value))


def added(terms: Iterable[Term]) -> list[Term]:
    return [piece for term in terms for piece in (PLUS, term)][1:]


def stacked(terms: Sequence[Term]) -> Equation:
    """Write each symbol above its value."""
    symbols, values = zip(*terms, strict=True)
    return Equation(symbols, (values,))


def inline(terms: Sequence[Term]) -> Equation:
    """Write `c = a + b` on one line, as c = a + b = 1 + 2 = 3."""
    result, _, *right = terms
    numbers = [EQUALS.value, *(term.value for term in right)] if len(right) > 1 else []
    return line(*(term.symbol for term in terms), *numbers, EQUALS.value, result.value)


def line(*nodes: Node) -> Equation:
    return Equation((), (nodes,))


def listed(heads: Sequence[Term], rows: Sequence[Sequence[Term]], window: tree.Window) -> Equation:
    """Write the symbols once, and under them a row of values for each neuron."""
    values = tuple(tuple(term.value for term in terms) for terms in rows)
    return Equation(tuple(term.symbol for term in heads), values, window)


def fixed(write: Callable[[], Equation]) -> Part:
    """A part with nothing to abbreviate. It is not written until there is room for it."""
    return Part(lambda rows, terms: write())
