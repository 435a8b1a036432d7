"""Whether scenes meet their levels, how long they take, and whether their ink is right.

Run from the checkout: python -m benchmarks.scenes [--pictures]
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median

import numpy as np
import shapely

import mazeprint
from mazeprint.options.scenes import SCENES, TOP_SCENE_LEVEL
from tests.pictured_mazes import DPI, ours
from tests.scans import CONDITIONS, spoiled
from tests.scenes import Printed, check_scene

LEVELS = range(1, TOP_SCENE_LEVEL + 1)
PAGES = [{"paper": "a4"}, {"paper": "letter"}, {"paper": "a5"}, {"paper": "a4", "landscape": True}]
VARIANTS = [{}, {}, {}, {"grid": "hex"}, {"loops": 30}, {"weave": 40}]
# In a new process, so that nothing is cached. A plain sheet with a picture does the importing.
TIMED = """
import sys, time, numpy.ma, mazeprint, mazeprint.layout.scene.picture
mazeprint.worksheet(mazeprint.generate(level=1), start_icon="⚓").to_bytes()
start = time.process_time()
maze = mazeprint.generate(scene=sys.argv[1], level=int(sys.argv[2]), seed=int(sys.argv[3]))
pdf = mazeprint.worksheet(maze).to_bytes()
print(time.process_time() - start, len(pdf))
"""


def scene_of(seed):
    rng = random.Random(seed)
    level, page = LEVELS[seed % len(LEVELS)], rng.choice(PAGES)
    options = {"scene": rng.choice(SCENES), "level": level, "seed": seed} | rng.choice(VARIANTS)
    return mazeprint.generate(**options, **page), level, page | {"mono": rng.random() < 0.3}


def inked(seed):
    maze, level, printing = scene_of(seed)
    try:
        check_scene(maze, **printing)
    except AssertionError as error:
        print(seed, maze.id, printing, error, file=sys.stderr)
        return level, maze.stats.level == level, False
    return level, maze.stats.level == level, True


def timed(level, seed):
    command = [sys.executable, "-c", TIMED, SCENES[seed % len(SCENES)], str(level), str(seed)]
    return [*map(float, subprocess.check_output(command).split())]


def solved(seed):
    maze, _, printing = scene_of(seed)
    puzzle = ours(maze, **printing)
    picture = spoiled(puzzle, random.Random(seed).choice([*CONDITIONS]), seed)
    ends = picture.ends(puzzle) if seed % 4 == 0 else {}
    try:
        positions = mazeprint.solve(picture.file, **ends).positions
    except mazeprint.MazeprintError:
        return "refused"
    x, y, w = picture.back @ np.c_[np.array(positions)[:, ::-1], np.ones(len(positions))].T
    found = shapely.LineString(np.column_stack([y / w, x / w]))
    printed, truth = Printed(maze, **printing), shapely.LineString(puzzle.route)
    road = printed.road_width * DPI / 25.4
    is_right = shapely.hausdorff_distance(found, truth) < road
    if puzzle.has_loops and not is_right:  # another way will do, if it is on the roads and as short
        roads = np.logical_or(*printed.roads())
        steps = shapely.get_coordinates(found.segmentize(1)) * printed.per_mm * 25.4 / DPI
        is_short = 0.85 < found.length / truth.length < 1.15
        is_right = is_short and roads[tuple(steps.astype(int).T)].all()
    if not is_right:
        print(seed, maze.id, printing, "wrong", file=sys.stderr)
    return "right" if is_right else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=20_000, help="tuning used those below")
    parser.add_argument("--count", type=int, default=560)
    parser.add_argument("--pictures", action="store_true", help="solve pictures of them instead")
    asked = parser.parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.count)
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(solved if asked.pictures else inked, seeds, chunksize=4))
    if asked.pictures:
        print(dict(Counter(results)))
        return
    print("| Level | On level | Right in ink | Seconds: median (most) | Largest PDF |")
    print("|---" * 5 + "|")
    for level in LEVELS:
        _, on_level, right = zip(*(one for one in results if one[0] == level), strict=True)
        seconds, sizes = zip(*(timed(level, seed) for seed in seeds[: len(SCENES)]), strict=True)
        figures = f"{mean(on_level):.0%} | {sum(right)} of {len(right)}"
        speed = f"{median(seconds):.2f} ({max(seconds):.2f})"
        print(f"| {level} | {figures} | {speed} | {max(sizes) / 1000:.0f} kB |")


if __name__ == "__main__":
    main()
