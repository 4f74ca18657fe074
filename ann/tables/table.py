"""A table that has been read, before anyone has chosen what to learn from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from ann import checks
from ann.arrays import Floats, Ints
from ann.data.dataset import Dataset
from ann.data.origin import Choice, Form
from ann.errors import InputError
from ann.tables.fields import Field, reason_to_leave_out
from ann.tables.grid import read_grid
from ann.tables.layout import lay_out
from ann.tables.source import Frame, Source, contents, excerpt


@dataclass(frozen=True, eq=False)
class Table:
    fields: tuple[Field, ...]
    lines: Ints  # where each row stands in the file, from 1
    form: Form
    sheets: tuple[str, ...]
    asked: Choice  # the header, decimal mark and sheet that were asked for
    follows_decimal_commas: bool  # are these rows for a network whose own table had them?

    @cached_property
    def reasons(self) -> dict[Field, str]:
        """The columns that are left out by default, and why."""
        found = {f: reason_to_leave_out(f, self.form) for f in self.fields}
        reasons = {field: reason for field, reason in found.items() if reason}
        if len(self.fields) - len(reasons) < 2:  # then 1, 2, 3 is the x of a curve
            return {field: why for field, why in reasons.items() if why != "row_numbers"}
        return reasons

    def useful(self, but: Sequence[Field]) -> list[Field]:
        taken = {*self.reasons, *but}
        return [field for field in self.fields if field not in taken]

    def pick(self, inputs: object, targets: object) -> tuple[list[Field], list[Field]]:
        """Find columns by name or position. Left out, the target is the last useful column."""
        given = [] if inputs is None else self._find("inputs", inputs)
        wanted = self.useful(but=given)[-1:] if targets is None else self._find("targets", targets)
        return self.useful(but=wanted) if inputs is None else given, wanted

    def decimal_mark(self, field: Field) -> str:
        """Settle what 1,234 or 1.234 means: by the rest of its column, or else of the file."""
        if not field.is_doubtful.any():
            return "," if field.decimal_marks == {","} else "."
        if self.asked.decimal:
            return self.asked.decimal
        marks = field.decimal_marks or self._decimal_marks
        if len(marks) == 1:
            return min(marks)
        row = int(field.is_doubtful[field.codes].argmax())
        has_comma = field.texts[field.is_doubtful].str.contains(",").any()
        # Where commas part the cells, or none is seen, nothing suggests a decimal comma.
        is_continental = self.form.separator == ";" or self.follows_decimal_commas
        if not marks and not is_continental and (self.form.separator == "," or not has_comma):
            return "."
        raise InputError(
            "table.doubtful_number",
            row=self.lines[row],
            column=excerpt(field.name),
            value=excerpt(field.text(row)),
        )

    def numbers(self, field: Field) -> Floats:
        """Each row's number, or NaN."""
        return field.numbers(self.decimal_mark(field))[field.codes]

    @cached_property
    def _decimal_marks(self) -> set[str]:
        return {mark for f in self.fields if f.holds_numbers for mark in f.decimal_marks}

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {field.name: field for field in self.fields}

    def _find(self, setting: str, wanted: object) -> list[Field]:
        keys = [wanted] if isinstance(wanted, str | Integral) else checks.listed(setting, wanted)
        return list(dict.fromkeys(map(self._field, keys)))

    def _field(self, key: object) -> Field:
        if isinstance(key, str) and (name := " ".join(key.split())) in self._by_name:
            return self._by_name[name]
        if isinstance(key, Integral) and -len(self.fields) <= int(key) < len(self.fields):
            return self.fields[int(key)]
        names = excerpt(", ".join(self._by_name), 300)
        raise InputError(
            "table.no_column", name=excerpt(key), names=names, last=len(self.fields) - 1
        )


def open_table(
    source: Source,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: int | str | None = None,
    like: Dataset | None = None,
) -> Table:
    """Read a table. One that is `like` some data has a header if it starts with the same names."""
    header = None if header is None else checks.flag("header", header)
    header = True if isinstance(source, Frame) else header
    decimal = None if decimal is None else checks.one_of("decimal", decimal, (".", ","))
    origin = like.origin if like else None
    grid = read_grid(contents(source), sheet, origin.form.encoding if origin else "")
    body, form = lay_out(grid, header, like)
    fields = tuple(Field.of(name, j, body[name]) for j, name in enumerate(body))
    place = grid.sheets.index(form.sheet) if grid.sheets and sheet is not None else None
    asked = Choice(header=header, decimal=decimal, sheet=place)
    lines, had_commas = body.index.to_numpy(np.int64), bool(origin and origin.decimal_commas)
    return Table(fields, lines, form, grid.sheets, asked, had_commas)
