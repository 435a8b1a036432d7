"""A plain list: two columns under any headings or none, or one column of words to spell."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from mazeprint.errors import InputError
from mazeprint.puzzles.lesson.columns import FIELD, PICTURE, Columns, below, heading_kind
from mazeprint.readers.name_rows import looks_like_title, unnumbered, words
from mazeprint.readers.tables import Row

# Over a list of pairs, one of these makes a row the headings.
_PAIR_HEADINGS = {
    *words("term definition meaning translation vocabulary vocab keyword synonym antonym opposite"),
    *words("plural singular infinitive symbol formula abbreviation clue prompt description"),
    *words("terme signification traduction vocabulaire begriff bedeutung übersetzung vokabel"),
    *words("término definición significado traducción vocabulario termo definição tradução"),
    *words("english spanish french german italian portuguese latin chinese japanese russian welsh"),
    *words(
        "arabic dutch polish irish anglais français espagnol allemand englisch deutsch spanisch"
    ),
    *words("französisch latein inglés español francés alemán português espanhol italiano"),
    *words("単語 意味 英語 日本語 用語 單字 单词 意思 英文 中文 詞語 词语 釋義 释义"),
}
# These may as well be words to learn, so they count only if the whole row is of them.
_VAGUE_HEADINGS = {
    *words("word phrase sentence example front back side q a b picture image name number match"),
    *words("country state capital city animal baby sound young home element event date year"),
    *words("person author book present past tense verb noun adjective my our the"),
    *words("mot wort palabra palavra pays land país capitale hauptstadt column item value sum"),
}
_LIST_HEADINGS = {
    *words("spelling word list vocabulary vocab term homework mot wort wörter palabra palavra")
}
# Between a word and its meaning, in one cell. Between numbers, a dash is a minus.
_BETWEEN = (" = ", r"(?<!\d) [-–—] | [-–—] (?!\d)", ": ", "=", "：", " → ")
_SETTING, _MARKUP = re.compile("#[a-z ]+:.*"), re.compile("<[^<>]*>")
_FORM = re.compile(":$|___")  # as in "Name: ____"
_NOT = re.compile("(not|non|no|pas|nicht|keine?|não)[ -]", re.IGNORECASE)
_TOP = 3  # rows, among which are any title and headings
# What every cell of a column may be, and its heading is not.
_TRAITS: tuple[Callable[[str], object], ...] = (
    re.compile("[0-9]").search,
    re.compile("[?？]$").search,
    PICTURE.fullmatch,
    lambda text: max(text, default="") > "\u036f",  # of another script, or an emoji
)


def plain_list(rows: list[Row], has_commas: bool) -> Columns:
    rows = _parted(_as_cards(_unfolded(rows)), has_commas)
    if len(used := _used_columns(rows)) not in (1, 2):
        raise InputError("lesson_no_headings", FIELD)
    while rows[1:] and _is_title(rows, used):
        rows = rows[1:]
    if not _is_header(rows, used):
        return Columns(None, _without_numbering(rows, used[0]), used[:1], used[1:], [])
    header, body = rows[0], _without_numbering(below(rows[0], rows), used[0])
    unused = tuple(filter(None, header.fields[used[-1] + 1 :]))
    if used[1:] and _NOT.match(header.field(used[1])):  # as in "Nouns, Not nouns"
        return Columns(header, body, [], used[:1], used[1:], unused)
    return Columns(header, body, used[:1], used[1:], [], unused)


def _unfolded(rows: list[Row]) -> list[Row]:
    """A list on one line as a row for each item: "cat, dog, sun" or "cat,gato;dog,perro"."""
    if len(rows) != 1 or len(rows[0].filled) < _TOP:
        return rows
    cells = rows[0].filled
    if all(cell.count(",") == 1 for cell in cells):
        return [Row(rows[0].line, [*map(str.strip, cell.split(","))]) for cell in cells]
    return [Row(rows[0].line, [cell]) for cell in cells]


def _as_cards(rows: list[Row]) -> list[Row]:
    """Flashcards begin with settings, such as "#tags column:3" and "#html:true"."""
    settings = [
        row.field(0) for row in takewhile(lambda row: _SETTING.fullmatch(row.field(0)), rows)
    ]
    tags = {
        int(one.partition(":")[2]) - 1 for one in settings if re.search(r" column:[0-9]{1,2}$", one)
    }

    def shown(text: str) -> str:
        return (
            " ".join(html.unescape(_MARKUP.sub("", text.replace("<br>", " "))).split())
            if "#html:true" in settings
            else text
        )

    cards = (
        replace(row, fields=[shown(text) for at, text in enumerate(row.fields) if at not in tags])
        for row in rows[len(settings) :]
    )
    return [row for row in cards if row.filled]


def _parted(rows: list[Row], has_commas: bool) -> list[Row]:
    """Lines such as "perro - dog" as two cells. A comma in some of them is part of the meaning."""
    for mark in _BETWEEN:
        marked = [row for row in rows if re.search(mark, row.filled[0])]
        is_whole = [len(row.filled) == 1 for row in marked]
        if len(marked) > max(1, len(rows) - _TOP) and (any if has_commas else all)(is_whole):
            halves = ((row, re.split(mark, ", ".join(row.filled), maxsplit=1)) for row in rows)
            return [replace(row, fields=[*map(str.strip, two)]) for row, two in halves]
    return rows


def _used_columns(rows: list[Row]) -> list[int]:
    """Those that most rows fill. Of more, the two with known headings, or after a count of rows."""
    width = max((len(row.fields) for row in rows), default=0)
    used = [at for at in range(width) if 2 * sum(bool(row.field(at)) for row in rows) >= len(rows)]
    pairs = [[at for at, text in enumerate(row.fields) if text] for row in rows if row.filled[1:]]
    is_headed = pairs and rows[0].filled[1:] and _words_in(rows[0], pairs[0]) <= _PAIR_HEADINGS
    if len(used) == 1 and (pairs[1:] or is_headed):  # most rows lack one of the two
        return pairs[0][:2]
    if len(used) < 3:
        return used
    numbers = [text for row in rows if re.fullmatch("[0-9]+[.)]?", text := row.field(used[0]))]
    if len(used) == 3 and numbers[1:] and _count_up(numbers):
        return used[1:]
    headed = ([at for at in used if _has_known_headings(row, [at])] for row in rows[:_TOP])
    return next((some for some in headed if len(some) == 2), used)


def _count_up(texts: list[str]) -> bool:
    return all(re.match(rf"\W?{number}\b", text) for number, text in enumerate(texts, 1))


def _without_numbering(rows: list[Row], column: int) -> list[Row]:
    """Where every row begins with its number, or with a bullet."""
    texts = [row.field(column) for row in rows]
    is_bulleted = all(text.startswith(("- ", "* ", "•")) for text in texts)
    if any(unnumbered(text) == text for text in texts) or not (is_bulleted or _count_up(texts)):
        return rows
    return [
        replace(row, fields=[*row.fields[:column], unnumbered(text), *row.fields[column + 1 :]])
        for row, text in zip(rows, texts, strict=True)
    ]


def _is_title(rows: list[Row], used: list[int]) -> bool:
    first, text = rows[0], rows[0].filled[0]
    is_label = looks_like_title(first) or bool(re.search("[0-9]", unnumbered(text)))
    if len(used) == 1:
        rest = [row.filled[0] for row in rows[1:]]
        is_unnumbered = text == unnumbered(text) and any(
            re.match("1[.)] ?[^0-9]", one) for one in rest[:_TOP]
        )
        stands_out = text[0].isupper() and not any(" " in one for one in rest[_TOP:] or rest)
        is_phrase = " " in unnumbered(text) and (is_label or stands_out)
        return bool(is_unnumbered or is_phrase or any(map(_FORM.search, [text, *rest[:1]])))
    is_over_headings = any(_has_known_headings(row, used) for row in rows[1:_TOP])
    return not all(map(first.field, used)) or (is_label and is_over_headings)


def _words_in(row: Row, used: list[int]) -> set[str]:
    """In the singular, and without numbers."""
    found = (word for at in used for word in words(row.field(at)) if not word.isdigit())
    return {word if word in _PAIR_HEADINGS else word.removesuffix("s") for word in found}


def _has_known_headings(row: Row, used: list[int]) -> bool:
    found = _words_in(row, used)
    unknown = found - _PAIR_HEADINGS - _VAGUE_HEADINGS - _LIST_HEADINGS
    is_short = len(used) > 1 and all(len(row.field(at).split()) <= 2 for at in used)
    return bool(
        found and (all(map(heading_kind, unknown)) or (is_short and found & _PAIR_HEADINGS))
    )


def _is_header(rows: list[Row], used: list[int]) -> bool:
    """Whether the first row is of words that head columns, or is unlike all the rest."""
    first, *rest = rows
    if len(used) == 1:
        return bool(_words_in(first, used) & _LIST_HEADINGS)
    is_capitalised = not any(first.field(at)[:1].islower() for at in used)

    def stands_out(at: int) -> bool:
        heading, cells = first.field(at), [row.field(at) for row in rest if row.field(at)]
        return len(cells) >= _TOP and (
            any(all(map(has, cells)) and not has(heading) for has in _TRAITS)
            or (is_capitalised and heading[0].isupper() and all(one[0].islower() for one in cells))
            or 2 * len(heading.split()) + 1 < min(len(cell.split()) for cell in cells)
        )

    return _has_known_headings(first, used) or any(map(stands_out, used))
