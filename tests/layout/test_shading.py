"""What is shaded or coloured in a picture maze, read back from the page."""

from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter
from scipy import ndimage
from scipy.spatial import KDTree

import mazeprint
from tests.floors import floor_of, on_page
from tests.ink import BLUE, beside, bounds, chroma, darkest, inks, points, raster, within

# Places in the dog's face, as shares of its width and height.
EAR, EYE, TONGUE, EYE_WHITE = (0.12, 0.25), (0.33, 0.53), (0.5, 0.84), (0.66, 0.61)


@pytest.fixture(scope="module")
def dog():
    return mazeprint.generate(shape_text="🐶", level=2, seed=1, entrance="top", exit="bottom")


def page(maze, dpi=70, **printing):
    return raster(mazeprint.worksheet(maze, key="none", **printing).to_bytes(), dpi=dpi)[..., :3]


def face(maze, **printing):
    """The picture alone, cropped to its lines."""
    pixels = page(maze, wall_color=BLUE, **printing)
    left, top, right, bottom = bounds(inks(pixels)[0] & (pixels[..., 0] < 60))
    return pixels[top:bottom, left:right]


def at(pixels, place):
    x, y = place
    return pixels[int(y * pixels.shape[0]), int(x * pixels.shape[1])].astype(int)


@pytest.mark.parametrize(
    "options",
    [
        {"grid": "hex", "shape": "star", "algorithm": "wilson", "level": 6, "seed": 91},
        {"grid": "triangle", "shape_text": "K", "size": 17, "seed": 2},
        {"shape_text": "🐢", "level": 3, "seed": 1},
    ],
    ids=["hex", "triangle", "square"],
)
def test_all_that_is_white_within_the_outline_can_be_reached(options):
    maze = mazeprint.generate(**options)
    pixels = page(maze, 130, wall_color=BLUE)
    walls = inks(pixels)[0]
    floor = floor_of(walls, *on_page(maze, walls)[:2])
    spaces = ndimage.label(~walls & ~floor)[0]
    sealed = (spaces > 0) & (spaces != spaces[0, 0]) & ~beside(walls)
    assert sealed.any()
    assert 180 < darkest(pixels)[sealed].min() <= darkest(pixels)[sealed].max() <= 0.9 * 255
    assert np.mean(darkest(pixels)[floor & ~within(walls, 2.5)] == 255) > 0.998


def test_a_large_mass_is_grey_within_its_line_and_an_eye_stays_black(dog):
    pixels = face(dog)
    assert at(pixels, EYE).tolist() == [0, 0, 255]
    across_ear = pixels[int(EAR[1] * len(pixels)), : int(EAR[0] * pixels.shape[1]), 0]
    assert 0.01 < np.mean(across_ear < 60) * EAR[0] < 0.03
    assert 150 < across_ear[-1] < 200


def test_an_emoji_has_its_own_colours_and_a_pale_floor(dog):
    pixels = face(dog, color="green")
    red, green, blue = at(pixels, EAR)
    assert red > green + 40 > blue + 80, "the ear is not brown"
    red, green, blue = at(pixels, TONGUE)
    assert red > blue + 40 > green + 40, "the tongue is not pink"
    assert at(pixels, EYE_WHITE).min() == 255
    assert at(pixels, EYE).tolist() == [0, 0, 255]

    walls = inks(plain := page(dog, wall_color=BLUE))[0] & (plain[..., 0] < 60)
    floor = floor_of(walls, *on_page(dog, walls)[:2])
    whole = page(dog, wall_color=BLUE, color="green")
    open_floor = whole[floor & ~within(walls, 2.5)]
    assert (open_floor @ (0.3, 0.59, 0.11)).min() > 0.87 * 255
    assert np.mean(open_floor[:, 0] > open_floor[:, 2].astype(int) + 10) > 0.95
    spaces = ndimage.label(~walls & ~floor)[0]
    outside = (spaces == spaces[0, 0]) & within(walls, 9) & ~within(floor, 9) & ~beside(walls)
    assert chroma(whole)[outside].max() < 8, "colour leaks over the outline"


def test_a_white_animals_roads_still_lie_on_a_shade():
    panda = mazeprint.generate(shape_text="🐼", level=2, seed=1)
    plain, coloured = (page(panda, style="path", color=color) for color in (None, "navy"))
    ground = ~beside(abs(plain.astype(int) - 204).max(axis=2) > 6)
    assert np.percentile(darkest(coloured)[ground], 85) <= 0.9 * 255


def test_a_shape_with_no_colours_of_its_own_takes_the_accent():
    maze = mazeprint.generate(shape_text="i", level=3, seed=1)
    pixels = page(maze, color="#00a000")
    tints = Image.fromarray(pixels[len(pixels) // 6 :]).getcolors(10_000)
    common = [colour for count, colour in tints if count > 800 and 0 < sum(colour) < 765]
    assert len(common) == 3, "the outline, the floor and the dot"
    assert all(green > red == blue for red, green, blue in common)


def test_slivers_of_ink_do_not_stop_the_colouring():
    maze = mazeprint.generate(shape_text="🐺", grid="hex", level=2, seed=1)
    assert b"<path" in mazeprint.worksheet(maze, color="teal").to_bytes("svg")


def test_plain_walls_are_only_lines():
    svg = mazeprint.worksheet(mazeprint.generate(level=2, seed=1)).to_bytes("svg")
    walls = ElementTree.parse(BytesIO(svg)).find(".//*[@id='walls']")
    assert {path.get("fill") for path in walls} == {"none"}


def test_a_photocopy_with_a_dark_ear_is_solved_from_gap_to_gap():
    maze = mazeprint.generate(shape_text="🐶", level=4, seed=1)
    pdf = mazeprint.worksheet(maze, color="navy").to_bytes()
    copy = Image.fromarray(raster(pdf, 0, 110)).convert("L").filter(ImageFilter.GaussianBlur(0.7))
    copy.save(file := BytesIO(), "jpeg", quality=70)
    found = KDTree(mazeprint.solve(file.getvalue()).positions)
    route = points(inks(raster(pdf, 1, 110))[1] & (chroma(raster(pdf, 0, 110)) < 36))
    assert found.query(route)[0].max() < 30


def test_a_picture_in_black_has_the_eyes_that_the_font_leaves_hollow():
    bear = face(mazeprint.generate(shape_text="🐻", level=3, seed=1, entrance="top"))
    for across in (0.29, 0.71):
        assert bear[int(0.46 * len(bear)), int(across * bear.shape[1])].min() < 60
