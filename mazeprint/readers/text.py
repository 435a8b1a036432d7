"""A file's bytes as text."""

import codecs
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.messages import Message

_CODE_PAGES = {"ja": "cp932", "zh-TW": "cp950", "zh-CN": "gb18030"}  # Windows'; else cp1252


class Decoded(NamedTuple):
    text: str
    code_page: str | None  # what it was taken to be in, if that is neither Unicode nor given


def decode(
    data: bytes, field: str | None, lang: str = "en", encoding: str | None = None
) -> Decoded:
    """`field` is the option that gave the file, if it is one that --encoding applies to."""
    from charset_normalizer import from_bytes

    # Left to guess freely, it takes short lists in cp1252 for other code pages.
    code_page = _CODE_PAGES.get(lang, "cp1252")
    tried = [codecs.lookup(encoding).name] if encoding else ["utf_8", "utf_16", code_page]
    found = from_bytes(data, cp_isolation=tried, threshold=10, enable_fallback=False)
    match = min(found, key=lambda match: not match.encoding.startswith("utf"), default=None)
    if match is None:
        if encoding:
            raise InputError("encoding_mismatch", field, encoding=tried[0])
        raise InputError(
            "encoding_not_given" if field else "encoding_unknown",
            field,
            code_page=code_page,
        )
    is_guess = not encoding and not match.encoding.startswith("utf") and not data.isascii()
    return Decoded(str(match), code_page if is_guess else None)


def guess_note(subject: Message, code_page: str, example: str, cure: Message) -> Message:
    """`example` is a quoted word that is not ASCII, by which the user can check the guess."""
    return Message(
        "encoding_guessed", subject=subject, code_page=code_page, example=example, cure=cure
    )


def one_of(items: Sequence[str]) -> str:
    """The items with "or" between each pair, as a value for a message."""
    return reduce(
        lambda earlier, last: Message("one_or_another", earlier=earlier, last=last), items
    )
