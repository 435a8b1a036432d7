"""Whether each level is harder than the one before, by measures that share no code with `effort`.

Run from the checkout: python -m benchmarks.levels
"""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from math import dist
from statistics import mean, median
from typing import NamedTuple

import mazeprint

SEEDS, LEVELS, WALKS = range(30), range(1, 11), 150
KINDS = {
    **{grid: {"grid": grid} for grid in ("square", "hex", "triangle", "circle")},
    **{
        name: {"algorithm": name}
        for name in ("division-classic", "backtracker", "kruskal", "prim", "wilson")
    },
    "diamond": {"shape": "diamond"},
}


class Sample(NamedTuple):
    route: int
    walk: float
    seconds: float
    on_level: bool
    cols: int
    rows: int


def walk(maze: mazeprint.Maze, near: list[list[int]], luck: random.Random) -> int:
    """The steps of one solver, who leans towards the exit and backs out of every dead end."""
    goal = maze.cells[maze.exit]
    trail, seen, steps = [maze.entrance], {maze.entrance}, 0
    while trail[-1] != maze.exit:
        steps += 1
        ways = [cell for cell in near[trail[-1]] if cell not in seen]
        if not ways:
            trail.pop()
            continue
        closest = min(ways, key=lambda cell: dist(maze.cells[cell], goal))
        trail.append(closest if luck.random() < 0.5 else luck.choice(ways))
        seen.add(trail[-1])
    return steps


def sample(case: tuple[str, int, int]) -> Sample:
    kind, level, seed = case
    start = time.perf_counter()
    maze = mazeprint.generate(level=level, seed=seed, paper="a4", **KINDS[kind])
    seconds = time.perf_counter() - start
    near: list[list[int]] = [[] for _ in maze.cells]
    for a, b in maze.passages:
        near[a].append(b)
        near[b].append(a)
    luck = random.Random(seed)
    steps = mean(walk(maze, near, luck) for _ in range(WALKS))
    cols, rows = (len(set(axis)) for axis in zip(*maze.cells, strict=True))
    return Sample(len(maze.route), steps, seconds, maze.stats.level == level, cols, rows)


def inverted(levels: list[list[float]]) -> str:
    """The share of pairs from neighbouring levels in which the higher is easier: all, and worst."""
    shares = [mean(b < a for a, b in product(*pair)) for pair in pairwise(levels)]
    return f"{mean(shares):.1%} ({max(shares):.0%})"


def main() -> None:
    cases = list(product(KINDS, LEVELS, SEEDS))
    with ProcessPoolExecutor() as pool:
        found = dict(zip(cases, pool.map(sample, cases, chunksize=10), strict=True))
    print("| Kind | By route | By walker | On level | Slowest, s |\n|---|---|---|---|---|")
    for kind in KINDS:
        levels = [[found[kind, level, seed] for seed in SEEDS] for level in LEVELS]
        routes, walks = ([[one[field] for one in level] for level in levels] for field in (0, 1))
        every = [one for level in levels for one in level]
        on_level, slowest = mean(one.on_level for one in every), max(one.seconds for one in every)
        print(
            f"| {kind} | {inverted(routes)} | {inverted(walks)} | {on_level:.0%} | {slowest:.2f} |"
        )
    print("\n| Level | Usual size | Route |\n|---|---|---|")
    for level in LEVELS:
        some = [found["square", level, seed] for seed in SEEDS]
        size = "x".join(f"{median(one[field] for one in some):.0f}" for field in (4, 5))
        routes = sorted(one.route for one in some)
        print(f"| {level} | {size} | {routes[0]} to {routes[-1]} |")


if __name__ == "__main__":
    main()
