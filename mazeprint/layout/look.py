"""The typefaces, colours and weights of one document."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from mazeprint.layout.colors import BLUE, GREY, RED, mixed, route_beside
from mazeprint.layout.items import BLACK, WHITE, Text
from mazeprint.typeset.fonts import Style
from mazeprint.typeset.shaping import Line, shape
from mazeprint.units import POINT
from mazeprint.words import Words, words_in

FINEST_LINE = 0.76 * POINT  # a printer's 0.75 pt, with space for rounding
SMALLEST_TEXT = 7.05 * POINT
_LARGE_PRINT, _BOLD = 18.05 * POINT, 700
_LARGE_PRINT_GROWTH = 1.2
_A4_WIDTH = 210
_ENGLISH = words_in("en")
_DARKER = {RED: "#b00e1a", BLUE: "#123f91", GREY: BLACK}
LEFT, MIDDLE, RIGHT = 0, 0.5, 1


class Role(NamedTuple):
    """A kind of text, with its size on A4."""

    points: float
    weight: int
    is_heading: bool = False  # in the accent colour, with a printer's quotes


COVER = Role(54, 900, is_heading=True)
TITLE = Role(28, 800, is_heading=True)
SUBTITLE = Role(18, 600)
HEADING = Role(18, 800, is_heading=True)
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
    accent_gives_way: bool = False  # it is a theme's, and a maze may have its own
    mono: bool = False  # scenes and pictures too have no colour
    floor_tint: float = 0.06  # of the accent, in a smooth shape: pale enough for a pencil
    large_print: bool = False
    school: bool = False  # letters as children are taught them
    is_brief: bool = False  # a puzzle leaves out what it can do without, such as an example
    is_small_key: bool = False  # one that shares its page, and leaves out what would not print
    words: Words = _ENGLISH
    zoom: float = 1  # 1 on A4: text and marks grow and shrink with the page

    def on(self, paper: tuple[float, float]) -> "Look":
        return replace(self, zoom=zoom_for(paper))

    def accented(self, accent: str | None) -> "Look":
        """With this accent, unless it keeps its own or may have none."""
        if self.accent_gives_way and accent and not self.mono:
            return self.in_place_of_theme(accent)
        return self if self.accent or self.mono else replace(self, accent=accent)

    def in_place_of_theme(self, accent: str | None) -> "Look":
        """A route that kept away from a theme's colour now keeps away from this one."""
        is_free = self.accent_gives_way and self.route_color in (RED, BLUE)
        route = route_beside(accent) if is_free else self.route_color
        return replace(self, accent=accent, route_color=route)

    @property
    def colored(self) -> str:
        """The colour of titles and icons."""
        return self.accent or BLACK

    def tint(self, share: float) -> str:
        """That much of the accent, on white."""
        return mixed(WHITE, self.colored, share)

    @property
    def has_usual_route(self) -> bool:
        """Whether its route is in colour, and in none that the user chose."""
        return self.route_color in (RED, BLUE, _DARKER[RED], _DARKER[BLUE])

    def with_dark_route(self) -> "Look":
        """Grey walls and a darker route, which on a small key would not stand out otherwise."""
        if self.wall_color != BLACK:
            return self
        route = _DARKER.get(self.route_color, self.route_color)
        return replace(self, wall_color=GREY, route_color=route)

    def style(self, role: Role) -> Style:
        weight = max(role.weight, _BOLD) if self.large_print else role.weight
        return Style(weight, self.lang, self.font, school=self.school)

    @property
    def smallest(self) -> float:
        """The smallest size that any text may have."""
        return _LARGE_PRINT if self.large_print else SMALLEST_TEXT

    def size(self, role: Role) -> float:
        size = role.points * POINT * self.zoom
        if self.large_print:
            size *= _LARGE_PRINT_GROWTH
        return max(self.smallest, size)

    def color_of(self, role: Role) -> str:
        return self.colored if role.is_heading else BLACK

    def line(self, text: str, role: Role) -> Line:
        return shape(text, self.style(role))

    def width(self, text: str, role: Role) -> float:
        return self.line(text, role).width * self.size(role)

    def text(self, text: str, role: Role, x: float, y: float, align: float = LEFT) -> Text:
        return aligned(self.line(text, role), self.size(role), x, y, align, BLACK)


def aligned(line: Line, size: float, x: float, y: float, align: float, color: str) -> Text:
    """On the baseline y, with its ink aligned to x."""
    return Text(line, x - size * (line.ink.left + align * line.ink.width), y, size, color)


def zoom_for(paper: tuple[float, float]) -> float:
    """1 on A4. Text grows more slowly than the paper, and a squarish page counts as narrower."""
    width = min(min(paper), max(paper) / 1.25)
    return float((width / _A4_WIDTH) ** 0.8)
