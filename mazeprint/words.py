"""The page's own words. Each language has a file in `data/words`."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

LANGUAGES = ("en", "fr", "de", "es", "pt", "ja", "zh-TW", "zh-CN")
NAME = re.compile(r"\{\s*name\s*\}", re.IGNORECASE)  # stands for the child's, in a class set
_FOLDER = Path(__file__).parent / "data" / "words"
_BLANK = re.compile(r"\{\w*\}")


class Words(NamedTuple):
    """A word with a blank, {0}, is a template for `str.format`."""

    maze: str
    mazes: str
    instructions: str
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
    # A lesson's title, and the rule that its instruction states.
    find: str
    find_rule: str
    list_rule: str
    alphabet: str
    alphabet_rule: str
    count_by: str
    count_back: str
    count_rule: str
    multiples: str
    multiples_rule: str
    spell: str
    spell_rule: str
    moves: str
    add: str
    subtract: str
    times: str
    divide: str
    question_rule: str

    def reworded(self, own: Mapping[str, str]) -> "Words":
        return self._replace(
            **{name: _template(text) if _has_blank(name) else text for name, text in own.items()}
        )

    def about(self, name: str, subject: str) -> str:
        """That word, with the subject in its blank if it is one that has a blank."""
        word: str = getattr(self, name)
        return word.format(subject) if _has_blank(name) else word


@cache
def words_in(lang: str) -> Words:
    return Words(**tomllib.loads((_FOLDER / f"{lang}.toml").read_text("utf-8")))


def _has_blank(name: str) -> bool:
    return "{0}" in getattr(words_in("en"), name)


def _template(text: str) -> str:
    """A user's wording for `str.format`. It gets a blank if it has none; other braces print."""
    if text and not _BLANK.search(text):
        text += " {}"
    parts = _BLANK.split(text)
    return "{0}".join(part.replace("{", "{{").replace("}", "}}") for part in parts)
