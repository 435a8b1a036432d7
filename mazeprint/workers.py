"""Sharing work among processes. The results, and their order, are those of one process."""

import gc
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from threading import Thread
from typing import Any, TypeVar

from mazeprint.errors import MazeprintError

Task = TypeVar("Task")
Result = TypeVar("Result")

# Where a process cannot be copied, each worker first spends about a second on its imports.
_START_METHOD, _START_SECONDS = ("fork", 0) if sys.platform == "linux" else ("spawn", 1)
_AHEAD = 4  # batches for each worker, so that results which wait their turn take little memory
_CELLS_AT_ONCE = 4_000_000  # so that all the workers take no more memory than the largest maze
_MOST_ON_WINDOWS = 61  # that one process can wait for

_work: Callable[[Any], Any]  # in a worker


def workers_for(asked: int, largest_cells: int) -> int:
    if sys.platform == "win32":
        asked = min(asked, _MOST_ON_WINDOWS)
    return max(1, min(asked, _CELLS_AT_ONCE // largest_cells))


def shared_out(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, batch: int = 1
) -> Generator[Result]:
    """As `map`. `work` is sent to each worker once, so it may hold much. Closing this stops them.

    The work stays in this process until it has taken as long as starting workers would. Quick tasks
    should go to them a `batch` at a time.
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
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    not_ours = set(active_children())
    pool = ProcessPoolExecutor(workers, get_context(_START_METHOD), _set_up, (work,))
    try:
        begun = deque(pool.submit(_do, tasks) for tasks in batches[: _AHEAD * workers])
        for tasks in batches[len(begun) :]:
            begun.append(pool.submit(_do, tasks))
            yield from begun.popleft().result()
        while begun:
            yield from begun.popleft().result()
    except BrokenProcessPool:
        cause = "a worker was stopped, perhaps for lack of memory; try --workers 1"
        raise MazeprintError(cause) from None
    finally:
        for worker in set(active_children()) - not_ours:
            worker.kill()  # its task could take minutes yet
        pool.shutdown(cancel_futures=True)


def _set_up(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.freeze()  # or the collector would copy the memory that it shares with its parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops us
    for number in signal.valid_signals():
        # An inherited handler's SystemExit would go to the parent as a result, and end it mutely.
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(tasks: Sequence[Any]) -> list[Any]:
    return [_work(task) for task in tasks]
