"""A paperback's cover: back, spine and front on one page."""

from collections.abc import Iterator
from dataclasses import replace

from mazeprint.errors import InputError, located
from mazeprint.layout import paths
from mazeprint.layout.book import kdp, ornaments
from mazeprint.layout.book.cover import back, front, spine
from mazeprint.layout.book.cover.jacket import Jacket, palette_of, wrap_of
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.colors import route_beside
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import WHITE, Group, Ink, Item, Page, Picture, Text, leaves
from mazeprint.layout.look import Look
from mazeprint.messages import Message

_FLOOR_TINT = 0.24
_PATTERN_CELL = 15  # millimetres on A4


def jacket_of(plan: BookPlan, color: str | None, picture: Artwork | None) -> Jacket:
    design = plan.design
    palette = palette_of(color, design.matter.seed)
    paper = design.binding.stationery.paper
    route = route_beside(palette.ground)
    plain = Look(design.look.lang, design.look.font, palette.ink, route, words=design.look.words)
    look = replace(plain.on(paper), accent=palette.ground, floor_tint=_FLOOR_TINT)
    return Jacket(plan, wrap_of(paper, design.binding.stock, len(plan)), look, palette, picture)


def cover_page(jacket: Jacket) -> Page:
    """Drawn, and then held against the rules."""
    wrap = jacket.wrap
    with located(Message("at_cover")):
        panels = {
            "back": back.items(jacket),
            "spine": spine.items(jacket),
            "front": front.items(jacket),
        }
        groups = [Group(name, tuple(items)) for name, items in panels.items() if items]
        _check(groups, jacket)
    barcode = Group("barcode", (Ink(paths.rounded_box(wrap.barcode), WHITE),))
    return Page(wrap.sheet.width, wrap.sheet.height, (_ground(jacket), *groups, barcode))


def advice(jacket: Jacket, page: Page) -> Iterator[Message]:
    yield from spine.advice(jacket)
    picture = jacket.picture
    for item in leaves(page.items):
        is_own = isinstance(item, Picture) and picture and item.content is picture.content
        if picture and is_own and (shortfall := kdp.dpi_shortfall(picture.columns, item.bounds)):
            yield Message("kdp_cover_picture_blurred", **shortfall)


def _ground(jacket: Jacket) -> Item:
    """Tone on tone, and all the way round, so that a fold a little out of place does not show."""
    sheet, cell = jacket.wrap.sheet, _PATTERN_CELL * jacket.look.zoom
    walls = paths.segments(
        ornaments.pattern(sheet.grown(cell / 2), cell, jacket.plan.design.matter.seed)
    )
    paint = Ink(paths.rounded_box(sheet), jacket.palette.ground)
    maze = Ink(walls, None, jacket.palette.pattern, 0.3 * cell)
    return Group("ground", (paint, maze), clip=paint.path)


def _check(panels: list[Group], jacket: Jacket) -> None:
    kdp.check_weights(panels, Message("kdp_small_cover_text"))
    for panel in panels:
        safe = jacket.wrap.safe(panel.name).grown(0.001)
        for item in leaves(panel.items):
            if isinstance(item, Text) and not safe.holds(item.bounds):
                raise InputError("kdp_text_near_edge", text=item.line.text)
            if item.bounds.overlaps(jacket.wrap.barcode):
                raise InputError("kdp_blurb_on_barcode", "blurb")
