"""A paperback's cover: back, spine and front on one page."""

from collections.abc import Iterator
from dataclasses import replace

from mazeprint.errors import InputError, located
from mazeprint.layout import paths
from mazeprint.layout.book import kdp, ornaments
from mazeprint.layout.book.cover import back, front
from mazeprint.layout.book.cover.design import CoverDesign, palette_of, panels_of
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.colors import route_beside
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import WHITE, Box, Group, Ink, Item, Page, Picture, Text, leaves
from mazeprint.layout.lettering import one_line, typographic
from mazeprint.layout.look import SMALLEST_TEXT, Look, Role
from mazeprint.messages import Message

_FLOOR_TINT = 0.24
_PATTERN_CELL = 15  # millimetres on A4
_LEAST_PAGES = 80  # for text on the spine
_SPINE = Role(30, 900)


def design_of(
    plan: BookPlan, style: str, color: str | None, picture: Artwork | None
) -> CoverDesign:
    book = plan.design
    palette = palette_of(color, book.matter.seed)
    paper = book.binding.setup.paper
    route = route_beside(palette.ground)
    plain = Look(book.look.lang, book.look.font, palette.ink, route, words=book.look.words)
    look = replace(plain.on(paper), accent=palette.ground, floor_tint=_FLOOR_TINT)
    return CoverDesign(
        plan, panels_of(paper, book.binding.stock, len(plan)), look, palette, picture
    )


def cover_page(cover: CoverDesign) -> Page:
    """Draw the cover, and check it against KDP's rules."""
    panels = cover.panels
    with located(Message("at_cover")):
        drawn = {"back": back.items(cover), "spine": _spine(cover), "front": front.items(cover)}
        groups = [Group(name, tuple(items)) for name, items in drawn.items() if items]
        _check(groups, cover)
    barcode = Group("barcode", (Ink(paths.rounded_box(panels.barcode), WHITE),))
    return Page(panels.sheet.width, panels.sheet.height, (_ground(cover), *groups, barcode))


def advice(cover: CoverDesign, page: Page) -> Iterator[Message]:
    yield from _spine_advice(cover)
    picture = cover.picture
    for item in leaves(page.items):
        is_own = isinstance(item, Picture) and picture and item.content is picture.content
        if picture and is_own and (shortfall := kdp.dpi_shortfall(picture.columns, item.bounds)):
            yield Message("kdp_cover_picture_blurred", **shortfall)


def _ground(cover: CoverDesign) -> Item:
    """A maze pattern all the way round, so that a fold a little out of place does not show."""
    sheet, cell = cover.panels.sheet, _PATTERN_CELL * cover.look.zoom
    walls = paths.segments(
        ornaments.pattern(sheet.grown(cell / 2), cell, cover.plan.design.matter.seed)
    )
    paint = Ink(paths.rounded_box(sheet), cover.palette.ground)
    maze = Ink(walls, None, cover.palette.pattern, 0.3 * cell)
    return Group("ground", (paint, maze), clip=paint.path)


def _check(panels: list[Group], cover: CoverDesign) -> None:
    kdp.check_weights(panels, Message("kdp_small_cover_text"))
    for panel in panels:
        safe = cover.panels.safe(panel.name).grown(0.001)
        for item in leaves(panel.items):
            if isinstance(item, Text) and not safe.holds(item.bounds):
                raise InputError("kdp_text_near_edge", text=item.line.text)
        if any(item.bounds.overlaps(cover.panels.barcode) for item in panel.items):
            raise InputError("kdp_blurb_on_barcode", "blurb")


def _spine(cover: CoverDesign) -> list[Item]:
    """Title and author, as far as they fit. Capitals have no tails, so they fit a thin spine."""
    matter = cover.plan.design.matter
    if len(cover.plan) < _LEAST_PAGES or not matter.title:
        return []
    title = one_line(matter.title)
    both = "   ·   ".join(filter(None, (title, matter.author)))
    for words in (both, both.upper(), title, title.upper()):
        if (text := _down_the_spine(words, cover)).size >= SMALLEST_TEXT:
            return [text]
    return []


def _spine_advice(cover: CoverDesign) -> Iterator[Message]:
    if len(cover.plan) < _LEAST_PAGES:
        yield Message("kdp_spine_too_few_pages", least=_LEAST_PAGES)
    elif cover.plan.design.matter.title and not _spine(cover):
        yield Message("kdp_spine_too_narrow")


def _down_the_spine(words: str, cover: CoverDesign) -> Text:
    safe = cover.panels.safe("spine")
    line = cover.look.line(typographic(words, cover.look.lang), _SPINE)
    ink = Box(*line.ink).grown(0.001)
    size = min(cover.look.size(_SPINE), safe.width / ink.height, 0.9 * safe.height / ink.width)
    (x, y), (along, down) = safe.centre, ink.centre
    return Text(line, x + size * down, y - size * along, size, WHITE, angle=90)
