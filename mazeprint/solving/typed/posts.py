"""Where the posts of a drawing stand, at the corners of its cells."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.solving.squares.maze import check_size
from mazeprint.solving.typed.strokes import BARS, DASHES

_HORIZONTAL_WALL = re.compile(rf"([+oO.:*·•])[{DASHES}]++\1")
_BAR, _DASH = re.compile(f"[{BARS}]"), re.compile(f"[{DASHES}]")
MARK = re.compile(r"(?<![A-Z])(?:START|FINISH|END|EXIT|GOAL|[SAEFGB])(?![A-Z])", re.IGNORECASE)
_ARROW = re.compile("-+>|<-+")
_SAMPLED_RAILS = 50


class Posts(NamedTuple):
    rails: Sequence[int]  # the numbers of the lines that have posts and horizontal walls
    columns: range


def without_arrows(line: str) -> str:
    """Their shafts would pass for walls."""
    return _ARROW.sub(lambda arrow: " " * len(arrow[0]), line)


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
