"""The front: a title and one maze, large enough to be made out in a shop's thumbnail."""

from dataclasses import replace

from mazeprint.layout import paths
from mazeprint.layout.book import ornaments
from mazeprint.layout.book.cover.jacket import Jacket
from mazeprint.layout.book.cover.trimmings import card, headline, ribbon, stickers
from mazeprint.layout.items import WHITE, Box, Group, Ink, Item, centred_box
from mazeprint.layout.lettering import display
from mazeprint.layout.look import Role

_TITLE, _SUBTITLE, _AUTHOR = Role(135, 900), Role(23, 800), Role(22, 800)
_BEGUN = 0.4  # of the route: enough to show what a maze is for, and no answer


def items(jacket: Jacket) -> list[Item]:
    matter, look = jacket.plan.design.matter, jacket.look
    box = jacket.wrap.safe("front").grown(-5 * look.zoom)
    stage = box.band(0.37 if matter.subtitle else 0.31, 0.91 if matter.author else 0.97)
    shown, frame = _art(jacket, stage.narrowed(0.88))
    badge = 0.27 * min(box.width, 0.8 * box.height)
    corner = centred_box(box.right - badge / 2, frame.bottom - 0.42 * badge, badge, badge)
    icons = ornaments.emblems(jacket.plan.puzzles, 3)
    return [
        *card(frame, jacket),
        shown,
        *stickers(icons, _sticker_places(box, frame, 0.6 * badge), jacket),
        *_badge(jacket, corner),
        *headline(matter.title, _TITLE, box.band(0.005, 0.265).narrowed(0.96), jacket),
        *ribbon(matter.subtitle, _SUBTITLE, box.band(0.292, 0.35), jacket),
        *display(matter.author, _AUTHOR, box.band(0.95, 1), look, WHITE),
    ]


def _art(jacket: Jacket, stage: Box) -> tuple[Item, Box]:
    """The user's picture or a maze that someone has begun, and the card that it needs."""
    rim, plan = 5 * jacket.look.zoom, jacket.plan
    if jacket.picture:
        picture = jacket.picture.within(stage.grown(-rim))
        return picture, picture.bounds.grown(rim)
    puzzle = ornaments.showpiece(plan.puzzles) or ornaments.showiest(plan.puzzles)
    look = replace(jacket.look, zoom=0.8 * jacket.look.zoom)
    drawing = ornaments.art(puzzle, stage.grown(-rim), look, plan.design.matter.seed)
    return Group("art", drawing.begun(_BEGUN)), stage


def _sticker_places(box: Box, frame: Box, size: float) -> list[Box]:
    """Over the three corners of the card that the badge leaves."""
    left, right = box.left + size / 2, box.right - size / 2
    top, bottom = frame.top + 0.42 * size, frame.bottom - 0.42 * size
    return [centred_box(x, y, size, size) for x, y in ((left, top), (right, top), (left, bottom))]


def _badge(jacket: Jacket, box: Box) -> list[Item]:
    """How many mazes there are."""
    look, palette, mazes = jacket.look, jacket.palette, len(jacket.plan.puzzles)
    burst = paths.star(*box.centre, box.width / 2, 18, 0.87)
    word = look.words.mazes if mazes > 1 else look.words.maze
    return [
        Ink(burst, palette.bright, palette.ink, box.width / 42),
        *display(str(mazes), Role(80, 900), box.band(0.24, 0.55).narrowed(0.6), look, palette.ink),
        *display(word, Role(26, 900), box.band(0.59, 0.73).narrowed(0.6), look, palette.ink),
    ]
