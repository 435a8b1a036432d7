"""How often `solve` finds the true route in a picture.

Run from the checkout: python -m benchmarks.pictures [--tuning] [--rounds 3] [--ends] [--published]
Half of the seeds are for tuning. Without --tuning, only the half that was held back is run.
With --ends, the two ends are given. With --published, the mazes are in the styles of books too.
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import mazeprint
from mazeprint.options.scenes import SCENES
from tests.pictured_mazes import Look, drawn, ours
from tests.published_mazes import STYLES
from tests.scans import CONDITIONS, spoiled

FLAT = ("square", "hex", "triangle")
GRIDS = (*FLAT, "circle")
SHAPES = ("circle", "triangle", "diamond", "hexagon", "heart", "star")
ROUNDS = 25  # of each kind in each condition, for each half of the seeds
HELD_BACK = 5_100_001  # the first such seed
OUTCOMES = ("right", "refused", "wrong")


def sheet(rng, printing=None, **options):
    """A list is a choice."""
    options = {
        "grid": list(GRIDS),
        "level": list(range(1, 11)),
        "algorithm": [None, "wilson", "backtracker"],
    } | options
    chosen = {k: rng.choice(v) if isinstance(v, list) else v for k, v in options.items()}
    icons = {"start_icon": "🐭", "finish_icon": "🧀"} if rng.random() < 0.3 else {}
    maze = mazeprint.generate(seed=rng.randrange(10**6), paper="a4", **chosen)
    return ours(maze, paper="a4", **icons, **(printing or {}))


def foreign(rng, **look):
    wall, floor = rng.choice([(2, 14), (3, 27), (5, 25), (8, 22), (16, 16)])
    ink, paper = rng.choice([("black", "white")] * 4 + [("navy", "white"), ("#333", "#f4efe0")])
    rows, cols = rng.randint(8, 28), rng.randint(8, 28)
    usual = Look(wall, floor, rng.choice([12, 40, 90]), ink, paper, loops=rng.choice([0, 0, 0.1]))
    return drawn(usual._replace(**look), rng.random(), rows, cols)


KINDS = {
    "our plain sheets": lambda rng: sheet(rng),
    "smooth shapes": lambda rng: sheet(rng, grid=list(FLAT), shape=list(SHAPES)),
    "emoji and names, some in colour": lambda rng: sheet(
        rng,
        {"color": rng.choice([None, "seagreen", "crimson"])},
        grid="square",
        shape_text=["🐟", "🦕", "🐸", "🚀", "🎃", "Leo"],
    ),
    "rounded": lambda rng: sheet(rng, {"style": "rounded"}),
    "loops": lambda rng: sheet(rng, loops=[10, 30, 60], grid=list(FLAT)),
    "centre rooms, some with loops": lambda rng: sheet(rng, exit="center", loops=[0, 30]),
    "roads and weaves": lambda rng: sheet(
        rng, {"style": "path"}, **rng.choice([{}, {"grid": "square", "weave": 50}])
    ),
    "other code: gaps": lambda rng: foreign(rng),
    "other code: coloured ends": lambda rng: foreign(
        rng, ends=rng.choice(["dots", "squares", "painted"])
    ),
    "other code: grey walls, ruling or pen": lambda rng: foreign(
        rng,
        **rng.choice(
            [{"grey_walls": 2}, {"ruled": True, "wall": 2}, {"pen": "red", "ink": "black"}]
        ),
    ),
}


PUBLISHED = STYLES | {
    "our scenes": lambda rng: ours(
        mazeprint.generate(
            scene=rng.choice(SCENES), level=rng.randint(1, 6), seed=rng.getrandbits(20)
        ),
        paper="a4",
        mono=rng.random() < 0.3,
    )
}
UNDAMAGED = ("clean", "screenshot", "scan", "angled", "bad light")


def cases(first_seed, rounds, is_published=False):
    tables = (PUBLISHED, UNDAMAGED) if is_published else (KINDS, CONDITIONS)
    listed = product(range(rounds), *tables)
    return [(first_seed + 2 * n, kind, condition) for n, (_, kind, condition) in enumerate(listed)]


def pictured(seed, kind, condition):
    puzzle = (KINDS | PUBLISHED)[kind](random.Random(seed))
    # Inverting a picture changes what its colours say.
    puzzle = puzzle._replace(has_direction=puzzle.has_direction and condition != "light on dark")
    return puzzle, spoiled(puzzle, condition, seed)


def attempt(case, has_ends):
    puzzle, picture = pictured(*case)
    ends = picture.ends(puzzle) if has_ends else {}
    try:
        is_right = picture.is_right(mazeprint.solve(picture.file, **ends).positions, puzzle)
        outcome = "right" if is_right else "wrong"
    except mazeprint.MazeprintError as error:
        outcome = f"refused: {error.code}"
    if outcome != "right":
        print(*case, outcome, sep=" | ", file=sys.stderr)
    return outcome.partition(": ")[::2]


def print_table(heading, names, outcomes):
    counts = Counter(zip(names, outcomes, strict=True))
    print(f"\n| {heading} | Right | Refused | Wrong |\n|---|---|---|---|")
    for name in dict.fromkeys(names):
        print(f"| {name} |", *(f"{counts[name, outcome]} |" for outcome in OUTCOMES))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=HELD_BACK)
    parser.add_argument("--tuning", action="store_const", const=0, dest="first_seed")
    parser.add_argument(
        "--rounds", type=int, default=ROUNDS, help="of every kind in every condition"
    )
    parser.add_argument("--ends", action="store_true")
    parser.add_argument("--published", action="store_true")
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    chosen = cases(asked.first_seed, asked.rounds, asked.published)
    with ProcessPoolExecutor(asked.workers) as pool:
        results = pool.map(partial(attempt, has_ends=asked.ends or asked.published), chosen)
        outcomes, causes = zip(*results, strict=True)
    _, kinds, conditions = zip(*chosen, strict=True)
    print_table("Maze", kinds, outcomes)
    print_table("Picture", conditions, outcomes)
    print(f"\nOf {len(chosen)}:", dict(Counter(outcomes)))
    print("Refused as:", dict(Counter(filter(None, causes)).most_common()))


if __name__ == "__main__":
    main()
