"""The typefaces, colours and weights of one document."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from mazeprint.layout.items import BLACK, WHITE, Box, Text
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line, shape
from mazeprint.typeset.wrapping import wrap_evenly
from mazeprint.units import POINT
from mazeprint.words import Words, words_in

FINEST_LINE = 0.76 * POINT  # a printer's 0.75 pt, with space for rounding
SMALLEST_TEXT = 7.05 * POINT
_LARGE_PRINT, _BOLD = 18.05 * POINT, 700
RED, BLUE, GREY = "#e3262e", "#1c5fd6", "#8a8a8a"
_ENGLISH = words_in("en")
_DARKER = {RED: "#b00e1a", BLUE: "#123f91", GREY: BLACK}
LEFT, MIDDLE, RIGHT = 0, 0.5, 1


class Role(NamedTuple):
    """A kind of text, with its size on A4."""

    points: float
    weight: int


COVER = Role(54, 900)
TITLE = Role(28, 800)
SUBTITLE = Role(18, 600)
HEADING = Role(18, 800)
LABEL = Role(12, 800)
BODY = Role(12, 500)
SMALL = Role(8.5, 600)


@dataclass(frozen=True)
class Look:
    lang: str = "en"
    font: Path | None = None
    wall_color: str = BLACK
    route_color: str = RED
    wall_width: float | None = None
    accent: str | None = None
    floor_tint: float = 0.06  # of the accent, in a smooth shape: pale enough for a pencil
    large_print: bool = False
    school: bool = False  # letters as children are taught them
    words: Words = _ENGLISH
    zoom: float = 1  # 1 on A4: furniture grows and shrinks with the page

    def on(self, paper: tuple[float, float]) -> "Look":
        return replace(self, zoom=zoom_for(paper))

    @property
    def colored(self) -> str:
        """For titles and icons."""
        return self.accent or BLACK

    def tint(self, share: float) -> str:
        """That much of the accent, on white."""
        return mixed(WHITE, self.colored, share)

    def with_dark_route(self) -> "Look":
        """On a small key the route only stands out if the walls step back."""
        if self.wall_color != BLACK:
            return self
        route = _DARKER.get(self.route_color, self.route_color)
        return replace(self, wall_color=GREY, route_color=route)

    def style(self, role: Role) -> Style:
        weight = max(role.weight, _BOLD) if self.large_print else role.weight
        return Style(weight, self.lang, self.font, school=self.school)

    @property
    def smallest(self) -> float:
        """Of any text."""
        return _LARGE_PRINT if self.large_print else SMALLEST_TEXT

    def size(self, role: Role) -> float:
        return max(
            self.smallest, role.points * POINT * self.zoom * (1.2 if self.large_print else 1)
        )

    def _color(self, role: Role) -> str:
        return self.colored if role in (COVER, TITLE, HEADING) else BLACK

    def line(self, text: str, role: Role) -> Line:
        return shape(text, self.style(role))

    def width(self, text: str, role: Role) -> float:
        return self.line(text, role).width * self.size(role)

    def text(
        self, text: str, role: Role, x: float, y: float, align: float = LEFT, color: str = BLACK
    ) -> Text:
        """One line on the baseline y, with its ink aligned to x."""
        return _aligned(self.line(text, role), self.size(role), x, y, align, color)

    def squeezed(self, text: str, role: Role, space: Box, align: float = LEFT) -> Text:
        """One line along the bottom of `space`: smaller if need be, and at last cut short."""
        line, kept = self.line(text, role), len(text)
        while kept and (line.ink[2] - line.ink[0]) * self.smallest > space.width:
            kept -= 1
            line = self.line(text[:kept].rstrip() + "…", role)
        size = min(self.size(role), space.width / max(line.ink[2] - line.ink[0], 0.01))
        return _aligned(
            line, size, space.left + align * space.width, space.bottom, align, self._color(role)
        )

    def block(self, text: str, role: Role, box: Box, lines: int = 1) -> tuple[list[Text], float]:
        """Centred text from the top of a box, and its height. Long text shrinks, then wraps."""
        if not text:
            return [], 0
        for shrink in (1, 0.9, 0.8, 0.7, 0.6):
            size = max(self.smallest, self.size(role) * shrink)
            wrapped = wrap_evenly(text, self.style(role), box.width / size - 0.3)
            if len(wrapped) <= lines and all(line.text in f"{text} " for line in wrapped):
                break
        placed, y = [], box.top
        for line in wrapped:
            y += size * max(0.92, -line.ink[1])
            placed.append(_aligned(line, size, box.centre[0], y, MIDDLE, self._color(role)))
            y += size * max(0.3, line.ink[3])
        return placed, y - box.top

    def foot(self, text: str, role: Role, box: Box, lines: int) -> tuple[list[Text], float]:
        """As `block`, along the bottom of the box."""
        placed, height = self.block(text, role, box, lines)
        return [replace(line, y=line.y + box.height - height) for line in placed], height


def _aligned(line: Line, size: float, x: float, y: float, align: float, color: str) -> Text:
    left, _, right, _ = line.ink
    return Text(line, x - size * (left + align * (right - left)), y, size, color)


def route_beside(accent: str | None) -> str:
    """Red, unless that would pass for the outline."""
    red, green, blue = bytes.fromhex((accent or BLACK)[1:])
    return BLUE if red > 1.8 * max(green, blue) and red > 150 else RED


def mixed(color: str, other: str, share: float) -> str:
    """With that share of the other."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()


def lightness(color: str) -> float:
    """As a share of white."""
    red, green, blue = bytes.fromhex(color[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def zoom_for(paper: tuple[float, float]) -> float:
    return float((min(min(paper), max(paper) / 1.25) / 210) ** 0.8)
