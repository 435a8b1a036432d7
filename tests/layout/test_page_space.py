"""How much of a page its maze gets, and what its footer keeps."""

from pathlib import Path

import pytest
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, bounds, darkest, inks, raster, texts

ICONS = {"start_icon": "🐻", "finish_icon": "🍯"}
THEME = """format = 1
title = "Bears"
[[maze]]
title = "Honey hunt"
instructions = "Help the bear find the honey."
start_icon = "🐻"
finish_icon = "🍯"
"""


def share_of_height(page):
    _, top, _, bottom = bounds(inks(page)[0])
    return (bottom - top) / len(page)


@pytest.mark.parametrize("paper", ["a4", "letter", "6x9in", "a5"])
def test_icons_leave_the_maze_most_of_the_page(paper):
    Path("bears.toml").write_text(THEME, "utf-8")
    common = {"paper": paper, "wall_color": BLUE}
    book = mazeprint.book(theme="bears.toml", count=2, level="1-3", seed=1, **common).to_bytes()
    sheet = mazeprint.worksheet(mazeprint.generate(paper=paper, seed=1), **ICONS, **common)
    for page in (raster(book, 1), raster(book, 2), raster(sheet.to_bytes())):
        assert share_of_height(page) >= 0.6
        marks = ndimage.label(darkest(page[bounds(inks(page)[0])[3] :]) < 200)[0]
        icon = max(rows.stop - rows.start for rows, _ in ndimage.find_objects(marks))
        assert icon > 0.055 * len(page)


def round_spots(ink):
    """For each row of ten, the width of each."""
    rows = {}
    for down, across in ndimage.find_objects(ndimage.label(ink)[0]):
        if abs((down.stop - down.start) - (width := across.stop - across.start)) <= 1:
            rows.setdefault((down.start + down.stop) / 2, []).append((across.start, width))
    near = (sorted(s for y in rows if abs(y - middle) <= 1 for s in rows[y]) for middle in rows)
    return [[width for _, width in spots] for spots in near if len(spots) >= 10]


@pytest.mark.parametrize(
    ("paper", "large_print"), [("70x100mm", False), ("a5", True), ("a4", True)]
)
def test_the_dots_and_a_long_id_are_both_printed(paper, large_print):
    options = {"paper": paper, "large_print": large_print, "key": "none"}
    maze = mazeprint.generate(puzzle="collect", level=3, seed=1)
    book = mazeprint.book(section=[{"ids": [maze.id]}], title_page=False, **options)
    for pdf in (mazeprint.worksheet(maze, **options).to_bytes(), book.to_bytes()):
        assert maze.id in texts(pdf)[0].replace("- ", "-") and "·" not in texts(pdf)[0]
        page = darkest(raster(pdf, dpi=200)) < 128
        assert any(
            min(widths[at : at + 3]) > 1.8 * max(widths[at + 3 : at + 10])
            for widths in round_spots(page[-len(page) // 5 :])
            for at in range(len(widths) - 9)
        )
