"""The service among clients that leave, stall or ask too much, and with faults of its own."""

import json
import signal
import socket
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.cli.test_commands import posix
from tests.web.conftest import serving
from tests.web.rigged import wait_until_stalled
from tests.web.test_api import problem

PREVIEW = "/api/maze.svg?size=3"
STALL = json.dumps({"title": "stall"}).encode()


def rigged(options, **how):
    return serving(*options.split(), program="tests.web.rigged", **how)


@contextmanager
def posting(client, body, length=None, route="book.pdf"):
    """A request on a connection that stays open, with as much of its body as is given."""
    head = f"POST /api/{route} HTTP/1.1\r\nHost: x\r\nContent-Length: {length or len(body)}\r\n"
    form = "multipart/form-data; boundary=x"
    kind = f"Content-Type: {form if body.startswith(b'--x') else 'application/json'}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        connection.sendall((head + kind).encode() + body)
        yield connection


def test_work_whose_client_has_gone_is_cancelled():
    with rigged("--workers 1 --timeout 500") as client:
        with posting(client, STALL), posting(client, STALL):
            wait_until_stalled()
        assert client.get(PREVIEW).status_code == 200


def test_books_leave_a_worker_and_a_place_for_previews():
    with rigged("--workers 2 --max-queue 1 --timeout 500") as client, ExitStack() as clients:
        for _ in range(2):
            clients.enter_context(posting(client, STALL))
        wait_until_stalled()
        assert "busy" in problem(client.post("/api/book.pdf", json={"count": 1}), 503)
        assert client.get(PREVIEW).status_code == 200


def test_a_stalled_upload_takes_a_place_and_is_timed_out():
    with rigged("--workers 1 --max-queue 1 --timeout 2") as client:
        assert client.get(PREVIEW).status_code == 200
        with (
            posting(client, b"--x", length=999, route="book.pdf") as book,
            posting(client, b"--x", length=999, route="solve.pdf") as maze,
        ):
            time.sleep(0.3)  # there are two places, so it is busy only if each has taken one
            assert "busy" in problem(client.post("/api/book.pdf", json={"count": 1}), 503)
            for stalled in (book, maze):
                assert stalled.makefile().read().startswith("HTTP/1.1 408")
        assert client.get(PREVIEW).status_code == 200


@posix
@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP"])
def test_stalled_uploads_hold_little_memory_and_do_not_block_shutdown(how):
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}
    with rigged("--workers 1 --timeout 500", **hearing) as client, ExitStack() as clients:
        client.get(PREVIEW)
        server = psutil.Process(client.server.pid)
        before = server.memory_info().rss
        stalled = clients.enter_context(posting(client, b"{", length=9))
        for _ in range(10):
            clients.enter_context(posting(client, bytes(15_000_000), length=19_000_000))
        assert server.memory_info().rss - before < 50_000_000
        client.server.send_signal(getattr(signal, how))
        client.server.wait(15)
        assert stalled.makefile().read().startswith("HTTP/1.1 503")


def test_the_service_outlives_a_fault_of_ours_and_a_request_over_the_memory_limit():
    log = {"logs": "ZeroDivisionError: a fault of ours", "hides": "Zoë"}
    with rigged("--workers 1 --max-memory 300", **log) as client:
        client.get(PREVIEW)
        workers = psutil.Process(client.server.pid).children()
        reply = client.post("/api/book.pdf", json={"title": "crash", "names": ["Zoë"]})
        assert "log" in problem(reply, 500) and "retry-after" not in reply.headers
        assert client.get(PREVIEW).status_code == 200
        assert psutil.Process(client.server.pid).children() == workers
        assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")

        assert "300 MB of memory" in problem(client.post("/api/book.pdf", json={"title": "hoard"}))
        assert client.get(PREVIEW).status_code == 200


@posix
def test_a_full_disk_does_not_cut_a_worksheet_short(cairo):
    from tests.cli.test_saving import files_of_at_most

    small = files_of_at_most(20_480)["preexec_fn"]
    with serving("--workers", "1", preexec_fn=small) as client:
        reply = client.get("/api/maze.pdf?size=4&seed=1")
        assert len(reply.content) > 20_480 and reply.content.endswith(b"%%EOF\n")


@posix
def test_the_service_keeps_no_file_and_outlives_a_cleaner(monkeypatch):
    (root := Path("tmp").absolute()).mkdir()
    monkeypatch.setenv("TMPDIR", str(root))
    book = {"names": ["Al"], "level": 1}
    with serving("--workers", "1") as client:
        plan = client.post("/api/plan.json", json=book).json()["plan"]
        for request in (
            lambda: client.get("/api/maze.pdf?size=3"),
            lambda: client.post("/api/book/1.svg", json=plan),
            lambda: client.post("/api/book.pdf", content=json.dumps(book) + " " * 2_000_000),
            lambda: client.get("/healthz"),
        ):
            root.rmdir()  # which fails unless it is empty
            assert request().status_code == 200
        root.rmdir()
        root.touch()
        assert "temporary files" in problem(client.get("/healthz"), 503)
