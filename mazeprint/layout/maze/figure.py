"""What is to be drawn of a maze, ours or one made elsewhere, in the maze's own units."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazeprint.frozen.arrays import Floats
from mazeprint.layout.items import Box, Path, Picture
from mazeprint.layout.paths import Point


class Gap(NamedTuple):
    """An opening in the outer wall."""

    side: str
    at: Point
    outward: Point  # of length 1


class Spot(NamedTuple):
    """An end inside the maze, with clear floor for `radius` around it."""

    at: Point
    radius: float


End = Gap | Spot


class Label(NamedTuple):
    text: str
    space: Box  # that it may fill
    is_answer: bool = False


class Need(NamedTuple):
    text: str
    width: float  # of its space
    height: float
    line: int | None  # in the teacher's file


class Needs(NamedTuple):
    """What a lesson asks of its place on a page."""

    labels: tuple[Need, ...]
    answers: str  # as its key lists them


class Lettered(NamedTuple):
    """A lesson's boxes."""

    boxes: Path
    arrows: Path | None  # the ways out of a question's box
    labels: tuple[Label, ...]
    shaded: Path  # on the key
    needs: Needs


class Footprint(NamedTuple):
    """As much of a figure as decides its scale on a page."""

    width: float
    height: float
    corridor: float
    sides: tuple[str | None, ...]  # of the entrance and the exit; None for an end inside
    gaps: tuple[Gap | None, ...]  # the same, from the figure's top left
    is_smooth: bool
    has_roads: bool
    needs: Needs | None = None


class Smooth(NamedTuple):
    """What a smooth shape has besides its walls."""

    outline: Path | None  # to be stroked, heavier than they are
    ink: Path | None = None  # its own drawing, to be filled
    figure: Path | None = None  # all that it covers, and the part of that which is maze
    floor: Path | None = None


class Roads(NamedTuple):
    """Middle lines, to be stroked as wide as a corridor."""

    lines: Path
    mouths: Path  # those that leave by a gap, and end flat
    mouth_floors: Path  # a hair longer, so that no seam shows
    plaza: Path | None  # the edge of the room
    rails: Path | None  # the sides of bridges


@dataclass(frozen=True, eq=False)
class Figure:
    bounds: Box
    corridor: float  # from the middle of one wall to that of the next
    route_line: (
        Floats  # the middle of the corridors, from entrance to exit; NaN where the pen lifts
    )
    ends: tuple[End, ...]  # the entrance and the exit; none if a picture shows its own
    walls: Path | None = None  # to be stroked
    blocks: Path | None = None  # to be filled
    picture: Picture | None = None
    rim: Path | None = None  # the outer wall of a grid, which is among `walls` too
    fillets: Path | None = None  # to be filled and stroked, where rounded walls meet
    roads: Roads | None = None
    smooth: Smooth | None = None
    lesson: Lettered | None = None

    @cached_property
    def footprint(self) -> Footprint:
        is_smooth, has_roads = self.smooth is not None, self.roads is not None
        footprint = footprint_from(self.bounds, self.corridor, self.ends, is_smooth, has_roads)
        return footprint._replace(needs=self.lesson.needs) if self.lesson else footprint


def footprint_from(
    bounds: Box, corridor: float, ends: tuple[End, ...], is_smooth: bool, has_roads: bool
) -> Footprint:
    gaps = tuple(
        end._replace(at=(end.at[0] - bounds.left, end.at[1] - bounds.top))
        if isinstance(end, Gap)
        else None
        for end in ends
    )
    sides = tuple(gap.side if gap else None for gap in gaps)
    return Footprint(bounds.width, bounds.height, corridor, sides, gaps, is_smooth, has_roads)
