"""A network's answers for the rows of a table, in the user's units and class names."""

from collections.abc import Iterator, Sequence
from itertools import chain, starmap

import numpy as np

from ann.arrays import Floats
from ann.data.dataset import Dataset, check_size, class_of, zero_or_one
from ann.data.origin import Column, spans
from ann.errors import InputError, Problem
from ann.run import Run
from ann.tables.encoding import encode, values
from ann.tables.fields import Field
from ann.tables.source import excerpt
from ann.tables.table import Table
from ann.tables.writing import Answer, Predictions


def predict(run: Run, table: Table) -> Predictions:
    data, columns = run.data, run.data.input_columns
    check_size(len(table.lines), data.X.shape[1] + data.T.shape[1])
    pairs = list(zip(_match(table, data), columns, strict=True))
    found = [values(table, field, column) for field, column in pairs]
    problems: dict[int, Problem] = {}
    for (field, column), value in zip(pairs, found, strict=True):
        rows = [row for row in np.flatnonzero(np.isnan(value)).tolist() if row not in problems]
        faults = {code: _fault(field, column, code) for code in np.unique(field.codes[rows])}
        problems |= {row: faults[field.codes[row]] for row in rows}

    with np.errstate(all="ignore"):  # inputs may be too large to scale
        Y = run.predict(np.nan_to_num(encode(columns, found), copy=False))
    overflowed = np.flatnonzero(~np.isfinite(Y).all(axis=1)).tolist()
    names = {} if table.form.header else {field: column.name for field, column in pairs}
    problems = dict.fromkeys(overflowed, InputError("table.row_overflows")) | problems
    cautions = chain(_far_out(data, found), *starmap(_unknown_units, pairs))
    return Predictions(
        given=tuple((names.get(f, f.name), f.cells) for f in table.fields),
        answers=tuple(_answers(run, Y)),
        problems=problems,
        cautions={row: why for row, why in cautions if row not in problems},
        lines=table.lines,
    )


def _match(table: Table, data: Dataset) -> Sequence[Field]:
    """Find the network's inputs among the columns of a table."""
    columns, fields, origin = data.input_columns, table.fields, data.origin
    if table.form.header:
        named = {f.name.casefold(): f for f in fields} | {f.name: f for f in fields}
        matches = [named.get(c.name) or named.get(c.name.casefold()) for c in columns]
        if all(matches):
            return [field for field in matches if field]
        if any(matches) or (origin and origin.form.header):
            lacking = [c.name for c, field in zip(columns, matches, strict=True) if not field]
            raise InputError("table.lacks_columns", names=excerpt(", ".join(lacking), 300))
    if len(fields) == len(columns):
        return fields
    width = data.table_width
    if len(fields) == width and all(0 <= column.position < width for column in columns):
        return [fields[column.position] for column in columns]  # laid out like the first table
    names = excerpt(", ".join(column.name for column in columns), 300)
    raise InputError("table.column_count", given=len(fields), needed=len(columns), names=names)


def _fault(field: Field, column: Column, code: int) -> Problem:
    name, value = excerpt(column.name), excerpt(field.texts[code])
    if field.is_missing[code]:
        return InputError("table.row_missing", column=name)
    if column.categories:
        known = excerpt(", ".join(column.categories), 80)
        return InputError("table.row_unknown", column=name, value=value, known=known)
    if field.is_number[code]:
        return InputError("table.row_unit", column=name, value=value, unit=excerpt(column.unit))
    return InputError("table.row_not_number", column=name, value=value)


def _unknown_units(field: Field, column: Column) -> Iterator[tuple[int, Problem]]:
    """A column of bare numbers may have had its unit in its name, and 5 m is not 5 km."""
    if not (column.categories or column.unit):
        for row in np.flatnonzero(field.is_not_in("")[field.codes]).tolist():
            name, value = excerpt(column.name), excerpt(field.text(row))
            yield row, Problem("table.row_drops_unit", column=name, value=value)


def _far_out(data: Dataset, found: Sequence[Floats]) -> Iterator[tuple[int, Problem]]:
    """Find values far from all that were learned: a slip, another unit, or swapped columns."""
    for (column, span), value in zip(spans(data.input_columns), found, strict=True):
        least, most = data.X[:, span].min(), data.X[:, span].max()
        if not column.categories and least < most:
            why = Problem("table.row_far_out", column=excerpt(column.name), least=least, most=most)
            is_far = (value < least - (most - least) / 2) | (value > most + (most - least) / 2)
            yield from ((row, why) for row in np.flatnonzero(is_far).tolist())


def _answers(run: Run, Y: Floats) -> Iterator[Answer]:
    data = run.data
    gives_chances = run.experiment.layer_activations[-1] in ("sigmoid", "softmax")
    columns = data.target_columns
    if data.classes and len(columns) > 1:  # the targets were one-hot to begin with
        columns = (Column("", 0, data.target_names),)
    for column, span in spans(columns):
        outputs = Y[:, span]
        if column.categories or zero_or_one(data.T[:, span]).all():
            names = np.array(column.categories or ("0", "1"), dtype=object)
            chances = (
                outputs.max(axis=1) if column.categories else np.maximum(outputs, 1 - outputs)[:, 0]
            )
            yield Answer(column.name, names[class_of(outputs)], chances if gives_chances else None)
        else:
            yield Answer(column.name, outputs[:, 0], None)
