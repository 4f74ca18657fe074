"""Reading and writing whole files, with a message for whatever the disk refuses."""

import os
import secrets
from pathlib import Path

from ann.errors import InputError

Place = str | os.PathLike[str]


def read_bytes(path: Place, most: int) -> bytes:
    """Return a file's contents. Of a larger file, return one byte more than `most`."""
    try:
        with _path(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InputError("file.cannot_read", path=path, reason=error.strerror) from error


def check_writable(path: Place) -> Path:
    """Return the file that a path leads to. Ask before long work, so that none is lost."""
    target = _path(path).resolve()
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise InputError("file.no_folder", path=path)
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise InputError("file.cannot_replace", path=path)
    return target


def write_bytes(path: Place, contents: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file whole."""
    try:
        target = check_writable(path)
        draft = target.with_name(f".ann-{secrets.token_hex(6)}.tmp")
        mode = target.stat().st_mode & 0o777 if target.exists() else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("file.cannot_write", path=path, reason=error.strerror) from error


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError("file.not_a_path", kind=type(path).__name__)
    return Path(path).expanduser()
