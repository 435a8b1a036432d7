"""Reading the values that people type: sizes, lengths, papers, colours and text."""

import codecs
import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from mazeprint.units import INCH, PAPERS, POINT
from mazeprint.words import Words

TOP_LEVEL = 10
MILLIMETRES = {"mm": 1, "cm": 10, "in": INCH, "pt": POINT}
MIN_PAPER, MAX_PAPER = 50, 5000  # millimetres a side; a PDF page ends at 200 inches
LONGEST_WORDING = 200
_NUMBER = r"([0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+)"
_UNIT = f"({'|'.join(MILLIMETRES)})"


def tidy(value: Any) -> str:
    """One spelling for the many ways to type a value."""
    if isinstance(value, tuple | list):
        value = "x".join(map(str, value))
    text = "".join(unicodedata.normalize("NFKC", str(value)).lower().split())
    return text.translate(str.maketrans("×*–_", "xx--"))


def quoted(value: Any) -> str:
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def suggestion(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word.lower(), known, n=1)
    return f" Did you mean {close[0]}?" if close else ""


def choice(value: Any, known: Collection[str]) -> str:
    typed = tidy(value).replace("centre", "center")
    for name in known:
        if name.lower() == typed:
            return name
    raise ValueError(f"{quoted(value)} is not one of {', '.join(known)}.{suggestion(typed, known)}")


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,12})(?:x([0-9]{1,12}))?", text)
    if not match:
        raise ValueError(f"{quoted(text)} is not a size; write columns x rows, such as 20x30")
    cols, rows = int(match[1]), int(match[2] or match[1])
    if not cols or not rows:
        raise ValueError(f"{text} has no cells; the smallest sizes are 2x2 and 1x2")
    return cols, rows


def levels(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= TOP_LEVEL:
        raise ValueError(f"{quoted(text)} is not a level from 1 to 10, nor a range such as 2-8")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def length(text: str) -> float:
    """In millimetres."""
    if text == "0":
        return 0
    if match := re.fullmatch(_NUMBER + _UNIT, text.replace(",", ".")):
        return float(match[1]) * MILLIMETRES[match[2]]
    raise ValueError(f"{quoted(text)} is not a length; give a unit, as in 15mm, 2cm, 0.5in or 2pt")


def without_country(paper: Any) -> str:
    """As in "US Letter" and "DIN A4"."""
    return re.sub("^(us|din)-?(?=[a-z])", "", tidy(paper))


def paper(text: str) -> tuple[float, float]:
    """Width and height in millimetres."""
    if text in PAPERS:
        return PAPERS[text]
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?x{_NUMBER}{_UNIT}", text.replace(",", "."))
    if not match:
        raise ValueError(
            f"{quoted(text)} is not a known paper; use {', '.join(sorted(PAPERS))}, "
            "or a size such as 6x9in or 150x200mm"
        )
    width, height = length(match[1] + (match[2] or match[4])), length(match[3] + match[4])
    if min(width, height) < MIN_PAPER or max(width, height) > MAX_PAPER:
        raise ValueError(f"each side of the paper must be from {MIN_PAPER} to {MAX_PAPER:,} mm")
    return width, height


def position(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"[(\[]?(-?[0-9]{1,9})[,;x](-?[0-9]{1,9})[)\]]?", text):
        return int(match[1]), int(match[2])
    raise ValueError(f"{quoted(text)} is not a position; write ROW,COL from 0, such as 1,4")


def pages(text: str) -> list[tuple[int, int | None]]:
    """The first and the last of each range. None stands for the last page that there is."""
    ranges = []
    for part in ("1-" if text == "all" else text).split(","):
        match = re.fullmatch(r"([0-9]{1,6})(-([0-9]{1,6})?)?", part)
        first, last = (match[1], match[3] if match[2] else match[1]) if match else ("0", None)
        if not 0 < int(first) <= int(last or first):
            raise ValueError(f"{quoted(text)} names no pages; write 3, 2-9, 2,5 or all")
        ranges.append((int(first), int(last) if last else None))
    return ranges


def is_range(text: str) -> bool:
    """Whether these pages may be more than one."""
    return not text.isdigit()


def color(value: Any) -> str:
    """As #rrggbb."""
    from PIL import ImageColor

    text = tidy(value)
    try:
        channels = ImageColor.getrgb("#" + text if re.fullmatch("[0-9a-f]{6}", text) else text)
    except ValueError:
        channels = None
    if channels is None or len(channels) != 3 or max(channels) > 255:
        raise ValueError(f"{quoted(value)} is not a solid colour; use a name or hex: navy, #1f3a93")
    return "#" + bytes(channels).hex()


def paragraphs(value: Any) -> str:
    """Text without the control characters that XML and PDF cannot hold. Line breaks stay."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise ValueError("must be text")
    lines = (" ".join(re.split("[ \t]+", line.strip())) for line in str(value).splitlines())
    kept = re.sub(
        "[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]", "", "\n".join(lines)
    )
    return unicodedata.normalize("NFC", kept).strip()


def line(value: Any) -> str:
    return re.sub("[ \n]+", " ", paragraphs(value))


def encoding(value: Any) -> str:
    try:
        return codecs.lookup(str(value)).name if value else ""
    except (LookupError, ValueError):
        raise ValueError(f"{quoted(value)} is unknown; try utf-8 or cp1252") from None


def listed(value: Any) -> list[Any]:
    """A list, one item alone, or text with commas between the items."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value) if isinstance(value, list | tuple | range) else [value]


def wording(value: Any) -> dict[str, str]:
    """From a table, or from one or more of NAME=TEXT."""
    if not isinstance(value, Mapping):
        value = dict(map(_name_and_text, value if isinstance(value, list | tuple) else [value]))
    spellings = {name.replace("_", "-"): name for name in Words._fields}
    own = {spellings[choice(name, spellings)]: line(text) for name, text in value.items()}
    for name, text in own.items():
        if len(text) > LONGEST_WORDING:
            raise ValueError(f"{name} is longer than the limit of {LONGEST_WORDING} characters")
    return own


def _name_and_text(pair: Any) -> tuple[str, str]:
    name, equals, text = str(pair).partition("=")
    if not equals:
        raise ValueError(f"{quoted(pair)} is not NAME=TEXT, as start=Go is")
    return name, text


def known_format(format: int, newest: int) -> int:
    if format != newest:
        raise ValueError(f"this release reads format {newest}; format {format} needs a newer one")
    return format


def names_a_picture(text: str) -> bool:
    suffixes = "png|jpe?g|svg|gif|webp|bmp|tiff?|hei[cf]|avif|ico|pdf|eps"
    return bool(re.search(rf".\.({suffixes})$", text, re.IGNORECASE))


def is_emoji(text: str) -> bool:
    kinds = set(map(unicodedata.category, text))
    return "So" in kinds and kinds <= {"So", "Sk", "Mn", "Cf"}  # with tones, selectors and joiners


def icon(value: Any) -> str:
    if names_a_picture(text := line(value)):
        raise ValueError(
            f"{quoted(text)} is the name of a file; an icon is an emoji, such as 🌳, "
            "and a file goes in --start-picture or --finish-picture"
        )
    return text
