"""Match: two to four heroes, each of which can reach one of the goals."""

import re
from collections import Counter
from typing import Annotated, Any, TypedDict

from pydantic import BeforeValidator

from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import refuses_loops, with_a_twist

_FEWEST, _MOST = 2, 4  # pairs
_BETWEEN_PAIRS = re.compile("[,，、;]")
_UNSEEN = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")  # a line drawing has no style or skin tone
_ENDS = ("start_icon", "finish_icon", "start_picture", "finish_picture")


def pictures_in(pairs: str) -> tuple[str, ...]:
    """Each hero and then its goal."""
    return tuple(clusters(_BETWEEN_PAIRS.sub("", pairs).replace(" ", "")))


def _pairs(given: Any) -> str:
    """Pairs with commas between them, however they were typed."""
    text = values.line(",".join(map(str, given)) if isinstance(given, list | tuple) else given)
    pictures, listed = pictures_in(text), _BETWEEN_PAIRS.split(text)
    lengths = {len(pictures_in(part)) for part in listed} - {0}
    is_paired = all(length % 2 == 0 for length in lengths) or lengths == {1}
    has_words = any(len(word) > 2 and word.isalpha() for word in re.findall(r"\w+", text))
    if has_words or not is_paired or len(pictures) not in range(2 * _FEWEST, 2 * _MOST + 1, 2):
        raise InputError("pairs_invalid", value=text, least=_FEWEST, most=_MOST)
    (commonest, times), *_ = Counter(_UNSEEN.sub("", one) for one in pictures).most_common()
    if times > 1:
        raise InputError("pairs_repeat_a_picture", picture=commonest)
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
    "match",
    5,
    MatchOptions,
    refuses=_refuses,
    fields={"routes": []},
    items_option="pairs",
    keeps_upright=True,
)
