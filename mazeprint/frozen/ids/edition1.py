"""A recipe as the ID that is printed under its maze, and back. docs/formats.md has the layout."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mazeprint.errors import InputError
from mazeprint.frozen.chance import SEEDS
from mazeprint.frozen.recipe import PICTURE, TEXT, Recipe

FINGERPRINTS = 2**20
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOKALIKES = str.maketrans("OIL", "011")
_EDITION = 1
# Odd, so it can be undone. It spreads a recipe over all the digits, which spares people from
# counting runs of zeros.
_SCRAMBLE = 0x9E3779B97F4A7C15F39CC0605CEDC8351

# Values are stored by position. Append only; the Nones keep places free.
_GRIDS = ("square", "hex", "triangle", "circle", *[None] * 4)
_ALGORITHMS = ("division", "division-classic", "backtracker", "kruskal", "prim", "wilson")
_SHAPES = ("rectangle", "circle", "triangle", "diamond", "hexagon", "heart", "star", TEXT, PICTURE)
_SIDES = ("top", "bottom", "left", "right", "center")
_SHORT, _LONG = range(1, 257), range(1, 2**22 + 1)
# By the number of characters: the possible columns and rows, and the possible fingerprints.
_FORMS: dict[int, tuple[range, Sequence[int | None]]] = {
    16: (_SHORT, (None,)),
    20: (_SHORT, range(FINGERPRINTS)),
    24: (_LONG, (None,)),
    28: (_LONG, range(FINGERPRINTS)),
}


def _fields(length: int) -> dict[str, Sequence[Any]]:
    sides, fingerprints = _FORMS[length]
    return {
        "seed": range(SEEDS),
        "cols": sides,
        "rows": sides,
        "grid": _GRIDS,
        "algorithm": (*_ALGORITHMS, *[None] * 2),
        "shape": (*_SHAPES, *[None] * 7),
        "entrance": _SIDES,
        "exit": _SIDES,
        "loops": range(101),
        "fingerprint": fingerprints,
    }


def to_id(recipe: Recipe) -> str:
    long = max(recipe.cols, recipe.rows) not in _SHORT
    length = 16 + 8 * long + 4 * (recipe.shape in (TEXT, PICTURE))
    number = 0
    for name, values in reversed(_fields(length).items()):
        number = number * len(values) + values.index(getattr(recipe, name))
    number = (number + _SCRAMBLE) * _SCRAMBLE
    digits = [_EDITION, *(number >> 5 * place & 31 for place in reversed(range(length - 2)))]
    text = "".join(_DIGITS[digit] for digit in (*digits, _check_digit(digits)))
    return "-".join(text[start : start + 4] for start in range(0, length, 4))


def from_id(typed: str) -> Recipe:
    text = re.sub(r"[\s\-\u2010-\u2015\u2212]", "", unicodedata.normalize("NFKC", typed))
    text = text.upper().translate(_LOOKALIKES)

    def refusal(cause: str) -> InputError:
        return InputError(f"{typed[:40]!r} {cause}. Compare it with the foot of the sheet", "id")

    if strange := [character for character in text if character not in _DIGITS]:
        raise refusal(f"has {strange[0]!r}, which no ID has")
    if len(text) not in _FORMS:
        raise refusal(f"has {len(text)} characters, and an ID has 16, 20, 24 or 28")
    *digits, check = map(_DIGITS.index, text)
    if check != _check_digit(digits):
        raise refusal("has a mistyped character")
    recipe = _unpack(digits[1:])
    if recipe is None or to_id(recipe).replace("-", "") != text:
        raise refusal("is mistyped, or comes from a newer mazeprint")
    recipe.check()
    return recipe


def _unpack(digits: list[int]) -> Recipe | None:
    modulus = 32 ** len(digits)
    number = sum(digit << 5 * place for place, digit in enumerate(reversed(digits)))
    number = (number * pow(_SCRAMBLE, -1, modulus) - _SCRAMBLE) % modulus
    values = {}
    for name, possible in _fields(len(digits) + 2).items():
        number, position = divmod(number, len(possible))
        values[name] = possible[position]
    recipe = Recipe(**values)
    unset = {name for name, value in asdict(recipe).items() if value is None}
    return (
        recipe if unset == (set() if recipe.shape in (TEXT, PICTURE) else {"fingerprint"}) else None
    )


def _check_digit(digits: list[int]) -> int:
    """A polynomial over GF(32). It changes if any one digit does, or any two trade places."""
    check = 0
    for digit in digits:
        check = (check ^ digit) << 1
        if check & 32:
            check ^= 0b100101
    return check
