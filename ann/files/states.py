"""An engine's numbers as plain lists, and back. A file owes nothing to the engine's layout."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ann import checks
from ann.arrays import Floats
from ann.core import curves
from ann.core.engine import Engine
from ann.core.machine.stack import Stack
from ann.core.network import split_parameters
from ann.core.optimizers import OPTIMIZERS

Plain = dict[str, Any]


def write_state(engine: Engine, updates: int) -> Plain:
    """Return all that one update hands to the next."""
    return {
        "updates": updates,
        "rate": float(engine.optimizer.rate[0]),
        **_write_layers(engine.network.W, engine.network.b),
        "memory": {name: _write_layers(W, b) for name, W, b in _memory(engine)},
        "epoch_loss": float(engine.tally.epoch_so_far[0]),
        "open_losses": {
            name: curve.open[:2].tolist() if curve.open[0] <= curve.open[1] else None
            for name, curve, _ in _curves(engine, updates)
        },
    }


def read_state(engine: Engine, plain: Plain, updates: int) -> None:
    engine.optimizer.rate[0] = checks.positive("rate", plain["rate"])
    _read_layers(engine.network.W, engine.network.b, plain)
    for name, W, b in _memory(engine):
        _read_layers(W, b, plain["memory"][name])
    engine.tally.epoch_so_far[0] = checks.finite("epoch_loss", plain["epoch_loss"])
    for name, curve, closed in _curves(engine, updates):
        # Compiled code indexes by `closed` unchecked, so it is worked out and never read.
        curve.open[:] = *curves.NO_VALUES_YET[:2], closed
        if (extremes := plain["open_losses"][name]) is not None:
            _fill("open_losses", curve.open[:2], extremes)


def write_losses(engine: Engine, updates: int) -> Plain:
    return {name: curve.buckets[:n].tolist() for name, curve, n in _curves(engine, updates)}


def read_losses(engine: Engine, plain: Plain, updates: int) -> None:
    for name, curve, closed in _curves(engine, updates):
        if closed:
            _fill("losses", curve.buckets[:closed], plain[name])


def _curves(engine: Engine, updates: int) -> Iterator[tuple[str, curves.Curve, int]]:
    """Yield each loss curve's name, the curve, and how many of its buckets are closed."""
    for name, curve, count in (
        ("update", engine.tally.per_update, updates),
        ("epoch", engine.tally.per_epoch, updates // engine.updates_per_epoch),
    ):
        yield name, curve, int(np.searchsorted(curves.ENDS, count, side="right"))


def _memory(engine: Engine) -> Iterator[tuple[str, Stack, Stack]]:
    for name in OPTIMIZERS[engine.rule.optimizer]:
        yield name, *split_parameters(engine.sizes, getattr(engine.optimizer, name))


def _write_layers(W: Stack, b: Stack) -> Plain:
    return {"weights": [W[k].tolist() for k in W], "biases": [b[k][:, 0].tolist() for k in b]}


def _read_layers(W: Stack, b: Stack, plain: Mapping[str, Any]) -> None:
    for k, weights, biases in zip(W, plain["weights"], plain["biases"], strict=True):
        _fill("weights", W[k], weights)
        _fill("biases", b[k][:, 0], biases)


def _fill(name: str, room: Floats, values: object) -> None:
    numbers = checks.numbers(name, values)
    if numbers.shape != room.shape:
        raise ValueError(name)
    room[:] = numbers
