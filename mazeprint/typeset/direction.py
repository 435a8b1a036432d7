"""Which way a text reads."""

import re
import unicodedata

_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


def reads_leftwards(text: str) -> bool:
    """Whether its first letter is of a right-to-left script."""
    directions = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def filled_in(template: str, blank: re.Pattern[str], words: str) -> str:
    """The line reads as the template's own words do, whatever the script of those filled in."""
    own, line = blank.sub("", template), blank.sub(lambda _: words, template)
    if any(map(str.isalpha, own)) and reads_leftwards(own) != reads_leftwards(line):
        return (_RIGHT_TO_LEFT_MARK if reads_leftwards(own) else _LEFT_TO_RIGHT_MARK) + line
    return line
