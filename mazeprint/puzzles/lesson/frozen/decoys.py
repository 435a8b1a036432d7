"""Wrong labels that are like a right one: plainly different ones, and the usual mistakes."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mazeprint.frozen.alphabets import RUDE, alphabet_of
from mazeprint.frozen.characters import clusters
from mazeprint.puzzles.lesson.frozen import supply

_NUMBER = re.compile("[1-9][0-9]{1,8}")
_DIGITS = "0123456789"
_NEAREST_WORDS = 6
_SPREAD = 40  # plain numbers to choose among
_CHANGES = 24  # of a word, to choose among
_STRIDE = 97  # a prime above the size of any alphabet, so that its steps meet every letter


class Decoys(NamedTuple):
    plain: tuple[str, ...]
    tricky: tuple[str, ...]


@lru_cache(maxsize=256)
def like(label: str) -> Decoys:
    """Decoys of the label's kind and length. A script that `supply` lacks has none."""
    if _NUMBER.fullmatch(label):
        return like_number(int(label), 10 ** (len(label) - 1), 10 ** len(label) - 1, 10)
    parts = clusters(label)
    return _like_word(label, parts) if len(parts) > 1 else _like_character(label)


def with_other_numbers(label: str) -> Decoys | None:
    """For a label such as 3/4, 0.25 or 5cm: its form, with the last two numbers changed."""
    parts = re.split("([0-9]{1,9})", label)
    if len(parts) == 1 or label.isdigit():
        return None
    head, *tail = ["".join(parts[:-4]), *parts[-4:]] if len(parts) > 3 else parts
    numbers, texts = tail[::2], tail[1::2]
    plain, tricky = list[str](), list[str]()
    for others in product(*map(_numbers_near, numbers, [head, *texts])):
        decoy = head + "".join(map(str.__add__, others, texts))
        if texts[0] == "/" and _is_proper(others) != _is_proper(numbers):
            continue
        (tricky if sum(map(str.__ne__, others, numbers)) == 1 else plain).append(decoy)
    return Decoys(tuple(plain or tricky), tuple(tricky))


def _numbers_near(digits: str, before: str) -> list[str]:
    """After a point or a colon they keep their length. None is a denominator of 1."""
    width = len(digits) if before.endswith((".", ",", ":")) else 1
    least = 2 if before == "/" else 0 if width > 1 or digits == "0" else 1
    most = (
        59 if before == ":" else 12 if before == "/" and len(digits) == 1 else 10 ** len(digits) - 1
    )
    near = range(max(least, int(digits) - 9), min(most, int(digits) + 9) + 1)
    return [str(number).zfill(width) for number in near]


def _is_proper(numbers: Sequence[str]) -> bool:
    return int(numbers[0]) < int(numbers[-1])


def number_text(number: int) -> str:
    return str(number).replace("-", "−")


def like_number(number: int, least: int, most: int, step: int) -> Decoys:
    """Decoys with as many digits, from `least` to `most`. `step` is that of its times table."""
    digits = len(str(abs(number)))
    smallest, largest = 10 ** (digits - 1) if digits > 1 else 0, 10**digits - 1
    low, high = (-largest, -max(smallest, 1)) if number < 0 else (smallest, largest)
    span = range(max(low, least), min(high, most) + 1)
    if len(span) < 8:  # as for 100 at the end of the tens
        span = range(max(low, number - 9), min(high, number + 9) + 1)
    turn = number // step
    slips = [number + off for off in (1, -1, 2, -2)] + [turn * (step - 1), turn * (step + 1)]
    slips.append(int(str(abs(number))[::-1]))
    # An odd stride that is no multiple of 5 meets every last digit.
    stride = len(span) // _SPREAD // 10 * 10 + 1 if len(span) > 10 * _SPREAD else 1
    plain = [other for other in span[::stride] if abs(other - number) > 2]
    tricky = [slip for slip in slips if slip in span and slip != number]
    return Decoys(tuple(map(number_text, plain)), tuple(map(number_text, tricky)))


def _like_character(label: str) -> Decoys:
    similar, family = _lookalikes_and_family(first := label[0])
    return Decoys(plain=_without(family, similar + first), tricky=_without(similar, first))


def _lookalikes_and_family(character: str) -> tuple[str, str]:
    """The characters that it is mistaken for, and all those of its kind."""
    if character in _DIGITS:
        return _lookalikes(character) + str((int(character) + 1) % 10), _DIGITS
    for symbols in (supply.SOLID_EMOJI, *supply.SYMBOLS):
        if character in symbols:
            return "", symbols
    if _is_emoji(character):
        similar = next((group for group in supply.EMOJI if character in group), "")
        return similar, "".join(supply.EMOJI)
    return _lookalikes(character), alphabet_of(character) if character.isalpha() else supply.SIGNS


def _is_emoji(character: str) -> bool:
    is_symbol = "\u2190" <= character <= "\u2bff" and character not in supply.SIGNS
    return is_symbol or "\U0001f000" <= character <= "\U0001ffff"


def _lookalikes(character: str) -> str:
    return "".join(group for group in supply.LOOKALIKES if character in group)


def _without(characters: Iterable[str], unwanted: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one for one in characters if one not in unwanted))


def _like_word(word: str, parts: list[str]) -> Decoys:
    """Real words where the supply has them, and otherwise the word with letters changed."""
    lower = word.lower()
    known = [other for other in supply.WORDS if len(other) == len(word) and other != lower]
    if not (word.isascii() and word.isalpha() and known):
        return Decoys(_changed(parts), _misspelled(parts))
    known.sort(key=lambda other: -_similarity(other, lower))
    cased = [
        other.upper() if word.isupper() else other.title() if word.istitle() else other
        for other in known
    ]
    nearest = min(_NEAREST_WORDS, len(cased) // 3)
    return Decoys(tuple(cased[max(nearest, len(cased) // 3) :]), tuple(cased[:nearest]))


def _similarity(one: str, other: str) -> int:
    in_place = sum(a == b for a, b in zip(one, other, strict=True))
    return 2 * in_place + len(set(one) & set(other)) + (one[0] == other[0])


def _changed(parts: list[str]) -> tuple[str, ...]:
    """Variants of a word with every other letter replaced, starting at the first."""
    pools = [like(part).plain if part[0].isalnum() else () for part in parts]
    return _decent(
        "".join(
            pool[(_STRIDE * turn + 3 * at) % len(pool)] if pool and at % 2 == 0 else part
            for at, (part, pool) in enumerate(zip(parts, pools, strict=True))
        )
        for turn in range(_CHANGES)
    )


def _misspelled(parts: list[str]) -> tuple[str, ...]:
    swaps = (
        [*parts[:at], parts[at + 1], parts[at], *parts[at + 2 :]] for at in range(len(parts) - 1)
    )
    return _decent(map("".join, swaps))


def _decent(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(word for word in words if not any(rude in word.lower() for rude in RUDE))
