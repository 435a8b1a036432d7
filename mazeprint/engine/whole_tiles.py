"""A smooth maze in whole tiles, for text, which cannot draw a clipped one."""

from dataclasses import replace

import numpy as np

from mazeprint.engine.maze import CarvedMaze
from mazeprint.frozen.grid import OUTSIDE, Grid
from mazeprint.frozen.openings import CENTER, Opening
from mazeprint.frozen.tilings import TILINGS


def in_whole_tiles(maze: CarvedMaze) -> CarvedMaze:
    """The same passages between the same cells, of which some now take several tiles."""
    clipping = maze.clipping
    assert clipping
    owner, doors = clipping.owner, np.zeros(len(clipping.tiles.pairs), bool)
    doors[clipping.door_edges[maze.doors]] = True
    owners = np.append(owner, OUTSIDE)[clipping.tiles.pairs]
    kept = (owners != OUTSIDE).any(axis=1)
    opened = (doors | (owners[:, 0] == owners[:, 1]))[kept]
    grid, owner = (
        _on_own_lattice(clipping.tiles.only(owner != OUTSIDE), maze),
        owner[owner != OUTSIDE],
    )

    def opening(end: Opening) -> Opening:
        edges = grid.border[owner[grid.pairs[grid.border, 0]] == end.cell]
        if end.side == CENTER or not len(edges):
            tile = int(np.flatnonzero(owner == end.cell)[(owner == end.cell).sum() // 2])
            return Opening(CENTER, tile, -1)
        heading = clipping.gates[end.edge - len(maze.grid.pairs)].heading
        edge = int(
            edges[((grid.middles(edges) - grid.sites[grid.pairs[edges, 0]]) @ heading).argmax()]
        )
        opened[edge] = True
        return Opening(end.side, int(grid.pairs[edge, 0]), edge)

    entrance, exit = opening(maze.entrance), opening(maze.exit)
    return replace(maze, grid=grid, open=opened, entrance=entrance, exit=exit, clipping=None)


def _on_own_lattice(grid: Grid, maze: CarvedMaze) -> Grid:
    lattice = TILINGS[maze.recipe.grid].grid(2, 2).lattice
    pixels = np.rint(np.divide(lattice.unit, grid.lattice.unit)).astype(int)
    return replace(
        grid,
        lattice=lattice,
        sites=grid.sites // pixels,
        segments=grid.segments // np.tile(pixels, 2),
    )
