"""Smooth shapes: what of a picture or a name stays, and where its maze is entered."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, bounds, inks, raster
from tests.pictures import DRAWINGS, face

OVAL = (Path(__file__).parent.parent / "oval.heic").read_bytes()  # 112 x 48 pixels


def saved(picture, kind="PNG", **how):
    picture.save(file := BytesIO(), kind, **how)
    return file.getvalue()


def printed(maze):
    """Its walls and drawing, cropped."""
    walls = inks(raster(mazeprint.worksheet(maze, wall_color=BLUE).to_bytes(), dpi=60))[0]
    left, top, right, bottom = bounds(walls)
    return walls[top:bottom, left:right]


@pytest.mark.parametrize("emoji", "🦕🐟🦋🚀🎃")
def test_an_emoji_meets_a_low_level(emoji):
    maze = mazeprint.generate(shape_text=emoji, level=2, seed=4)
    assert (maze.stats.level, maze.notes) == (2, ())


@pytest.mark.parametrize("seed", range(4))
def test_the_route_visits_the_dinosaurs_body(seed):
    maze = mazeprint.generate(shape_text="🦕", level=2, seed=seed)
    cells = np.array(maze.cells)
    assert (np.ptp(cells[maze.route], axis=0) > 0.55 * np.ptp(cells, axis=0)).all()


def test_a_star_does_not_always_start_at_its_top():
    mazes = [mazeprint.generate(shape="star", size=14, seed=seed) for seed in range(12)]
    assert len({maze.entrance for maze in mazes}) > 4


@pytest.mark.parametrize("drawing", ["line-art", "cartoon"])
def test_a_drawing_keeps_its_eyes_and_mouth(drawing):
    walls = printed(mazeprint.generate(shape_file=DRAWINGS[drawing](), level=3, seed=1))
    solid = ndimage.binary_erosion(walls, iterations=len(walls) // 45)
    parts, count = ndimage.label(solid)
    middles = np.array(ndimage.center_of_mass(solid, parts, range(1, count + 1))) / walls.shape
    expected = np.array([(100, 110), (100, 310), (230, 210)]) / (320, 420)
    assert np.array(sorted(middles.round(1).tolist())) == pytest.approx(expected, abs=0.06)


def test_a_silhouette_on_a_card_is_the_silhouette():
    cells = np.array(mazeprint.generate(shape_file=DRAWINGS["card"](), size=14, seed=1).cells)
    assert abs(cells - cells.mean(axis=0)).min(axis=1).max() < 3  # a cross has no corners


@pytest.mark.parametrize(
    ("kind", "how"), [("GIF", {}), ("WEBP", {"lossless": True}), ("BMP", {}), ("TIFF", {})]
)
def test_a_shape_is_the_same_in_any_format(kind, how):
    png, other = saved(face("white")), saved(face("white"), kind, **how)
    maze = mazeprint.generate(shape_file=png, size=9, seed=1)
    assert mazeprint.generate(id=maze.id, shape_file=other).walls == maze.walls


def test_a_phones_heic_is_read():
    height, width = printed(mazeprint.generate(shape_file=OVAL, level=3, seed=1)).shape
    assert width / height == pytest.approx(112 / 48, rel=0.06)


@pytest.mark.parametrize("kind", ["GIF", "TIFF", "BMP", "HEIC"])
def test_a_cut_off_picture_is_called_damaged(kind):
    whole = OVAL if kind == "HEIC" else saved(face("white"), kind)
    with pytest.raises(mazeprint.InputError, match="damaged"):
        mazeprint.generate(shape_file=whole[: len(whole) * 4 // 5])


def test_a_picture_with_no_body_is_called_so():
    picture = Image.new("L", (600, 600), "white")
    ImageDraw.Draw(picture).line((20, 20, 580, 560), "black", 3)
    with pytest.raises(mazeprint.InputError, match="no body"):
        mazeprint.generate(shape_file=saved(picture))


@pytest.mark.parametrize(("word", "way"), [("Emma", 1), ("שלום", -1), ("محمد", -1)])
def test_a_word_is_crossed_as_it_is_read(word, way):
    maze = mazeprint.generate(shape_text=word, level=4, seed=1)
    xs = np.array(maze.cells)[:, 0]
    assert way * (xs[maze.exit] - xs[maze.entrance]) > 0.85 * np.ptp(xs)


def test_a_long_name_wraps_at_its_hyphen():
    height, width = printed(mazeprint.generate(shape_text="Anne-Marie", level=6, seed=1)).shape
    assert width / height < 2.2


def test_a_border_round_a_drawing_is_pointed_out():
    picture = Image.new("L", (500, 400), "white")
    ImageDraw.Draw(picture).ellipse((20, 20, 480, 380), outline="black", width=6)
    assert not mazeprint.generate(shape_file=saved(picture), level=3, seed=1).notes
    framed = ImageOps.expand(ImageOps.expand(picture, 60, "white"), 6, "black")
    maze = mazeprint.generate(shape_file=saved(framed), level=3, seed=1)
    assert "crop off any border" in maze.notes[-1]


@pytest.mark.parametrize(
    ("options", "cure"),
    [({"shape": "🦕"}, "--shape-text"), ({"shape_file": b"<svg/>"}, "export it as a PNG")],
)
def test_a_shape_in_the_wrong_form_gets_the_right_one(options, cure):
    with pytest.raises(mazeprint.InputError, match=cure):
        mazeprint.generate(**options)


def test_a_very_large_shape_is_stepped_unless_asked():
    maze = mazeprint.generate(shape="heart", size=130, seed=1)
    assert maze == mazeprint.generate(shape="heart", size=130, seed=1, outline="stepped")
    assert not maze.outline
