"""A user's file as bytes."""

import os
from collections.abc import Collection
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.options.values import suggestion

MAX_BYTES = 20_000_000


def check_exists(path: Path, field: str | None, names: Collection[str] = ()) -> None:
    """`names` are what the option takes besides a path."""
    if not os.path.exists(path):
        cause = f"there is no file {path}"
        if names:
            cause += f", nor is it one of {', '.join(names)}.{suggestion(path.name, names)}"
        raise InputError(cause, field)


def read_bytes(source: Path | bytes, field: str | None) -> bytes:
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"cannot read {source!s}: {cause}", field) from None
    if len(source) > MAX_BYTES:
        cause = f"the file is over the limit of {MAX_BYTES // 10**6} MB"
        raise InputError(f"{cause}; save a smaller copy", field)
    if not source:
        raise InputError("the file is empty", field)
    return source
