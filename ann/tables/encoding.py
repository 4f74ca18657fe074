"""From chosen columns to a Dataset: numbers stay as they are, and categories become one-hot."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ann import checks
from ann.arrays import Floats
from ann.data.dataset import Dataset, check_size
from ann.data.origin import Column, LeftOut, Origin, spans
from ann.errors import InputError
from ann.tables.fields import Field, Marks, folded
from ann.tables.source import MOST_INPUTS, excerpt
from ann.tables.table import Table


def dataset_of(table: Table, inputs: object, targets: object, classes: bool | None) -> Dataset:
    classes = classes is not None and checks.flag("classes", classes)
    given, wanted = _choose(table, inputs, targets)
    used = [*given, *wanted]
    rows = _complete_rows(table, used)
    input_columns = tuple(_column(table, field, rows, as_classes=False) for field in given)
    target_columns = tuple(_column(table, field, rows, as_classes=classes) for field in wanted)
    _check_widths(input_columns, target_columns, int(rows.sum()))

    with_commas = [f for f in used if f.holds_numbers and f.texts.str.contains(",").any()]
    origin = Origin(
        input_columns,
        target_columns,
        left_out=tuple(LeftOut(f.name, why) for f, why in table.reasons.items() if f not in used),
        decimal_commas=tuple(f.name for f in with_commas if table.decimal_mark(f) == ","),
        thousands_commas=tuple(
            f.name for f in with_commas if table.decimal_mark(f) == "." and f.is_doubtful.any()
        ),
        form=table.form,
        choice=table.asked._replace(
            inputs=_positions(given),
            targets=_positions(wanted),
            classes=classes or None,
        ),
    )
    X, T = (
        encode(columns, [values(table, table.fields[c.position], c)[rows] for c in columns])
        for columns in (input_columns, target_columns)
    )
    class_names = target_columns[0].categories if len(wanted) == 1 else ()
    return Dataset(
        X, T, _names(input_columns), class_names or _names(target_columns), origin=origin
    )


def values(table: Table, field: Field, column: Column) -> Floats:
    """Each row's number, or the place of its category. NaN is for a row that has neither."""
    if not column.categories:
        is_foreign = field.is_not_in(column.unit) & bool(column.unit)
        return np.where(is_foreign[field.codes], np.nan, table.numbers(field))
    places = {folded(category): place for place, category in enumerate(column.categories)}
    found = field.texts.map(folded).map(places).fillna(_labels(table, field).map(places))
    return np.asarray(found, dtype=float)[field.codes]


def encode(columns: Sequence[Column], values: Sequence[Floats]) -> Floats:
    encoded = np.empty((len(values[0]), sum(column.width for column in columns)), order="F")
    for (column, span), value in zip(spans(columns), values, strict=True):
        cells = value[:, None]
        encoded[:, span] = cells == np.arange(column.width) if column.categories else cells
    return encoded


def _choose(table: Table, inputs: object, targets: object) -> tuple[list[Field], list[Field]]:
    if len(table.fields) < 2:
        raise InputError("table.one_column")
    given, wanted = table.pick(inputs, targets)
    if inputs is None and targets is None and not given:
        raise InputError("table.nothing_to_learn")
    if not wanted:
        raise InputError("table.no_targets")
    if not given:
        raise InputError("table.no_inputs")
    for field in wanted:
        if field in given:
            raise InputError("table.input_and_target", column=excerpt(field.name))
    return given, wanted


def _complete_rows(table: Table, fields: Sequence[Field]) -> Marks:
    """Mark the rows with a value in each of these columns. A word among numbers is refused."""
    rows = np.ones(len(table.lines), dtype=bool)
    for field in fields:
        if field.holds_numbers and field.is_word.any():
            row = int(field.is_word[field.codes].argmax())
            raise InputError(
                "table.stray_word",
                row=table.lines[row],
                column=excerpt(field.name),
                value=excerpt(field.text(row)),
                count=field.count(field.is_word),
            )
        if field.holds_numbers and field.unit:
            _check_unit(table, field)
        rows &= ~field.is_missing[field.codes]
    if not rows.any():
        emptiest = max(fields, key=lambda field: field.count(field.is_missing))
        raise InputError("table.no_complete_rows", column=excerpt(emptiest.name))
    return rows


def _check_unit(table: Table, field: Field) -> None:
    """Refuse 2 kg beside 500 g, and 40 beside 50%, which may mean 40% or 4000%."""
    is_other = field.is_not_in(field.unit)
    if "%" in field.units:
        is_other = (field.units != field.unit) & field.is_number & (field.point != 0)
    if is_other.any():
        row = int(is_other[field.codes].argmax())
        raise InputError(
            "table.mixed_units",
            row=table.lines[row],
            column=excerpt(field.name),
            value=excerpt(field.text(row)),
            unit=field.unit,
        )


def _column(table: Table, field: Field, rows: Marks, as_classes: bool) -> Column:
    if field.holds_numbers and not as_classes:
        return Column(field.name, field.position, unit=field.unit)
    present = np.unique(field.codes[rows])
    if len(present) > MOST_INPUTS:
        raise InputError(
            "table.too_many_categories",
            column=excerpt(field.name),
            count=len(present),
            most=MOST_INPUTS,
        )
    counts = np.bincount(field.codes)[present]
    rarest_first = _labels(table, field)[present[counts.argsort(kind="stable")]]
    labels = set({folded(label): label for label in rarest_first}.values())  # the usual spellings
    if field.holds_numbers and labels == {"0", "1"}:  # one output tells these two apart
        return Column(field.name, field.position)
    ordered = sorted(labels, key=float) if field.holds_numbers else sorted(labels)
    return Column(field.name, field.position, tuple(ordered))


def _labels(table: Table, field: Field) -> pd.Series:
    """Each text as the name of a category, so that 5 and 5.0 are one class."""
    if not field.holds_numbers:
        return field.texts
    numbers = field.numbers(table.decimal_mark(field)) + 0.0  # which makes 0 of −0
    return pd.Series([repr(number).removesuffix(".0") for number in numbers.tolist()])


def _check_widths(inputs: Sequence[Column], targets: Sequence[Column], rows: int) -> None:
    for column in targets:
        if len(column.categories) == 1:
            raise InputError("table.one_class", column=excerpt(column.name))
    widths = [sum(column.width for column in columns) for columns in (inputs, targets)]
    if max(widths) > MOST_INPUTS:
        raise InputError("table.too_wide", inputs=widths[0], targets=widths[1], most=MOST_INPUTS)
    check_size(rows, sum(widths))


def _names(columns: Sequence[Column]) -> list[str]:
    return [
        name
        for column in columns
        for name in [f"{column.name}={category}" for category in column.categories] or [column.name]
    ]


def _positions(fields: Sequence[Field]) -> tuple[int, ...]:
    return tuple(field.position for field in fields)
