"""What the commands say, and where: data and paths on stdout, all else on stderr."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazeprint.errors import InputError, MazeprintError
from mazeprint.messages import Message
from mazeprint.options.fields import flag_of
from mazeprint.options.output import format_of
from mazeprint.render.saving import check_target

if TYPE_CHECKING:
    from mazeprint import Document


def say(notes: Iterable[Message]) -> None:
    for note in notes:
        is_path = not note.places and "path" in note.values and note.startswith(note.values["path"])
        print(f"{note if is_path else note[0].upper() + note[1:]}.", file=sys.stderr)


def complain(error: MazeprintError) -> None:
    message = str(error)
    if isinstance(error, InputError) and error.field and not error.where:
        message = f"--{flag_of(error.field)}: {error.cause}"
    print(f"Error: {message}", file=sys.stderr)


class Destination(NamedTuple):
    """Where a document goes. It is checked first, so that a mistake in it costs no waiting."""

    path: Path | None  # None for the document's own default
    format: str | None
    to_stdout: bool

    def write(self, document: "Document") -> list[Path] | bytes:
        """The files that were written, or the bytes that are for standard output."""
        if self.to_stdout:
            return document.to_bytes(self.format or "pdf")
        return document.save(self.path, self.format)


def hand_over(written: list[Path] | bytes, is_stdout_taken: bool = False) -> None:
    if isinstance(written, list):
        print(*written, sep="\n", file=sys.stderr if is_stdout_taken else sys.stdout)
        return
    left = memoryview(written)
    while left:  # an unbuffered stream may take only a part, and raise nothing
        left = left[sys.stdout.buffer.write(left) :]
    sys.stdout.buffer.flush()


def destination(output: str | None, format: str | None, key: str | None) -> Destination:
    if output == "-":
        if format is None:
            raise InputError("stdout_needs_format", "format")
        if key and key.lower() == "file":
            raise InputError("stdout_is_one_file", "key")
        return Destination(None, format_of(None, format), True)
    if output is None:
        return Destination(None, format and format_of(None, format), False)
    check_target(Path(output))
    return Destination(Path(output), format_of(Path(output), format), False)


@contextmanager
def progress_bar(first_work: str) -> Iterator[Callable[[str, int, int], None]]:
    """Show progress, on a terminal only. Print nothing until the bar is gone."""
    if not sys.stderr.isatty():
        yield lambda _work, _done, _total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(first_work, total=None)

    def advance(work: str, done: int, total: int) -> None:
        # A full bar would stop its clock, though the file is yet to be written.
        bar.update(task, description=work, completed=done, total=total + 1)

    with bar:
        yield advance
