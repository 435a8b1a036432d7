"""An emoji's line art as regions to colour, and our table of their colours.

A *space* is paper that the lines enclose. A *mass* is a solid patch of ink, less a line's width all
round. Places are in a square of 100 units, which the emoji's longer side fills.
docs/maintainers/emoji.md describes the table.
"""

import pathlib
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mazeprint.engine.areas import rings_of
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import paths
from mazeprint.layout.items import Path
from mazeprint.layout.outlines import flattened, ink_and_paper
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line, outline_of, plain_emoji, shape

SIDE = 100
STYLE = Style(300, emoji_first=True)  # the table's places are those of this weight
CLEAR = "clear"  # in place of a colour, for a space that is no part of the thing
_DATA = pathlib.Path(__file__).parents[1] / "data"
# With a skin tone, these take the place of peach.
_SKINS = {"🏻": "#ffdfc8", "🏼": "#efc49c", "🏽": "#cf9a68", "🏾": "#a66f45", "🏿": "#7d5236"}
_LINE = 2.1  # the width of the font's lines
_THINNEST_MASS = 0.7  # half its width; a finer stripe stays black
_SPECK = 0.4  # the area of a space that is too small to see
_HEAVY = 120  # the area of a mass that is lightened even in an emoji that has no row
_UNDERLAP = 0.6  # a fill reaches under its lines, so that no crack shows
_ROUGHNESS = 0.12  # how far its edge may be from the true one
_FLATNESS = 0.03  # and how far a curve may be, as straight steps


class Region(NamedTuple):
    area: BaseGeometry
    is_mass: bool
    color: str | None = None  # as #rrggbb, or None for the page's own tint


@cache
def table() -> dict[str, Mapping[str, str]]:
    return {
        plain_emoji(e): row
        for file in (_DATA / "emoji").glob("*.toml")
        for e, row in _read(file).items()
    }


@cache
def palette() -> dict[str, str]:
    return _read(_DATA / "palette.toml")


def _read(file: pathlib.Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8"))


def facing(emoji: str) -> int:
    """-1 if it looks to the left, 1 if to the right, and 0 if it should never be mirrored."""
    return {"left": -1, "right": 1}.get(table().get(plain_emoji(emoji), {}).get("faces", ""), 0)


def line_color(emoji: str) -> str:
    """Black, unless the emoji is nothing but lines, as a snowflake is."""
    return palette()[table().get(plain_emoji(emoji), {}).get("lines", "black")]


@lru_cache(maxsize=256)
def fills_of(emoji: str) -> list[tuple[Path, bool, str | None]]:
    """The regions of each kind and colour as one path, with that kind and colour."""
    alike = defaultdict(list)
    for area, is_mass, color in colored_regions(emoji):
        simple = area.simplify(_ROUGHNESS, preserve_topology=False)
        alike[is_mass, color].append(
            simple if is_mass else simple.buffer(_UNDERLAP, join_style="mitre", mitre_limit=1.5)
        )
    fills = []
    for (is_mass, color), areas in alike.items():
        if path := paths.lines([ring.round(1) for ring in rings_of(areas)]):
            fills.append((path, is_mass, color))
    return fills


@lru_cache(maxsize=256)
def colored_regions(emoji: str) -> list[Region]:
    """The regions that get a colour. Any other space stays clear, and any other mass black."""
    row = table().get(plain_emoji(emoji))
    if row is None:
        return [one for one in regions_of(emoji) if not one.is_mass or one.area.area > _HEAVY]
    colored = []
    colors = palette() | {"peach": next(filter(None, map(_SKINS.get, emoji)), palette()["peach"])}
    named = {name: _places(row[name]) for name in row.keys() & {CLEAR, *palette()}}
    places = np.vstack([np.empty((0, 2)), *named.values()])
    for area, is_mass, _ in regions_of(emoji, row.get("cuts", ""), places):
        hits = (name for name in sorted(named) if shapely.contains_xy(area, named[name]).any())
        name = next(hits, CLEAR if is_mass else row["main"])
        if name != CLEAR:
            colored.append(Region(area, is_mass, colors[name]))
    return colored


def regions_of(emoji: str, cuts: str = "", wanted: Floats | None = None) -> list[Region]:
    """Its spaces and masses. Cuts are unseen lines, which close a break or divide a region.

    Masses are slow to find, so they are left out if all the wanted places are in spaces.
    """
    rings = contours_of(shape(emoji, STYLE))
    dividers = [shapely.LineString(_places(cut.replace("-", " "))) for cut in cuts.split()]
    ink, paper = ink_and_paper(rings, dividers)
    found = [Region(space, is_mass=False) for space in paper]
    if wanted is None or paths.windings(rings, wanted).any():
        found += [Region(mass, is_mass=True) for mass in _masses(ink, dividers)]
    return [region for region in found if region.area.area > _SPECK]


def _masses(ink: Iterable[BaseGeometry], dividers: list[BaseGeometry]) -> list[BaseGeometry]:
    cores = shapely.coverage_union_all(ink).buffer(-_LINE - _THINNEST_MASS, quad_segs=3)
    if dividers:
        cores -= shapely.MultiLineString(dividers).buffer(_LINE / 2 + _THINNEST_MASS)
    return list(shapely.buffer(shapely.get_parts(cores), _THINNEST_MASS, quad_segs=3))


def placement(line: Line) -> tuple[float, float, float]:
    """The size of an em, and the start of the baseline, that centre the line in the square."""
    ink = line.ink
    em = SIDE / max(ink.width, ink.height, 0.5)
    return em, SIDE / 2 - em * ink.centre[0], SIDE / 2 - em * ink.centre[1]


def contours_of(line: Line) -> list[Floats]:
    """The line's outline in the square, as rings."""
    verbs, points = outline_of(line.glyphs)
    em, x, y = placement(line)
    return flattened(Path(verbs, points * em + (x, y)), _FLATNESS)


def _places(text: str) -> Floats:
    return np.array([place.split(",") for place in text.split()], float)
