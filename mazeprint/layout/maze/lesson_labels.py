"""A lesson's labels, as large as their boxes allow, and its key's list of answers."""

import math
from collections.abc import Sequence
from functools import lru_cache

from mazeprint.errors import InputError
from mazeprint.layout.items import Box, Text
from mazeprint.layout.lettering import foot
from mazeprint.layout.look import BODY, Look, Role
from mazeprint.layout.maze.figure import Label, Needs
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line
from mazeprint.typeset.wrapping import keeps_words_whole, wrap_evenly
from mazeprint.units import POINT

_LABEL, _ANSWERS = Role(0, 700), Role(10.5, BODY.weight)
_SMALLEST = 9.05 * POINT
_LEADING, _BELOW_MIDDLE = 1.15, 0.33  # ems; the second is where a baseline lies
_AIRY = 0.74  # of its space's height; any larger, and a label touches its box
_STEP = 0.94
_FEW = 0.15  # of the labels


def texts(labels: Sequence[Label], look: Look) -> list[Text]:
    """Questions have one size and answers another, so that no size gives anything away."""
    style, least, placed = look.style(_LABEL), _least(look), []
    for is_answer in (False, True):
        alike = [label for label in labels if label.is_answer == is_answer]
        sizes = [
            _largest(text, space.width, space.height, style, least) for text, space, _ in alike
        ]
        usual = _usual(sorted(sizes))
        for label, own in zip(alike, sizes, strict=True):
            airy = math.inf if is_answer else max(_AIRY * label.space.height, least)
            size = min(own, airy, usual)
            lines = _wrapped(label.text, label.space.width, style, size)
            placed += _centred(lines, label.space, size)
    return placed


def check_fit(needs: Needs, scale: float, look: Look) -> None:
    style, least = look.style(_LABEL), _least(look)
    for text, width, height, line in needs.labels:
        where, field = (f"line {line}: ", "lesson_file") if line else ("", "lesson")
        try:
            fits = _fits(text, scale * width, scale * height, style, least)
        except InputError as error:  # no font has it
            raise InputError(where + error.cause, field) from None
        if not fits:
            raise InputError(
                f"{where}{text!r} does not fit its box at {least / POINT:.0f} pt; "
                f"{'shorten it, or ' if line else ''}make the boxes larger, with fewer mazes to a "
                "page, larger or upright paper, no icons or a lower level",
                field,
            )


def answer_list(answers: str, space: Box, look: Look) -> tuple[list[Text], float]:
    """Along the bottom of the space, and the height that it takes."""
    placed, height = foot(answers, _ANSWERS, space, look, lines=3)
    return placed, height + 3.5 * look.zoom


def _usual(sizes: list[float]) -> float:
    """The first of the sorted sizes, unless a few long labels would make the rest small."""
    if not sizes:
        return 0
    smallest_but_a_few = sizes[int(_FEW * len(sizes))]
    return next(size for size in sizes if size > 0.7 * smallest_but_a_few)


def _least(look: Look) -> float:
    return max(_SMALLEST, look.smallest)


def _wrapped(text: str, width: float, style: Style, size: float) -> list[Line]:
    return wrap_evenly(text, style, width / size + 1e-6)


def _fits(text: str, width: float, height: float, style: Style, size: float) -> bool:
    lines = _wrapped(text, width, style, size)
    # Digits have no tails, so they need less height than letters do.
    reach = max(
        max(-line.ink.top - _BELOW_MIDDLE, line.ink.bottom + _BELOW_MIDDLE) for line in lines
    )
    is_low = (2 * reach + (len(lines) - 1) * _LEADING) * size <= height + 1e-6
    is_narrow = all(line.width * size <= width + 1e-3 for line in lines)
    return is_low and is_narrow and keeps_words_whole(lines, text)


@lru_cache(maxsize=1024)
def _largest(text: str, width: float, height: float, style: Style, least: float) -> float:
    size = height / _LEADING
    while size > least and not _fits(text, width, height, style, size):
        size *= _STEP
    return max(size, least)


def _centred(lines: list[Line], space: Box, size: float) -> list[Text]:
    """By their baselines and not their ink, so that b and p stand as they do in a word."""
    x, y = space.centre
    first = y + size * (_BELOW_MIDDLE - (len(lines) - 1) * _LEADING / 2)
    return [
        Text(line, x - size * line.width / 2, first + row * _LEADING * size, size)
        for row, line in enumerate(lines)
    ]
