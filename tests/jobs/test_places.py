"""A maze is chosen to suit its place: a wide sheet, large print, or a small page."""

from xml.etree import ElementTree

import pytest

import mazeprint
from tests.ink import BLUE, bounds, raster
from tests.listings import mazes

WIDE = {"paper": "tabloid", "landscape": True}


@pytest.mark.parametrize(("which", "across"), [({}, 0.75), ({"shape_text": "🍕"}, 0.35)])
def test_a_wide_sheet_is_crossed_from_side_to_side_and_filled_from_top_to_bottom(which, across):
    maze = mazeprint.generate(level=4, seed=1, **which, **WIDE)
    sheet = mazeprint.worksheet(maze, wall_color=BLUE, key="only", **WIDE)
    red, _, blue = raster(sheet.to_bytes(), dpi=25.4)[..., :3].astype(int).transpose(2, 0, 1)
    left, top, right, bottom = bounds(blue - red > 60)
    assert right - left > across * 432 and bottom - top > 0.63 * 279
    route = bounds(red - blue > 60)
    assert route[2] - route[0] > 0.9 * (right - left)


@pytest.mark.parametrize(
    "which", [{"weave": 60}, {"style": "path", "grid": "hex"}, {"scene": "town"}], ids=str
)
def test_roads_in_large_print_are_six_millimetres_wide(which):
    page = {"paper": "letter", "large_print": True}
    maze = mazeprint.generate(level=7, seed=2, **which, **page)
    sheet = mazeprint.worksheet(maze, style=which.get("style"), mono=True, **page)
    (walls,) = (g for g in ElementTree.fromstring(sheet.to_bytes("svg")) if g.get("id") == "walls")
    floors = [line for line in walls.iter() if line.get("stroke") == "#ffffff"]
    assert min(float(line.get("stroke-width")) for line in floors) >= 6
    assert [note.code for note in maze.notes + sheet.notes] == ["level_lowered_for_roads"]


def test_a_size_that_makes_them_narrower_gets_a_note():
    asked = {"size": "20x24", "style": "path", "large_print": True}
    sheet = mazeprint.worksheet(mazeprint.generate(**asked), style="path", large_print=True)
    for document in (sheet, mazeprint.book(count=1, seed=1, **asked)):
        assert "where large print should have 6" in document.notes[0]


def test_a_large_print_theme_keeps_its_levels_by_leaving_roads_to_the_easier_pages():
    book = mazeprint.book(theme="variety", count=10, level="6-7", large_print=True, seed=0)
    assert not book.notes and not any(maze.get("crossings") for maze in mazes(book))


@pytest.mark.parametrize(
    "options",
    [
        {"size": "70x90", "count": 1},
        {"level": 6, "paper": "4x6in", "per_page": 2},
        {"level": 4, "shape": "heart"},
        {"level": 2, "start_icon": "🦊"},
    ],
    ids=str,
)
def test_a_theme_passes_over_a_twist_that_the_options_leave_no_space_for(options, tmp_path):
    twist = 'puzzle = "avoid"\nitem = "🦊"\nscene = "forest"\ntitle = "Fox"'
    (theme := tmp_path / "t.toml").write_text(
        f'[[maze]]\n{twist}\n[[maze]]\ntitle = "Plain"', "utf-8"
    )
    (maze,) = mazes(mazeprint.book(**{"theme": theme, "count": 1} | options))
    assert "puzzle" not in maze
