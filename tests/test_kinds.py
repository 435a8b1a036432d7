"""A new kind of puzzle is one folder and one row, as docs/maintainers/changing.md says."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import mazeprint
from mazeprint import puzzles
from mazeprint.frozen.build import build, checked
from mazeprint.frozen.ids import from_id, to_id
from tests.web.conftest import serving

COMMANDS = """
import shlex, sys
from mazeprint.cli import main

for line in sys.stdin:
    sys.argv[1:] = shlex.split(line)
    try:
        main()
    except SystemExit as exit:
        print(exit.code or 0)
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A folder with a copy of the package, which has `example_kind` as one more kind."""
    folder = tmp_path_factory.mktemp("extended")
    package = shutil.copytree(Path(mazeprint.__file__).parent, folder / "mazeprint")
    shutil.copytree(Path(__file__).with_name("example_kind"), package / "puzzles" / "coins")
    table = package / "puzzles" / "__init__.py"
    text = table.read_text("utf-8").replace("puzzles import ", "puzzles import coins, ")
    text = text.replace("\n)\n", "\n    coins.KIND,\n)\n", 1)
    table.write_text(text.replace("Keywords(", "Keywords(coins.Keywords, "), "utf-8")
    return folder


def python(folder, script, given=""):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    command = [sys.executable, "-X", "utf8", "-c", script]
    done = subprocess.run(
        command, input=given, env=environment, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done


def statuses_and_errors(folder, *commands):
    done = python(folder, COMMANDS, "\n".join(commands))
    return [int(line) for line in done.stdout.splitlines() if line.isdigit()], done.stderr


def id_with_coins():
    plain = from_id(mazeprint.generate(size=5, seed=1).id)
    return to_id(checked(build(replace(plain, puzzle=65))).recipe)


def groups(svg):
    return {group.get("class") or group.get("id") for group in ElementTree.parse(svg).iter()}


def test_on_the_command_line(extended):
    id = id_with_coins()
    statuses, errors = statuses_and_errors(
        extended,
        "make --puzzle coins --size 5 --seed 1 -o named.json",
        "make --coin-value 5 --size 5 --seed 1 --lang fr -o implied.pdf",
        f"key {id} -o key.svg",
        "make --puzzle coins --loops 10",
        "make --coin-value 5 --lesson add:9",
        "solve named.json",
    )
    assert [bool(status) for status in statuses] == [False] * 3 + [True] * 3
    made = json.loads(Path("named.json").read_text())
    assert (made["id"], made["puzzle"], made["coins"]) == (id, "coins", list(range(1, 25, 3)))
    printed = PdfReader("implied.pdf").pages[0].extract_text()
    assert "Chacune vaut 5." in printed and id in printed
    assert {"coins", "route"} <= groups("key.svg")
    assert "more than one total" in errors
    assert sorted(os.listdir()) == ["implied.pdf", "key.svg", "named.json"]


def test_in_a_book_file_and_its_saved_plan(extended):
    Path("book.toml").write_text(
        "seed = 1\nsize = 4\ncount = 2\n"
        "[[section]]\ncoin_value = 5\n[[section]]\npuzzle = 'coins'\n[[section]]\npuzzle = 'maze'\n"
    )
    statuses, _ = statuses_and_errors(
        extended,
        "book book.toml --save-plan plan.toml -o first.pdf",
        "book plan.toml -o again.pdf",
        "book plan.toml --reroll 1 -o rerolled.pdf",
    )
    assert statuses == [0, 0, 0]
    first, again, rerolled = (
        [page.extract_text() for page in PdfReader(f"{name}.pdf").pages[1:7]]
        for name in ("first", "again", "rerolled")
    )
    assert first == again and first[1:] == rerolled[1:] and first[0] != rerolled[0]
    for pages in (first, rerolled):
        assert [re.findall(r"worth (\d)", page) for page in pages] == [*map(list, "5511"), [], []]


def test_in_python(extended):
    script = """
import inspect, mazeprint
coins, plain = mazeprint.generate(coin_value=2, level=1, seed=1), mazeprint.generate(level=1)
print(coins.puzzle, bool(coins.coins), plain.puzzle, plain.coins)
print("coin_value" in inspect.signature(mazeprint.book).parameters)
"""
    assert python(extended, script).stdout.split() == ["coins", "True", "maze", "[]", "True"]


def test_over_http_and_in_the_menu_of_the_page(extended):
    with serving("--workers", "1", cwd=extended) as client:
        made = client.get("/api/maze.json", params={"coin_value": 2, "size": 4}).json()
        refusal = client.get("/api/maze.json", params={"puzzle": "coins", "loops": 5}).json()
        menu = client.get("/static/menus.json").json()["puzzles"]["coins"]
    assert list(menu["options"]) == ["coin_value"]
    assert menu["takes"] == {"level": [*range(1, 11)], "loops": []}
    assert made["puzzle"] == "coins" and made["coins"]
    assert refusal["detail"][0]["type"] == "coins_need_one_way"


def test_the_id_of_a_kind_from_a_later_release_is_refused():
    id = id_with_coins()
    with pytest.raises(mazeprint.InputError) as caught:
        mazeprint.generate(id=id)
    assert caught.value.code == "id_of_unknown_puzzle"


def test_each_kind_has_a_folder_a_name_and_a_number_of_its_own():
    folders = Path(puzzles.__file__).parent.glob("*/functions.py")
    assert sorted(kind.name for kind in puzzles.KINDS) == sorted(f.parent.name for f in folders)
    assert len({kind.number for kind in puzzles.KINDS}) == len(puzzles.KINDS)
