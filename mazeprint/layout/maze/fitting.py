"""How large a maze can be in a box, and how heavy its lines then are."""

import math
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box, centred_box
from mazeprint.errors import InputError
from mazeprint.frozen.openings import OUTWARD
from mazeprint.layout.icons import Icons
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.figure import Figure, Footprint, Gap
from mazeprint.layout.maze.marks import Marks, is_upright

_THICKEST_WALL, _THICKEST_ROUTE = 1.5, 4.0
LARGE_PRINT_ROAD = 6  # millimetres between its edges, at least
_POSTER_ZOOM = 1.75  # beyond A2, a sheet is seen from further away
_SMALLEST_MAZE = 5  # millimetres a side
_OUTLINE = 1.6  # times the walls' weight
_BARE_OUTLINE = 0.4  # millimetres, round a key that has no walls
_LEAST_ROAD = 1.5  # millimetres; on a key, the edges of narrower roads would hide the route
_NARROWED = 0.75  # of a corridor: what a clipped passage counts as, in choosing the walls' weight


class Slot(NamedTuple):
    """The place of one maze on a page."""

    space: Box
    marks: Marks
    look: Look
    icons: Icons = Icons()  # for a scene, which draws its ends itself
    least_corridor: float = 0  # in millimetres; a key with narrower ones is drawn without walls


class Fit(NamedTuple):
    scale: float  # millimetres to a unit of the figure
    wall: float
    outline: float  # the weight of a smooth or coloured outline; else that of the walls
    route: float
    corridor: float
    maze: Box
    spare_height: float
    below: float  # the height that its kind takes from the bottom of the slot
    has_walls: bool = True  # or else only its outline, as a small key may
    has_details: bool = True  # its kind's pictures or labels, which a small key may lack

    @property
    def finest(self) -> float:
        """The thinnest line on its key."""
        return min(self.wall, self.route)


class _Anchor(NamedTuple):
    """Along one axis: something of a fixed size that is tied to a place in the figure."""

    at: float  # in the figure's units
    before: float  # millimetres from there to its start, and to its end
    after: float


class _Placing(NamedTuple):
    scale: float
    maze: Box
    spare_height: float
    least_side: float  # of the space that the marks leave


def shaped_for(footprint: Footprint, slot: Slot) -> Figure | None:
    """Its figure for the space that the marks leave, if it has no one shape."""
    if not footprint.shaped:
        return None
    below = footprint.needs.height_below(slot.space, slot.look) if footprint.needs else 0
    depths = dict.fromkeys(OUTWARD, _THICKEST_WALL / 2)
    for side, mark in zip(footprint.sides, slot.marks, strict=True):
        if side:
            reach = mark.reach(Gap(side, (0, 0), OUTWARD[side]), is_smooth=False)
            depths[side] += abs(getattr(reach, side))
    space = slot.space.inset(bottom=below).inset(**depths)
    size = (max(round(side, 3), _SMALLEST_MAZE) for side in (space.width, space.height))
    return footprint.shaped(Box(0, 0, *size), slot.look)


def fit(footprint: Footprint, slot: Slot) -> Fit:
    look, shaped = slot.look, shaped_for(footprint, slot)
    footprint = shaped.footprint if shaped else footprint
    below = footprint.needs.height_below(slot.space, look) if footprint.needs else 0
    slot = slot._replace(space=slot.space.inset(bottom=below))
    by_gaps = goes_by_gaps(footprint, any(mark.icon for mark in slot.marks))
    place = _between_gaps if by_gaps else _between_sides
    # The walls' weight depends on the corridors' width, and then takes a little from it.
    roughly = footprint.corridor * place(footprint, slot, 0, 0).scale
    is_clipped = footprint.is_smooth and not footprint.has_roads
    wall = look.wall_width or wall_width(roughly * (_NARROWED if is_clipped else 1), look)
    outline = wall * (_OUTLINE if footprint.is_smooth or look.accent else 1)
    gap = math.inf if shaped else roughly  # which leaves its own arrows space
    scale, maze, spare_height, least_side = place(footprint, slot, gap, outline / 2)
    if look.wall_width and 0 < roughly < wall / 0.6:
        raise InputError("walls_fill_corridors", "wall_width", most=float(f"{0.45 * roughly:.2g}"))
    if least_side < _SMALLEST_MAZE:
        raise InputError("no_space_for_maze")
    has_details = _has_details(footprint, scale, look)
    corridor = scale * footprint.corridor
    spare_height = max(0, spare_height - (footprint.stretch - 1) * maze.height)
    route = route_width(corridor, wall, look)
    if is_clipped:  # whose passages may be narrower than its corridors
        route = min(route, 0.3 * (corridor - wall))
    found = Fit(scale, wall, outline, route, corridor, maze, spare_height, below, True, has_details)
    least = max(slot.least_corridor, _LEAST_ROAD * footprint.has_roads)
    if look.is_small_key and (corridor < least or found.finest < FINEST_LINE):
        return _without_walls(found, look)
    return found


def _has_details(footprint: Footprint, scale: float, look: Look) -> bool:
    try:
        if footprint.needs:
            footprint.needs.check(scale, look)
    except InputError:
        if not look.is_small_key:
            raise
        return False
    return True


def _without_walls(found: Fit, look: Look) -> Fit:
    """With no walls to keep off, the route need only keep off itself."""
    widths = (FINEST_LINE, 0.48, 1.3) if look.large_print else (FINEST_LINE, 0.42, 0.8)
    route = float(np.interp(found.corridor, (0.35, 0.6, 2), widths))
    return found._replace(wall=FINEST_LINE, outline=_BARE_OUTLINE, route=route, has_walls=False)


def goes_by_gaps(footprint: Footprint, has_icons: bool) -> bool:
    """Whether the fit depends on where the gaps are, and not only on which sides they are in."""
    return footprint.is_smooth or has_icons


def _between_sides(
    footprint: Footprint, slot: Slot, corridor: float, half_outline: float
) -> _Placing:
    space = _clear_of_marks(slot.space, footprint, slot.marks, corridor).grown(-half_outline)
    scale = max(0, min(space.width / footprint.width, space.height / footprint.height))
    maze = centred_box(*space.centre, scale * footprint.width, scale * footprint.height)
    return _Placing(scale, maze, space.height - maze.height, min(space.width, space.height))


def _between_gaps(
    footprint: Footprint, slot: Slot, _corridor: float, half_outline: float
) -> _Placing:
    """Place a figure so that each mark takes only the space that it sticks out by."""
    space = slot.space.grown(-half_outline - 0.01)
    across, down = ([_Anchor(0, 0, 0), _Anchor(side, 0, 0)] for side in footprint[:2])
    for gap, mark in zip(footprint.gaps, slot.marks, strict=False):
        if gap:
            reach = mark.reach(gap, footprint.is_smooth)
            across.append(_Anchor(gap.at[0], reach.left, reach.right))
            down.append(_Anchor(gap.at[1], reach.top, reach.bottom))
    scales = _largest_scale(across, space.width), _largest_scale(down, space.height)
    scale = min(scales)
    width, height = scale * footprint.width, scale * footprint.height
    leftmost, rightmost = _leeway(across, scale, space.left, space.right)
    highest, lowest = _leeway(down, scale, space.top, space.bottom)
    left, top = min(max(space.centre[0] - width / 2, leftmost), rightmost), (highest + lowest) / 2
    least_side = min(scales[0] * footprint.width, scales[1] * footprint.height)
    return _Placing(scale, Box(left, top, left + width, top + height), lowest - highest, least_side)


def _largest_scale(anchors: list[_Anchor], length: float) -> float:
    spans = [(a, b) for a in anchors for b in anchors if b.at > a.at]
    return max(0, min((length - b.after + a.before) / (b.at - a.at) for a, b in spans))


def _leeway(anchors: list[_Anchor], scale: float, start: float, stop: float) -> tuple[float, float]:
    """The first and the last place where the figure can begin."""
    first = max(start - scale * anchor.at - anchor.before for anchor in anchors)
    return first, min(stop - scale * anchor.at - anchor.after for anchor in anchors)


def _clear_of_marks(box: Box, footprint: Footprint, marks: Marks, corridor: float) -> Box:
    depths = dict.fromkeys(OUTWARD, 0.0)
    for side, mark in zip(footprint.sides, marks, strict=False):
        if side is None:
            continue
        depths[side] = max(depths[side], mark.depth(side))
        # An arrow at a corner is wider than a narrow corridor.
        for flank in ("top", "bottom") if is_upright(side) else ("left", "right"):
            depths[flank] = max(depths[flank], mark.overhang(side) - 0.45 * corridor)
    return box.inset(**depths)


def wall_width(corridor: float, look: Look) -> float:
    usual, thickest = corridor / 8, _THICKEST_WALL * max(1, look.zoom / _POSTER_ZOOM)
    if look.large_print:
        usual, thickest = corridor / 5, 2 * thickest
    return min(max(usual, FINEST_LINE), thickest, corridor / 4)


def route_width(corridor: float, wall: float, look: Look) -> float:
    # Narrow corridors are filled more, or the route would pass for a wall in grey.
    share = float(np.interp(corridor, (3, 7), (0.54, 0.38)))
    return min(share * (corridor - wall), _THICKEST_ROUTE * look.zoom)
