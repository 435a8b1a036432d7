"""Pages of the user's own paragraphs."""

from mazeprint.layout.book import ornaments
from mazeprint.layout.book.matter.leaf import Leaf
from mazeprint.layout.items import Item, Text
from mazeprint.layout.lettering import prose
from mazeprint.layout.look import BODY, MIDDLE, SMALL, Role

_READING = Role(BODY.points + 3, BODY.weight)


def copyright_page(leaf: Leaf) -> list[Text]:
    """Small, at the foot of the page, as is the custom."""
    role = Role(SMALL.points + 1, BODY.weight)
    return prose(leaf.matter.copyright, role, leaf.box, leaf.look, "copyright", sink=1)


def intro_page(leaf: Leaf) -> list[Text]:
    box = leaf.box.narrowed(5 / 6)
    return prose(leaf.matter.intro, _READING, box, leaf.look, "intro", sink=0.3)


def back_cover(leaf: Leaf) -> list[Item]:
    """Of a folded booklet."""
    border, box = ornaments.border(leaf.box, leaf.look, leaf.matter.seed)
    return [*border, *prose(leaf.matter.blurb, _READING, box, leaf.look, "blurb", 0.45, MIDDLE)]
