"""A block grid in a piece of source code. Nothing is executed."""

import re
from collections.abc import Sequence

from mazeprint.solving.squares.maze import check_size

Row = Sequence[str]
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_COMMENT = re.compile(rf"({_STRING})|(?:#|//)[^\n]*|/\*[^*]*\*/")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


def rows_in_code(text: str) -> list[Row]:
    """The longest list of rows in a piece of Python, JSON, C or Java."""
    code = _COMMENT.sub(lambda found: found[1] or "", text) if re.search(r"[\[({]", text) else ""
    run = max(_runs(code), key=lambda run: sum(map(len, run)), default=[])
    if all(re.fullmatch(rf"\s*(?:{_STRING}[\s,]*+)+", part) for part in run):
        strings = [string[1:-1] for part in run for string in re.findall(_STRING, part)]
        if len(strings) > 1 and (len(run) == 1 or len(strings) == len(run)):
            return list(strings)  # a string to a row
    if len(run) < 2 and not re.search(r"\[\s*\[", code):
        return []
    return [part.strip(", \t\r\n").split("," if "," in part else None) for part in run]


def _runs(code: str) -> list[list[str]]:
    """What the innermost brackets hold, grouped where only commas part one pair from the next."""
    runs: list[list[str]] = []
    read_to = 0
    for found in _INNERMOST.finditer(code):
        if not runs or code[read_to : found.start()].strip(", \t\r\n") not in ("", "list"):
            runs.append([])
        runs[-1].append(found[1])
        check_size(len(runs[-1]))
        read_to = found.end()
    return runs
