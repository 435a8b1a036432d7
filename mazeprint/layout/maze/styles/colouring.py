"""What is filled in a smooth shape, and an emoji's own colours laid on its maze."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial

import shapely
from shapely.geometry.base import BaseGeometry

from mazeprint.boxes import Box
from mazeprint.engine.areas import moved, rings_of
from mazeprint.engine.tracing import Areas
from mazeprint.frozen.arrays import Floats
from mazeprint.layout import emoji, paths
from mazeprint.layout.colors import lightness
from mazeprint.layout.emoji import Region
from mazeprint.layout.items import BLACK, Path
from mazeprint.layout.maze.figure import Colors, Patch, Smooth
from mazeprint.typeset.shaping import plain_emoji, shape

# In the emoji's square of 100 units.
_LINE, _FINER = 1.5, 0.6  # the width of a picture maze's lines, and how much less than an icon's
_SPREAD = 1.3  # to just past the middle of a line, since the floor has lost some of them
_ROUGHNESS = 0.05
_PALEST = 0.86  # what is lighter than this would pass for floor
_SHADOW = 0.86  # of the light


def filled_in(
    lines: Smooth, areas: Areas | None, text: str | None, bounds: Box, has_roads: bool
) -> Smooth:
    """The shape with its areas. `text` is the emoji that it draws, if it is one."""
    if not areas:
        return lines
    smooth = lines._replace(
        floor=None if has_roads else _path(areas.floor),
        closed=_path(areas.whole if has_roads else areas.closed),
        masses=_path(areas.masses),
    )
    if not text:
        return smooth
    colors = partial(_colors, text, areas, bounds, has_roads)
    return smooth._replace(colors=colors, features=partial(_features, text, areas, bounds))


def _path(area: BaseGeometry) -> Path | None:
    return paths.lines(rings_of(area))


def _colors(text: str, areas: Areas, bounds: Box, has_roads: bool) -> Colors | None:
    """The colours of the maze within these bounds, or None if its emoji has none of its own."""
    if plain_emoji(text) not in emoji.table() or not (regions := _spread(text)):
        return None
    spread, floor = _placed(regions, text, bounds), areas.floor
    coats = [_undercoat(spread, bounds), *(one for one in spread if one.color != BLACK)]
    closed = _patches([_off_white(one, floor) for one in spread], areas.closed)
    on_ink = _patches(_placed(_masses(text), text, bounds), _within_ink(text, areas, bounds))
    if has_roads:
        ground = _patches([_off_white(one, floor) for one in coats], areas.whole)
        return Colors([], ground + closed, on_ink)
    return Colors(_patches(coats, floor), closed, on_ink)


def _features(text: str, areas: Areas, bounds: Box) -> tuple[Path | None, Path | None]:
    """For a page without colour: the solid parts that would have had one, and the eyes."""
    if plain_emoji(text) not in emoji.table():
        return _path(areas.masses), None
    coloured = [one for one in _masses(text) if one.color != BLACK]
    eyes = [one for one in emoji.colored_regions(text) if one.color == BLACK]
    solid, black = (
        shapely.union_all([one.area for one in _placed(some, text, bounds)])
        for some in (coloured, eyes)
    )
    solid &= _within_ink(text, areas, bounds)
    return _path(solid | areas.masses), _path(black.buffer(_line(text, bounds) / 2) - areas.floor)


def _placed(regions: Sequence[Region], text: str, bounds: Box) -> list[Region]:
    box = _box_of(text)

    def place(points: Floats) -> Floats:
        scale = bounds.width / box.width, bounds.height / box.height
        return (points - box[:2]) * scale + bounds[:2]

    return [one._replace(area=moved(one.area, place)) for one in regions]


def _line(text: str, bounds: Box) -> float:
    return _LINE * bounds.width / _box_of(text).width


def _within_ink(text: str, areas: Areas, bounds: Box) -> BaseGeometry:
    return areas.ink.buffer(-_line(text, bounds), quad_segs=3)


def _box_of(text: str) -> Box:
    line = shape(text, emoji.STYLE)
    em, x, y = emoji.placement(line)
    return line.ink.scaled(em).moved(x, y)


@lru_cache(maxsize=32)
def _spread(text: str) -> list[Region]:
    """The emoji's regions, grown under the lines round them but not into each other."""
    regions = emoji.colored_regions(text)
    taken = shapely.union_all([one.area for one in regions])
    return [
        one._replace(area=_grown(one, taken).simplify(_ROUGHNESS))
        for one in sorted(regions, key=lambda one: not one.is_mass)
    ]


def _masses(text: str) -> list[Region]:
    masses = (one for one in emoji.colored_regions(text) if one.is_mass)
    return [one._replace(area=one.area.buffer(_FINER, quad_segs=2)) for one in masses]


def _grown(region: Region, taken: BaseGeometry) -> BaseGeometry:
    reach = 2 * _SPREAD if region.is_mass else _SPREAD
    # A little overlap, so that no seam shows where no line parts two colours.
    return region.area.buffer(reach, quad_segs=3) - taken | region.area.buffer(0.1, quad_segs=1)


def _undercoat(regions: Sequence[Region], bounds: Box) -> Region:
    """The commonest colour, for where the floor has taken the place of black."""
    areas = defaultdict[str | None, float](float)
    for one in regions:
        areas[one.color] += one.area.area * (one.color != BLACK)
    return Region(shapely.box(*bounds), False, max(areas, key=areas.__getitem__))


def _off_white(region: Region, floor: BaseGeometry) -> Region:
    """The region in shadow, if it is so pale that its closed part would look like its floor."""
    color = region.color or BLACK
    if lightness(color) < _PALEST or (region.area & floor).area < 0.1 * region.area.area:
        return region
    # Squared, so that it deepens and does not turn grey.
    channels = (round(_SHADOW * own**2 / 255) for own in bytes.fromhex(color[1:]))
    return region._replace(color=f"#{bytes(channels).hex()}")


def _patches(regions: Sequence[Region], within: BaseGeometry) -> list[Patch]:
    cut = zip(regions, shapely.intersection([one.area for one in regions], within), strict=True)
    drawn = ((_path(area), one.color) for one, area in cut)
    return [Patch(path, color) for path, color in drawn if path and color]
