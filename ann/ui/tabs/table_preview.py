"""The first rows of a table or of its predictions, as HTML in which every cell is escaped."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import islice
from pathlib import Path
from typing import TypeVar

import streamlit as st

from ann.errors import InputError
from ann.tables.fields import Field
from ann.tables.source import excerpt
from ann.tables.table import Table
from ann.tables.writing import Predictions
from ann.text import Words

STYLE = Path(__file__).with_suffix(".css")
ROWS, PREDICTED_ROWS, COLUMNS = 6, 50, 24

_Item = TypeVar("_Item")


def show_table(table: Table, roles: Mapping[Field, str], words: Words) -> None:
    """Show cells as they were understood, under each column's name and role."""
    columns = [[_cell(words("table.preview.row"), "line"), _cell("", "line")]]
    columns[0] += [_cell(line, "line") for line in table.lines[:ROWS]]
    for field in _ends(table.fields):
        if field is None:
            columns.append([_cell("…")] * len(columns[0]))
            continue
        role = roles.get(field, "unused")
        heads = [_cell(field.name, role), _cell(words(f"table.preview.{role}"), f"{role} role")]
        columns.append([*heads, *_understood(table, field, role, words)])
    _show(list(zip(*columns, strict=True)), heads=2)


def show_predictions(predictions: Predictions, words: Words) -> None:
    """The answers come first here, so that they are seen without scrolling."""
    given = len(predictions.given)
    answered = given + sum(1 + (answer.chances is not None) for answer in predictions.answers)

    def cells(row: Sequence[object]) -> list[str]:
        values = row[given:answered][:COLUMNS]
        answers = (f"{v:.6g}" if isinstance(v, float) else v or "" for v in values)
        inputs = ("…" if value is None else value for value in _ends(row[:given]))
        remarks = (_cell(remark or "", "remark", 160) for remark in row[answered:])
        return [
            *(_cell(answer, "target", 120) for answer in answers),
            *remarks,
            *map(_cell, inputs),
        ]

    rows: list[Sequence[object]] = [
        predictions.header(words),
        *islice(predictions.rows(words), PREDICTED_ROWS),
    ]
    _show([cells(row) for row in rows], heads=1)


def _understood(table: Table, field: Field, role: str, words: Words) -> Iterator[str]:
    numbers = None
    with suppress(InputError):  # a doubtful decimal mark has a message of its own
        numbers = field.numbers(table.decimal_mark(field)) if field.holds_numbers else None
    for row, code in enumerate(field.codes[:ROWS]):
        if field.is_missing[code]:
            yield _cell(words("table.preview.missing"), f"{role} missing")
        elif numbers is not None and field.is_number[code]:
            yield _cell(f"{numbers[code]:.10g}", role)
        else:
            yield _cell(field.text(row), role)


def _ends(columns: Sequence[_Item]) -> Sequence[_Item | None]:
    return columns if len(columns) <= COLUMNS else [*columns[:5], None, *columns[-3:]]


def _cell(value: object, kind: str = "", most: int = 30) -> str:
    return f'<td class="{kind}">{escape(excerpt(value, most))}</td>'


def _show(rows: Sequence[Iterable[str]], heads: int) -> None:
    lines = [f"<tr>{''.join(row)}</tr>" for row in rows]
    head = "".join(lines[:heads]).replace("<td", "<th").replace("</td", "</th")
    table = f"<table><thead>{head}</thead><tbody>{''.join(lines[heads:])}</tbody></table>"
    st.html(f'<div class="table-preview" tabindex="0">{table}</div>')
