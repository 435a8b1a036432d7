"""A poster's sheets are cut at their printed trim marks, and their pixels are joined."""

import os

import numpy as np
import pytest
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, chroma, page_sizes_mm, raster, texts

DPI = 127  # five pixels to a millimetre
EDGE, SHARED = 40, 20  # pixels: to the trim marks, and past a cut


def marks_in(line):
    """The first and the last stroke that cross a line of pixels."""
    dark = line.min(axis=1) < 200
    labels, count = ndimage.label(dark)
    return [round(ndimage.center_of_mass(dark, labels, n)[0]) for n in (1, count)]


def trimmed(sheet, more=0):
    (left, right), (top, bottom) = marks_in(sheet[EDGE]), marks_in(sheet[:, EDGE])
    return sheet[top - more : bottom + more, left - more : right + more]


def is_wall(pixels):
    return pixels[..., 2].astype(int) - pixels[..., 0] > 100


@pytest.mark.parametrize(
    ("poster", "which"),
    [
        ("2x2", {"level": 5}),
        ("3x2", {"level": 6, "grid": "hex"}),
        ("2x2", {"level": 5, "grid": "circle", "exit": "bottom"}),
    ],
)
def test_the_walls_meet_when_the_sheets_are_joined(poster, which):
    page = {"poster": poster, "paper": "a5", "landscape": False}
    maze = mazeprint.generate(seed=1, **which, **page)
    pdf = mazeprint.worksheet(maze, wall_color=BLUE, key="none", **page).to_bytes()
    cols, rows = map(int, poster.split("x"))
    assert page_sizes_mm(pdf) == [pytest.approx((148, 210), abs=0.1)] * cols * rows
    sheets = [[raster(pdf, row * cols + col, DPI) for col in range(cols)] for row in range(rows)]
    joined = is_wall(np.vstack([np.hstack([trimmed(one) for one in row]) for row in sheets]))
    # The walls of a perfect maze are two pieces, one on each side of its route.
    assert ndimage.label(joined, np.ones((3, 3)))[1] == 2
    assert np.ptp(np.flatnonzero(joined.any(axis=0))) > 0.8 * joined.shape[1]

    first, right, below = (is_wall(trimmed(s, SHARED)) for s in (*sheets[0][:2], sheets[1][0]))
    for one, other in (
        (first[:, -2 * SHARED :], right[:, : 2 * SHARED]),
        (first[-2 * SHARED :], below[: 2 * SHARED]),
    ):
        a_pixel_off = ndimage.binary_dilation(other, np.ones((3, 3)))
        assert (one & a_pixel_off).sum() > 0.97 * one.sum() > 100


def test_each_sheet_shows_its_place_and_the_key_takes_one_sheet():
    maze = mazeprint.generate(level=3, poster="3x2", seed=1)
    pdf = mazeprint.worksheet(maze, poster="3×2", landscape=False).to_bytes()
    *sheets, key = texts(pdf)
    assert [f"{n} / 6" in text for n, text in enumerate(sheets, 1)] == [True] * 6
    assert "Answer key" in key and maze.id in key and chroma(raster(pdf, 6)).max() > 100
    places = []
    for page in range(6):
        foot = raster(pdf, page, DPI)[-75:-25, :200].max(axis=2) < 50
        places.append(ndimage.center_of_mass(ndimage.binary_opening(foot, iterations=3)))
    down, across = np.transpose(places).round().reshape(2, 2, 3)
    assert (np.diff(across, axis=1) > 8).all() and (np.diff(down, axis=0) > 8).all()
    assert len(texts(mazeprint.worksheet(maze, poster="3x2", key="only").to_bytes())) == 6


def test_a_key_too_fine_for_one_sheet_is_tiled_too_and_pictures_are_numbered():
    maze = mazeprint.generate(size=150, seed=1)
    mazeprint.worksheet(maze, poster="2x2", dpi=10).save("p.png")
    assert set(os.listdir()) == {f"p{key}-00{n}.png" for key in ("", "-key") for n in "1234"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"poster": "4"}, "such as 2x2"),
        ({"poster": "1x1"}, "such as 2x2"),
        ({"poster": "11x2"}, "at most 10 each way"),
        ({"poster": "2x2", "paper": "60x60mm"}, "too little between their trim marks"),
        ({"poster": "9x9", "paper": "a0"}, "5,000 mm a side"),
    ],
)
def test_a_poster_that_cannot_be(options, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.worksheet(mazeprint.generate(size=3), **options)


def test_a_book_is_no_poster_but_large_papers_have_names():
    with pytest.raises(mazeprint.InputError, match="use make"):
        mazeprint.book(poster="2x2")
    for paper, size in {"A2": (420, 594), "a1": (594, 841), "DIN A0": (841, 1189)}.items():
        pdf = mazeprint.worksheet(mazeprint.generate(size="3x4"), paper=paper).to_bytes()
        assert page_sizes_mm(pdf)[0] == pytest.approx(size, abs=0.1)
