"""The update. An optimizer turns the gradient into a direction d, and W ← W − η d.

It sees all weights and then all biases as one flat array, and knows nothing of layers.
RMSprop and Adam use PyTorch's documented defaults.
"""

from typing import NamedTuple

import numpy as np

from ann.arrays import Floats
from ann.core.machine.compiling import compiled
from ann.core.machine.lanes import each, spans
from ann.core.machine.stack import Stack

# Each optimizer, with what it remembers about every parameter between updates.
OPTIMIZERS = {"sgd": (), "momentum": ("v",), "rmsprop": ("r",), "adam": ("v", "r")}
SGD, MOMENTUM, RMSPROP, ADAM = range(len(OPTIMIZERS))

RMSPROP_DECAY = 0.99
ADAM_DECAY_V, ADAM_DECAY_R = 0.9, 0.999
EPSILON = 1e-8
FAINT, FAINT_EVERY = 1e-300, 256  # a memory below this is cleared, every so many updates


class Rule(NamedTuple):
    """The settings of the update that stay fixed through a run."""

    optimizer: str
    momentum: float
    l1: float
    l2: float
    train_biases: bool


class Optimizer(NamedTuple):
    """A rule with its arrays, as compiled code takes it."""

    kind: int
    rate: Floats  # η, as an array of one so that it can change
    momentum: float
    l1: float
    l2: float
    parameters: Floats  # those that learn: the weights, then the biases unless they are fixed
    gradient: Floats  # the data's gradient, which dW and db are views of
    dW: Stack
    db: Stack
    penalty: Floats  # l2 W + l1 sign(W), and 0 for the biases
    v: Floats  # the running gradient
    r: Floats  # the running square of the gradient
    direction: Floats
    plain: bool  # whether d = g with nothing added, so that `direction` is `gradient` itself


@compiled
def descend(optimizer: Optimizer, number: int) -> None:
    """Move the parameters. Updates are numbered from 1."""
    if optimizer.l1 or optimizer.l2:
        penalize(optimizer)

    if optimizer.kind == SGD:
        sgd(optimizer)
    elif optimizer.kind == MOMENTUM:
        momentum(optimizer)
    elif optimizer.kind == RMSPROP:
        rmsprop(optimizer)
    else:
        adam(optimizer, number)

    rate, parameters = optimizer.rate[0], optimizer.parameters
    for i in spans(len(parameters)):
        parameters[i] -= rate * optimizer.direction[i]

    if number % FAINT_EVERY == 0:
        forget_faint(optimizer.v)
        forget_faint(optimizer.r)


@compiled
def forget_faint(memory: Floats) -> None:
    """A dead neuron's memory would fade to subnormal numbers, which are slow, and stay there."""
    for i in range(len(memory)):
        if abs(memory[i]) < FAINT:
            memory[i] = 0.0


@compiled
def penalize(o: Optimizer) -> None:
    for i in spans(len(o.dW.flat)):
        o.penalty[i] = o.l2 * o.parameters[i] + o.l1 * each(np.sign, o.parameters[i])


@compiled
def sgd(o: Optimizer) -> None:
    """d = g"""
    if o.plain:
        return
    for i in spans(len(o.parameters)):
        o.direction[i] = o.gradient[i] + o.penalty[i]


@compiled
def momentum(o: Optimizer) -> None:
    """v ← μ v + g,  d = v"""
    for i in spans(len(o.parameters)):
        g = o.gradient[i] + o.penalty[i]
        o.v[i] = o.momentum * o.v[i] + g
        o.direction[i] = o.v[i]


@compiled
def rmsprop(o: Optimizer) -> None:
    """r ← 0.99 r + 0.01 g²,  d = g / (√r + ε)"""
    for i in spans(len(o.parameters)):
        g = o.gradient[i] + o.penalty[i]
        o.r[i] = RMSPROP_DECAY * o.r[i] + (1 - RMSPROP_DECAY) * g * g
        o.direction[i] = g / (each(np.sqrt, o.r[i]) + EPSILON)


@compiled
def adam(o: Optimizer, number: int) -> None:
    """v ← 0.9 v + 0.1 g,  r ← 0.999 r + 0.001 g²,  d = v̂ / (√r̂ + ε)"""
    # v and r start at 0, so at first they are too small by these factors.
    v_share, r_share = 1 - ADAM_DECAY_V ** float(number), 1 - ADAM_DECAY_R ** float(number)
    for i in spans(len(o.parameters)):
        g = o.gradient[i] + o.penalty[i]
        o.v[i] = ADAM_DECAY_V * o.v[i] + (1 - ADAM_DECAY_V) * g
        o.r[i] = ADAM_DECAY_R * o.r[i] + (1 - ADAM_DECAY_R) * g * g
        o.direction[i] = (o.v[i] / v_share) / (each(np.sqrt, o.r[i] / r_share) + EPSILON)
