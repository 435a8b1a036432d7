"""What the commands say, and where: data and paths on stdout, all else on stderr."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from mazeprint import Document, InputError, MazeprintError
from mazeprint.options.fields import flag_of
from mazeprint.options.output import format_of
from mazeprint.render.saving import check_target


def say(notes: Iterable[str]) -> None:
    for note in notes:
        print(note[0].upper() + note[1:] + ".", file=sys.stderr)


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
    quiet: bool = False  # standard output is taken, so the paths go to standard error

    def deliver(self, document: Document) -> None:
        if not self.to_stdout:
            paths = document.save(self.path, self.format)
            print(*paths, sep="\n", file=sys.stderr if self.quiet else sys.stdout)
            return
        left = memoryview(document.to_bytes(self.format or "pdf"))
        while left:  # an unbuffered stream may take only a part, and raise nothing
            left = left[sys.stdout.buffer.write(left) :]
        sys.stdout.buffer.flush()


def destination(output: str | None, format: str | None, key: str | None) -> Destination:
    if output == "-":
        if format is None:
            raise InputError("say what to write to standard output, as in --format svg", "format")
        if key and key.lower() == "file":
            raise InputError("standard output is one file; use page, only or none", "key")
        return Destination(None, format_of(None, format), True)
    if output is None:
        return Destination(None, format and format_of(None, format), False)
    check_target(Path(output))
    return Destination(Path(output), format_of(Path(output), format), False)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """On a terminal only. It is gone before anything else is printed."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)

        def advance(work: str, done: int, total: int) -> None:
            bar.update(task, description=work, completed=done, total=total)
            if done < total:
                bar.start()
            else:
                bar.stop()

        yield advance
