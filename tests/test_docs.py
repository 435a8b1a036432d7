"""The manual's examples run, its links work, and it leaves out no option or dependency."""

import re
import shlex
import shutil
import subprocess
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import mazeprint
from mazeprint.cli.commands import app
from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI, OTHER_SCRIPTS, SANS
from mazeprint.typeset.fonts import ROUNDED
from tests.web.conftest import serving

ROOT = Path(__file__).parent.parent
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


def commands(program):
    lines = (line for block in blocks("sh") for line in block.splitlines())
    return list(dict.fromkeys(line for line in lines if line.startswith(program)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each as the file that it leads to, and its anchor or an empty string."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path if path else page).resolve(), anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def samples(own_folder):
    shutil.copytree(ROOT / "samples", "samples")


@pytest.mark.slow
@pytest.mark.parametrize("command", [c for c in commands("mazeprint ") if c.split()[1] != "serve"])
def test_commands(samples, command):
    """`serve` never returns; test_requests starts it."""
    done = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
    assert done.exit_code == 0 and done.stdout


def test_requests(samples):
    shutil.which("curl") or pytest.skip("curl is not installed")
    with serving("--workers", "1") as client:
        for command in commands("curl "):
            here = command.replace("http://127.0.0.1:8000/", str(client.base_url))
            assert subprocess.run([*shlex.split(here), "--noproxy", "*"]).returncode == 0
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split("\n")[2][:30])
def test_python(samples, code):
    exec(code, {})
    assert list(Path().glob("*.pdf"))


def test_book_files(samples):
    book, theme, week = blocks("toml")
    assert week == Path("samples/week.toml").read_text(
        "utf-8"
    )  # which a command of the manual runs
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_links_to_every_page():
    assert not {page.resolve() for page in PAGES[1:]} - {file for file, _ in links(README)}


def test_every_dependency_is_in_the_table():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w.-]+", requirement)[0] for requirement in project["dependencies"]}
    first_cells = re.findall(r"^\|([^|]+)", prose(DOCS / "maintainers/dependencies.md"), re.M)
    listed = set(re.findall(r"`(.+?)`", "".join(first_cells)))
    assert listed == declared | {"fontpkg"}  # which fontpkg-nunito requires


def test_the_fonts_have_the_listed_checksums():
    fonts = map(Path, (SANS, EMOJI, CJK, *OTHER_SCRIPTS, ROUNDED))
    found = [f"{sha256(font.read_bytes()).hexdigest()}  {font.name}" for font in fonts]
    assert found == (DOCS / "maintainers/fonts.sha256").read_text("utf-8").splitlines()
