"""A recipe as the ID that is printed under its maze, and back. See docs/maintainers/frozen.md."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.frozen.ids import edition1, edition2
from mazeprint.frozen.ids.digits import ALPHABET
from mazeprint.frozen.recipe import Recipe

_LOOKALIKES = str.maketrans("OIL", "011")
_LABEL = "1D"  # "ID", as a sheet has it before the ID


class Edition(NamedTuple):
    lengths: Sequence[int]
    fingerprints: int
    encode: Callable[[Recipe], list[int]]
    passes_check: Callable[[Sequence[int]], bool]
    decode: Callable[[Sequence[int]], Recipe | None]


# By the first digit of an ID.
EDITIONS = {
    number: Edition(own.LENGTHS, own.FINGERPRINTS, own.encode, own.passes_check, own.decode)
    for number, own in enumerate([edition1, edition2], 1)
}


def to_id(recipe: Recipe) -> str:
    text = "".join(ALPHABET[digit] for digit in EDITIONS[recipe.edition].encode(recipe))
    return "-".join(text[start : start + 4] for start in range(0, len(text), 4))


def from_id(typed: str) -> Recipe:
    text = _tidied(typed)
    if strange := [character for character in text if character not in ALPHABET]:
        raise InputError("id_strange_character", "id", id=typed, character=strange[0])
    if len(text) < 16 or len(text) % 4:
        raise InputError("id_wrong_length", "id", id=typed, length=len(text))
    digits = list(map(ALPHABET.index, text))
    edition = EDITIONS.get(digits[0])
    if edition and len(digits) in edition.lengths:
        if not edition.passes_check(digits):
            # It is only offered, since two slips can look like one.
            if digits[0] == 2 and (meant := edition2.nearest(digits)):
                raise InputError("id_misspelled", "id", id=typed, nearest=to_id(meant))
            raise InputError("id_mistyped", "id", id=typed)
        if recipe := edition.decode(digits):
            recipe.check()
            return recipe
    raise InputError("id_too_new", "id", id=typed)


def _tidied(typed: str) -> str:
    text = re.sub(r"[\s:.,\-\u2010-\u2015\u2212]", "", unicodedata.normalize("NFKC", typed))
    text = text.upper().translate(_LOOKALIKES)
    # An ID of edition 1 may itself begin with 1D, so the length has to tell.
    return text.removeprefix(_LABEL) if len(text) % 4 else text
