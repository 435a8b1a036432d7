"""What stands in a box or on an arrow: the ways to break it into lines, and its ink."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.errors import located
from mazeprint.frozen.silhouettes.emoji import number_of
from mazeprint.layout import paths
from mazeprint.layout.icons import Artwork, Icon, Paint, motif_of
from mazeprint.layout.items import BLACK, Ink, Item, Stamp, Text
from mazeprint.layout.look import FINEST_LINE, Look, Role
from mazeprint.messages import Message
from mazeprint.puzzles.lesson.clocks import clock_face
from mazeprint.puzzles.lesson.formulas import AXIS, BAR, row_of, unbroken, with_true_signs
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.readers.artwork import read_artwork
from mazeprint.readers.files import read_bytes
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.wrapping import words_of
from mazeprint.units import POINT

LABEL = Role(0, 700)
SMALLEST = 9.05 * POINT
_LEADING, _BETWEEN_ROWS = 1.12, 0.15  # ems
# What each drawing counts as, in ems a side, and their least side in millimetres.
_SIDES = {"clock": (5.5, 15.0), "picture": (3.6, 8.0), "emoji": (2.4, 3.0)}
_ON_KEY = 0.6  # of that, on a small key
_FILLED = 0.88  # of its space, by a picture: the key's shade shows round it
_FIRST_EMOJI = "\u2600"  # those before it are signs as well
_DECIMAL_COMMA, _WHOLE_FIRST = ("fr", "de", "es", "pt"), ("ja", "zh-TW", "zh-CN")


class Content(NamedTuple):
    text: str
    form: str = "typed"  # or a built-in sum, which follows the page's language; or one of `_SIDES`
    picture: Path | None = None
    line: int | None = None  # of a teacher's file

    @property
    def is_text(self) -> bool:
        return self.form not in _SIDES


class Block(NamedTuple):
    """One way to set a label. Its sizes are in ems."""

    lines: tuple[str, ...]
    width: float
    height: float
    leading: float = _LEADING
    is_stacked: bool = True

    def size_in(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)


def content_of(text: str, lesson: Lesson, is_answer: bool = False) -> Content:
    if text in lesson.pictures:
        return Content(text, "picture", lesson.pictures[text], lesson.lines[text])
    if not lesson.is_built_in_sums:
        form = "emoji" if text > _FIRST_EMOJI and number_of(text) else "typed"
        return Content(with_true_signs(text), form, line=lesson.lines.get(text))
    return Content(text, "clock" if ":" in text and not is_answer else "sum")


def least_size(look: Look) -> float:
    return look.smallest if look.is_small_key else max(SMALLEST, look.smallest)


def largest_size(
    content: Content, width: float, height: float, look: Look, squeezed: bool
) -> float:
    return max(block.size_in(width, height) for block in blocks_of(content, look, squeezed))


def fits(content: Content, width: float, height: float, look: Look, squeezed: bool) -> bool:
    if not content.is_text:
        return min(width, height) >= _SIDES[content.form][1] * (_ON_KEY if look.is_small_key else 1)
    return largest_size(content, width, height, look, squeezed) >= least_size(look) - 1e-3


def blocks_of(content: Content, look: Look, squeezed: bool = False) -> tuple[Block, ...]:
    """For each number of lines the narrowest, which is also the most even.

    Where it would otherwise be refused it is `squeezed`: its fractions are not stacked, and its
    equations may break.
    """
    if not content.is_text:
        # In large print it grows less than text does, and on a small key it gives way.
        share = _ON_KEY if look.is_small_key else (SMALLEST / least_size(look)) ** 0.75
        side = share * _SIDES[content.form][0]
        return (Block((), side, side),)
    text = _in_language(content.text, look) if content.form == "sum" else content.text
    return _blocks(text, look.style(LABEL), squeezed)


def _in_language(text: str, look: Look) -> str:
    def percentage(found: re.Match[str]) -> str:
        (percent, whole), of = found.groups(), look.words.about("of")
        return f"{whole}{of}{percent}" if look.lang in _WHOLE_FIRST else f"{percent} {of} {whole}"

    text = re.sub(r"(\d+%) of (\d+)", percentage, text)
    return text.replace(".", ",") if look.lang in _DECIMAL_COMMA else text


@lru_cache(maxsize=1024)
def _blocks(text: str, style: Style, squeezed: bool) -> tuple[Block, ...]:
    words = words_of(text if squeezed else unbroken(text)) or [""]
    rows = [row_of(word.rstrip(), style, not squeezed) for word in words]
    ends = np.cumsum([row_of(word, style, not squeezed).width for word in words])
    starts = np.r_[0, ends[:-1]].tolist()
    stops = [start + row.width for start, row in zip(starts, rows, strict=True)]
    thickness = 2 * max(0.1, *(row.reach for row in rows))
    leading = max(_LEADING, thickness + _BETWEEN_ROWS)
    blocks, most, least = dict[int, Block](), np.inf, max(row.width for row in rows)
    while most >= least - 1e-6:
        firsts = [0]
        for word, stop in enumerate(stops):
            if stop - starts[firsts[-1]] > most + 1e-5:
                firsts.append(word)
        spans = list(zip(firsts, [*firsts[1:], len(words)], strict=True))
        width = max(0.1, *(stops[after - 1] - starts[first] for first, after in spans))
        lines = tuple("".join(words[first:after]).strip() for first, after in spans)
        blocks[len(lines)] = Block(
            lines, width, thickness + (len(lines) - 1) * leading, leading, not squeezed
        )
        most = min(most, width) - 0.02
    return tuple(blocks.values())


def text_items(block: Block, space: Box, size: float, look: Look) -> list[Item]:
    """Lines are centred by their baselines, so that b and p stand as they do in a word."""
    items, (x, y) = list[Item](), space.centre
    for number, line in enumerate(block.lines):
        row = row_of(line, look.style(LABEL), block.is_stacked)
        left = x - size * row.width / 2
        middle = y + size * block.leading * (number - (len(block.lines) - 1) / 2)
        for piece in row.pieces:
            at = left + size * piece.x, middle + size * (AXIS + piece.y)
            items.append(Text(piece.line, *at, max(look.smallest, size * piece.scale)))
        if row.bars:
            bars = np.array(
                [(left + size * a, middle, left + size * b, middle) for a, b in row.bars]
            )
            items.append(Ink(paths.segments(bars), None, BLACK, max(FINEST_LINE, BAR * size)))
    return items


def drawn_items(content: Content, space: Box, look: Look) -> list[Item]:
    if content.form == "clock":
        return clock_face(content.text, space, look.style(LABEL), least_size(look))
    icon: Icon = content.text
    if content.picture:
        with located(Message("in_file", path=content.picture.name)):
            icon = _artwork(read_bytes(content.picture, "lesson_file"), look.mono)
    motif = motif_of(icon, Paint(look.accent, weight=400), look)
    scale = min(space.width / motif.bounds.width, space.height / motif.bounds.height)
    return [Stamp(motif, *space.centre, _FILLED * scale)]


@lru_cache(maxsize=32)  # each child's sheet has most of them
def _artwork(data: bytes, grey: bool) -> Artwork:
    return read_artwork(data, "lesson_file", grey, opaque=True)
