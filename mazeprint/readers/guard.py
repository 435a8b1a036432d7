"""A process that ends a confined one if that takes too much memory, or if their parent dies.

The confined process cannot do it, since resvg holds the GIL, and a parent that is killed cannot.
"""

import os
from threading import Thread

import psutil

_WATCH_SECONDS = 0.01  # a process can take some 20 MB in this time


def guard(pid: int, megabytes: int) -> None:
    confined = psutil.Process(pid)
    parent = Thread(target=os.read, args=(0, 1), daemon=True)  # waits until the parent is gone
    parent.start()
    while parent.is_alive() and confined.memory_info().rss < megabytes * 10**6:
        parent.join(_WATCH_SECONDS)
    confined.kill()
