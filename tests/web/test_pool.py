import asyncio
import os
from functools import partial

import pytest

from mazeprint.options.service import Limits
from mazeprint.web.pool import Pool
from mazeprint.web.worker import UnavailableError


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
