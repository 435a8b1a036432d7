"""A fixed number of workers and a queue for them, so that the server itself always answers."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from threading import Event

from mazeprint.options.service import Limits
from mazeprint.web.worker import WITHDRAWN, Result, UnavailableError, Worker, temporary_root

# Stopping a worker costs a second of starting another, so a preview is left to finish.
_PATIENCE_SECONDS = 1


class Pool:
    """Books never take the last worker or the last place, which are kept for quick work."""

    def __init__(self, limits: Limits, warm_up: Callable[[], object]) -> None:
        self._workers = [Worker(limits, warm_up) for _ in range(limits.workers)]
        self._threads = ThreadPoolExecutor(2 * limits.workers)  # to run each, and to take it back
        # The worker that drew last still has the shapes that someone is working on.
        self._idle: asyncio.Queue[Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        book_workers = max(1, limits.workers - 1)
        self._book_turns = asyncio.Semaphore(book_workers)
        self._places = {
            "any": limits.workers + limits.max_queue,
            "book": book_workers + limits.max_queue,
        }

    @contextmanager
    def place(self, is_book: bool = False) -> Iterator[None]:
        """A request holds one from before its body is read until it has its answer."""
        kinds = ("any", "book") if is_book else ("any",)
        if not all(self._places[kind] for kind in kinds):
            raise UnavailableError(503, "the server is busy; try again in a moment")
        temporary_root()  # where a large body waits
        for kind in kinds:
            self._places[kind] -= 1
        try:
            yield
        finally:
            for kind in kinds:
                self._places[kind] += 1

    async def run(
        self,
        job: Callable[[], Result],
        is_abandoned: Callable[[], Awaitable[bool]],
        is_book: bool = False,
    ) -> Result:
        """Work whose client has gone is dropped, whether it is waiting or under way."""
        work = asyncio.create_task(self._run(job, is_abandoned, is_book))
        try:
            while not (await asyncio.wait([work], timeout=_PATIENCE_SECONDS))[0]:
                if await is_abandoned():
                    raise UnavailableError(503, WITHDRAWN)
            return work.result()
        finally:
            work.cancel()

    async def _run(
        self, job: Callable[[], Result], is_abandoned: Callable[[], Awaitable[bool]], is_book: bool
    ) -> Result:
        async with self._book_turns if is_book else nullcontext():
            worker = await self._idle.get()
            loop, withdrawn = asyncio.get_running_loop(), Event()
            running: Future[Result] | None = None
            try:
                if await is_abandoned():  # as previews are, while someone types
                    raise UnavailableError(503, WITHDRAWN)
                running = self._threads.submit(worker.run, job, withdrawn)
                return await asyncio.wrap_future(running)
            finally:
                withdrawn.set()
                self._threads.submit(self._take_back, worker, running, loop)

    def _take_back(
        self, worker: Worker, running: Future[Result] | None, loop: asyncio.AbstractEventLoop
    ) -> None:
        """Once it is ready for work, so that no request waits for a start while others are idle."""
        wait([running] if running else [])
        worker.wait_until_warm()
        loop.call_soon_threadsafe(self._idle.put_nowait, worker)

    def close(self) -> None:
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()
