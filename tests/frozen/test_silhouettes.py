import re
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazeprint
from tests.graphs import check_graph
from tests.ink import check_sheet
from tests.pictures import encoded, ring, ring_picture


def proportions(maze):
    width, height = np.ptp(maze.cells, axis=0) + 1
    return width / height


def cells_of(picture):
    return mazeprint.generate(shape_file=picture, size=31, seed=1, outline="stepped").cells


@pytest.mark.parametrize(("text", "holes"), [("B", 2), ("Leo", 2), ("8", 2), ("🦕", 0), ("Tim", 0)])
def test_letters_keep_their_holes_and_are_joined(text, holes):
    maze = mazeprint.generate(shape_text=text, level=1, seed=1, outline="stepped")
    check_graph(maze)
    check_sheet(maze, holes=holes)
    assert "too few cells" in maze.notes[0]


def test_a_wide_text_is_crossed_from_left_to_right():
    maze = mazeprint.generate(shape_text="Emma", level=7, seed=1, outline="stepped")
    xs = [x for x, _ in maze.cells]
    assert (xs[maze.entrance], xs[maze.exit]) == (min(xs), max(xs))
    assert proportions(maze) > 3.5


@pytest.mark.parametrize(
    "outline",
    [
        {"shape_text": "Emma"},
        {"shape_text": "Emma", "outline": "stepped"},
        {"shape": "star", "outline": "stepped"},
        {"shape": "heart", "grid": "hex", "outline": "stepped"},
    ],
)
def test_a_size_too_small_names_one_that_works(outline):
    with pytest.raises(mazeprint.InputError, match="too small") as refusal:
        mazeprint.generate(size=5, **outline)
    check_graph(
        mazeprint.generate(size=re.search(r"(\S+) works", str(refusal.value))[1], **outline)
    )


def test_a_shape_keeps_its_proportions_in_any_box():
    assert proportions(mazeprint.generate(shape="circle", size="61x21", outline="stepped")) == 1


def test_solid_art_keeps_its_hole_and_line_art_is_filled():
    assert [15.5, 15.5] not in cells_of(ring_picture("solid"))
    assert [15.5, 15.5] in cells_of(ring_picture("outline"))


def test_one_shape_however_it_was_saved():
    shape = ring(110)
    clean = cells_of(ring_picture("solid"))
    specked = np.where(shape, 0, 255)
    specked[5:9, 5:9] = 0
    white_on_clear = np.dstack([np.full(shape.shape, 255)] * 3 + [shape * 255])
    yellow = np.where(shape[..., None], (255, 220, 0), 255)
    Path("grey.jpg").write_bytes(encoded(np.where(shape, 70, 190), "JPEG"))
    for picture in (encoded(specked), encoded(white_on_clear), encoded(yellow), "grey.jpg"):
        assert cells_of(picture) == clean


def test_a_phone_picture_is_turned_upright():
    lying = np.full((300, 600), 255)
    lying[50:250, 50:550] = 0
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = encoded(lying, "JPEG", exif=exif)
    assert proportions(mazeprint.generate(shape_file=photo, size=20, seed=1)) < 0.5


@pytest.mark.parametrize("tag", [0x011A, 0x0128, 0x010F, 0x8769])
@pytest.mark.parametrize("kind", [2, 7, 11])
def test_a_mistyped_exif_field_does_not_stop_the_turn(tag, kind):
    lying = np.full((300, 600), 255)
    lying[50:250, 50:550] = 0
    fields = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", tag, kind, 1, b"7ab\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + fields + bytes(4)
    photo = encoded(lying, "JPEG", exif=exif)
    assert proportions(mazeprint.generate(shape_file=photo, size=20, seed=1)) < 0.5


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (encoded(np.full((50, 50), 255)), "no dark shape"),
        (b"not a picture", "not a PNG, JPEG, .* or HEIC"),
        (ring_picture("solid")[:900], "damaged"),
        ("missing.png", "cannot read"),
    ],
    ids=range(4),
)
def test_a_bad_picture_is_named(picture, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.generate(shape_file=picture)


def test_pictures_are_limited_to_50_megapixels():
    Image.new("1", (8000, 7000)).save("huge.png")
    with pytest.raises(mazeprint.InputError, match="50 megapixels"):
        mazeprint.generate(shape_file="huge.png")
