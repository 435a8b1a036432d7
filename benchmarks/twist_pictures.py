"""Whether `solve` ever ignores the rule in a picture of a puzzle with a twist.

Run from the checkout: python -m benchmarks.twist_pictures [--puzzles arrows] [--no-legend]
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from unittest.mock import patch

import mazeprint
from benchmarks.pictures import FLAT, GRIDS, SHAPES, print_table
from mazeprint.options.scenes import SCENES
from tests.pictured_mazes import twisted
from tests.scans import CONDITIONS, spoiled

# Only in the first two is the shortest way wrong, so they come twice as often.
PUZZLES = ("collect", "avoid", "collect", "avoid", "message", "match")
LEVELS = dict.fromkeys(PUZZLES, (2, 8)) | {"arrows": (3, 10), "jumps": (3, 10), "reveal": (6, 10)}
LOOKS = {
    "plain walls": {},
    "rounded walls": {"style": "rounded"},
    "roads": {"style": "path"},
    "walls with a colour": {"color": "seagreen"},
    "roads with a colour": {"style": "path", "color": "crimson"},
    "scenes": {},
    "scenes in grey": {"mono": True},
}
# These have a square grid, no shape, and only some of the looks.
SQUARE = {
    "jumps": ("plain walls", "walls with a colour"),
    "reveal": ("plain walls", "rounded walls", "walls with a colour"),
}


def sheet(rng, kind, look):
    """Choices that cannot be printed, such as a thin shape at a high level, are made again."""
    while True:
        if kind in SQUARE:
            form = {}
        elif look.startswith("scenes"):
            form = {"scene": rng.choice(SCENES), "grid": rng.choice(["square", "square", "hex"])}
        elif rng.random() < 0.3:
            form = {"shape": rng.choice(SHAPES), "grid": rng.choice(FLAT)}
        else:
            form = {"grid": rng.choice(GRIDS)}
        form |= {"level": rng.randint(*LEVELS[kind]), "seed": rng.randrange(10**6), "paper": "a4"}
        try:
            maze = mazeprint.generate(puzzle=kind, **form)
            return twisted(maze, paper="a4", bare=rng.random() < 0.2, **LOOKS[look])
        except mazeprint.InputError:
            continue


def pictured(seed, kinds=PUZZLES):
    """The case's names, its puzzle, its picture, and the ends to give."""
    rng, kind = random.Random(seed), kinds[seed % len(kinds)]
    looks = SQUARE.get(kind, list(LOOKS))
    look, condition = looks[seed % len(looks)], rng.choice([*CONDITIONS])
    puzzle = sheet(rng, kind, look)
    picture = spoiled(puzzle, condition, seed)
    ends = picture.ends(puzzle) if rng.random() < 0.5 else {}
    return (kind, look, condition, "given" if ends else "not given"), puzzle, picture, ends


def attempt(seed, kinds=PUZZLES):
    names, puzzle, picture, ends = pictured(seed, kinds)
    try:
        positions = mazeprint.solve(picture.file, **ends).positions
    except mazeprint.MazeprintError as error:
        return names, "refused", error.code
    # No line solves jumps. Nor does one hero's solve a match, unless that hero was asked about.
    can_be_right = names[0] != "jumps" and (ends or names[0] != "match")
    if can_be_right and picture.is_right(positions, puzzle):
        return names, "right", None
    print(seed, *names, "wrong", sep=" | ", file=sys.stderr)
    return names, "wrong", None


def hide_legends():
    """As in a picture of the maze alone, where only the things in it show its rule."""
    for kind in ("collect", "avoid"):
        patch(f"mazeprint.puzzles.{kind}.pictured.shows_rule", return_value=False).start()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=50_000, help="tuning used those below")
    parser.add_argument("--count", type=int, default=420)
    parser.add_argument("--puzzles", nargs="+", choices=LEVELS, default=PUZZLES)
    parser.add_argument("--no-legend", action="store_const", const=hide_legends, dest="prepare")
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.count)
    with ProcessPoolExecutor(asked.workers, initializer=asked.prepare) as pool:
        results = pool.map(partial(attempt, kinds=asked.puzzles), seeds)
        names, outcomes, causes = zip(*results, strict=True)
    headings = ("Puzzle", "Look", "Picture", "Ends")
    for heading, column in zip(headings, zip(*names, strict=True), strict=True):
        print_table(heading, column, outcomes)
    print(f"\nOf {asked.count}:", dict(Counter(outcomes)))
    print("Refused as:", dict(Counter(filter(None, causes)).most_common()))


if __name__ == "__main__":
    main()
