"""Pictures of mazes: solved as a grid of pixels or traced as line art, and shown under the key."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Floats, bounding_box
from mazeprint.layout.items import Box, Picture
from mazeprint.layout.maze.figure import Figure
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.pictures import Pictured
from mazeprint.solving.grids import solve_squares
from mazeprint.solving.pictured.attempts import Scene
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.lessons import has_boxes
from mazeprint.solving.pictured.lighting import evened
from mazeprint.solving.pictured.marks import patches
from mazeprint.solving.pictured.pens import pens_in
from mazeprint.solving.pictured.pixel_grids import as_squares
from mazeprint.solving.pictured.pixels import under
from mazeprint.solving.pictured.readings import Reading, read_maze
from mazeprint.solving.pictured.tones import Grain, asked_tone, grain_of, opaque, wall_tones
from mazeprint.solving.solved import HAS_ROUTE, IS_A_LESSON, Solved, asked_ends, one_thread

_SHOWN_SIDE = 3600  # the most pixels of the original that a key carries, to a side
_MOST_MAZES = 12
_PAGE_ASPECTS, _LEAST_PAGE = (1.25, 1.55), 550  # letter, A4 and a camera's; pixels across


def solve_picture(pictured: Pictured, options: SolveOptions) -> Solved:
    picture = opaque(pictured.finer or pictured.picture)
    asked = asked_ends(options, pictured.picture.height, pictured.picture.width)
    light = np.asarray(picture.convert("L"))
    grain, tone = grain_of(light), asked_tone(options.wall) if options.wall else None
    shown = partial(_shown, picture)
    if not pictured.finer and (grid := as_squares(picture, grain, tone)):
        reading = f"read the {grid[1]} pixels as wall, one pixel to a square"
        return solve_squares(grid[0], options, reading, shown)._replace(warnings=pictured.notes)

    points = {name: np.array(position, float) for name, position in asked.items()}
    finer = picture.width / pictured.picture.width
    likelier, *others = [tone] if tone else wall_tones(light, grain)
    try:
        solved = _traced(pictured, _scene(picture, likelier, grain, points, finer), likelier)
    except MazeprintError as error:
        # Between marks or given ends the walls would pass for a floor, so only openings count.
        if not others or asked:
            raise
        scene = _scene(picture, others[0], grain, {}, finer)._replace(patches=[])
        try:
            solved = _traced(pictured, scene, others[0])
        except MazeprintError:
            raise error from None
    return solved._replace(backdrop=shown)


def _traced(pictured: Pictured, scene: Scene, tone: str) -> Solved:
    if has_boxes(scene.inks.bold):
        raise InputError(IS_A_LESSON)
    readings, warnings = _read_all(scene)
    lines = [scene.counted(reading.found.line) for reading in readings]
    size = np.array(pictured.picture.size)
    corridor = min(reading.found.corridor for reading in readings) / scene.zoom
    return Solved(
        np.clip(np.rint(lines[0]), 0, size[::-1] - 1).astype(int),
        [f"read the {tone} pixels as wall", *(note for r in readings for note in _notes(r, scene))],
        partial(_figure, size, lines, corridor),
        is_page=_is_page(scene),
        warnings=(*pictured.notes, *warnings),
    )


def _scene(
    picture: Image.Image, tone: str, grain: Grain, asked: dict[str, Floats], finer: float
) -> Scene:
    even = evened(picture, tone, grain.pitch)
    inks, zoom = Inks(even), finer * even.zoom
    channels = [255 - depth if tone == "dark" else depth for depth in even.depths]
    pens = pens_in(inks)
    found = list(patches(pens.colored, channels, max(4, inks.pitch / 2)))
    points = {name: (point + 0.5) * zoom - 0.5 for name, point in asked.items()}
    return Scene(inks, pens, found, points, zoom, np.ones_like(inks.firm))


def _read_all(scene: Scene) -> tuple[list[Reading], list[str]]:
    """Each maze of the picture from the top, or the one that has the ends asked; and warnings."""
    readings, warnings = [read_maze(scene)], []
    while (
        readings[-1].found.plan.cutting.has_company
        and not scene.asked
        and len(readings) < _MOST_MAZES
    ):
        scene.is_left[_box_of(readings[-1])] = False
        try:
            readings.append(read_maze(scene))
        except MazeprintError:
            warnings.append("the picture seems to hold several mazes; for another, crop it to that")
            break
    if len(readings) > 1:
        warnings.append(f"the picture holds several mazes, and {len(readings)} were solved")
    height = min(_box_of(reading)[0].stop - _box_of(reading)[0].start for reading in readings)
    return sorted(
        readings, key=lambda r: (round(_box_of(r)[0].start / height), _box_of(r)[1].start)
    ), warnings


def _box_of(reading: Reading) -> tuple[slice, slice]:
    plan = reading.found.plan
    corners = np.array([(side.start - 1, side.stop) for side in bounding_box(plan.frame)], float).T
    (top, left), (bottom, right) = plan.cutting.to_picture(corners).astype(int).clip(0).tolist()
    return slice(top, bottom + 1), slice(left, right + 1)


def _notes(reading: Reading, scene: Scene) -> Iterator[str]:
    found = reading.found
    yield from reading.notes
    first, last = (scene.named(found.line[[end]]) for end in (0, -1))
    yield f"the route runs from {first} ({found.start.why}) to {last} ({found.finish.why})"
    if under(found.line, scene.pens.colored).mean() > 0.5:
        yield HAS_ROUTE


def _is_page(scene: Scene) -> bool:
    """Whether the picture has the size and the proportions of a sheet of paper."""
    short, long = sorted(np.divide(scene.is_left.shape, scene.zoom))
    return bool(short >= _LEAST_PAGE and _PAGE_ASPECTS[0] < long / short < _PAGE_ASPECTS[1])


def _figure(size: Floats, lines: list[Floats], corridor: float) -> Figure:
    bounds = Box(-0.5, -0.5, size[0] - 0.5, size[1] - 0.5)
    thread = one_thread([np.clip(line[:, ::-1], bounds[:2], bounds[2:]) for line in lines])
    return Figure(bounds, corridor, thread, ())


def _shown(picture: Image.Image, grey: bool) -> Picture:
    bounds = Box(0, 0, *picture.size)
    side = max(picture.size)
    if side > _SHOWN_SIDE:
        picture = picture.reduce(-(-side // _SHOWN_SIDE))
    elif side < _SHOWN_SIDE // 6:  # or a viewer would blur it
        zoom = _SHOWN_SIDE // 3 // side
        picture = picture.resize(
            (picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST
        )
    if grey:  # a colour profile does not fit a grey picture
        picture = picture.convert("L")
        picture.info.pop("icc_profile", None)
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return Picture(file.getvalue(), "image/png", bounds)
