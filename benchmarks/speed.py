"""Whole-process times and peak memory, beside the tools that a user would pick instead.

Run from the checkout, on Linux or macOS: python -m benchmarks.speed
Words after that choose the rows whose names have them.
The peers are installed into build/peers on the first run.
"""

import os
import re
import subprocess
import sys
import time
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

PEERS = Path("build/peers").resolve()
ROUNDS = 7
MAZELIB = (
    "from mazelib import Maze; from mazelib.generate.Division import Division; "
    "maze = Maze(1); maze.generator = Division(1000, 1000); maze.generate()"
)


# As on a machine that lacks it: the search for the library is made, and finds nothing.
WITHOUT_LIBCAIRO = """
import cffi, runpy
def missing(*_): raise OSError("no library")
cffi.FFI.dlopen = missing
runpy.run_module("mazeprint", run_name="__main__")
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


def ours(arguments: str) -> list[str]:
    return [sys.executable, "-m", "mazeprint", *arguments.split(), "--seed", "1"]


def without_libcairo(command: list[str]) -> list[str]:
    return [sys.executable, "-c", WITHOUT_LIBCAIRO, *command[3:]]


def ctrlgrid(pages: int) -> list[str]:
    options = f"generate -d peer.yaml --pages {pages} -o peer.pdf --force"
    return [str(PEERS / "bin/ctrlgrid"), *options.split()]


def book(count: int) -> list[str]:
    return ours(f"book --count {count} --size 20x28 --keys-per-page 1 --no-title-page -o ours.pdf")


CONTESTS = {
    "100 mazes with keys, PDF / ctrlgrid": (book(100), ctrlgrid(100)),
    "the same without libcairo": (without_libcairo(book(100)), ctrlgrid(100)),
    "one worksheet and key, PDF / ctrlgrid": (ours("make --size 20x28 -o ours.pdf"), ctrlgrid(1)),
    "1000x1000 and key, SVG / mazelib": (
        ours("make --size 1000 -o ours.svg"),
        [str(PEERS / "bin/python"), "-c", MAZELIB],
    ),
    "4,000,000 cells / 400,000": (
        ours("make --size 2000 -o ours.svg"),
        ours("make --size 632 -o ours.svg"),
    ),
    "1,000 puzzles / 100": (book(1000), book(100)),
    "1,000 puzzles / 100, without libcairo": (
        without_libcairo(book(1000)),
        without_libcairo(book(100)),
    ),
}


def measure(command: list[str], folder: Path) -> Run:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Run(time.perf_counter() - start, usage.ru_maxrss / per_megabyte)


def install_peers() -> str:
    """Returns ctrlgrid's preset, without its demand for a long route."""
    if not (PEERS / "bin/ctrlgrid").exists():
        venv.create(PEERS, with_pip=True)
        wanted = ["ctrlgrid==0.12.*", "mazelib==0.9.16"]
        subprocess.run([PEERS / "bin/pip", "install", "-q", *wanted], check=True)
    preset = subprocess.check_output([PEERS / "bin/ctrlgrid", "show", "maze-medium"], text=True)
    return re.sub(r"(?m)^min_path_factor:.*", "min_path_factor: 0", preset)


def main() -> None:
    preset = install_peers()
    print("| Work / compared with | Seconds | Ratio | Peak MB | PDF kB |\n|---|---|---|---|---|")
    for name, commands in CONTESTS.items():
        if not all(word in name for word in sys.argv[1:]):
            continue
        with TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "peer.yaml").write_text(preset)
            rounds = [[measure(command, folder) for command in commands] for _ in range(ROUNDS)]
            files = [folder / "ours.pdf", folder / "peer.pdf"]
            sizes = [f"{file.stat().st_size / 1000:.0f}" for file in files if files[1].exists()]
        sides = list(zip(*rounds, strict=True))
        seconds = " / ".join(f"{median(run.seconds for run in side):.2f}" for side in sides)
        memory = " / ".join(f"{max(run.megabytes for run in side):.0f}" for side in sides)
        ratio = median(one.seconds / other.seconds for one, other in rounds)
        print(f"| {name} | {seconds} | {ratio:.2f} | {memory} | {' / '.join(sizes)} |", flush=True)


if __name__ == "__main__":
    main()
