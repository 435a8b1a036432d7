"""A user's picture has the colours that a viewer shows, wherever it is printed."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms
from scipy.ndimage import minimum_filter

import mazeprint
from tests.ink import bounds, raster
from tests.pictured_mazes import Look, drawn, follows

GREEN, MAGENTA = (32, 165, 73), (200, 0, 200)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# Under this profile, a file's red is shown as green and its green as red.
SWAPPED = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
STORED_GREEN, INKS = (165, 32, 73), (205, 25, 255, 0)
TURNED = Image.Exif()
TURNED[0x0112] = 6  # a viewer turns it a quarter clockwise


def profile(kind, name, tag):
    head = struct.pack(">I4xI12s12x4s28x", 144 + len(tag), 0x02100000, kind, b"acsp")
    white = struct.pack(">3I48x", 0xF6D6, 0x10000, 0xD32D)
    return head + white + struct.pack(">I4sII", 1, name, 144, len(tag)) + tag


def press_profile():
    """With no black, any inks print a grey of 119, which has a lightness of 50."""
    ramp, matrix = bytes(range(256)), struct.pack(">9I", *(0x10000 * np.eye(3, dtype=int).ravel()))
    table = b"mft1\0\0\0\0\4\3\2\0" + matrix + ramp * 4 + b"\x80\x80\x80\0\x80\x80" * 8 + ramp * 3
    return profile(b"prtrCMYKLab ", b"A2B0", table)


LINEAR_GREY = profile(b"mntrGRAYXYZ ", b"kTRC", b"curv" + bytes(8))


def filled(mode, colour, kind, **how):
    Image.new(mode, (64, 64), colour).save(file := BytesIO(), kind, **how)
    return file.getvalue()


def heic(pixels, mode, **how):
    size = pixels.shape[1::-1]
    pillow_heif.encode(mode, size, pixels.tobytes(), file := BytesIO(), quality=95, **how)
    return file.getvalue()


def as_icon(picture):
    sheet = mazeprint.worksheet(
        mazeprint.generate(size=4, seed=1), start_picture=picture, key="none"
    )
    return raster(sheet.to_bytes(), dpi=60)


def where(pixels, colour):
    return abs(pixels.astype(int) - colour).max(axis=2) <= 8


PICTURES = {
    "inks": (filled("CMYK", INKS, "JPEG"), GREEN),
    "inks with a profile": (filled("CMYK", INKS, "TIFF", icc_profile=press_profile()), 119),
    "a profile": (filled("RGB", STORED_GREEN, "PNG", icc_profile=SWAPPED), GREEN),
    "a palette": (filled("P", STORED_GREEN, "PNG", icc_profile=SWAPPED), GREEN),
    "alpha": (filled("RGBA", (0, 255, 0, 128), "PNG", icc_profile=SWAPPED), (255, 127, 127)),
    "grey": (filled("L", 55, "PNG", icc_profile=LINEAR_GREY), 128),
    "grey with alpha": (filled("LA", (55, 128), "PNG", icc_profile=LINEAR_GREY), 191),
    "a damaged profile": (filled("RGB", GREEN, "PNG", icc_profile=SWAPPED[:99]), GREEN),
    "an unfit profile": (filled("RGB", GREEN, "PNG", icc_profile=LINEAR_GREY), GREEN),
}


@pytest.mark.parametrize(("picture", "colour"), PICTURES.values(), ids=PICTURES)
def test_an_icons_colour(picture, colour):
    assert minimum_filter(where(as_icon(picture), colour), 12).any()


def test_a_cover_and_an_own_page_have_their_profiles_colours():
    Path("green.png").write_bytes(PICTURES["a profile"][0])
    paperback = {"binding": "kdp", "paper": "6x9in", "stock": "premium-color", "color": "navy"}
    mazeprint.book(
        count=18, size=4, front="green.png", cover="c.pdf", cover_picture="green.png", **paperback
    ).save("b.pdf")
    for file, page in (("c.pdf", 0), ("b.pdf", 1)):
        assert where(raster(Path(file), page, 20), GREEN).mean() > 0.05


def test_a_shape_is_cut_from_the_files_own_numbers():
    """Its ID rests on them. As it is shown, this picture is one flat grey."""
    inks = np.zeros((90, 90, 4), np.uint8)
    inks[20:70, 10:80] = inks[5:20, 10:40] = (255, 255, 255, 0)
    ids = set()
    for more in ({}, {"icc_profile": press_profile()}):
        Image.frombytes("CMYK", (90, 90), inks.tobytes()).save(file := BytesIO(), "TIFF", **more)
        ids.add(mazeprint.generate(shape_file=file.getvalue(), size=9, seed=1).id)
    assert len(ids) == 1


def png_with_a_clear_colour(depth, channels, last=0):
    """Its middle is clear, between a black bar and one of the tone `last`."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    clear = 0x1234 if depth == 16 else 1
    bits = "".join(f"{value:0{depth}b}" * 8 * channels for value in (0, clear, last))
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    head = struct.pack(">IIBB3x", 24, 24, depth, channels - 1)
    parts = {b"IHDR": head, b"tRNS": clear.to_bytes(2) * channels, b"IDAT": zlib.compress(row * 24)}
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [*parts, b"IEND"], [*parts.values(), b""]))


@pytest.mark.parametrize(("depth", "channels"), [(16, 1), (16, 3), (4, 1), (2, 1)])
def test_a_pngs_clear_colour_is_paper(depth, channels):
    Path("own.png").write_bytes(png_with_a_clear_colour(depth, channels))
    book = mazeprint.book(count=1, size=4, front="own.png", title_page=False)
    page = raster(book.to_bytes(), dpi=10)
    assert page[58, [18, 41, 64], 0].tolist() == [0, 255, 0]


@pytest.mark.parametrize(
    ("depth", "id"), [(2, "2QKC-84BJ-5VW7-0DBA-11Y8"), (4, "26FA-N73J-5VW7-0DBA-11RK")]
)
def test_a_shapes_id_holds_if_its_png_has_few_greys_and_a_clear_one(depth, id):
    file = png_with_a_clear_colour(depth, 1, last=2**depth - 1)
    assert mazeprint.generate(shape_file=file, size=9, seed=1).id == id


@pytest.mark.parametrize("bits", [8, 10])
def test_a_heic_icon_that_is_turned_and_has_alpha_and_a_profile(bits):
    pixels = np.zeros((64, 192, 4), np.uint8)
    pixels[:, :64], pixels[:, 128:] = (*STORED_GREEN, 255), (0, 200, 200, 255)
    stored = (pixels, "RGBA") if bits == 8 else (pixels.astype("<u2") * 257, "RGBA;16")
    file = heic(*stored, icc_profile=SWAPPED, exif=TURNED.tobytes())
    assert pillow_heif.open_heif(file).info["bit_depth"] == bits
    page = as_icon(file)
    (left, _, right, foot), (_, top, _, _) = (bounds(where(page, c)) for c in (GREEN, MAGENTA))
    assert foot < top and page[(foot + top) // 2, (left + right) // 2].min() > 250


def test_a_heic_photograph_is_solved_upright_and_keeps_its_colours():
    puzzle = drawn(Look(), 1, 6, 4)
    pixels = np.where(puzzle.walls[..., None], (110, 0, 0), 255).astype("<u2") * 257
    file = heic(np.rot90(pixels), "RGB;16", icc_profile=SWAPPED, exif=TURNED.tobytes())
    solution = mazeprint.solve(file)
    assert follows(solution.positions, puzzle)
    key = raster(mazeprint.worksheet(solution, key="only").to_bytes())
    red, green, _ = key.astype(int).transpose(2, 0, 1)
    assert (green - red > 50).mean() > 0.005
