import asyncio
import os
from functools import partial
from threading import Event

import pytest

from mazeprint.options.service import Limits
from mazeprint.web.scheduler import Pool
from mazeprint.web.worker import UnavailableError, Worker, in_server


def test_a_dead_worker_is_replaced():
    async def wanted():
        return False

    async def scenario():
        pool = Pool(Limits(workers=1), os.getpid)
        try:
            first = await pool.run(os.getpid, wanted)
            with pytest.raises(UnavailableError, match="stopped"):
                await pool.run(partial(os._exit, 1), wanted)
            assert await pool.run(os.getpid, wanted) not in (first, os.getpid())
        finally:
            pool.close()

    asyncio.run(scenario())


KEPT = []


def keep_memory():
    KEPT.append(b"x" * 250_000_000)
    return os.getpid()


def test_a_worker_that_stays_large_is_replaced():
    worker = Worker(Limits(), os.getpid)
    try:
        assert worker.run(keep_memory, Event()) != worker.run(os.getpid, Event())
    finally:
        worker.stop()


def pids():
    return os.getpid(), in_server(os.getpid)


def test_a_worker_can_send_the_server_on_an_errand():
    worker = Worker(Limits(), os.getpid)
    try:
        own, servers = worker.run(pids, Event())
        assert own != servers == os.getpid()
    finally:
        worker.stop()
