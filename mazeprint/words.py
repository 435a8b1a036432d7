"""The page's own words. Each language has a file in `data/words`.

A kind of puzzle has its words in its own folder, with a table for each language.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = ("en", "fr", "de", "es", "pt", "ja", "zh-TW", "zh-CN")
NAME = re.compile(
    r"\{\s*(?:name|first)\s*\}", re.IGNORECASE
)  # stands for the child's, in a class set
_PACKAGE = Path(__file__).parent
_BLANK = re.compile(r"\{\w*\}")


class ChildName(NamedTuple):
    whole: str
    first: str  # or the one that they prefer

    def standing_for(self, blank: re.Match[str]) -> str:
        """What fills one of `NAME`'s blanks."""
        return self.first if "first" in blank[0].lower() else self.whole


def first_word(name: str) -> str:
    return name.split()[0].rstrip(",")


class Words(NamedTuple):
    """A word with a blank, {0}, is a template for `str.format`."""

    maze: str
    mazes: str
    instructions: str
    way: str
    which_way: str
    bridges: str
    start: str
    finish: str
    name: str
    date: str
    key: str
    keys: str
    level: str
    levels: str
    puzzle: str
    puzzles: str
    puzzle_on_page: str
    key_on_page: str
    in_key_file: str
    with_keys: str
    belongs_to: str
    contents: str
    certificate: str
    awarded_to: str
    awarded_for: str
    signed: str
    large_print: str
    of_puzzles: tuple[tuple[str, str], ...]  # each after its name; read them with `about`

    def by_name(self) -> dict[str, str]:
        return dict(zip(self._fields[:-1], self[:-1], strict=True)) | dict(self.of_puzzles)

    def reworded(self, own: Mapping[str, str]) -> "Words":
        texts = {name: _template(text) if _has_blank(name) else text for name, text in own.items()}
        return _words(self.by_name() | texts)

    def about(self, name: str, subject: str = "") -> str:
        """That word, with the subject in its blank if it is one that has a blank."""
        word = self.by_name()[name]
        return word.format(subject) if _has_blank(name) else word


@cache
def words_in(lang: str) -> Words:
    texts = tomllib.loads((_PACKAGE / "data" / "words" / f"{lang}.toml").read_text("utf-8"))
    for file in sorted(_PACKAGE.glob("puzzles/*/words.toml")):
        texts |= tomllib.loads(file.read_text("utf-8"))[lang]
    return _words(texts)


def _words(texts: dict[str, str]) -> Words:
    shared = {name: texts.pop(name) for name in Words._fields[:-1]}
    return Words(**shared, of_puzzles=tuple(texts.items()))


def _has_blank(name: str) -> bool:
    return "{0}" in words_in("en").by_name()[name]


def _template(text: str) -> str:
    """A user's wording for `str.format`. It gets a blank if it has none; other braces print."""
    if text and not _BLANK.search(text):
        text += " {}"
    parts = _BLANK.split(text)
    return "{0}".join(part.replace("{", "{{").replace("}", "}}") for part in parts)
