import gc
import os
import random
import signal
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from unittest.mock import patch

import pytest
from hypothesis import settings

from mazeprint.cli import main
from mazeprint.render import pdf
from mazeprint.render.pdf import direct

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy's threads spin in each child process


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Spare the garbage collector, as the command line does."""
    gc.freeze()
    gc.set_threshold(200_000)


def lacking(what):
    """Skip, except in CI, where everything has to run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MAZEPRINT_PAPER", raising=False)


@pytest.fixture(autouse=True)
def same_seeds(request, monkeypatch):
    """A test that gives no seed would otherwise fail now and then, on a maze that is never seen."""
    seeds = random.Random(request.node.originalname)
    monkeypatch.setattr("mazeprint.options.maze.SystemRandom", lambda: seeds)


@pytest.fixture
def cairo():
    if pdf.writer() is direct.write:
        lacking("libcairo")


@pytest.fixture
def without_cairo(monkeypatch):
    return lambda: monkeypatch.setattr(pdf, "writer", lambda: direct.write)


@pytest.fixture(params=["cairo", "direct"])
def each_writer(request, without_cairo):
    request.getfixturevalue("cairo") if request.param == "cairo" else without_cairo()


@pytest.fixture
def run():
    """Runs the command line in a process of its own, and checks its exit status."""

    def command(*arguments, status=0, script=None, **how):
        program = ["-c", script] if script else ["-m", "mazeprint"]
        words = [sys.executable, "-X", "utf8", *program, *map(str, arguments)]
        return _checked(subprocess.run(words, capture_output=True, timeout=120, **how), status)

    return command


@pytest.fixture
def cli():
    """Runs the command line in this process, which is far quicker than `run`.

    Use `run` where the process is the point: signals, start-up, pipes and limits.
    """

    def command(*arguments, status=0):
        out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with (
            patch.object(sys, "argv", ["mazeprint", *map(str, arguments)]),
            redirect_stdout(out),
            redirect_stderr(err),
            # The command sets up its process, and that must not outlast it here.
            patch.dict(os.environ),
            patch("gc.set_threshold"),
            _signal_handlers_restored(),
        ):
            returncode = _exit_status(main)
        stdout, stderr = out.buffer.getvalue(), err.buffer.getvalue()
        return _checked(subprocess.CompletedProcess(arguments, returncode, stdout, stderr), status)

    return command


@contextmanager
def _signal_handlers_restored():
    handlers = {number: signal.getsignal(number) for number in signal.Signals}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)


def _exit_status(program):
    try:
        program()
    except SystemExit as exit:
        return exit.code or 0
    return 0


def _checked(done, status):
    done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
    assert done.returncode == status, done.err
    assert "Traceback" not in done.err
    return done
