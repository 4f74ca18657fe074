"""All that a student may look at: the network, what is given, and the values so far."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from ann.core.records import Step
from ann.explanation.equations.symbols import Quantity
from ann.explanation.equations.terms import Term, constant
from ann.explanation.equations.view import View
from ann.explanation.style import Style
from ann.explanation.typeset import mathml
from ann.explanation.typeset.tree import Equation, Lit, Matrix, Name, Node, Number, Window
from ann.practice.drawing import drawing
from ann.practice.questions import Question
from ann.practice.worked import asked, view_of

BOARD_CSS = Path(__file__).with_suffix(".css")
HIDDEN = Number("?")


def board(
    step: Step,
    reached: Sequence[Question],
    hidden: Collection[Question],
    style: Style,
    now: Question | None = None,
) -> str:
    """Show the update as far as the questions `reached`, with a ? for each hidden answer."""
    view = view_of(step, reached[0], style)
    rate = constant(step.rate, Name("η"))
    rows = {"sample": [_whole(view, "Y", 0), _whole(view, "T", step.K), rate]}
    for k, name in enumerate(("hidden", "output"), start=1):
        found = [_found(step, q, style, q in hidden, q == now) for q in reached if q.k == k]
        rows[name] = [_whole(view, "W", k), _whole(view, "b", k), *found]
    ledger = "".join(_row(style.words(f"practice.row.{name}"), rows[name]) for name in rows)
    return f'<div class="practice-board working">{drawing(view, now)}{ledger}</div>'


def _whole(view: View[Step], quantity: Quantity, k: int) -> Term:
    windows = (Window(0, size, size) for size in view.values(quantity, k).shape)
    return view.term(quantity, k, *windows)


def _found(step: Step, question: Question, style: Style, is_hidden: bool, is_now: bool) -> Term:
    """A neuron's value stands in its layer's vector, whose other entry is given."""
    if question.kind == "dW" or question.kind == "new_W":
        symbol, value = asked(step, question, style)
        return Term(symbol, _lit(HIDDEN if is_hidden else value, is_now))
    symbol, vector = _whole(view_of(step, question, style), question.kind, question.k)
    assert isinstance(vector, Matrix)
    cells = list(vector.cells)
    if is_hidden:
        cells[question.i] = (HIDDEN,)
    rows = vector.rows._replace(lit=question.i if is_now else None)
    return Term(symbol, replace(vector, cells=tuple(cells), rows=rows))


def _lit(value: Node, is_now: bool) -> Node:
    return Lit(value) if is_now else value


def _row(title: str, terms: Iterable[Term]) -> str:
    values = "".join(mathml.equation(Equation((t.symbol,), ((t.value,),))) for t in terms)
    return f'<section><p>{escape(title)}</p><div class="entries">{values}</div></section>'
