"""Queues requests for the workers and holds their jobs to the limits, so the server can answer."""

import asyncio
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from threading import Event

import psutil

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.options.service import Limits
from mazeprint.workers import Action, Pool, Result, Worker, WorkerStoppedError

# Stopping a worker costs a second of starting another, so a preview is left to finish.
_PATIENCE_SECONDS = 1
_MOST_IDLE_MEGABYTES = 200  # a fresh worker has half as many

_scratch: str | None = None  # in a worker, the temporary folder of its job


class ServiceError(MazeprintError):
    """A request failed for another reason than its options. Its code decides the HTTP status."""


class Scheduler:
    """The queue. Books never take its last slot or the last worker, which are kept for previews."""

    def __init__(self, limits: Limits, warm_up: Action) -> None:
        self._limits = limits
        self._pool = Pool(limits.workers, "spawn", partial(_warm_up, warm_up), _remove_scratch)
        book_workers = max(1, limits.workers - 1)
        self._turns = asyncio.Semaphore(limits.workers)
        self._book_turns = asyncio.Semaphore(book_workers)
        self._free_slots = {
            "any": limits.workers + limits.max_queue,
            "book": book_workers + limits.max_queue,
        }

    @contextmanager
    def slot(self, is_book: bool = False) -> Iterator[None]:
        """Hold a place in the queue, from before a request's body is read until it is answered."""
        kinds = ("any", "book") if is_book else ("any",)
        if not all(self._free_slots[kind] for kind in kinds):
            raise ServiceError("server_busy")
        temporary_root()  # where a large body waits
        for kind in kinds:
            self._free_slots[kind] -= 1
        try:
            yield
        finally:
            for kind in kinds:
                self._free_slots[kind] += 1

    async def run(
        self,
        job: Callable[[], Result],
        is_abandoned: Callable[[], Awaitable[bool]],
        is_book: bool = False,
    ) -> Result:
        """Run a job in a worker. If its client goes, it is dropped, whether waiting or begun."""
        cancelled = Event()

        async def in_turn() -> Result:
            async with self._book_turns if is_book else nullcontext(), self._turns:
                if await is_abandoned():  # as previews are, while someone types
                    raise ServiceError("request_withdrawn")
                use = partial(_run_limited, job, self._limits, cancelled)
                return await asyncio.wrap_future(self._pool.submit(use))

        work = asyncio.create_task(in_turn())
        try:
            while not (await asyncio.wait([work], timeout=_PATIENCE_SECONDS))[0]:
                if await is_abandoned():
                    raise ServiceError("request_withdrawn")
            return work.result()
        finally:
            cancelled.set()
            work.cancel()

    def close(self) -> None:
        self._pool.close()


def temporary_root() -> str:
    """Return the folder for temporary files, and make it again if a cleaner has removed it."""
    os.makedirs(root := tempfile.gettempdir(), 0o700, exist_ok=True)
    return root


def _run_limited(
    job: Callable[[], Result], limits: Limits, cancelled: Event, worker: Worker
) -> Result:
    """Run a job, and replace the worker if it dies, is cancelled or passes a limit."""
    if not worker.process.is_alive():
        worker.restart()
    worker.wait_until_ready()  # starting up is not the job's time
    if cancelled.is_set():
        raise ServiceError("request_withdrawn")
    deadline = time.monotonic() + limits.timeout

    def check() -> None:
        if cancelled.is_set():
            raise ServiceError("request_withdrawn")
        if time.monotonic() > deadline:
            raise ServiceError("server_timeout", seconds=limits.timeout)
        if _megabytes(worker) > limits.max_memory:
            raise InputError("server_memory_limit", megabytes=limits.max_memory)

    try:
        # The server owns the folder, since a worker that is killed cannot remove it.
        with tempfile.TemporaryDirectory(
            prefix="mazeprint-", dir=temporary_root(), ignore_cleanup_errors=True
        ) as scratch:
            return worker.run(partial(_run_in_worker, job, scratch), check)
    except WorkerStoppedError:
        raise ServiceError("server_worker_stopped") from None
    finally:
        # Memory that a worker keeps would count against the next request.
        if not worker.process.is_alive() or _megabytes(worker) > _MOST_IDLE_MEGABYTES:
            worker.restart()


def _megabytes(worker: Worker) -> float:
    try:
        return float(psutil.Process(worker.process.pid).memory_info().rss / 1e6)
    except psutil.Error:  # it has died, as its pipe will show
        return 0


def _run_in_worker(job: Callable[[], Result], scratch: str) -> Result:
    global _scratch
    tempfile.tempdir = _scratch = scratch
    try:
        return job()
    except (InputError, NoRouteError):
        raise
    except Exception:
        logging.getLogger("mazeprint").exception("A request failed")
        raise ServiceError("server_fault") from None
    finally:
        _remove_scratch()  # in case the server has gone


def _remove_scratch() -> None:
    if _scratch:
        shutil.rmtree(_scratch, ignore_errors=True)


def _warm_up(warm_up: Action) -> None:
    try:
        warm_up()
    except Exception:  # as on a full disk, which some requests can do without
        logging.getLogger("mazeprint").exception("A worker could not warm up")
