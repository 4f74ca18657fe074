"""The activation functions, each beside its slope and its printed formula.

To add one, give it an entry in ACTIVATIONS and a name in the catalogue's `names.toml`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ann.arrays import Floats
from ann.core.machine.compiling import compiled
from ann.core.machine.exponentials import exp
from ann.core.machine.kernels import upto
from ann.core.machine.lanes import Lanes, each, spans
from ann.core.machine.stack import cells
from ann.core.machine.switching import switch


@dataclass(frozen=True)
class Activation:
    f: Callable[[float], float]  # Y, from net
    slope: Callable[[float, float], float]  # f′(net), from net and Y, whichever is handier
    formula: str
    slope_formula: str
    kinked: bool = False  # whether it has no true slope at net = 0


ACTIVATIONS = {
    "sigmoid": Activation(
        f=lambda net: 1 / (1 + np.exp(-net)),
        slope=lambda net, Y: Y * (1 - Y),
        formula="1 / (1 + exp(−net))",
        slope_formula="Y (1 − Y)",
    ),
    "tanh": Activation(
        f=lambda net: np.tanh(net),
        slope=lambda net, Y: 1 - Y * Y,
        formula="tanh(net)",
        slope_formula="1 − Y²",
    ),
    "relu": Activation(
        f=lambda net: net if net > 0 else 0.0,
        slope=lambda net, Y: 1.0 if net > 0 else 0.0,
        formula="max(0, net)",
        slope_formula="1 (net > 0), 0 (net ≤ 0)",
        kinked=True,
    ),
    "leaky_relu": Activation(
        f=lambda net: net if net > 0 else 0.01 * net,
        slope=lambda net, Y: 1.0 if net > 0 else 0.01,
        formula="max(0.01 net, net)",
        slope_formula="1 (net > 0), 0.01 (net ≤ 0)",
        kinked=True,
    ),
    "softplus": Activation(
        f=lambda net: np.logaddexp(0.0, net),
        slope=lambda net, Y: 1 / (1 + np.exp(-net)),
        formula="ln(1 + exp(net))",
        slope_formula="1 / (1 + exp(−net))",
    ),
    "sine": Activation(
        f=lambda net: np.sin(net),
        slope=lambda net, Y: np.cos(net),
        formula="sin(net)",
        slope_formula="cos(net)",
    ),
    "linear": Activation(
        f=lambda net: net,
        slope=lambda net, Y: 1.0,
        formula="net",
        slope_formula="1",
    ),
    "sign": Activation(
        f=lambda net: np.sign(net),
        slope=lambda net, Y: 0.0,
        formula="sign(net)",
        slope_formula="0",
        kinked=True,
    ),
}

# Softmax stands apart: each of its outputs depends on the whole layer. It needs no slope,
# because it comes only at the output and with cross-entropy, where S = Y − T.
NAMES = (*ACTIVATIONS, "softmax")
SOFTMAX = NAMES.index("softmax")


@compiled
def softmax(net: Floats, out: Floats) -> None:
    """Yᵢ = exp(netᵢ) / Σ exp(netⱼ)"""
    for s in spans(net.shape[1]):
        largest = net[0][s]  # taking it out of every net changes no Y, and prevents overflow
        for i in upto(len(net)):
            largest = each(_larger, largest, net[i][s])
        total: Lanes = 0.0
        for i in upto(len(net)):
            out[i][s] = each(exp, net[i][s] - largest)
            total += out[i][s]
        for i in upto(len(net)):
            out[i][s] /= total


@compiled
def _larger(a: float, b: float) -> float:
    return max(b, a)


@compiled
def activate(f: int, net: Floats, out: Floats) -> None:
    """out = f(net)"""
    if f == SOFTMAX:
        softmax(net, out)
    else:
        _apply(f, False, cells(net), cells(out), cells(out))


@compiled
def differentiate(f: int, net: Floats, Y: Floats, out: Floats) -> None:
    """out = f′(net)"""
    _apply(f, True, cells(net), cells(Y), cells(out))


_apply = switch([(activation.f, activation.slope) for activation in ACTIVATIONS.values()])
