"""A paperback's cover: back, spine and front on one page."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mazeprint.errors import InputError, located
from mazeprint.layout import paths
from mazeprint.layout.book import kdp
from mazeprint.layout.book.cover import classic, playful
from mazeprint.layout.book.cover.design import CoverDesign, Parts, panels_of
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.book.volume import volume_of
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import WHITE, Group, Ink, Item, Page, Picture, Stamp, Text, leaves
from mazeprint.layout.lettering import one_line, typographic
from mazeprint.layout.look import SMALLEST_TEXT, Look, Role
from mazeprint.messages import Message

_STYLES = {"playful": playful, "classic": classic}
_LEAST_PAGES = 80  # for text on the spine
_SPINE_POINTS = 30


def design_of(
    plan: BookPlan, style: str, color: str | None, picture: Artwork | None
) -> CoverDesign:
    book, own = plan.design, _STYLES[style]
    paper, volume = book.binding.setup.paper, volume_of(plan.puzzles, book.matter)
    look = Look(book.look.lang, book.look.font or own.FONT, words=book.look.words).on(paper)
    panels = panels_of(paper, book.binding.stock, len(plan))
    color = color or volume.pick("color", own.COLORS)
    return CoverDesign(plan, style, panels, look, volume, color, picture)


def cover_page(cover: CoverDesign) -> Page:
    """Draw the cover, and check it against KDP's rules."""
    panels = cover.panels
    with located(Message("at_cover")):
        parts = _STYLES[cover.style].parts(cover)
        drawn = {"back": parts.back, "spine": _spine(cover, parts), "front": parts.front}
        groups = [Group(name, tuple(items)) for name, items in drawn.items() if items]
        _check(groups, cover)
        kdp.check_weights(parts.ground, Message("kdp_small_cover_text"))
    ground = Group("ground", tuple(parts.ground), clip=paths.rounded_box(panels.sheet))
    barcode = Group("barcode", (Ink(paths.rounded_box(panels.barcode), WHITE),))
    return Page(panels.sheet.width, panels.sheet.height, (*_pictured([ground, *groups]), barcode))


def _pictured(items: Iterable[Item]) -> Iterator[Item]:
    """With emoji as shapes. As letters, they would be too small or too near an edge."""
    for item in items:
        if isinstance(item, Group):
            yield replace(item, items=tuple(_pictured(item.items)))
        elif isinstance(item, Stamp):
            own = (one.outlined() if isinstance(one, Text) else one for one in item.motif.items)
            yield replace(item, motif=replace(item.motif, items=tuple(own)))
        else:
            yield item


def advice(cover: CoverDesign, page: Page) -> Iterator[Message]:
    if len(cover.plan) < _LEAST_PAGES:
        yield Message("kdp_spine_too_few_pages", least=_LEAST_PAGES)
    elif cover.matter.title and not _spine_text(cover):
        yield Message("kdp_spine_too_narrow")
    picture = cover.picture
    for item in leaves(page.items):
        is_own = isinstance(item, Picture) and picture and item.content is picture.content
        if picture and is_own and (shortfall := kdp.dpi_shortfall(picture.columns, item.bounds)):
            yield Message("kdp_cover_picture_blurred", **shortfall)
    if coarse := min(_coarse_figures(cover, page), key=lambda one: one["dpi"], default=None):
        yield Message("cover_hero_blurred", dpi=coarse["dpi"], least=coarse["least"])


def _coarse_figures(cover: CoverDesign, page: Page) -> Iterator[dict[str, float]]:
    """The shortfall of each of the user's own heroes and goals, which a cover shows large."""
    icons = (icon for puzzle in cover.plan.puzzles for icon in puzzle.captions.icons[:2])
    large = (icon.for_cover for icon in icons if isinstance(icon, Artwork))
    columns = {one.content: one.columns for one in large if one}
    for item in leaves(page.items):
        if isinstance(item, Stamp) and isinstance(shown := item.motif.items[0], Picture):
            own = columns.get(shown.content)
            if own and (shortfall := kdp.dpi_shortfall(own, item.bounds)):
                yield shortfall


def _check(panels: list[Group], cover: CoverDesign) -> None:
    kdp.check_weights(panels, Message("kdp_small_cover_text"))
    for panel in panels:
        safe = cover.panels.safe(panel.name).grown(0.001)
        for item in leaves(panel.items):
            if isinstance(item, Text) and not safe.holds(item.bounds):
                raise InputError("kdp_text_near_edge", text=item.line.text)
        if any(item.bounds.overlaps(cover.panels.barcode) for item in panel.items):
            raise InputError("kdp_blurb_on_barcode", "blurb")


def _spine(cover: CoverDesign, parts: Parts) -> list[Item]:
    if not (text := _spine_text(cover)):
        return []
    text = replace(text, color=parts.spine_color)
    if not parts.spine_edge:
        return [text]
    return [Ink(text.outlined().path, None, parts.spine_edge, 0.3 * text.size), text]


def _spine_text(cover: CoverDesign) -> Text | None:
    """Title and author, as far as they fit. Capitals have no tails, so they fit a thin spine."""
    title = one_line(cover.matter.title)
    if len(cover.plan) < _LEAST_PAGES or not title:
        return None
    both = "   ·   ".join(filter(None, (title, cover.matter.author)))
    texts = (_down_the_spine(words, cover) for words in (both, both.upper(), title, title.upper()))
    return next((text for text in texts if text.size >= SMALLEST_TEXT), None)


def _down_the_spine(words: str, cover: CoverDesign) -> Text:
    safe, role = cover.panels.safe("spine"), Role(_SPINE_POINTS, _STYLES[cover.style].BOLD)
    line = cover.look.line(typographic(words, cover.look.lang), role)
    ink = line.ink.grown(0.001)
    size = min(cover.look.size(role), safe.width / ink.height, 0.78 * safe.height / ink.width)
    (x, y), (along, down) = safe.centre, ink.centre
    return Text(line, x + size * down, y - size * along, size, angle=90)
