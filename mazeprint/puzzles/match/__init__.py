"""Match: two to four heroes, each of which can reach one of the goals."""

from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator

from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import refuses_loops, with_a_twist

FEWEST_PAIRS, MOST_PAIRS = 2, 4
_BETWEEN_PAIRS = ",，、; "
_ENDS = ("start_icon", "finish_icon", "start_picture", "finish_picture")


def pictures_in(pairs: str) -> tuple[str, ...]:
    """Each hero and then its goal."""
    return tuple(one for one in clusters(pairs) if one not in _BETWEEN_PAIRS)


def _pairs(given: Any) -> str:
    """Pairs with commas between them, however they were typed."""
    text = values.line(",".join(map(str, given)) if isinstance(given, list | tuple) else given)
    pictures, listed = pictures_in(text), list(map(pictures_in, values.listed(text)))
    is_paired = len(pictures) % 2 == 0 and len(set(map(len, listed))) == 1
    if not (is_paired and FEWEST_PAIRS <= len(pictures) // 2 <= MOST_PAIRS):
        raise InputError("pairs_invalid", value=text, least=FEWEST_PAIRS, most=MOST_PAIRS)
    for place, picture in enumerate(plain := [one[0] if len(one) < 3 else one for one in pictures]):
        if picture in plain[:place]:
            raise InputError("pairs_repeat_a_picture", picture=pictures[place])
    return ",".join(map(str.__add__, pictures[::2], pictures[1::2]))


class MatchOptions(Options):
    pairs: Annotated[str, BeforeValidator(_pairs)] | None = option(
        None,
        "EMOJI",
        "Two to four heroes, each with the goal that it reaches, as in 🐰🥕,🐶🦴,🐭🧀.",
        max_length=200,
    )


class Keywords(TypedDict, total=False):
    pairs: str | list[str] | None


def _refuses(name: str, value: Any) -> Message | None:
    if name in _ENDS and value:
        return Message("match_has_its_own_ends", option=name)
    if (name == "exit" and value) or (name, value) == ("entrance", "center"):
        return Message("match_has_no_exit", option=name)
    return refuses_loops(name, value)


KIND = with_a_twist(
    "match", 5, MatchOptions, refuses=_refuses, fields={"routes": []}, items_option="pairs"
)
