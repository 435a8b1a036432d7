"""The accent colour, and the icons and pictures at a maze's ends."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazeprint
from tests.ink import BLUE, bounds, chroma, darkest, inks, lightest, raster
from tests.pictures import encoded

DINOSAUR = {"shape_text": "🦕", "level": 2, "seed": 1}
ORANGE, GREEN = (255, 128, 0), (0, 160, 0)
BALL = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">
<circle cx="5" cy="5" r="5" fill="#00a000"/>{}</svg>"""


def coloured(pixels, colour):
    return lightest(abs(pixels - np.int16(colour))) < 12


def pages(maze, **printing):
    pdf = mazeprint.worksheet(maze, **printing).to_bytes()
    return raster(pdf, 0, 60), raster(pdf, 1, 60)


@pytest.mark.parametrize(
    "options", [{"shape": "heart", "level": 2}, {"level": 2}, {"grid": "circle"}], ids=str
)
def test_colour_is_for_the_title_and_outline_and_floors_stay_pale(options):
    maze = mazeprint.generate(**{"seed": 1} | options)
    plain, tinted = pages(maze)[0], pages(maze, color="#00a000")[0]
    accent = coloured(tinted, GREEN)
    assert accent[: len(accent) // 7].any() and accent[len(accent) // 2].any()
    assert (lightest(tinted) < 40)[len(accent) // 3 : -len(accent) // 4].any(), "walls stay black"
    assert np.percentile(darkest(tinted)[darkest(plain) == 255], 5) > 225


def test_in_mono_it_is_a_colouring_page():
    maze = mazeprint.generate(**DINOSAUR)
    mono = pages(maze, color="seagreen", start_icon="🥚", mono=True)[0]
    assert (mono == pages(maze, start_icon="🥚")[0]).all()


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_pictures_are_in_colour_and_in_line_with_their_gaps(each_writer, grid):
    Path("ball.svg").write_text(BALL.format(""))
    maze = mazeprint.generate(grid=grid, level=3, seed=2)
    square = encoded(np.full((40, 40, 3), ORANGE))
    _, key = pages(maze, start_picture=square, finish_picture="ball.svg", route_color=BLUE)
    route = inks(key)[0]
    route[: len(route) // 8] = False  # the words that say that it is a key
    _, top, _, bottom = bounds(route)
    for colour, row in ((ORANGE, top + 1), (GREEN, bottom - 2)):
        left, above, right, below = bounds(coloured(key, colour))
        assert (left + right) / 2 == pytest.approx(np.flatnonzero(route[row]).mean(), abs=3)
        assert right - left == pytest.approx(below - above, abs=2)
        assert below < top or above > bottom


def test_pictures_are_grey_in_mono():
    square = encoded(np.full((40, 40, 3), ORANGE))
    puzzle, _ = pages(mazeprint.generate(level=1), start_picture=square, mono=True)
    assert chroma(puzzle).max() < 3
    assert coloured(puzzle, [151] * 3).sum() > 900


@pytest.mark.parametrize(
    ("printing", "cause"),
    [
        ({"start_picture": BALL.format('<image href="red.png"/>').encode()}, "links to another"),
        ({"start_picture": BALL[:-12].encode()}, "damaged"),
        ({"finish_picture": encoded(np.full((9, 9), 255))}, "blank"),
        ({"finish_picture": b"words"}, "not a PNG"),
        ({"start_picture": "red.png", "start_icon": "🐭"}, "not both"),
        ({"start_picture": "🐿️"}, "goes in --start-icon"),
    ],
    ids=range(6),
)
def test_a_bad_end_picture_is_named(printing, cause):
    Image.new("RGB", (9, 9), "red").save("red.png")
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.worksheet(mazeprint.generate(level=1), **printing)


def test_a_picture_is_never_written_over():
    Image.new("RGB", (9, 9), "red").save("red.png")
    sheet = mazeprint.worksheet(mazeprint.generate(level=1), start_picture="red.png")
    with pytest.raises(mazeprint.InputError):
        sheet.save("red.png")
    assert Image.open("red.png").size == (9, 9)


def test_a_book_file_finds_pictures_beside_itself():
    Path("book").mkdir()
    Image.new("RGBA", (9, 9), ORANGE).save("book/egg.png")
    Path("book/b.toml").write_text('count = 1\nstart_picture = "egg.png"\ntitle = ""\n')
    book = mazeprint.book("book/b.toml", save_plan="plan.toml")
    book.save("b.pdf")
    pdf = mazeprint.book("plan.toml").to_bytes()
    assert any(coloured(raster(pdf, page, 40), ORANGE).any() for page in (0, 1))


@pytest.mark.parametrize(
    ("asked", "is_coloured"),
    [({}, False), ({"stock": "premium-color"}, True), ({"color": "navy"}, True)],
)
def test_a_kdp_interior_has_colour_only_if_asked(asked, is_coloured):
    square = encoded(np.full((40, 40, 3), ORANGE))
    book = mazeprint.book(count=20, size=4, binding="kdp", start_picture=square, seed=1, **asked)
    assert coloured(raster(book.to_bytes(), 2, 40), ORANGE).any() == is_coloured
    assert ("in black ink" in book.notes[0]) == ("color" in asked)


@pytest.mark.parametrize(("accent", "strongest"), [("crimson", 2), ("teal", 0)])
def test_a_route_cannot_pass_for_the_outline(accent, strongest):
    pdf = mazeprint.worksheet(mazeprint.generate(level=2, seed=1), color=accent).to_bytes()
    puzzle, key = (raster(pdf, page)[200:] for page in (0, 1))
    assert key[(puzzle != key).any(axis=2)].mean(axis=0).argmax() == strongest
