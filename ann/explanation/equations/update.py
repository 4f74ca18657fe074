"""The update: W ← W − η d, and how the optimizer makes the direction d from the gradient."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ann.arrays import Floats
from ann.core import optimizers
from ann.core.records import Layers, Move, Step
from ann.explanation.equations.backward import bias_gradient, weight_gradient
from ann.explanation.equations.terms import (
    BECOMES,
    CLOSE,
    EQUALS,
    LESS,
    OPEN,
    OVER,
    PLUS,
    SPACE,
    TIMES,
    Term,
    applied,
    constant,
    fixed,
    guarded,
    inline,
    joined,
    line,
    sign,
    squared,
    whole,
)
from ann.explanation.equations.view import Index, View, by_weight, in_brackets
from ann.explanation.fitting import Draft, Part
from ann.explanation.selection import Selection
from ann.explanation.typeset.tree import Equation, Label, Name, Power, Window


@dataclass(frozen=True)
class Moved:
    """The layer's weights, or its biases, at one entry or in a window."""

    view: View[Step]
    at: tuple[Index, ...]

    @property
    def is_weight(self) -> bool:
        return len(self.at) == 2

    @property
    def move(self) -> Move:
        return self.view.record.weights if self.is_weight else self.view.record.biases

    @property
    def is_penalized(self) -> bool:
        rule = self.view.record.rule
        return self.is_weight and bool(rule.l1 or rule.l2)

    @property
    def is_plain(self) -> bool:
        """Whether the direction is the gradient itself."""
        return self.view.record.rule.optimizer == "sgd" and not self.is_penalized

    @property
    def old(self) -> Term:
        return self.view.term("W" if self.is_weight else "b", self.view.k, *self.at)

    @property
    def gradient(self) -> Term:
        return self.view.term("dW" if self.is_weight else "db", self.view.k, *self.at)

    @property
    def g(self) -> Term:
        """What the optimizer is given: the gradient, with the penalty if there is one."""
        if self.is_plain:
            return self.gradient
        return self.named("g", self.of(self.move.gradient) + self.of(self.move.penalty))

    def of(self, layers: Layers) -> Floats:
        return layers[self.view.k] if self.is_weight else layers[self.view.k][:, 0]

    def named(self, name: str, values: Floats) -> Term:
        """The optimizer keeps each of its values for the biases too, and those are marked b."""
        return Term(Name(name, "" if self.is_weight else "b"), self.view.pick(values, *self.at))

    def scaled(self, factor: Term, term: Term) -> list[Term]:
        is_matrix = isinstance(self.at[0], Window)
        return [factor, Term(SPACE, SPACE) if is_matrix else TIMES, guarded(term)]


Rule = Callable[[Moved], list[Term]]


def update(view: View[Step]) -> Iterator[Draft]:
    rule = view.record.rule
    on_bias = view.focus is not None and view.focus.kind == "bias"
    if on_bias and not rule.train_biases:
        yield Draft(view.say("update.fixed"), _fixed_bias(view), extras=[bias_gradient(view)])
        return

    bias = Moved(view, (view.i,))
    moved = bias if on_bias else Moved(view, (view.i, view.j))
    kind = "penalty" if rule.optimizer == "sgd" and moved.is_penalized else rule.optimizer
    sentence = view.say(f"update.{kind}")
    if view.is_whole:
        first, *parts = _whole_layer(view)
        yield Draft(sentence, first, extras=parts)
        return

    # From effect to cause, so that the lines that do not fit are the remotest ones.
    sources = [_one(moved, source) for source in _sources(moved)[::-1]]
    extras = [bias_gradient(view)]
    if not on_bias:
        bias_update = _one(bias, _descent) if rule.train_biases else _fixed_bias(view)
        extras = [bias_update, weight_gradient(view), *extras]
    if rule.optimizer == "adam":
        extras = [_one(moved, _corrected_v), _one(moved, _corrected_r), *extras]
    if sources and not view.focus:  # show which entry those lines are about
        view = replace(view, selection=Selection("weight", view.k, view.i, view.j))

    lines, needed = [*sources, *extras], max(len(sources), 1)
    for matrix in (True, False) if view.style.form == "matrix" else (False,):
        main = _all(view, _descent, matrix=matrix, weights=not on_bias)
        yield Draft(sentence, main, lines[:needed], lines[needed:])
    yield Draft(sentence, _one(moved, _descent), extras=lines)


def _sources(moved: Moved) -> list[Rule]:
    """Return the equations that lead to the direction, in the order that they are computed."""
    made: dict[str, list[Rule]] = {
        "sgd": [],
        "momentum": [_momentum],
        "rmsprop": [_running_square, _direction],
        "adam": [_running_mean, _running_square, _direction],
    }
    return [] if moved.is_plain else [_given, *made[moved.view.record.rule.optimizer]]


def _whole_layer(view: View[Step]) -> Iterator[Part]:
    """Work every weight, and then every bias."""
    for moved in (Moved(view, (view.i, view.j)), Moved(view, (view.i,))):
        if not moved.is_weight and not view.record.rule.train_biases:
            yield _fixed_bias(view)
            continue
        rules = _sources(moved)
        if _is_adam(moved):
            rules[-1:] = [_corrected_v, _corrected_r, _direction]
        for rule in [*rules, _descent]:
            yield _all(view, rule, matrix=view.style.form == "matrix", weights=moved.is_weight)


def _descent(m: Moved) -> list[Term]:
    """W ← W − η d"""
    step = m.view.record
    name = {"momentum": "v", "rmsprop": "d", "adam": "d"}.get(step.rule.optimizer)
    direction = m.named(name, m.of(m.move.direction)) if name else m.g
    old = m.old
    new = Term(old.symbol, m.view.pick(m.of(m.move.new), *m.at))
    return [new, BECOMES, old, LESS, *m.scaled(constant(step.rate, Name("η")), direction)]


def _given(m: Moved) -> list[Term]:
    """g = ∂L/∂W + λ₂ W + λ₁ sign(W)"""
    rule, terms = m.view.record.rule, [m.g, EQUALS, m.gradient]
    if rule.l2 and m.is_weight:
        terms += [PLUS, *m.scaled(constant(rule.l2, Name("λ", "2")), m.old)]
    if rule.l1 and m.is_weight:
        signs = Term(applied("sign", m.old).symbol, m.view.pick(np.sign(m.of(m.move.old)), *m.at))
        terms += [PLUS, *m.scaled(constant(rule.l1, Name("λ", "1")), signs)]
    return terms


def _momentum(m: Moved) -> list[Term]:
    """v ← μ v + g"""
    return _remembered(m, "v", constant(m.view.record.rule.momentum, Name("μ")), [guarded(m.g)])


def _running_mean(m: Moved) -> list[Term]:
    """v ← 0.9 v + 0.1 g"""
    decay = optimizers.ADAM_DECAY_V
    return _remembered(m, "v", constant(decay), m.scaled(constant(1 - decay), m.g))


def _running_square(m: Moved) -> list[Term]:
    """r ← 0.99 r + 0.01 g², or with Adam 0.999 r + 0.001 g²"""
    decay = optimizers.ADAM_DECAY_R if _is_adam(m) else optimizers.RMSPROP_DECAY
    return _remembered(m, "r", constant(decay), m.scaled(constant(1 - decay), squared(m.g)))


def _remembered(m: Moved, name: str, decay: Term, fresh: list[Term]) -> list[Term]:
    before, after = (m.named(name, m.of(v[name])) for v in (m.move.memory_before, m.move.memory))
    return [after, BECOMES, *m.scaled(decay, before), PLUS, *fresh]


def _corrected_v(m: Moved) -> list[Term]:
    return _corrected(m, "v", optimizers.ADAM_DECAY_V)


def _corrected_r(m: Moved) -> list[Term]:
    return _corrected(m, "r", optimizers.ADAM_DECAY_R)


def _corrected(m: Moved, name: str, decay: float) -> list[Term]:
    """v̂ = v / (1 − 0.9ᵗ), which makes up for starting at 0"""
    t, base, values = m.view.record.number, constant(decay).value, m.of(m.move.memory[name])
    faded = Term(Power(base, "t"), Power(base, str(t)))
    share = joined(OPEN, constant(1), LESS, faded, CLOSE)
    corrected = m.named(f"{name}\u0302", values / (1 - decay**t))
    return [corrected, EQUALS, m.named(name, values), OVER, share]


def _direction(m: Moved) -> list[Term]:
    """d = g / (√r + ε), or with Adam v̂ / (√r̂ + ε)"""
    if _is_adam(m):
        top, r = _corrected_v(m)[0], _corrected_r(m)[0]
    else:
        top, r = m.g, m.named("r", m.of(m.move.memory["r"]))
    root = joined(OPEN, sign("√"), whole(r), PLUS, constant(optimizers.EPSILON, Name("ε")), CLOSE)
    return [m.named("d", m.of(m.move.direction)), EQUALS, top, OVER, root]


def _is_adam(m: Moved) -> bool:
    return m.view.record.rule.optimizer == "adam"


def _one(moved: Moved, rule: Rule) -> Part:
    return fixed(lambda: inline(rule(moved)))


def _all(view: View[Step], rule: Rule, *, matrix: bool, weights: bool) -> Part:
    """Write a rule for all of the layer's weights, or for all its biases."""
    # Squares and roots act on each entry, which matrix brackets would misstate.
    matrix = matrix and rule not in (_running_square, _direction)
    if not weights:
        return view.entrywise(lambda at: rule(Moved(view, (at,))), matrix=matrix)
    if not matrix:
        return by_weight(view, lambda i, j: rule(Moved(view, (i, j))))

    def write(rows: int, columns: int) -> Equation:
        return in_brackets(rule(Moved(view, (view.rows(rows), view.columns(columns)))))

    return Part(write, view.neurons, view.inputs, 3, wraps=False, fewest_terms=min(view.inputs, 3))


def _fixed_bias(view: View[Step]) -> Part:
    b = view.symbol("b", view.k)
    return fixed(lambda: line(b, BECOMES.symbol, b, Label(view.say("fixed"))))
