"""A long book uses every core, and is the same book."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import mazeprint
from mazeprint import workers

pytestmark = pytest.mark.slow

linux = pytest.mark.skipif(sys.platform != "linux", reason="counts on workers that start at once")
NAMES = ["Al", "Bo", "Cy"]


@pytest.fixture
def pools(monkeypatch):
    """A record of the pools that were started."""
    started, in_processes = [], workers._in_processes
    monkeypatch.setattr(workers, "_START_SECONDS", 0)
    monkeypatch.setattr(workers, "_in_processes", lambda *a: started.append(a) or in_processes(*a))
    return started


def files_of(folder, format="pdf", **options):
    Path(folder).mkdir()
    document = mazeprint.book(seed=3, dpi=20, **options)
    paths = document.save(f"{folder}/book.{format}")
    return document.notes, {path.name: path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    "options",
    [
        {"count": 12, "level": "1-4", "binding": "fold"},
        {"count": 12, "level": 1, "grid": "circle", "format": "zip"},
        {"count": 4, "level": 2, "lesson": "spell:{name}", "names": NAMES, "format": "svg"},
        {"section": [{"count": 6, "size": 3}, {"count": 6, "level": 2, "shape": "heart"}]},
    ],
    ids=str,
)
def test_the_bytes_are_those_of_one_process(options, pools):
    alone = files_of("alone", **options)
    assert not pools
    assert files_of("shared", workers=3, **options) == alone
    assert len(pools) >= 2  # to choose the mazes, and to draw them


def test_where_workers_start_afresh(pools, monkeypatch):
    monkeypatch.setattr(workers, "_START_METHOD", "spawn")
    options = {"count": 11, "level": 2, "start_icon": "🐭"}
    assert files_of("shared", workers=2, **options) == files_of("alone", **options)
    assert len(pools) == 2


def test_a_workers_refusal_names_its_maze(pools):
    sections = [
        {"count": 11, "level": 1},
        {"count": 1, "size": 3, "shape_text": "Emma"},
    ]
    with pytest.raises(mazeprint.InputError, match=r"section 2: size: 3x3 is too small"):
        mazeprint.book(section=sections, workers=2)
    assert pools


def test_huge_mazes_are_made_one_at_a_time():
    assert [workers.workers_for(8, cells) for cells in (500, 10**6, 4 * 10**6)] == [8, 4, 1]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert workers.workers_for(256, 500) == 61


@linux
@pytest.mark.parametrize(
    ("victim", "how", "status", "said"),
    [
        ("parent", signal.SIGINT, 130, ""),
        ("parent", signal.SIGKILL, -9, ""),
        ("worker", signal.SIGKILL, 1, "a worker was stopped"),
        ("worker", signal.SIGTERM, 1, "a worker was stopped"),
    ],
)
def test_no_worker_outlives_the_command(victim, how, status, said):
    arguments = "book --count 2000 --level 10 --workers 2 -o b.pdf"
    with subprocess.Popen(
        [sys.executable, "-m", "mazeprint", *arguments.split()],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while len(children := psutil.Process(command.pid).children()) < 2:
            assert command.poll() is None
            time.sleep(0.02)
        while children[0].num_threads() < 2:  # and so has yet to begin its work
            time.sleep(0.02)
        time.sleep(0.05)
        os.kill(command.pid if victim == "parent" else children[0].pid, how)
        complaint = command.communicate(timeout=30)[1]  # which ends when the workers have too
    assert command.returncode == status and not os.listdir()
    assert said in complaint and "Traceback" not in complaint
