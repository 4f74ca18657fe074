"""How settings and changes are spelled in a link: short, and easy to write by hand.

A word that cannot be read is passed on as it is. The check that refuses it then names it.
"""

import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ann import checks
from ann.errors import InputError
from ann.experiment import FLAGS
from ann.history import Change
from ann.run import MOST_UPDATES

SEPARATORS = ",;/"  # between numbers, between rows, between layers
NOTHING = "none"  # an empty list
TRUTHS = {"true": True, "false": False, "1": True, "0": False}

# How deeply each list is nested. Any other setting is a single word.
DEPTHS = {"hidden": 1, "features": 1, "removed_rows": 1, "added_points": 2, "biases": 2}
DEPTHS |= {"weights": 3, "X": 2, "T": 2}

_EDIT = re.compile(r"(rate|W\d{1,6}\.\d{1,6}\.\d{1,6}|b\d{1,6}\.\d{1,6}):(.*)", re.ASCII)


def spell(name: str, value: Any) -> str:
    if name == "activations" and not isinstance(value, str):
        return _joined(value, 1) + "," * (len(value) == 1)  # a bare name means every layer
    return _joined(value, DEPTHS.get(name, 0))


def read(name: str, text: str) -> Any:
    if name in FLAGS:
        return read_single(text, is_flag=True)
    if name == "activations" and "," in text:
        return _split(text.removesuffix(","), 1)
    return _split(text, DEPTHS.get(name, 0))


def read_single(text: str, is_flag: bool) -> object:
    return TRUTHS.get(text.lower(), text) if is_flag else _word(text)


def spell_changes(changes: Mapping[int, Change]) -> str:
    """Such as `40,rate:0.5;90,W1.0.2:-1,b1.0:0`, with indices as in `W[k][i, j]`."""
    return ";".join(",".join([str(at), *_edits(change)]) for at, change in changes.items())


def read_changes(text: str, sizes: Sequence[int]) -> dict[int, Change]:
    changes: dict[int, Change] = {}
    for entry in text.split(";") if text else ():
        moment, *edits = entry.split(",")
        found = [match for edit in edits if (match := _EDIT.fullmatch(edit))]
        if not edits or len(found) < len(edits):
            raise InputError("link_change", change=reprlib.repr(entry))
        rate = None
        edited: dict[str, dict[tuple[int, ...], object]] = {"W": {}, "b": {}}
        for place, value in (match.groups() for match in found):
            if place == "rate":
                rate = _word(value)
            else:
                edited[place[0]][tuple(map(int, place[1:].split(".")))] = _word(value)
        at = checks.whole("changes", _word(moment), 0, MOST_UPDATES)
        change = Change.checked(sizes, rate, edited["W"], edited["b"])
        changes[at] = changes.get(at, Change()).then(change)
    return changes


def _edits(change: Change) -> Iterator[str]:
    if change.rate:
        yield f"rate:{_joined(change.rate, 0)}"
    for letter, edits in (("W", change.weights), ("b", change.biases)):
        for place, value in edits.items():
            yield f"{letter}{'.'.join(map(str, place))}:{_joined(value, 0)}"


def _joined(value: Any, depth: int) -> str:
    if depth:
        return SEPARATORS[depth - 1].join(_joined(part, depth - 1) for part in value) or NOTHING
    # Python writes the fewest digits that give a float back exactly. A + would turn into a space.
    return str(value).lower().replace("+", "").removesuffix(".0")


def _split(text: str, depth: int) -> Any:
    if depth == 0:
        return _word(text)
    parts = [] if text in ("", NOTHING) else text.split(SEPARATORS[depth - 1])
    return [_split(part, depth - 1) for part in parts]


def _word(text: str) -> float | str:
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text.strip()
