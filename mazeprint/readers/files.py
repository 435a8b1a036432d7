"""A user's file as bytes, or as a picture of pixels."""

import os
import re
import struct
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from mazeprint.errors import InputError
from mazeprint.options.values import suggestion
from mazeprint.readers.kinds import PICTURE, kind_of_file
from mazeprint.readers.svg import is_svg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000
PICTURE_FORMATS = "PNG, JPEG, GIF, WebP, BMP, TIFF or HEIC"
_AGAIN = "save it again"


def check_exists(path: Path, field: str | None, names: Collection[str] = ()) -> None:
    """`names` are what the option takes besides a path."""
    if not os.path.exists(path):
        cause = f"there is no file {path}"
        if names:
            cause += f", nor is it one of {', '.join(names)}.{suggestion(path.name, names)}"
        raise InputError(cause, field)


def is_photo_name(path: Path) -> bool:
    """Whether the name is that of a picture made of pixels."""
    return bool(re.fullmatch(r"\.(png|jpe?g|gif|webp|bmp|tiff?|hei[cf])", path.suffix.lower()))


def read_bytes(source: Path | bytes, field: str | None) -> bytes:
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"cannot read {source!s}: {cause}", field) from None
    if len(source) > MAX_BYTES:
        cause = f"the file is over the limit of {MAX_BYTES // 10**6} MB"
        raise InputError(f"{cause}; save a smaller copy", field)
    if not source:
        raise InputError("the file is empty", field)
    return source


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
    from pi_heif import register_heif_opener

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
