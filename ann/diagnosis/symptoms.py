"""The ways in which training goes wrong, each as a function that finds it or returns None.

A flaw counts only while it does harm: a network that works may have dead or saturated neurons.
To add one, write a function, give it its place in SYMPTOMS, and word it in `diagnosis.toml`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ann.arrays import Floats
from ann.diagnosis.trend import growth
from ann.diagnosis.vitals import Vitals
from ann.experiment import Experiment
from ann.explanation.notation import Notation
from ann.explanation.numbers import number
from ann.run import Run
from ann.text import Words

MOST_NAMED = 3  # neurons in one line. The graph marks them all.

FAR_OFF = 100  # times a blind guess's loss. Only a bad start or a blow-up gets this far.
GROWING = 10  # times the earlier peak: more than one batch differs from another
SAME = 1e-12  # twins may differ by rounding
NEARLY_STRAIGHT = 1.5  # times what the best straight fit leaves: as near as noisy updates get
CRUSHED = 0.1  # of the sum of squares that Xavier's start gives the weights
COSTLY = 0.1  # a penalty of this share of the loss has a real say in where the weights settle
SATURATED = 0.05  # of the steepest slope: beyond net = ±4.4 for sigmoid, ±2.2 for tanh
DEEP = 4  # layers. In fewer, a small S has some other cause than depth.
FAINT, VANISHED = 0.03, 0.002  # of the output's S. A sigmoid layer passes on about a fifth.
WILD_RATE = 3  # throws neurons in and out of saturation, so that one moment says little
TINY_RATE = 0.003  # a tenth of what most data here takes
OVERFIT_RATIO, OVERFIT_MARGIN = 2, 0.15  # test error is always somewhat above training error
FEWEST_TEST_ROWS, MOST_TEST_ROWS = 5, 200  # enough to judge by, and few enough to be quick

STEEPEST = {"sigmoid": 0.25, "tanh": 1.0}
REACH = {
    "sigmoid": (0, 1),
    "tanh": (-1, 1),
    "sine": (-1, 1),
    "relu": (0, np.inf),
    "softplus": (0, np.inf),
}


@dataclass(frozen=True)
class Diagnosis:
    """What is wrong and where, ready to be put into any language and notation."""

    key: str
    neurons: tuple[tuple[int, int], ...] = ()  # (layer k, neuron i from 0), to mark in the graph
    layer: int | None = None
    values: Mapping[str, float] = field(default_factory=dict, hash=False)  # for the message
    remedy: str | None = None  # its key, where the usual one would not help

    def message(self, words: Words, notation: Notation, advises: bool = True) -> str:
        named = [str(i + 1) for _, i in self.neurons[:MOST_NAMED]]
        if len(self.neurons) > MOST_NAMED:
            named.append("…")
        values = {name: roughly(value) for name, value in self.values.items()} | {
            "layer": notation.layer(self.layer or 0),
            "neurons": words("diagnosis.comma").join(named),
            "count": len(self.neurons),
        }
        state = words(f"diagnosis.state.{self.key}", **values)
        remedy = words(f"diagnosis.remedy.{self.remedy or self.key}", **values)
        return words("diagnosis.advised", state=state, remedy=remedy) if advises else state


def diverging_penalty(v: Vitals) -> Diagnosis | None:
    """The weights explode even where a bounded output keeps the loss small."""
    if v.run.updates and penalty_overshoot(v.run) > 1 and v.survey.W[1].any():
        return Diagnosis(
            "diverging_penalty", values={"rate": v.run.rate, "l2": v.run.experiment.l2}
        )
    return None


def diverging(v: Vitals) -> Diagnosis | None:
    loss = v.survey.loss if np.isfinite(v.survey.loss) else np.finfo(float).max
    if v.yardstick.share(loss) > FAR_OFF and growth(v.run, loss) > GROWING:
        return Diagnosis("diverging", values={"loss": v.survey.loss, "rate": v.run.rate})
    return None


def no_gradient(v: Vitals) -> Diagnosis | None:
    signs = [k for k, name in v.survey.activations.items() if name == "sign"]
    if signs and not v.is_learned:
        k = max(signs)
        return _at("no_gradient", k, range(len(v.survey.Y[k])))
    return None


def identical(v: Vitals) -> Diagnosis | None:
    """Twins, with the same weights in and out, get the same updates for ever."""
    e, W, b = v.run.experiment, v.survey.W, v.survey.b
    if v.is_learned or not (e.init == "zeros" or e.weights or v.run.changes):
        return None  # a random start has no twins, unless a penalty makes them later
    for k in range(1, v.survey.K):
        if twins := _twins(np.hstack([W[k], b[k], W[k + 1].T])):
            return _at("identical", k, twins)
    return None


def out_of_reach(v: Vitals) -> Diagnosis | None:
    K, T = v.survey.K, v.survey.T
    if reach := REACH.get(v.survey.activations[K]):
        beyond = np.abs(T - T.clip(*reach))
        unavoidable = float((beyond * beyond).sum() / 2 / v.survey.samples)
        if v.yardstick.share(unavoidable) > v.yardstick.poor:
            neurons = np.flatnonzero(beyond.any(axis=1))
            return _at("out_of_reach", K, neurons, target=T.flat[beyond.argmax()])
    return None


def linear(v: Vitals) -> Diagnosis | None:
    *hidden, output = v.survey.activations.values()
    if set(hidden) <= {"linear"} and output != "sine" and v.is_stuck:
        straight = v.yardstick.straight
        if straight > v.yardstick.poor and v.left < NEARLY_STRAIGHT * straight:
            return Diagnosis("linear", values={"loss": v.survey.loss})
    return None


def penalty(v: Vitals) -> Diagnosis | None:
    """The penalty has crushed the weights, or is what holds them back."""
    l1, l2 = v.run.experiment.l1, v.run.experiment.l2
    if not (l1 or l2) or not v.run.updates or not v.is_poor:
        return None
    layers = v.survey.W.values()
    sizes = np.abs(np.concatenate([W.ravel() for W in layers]))
    squares, usual = sizes @ sizes, sum(2 * W.size / sum(W.shape) for W in layers)
    is_crushed = squares < CRUSHED * usual and v.is_clueless
    is_costly = l1 * sizes.sum() + l2 * squares / 2 > COSTLY * v.survey.loss
    if is_crushed or (is_costly and v.is_stuck and v.has_had_time):
        key = "penalty_both" if l1 and l2 else "penalty_l1" if l1 else "penalty_l2"
        return Diagnosis(key, values={"l1": l1, "l2": l2, "largest": sizes.max()})
    return None


def oscillating(v: Vitals) -> Diagnosis | None:
    """The loss keeps giving back what it had gained, by more than noisy data would explain."""
    if v.trend is None or v.is_learned:
        return None
    swing = min(v.trend.rebound, v.trend.highest - v.trend.lowest)
    if swing > v.yardstick.poor * v.yardstick.guess:
        values = {"lowest": v.trend.lowest, "highest": v.trend.highest, "rate": v.run.rate}
        return Diagnosis("oscillating", values=values)
    return None


def dead(v: Vitals) -> Diagnosis | None:
    """A layer with no live neuron stops everything. Fewer dead matter once the run is stuck."""
    relus = [k for k, name in v.survey.activations.items() if name == "relu"]
    if not relus or not v.is_poor:
        return None
    is_dead = {k: ~v.survey.Y[k].any(axis=1) for k in relus}
    k = max(relus, key=lambda k: is_dead[k].mean())
    share = is_dead[k].mean()
    if share == 1 or (v.is_stuck and share >= (1 / 2 if v.has_had_time else 3 / 4)):
        return _at("dead", k, np.flatnonzero(is_dead[k]), size=is_dead[k].size)
    return None


def saturated(v: Vitals) -> Diagnosis | None:
    """Neurons sit on the flat of their curve for the very samples that have an error to pass."""
    is_lasting = v.is_stuck or (v.is_poor and v.has_had_time)
    is_blocked = v.is_clueless and v.run.rate < WILD_RATE
    if not (is_lasting or is_blocked):
        return None
    for k, slope in v.survey.slope.items():
        if steepest := STEEPEST.get(v.survey.activations[k]):
            error = np.abs(v.survey.dY[k]) + np.finfo(float).tiny
            is_flat = (slope * error).sum(axis=1) < SATURATED * steepest * error.sum(axis=1)
            flat, size = np.flatnonzero(is_flat), len(slope)
            # Nothing can stand in for an output. Hidden neurons count once they are a majority.
            too_many = 1 if k == v.survey.K else max(size // 2 + 1, 2)
            if (is_blocked and len(flat) == size) or (is_lasting and len(flat) >= too_many):
                return _at("saturated", k, flat, size=size)
    return None


def vanishing(v: Vitals) -> Diagnosis | None:
    S, K = v.survey.S, v.survey.K
    if K >= DEEP and v.is_poor:
        first, last = (np.linalg.norm(S[k], axis=0).mean() for k in (1, K))
        if first < (FAINT if v.is_stuck else VANISHED) * last:
            found = _at("vanishing", 1, range(len(S[1])), first=first, last=last)
            return replace(found, remedy=_against_vanishing(v.run.experiment))
    return None


def _against_vanishing(experiment: Experiment) -> str:
    """Weights that are all positive saturate any activation, so then the start must change too."""
    if experiment.init == "uniform01":
        return "vanishing_start"
    return "vanishing" if "sigmoid" in experiment.layer_activations[:-1] else "vanishing_depth"


def overfitting(v: Vitals) -> Diagnosis | None:
    """Judged by δ², since one confident mistake can swamp a mean of cross-entropies."""
    if v.trend is None or len(v.run.prepared.test_rows) < FEWEST_TEST_ROWS:
        return None
    test = v.run.survey(test=True, most=MOST_TEST_ROWS)
    errors = (test.delta**2).sum(axis=0)
    luck = 2 * errors.std() / np.sqrt(test.samples)  # of which rows were held out
    trained = (v.survey.delta**2).sum() / v.survey.samples
    margin = OVERFIT_MARGIN * v.survey.T.var(axis=1).sum()
    if errors.mean() - luck > OVERFIT_RATIO * trained + margin:
        return Diagnosis("overfitting", values={"test": test.loss, "loss": v.survey.loss})
    return None


def plateau(v: Vitals) -> Diagnosis | None:
    if v.trend and v.is_stuck and v.has_had_time:
        values = {"loss": v.trend.recent, "epochs": v.trend.epochs // 2, "rate": v.run.rate}
        return Diagnosis("crawling" if v.run.rate < TINY_RATE else "plateau", values=values)
    return None


# Causes come before their effects: a penalty makes S vanish, and anything makes a plateau.
SYMPTOMS: tuple[Callable[[Vitals], Diagnosis | None], ...] = (
    diverging_penalty,
    diverging,
    no_gradient,
    identical,
    out_of_reach,
    linear,
    oscillating,
    penalty,
    dead,
    saturated,
    vanishing,
    overfitting,
    plateau,
)


def penalty_overshoot(run: Run) -> float:
    """Above 1, the L2 penalty alone makes the weights grow: each update multiplies by 1 − η l2."""
    e = run.experiment
    # RMSprop and Adam take steps of a bounded size, so they have no such limit.
    limit = {"sgd": 2, "momentum": 2 * (1 + e.momentum)}.get(e.optimizer, np.inf)
    return run.rate * e.l2 / limit


def _at(key: str, k: int, neurons: Iterable[int], **values: float) -> Diagnosis:
    return Diagnosis(key, tuple((k, int(i)) for i in neurons), k, values)


def _twins(rows: Floats) -> list[int]:
    """Return the first group of equal rows, if there is one."""
    # Equal rows have equal sums under any weighting, and sorting brings those side by side.
    sums = rows @ np.sqrt(np.arange(2, rows.shape[1] + 2))
    order = np.argsort(sums, kind="stable")
    tolerance = SAME * np.abs(rows).max()
    pairs = order[1:][np.abs(np.diff(rows[order], axis=0)).max(axis=1) <= tolerance]
    if len(pairs) == 0:
        return []
    return np.flatnonzero(np.abs(rows - rows[pairs.min()]).max(axis=1) <= tolerance).tolist()


def roughly(value: float) -> str:
    """Write a count in full, and anything else to three significant digits."""
    if isinstance(value, int):
        return f"{value:,}"
    if 0.001 <= abs(value) < 1000:
        return f"{value:.3g}".replace("-", "−")
    return number(value, digits=3) if np.isfinite(value) else "∞"
