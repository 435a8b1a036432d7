"""Reading the values that people type: sizes, lengths, papers, colours and text."""

import codecs
import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.units import INCH, PAPERS, POINT
from mazeprint.words import words_in

TOP_LEVEL = 10
MILLIMETRES = {"mm": 1, "cm": 10, "in": INCH, "pt": POINT}
MIN_PAPER, MAX_PAPER = 50, 5000  # millimetres a side; a PDF page ends at 200 inches
MAX_POSTER = 10  # sheets a side
LONGEST_WORDING = 200
_NUMBER = r"([0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+)"
_UNIT = f"({'|'.join(MILLIMETRES)})"


def tidy(value: Any) -> str:
    """One spelling for the many ways to type a value."""
    if isinstance(value, tuple | list):
        value = "x".join(map(str, value))
    text = "".join(unicodedata.normalize("NFKC", str(value)).lower().split())
    return text.translate(str.maketrans("×*–_", "xx--"))


def nearest(word: str, known: Collection[str]) -> str | None:
    """The known name that the word may be a misspelling of."""
    return next(iter(get_close_matches(word.lower(), known, n=1)), None)


def unknown_option(name: str, known: Collection[str]) -> InputError:
    if meant := nearest(name, known):
        return InputError("option_misspelled", name, nearest=meant)
    return InputError("option_unknown", name)


def choice(value: Any, known: Collection[str], field: str | None = None) -> str:
    typed = tidy(value).replace("centre", "center")
    for name in known:
        if name.lower() == typed:
            return name
    if meant := nearest(typed, known):
        raise InputError("value_misspelled", field, value=str(value), known=[*known], nearest=meant)
    raise InputError("value_not_one_of", field, value=str(value), known=[*known])


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,12})(?:x([0-9]{1,12}))?", text)
    if not match:
        raise InputError("size_invalid", value=text)
    cols, rows = int(match[1]), int(match[2] or match[1])
    if not cols or not rows:
        raise InputError("size_empty", size=text)
    return cols, rows


def poster(text: str) -> tuple[int, int]:
    """The sheets across and down."""
    match = re.fullmatch(r"([1-9][0-9]?)x([1-9][0-9]?)", text)
    if not match or not 1 < max(int(match[1]), int(match[2])) <= MAX_POSTER:
        raise InputError("poster_invalid", value=text, limit=MAX_POSTER)
    return int(match[1]), int(match[2])


def levels(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= TOP_LEVEL:
        raise InputError("levels_invalid", value=text)
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def length(text: str) -> float:
    """Read a length, and return it in millimetres."""
    if text == "0":
        return 0
    if match := re.fullmatch(_NUMBER + _UNIT, text.replace(",", ".")):
        return float(match[1]) * MILLIMETRES[match[2]]
    raise InputError("length_invalid", value=text)


def without_country(paper: Any) -> str:
    """Drop the prefix of "US Letter" or "DIN A4"."""
    return re.sub("^(us|din)-?(?=[a-z])", "", tidy(paper))


def paper(text: str) -> tuple[float, float]:
    """Width and height in millimetres."""
    if text in PAPERS:
        return PAPERS[text]
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?x{_NUMBER}{_UNIT}", text.replace(",", "."))
    if not match:
        raise InputError("paper_unknown", value=text, known=sorted(PAPERS))
    width, height = length(match[1] + (match[2] or match[4])), length(match[3] + match[4])
    if min(width, height) < MIN_PAPER or max(width, height) > MAX_PAPER:
        raise InputError("paper_out_of_range", least=MIN_PAPER, most=MAX_PAPER)
    return width, height


def position(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"[(\[]?(-?[0-9]{1,9})[,;x](-?[0-9]{1,9})[)\]]?", text):
        return int(match[1]), int(match[2])
    raise InputError("position_invalid", value=text)


def pages(text: str) -> list[tuple[int, int | None]]:
    """The first and last page of each range. None stands for the last page that there is."""
    ranges = []
    for part in ("1-" if text == "all" else text).split(","):
        match = re.fullmatch(r"([0-9]{1,6})(-([0-9]{1,6})?)?", part)
        first, last = (match[1], match[3] if match[2] else match[1]) if match else ("0", None)
        if not 0 < int(first) <= int(last or first):
            raise InputError("pages_invalid", value=text)
        ranges.append((int(first), int(last) if last else None))
    return ranges


def is_range(text: str) -> bool:
    """Whether these pages may be more than one."""
    return not text.isdigit()


def color(value: Any) -> str:
    """Read a colour's name or hex code, and return it as #rrggbb."""
    from PIL import ImageColor

    text = tidy(value)
    try:
        channels = ImageColor.getrgb("#" + text if re.fullmatch("[0-9a-f]{6}", text) else text)
    except ValueError:
        channels = None
    if channels is None or len(channels) != 3 or max(channels) > 255:
        raise InputError("color_invalid", value=str(value))
    return "#" + bytes(channels).hex()


def paragraphs(value: Any) -> str:
    """Text without the control characters that XML and PDF cannot hold. Line breaks stay."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise InputError("value_not_text")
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
        raise InputError("encoding_name_unknown", value=str(value)) from None


def listed(value: Any) -> list[Any]:
    """A list, one item alone, or text with commas between the items."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value) if isinstance(value, list | tuple | range) else [value]


def wording(value: Any) -> dict[str, str]:
    """Read the user's own page words, from a table or from one or more of NAME=TEXT."""
    if not isinstance(value, Mapping):
        value = dict(map(_name_and_text, value if isinstance(value, list | tuple) else [value]))
    spellings = {name.replace("_", "-"): name for name in words_in("en").by_name()}
    own = {spellings[choice(name, spellings)]: line(text) for name, text in value.items()}
    for name, text in own.items():
        if len(text) > LONGEST_WORDING:
            raise InputError("word_too_long", name=name, limit=LONGEST_WORDING)
    return own


def _name_and_text(pair: Any) -> tuple[str, str]:
    name, equals, text = str(pair).partition("=")
    if not equals:
        raise InputError("word_without_text", value=str(pair))
    return name, text


def known_format(format: int, newest: int) -> int:
    if format != newest:
        raise InputError("file_format_too_new", newest=newest, format=format)
    return format


def names_a_picture(text: str) -> bool:
    suffixes = "png|jpe?g|svg|gif|webp|bmp|tiff?|hei[cf]|avif|ico|pdf|eps"
    return bool(re.search(rf".\.({suffixes})$", text, re.IGNORECASE))


def is_emoji(text: str) -> bool:
    kinds = set(map(unicodedata.category, text))
    return "So" in kinds and kinds <= {"So", "Sk", "Mn", "Cf"}  # with tones, selectors and joiners


def icon(value: Any) -> str:
    if names_a_picture(text := line(value)):
        raise InputError("icon_is_file_name", value=text)
    return text


def one_picture(value: Any) -> str:
    """One emoji, or one letter or sign."""
    if len(clusters(text := icon(value))) != 1:
        raise InputError("value_not_one_emoji", value=text)
    return text
