"""The spine: the title and the author, reading downwards, if the book is thick enough."""

from collections.abc import Iterator

from mazeprint.layout.book.cover.jacket import Jacket
from mazeprint.layout.items import WHITE, Box, Item, Text
from mazeprint.layout.look import SMALLEST_TEXT, Role
from mazeprint.messages import Message

_LEAST_PAGES = 80
_LETTERS = Role(30, 900)


def items(jacket: Jacket) -> list[Item]:
    """Capitals have no tails, so they fit a thinner spine. The author is the first to go."""
    matter = jacket.plan.design.matter
    if len(jacket.plan) < _LEAST_PAGES or not matter.title:
        return []
    both = "   ·   ".join(filter(None, (matter.title, matter.author)))
    for words in (both, both.upper(), matter.title, matter.title.upper()):
        if (text := _along(words, jacket)).size >= SMALLEST_TEXT:
            return [text]
    return []


def advice(jacket: Jacket) -> Iterator[Message]:
    if len(jacket.plan) < _LEAST_PAGES:
        yield Message("kdp_spine_too_few_pages", least=_LEAST_PAGES)
    elif jacket.plan.design.matter.title and not items(jacket):
        yield Message("kdp_spine_too_narrow")


def _along(words: str, jacket: Jacket) -> Text:
    safe, line = jacket.wrap.safe("spine"), jacket.look.line(words, _LETTERS)
    ink = Box(*line.ink).grown(0.001)
    size = min(jacket.look.size(_LETTERS), safe.width / ink.height, 0.9 * safe.height / ink.width)
    (x, y), (along, down) = safe.centre, ink.centre
    return Text(line, x + size * down, y - size * along, size, WHITE, angle=90)
