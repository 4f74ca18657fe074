"""What a user can point at."""

from typing import Literal, NamedTuple

Kind = Literal["weight", "bias", "neuron"]
LETTERS: dict[Kind, Literal["W", "b", "Y"]] = {"weight": "W", "bias": "b", "neuron": "Y"}


class Selection(NamedTuple):
    """W[k][i, j], b[k][i], or neuron i of layer k. i and j count from 0, and are shown from 1."""

    kind: Kind
    k: int
    i: int
    j: int = 0

    @property
    def place(self) -> tuple[int, ...]:
        """The index that `Run.change` takes."""
        return (self.k, self.i, self.j) if self.kind == "weight" else (self.k, self.i)
