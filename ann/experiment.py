"""The settings of a run. Nothing else describes them."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from ann import checks
from ann.core.activations import NAMES
from ann.core.initial import INITS
from ann.core.losses import LOSSES
from ann.core.network import count_parameters
from ann.core.optimizers import OPTIMIZERS
from ann.data import builtin
from ann.data.dataset import Dataset
from ann.data.prepare import FEATURES
from ann.data.suited import Suited, suited_to
from ann.errors import InputError
from ann.seeds import LARGEST_SEED

MOST_HIDDEN_LAYERS = 100
MOST_PARAMETERS = 400_000  # what lets a run's history stay under 32 MB
MOST_BATCH_VALUES = 5_000_000  # neurons × batch

SUITED: Any = None  # left out: the value that suits the data is filled in


def _setting(check: Callable[..., object], *limits: object, default: object = SUITED) -> Any:
    """Declare a single value, with the check that it must pass and what that check allows."""
    return field(default=default, metadata={"check": check, "limits": limits})


@dataclass(frozen=True)
class Experiment:
    """What to train, and how. With nothing set, it is the 8-3-8 encoder.

    Every setting is checked and filled in here, so an Experiment that exists can be run.
    A setting that is left out takes the value that suits the data.

    data            the name of built-in data, such as "xor" or "circle", or a Dataset
    hidden          the sizes of the hidden layers, such as [4, 2]
    activations     one name for each layer, output included, such as ["relu", "linear"]
    rate, batch     η, and the samples in one update
    seed            the source of all randomness

    `docs/python.md` lists the others.
    """

    data: Dataset | str = "encoder"
    hidden: Sequence[int] = SUITED
    activations: Sequence[str] | str = SUITED  # one per layer, output included, or one for all
    loss: str = _setting(checks.one_of, LOSSES)
    rate: float = _setting(checks.positive)
    batch: int = _setting(checks.whole, 1, 10**9)
    shuffle: bool = _setting(checks.flag)
    seed: int = _setting(checks.whole, 0, LARGEST_SEED, default=0)
    init: str = _setting(checks.one_of, INITS)
    weights: Sequence[Any] | None = None  # a matrix per layer, a row per receiving neuron
    biases: Sequence[Any] | None = None  # a vector per layer
    train_biases: bool = _setting(checks.flag, default=True)
    optimizer: str = _setting(checks.one_of, OPTIMIZERS, default="sgd")
    momentum: float = _setting(checks.between, 0, 0.999, default=0.9)
    l1: float = _setting(checks.between, 0, 1000, default=0.0)
    l2: float = _setting(checks.between, 0, 1000, default=0.0)
    test_share: float = _setting(checks.between, 0, 0.9)
    scale: bool = _setting(checks.flag)
    noise: float = _setting(checks.between, 0, 1)
    features: Sequence[str] | None = None  # for data with two columns; None takes them as they are
    samples: int | None = _setting(checks.whole, 4, 10_000)  # of built-in data drawn at random
    data_seed: int = _setting(checks.whole, 0, LARGEST_SEED)  # draws and splits the data
    added_points: Sequence[Sequence[float]] = ()  # to train on too: inputs, then targets
    removed_rows: Sequence[int] = ()  # of the data, counted from 0

    def __post_init__(self) -> None:
        suited = self._suited()
        self._settle_values(suited)
        self._settle_data(suited)
        self._settle_points()
        self._settle_layers(suited)
        self._settle_activations(suited)
        self._settle_loss(suited)
        self._check_batch()
        self._settle_start()

    @property
    def dataset(self) -> Dataset:
        if isinstance(self.data, Dataset):
            return self.data
        return builtin.load(self.data, self.data_seed, self.samples or 0, self.noise)

    @property
    def K(self) -> int:
        """The number of weight layers."""
        return len(self.hidden) + 1

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of neurons in each layer, input first. Bias nodes never count."""
        inputs = len(self.features or self.dataset.input_names)
        return (inputs, *self.hidden, len(self.dataset.target_names))

    @property
    def shape(self) -> str:
        """Such as 8-3-8."""
        return "-".join(map(str, self.sizes))

    @property
    def layer_activations(self) -> tuple[str, ...]:
        """One name per layer, however `activations` was given."""
        if isinstance(self.activations, str):
            return (self.activations,) * self.K
        return tuple(self.activations)

    def but(self, **changes: Any) -> "Experiment":
        """Return this experiment with some settings changed, and those they outdate adapted."""
        for name in changes:
            checks.one_of("setting", name, SETTINGS)
        adapted = self._adapted_to(changes)
        drawn_anew: dict[str, Any] = {"weights": None, "biases": None}
        changed = replace(self, **drawn_anew | adapted | changes)
        if changed.sizes != self.sizes or "init" in changes or "seed" in changes:
            return changed
        return replace(self, **adapted | changes) if self.weights or self.biases else changed

    def _adapted_to(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        adapted: dict[str, Any] = {}
        data = changes.get("data", self.data)
        if not isinstance(data, Dataset | str) or data != self.data:
            adapted |= {"samples": SUITED, "noise": SUITED, "added_points": ()}
        if {"data", "samples", "data_seed"} & changes.keys():
            adapted["removed_rows"] = ()
        if "hidden" in changes and not isinstance(self.activations, str):
            *inner, last = self.activations
            suited, hidden = self._suited(), changes["hidden"]
            depth = len(suited.hidden if hidden is None else checks.listed("hidden", hidden))
            filler = inner[-1] if inner else suited.hidden_activation
            adapted["activations"] = (*[*inner, *[filler] * depth][:depth], last)
        if "activations" in changes:
            given = changes["activations"]
            names = (
                [given] if isinstance(given, str | None) else checks.listed("activations", given)
            )
            if list(names[-1:]) != [self.layer_activations[-1]]:
                adapted["loss"] = SUITED
        return adapted

    def _suited(self) -> Suited:
        if isinstance(self.data, Dataset):
            return suited_to(self.data, is_exercise=self.weights is not None)
        if not isinstance(self.data, str):
            raise InputError("not_data", kind=type(self.data).__name__)
        if "." in self.data:
            raise InputError("data_is_a_file", name=reprlib.repr(self.data))
        return builtin.BUILTIN[checks.one_of("data", self.data, builtin.BUILTIN)].suited

    def _settle(self, name: str, default: object) -> None:
        """Fill a setting in if it was left out, check it, and keep its plain form."""
        value, check = getattr(self, name), SETTINGS[name].metadata["check"]
        self._set(name, check(name, default if value is None else value, *limits(name)))

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _settle_values(self, suited: Suited) -> None:
        """Settle the single values, but for the three whose defaults hang on other settings."""
        for name, setting in SETTINGS.items():
            if setting.metadata and name not in ("data_seed", "samples", "loss"):
                self._settle(name, getattr(suited, name, setting.default))

    def _settle_data(self, suited: Suited) -> None:
        self._settle("data_seed", self.seed)
        if suited.samples:
            self._settle("samples", suited.samples)
        elif self.samples is not None or self.noise:
            raise InputError("fixed_data")
        if self.features is not None:
            names = checks.listed("features", self.features)
            self._set("features", tuple(checks.one_of("features", n, FEATURES) for n in names))
            if not names:
                raise InputError("no_features")
            if self.dataset.X.shape[1] != 2:
                raise InputError("features_need_two", columns=self.dataset.X.shape[1])

    def _settle_points(self) -> None:
        data, rows = self.dataset, checks.listed("removed_rows", self.removed_rows)
        removed = {checks.whole("removed_rows", row, 0, len(data) - 1) for row in rows}
        self._set("removed_rows", tuple(sorted(removed)))
        points = checks.listed("added_points", self.added_points)
        if points:
            table = checks.numbers("added_points", points)
            columns = data.X.shape[1] + data.T.shape[1]
            if table.shape[1:] != (columns,):
                raise InputError("point_length", needed=columns)
            points = tuple(map(tuple, table.tolist()))
        self._set("added_points", points)

    def _settle_layers(self, suited: Suited) -> None:
        hidden = suited.hidden
        if self.weights is not None:
            hidden = tuple(map(len, checks.per_layer("weights", self.weights)[:-1]))
        self._set("hidden", checks.listed("hidden", hidden if self.hidden is None else self.hidden))
        if len(self.hidden) > MOST_HIDDEN_LAYERS:
            raise InputError("too_deep", most=MOST_HIDDEN_LAYERS)
        self._set("hidden", tuple(checks.whole("hidden", m, 1, 100_000) for m in self.hidden))
        if (count := count_parameters(self.sizes)) > MOST_PARAMETERS:
            raise InputError("too_many_parameters", count=count, most=MOST_PARAMETERS)

    def _settle_activations(self, suited: Suited) -> None:
        if self.activations is None:
            inner, last = suited.hidden_activation, suited.output_activation
            if self.loss == "squared" and last == "softmax":
                last = "sigmoid"
            self._set("activations", last if inner == last else [inner] * len(self.hidden) + [last])
        if isinstance(self.activations, str):
            self._set("activations", checks.one_of("activations", self.activations, NAMES))
        else:
            given = checks.listed("activations", self.activations)
            self._set("activations", tuple(checks.one_of("activations", f, NAMES) for f in given))
        names = self.layer_activations
        if len(names) != self.K:
            raise InputError("activation_count", given=len(names), needed=self.K)
        if "softmax" in names[:-1]:
            raise InputError("softmax_place")

    def _settle_loss(self, suited: Suited) -> None:
        output, inputs = self.layer_activations[-1], self.dataset.X.shape[1]
        T, added = self.dataset.T, [point[inputs:] for point in self.added_points]
        T = np.vstack([T, added]) if added else T
        fitting = {"softmax": "cross_entropy", "sigmoid": suited.loss}.get(output, "squared")
        self._settle("loss", fitting)
        if self.loss == "squared":
            if output == "softmax":
                raise InputError("softmax_place")
        elif output not in ("sigmoid", "softmax"):
            raise InputError("cross_entropy_output", output=output)
        elif T.min() < 0 or T.max() > 1:
            raise InputError("cross_entropy_targets")
        elif output == "softmax" and (T.shape[1] < 2 or np.abs(T.sum(axis=1) - 1).max() > 1e-9):
            raise InputError("softmax_targets")

    def _check_batch(self) -> None:
        if min(self.batch, len(self.dataset)) * sum(self.sizes) > MOST_BATCH_VALUES:
            raise InputError("batch_too_large", most=MOST_BATCH_VALUES // sum(self.sizes))

    def _settle_start(self) -> None:
        sizes = self.sizes
        if self.weights is not None:
            shapes = list(zip(sizes[1:], sizes[:-1], strict=True))
            self._set("weights", _given("weights", self.weights, shapes))
        if self.biases is not None:
            columns = _given("biases", self.biases, [(m, 1) for m in sizes[1:]])
            self._set("biases", tuple(tuple(row[0] for row in b) for b in columns))


SETTINGS = {setting.name: setting for setting in fields(Experiment)}
FLAGS = [name for name, setting in SETTINGS.items() if setting.type is bool]


def limits(name: str) -> tuple[Any, ...]:
    """Return what a single value may be: its least and most, or its choices."""
    return tuple(SETTINGS[name].metadata["limits"])


def _given(name: str, layers: object, shapes: Sequence[tuple[int, int]]) -> tuple[Any, ...]:
    """Check a matrix per layer, and return them as tuples, which compare and cannot change."""
    matrices = checks.per_layer(name, layers)
    if len(matrices) != len(shapes):
        raise InputError("layer_count", name=name, given=len(matrices), needed=len(shapes))
    for k, (matrix, (rows, columns)) in enumerate(zip(matrices, shapes, strict=True), start=1):
        is_vector = 1 in (rows, columns) and matrix.shape == (rows * columns,)
        if matrix.shape != (rows, columns) and not is_vector:
            given = " × ".join(map(str, matrix.shape))
            if matrix.ndim == 2 and len(matrix) == columns != matrix.shape[1] and name == "weights":
                raise InputError("transposed", layer=k, given=given, inputs=columns)
            raise InputError("shape", name=name, layer=k, given=given, rows=rows, columns=columns)
    return tuple(
        tuple(map(tuple, matrix.reshape(shape).tolist()))
        for matrix, shape in zip(matrices, shapes, strict=True)
    )
