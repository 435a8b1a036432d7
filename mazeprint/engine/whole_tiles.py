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
    is_door = np.zeros(len(clipping.tiles.pairs), bool)
    is_door[clipping.door_edges[maze.doors]] = True
    owners = np.append(clipping.owner, OUTSIDE)[clipping.tiles.pairs]  # per edge: its two cells
    is_within_a_cell = owners[:, 0] == owners[:, 1]
    opened = (is_door | is_within_a_cell)[(owners != OUTSIDE).any(axis=1)]
    is_owned = clipping.owner != OUTSIDE
    grid, owner = _on_own_lattice(clipping.tiles.only(is_owned), maze), clipping.owner[is_owned]

    def opening(end: Opening) -> Opening:
        """In the cell's outer edge that best faces its gate, or else in its middle tile."""
        edges = grid.border[owner[grid.pairs[grid.border, 0]] == end.cell]
        if end.side == CENTER or not len(edges):
            tiles = np.flatnonzero(owner == end.cell)
            return Opening(CENTER, int(tiles[len(tiles) // 2]), -1)
        heading = clipping.gates[end.edge - len(maze.grid.pairs)].heading
        facing = grid.middles(edges) - grid.sites[grid.pairs[edges, 0]]
        edge = int(edges[(facing @ heading).argmax()])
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
