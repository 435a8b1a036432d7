"""A lesson as it is typed, such as count:5,10,15.

An ID holds the fingerprint of the `Lesson`, so a text that is accepted must always give the same.
"""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from string import ascii_letters, digits
from typing import Any

from mazeprint.errors import InputError
from mazeprint.frozen.alphabets import ALPHABETS
from mazeprint.frozen.characters import clusters
from mazeprint.options import values
from mazeprint.puzzles.lesson.frozen.decoys import number_text
from mazeprint.puzzles.lesson.frozen.lesson import Lesson
from mazeprint.words import NAME

MAX_LETTERS, MAX_ITEMS, LONGEST_ITEM = 60, 50, 40
MAX_NUMBER, MAX_TOTAL, MAX_TABLE = 1_000_000, 10_000, 1000
LEAST_TOTAL = 5  # below it there are fewer than ten different sums
EXAMPLES = {
    "find": "b",
    "alphabet": "a-m",
    "count": "3,6,9",
    "multiples": "7",
    "spell": "cat,dog",
    "add": "20",
    "subtract": "20",
    "times": "7",
    "divide": "7",
}
_QUOTES = "\"'“”„‘’«»「」"
_ANY_NAME = "Name"
# As Chinese and Japanese keyboards type them.
_FULL_WIDTH = {ord(plain) + 0xFEE0: plain for plain in ascii_letters + digits + "-"}


def checked(value: Any) -> str:
    """Check a lesson and return it as typed, so that it can be written back to a book file."""
    read(NAME.sub(_ANY_NAME, text := values.line(value)))
    return text


def read(text: str) -> Lesson:
    typed, *rest = re.split("[:：=]", text.translate(_FULL_WIDTH), maxsplit=1)
    kind = values.choice(typed, EXAMPLES)
    terms = [term.strip() for term in re.split("[,;，；、]", "".join(rest)) if term.strip()]
    if blank := re.search(r"\{\w*\}", text):
        raise InputError("lesson_blank_unknown", blank=blank[0])
    if not terms and kind != "alphabet":
        raise InputError("lesson_needs_terms", example=_example(kind))
    return _READERS[kind](kind, terms)


def _example(kind: str) -> str:
    return f"{kind}:{EXAMPLES[kind]}"


def _find(kind: str, terms: list[str]) -> Lesson:
    words = (word.replace("\ufe0f", "") for term in terms for word in term.split())
    items = tuple(dict.fromkeys(item for word in words for item in _items_in(word)))
    if len(items) > MAX_ITEMS or max(map(len, items)) > LONGEST_ITEM or not all(items):
        raise InputError("lesson_too_many_items", most=MAX_ITEMS, longest=LONGEST_ITEM)
    return Lesson(kind, tuple(sorted(items)), shown=" / ".join(items))


def _items_in(word: str) -> list[str]:
    """A range of numbers or letters, or one item without any quotation marks round it."""
    word = re.sub(f"^[{_QUOTES}](.+)[{_QUOTES}]$", r"\1", word)
    if ends := re.fullmatch("([0-9]{1,4})[-–]([0-9]{1,4})", word):
        first, last = sorted(map(int, ends.groups()))
        return list(map(str, range(first, last + 1)))
    return _letters_in(word) if re.fullmatch(r"[^\W\d][-–][^\W\d]", word) else [word]


def _alphabet(kind: str, terms: list[str]) -> Lesson:
    letters = [letter for term in terms or ["a-z"] for letter in _letters_in(term)]
    if len({letter.casefold() for letter in letters}) < len(letters):
        raise InputError("lesson_letter_twice")
    shown = f"{', '.join(letters[:3])} … {letters[-1]}" if len(letters) > 5 else ", ".join(letters)
    return Lesson(kind, _sequence(letters), shown=shown)


def _letters_in(term: str) -> list[str]:
    """A range, which may run backwards, or one letter."""
    ends = [end.strip() for end in re.split("[-–]", term)]
    if len(ends) == 1 and len(clusters(term)) <= 2:  # as in ch
        return ends
    for alphabet in map(list, ALPHABETS):
        if len(ends) == 2 and set(ends) <= set(alphabet):
            first, last = map(alphabet.index, ends)
            return alphabet[first : last + 1] or alphabet[last : first + 1][::-1]
    raise InputError("lesson_range_invalid", value=term)


def _spell(kind: str, terms: list[str]) -> Lesson:
    letters = [letter for word in terms for letter in clusters(word) if letter[0].isalnum()]
    return Lesson(kind, _sequence(letters), shown=", ".join(terms))


def _sequence(letters: list[str]) -> tuple[str, ...]:
    if not 2 <= len(letters) <= MAX_LETTERS:
        raise InputError("lesson_letter_count", most=MAX_LETTERS, letters=len(letters))
    return tuple(letters)


def _count(kind: str, terms: list[str]) -> Lesson:
    """Read a count. One that runs down passes nought only if the numbers given do."""
    numbers = [_whole(term, -MAX_NUMBER) for term in terms if term.strip(".…")]
    steps = {after - before for before, after in pairwise(numbers)}
    if not steps:
        raise InputError("lesson_count_needs_step")
    if len(steps) > 1 or 0 in steps:
        raise InputError("lesson_count_uneven" if len(steps) > 1 else "lesson_count_step_zero")
    (step,) = steps
    goes_below = (1,) if step < 0 and numbers[-1] < 0 else ()
    begun = [numbers[0] + turn * step for turn in range(3)]
    shown = ", ".join(number_text(n) for n in begun if n >= 0 or min(numbers) < 0)
    return Lesson(kind, numbers=(numbers[0], step, *goes_below), shown=f"{shown} …")


def _multiples(kind: str, terms: list[str]) -> Lesson:
    if (table := _one_number(kind, terms, MAX_TABLE)) < 2:
        raise InputError("lesson_multiples_of_one" if table else "lesson_multiples_of_zero")
    return Lesson(kind, numbers=(table,), shown=str(table))


def _within(kind: str, terms: list[str]) -> Lesson:
    if (total := _one_number(kind, terms, MAX_TOTAL)) < LEAST_TOTAL:
        raise InputError("lesson_total_too_low", total=total, least=LEAST_TOTAL)
    return Lesson(kind, numbers=(total,))


def _tables(kind: str, terms: list[str]) -> Lesson:
    tables: set[int] = set()
    for term in terms:
        ends = [_whole(end, 1, MAX_TABLE) for end in re.split("[-–]", term, maxsplit=1)]
        tables.update(range(min(ends), max(ends) + 1))
    return Lesson(kind, numbers=tuple(sorted(tables)))


def _one_number(kind: str, terms: list[str], most: int) -> int:
    if len(terms) > 1:
        raise InputError("lesson_needs_one_number", example=_example(kind))
    return _whole(terms[0], 0, most)


def _whole(term: str, least: int, most: int = MAX_NUMBER) -> int:
    text = unicodedata.normalize("NFKC", term).replace("−", "-").strip().rstrip(".")
    if not re.fullmatch("-?[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise InputError("lesson_number_out_of_range", value=term, least=least, most=most)
    return int(text)


_READERS: dict[str, Callable[[str, list[str]], Lesson]] = {
    "find": _find,
    "alphabet": _alphabet,
    "count": _count,
    "multiples": _multiples,
    "spell": _spell,
    "add": _within,
    "subtract": _within,
    "times": _tables,
    "divide": _tables,
}
