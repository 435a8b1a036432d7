"""The service among clients that leave, stall or ask too much, and with faults of its own."""

import json
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.cli.test_commands import posix
from tests.web.conftest import serving
from tests.web.test_api import problem

pytestmark = pytest.mark.slow

PREVIEW = "/api/maze.svg?size=3"
STALL = json.dumps({"title": "stall"}).encode()


@contextmanager
def rigged(folder, options, is_cold=True, **how):
    """A server in a folder of its own. The workers of a cold one load nothing before a job."""
    (folder / "tmp").mkdir()
    environment = {"TMPDIR": str(folder / "tmp")} | ({"COLD": "1"} if is_cold else {})
    how |= {"program": "tests.web.rigged", "environment": environment, "cwd": folder}
    with serving(*options.split(), **how) as client:
        client.folder = folder
        yield client


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """With a worker for books and one for previews, and no time limit that a test could meet."""
    options = "--workers 2 --max-queue 1 --timeout 500 --max-memory 300"
    with rigged(tmp_path_factory.mktemp("patient"), options, may_fail=True) as client:
        yield client


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """With a place for one request, and two seconds for it."""
    options = "--workers 1 --max-queue 0 --timeout 2 --max-cells 3000 --root-path /mazes"
    with rigged(tmp_path_factory.mktemp("strict"), options, is_cold=False) as client:
        yield client


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_until_stalled(client):
    wait_until((client.folder / "stalled").exists)
    (client.folder / "stalled").unlink()


@contextmanager
def posting(client, body, length=None, route="book.pdf"):
    """A request on a connection that stays open, with as much of its body as is given."""
    head = f"POST /api/{route} HTTP/1.1\r\nHost: x\r\nContent-Length: {length or len(body)}\r\n"
    form = "multipart/form-data; boundary=x"
    kind = f"Content-Type: {form if body.startswith(b'--x') else 'application/json'}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        connection.sendall((head + kind).encode() + body)
        yield connection


def test_books_leave_a_worker_for_previews_and_are_cancelled_when_their_clients_go(patient):
    book = {"count": 1, "size": 3}
    with posting(patient, STALL), posting(patient, STALL):
        wait_until_stalled(patient)
        assert "busy" in problem(patient.post("/api/book.pdf", json=book), 503)
        assert patient.get(PREVIEW).status_code == 200
    wait_until(lambda: patient.post("/api/book.json", json=book).status_code == 200)
    (patient.folder / "stalled").unlink(missing_ok=True)


def test_a_busy_server_still_answers_and_an_overdue_worker_is_replaced(strict):
    assert strict.get(PREVIEW).status_code == 200
    assert "limit is 3,000" in problem(strict.get("/api/maze.json?size=60"))
    with ThreadPoolExecutor() as threads:
        long = threads.submit(strict.post, "/api/book.pdf", json={"title": "stall"})
        wait_until_stalled(strict)
        busy = strict.get("/api/maze.json")
        assert (busy.status_code, busy.headers["retry-after"]) == (503, "5")
        assert strict.get("/healthz").status_code == strict.get("/").status_code == 200
        assert "2 seconds" in problem(long.result(), 504)
    assert strict.get(PREVIEW).status_code == 200
    assert strict.get("/openapi.json").json()["servers"] == [{"url": "/mazes"}]


@pytest.mark.parametrize("route", ["book.pdf", "solve.pdf"])
def test_a_stalled_upload_takes_a_place_and_is_timed_out(strict, route):
    with posting(strict, b"--x", length=999, route=route) as stalled:
        time.sleep(0.3)  # for it to take the only place
        assert "busy" in problem(strict.post("/api/book.pdf", json={"count": 1}), 503)
        assert stalled.makefile().read().startswith("HTTP/1.1 408")
    assert strict.get(PREVIEW).status_code == 200


@posix
@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP"])
def test_stalled_uploads_hold_little_memory_and_do_not_block_shutdown(how, tmp_path):
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}
    with rigged(tmp_path, "--workers 1 --timeout 500", **hearing) as client, ExitStack() as clients:
        client.get("/healthz")
        server = psutil.Process(client.server.pid)
        before = server.memory_info().rss
        stalled = clients.enter_context(posting(client, b"{", length=9))
        for _ in range(10):
            clients.enter_context(posting(client, bytes(15_000_000), length=19_000_000))
        assert server.memory_info().rss - before < 50_000_000
        client.server.send_signal(getattr(signal, how))
        client.server.wait(15)
        assert stalled.makefile().read().startswith("HTTP/1.1 503")


@posix
def test_a_second_ctrl_c_stops_a_busy_service_without_a_traceback(tmp_path):
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with rigged(tmp_path, "--workers 1 --timeout 500", **hearing) as client:
        client.get("/healthz")
        with posting(client, STALL):
            client.get("/healthz")
            for _ in range(2):
                time.sleep(0.5)
                client.server.send_signal(signal.SIGINT)
            assert client.server.wait(15) == 130
    assert client.log == []
    assert not any((tmp_path / "tmp").iterdir())


def test_the_service_outlives_a_fault_of_ours_and_a_request_over_the_memory_limit(patient):
    patient.get(PREVIEW)
    workers = psutil.Process(patient.server.pid).children()
    reply = patient.post("/api/book.pdf", json={"title": "crash", "names": ["Zoë"]})
    assert "log" in problem(reply, 500) and "retry-after" not in reply.headers
    assert reply.headers["cache-control"] == "no-store"
    wait_until(lambda: "ZeroDivisionError: a fault of ours\n" in patient.log)
    assert patient.get(PREVIEW).status_code == 200
    assert psutil.Process(patient.server.pid).children() == workers
    assert patient.get("/static/main.js").headers["content-type"].startswith("text/javascript")

    assert "300 MB of memory" in problem(patient.post("/api/book.pdf", json={"title": "hoard"}))
    assert patient.get(PREVIEW).status_code == 200
    assert "Zoë" not in "".join(patient.log)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="limits a running process")
def test_a_full_disk_does_not_cut_a_pdf_short(patient, cairo):
    patient.get(PREVIEW)
    with ExitStack() as limits:
        for worker in psutil.Process(patient.server.pid).children():
            usual = worker.rlimit(psutil.RLIMIT_FSIZE)
            worker.rlimit(psutil.RLIMIT_FSIZE, (1000, usual[1]))
            limits.callback(worker.rlimit, psutil.RLIMIT_FSIZE, usual)
        reply = patient.get("/api/maze.pdf?size=4&seed=1")
    assert reply.content == patient.get("/api/maze.pdf?size=4&seed=1").content
    assert reply.content.rstrip().endswith(b"%%EOF")


@posix
def test_the_service_keeps_no_file_and_outlives_a_cleaner(patient):
    root, book = patient.folder / "tmp", {"names": ["Al"], "size": 3}
    plan = patient.post("/api/plan.json", json=book).json()["plan"]
    for request in (
        lambda: patient.get("/api/maze.pdf?size=3"),
        lambda: patient.post("/api/book/1.svg", json=plan),
        lambda: patient.post("/api/book.pdf", content=json.dumps(book) + " " * 2_000_000),
        lambda: patient.get("/healthz"),
    ):
        root.rmdir()  # which fails unless it is empty
        assert request().status_code == 200
    root.rmdir()
    root.touch()
    reply = patient.get("/healthz")
    root.unlink()
    assert "temporary files" in problem(reply, 503)
