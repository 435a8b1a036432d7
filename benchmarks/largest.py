"""The largest jobs that the limits allow, each run once, with its time and peak memory.

Run from the checkout, on Linux or macOS: python -m benchmarks.largest
Words after that choose the rows that have them. All of them take about eight minutes.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import runs

JOBS = (
    "make --size 2000 -o m.svg",
    "make --size 2000 -o m.pdf",
    "make --size 2000 --grid hex -o m.svg",
    "make --size 2000 --grid hex -o m.pdf",
    "make --size 2000 --grid triangle -o m.svg",
    "make --size 1131 --grid circle -o m.svg",
    "make --size 2000 --algorithm division-ragged -o m.svg",
    "make --size 500 --weave 50 -o m.pdf",
    "make --size 200 --shape heart --outline smooth -o m.pdf",
    "book --count 2000 -o m.pdf",
    "book --theme dinosaurs --count 500 --binding kdp --cover c.pdf -o m.pdf",
    "book --count 100 --level 10 --loops 100 -o m.pdf",
)


def main() -> None:
    print("| Job | Seconds | Peak MB |\n|---|---|---|")
    for job in JOBS:
        if all(word in job for word in sys.argv[1:]):
            with TemporaryDirectory() as folder:
                run = runs.watched(runs.ours(f"{job} --seed 1"), Path(folder))
            print(f"| `{job}` | {run.seconds:.0f} | {run.megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
