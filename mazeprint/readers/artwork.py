"""A user's picture for the start or the finish."""

from io import BytesIO
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.layout.maze.marks import Artwork
from mazeprint.readers.files import open_picture, read_bytes
from mazeprint.readers.svg import is_svg, open_svg

_SIDE = 500  # pixels: over 500 dpi on A4
_FAINTEST = 12  # of 255; what is nearer to white is margin


def read_artwork(source: Path | bytes, field: str, grey: bool, opaque: bool) -> Artwork:
    """Without its blank margins, so that it is as large as an emoji would be."""
    from PIL import Image, ImageChops

    data = read_bytes(source, field)
    picture = open_svg(data, field, 3 * _SIDE) if is_svg(data) else open_picture(data, field)
    picture.thumbnail((3 * _SIDE, 3 * _SIDE))
    picture = picture.convert("RGBA")
    white = Image.new("RGBA", picture.size, "white")
    on_paper = Image.alpha_composite(white, picture).convert("RGB")
    marks = ImageChops.invert(on_paper).point(lambda value: 255 * (value > _FAINTEST))
    if not (box := marks.getbbox()):
        raise InputError("the picture is blank, or all white", field)
    picture = (on_paper if opaque else picture).crop(box)
    picture.thumbnail((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    if grey:
        picture = picture.convert("L" if opaque else "LA")
    picture.save(file := BytesIO(), "PNG")
    return Artwork(file.getvalue(), "image/png", picture.width / picture.height)
