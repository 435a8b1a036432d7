"""What a cover is drawn from: its panels, by KDP's rules, and its colours."""

from typing import NamedTuple

from mazeprint.layout.book import kdp
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.colors import lightness, mixed
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import BLACK, WHITE, Box
from mazeprint.layout.look import Look
from mazeprint.layout.page.paper import Paper
from mazeprint.units import INCH

_SAFE, _SAFE_ON_THE_SPINE = 0.25 * INCH, 0.0625 * INCH
_BARCODE = (2 * INCH, 1.2 * INCH)
_GROUNDS = ("#1971c2", "#0c8599", "#c2255c", "#6741d9", "#2b8a3e", "#d9480f")  # if none is given
_YELLOW = "#ffd43b"
_LIGHTEST_GROUND = 0.62  # for white letters to stand out


class Wrap(NamedTuple):
    """The panels are as they will be trimmed."""

    sheet: Box
    back: Box
    spine: Box
    front: Box

    def safe(self, panel: str) -> Box:
        """Where it may have text."""
        if panel == "spine":
            return self.spine.inset(_SAFE_ON_THE_SPINE, _SAFE, _SAFE_ON_THE_SPINE, _SAFE)
        return (self.front if panel == "front" else self.back).grown(-_SAFE)

    @property
    def barcode(self) -> Box:
        safe = self.safe("back")
        return safe._replace(left=safe.right - _BARCODE[0], top=safe.bottom - _BARCODE[1])


def wrap_of(paper: Paper, stock: str, pages: int) -> Wrap:
    sheet = Box(0, 0, *kdp.cover_size(paper, stock, pages))
    trim, width = sheet.grown(-kdp.BLEED), paper[0]
    spine = trim.inset(left=width, right=width)
    return Wrap(sheet, trim._replace(right=spine.left), spine, trim._replace(left=spine.right))


class Palette(NamedTuple):
    ground: str
    pattern: str
    ink: str  # for outlines, shadows and walls
    bright: str = _YELLOW


def palette_of(color: str | None, seed: int) -> Palette:
    ground = color or _GROUNDS[seed % len(_GROUNDS)]
    if lightness(ground) > _LIGHTEST_GROUND:
        ground = mixed(BLACK, ground, _LIGHTEST_GROUND / lightness(ground))
    return Palette(ground, mixed(ground, WHITE, 0.11), mixed(ground, BLACK, 0.68))


class Jacket(NamedTuple):
    plan: BookPlan
    wrap: Wrap
    look: Look
    palette: Palette
    picture: Artwork | None  # for the front, in place of a maze
