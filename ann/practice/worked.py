"""One question's equations: in symbols as a hint, or with their numbers as the worked answer."""

from ann.core.records import Step
from ann.explanation.equations import backward, forward
from ann.explanation.equations.terms import (
    CLOSE,
    EQUALS,
    LESS,
    NEGATED,
    ONE,
    OPEN,
    OVER,
    PLUS,
    TIMES,
    Term,
    added,
    applied,
    constant,
    guarded,
    joined,
    line,
    product,
    stacked,
)
from ann.explanation.equations.view import View
from ann.explanation.fitting import Working
from ann.explanation.style import Style
from ann.explanation.typeset.tree import Label, Name, row
from ann.practice.questions import Question, answer


def view_of(step: Step, question: Question, style: Style) -> View[Step]:
    return View(step, style, 0, question.k, question.i, question.j, selection=None)


def asked(step: Step, question: Question, style: Style) -> Term:
    """Return the symbol that is asked for, with its value."""
    view, (kind, k, i, j) = view_of(step, question, style), question
    if kind == "new_W":
        symbol = row(Label(style.words("practice.new")), view.symbol("W", k, i, j))
        return Term(symbol, view.number(answer(step, question)))
    return view.term(kind, k, i, j) if kind == "dW" else view.term(kind, k, i)


def formula(step: Step, question: Question, style: Style) -> Working:
    lines = (line(*(term.symbol for term in terms)) for terms in _equations(step, question, style))
    return Working(tuple(lines), "", style.digits)


def worked(step: Step, question: Question, style: Style) -> Working:
    return Working(tuple(map(stacked, _equations(step, question, style))), "", style.digits)


def _equations(step: Step, question: Question, style: Style) -> list[list[Term]]:
    """Work this one value. Its whole phase would give the next answer away."""
    view, (kind, k, i, j) = view_of(step, question, style), question
    result = asked(step, question, style)
    match kind:
        case "net":
            return [forward.weighted_sum(view, i, view.inputs)]
        case "Y":
            exponential = applied("exp", NEGATED, guarded(view.term("net", k, i)))
            return [[result, EQUALS, joined(ONE, OVER, OPEN, ONE, PLUS, exponential, CLOSE)]]
        case "S":
            Y = view.term("Y", k, i)
            slope = [view.term("slope", k, i), EQUALS, Y, TIMES, joined(OPEN, ONE, LESS, Y, CLOSE)]
            return [_arriving(view), slope, backward.sensitivity(view, i)]
        case "dW":
            return [[result, EQUALS, product(view.term("S", k, i), view.term("Y", k - 1, j))]]
        case "new_W":
            move = product(constant(step.rate, Name("η")), view.term("dW", k, i, j))
            return [[result, EQUALS, view.term("W", k, i, j), LESS, move]]


def _arriving(view: View[Step]) -> list[Term]:
    """∂L/∂Y: an output's error, or what a hidden neuron collects from those it feeds."""
    k, i = view.k, view.i
    if k == view.record.K:
        return [view.term("delta", k, i), EQUALS, view.term("Y", k, i), LESS, view.term("T", k, i)]
    fed = range(len(view.record.S[k + 1]))
    shares = (product(view.term("W", k + 1, n, i), view.term("S", k + 1, n)) for n in fed)
    return [view.term("dY", k, i), EQUALS, *added(shares)]
