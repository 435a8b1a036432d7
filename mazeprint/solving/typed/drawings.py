"""Drawings with thin walls: +--+, ┌─┐ or |_|. Posts, walls and cells each become one square."""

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

DASHES, BARS = "-_=─—–", "|│¦!"
_WIDEST_CELL = 10  # characters or lines, for refusing a huge drawing early
_NO_MARKS = f" +.*·•:<>^v{DASHES}{BARS}"

_HORIZONTAL_WALL = re.compile(rf"([+oO.:*·•])[{DASHES}]++\1")
_BAR, _DASH = re.compile(f"[{BARS}]"), re.compile(f"[{DASHES}]")
MARK = re.compile(r"(?<![A-Z])(?:START|FINISH|END|EXIT|GOAL|[SAEFGB])(?![A-Z])", re.IGNORECASE)
_ARROW = re.compile("-+>|<-+")
_SAMPLED_RAILS = 50

_BOXES = re.compile("[\u2500-\u257f]")
_CORNERS = re.compile("[\u250c-\u254b\u2552-\u2570\u2574-\u257f]")
_ARMS: dict[str, tuple[str, ...]] = {"HORIZONTAL": ("LEFT", "RIGHT"), "VERTICAL": ("UP", "DOWN")}
_ARMS |= {arm: (arm,) for arm in ("LEFT", "RIGHT", "UP", "DOWN")}


class Posts(NamedTuple):
    rails: Sequence[int]  # the numbers of the lines that have posts and horizontal walls
    columns: range


def read_drawing(text: str) -> Squares | None:
    """None if this is no such drawing."""
    if not any(dash in text for dash in (*DASHES, "═", "━", "┐")):
        return None
    typed = [without_arrows(line) for line in text.replace("\u00a0", " ").expandtabs().splitlines()]
    check_size(len(typed) // _WIDEST_CELL, max(map(len, typed)) // _WIDEST_CELL)
    if not (found := _posts_in(_first_line_indented(typed))):
        return None
    lines, posts = found
    check_size(len(posts.columns) - 1)
    wall = _walls(lines, posts)
    marks: dict[str, list[Position]] = {}
    for mark, square in _marks(lines, posts, wall):
        marks.setdefault(mark, []).append(square)
    finishes = [square for mark in FINISH_MARKS for square in marks.get(mark, [])]
    starts = marks.get("S") or marks.get("A", [])
    return Squares(wall, tuple(starts), tuple(finishes), _oddities(lines, posts), has_cells=True)


def without_arrows(line: str) -> str:
    """Their shafts would pass for walls."""
    return _ARROW.sub(lambda arrow: " " * len(arrow[0]), line)


def _first_line_indented(lines: list[str]) -> list[str]:
    """A selection that begins at the drawing's corner leaves out the first line's indent."""
    others = [line.rstrip() for line in lines[1:] if line.strip()]
    indent = min((len(line) - len(line.lstrip()) for line in others), default=0)
    first = " " * indent + lines[0].rstrip()
    is_shifted = first[indent:][:1].strip() and len(first) == max(map(len, others), default=0)
    return [first, *lines[1:]] if is_shifted else lines


def _posts_in(typed: list[str]) -> tuple[list[str], Posts] | None:
    """With the lines in which it was found."""
    refusal = None
    try:
        if posts := by_posts(typed):
            return typed, posts
    except InputError as error:  # it may only lack the posts along its straight walls
        refusal = error
    # A blank line is a row of cells only if the walls lie at no even steps without it.
    for lines in map(spelled_out, ([line for line in typed if line.strip()], typed)):
        if posts := by_strokes(lines):
            return lines, posts
    if refusal:
        raise refusal
    return None


def by_posts(lines: list[str]) -> Posts | None:
    """Where every post is drawn, as in +--+ or o---o."""
    if not (found := next(filter(None, map(_HORIZONTAL_WALL.search, lines)), None)):
        return None
    post = found[1]
    rails = [number for number, line in enumerate(lines) if _is_rail(line, post)]
    if len(rails) < 2 or not any(
        _HORIZONTAL_WALL.search(lines[number]) for number in rails[:_SAMPLED_RAILS]
    ):
        return None
    check_size(len(rails) - 1, max(lines[number].count(post) for number in rails) - 1)
    columns = _post_columns(lines, rails, post)
    for above, below in pairwise(rails):
        for number in range(above + 1, below):
            _check_bars(lines[number], number, columns, post)
    return Posts(rails, columns)


def _is_rail(line: str, post: str) -> bool:
    """Its gaps may hold a mark or a piece of a route."""
    rest = MARK.sub("", line).strip()
    if not rest.startswith(post):
        return False
    is_walled = _HORIZONTAL_WALL.search(rest) and not _BAR.search(rest)
    return bool(is_walled and rest.endswith(post)) or not rest.strip(f"{post}{DASHES} *v^")


def _post_columns(lines: list[str], rails: list[int], post: str) -> range:
    first = [found.start() for found in re.finditer(re.escape(post), lines[rails[0]])]
    spans = [
        len(found[0]) - 1
        for number in rails[:_SAMPLED_RAILS]
        for found in _HORIZONTAL_WALL.finditer(lines[number])
    ]
    step = math.gcd(*spans) if math.gcd(*spans) > 1 else max(set(spans), key=spans.count)
    left, right = first[0], first[-1]
    for number in rails:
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


def by_strokes(lines: list[str]) -> Posts | None:
    """Where posts are left out, the walls themselves lie at even steps."""
    drawn = {number: line for number, line in enumerate(lines) if _is_strokes(line)}
    barred = [number for number, line in drawn.items() if _BAR.search(line)]
    if not barred:
        return None
    beside = range(barred[0] - 1, barred[-1] + 2)  # a title's underline is further off
    drawn = {number: line for number, line in drawn.items() if number in beside}
    rails = _evenly(number for number, line in drawn.items() if _DASH.search(line))
    columns = _evenly(
        {at.start() for line in drawn.values() for at in re.finditer(f"[+{BARS}]", line)}
    )
    if not rails or not columns or rails[0] > barred[0] or rails[-1] < barred[-1]:
        return None
    check_size(len(rails) - 1)
    between = (lines[number] for number in range(rails[0], rails[-1]) if number not in drawn)
    return None if any(map(str.strip, between)) else Posts(rails, columns)


def _is_strokes(line: str) -> bool:
    rest = MARK.sub("", line)
    others = len(re.sub(rf"[{DASHES}{BARS}+.*\s]", "", rest))
    return others <= 2 and bool(_BAR.search(rest) or _DASH.search(rest) or "+" in rest)


def _evenly(places: Iterable[int]) -> range | None:
    """The fewest even steps that reach them all, if those leave space for cells."""
    first, *others = sorted(places) or [0]
    step = math.gcd(*(place - first for place in others))
    return range(first, others[-1] + 1, step) if step > 1 else None


def spelled_out(lines: list[str]) -> list[str]:
    if any(map(_CORNERS.search, lines)):
        return _of_boxes(lines)
    text = "".join(lines)
    return _of_underscores(lines) if text.count("_") > text.count("-") and "|" in text else lines


def _of_underscores(lines: list[str]) -> list[str]:
    """An underscore is the floor of its own line."""
    cells = (line.replace("_", " ") for line in lines)
    rails = (re.sub("[^_]", " ", line).replace("_", "-") for line in lines)
    return _interleaved(cells, rails)


def _of_boxes(lines: list[str]) -> list[str]:
    """Corners may stand side by side, with no line or column for the cells between them."""
    corners = [
        (y, found.start()) for y, line in enumerate(lines) for found in _CORNERS.finditer(line)
    ]
    rows, cols = ({corner[axis] for corner in corners} for axis in (0, 1))
    if any(x + 1 in cols for x in cols):
        lines = ["".join(c + ("─" if "RIGHT" in _arms(c) else " ") for c in line) for line in lines]
    if any(y + 1 in rows for y in rows):
        below = ("".join("│" if "DOWN" in _arms(c) else " " for c in line) for line in lines)
        rails = (
            _BOXES.sub(lambda box: box[0] if _plain(box[0]) == "-" else "┼", line) for line in lines
        )
        lines = _interleaved(rails, below)
    return [_BOXES.sub(lambda box: _plain(box[0]), line) for line in lines]


def _interleaved(upper: Iterable[str], lower: Iterable[str]) -> list[str]:
    return [line for pair in zip(upper, lower, strict=True) for line in pair]


def _plain(box: str) -> str:
    arms = _arms(box)
    if arms == {"LEFT", "RIGHT"}:
        return "-"
    return "|" if arms == {"UP", "DOWN"} else "+"


@cache
def _arms(character: str) -> frozenset[str]:
    """Unicode's name for a character tells which ways its strokes leave it."""
    words = unicodedata.name(character).split() if _BOXES.match(character) else []
    return frozenset(arm for word in words for arm in _ARMS.get(word, ()))


def _walls(lines: list[str], posts: Posts) -> Flags:
    rails, columns = posts

    def characters(some: list[str]) -> np.ndarray:
        padded = "".join(line.ljust(columns.stop)[: columns.stop] for line in some or [""])
        return np.frombuffer(padded.encode("utf-32-le"), "<U1").reshape(-1, columns.stop)

    wall = bare_posts(len(rails) - 1, len(columns) - 1)
    for row, number in enumerate(rails):
        dashes = np.isin(characters([lines[number]])[0], list(DASHES))
        dashes[columns] = False  # where a dash stands for a post
        wall[2 * row, 1::2] = _spans(dashes, columns)
    for row, (above, below) in enumerate(pairwise(rails)):
        cells = characters(lines[above + 1 : below])
        wall[2 * row + 1, ::2] = np.isin(cells[:, columns], list(BARS)).any(axis=0)
    return wall


def _spans(dashes: Flags, columns: range) -> Flags:
    """Per cell: whether there is a dash between its posts."""
    return np.asarray(np.logical_or.reduceat(dashes, columns)[:-1])


def _marks(lines: list[str], posts: Posts, wall: Flags) -> Iterator[tuple[str, Position]]:
    """Those in the maze, in its gaps, and just outside a gap."""
    first, last = posts.rails[0], posts.rails[-1]
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for number in filled[max(0, filled.index(first) - 2) : filled.index(last) + 3]:
        if not first <= number <= last and MARK.sub("", lines[number]).strip(" v^|↑↓"):
            continue  # a title
        for mark in MARK.finditer(lines[number]):
            squares = (_square_at(number, x, posts) for x in range(*mark.span()))
            if square := next((square for square in squares if not wall[square]), None):
                yield value_of(mark[0]), square


def _oddities(lines: list[str], posts: Posts) -> tuple[Position, ...]:
    """Where a character stands that is rare, and neither a wall nor a known mark."""
    rails, columns = posts
    inside = {
        number: MARK.sub(lambda mark: " " * len(mark[0]), lines[number])[: columns.stop]
        for number in range(rails[0], rails[-1] + 1)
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


def _square_at(number: int, x: int, posts: Posts) -> Position:
    """The cell or the gap at a character; for one beyond the frame, the frame's square there."""
    rails, columns = posts
    rail = bisect_left(rails, number)
    is_between = 0 < rail < len(rails) and rails[rail] != number
    row = 2 * rail - 1 if is_between else 2 * min(rail, len(rails) - 1)
    cell = min(max(x - columns.start, 0) // columns.step, len(columns) - 2)
    if is_between and not columns[0] < x < columns[-1]:
        return row, 0 if x <= columns[0] else 2 * len(columns) - 2
    return row, 2 * cell + 1
