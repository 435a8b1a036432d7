"""Writing files all at once or not at all."""

import os
import shutil
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mazeprint.errors import InputError, MazeprintError
from mazeprint.messages import Message

Write = Callable[[BinaryIO], object]


class _Change(NamedTuple):
    """One file to be written, with the two hidden files that stand beside it meanwhile."""

    path: Path  # as the user named it
    target: Path  # behind any links
    draft: Path
    backup: Path


def check_target(path: Path, inputs: Collection[Path] = (), field: str = "output") -> None:
    try:
        if not path.parent.is_dir():
            raise InputError("save_no_folder", field, folder=path.parent)
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("save_not_a_file", field, path=path)
        if any(other.exists() and path.samefile(other) for other in inputs):
            raise InputError("save_over_input", field, path=path)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError("save_failed", field, path=path, reason=error.strerror) from None


def save_all(files: Iterable[tuple[Path, Write]], inputs: Collection[Path]) -> list[Path]:
    """Write each file beside its target, and replace the targets only when all are complete."""
    changes: dict[Path, _Change] = {}
    try:
        for path, write in files:
            check_target(path, inputs)
            if (target := path.resolve()) in changes:
                raise InputError("save_same_name", "output", path=path)
            changes[target] = _Change(path, target, _hidden(target), _hidden(target))
            _draft(changes[target], write)
        _replace_all(list(changes.values()))
    finally:
        for change in changes.values():
            _discard(change.draft)
    return [change.path for change in changes.values()]


def _hidden(target: Path) -> Path:
    return target.with_name(f".mazeprint-{os.urandom(6).hex()}.tmp")


def _discard(hidden: Path) -> None:
    with suppress(OSError):  # it may never have been made, and its name would tell a user nothing
        hidden.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MazeprintError("save_failed", path=path, reason=error.strerror or error) from error


def _draft(change: _Change, write: Write) -> None:
    with _writing(change.path):
        with change.draft.open("xb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())  # some disks only say now that they are full
        if change.target.exists():
            shutil.copymode(change.target, change.draft)


def _replace_all(changes: list[_Change]) -> None:
    """One rename either happens or does not. Several need backups, to be undone together."""
    undoable = changes if len(changes) > 1 else []
    try:
        for change in undoable:
            with _writing(change.path), suppress(FileNotFoundError):
                shutil.copy2(change.target, change.backup)
        for change in changes:
            _replace(change)
    except BaseException:
        _undo(undoable)
        raise
    for change in undoable:
        _discard(change.backup)


def _replace(change: _Change) -> None:
    with _writing(change.path):
        try:
            change.draft.replace(change.target)
        except PermissionError as error:  # Windows refuses while a viewer holds the file
            raise MazeprintError(
                "save_file_in_use", path=change.path, reason=error.strerror
            ) from error


def _undo(changes: list[_Change]) -> None:
    stuck = []
    for change in changes:
        try:
            if change.draft.exists():  # it was never put in place
                _discard(change.backup)
            elif change.backup.exists():
                change.backup.replace(change.target)
            else:
                change.target.unlink()
        except OSError:
            if change.backup.exists():
                stuck.append(Message("save_left_backup", path=change.path, backup=change.backup))
            else:
                stuck.append(Message("save_left_new", path=change.path))
    if stuck:
        raise MazeprintError("save_not_undone", files=stuck)
