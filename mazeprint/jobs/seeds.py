"""Where seeds come from."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from random import SystemRandom

from mazeprint.options.maze import SEEDS


def new_seed() -> int:
    return SystemRandom().randrange(SEEDS)


def seeds_from(text: str) -> Iterator[int]:
    return (int.from_bytes(sha256(f"{text} {n}".encode()).digest()[:4]) for n in count())
