"""Whole-process times and peak memory, beside the tools that a user would pick instead.

Run from the checkout, on Linux or macOS: python -m benchmarks.speed
Words after that choose the rows whose names have them.
The peers are installed into build/peers on the first run.
"""

import re
import subprocess
import sys
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import runs, service

PEERS = Path("build/peers").resolve()
SEEDS = range(20261226, 20261233)  # one for each round, since some searches are luckier
MAZELIB = (
    "from mazelib import Maze; from mazelib.generate.Division import Division; "
    "maze = Maze(1); maze.generator = Division(1000, 1000); maze.generate()"
)


def ours(arguments: str) -> list[str]:
    return runs.ours(f"{arguments} --seed SEED")


def with_seed(command: list[str], seed: int) -> list[str]:
    return [str(seed) if word == "SEED" else word for word in command]


def on_one_core(command: list[str]) -> list[str]:
    return [*command, "--workers", "1"]


def ctrlgrid(pages: int) -> list[str]:
    options = f"generate -d peer.yaml --pages {pages} -o peer.pdf --force"
    return [str(PEERS / "bin/ctrlgrid"), *options.split()]


def sized_book(count: int) -> list[str]:
    return ours(f"book --count {count} --size 20x28 --keys-per-page 1 --no-title-page -o ours.pdf")


BY_LEVEL = ours("book --count 100 -o ours.pdf")
THEMED = ours("book --theme dinosaurs --count 50 --binding kdp --cover cover.pdf -o ours.pdf")
CONTESTS = {
    "book --count 100 / ctrlgrid": (BY_LEVEL, ctrlgrid(100)),
    "book --count 100, on one core / ctrlgrid": (on_one_core(BY_LEVEL), ctrlgrid(100)),
    "100 of 20x28 with keys / ctrlgrid": (sized_book(100), ctrlgrid(100)),
    "100 of 20x28, on one core / ctrlgrid": (on_one_core(sized_book(100)), ctrlgrid(100)),
    "themed paperback of 50 with cover / ctrlgrid": (THEMED, ctrlgrid(100)),
    "one worksheet and key / ctrlgrid": (ours("make --size 20x28 -o ours.pdf"), ctrlgrid(1)),
    "one scene and key / ctrlgrid": (ours("make --scene meadow -o ours.pdf"), ctrlgrid(1)),
    "1000x1000 and key, SVG / mazelib": (
        ours("make --size 1000 -o ours.svg"),
        [str(PEERS / "bin/python"), "-c", MAZELIB],
    ),
    "1,000,000 hexagons / squares": (
        ours("make --size 1000 --grid hex -o ours.svg"),
        ours("make --size 1000 -o ours.svg"),
    ),
    "4,000,000 cells / 400,000": (
        ours("make --size 2000 -o ours.svg"),
        ours("make --size 632 -o ours.svg"),
    ),
    "a book of 500 / of 50": (ours("book --count 500 -o m.pdf"), ours("book --count 50 -o m.pdf")),
    "--help / ctrlgrid's": (runs.ours("--help"), [str(PEERS / "bin/ctrlgrid"), "--help"]),
}
SERVICE = "the service: level-5 PDFs in the time of one of ctrlgrid's 100 pages"


def install_peers() -> str:
    """Returns ctrlgrid's preset, without its demand for a long route."""
    if not (PEERS / "bin/ctrlgrid").exists():
        venv.create(PEERS, with_pip=True)
        wanted = ["ctrlgrid==0.12.*", "mazelib==0.9.16"]
        subprocess.run([PEERS / "bin/pip", "install", "-q", *wanted], check=True)
    preset = subprocess.check_output([PEERS / "bin/ctrlgrid", "show", "maze-medium"], text=True)
    return re.sub(r"(?m)^min_path_factor:.*", "min_path_factor: 0", preset)


def contest(commands: tuple[list[str], list[str]], folder: Path) -> str:
    """The first run of each side shows its memory and warms the disk's cache. It is not timed."""
    seeded = [[with_seed(command, seed) for command in commands] for seed in SEEDS]
    memory = " / ".join(f"{runs.watched(command, folder).megabytes:.0f}" for command in seeded[0])
    rounds = [[runs.seconds_of(command, folder) for command in pair] for pair in seeded]
    seconds = " / ".join(f"{median(side):.2f}" for side in zip(*rounds, strict=True))
    ratio = median(one / other for one, other in rounds)
    files = [folder / "ours.pdf", folder / "peer.pdf"]
    sizes = [f"{file.stat().st_size / 1000:.0f}" for file in files if all(map(Path.exists, files))]
    return f"{seconds} | {ratio:.2f} | {memory} | {' / '.join(sizes)}"


def service_contest(folder: Path) -> str:
    with service.serving() as server:
        rounds = [
            (service.seconds_a_pdf(server.port), runs.seconds_of(ctrlgrid(100), folder) / 100)
            for _ in SEEDS
        ]
        memory = runs.megabytes_of(server.pid)
    seconds = " / ".join(f"{median(side):.4f}" for side in zip(*rounds, strict=True))
    return f"{seconds} | {median(page / pdf for pdf, page in rounds):.2f} | {memory:.0f} |"


def main() -> None:
    preset = install_peers()
    print("| Work / compared with | Seconds | Ratio | Peak MB | PDF kB |\n|---|---|---|---|---|")
    for name in [*CONTESTS, SERVICE]:
        if not all(word in name for word in sys.argv[1:]):
            continue
        with TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "peer.yaml").write_text(preset)
            row = service_contest(folder) if name == SERVICE else contest(CONTESTS[name], folder)
        print(f"| {name} | {row} |", flush=True)


if __name__ == "__main__":
    main()
