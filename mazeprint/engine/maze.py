"""A carved grid with its two openings: its walls, its route and its statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

import numpy as np

from mazeprint.engine.corridors import CORRIDORS, through_hubs
from mazeprint.engine.effort import Stats, effort_of, level_of
from mazeprint.engine.segments import merged
from mazeprint.engine.sizing import Silhouette
from mazeprint.engine.solver import Survey, survey
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.build import Carving, build, build_smooth
from mazeprint.frozen.graph import degrees
from mazeprint.frozen.grid import OUTSIDE, Grid
from mazeprint.frozen.ids import to_id
from mazeprint.frozen.openings import CENTER, Opening
from mazeprint.frozen.recipe import Recipe

if TYPE_CHECKING:
    from mazeprint.engine.tracing import Tracing
    from mazeprint.frozen.smooth.clipping import Clipping


@dataclass(frozen=True, eq=False)
class CarvedMaze:
    """A kind of puzzle that adds to it overrides `__reduce__`, `sibling` and `fields`."""

    recipe: Recipe
    grid: Grid
    open: Flags  # per edge: a passage, or a gap in the outer wall
    tunnels: Ints  # rows of two cells, the cell between them, and an edge that it passes under
    entrance: Opening
    exit: Opening
    clipping: "Clipping | None"  # of a smooth outline
    silhouette: Silhouette | None

    def __reduce__(self) -> str | tuple[Any, ...]:
        return carve, (self.recipe, self.silhouette)  # far smaller than the maze

    def sibling(self, recipe: Recipe) -> "CarvedMaze":
        """The maze of another recipe, with this one's shape and whatever else no ID holds."""
        return carve(recipe, self.silhouette)

    @cached_property
    def id(self) -> str:
        return to_id(self.recipe)

    @cached_property
    def doors(self) -> Ints:
        """The open edges between two cells, and then an edge for each tunnel."""
        between_cells = np.flatnonzero(self.open & (self.grid.pairs[:, 1] != OUTSIDE))
        return np.append(between_cells, self.tunnels[:, 3])

    @cached_property
    def passages(self) -> Ints:
        """The pair of cells at each of the `doors`."""
        pairs = self.grid.pairs.take(self.doors, axis=0)
        pairs[len(pairs) - len(self.tunnels) :] = self.tunnels[:, :2]
        return pairs

    @cached_property
    def walls(self) -> Ints:
        """Closed edges on the lattice, merged wherever one runs straight on from another."""
        return merged(self.grid.segments[~self.open])

    @property
    def openings(self) -> tuple[Opening, ...]:
        """The ends that get a mark. A kind that draws its own ends has none."""
        return self.entrance, self.exit

    @property
    def stops(self) -> Sequence[Sequence[int]]:
        """The places where its kind puts something: each is a cell, or the cells of a room."""
        return ()

    @property
    def gaps(self) -> Ints:
        """The openings in the outer wall, written as `walls` are."""
        return self.grid.segments[
            [end.edge for end in (self.entrance, self.exit) if end.side != CENTER]
        ]

    @cached_property
    def tracing(self) -> "Tracing":
        """What is drawn of a smooth maze, in place of `walls`."""
        from mazeprint.engine.tracing import trace  # late, for Shapely

        assert self.clipping
        return trace(self.clipping, self.open)

    @property
    def gates(self) -> Floats:
        """The openings in a smooth outline, as x1, y1, x2, y2 in the plane."""
        assert self.clipping
        across = []
        for end in (end for end in (self.entrance, self.exit) if end.side != CENTER):
            _, (dx, dy), mouth, half, _ = self.clipping.gates[end.edge - len(self.grid.pairs)]
            aside = np.array((-dy, dx)) * half / np.hypot(dx, dy)
            across.append([mouth - aside, mouth + aside])
        return self.grid.lattice.place(np.reshape(across, (-1, 2))).reshape(-1, 4)

    @cached_property
    def _survey(self) -> Survey:
        return survey(len(self.grid), self.passages, self.entrance.cell, self.exit.cell)

    @property
    def route(self) -> Ints:
        return self._survey.route

    @property
    def routes(self) -> list[Ints]:
        """A kind may have more than one."""
        return [self.route]

    def _doors_along(self, route: Ints) -> Ints:
        place = np.full(len(self.grid), -1, np.int32)
        place[route] = np.arange(len(route))
        a, b = place[self.passages].T
        on_route = np.flatnonzero((a >= 0) & (b >= 0))  # no passage skips a part of a route
        return np.asarray(self.doors[on_route[(a + b)[on_route].argsort()]])

    def route_line(self, route: Ints | None = None) -> Floats:
        """The route, or another, as a line in the plane from one opening's edge to the other's."""
        cells = self.route if route is None else route
        edges = np.r_[self.entrance.edge, self._doors_along(cells), self.exit.edge]
        # The room's door is both its opening and a door on the route.
        span = slice(
            1 if self.entrance.side == CENTER else 0, -1 if self.exit.side == CENTER else None
        )
        corridors = CORRIDORS[self.recipe.grid]
        if not self.clipping:
            return corridors.route_line(self.grid, cells[span], edges[span])
        from mazeprint.engine.tracing import straightened

        route_line = through_hubs(self.clipping, cells[span], edges[span])
        return straightened(route_line, self.tracing.walls + self.tracing.floor, corridors.width)

    @cached_property
    def stats(self) -> Stats:
        ways = degrees(len(self.grid), self.passages)
        ways[[self.entrance.cell, self.exit.cell]] += 1
        # On the lattice, so that following a ring is no turn.
        x1, y1, x2, y2 = self.grid.segments[self._doors_along(self.route)].T
        slope = np.sign(x2 - x1) * 3 + np.sign(y2 - y1)
        return Stats(
            route_length=len(self.route),
            turns=int(np.count_nonzero(np.diff(slope))),
            forks=int(np.count_nonzero(ways[self.route] > 2)),
            dead_ends=int(np.count_nonzero(ways == 1)),
            effort=self.effort,
            level=level_of(self.effort),
        )

    @cached_property
    def effort(self) -> float:
        return effort_of(self.grid, self._survey, self.tunnels)

    @cached_property
    def effort_backwards(self) -> float:
        back = survey(len(self.grid), self.passages, self.exit.cell, self.entrance.cell)
        return effort_of(self.grid, back, self.tunnels)

    @property
    def fields(self) -> dict[str, Any]:
        """All that its kind adds to the walls, as plain data for JSON."""
        return {}

    @property
    def puzzle_hash(self) -> bytes:
        """Equal for two puzzles that look the same, whatever their seeds."""
        added = repr((self.recipe.grid, self.recipe.kind, self.fields)).encode()
        drawn = added + self.walls.tobytes() + self.tunnels.tobytes()
        return blake2b(drawn, digest_size=12).digest()


def carve(recipe: Recipe, silhouette: Silhouette | None = None) -> CarvedMaze:
    return CarvedMaze(*carving_of(recipe, silhouette), silhouette)


def carving_of(recipe: Recipe, silhouette: Silhouette | None) -> Carving:
    if silhouette and silhouette.art:
        return build_smooth(recipe, silhouette.art)
    return build(recipe, silhouette.stencil if silhouette else None)
