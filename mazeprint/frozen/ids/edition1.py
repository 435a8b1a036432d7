"""Edition 1: one number with mixed bases, and one check digit. It is full, so nothing is added."""

from collections.abc import Iterator, Sequence
from typing import Any

from mazeprint.frozen.ids.digits import scrambled, times, unscrambled
from mazeprint.frozen.recipe import PICTURE, TEXT, Recipe

LENGTHS = (16, 20, 24, 28)
FINGERPRINTS = 2**20
_HALF = 18  # twice this is 1, in GF(32)

# The length of each table is a base of the number. None is a value that no ID has.
_GRIDS = ("square", "hex", "triangle", "circle", *[None] * 4)
_ALGORITHMS = (
    *("division", "division-classic", "backtracker", "kruskal", "prim", "wilson"),
    *[None] * 2,
)
_SHAPES = (
    *("rectangle", "circle", "triangle", "diamond", "hexagon", "heart", "star", TEXT, PICTURE),
    *[None] * 7,
)
_SIDES = ("top", "bottom", "left", "right", "center")
_SHORT, _LONG = range(1, 257), range(1, 2**22 + 1)


def _fields(sizes: range, fingerprinted: bool) -> dict[str, Sequence[Any]]:
    fields: dict[str, Sequence[Any]] = {
        "seed": range(2**32),
        "cols": sizes,
        "rows": sizes,
        "grid": _GRIDS,
        "algorithm": _ALGORITHMS,
        "shape": _SHAPES,
        "entrance": _SIDES,
        "exit": _SIDES,
        "loops": range(101),
    }
    return fields | {"fingerprint": range(FINGERPRINTS)} if fingerprinted else fields


_FIELDS = {
    16: _fields(_SHORT, fingerprinted=False),
    20: _fields(_SHORT, fingerprinted=True),
    24: _fields(_LONG, fingerprinted=False),
    28: _fields(_LONG, fingerprinted=True),
}


def encode(recipe: Recipe) -> list[int]:
    length, number = _length(recipe), 0
    for name, values in reversed(_FIELDS[length].items()):
        number = number * len(values) + values.index(getattr(recipe, name))
    digits = [1, *scrambled(number, length - 2)]
    return [*digits, _check_digit(digits)]


def passes_check(digits: Sequence[int]) -> bool:
    return digits[-1] == _check_digit(digits[:-1])


def decode(digits: Sequence[int]) -> Recipe | None:
    number, values = unscrambled(digits[1:-1]), {}
    for name, possible in _FIELDS[len(digits)].items():
        number, position = divmod(number, len(possible))
        if possible[position] is None:
            return None
        values[name] = possible[position]
    recipe = Recipe(**values, edition=1)
    return recipe if number == 0 and _length(recipe) == len(digits) else None


def is_two_slips_from(other: Sequence[int]) -> bool:
    """Whether another edition's ID becomes one of these, if its first digit and one more change."""
    return len(other) in LENGTHS and any(map(decode, _repairs([1, *other[1:]])))


def _repairs(digits: list[int]) -> Iterator[list[int]]:
    """For each place but the first, the digits with the one change there that passes the check."""
    change = digits[-1] ^ _check_digit(digits[:-1])
    for place in range(len(digits) - 1, 0, -1):
        yield [*digits[:place], digits[place] ^ change, *digits[place + 1 :]]
        change = times(change, _HALF)


def _length(recipe: Recipe) -> int:
    length = 16 if max(recipe.cols, recipe.rows) in _SHORT else 24
    return length + 4 if recipe.shape in (TEXT, PICTURE) else length


def _check_digit(digits: Sequence[int]) -> int:
    """A polynomial over GF(32). It changes if any one digit does, or any two trade places."""
    check = 0
    for digit in digits:
        check = times(check ^ digit, 2)
    return check
