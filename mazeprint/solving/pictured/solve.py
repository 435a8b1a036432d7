"""Pictures of mazes: solved as a grid of pixels, or traced as line art."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import chain
from typing import NamedTuple

import numpy as np
from PIL import Image
from PIL.ImageChops import invert
from scipy import ndimage

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.layout.items import Box, Picture
from mazeprint.layout.maze.figure import Figure
from mazeprint.messages import Message
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.pictures import Pictured
from mazeprint.solving.pictured.attempts import Scene
from mazeprint.solving.pictured.bitmaps import as_squares
from mazeprint.solving.pictured.imaging import (
    boxes_of,
    is_flat,
    nearest_pixels,
    opaque,
    reduced,
    under,
)
from mazeprint.solving.pictured.inks import Inks, evened
from mazeprint.solving.pictured.marks import evenly_colored, patches, pens_in
from mazeprint.solving.pictured.readings import Reading, read_all
from mazeprint.solving.pictured.texture import (
    THIN,
    Texture,
    are_on_long_pieces,
    asked_tone,
    texture_of,
    wall_tones,
    without_ruling,
)
from mazeprint.solving.positions import Position, asked_ends, is_about_ends, named
from mazeprint.solving.solved import HAS_ROUTE, IS_A_LESSON, Solved, joined_routes
from mazeprint.solving.squares.solve import solve_squares

_THINNEST_FLOOR = 0.12  # as a share of the maze

_SHOWN_SIDE = 3600  # the most pixels of the original that a key carries, to a side
_PAGE_ASPECTS = (1.25, 1.55)  # letter, A4 and a camera's
_LEAST_PAGE = 550  # pixels across

_WORKING_SIDE = 1200  # pixels
_FEWEST_BOXES = 8


class _Counting(NamedTuple):
    """In the pixels that the user counts."""

    size: tuple[int, int]
    asked: Mapping[str, Position]


def solve_picture(pictured: Pictured, options: SolveOptions) -> Solved:
    """A refusal that is about the ends says how to count them."""
    try:
        return _solved(pictured, options)
    except MazeprintError as error:
        if not is_about_ends(error):
            raise
        width, height = pictured.picture.size
        last = named((height - 1, width - 1))
        raise error.with_hint(Message("positions_how_to_count", last=last)) from None


def _solved(pictured: Pictured, options: SolveOptions) -> Solved:
    picture, size = opaque(pictured.finer or pictured.picture), pictured.picture.size
    asked = asked_ends(options, *size[::-1])
    texture, tone = texture_of(picture), asked_tone(options.wall) if options.wall else None
    backdrop = partial(shown, picture)
    if not pictured.finer and (grid := as_squares(picture, texture, tone)):
        squares, tone = grid
        reading = Message("read_dark_bitmap" if tone == "dark" else "read_light_bitmap")
        return solve_squares(squares, options, reading, backdrop)._replace(warnings=pictured.notes)

    solved = _first_traced(_scenes(picture, texture, tone, _Counting(size, asked)), size)
    return solved._replace(
        backdrop=backdrop,
        is_page=is_page(pictured.picture),
        warnings=(*pictured.notes, *solved.warnings),
    )


def _scenes(
    picture: Image.Image, texture: Texture, tone: str | None, counting: _Counting
) -> Iterator[tuple[str, Scene]]:
    """The ways to see it, each with the tone of its walls. The likeliest is first."""
    likelier, *others = [tone] if tone else wall_tones(picture, texture)
    scene = _scene(picture, likelier, texture, counting)
    if not tone and _has_ends_on_walls(scene, texture, likelier):
        if not others or not THIN < texture.dark_share < 1 - THIN:
            raise InputError(
                "ends_on_dark_walls" if likelier == "dark" else "ends_on_light_walls", "start"
            )
        tone = likelier = others[0]  # nothing else in the picture says which is the floor
        scene = _scene(picture, likelier, texture, counting)
    yield likelier, scene
    if unruled := without_ruling(picture, texture):
        plain = texture_of(unruled.picture)
        own = tone or wall_tones(unruled.picture, plain)[0]
        scene = _scene(unruled.picture, own, plain, counting)
        ruling = np.asarray(unruled.lines.resize(scene.unsolved.shape[::-1])) > 0
        yield own, scene._replace(ruling=ruling)
    # Between marks or given ends the walls would pass for a floor, so a guess needs openings.
    for other in () if counting.asked else others:
        yield other, _scene(picture, other, texture, counting)._replace(patches=[], is_guess=True)


def _scene(picture: Image.Image, tone: str, texture: Texture, counting: _Counting) -> Scene:
    even = evened(picture, tone, texture.pitch)
    inks, zoom = Inks(even), even.zoom * picture.width / counting.size[0]
    pens = pens_in(inks)
    channels = [255 - depth if tone == "dark" else depth for depth in even.depths]
    channels = evenly_colored(pens.colored, channels, 0.8 * inks.pitch**2)
    found = list(patches(pens.colored, channels, max(4, inks.pitch / 2)))
    points = {name: np.add(point, 0.5) * zoom - 0.5 for name, point in counting.asked.items()}
    return Scene(inks, pens, found, points, zoom, np.ones_like(inks.firm))


def _has_ends_on_walls(scene: Scene, texture: Texture, tone: str) -> bool:
    """Then what we take for walls may be the floor, unless they are too thin to walk on."""
    share = texture.dark_share if tone == "dark" else 1 - texture.dark_share
    if len(scene.asked) < 2 or share < _THINNEST_FLOOR:
        return False
    ink = scene.inks.firm & ~scene.inks.table & ~scene.pens.colored
    return are_on_long_pieces(scene.asked.values(), ink, scene.inks.pitch)


def _first_traced(scenes: Iterator[tuple[str, Scene]], size: tuple[int, int]) -> Solved:
    """From the first scene that can be solved. If none can, the likeliest one's refusal."""
    refusals, likeliest = [], next(scenes)
    with suppress(MazeprintError):  # without its ruling, a picture may be blank
        for tone, scene in chain([likeliest], scenes):
            try:
                return _traced(scene, tone, size)
            except MazeprintError as error:
                refusals.append(error.with_traceback(None))
    raise refusals[0]


def _traced(scene: Scene, tone: str, size: tuple[int, int]) -> Solved:
    if has_boxes(scene.inks.bold):
        raise InputError(IS_A_LESSON)
    readings, warnings = read_all(scene)
    lines = [scene.counted(reading.found.line) for reading in readings]
    corridor = min(reading.found.corridor for reading in readings) / scene.zoom
    notes = [note for reading in readings for note in _notes(reading, scene)]
    return Solved(
        nearest_pixels(lines[0], size[::-1]),
        [Message("read_dark_walls" if tone == "dark" else "read_light_walls"), *notes],
        partial(_figure, size, lines, corridor),
        warnings=tuple(warnings),
    )


def has_boxes(wall: Flags) -> bool:
    """Whether closed spaces of one size cover most of a large part of the picture."""
    small = reduced(wall, max(1, max(wall.shape) // _WORKING_SIDE))
    boxes = boxes_of(ndimage.label(~small)[0])[1:]
    sizes = boxes[:, 2:] - boxes[:, :2]
    largest = np.argsort(-sizes.prod(axis=1))[:_FEWEST_BOXES]  # the paper round them is among these
    if len(largest) < _FEWEST_BOXES:
        return False
    alike = (abs(sizes / sizes[largest[-1]] - 1) < 0.1).all(axis=1)
    extent = boxes[alike, 2:].max(axis=0) - boxes[alike, :2].min(axis=0)
    is_dense = sizes[alike].prod(axis=1).sum() > 0.55 * extent.prod()
    return bool(alike.sum() >= _FEWEST_BOXES and is_dense and extent.max() > min(small.shape) / 3)


def _notes(reading: Reading, scene: Scene) -> Iterator[Message]:
    found = reading.found
    yield from reading.notes
    first, last = (scene.named(found.line[[end]]) for end in (0, -1))
    yield Message(
        "route_in_pixels",
        start=first,
        start_reason=found.start.why,
        finish=last,
        finish_reason=found.finish.why,
    )
    if under(found.line, scene.pens.colored).mean() > 0.5:
        yield HAS_ROUTE


def _figure(size: tuple[int, int], lines: list[Floats], corridor: float) -> Figure:
    bounds = Box(0, 0, *size).moved(-0.5, -0.5)
    route_line = joined_routes([np.clip(line[:, ::-1], bounds[:2], bounds[2:]) for line in lines])
    return Figure(bounds, corridor, route_line, ())


def is_page(picture: Image.Image) -> bool:
    """Whether it has the size and the proportions of a sheet of paper."""
    short, long = sorted(picture.size)
    return short >= _LEAST_PAGE and _PAGE_ASPECTS[0] < long / short < _PAGE_ASPECTS[1]


def shown(picture: Image.Image, grey: bool) -> Picture:
    bounds = Box(0, 0, *picture.size)
    side = max(picture.size)
    if side > _SHOWN_SIDE:
        picture = picture.reduce(math.ceil(side / _SHOWN_SIDE))
    elif side < _SHOWN_SIDE // 6:  # or a viewer would blur it
        zoom = _SHOWN_SIDE // 3 // side
        picture = picture.resize(
            (picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST
        )
    if grey:  # a colour profile does not fit a grey picture
        picture = picture.convert("L")
        picture.info.pop("icc_profile", None)
    kind = "png" if side < _LEAST_PAGE or is_flat(picture) or is_flat(invert(picture)) else "jpeg"
    picture.save(file := BytesIO(), kind, compress_level=3, quality=90, subsampling=0)
    return Picture(file.getvalue(), f"image/{kind}", bounds)
