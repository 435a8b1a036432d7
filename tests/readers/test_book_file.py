import json
from pathlib import Path

import pytest

import mazeprint

BOOK = """title = "Été"
size = "4x5"
count = 1
seed = 3

[[section]]
title = "One"

[[section]]
title = "Two"
level = 2
grid = "hex"
"""


def mazes(content, **flags):
    Path("b.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return json.loads(mazeprint.book("b.toml", **flags).to_bytes("json"))["mazes"]


def test_nearer_settings_win():
    one, two = mazes(BOOK)
    assert (len(one["cells"]), two["stats"]["level"]) == (20, 2)
    one, two = mazes(BOOK, level=4, grid="triangle")
    assert [(m["stats"]["level"], m["grid"]) for m in (one, two)] == [(4, "triangle"), (2, "hex")]


@pytest.mark.parametrize(
    "content",
    [
        BOOK.encode("utf-8-sig"),
        BOOK.encode("utf-16"),
        BOOK.replace("\n", "\r\n").encode("cp1252"),
        BOOK.replace("grid", "Grid").replace("hex", "HEX"),
    ],
    ids=range(4),
)
def test_however_it_was_saved(content):
    assert mazes(content) == mazes(BOOK)
    assert 'aria-label="Été"' in mazeprint.book("b.toml")._repr_svg_()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (("grid", "gird"), r"b\.toml, section 2 \('Two'\): gird: .*Did you mean grid\?"),
        (('"hex"', '"hexx"'), r"section 2 \('Two'\): grid: .*Did you mean hex\?"),
        (("seed", "sead"), r"b\.toml: sead: .*Did you mean seed\?"),
        (("[[section]]", "[[sections]]"), r"Did you mean section\?"),
        (("level = 2", 'paper = "a5"'), "section 2.*paper: is for the whole book"),
        (("level = 2", "level = 2-8"), "not valid TOML.*line 11"),
        (("level = 2", 'algorithm = "division-classic"'), "section 2.*algorithm"),
        (("level = 2", 'ids = ["1234"]'), "section 2.*4 characters"),
        (("seed = 3", "format = 2"), "newer"),
    ],
)
def test_a_mistake_is_placed_and_spelled_out(mistake, message):
    with pytest.raises(mazeprint.InputError, match=message):
        mazes(BOOK.replace(*mistake))


def test_paths_are_relative_to_the_file():
    Path("school").mkdir()
    Path("school/class.txt").write_text("Ann\nBo\n")
    Path("school/b.toml").write_text('names = "class.txt"\nlevel = 1')
    assert mazeprint.book("school/b.toml").save() == [Path("school/b.pdf")]


@pytest.mark.parametrize("mark", ["\u2028", "\u2029", "\x85"])
def test_a_unicode_line_break_may_stand_in_a_string(mark):
    assert mazes(BOOK.replace("One", f"One{mark}more"))[0]["section"] == "One more"


def test_a_guessed_encoding_is_shown():
    Path("b.toml").write_bytes(BOOK.replace("Été", "Łódź").encode("cp1250"))
    assert "if '£ódŸ' is misspelled" in mazeprint.book("b.toml").notes[0]
