"""A cover's panels and colours, and the cards and lettering that its front and back share.

Shadows are solid, since KDP allows nothing see-through.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazeprint.layout import paths
from mazeprint.layout.book import kdp
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.colors import lightness, mixed
from mazeprint.layout.icons import Artwork, Icon, centred, icon_sign, moved
from mazeprint.layout.items import BLACK, WHITE, Box, Ink, Item
from mazeprint.layout.lettering import large_text
from mazeprint.layout.look import Look, Role
from mazeprint.layout.page.paper import Paper
from mazeprint.units import INCH

_SAFE, _SAFE_ON_THE_SPINE = 0.25 * INCH, 0.0625 * INCH
_BARCODE = (2 * INCH, 1.2 * INCH)
_GROUNDS = ("#1971c2", "#0c8599", "#c2255c", "#6741d9", "#2b8a3e", "#d9480f")  # if none is given
_YELLOW = "#ffd43b"
_LIGHTEST_GROUND = 0.62  # for white letters to stand out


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
    def barcode(self) -> Box:
        safe = self.safe("back")
        return safe._replace(left=safe.right - _BARCODE[0], top=safe.bottom - _BARCODE[1])


def panels_of(paper: Paper, stock: str, pages: int) -> Panels:
    sheet = Box(0, 0, *kdp.cover_size(paper, stock, pages))
    trim, width = sheet.grown(-kdp.BLEED), paper[0]
    spine = trim.inset(left=width, right=width)
    return Panels(sheet, trim._replace(right=spine.left), spine, trim._replace(left=spine.right))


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


class CoverDesign(NamedTuple):
    plan: BookPlan
    panels: Panels
    look: Look
    palette: Palette
    picture: Artwork | None  # for the front, in place of a maze


def card(box: Box, cover: CoverDesign) -> list[Item]:
    """A white card to put a maze or words on."""
    zoom, ink = cover.look.zoom, cover.palette.ink
    radius = min(7 * zoom, min(box.width, box.height) / 10)
    shadow = paths.rounded_box(box.moved(0, radius / 3), radius)
    edge = max(0.6 * zoom, radius / 6)
    return [Ink(shadow, ink, ink, edge), Ink(paths.rounded_box(box, radius), WHITE, ink, edge)]


def headline(text: str, role: Role, box: Box, cover: CoverDesign) -> list[Item]:
    """A title with an outline and a shadow. The first of several lines is bright."""
    lines = [line for line in large_text(text, role, box, cover.look, WHITE) if line.bounds.width]
    if len(lines) > 1:
        lines[0] = replace(lines[0], color=cover.palette.bright)
    edges = [
        Ink(
            moved(line, 0, drop * line.size).outlined().path,
            None,
            cover.palette.ink,
            0.13 * line.size,
        )
        for line in lines
        for drop in (0.05, 0)
    ]
    return [*edges, *lines]


def ribbon(text: str, role: Role, box: Box, cover: CoverDesign) -> list[Item]:
    """White words on a dark band that is as long as they are."""
    inner = box.grown(-0.2 * box.height).narrowed(0.92)
    if not (lines := large_text(text, role, inner, cover.look, WHITE)):
        return []
    length = max(line.bounds.width for line in lines) + box.height
    band = box.narrowed(min(1, length / box.width))
    return [
        Ink(paths.rounded_box(band, 0.45 * min(band.height, band.width)), cover.palette.ink),
        *lines,
    ]


def stickers(icons: Sequence[Icon], places: Sequence[Box], cover: CoverDesign) -> list[Item]:
    """Each icon on a disc of its own."""
    palette, items = cover.palette, list[Item]()
    for icon, place in zip(icons, places, strict=False):
        (x, y), radius = place.centre, place.width / 2
        sign = centred(icon_sign(icon, 1.25 * radius, cover.look), x, y)
        items.append(Ink(paths.circle(x, y, radius), WHITE, palette.ink, radius / 12))
        items.append(sign)
    return items
