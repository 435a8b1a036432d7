"""Pages for a child to write their name on."""

import numpy as np

from mazeprint.layout import paths
from mazeprint.layout.book import ornaments
from mazeprint.layout.book.matter.leaf import Leaf
from mazeprint.layout.items import BLACK, WHITE, Box, Ink, Item
from mazeprint.layout.lettering import display
from mazeprint.layout.look import COVER, FINEST_LINE, LABEL, SUBTITLE, TITLE, Look, Role


def belongs_to(leaf: Leaf) -> list[Item]:
    look = leaf.look
    border, box = ornaments.border(leaf.box, look, leaf.matter.seed)
    icons = ornaments.emblems(leaf.puzzles, 6)
    return [
        *border,
        *ornaments.icon_row(icons[:3], box.band(0.07, 0.2), look),
        *display(
            look.words.belongs_to,
            Role(44, 900),
            box.band(0.27, 0.47).narrowed(0.8),
            look,
            look.colored,
        ),
        _rule(box.band(0, 0.66).narrowed(0.9), look),
        *ornaments.icon_row(icons[3:], box.band(0.8, 0.93), look),
    ]


def certificate(leaf: Leaf) -> list[Item]:
    look, words = leaf.look, leaf.look.words
    border, box = ornaments.border(leaf.box, look, leaf.matter.seed ^ 1)
    foot = box.band(0.94, 0.99)
    blanks = (foot.inset(right=0.58 * foot.width), foot.inset(left=0.58 * foot.width))
    items = [
        *border,
        *display(words.certificate, COVER, box.band(0.02, 0.13), look, look.colored),
        *display(words.awarded_to, SUBTITLE, box.band(0.17, 0.22), look),
        _rule(box.band(0, 0.35).narrowed(0.9), look),
        *display(words.awarded_for, SUBTITLE, box.band(0.38, 0.45), look),
        *display(leaf.matter.title, TITLE, box.band(0.45, 0.54), look, look.colored),
        *_medal(leaf, box.band(0.58, 0.86).fitted(0.75)),
    ]
    for word, blank in zip((words.date, words.signed), blanks, strict=True):
        items += [_rule(blank.band(0, 0), look), *display(word, LABEL, blank.band(0.2, 1), look)]
    return items


def _rule(box: Box, look: Look) -> Ink:
    """To write on, along the bottom of the box."""
    line = np.array([(box.left, box.bottom, box.right, box.bottom)])
    return Ink(paths.segments(line), None, BLACK, max(FINEST_LINE, 0.45 * look.zoom))


def _medal(leaf: Leaf, box: Box) -> list[Item]:
    """A rosette on two ribbons, round the book's first icon or a star."""
    look, radius = leaf.look, box.width / 2
    x, y, weight = box.centre[0], box.top + radius, max(FINEST_LINE, radius / 28)
    tail = np.array([(0, 0.5), (0.5, 0.3), (0.88, 1.42), (0.55, 1.34), (0.36, 1.64)]) * radius
    ribbons = (paths.polygon((tail * (side, 1) + (x, y)).tolist()) for side in (1, -1))
    face = Box(x, y, x, y).grown(0.66 * radius)
    star = Ink(paths.star(x, y, 0.5 * radius), look.colored, look.colored, weight)
    return [
        *(Ink(ribbon, look.tint(0.45), look.colored, weight) for ribbon in ribbons),
        Ink(paths.star(x, y, radius, 20, 0.86), look.tint(0.2), look.colored, weight),
        Ink(paths.circle(x, y, 0.7 * radius), WHITE, look.colored, weight),
        *(ornaments.icon_row(ornaments.emblems(leaf.puzzles, 1), face, look) or [star]),
    ]
