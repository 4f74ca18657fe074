"""Where the numbers of one weight, bias or neuron come from."""

from collections.abc import Iterator
from itertools import pairwise

from ann.core.records import Forward, Step
from ann.explanation import nudging
from ann.explanation.equations import backward, forward
from ann.explanation.equations.symbols import Quantity, partial, symbol_of
from ann.explanation.equations.terms import (
    DOT,
    EQUALS,
    OVER,
    PLUS,
    SPACE,
    TIMES,
    UNKNOWN,
    Term,
    constant,
    fixed,
    guarded,
    inline,
    line,
    stacked,
    whole,
)
from ann.explanation.equations.view import View, look, subscript
from ann.explanation.fitting import Draft, Part, Working, fit
from ann.explanation.phases import Phase
from ann.explanation.selection import LETTERS, Selection
from ann.explanation.style import Style
from ann.explanation.typeset import plain
from ann.explanation.typeset.tree import Equation, Fraction, Label, Name, Node, row


def symbol(selection: Selection, style: Style) -> str:
    """Return a short name in plain text, such as W⁽²⁾₃,₁."""
    index = subscript(*selection.place[1:])
    return plain.written(symbol_of(style.notation, LETTERS[selection.kind], selection.k, index))


def pointed(
    record: Forward, phase: Phase, style: Style, selection: Selection, sample: int = 0
) -> Working:
    """Work a weight's or a bias's chain rule, or a neuron's values, as far as the phase has got."""
    k, sample = selection.k, min(sample, record.samples - 1)
    step = record if isinstance(record, Step) and phase.knows_S(k) else None
    check = nudging.check(step, selection) if step and selection.kind != "neuron" else None

    def drafts(style: Style) -> Iterator[Draft]:
        if step is None:
            view = look(record, style, sample, k, selection, record.Y[k])
            return _unfinished(view, phase, selection)
        finished = look(step, style, sample, k, selection, step.Y[k])
        return _parameter(finished, selection, check) if check else _neuron(finished)

    return fit(drafts, style)


def _parameter(view: View[Step], selection: Selection, check: nudging.Check) -> Iterator[Draft]:
    k, i, is_weight = view.k, view.i, selection.kind == "weight"
    quantities: list[Quantity] = ["dY", "slope"] if backward.has_slope(view) else ["S"]
    factors = [view.values(quantity, k)[i] for quantity in quantities]
    last = view.values("Y", k - 1)[view.j] if is_weight else 1
    numbers = map(view.number, [view.values("S", k)[i] * last, *factors, last])
    chain = _chain(view, selection, list(numbers))

    parameter = view.symbol(LETTERS[selection.kind], k, *selection.place[1:])
    rise = Term(row(Name("Δ"), Name("L")), view.number(check.rise))
    run = whole(Term(row(Name("Δ"), parameter), constant(check.run).value))
    measured = line(
        *(Label(view.say("check")), rise.symbol, OVER.symbol, run.symbol, EQUALS.symbol),
        *(rise.value, OVER.value, run.value, EQUALS.value, view.number(check.slope)),
    )
    from_S = (backward.weight_gradient if is_weight else backward.bias_gradient)(view)
    needed = [from_S, fixed(lambda: measured)]
    extras = [backward.collected(view)] if k < view.record.K else []

    sentence, warns = view.say(f"nudge.{check.verdict}"), check.verdict != "agrees"
    yield Draft(sentence, fixed(lambda: stacked(chain)), needed, extras, warns)
    if view.record.samples > 1:  # in little room, give the mean without the forming of it
        gradient = view.term("dW" if is_weight else "db", k, *selection.place[1:])
        label = Label(view.say("mean", count=view.record.samples))
        needed[0] = fixed(lambda: line(label, gradient.symbol, EQUALS.symbol, gradient.value))
    else:
        del needed[0]
    yield Draft(sentence, fixed(lambda: stacked(chain)), needed, extras, warns)


def _chain(view: View[Forward], selection: Selection, values: list[Node]) -> list[Term]:
    """∂L/∂W = ∂L/∂Y · ∂Y/∂net · ∂net/∂W. With one value fewer, the chain skips Y."""
    k, i = view.k, view.i
    L, Y, net = Name("L", view.sample_mark), view.symbol("Y", k, i), view.symbol("net", k, i)
    parameter = view.symbol(LETTERS[selection.kind], k, *selection.place[1:])
    links = [L, Y, net, parameter] if len(values) == 4 else [L, net, parameter]

    terms = [Term(Fraction(partial(L), partial(parameter)), values[0])]
    for (top, bottom), value in zip(pairwise(links), values[1:], strict=True):
        factor = Term(Fraction(partial(top), partial(bottom)), value)
        terms += [EQUALS, factor] if top is L else [DOT, guarded(factor)]
    return terms


def _neuron(view: View[Step]) -> Iterator[Draft]:
    S = backward.sensitivity(view, view.i)
    extras = [forward.activation_formula(view)]
    if backward.has_slope(view):
        extras.append(backward.slope_formula(view))
    if view.k < view.record.K:
        extras.insert(0, backward.collected(view))
    sentence = view.say("neuron.sloped" if backward.has_slope(view) else "neuron.cancelled")
    net, Y = _net_and_Y(view)
    yield Draft(sentence, net, [Y, fixed(lambda: stacked(S))], extras)
    slope = [view.term("slope", view.k, view.i)] if backward.has_slope(view) else []
    yield Draft(sentence, net, [Y, _values(*slope, S[0])], extras)


def _net_and_Y(view: View[Forward]) -> tuple[Part, Part]:
    def net(_: int, count: int) -> Equation:
        return stacked(forward.weighted_sum(view, view.i, count))

    Y = fixed(lambda: inline(forward.activation(view, view.i)))
    return Part(net, terms=view.inputs, term_size=2), Y


def _values(*terms: Term) -> Part:
    """State values side by side, with no working."""
    apart = row(Name(","), SPACE, SPACE)
    nodes = [node for symbol, value in terms for node in (apart, symbol, EQUALS.symbol, value)]
    return fixed(lambda: line(*nodes[1:]))


def _unfinished(view: View[Forward], phase: Phase, selection: Selection) -> Iterator[Draft]:
    """Show what is known so far, and a question mark for the rest."""
    record, k, i = view.record, view.k, view.i
    if k == 0:
        yield Draft(view.say("neuron.input"), _values(view.term("Y", 0, i)))
        return

    def unknown(*quantities: Quantity) -> Part:
        return _values(*(Term(view.symbol(quantity, k, i), UNKNOWN) for quantity in quantities))

    is_step = isinstance(record, Step)
    has_slope = not isinstance(record, Step) or k in record.slope
    ahead = {kind: Phase(kind, k).label(view.style.words) for kind in ("forward", "backward")}
    sentence = view.say("later.backward" if is_step else "later.never", **ahead)

    if selection.kind != "neuron":
        Y = view.term("Y", k - 1, view.j).value if phase.knows_Y(k - 1) else UNKNOWN
        last = Y if selection.kind == "weight" else view.number(1)
        chain = _chain(view, selection, [*[UNKNOWN] * (2 + has_slope), last])
        value = view.term(LETTERS[selection.kind], k, *selection.place[1:])
        yield Draft(sentence, fixed(lambda: stacked(chain)), extras=[_values(value)], warns=True)
        return

    later = unknown("slope", "S") if has_slope else unknown("S")
    if phase.knows_Y(k):
        net, Y_part = _net_and_Y(view)
    else:
        sentence = view.say("later.both" if is_step else "later.forward", **ahead)
        net, Y_part = _waiting_sum(view, phase), unknown("Y")
    yield Draft(sentence, net, [Y_part, later], [forward.activation_formula(view)], warns=True)


def _waiting_sum(view: View[Forward], phase: Phase) -> Part:
    """The weighted sum before it is made: its weights are known, and perhaps its inputs."""
    k, i = view.k, view.i

    def write(_: int, count: int) -> Equation:
        window, terms = view.columns(count), [Term(view.symbol("net", k, i), UNKNOWN), EQUALS]
        for j in window.shown:
            Y = view.term("Y", k - 1, j)
            Y = guarded(Y) if phase.knows_Y(k - 1) else Term(Y.symbol, UNKNOWN)
            terms += [guarded(view.term("W", k, i, j)), TIMES, Y, PLUS]
        if window.hidden:
            terms += [Term(Label(view.say("more", count=window.hidden)), UNKNOWN), PLUS]
        return stacked([*terms, guarded(view.term("b", k, i))])

    return Part(write, terms=view.inputs, term_size=1.6)
