"""How far the books that are being made have come, for a client that asks meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from mazeprint.jobs.document import Progress, no_progress
from mazeprint.workers import in_parent

HEADER = "X-Maze-Job"  # of a request: any text that its sender chose to know it by

_jobs: dict[str, dict[str, Any]] = {}  # in the server


@contextmanager
def followed(job: str | None) -> Iterator[Progress]:
    """What a worker should report to. The job is forgotten when the block ends."""
    if not job:
        yield no_progress
        return
    _jobs[job] = {}
    try:
        yield partial(_report, job)
    finally:
        _jobs.pop(job, None)


def of_job(job: str) -> dict[str, Any]:
    return _jobs.get(job, {})


def _report(job: str, work: str, done: int, total: int) -> None:
    in_parent(partial(_store, job, {"work": work, "done": done, "total": total}))


def _store(job: str, report: dict[str, Any]) -> None:
    if job in _jobs:
        _jobs[job] = report
