"""The service's workers are replaced when they must be, and end with their server."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from mazeprint.options.service import Limits
from mazeprint.web.scheduler import Scheduler, ServiceError
from mazeprint.workers import in_parent

KEPT = []


async def never():
    return False


def run(scheduler, job):
    with ThreadPoolExecutor() as thread:  # this one may have the browser's event loop
        return thread.submit(asyncio.run, scheduler.run(job, never)).result()


@pytest.fixture(scope="module")
def scheduler():
    with closing(Scheduler(Limits(workers=1), os.getpid)) as scheduler:
        yield scheduler


def test_a_dead_worker_is_replaced(scheduler):
    first = run(scheduler, os.getpid)
    with pytest.raises(ServiceError, match="stopped"):
        run(scheduler, partial(os._exit, 1))
    assert run(scheduler, os.getpid) not in (first, os.getpid())


def keep_memory():
    KEPT.append(b"x" * 250_000_000)
    return os.getpid()


def test_a_worker_that_stays_large_is_replaced(scheduler):
    assert run(scheduler, keep_memory) != run(scheduler, os.getpid)


def pids():
    return os.getpid(), in_parent(os.getpid)


def test_a_worker_can_call_a_function_in_the_server(scheduler):
    own, servers = run(scheduler, pids)
    assert own != servers == os.getpid()


def stall():
    print(os.getpid(), tempfile.gettempdir(), flush=True)
    time.sleep(600)


def test_a_busy_worker_ends_with_a_killed_server_and_leaves_no_file():
    script = f"from {__name__} import *; run(Scheduler(Limits(workers=1), os.getpid), stall)"
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stdout=subprocess.PIPE) as ours:
        pid, scratch = ours.stdout.readline().decode().strip().split(" ", 1)
        assert psutil.pid_exists(int(pid)) and Path(scratch).is_dir()
        ours.kill()
        ours.communicate(timeout=30)  # which ends when the worker has too
    assert not Path(scratch).exists()
