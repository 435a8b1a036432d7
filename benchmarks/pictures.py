"""How often `solve` finds the true route in a picture of a worksheet.

Run from the checkout: python -m benchmarks.pictures
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import mazeprint
from tests.scans import CONDITIONS, follows, spoiled

SHAPES = ("rectangle", "circle", "triangle", "diamond", "hexagon", "heart", "star")
KINDS = [
    *({"grid": grid, "shape": shape} for grid in ("square", "hex", "triangle") for shape in SHAPES),
    {"grid": "circle"},
    {"grid": "circle", "algorithm": "backtracker"},
    {"exit": "center"},
    {"shape_text": "🐟"},
    {"shape_text": "Leo"},
]
LEVELS = (1, 4, 7, 10)


def attempt(case: tuple[int, tuple[dict, int, str]]) -> str:
    seed, (kind, level, condition) = case
    maze = mazeprint.generate(level=level, seed=seed, **kind)
    icons = {"start_icon": "🐭", "finish_icon": "🧀"} if seed % 3 == 0 else {}
    picture, dark, route = spoiled(maze, condition, seed, **icons)
    try:
        right = follows(mazeprint.solve(picture).positions, dark, route)
        outcome = "right" if right else "wrong"
    except mazeprint.MazeprintError as error:
        outcome = f"refused: {error}"
    if outcome != "right":
        print(seed, kind, level, condition, outcome, file=sys.stderr)
    return outcome.partition(":")[0]


def main() -> None:
    cases = list(product(KINDS, LEVELS, CONDITIONS))
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(attempt, enumerate(cases)))
    counts = Counter((case[2], outcome) for case, outcome in zip(cases, outcomes, strict=True))
    print("| Picture | Right | Refused | Wrong |\n|---|---|---|---|")
    for condition in CONDITIONS:
        row = (counts[condition, outcome] for outcome in ("right", "refused", "wrong"))
        print(f"| {condition} | {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    main()
