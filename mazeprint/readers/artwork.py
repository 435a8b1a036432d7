"""A user's picture: for the start, the finish, a cover or a page."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from mazeprint.errors import InputError
from mazeprint.layout.icons import Artwork
from mazeprint.readers.files import read_bytes
from mazeprint.readers.picture_files import shown_picture
from mazeprint.readers.svg import is_svg, open_svg

if TYPE_CHECKING:
    from PIL.Image import Image

ICON_SIDE = 500  # pixels: over 500 dpi on A4
_FAINTEST = 12  # of 255; what is nearer to white is margin


def read_artwork(
    source: Path | bytes, field: str, grey: bool, opaque: bool, side: int = ICON_SIDE
) -> Artwork:
    """Without its blank margins, so that it is as large as an emoji would be."""
    return _trimmed(read_bytes(source, field), field, grey, opaque, side)


@lru_cache(maxsize=4)  # a sheet is laid out several times, and a book's sections share pictures
def _trimmed(data: bytes, field: str, grey: bool, opaque: bool, side: int) -> Artwork:
    with_margins = side + 2 * ICON_SIDE
    picture = open_art(data, field, with_margins)
    if not (box := ink_of(flat := on_paper(picture))):
        raise InputError("picture_blank", field)
    picture = (flat if opaque else picture).crop(box)
    picture.thumbnail((side, side))
    return as_artwork(picture, grey)


def open_art(data: bytes, field: str, side: int) -> "Image":
    """As RGBA, with at most `side` pixels along its longer side."""
    picture = open_svg(data, field, side) if is_svg(data) else shown_picture(data, field)
    picture.thumbnail((side, side))
    return picture.convert("RGBA")


def on_paper(picture: "Image") -> "Image":
    from PIL import Image

    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def ink_of(opaque: "Image") -> tuple[int, int, int, int] | None:
    return opaque.point(lambda value: 255 if 255 - value > _FAINTEST else 0).getbbox()


def as_artwork(picture: "Image", grey: bool) -> Artwork:
    if grey:
        picture = picture.convert("LA" if picture.mode == "RGBA" else "L")
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return Artwork(file.getvalue(), "image/png", *picture.size)
