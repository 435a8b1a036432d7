"""A sheet as its file stores it, in the same terms for every format, and the text of its cells.

A lesson's ID depends on that text.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from xlfmt import format_value
from xlrd.formatting import std_format_strings

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
NO_LINE, THIN, THICK = range(3)
GENERAL = "General"
UNCALCULATED = "#FORMULA"  # stands for the missing result, as an error value would

# The characters that Unicode can raise and lower.
_SCRIPTS = {
    "^": str.maketrans(
        "0123456789+-−=() abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ",
    ),
    "_": str.maketrans("0123456789+-−=() aehklmnopstx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ₐₑₕₖₗₘₙₒₚₛₜₓ"),
}


class Content(NamedTuple):
    value: str | float = ""
    format: str = GENERAL  # of a number, in Excel's notation
    is_error: bool = False
    from_1904: bool = False  # dates count from then, and not from 1900


class Paint(NamedTuple):
    fill: str | None = None  # as #RRGGBB; None for white
    borders: tuple[int, ...] = (NO_LINE,) * 4  # top, right, bottom and left


EMPTY, UNPAINTED = Content(), Paint()


class Area(NamedTuple):
    """A rectangle of cells, counted from 0. `bottom` and `right` are just beyond it."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class StoredSheet:
    """A sheet as lists of areas, so that it is no larger than its file. Later paint is on top."""

    contents: list[tuple[Area, Content]] = field(default_factory=list)
    paints: list[tuple[Area, Paint]] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


Sheets = dict[str, Callable[[], StoredSheet]]  # the visible ones, by name, not yet read


def fill_of(channels: bytes) -> str | None:
    return None if channels == b"\xff\xff\xff" else f"#{channels.hex().upper()}"


def in_script(text: str, script: str | None) -> str:
    """The text as a superscript if `script` is ^, or as a subscript if it is _."""
    if not script:
        return text
    if all(ord(character) in _SCRIPTS[script] for character in text):
        return text.translate(_SCRIPTS[script])
    return f"{script}{text}" if len(text) == 1 else f"{script}({text})"


# Excel shows these as the computer's region does, which a workbook does not store.
_SHORT_DATE = "short date"
_BY_REGION = dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), _SHORT_DATE)
_BY_REGION |= {22: f"{_SHORT_DATE} h:mm", 32: "h:mm", 33: "h:mm:ss", 34: "h:mm", 35: "h:mm:ss"}
_LONGEST_FORMAT = 255  # as in Excel
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|General|AM/PM', re.IGNORECASE)


class _Region(NamedTuple):
    short_date: str
    marks: str = ".,"  # before the decimals, and between the thousands


# English names the month, since 3/4 is March in one country and April in another.
# Spanish keeps the point, which all its countries can read.
_REGIONS = {
    "en": _Region("d mmm yyyy"),
    "es": _Region("dd/mm/yyyy"),
    "de": _Region('dd"."mm"."yyyy', ",."),
    "fr": _Region("dd/mm/yyyy", ", "),
    "pt": _Region("dd/mm/yyyy", ",."),
}
_YEAR_FIRST = _Region("yyyy/m/d")


class Shown(NamedTuple):
    text: str
    is_guess: bool = False  # the user's region may write it otherwise
    has_english: bool = False  # in the name of a month or a day


def format_numbered(number: int, codes: Mapping[int, str]) -> str:
    """The number format that has this ID. `codes` are the formats that the workbook spells out."""
    code = _BY_REGION.get(number) or codes.get(number) or std_format_strings.get(number, GENERAL)
    return code if len(code) <= _LONGEST_FORMAT else GENERAL


def serial_of(date: str) -> float:
    """The number that Excel would store for an ISO date or time."""
    moment = datetime.fromisoformat(date if "-" in date else f"1899-12-30T{date}")
    return (moment.replace(tzinfo=None) - datetime(1899, 12, 30)) / timedelta(days=1)


def unformatted(content: Content) -> str:
    value = content.value
    return value if isinstance(value, str) else str(value).removesuffix(".0")


def shown(content: Content, lang: str) -> Shown:
    """The cell's text, as a computer that is set to this language shows it."""
    if isinstance(value := content.value, str):
        return Shown(value)
    if content.format == GENERAL and value.is_integer() and abs(value) < 1e15:
        return Shown(unformatted(content))  # in full, however narrow its column
    region = _REGIONS.get(lang, _YEAR_FIRST)
    code = content.format.replace(_SHORT_DATE, region.short_date)
    text = str(format_value(value, code, content.from_1904))
    if re.search("[dmyhs]", letters := _LITERALS.sub("", code).lower()):
        return Shown(text, code != content.format, bool(re.search("mmm|ddd", letters)))
    marks = dict(zip(".,", region.marks, strict=True))
    text, count = re.subn(r"(?<=\d)[.,](?=\d)", lambda mark: marks[mark[0]], text)
    return Shown(text, is_guess=count > 0 and lang in _REGIONS.keys() - {"en"})
