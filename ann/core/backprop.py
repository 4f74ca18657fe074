"""Backpropagation, line by line as the equations have it. Read this file first.

A network has K layers of weights, and Y[0] is its input. A row of W[k] belongs to the neuron
that receives. The S vector of layer k is ∂L/∂net[k]: how the loss responds to each neuron's
weighted sum. Once S is known, every gradient is one product away.

With a batch, net, Y and S have one column per sample, and the gradients are means over them.
"""

from ann.core.activations import activate, differentiate
from ann.core.losses import CROSS_ENTROPY, measure
from ann.core.machine.compiling import compiled
from ann.core.machine.kernels import (
    copy,
    hadamard,
    mean,
    mean_outer,
    product,
    subtract,
    weighted_sum,
)
from ann.core.machine.stack import Stack
from ann.core.network import Network, Signals
from ann.core.optimizers import Optimizer, descend


@compiled
def learn(network: Network, signals: Signals, optimizer: Optimizer, number: int) -> None:
    """Make one update from the batch in Y[0] and T."""
    forward(network, signals)
    compare(network, signals)
    backward(network, signals)  # every S is known before any weight moves
    gradients(network, signals, optimizer.dW, optimizer.db)
    descend(optimizer, number)  # W ← W − η ∂L/∂W,  b ← b − η ∂L/∂b


@compiled
def forward(network: Network, signals: Signals) -> None:
    """Carry the input to the output."""
    K, f, W, b = network.K, network.f, network.W, network.b
    net, Y = signals.net, signals.Y

    for k in range(1, K + 1):
        weighted_sum(W[k], Y[k - 1], b[k], out=net[k])  # net⁽ᵏ⁾ = W⁽ᵏ⁾ Y⁽ᵏ⁻¹⁾ + b⁽ᵏ⁾
        activate(f[k], net[k], out=Y[k])  # Y⁽ᵏ⁾ = f⁽ᵏ⁾(net⁽ᵏ⁾)


@compiled
def compare(network: Network, signals: Signals) -> None:
    """Hold the output against the target."""
    subtract(signals.Y[network.K], signals.T, out=signals.delta)  # δ = Y⁽ᴷ⁾ − T
    measure(network, signals)  # L = ½ Σ δᵢ², or the cross-entropy


@compiled
def backward(network: Network, signals: Signals) -> None:
    """Carry S from the output back to the first layer."""
    K, f, W = network.K, network.f, network.W
    net, Y, delta = signals.net, signals.Y, signals.delta
    slope, dY, S = signals.slope, signals.dY, signals.S

    for k in range(K, 0, -1):
        if k == K and network.loss == CROSS_ENTROPY:
            copy(delta, out=S[K])  # S⁽ᴷ⁾ = δ: this loss cancels the output's slope
            continue
        if k == K:
            copy(delta, out=dY[K])  # ∂L/∂Y⁽ᴷ⁾ = δ
        else:
            product(W[k + 1].T, S[k + 1], out=dY[k])  # ∂L/∂Y⁽ᵏ⁾ = W⁽ᵏ⁺¹⁾ᵀ S⁽ᵏ⁺¹⁾
        differentiate(f[k], net[k], Y[k], out=slope[k])
        hadamard(slope[k], dY[k], out=S[k])  # S⁽ᵏ⁾ = f′(net⁽ᵏ⁾) ⊙ ∂L/∂Y⁽ᵏ⁾


@compiled
def gradients(network: Network, signals: Signals, dW: Stack, db: Stack) -> None:
    """Turn each layer's S into the gradients of its weights and biases."""
    Y, S = signals.Y, signals.S

    for k in range(1, network.K + 1):
        mean_outer(S[k], Y[k - 1], out=dW[k])  # ∂L/∂W⁽ᵏ⁾ = S⁽ᵏ⁾ Y⁽ᵏ⁻¹⁾ᵀ
        mean(S[k], out=db[k])  # ∂L/∂b⁽ᵏ⁾ = S⁽ᵏ⁾
