"""A key in large print, whose route is darker than all else on it, even in grey."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from io import BytesIO

from mazeprint.layout.colors import darkened, shade_of
from mazeprint.layout.items import BLACK, Group, Ink, Item, Motif, Picture, Stamp, Text

_ROUTE, _OTHERS = 0.18, 0.5  # the lightest that the route may be, and the darkest that the rest may
# The groups that stay dark, but for their icons.
_ANSWERS = ("route", "collected", "order", "answers", "blanks")


def as_darkest(color: str) -> str:
    """As a route. A grey one turns black."""
    if len(set(bytes.fromhex(color[1:]))) == 1:
        return BLACK
    return darkened(color, _ROUTE)


def behind_route(items: Iterable[Item], is_answer: bool = False) -> tuple[Item, ...]:
    return tuple(_faded(item, is_answer) for item in items)


def _faded(item: Item, is_answer: bool) -> Item:
    match item:
        case Group():
            return replace(item, items=behind_route(item.items, is_answer or item.name in _ANSWERS))
        case Stamp():
            return replace(item, motif=_faded_motif(item.motif))
        case Ink() | Text() | Picture() if not is_answer:
            return _faded_part(item)
    return item


def _faded_motif(motif: Motif) -> Motif:
    return replace(motif, name=f"faded {motif.name}", items=tuple(map(_faded_part, motif.items)))


def _faded_part(part: Ink | Text | Picture) -> Ink | Text | Picture:
    if isinstance(part, Picture):
        return replace(part, content=_faded_pixels(part.content), media_type="image/png")
    if isinstance(part, Text):
        return replace(part, color=_pale(part.color))
    fill, stroke = (color and _pale(color) for color in (part.fill, part.stroke))
    return replace(part, fill=fill, stroke=stroke)


def _pale(color: str) -> str:
    return shade_of(color, 1 - _OTHERS)


@lru_cache(maxsize=8)
def _faded_pixels(content: bytes) -> bytes:
    from PIL import Image  # late, as few keys have a picture

    read = Image.open(BytesIO(content))
    picture = read.convert("RGBA" if read.has_transparency_data else "RGB")
    paler = [round(255 - (255 - value) * (1 - _OTHERS)) for value in range(256)]
    alpha = list(range(256)) if picture.mode == "RGBA" else []
    picture.point(3 * paler + alpha).save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
