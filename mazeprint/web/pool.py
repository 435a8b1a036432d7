"""A fixed number of processes that do the drawing, so that the server itself always answers."""

import asyncio
import multiprocessing
import shutil
import signal
import tempfile
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from mazeprint.errors import MazeprintError
from mazeprint.options.service import Limits

Result = TypeVar("Result")


class UnavailableError(Exception):
    """The work was not done, through no fault of the request's options."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class _Worker:
    """One process. It is replaced if it dies or runs out of time."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self.warm_up = warm_up
        self.start()

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.scratch = tempfile.mkdtemp(prefix="mazeprint-")  # a killed process cannot tidy up
        self.process = context.Process(
            target=_serve, args=(theirs, self.scratch, self.warm_up), daemon=True
        )
        self.process.start()
        self.is_warm = False
        theirs.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def restart(self) -> None:
        self.stop()
        self.start()

    def run(self, job: Callable[[], Result], timeout: float) -> Result:
        if not self.process.is_alive():
            self.restart()
        try:
            self.is_warm = self.is_warm or self.pipe.recv()  # starting up is not the job's time
            self.pipe.send(job)
            answer: Any = self.pipe.recv() if self.pipe.poll(timeout) else None
        except (EOFError, OSError):
            self.restart()
            raise UnavailableError(503, "the drawing process stopped; try again") from None
        if answer is None:
            self.restart()
            raise UnavailableError(504, f"this took over {timeout:g} seconds; ask for less at once")
        if isinstance(answer, MazeprintError):
            raise answer
        result: Result = answer
        return result


def _serve(pipe: Connection, scratch: str, warm_up: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us
    tempfile.tempdir = scratch
    warm_up()
    try:
        pipe.send(True)
        while True:
            job = pipe.recv()
            try:
                pipe.send(job())
            except MazeprintError as error:
                pipe.send(error)
    except (EOFError, BrokenPipeError):  # the server has gone
        shutil.rmtree(scratch, ignore_errors=True)


class Pool:
    def __init__(self, limits: Limits, warm_up: Callable[[], object]) -> None:
        self._limits = limits
        self._workers = [_Worker(warm_up) for _ in range(limits.workers)]
        self._threads = ThreadPoolExecutor(limits.workers)  # one waits on each busy worker
        self._idle: asyncio.Queue[_Worker] = asyncio.Queue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._accepted = 0

    async def run(
        self, job: Callable[[], Result], is_abandoned: Callable[[], Awaitable[bool]]
    ) -> Result:
        if self._accepted >= self._limits.workers + self._limits.max_queue:
            raise UnavailableError(503, "the server is busy; try again in a moment")
        self._accepted += 1
        try:
            worker = await self._idle.get()
            try:
                if await is_abandoned():  # as previews are, while someone types
                    raise UnavailableError(503, "the request was withdrawn")
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(
                    self._threads, worker.run, job, self._limits.timeout
                )
            finally:
                self._idle.put_nowait(worker)
        finally:
            self._accepted -= 1

    def close(self) -> None:
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()
