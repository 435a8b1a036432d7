"""A page that the user made, and its place on one of ours."""

import math
from collections.abc import Iterator
from dataclasses import replace

from mazeprint.boxes import Box, centred_box
from mazeprint.layout import paths
from mazeprint.layout.book import kdp
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.book.design import OwnPage
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import Group, Item
from mazeprint.layout.page.paper import Paper
from mazeprint.messages import Message

_ROUNDING = 0.2  # millimetres; the ink was found in pixels
_ALIKE = 0.005  # how far two sizes may differ and be the same


def items(own: OwnPage, binding: Binding, number: int, pages: int) -> list[Item]:
    if not own.ink:
        return []
    box = _place(own, binding, number, pages)
    art = own.art.within(box) if isinstance(own.art, Artwork) else replace(own.art, bounds=box)
    return [Group("own-page", (art,), clip=paths.rounded_box(_part(box, own.ink)))]


def advice(own: OwnPage, binding: Binding, number: int, pages: int) -> Iterator[Message]:
    paper, box = binding.setup.paper, _place(own, binding, number, pages)
    fitted = {"file": own.file, "width": round(paper[0]), "height": round(paper[1])}
    if _suits(own, paper):
        if box != _filling(own, paper):
            yield Message("kdp_own_page_in_margin", file=own.file)
    elif own.size:
        width, height = map(round, own.size)
        yield Message("own_page_other_size", own_width=width, own_height=height, **fitted)
    else:
        yield Message("own_page_other_proportions", **fitted)
    columns = own.art.columns if binding.kind == "kdp" and isinstance(own.art, Artwork) else None
    if columns and (shortfall := kdp.dpi_shortfall(columns, box)):
        yield Message("kdp_own_page_blurred", file=own.file, **shortfall)


def _aspect(own: OwnPage) -> float:
    art = own.art
    return art.aspect if isinstance(art, Artwork) else art.bounds.width / art.bounds.height


def _suits(own: OwnPage, paper: Paper) -> bool:
    """Whether it has the paper's size, or if it is a picture, the paper's proportions."""
    size = own.size or (_aspect(own) * paper[1], paper[1])
    return all(math.isclose(*lengths, rel_tol=_ALIKE) for lengths in zip(size, paper, strict=True))


def _filling(own: OwnPage, paper: Paper) -> Box:
    return Box(0, 0, *paper).fitted(_aspect(own))


def _place(own: OwnPage, binding: Binding, number: int, pages: int) -> Box:
    """The whole paper, or less where its ink would lie in a margin."""
    paper = binding.setup.paper
    box = _filling(own, paper)
    if not _suits(own, paper):
        allowed = binding.content_box(number, pages)
    elif binding.kind == "kdp":
        allowed = kdp.printable(paper, number, pages).grown(-_ROUNDING)
    else:
        return box
    if not own.ink or allowed.holds(ink := _part(box, own.ink)):
        return box
    scale = min(1, allowed.width / ink.width, allowed.height / ink.height)
    box = centred_box(*box.centre, scale * box.width, scale * box.height)
    ink = _part(box, own.ink)
    return box.moved(
        max(0, allowed.left - ink.left) - max(0, ink.right - allowed.right),
        max(0, allowed.top - ink.top) - max(0, ink.bottom - allowed.bottom),
    )


def _part(box: Box, shares: Box) -> Box:
    """The part of the box that is given in shares of its width and height."""
    left, top, right, bottom = shares
    part = Box(left * box.width, top * box.height, right * box.width, bottom * box.height)
    return part.moved(box.left, box.top)
