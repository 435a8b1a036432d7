"""Solves our own JSON, edited or not. It is read back into a maze, and drawn like any other.

The ID is not used: it knows of no edits, and holds no text or picture shape.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count, pairwise
from typing import Annotated, Any, Literal, NamedTuple, cast

import numpy as np
import shapely
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from scipy.spatial import KDTree

from mazeprint import puzzles
from mazeprint.engine.corridors import CORRIDORS
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.shading import enclosed_by
from mazeprint.engine.solver import survey
from mazeprint.engine.tracing import Areas, Tracing
from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats, Ints
from mazeprint.frozen.grid import OUTSIDE, Grid, Lattice
from mazeprint.frozen.openings import ANYWHERE, CENTER, Opening, touching_cells
from mazeprint.frozen.recipe import MAX_CELLS, SMOOTH, STEPPED, Recipe
from mazeprint.frozen.smooth.clipping import Clipping
from mazeprint.frozen.tilings import TILINGS
from mazeprint.layout.maze.styles import figure_of
from mazeprint.messages import Message
from mazeprint.options.fields import OneOf
from mazeprint.options.solving import SolveOptions
from mazeprint.solving.positions import asked_ends, format_position
from mazeprint.solving.solved import Solved

# In cell widths.
_FARTHEST = 0.9  # from a position to the centre of the cell that it means
_SAME_PLACE = 0.05

_Coordinate = Annotated[float, Field(ge=0, le=1e7)]
_Index = Annotated[int, Field(ge=0, lt=2**31)]
_Point = tuple[_Coordinate, _Coordinate]
_Wall = Annotated[list[_Coordinate], Field(min_length=4, max_length=6)]


class _Json(BaseModel):
    """The fields that solving needs. docs/programmers/formats.md describes them."""

    format: Literal[1]
    grid: Annotated[str, OneOf(TILINGS)] = "square"
    cells: list[_Point] = Field(min_length=2)
    passages: list[tuple[_Index, _Index]]
    walls: list[_Wall] = Field(min_length=1)
    entrance: _Index
    exit: _Index
    gaps: list[_Wall] = Field([], max_length=2)
    outline: list[Annotated[list[_Point], Field(min_length=2)]] = []
    filled: list[_Index] = []
    ends: list[_Point] = Field([], max_length=2)
    doors: list[tuple[_Index, _Index, _Coordinate, _Coordinate]] = []
    crossings: list[_Index] = []


class _Grid(Grid):
    @cached_property
    def room_edges(self) -> Ints:
        """Any cell may be an end, so any edge may be the nearest to its mark."""
        return np.arange(len(self.pairs))


class _Gate(NamedTuple):
    cell: int
    mouth: Floats
    segment: tuple[float, ...]  # from the cell's centre to where the route stops


class _Clipping(NamedTuple):
    """As much of a smooth shape's `Clipping` as a figure needs, with its lines already traced."""

    grid: Grid
    frame: tuple[float, ...]
    door_points: Floats
    gates: list[_Gate]
    tracing: Tracing


@dataclass(frozen=True, eq=False)
class _Maze(CarvedMaze):
    __reduce__ = object.__reduce__  # pickle all of it, since its recipe cannot make it again

    @cached_property
    def tracing(self) -> Tracing:
        return cast(_Clipping, self.clipping).tracing


def solve_json(text: str, options: SolveOptions) -> Solved:
    stored = _parse(text)
    cells, passages = np.array(stored.cells), np.array(stored.passages, np.int64).reshape(-1, 2)
    if max(passages.max(initial=0), stored.entrance, stored.exit, *stored.crossings) >= len(cells):
        raise InputError("json_unknown_cell", count=len(cells))
    # Squares have rows and columns. On other grids a position is the centre's y and x.
    places = np.floor(cells[:, ::-1]).astype(int) if stored.grid == "square" else cells[:, ::-1]
    ends = {"start": stored.entrance, "finish": stored.exit}
    for name, asked in asked_ends(options, *(places.max(axis=0).astype(int) + 1)).items():
        away = np.hypot(*(places - asked).T)
        if away.min() > _FARTHEST:
            raise InputError("end_not_a_cell", name, position=format_position(asked))
        ends[name] = int(away.argmin())
    if ends["start"] == ends["finish"]:
        both = format_position(places[ends["start"]].astype(int).tolist())
        raise InputError("ends_same_place", "finish", position=both)
    pairs = np.unique(np.sort(passages[passages[:, 0] != passages[:, 1]]), axis=0)
    survey(len(cells), pairs, *ends.values())  # having no route is the first thing to report
    maze = _rebuild(stored, cells, pairs, list(ends.values()))
    notes = [Message("read_as_json", count=len(maze.route))]
    style = "path" if stored.crossings else "walls"
    return Solved(places[maze.route], notes, partial(figure_of, maze), style=style)


def _parse(text: str) -> _Json:
    try:
        fields = TypeAdapter(dict[str, Any]).validate_json(text)
        _check_kind(fields)
        return _Json.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        if key := ".".join(map(str, problem["loc"])):
            raise InputError("json_invalid_field", key=key, problem=problem["msg"]) from None
        raise InputError("json_invalid", problem=problem["msg"]) from None


def _check_kind(fields: dict[str, Any]) -> None:
    """Refuse any puzzle but a plain maze, since its rule may forbid the shortest route."""
    plain, *others = puzzles.KINDS
    named = fields.get("puzzle", plain.name)
    if named in [kind.name for kind in others]:
        raise InputError("solve_has_a_rule", puzzles=[named])
    if named != plain.name:
        raise InputError("json_unknown_puzzle", puzzle=named)
    # The first release did not write `puzzle`, so fields count too. Kinds may share one.
    if likely := [kind.name for kind in others if any(map(fields.get, kind.fields))]:
        raise InputError("solve_has_a_rule", puzzles=likely)


def _rebuild(stored: _Json, cells: Floats, pairs: Ints, ends: list[int]) -> CarvedMaze:
    """The maze that the walls show. It is refused unless it has just the listed passages."""
    walls = np.array([wall[:4] for wall in stored.walls]).reshape(-1, 2, 2)
    crossings = np.array(stored.crossings, int)
    under = _index_at(cells[crossings], cells[pairs].mean(axis=1))
    is_tunnel = (under != OUTSIDE) & (
        abs(cells[pairs[:, 0]] - cells[pairs[:, 1]]).max(axis=1) > 1.5
    )
    tunnels = np.column_stack([pairs[is_tunnel], crossings[under[is_tunnel]]])
    tunnels = np.pad(tunnels[tunnels[:, 2].argsort()], ((0, 0), (0, 1)))  # no figure needs its edge
    if stored.outline:
        clipping, opened = _smooth_shape(stored, cells, pairs[~is_tunnel], walls)
        grid = clipping.grid
    else:
        clipping, grid = None, _grid_of(stored.grid, cells)
        opened = _open_edges(grid, walls)
    entrance, exit = (_opening(grid, opened, cell, bool(clipping)) for cell in ends)
    # A figure takes only the grid, the outline and the weave from a recipe.
    recipe = Recipe(stored.grid, 1, 1, "", "", entrance.side, exit.side, 0, 0, weave=len(crossings))
    recipe = replace(recipe, outline=SMOOTH if clipping else STEPPED)
    maze = _Maze(recipe, grid, opened, tunnels, entrance, exit, cast(Clipping, clipping), None)

    as_key = (len(cells), 1)
    shown, times = np.unique(np.sort(maze.passages) @ as_key, return_counts=True)
    for key in (*np.setxor1d(shown, pairs @ as_key, assume_unique=True)[:1], *shown[times > 1]):
        raise InputError("json_walls_disagree", one=key // len(cells), other=key % len(cells))
    return maze


def _index_at(points: Floats, places: Floats) -> Ints:
    """For each place, the index of the point that is there, or OUTSIDE."""
    apart, nearest = KDTree(points).query(places, distance_upper_bound=_SAME_PLACE)
    return np.where(apart < _SAME_PLACE, nearest, OUTSIDE)


def _grid_of(tiling: str, cells: Floats) -> Grid:
    """The whole grid that the cells lie on, cut down to them and numbered as they are."""
    make, cell_count = TILINGS[tiling]
    if pitch := CORRIDORS[tiling].pitch:
        cols, rows = (cells.max(axis=0) // pitch + 1).astype(int).tolist()
        sizes = [(cols, rows), (cols + 2, rows)]  # the width decides which way triangles point
    else:
        sizes = [next((n, n) for n in count(1) if cell_count(n, n) >= len(cells))]
    for whole in (make(*size) for size in sizes if cell_count(*size) <= MAX_CELLS):
        numbers = _index_at(cells, whole.centres(slice(None)))
        is_cell = numbers != OUTSIDE
        if is_cell.sum() == len(cells):
            survivors = np.flatnonzero(is_cell)[numbers[is_cell].argsort()]
            # A room in the centre is the last cell, and has taken the place of all around it.
            room = touching_cells(whole, numbers == len(cells) - 1)
            if (room & is_cell).sum() == 1:
                numbers[room] = len(cells) - 1
            grid = whole.renumbered(numbers, survivors)
            return _Grid(grid.lattice, grid.sites, grid.strips, grid.pairs, grid.segments)
    raise InputError("json_off_grid", grid=tiling)


def _open_edges(grid: Grid, walls: Floats) -> Flags:
    """The edges that no wall lies on. They are compared on the lattice, where arcs are straight."""
    lattice = grid.lattice
    if lattice.period:
        turned = 1j * ((walls - lattice.origin) @ (1, 1j))  # so that angles run from the top
        walls = np.stack([np.angle(turned), abs(turned)], axis=-1)
    walls = np.rint(walls / lattice.unit)
    if lattice.period:
        angles = walls[..., 0] % lattice.period
        wraps = lattice.curved(walls.reshape(-1, 4)) & (angles[:, 1] <= angles[:, 0])
        walls[..., 0] = angles + np.outer(wraps, (0, lattice.period))
    lines = shapely.linestrings(walls)
    middles = shapely.points(grid.middles(np.arange(len(grid.pairs))))
    opened = np.ones(len(middles), bool)
    opened[shapely.STRtree(middles).query(lines, "intersects")[1]] = False
    shut = grid.segments[~opened]
    if abs(shapely.length(lines).sum() - np.hypot(*(shut[:, 2:] - shut[:, :2]).T).sum()) > 0.1:
        raise InputError("json_stray_walls")
    return opened


def _smooth_shape(
    stored: _Json, cells: Floats, pairs: Ints, walls: Floats
) -> tuple[_Clipping, Flags]:
    """The shape and its open edges. The edges are the doors, then the gates, then the walls."""
    barriers = shapely.STRtree(shapely.linestrings(walls))
    known = {frozenset(door[:2]): door[2:] for door in stored.doors}  # an edit may add a passage
    doors = np.array([known.get(frozenset(p), cells[p].mean(axis=0)) for p in pairs.tolist()])
    doors = doors.reshape(-1, 2)
    ways = shapely.linestrings(np.stack([cells[pairs[:, 0]], doors, cells[pairs[:, 1]]], axis=1))
    is_clear = ~np.isin(np.arange(len(ways)), barriers.query(ways, "intersects")[0])

    # The gaps are in the order of the ends. If one end is a room, the nearer end has the gap.
    gaps = np.array([gap[:4] for gap in stored.gaps]).reshape(-1, 2, 2)
    mouths, own_ends = gaps.mean(axis=1), [stored.entrance, stored.exit]
    order = np.hypot(*(cells[own_ends] - mouths).T).argsort() if len(gaps) == 1 else (0, 1)
    gates = []
    for end, mouth in zip(order, mouths, strict=False):
        cell, stop = own_ends[end], stored.ends[end] if len(stored.ends) == 2 else mouth
        if not len(barriers.query(shapely.LineString([cells[cell], stop]), "intersects")):
            gates.append(_Gate(cell, mouth, (*cells[cell], *stop)))
    grid = _Grid(
        Lattice((1, 1)),
        cast(Ints, cells),
        cast(Ints, cells),
        np.vstack([pairs, *((g.cell, OUTSIDE) for g in gates), np.zeros((len(walls), 2), int)]),
        np.vstack([np.tile(doors, 2), *(g.segment for g in gates), walls.reshape(-1, 4)]),
    )
    opened = np.r_[is_clear, np.ones(len(gates), bool), np.zeros(len(walls), bool)]

    corners = np.vstack([walls, gaps]).reshape(-1, 2)
    if np.ptp(corners, axis=0).min() < 0.5:
        raise InputError("json_encloses_nothing")
    frame = (*corners.min(axis=0), *np.ptp(corners, axis=0))
    in_outline = {(*a, *b) for line in stored.outline for a, b in pairwise(line)}
    inner = [wall for wall in walls if tuple(wall.flat) not in in_outline]
    lines, filled = list(map(np.array, stored.outline)), set(stored.filled)
    stroked = [line for number, line in enumerate(lines) if number not in filled]
    ink = [line for number, line in enumerate(lines) if number in filled]
    # JSON has no floor. The outline stands in for it, to keep the route off the walls.
    tracing = Tracing(inner, [], stroked, ink, floor=lines)
    if stored.crossings:  # its roads need ground to lie on
        nothing = shapely.Polygon()
        tracing = tracing._replace(areas=Areas(enclosed_by(corners), *[nothing] * 4))
    return _Clipping(grid, frame, doors, gates, tracing), opened


def _opening(grid: Grid, opened: Flags, cell: int, is_smooth: bool) -> Opening:
    """The cell's gap in the outer wall. If it has none, it is marked inside as a room is."""
    gaps = grid.border[opened[grid.border] & (grid.pairs[grid.border, 0] == cell)]
    if not len(gaps):
        return Opening(CENTER, cell, 0)
    x, y = grid.lattice.place(grid.middles(gaps))[0]
    left, top, right, bottom = grid.bounds
    apart = {"top": y - top, "right": right - x, "bottom": bottom - y, "left": x - left}
    return Opening(ANYWHERE if is_smooth else min(apart, key=apart.__getitem__), cell, gaps[0])
