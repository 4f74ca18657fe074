"""The output against the target: δ, each sample's loss, and their mean."""

from collections.abc import Iterator

import numpy as np

from ann.arrays import Floats
from ann.core.records import Pass
from ann.explanation.equations.terms import (
    CLOSE,
    EQUALS,
    LESS,
    NEGATED,
    ONE,
    OPEN,
    PLUS,
    SPACE,
    Term,
    applied,
    fixed,
    guarded,
    inline,
    joined,
    product,
    squared,
    stacked,
)
from ann.explanation.equations.view import Index, View, largest
from ann.explanation.fitting import Draft, Part
from ann.explanation.typeset.tree import Equation, Name, Sign, around, row

HALF = Term(row(Sign("½"), SPACE), row(Sign("½"), SPACE))

FORMULAS = {
    "squared": "L = ½ Σᵢ δᵢ²",
    "softmax": "L = −Σᵢ Tᵢ ln Yᵢ",
    "sigmoid": "L = −Σᵢ (Tᵢ ln Yᵢ + (1 − Tᵢ) ln(1 − Yᵢ))",
}


def loss(view: View[Pass]) -> Iterator[Draft]:
    record, K = view.record, view.k
    kind = "squared" if record.loss_name == "squared" else record.activations[K]
    is_batch = record.samples > 1
    sentence = view.say(f"loss.{'batch' if is_batch else kind}", count=record.samples)

    def error(at: Index) -> list[Term]:
        Y, T = view.term("output", K, at), view.term("T", K, at)
        return [view.term("delta", K, at), EQUALS, Y, LESS, guarded(T)]

    write, size = (_squared_error, 1.5) if kind == "squared" else (_cross_entropy, 2.6)
    sums = [Part(lambda _, terms: write(view, terms), terms=view.neurons, term_size=size)]
    if is_batch:
        sums.append(Part(lambda _, terms: _mean(view, terms), terms=record.samples, term_size=1.6))
    extras = [view.formula(FORMULAS[kind])]

    if view.style.form == "matrix":
        yield Draft(sentence, view.entrywise(error, matrix=True), sums, extras)
    yield Draft(sentence, view.entrywise(error, matrix=False), sums, extras)
    one_error = fixed(lambda: inline(error(view.i)))
    yield Draft(sentence, one_error, sums, extras)
    yield Draft(sentence, sums[0], sums[1:], [one_error])


def _own_loss(view: View[Pass]) -> Term:
    return Term(Name("L", view.sample_mark), view.number(view.record.L[view.sample]))


def _squared_error(view: View[Pass], count: int) -> Equation:
    squares = view.sum_of(
        lambda i: squared(view.term("delta", view.k, i)),
        view.values("delta", view.k) ** 2,
        view.rows(count),
    )
    return stacked([_own_loss(view), EQUALS, HALF, OPEN, *squares, CLOSE])


def _cross_entropy(view: View[Pass], count: int) -> Equation:
    K = view.k
    net, T = view.values("net", K), view.values("T", K)
    # The record has only the total. Its terms come from net, since Y can round to 0 or 1.
    if is_softmax := view.record.activations[K] == "softmax":
        log_Y, log_rest = net - np.logaddexp.reduce(net), np.zeros_like(net)
    else:
        log_Y, log_rest = -np.logaddexp(0, -net), -np.logaddexp(0, net)

    def share(i: int) -> Term:
        target, Y = view.term("T", K, i), view.term("output", K, i)
        hit = product(target, _logarithm(view, log_Y, i, Y))
        miss = _logarithm(view, log_rest, i, ONE, LESS, Y)
        if is_softmax or T[i] == 1:
            return hit
        miss = product(joined(OPEN, ONE, LESS, target, CLOSE), miss)
        return miss if T[i] == 0 else joined(hit, PLUS, miss)

    values = T * log_Y + (1 - T) * log_rest
    window = view.rows(count) if view.focus else around(largest(values), count, len(values))
    shares = view.sum_of(share, values, window)
    return stacked([_own_loss(view), EQUALS, NEGATED, OPEN, *shares, CLOSE])


def _logarithm(view: View[Pass], logs: Floats, i: int, *inside: Term) -> Term:
    """Write ln(…), or its value where rounding would make it read as the logarithm of 0."""
    term = applied("ln", *inside)
    is_lost = logs[i] < -view.style.digits * np.log(10)
    return Term(term.symbol, view.number(logs[i])) if is_lost else term


def _mean(view: View[Pass], count: int) -> Equation:
    L = view.record.L
    mean = view.mean_of(lambda s: Term(Name("L", str(s + 1)), view.number(L[s])), L, count)
    return stacked([Term(Name("L"), view.number(view.record.loss)), EQUALS, *mean])
