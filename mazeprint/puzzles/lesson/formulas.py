"""Mathematics as it is typed, set as it is printed: true signs, stacked fractions and powers.

Whatever may be something else stays as typed, as a date, a range of years and "and/or" do.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line, is_right_to_left, shape

NO_BREAK = "\u00a0"
AXIS = 0.33  # ems from the baseline up to the middle of a line, where a fraction has its bar
BAR = 0.075  # ems thick
_OVER, _UNDER, _OVERHANG, _APART = 0.17, 0.88, 0.08, 0.06  # of a fraction; two are its baselines
_POWER, _RAISED, _AFTER_WHOLE = 0.7, 0.4, 0.1

_LETTER = r"(?<![^\W\d])[a-z](?![^\W\d])"  # one that stands alone, as in 2x
_SIGNS = "+−×÷=<>≤≥≠"
_DATES = re.compile(
    r"((?<![\d.])(?:\d{1,4}([-/.])\d\d?\2\d\d(?:\d\d)?|\d{4}([-/.])\d\d?\3\d\d?"
    r"|(?:1\d|20)\d\d ?[-/] ?(?:\d\d){1,2}(?! ?=))(?!\d))"
)
_TRUE_SIGNS = (
    (r"(?<=[\d)%])( ?)[x*]\1(?=[\d(]|[$£€]\d)", r"\1×\1"),
    (rf"(?<=[\d)%]) [x*] (?=-\d)|(?<=[\d)a-z]) \* (?=[\d(]|{_LETTER})", " × "),
    (rf"([\d)%?²³½¼¾]|{_LETTER}) [-–] (?=[\d(?½¼¾$£€]|-\d|{_LETTER})", r"\1 − "),
    (rf"(?<![^\s(^{_SIGNS}])-(?=\.?\d|\(|[xy]\b)", "−"),
    ("<=", "≤"),
    (">=", "≥"),
)
_CLOSE_MINUS = re.compile(r"(?<=[\d)])-(?=[\d(]|[xy]\b)|(?<=(?<![^\W\d])[xy])-(?=\d)")
_TERM = re.compile(rf"(?:[\d.,:()\[\]/^%?□_$£€°√π²³½¼¾{_SIGNS}]|{_LETTER})+")
_PART = r"\([^()]+\)|[1-9]\d{0,2}[abnxy]?|[abnxy?□]"
_FORMS = re.compile(
    rf"(?<![\w/.,^])(?P<over>0|{_PART})/(?P<under>10{{3,4}}|{_PART})(?![\w/^]|[.,]\d)"
    rf"|(?<=[\w)])\^(?P<power>\([^()]+\)|−?\d+(?:\.\d+)?|−?[a-z]\b)"
)


class Piece(NamedTuple):
    """In ems from the start of its row's baseline."""

    line: Line
    x: float
    y: float = 0
    scale: float = 1


class Row(NamedTuple):
    """One line of a label."""

    pieces: tuple[Piece, ...]
    bars: tuple[tuple[float, float], ...]  # from left to right
    width: float

    @property
    def reach(self) -> float:
        """Of its ink, above or below its middle. Digits have no tails, so theirs is less."""
        edges = (y + scale * edge for line, _, y, scale in self.pieces for edge in line.ink[1::2])
        return max((abs(edge + AXIS) for edge in edges), default=0)


def with_true_signs(text: str) -> str:
    parts = _DATES.split(text)
    # 12-5 is a sum, but 4-8 is a range unless it has more signs.
    alone = re.fullmatch(r"(\d{1,3})-(\d{1,3})", text)
    is_sum = re.search(r"[+*×÷=^]|\d/\d|\d[xy]\b", text) or (
        alone and int(alone[1]) >= int(alone[2])
    )
    return "".join(
        _signed(part, bool(is_sum)) if place % 4 == 0 else part
        for place, part in enumerate(parts)
        if place % 4 < 2
    )


def _signed(text: str, is_sum: bool) -> str:
    for pattern, sign in _TRUE_SIGNS:
        text = re.sub(pattern, sign, text)
    return _CLOSE_MINUS.sub("−", text) if is_sum else text


def unbroken(text: str) -> str:
    """With spaces that no line breaks at, within each equation and mixed number."""

    def space(left: str, right: str) -> str:
        has_sign = left[-1] in _SIGNS or right in _SIGNS
        is_mixed = re.search(r"\d \d+/\d", f"{left[-1]} {right}")
        is_bound = is_mixed or (has_sign and (_TERM.fullmatch(left) and _TERM.match(right[0])))
        return NO_BREAK if is_bound else " "

    words = [word for word in text.split(" ") if word]
    return "".join([*words[:1], *(space(left, right) + right for left, right in pairwise(words))])


@lru_cache(maxsize=2048)
def row_of(text: str, style: Style, is_stacked: bool) -> Row:
    parts = list(_parts(text.replace(NO_BREAK, " "), is_stacked))
    pieces, bars, x = list[Piece](), [], 0.0
    for form, texts in reversed(parts) if is_right_to_left(text) else parts:
        lines = [shape(text, style) for text in texts]
        width = max(line.width for line in lines)
        if form == "fraction":
            width += 2 * (_OVERHANG + _APART)
            bars.append((x + _APART, x + width - _APART))
            for line, y in zip(lines, (-_OVER, _UNDER), strict=True):
                pieces.append(Piece(line, x + (width - line.width) / 2, y - AXIS))
        elif form == "power":
            pieces.append(Piece(lines[0], x, -_RAISED, _POWER))
            width *= _POWER
        else:
            pieces.append(Piece(lines[0], x))
            width += _AFTER_WHOLE * (form == "whole")
        x += width
    return Row(tuple(pieces), tuple(bars), x)


def _parts(text: str, is_stacked: bool) -> Iterator[tuple[str, list[str]]]:
    """From its start: each run of plain text, fraction and power, with its lines."""
    done = 0
    for found in _FORMS.finditer(text):
        if not (
            found["power"] or (is_stacked and re.search("[0-9?□]", found[0]))
        ):  # a/b is neither
            continue
        if before := text[done : found.start()]:
            is_whole = found["over"] and re.search(r"\d $", before)
            yield ("whole", [before[:-1]]) if is_whole else ("plain", [before])
        lines = [one.removeprefix("(").removesuffix(")") for one in found.groups() if one]
        yield "power" if found["power"] else "fraction", lines
        done = found.end()
    if text[done:] or not done:
        yield "plain", [text[done:]]
