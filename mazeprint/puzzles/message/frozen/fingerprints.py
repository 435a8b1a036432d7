"""What the `variant` in an ID says of its message.

A low one is the place of one of ours in `secrets.toml`. Any other is a fingerprint of the user's.
"""

import unicodedata
from hashlib import sha256

from mazeprint.frozen.characters import STAND_INS, clusters

OURS, _VARIANTS = 256, 2**12
# The marks that join two consonants, in the scripts of India, Myanmar and Cambodia.
_JOINING = tuple("\u094d\u09cd\u0acd\u0b4d\u0c4d\u0ccd\u0d4d\u1039\u17d2")


def is_letter(cluster: str) -> bool:
    """Digits and emoji count, and spaces and punctuation do not."""
    category = unicodedata.category(cluster[0].translate(STAND_INS))
    return category[0] in "LN" or category == "So"


def characters_of(text: str) -> list[str]:
    """As a child writes them, so the consonants of a conjunct are one."""
    characters: list[str] = []
    for cluster in clusters(text):
        if characters and characters[-1].endswith(_JOINING) and cluster[0].isalpha():
            characters[-1] += cluster
        else:
            characters.append(cluster)
    return characters


def letters_of(message: str) -> list[str]:
    return list(filter(is_letter, characters_of(message)))


def fingerprint(message: str) -> int:
    """It does not depend on capitals, spaces or punctuation, which a user may not remember."""
    digest = sha256("".join(letters_of(message)).casefold().encode()).digest()
    return OURS + int.from_bytes(digest[:4]) % (_VARIANTS - OURS)
