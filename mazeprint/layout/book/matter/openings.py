"""The first page of a book, and that of a section."""

from mazeprint.layout.book import ornaments
from mazeprint.layout.book.addressing import addressed
from mazeprint.layout.book.chapters import levels_of, numbers_of
from mazeprint.layout.book.matter.leaf import Leaf
from mazeprint.layout.items import Group, Item
from mazeprint.layout.lettering import display
from mazeprint.layout.look import COVER, HEADING, SUBTITLE, Role

_TITLE = Role(64, 900)


def title_page(leaf: Leaf) -> list[Item]:
    matter, look, box = leaf.matter, leaf.look, leaf.box
    icons = ornaments.emblems(leaf.puzzles, 5)
    title = display(matter.title, _TITLE, box.band(0.03, 0.2), look, look.colored)
    below = (title[-1].bounds.bottom if title else box.top) + 0.015 * box.height
    under_title = box._replace(top=below, bottom=below + 0.055 * box.height)
    space = box.band(0.29 if matter.subtitle else 0.23, 0.8 if icons else 0.89).narrowed(7 / 8)
    art = ornaments.art(ornaments.showpiece(leaf.puzzles), space, look, matter.seed)
    return [
        *title,
        *display(matter.subtitle, SUBTITLE, under_title, look),
        Group("art", art.puzzle),
        *ornaments.icon_row(icons, box.band(0.83, 0.905), look),
        *display(matter.author, HEADING, box.band(0.93, 0.99), look, look.colored),
    ]


def section_page(leaf: Leaf) -> list[Item]:
    puzzles, look = leaf.page.opens, leaf.look
    border, box = ornaments.border(leaf.box, look, leaf.matter.seed ^ leaf.number)
    title = addressed(puzzles[0].heading or "", puzzles, look.words.mazes)
    facts = f"{numbers_of(puzzles, look.words)} · {levels_of(puzzles, look.words)}"
    return [
        *border,
        *display(title, COVER, box.band(0.24, 0.48), look, look.colored),
        *display(facts, SUBTITLE, box.band(0.5, 0.58), look),
        *ornaments.icon_row(ornaments.emblems(puzzles, 3), box.band(0.66, 0.78), look),
    ]
