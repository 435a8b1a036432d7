"""A lesson's boxes and labels on the page, and what its key adds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import shade_of
from mazeprint.layout.items import WHITE, Group, Ink, Item, Path, Text
from mazeprint.layout.look import FINEST_LINE, Look, Role
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.messages import Message
from mazeprint.puzzles.lesson import labels as setting
from mazeprint.puzzles.lesson.formulas import NO_BREAK, with_true_signs
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.puzzles.lesson.labels import Block, Content, content_of
from mazeprint.units import POINT

_SHADES = (0.19, 0.36)  # how dark the route is: plain to see, and pale under its labels
_TILE, _QUESTION, _ARROW = 0.25, 0.9, 0.5  # weights, as shares of a wall's
_ANSWERS, _ANSWER_LINES, _MOST_LINES = Role(10.5, 0), 2, 4
_WIDE = 230  # millimetres on A4: a sheet that lies on its side, and is short of height
_FEW = 0.15  # of the labels
_LONGEST_UNBROKEN = 32  # characters, of an answer in the key's list
_LONGEST_CHECKED = 12  # of a teacher's labels


class Label(NamedTuple):
    content: Content
    space: Box  # that it may fill
    size: float  # the most that its text has
    is_answer: bool = False


class LabelNeeds(NamedTuple):
    """The labels that must fit their boxes, and the list of answers under the key."""

    labels: tuple[tuple[Content, float, float], ...]  # with the width and height of its space
    answers: Content
    has_labels: bool = True

    def height_below(self, space: Box, look: Look) -> float:
        block, size = self._list(look, space.width)
        return block.height * size + (4 if block.lines else 1.5) * look.zoom

    def listed(self, space: Box, look: Look) -> list[Item]:
        block, size = self._list(look, space.width)
        foot = space._replace(top=space.bottom - (block.height + 0.3) * size)
        return setting.text_items(block, foot, size, look)

    def _list(self, look: Look, width: float) -> tuple[Block, float]:
        """The answers shrink before they take many lines. They may not crowd out the maze."""
        blocks, usual = setting.blocks_of(self.answers, look), look.size(_ANSWERS)
        compact = width / min(one.width for one in blocks if len(one.lines) <= _ANSWER_LINES)
        size = max(min(usual, compact), min(usual, setting.least_size(look)))
        block = next((one for one in blocks if one.width * size <= width + 1e-6), None)
        most = _MOST_LINES if look.is_small_key else 1 if width > _WIDE * look.zoom else math.inf
        if not block or len(block.lines) > most:
            return Block((), 0, 0), size
        return block, size

    def check(self, scale: float, look: Look) -> None:
        for content, width, height in self.labels:
            line = content.line
            try:  # a font may lack a letter, too
                space = content, scale * width, scale * height
                if not any(setting.fits(*space, look, squeezed) for squeezed in (False, True)):
                    code = "lesson_own_label_too_large" if line else "lesson_label_too_large"
                    points = round(setting.least_size(look) / POINT)
                    code = code if content.is_text else "lesson_pictures_too_small"
                    raise InputError(code, text=content.text, points=points)
            except InputError as error:
                if not line:
                    raise InputError(error.cause, "lesson") from None
                place = Message("lesson_at_line", line=line)
                raise InputError(error.cause.at(place), "lesson_file") from None


class OwnLabels(NamedTuple):
    """A teacher's longest labels count even if a sheet lacks them, so that no seed decides."""

    in_boxes: tuple[Content, ...]
    on_arrows: tuple[Content, ...]
    listed: Content  # under the key


def own_labels(lesson: Lesson, listed: Iterable[str]) -> OwnLabels:
    def longest(texts: Iterable[str]) -> tuple[Content, ...]:
        by_length = sorted(dict.fromkeys(texts), key=len)
        by_word = sorted(by_length, key=lambda text: max(map(len, text.split())))
        chosen = dict.fromkeys([*by_length[-_LONGEST_CHECKED:], *by_word[-3:]])
        return tuple(content_of(text, lesson) for text in chosen)

    def named(text: str) -> str:
        name = lesson.pictures[text].stem if text in lesson.pictures else with_true_signs(text)
        return name.replace(" ", NO_BREAK) if len(name) <= _LONGEST_UNBROKEN else name

    between = f"{NO_BREAK * 2}·{NO_BREAK} " if lesson.has_questions else ", "
    return OwnLabels(
        longest([*lesson.items, *lesson.wrong, *(one.text for one in lesson.questions)]),
        longest(text for one in lesson.questions for text in (one.right, *one.wrong)),
        Content(between.join(map(named, listed)), "sum" if lesson.is_built_in_sums else "typed"),
    )


def needs_of(labels: Sequence[Label], own: OwnLabels) -> LabelNeeds:
    spaces = {
        (label.is_answer, round(label.space.width, 4), round(label.space.height, 4))
        for label in labels
    }
    needs = [
        (content, width, height)
        for is_answer, width, height in sorted(spaces)
        for content in dict.fromkeys(
            [
                *(own.on_arrows if is_answer else own.in_boxes),
                *(label.content for label in labels if label.is_answer == is_answer),
            ]
        )
    ]
    return LabelNeeds(tuple(needs), own.listed)


class LabelledBoxes(NamedTuple):
    boxes: Path
    arrows: Path | None  # the ways out of a question's box
    labels: tuple[Label, ...]
    shaded: tuple[Path, ...]  # on the key. The words of a spelling list take turns at two shades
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
        labels = [
            one._replace(space=one.space.scaled(scale).moved(x, y), size=scale * one.size)
            for one in shown
        ]
        return [Group("boxes", tuple(lines)), Group("labels", tuple(_items(labels, look)))]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        """The route is shaded under the labels, and its answers are listed close under the maze."""
        look = drawing.slot.look
        shades = [
            drawing.route_color if look.large_print else shade_of(look.route_color, one)
            for one in _SHADES
        ]
        placed = [path.placed(*drawing.placement) for path in self.shaded]
        puzzle = drawing.puzzle
        if look.large_print:
            puzzle = tuple(_reversed_out(item, paths.joined(*placed)) for item in puzzle)
        answers = self.needs.listed(drawing.below, look)
        return (
            Group("route", tuple(map(Ink, placed, shades))),
            *puzzle,
            Group("answers", tuple(answers)),
        )


def _reversed_out(item: Item, dark: Path) -> Item:
    """If it is the group of labels: with those that lie on the dark path in white."""
    if not isinstance(item, Group) or item.name != "labels":
        return item
    starts = [place for place, verb in enumerate(dark.verbs) if verb == "M"]
    rings = np.split(dark.points, starts[1:])

    def shown(label: Item) -> Item:
        if not paths.windings(rings, np.array([label.bounds.centre]))[0]:
            return label
        if isinstance(label, Text):
            return replace(label, color=WHITE)
        return replace(label, stroke=WHITE) if isinstance(label, Ink) else label

    return replace(item, items=tuple(map(shown, item.items)))


def _items(labels: Sequence[Label], look: Look) -> Iterator[Item]:
    for is_answer in (False, True):
        yield from _texts(
            [one for one in labels if one.is_answer == is_answer and one.content.is_text], look
        )
    for number, (content, space, *_) in enumerate(labels, 1):
        if not content.is_text:
            yield Group(
                f"{content.form}-{number}", tuple(setting.drawn_items(content, space, look))
            )


def _texts(labels: list[Label], look: Look) -> Iterator[Item]:
    """The questions, or the answers. They have one size, so that no size gives anything away."""
    least = setting.least_size(look)
    spaces = [(one.content, one.space.width, one.space.height) for one in labels]
    squeezed = not all(setting.fits(*one, look, squeezed=False) for one in spaces)
    sizes = [setting.largest_size(*one, look, squeezed) for one in spaces]
    usual = max(least, _usual(sorted(sizes)))
    for (content, space, most, _), own in zip(labels, sizes, strict=True):
        size = min(max(own, least), usual, max(least, most))
        blocks = (*setting.blocks_of(content, look, squeezed), *setting.blocks_of(content, look))
        block = max(blocks, key=lambda one: min(one.size_in(space.width, space.height), size))
        yield from setting.text_items(block, space, size, look)


def _usual(sizes: list[float]) -> float:
    """The smallest of the sorted sizes, unless a few long labels would make the rest small."""
    if not sizes:
        return 0
    smallest_but_a_few = sizes[int(_FEW * len(sizes))]
    return next(size for size in sizes if size > 0.7 * smallest_but_a_few)
