"""The manual's examples run, and it leaves no option out."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import mazeprint
from mazeprint.cli.commands import app
from tests.web.conftest import serving

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


def commands(program):
    lines = (line for block in blocks("sh") for line in block.splitlines())
    return list(dict.fromkeys(line for line in lines if line.startswith(program)))


@pytest.fixture(autouse=True)
def samples(own_folder):
    shutil.copytree(ROOT / "samples", "samples")


@pytest.mark.parametrize("command", commands("mazeprint "))
def test_commands(command):
    done = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
    assert done.exit_code == 0 and done.stdout


def test_requests():
    shutil.which("curl") or pytest.skip("curl is not installed")
    with serving("--workers", "1") as client:
        for command in commands("curl "):
            here = command.replace("http://127.0.0.1:8000/", str(client.base_url))
            assert subprocess.run([*shlex.split(here), "--noproxy", "*"]).returncode == 0
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split("\n")[2][:30])
def test_python(code):
    exec(code, {})
    assert list(Path().glob("*.pdf"))


def test_book_files():
    book, theme = blocks("toml")
    Path("b.toml").write_text(book, "utf-8")
    Path("t.toml").write_text(theme, "utf-8")
    assert mazeprint.book("b.toml").save() == [Path("b.pdf")]
    assert mazeprint.book(theme="t.toml", count=2, level=2).save("t.pdf") == [Path("t.pdf")]


def test_the_json_example_is_a_maze():
    (text,) = blocks("json")
    assert mazeprint.solve(text.encode()).positions == [[0, 0], [0, 1], [1, 1]]


def test_every_flag_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    flags = {flag for c in get_command(app).commands.values() for p in c.params for flag in p.opts}
    assert not [flag for flag in flags if flag.startswith("--") and f"`{flag}" not in manual]


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
