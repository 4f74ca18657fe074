"""The way back: each layer's S, and the gradients that follow from it."""

from collections.abc import Iterator
from dataclasses import replace

from ann.core.activations import ACTIVATIONS
from ann.core.records import Pass, Step
from ann.explanation.equations.symbols import transposed
from ann.explanation.equations.terms import (
    DOT,
    EQUALS,
    LESS,
    OVER,
    SPACE,
    TIMES,
    Term,
    constant,
    fixed,
    guarded,
    inline,
    product,
    sign,
    stacked,
)
from ann.explanation.equations.view import Index, View, by_weight, in_brackets, largest
from ann.explanation.fitting import Draft, Part
from ann.explanation.typeset.tree import Equation, Label, Window, around, enclosed, row


def backward(view: View[Step]) -> Iterator[Draft]:
    is_hidden = view.k < view.record.K
    kind = "hidden" if is_hidden else "output" if has_slope(view) else "cancelled"
    sentence = view.say(f"backward.{kind}")

    for matrix in (True, False) if view.style.form == "matrix" else (False,):
        gradients = [weight_gradient(view, matrix=matrix), bias_gradient(view, matrix=matrix)]
        arriving = [collected(view, matrix=matrix)] if is_hidden else []
        slope = [slope_formula(view)] if has_slope(view) else []
        S = view.entrywise(lambda at: sensitivity(view, at), matrix=matrix)
        if view.is_whole:  # in the order in which it is worked by hand
            parts = [*arriving, *slope, S, *gradients]
            yield Draft(sentence, parts[0], parts[1:])
            continue
        if view.focus and view.focus.kind == "bias":
            gradients.reverse()
        place = int(view.focus is not None and view.focus.kind != "neuron")
        parts = [*gradients[:place], *arriving, *gradients[place:], *slope]
        yield Draft(sentence, S, parts[:1], parts[1:])
    yield Draft(sentence, S, extras=parts)


def has_slope(view: View[Pass]) -> bool:
    """Cross-entropy cancels the output's slope, so none is recorded."""
    return view.k in view.record.slope


def sensitivity(view: View[Pass], at: Index) -> list[Term]:
    """S = f′(net) ⊙ ∂L/∂Y"""
    k, S = view.k, view.term("S", view.k, at)
    if not has_slope(view):
        return [S, EQUALS, view.term("output", k, at), LESS, view.term("T", k, at)]
    arriving = guarded(view.term("delta" if k == view.record.K else "dY", k, at))
    if not isinstance(at, Window):
        return [S, EQUALS, view.term("slope", k, at), DOT, arriving]
    if k < view.record.K:
        W, S_next = transposed(view.symbol("W", k + 1)), view.symbol("S", k + 1)
        arriving = Term(enclosed(W, SPACE, S_next), arriving.value)
    return [S, EQUALS, view.term("slope", k, at), sign("⊙"), arriving]


def slope_formula(view: View[Pass]) -> Part:
    return view.formula(f"f′(net) = {ACTIVATIONS[view.record.activations[view.k]].slope_formula}")


def collected(view: View[Pass], *, matrix: bool = False) -> Part:
    """∂L/∂Y = Wᵀ S, of the next layer: what a hidden neuron collects from those it feeds."""
    k = view.k
    W, S = view.values("W", k + 1), view.values("S", k + 1)
    pointed = view.selection.i if view.selection and view.selection.k == k + 1 else None
    centre = largest(W[:, view.i] * S) if pointed is None else pointed

    def one_sum(i: int, count: int) -> list[Term]:
        def passed_back(n: int) -> Term:
            return product(view.term("W", k + 1, n, i), view.term("S", k + 1, n))

        terms = view.sum_of(passed_back, W[:, i] * S, around(centre, count, len(S), pointed))
        return [view.term("dY", k, i), EQUALS, *terms]

    def all_sums(lines: int, count: int) -> Equation:
        if not matrix:
            return view.by_neuron(lambda i: one_sum(i, count), lines)
        rows, fed = view.rows(lines), around(centre, count, len(S), pointed)
        back = Term(transposed(view.symbol("W", k + 1)), view.pick(W.T, rows, fed))
        return in_brackets([view.term("dY", k, rows), EQUALS, back, view.term("S", k + 1, fed)])

    if view.is_whole:
        return Part(all_sums, view.neurons, len(S), 1 if matrix else 2)
    return Part(lambda _, count: stacked(one_sum(view.i, count)), terms=len(S), term_size=2)


def weight_gradient(view: View[Step], *, matrix: bool = False) -> Part:
    """∂L/∂W = S Yᵀ, or with a batch its mean."""
    k, samples = view.k, view.record.samples

    def outer(lines: int, count: int) -> Equation:
        rows, columns = view.rows(lines), view.columns(count)
        gradient = view.term("dW", k, rows, columns)
        batch = around(view.sample, count, samples)
        S = Term(view.symbol("S", k), view.pick(view.record.S[k], rows, batch))
        Y = view.pick(view.record.Y[k - 1].T, batch, columns)
        mean = [OVER, constant(samples)] if samples > 1 else []
        return in_brackets(
            [gradient, EQUALS, S, Term(transposed(view.symbol("Y", k - 1)), Y), *mean]
        )

    def entry(i: int, j: int) -> list[Term]:
        S, Y = view.term("S", k, i), view.term("Y", k - 1, j)
        return [view.term("dW", k, i, j), EQUALS, S, TIMES, guarded(Y)]

    def mean(_: int, count: int) -> Equation:
        def share(s: int) -> Term:
            own = replace(view, sample=s)
            return _of_sample(own, product(own.term("S", k, view.i), own.term("Y", k - 1, view.j)))

        values = view.record.S[k][view.i] * view.record.Y[k - 1][view.j]
        gradient = view.term("dW", k, view.i, view.j)
        return stacked([gradient, EQUALS, *view.mean_of(share, values, count)])

    if view.is_whole and matrix:
        return Part(outer, view.neurons, max(view.inputs, samples), 2)
    if samples > 1:
        return Part(mean, terms=samples, term_size=2.3)
    return by_weight(view, entry) if view.is_whole else fixed(lambda: inline(entry(view.i, view.j)))


def bias_gradient(view: View[Step], *, matrix: bool = False) -> Part:
    """∂L/∂b = S, or with a batch its mean."""
    k, samples = view.k, view.record.samples

    def entry(at: Index) -> list[Term]:
        return [view.term("db", k, at), EQUALS, view.term("S", k, at)]

    def mean(i: int, count: int) -> list[Term]:
        def share(s: int) -> Term:
            own = replace(view, sample=s)
            return _of_sample(own, guarded(own.term("S", k, i)))

        return [view.term("db", k, i), EQUALS, *view.mean_of(share, view.record.S[k][i], count)]

    if samples > 1:
        rows = view.neurons if view.is_whole else 1
        return Part(
            lambda n, count: view.by_neuron(lambda i: mean(i, count), n), rows, samples, 1.8
        )
    if view.is_whole:
        return view.entrywise(entry, matrix=matrix)
    return fixed(lambda: inline(entry(view.i)))


def _of_sample(view: View[Pass], term: Term) -> Term:
    return Term(row(term.symbol, Label(view.say("sample", sample=view.sample + 1))), term.value)
