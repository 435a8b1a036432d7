"""A sheet as its file stores it, in the same terms for every format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
NO_LINE, THIN, THICK = range(3)
GENERAL = "General"
UNCALCULATED = "#FORMULA"  # stands for the missing result, as an error value would

# The characters that Unicode can raise and lower. A lesson's ID depends on these.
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
    """Counted from 0. The bottom and the right are just beyond it."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class StoredSheet:
    """By areas, so that it is no larger than its file. Later paint covers earlier."""

    contents: list[tuple[Area, Content]] = field(default_factory=list)
    paints: list[tuple[Area, Paint]] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


Sheets = dict[str, Callable[[], StoredSheet]]  # the visible ones, by name, not yet read


def fill_of(channels: bytes) -> str | None:
    return None if channels == b"\xff\xff\xff" else f"#{channels.hex().upper()}"


def in_script(text: str, script: str | None) -> str:
    """`script` is ^ for a superscript, or _ for a subscript."""
    if not script:
        return text
    if all(ord(character) in _SCRIPTS[script] for character in text):
        return text.translate(_SCRIPTS[script])
    return f"{script}{text}" if len(text) == 1 else f"{script}({text})"
