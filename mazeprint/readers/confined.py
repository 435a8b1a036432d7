"""Reads a file in a process of its own, with limits on time and memory.

A few bytes of SVG, PDF or JPEG can ask a library for hours or terabytes, in a call that no signal
interrupts. multiprocessing will not do: it runs the user's script again, and the service's workers
may not use it.
"""

import faulthandler
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import IO, Any, NamedTuple, TypeVar, TypeVarTuple

from mazeprint.errors import InputError, MazeprintError
from mazeprint.messages import Message

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SECONDS = 7  # for each call
SECONDS_PER_MEGABYTE = 5  # more, for the file's size
MEGABYTES = 1000
_WATCH_SECONDS = 0.01  # a process can take some 20 MB in this time


class TooHeavyError(InputError):
    """A limit was passed, and the process is gone."""


class Child(NamedTuple):
    process: Popen[bytes]
    seconds: int
    refusal: TooHeavyError

    def call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Run the function in the child. That imports its module, which should be quick to load."""
        assert self.process.stdin and self.process.stdout
        try:
            _send((self.seconds, function, arguments), self.process.stdin)
            answer: Result | Exception = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self.refusal from None
        if isinstance(answer, Exception):
            raise answer
        return answer


@contextmanager
def confined(
    data: bytes, subject: Message, cure: Message, field: str | None = None
) -> Iterator[Child]:
    """A child process to read this file, which ends with the block."""
    seconds = SECONDS + SECONDS_PER_MEGABYTE * len(data) // 10**6
    cause = Message(
        "reading_too_heavy", subject=subject, seconds=seconds, megabytes=MEGABYTES, cure=cure
    )
    with _python(f"from {__name__} import serve; serve()") as process:
        assert process.stdout
        # On Windows, the process that we started may be only a launcher for this one.
        if not (pid := process.stdout.readline().strip()).isdigit():
            raise MazeprintError("reading_not_started", python=sys.executable, subject=subject)
        with _python(f"from {__name__} import guard; guard({int(pid)}, {MEGABYTES})"):
            yield Child(process, seconds, TooHeavyError(cause, field))


@contextmanager
def _python(code: str) -> Iterator[Popen[bytes]]:
    """Start Python on this code. It finds modules where we do, and not in the current folder."""
    command = [sys.executable, "-P", "-c", code]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve() -> None:
    """Run in the child. Answer calls until the process is killed."""
    print(os.getpid(), flush=True)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints is taken for an answer
    while True:
        seconds, function, arguments = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)  # the one timer that needs no GIL
        _send(_answer(function, arguments), answers)
        faulthandler.cancel_dump_traceback_later()


def _answer(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except InputError as refusal:
        return refusal
    except MemoryError:
        raise
    except Exception:
        return RuntimeError(traceback.format_exc())


def guard(pid: int, megabytes: int) -> None:
    """Run in a third process. Kill the child if it takes too much memory, or its parent dies.

    The child cannot do this, since resvg holds the GIL, and neither can a parent that is killed.
    """
    import psutil

    child = psutil.Process(pid)
    parent = Thread(target=os.read, args=(0, 1), daemon=True)  # waits until the parent is gone
    parent.start()
    while parent.is_alive() and child.memory_info().rss < megabytes * 10**6:
        parent.join(_WATCH_SECONDS)
    child.kill()
