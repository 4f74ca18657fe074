"""How a table was read, in words."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ann.data.dataset import Dataset
from ann.data.origin import Form, Origin
from ann.tables.source import excerpt
from ann.text import ENGLISH, Words

SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "，": "commas",
    "|": "bars",
    " ": "spaces",
}
MOST_NAMED = 12


def describe(data: Dataset, words: Words = ENGLISH) -> list[str]:
    """Return plain lines on the file, the columns in use, and all that was left out or dropped."""
    if data.origin is None:
        return []
    return [*describe_form(data.origin.form, words), *describe_choice(data, data.origin, words)]


def describe_form(form: Form, words: Words) -> Iterator[str]:
    size = {"rows": form.rows, "columns": form.columns}
    if form.sheet:
        yield words("table.read.sheet", sheet=excerpt(form.sheet), **size)
    else:
        parted = SEPARATORS.get(form.separator, "single")
        yield words(f"table.read.{parted}", encoding=excerpt(form.encoding).upper(), **size)
    yield words("table.read.header" if form.header else "table.read.no_header")
    if form.skipped:
        yield words("table.read.skipped", lines=listed(form.skipped, words))


def describe_choice(data: Dataset, origin: Origin, words: Words) -> Iterator[str]:
    if origin.decimal_commas:
        yield words("table.read.decimal_commas", names=listed(origin.decimal_commas, words))
    if origin.thousands_commas:
        yield words("table.read.thousands_commas", names=listed(origin.thousands_commas, words))
    for reason, line in words.section("table.left_out").items():
        if names := [column.name for column in origin.left_out if column.reason == reason]:
            yield line.format(names=listed(names, words))
    inputs = listed((column.name for column in origin.inputs), words)
    key = "inputs" if len(origin.inputs) == data.X.shape[1] else "encoded_inputs"
    yield words(f"table.read.{key}", names=inputs, count=data.X.shape[1])
    for column in origin.targets[:MOST_NAMED]:
        name = excerpt(column.name)
        if classes := column.categories or (("0", "1") if data.classes else ()):
            yield words(
                "table.read.classes", name=name, count=len(classes), classes=listed(classes, words)
            )
        else:
            yield words("table.read.number", name=name)
    dropped = origin.form.rows - len(data)
    yield words(
        "table.read.dropped" if dropped else "table.read.all", rows=len(data), dropped=dropped
    )


def listed(items: Iterable[object], words: Words) -> str:
    names = [excerpt(item) for item in islice(items, MOST_NAMED + 1)]
    return words("table.comma").join([*names[:MOST_NAMED], *["…"] * (len(names) > MOST_NAMED)])
