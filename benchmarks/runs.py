"""Running a command, and measuring its time and memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_GLANCE_SECONDS = 0.05
_RUSAGE_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes
# An installed package has its bytecode, as the peers do.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Run(NamedTuple):
    seconds: float
    megabytes: float


def ours(arguments: str) -> list[str]:
    return [sys.executable, "-m", "mazeprint", *arguments.split()]


def start(command: list[str], folder: Path, stderr: int = subprocess.DEVNULL) -> subprocess.Popen:
    return subprocess.Popen(
        command, cwd=folder, env=_ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=stderr, text=True
    )


def seconds_of(command: list[str], folder: Path) -> float:
    began = time.perf_counter()
    if start(command, folder).wait():
        raise SystemExit(f"failed: {' '.join(command)}")
    return time.perf_counter() - began


def watched(command: list[str], folder: Path) -> Run:
    """The memory is the peak of the process with its workers. Watching costs a little time."""
    began, peak = time.perf_counter(), 0.0
    process = start(command, folder)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, megabytes_of(process.pid))
        time.sleep(_GLANCE_SECONDS)
    _, status, usage = ended
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Run(time.perf_counter() - began, max(peak, usage.ru_maxrss * _RUSAGE_UNIT / 1e6))


def megabytes_of(pid: int) -> float:
    """Resident in the process and its workers. What they share is counted for each."""
    with suppress(psutil.Error):  # one of them has just ended
        process = psutil.Process(pid)
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e6
    return 0
