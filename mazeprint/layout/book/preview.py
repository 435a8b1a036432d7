"""A square picture of a book, for its listing in a shop: the title, some pages, and the facts."""

from collections.abc import Sequence
from dataclasses import replace

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.book.puzzles import levels_of
from mazeprint.layout.colors import darkened, mixed
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import BLACK, WHITE, Ink, Item, Page
from mazeprint.layout.lettering import large_text
from mazeprint.layout.look import Role

SIDE = 200  # millimetres
_SHOWN, _GAP = 6, 4
_TITLE, _FACTS = Role(54, 900), Role(19, 800)
_GROUND, _LIGHTEST = "#1d5fa8", 0.5  # white letters must show on it


def pages_to_show(plan: BookPlan) -> list[int]:
    """Puzzles from the easiest to the hardest, and then a page of keys."""
    puzzles, keys = (
        [number for number, page in enumerate(plan.pages, 1) if page.kind == kind]
        for kind in ("puzzles", "keys")
    )
    pages, last = (puzzles, keys[:1]) if puzzles else (keys, [])
    wanted = min(_SHOWN - len(last), len(pages))
    return [
        *(pages[turn * (len(pages) - 1) // max(wanted - 1, 1)] for turn in range(wanted)),
        *last,
    ]


def preview(plan: BookPlan, pages: Sequence[Artwork], papers: str) -> Page:
    look, square = replace(plan.design.look, zoom=1, large_print=False), Box(0, 0, SIDE, SIDE)
    ground = darkened(look.accent or _GROUND, _LIGHTEST)
    box, words, count = square.grown(-7), look.words, len(plan.puzzles)
    facts = [f"{count} {words.mazes if count > 1 else words.maze}", levels_of(plan.puzzles, words)]
    facts += [papers] if papers else []
    items: list[Item] = [
        Ink(paths.rounded_box(square), ground),
        *large_text(plan.design.matter.title, _TITLE, box.band(0, 0.1), look, WHITE),
        *large_text("  ·  ".join(facts), _FACTS, box.band(0.955, 1), look, WHITE),
    ]
    for page, place in zip(pages, _places(box.band(0.12, 0.935), pages), strict=True):
        shadow = Ink(paths.rounded_box(place.moved(0.9, 1.1)), mixed(ground, BLACK, 0.45))
        items += [shadow, page.within(place)]
    return Page(SIDE, SIDE, tuple(items))


def _places(box: Box, pages: Sequence[Artwork]) -> list[Box]:
    """In rows, as large as they go. A last row that is not full is centred."""
    aspect, count = pages[0].aspect, len(pages)

    def width_in(cols: int) -> float:
        rows = -(-count // cols)
        return min((box.width + _GAP) / cols - _GAP, ((box.height + _GAP) / rows - _GAP) * aspect)

    cols = max(range(1, count + 1), key=width_in)
    width, (x, y), rows = width_in(cols), box.centre, -(-count // cols)
    across, down = width + _GAP, width / aspect + _GAP
    first = Box(x - width / 2, y - width / aspect / 2, x + width / 2, y + width / aspect / 2)
    return [
        first.moved(
            (col - (min(cols, count - row * cols) - 1) / 2) * across, (row - (rows - 1) / 2) * down
        )
        for row, col in (divmod(place, cols) for place in range(count))
    ]
