"""The classic cover: quiet type and one fine maze, on a deep colour."""

import pathlib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, around
from mazeprint.engine.maze import carve
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.silhouettes.fonts import SANS
from mazeprint.layout import paths
from mazeprint.layout.book.cover.design import SHORT_BLURB, CoverDesign, Parts
from mazeprint.layout.book.cover.samples import sample_pages
from mazeprint.layout.colors import darkened, lightness
from mazeprint.layout.items import Group, Ink, Item, Path, Text
from mazeprint.layout.lettering import large_text, one_line, paragraphs
from mazeprint.layout.look import FINEST_LINE, LEFT, MIDDLE, Role
from mazeprint.layout.maze.drawing import route_path
from mazeprint.layout.maze.styles import figure_of

FONT, BOLD = pathlib.Path(SANS), 700
COLORS = ("#1d3557", "#6b1f2a", "#17463a", "#3f2a56", "#0f4c5c", "#2b2d33")  # if none is given
_CREAM = "#f8f1e1"
_METALS = ("#e6c172", "#b5dbd2", "#eadfc6")
_THREAD = "#c0301f"
_PALE = 0.6
_LIGHTEST = 0.27  # for cream and gold to stand out
_BAND = 0.072  # units: the height of the one that says it is in large print
_TRACKING = 0.09  # ems between small capitals


class _Emblem(NamedTuple):
    grid: str
    cols: int
    rows: int
    shape: str


_EMBLEMS = (
    _Emblem("circle", 11, 11, "circle"),
    _Emblem("hex", 17, 19, "hexagon"),
    _Emblem("square", 25, 25, "diamond"),
    _Emblem("triangle", 39, 20, "hexagon"),
)


class _Inks(NamedTuple):
    ground: str
    metal: str


def parts(cover: CoverDesign) -> Parts:
    inks = _Inks(darkened(cover.color, _LIGHTEST), cover.volume.pick("metal", _METALS))
    if lightness(cover.color) > _PALE:  # which would turn muddy if it were darkened
        inks = _Inks(COLORS[-1], cover.color)
    ground: list[Item] = [Ink(paths.rounded_box(cover.panels.sheet), inks.ground)]
    if cover.is_large_print:  # all the way round, so that a fold out of place does not show
        ground.append(_top_band(cover, cover.panels.sheet, inks))
    filling = cover.filling_picture()
    front = _over_picture(cover, filling, inks) if filling else _front(cover, inks)
    return Parts(ground, _back(cover, inks), front, _CREAM)


def _front(cover: CoverDesign, inks: _Inks) -> list[Item]:
    """On a wide book the words stand beside the maze."""
    (flag, box), gap = _large_print(cover, "front", inks), 0.04 * cover.panels.unit
    if box.width > 1.15 * box.height:
        words, stage = box.inset(right=0.55 * box.width), box.inset(left=0.49 * box.width)
        head, foot = words.band(0.03, 0.68), words.band(0.72, 1)
    else:
        head, foot = box.band(0, 0.31), box._replace(top=box.bottom - _foot_height(cover))
        used = [item.bounds for item in _head(cover, head, inks)] or [head.band(0, 0)]
        head = head.moved(0, min(0, head.top + gap / 2 - around(used).top))
        top = box.top + gap / 2 + around(used).height
        stage = box._replace(top=top + gap, bottom=foot.top - 0.6 * gap)
    art = cover.picture.within(stage) if cover.picture else _emblem(cover, stage, inks)
    return [*flag, *_head(cover, head, inks), art, *_foot(cover, foot, inks)]


def _over_picture(cover: CoverDesign, picture: Group, inks: _Inks) -> list[Item]:
    """The words have plates of their own, so that they can be read on any picture."""
    if not cover.matter.title:
        return [picture]
    (flag, box), rim = _large_print(cover, "front", inks), 0.03 * cover.panels.unit
    box, line = box.grown(-rim), max(FINEST_LINE, 0.5 * cover.look.zoom)
    items: list[Item] = [picture]
    if cover.is_large_print:
        items += [_top_band(cover, cover.panels.bled_front, inks), *flag]
    foot = box._replace(top=box.bottom - _foot_height(cover))
    for words in (_head(cover, box.band(0, 0.27), inks), _foot(cover, foot, inks)):
        if words:
            plate = around(item.bounds for item in words).grown(rim)
            edge = Ink(paths.rounded_box(plate.grown(-rim / 4)), None, inks.metal, line)
            items += [Ink(paths.rounded_box(plate), inks.ground), edge, *words]
    return items


def _top_band(cover: CoverDesign, box: Box, inks: _Inks) -> Ink:
    bottom = cover.panels.safe("front").top + _BAND * cover.panels.unit
    return Ink(paths.rounded_box(box._replace(bottom=bottom)), inks.metal)


def _large_print(cover: CoverDesign, panel: str, inks: _Inks) -> tuple[list[Item], Box]:
    """The words for the band along its top, if it has one, and the rest of the panel."""
    safe, unit = cover.panels.safe(panel), cover.panels.unit
    box = safe.grown(-0.03 * unit)
    if not cover.is_large_print:
        return [], box
    row = safe._replace(bottom=safe.top + 0.7 * _BAND * unit)
    words = _capitals(cover.look.words.large_print, cover.role(44, 800), row, cover, inks.ground)
    return [*words], box._replace(top=safe.top + (_BAND + 0.025) * unit)


def _head(cover: CoverDesign, box: Box, inks: _Inks) -> list[Item]:
    """The title, and the subtitle under a short rule."""
    matter, look, gap = cover.matter, cover.look, 0.02 * cover.panels.unit
    under = large_text(matter.subtitle, cover.role(23, 500), box.band(0.74, 1), look, _CREAM)
    below = around(line.bounds for line in under).height + 2.6 * gap if under else 0
    title = large_text(matter.title, Role(88, BOLD), box.inset(bottom=below), look, _CREAM)
    if not (title and under):
        return [*title, *under]
    y = title[-1].y + 0.22 * title[-1].size + 0.8 * gap
    lift = y + gap - under[0].bounds.top
    return [*title, _rule(box, y, cover, inks), *(replace(one, y=one.y + lift) for one in under)]


def _foot_height(cover: CoverDesign) -> float:
    return cover.look.size(cover.role(21, 700)) * (3 if cover.matter.author else 1.4)


def _foot(cover: CoverDesign, box: Box, inks: _Inks) -> list[Item]:
    """The facts, which in a tall box have a line each, and the author."""
    author, is_tall = cover.matter.author, box.height > box.width / 3.5
    facts = ("\n" if is_tall else "  ·  ").join([" ".join(cover.counted), *cover.facts[:1]])
    split = 0.6 if is_tall else 0.45
    return [
        *_capitals(
            facts, cover.role(21, 700), box.band(0, split if author else 1), cover, inks.metal
        ),
        *large_text(author, cover.role(21, 500), box.band(split + 0.1, 1), cover.look, _CREAM),
    ]


def _rule(box: Box, y: float, cover: CoverDesign, inks: _Inks) -> Ink:
    left, _, right, _ = box.narrowed(0.16)
    line = paths.segments(np.array([(left, y, right, y)]))
    return Ink(line, None, inks.metal, max(FINEST_LINE, 0.6 * cover.look.zoom))


def _capitals(text: str, role: Role, box: Box, cover: CoverDesign, color: str) -> Iterator[Text]:
    """Spaced out, unless they are of a script whose letters may join."""
    tracking = _TRACKING if all(letter < "\u0590" or letter == "–" for letter in text) else 0
    for one in large_text(text.upper(), role, box.narrowed(0.84), cover.look, color):
        glyphs = one.line.glyphs
        spaced = tuple(glyph._replace(x=glyph.x + n * tracking) for n, glyph in enumerate(glyphs))
        left = one.x - one.size * tracking * (len(glyphs) - 1) / 2
        yield replace(one, line=replace(one.line, glyphs=spaced), x=left)


def _emblem(cover: CoverDesign, box: Box, inks: _Inks) -> Group:
    """A maze with a thread to its centre. It is none of the book's, so it gives nothing away."""
    emblem, random = cover.volume.pick("emblem", _EMBLEMS), cover.volume.random("emblem")
    seeds = (random.randrange(2**20) for _ in range(6))
    mazes = [carve(Recipe(*emblem, "backtracker", "bottom", "center", 0, seed)) for seed in seeds]
    figure = figure_of(min(mazes, key=lambda maze: abs(len(maze.route) - len(maze.grid) / 4)))
    own, (_, room) = figure.bounds, figure.ends
    place = box.grown(-0.025 * min(box.width, box.height)).fitted(own.width / own.height)
    scale = place.width / own.width
    shift = place.left - scale * own.left, place.top - scale * own.top
    corridor = scale * figure.corridor
    thread = np.vstack([figure.route_line, room.at]) * scale + shift
    assert figure.walls
    walls = figure.walls.placed(scale, *shift)
    items = (
        Ink(_plate(walls, emblem), inks.metal, inks.metal, 1.3 * corridor),
        Ink(walls, None, inks.ground, max(FINEST_LINE, corridor / 4.5)),
        Ink(route_path(thread, corridor), None, _THREAD, max(FINEST_LINE, corridor / 3.2)),
        Ink(paths.circle(thread[-1, 0], thread[-1, 1], 0.5 * corridor), _THREAD),
    )
    return Group("art", items)


def _plate(walls: Path, emblem: _Emblem) -> Path:
    """The plain shape that the walls lie on."""
    import shapely  # late, as it is slow to import

    if emblem.grid == "circle":
        x, y = walls.bounds.centre
        return paths.circle(x, y, walls.bounds.width / 2)
    return paths.polygon(shapely.MultiPoint(walls.points).convex_hull.exterior.coords)


def _back(cover: CoverDesign, inks: _Inks) -> list[Item]:
    matter, look, barcode, gap = cover.matter, cover.look, cover.panels.barcode, 8 * cover.look.zoom
    flag, box = _large_print(cover, "back", inks)
    box = box._replace(bottom=barcode.top - gap)
    top, items = box.top, flag
    if title := large_text(one_line(matter.title), Role(40, BOLD), box.band(0, 0.11), look, _CREAM):
        items += [*title, _rule(box, title[-1].bounds.bottom + 0.6 * gap, cover, inks)]
        top = items[-1].bounds.bottom + 0.6 * gap
    if matter.blurb:
        is_short = len(matter.blurb) <= SHORT_BLURB
        space = box.band(0, 0.42 if is_short and not cover.is_large_print else 0.72)._replace(
            top=top
        )
        role, align = cover.role(18, 450), MIDDLE if is_short else LEFT
        lines = paragraphs(matter.blurb, role, space, look, "blurb", 0, align)
        items += (replace(line, color=_CREAM) for line in lines)
    rest = box._replace(top=max((item.bounds.bottom + gap for item in items), default=top))
    beside = barcode._replace(left=box.left, right=barcode.left - gap / 2)
    return [*items, *sample_pages(cover.plan, rest), *_facts(cover, beside, inks)]


def _facts(cover: CoverDesign, box: Box, inks: _Inks) -> Iterator[Text]:
    for place, fact in enumerate(cover.facts):
        row = box.band(0.1 + 0.4 * place, 0.48 + 0.4 * place)
        for line in large_text(fact, cover.role(18, 600), row, cover.look, inks.metal):
            yield replace(line, x=line.x + box.left - line.bounds.left)
