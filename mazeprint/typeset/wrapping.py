"""Fitting text to a width."""

import re
from collections.abc import Iterator

from mazeprint.frozen.characters import clusters
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line, shape

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"  # Chinese and Japanese break between characters
_CLOSING = "、。，．！？：；）」』》”ーっゃゅょッャュョ"
# What is read as one word: "ages 4-8", "4 to 8", "Volume II", "6 ans", "第2巻".
SERIES = r"vol\.?|volumen?|book|part|no\.|tome|livre|band|buch|teil|libro|tomo|livro"
_GRADED = "age[sd]?|grades?|levels?|âges?|niveaux?|ab|alter|stufen?|edad(?:es)?|idades?|n[ií]vel"
_SPELT = "(?-i:[IVX]+)|one|two|three|four|five|six|seven|eight|nine|ten"
_LABELLED = rf"\b(?:{SERIES}|{_GRADED}) (?:\d+ - \d+|(?:{_SPELT})\b|(?=\d))"
_NUMBERS = r"第?\d+(?:(?: ?[-–~〜～] ?(?<! - )| (?:to|à|a|bis) )\d+)?"
_UNIT = r" (?:years?|ans|jahren?|años|anos|and up|& up)\b|[歳才岁歲巻卷冊册集]|さい"
_PHRASE = f"{_LABELLED}|{_NUMBERS}(?:{_UNIT})?"
# It is slow to compile, and most pages wrap nothing.
_WORD = f"(?i)(?:(?:{_PHRASE}|[^ {_WIDE}])+|[{_WIDE}])[{_CLOSING}]* *| +"


def wrap(text: str, style: Style, ems: float) -> list[Line]:
    """As few lines as fit, broken between words where that is possible."""
    if (whole := shape(text, style)).width <= ems:
        return [whole]
    lines = [""]
    for word in _pieces(text, style, ems):
        if lines[-1] and shape((lines[-1] + word).rstrip(), style).width > ems:
            lines.append("")
        lines[-1] += word
    return [shape(line.strip(), style) for line in lines]


def wrap_evenly(text: str, style: Style, ems: float) -> list[Line]:
    """As `wrap`, with lines of about one length, which is how centred text looks best."""
    lines = wrap(text, style, ems)
    if len(lines) == 1:
        return lines
    longest_word = max(shape(word, style).width for word in words_of(text))
    even = max(longest_word, 1.1 * sum(line.width for line in lines) / len(lines))
    narrower = wrap(text, style, min(ems, even))
    return narrower if len(narrower) == len(lines) else lines


def words_of(text: str) -> list[str]:
    """The parts between which a line may break, each with the space after it."""
    return re.findall(_WORD, text)


def keeps_words_whole(lines: list[Line], text: str) -> bool:
    words = [word for line in lines for word in words_of(line.text)]
    return len(words) == len(words_of(text))


def _pieces(text: str, style: Style, ems: float) -> Iterator[str]:
    """Its words. A phrase that no line can hold parts at its spaces, and a word anywhere."""
    for word in words_of(text):
        if shape(word.rstrip(), style).width <= ems:
            yield word
        elif len(parts := re.findall("[^ ]+ *", word)) > 1:
            yield from (piece for part in parts for piece in _pieces(part, style, ems))
        else:
            yield from clusters(word)
