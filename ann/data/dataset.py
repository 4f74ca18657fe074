"""Inputs and targets, one row per sample."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ann import checks
from ann.arrays import Floats
from ann.data import plain
from ann.data.origin import Choice, Column, Origin
from ann.errors import InputError


class Dataset:
    """Read-only numbers, in their own units. A flat list counts as a single column."""

    def __init__(
        self,
        X: ArrayLike,
        T: ArrayLike,
        input_names: Sequence[str] | None = None,
        target_names: Sequence[str] | None = None,
        *,
        origin: Origin | None = None,
    ) -> None:
        self.X, self.T = _table("X", X), _table("T", T)
        if len(self.X) != len(self.T):
            raise InputError("row_counts", inputs=len(self.X), targets=len(self.T))
        input_names = labels_of(X) if input_names is None else input_names
        target_names = labels_of(T) if target_names is None else target_names
        self.input_names = _names("input_names", input_names, "x", self.X.shape[1])
        self.target_names = _names("target_names", target_names, "t", self.T.shape[1])
        self.origin = origin  # None unless it was read from a table

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} rows: {self.input_names} → {self.target_names}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and (self.input_names, self.target_names) == (other.input_names, other.target_names)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.T, other.T)
        )

    def __hash__(self) -> int:
        return hash((len(self), self.input_names, self.target_names))

    @cached_property
    def classes(self) -> int:
        """The number of classes, if T is one column of 0 and 1 or is one-hot. Otherwise 0."""
        if not zero_or_one(self.T).all():
            return 0
        if self.T.shape[1] == 1:
            return 2
        return int(self.T.shape[1]) if (self.T.sum(axis=1) == 1).all() else 0

    @property
    def input_columns(self) -> tuple[Column, ...]:
        """The inputs as a table has them, where one column holds all of its categories."""
        return self.origin.inputs if self.origin else _columns(self.input_names, 0)

    @property
    def target_columns(self) -> tuple[Column, ...]:
        return self.origin.targets if self.origin else _columns(self.target_names, self.X.shape[1])

    @property
    def table_width(self) -> int:
        """The number of columns in its table, in use or not."""
        return self.origin.form.columns if self.origin else self.X.shape[1] + self.T.shape[1]

    @property
    def choice(self) -> Choice | None:
        """What picks this from its file again. It holds positions, and no names or values."""
        return self.origin.choice if self.origin else None

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the names and numbers, which is the same on every machine."""
        digest = hashlib.sha256(json.dumps([self.input_names, self.target_names]).encode())
        for table in (self.X, self.T):
            digest.update(table.astype(plain.FLOAT, copy=False).data)
        return digest.hexdigest()[:16]

    def to_plain(self) -> dict[str, Any]:
        """Return everything, exactly, in a form that JSON can hold."""
        check_size(len(self), self.X.shape[1] + self.T.shape[1])
        return {
            "rows": len(self),
            "input_names": list(self.input_names),
            "target_names": list(self.target_names),
            "X": plain.packed(self.X),
            "T": plain.packed(self.T),
            "origin": self.origin and plain.origin_to_plain(self.origin),
        }

    @classmethod
    def from_plain(cls, saved: Any) -> "Dataset":
        try:
            rows = checks.whole("rows", saved["rows"], 1, plain.MOST_VALUES)
            inputs, targets = (plain.many(str, saved[f"{k}_names"]) for k in ("input", "target"))
            check_size(rows, len(inputs) + len(targets))
            X = plain.unpacked(saved["X"], rows, len(inputs))
            T = plain.unpacked(saved["T"], rows, len(targets))
            origin = None if saved["origin"] is None else plain.origin_from_plain(saved["origin"])
            data = cls(X, T, inputs, targets, origin=origin)
        except (LookupError, TypeError, ValueError):
            raise InputError("table.damaged_data") from None
        for columns, names in ((data.input_columns, inputs), (data.target_columns, targets)):
            if sum(column.width for column in columns) != len(names):
                raise InputError("table.damaged_data")
        return data


def labels_of(table: object) -> list[str] | None:
    """Return the names of a DataFrame's columns, or of a Series, if it has any."""
    labels = list(getattr(table, "columns", [getattr(table, "name", None)]))
    return labels if all(isinstance(label, str) for label in labels) else None


def zero_or_one(rows: Floats) -> NDArray[np.bool_]:
    """Mark the columns that hold nothing but 0 and 1."""
    return np.asarray(((rows == 0) | (rows == 1)).all(axis=0))


def check_size(rows: int, columns: int) -> None:
    if rows * columns > plain.MOST_VALUES:
        raise InputError("table.too_many_values", rows=rows, width=columns, most=plain.MOST_VALUES)


def class_of(rows: Floats) -> np.ndarray:
    """Return the class that each row of outputs or targets stands for."""
    return (rows[:, 0] > 0.5).astype(np.int64) if rows.shape[1] == 1 else rows.argmax(axis=1)


def _table(name: str, values: ArrayLike) -> Floats:
    table = checks.numbers(name, values)
    table.flags.writeable = False
    return table.reshape(len(table), -1)


def _names(name: str, given: Sequence[str] | None, letter: str, count: int) -> tuple[str, ...]:
    if given is None:
        return tuple(f"{letter}{i + 1}" for i in range(count))
    names = tuple(map(str, checks.listed(name, given)))
    if len(names) != count:
        raise InputError("name_count", name=name, given=len(names), needed=count)
    return names


def _columns(names: Sequence[str], first: int) -> tuple[Column, ...]:
    return tuple(Column(name, position) for position, name in enumerate(names, first))
