"""The middle lines of a maze's roads: in each cell, a bend from every door to every other.

A bend is three curves, as seven points: the start, then a corner to cut and an end for each.
"""

from typing import NamedTuple

import numpy as np

from mazeprint.engine.corridors import shorter_way_round
from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.grid import OUTSIDE, Lattice
from mazeprint.frozen.openings import CENTER

_TURN = 0.5  # the furthest before its corner that a bend begins, in cell widths
_LEAN = 0.55


class Network(NamedTuple):
    """A maze's cells and doors, as points on the lattice."""

    lattice: Lattice
    hubs: Floats  # per cell
    pairs: Ints  # per door: its two cells, or for a gap one cell and OUTSIDE
    doors: Floats  # per door: its middle. That of a tunnel is the hub of the cell above
    tunnels: Flags  # per door
    dead_end: float = 1  # the share of the way from its door to its hub that a dead end runs
    turn: float = _TURN


def network_of(maze: CarvedMaze) -> Network:
    grid, clipping = maze.grid, maze.clipping
    gaps = np.array([end.edge for end in (maze.entrance, maze.exit) if end.side != CENTER], int)
    edges = np.append(gaps, maze.doors)
    if clipping:
        mouths = [gate.mouth for gate in clipping.gates]
        doors = np.vstack([clipping.door_points, mouths])[edges].astype(float)
    else:
        doors = grid.middles(edges)
    tunnels = np.arange(len(edges)) >= len(edges) - len(maze.tunnels)
    doors[tunnels] = grid.sites[maze.tunnels[:, 2]]
    # The hubs of triangles are so close that roads which ended there would touch.
    dead_end = 0.7 if maze.recipe.grid == "triangle" else 1
    pairs = np.vstack([grid.pairs[gaps], maze.passages])
    return Network(grid.lattice, grid.sites.astype(float), pairs, doors, tunnels, dead_end)


def ways_through(network: Network) -> tuple[Ints, Ints, Ints]:
    """Cell, entry and exit, for every two doors of every cell. A dead end has its door twice."""
    beside_doors = network.pairs.ravel()
    order = beside_doors.argsort(kind="stable")
    order = order[beside_doors[order] != OUTSIDE]
    cells, doors = beside_doors[order], order // 2  # so each cell's doors are in a row
    counts = np.bincount(cells)
    alone = np.flatnonzero(counts[cells] == 1)
    firsts, seconds = [alone], [alone]
    for apart in range(1, counts.max()):
        firsts.append(np.flatnonzero(cells[:-apart] == cells[apart:]))
        seconds.append(firsts[-1] + apart)
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    return cells[first], doors[first], doors[second]


def bends(network: Network, cells: Ints, entries: Ints, exits: Ints) -> Floats:
    """Each bend's seven points, in the plane. A bend whose exit is its entry ends at the hub."""
    hubs, starts = network.hubs[cells], network.doors[entries]
    is_dead_end = (entries == exits)[:, None]
    hubs = np.where(is_dead_end, starts + (hubs - starts) * network.dead_end, hubs)
    stops = np.where(is_dead_end, hubs, network.doors[exits])
    bent = _round_rings if network.lattice.period else _round_hubs
    return np.stack(bent(network, starts, hubs, stops), axis=1)


def _round_hubs(network: Network, *points: Floats) -> list[Floats]:
    start, hub, stop = map(network.lattice.place, points)

    def turning_point(door: Floats) -> Floats:
        share = network.turn / np.maximum(np.hypot(*(door - hub).T), network.turn)
        return np.asarray(hub + (door - hub) * share[:, None])

    into, out_of = turning_point(start), turning_point(stop)
    return [start, (start + into) / 2, into, hub, out_of, (out_of + stop) / 2, stop]


def _round_rings(network: Network, start: Floats, hub: Floats, stop: Floats) -> list[Floats]:
    """Into the ring, along it, and out of it. A door within the ring needs no turn."""
    lattice, first = network.lattice, start[:, 0]
    (angle_unit, radius_unit), ring = lattice.unit, hub[:, 1]
    sweep = shorter_way_round(stop[:, 0] - first, lattice.period)
    turns_in, turns_out = start[:, 1] != ring, stop[:, 1] != ring
    length = abs(sweep) * angle_unit * ring * radius_unit
    share = _TURN / np.maximum(length, _TURN * np.where(turns_in & turns_out, 2, 1))
    into = np.where(turns_in, first + sweep * share, first)
    out_of = np.where(turns_out, first + sweep * (1 - share), first + sweep)

    # Between doors that nearly face each other, the road leans across and makes no turns.
    is_across = (start[:, 1] - ring) * (stop[:, 1] - ring) < 0
    lean = np.where(is_across, _LEAN * (1 - length**2).clip(0), 0) * (start[:, 1] - ring)

    def on_ring(angle: Floats, tangent_at: Floats, off: Floats | float = 0) -> Floats:
        radius = ring / np.cos((angle - tangent_at) * angle_unit) + off
        return lattice.place(np.column_stack([angle, radius]))

    return [
        lattice.place(start),
        on_ring(first, into, lean),
        on_ring(into, into),
        on_ring((into + out_of) / 2, into),
        on_ring(out_of, out_of),
        on_ring(first + sweep, out_of, -lean),
        lattice.place(stop),
    ]


def doors_along(network: Network, route: Ints) -> Ints:
    """The doors that the route passes, in order. At an end with no gap, a door comes twice."""
    place = np.full(len(network.hubs) + 1, -1)  # one more, for the outside
    place[route] = np.arange(len(route))
    places = place[network.pairs]  # per door: how far along the route its two cells are
    on_route = places >= 0
    passed = np.flatnonzero(on_route.all(axis=1))
    if not len(passed):  # a route of one cell
        return np.flatnonzero(on_route.any(axis=1))[[0, 0]]
    passed = passed[places[passed].sum(axis=1).argsort()]
    gaps = np.flatnonzero(network.pairs[:, 1] == OUTSIDE)
    gap_of = dict(zip(network.pairs[gaps, 0].tolist(), gaps.tolist(), strict=True))
    first, last = gap_of.get(route[0], passed[0]), gap_of.get(route[-1], passed[-1])
    return np.array([first, *passed, last])
