"""A maze of open and walled squares: its frame, its ends and its shortest route."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from mazeprint.errors import InputError, NoRouteError
from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.solving.solved import Position, listed


@dataclass(frozen=True, eq=False)
class Squares:
    wall: Flags
    starts: tuple[Position, ...] = ()  # as marked in the maze
    finishes: tuple[Position, ...] = ()
    oddities: tuple[Position, ...] = ()  # rare values, which may be marks that we do not know
    step: int = 1  # 2 in a drawing, whose cells are the squares at odd rows and columns
    may_guess: bool = True  # that a closed maze runs from its first open square to its last

    @cached_property
    def frame(self) -> tuple[slice, slice]:
        """The part inside any blank margin, which a route must not use to go round the maze."""
        if all(np.count_nonzero(self.wall.any(axis=axis)) > 2 for axis in (0, 1)):
            box = bounding_box(self.wall)
            if fills_border(self.wall[box]):
                return box
        return slice(0, self.wall.shape[0]), slice(0, self.wall.shape[1])

    @cached_property
    def gaps(self) -> list[list[Position]]:
        """Runs of open squares in the frame; those at the top and left first."""
        rows, cols = self.frame
        runs = [
            [(row + rows.start, col + cols.start) for row, col in run]
            for run in border_gaps(self.wall[self.frame])
        ]
        return sorted(runs, key=lambda run: (self.side_of(run[0]) not in ("top", "left"), min(run)))

    def side_of(self, square: Position) -> str | None:
        rows, cols = self.frame
        lines = {
            "top": rows.start,
            "bottom": rows.stop - 1,
            "left": cols.start,
            "right": cols.stop - 1,
        }
        return next((s for s, at in lines.items() if square[s in ("left", "right")] == at), None)

    def own_units(self, square: Position) -> Position:
        """A square as the user counts it. A gap in a drawing counts as the cell behind it."""
        rows, cols = (side - self.step for side in self.wall.shape)
        return min(square[0], rows) // self.step, min(square[1], cols) // self.step

    def ends(self, asked: dict[str, Position]) -> tuple[Position, list[Position], str]:
        """The start, the possible finishes, and in words where they came from."""
        given = {
            name: (row * self.step + self.step // 2, col * self.step + self.step // 2)
            for name, (row, col) in asked.items()
        }
        for name, square in given.items():
            if self.wall[square]:
                raise InputError(
                    f"{listed([asked[name]])} is inside a wall; choose an open square", name
                )
        found = {name: ([square], "as asked") for name, square in given.items()}
        for name, marked in (("start", self.starts), ("finish", self.finishes)):
            if marked:
                found.setdefault(name, (list(marked), "as marked"))
        missing = [name for name in ("start", "finish") if name not in found]
        if missing:
            taken = {self.own_units(square) for squares, _ in found.values() for square in squares}
            found |= self._unmarked_ends(missing, taken)
        (starts, why_start), (finishes, why_finish) = found["start"], found["finish"]
        if len(starts) > 1:
            places = listed([self.own_units(square) for square in starts])
            raise InputError(f"starts are marked at {places}; choose one with --start", "start")
        return starts[0], finishes, f"{{}} ({why_start}) to {{}} ({why_finish})"

    def _unmarked_ends(
        self, missing: list[str], taken: set[Position]
    ) -> dict[str, tuple[list[Position], str]]:
        free = [run for run in self.gaps if taken.isdisjoint(map(self.own_units, run))]
        marks = set(self.oddities)
        middles = [min(marks.intersection(run), default=run[len(run) // 2]) for run in free]
        options = " and ".join(f"--{name}" for name in missing)
        odd = set(map(self.own_units, marks.difference(*free)))
        if unexplained := sorted(odd - taken):
            cause = f"what stands at {listed(unexplained)} may mark an end; give {options}"
            raise InputError(cause, missing[0])
        if len(middles) == len(missing) and fills_border(self.wall[self.frame]):
            return {
                name: ([at], "a gap in the frame")
                for name, at in zip(missing, middles, strict=True)
            }
        if self.may_guess and not self.gaps and self.step == 1 and not self.wall[self.frame].all():
            rows, cols = np.nonzero(~self.wall[self.frame])
            top, left = self.frame[0].start, self.frame[1].start
            usual = {"start": (0, "the first open square"), "finish": (-1, "the last open square")}
            return {
                name: ([(top + int(rows[at]), left + int(cols[at]))], why)
                for name, (at, why) in usual.items()
                if name in missing
            }
        places = listed([self.own_units(square) for square in middles])
        seen = f"the edge is open at {places}" if middles else "the frame has no gap for it"
        raise InputError(f"the {missing[0]} is not marked, and {seen}; give {options}", missing[0])

    def route(self, start: Position, finishes: list[Position]) -> Ints:
        """Every square on a shortest way to the nearest finish."""
        walkable = np.zeros_like(self.wall)
        walkable[self.frame] = True
        if not all(walkable[end] for end in (start, *finishes)):
            walkable[:] = True  # the user starts in the margin, so it is part of the maze
        walkable = np.pad(walkable & ~self.wall, 1)
        width = walkable.shape[1]
        source, *goals = ((row + 1) * width + col + 1 for row, col in (start, *finishes))
        order, came_from = breadth_first_order(_steps_over(walkable), source)
        reached = order[np.isin(order, goals)]
        if not len(reached):
            ends = listed([self.own_units(start)]), listed(list(map(self.own_units, finishes)))
            cause = "there is no route from {} to {}: walls part them".format(*ends)
            raise NoRouteError(
                f"{cause}; check the maze, or give other ends with --start and --finish"
            )
        backwards, behind = [int(reached[0])], came_from.data
        while backwards[-1] != source:
            backwards.append(behind[backwards[-1]])
        return np.asarray(np.column_stack(np.divmod(backwards[::-1], width)) - 1)


def _steps_over(walkable: Flags) -> csr_array:
    """Four steps from every square, which is leaner than a list. One into a wall stays put."""
    size, width = walkable.size, walkable.shape[1]
    leads_to = np.empty((size, 4), np.int32)
    for way, step in enumerate((-width, -1, 1, width)):
        leads_to[:, way] = np.arange(size, dtype=np.int32)
        is_open = np.roll(walkable.ravel(), -step) & walkable.ravel()
        np.add(leads_to[:, way], step, out=leads_to[:, way], where=is_open)
    firsts = np.arange(0, 4 * size + 1, 4, dtype=np.int32)
    lengths = np.broadcast_to(1.0, 4 * size)  # takes no memory
    return csr_array((lengths, leads_to.ravel(), firsts), (size, size))


def _border(rows: int, cols: int) -> list[Position]:
    """Clockwise from the top left."""
    around = [(0, col) for col in range(cols)] + [(row, cols - 1) for row in range(rows)]
    around += [(rows - 1 - row, cols - 1 - col) for row, col in around]
    return list(dict.fromkeys(around))


def border_gaps(wall: Flags) -> list[list[Position]]:
    runs: list[list[Position]] = [[]]
    for square in _border(*wall.shape):
        if wall[square]:
            runs.append([])
        else:
            runs[-1].append(square)
    if len(runs) > 1:  # the border is a ring
        runs[0] = runs.pop() + runs[0]
    return [run for run in runs if run]


def fills_border(wall: Flags) -> bool:
    """Whether the border is wall, but for a few gaps."""
    gaps = border_gaps(wall)
    return len(gaps) <= 8 and sum(map(len, gaps)) <= 0.26 * len(_border(*wall.shape))
