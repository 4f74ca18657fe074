"""Where a table comes from, and how large it may be."""

from os import PathLike
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from ann.errors import InputError


@runtime_checkable
class Frame(Protocol):
    """A DataFrame, known by its method so that pandas need not be loaded."""

    def to_csv(self, *, index: bool) -> Any: ...


Source = str | PathLike[str] | bytes | Frame  # a path, a file's contents, or a DataFrame

MEGABYTE = 2**20
MOST_MEGABYTES = 50
MOST_UNPACKED_MEGABYTES = 250  # of a workbook
MOST_ROWS = 500_000
MOST_COLUMNS = 4096  # in the file
MOST_INPUTS = 1024  # after encoding, and as many targets


def contents(source: Source) -> bytes:
    most = MOST_MEGABYTES * MEGABYTE
    if isinstance(source, Frame):
        source = source.to_csv(index=False).encode("utf-8-sig")
    elif isinstance(source, str | PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                source = file.read(most + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError("table.cannot_open", path=excerpt(source, 200), cause=cause) from None
    if not isinstance(source, bytes):
        raise InputError("table.not_a_source", kind=type(source).__name__)
    if len(source) > most:
        raise InputError("table.too_large", most=MOST_MEGABYTES)
    return source


def excerpt(value: object, most: int = 40) -> str:
    """Make a user's text fit into one line of a message, with no codes that steer a terminal."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[: most + 1])
    return text if len(text) <= most else text[: most - 1] + "…"
