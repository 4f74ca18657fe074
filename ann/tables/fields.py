"""What each column of a table holds, and whether it is worth learning from."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ann.arrays import Floats
from ann.data.origin import Form
from ann.tables.layout import default_name
from ann.tables.numbers import MISSING, MISSING_NUMBER, readings, units

Marks = NDArray[np.bool_]

FEW = 12  # different values, that may be categories however they look
MOST_CATEGORIES = 100  # of a column that is used by default
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|no|nr|uuid)\.?|id[ _].*|idx|index|row.?(names?|num(ber)?)?|unnamed: 0|#)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号|工号)"
)
DATE = r"(\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?|\d{1,2}:\d\d)([ T:].*)?"


@dataclass(frozen=True, eq=False)
class Field:
    """A column's cells. Each different text is looked at once, however often it comes."""

    name: str
    position: int
    texts: pd.Series
    codes: NDArray[np.int32]  # each row's place in `texts`
    point: Floats  # each text as a number with a decimal point, or NaN
    comma: Floats  # and with a decimal comma

    @classmethod
    def of(cls, name: str, position: int, cells: pd.Series) -> "Field":
        codes, distinct = cells.factorize()
        texts = pd.Series(distinct)
        return cls(name, position, texts, codes.astype(np.int32), *readings(texts))

    @cached_property
    def cells(self) -> NDArray[np.object_]:
        return np.asarray(self.texts, dtype=object)[self.codes]

    def text(self, row: int) -> str:
        return str(self.texts[self.codes[row]])

    def count(self, marked: Marks) -> int:
        """The number of rows that hold one of the marked texts."""
        return int(marked[self.codes].sum())

    @cached_property
    def is_number(self) -> Marks:
        return np.asarray(np.isfinite(self.point) | np.isfinite(self.comma))

    @cached_property
    def is_word(self) -> Marks:
        return ~(self.is_number | self._is_in(MISSING_NUMBER))

    @cached_property
    def is_doubtful(self) -> Marks:
        """Marks the likes of 1,234, which is a number with either decimal mark."""
        return np.abs(self.point - self.comma) > 0

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that some cell leaves no doubt about."""
        others = {".": self.comma, ",": self.point}
        return {mark for mark, other in others.items() if (self.is_number & np.isnan(other)).any()}

    @cached_property
    def holds_numbers(self) -> bool:
        """A few stray words do not make categories of numbers. Many do, as in 2, 3, 4, more."""
        numbers, words = self.count(self.is_number), self.count(self.is_word)
        if self._are_ranges:
            return False
        are_measured = self.is_number.sum() > FEW or (self.point % 1 > 0).sum() > 4
        if are_measured and self.is_word.sum() <= 3:
            return True
        return numbers >= max(words, 1) and (words < 5 or words < numbers / 4)

    @cached_property
    def is_missing(self) -> Marks:
        if self.holds_numbers:
            return ~self.is_number & ~self.is_word
        dashes = set() if self.texts.eq("+").any() else {"-", "--", "–", "—"}
        return self._is_in(MISSING | dashes)

    @cached_property
    def units(self) -> NDArray[np.object_]:
        """What stands beside each text's number."""
        return np.asarray(units(self.texts).where(self.is_number, ""), dtype=object)

    @cached_property
    def unit(self) -> str:
        """The first unit in the column, if it has any."""
        return str(next(filter(None, self.units), ""))

    def is_not_in(self, unit: str) -> Marks:
        """Mark the numbers in another unit. A bare one passes, and 5% is just a number."""
        return np.asarray((self.units != unit) & (self.units != "") & (self.units != "%"))

    def numbers(self, decimal: str) -> Floats:
        """Each text as a number, or NaN. The mark settles only the doubtful ones."""
        first, second = (self.point, self.comma) if decimal == "." else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)

    @property
    def _are_ranges(self) -> bool:
        """A few recurring answers such as 6 months, 1 year and 10+ years are categories."""
        if (self.is_number | self.is_word).sum() > min(FEW, len(self.codes) / 2):
            return False
        kinds = set(self.units[self.is_number])
        return all(map(str.isalpha, kinds)) and len(kinds) + bool(self.is_word.any()) > 1

    def _is_in(self, texts: set[str]) -> Marks:
        return np.asarray(self.texts.isin(texts))


def folded(label: str) -> str:
    """Make one category of Male, male and MALE. Short codes such as Aa and AA stay apart."""
    plain = " ".join(unicodedata.normalize("NFKC", label).split())
    return plain.casefold().removesuffix(".") if len(plain) > 2 or plain.lower() == "no" else plain


def reason_to_leave_out(field: Field, form: Form) -> str | None:
    """Return a key under `table.left_out` in the catalogue, or None for a useful column."""
    rows, distinct = len(field.codes), int((~field.is_missing).sum())
    filled = field.count(~field.is_missing)
    if filled < rows / 2:
        return "mostly_empty"
    is_last = field.position == form.columns - 1
    is_named_id = bool(ID_NAME.fullmatch(field.name[-100:]))
    if field.holds_numbers:
        if _counts_rows(field):
            is_unnamed = field.name == default_name(0) and (form.header or rows > 4)
            if is_named_id or is_unnamed or (rows > FEW and not is_last):
                return "row_numbers"
        is_whole = not (field.numbers(".") % 1 > 0).any()
        return "ids" if is_named_id and is_whole and distinct > max(0.9 * filled, 2) else None
    if field.count(field.texts.str.fullmatch(DATE).to_numpy(bool)) > filled / 2 and distinct > 2:
        return "dates"
    if distinct == 1 < filled:
        return "one_value"
    # A small table may have one row for each class.
    if distinct == filled > (FEW if is_last else 4) or distinct > max(filled / 2, FEW):
        return "ids" if is_named_id else "free_text"
    return "many_categories" if distinct > MOST_CATEGORIES else None


def _counts_rows(field: Field) -> bool:
    values = np.sort(field.numbers("."))
    is_distinct = len(values) == len(field.codes) > 1
    return is_distinct and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
