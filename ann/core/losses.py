"""The losses: one number for how far a sample's output is from its target."""

import numpy as np

from ann.arrays import Floats
from ann.core.activations import SOFTMAX
from ann.core.machine.compiling import compiled
from ann.core.machine.exponentials import exp
from ann.core.machine.kernels import upto
from ann.core.network import Network, Signals

LOSSES = ("squared", "cross_entropy")
SQUARED, CROSS_ENTROPY = range(len(LOSSES))


@compiled
def measure(network: Network, signals: Signals) -> None:
    """Write each sample's loss to L, and their mean to `loss`."""
    net, Y, T, L = signals.net[network.K], signals.Y[network.K], signals.T, signals.L
    total = 0.0
    for s in upto(len(L)):
        if network.loss == SQUARED:
            L[s] = squared(signals.delta, s)
        elif network.f[network.K] == SOFTMAX:
            L[s] = softmax_cross_entropy(net, Y, T, s)
        else:
            L[s] = sigmoid_cross_entropy(net, T, s)
        total += L[s]
    signals.loss[0] = total / len(L)


@compiled
def squared(delta: Floats, s: int) -> float:
    """L = ½ Σ δᵢ²"""
    total = 0.0
    for i in upto(len(delta)):
        total += delta[i, s] * delta[i, s]
    return total / 2


# The cross-entropies start from net, because Y can round to 0 or 1, where ln has no value.


@compiled
def softmax_cross_entropy(net: Floats, Y: Floats, T: Floats, s: int) -> float:
    """L = −Σ Tᵢ ln Yᵢ"""
    top_net, top_Y = -np.inf, 0.0  # the largest Y is never near 0
    for i in upto(len(net)):
        top_net, top_Y = max(top_net, net[i, s]), max(top_Y, Y[i, s])
    log_top, total = np.log(top_Y), 0.0
    for i in upto(len(net)):
        total -= T[i, s] * (net[i, s] - top_net + log_top)
    return total


@compiled
def sigmoid_cross_entropy(net: Floats, T: Floats, s: int) -> float:
    """L = −Σ (Tᵢ ln Yᵢ + (1 − Tᵢ) ln(1 − Yᵢ))"""
    total = 0.0
    for i in upto(len(net)):
        log_top = -np.log1p(exp(-abs(net[i, s])))  # of the larger of Y and 1 − Y
        log_Y, log_rest = log_top + min(net[i, s], 0.0), log_top - max(net[i, s], 0.0)
        total -= T[i, s] * log_Y + (1 - T[i, s]) * log_rest
    return total
