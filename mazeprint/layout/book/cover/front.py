"""The front: a title and one maze, large enough to be made out in a shop's thumbnail."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.book import ornaments
from mazeprint.layout.book.cover.design import CoverDesign, card, headline, ribbon, stickers
from mazeprint.layout.items import WHITE, Box, Group, Ink, Item, centred_box
from mazeprint.layout.lettering import large_text
from mazeprint.layout.look import Role

_TITLE, _SUBTITLE, _AUTHOR = Role(135, 900), Role(23, 800), Role(22, 800)
_SOLVED = 0.4  # of the route: enough to show what a maze is for, and no answer


def items(cover: CoverDesign) -> list[Item]:
    matter, look = cover.plan.design.matter, cover.look
    box = cover.panels.safe("front").grown(-5 * look.zoom)
    stage = box.band(0.37 if matter.subtitle else 0.31, 0.91 if matter.author else 0.97)
    shown, frame = _art(cover, stage.narrowed(0.88))
    return [
        *card(frame, cover),
        shown,
        *_on_the_corners(cover, shown, frame._replace(left=box.left, right=box.right)),
        *headline(matter.title, _TITLE, box.band(0.005, 0.265).narrowed(0.96), cover),
        *ribbon(matter.subtitle, _SUBTITLE, box.band(0.292, 0.35), cover),
        *large_text(matter.author, _AUTHOR, box.band(0.95, 1), look, WHITE),
    ]


def _art(cover: CoverDesign, stage: Box) -> tuple[Item, Box]:
    """The user's picture or a maze that someone has partly_solved, and the card that it needs."""
    rim, plan = 5 * cover.look.zoom, cover.plan
    if cover.picture:
        picture = cover.picture.within(stage.grown(-rim))
        return picture, picture.bounds.grown(rim)
    puzzle = ornaments.featured_puzzle(plan.puzzles) or ornaments.nearest_middle_level(plan.puzzles)
    look = replace(cover.look, zoom=0.8 * cover.look.zoom)
    drawing = ornaments.art(puzzle, stage.grown(-rim), look, plan.design.matter.seed)
    return Group("art", drawing.partly_solved(_SOLVED)), stage


def _on_the_corners(cover: CoverDesign, art: Item, box: Box) -> list[Item]:
    """The badge where it hides least of the maze, and icons where they hide none."""
    size = 0.26 * min(box.width, 1.3 * box.height)
    points = np.vstack([np.empty((0, 2)), *_points_of(art)])

    def hidden(disc: Box) -> int:
        return int((np.hypot(*(points - disc.centre).T) < 0.53 * disc.width).sum())

    large, small = _corners(box, size), _corners(box, 0.62 * size)
    best = min(range(len(large)), key=lambda corner: hidden(large[corner]))
    free = [disc for corner, disc in enumerate(small) if corner != best and not hidden(disc)]
    icons = ornaments.commonest_icons(cover.plan.puzzles, len(free))
    return [*stickers(icons, free, cover), *_badge(cover, large[best])]


def _points_of(item: Item) -> Iterator[Floats]:
    """An end counts with all its area, so that a scene's hero and goal stay in sight."""
    if isinstance(item, Ink):
        yield item.path.points
    elif isinstance(item, Group) and item.name in ("entrance", "exit"):
        left, top, right, bottom = item.bounds
        yield np.mgrid[left:right:0.2, top:bottom:0.2].reshape(2, -1).T
    elif isinstance(item, Group):
        for inner in item.items:
            yield from _points_of(inner)


def _corners(box: Box, size: float) -> list[Box]:
    """From the lower right, each a little over the box's top or bottom."""
    across = (box.right - size / 2, box.left + size / 2)
    down = (box.bottom - 0.38 * size, box.top + 0.44 * size)
    return [centred_box(x, y, size, size) for y in down for x in across]


def _badge(cover: CoverDesign, box: Box) -> list[Item]:
    """A starburst that says how many mazes there are."""
    look, palette, mazes = cover.look, cover.palette, len(cover.plan.puzzles)
    burst = paths.star(*box.centre, box.width / 2, 18, 0.87)
    word = look.words.mazes if mazes > 1 else look.words.maze
    return [
        Ink(burst, palette.bright, palette.ink, box.width / 42),
        *large_text(
            str(mazes), Role(80, 900), box.band(0.24, 0.55).narrowed(0.6), look, palette.ink
        ),
        *large_text(word, Role(26, 900), box.band(0.59, 0.73).narrowed(0.6), look, palette.ink),
    ]
