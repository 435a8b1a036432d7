"""A small kind of puzzle to copy from: add up the coins on the way.

test_kinds.py adds it to a copy of the package, as `puzzles/coins`.
"""

from typing import TypedDict

from mazeprint.messages import Message
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import Kind


class CoinOptions(Options):
    coin_value: int | None = option(None, "NUMBER", "What a coin is worth. Default: 1.", ge=1)


class Keywords(TypedDict, total=False):
    coin_value: int | None


def _refuses(name, value):
    return Message("coins_need_one_way") if name == "loops" and value else None


KIND = Kind("coins", number=65, options=CoinOptions, refuses=_refuses, fields={"coins": []})
