"""The playful cover's lettering. Shadows are solid, since KDP allows nothing see-through."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazeprint.boxes import Box, around
from mazeprint.layout import paths
from mazeprint.layout.book.cover.sky import gradient
from mazeprint.layout.book.volume import NUMBERED
from mazeprint.layout.colors import lightness
from mazeprint.layout.items import WHITE, Group, Ink, Item, Path, Text
from mazeprint.layout.lettering import large_text
from mazeprint.layout.look import FINEST_LINE, Look, Role

_YELLOW = "#ffd43b"
_PALE = 0.58  # white letters would not stand out on a lighter colour
_WIDER = 1.6  # the most that a short line of a title is enlarged
_ASIDE = 0.8  # the size of a line that only numbers the volume
_EDGE, _RIM, _DROP = 0.15, 0.25, 0.06  # in ems: a title's outline, the white round it, its depth


class Palette(NamedTuple):
    color: str  # the cover's own
    deep: str  # the same, for outlines
    letters: Sequence[tuple[str, str]]  # the top and the bottom of a title's lines, in turn

    @property
    def on_color(self) -> str:
        """For words on the cover's colour."""
        return self.deep if lightness(self.color) > _PALE else WHITE


def headline(
    text: str, role: Role, box: Box, palette: Palette, look: Look, tilt: float = 0
) -> list[Item]:
    """A title of solid letters with two outlines, turned by `tilt` degrees."""
    rise = abs(math.sin(math.radians(tilt))) * box.width
    inner = box.inset(top=rise / 4, bottom=rise / 4).grown(-0.04 * min(box.width, box.height))
    # A lower box gives fewer lines, which may make the larger block.
    wrapped = (large_text(text, role, inner.band(0, share), look) for share in (1, 0.7, 0.45))
    blocks = (
        [*_filling([one for one in some if one.bounds.width], inner, look)] for some in wrapped
    )
    block = max(blocks, key=lambda lines: sum(line.size**1.5 * line.bounds.width for line in lines))
    lines = [_turned(line, box, tilt) for line in block]
    shapes = [line.outlined().path for line in lines]
    items: list[Item] = [
        Ink(shape.placed(1, 0, drop * line.size), color, color, width * line.size)
        for color, width in ((WHITE, _RIM), (palette.deep, _EDGE))
        for line, shape in zip(lines, shapes, strict=True)
        for drop in (_DROP, _DROP / 2, 0)
    ]
    items += [Ink(_closed(shapes, min(one.size for one in lines)), palette.deep)] if lines else []
    for turn, (line, shape) in enumerate(zip(lines, shapes, strict=True)):
        top, bottom = palette.letters[turn % len(palette.letters)]
        shading = gradient(line.bounds.band(0.3, 1), top, bottom, 16)
        items += [replace(line, color=top), Group("shading", tuple(shading), clip=shape)]
    return items


def _closed(shapes: list[Path], em: float) -> Path:
    """The letters with all the holes in and between them, where the white would show as specks."""
    from mazeprint.layout.scene.cutouts import outline, rings_of, solid  # late, for Shapely

    return outline(solid(rings_of(paths.joined(*shapes)), _EDGE * em / 2).buffer(-0.03 * em))


def _filling(lines: list[Text], box: Box, look: Look) -> Iterator[Text]:
    """The lines set close, with the short ones larger, so that they make a block."""
    if not lines:
        return
    widest = max(line.bounds.width for line in lines)
    sizes = [line.size * _enlargement(line, widest) for line in lines]
    # A tail may hang between the letters of the next line.
    depths = [0.1 + max(0.6 * line.line.ink.bottom, 0.04) for line in lines[:-1]]
    depths.append(lines[-1].line.ink.bottom)
    heights = [(depth - line.line.ink.top) for line, depth in zip(lines, depths, strict=True)]
    total = sum(size * height for size, height in zip(sizes, heights, strict=True))
    scale = min(box.height / total, box.width / widest, 1.3)
    if scale * min(sizes) < look.smallest:
        yield from lines
        return
    y = box.centre[1] - scale * total / 2
    for line, size, height in zip(lines, sizes, heights, strict=True):
        ink, size = line.line.ink, scale * size
        yield Text(line.line, box.centre[0] - size * ink.centre[0], y - size * ink.top, size)
        y += size * height


def _enlargement(line: Text, widest: float) -> float:
    is_aside = line.bounds.width < widest and NUMBERED.fullmatch(line.line.text.strip(" ()"))
    return _ASIDE if is_aside else min(_WIDER, widest / line.bounds.width)


def _turned(text: Text, box: Box, degrees: float) -> Text:
    middle = complex(*box.centre)
    at = middle + (complex(text.x, text.y) - middle) * cmath.rect(1, math.radians(degrees))
    return replace(text, x=at.real, y=at.imag, angle=degrees)


def ribbon(text: str, role: Role, box: Box, palette: Palette, look: Look) -> list[Item]:
    """Words on a band of the cover's colour that is as large as they are."""
    pad = 0.42 * min(look.size(role), box.height / 2)
    inner = box.inset(2 * pad, pad, 2 * pad, pad)
    if not (lines := large_text(text, role, inner, look, palette.on_color)):
        return []
    band = around(line.bounds for line in lines).inset(-2 * pad, -pad, -2 * pad, -pad)
    shape = paths.rounded_box(band, min(band.height / 2.01, band.width / 2.01, 2.4 * pad))
    return [Ink(shape, palette.color, WHITE, max(FINEST_LINE, pad / 3.5)), *lines]


def card(box: Box, radius: float, palette: Palette, look: Look) -> list[Item]:
    """A white card with an edge and a shadow."""
    edge, drop = max(FINEST_LINE, 0.8 * look.zoom), 1.3 * look.zoom
    shadow = paths.rounded_box(box.moved(drop / 2, drop), radius)
    face = paths.rounded_box(box, radius)
    return [Ink(shadow, palette.deep, palette.deep, edge), Ink(face, WHITE, palette.deep, edge)]


def badge(count: str, word: str, box: Box, palette: Palette, look: Look) -> list[Item]:
    """A starburst that says how many mazes there are."""
    burst = paths.star(*box.centre, 0.46 * box.width, 16, 0.86)
    return [
        Ink(burst, WHITE, WHITE, box.width / 12),
        Ink(burst, _YELLOW, palette.deep, box.width / 40),
        *large_text(count, Role(80, 900), box.band(0.24, 0.55).narrowed(0.56), look, palette.deep),
        *large_text(word, Role(26, 900), box.band(0.585, 0.72).narrowed(0.56), look, palette.deep),
    ]
