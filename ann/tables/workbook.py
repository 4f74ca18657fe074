"""The cells of a sheet in an .xlsx or .xls file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from ann.errors import InputError
from ann.tables.source import MEGABYTE, MOST_UNPACKED_MEGABYTES, excerpt

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_SPANNED = 20_000_000  # cells, from A1 to the farthest value

_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,7})([0-9]{1,12})["'][^<>/]{0,200}>""")


@dataclass(frozen=True)
class Sheet:
    name: str
    names: tuple[str, ...]  # of all the sheets in its workbook
    rows: Iterator[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read_sheet(data: bytes, wanted: int | str | None) -> Sheet:
    """Read the sheet that is asked for, or else the first that has a table in it."""
    try:
        if data.startswith(ZIP):
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        asked = names if wanted is None else [_find(names, wanted)]
        sheet = _first_table(book.get_sheet_by_name(n, load_merged_cells=True) for n in asked)
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError("table.bad_workbook") from None
    return Sheet(sheet.name, names, _rows(sheet))


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """A cell that is merged down several rows holds for each of them."""
    left = sheet.start[1] if sheet.start else 0
    merges = {(i, j - left): bottom for (i, j), (bottom, _) in sheet.merged_cell_ranges}
    bottoms: dict[int, int] = {}  # of the latest merge in each column
    above: list[str] = []
    for i, row in enumerate(sheet.iter_rows()):
        cells = [*map(_written, row)]
        for j in range(len(cells)) if merges else ():
            if i <= bottoms.get(j, -1):
                cells[j] = above[j]
            elif (i, j) in merges and cells[j]:
                bottoms[j] = merges[i, j] if cells.count("") < len(cells) - 1 else i  # a title
        yield (above := cells)


def _first_table(sheets: Iterator[CalamineSheet]) -> CalamineSheet:
    """Pass over empty sheets, and over a cover sheet with its one column of notes."""
    narrow = None
    for sheet in sheets:
        if sheet.width > 1 and sheet.height > 1:
            return sheet
        narrow = narrow or (sheet if sheet.width else None)
    if narrow is None:
        raise InputError("table.empty")
    return narrow


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is held as a full rectangle, so one far-off cell can ask for gigabytes."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("table.bad_workbook")
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise InputError("table.unpacks_too_large", most=MOST_UNPACKED_MEGABYTES)
    for part in parts:
        letters, rows = set(), 0
        for cell in _FILLED_CELL.finditer(archive.read(part) if "sheet" in part.filename else b""):
            letters.add(cell[1])
            rows = max(rows, int(cell[2]))
        last = max(letters, key=lambda name: (len(name), name), default=b"").decode().upper()
        columns = sum((ord(letter) - 64) * 26**k for k, letter in enumerate(reversed(last)))
        if rows * columns > MOST_SPANNED:
            raise InputError("table.sheet_too_large", row=rows, column=last, most=MOST_SPANNED)


def _find(names: tuple[str, ...], wanted: int | str) -> str:
    for position, name in enumerate(names):
        if wanted in (name, position):
            return name
    raise InputError("table.no_sheet", name=excerpt(wanted), names=excerpt(", ".join(names), 200))


def _written(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." else text  # 1.234 might be taken for 1234
