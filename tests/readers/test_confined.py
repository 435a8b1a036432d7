"""A tiny file that asks for hours or gigabytes is refused, and leaves no process behind."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from PIL import Image

import mazeprint
from mazeprint.readers import confined
from tests.limits import memory_cap
from tests.typed_pdfs import form, typed_pdf
from tests.web.conftest import serving

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">{}</svg>'
SLOW = SVG.format(
    '<filter id="f"><feMorphology radius="20"/></filter><circle r="90" filter="url(#f)"/>'
).encode()
PATTERN = (
    '<pattern id="p" width="{0}" height="{0}" patternUnits="userSpaceOnUse"><circle r="9"/>'
    '</pattern><circle r="90" fill="url(#p)"/>'
)
HUGE = SVG.format(PATTERN.format(30000)).encode()
BALL = SVG.format('<circle cx="50" cy="50" r="40"/>').encode()


def forms_within_forms():
    """A thousand million squares."""
    forms = {
        f"f{n}": form("/F Do " * 10, f"/Resources<</XObject<</F @f{n + 1}@>>>>") for n in range(9)
    }
    page = ("/F Do", "/Resources<</XObject<</F @f0@>>>>")
    return typed_pdf([page], forms | {"f9": form("0 0 9 9 re f")})


def endless_scans():
    Image.new("L", (4000, 4000)).save(file := BytesIO(), "JPEG", progressive=True)
    jpeg = file.getvalue()
    return jpeg[:-2] + jpeg[jpeg.rindex(b"\xff\xc4") : -2] * 5000 + jpeg[-2:]


def thread():
    Image.new("1", (1, 10_000_000)).save(file := BytesIO(), "PNG")
    return file.getvalue()


HASTY = """
from mazeprint.cli import main
from mazeprint.readers import confined
confined.SECONDS, confined.SECONDS_PER_MEGABYTE = 1, 0
main()
"""
PAPERBACK = "book --count 20 --size 4 --binding kdp --paper 6x9in --cover c.pdf"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("make --start-picture", lambda: SLOW, "the SVG takes over"),
        ("solve", lambda: HUGE, "the SVG takes over"),
        (f"{PAPERBACK} --cover-picture", lambda: HUGE, "the SVG takes over"),
        ("book --back", forms_within_forms, "the PDF takes over"),
        ("make --shape-file", endless_scans, "the picture takes over"),
        ("make --shape-file", thread, "200,000 pixels a side"),
    ],
    ids=["filter", "pattern", "cover", "forms", "scans", "thread"],
)
def test_a_small_file_that_asks_for_much_is_refused(run, command, content, cause):
    Path("file").write_bytes(content())
    done = run(*command.split(), "file", script=HASTY, status=2, preexec_fn=memory_cap(700))
    assert cause in done.err and os.listdir() == ["file"]


def test_memory_is_limited_where_the_system_does_not_do_it(monkeypatch):
    """With more memory this is drawn, well within the time."""
    monkeypatch.setattr(confined, "MEGABYTES", 100)
    monkeypatch.setattr(confined, "SECONDS", 100)
    opaque = PATTERN.format(400).replace('r="9"', 'r="900"')
    before = psutil.Process().children()
    with pytest.raises(mazeprint.InputError, match="or 100 MB"):
        mazeprint.solve(SVG.format(opaque).encode())
    assert psutil.Process().children() == before


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_the_drawing_ends_with_the_command(stop):
    Path("slow.svg").write_bytes(SLOW)
    patient = HASTY.replace("1, 0", "600, 0")
    with psutil.Popen(
        [sys.executable, "-c", patient, "make", "--start-picture", "slow.svg"]
    ) as cli:
        while not any(child.cpu_times().user > 0.4 for child in cli.children(recursive=True)):
            assert cli.poll() is None
            time.sleep(0.02)
        started = cli.children(recursive=True)
        getattr(cli, stop)()
        cli.wait(30)
    give_up = time.monotonic() + 30
    while any(map(is_running, started)):
        assert time.monotonic() < give_up
        time.sleep(0.02)


def test_a_script_needs_no_guard_and_is_run_once():
    Path("ball.svg").write_bytes(BALL)
    Path("scripts").mkdir()
    Path("pickle.py").write_text("raise SystemExit('a module in the current folder was run')")
    Path("scripts/mine.py").write_text(
        "import mazeprint\nprint('once')\n"
        "mazeprint.worksheet(mazeprint.generate(size=4), start_picture='ball.svg')"
    )
    assert subprocess.check_output([sys.executable, "scripts/mine.py"]).split() == [b"once"]


def test_the_service_draws_an_svg_or_refuses_it():
    with serving("--workers", "1", preexec_fn=memory_cap(2000)) as client:
        for svg, status in ((HUGE, 422), (BALL, 200)):
            reply = client.post("/api/maze.svg", data={"size": 4}, files={"start_picture": svg})
            assert reply.status_code == status
