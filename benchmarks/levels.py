"""Whether each level is harder than the one before, and whether routes use the whole maze.

The walker and reach share no code with the engine.
Run from the checkout: python -m benchmarks.levels
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from math import dist
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

import mazeprint
from mazeprint.frozen.algorithms import ALGORITHMS
from tests.graphs import neighbours

LEVELS = range(1, 11)
KINDS = {
    **{grid: {"grid": grid} for grid in ("square", "hex", "triangle", "circle")},
    **{name: {"algorithm": name} for name in ALGORITHMS},
    **{shape: {"shape": shape} for shape in ("heart", "diamond", "hexagon")},
    "🍎": {"shape_text": "🍎"},
    "weave": {"weave": 50},
}


class Sample(NamedTuple):
    route: int
    walk: float
    reach: float
    backwards: float  # the effort that way, for each unit forwards
    longest_wall: float  # as a share of the width
    on_level: bool
    seconds: float
    cols: int
    rows: int


def walk(maze: mazeprint.Maze) -> float:
    """The mean steps of a solver who leans towards the exit and walks each dead end to its end."""
    near, goal, on_route = neighbours(maze), maze.cells[maze.exit], set(maze.route)
    steps = len(maze.route) - 1
    for before, cell, right in zip([None, *maze.route], maze.route, maze.route[1:], strict=False):
        ways = sorted(set(near[cell]) - {before}, key=lambda way: dist(maze.cells[way], goal))
        costs = {way: 2 * branch_size(way, cell, near) for way in ways if way not in on_route}
        steps += wasted(ways, right, costs)
    return steps


def branch_size(head: int, fork: int, near: list[list[int]]) -> int:
    reached = [(head, fork)]
    for cell, before in reached:
        reached += [(other, cell) for other in near[cell] if other != before]
    return len(reached)


def wasted(ways: list[int], right: int, costs: dict[int, int]) -> float:
    """Half the time the walker takes the first of the ways, and otherwise any."""
    return sum(
        (0.5 / len(ways) + (0.5 if way == ways[0] else 0))
        * (costs[way] + wasted([other for other in ways if other != way], right, costs))
        for way in ways
        if way != right
    )


def reach(maze: mazeprint.Maze) -> float:
    cells = np.array(maze.cells)
    return float((KDTree(cells[maze.route]).query(cells)[0] <= len(cells) ** 0.5 / 4).mean())


def longest_inner_wall(maze: mazeprint.Maze) -> float:
    """Of a rectangle of squares."""
    walls = np.array(maze.walls)
    width, height = walls[:, 2:].max(axis=0)
    x, y = (walls[:, :2] + walls[:, 2:]).T / 2
    inner = walls[(x % width > 0) & (y % height > 0)]
    return float(abs(inner[:, 2:] - inner[:, :2]).max() / width)


def sample(case: tuple[str, int, int]) -> Sample:
    kind, level, seed = case
    start = time.perf_counter()
    maze = mazeprint.generate(level=level, seed=seed, paper="a4", **KINDS[kind])
    seconds = time.perf_counter() - start
    return Sample(
        len(maze.route),
        walk(maze),
        reach(maze),
        maze._carved.effort_backwards / maze.stats.effort,
        longest_inner_wall(maze) if kind in ("square", *ALGORITHMS) else 0,
        maze.stats.level == level,
        seconds,
        *(len(set(axis)) for axis in zip(*maze.cells, strict=True)),
    )


def inverted(levels: list[list[float]]) -> str:
    """The share of pairs from neighbouring levels in which the higher is easier: all, and worst."""
    shares = [mean(b < a for a, b in product(*pair)) for pair in pairwise(levels)]
    return f"{mean(shares):.1%} ({max(shares):.1%})"


def report(kind: str, levels: list[list[Sample]]) -> None:
    every = Sample(*zip(*(one for level in levels for one in level), strict=True))
    figures = (
        *(inverted([[one[field] for one in level] for level in levels]) for field in (0, 1)),
        f"{mean(every.on_level):.1%}",
        f"{median(every.reach):.2f} ({min(every.reach):.2f})",
        f"{min(every.backwards):.2f}",
        f"{mean(every.seconds):.2f} ({max(every.seconds):.2f})",
    )
    print(f"| {kind} | {' | '.join(figures)} |", flush=True)


def report_sizes(levels: list[list[Sample]]) -> None:
    print("\n| Level | Usual size | Route | Longest wall |\n|---|---|---|---|")
    for level, some in zip(LEVELS, levels, strict=True):
        every = Sample(*zip(*some, strict=True))
        size = f"{median(every.cols):.0f}x{median(every.rows):.0f}"
        routes = f"{min(every.route)} to {max(every.route)}"
        print(f"| {level} | {size} | {routes} | {median(every.longest_wall):.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS))
    parser.add_argument("--first-seed", type=int, default=1000, help="tuning used those below 1000")
    parser.add_argument("--seeds", type=int, default=60)
    kinds, first, count = vars(parser.parse_args()).values()
    print("| Kind | By route | By walker | In its band | Reach | Backwards | Seconds |")
    print("|---" * 7 + "|")
    found = {}
    with ProcessPoolExecutor() as pool:
        for kind in kinds:
            cases = ([(kind, level, first + n) for n in range(count)] for level in LEVELS)
            found[kind] = [list(pool.map(sample, some, chunksize=5)) for some in cases]
            report(kind, found[kind])
    report_sizes(found[kinds[0]])


if __name__ == "__main__":
    main()
