"""Reads a user's picture within limits: a bitmap, or for solving also an SVG or a PDF's page."""

import math
import re
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.rasters import highest_dpi
from mazeprint.readers import pdfs
from mazeprint.readers.confined import confined
from mazeprint.readers.files import PICTURE, file_type
from mazeprint.readers.svg import is_svg, open_svg, own_side
from mazeprint.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image


Decode = Callable[["Image"], "Image"]

MAX_PIXELS = 50_000_000
_LONGEST_SIDE = 200_000  # pixels; a mere thread of a picture would take gigabytes
_SVG_SIDES = range(200, 2401)  # pixels; an SVG of another size is counted in the most of these
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, RuntimeError, struct.error)


def is_photo_name(path: Path) -> bool:
    """Whether the suffix is that of a bitmap."""
    return bool(re.fullmatch(r"\.(png|jpe?g|gif|webp|bmp|tiff?|hei[cf])", path.suffix.lower()))


def is_picture(data: bytes) -> bool:
    """Whether the content is that of a bitmap."""
    return file_type(data) is PICTURE and not is_svg(data)


def open_picture(data: bytes, field: str | None, most_pixels: int = MAX_PIXELS) -> "Image":
    """Decode a shape's picture: upright, as RGBA if it has transparency, or else RGB or grey.

    The maze's ID depends on the exact pixel values, so no colour is corrected.
    """
    from mazeprint.frozen.silhouettes.decoding import shape_picture

    return _within_limits(shape_picture, data, field, most_pixels)


def shown_picture(data: bytes, field: str | None, most_pixels: int = MAX_PIXELS) -> "Image":
    """Decode a picture as `open_picture` does, but in the colours that a viewer shows."""
    from mazeprint.readers.picture_colours import as_shown

    picture = _within_limits(as_shown, data, field, most_pixels)
    picture.info = {}  # its profile and orientation have been applied
    return picture


def _within_limits(decode: Decode, data: bytes, field: str | None, most_pixels: int) -> "Image":
    from PIL import Image

    if data.startswith(b"\x89PNG"):  # the one format whose size in pixels bounds the work
        return _decoded(decode, data, field, most_pixels)
    with confined(
        data, Message("reading_picture"), Message("reading_picture_cure"), field
    ) as child:
        return Image.frombytes(*child.call(_pixels, decode, data, field, most_pixels))


def _pixels(
    decode: Decode, data: bytes, field: str | None, most_pixels: int
) -> tuple[str, tuple[int, int], bytes]:
    picture = _decoded(decode, data, field, most_pixels).copy()  # lets its decoder's memory go
    return picture.mode, picture.size, picture.tobytes()


def _decoded(decode: Decode, data: bytes, field: str | None, most_pixels: int) -> "Image":
    with checked_picture(data, field, most_pixels) as file:
        return decode(file)


def _formats(data: bytes) -> list[str]:
    if data[4:8] != b"ftyp":
        return ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"]
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return ["HEIF"]


@contextmanager
def checked_picture(data: bytes, field: str | None, most_pixels: int) -> Iterator["Image"]:
    """Open a bitmap without decoding it. One that is too large or damaged is refused."""
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data), formats=_formats(data))
            if picture.width * picture.height > most_pixels:
                raise Image.DecompressionBombError
            if max(picture.size) > _LONGEST_SIDE:
                raise InputError("picture_side_too_long", field, limit=_LONGEST_SIDE)
            yield picture
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError("picture_too_many_pixels", field, megapixels=most_pixels / 1e6) from None
    except UnidentifiedImageError:
        raise InputError("picture_unknown_format", field) from None
    except _DAMAGE as error:
        raise InputError("picture_damaged", field, reason=error) from None


class LoadedPicture(NamedTuple):
    """A picture of a maze. The user's positions are counted in the pixels of `picture`."""

    picture: "Image"
    pages: int = 1
    notes: tuple[Message, ...] = ()
    finer: "Image | None" = None  # the same with more pixels, where the file can give them


def load_picture(data: bytes, page: int, dpi: int, most_pixels: int) -> LoadedPicture | None:
    if pdfs.is_pdf(data):
        with pdfs.printed_pdf(data, partial(_only, page)) as pdf:
            return load_page(pdf, page, dpi, most_pixels)._replace(pages=pdf.length)
    if is_svg(data):
        return _of_svg(data, most_pixels)
    return _of_pixels(data, most_pixels) if is_picture(data) else None


def _only(page: int, length: int) -> list[int]:
    pdfs.check_page(page, length)
    return [page]


def load_page(pdf: pdfs.PrintedPdf, number: int, dpi: int, most_pixels: int) -> LoadedPicture:
    """Render a PDF's page, at a lower dpi if it would have too many pixels."""
    width, height = pdf.read(number, pdfs.page_size)
    if not (used := min(dpi, highest_dpi((width / INCH, height / INCH), most_pixels))):
        raise InputError("pdf_page_too_large", width=width, height=height)
    note = Message("pdf_read_at_lower_dpi", dpi=dpi, used=used)
    picture = pdf.read(number, pdfs.page_picture, used / 72)
    return LoadedPicture(picture, notes=(note,) if used < dpi else ())


def _of_svg(data: bytes, most_pixels: int) -> LoadedPicture:
    finer = open_svg(data, None, min(_SVG_SIDES[-1], math.isqrt(most_pixels)))
    side = round(own_side(data) or 0)
    if side not in _SVG_SIDES or side > max(finer.size):
        note = Message("svg_read_at_size", width=finer.width, height=finer.height)
        return LoadedPicture(finer, notes=(note,))
    return LoadedPicture(open_svg(data, None, side), finer=finer)


def _of_pixels(data: bytes, most_pixels: int) -> LoadedPicture:
    with checked_picture(data, None, most_pixels) as file:
        has_frames = file.format in ("GIF", "TIFF", "WEBP", "PNG")
        has_more = has_frames and getattr(file, "is_animated", False)
    notes = (Message("picture_first_frame_read"),) if has_more else ()
    return LoadedPicture(shown_picture(data, None, most_pixels), notes=notes)
