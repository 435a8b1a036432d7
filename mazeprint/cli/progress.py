"""Showing that a long job is under way."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(first_work: str) -> Iterator[Callable[[str, int, int], None]]:
    """On a terminal only. It is gone afterwards, so print nothing until then."""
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
