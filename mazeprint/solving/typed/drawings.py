"""Reads drawings with thin walls, such as +--+, ┌─┐ or |_|.

A post is a corner where walls may meet. The posts are found first, and the walls between them are
then read off. Each post, wall and cell becomes one square.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.grid import Squares, bare_posts, check_size
from mazeprint.solving.typed.tables import FINISH_MARKS, value_of

_DASHES, _BARS = "-_=─—–", "|│¦!"
_WIDEST_CELL = 10  # characters or lines, for refusing a huge drawing early
_NO_MARKS = f" +.*·•:<>^v{_DASHES}{_BARS}"

_HORIZONTAL_WALL = re.compile(rf"([+oO.:*·•])[{_DASHES}]++\1")
_BAR, _DASH = re.compile(f"[{_BARS}]"), re.compile(f"[{_DASHES}]")
_MARK = re.compile(r"(?<![A-Z])(?:START|FINISH|END|EXIT|GOAL|[SAEFGB])(?![A-Z])", re.IGNORECASE)
_ARROW = re.compile("-+>|<-+")
_SAMPLED_LINES = 50

_BOXES = re.compile("[\u2500-\u257f]")
_CORNERS = re.compile("[\u250c-\u254b\u2552-\u2570\u2574-\u257f]")
_ARMS: dict[str, tuple[str, ...]] = {"HORIZONTAL": ("LEFT", "RIGHT"), "VERTICAL": ("UP", "DOWN")}
_ARMS |= {arm: (arm,) for arm in ("LEFT", "RIGHT", "UP", "DOWN")}


class _Posts(NamedTuple):
    wall_lines: Sequence[int]  # the numbers of the lines that have posts and horizontal walls
    columns: range


def read_drawing(text: str) -> Squares | None:
    """The maze, or None if the text is not such a drawing."""
    if not any(dash in text for dash in (*_DASHES, "═", "━", "┐")):
        return None
    typed = [
        _without_arrows(line) for line in text.replace("\u00a0", " ").expandtabs().splitlines()
    ]
    check_size(len(typed) // _WIDEST_CELL, max(map(len, typed)) // _WIDEST_CELL)
    if not (found := _find_posts(_restore_first_indent(typed))):
        return None
    lines, posts = found
    check_size(len(posts.columns) - 1)
    wall = _walls(lines, posts)
    marks: dict[str, list[Position]] = {}
    for mark, square in _marks(lines, posts, wall):
        marks.setdefault(mark, []).append(square)
    finishes = [square for mark in FINISH_MARKS for square in marks.get(mark, [])]
    starts = marks.get("S") or marks.get("A", [])
    return Squares(
        wall, tuple(starts), tuple(finishes), _unknown_marks(lines, posts), has_cells=True
    )


def _without_arrows(line: str) -> str:
    """The line with its arrows blanked out, since their shafts would pass for walls."""
    return _ARROW.sub(lambda arrow: " " * len(arrow[0]), line)


def _restore_first_indent(lines: list[str]) -> list[str]:
    """Put back the first line's indent, which is lost if a selection begins at the corner."""
    others = [line.rstrip() for line in lines[1:] if line.strip()]
    indent = min((len(line) - len(line.lstrip()) for line in others), default=0)
    first = " " * indent + lines[0].rstrip()
    is_shifted = first[indent:][:1].strip() and len(first) == max(map(len, others), default=0)
    return [first, *lines[1:]] if is_shifted else lines


def _find_posts(typed: list[str]) -> tuple[list[str], _Posts] | None:
    """The lines, converted to ASCII if need be, and their posts. None if they have none."""
    refusal = None
    try:
        if posts := _drawn_posts(typed):
            return typed, posts
    except InputError as error:  # it may only lack the posts along its straight walls
        refusal = error
    # A blank line is a row of cells only if the walls lie at no even steps without it.
    for lines in map(_to_ascii, ([line for line in typed if line.strip()], typed)):
        if posts := _implied_posts(lines):
            return lines, posts
    if refusal:
        raise refusal
    return None


def _drawn_posts(lines: list[str]) -> _Posts | None:
    """The posts of a drawing that shows every one, as +--+ and o---o do."""
    if not (found := next(filter(None, map(_HORIZONTAL_WALL.search, lines)), None)):
        return None
    post = found[1]
    wall_lines = [number for number, line in enumerate(lines) if _is_wall_line(line, post)]
    if len(wall_lines) < 2 or not any(
        _HORIZONTAL_WALL.search(lines[number]) for number in wall_lines[:_SAMPLED_LINES]
    ):
        return None
    check_size(len(wall_lines) - 1, max(lines[number].count(post) for number in wall_lines) - 1)
    columns = _post_columns(lines, wall_lines, post)
    for above, below in pairwise(wall_lines):
        for number in range(above + 1, below):
            _check_bars(lines[number], number, columns, post)
    return _Posts(wall_lines, columns)


def _is_wall_line(line: str, post: str) -> bool:
    """Whether the line has only posts and horizontal walls, and any marks or route in its gaps."""
    rest = _MARK.sub("", line).strip()
    if not rest.startswith(post):
        return False
    is_walled = _HORIZONTAL_WALL.search(rest) and not _BAR.search(rest)
    return bool(is_walled and rest.endswith(post)) or not rest.strip(f"{post}{_DASHES} *v^")


def _post_columns(lines: list[str], wall_lines: list[int], post: str) -> range:
    first = [found.start() for found in re.finditer(re.escape(post), lines[wall_lines[0]])]
    spans = [
        len(found[0]) - 1
        for number in wall_lines[:_SAMPLED_LINES]
        for found in _HORIZONTAL_WALL.finditer(lines[number])
    ]
    step = math.gcd(*spans) if math.gcd(*spans) > 1 else max(set(spans), key=spans.count)
    left, right = first[0], first[-1]
    for number in wall_lines:
        posts = [found.start() for found in re.finditer(re.escape(post), lines[number])]
        if any((at - first[0]) % step for at in posts):
            raise InputError("drawing_ragged_posts", line=number + 1)
        left, right = min(left, posts[0]), max(right, posts[-1])
    return range(left, right + 1, step)


def _check_bars(line: str, number: int, columns: range, post: str) -> None:
    if any(found.start() not in columns for found in _BAR.finditer(line)):
        raise InputError("drawing_ragged_wall", line=number + 1)
    if _HORIZONTAL_WALL.search(line):
        raise InputError("drawing_stray_text", line=number + 1, post=post)


def _implied_posts(lines: list[str]) -> _Posts | None:
    """The posts of a drawing that leaves some out, found from the even spacing of its walls."""
    drawn = {number: line for number, line in enumerate(lines) if _is_drawing_line(line)}
    barred = [number for number, line in drawn.items() if _BAR.search(line)]
    if not barred:
        return None
    beside = range(barred[0] - 1, barred[-1] + 2)  # a title's underline is further off
    drawn = {number: line for number, line in drawn.items() if number in beside}
    wall_lines = _even_steps(number for number, line in drawn.items() if _DASH.search(line))
    columns = _even_steps(
        {at.start() for line in drawn.values() for at in re.finditer(f"[+{_BARS}]", line)}
    )
    if not wall_lines or not columns or wall_lines[0] > barred[0] or wall_lines[-1] < barred[-1]:
        return None
    check_size(len(wall_lines) - 1)
    between = (
        lines[number] for number in range(wall_lines[0], wall_lines[-1]) if number not in drawn
    )
    return None if any(map(str.strip, between)) else _Posts(wall_lines, columns)


def _is_drawing_line(line: str) -> bool:
    rest = _MARK.sub("", line)
    others = len(re.sub(rf"[{_DASHES}{_BARS}+.*\s]", "", rest))
    return others <= 2 and bool(_BAR.search(rest) or _DASH.search(rest) or "+" in rest)


def _even_steps(places: Iterable[int]) -> range | None:
    """The range with the largest step that has all these places, if that step is over 1."""
    first, *others = sorted(places) or [0]
    step = math.gcd(*(place - first for place in others))
    return range(first, others[-1] + 1, step) if step > 1 else None


def _to_ascii(lines: list[str]) -> list[str]:
    """A drawing in box-drawing characters or underscores, rewritten in +, - and |."""
    if any(map(_CORNERS.search, lines)):
        return _boxes_to_ascii(lines)
    text = "".join(lines)
    return (
        _underscores_to_ascii(lines) if text.count("_") > text.count("-") and "|" in text else lines
    )


def _underscores_to_ascii(lines: list[str]) -> list[str]:
    """Split each line in two, since an underscore is the wall below its own cell."""
    cells = (line.replace("_", " ") for line in lines)
    wall_lines = (re.sub("[^_]", " ", line).replace("_", "-") for line in lines)
    return _interleaved(cells, wall_lines)


def _boxes_to_ascii(lines: list[str]) -> list[str]:
    """Convert the characters, adding space for cells where corners stand side by side."""
    corners = [
        (y, found.start()) for y, line in enumerate(lines) for found in _CORNERS.finditer(line)
    ]
    rows, cols = ({corner[axis] for corner in corners} for axis in (0, 1))
    if any(x + 1 in cols for x in cols):
        lines = ["".join(c + ("─" if "RIGHT" in _arms(c) else " ") for c in line) for line in lines]
    if any(y + 1 in rows for y in rows):
        below = ("".join("│" if "DOWN" in _arms(c) else " " for c in line) for line in lines)
        wall_lines = (
            _BOXES.sub(lambda box: box[0] if _ascii(box[0]) == "-" else "┼", line) for line in lines
        )
        lines = _interleaved(wall_lines, below)
    return [_BOXES.sub(lambda box: _ascii(box[0]), line) for line in lines]


def _interleaved(upper: Iterable[str], lower: Iterable[str]) -> list[str]:
    return [line for pair in zip(upper, lower, strict=True) for line in pair]


def _ascii(box: str) -> str:
    arms = _arms(box)
    if arms == {"LEFT", "RIGHT"}:
        return "-"
    return "|" if arms == {"UP", "DOWN"} else "+"


@cache
def _arms(character: str) -> frozenset[str]:
    """The directions in which strokes leave a box-drawing character, from its Unicode name."""
    words = unicodedata.name(character).split() if _BOXES.match(character) else []
    return frozenset(arm for word in words for arm in _ARMS.get(word, ()))


def _walls(lines: list[str], posts: _Posts) -> Flags:
    wall_lines, columns = posts

    def characters(some: list[str]) -> np.ndarray:
        padded = "".join(line.ljust(columns.stop)[: columns.stop] for line in some or [""])
        return np.frombuffer(padded.encode("utf-32-le"), "<U1").reshape(-1, columns.stop)

    wall = bare_posts(len(wall_lines) - 1, len(columns) - 1)
    for row, number in enumerate(wall_lines):
        dashes = np.isin(characters([lines[number]])[0], list(_DASHES))
        dashes[columns] = False  # where a dash stands for a post
        wall[2 * row, 1::2] = _dashes_per_cell(dashes, columns)
    for row, (above, below) in enumerate(pairwise(wall_lines)):
        cells = characters(lines[above + 1 : below])
        wall[2 * row + 1, ::2] = np.isin(cells[:, columns], list(_BARS)).any(axis=0)
    return wall


def _dashes_per_cell(dashes: Flags, columns: range) -> Flags:
    """For each cell of a line, whether there is a dash between its two posts."""
    return np.asarray(np.logical_or.reduceat(dashes, columns)[:-1])


def _marks(lines: list[str], posts: _Posts, wall: Flags) -> Iterator[tuple[str, Position]]:
    """The marks of ends, with their squares: in the maze, in a gap, or just outside a gap."""
    first, last = posts.wall_lines[0], posts.wall_lines[-1]
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for number in filled[max(0, filled.index(first) - 2) : filled.index(last) + 3]:
        if not first <= number <= last and _MARK.sub("", lines[number]).strip(" v^|↑↓"):
            continue  # a title
        for mark in _MARK.finditer(lines[number]):
            squares = (_square_at(number, x, posts) for x in range(*mark.span()))
            if square := next((square for square in squares if not wall[square]), None):
                yield value_of(mark[0]), square


def _unknown_marks(lines: list[str], posts: _Posts) -> tuple[Position, ...]:
    """The squares of characters that occur once, and are neither walls nor known marks."""
    wall_lines, columns = posts
    inside = {
        number: _MARK.sub(lambda mark: " " * len(mark[0]), lines[number])[: columns.stop]
        for number in range(wall_lines[0], wall_lines[-1] + 1)
    }
    counts = Counter("".join(line[columns.start :] for line in inside.values()))
    rare = [
        character
        for character, times in counts.items()
        if times == 1 and character not in _NO_MARKS
    ]
    return tuple(
        _square_at(number, x, posts)
        for number, line in inside.items()
        for character in rare
        if (x := line.find(character, columns.start)) >= 0
    )


def _square_at(number: int, x: int, posts: _Posts) -> Position:
    """The square at line `number`, column `x`. Beyond the frame, it is the frame's nearest."""
    wall_lines, columns = posts
    wall_line = bisect_left(wall_lines, number)
    is_between = 0 < wall_line < len(wall_lines) and wall_lines[wall_line] != number
    row = 2 * wall_line - 1 if is_between else 2 * min(wall_line, len(wall_lines) - 1)
    cell = min(max(x - columns.start, 0) // columns.step, len(columns) - 2)
    if is_between and not columns[0] < x < columns[-1]:
        return row, 0 if x <= columns[0] else 2 * len(columns) - 2
    return row, 2 * cell + 1
