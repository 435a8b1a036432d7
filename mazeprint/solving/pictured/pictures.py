"""Pictures of mazes: solved as a grid of pixels, or traced as line art."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

import numpy as np
from PIL import Image

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Floats
from mazeprint.layout.items import Box
from mazeprint.layout.maze.figure import Figure
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.pictures import Pictured
from mazeprint.solving.grids import solve_squares
from mazeprint.solving.pictured import backdrops
from mazeprint.solving.pictured.attempts import Scene
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.lessons import has_boxes
from mazeprint.solving.pictured.lighting import evened
from mazeprint.solving.pictured.marks import patches
from mazeprint.solving.pictured.pens import pens_in
from mazeprint.solving.pictured.pixel_grids import as_squares
from mazeprint.solving.pictured.pixels import under
from mazeprint.solving.pictured.readings import Reading
from mazeprint.solving.pictured.several import read_all
from mazeprint.solving.pictured.tones import asked_tone, grain_of, opaque, wall_tones
from mazeprint.solving.solved import (
    HAS_ROUTE,
    IS_A_LESSON,
    Position,
    Solved,
    asked_ends,
    one_thread,
)


def solve_picture(pictured: Pictured, options: SolveOptions) -> Solved:
    picture, size = opaque(pictured.finer or pictured.picture), pictured.picture.size
    asked = asked_ends(options, *size[::-1])
    light = np.asarray(picture.convert("L"))
    grain, tone = grain_of(light), asked_tone(options.wall) if options.wall else None
    backdrop = partial(backdrops.shown, picture)
    if not pictured.finer and (grid := as_squares(picture, grain, tone)):
        squares, tone = grid
        reading = f"read the {tone} pixels as wall, one pixel to a square"
        return solve_squares(squares, options, reading, backdrop)._replace(warnings=pictured.notes)

    tones = [tone] if tone else wall_tones(light, grain)
    solved = _in_either_tone(partial(_scene, picture, size, grain.pitch, asked), tones, size)
    return solved._replace(
        backdrop=backdrop,
        is_page=backdrops.is_page(pictured.picture),
        warnings=(*pictured.notes, *solved.warnings),
    )


def _scene(
    picture: Image.Image,
    size: tuple[int, int],
    pitch: float,
    asked: Mapping[str, Position],
    tone: str,
) -> Scene:
    """`size` is the picture's in the pixels that the user counts."""
    even = evened(picture, tone, pitch)
    inks, zoom = Inks(even), even.zoom * picture.width / size[0]
    if has_boxes(inks.bold):
        raise InputError(IS_A_LESSON)
    pens = pens_in(inks)
    channels = [255 - depth if tone == "dark" else depth for depth in even.depths]
    found = list(patches(pens.colored, channels, max(4, inks.pitch / 2)))
    points = {name: np.add(point, 0.5) * zoom - 0.5 for name, point in asked.items()}
    return Scene(inks, pens, found, points, zoom, np.ones_like(inks.firm))


def _in_either_tone(scene_in: partial[Scene], tones: list[str], size: tuple[int, int]) -> Solved:
    """Between marks or given ends the walls would pass for a floor, so a guess needs openings."""
    scene = scene_in(tones[0])
    try:
        return _traced(scene, tones[0], size)
    except MazeprintError as error:
        for tone in () if scene.asked else tones[1:]:
            with suppress(MazeprintError):
                return _traced(scene_in(tone)._replace(patches=[]), tone, size)
        raise error from None


def _traced(scene: Scene, tone: str, size: tuple[int, int]) -> Solved:
    readings, warnings = read_all(scene)
    lines = [scene.counted(reading.found.line) for reading in readings]
    corridor = min(reading.found.corridor for reading in readings) / scene.zoom
    notes = [note for reading in readings for note in _notes(reading, scene)]
    return Solved(
        np.clip(np.rint(lines[0]), 0, np.subtract(size[::-1], 1)).astype(int),
        [f"read the {tone} pixels as wall", *notes],
        partial(_figure, size, lines, corridor),
        warnings=tuple(warnings),
    )


def _notes(reading: Reading, scene: Scene) -> Iterator[str]:
    found = reading.found
    yield from reading.notes
    first, last = (scene.named(found.line[[end]]) for end in (0, -1))
    yield f"the route runs from {first} ({found.start.why}) to {last} ({found.finish.why})"
    if under(found.line, scene.pens.colored).mean() > 0.5:
        yield HAS_ROUTE


def _figure(size: tuple[int, int], lines: list[Floats], corridor: float) -> Figure:
    bounds = Box(0, 0, *size).moved(-0.5, -0.5)
    thread = one_thread([np.clip(line[:, ::-1], bounds[:2], bounds[2:]) for line in lines])
    return Figure(bounds, corridor, thread, ())
