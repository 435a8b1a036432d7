"""The pool of worker processes that both long books and the web service use.

multiprocessing and concurrent.futures are imported late, since most commands start no worker.
"""

import gc
import os
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from queue import LifoQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mazeprint.errors import MazeprintError

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")
Action = Callable[[], object]

# Where a process cannot be forked, each worker first spends about a second on its imports.
_START_METHOD, _START_SECONDS = ("fork", 0) if sys.platform == "linux" else ("spawn", 1)
_AHEAD = 4  # batches for each worker, so that results which wait their turn take little memory
_CELLS_AT_ONCE = 4_000_000  # so that all the workers take no more memory than the largest maze
_MOST_ON_WINDOWS = 61  # as in Python's own pools
_CHECK_SECONDS = 0.01  # a process can take some 20 MB in this time

# These are set only in a worker.
_parent: "Connection | None" = None
_work: Callable[[Any], Any]


def workers_for(asked: int, largest_cells: int) -> int:
    """Return how many of the workers asked for may make a book with a maze of this size."""
    if sys.platform == "win32":
        asked = min(asked, _MOST_ON_WINDOWS)
    return max(1, min(asked, _CELLS_AT_ONCE // largest_cells))


def shared_out(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, batch: int = 1
) -> Generator[Result]:
    """A parallel `map`, with the results in order. Closing the generator stops the workers.

    `work` is sent to each worker once, so it may be large. It stays in this process until it has
    taken as long as starting workers would. Quick tasks should go to them a `batch` at a time.
    """
    spent = 0.0
    for done, task in enumerate(tasks):
        if workers > 1 and spent >= _START_SECONDS and len(tasks) - done > 2 * batch:
            batches = [tasks[start : start + batch] for start in range(done, len(tasks), batch)]
            yield from _in_processes(work, batches, min(workers, len(batches)))
            return
        began = time.perf_counter()
        result = work(task)
        spent += time.perf_counter() - began
        yield result


def _in_processes(
    work: Callable[[Task], Result], batches: list[Sequence[Task]], workers: int
) -> Iterator[Result]:
    with closing(Pool(workers, _START_METHOD, partial(_set_work, work))) as pool:
        begun: deque[Future[list[Result]]] = deque()
        for tasks in batches:
            begun.append(pool.submit(partial(Worker.run, job=partial(_do_batch, tasks))))
            if len(begun) > _AHEAD * workers:
                yield from begun.popleft().result()
        while begun:
            yield from begun.popleft().result()


def _set_work(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work


def _do_batch(tasks: Sequence[Any]) -> list[Any]:
    return [_work(task) for task in tasks]


class WorkerStoppedError(MazeprintError):
    """A worker's process ended before it had answered."""


class Pool:
    """A fixed number of workers, and a thread for each that waits for its answer.

    A worker calls `set_up` when it starts, and `clean_up` if it ends because its parent has.
    """

    def __init__(
        self, size: int, start_method: str, set_up: Action, clean_up: Action | None = None
    ) -> None:
        from concurrent.futures import ThreadPoolExecutor

        # They start before any thread does, since forking among threads is unsafe.
        self._workers = [Worker(start_method, set_up, clean_up) for _ in range(size)]
        # The worker that was used last is used next, since it has the latest shapes cached.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._users, self._waiters = ThreadPoolExecutor(size), ThreadPoolExecutor(size)

    def submit(self, use: Callable[["Worker"], Result]) -> "Future[Result]":
        """Call `use` in a thread, with the next idle worker."""
        return self._users.submit(self._lend, use)

    def _lend(self, use: Callable[["Worker"], Result]) -> Result:
        worker = self._idle.get()
        try:
            return use(worker)
        finally:
            if worker.is_ready:
                self._idle.put(worker)
            else:  # it was restarted, and no job should wait for that while others are idle
                self._waiters.submit(self._return_when_ready, worker)

    def _return_when_ready(self, worker: "Worker") -> None:
        worker.wait_until_ready()
        self._idle.put(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()  # its job could take minutes yet
        self._users.shutdown(cancel_futures=True)
        self._waiters.shutdown()
        for worker in self._workers:
            worker.stop()


class Worker:
    """A process that runs one job at a time."""

    def __init__(self, start_method: str, set_up: Action, clean_up: Action | None) -> None:
        from multiprocessing import get_context

        self._context: Any = get_context(start_method)
        self._actions = set_up, clean_up
        self._start()

    def _start(self) -> None:
        self._pipe, theirs = self._context.Pipe()
        self.process = self._context.Process(
            target=_serve, args=(theirs, *self._actions), daemon=True
        )
        self.process.start()
        self.is_ready = False
        theirs.close()

    def wait_until_ready(self) -> None:
        with suppress(EOFError, OSError):  # `run` will find that it has died
            self.is_ready = self.is_ready or self._pipe.recv()

    def run(self, job: Callable[[], Result], check: Action | None = None) -> Result:
        """Return what the job returns in the process, or raise what it raises.

        `check` is called a hundred times a second meanwhile. If it raises, the process is killed.
        """
        self.wait_until_ready()
        try:
            self._pipe.send(job)
            while isinstance(answer := self._receive(check), _ParentCall):
                self._pipe.send(answer.function())
        except Exception as error:
            self.stop()
            if isinstance(error, EOFError | OSError):
                raise WorkerStoppedError("worker_stopped") from None
            raise
        if isinstance(answer, Exception):
            raise answer
        result: Result = answer
        return result

    def _receive(self, check: Action | None) -> Any:
        while check and not self._pipe.poll(_CHECK_SECONDS):
            check()
        return self._pipe.recv()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def restart(self) -> None:
        self.stop()
        self._start()


class _ParentCall(NamedTuple):
    function: Action


def in_parent(function: Callable[[], Result]) -> Result:
    """Call a quick function in the pool's own process, to reach data that its workers share."""
    if _parent is None:
        return function()
    _parent.send(_ParentCall(function))
    result: Result = _parent.recv()
    return result


def _serve(pipe: "Connection", set_up: Action, clean_up: Action | None) -> None:
    """The main function of a worker's process."""
    global _parent
    _parent = pipe
    gc.freeze()  # or the collector would copy the memory that a fork shares with its parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops us
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # a fork inherits its parent's handlers
            signal.signal(number, signal.SIG_DFL)
    Thread(target=_end_with_parent, args=(clean_up,), daemon=True).start()
    set_up()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        pipe.send(True)
        while True:
            pipe.send(_result_or_error(pipe.recv()))


def _end_with_parent(clean_up: Action | None) -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        if clean_up:
            clean_up()
        os._exit(1)


def _result_or_error(job: Action) -> object:
    try:
        return job()
    except Exception as error:
        if not isinstance(error, MazeprintError):
            error.add_note(traceback.format_exc())  # pickling drops the traceback
        return error
