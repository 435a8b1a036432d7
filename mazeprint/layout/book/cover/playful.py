"""The playful cover: one scene over back, spine and front, with a large hero and a loud title."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, centred_box
from mazeprint.layout import paths
from mazeprint.layout.book import ornaments
from mazeprint.layout.book.cover import signs, sky
from mazeprint.layout.book.cover.design import SHORT_BLURB, CoverDesign, Parts
from mazeprint.layout.book.cover.samples import sample_pages
from mazeprint.layout.book.cover.signs import Palette
from mazeprint.layout.colors import darkened, lightness, mixed
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import BLACK, WHITE, Group, Ink, Item, Motif, leaves
from mazeprint.layout.lettering import large_text, one_line, paragraphs
from mazeprint.layout.look import LEFT, MIDDLE, Role
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.scene.settings import setting_of

FONT, BOLD = None, 900
COLORS = ("#1971c2", "#c2255c", "#0c8599", "#6741d9", "#d9480f")  # if none is given
_YELLOW, _WHITE = ("#fff04d", "#ffa412"), (WHITE, "#d5ecff")
_LETTERS = (
    (_YELLOW, _WHITE),
    (_WHITE, _YELLOW),
    (_YELLOW, ("#ffd0e0", "#ff7aa8")),
    (("#d5fbff", "#52d0f5"), _YELLOW),
)
_TILTS = (-3.5, 0, 3)  # degrees
_DEEP = 0.2  # the lightness of outlines
_PATTERN_CELL = 15  # millimetres on A4


class _Front(NamedTuple):
    """Where things go on it."""

    title: Box
    subtitle: Box
    field: Box  # from the horizon to the hero's feet
    foot: Box  # the band that has the author
    badge: Box
    facing: int


def parts(cover: CoverDesign) -> Parts:
    letters = cover.volume.pick("letters", _LETTERS)
    palette = Palette(cover.color, darkened(mixed(cover.color, BLACK, 0.45), _DEEP), letters)
    places = _front(cover)
    back, free = _back(cover, palette, places.foot.top - 0.035 * cover.panels.unit)
    if filling := cover.filling_picture():
        ground = _pattern(cover, palette)
        front = [filling, *(_lettering(cover, places, palette) if cover.matter.title else ())]
    elif cover.picture:
        ground, rim = _pattern(cover, palette), 4 * cover.look.zoom
        space = places.field._replace(top=places.subtitle.bottom + rim).narrowed(0.9)
        picture = cover.picture.within(space.grown(-rim))
        places = places._replace(badge=_at_corner(places, picture.bounds))
        frame = signs.card(picture.bounds.grown(rim), rim, palette, cover.look)
        front = [*frame, picture, *_lettering(cover, places, palette)]
    else:
        front = _lettering(cover, places, palette)
        ground = _scene(cover, places, palette, [*back, *front], free)
    return Parts(ground, back, front, WHITE, palette.deep)


def _front(cover: CoverDesign) -> _Front:
    matter, trim, unit = cover.matter, cover.panels.front, cover.panels.unit
    safe, facing = cover.panels.safe("front"), cover.volume.pick("facing", (1, -1))
    foot = safe._replace(top=safe.bottom - (0.034 * unit if matter.author else 0))
    horizon = trim.top + 0.445 * trim.height
    field = safe._replace(top=horizon, bottom=foot.top - 0.04 * unit)
    head = safe._replace(bottom=horizon - 0.105 * unit).grown(-0.008 * unit)
    rows = (
        0
        if not matter.subtitle
        else 2
        if "\n" in matter.subtitle or len(matter.subtitle) > 45
        else 1
    )
    split = head.bottom - (0, 0.062, 0.092)[rows] * unit
    side = 0.2 * unit
    x = safe.centre[0] - facing * (safe.width - side) / 2
    badge = centred_box(x, horizon, side, side)
    if cover.filling_picture():
        badge = badge.moved(0, field.bottom - badge.bottom)
    return _Front(
        head._replace(bottom=split - 0.008 * unit),
        head._replace(top=split),
        field,
        foot,
        badge,
        facing,
    )


def _at_corner(places: _Front, picture: Box) -> Box:
    badge = places.badge
    return badge.moved(0, min(picture.bottom + badge.height / 2, places.foot.top) - badge.bottom)


def _lettering(cover: CoverDesign, places: _Front, palette: Palette) -> list[Item]:
    matter, look, tilt = cover.matter, cover.look, cover.volume.pick("tilt", _TILTS)
    author, role = places.foot.narrowed(0.8), cover.role(21, 800)
    if cover.filling_picture():
        by = signs.ribbon(
            matter.author, role, author.inset(top=-0.4 * author.height), palette, look
        )
    else:
        by = [*large_text(matter.author, role, author.band(0.1, 1), look, palette.on_color)]
    title = signs.headline(matter.title, Role(170, BOLD), places.title, palette, look, tilt)
    spare = places.title.bottom - max((one.bounds.bottom for one in title), default=math.inf)
    under = places.subtitle.moved(0, -max(0, spare))
    return [
        *title,
        *signs.ribbon(matter.subtitle, cover.role(25, 800), under, palette, look),
        *signs.badge(*cover.counted, places.badge, palette, look),
        *by,
    ]


def _scene(
    cover: CoverDesign, places: _Front, palette: Palette, over: list[Item], free: Box
) -> list[Item]:
    """`over` will lie on it, and `free` is the ground of the back where friends may stand."""
    from mazeprint.layout.book.casting import PRIZE, cast_of, has_icons  # late, for Shapely
    from mazeprint.layout.scene.panorama import Plan, panorama

    panels, volume, puzzles = cover.panels, cover.volume, cover.plan.puzzles
    cast, sheet, unit = cast_of(puzzles, volume), panels.sheet, panels.unit
    hero, goal, *friends = (
        icon.for_cover or icon if isinstance(icon, Artwork) else icon
        for icon in (cast.hero, cast.goal, *cast.friends)
    )
    cast = cast._replace(hero=hero, goal=goal, friends=tuple(friends))
    setting = setting_of(cast.setting)
    above = volume.pick("sky", sky.NIGHTS if lightness(setting.colors.sky) < 0.5 else sky.DAYS)
    band = sheet._replace(top=places.foot.top - 0.012 * unit)
    fold = sheet._replace(left=panels.spine.left, right=panels.spine.right)
    hidden = [panels.barcode, band, fold, *(item.bounds for item in over)]
    plan = Plan(sheet, places.field, unit, places.facing, hidden, free)
    stand_in = None if has_icons(puzzles) else _picture_maze(cover, plan.hero)
    cast = cast._replace(goal=PRIZE) if stand_in else cast
    air = sheet._replace(bottom=places.field.top) if setting.horizon else sheet
    source = complex(places.field.centre[0], places.field.top)
    return [
        *sky.painted(above, air, source, unit, hidden, volume.random("sky")),
        *panorama(
            cast,
            plan,
            setting.colors,
            cover.look,
            volume.seed,
            stand_in,
            _band(band, unit, palette),
        ),
    ]


def _picture_maze(cover: CoverDesign, box: Box) -> Motif | None:
    """The hero of a book that has none, but has pictures."""
    puzzle = ornaments.featured_puzzle(cover.plan.puzzles)
    look = replace(cover.look, accent=darkened(cover.color, 0.5), floor_tint=0.3)
    slot = ornaments.wordless_slot(box.grown(-0.04 * box.width), look)
    if not (puzzle and puzzle.recipe.is_smooth and ornaments.is_printable(puzzle.footprint, slot)):
        return None
    walls = Drawing(puzzle.figure(), slot).puzzle[0]
    inks = tuple(item for item in leaves([walls]) if isinstance(item, Ink))
    return Motif("picture maze", inks, walls.bounds, box.width)


def _band(box: Box, unit: float, palette: Palette) -> list[Item]:
    """A wave of the cover's colour along the foot."""
    xs = np.linspace(box.left, box.right, 160)
    crest = np.column_stack([xs, box.top + 0.006 * unit * np.sin(17 * xs / unit)])
    shape = paths.polygon([*crest.tolist(), (box.right, box.bottom), (box.left, box.bottom)])
    return [Ink(shape.placed(1, 0, -0.006 * unit), WHITE), Ink(shape, palette.color)]


def _pattern(cover: CoverDesign, palette: Palette) -> list[Item]:
    """In place of a scene, which would fight with the user's own picture."""
    sheet, cell = cover.panels.sheet, _PATTERN_CELL * cover.look.zoom
    walls = paths.segments(ornaments.pattern(sheet.grown(cell / 2), cell, cover.volume.seed))
    paler = mixed(palette.color, WHITE, 0.11)
    return [Ink(paths.rounded_box(sheet), palette.color), Ink(walls, None, paler, 0.3 * cell)]


def _back(cover: CoverDesign, palette: Palette, bottom: float) -> tuple[list[Item], Box]:
    """What is on it down to `bottom`, and the ground that this leaves free."""
    look, barcode, gap = cover.look, cover.panels.barcode, 6 * cover.look.zoom
    box = cover.panels.safe("back").grown(-gap)
    beside = Box(box.left, box.top, barcode.left - gap / 2, bottom)
    facts = [*_facts(cover, beside, palette)]
    box = box._replace(
        bottom=min(barcode.top, *(fact.bounds.top for fact in facts), bottom) - gap / 2
    )
    title = one_line(cover.matter.title)
    items = signs.headline(title, Role(54, BOLD), box.band(0, 0.12), palette, look)
    items += _blurb(cover, box.band(0.14, 1), palette)
    rest = box._replace(top=max((item.bounds.bottom for item in items), default=box.top) + gap)
    share = 0.62 if cover.matter.blurb and not cover.picture else 1  # the rest shows the scene
    height = min(rest.height, max(share * rest.height, 0.33 * cover.panels.back.height))
    for page in sample_pages(cover.plan, rest._replace(bottom=rest.top + height)):
        items += [*signs.card(page.items[0].bounds, 0, palette, look), page]
    free = box._replace(top=max((item.bounds.bottom for item in items), default=box.top))
    return [*items, *facts], free


def _blurb(cover: CoverDesign, box: Box, palette: Palette) -> list[Item]:
    """The blurb, on a card that is as tall as it needs."""
    text, look, rim = cover.matter.blurb, cover.look, 6 * cover.look.zoom
    if not text:
        return []
    align, share = (MIDDLE, 0.34) if len(text) <= SHORT_BLURB else (LEFT, 0.62)
    space = box.band(0, 0.62 if cover.is_large_print else share).grown(-rim)
    lines = paragraphs(text, cover.role(19, 700), space, look, "blurb", 0, align)
    face = box._replace(bottom=lines[-1].y + 0.4 * lines[-1].size + rim)
    words = (replace(line, color=palette.deep) for line in lines)
    return [*signs.card(face, rim, palette, look), *words]


def _facts(cover: CoverDesign, box: Box, palette: Palette) -> Iterator[Item]:
    """Each on a ribbon of its own, from the bottom of the box."""
    facts = cover.facts + [cover.look.words.large_print] * cover.is_large_print
    role = cover.role(19, 800)
    pitch = 2.1 * cover.look.size(role)
    for place, fact in enumerate(filter(None, reversed(facts))):
        row = box._replace(top=box.bottom - 0.9 * pitch).moved(0, -place * pitch)
        ribbon = Group("fact", tuple(signs.ribbon(fact, role, row, palette, cover.look)))
        yield replace(ribbon, shift=(box.left - ribbon.bounds.left, 0))
