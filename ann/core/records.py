"""Read-only records of what the network computed. Layers are numbered as in the equations."""

from collections.abc import Mapping
from dataclasses import dataclass

from ann.arrays import Floats, Ints
from ann.core.optimizers import Rule

Layers = Mapping[int, Floats]


@dataclass(frozen=True, eq=False, repr=False)
class Forward:
    """Samples carried forward. net[k] and Y[k] have the shape (neurons, samples)."""

    activations: Mapping[int, str]
    W: Layers
    b: Layers
    net: Layers
    Y: Layers

    @property
    def K(self) -> int:
        return len(self.W)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(Y) for Y in self.Y.values())

    @property
    def samples(self) -> int:
        return int(self.Y[0].shape[1])

    @property
    def shape(self) -> str:
        return "-".join(map(str, self.sizes))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} through {self.shape}, batch of {self.samples}>"


@dataclass(frozen=True, eq=False, repr=False)
class Pass(Forward):
    """Samples carried forward and back.

    With cross-entropy S[K] is δ itself, and the last layer has no `dY` or `slope`.
    """

    loss_name: str
    T: Floats
    delta: Floats  # Y[K] − T
    L: Floats  # each sample's loss
    loss: float  # their mean
    dY: Layers  # ∂L/∂Y
    slope: Layers  # f′(net)
    S: Layers  # ∂L/∂net, each sample's own


@dataclass(frozen=True, eq=False, repr=False)
class Move:
    """How one update moved the weights, or the biases: new = old − η · direction."""

    old: Layers
    gradient: Layers  # of the data's loss alone, as a mean over the batch
    penalty: Layers  # added to the gradient: l2 W + l1 sign(W), and 0 for biases
    memory_before: Mapping[str, Layers]  # the optimizer's v and r, those that it has
    memory: Mapping[str, Layers]
    direction: Layers  # 0 for fixed biases
    change: Layers  # new − old, as really made
    new: Layers


@dataclass(frozen=True, eq=False, repr=False)
class Step(Pass):
    """One update. W, b and the loss are those of its forward pass, before anything moved."""

    number: int  # the first update is number 1
    rows: Ints  # the data's rows in this batch
    rate: float
    rule: Rule
    weights: Move
    biases: Move

    @property
    def dW(self) -> Layers:
        return self.weights.gradient

    @property
    def db(self) -> Layers:
        return self.biases.gradient
