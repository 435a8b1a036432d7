"""Theme files and saved plans, as people keep them, open whole in every release."""

import shutil
import tomllib
from pathlib import Path

import pytest

import mazeprint
from mazeprint.jobs.theming import checked_theme
from mazeprint.options.book import Pin
from mazeprint.options.theme import Entry, Theme
from tests.frozen.formats import LOSSLESS
from tests.ink import raster, texts
from tests.listings import mazes
from tests.pupil import FILES
from tests.readers.school import HERE


@pytest.fixture(autouse=True)
def saved_files(own_folder):
    shutil.copytree(Path(__file__).parent / "saved", ".", dirs_exist_ok=True)
    Path("boot.png").write_bytes(LOSSLESS["png"]())
    Path("verbs.csv").write_text(FILES["verbs"])
    shutil.copy(HERE / "school.xls", ".")


def tables(name):
    return tomllib.loads(Path(name).read_text("utf-8"))


def pins(name):
    listed = (pin for section in tables(name)["section"] for pin in section["ids"])
    return [pin if isinstance(pin, dict) else {"id": pin} for pin in listed]


def test_the_files_set_all_that_a_theme_and_a_pin_can():
    themes = list(map(tables, Path().glob("*theme.toml")))
    assert {name for theme in themes for name in theme} == Theme.model_fields.keys()
    entries = [entry for theme in themes for entry in theme["maze"]]
    assert {name for entry in entries for name in entry} == Entry.model_fields.keys()
    pinned = [pin for file in Path().glob("*plan.toml") for pin in pins(file)]
    assert {name for pin in pinned for name in pin} == Pin.model_fields.keys()


def test_a_theme_keeps_all_that_it_sets():
    read = checked_theme(Path("theme.toml")).theme.model_dump(mode="json", exclude_unset=True)
    written = tables("theme.toml") | {"color": "#2e8b57"}
    written["maze"][0]["size"] = "3"
    assert read == written


def test_a_theme_names_the_sheet_of_its_lesson():
    assert "12 + 1" in mazeprint.generate(theme="sheet-theme.toml", seed=1).labels


def test_a_theme_names_the_kinds_of_its_puzzles():
    listed = mazes(mazeprint.book(theme="puzzle-theme.toml", count=2, level=1, seed=1))
    assert {maze["title"]: "labels" in maze for maze in listed} == {"Walls": False, "Letters": True}


def test_a_theme_and_a_plan_keep_their_scenes_with_hero_goal_and_scenery():
    for book in (
        mazeprint.book(theme="scene-theme.toml", count=1, level=1),
        mazeprint.book("scene-plan.toml"),
    ):
        assert [maze["scene"] for maze in mazes(book)] == ["snow"]
        assert set("🐧🐟🎄") <= set(texts(book.to_bytes())[1])


def test_a_theme_and_a_plan_keep_their_items_pairs_and_messages():
    for book in (
        mazeprint.book(theme="twist-theme.toml", count=3, level=2),
        mazeprint.book("twist-plan.toml"),
    ):
        assert {maze["puzzle"] for maze in mazes(book)} == {"avoid", "message", "match"}
        printed = "".join("".join(texts(book.to_bytes())).split())
        assert set("🐊🐸🪷🐼🎋") <= set(printed) and "HOORAY" in printed


def test_a_theme_keeps_its_levels_and_a_plan_its_hidden_picture():
    for book in (
        mazeprint.book(theme="teaser-theme.toml", count=3),
        mazeprint.book("teaser-plan.toml"),
    ):
        found = {maze["puzzle"]: maze["stats"]["level"] for maze in mazes(book)}
        assert (
            found == {"arrows": 6, "jumps": 6, "reveal": 6} and "🍐" in texts(book.to_bytes())[-1]
        )


def test_a_theme_and_a_plan_keep_the_levels_and_colours_of_their_entries():
    for book in (
        mazeprint.book(theme="series-theme.toml", count=2, level="1-2"),
        mazeprint.book("series-plan.toml"),
    ):
        assert [maze["title"] for maze in mazes(book)] == ["First", "Later"]
        for page, color in ((1, (0, 0, 128)), (2, (0, 160, 0))):
            assert (raster(book.to_bytes(), page) == color).all(axis=2).sum() > 200


@pytest.mark.parametrize("later", ["border = 1\n[[maze]]", '[[maze]]\ngrid = "cairo"'])
def test_a_later_theme_is_refused_for_its_format(later):
    Path("later.toml").write_text(f"format = 2\n{later}")
    with pytest.raises(mazeprint.InputError, match="format 2 needs a newer one"):
        mazeprint.generate(theme="later.toml")


@pytest.mark.parametrize(
    "name",
    [
        "plan.toml",
        "class.toml",
        "hearts.toml",
        "themed-class.toml",
        "asked.toml",
        "sheet-plan.toml",
        "scene-plan.toml",
        "twist-plan.toml",
        "teaser-plan.toml",
        "series-plan.toml",
    ],
)
def test_a_plan_gives_its_mazes_and_their_titles(name):
    found = {maze["id"]: maze["title"] for maze in mazes(mazeprint.book(name))}
    assert found.keys() == {pin["id"] for pin in pins(name)}
    assert all(found[pin["id"]] == pin["title"] for pin in pins(name) if "title" in pin)
