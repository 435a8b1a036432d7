"""Which way a text reads."""

import re
import unicodedata

_MARKS = {False: "\u200e", True: "\u200f"}


def reads_leftwards(text: str) -> bool:
    """As its first letter does."""
    directions = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def filled_in(template: str, blank: re.Pattern[str], words: str) -> str:
    """The line reads as the template's own words do, whatever the script of those filled in."""
    own, line = blank.sub("", template), blank.sub(lambda _: words, template)
    if any(map(str.isalpha, own)) and reads_leftwards(own) != reads_leftwards(line):
        return _MARKS[reads_leftwards(own)] + line
    return line
