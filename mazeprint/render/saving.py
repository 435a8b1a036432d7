"""Writing files all at once or not at all."""

import os
import shutil
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import BinaryIO

from mazeprint.errors import InputError, MazeprintError

Write = Callable[[BinaryIO], object]


def check_target(path: Path, inputs: Collection[Path] = (), field: str = "output") -> None:
    try:
        if not path.parent.is_dir():
            raise InputError(f"there is no folder {path.parent}; make it first", field)
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a device; name a file", field)
        if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
            raise InputError(f"{path} is one of the inputs; choose another name", field)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}", field) from None


def save_all(files: Iterable[tuple[Path, Write]], inputs: Collection[Path]) -> list[Path]:
    """Each file is drafted beside its target, and none is replaced until all are whole."""
    written: list[Path] = []
    drafts: dict[Path, Path] = {}  # by the real file that each will replace
    path = Path()
    try:
        for path, write in files:
            check_target(path, inputs)
            if (real := path.resolve()) in drafts:
                raise InputError(f"two files would both be {path}; choose another name", "output")
            written.append(path)
            drafts[real] = real.with_name(f".mazeprint-{os.urandom(6).hex()}.tmp")
            with drafts[real].open("xb") as file:
                write(file)
            if path.exists():
                shutil.copymode(path, drafts[real])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise MazeprintError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    return written
