"""What the `variant` in an ID says of its message.

A low one is the place of one of ours in `secrets.toml`. Any other is a fingerprint of the user's.
"""

import unicodedata
from hashlib import sha256

from mazeprint.frozen.characters import STAND_INS, clusters

OURS, _VARIANTS = 256, 2**12


def is_letter(cluster: str) -> bool:
    """Digits and emoji count, and spaces and punctuation do not."""
    category = unicodedata.category(cluster[0].translate(STAND_INS))
    return category[0] in "LN" or category == "So"


def letters_of(message: str) -> list[str]:
    return list(filter(is_letter, clusters(message)))


def fingerprint(message: str) -> int:
    """It does not depend on capitals, spaces or punctuation, which a user may not remember."""
    digest = sha256("".join(letters_of(message)).casefold().encode()).digest()
    return OURS + int.from_bytes(digest[:4]) % (_VARIANTS - OURS)
