"""Drawings with thin walls: +--+, ┌─┐ or |_|. Posts, walls and cells each become one square."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.maze import Squares, bare_posts, check_size
from mazeprint.solving.typed.posts import MARK, Posts, by_posts, by_strokes, without_arrows
from mazeprint.solving.typed.strokes import BARS, DASHES, spelled_out
from mazeprint.solving.typed.values import FINISH_MARKS, value_of

_WIDEST_CELL = 10  # characters or lines, for refusing a huge drawing early
_NO_MARKS = f" +.*·•:<>^v{DASHES}{BARS}"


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
