"""Finds the tunnels of a weave, where a road goes under a bridge.

Ground parts a road from its neighbours. But at a bridge only a rail does, on both sides at once.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.solving.pictured import imaging

_WHOLE = 0.99  # of the floor; with so much in one piece, it needs no tunnels
_POCKET = 0.05  # of it; a notch in the outline or a patch of bare ground has less, and is no road
_FEWEST = 3  # bridges; one or two may be chance
_APART = 0.35  # of a road's width; thinner ground is a wall, and has no room for a finer rail
_RAIL = 0.7  # of the usual ground
_JUNCTION = 1.2  # times a road's usual width; no bridge is so wide
_ONWARD = (0.9, 1.1)  # and the roads from under one run so far, since one may bend at once

# In corridor radii.
_LOOK = np.arange(0.1, 4.5, 0.1)  # to the side, as far as the next road
_DECK = (0.1, 3)  # along a bridge, which spans one road
_LEAST_ROAD = 6  # squared; a bridge has road at both its ends


class Weave(NamedTuple):
    """Pieces of floor and what joins them. Most mazes have no tunnels."""

    floors: Ints  # labels, which the pieces at the two mouths of a tunnel share
    tunnels: Ints  # the two mouths of each
    has_bridges: bool  # they were seen, even if they could not be followed


def woven(pieces: Ints, walls: Flags, radii: Floats, verge: float) -> Weave:
    """Join these labelled pieces of floor, which stop `verge` radii short of the walls.

    A tunnel that makes a loop may be a misreading, and then none is trusted.
    """
    areas = np.bincount(pieces[pieces > 0], minlength=1) / radii.mean() ** 2
    is_ground_solid = walls.sum() > np.count_nonzero(pieces)  # or it would pass for roads
    if areas.max() >= _WHOLE * areas.sum() or not is_ground_solid:
        return Weave(pieces, np.zeros((0, 2, 2), int), False)
    tunnels = _tunnels(walls, (areas > 1)[pieces], (areas > _LEAST_ROAD)[pieces], radii, verge)
    joins = pieces[tunnels[..., 0], tunnels[..., 1]]
    floors = _joined(joins, len(areas))
    decks = floors[imaging.sample_points(tunnels.mean(axis=1), pieces)]
    is_under_road = np.bincount(floors, areas)[decks] > _POCKET * areas.sum()
    tunnels, joins = tunnels[is_under_road], joins[is_under_road]
    floors = _joined(joins, len(areas))
    has_bridges = bool(np.count_nonzero(joins[:, 0] != joins[:, 1]) >= _FEWEST)
    if len(tunnels) > len(areas) - len(set(floors)):
        return Weave(pieces, tunnels[:0], has_bridges)
    return Weave(floors[pieces], tunnels, has_bridges)


def _joined(joins: Ints, count: int) -> Ints:
    links = coo_array((np.ones(len(joins)), tuple(joins.T)), (count, count))
    return np.asarray(connected_components(links, directed=False)[1])


def _tunnels(walls: Flags, floor: Flags, roads: Flags, radii: Floats, verge: float) -> Ints:
    distance, radius = imaging.distance_to(walls), float(radii.mean())
    places = np.argwhere(middles := imaging.ridge(distance) & roads)
    # The slope runs across a road. It is squared, so that the two sides agree.
    slope = np.square(np.tensordot((1, 1j), np.gradient(distance), 1))
    across = np.angle(ndimage.gaussian_filter(slope, radius / 3)[middles]) / 2
    aside = np.c_[np.cos(across), np.sin(across)] * radii[middles][:, None]
    to_wall, to_floor = np.stack([_look(walls, floor, places, way) for way in (aside, -aside)], 1)

    # Against the road's own width, which a tilted camera narrows as much.
    ground = (to_floor - to_wall - verge) / (width := to_wall.sum(axis=0))
    usual = np.median(np.append(ground[np.isfinite(ground)], 0))
    is_road = width < _JUNCTION * np.median(np.append(width, 2))
    is_deck = is_road & (ground.max(axis=0) < _RAIL * usual) & (usual > _APART)
    middles[middles] = is_deck
    numbers = ndimage.label(imaging.dilate(middles, int(radius / 2)))[0][middles]
    tunnels = []
    for number in np.unique(numbers):
        deck = np.flatnonzero(is_deck)[numbers == number]
        if _DECK[0] < np.hypot(*np.ptp(places[deck], axis=0)) / radius < _DECK[1]:
            own = deck[np.square(places[deck] - places[deck].mean(axis=0)).sum(axis=1).argmin()]
            ways = np.outer((1, -1), aside[own])
            mouths = places[own] + to_floor[:, own, None] * ways
            runs = np.sort(_look(walls, floor, mouths, ways)[0] + verge) / width[own]
            if (runs > _ONWARD).all():
                tunnels.append(mouths)
    return imaging.nearest_pixels(np.reshape(tunnels, (-1, 2, 2)), walls.shape)


def _look(walls: Flags, floor: Flags, places: Ints, way: Floats) -> tuple[Floats, Floats]:
    """How many radii it is from each place to a wall, and to the floor beyond that, if any."""
    to_wall, to_floor = np.full(len(places), _LOOK[-1]), np.full(len(places), np.inf)
    for away in _LOOK:
        there = tuple(imaging.nearest_pixels(places + away * way, walls.shape).T)
        to_wall[walls[there] & (to_wall > away)] = away
        to_floor[floor[there] & (to_wall < away) & (to_floor > away)] = away
    return to_wall, to_floor
