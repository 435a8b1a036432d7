"""What is to be drawn of a maze, ours or one made elsewhere, in the maze's own units."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats
from mazeprint.layout.items import Item, Path, Picture
from mazeprint.layout.look import Look
from mazeprint.layout.paths import Point

if TYPE_CHECKING:
    from mazeprint.layout.maze.drawing import Drawing

SCENE_STRETCH = 1.3


class Gap(NamedTuple):
    """An opening in the outer wall."""

    side: str
    at: Point
    outward: Point  # of length 1


class Spot(NamedTuple):
    """A place inside the maze, with clear floor for `radius` around it."""

    at: Point
    radius: float

    def placed(self, scale: float, x: float, y: float) -> "Spot":
        return Spot((x + scale * self.at[0], y + scale * self.at[1]), scale * self.radius)


End = Gap | Spot
Shaper = Callable[[Box, Look], "Figure"]  # the same maze, in a shape that suits that space


class Needs(Protocol):
    """What a kind of puzzle asks of its place on a page. It can be hashed and pickled."""

    @property
    def has_labels(self) -> bool:
        """Whether it is to be read. Its page then has school letters, and smaller icons."""

    def height_below(self, space: Box, look: Look) -> float:
        """The millimetres that it takes from the bottom of the maze's space."""

    def check(self, scale: float, look: Look) -> None:
        """Refuse a scale, in millimetres to a unit, at which it cannot be printed."""


class Additions(Protocol):
    """What a kind of puzzle draws besides the walls and the marks of the ends."""

    @property
    def needs(self) -> Needs | None: ...

    def on_puzzle(self, drawing: "Drawing") -> list[Item]: ...

    def key(self, drawing: "Drawing") -> tuple[Item, ...]:
        """The whole key: see `drawing.solved`."""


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
    stretch: float = 1  # how many times as wide and as high its frame may be, to fill its slot
    shaped: Shaper | None = None

    @property
    def has_labels(self) -> bool:
        return bool(self.needs and self.needs.has_labels)


class Patch(NamedTuple):
    path: Path
    color: str


class Colors(NamedTuple):
    """A picture's own colours, at full strength, each part's in the order of painting."""

    floor: list[Patch]
    closed: list[Patch]
    masses: list[Patch]


class Smooth(NamedTuple):
    """What a smooth shape has besides its walls."""

    outline: Path | None  # to be stroked, heavier than they are
    ink: Path | None = None  # its own drawing, to be filled
    floor: Path | None = None  # the part of it that is maze, unless that is roads
    closed: Path | None = None  # wherever a pencil may not go
    masses: Path | None = None  # the insides of the ink's large solid parts
    colors: Callable[[], Colors | None] | None = None  # worked out only for a page in colour
    # For a page without colour: the solid parts that would have had one, and the eyes.
    features: Callable[[], tuple[Path | None, Path | None]] | None = None


class Roads(NamedTuple):
    """Middle lines, to be stroked as wide as a corridor."""

    lines: Path
    mouths: Path  # those that leave by a gap, and end flat
    mouth_floors: Path  # a hair longer, so that no seam shows
    plaza: Path | None  # the edge of the room, and of each stop
    rails: Path | None  # the sides of bridges
    ground: Path | None = None  # what they lie on, unless that is a smooth shape


class Scene(NamedTuple):
    """What is known of a scene before it has a page."""

    setting: str
    seed: int
    horizon: float  # the y of the line that far things stand on
    lines: Path  # the middles of its roads
    middles: Floats  # close points along those
    markings: Path | None
    bridges: tuple[Path, ...]  # none, or their middle lines, their shadows and their rails
    stops: tuple[Spot, ...]  # where a road widens, for something to stand on it
    ends: tuple[Spot, ...] = ()  # the hero's clearing and the goal's, unless its kind has others
    arrow: Path | None = None
    lots: Floats = np.empty((0, 2))  # in a town: the places beside its streets for houses

    def placed(self, scale: float, x: float, y: float) -> "Scene":
        return self._replace(
            horizon=y + scale * self.horizon,
            lines=self.lines.placed(scale, x, y),
            middles=scale * self.middles + (x, y),
            markings=self.markings and self.markings.placed(scale, x, y),
            bridges=tuple(part.placed(scale, x, y) for part in self.bridges),
            stops=tuple(stop.placed(scale, x, y) for stop in self.stops),
            ends=tuple(end.placed(scale, x, y) for end in self.ends),
            arrow=self.arrow and self.arrow.placed(scale, x, y),
            lots=scale * self.lots + (x, y),
        )


class Trail(NamedTuple):
    """A route, as `Figure.route_line` and `Figure.underpasses` have it."""

    line: Floats
    underpasses: Floats = np.empty((0, 4, 2))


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
    additions: Additions | None = None
    scene: Scene | None = None
    # For each bridge that the route goes under, in order, four points: where the pen lifts, the
    # two sides of the bridge, and where the pen comes down.
    underpasses: Floats = field(default_factory=lambda: np.empty((0, 4, 2)))
    other_trails: tuple[Trail, ...] = ()  # of a kind that has several routes
    stops: tuple[Spot, ...] = ()  # one for each of the maze's, and all of one size
    shaped: Shaper | None = None  # if it has no one shape. It can be pickled

    def in_outline(self) -> "Figure":
        """Without its walls or roads. A picture keeps its own drawing."""
        rim, smooth = self.roads.ground if self.roads else self.rim, self.smooth
        if smooth and self.roads:  # whose shade is the ground between them
            smooth = smooth._replace(closed=None)
        return replace(self, walls=None, fillets=None, roads=None, rim=rim, smooth=smooth)

    @cached_property
    def footprint(self) -> Footprint:
        is_smooth, has_roads = self.smooth is not None, self.roads is not None
        footprint = footprint_from(self.bounds, self.corridor, self.ends, is_smooth, has_roads)
        footprint = footprint._replace(stretch=SCENE_STRETCH) if self.scene else footprint
        return footprint._replace(
            needs=self.additions.needs if self.additions else None, shaped=self.shaped
        )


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
