"""Drawings of posts and walls, such as +--+ or o---o, with cells of any size."""

import math
import re
from itertools import pairwise

import numpy as np

from mazeprint.errors import InputError
from mazeprint.solving.solved import Position, check_size
from mazeprint.solving.squares import Squares
from mazeprint.solving.typed.rows import FINISH_MARKS

_HORIZONTAL_WALL = re.compile(r"([+oO.:*·•])[-_=─—–]++\1")
_DASHES, _BARS = "-_=─—–", "|│¦!"


def read_posts(text: str) -> Squares | None:
    """None if this is no such drawing. Posts, walls and cells each become one square."""
    if not (found := _HORIZONTAL_WALL.search(text)):
        return None
    post = found[1]
    lines = text.replace("\u00a0", " ").expandtabs().splitlines()
    rails = [
        number
        for number, line in enumerate(lines)
        if line.lstrip().startswith(post) and not line.strip(f"{post}{_DASHES} *SEsev^")
    ]
    if len(rails) < 2 or not any(_HORIZONTAL_WALL.search(lines[number]) for number in rails[:50]):
        return None
    check_size(len(rails) - 1, max(lines[number].count(post) for number in rails) - 1)
    columns = _post_columns(lines, rails, post)
    check_size(0, len(columns) - 1)

    def grid(some: list[str]) -> np.ndarray:
        padded = "".join(line.ljust(columns.stop)[: columns.stop] for line in some or [""])
        return np.frombuffer(padded.encode("utf-32-le"), "<U1").reshape(-1, columns.stop)

    wall = np.zeros((2 * len(rails) - 1, 2 * len(columns) - 1), bool)
    wall[::2, ::2] = True
    marks: dict[str, list[Position]] = {}
    for row, number in enumerate(rails):
        dashes = np.isin(grid([lines[number]])[0], list(_DASHES))
        wall[2 * row, 1::2] = np.logical_or.reduceat(dashes, columns)[:-1]
    for row, (above, below) in enumerate(pairwise(rails)):
        for number in range(above + 1, below):
            _check_bars(lines[number], number, columns, post)
            for mark in re.finditer(r"(?<![A-Z])[SAEFGB](?![A-Z])", lines[number].upper()):
                col = min(max(mark.start() - columns.start, 0) // columns.step, len(columns) - 2)
                marks.setdefault(mark[0], []).append((2 * row + 1, 2 * col + 1))
        cells = grid(lines[above + 1 : below])
        wall[2 * row + 1, ::2] = np.isin(cells[:, columns], list(_BARS)).any(axis=0)
    finishes = [place for mark in FINISH_MARKS for place in marks.get(mark, [])]
    return Squares(wall, tuple(marks.get("S") or marks.get("A", [])), tuple(finishes), step=2)


def _post_columns(lines: list[str], rails: list[int], post: str) -> range:
    first = [found.start() for found in re.finditer(re.escape(post), lines[rails[0]])]
    spans = [
        len(found[0]) - 1
        for number in rails[:50]
        for found in _HORIZONTAL_WALL.finditer(lines[number])
    ]
    step = math.gcd(*spans) if math.gcd(*spans) > 1 else max(set(spans), key=spans.count)
    left, right = first[0], first[-1]
    for number in rails:
        posts = [found.start() for found in re.finditer(re.escape(post), lines[number])]
        if any((at - first[0]) % step for at in posts):
            raise InputError(f"the rows are ragged: the posts on line {number + 1} are out of line")
        left, right = min(left, posts[0]), max(right, posts[-1])
    return range(left, right + 1, step)


def _check_bars(line: str, number: int, columns: range, post: str) -> None:
    if any(found.start() not in columns for found in re.finditer(f"[{_BARS}]", line)):
        raise InputError(f"the rows are ragged: a wall on line {number + 1} is not under a post")
    if _HORIZONTAL_WALL.search(line):
        raise InputError(f"line {number + 1} has something other than {post} and walls in it")
