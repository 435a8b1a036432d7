"""How a question maze's boxes and arrows share their space, so as to suit their labels."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Floats
from mazeprint.layout.look import Look
from mazeprint.puzzles.lesson.frozen.lesson import Boxes
from mazeprint.puzzles.lesson.labels import Block, Content, blocks_of, least_size

# In millimetres on A4.
_MARGIN, _TIP, _CLEAR, _EDGE = 1.3, 2.8, 0.9, 0.7  # see `Proportions`
_BOLD_EDGE = 1.7  # times that, beside the heavy lines of large print
_ROOMY = 42  # of a box with its gap; in less space those shrink too
_ON_SMALL_KEY = 0.75  # of them at least, since it can do without its labels
_MODEST, _LARGEST = 4.4, 6.5  # of an answer's text. Over the first, questions outgrow answers
_OUTGROWN, _MOST_OUTGROWN = 1.3, 1.6
_AIR = 0.6  # ems round a label, once it is larger than `_tight`
_SAFE = 1.02  # times the least size; over that, text gives way a little to even shares
_SLIMMEST, _POINT = 1.7, 0.36  # of an arrow: in ems, and as a share of its thickness
# Of a gap, with its box: those that are tried, and the best across, down, and down among drawings.
_SHARES, _ACROSS, _DOWN, _DOWN_FOR_DRAWINGS = np.arange(0.2, 0.56, 0.01), 0.36, 0.4, 0.27
_OVERHANGS = (0, 0.15, 0.3, 0.45, 0.6, 0.75)  # of the gap, by two upright arrows side by side

Length = Floats | float  # one, or many that are tried at once


class Proportions(NamedTuple):
    """In millimetres."""

    answers: float  # the size of their text
    questions: float
    width: float  # of a box
    height: float
    gap_across: float
    gap_down: float
    margin: float  # within a box
    clear: float  # the paper beyond an arrow
    edge: float  # the margin within one
    level_arrow: float  # its thickness
    level_tip: float
    upright_arrow: float
    upright_tip: float


class _Labels:
    """All the questions or all the answers, with the ways to break each into lines."""

    def __init__(self, contents: Iterable[Content], look: Look, squeezed: bool) -> None:
        self._blocks = [
            (_measured(one, look, squeezed), one.is_text) for one in dict.fromkeys(contents)
        ]
        self.are_texts = all(is_text for _, is_text in self._blocks)
        self._tight = _tight(look)

    def size_in(self, width: Length, height: Length) -> Floats:
        """At which they all fit, for each of many spaces."""
        return np.maximum(
            np.minimum(self._size(width, height, 0), self._tight), self._size(width, height, _AIR)
        )

    def _size(self, width: Length, height: Length, air: float) -> Floats:
        def largest(blocks: tuple[Block, ...], air: float) -> Floats:
            sizes = [
                np.minimum(width / (one.width + air), height / (one.height + air)) for one in blocks
            ]
            return np.asarray(np.max(sizes, axis=0))

        # Of the labels that are one word, only the widest and the tallest can decide.
        words = [blocks[0] for blocks, is_text in self._blocks if is_text and len(blocks) == 1]
        deciding: list[tuple[tuple[Block, ...], bool]] = [
            ((max(words, key=side),), True)
            for side in (attrgetter("width"), attrgetter("height"))
            if words
        ]
        deciding += [
            (blocks, is_text) for blocks, is_text in self._blocks if len(blocks) > 1 or not is_text
        ]
        return np.asarray(
            np.min([largest(blocks, air * is_text) for blocks, is_text in deciding], axis=0)
        )


def _tight(look: Look) -> float:
    return least_size(look) * (1.01 if look.large_print else 1.1)


def _measured(content: Content, look: Look, squeezed: bool) -> tuple[Block, ...]:
    with suppress(InputError):  # a font lacks a letter, which `LabelNeeds.check` reports
        return blocks_of(content, look, squeezed)
    return blocks_of(Content("".join(one if one == " " else "n" for one in content.text)), look)


def proportions(
    boxes: Boxes,
    exit: str,
    asked: Sequence[Content],
    answered: Sequence[Content],
    space: Box,
    look: Look,
    squeezed: bool = False,
) -> Proportions:
    """Of all the shares, those with the largest labels; and the usual ones if labels are short."""
    questions, answers = (_Labels(some, look, squeezed) for some in (asked, answered))
    zoom = look.zoom
    detail = min(zoom, space.width / boxes.cols / _ROOMY, space.height / boxes.rows / _ROOMY)
    detail = max(detail, _ON_SMALL_KEY) if look.is_small_key else detail
    margin, tip, clear, edge = (detail * length for length in (_MARGIN, _TIP, _CLEAR, _EDGE))
    edge *= _BOLD_EDGE if look.large_print and not squeezed else 1
    across, down, overhang = (one.ravel() for one in np.meshgrid(_SHARES, _SHARES, _OVERHANGS))
    is_sideways = exit in ("left", "right")  # the last arrow takes a gap too
    pitch = space.width / (boxes.cols + across * (overhang / (1 + is_sideways) - (not is_sideways)))
    fall = np.minimum(space.height / (boxes.rows - down * is_sideways), pitch)
    width, height, gaps = (1 - across) * pitch, (1 - down) * fall, (across * pitch, down * fall)
    # The space for an answer: along an arrow, and across each of two that pass.
    along = [np.maximum(gap - clear - tip - edge, edge) for gap in gaps]
    sides = (height - 2 * margin, width + overhang * gaps[0])
    thick = [np.maximum((side - clear) / 2 - 2 * edge, edge) for side in sides]

    in_boxes = questions.size_in(
        np.maximum(width - 2 * margin, edge), np.maximum(height - 2 * margin, edge)
    )
    on_arrows = np.minimum(answers.size_in(along[0], thick[0]), answers.size_in(thick[1], along[1]))
    tight = _tight(look)
    to_match = np.maximum(in_boxes / _OUTGROWN, np.minimum(in_boxes, max(_MODEST * zoom, tight)))
    size = np.minimum(np.minimum(on_arrows, to_match), max(_LARGEST * zoom, tight))
    usual_down = _DOWN if questions.are_texts else _DOWN_FOR_DRAWINGS
    oddness = 2 * (abs(across - _ACROSS) + abs(down - usual_down)) + 3 * overhang
    best = int(
        np.argmax(size - oddness * np.clip((size - _SAFE * least_size(look)) / 2, 0.01, zoom))
    )
    if size[best] < least_size(look) and not squeezed:
        return proportions(boxes, exit, asked, answered, space, look, squeezed=True)
    answer_size = float(min(on_arrows[best], 1.1 * size[best]))

    in_box = float(min(in_boxes[best], _MOST_OUTGROWN * answer_size))
    box = (float(length[best]) for length in (width, height, *gaps))

    def upright_size(length: Length, thickness: Length) -> Floats:
        return answers.size_in(thickness, length)

    level = _arrow(answers.size_in, answer_size, along[0][best], thick[0][best], tip, edge)
    upright = _arrow(upright_size, answer_size, along[1][best], thick[1][best], tip, edge)
    return Proportions._make((answer_size, in_box, *box, margin, clear, edge, *level, *upright))


def _arrow(
    size_in: Callable[[Length, Length], Floats],
    size: float,
    length: float,
    most: float,
    tip: float,
    edge: float,
) -> tuple[float, float]:
    """Its thickness and its point: what answers of that size need, and then a point that shows."""

    def first_to_fit(tried: Floats, sizes: Floats) -> float:
        return float(tried[np.argmax(sizes >= size - 1e-6)])

    thicknesses, lengths = np.linspace(edge, most, 60), np.linspace(edge, length, 60)
    needed = first_to_fit(thicknesses, size_in(length, thicknesses))
    thickness = min(max(needed, _SLIMMEST * size), most)
    spare = length - first_to_fit(lengths, size_in(lengths, thickness))
    return float(thickness + 2 * edge), float(np.clip(_POINT * thickness, tip, tip + spare))
