"""A user's file as a picture of pixels."""

import re
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.readers.confined import confined
from mazeprint.readers.kinds import PICTURE, kind_of_file
from mazeprint.readers.svg import is_svg

if TYPE_CHECKING:
    from PIL.Image import Image

Decode = Callable[["Image"], "Image"]

MAX_PIXELS = 50_000_000
_LONGEST_SIDE = 200_000  # pixels; a mere thread of a picture would take gigabytes


def is_photo_name(path: Path) -> bool:
    """Whether the name is that of a picture made of pixels."""
    return bool(re.fullmatch(r"\.(png|jpe?g|gif|webp|bmp|tiff?|hei[cf])", path.suffix.lower()))


def is_picture(data: bytes) -> bool:
    """Of pixels, by its content."""
    return kind_of_file(data) is PICTURE and not is_svg(data)


def open_picture(data: bytes, field: str | None, most_pixels: int = MAX_PIXELS) -> "Image":
    """Upright, as RGBA if it has transparency, and otherwise as RGB or grey.

    It is for a shape, whose ID rests on these very numbers, so no colour is corrected.
    """
    from mazeprint.frozen.silhouettes.decoding import upright

    return _within_limits(upright, data, field, most_pixels)


def shown_picture(data: bytes, field: str | None, most_pixels: int = MAX_PIXELS) -> "Image":
    """The same in the colours that a viewer shows."""
    from mazeprint.readers.picture_colours import as_shown

    return _within_limits(as_shown, data, field, most_pixels)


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
    """Within the limit, and not yet decoded."""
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
    except (
        OSError,
        SyntaxError,
        ValueError,
        EOFError,
        TypeError,
        RuntimeError,
        struct.error,
    ) as error:
        raise InputError("picture_damaged", field, reason=error) from None
