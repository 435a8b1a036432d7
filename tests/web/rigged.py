"""The service, with books that stall, hoard or crash when their title says so."""

import json
import mimetypes
import os
import time
from pathlib import Path


def make_book(sent, **more):
    from mazeprint.web import tasks  # late, so that a worker with no job imports nothing

    title = None if sent.is_form else json.loads(sent.book).get("title")
    if title == "stall":
        Path("stalled").touch()
        time.sleep(600)
    if title == "hoard":
        hoard = [bytes([n]) * 10**7 for n in range(50)]
        time.sleep(600)
        return hoard
    if title == "crash":
        raise ZeroDivisionError("a fault of ours")
    return tasks.make_book(sent, **more)  # which in a worker is the real one


if __name__ == "__main__":
    from mazeprint.cli import main
    from mazeprint.web import scheduler, tasks

    scheduler._MOST_IDLE_MEGABYTES = 700  # since a new worker must load and draw everything again
    tasks.make_book = make_book
    if "COLD" in os.environ:
        tasks.warm_up = os.getpid
    mimetypes.add_type("text/plain", ".js")  # as some Windows registries have it
    main()
