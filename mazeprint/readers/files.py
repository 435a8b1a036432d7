"""A user's file as bytes."""

import os
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from mazeprint.errors import InputError

MAX_BYTES = 20_000_000


def check_exists(path: Path, field: str | None, names: Collection[str] = ()) -> None:
    """`names` are what the option takes besides a path."""
    if os.path.exists(path):
        return
    if close := get_close_matches(path.name.lower(), names, n=1):
        raise InputError(
            "file_or_name_misspelled", field, path=path, names=list(names), nearest=close[0]
        )
    if names:
        raise InputError("file_or_name_missing", field, path=path, names=list(names))
    raise InputError("file_missing", field, path=path)


def read_bytes(source: Path | bytes, field: str | None) -> bytes:
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError("file_unreadable", field, path=source, reason=reason) from None
    if len(source) > MAX_BYTES:
        raise InputError("file_too_large", field, megabytes=MAX_BYTES // 10**6)
    if not source:
        raise InputError("file_empty", field)
    return source
