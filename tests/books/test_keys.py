"""A book's keys: one grid, what a small one leaves out, and the route in large print."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, EIGHT_WAYS, bounds, chroma, inks, pieces, raster, texts, within
from tests.listings import listing


def shares(book):
    return list(Counter(maze["key_page"] for maze in listing(book)["mazes"]).values())


def test_fine_keys_keep_the_grid_and_lose_their_walls():
    kinds = [{"size": 8}, {"size": 80}, {"size": 44, "weave": 60}, {"size": 40, "grid": "circle"}]
    sections = [{"count": 1} | kind for kind in (*kinds, {"size": 80, "style": "rounded"})]
    book = mazeprint.book(section=sections, wall_color=BLUE, seed=1)
    assert shares(book) == [4, 1]
    pdf = book.to_bytes()
    (walls, route, _), (last_walls, _, _) = (inks(raster(pdf, page, 150)) for page in (6, 7))
    halves = np.s_[:900], np.s_[900:]
    cells = [(rows, cols) for rows in halves for cols in (np.s_[:620], np.s_[620:])]
    for cell, has_walls in zip(cells, (True, False, False, False), strict=True):
        left, top, right, bottom = bounds(walls[cell])
        inside = walls[cell][top + 100 : bottom - 100, left + 100 : right - 100]
        assert inside.any() == has_walls and right - left > 450
        assert pieces(route[cell]) == 1
        assert (within(route[cell], 3) & walls[cell]).any() or has_walls  # it reaches the outline
    assert bounds(last_walls) == pytest.approx(bounds(walls[cells[0]]), abs=8)


def test_captions_stay_close_to_wide_keys():
    pdf = mazeprint.book(count=4, size="12x4", title_page=False, seed=1).to_bytes()
    rows = np.flatnonzero(
        (raster(pdf, 4, 254).min(axis=2) < 200).any(axis=1)
    )  # ten to a millimetre
    blanks = np.diff(rows) / 10
    assert np.count_nonzero(blanks > 10) == 3  # under the heading and each row of keys


def test_a_paperback_of_fine_mazes_has_four_keys_to_a_page():
    book = mazeprint.book(count=18, size="56x70", binding="kdp", paper="6x9in", seed=1)
    assert shares(book) == [4, 4, 4, 4, 2]
    assert "Maze 18" in texts(book.to_bytes())[24]  # drawing it checks the weight of each line


def test_a_board_too_small_to_read_is_a_list_of_its_jumps():
    book = mazeprint.book(puzzle="jumps", count=4, level=9, large_print=True, seed=1)
    routes = (np.array(maze["cells"])[maze["route"]] for maze in listing(book)["mazes"])
    lengths = (f"{abs(step).sum():.0f}" for route in routes for step in np.diff(route, axis=0))
    assert re.sub(r"Maze \d|\D", "", texts(book.to_bytes())[-1]) == "6" + "".join(lengths)


def test_only_many_lessons_make_the_grid_coarser():
    def book(plain):
        sections = [{"count": 2, "lesson": "times:7", "level": 3}, {"count": plain, "size": 5}]
        return mazeprint.book(section=sections, large_print=True, seed=1)

    assert (shares(book(6)), shares(book(2))) == ([4, 4], [1] * 4)


@pytest.mark.parametrize(
    ("more", "keys", "shows_answers"),
    [({}, [6, 6], False), ({"keys_per_page": 4}, [4, 4, 4], True)],
)
def test_twelve_folded_mazes_take_sixteen_pages(more, keys, shows_answers):
    book = mazeprint.book(count=12, size=24, binding="fold", seed=1, **more)
    assert (listing(book)["pages"], shares(book)) == (16, keys)
    assert ("Answer keys" in texts(book.to_bytes())[0]) == shows_answers
    assert any("back cover shows answers" in note for note in book.notes) == shows_answers


def test_a_blurb_keeps_the_back_cover():
    book = mazeprint.book(count=2, size=4, binding="fold", blurb="Lots of fun")
    assert texts(book.to_bytes())[0] == "Lots of fun Mazes"


@pytest.mark.parametrize(
    ("options", "printing"),
    [
        ({"size": 8}, {"mono": True, "start_icon": "🐼", "finish_icon": "🎱"}),
        ({"shape_text": "🐱", "level": 1}, {"color": "navy"}),
        ({"scene": "space", "level": 2}, {}),
    ],
)
def test_in_large_print_only_the_route_is_dark(options, printing):
    maze = mazeprint.generate(seed=1, **options)
    sheet = mazeprint.worksheet(maze, large_print=True, bare=True, key="only", **printing)
    key = raster(sheet.to_bytes(), dpi=60)
    grey = key[..., :3] @ (0.3, 0.59, 0.11)
    parts, count = ndimage.label(grey < 115, EIGHT_WAYS)
    assert count == 1 and np.median(grey[parts == 1]) < 60
    assert "mono" in printing or np.median(chroma(key)[parts == 1]) > 60


def test_a_jumps_example_gives_way_to_its_board():
    book = mazeprint.book(puzzle="jumps", count=1, level=8, per_page=6, seed=1)
    assert "Maze 1" in texts(book.to_bytes())[1]
