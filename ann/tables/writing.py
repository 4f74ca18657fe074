"""Predictions as a table, and CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from numpy.typing import NDArray

from ann.arrays import Floats, Ints
from ann.errors import InputError, Problem
from ann.text import ENGLISH, Words

ROWS_SHOWN = 10

# A spreadsheet that parts cells at semicolons or tabs starts a new cell after each of them.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[ "]*[-+=@＝＋－＠])""")
_NUMBER = re.compile(r"[-+]?[0-9.,]+([eE][-+]?[0-9]+)?%?")


@dataclass(frozen=True, eq=False)
class Answer:
    """What the network says of one target, row by row."""

    name: str
    values: NDArray[Any]  # numbers, or the names of classes
    chances: Floats | None  # the output for that class, if it is a probability


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    given: tuple[tuple[str, NDArray[Any]], ...]  # the table's own columns, as text
    answers: tuple[Answer, ...]
    problems: Mapping[int, Problem]  # why some rows, counted from 0, have no answer
    cautions: Mapping[int, Problem]  # why the answers of some others are not to be trusted
    lines: Ints  # where each row stands in its file, from 1

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        first = to_csv([self.header(), *islice(self.rows(), ROWS_SHOWN)])
        return f"{first}({len(self):,} rows in all)"

    def header(self, words: Words = ENGLISH) -> list[str]:
        names = [name for name, _ in self.given]
        for answer in self.answers:
            name = answer.name or words("table.result.class")
            names.append(words("table.result.predicted", name=name))
            if answer.chances is not None:
                names.append(words("table.result.chance", name=name))
        remarks = {"problem": self.problems, "caution": self.cautions}
        return names + [words(f"table.result.{kind}") for kind, rows in remarks.items() if rows]

    def rows(self, words: Words = ENGLISH) -> Iterator[list[object]]:
        """Yield each row as it was given, then its answers, or why it has none."""
        parts = [part for a in self.answers for part in (a.values, a.chances) if part is not None]
        for row, given in enumerate(zip(*(cells for _, cells in self.given), strict=True)):
            answers = (None if row in self.problems else part.item(row) for part in parts)
            remarks = (rows.get(row) for rows in (self.problems, self.cautions) if rows)
            yield [*given, *answers, *(why and why.message(words) for why in remarks)]

    def to_csv(self, words: Words = ENGLISH) -> str:
        if not isinstance(words, Words):  # a path, as pandas would take
            raise InputError("table.csv_is_text")
        return to_csv(chain([self.header(words)], self.rows(words)))


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Write rows. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return file.getvalue()


def _inert(cell: object) -> object:
    if not isinstance(cell, str) or cell.isalnum() or _NUMBER.fullmatch(cell):
        return cell
    return _FORMULA.sub(r"\1'", cell)
