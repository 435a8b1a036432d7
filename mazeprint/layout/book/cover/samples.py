"""Pages of the book in miniature, in the inks that they are printed in."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from mazeprint.boxes import Box, centred_box
from mazeprint.frozen.recipe import PICTURE, TEXT
from mazeprint.layout import paths
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.layout.items import WHITE, Group, Ink, Item, Page, Picture, Stamp, Text, leaves
from mazeprint.layout.look import FINEST_LINE, SMALLEST_TEXT
from mazeprint.units import POINT

_ARRANGEMENTS = ((2, 2), (4, 1), (3, 1), (2, 1), (1, 1))  # columns and rows, the best first
_SMALLEST_SCALE = 0.25  # for more than three pages
_GAP = 0.025  # of the box's width
# The most that a title and other text may grow, to reach KDP's least size.
_TITLE_GROWTH, _GROWTH = 1.35, 1.1
_TITLE = 22 * POINT
_SMALL_PRINT = 16  # lines of text that a page can lose: its instructions, footer and so on
_NARROWEST = 3 * FINEST_LINE  # corridor: with less, the walls would fill the maze
_SPARE = 2  # pages to try, beyond those that are wanted


def sample_pages(plan: BookPlan, box: Box) -> list[Group]:
    """As many as are clear at their size. Each is a white sheet with its page on it."""
    (width, height), draw = plan.design.binding.setup.paper, cache(plan.page)
    for cols, rows in _ARRANGEMENTS if box.height > box.width / 8 else ():
        places = _places(box, cols, rows, width / height)
        scale, is_last = places[0].width / width, len(places) == 1
        if len(places) > 3 and scale < _SMALLEST_SCALE:
            continue
        fitting = [p for p in plan.puzzles if is_last or _corridor(p, plan) * scale >= _NARROWEST]
        tried = islice(_varied(fitting, plan), len(places) + _SPARE)
        clear = (number for number in tried if is_last or _is_legible(draw(number), scale))
        if len(numbers := sorted(islice(clear, len(places)))) == len(places):
            return [_miniature(draw(n), place) for n, place in zip(numbers, places, strict=True)]
    return []


def _places(box: Box, cols: int, rows: int, aspect: float) -> list[Box]:
    gap = _GAP * box.width
    width = min((box.width + gap) / cols - gap, ((box.height + gap) / rows - gap) * aspect)
    first = centred_box(*box.centre, width, width / aspect)
    return [
        first.moved(
            (col - (cols - 1) / 2) * (first.width + gap),
            (row - (rows - 1) / 2) * (first.height + gap),
        )
        for row in range(rows)
        for col in range(cols)
    ]


def _corridor(puzzle: Puzzle, plan: BookPlan) -> float:
    """About how wide its corridors are in the book."""
    space, maze = plan.design.binding.setup.content, puzzle.footprint
    scale = min(space.width / maze.width, 0.8 * space.height / maze.height)
    return maze.corridor * scale / math.sqrt(puzzle.per_page)


def _varied(puzzles: Sequence[Puzzle], plan: BookPlan) -> Iterator[int]:
    """The numbers of their pages. Each is the one that adds most to those before it."""
    pages, seen = plan.pagination.puzzle_pages, set[object]()

    def appeal(puzzle: Puzzle) -> float:
        new = sum(worth for trait, worth in _traits(puzzle).items() if trait not in seen)
        # A picture at a low level has hardly any walls.
        return new - abs(puzzle.info.level - 5) * (0.1 if puzzle.recipe.scene else 0.8)

    while puzzles:
        best = max(puzzles, key=appeal)
        yield pages[best]
        seen.update(_traits(best))
        puzzles = [puzzle for puzzle in puzzles if pages[puzzle] != pages[best]]


def _traits(puzzle: Puzzle) -> dict[object, float]:
    """What a buyer would notice of it, and how much."""
    recipe, is_picture = puzzle.recipe, puzzle.recipe.shape in (TEXT, PICTURE)
    sort = "twist" if recipe.kind else "scene" if recipe.scene else is_picture
    return {
        ("sort", sort): 3 if sort is False else 6,
        ("kind", recipe.kind): 1,
        ("setting", recipe.scene): 1,
        ("shape", recipe.grid, recipe.shape, puzzle.style): 2,
        ("story", puzzle.captions.title, puzzle.shape): 2,
        ("level", puzzle.info.level): 1.5,
    }


def _is_legible(page: Page, scale: float) -> bool:
    """Whether it keeps the numbers or letters that its puzzle may be made of."""
    texts = (item for item in leaves(page.items) if isinstance(item, Text))
    return sum(not _is_kept(text, scale) for text in texts) <= _SMALL_PRINT


def _is_kept(text: Text, scale: float) -> bool:
    return text.size * scale * (_TITLE_GROWTH if text.size > _TITLE else _GROWTH) >= SMALLEST_TEXT


def _miniature(page: Page, place: Box) -> Group:
    scale = place.width / page.width
    lost = [one.bounds for one in page.items if isinstance(one, Text) and not _is_kept(one, scale)]

    def is_in_lost_line(item: Item) -> bool:
        middle = item.bounds.centre[1]
        return not isinstance(item, Group) and any(top < middle < end for _, top, _, end in lost)

    shown = [item for item in page.items if not is_in_lost_line(item)]
    items = _shrunk(shown, scale, place.left, place.top)
    return Group("sample", (Ink(paths.rounded_box(place), WHITE), *items))


def _shrunk(items: Sequence[Item], scale: float, x: float, y: float) -> Iterator[Item]:
    """Lines keep KDP's least weight, and text that cannot have its least size is left out."""
    for item in items:
        match item:
            case Group(name, inner, (right, down), clip):
                at = x + scale * right, y + scale * down
                if kept := tuple(_shrunk(inner, scale, *at)):
                    yield Group(name, kept, clip=clip and clip.placed(scale, *at))
            case Ink():
                width = max(FINEST_LINE, scale * item.width) if item.stroke else 0
                dashes = tuple(scale * dash for dash in item.dashes)
                yield replace(item, path=item.path.placed(scale, x, y), width=width, dashes=dashes)
            case Text() if _is_kept(item, scale):
                size = max(SMALLEST_TEXT, scale * item.size)
                right, down = item.line.ink.scaled(scale * item.size - size).centre
                yield replace(
                    item, x=x + scale * item.x + right, y=y + scale * item.y + down, size=size
                )
            case Stamp():
                yield replace(
                    item, x=x + scale * item.x, y=y + scale * item.y, scale=scale * item.scale
                )
            case Picture():
                yield replace(item, bounds=item.bounds.scaled(scale).moved(x, y))
