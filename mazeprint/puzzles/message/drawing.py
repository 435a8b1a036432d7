"""The letters in the maze, and under it the riddle and a blank for each letter of the message."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import GREY
from mazeprint.layout.icons import centred, is_all_emoji
from mazeprint.layout.items import BLACK, Group, Ink, Item, Text
from mazeprint.layout.lettering import text_block
from mazeprint.layout.look import FINEST_LINE, LABEL, MIDDLE, Look, Role, aligned
from mazeprint.layout.maze.additions import ringed, shaded, stamped
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Spot
from mazeprint.puzzles.message.frozen.fingerprints import characters_of, is_letter
from mazeprint.typeset.shaping import is_right_to_left, outline_of
from mazeprint.units import POINT

_LETTER, _RIDDLE = Role(0, 800), Role(14, 800)
_LARGEST = 15.0  # millimetres to the em on A4, for a letter in the maze
_FILLS, _IN_RING = 0.95, 0.8  # of its stop, for the widest letter: in the puzzle and on the key
# From one blank to the next, in millimetres on A4. The widest that needs few rows is taken.
_PITCHES, _FEW_ROWS = (13.0, 11.5, 10.0, 9.0, 8.0), (1, 1, 2, 2, 3)
_ABOVE = 2.5
# Shares of that pitch.
_ROW, _RULED, _WRITTEN, _MARK, _SPACE = 1.2, 0.8, 0.8, 0.45, 0.7


class _Place(NamedTuple):
    text: str
    x: float  # of its middle, from the middle of its row
    row: int


class Blanks(NamedTuple):
    message: str
    riddle: str
    letters: tuple[str, ...]  # at the stops
    radius: float  # of those
    has_labels: bool = True

    def height_below(self, space: Box, look: Look) -> float:
        if look.is_small_key:
            return _ABOVE * look.zoom + text_block(self.message, LABEL, space, look)[1]
        pitch, places = _laid_out(self.message, space.width, look)
        _, riddle = text_block(self.riddle, _RIDDLE, space, look, lines=2)
        return _ABOVE * look.zoom + riddle + pitch * _ROW * (places[-1].row + 1)

    def check(self, scale: float, look: Look) -> None:
        try:
            look.line(self.message, _LETTER)
        except InputError as error:  # no font has one of its characters
            raise InputError(error.cause, "message") from None
        if not (look.is_small_key or self.fit_at(scale, look)):  # that key has the message anyway
            raise InputError("message_letters_too_small", points=round(look.smallest / POINT))

    def fit_at(self, scale: float, look: Look) -> bool:
        return self.size(scale * self.radius, look) >= look.smallest

    def size(self, radius: float, look: Look) -> float:
        """One for all the letters, at which the widest keeps within a stop."""
        reach = max(_reach(letter, look) for letter in set(self.letters))
        return min(_FILLS * radius / reach, max(_LARGEST * look.zoom, look.smallest))

    def drawn(self, drawing: Drawing, is_key: bool) -> Group:
        look = drawing.slot.look
        space = drawing.below.inset(top=_ABOVE * look.zoom)
        if look.is_small_key:
            return Group("answers", tuple(text_block(self.message, LABEL, space, look)[0]))
        riddle, height = text_block(self.riddle, _RIDDLE, space, look, lines=2)
        pitch, places = _laid_out(self.message, space.width, look)
        size, texts, rules = max(_WRITTEN * pitch, look.smallest), list[Item](riddle), []
        for text, x, row in places:
            x, y = space.centre[0] + x, space.top + height + pitch * (_ROW * (row + 1) - 0.2)
            if is_letter(text):
                rules.append((x - _RULED * pitch / 2, y, x + _RULED * pitch / 2, y))
            if is_key or not is_letter(text):
                texts.append(_written(text, x, y, size, drawing))
        lines = Ink(paths.segments(np.array(rules)), None, BLACK, max(FINEST_LINE, pitch / 28))
        return Group("blanks", (lines, *texts))


class Letters(NamedTuple):
    needs: Blanks
    on_route: list[bool]  # for each stop

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        letters = self._letters(drawing, [BLACK] * len(self.on_route), 1)
        return [*shaded(drawing), letters, self.needs.drawn(drawing, is_key=False)]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        passed = (stop for stop, is_on in zip(drawing.stops, self.on_route, strict=True) if is_on)
        colors = [BLACK if is_on else GREY for is_on in self.on_route]
        key = [*drawing.solved(), Group("collected", (ringed(passed, drawing),))]
        if self.needs.fit_at(drawing.fit.scale, drawing.slot.look):
            key.append(self._letters(drawing, colors, _IN_RING / _FILLS))
        return *key, self.needs.drawn(drawing, is_key=True)

    def _letters(self, drawing: Drawing, colors: list[str], share: float) -> Group:
        look, texts = drawing.slot.look, list[Item]()
        size = max(share * self.needs.size(drawing.stops[0].radius, look), look.smallest)
        for text, stop, color in zip(self.needs.letters, drawing.stops, colors, strict=True):
            if is_all_emoji(line := look.line(text, _LETTER)):
                texts.append(stamped(text, stop, drawing, share * _FILLS))
            else:
                texts.append(centred(Text(line, 0, 0, size, color), *stop.at))
        return Group("letters", tuple(texts))


def _written(text: str, x: float, y: float, size: float, drawing: Drawing) -> Item:
    """A letter on the blank at that place, or a mark of punctuation."""
    if is_all_emoji(line := drawing.slot.look.line(text, _LETTER)):
        return stamped(text, Spot((x, y - 0.6 * size), 0.6 * size), drawing)
    color = drawing.route_color if is_letter(text) else BLACK
    return aligned(line, size, x, y - size / 8, MIDDLE, color)


@lru_cache(maxsize=512)
def _reach(letter: str, look: Look) -> float:
    """In ems, from the middle of its stop to its furthest ink."""
    line = look.line(letter, _LETTER)
    middle = line.ink.centre
    return float(np.hypot(*(outline_of(line.glyphs).points - middle).T).max(initial=0.5))


@lru_cache(maxsize=64)
def _laid_out(message: str, width: float, look: Look) -> tuple[float, list[_Place]]:
    """The pitch of the blanks, and a place for each letter and each mark of punctuation."""
    for usual, few in zip(_PITCHES, _FEW_ROWS, strict=True):
        pitch = max(usual * look.zoom, 1.15 * look.smallest)
        if len(rows := _rows(message, width / pitch)) <= few:
            break
    places = []
    for number, row in enumerate(rows):
        x, way = -_length(row) / 2, -1 if is_right_to_left(message) else 1
        for word in row:
            is_against = any(map(is_letter, word)) and is_right_to_left("".join(word)) != (way < 0)
            for text in word[::-1] if is_against else word:  # as a number is, in Arabic
                places.append(_Place(text, way * pitch * (x + _length([[text]]) / 2), number))
                x += _length([[text]])
            x += _SPACE
    return pitch, places


def _rows(message: str, pitches: float) -> list[list[list[str]]]:
    """Words in rows of at most that length. Only a word that is longer than a row is broken."""
    rows: list[list[list[str]]] = [[]]
    for word in message.split():
        for part in _parts(characters_of(word), pitches):
            if rows[-1] and _length([*rows[-1], part]) > pitches:
                rows.append([])
            rows[-1].append(part)
    return rows


def _parts(word: list[str], pitches: float) -> Iterator[list[str]]:
    rows = math.ceil(len(word) / max(1, int(pitches))) if _length([word]) > pitches else 1
    step = math.ceil(len(word) / rows)
    return (word[start : start + step] for start in range(0, len(word), step))


def _length(words: list[list[str]]) -> float:
    """In pitches."""
    lengths = (1 if is_letter(text) else _MARK for word in words for text in word)
    return sum(lengths) + _SPACE * (len(words) - 1)
