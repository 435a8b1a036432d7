import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from pypdf import PdfReader

import mazeprint
from tests.ink import raster

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, terminals and limits")


def test_make_then_key_and_id(run, cli):
    made = run("make")
    (name,) = made.out.split()
    id, seed = re.fullmatch(r"Maze (\S+), level 5, seed (\d+)\.\s*", made.err).groups()
    assert name == f"maze-{id}.pdf" and len(PdfReader(name).pages) == 2

    assert cli("key", *id.lower().split("-")).out.strip() == f"maze-{id}-key.pdf"
    assert (raster(f"maze-{id}-key.pdf") == raster(name, 1)).all()
    for again in (["--id", id], ["--seed", seed]):
        assert cli("make", *again, "-o", "-", "--format", "PDF").stdout == Path(name).read_bytes()
    assert (
        mazeprint.worksheet(mazeprint.generate(seed=int(seed))).to_bytes()
        == Path(name).read_bytes()
    )


def test_standard_output_carries_only_the_data(cli):
    done = cli("make", "--size", "20×30", "--no-footer", "-o", "-", "--format", "json")
    assert len(json.loads(done.out)["cells"]) == 600
    assert not os.listdir()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("make --size 0", "--size: 0 has no cells"),
        ("make --size 20y30", "such as 20x30"),
        ("make --size 99999x99999", "4,000,000"),
        ("make --paper a9", "not a known paper"),
        ("make --size 2000 -o m.docx", "must end in"),
        ("make --size 2000 --margin 12cm", "leaves no room"),
        ("make --margin 12", "give a unit"),
        ("make --size 2000 -o nowhere/m.pdf", "no folder nowhere"),
        ("make --level 11", "the most is 10"),
        ("make --key page -o m.svg", "only a PDF"),
        ("make -o -", "--format"),
        ("make --wall-width 3cm", "fill the corridors"),
        ("make --start-icon tree.png", "--start-icon: 'tree.png' is the name of a file"),
        ("book --finish-icon pictures/A-long-name.JPG", "is the name of a file"),
        ("make --colour red", "--colour"),
        ("make --shape snowman", "give a word or an emoji to --shape-text"),
        ("make --shape hart", "Did you mean heart?"),
        ("key 1234-5678-9ABC-DEFG", "mistyped"),
        ("book missing.toml", "cannot read"),
        ("book --names Aiden,Jo", "save the names in a text file"),
        ("solve missing.txt", "cannot read"),
    ],
)
def test_a_wrong_request(cli, arguments, cause):
    done = cli(*arguments.split(), status=2)
    assert cause in re.sub(r"\x1b\[[\d;]*m", "", done.err)
    assert not done.out and not os.listdir()


def test_a_paper_may_be_named_with_its_country(cli):
    cli("make", "--size", 3, "--paper", "US Letter", "-o", "m.pdf")
    assert PdfReader("m.pdf").pages[0].mediabox[2:] == [612, 792]
    assert "give the .toml file" in cli("book", "--exclude", "m.pdf", status=2).err


def test_solve(cli):
    Path("grid.txt").write_text("####\n#S.#\n##E#\n####")
    done = cli("solve", "grid.txt", "--print-route")
    assert json.loads(done.out) == [[1, 1], [1, 2], [2, 2]]
    assert "'#' as wall" in done.err and os.listdir() == ["grid.txt"]
    assert cli("solve", "grid.txt").out.strip() == "grid-key.pdf"
    assert len(PdfReader("grid-key.pdf").pages) == 1
    assert json.loads(cli("solve", "grid.txt", "--print-route", "-o", "r.json").out)
    assert json.loads(Path("r.json").read_text()) == {
        "format": 1,
        "start": [1, 1],
        "finish": [2, 2],
        "positions": [[1, 1], [1, 2], [2, 2]],
    }
    assert "one of the inputs" in cli("solve", "grid.txt", "-o", "grid.txt", status=2).err
    Path("grid.txt").write_text("#####\n#S#E#\n#####")
    assert "no route" in cli("solve", "grid.txt", status=1).err


def test_a_book_is_silent_in_a_pipe(run):
    done = run("book", "--count", 2, "--seed", 7)
    assert (done.out.strip(), done.err) == ("maze-book-7.pdf", "")


@posix
@pytest.mark.parametrize(
    ("arguments", "work"), [("book --count 3", b"Drawing pages"), ("make", b"Making the maze")]
)
def test_progress_shows_on_a_terminal(arguments, work):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "mazeprint", *arguments.split(), "-o", "b.pdf"]
    terminal = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stderr=theirs, stdout=subprocess.PIPE, env=terminal) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end is closed
            while more := os.read(ours, 4096):
                shown += more
        assert process.stdout.read() == b"b.pdf\n"
    os.close(ours)
    assert work in shown


def test_the_key_of_a_scene_says_how_to_get_its_own_hero(cli):
    id = mazeprint.generate(scene="farm", level=1, seed=1).id
    assert "give its --theme" in cli("key", id).err
    assert not cli("key", id, "--start-icon", "🦖").err


def test_help_and_version(cli):
    assert cli("--version").out.strip() == f"mazeprint {mazeprint.__version__}"
    shown = cli("make", "--help").out
    order = (
        "Usual options",
        "--level",
        "--lesson ",
        "--output",
        "--pairs",
        "Which maze",
        "--algorithm",
        "Examples",
    )
    places = [re.sub(r"\x1b\[[\d;]*m", "", shown).index(part) for part in order]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("make --help", 0),
        ("make --level 11", 2),
        ("make --paper a9", 2),
        ("make --lesson times:x", 2),
        ("make -o m.docx", 2),
        ("book --count 0", 2),
        ("solve m.txt --start here", 2),
    ],
)
def test_help_and_refusals_wait_for_no_large_library(arguments, status):
    assert not imported_by(arguments, status) & {"numpy", "cairocffi", "scipy", "fastapi"}


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        ("make", {"scipy", "shapely", "fontTools", "fastapi"}),
        ("make --scene sea", {"scipy", "cairocffi", "fastapi"}),
        ("book --count 2", {"scipy", "shapely", "cairocffi", "svgwrite", "fastapi"}),
    ],
)
def test_a_usual_job_imports_only_what_it_needs(arguments, needless, tmp_path):
    assert not imported_by(f"{arguments} -o m.pdf", 0, tmp_path) & needless


def imported_by(arguments, status, folder=None):
    command = [sys.executable, "-X", "importtime", "-m", "mazeprint", *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    imported = set(re.findall(r"(?m)^import time:.*\| +(\w+)", done.stderr))
    assert done.returncode == status and "typer" in imported
    return imported
