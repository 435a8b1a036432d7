import os
import subprocess
import sys

import pytest
from hypothesis import settings

from mazeprint.render import pdf
from mazeprint.render.pdf import direct

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def lacking(what):
    """Skip, except in CI, where everything has to run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MAZEPRINT_PAPER", raising=False)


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
    def command(*arguments, status=0, script=None, **how):
        program = ["-c", script] if script else ["-m", "mazeprint"]
        words = [sys.executable, "-X", "utf8", *program, *map(str, arguments)]
        done = subprocess.run(words, capture_output=True, timeout=120, **how)
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert done.returncode == status, done.err
        assert "Traceback" not in done.err
        return done

    return command
