"""A user's file as bytes, as text, or as a picture."""

import codecs
import os
import re
import struct
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mazeprint.errors import InputError
from mazeprint.options.values import suggestion
from mazeprint.readers.kinds import PICTURE, kind_of_file
from mazeprint.readers.svg import is_svg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000
ENCRYPTED_PDF = "the PDF is encrypted; save a copy without its password"
DAMAGED_PDF = "the PDF is damaged, and cannot be opened; save or download it again"
_NAMES = "PNG, JPEG, GIF, WebP, BMP, TIFF or HEIC"
_AGAIN = "save it again"
_CODE_PAGES = {"ja": "cp932", "zh-TW": "cp950", "zh-CN": "gb18030"}  # Windows'; else cp1252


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


class Decoded(NamedTuple):
    text: str
    code_page: str | None  # what it was taken to be in, if that is neither Unicode nor given


def decode(
    data: bytes, field: str | None, lang: str = "en", encoding: str | None = None
) -> Decoded:
    from charset_normalizer import from_bytes

    # Left to guess freely, it takes short lists in cp1252 for other code pages.
    code_page = _CODE_PAGES.get(lang, "cp1252")
    tried = [codecs.lookup(encoding).name] if encoding else ["utf_8", "utf_16", code_page]
    found = from_bytes(data, cp_isolation=tried, threshold=10, enable_fallback=False)
    match = min(found, key=lambda match: not match.encoding.startswith("utf"), default=None)
    if match is None:
        cure = "save it as UTF-8" + (
            ", or give its --encoding" if field in ("names", "lesson_file") else ""
        )
        raise InputError(f"the file is not text in {' or '.join(tried)}; {cure}", field)
    is_guess = not encoding and not match.encoding.startswith("utf") and not data.isascii()
    return Decoded(str(match), code_page if is_guess else None)


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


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
            f"the file is not a {_NAMES} picture, or is damaged; {_AGAIN}", field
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


@contextmanager
def checked_pdf(data: bytes) -> Iterator[Any]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise InputError(ENCRYPTED_PDF if is_locked else DAMAGED_PDF) from None
