"""Which way a text reads."""

import unicodedata

_MARKS = {False: "\u200e", True: "\u200f"}


def reads_leftwards(text: str) -> bool:
    """As its first letter does."""
    directions = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def filled_in(template: str, blank: str, words: str) -> str:
    """The line reads as the template's own words do, whatever the script of those filled in."""
    own, line = template.replace(blank, ""), template.replace(blank, words)
    if any(map(str.isalpha, own)) and reads_leftwards(own) != reads_leftwards(line):
        return _MARKS[reads_leftwards(own)] + line
    return line
