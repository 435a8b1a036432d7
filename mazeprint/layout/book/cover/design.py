"""A cover's panels, its colour and its type, whatever its style."""

import math
from typing import NamedTuple

from mazeprint.boxes import Box, centred_box
from mazeprint.layout.book import kdp
from mazeprint.layout.book.design import Matter
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.book.puzzles import levels_of
from mazeprint.layout.book.volume import Volume
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import Group, Item, Picture
from mazeprint.layout.look import Look, Role
from mazeprint.layout.page.paper import Paper
from mazeprint.layout.paths import rounded_box
from mazeprint.units import INCH, POINT

_SAFE, _SAFE_ON_THE_SPINE = 0.25 * INCH, 0.0625 * INCH
_BARCODE = (2 * INCH, 1.2 * INCH)
SHORT_BLURB = 350  # characters; a longer one is not centred
_NEAR_SHAPE = 1.2  # a picture fills the front if their proportions differ by no more


class Panels(NamedTuple):
    """The whole sheet, and its three panels as they will be trimmed."""

    sheet: Box
    back: Box
    spine: Box
    front: Box

    def safe(self, panel: str) -> Box:
        """The part of a panel that may have text."""
        if panel == "spine":
            return self.spine.inset(_SAFE_ON_THE_SPINE, _SAFE, _SAFE_ON_THE_SPINE, _SAFE)
        return (self.front if panel == "front" else self.back).grown(-_SAFE)

    @property
    def bled_front(self) -> Box:
        return self.sheet._replace(left=self.front.left)

    @property
    def unit(self) -> float:
        """What the sizes of things are measured in."""
        return math.sqrt(self.front.width * self.front.height)

    @property
    def barcode(self) -> Box:
        safe = self.safe("back")
        return safe._replace(left=safe.right - _BARCODE[0], top=safe.bottom - _BARCODE[1])


def panels_of(paper: Paper, stock: str, pages: int) -> Panels:
    sheet = Box(0, 0, *kdp.cover_size(paper, stock, pages))
    trim, width = sheet.grown(-kdp.BLEED), paper[0]
    spine = trim.inset(left=width, right=width)
    return Panels(sheet, trim._replace(right=spine.left), spine, trim._replace(left=spine.right))


class Parts(NamedTuple):
    """What a style draws. Only the ground may cross the folds."""

    ground: list[Item]
    back: list[Item]
    front: list[Item]
    spine_color: str
    spine_edge: str | None = None  # round the letters, on a ground of many colours


class CoverDesign(NamedTuple):
    plan: BookPlan
    style: str
    panels: Panels
    look: Look
    volume: Volume
    color: str
    picture: Artwork | None  # for the front

    @property
    def matter(self) -> Matter:
        return self.plan.design.matter

    @property
    def is_large_print(self) -> bool:
        return self.plan.design.look.large_print

    def role(self, points: float, weight: int) -> Role:
        """In large print it starts from 18 pt, and is smaller only where that would not fit."""
        least = self.plan.design.look.smallest / POINT / self.look.zoom
        return Role(max(points, least), weight)

    @property
    def counted(self) -> tuple[str, str]:
        """How many mazes it has, and the word for them."""
        count, words = len(self.plan.puzzles), self.look.words
        return str(count), words.mazes if count > 1 else words.maze

    @property
    def facts(self) -> list[str]:
        words, has_keys = self.look.words, self.plan.design.key == "page"
        facts = levels_of(self.plan.puzzles, words), words.with_keys if has_keys else ""
        return [fact for fact in facts if fact]

    def filling_picture(self) -> Group | None:
        """The picture over all of the front and its bleed, if it is of about that shape."""
        box, picture = self.panels.bled_front, self.picture
        if not picture:
            return None
        misfits = (picture.aspect * one.height / one.width for one in (box, self.panels.front))
        if not any(1 / _NEAR_SHAPE <= misfit <= _NEAR_SHAPE for misfit in misfits):
            return None
        width = max(box.width, box.height * picture.aspect)
        whole = centred_box(*box.centre, width, width / picture.aspect)
        shown = Picture(picture.content, picture.media_type, whole)
        return Group("art", (shown,), clip=rounded_box(box))
