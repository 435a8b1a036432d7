"""The service, with books that stall, hoard or crash when their title says so."""

import json
import mimetypes
import time
from pathlib import Path

from mazeprint.cli import main
from mazeprint.web import tasks

real_make_book = tasks.make_book


def make_book(sent, **more):
    title = json.loads(sent.book).get("title")
    if title == "stall":
        with Path("stalled").open("a") as log:
            log.write("x")
        time.sleep(600)
    if title == "hoard":
        hoard = [bytes([n]) * 10**7 for n in range(50)]
        time.sleep(600)
        return hoard
    if title == "crash":
        raise ZeroDivisionError("a fault of ours")
    return real_make_book(sent, **more)


def wait_until_stalled(books=1):
    deadline = time.monotonic() + 60
    while not (Path("stalled").exists() and len(Path("stalled").read_text()) >= books):
        assert time.monotonic() < deadline
        time.sleep(0.02)


if __name__ == "__main__":
    tasks.make_book = make_book
    mimetypes.add_type("text/plain", ".js")  # as some Windows registries have it
    main()
