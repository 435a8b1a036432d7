"""A lesson as it is typed, such as count:5,10,15.

An ID holds the fingerprint of the `Lesson`, so a text that is accepted must always give the same.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from string import ascii_letters, digits
from typing import Any

from mazeprint.errors import InputError
from mazeprint.frozen.alphabets import ALPHABETS
from mazeprint.frozen.characters import clusters
from mazeprint.options import values
from mazeprint.puzzles.lesson.frozen.decoys import number_text
from mazeprint.puzzles.lesson.frozen.lesson import SUM_KINDS, Lesson
from mazeprint.words import NAME

MAX_LETTERS, MAX_ITEMS, LONGEST_ITEM = 200, 50, 40
MAX_NUMBER, MAX_TOTAL, MAX_TABLE = 1_000_000, 10_000, 1000
# Of a lesson's one number. Below the first there are too few different sums.
_LIMITS = dict.fromkeys(("add", "subtract"), (5, MAX_TOTAL)) | {
    "integers": (5, 1000),
    "fractions": (4, 100),
}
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
    "integers": "20",
    "fractions": "12",
    **dict.fromkeys(("decimals", "percent", "equations", "time"), ""),
}
_NEED_NO_TERMS = ("alphabet", "integers", "fractions")
_NEXT_SUM = re.compile(r"\s*[+＋\s]\s*(?=[a-z]{3})", re.IGNORECASE)  # in a link, + is a space
_WRONG = re.compile(r"[\s,;，；、]+wrong ?[:：=]", re.IGNORECASE)
_SPANISH = tuple(letters.replace("no", "nño").replace("NO", "NÑO") for letters in ALPHABETS[:2])
_QUOTES = "\"'“”„‘’«»「」"
_ANY_NAME = "Name"
_SHOWN = 3  # right items of a list, as examples
# As Chinese and Japanese keyboards type them.
_FULL_WIDTH = {ord(plain) + 0xFEE0: plain for plain in ascii_letters + digits + "-"}


def checked(value: Any) -> str:
    """Check a lesson and return it as typed, so that it can be written back to a book file."""
    read(NAME.sub(_ANY_NAME, text := values.line(value)))
    return text


def read(text: str, lang: str = "en") -> Lesson:
    if blank := re.search(r"\{\w*\}", text):
        raise InputError("lesson_blank_unknown", blank=blank[0])
    text = text.translate(_FULL_WIDTH).strip()
    if text.lower().startswith(SUM_KINDS) and len(sums := _NEXT_SUM.split(text)) > 1:
        return _mixed([_one(*_kind_and_rest(one), lang) for one in sums])
    return _one(*_kind_and_rest(text), lang)


def _kind_and_rest(text: str) -> tuple[str, str]:
    typed, *rest = re.split("[:：=]", text, maxsplit=1)
    return values.choice(typed, EXAMPLES), "".join(rest)


def _one(kind: str, rest: str, lang: str) -> Lesson:
    terms = _terms(rest)
    if not EXAMPLES[kind]:
        if terms:
            raise InputError("lesson_takes_no_terms", kind=kind)
        return Lesson(kind)
    if not terms and kind not in _NEED_NO_TERMS:
        raise InputError("lesson_needs_terms", example=_example(kind))
    if kind == "alphabet":
        return _alphabet(terms or ["a-z"], is_spanish=lang == "es" and "ñ" not in rest.lower())
    if kind == "find":
        return _find(*map(_terms, _WRONG.split(rest, maxsplit=1)))
    return _READERS[kind](kind, terms or [EXAMPLES[kind]])


def _terms(text: str) -> list[str]:
    return [term.strip() for term in re.split("[,;，；、]", text) if term.strip()]


def _example(kind: str) -> str:
    return f"{kind}:{EXAMPLES[kind]}"


def _mixed(lessons: list[Lesson]) -> Lesson:
    if other := next((one for one in lessons if not one.has_questions), None):
        raise InputError("lesson_not_sums", kind=other.kind)
    parts = sorted(set(lessons), key=lambda one: (one.kind, one.numbers))
    return Lesson("mixed", parts=tuple(parts)) if len(parts) > 1 else parts[0]


def _find(terms: list[str], wrong_terms: list[str] | None = None) -> Lesson:
    items = _items(terms)
    shown = (", " if any("/" in item for item in items) else " / ").join(items)
    if wrong_terms is None:
        return Lesson("find", tuple(sorted(items)), shown=shown)
    wrong = _items(wrong_terms)
    if both := [item for item in items if item in wrong]:
        raise InputError("lesson_term_right_and_wrong", text=both[0])
    return of_list(items, wrong)


def of_list(right: Sequence[str], wrong: Iterable[str]) -> Lesson:
    shown = ", ".join(right[:_SHOWN])
    return Lesson("list", tuple(sorted(right)), wrong=tuple(sorted(wrong)), shown=shown)


def _items(terms: list[str]) -> tuple[str, ...]:
    if not terms:
        raise InputError("lesson_needs_terms", example="find:🐻,🍌 wrong:🐱,🐸")
    words = (word.replace("\ufe0f", "") for term in terms for word in term.split())
    items = tuple(dict.fromkeys(item for word in words for item in _items_in(word)))
    if len(items) > MAX_ITEMS or max(map(len, items)) > LONGEST_ITEM or not all(items):
        raise InputError("lesson_too_many_items", most=MAX_ITEMS, longest=LONGEST_ITEM)
    return items


def _unquoted(word: str) -> str:
    return re.sub(f"^[{_QUOTES}](.+)[{_QUOTES}]$", r"\1", word)


def _items_in(word: str) -> list[str]:
    """A range of numbers or letters, or one item without any quotation marks round it."""
    word = _unquoted(word)
    if ends := re.fullmatch("([0-9]{1,4})[-–]([0-9]{1,4})", word):
        first, last = sorted(map(int, ends.groups()))
        return list(map(str, range(first, last + 1)))
    return _letters_in(word) if re.fullmatch(r"[^\W\d][-–][^\W\d]", word) else [word]


def _alphabet(terms: list[str], is_spanish: bool) -> Lesson:
    letters = [letter for term in terms for letter in _letters_in(term, is_spanish)]
    if len({letter.casefold() for letter in letters}) < len(letters):
        raise InputError("lesson_letter_twice")
    shown = f"{', '.join(letters[:3])} … {letters[-1]}" if len(letters) > 5 else ", ".join(letters)
    return Lesson("alphabet", _sequence(letters), shown=shown)


def _letters_in(term: str, is_spanish: bool = False) -> list[str]:
    """A range, which may run backwards, or one letter."""
    ends = [end.strip() for end in re.split("[-–]", term)]
    if len(ends) == 1 and len(clusters(term)) <= 2:  # as in ch
        return ends
    for alphabet in map(list, _SPANISH + ALPHABETS if is_spanish else ALPHABETS + _SPANISH):
        if len(ends) == 2 and set(ends) <= set(alphabet):
            first, last = map(alphabet.index, ends)
            return alphabet[first : last + 1] or alphabet[last : first + 1][::-1]
    raise InputError("lesson_range_invalid", value=term)


def of_spelling(terms: list[str]) -> Lesson:
    """Every character that the instructions show has a box, but for the spaces."""
    typed = (_unquoted(term.removesuffix("...").removesuffix("…")) for term in terms)
    terms = [term for term in typed if any(map(str.isalnum, term))]
    entries = terms if terms[1:] else "".join(terms).split()
    words = tuple(tuple(clusters(word.replace("’", "'").replace(" ", ""))) for word in entries)
    return Lesson("spell", _sequence([*chain(*words)]), shown=", ".join(terms), words=words)


def without_punctuation(lesson: Lesson) -> Lesson:
    """A spelling list as board 0 has it."""
    words = [tuple(letter for letter in word if letter[0].isalnum()) for word in lesson.words]
    return (
        replace(lesson, items=(*chain(*words),), words=(*filter(None, words),)) if words else lesson
    )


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
    least, most = _LIMITS[kind]
    if (total := _one_number(kind, terms, most)) < least:
        raise InputError("lesson_total_too_low", total=total, least=least)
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
    "count": _count,
    "multiples": _multiples,
    "spell": lambda _kind, terms: of_spelling(terms),
    **dict.fromkeys(_LIMITS, _within),
    "times": _tables,
    "divide": _tables,
}
