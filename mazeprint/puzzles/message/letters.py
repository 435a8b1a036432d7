"""A typed message: its limits, and a child's name in it."""

import re

from mazeprint.errors import InputError
from mazeprint.puzzles.message.frozen.fingerprints import letters_of
from mazeprint.words import NAME, ChildName

MOST_LETTERS = 60
_GREEK_CAPITALS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")  # which have no accents among others
_OTHER_BLANK = re.compile(r"\{\s*\w*\s*\}")


def checked(message: str) -> str:
    if blank := _OTHER_BLANK.search(message):
        raise InputError("message_blank_unknown", "message", blank=blank[0])
    if not (count := len(letters_of(message))):
        raise InputError("message_has_no_letters", "message")
    if count > MOST_LETTERS:
        raise InputError("message_too_long", "message", count=count, limit=MOST_LETTERS)
    return message


def addressed(message: str, child: ChildName) -> str:
    """Among capitals the name is in capitals too, or its letters would mark the way."""
    if NAME.sub("", message).isupper():
        child = ChildName(*(name.upper().translate(_GREEK_CAPITALS) for name in child))
    filled = NAME.sub(child.standing_for, message)
    if (count := len(letters_of(filled))) > MOST_LETTERS:
        raise InputError("message_too_long_with_name", "message", count=count, limit=MOST_LETTERS)
    return filled
