"""Errors and notes. Each has a stable code, some values, and one English sentence.

The sentences are in `data/messages`, and a kind of puzzle has its own in its folder. Their blanks
are those of `str.format`, with these additions:

    {text:quoted}       in quotation marks, and cut short if it is long; so is each of a list
    {option:flag}       wall_width as --wall-width
    {items}             a list, with commas; {items:and} or {items:or} joins the last by that word
    {items:;}           a list, with semicolons; {items: or } has that word between each two
    {count:page|pages}  the first word if the number, or the length of the list, is 1
"""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

_PACKAGE = Path(__file__).parent
_LONGEST_QUOTED = 40  # characters


class Message(str):
    """The English sentence, which also knows its code and values.

    A value is a number, a text, another message, or a list of those.
    """

    code: str
    values: Mapping[str, Any]
    places: tuple["Message", ...]  # what it is about, from the widest: "line 3: "
    hints: tuple["Message", ...]  # in brackets after it

    def __new__(cls, code: str, /, **values: Any) -> "Message":
        sentence = sentences()[code]
        quoted = {name for _, name, spec, _ in Formatter().parse(sentence) if spec == "quoted"}
        plain = {name: _plain(value, name in quoted) for name, value in values.items()}
        return _compose(code, plain, (), ())

    def __reduce__(self) -> tuple[Any, ...]:
        return _compose, (self.code, self.values, self.places, self.hints)

    def at(self, *places: "Message") -> "Message":
        return _compose(self.code, self.values, (*places, *self.places), self.hints)

    def with_hint(self, hint: "Message") -> "Message":
        return _compose(self.code, self.values, self.places, (*self.hints, hint))

    def with_texts(self, change: Callable[[str], str]) -> "Message":
        """The same message, with every text among its values changed, at any depth."""

        def changed(value: Any) -> Any:
            if isinstance(value, Message):
                return value.with_texts(change)
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            return change(value) if isinstance(value, str) else value

        values = {name: changed(value) for name, value in self.values.items()}
        return _compose(self.code, values, changed(self.places), changed(self.hints))


@cache
def sentences() -> dict[str, str]:
    """By their codes."""
    files = [*_PACKAGE.glob("data/messages/*.toml"), *_PACKAGE.glob("puzzles/*/messages.toml")]
    tables = (tomllib.loads(file.read_text("utf-8")) for file in sorted(files))
    return {code: sentence for table in tables for code, sentence in table.items()}


def _plain(value: Any, is_quoted: bool) -> Any:
    """As JSON can hold it, and no more of it than the sentence shows."""
    if isinstance(value, list | tuple):
        return tuple(_plain(item, is_quoted) for item in value)
    if is_quoted:
        text = str(value)
        return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"
    if hasattr(value, "item"):  # one of NumPy's numbers
        return value.item()
    return value if isinstance(value, str | int | float) else str(value)


def _compose(
    code: str, values: Mapping[str, Any], places: tuple[Message, ...], hints: tuple[Message, ...]
) -> Message:
    sentence = _Filler().vformat(sentences()[code], (), values)
    text = ": ".join([*places, sentence]) + "".join(f" ({hint})" for hint in hints)
    message = str.__new__(Message, text)
    message.code, message.values, message.places, message.hints = code, values, places, hints
    return message


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, several = format_spec.split("|")
            return one if (len(value) if isinstance(value, tuple) else value) == 1 else several
        if format_spec == "quoted":
            return ", ".join(map(repr, value)) if isinstance(value, tuple) else repr(value)
        if format_spec == "flag":
            return "--" + str(value).replace("_", "-")
        if not isinstance(value, tuple):
            return format(value, format_spec)
        items = list(map(str, value))
        if format_spec.startswith((";", " ")):
            return format_spec.replace(";", "; ").join(items)
        if format_spec and len(items) > 1:
            return f"{', '.join(items[:-1])} {format_spec} {items[-1]}"
        return ", ".join(items)
