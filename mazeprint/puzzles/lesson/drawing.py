"""A lesson's boxes and labels on the page, and what its key adds."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import shade_of
from mazeprint.layout.items import WHITE, Box, Group, Ink, Item, Path, Text
from mazeprint.layout.lettering import text_block_at_foot
from mazeprint.layout.look import BODY, FINEST_LINE, Look, Role
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.messages import Message
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line
from mazeprint.typeset.wrapping import keeps_words_whole, wrap_evenly
from mazeprint.units import POINT

_SHADE = 0.19  # how dark the route is: plain to see, and pale under its labels
_TILE, _QUESTION, _ARROW = 0.25, 0.9, 0.5  # weights, as shares of a wall's
_ANSWER_LINES, _MOST_LINES = 3, 4
_LABEL, _ANSWERS = Role(0, 700), Role(10.5, BODY.weight)
_SMALLEST = 9.05 * POINT
_LEADING, _BELOW_MIDDLE = 1.15, 0.33  # ems; the second is where a baseline lies
_AIRY = 0.74  # of its space's height; any larger, and a label touches its box
_STEP = 0.94
_FEW = 0.15  # of the labels


class Label(NamedTuple):
    text: str
    space: Box  # that it may fill
    is_answer: bool = False


class LabelNeeds(NamedTuple):
    """The labels that must fit their boxes, and the list of answers under the key."""

    labels: tuple[tuple[str, float, float, int | None], ...]  # text, width, height, line of a file
    answers: str
    has_labels: bool = True

    def height_below(self, space: Box, look: Look) -> float:
        return self.listed(space, look)[1] + 3.5 * look.zoom

    def listed(self, space: Box, look: Look) -> tuple[list[Text], float]:
        """The answers along the bottom, and their height. They may not crowd out a small key."""
        lines, height = text_block_at_foot(self.answers, _ANSWERS, space, look, _ANSWER_LINES)
        return ([], 0) if look.is_small_key and len(lines) > _MOST_LINES else (lines, height)

    def check(self, scale: float, look: Look) -> None:
        style, least = look.style(_LABEL), _least(look)
        for text, width, height, line in self.labels:
            try:  # a font may lack a letter, too
                if not _fits(text, scale * width, scale * height, style, least):
                    code = "lesson_own_label_too_large" if line else "lesson_label_too_large"
                    raise InputError(code, text=text, points=round(least / POINT))
            except InputError as error:
                if not line:
                    raise InputError(error.cause, "lesson") from None
                place = Message("lesson_at_line", line=line)
                raise InputError(error.cause.at(place), "lesson_file") from None


class LabelledBoxes(NamedTuple):
    boxes: Path
    arrows: Path | None  # the ways out of a question's box
    labels: tuple[Label, ...]
    shaded: Path  # on the key
    needs: LabelNeeds

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        """Among questions the boxes are all the maze that there is, so they are heavier."""
        (scale, x, y), look, wall = drawing.placement, drawing.slot.look, drawing.fit.wall
        weights = [(self.boxes, _TILE)]
        if self.arrows:
            weights = [(self.arrows, _ARROW), (self.boxes, _QUESTION)]
        lines = (
            Ink(path.placed(scale, x, y), None, look.colored, max(FINEST_LINE, share * wall))
            for path, share in weights
        )
        shown = self.labels if drawing.fit.has_details else ()
        labels = [one._replace(space=one.space.scaled(scale).moved(x, y)) for one in shown]
        return [Group("boxes", tuple(lines)), Group("labels", tuple(_texts(labels, look)))]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        """The route is shaded under the labels, and its answers are listed close under the maze."""
        look = drawing.slot.look
        shade = drawing.route_color if look.large_print else shade_of(look.route_color, _SHADE)
        shading = Ink(self.shaded.placed(*drawing.placement), shade)
        puzzle = drawing.puzzle
        if look.large_print:
            puzzle = tuple(_reversed_out(item, shading.path) for item in puzzle)
        answers, _ = self.needs.listed(drawing.below, look)
        return (Group("route", (shading,)), *puzzle, Group("answers", tuple(answers)))


def _reversed_out(item: Item, dark: Path) -> Item:
    """If it is the group of labels: with those that lie on the dark path in white."""
    if not isinstance(item, Group) or item.name != "labels":
        return item
    starts = [place for place, verb in enumerate(dark.verbs) if verb == "M"]
    rings = np.split(dark.points, starts[1:])

    def shown(label: Item) -> Item:
        is_on_it = paths.windings(rings, np.array([label.bounds.centre]))[0]
        return replace(label, color=WHITE) if is_on_it and isinstance(label, Text) else label

    return replace(item, items=tuple(map(shown, item.items)))


def _texts(labels: Sequence[Label], look: Look) -> list[Text]:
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


def _usual(sizes: list[float]) -> float:
    """The smallest of the sorted sizes, unless a few long labels would make the rest small."""
    if not sizes:
        return 0
    smallest_but_a_few = sizes[int(_FEW * len(sizes))]
    return next(size for size in sizes if size > 0.7 * smallest_but_a_few)


def _least(look: Look) -> float:
    return look.smallest if look.is_small_key else max(_SMALLEST, look.smallest)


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
    """Centre lines by their baselines, so that b and p stand as they do in a word."""
    x, y = space.centre
    first = y + size * (_BELOW_MIDDLE - (len(lines) - 1) * _LEADING / 2)
    return [
        Text(line, x - size * line.width / 2, first + row * _LEADING * size, size)
        for row, line in enumerate(lines)
    ]
