import re
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazeprint
from mazeprint.layout.items import Text, leaves
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import shape
from tests.ink import (
    BLUE,
    ID,
    bounds,
    check_sheet,
    chroma,
    darkest,
    inks,
    page_sizes_mm,
    raster,
    texts,
)
from tests.test_invariants import FLAT, SIDES

MAZE = mazeprint.generate(size="12x14", seed=1, paper="a4")


def pdf(maze=MAZE, **printing):
    return mazeprint.worksheet(maze, **printing).to_bytes()


@pytest.mark.parametrize(
    ("printing", "millimetres"),
    [
        ({}, (210, 297)),
        ({"paper": "Letter"}, (215.9, 279.4)),
        ({"paper": "6 × 9 in"}, (152.4, 228.6)),
        ({"paper": "150x200mm"}, (150, 200)),
        ({"paper": "a3", "landscape": True}, (420, 297)),
    ],
)
def test_pages_have_the_exact_size(printing, millimetres):
    assert page_sizes_mm(pdf(**printing)) == [pytest.approx(millimetres, abs=0.01)] * 2


def test_paper_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("MAZEPRINT_PAPER", "A5")
    assert page_sizes_mm(pdf())[0] == pytest.approx((148, 210), abs=0.01)
    monkeypatch.setenv("MAZEPRINT_PAPER", "foolscap")
    with pytest.raises(mazeprint.InputError, match="MAZEPRINT_PAPER"):
        pdf()


def test_the_paper_turns_for_a_wide_maze_unless_told():
    wide = mazeprint.generate(size="40x12", seed=1)
    assert page_sizes_mm(pdf(wide))[0][0] > 290
    assert page_sizes_mm(pdf(wide, landscape=False))[0][0] < 211


@settings(max_examples=30)
@given(
    st.sampled_from([*FLAT, "circle"]),
    st.permutations(SIDES),
    st.sampled_from([7, 40]),
    st.sampled_from(["a4", "a5", "100x150mm"]),
    st.sampled_from([None, "🐭"]),
    st.integers(0, 99),
)
def test_ink_stays_inside_the_margins_and_off_the_walls(grid, sides, size, paper, icon, seed):
    size = (2 * size, size) if grid == "triangle" else size // 2 if grid == "circle" else size
    maze = mazeprint.generate(grid=grid, size=size, entrance=sides[0], exit=sides[1], seed=seed)
    printing = {"paper": paper, "margin": "10mm", "start_icon": icon, "finish_icon": icon}
    key = raster(pdf(maze, key="only", wall_color=BLUE, **printing), dpi=127)  # 5 pixels a mm
    left, top, right, bottom = bounds(darkest(key) < 128)
    assert min(left, top, key.shape[1] - right, key.shape[0] - bottom) >= 49
    walls, _, marks = inks(key)
    assert not (marks & (np.roll(walls, 1, 0) | np.roll(walls, 1, 1))).any()


def test_the_maze_is_as_large_as_the_margins_allow():
    left, _, right, _ = bounds(inks(raster(pdf(wall_color=BLUE, margin="20mm"), dpi=127))[0])
    assert right - left > 0.97 * 170 * 5


@pytest.mark.parametrize(
    ("size", "least", "most"), [(4, 1.49, 1.5), (30, 0.7, 0.8), (110, 0.2646, 0.3)]
)
def test_wall_weight_suits_the_cells(size, least, most):
    svg = mazeprint.worksheet(mazeprint.generate(size=size)).to_bytes("svg").decode()
    assert least <= float(re.search(r'id="walls">.*?stroke-width="(.*?)"', svg)[1]) <= most


def test_the_puzzle_is_black_and_a_mono_key_is_grey():
    assert chroma(raster(pdf())).max() < 60
    key = raster(pdf(mono=True, wall_color="navy"), 1)
    assert chroma(key).max() < 60
    assert (abs(key[..., 0].astype(int) - 138) < 4).sum() > 5000


def test_the_words_on_puzzle_and_key(each_writer):
    puzzle, key = texts(pdf(title="Labyrinthe d'été 走迷宮 <b>&", lang="fr"))
    for page in (puzzle, key):
        assert "Labyrinthe d’été 走迷宮 <b>&" in page
        assert ID.findall(page) == [MAZE.id]
        assert all(word in page for word in ("Départ", "Arrivée", f"Niveau {MAZE.stats.level}"))
    assert "Nom" in puzzle and "Solution" not in puzzle and "Solution" in key


def test_furniture_can_be_left_out(each_writer):
    puzzle, key = texts(pdf(title="", instructions="", name_line=False, footer=False))
    assert puzzle.split() == ["Start", "Finish"]
    assert "Answer key" in key


def test_control_characters_are_cleaned():
    assert pdf(title="Two\nlines\x00\x1b\ufffe\ud800") == pdf(title="Two lines")


def test_arabic_is_joined_and_runs_from_the_right():
    word, alone = shape("متاهة", Style()), shape("ت", Style())
    assert "".join(glyph.text for glyph in word.glyphs) == "متاهة"[::-1]
    assert {glyph.id for glyph in alone.glyphs} - {glyph.id for glyph in word.glyphs}
    mixed = shape("متاهة 12 ab", Style())
    assert "".join(glyph.text for glyph in mixed.glyphs) == "ab 12 " + "متاهة"[::-1]


@pytest.mark.parametrize(
    "text", ["走迷宮", "走迷宫", "めいろ 미로", "🐭❤️👩‍🚀👍🏽🇫🇷1️⃣", "Лабиринт λ", "भूल", "מבוך"]
)
def test_no_character_prints_as_a_box(text):
    assert all(glyph.id for glyph in shape(text, Style()).glyphs)


def test_a_character_that_no_font_has_is_named():
    with pytest.raises(mazeprint.InputError, match=r"U\+13000.*--font"):
        pdf(title="\U00013000")


def test_own_font_is_tried_first():
    italic = Path(find_spec("manimgx_fonts").origin).with_name("NotoSans-Italic[wght].ttf")
    assert (raster(pdf(font=italic)) != raster(pdf())).any()
    Path("fake.ttf").write_text("no font")
    with pytest.raises(mazeprint.InputError, match="not a TrueType"):
        pdf(font="fake.ttf")


@pytest.mark.parametrize("title", ["A very long title " * 11, "W" * 150, "迷" * 90])
def test_a_long_title_shrinks_or_wraps(title):
    sheet = mazeprint.worksheet(MAZE, title=title, instructions="Go on. " * 60)
    boxes = [item.bounds for item in leaves(sheet._plan.page(1).items) if isinstance(item, Text)]
    assert not any(one.overlaps(other) for at, one in enumerate(boxes) for other in boxes[:at])
    left, _, right, _ = bounds(darkest(raster(sheet.to_bytes(), dpi=127)) < 128)
    assert left >= 69 and right <= 981
    check_sheet(MAZE, title=title)


def test_bare_is_cut_to_the_maze():
    page = raster(pdf(mazeprint.generate(size="10x3", seed=1), bare=True), dpi=127)
    left, top, right, bottom = bounds(darkest(page) < 128)
    assert max(left, top, page.shape[1] - right, page.shape[0] - bottom) <= 12


def test_single_sided_leaves_the_back_blank():
    sheet = pdf(single_sided=True)
    assert [raster(sheet, page, 30).min() == 255 for page in range(3)] == [False, True, False]


@pytest.mark.parametrize("size", [150, 400])
def test_fine_corridors_name_a_paper_that_fits(size):
    maze = mazeprint.generate(size=size, seed=1)
    (warning,) = mazeprint.worksheet(maze).notes
    assert not mazeprint.worksheet(maze, paper=re.search(r"--paper (\S+)", warning)[1]).notes
