"""What the front and the back share. Shadows are solid, since nothing may be see-through."""

from collections.abc import Sequence
from dataclasses import replace

from mazeprint.layout import paths
from mazeprint.layout.book.cover.jacket import Jacket
from mazeprint.layout.colors import mixed
from mazeprint.layout.icons import Icon, backing, centred, icon_sign, moved
from mazeprint.layout.items import WHITE, Box, Ink, Item, Text
from mazeprint.layout.lettering import display
from mazeprint.layout.look import Role


def card(box: Box, jacket: Jacket) -> list[Item]:
    """White, to put a maze or words on."""
    zoom, ink = jacket.look.zoom, jacket.palette.ink
    radius = min(7 * zoom, min(box.width, box.height) / 10)
    shadow = paths.rounded_box(box.moved(0, radius / 3), radius)
    edge = max(0.6 * zoom, radius / 6)
    return [Ink(shadow, ink, ink, edge), Ink(paths.rounded_box(box, radius), WHITE, ink, edge)]


def headline(text: str, role: Role, box: Box, jacket: Jacket) -> list[Item]:
    """Outlined and raised. Its first line is bright, if it has several."""
    lines = [line for line in display(text, role, box, jacket.look, WHITE) if line.bounds.width]
    if len(lines) > 1:
        lines[0] = replace(lines[0], color=jacket.palette.bright)
    edges = [
        Ink(
            moved(line, 0, drop * line.size).outlined().path,
            None,
            jacket.palette.ink,
            0.13 * line.size,
        )
        for line in lines
        for drop in (0.05, 0)
    ]
    return [*edges, *lines]


def ribbon(text: str, role: Role, box: Box, jacket: Jacket) -> list[Item]:
    """White words on a dark band that is as long as they are."""
    inner = box.grown(-0.2 * box.height).narrowed(0.92)
    if not (lines := display(text, role, inner, jacket.look, WHITE)):
        return []
    length = max(line.bounds.width for line in lines) + box.height
    band = box.narrowed(min(1, length / box.width))
    return [
        Ink(paths.rounded_box(band, 0.45 * min(band.height, band.width)), jacket.palette.ink),
        *lines,
    ]


def stickers(icons: Sequence[Icon], places: Sequence[Box], jacket: Jacket) -> list[Item]:
    """Each icon on a disc of its own."""
    palette, items = jacket.palette, list[Item]()
    for icon, place in zip(icons, places, strict=False):
        (x, y), radius = place.centre, place.width / 2
        sign = centred(icon_sign(icon, 1.25 * radius, jacket.look), x, y)
        items.append(Ink(paths.circle(x, y, radius), WHITE, palette.ink, radius / 12))
        if isinstance(sign, Text):
            sign = replace(sign, color=palette.ink)
        items += [*backing(sign, mixed(palette.bright, WHITE, 0.1)), sign]
    return items
