"""What travels between the stage and Python. `browser/wire.js` is the other end."""

import json
import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any

import numpy as np

from ann import checks
from ann.errors import InputError
from ann.figures.kit.marks import Size
from ann.run import MOST_UPDATES
from ann.ui.stage.views import VIEWS, Picture
from ann.ui.viewing.moments import Moment

Command = Mapping[str, str]  # "do" names it; the rest are its values, as the user typed them
LONGEST_VALUE = 20_000
MOST_HELD = 64


@dataclass(frozen=True)
class Request:
    id: str
    edition: str  # of the frames that the browser has
    at: Moment  # on the screen
    start: Moment  # where the frames should go on from
    playing: bool
    held: frozenset[Moment]  # frames that the browser has already
    command: Command | None
    sizes: dict[str, Size]  # empty until the stage is laid out
    dark: bool

    @classmethod
    def read(cls, raw: Any) -> "Request":
        """Check and bound everything, because it comes from a browser."""
        try:
            command, sizes = raw["command"], raw["sizes"]
            return cls(
                id=str(raw["id"])[:64],
                edition=str(raw["edition"])[:64],
                at=_moment(raw["at"]),
                start=_moment(raw["start"]),
                playing=bool(raw["playing"]),
                held=frozenset(map(_moment, raw["held"][:MOST_HELD])),
                command={key: _text(value) for key, value in command.items()} if command else None,
                sizes={name: _size(sizes[name]) for name in VIEWS} if sizes else {},
                dark=bool(raw["dark"]),
            )
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError("request") from error


def _moment(raw: Any) -> Moment:
    updates, place = raw
    updates = checks.whole("updates", updates, 0, MOST_UPDATES)
    return Moment(updates, checks.whole("place", place, -1 if updates else 0, 1000))


def _size(raw: Any) -> Size:
    width, height = (checks.whole("size", side, 0, 10**6) for side in raw)
    return Size(min(max(width, 160), 4000), min(max(height, 120), 2400))


def _text(raw: object) -> str:
    return str(raw)[:LONGEST_VALUE]


def pack(message: object, floats: type[np.floating] = np.float64) -> bytes:
    """Return the length of some JSON, the JSON, and then the arrays that it points to."""
    blobs: list[bytes] = []
    size = 0

    def plain(value: Any) -> object:
        nonlocal size
        if isinstance(value, bytes):
            value = np.frombuffer(value, np.uint8)
        if is_dataclass(value):
            return {"kind": type(value).__name__, **vars(value)}
        if value.ndim == 0:
            return value.item()
        array = value if value.dtype == np.uint8 else value.astype(floats, copy=False)
        start, blob = size, _padded(array.tobytes())
        blobs.append(blob)
        size += len(blob)
        return {"$": [array.itemsize, start, *array.shape]}

    head = _padded(json.dumps(message, default=plain, allow_nan=False).encode(), b" ")
    return b"".join([struct.pack("<Q", len(head)), head, *blobs])


def pack_picture(picture: Picture, size: Size) -> dict[str, object]:
    """Pack a view on its own, with a stamp by which the browser skips one that did not change."""
    if isinstance(picture, list):
        packed = pack({"marks": picture, "size": size}, np.float32)
    else:
        packed = pack({"html": picture} if isinstance(picture, str) else {"figure": picture})
    return {"stamp": zlib.crc32(packed), "isChart": isinstance(picture, dict), "packed": packed}


def _padded(blob: bytes, filler: bytes = b"\0") -> bytes:
    """JavaScript views an array of doubles only at a multiple of eight bytes."""
    return blob + filler * (-len(blob) % 8)
