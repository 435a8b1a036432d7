"""The time and peak memory of `solve` on large files, each run once.

Run from the checkout, on Linux or macOS: python -m benchmarks.solving
"""

import random
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import mazeprint
from benchmarks import runs
from tests.pictured_mazes import carved, ours
from tests.scans import spoiled

ZOOM = 1.9  # which makes 12 megapixels of a page at 150 dpi


def bitmap(wall):
    wall[0, 1] = wall[-1, -2] = False
    Image.fromarray(~wall).save(file := BytesIO(), "PNG")
    return file.getvalue()


def open_floor(side):
    """A frame round posts, with every square between them open."""
    wall = np.pad(np.zeros((side - 2, side - 2), bool), 1, constant_values=True)
    wall[::2, ::2] = True
    return wall


def page_without_an_id():
    maze = mazeprint.generate(level=5, seed=1)
    return mazeprint.worksheet(maze, paper="a4", footer=False, key="none").to_bytes()


def photograph(level):
    puzzle = ours(mazeprint.generate(level=level, seed=1), paper="a4")
    return spoiled(puzzle, "angled", seed=1, zoom=ZOOM).file


FILES = {
    "a 2001x2001 picture of one pixel a square": (
        lambda: bitmap(carved(1000, 1000, 0, random.Random(1))),
        "",
    ),
    "a 4999x4999 one that is mostly open floor": (lambda: bitmap(open_floor(4999)), ""),
    "an A4 page of a PDF, with no ID": (page_without_an_id, "--dpi 300"),
    "100 pages with IDs": (
        lambda: mazeprint.book(count=100, key="none", seed=1).to_bytes(),
        "--page all",
    ),
    "a 12-megapixel photograph at level 5": (lambda: photograph(5), ""),
    "one at level 10": (lambda: photograph(10), ""),
}


def main():
    print("| File | Seconds | Peak MB |\n|---|---|---|")
    for name, (make, options) in FILES.items():
        with TemporaryDirectory() as folder:
            Path(folder, "maze").write_bytes(make())
            run = runs.watched(runs.ours(f"solve maze {options} -o key.pdf"), Path(folder))
        print(f"| {name} | {run.seconds:.1f} | {run.megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
