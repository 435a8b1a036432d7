"""The board of numbers. Under it the puzzle has a worked example, and the key lists the jumps."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, centred_box
from mazeprint.errors import InputError
from mazeprint.layout import paths
from mazeprint.layout.colors import mixed, paler
from mazeprint.layout.icons import centred
from mazeprint.layout.items import BLACK, WHITE, Group, Ink, Item, Path, Text
from mazeprint.layout.lettering import text_block
from mazeprint.layout.look import BODY, FINEST_LINE, Look, Role
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.units import POINT

_NUMBER, _EXPLAINED = Role(0, 800), Role(11, BODY.weight)
# In widths of a square.
_TILE, _CORNER, _DIGIT, _STAR, _LINE = 0.9, 0.12, 0.58, 0.3, 0.022
_ORDER, _ASIDE = 0.25, 0.11  # on the key: a badge's digits, and how far the number makes way
_LARGEST_ORDER = 0.34  # a larger badge takes the number's place
_BADGE = 0.76  # its radius, in ems of its digits
_START_SHADE, _ROUTE_SHADE = 0.2, 0.2
_ABOVE = 2.0  # millimetres on A4

_EXAMPLE_SQUARE, _HOP = 9.5, 0.42  # millimetres on A4, and a hop's height in those squares
_EXAMPLE_ROWS = 2 + 2 * _HOP + 0.3
_EXAMPLE = {0j: 3, 1: 2, 2: 1, 3: 1, 1j: 2, 1 + 1j: 0, 2 + 1j: 1, 3 + 1j: 2}
_EXAMPLE_ROUTE = (0j, 3, 3 + 1j, 1 + 1j)
_WIDEST_EXAMPLE = 35  # ems, with its words
# In ems: the width and height of one jump in the key's list, with a badge and without.
_ENTRY, _BARE_ENTRY = 4.6 + 1.8j, 2.7 + 1.25j


def _entry(look: Look) -> complex:
    return (_BARE_ENTRY if look.is_small_key else _ENTRY) * look.size(BODY)


def _too_small(look: Look) -> InputError:
    return InputError("jumps_too_small", points=round(look.smallest / POINT))


class JumpNeeds(NamedTuple):
    jumps: int
    has_labels: bool = False

    def height_below(self, space: Box, look: Look) -> float:
        if look.is_small_key:  # which has the board, or if that is too small, the list in its place
            if self.list_shape(space, look)[0] * _entry(look).imag > space.height:
                raise _too_small(look)
            return 0
        if look.is_brief:
            return 0
        rows, _ = self.list_shape(space, look)
        _, explained = _explanation(space, look)
        example = max(_EXAMPLE_ROWS * _example_square(look), explained)
        return _ABOVE * look.zoom + max(example, rows * _entry(look).imag)

    def check(self, scale: float, look: Look) -> None:
        if _DIGIT * scale < look.smallest:
            raise _too_small(look)

    def list_shape(self, space: Box, look: Look) -> tuple[int, int]:
        """The rows and columns of the key's list."""
        rows = math.ceil(self.jumps / max(1, space.width // _entry(look).real))
        return rows, math.ceil(self.jumps / rows)


class Board(NamedTuple):
    numbers: dict[complex, int]  # by the middle of each square
    route: list[complex]
    needs: JumpNeeds

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        (squares, route), look = self._placed(drawing), drawing.slot.look
        below = [] if look.is_brief else [Group("example", tuple(_example(_below(drawing), look)))]
        return [*_board(squares, route[0], drawing.fit.scale, look), *below]

    def _placed(self, drawing: Drawing) -> tuple[dict[complex, int], list[complex]]:
        """The numbers and the route, on the page."""
        scale, x, y = drawing.placement
        squares = {complex(x, y) + scale * at: number for at, number in self.numbers.items()}
        return squares, [complex(x, y) + scale * at for at in self.route]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        """Each square that a jump leaves is shaded, and has that jump's place in the order."""
        scale, look, color = drawing.fit.scale, drawing.slot.look, drawing.route_color
        if not drawing.fit.has_details:
            return (Group("answers", tuple(self._listed(drawing, drawing.slot.space))),)
        squares, route = self._placed(drawing)
        size = max(_ORDER * scale, look.smallest)
        corner = (_TILE * scale / 2 - 0.8 * _BADGE * size) * (1 + 1j)
        shown = {at: number for at, number in squares.items() if at not in route[:-1]}
        if size <= _LARGEST_ORDER * scale:
            shown |= {at + _ASIDE * scale * (1 + 1j): squares[at] for at in route[:-1]}
        else:
            corner = 0
        badges = (_badge(n, at - corner, size, color, look) for n, at in enumerate(route[:-1], 1))
        shading = Ink(_tiles(route, scale), paler(color, _ROUTE_SHADE))
        listed = self._listed(drawing, _below(drawing)) if drawing.fit.below else ()
        return (
            *drawing.solved([shading]),
            _outlines(list(squares), scale, look),
            _numbers(shown, scale, look),
            Group("order", tuple(part for badge in badges for part in badge)),
            Group("answers", tuple(listed)),
        )

    def _listed(self, drawing: Drawing, space: Box) -> Iterator[Item]:
        """Each jump's length and direction, after its badge unless the key is small."""
        look = drawing.slot.look
        em, entry, (rows, cols) = look.size(BODY), _entry(look), self.needs.list_shape(space, look)
        for place, (here, there) in enumerate(pairwise(self.route)):
            row, col = divmod(place, cols)
            at = complex(*space.centre)
            at += complex(entry.real * (col - (cols - 1) / 2), entry.imag * (row - (rows - 1) / 2))
            way, small = (there - here) / abs(there - here), max(0.85 * em, look.smallest)
            if look.is_small_key:
                at -= 0.8 * em
            else:
                yield from _badge(place + 1, at - 1.1 * em, small, drawing.route_color, look)
            yield _digits(self.numbers[here], at + 0.2 * em, 1.15 * em, BLACK, look)
            yield Ink(paths.arrow(at + (1.2 - 0.52 * way) * em, 1.04 * way * em), BLACK)


def _below(drawing: Drawing) -> Box:
    return drawing.below.inset(top=_ABOVE * drawing.slot.look.zoom)


def _board(squares: dict[complex, int], start: complex, side: float, look: Look) -> list[Item]:
    shading = Ink(_tiles([start], side), paler(look.colored, _START_SHADE))
    return [shading, _outlines(list(squares), side, look), _numbers(squares, side, look)]


def _tiles(middles: Sequence[complex], side: float) -> Path:
    boxes = (centred_box(at.real, at.imag, _TILE * side, _TILE * side) for at in middles)
    return paths.rounded_boxes(boxes, _CORNER * side)


def _outlines(middles: Sequence[complex], side: float, look: Look) -> Group:
    lines = Ink(_tiles(middles, side), None, look.colored, max(FINEST_LINE, _LINE * side))
    return Group("boxes", (lines,))


def _numbers(squares: dict[complex, int], side: float, look: Look) -> Group:
    """The finish has a star for its nought."""
    marks = (
        _digits(number, at, _DIGIT * side, BLACK, look)
        if number
        else Ink(paths.star(at.real, at.imag + _STAR * side / 12, _STAR * side), look.colored)
        for at, number in squares.items()
    )
    return Group("labels", tuple(marks))


def _digits(number: int, at: complex, size: float, color: str, look: Look) -> Text:
    return centred(Text(look.line(str(number), _NUMBER), 0, 0, size, color), at.real, at.imag)


def _badge(order: int, at: complex, size: float, color: str, look: Look) -> list[Item]:
    disc = Ink(paths.circle(at.real, at.imag, _BADGE * size), mixed(color, BLACK, 0.15))
    return [disc, _digits(order, at, size, WHITE, look)]


def _example_square(look: Look) -> float:
    return max(_EXAMPLE_SQUARE * look.zoom, look.smallest / _DIGIT)


def _example_box(space: Box, look: Look) -> Box:
    return space.narrowed(min(1, _WIDEST_EXAMPLE * look.size(_EXPLAINED) / space.width))


def _explanation(space: Box, look: Look) -> tuple[list[Text], float]:
    beside = _example_box(space, look).inset(left=(4.6 + _HOP) * _example_square(look))
    return text_block(look.words.about("jumps_example"), _EXPLAINED, beside, look, lines=5)


def _example(space: Box, look: Look) -> Iterator[Item]:
    """A board of four squares by two, with its three jumps drawn round it, and some words."""
    side, (_, height) = _example_square(look), _explanation(space, look)
    first = complex(_example_box(space, look).left + side / 2, space.centre[1] - side / 2)
    yield from _board({first + side * at: n for at, n in _EXAMPLE.items()}, first, side, look)
    for here, there in pairwise(_EXAMPLE_ROUTE):
        yield from _hop(first + side * here, first + side * there, side)
    yield from _explanation(space.inset(top=(space.height - height) / 2), look)[0]


def _hop(here: complex, there: complex, side: float) -> list[Ink]:
    """An arrow that curves from one square to another, on the left of its way."""
    outwards = -1j * side * (there - here) / abs(there - here)
    tail, tip = here + 0.52 * outwards, there + 0.48 * outwards
    pull = 4 / 3 * _HOP * outwards
    inwards = (there - here) / 5
    curve = np.array([tail, tail + pull + inwards, tip + pull - inwards, tip])
    head = 0.27 * side * (curve[3] - curve[2]) / abs(curve[3] - curve[2])
    corners = tip - head * np.array([0, 1 + 0.45j, 1 - 0.45j])
    curve[3] -= head / 2
    line = Path("MC  ", np.c_[curve.real, curve.imag])
    point = paths.polygon([(corner.real, corner.imag) for corner in corners])
    return [Ink(line, None, BLACK, max(FINEST_LINE, side / 20)), Ink(point, BLACK)]
