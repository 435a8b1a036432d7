"""Reads a user's file: its bytes, its type and its text."""

import codecs
import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message

MAX_BYTES = 20_000_000


def check_exists(path: Path, field: str | None, names: Collection[str] = ()) -> None:
    """Refuse a missing file. `names` are the built-in names that the option also takes."""
    if os.path.exists(path):
        return
    if close := get_close_matches(path.name.lower(), names, n=1):
        raise InputError(
            "file_or_name_misspelled", field, path=path, names=list(names), nearest=close[0]
        )
    if names:
        raise InputError("file_or_name_missing", field, path=path, names=list(names))
    raise InputError("file_missing", field, path=path)


def is_within(path: Path, folder: Path) -> bool:
    """Whether it lies in that folder or below, wherever its links lead."""
    return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(folder.resolve())


def read_bytes(source: Path | bytes, field: str | None) -> bytes:
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError("file_unreadable", field, path=source, reason=reason) from None
    if len(source) > MAX_BYTES:
        raise InputError("file_too_large", field, megabytes=MAX_BYTES // 10**6)
    if not source:
        raise InputError("file_empty", field)
    return source


SPREADSHEET, PICTURE = Message("file_type_spreadsheet"), Message("file_type_picture")
# A zip file has the names of its members in the clear.
_SIGNS = (
    (rb"PK\x03.*(xl/workbook\.|opendocument\.spreadsheet)", SPREADSHEET),
    (rb"PK\x03.*(word/document\.xml|opendocument\.text)", Message("file_type_word_processor")),
    (rb"PK\x03.*\.iwa", Message("file_type_iwork")),
    (rb"PK(\x03\x04|\x05\x06)", Message("file_type_zip")),
    (rb"\xd0\xcf\x11\xe0.*E\0n\0c\0r\0y\0p\0t\0e\0d\0", Message("file_type_encrypted")),
    (rb"\xd0\xcf\x11\xe0.*W\0o\0r\0k\0b\0o\0o\0k\0", SPREADSHEET),
    (rb"\xd0\xcf\x11\xe0", Message("file_type_word_processor")),
    (rb"\{\\rtf", Message("file_type_rtf")),
    (rb"%PDF-", Message("file_type_pdf")),
    (rb".{4}ftypavi[fs]", Message("file_type_avif")),
    (rb"\x89PNG|\xff\xd8|GIF8[79]a|RIFF.{4}WEBP|BM.{12}.\0\0\0|II[*+]\0|MM\0[*+]", PICTURE),
    (rb".{4}ftyp(he[iv]|m[is]f)|.{0,999}<svg", PICTURE),
    (rb"\xff\x0a|\0\0\0\x0c(JXL|jP ) ", Message("file_type_jpeg_xl")),
    (rb"P[1-6]\s+(#[^\n]*\s+)*\d+\s+\d+\s", Message("file_type_netpbm")),
    (rb"8BPS|gimp xcf", Message("file_type_image_editor")),
    (rb"%!PS|\xc5\xd0\xd3\xc6", Message("file_type_postscript")),
    (rb".{4}ftyp|RIFF|\x1aE\xdf\xa3", Message("file_type_media")),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", Message("file_type_compressed")),
    (rb"\x93NUMPY", Message("file_type_numpy")),
    (rb"version https://git-lfs", Message("file_type_git_lfs")),
    (rb"(\xef\xbb\xbf)?\s*<(?i:!doctype|html|table|\?xml)", Message("file_type_markup")),
)


def file_type(data: bytes) -> Message | None:
    """The file's type by its content, in words that follow "the file is". None for plain text."""
    return next((kind for sign, kind in _SIGNS if re.match(sign, data, re.DOTALL)), None)


_CODE_PAGES = {"ja": "cp932", "zh-TW": "cp950", "zh-CN": "gb18030"}  # Windows'; else cp1252


class Decoded(NamedTuple):
    text: str
    code_page: str | None  # the encoding, if it was guessed and is not Unicode


def decode(
    data: bytes, field: str | None, lang: str = "en", encoding: str | None = None
) -> Decoded:
    """Decode a text file. `field` is the option that gave it, if --encoding applies to that."""
    from charset_normalizer import from_bytes

    # Left to guess freely, the library takes short lists in cp1252 for other code pages.
    code_page = _CODE_PAGES.get(lang, "cp1252")
    tried = [codecs.lookup(encoding).name] if encoding else ["utf_8", "utf_16", code_page]
    found = from_bytes(data, cp_isolation=tried, threshold=10, enable_fallback=False)
    match = min(found, key=lambda match: not match.encoding.startswith("utf"), default=None)
    if match is None:
        if encoding:
            raise InputError("encoding_mismatch", field, encoding=tried[0])
        raise InputError(
            "encoding_not_given" if field else "encoding_unknown", field, code_page=code_page
        )
    is_guess = not encoding and not match.encoding.startswith("utf") and not data.isascii()
    return Decoded(str(match), code_page if is_guess else None)


def guess_note(subject: Message, code_page: str, example: str, cure: Message) -> Message:
    """The note that an encoding was guessed. `example` is a word by which to check the guess."""
    return Message(
        "encoding_guessed", subject=subject, code_page=code_page, example=example, cure=cure
    )
