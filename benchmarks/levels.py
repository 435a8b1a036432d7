"""Whether each level is harder than the one before, and whether routes use the whole maze.

The walker and reach share no code with the engine.
Run from the checkout: python -m benchmarks.levels
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

import mazeprint
from mazeprint.frozen.algorithms import ALGORITHMS
from mazeprint.puzzles import PUZZLES
from tests.rules import check_answer, walk

LEVELS = range(1, 11)
KINDS = {
    **{grid: {"grid": grid} for grid in ("square", "hex", "triangle", "circle")},
    **{name: {"algorithm": name} for name in ALGORITHMS},
    **{shape: {"shape": shape} for shape in ("heart", "diamond", "hexagon")},
    "🍎": {"shape_text": "🍎"},
    "weave": {"weave": 50},
}
TWISTS = {
    f"{puzzle}, {name}": {"puzzle": puzzle, **options}
    for puzzle in ("collect", "avoid", "message", "match", "arrows")
    for name, options in {
        **{grid: {"grid": grid} for grid in ("square", "hex", "triangle", "circle")},
        "scene": {"scene": "farm"},
        "heart": {"shape": "heart"},
    }.items()
} | {puzzle: {"puzzle": puzzle} for puzzle in ("jumps", "reveal")}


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


def warm_up() -> None:
    """So that no time includes an import."""
    mazeprint.generate(shape_text="🍎", level=1)


def sample(case: tuple[str, int, int]) -> Sample:
    kind, level, seed = case
    start = time.process_time()
    maze = mazeprint.generate(level=level, seed=seed, paper="a4", **(KINDS | TWISTS)[kind])
    seconds = time.process_time() - start
    routes = [maze.route] if maze.puzzle == "maze" else check_answer(maze)
    return Sample(
        sum(map(len, routes)),
        walk(maze, routes),
        reach(maze),
        maze._carved.effort_backwards / maze.stats.effort if maze.puzzle == "maze" else 0,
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


def report_twist(kind: str, levels: list[list[Sample]]) -> None:
    every = Sample(*zip(*(one for level in levels for one in level), strict=True))
    order = inverted([[one.walk for one in level] for level in levels])
    seconds = f"{mean(every.seconds):.2f} ({max(every.seconds):.2f})"
    print(f"| {kind} | {order} | {mean(every.on_level):.1%} | {seconds} |", flush=True)


def report_sizes(levels: list[list[Sample]]) -> None:
    print("\n| Level | Usual size | Route | Longest wall |\n|---|---|---|---|")
    for level, some in zip(LEVELS, levels, strict=True):
        every = Sample(*zip(*some, strict=True))
        size = f"{median(every.cols):.0f}x{median(every.rows):.0f}"
        routes = f"{min(every.route)} to {max(every.route)}"
        print(f"| {level} | {size} | {routes} | {median(every.longest_wall):.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="with --twists, names of puzzles; default: all")
    parser.add_argument("--first-seed", type=int, default=1000, help="tuning used those below 1000")
    parser.add_argument("--seeds", type=int, default=60)
    parser.add_argument("--twists", action="store_true", help="each is also solved by its rule")
    kinds, first, count, has_twists = vars(parser.parse_args()).values()
    with ProcessPoolExecutor(initializer=warm_up) as pool:

        def samples(kind: str, levels: range) -> list[list[Sample]]:
            cases = ([(kind, level, first + n) for n in range(count)] for level in levels)
            return [list(pool.map(sample, some, chunksize=5)) for some in cases]

        if has_twists:
            print("| Kind | By walker | In its band | Seconds |\n|---|---|---|---|")
            for kind, options in TWISTS.items():
                if options["puzzle"] in kinds or not kinds:
                    report_twist(kind, samples(kind, PUZZLES[options["puzzle"]].levels))
            return
        print("| Kind | By route | By walker | In its band | Reach | Backwards | Seconds |")
        print("|---" * 7 + "|")
        found = {}
        for kind in kinds or KINDS:
            report(kind, found.setdefault(kind, samples(kind, LEVELS)))
    report_sizes(next(iter(found.values())))


if __name__ == "__main__":
    main()
