"""One process that draws. It is replaced if it dies, is withdrawn, or takes too much."""

import logging
import multiprocessing
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, NamedTuple, TypeVar

import psutil

from mazeprint.errors import InputError, NoRouteError
from mazeprint.options.service import Limits

Result = TypeVar("Result")

OUR_FAULT = "this failed on the server, through no fault of the request; its log has the cause"
WITHDRAWN = "the request was withdrawn"
_MOST_IDLE = 200  # megabytes; a fresh worker has half as many
_WATCH_SECONDS = 0.01  # a process can take some 20 MB in this time

_server: Connection | None = None  # in a worker


class UnavailableError(Exception):
    """The work was not done, through no fault of the request's options."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(status, cause)
        self.status, self.cause = status, cause

    def __str__(self) -> str:
        return self.cause


class _Errand(NamedTuple):
    """What a worker asks of the server, in the middle of a job."""

    do: Callable[[], object]


def in_server(errand: Callable[[], Result]) -> Result:
    """For quick work on what all the workers share."""
    if _server is None:
        return errand()
    _server.send(_Errand(errand))
    result: Result = _server.recv()
    return result


def temporary_root() -> str:
    """The folder for temporary files, which a cleaner may have removed since it was last used."""
    os.makedirs(root := tempfile.gettempdir(), 0o700, exist_ok=True)
    return root


class Worker:
    def __init__(self, limits: Limits, warm_up: Callable[[], object]) -> None:
        self._limits, self._warm_up = limits, warm_up
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._warm_up), daemon=True)
        self._process.start()
        self._usage = psutil.Process(self._process.pid)
        self._is_warm = False
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _restart(self) -> None:
        self.stop()
        self._start()

    def wait_until_warm(self) -> None:
        with suppress(EOFError, OSError):  # `run` will find that it has died
            self._is_warm = self._is_warm or self._pipe.recv()

    def run(self, job: Callable[[], Result], withdrawn: Event) -> Result:
        if not self._process.is_alive():
            self._restart()
        self.wait_until_warm()  # starting up is not the job's time
        # It is ours to remove, since a process that is killed cannot tidy up.
        with TemporaryDirectory(
            prefix="mazeprint-", dir=temporary_root(), ignore_cleanup_errors=True
        ) as scratch:
            answer = self._answer_to(job, scratch, withdrawn)
        if isinstance(answer, Exception):
            raise answer
        result: Result = answer
        return result

    def _answer_to(self, job: Callable[[], object], scratch: str, withdrawn: Event) -> Any:
        deadline = time.monotonic() + self._limits.timeout
        try:
            self._pipe.send((job, scratch))
            while isinstance(answer := self._next_message(deadline, withdrawn), _Errand):
                self._pipe.send(answer.do())
            if self._megabytes() > _MOST_IDLE:  # or it would count against the next request
                self._restart()
        except (EOFError, OSError, psutil.Error):
            self._restart()
            raise UnavailableError(503, "the drawing process stopped; try again") from None
        except (UnavailableError, InputError):
            self._restart()
            raise
        return answer

    def _megabytes(self) -> float:
        return float(self._usage.memory_info().rss / 1e6)

    def _next_message(self, deadline: float, withdrawn: Event) -> Any:
        seconds, megabytes = self._limits.timeout, self._limits.max_memory
        while not self._pipe.poll(_WATCH_SECONDS):
            if withdrawn.is_set():
                raise UnavailableError(503, WITHDRAWN)
            if time.monotonic() > deadline:
                raise UnavailableError(
                    504, f"this took over {seconds:g} seconds; ask for less at once"
                )
            if self._megabytes() > megabytes:
                raise InputError(
                    f"this needs more than this server's limit of {megabytes:,} MB of memory; "
                    "use a smaller maze or picture"
                )
        return self._pipe.recv()


def _serve(pipe: Connection, warm_up: Callable[[], object]) -> None:
    global _server
    _server = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us
    _answer(warm_up)
    with suppress(EOFError, ConnectionError):  # the server has gone
        pipe.send(True)
        while True:
            job, scratch = pipe.recv()
            tempfile.tempdir = scratch
            answer = _answer(job)
            shutil.rmtree(scratch, ignore_errors=True)  # in case the server has gone
            pipe.send(answer)


def _answer(job: Callable[[], object]) -> object:
    try:
        return job()
    except (InputError, NoRouteError) as refusal:
        return refusal
    except Exception:
        logging.getLogger("mazeprint").exception("A request failed")
        return UnavailableError(500, OUR_FAULT)
