"""A user's file as a picture of pixels."""

import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from mazeprint.errors import InputError
from mazeprint.readers.kinds import PICTURE, kind_of_file
from mazeprint.readers.svg import is_svg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 50_000_000
PICTURE_FORMATS = "PNG, JPEG, GIF, WebP, BMP, TIFF or HEIC"
_AGAIN = "save it again"


def is_photo_name(path: Path) -> bool:
    """Whether the name is that of a picture made of pixels."""
    return bool(re.fullmatch(r"\.(png|jpe?g|gif|webp|bmp|tiff?|hei[cf])", path.suffix.lower()))


def is_picture(data: bytes) -> bool:
    """Of pixels, by its content."""
    return kind_of_file(data) == PICTURE and not is_svg(data)


def open_picture(data: bytes, field: str | None, most_pixels: int = MAX_PIXELS) -> "Image":
    """Upright, as RGBA if it has transparency, and otherwise as RGB or grey."""
    from mazeprint.frozen.silhouettes.decoding import upright

    with checked_picture(data, field, most_pixels) as picture:
        return upright(picture)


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

    too_big = (
        f"the picture is over the limit of {most_pixels / 1e6:g} megapixels; save a smaller copy"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data), formats=_formats(data))
            if picture.width * picture.height > most_pixels:
                raise Image.DecompressionBombError
            yield picture
    except Image.DecompressionBombError:
        raise InputError(too_big, field) from None
    except UnidentifiedImageError:
        raise InputError(
            f"the file is not a {PICTURE_FORMATS} picture, or is damaged; {_AGAIN}", field
        ) from None
    except (
        OSError,
        SyntaxError,
        ValueError,
        EOFError,
        TypeError,
        RuntimeError,
        struct.error,
    ) as error:
        raise InputError(f"the picture is damaged: {error}; {_AGAIN}", field) from None
