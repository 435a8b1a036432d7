"""Solves a picture, either as a bitmap with one pixel to a square, or by tracing its lines."""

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
from mazeprint.readers.pictures import LoadedPicture
from mazeprint.solving.pictured import imaging
from mazeprint.solving.pictured.arrows import has_arrows
from mazeprint.solving.pictured.bitmaps import as_squares
from mazeprint.solving.pictured.illustrations import is_illustrated
from mazeprint.solving.pictured.inks import Inks, normalize_lighting
from mazeprint.solving.pictured.marks import patches, pens_in, with_mean_colors
from mazeprint.solving.pictured.readings import Reading, read_all
from mazeprint.solving.pictured.texture import (
    THIN,
    Texture,
    are_on_long_components,
    asked_tone,
    texture_of,
    wall_tones,
    without_ruling,
)
from mazeprint.solving.pictured.tracing import Layers
from mazeprint.solving.positions import Position, asked_ends, format_position, is_about_ends
from mazeprint.solving.solved import HAS_ROUTE, Solved, joined_routes
from mazeprint.solving.squares.solve import solve_squares

_THINNEST_FLOOR = 0.12  # the least share of a maze that its floor can cover
_LINES_IGNORED = ("picture_pale_lines_ignored", "picture_pen_ignored")

_SHOWN_SIDE = 3600  # the most pixels to a side of the picture on a key
_PAGE_ASPECTS = (1.25, 1.55)  # this range has letter, A4 and a camera's frame
_LEAST_PAGE = 550  # pixels across

_WORKING_SIDE = 1200  # pixels; a picture is shrunk to about this to look for boxes
_FEWEST_BOXES = 8


class _UserPixels(NamedTuple):
    """The picture's size and the given ends, in the pixels that the user counts."""

    size: tuple[int, int]
    asked: Mapping[str, Position]


def solve_picture(loaded: LoadedPicture, options: SolveOptions) -> Solved:
    """Solve the picture. An error about its ends also says how positions are counted."""
    try:
        return _solved(loaded, options)
    except MazeprintError as error:
        if not is_about_ends(error):
            raise
        width, height = loaded.picture.size
        last = format_position((height - 1, width - 1))
        raise error.with_hint(Message("positions_how_to_count", last=last)) from None


def _solved(loaded: LoadedPicture, options: SolveOptions) -> Solved:
    picture, size = imaging.flatten_alpha(loaded.finer or loaded.picture), loaded.picture.size
    asked = asked_ends(options, *size[::-1])
    texture, tone = texture_of(picture), asked_tone(options.wall) if options.wall else None
    backdrop = partial(_backdrop, picture)
    if not loaded.finer and (grid := as_squares(picture, texture, tone)):
        squares, tone = grid
        reading = Message("read_dark_bitmap" if tone == "dark" else "read_light_bitmap")
        return solve_squares(squares, options, reading, backdrop)._replace(warnings=loaded.notes)
    if has_arrows(picture):
        raise InputError("picture_has_a_rule")

    candidates = _candidate_layers(picture, texture, tone, _UserPixels(size, asked))
    likeliest = next(candidates)
    has_pictures = is_illustrated(picture, likeliest[1].patches)
    if has_pictures and len(asked) < 2:
        raise InputError("picture_illustrated", "start")
    solved = _first_traced(likeliest, candidates, size, has_pictures)
    if has_pictures and any(note.code in _LINES_IGNORED for note in solved.notes):
        raise InputError("picture_faint_lines")  # which may be the edges of its roads
    return solved._replace(
        backdrop=backdrop,
        is_page=_is_page(loaded.picture),
        warnings=(*loaded.notes, *solved.warnings),
    )


def _candidate_layers(
    picture: Image.Image, texture: Texture, tone: str | None, user: _UserPixels
) -> Iterator[tuple[str, Layers]]:
    """Each way to interpret the picture, with the tone of its walls, the likeliest first."""
    likelier, *others = [tone] if tone else wall_tones(picture, texture)
    layers = _layers(picture, likelier, texture, user)
    if not tone and _has_ends_on_walls(layers, texture, likelier):
        if not others or not THIN < texture.dark_share < 1 - THIN:
            raise InputError(
                "ends_on_dark_walls" if likelier == "dark" else "ends_on_light_walls", "start"
            )
        tone = likelier = others[0]  # nothing else in the picture says which is the floor
        layers = _layers(picture, likelier, texture, user)
    yield likelier, layers
    if unruled := without_ruling(picture, texture):
        plain = texture_of(unruled.picture)
        own = tone or wall_tones(unruled.picture, plain)[0]
        layers = _layers(unruled.picture, own, plain, user)
        ruling = np.asarray(unruled.lines.resize(layers.unsolved.shape[::-1])) > 0
        yield own, layers._replace(ruling=ruling)
    # Between marks or given ends the walls would pass for a floor, so a guess needs openings.
    for other in () if user.asked else others:
        yield other, _layers(picture, other, texture, user)._replace(patches=[], is_guess=True)


def _layers(picture: Image.Image, tone: str, texture: Texture, user: _UserPixels) -> Layers:
    normalized = normalize_lighting(picture, tone, texture.pitch)
    inks, zoom = Inks(normalized), normalized.zoom * picture.width / user.size[0]
    pens = pens_in(inks)
    channels = [255 - darkness if tone == "dark" else darkness for darkness in normalized.channels]
    channels = with_mean_colors(pens.colored, channels, 0.8 * inks.pitch**2)
    found = list(patches(pens.colored, channels, max(4, inks.pitch / 2)))
    points = {name: np.add(point, 0.5) * zoom - 0.5 for name, point in user.asked.items()}
    return Layers(inks, pens, found, points, zoom, np.ones_like(inks.medium))


def _has_ends_on_walls(layers: Layers, texture: Texture, tone: str) -> bool:
    """Whether both given ends lie on walls that are thick enough to be the floor instead."""
    share = texture.dark_share if tone == "dark" else 1 - texture.dark_share
    if len(layers.asked) < 2 or share < _THINNEST_FLOOR:
        return False
    ink = layers.inks.medium & ~layers.inks.table & ~layers.pens.colored
    return are_on_long_components(layers.asked.values(), ink, layers.inks.pitch)


def _first_traced(
    likeliest: tuple[str, Layers],
    others: Iterator[tuple[str, Layers]],
    size: tuple[int, int],
    has_pictures: bool,
) -> Solved:
    """The solution of the first candidate that has one. If none has, raise the first's error."""
    refusals = []
    with suppress(MazeprintError):  # without its ruling, a picture may be blank
        for tone, layers in chain([likeliest], others):
            try:
                return _traced(layers._replace(is_illustrated=has_pictures), tone, size)
            except MazeprintError as error:
                refusals.append(error.with_traceback(None))
                if error.code == "picture_has_a_rule":  # which another reading might miss
                    break
    raise refusals[0]


def _traced(layers: Layers, tone: str, size: tuple[int, int]) -> Solved:
    if _has_lesson_boxes(layers.inks.bold):
        raise InputError("solve_is_a_lesson")
    readings, warnings = read_all(layers)
    lines = [layers.to_user(reading.trace.line) for reading in readings]
    corridor = min(reading.trace.corridor for reading in readings) / layers.zoom
    notes = [note for reading in readings for note in _notes(reading, layers)]
    return Solved(
        imaging.nearest_pixels(lines[0], size[::-1]),
        [Message("read_dark_walls" if tone == "dark" else "read_light_walls"), *notes],
        partial(_figure, size, lines, corridor),
        warnings=tuple(warnings),
    )


def _has_lesson_boxes(wall: Flags) -> bool:
    """Whether the picture is mostly boxes of one size, whose gaps would pass for corridors."""
    small = imaging.max_pool(wall, max(1, max(wall.shape) // _WORKING_SIDE))
    boxes = imaging.bounding_boxes(ndimage.label(~small)[0])[1:]
    sizes = boxes[:, 2:] - boxes[:, :2]
    largest = np.argsort(-sizes.prod(axis=1))[:_FEWEST_BOXES]  # the paper round them is among these
    if len(largest) < _FEWEST_BOXES:
        return False
    alike = (abs(sizes / sizes[largest[-1]] - 1) < 0.1).all(axis=1)
    extent = boxes[alike, 2:].max(axis=0) - boxes[alike, :2].min(axis=0)
    is_dense = sizes[alike].prod(axis=1).sum() > 0.55 * extent.prod()
    return bool(alike.sum() >= _FEWEST_BOXES and is_dense and extent.max() > min(small.shape) / 3)


def _notes(reading: Reading, layers: Layers) -> Iterator[Message]:
    trace = reading.trace
    yield from reading.notes
    first, last = (layers.format_points(trace.line[[end]]) for end in (0, -1))
    yield Message(
        "route_in_pixels",
        start=first,
        start_reason=trace.start.reason,
        finish=last,
        finish_reason=trace.finish.reason,
    )
    if imaging.sample_line(trace.line, layers.pens.colored).mean() > 0.5:
        yield HAS_ROUTE


def _figure(size: tuple[int, int], lines: list[Floats], corridor: float) -> Figure:
    bounds = Box(0, 0, *size).moved(-0.5, -0.5)
    route_line = joined_routes([np.clip(line[:, ::-1], bounds[:2], bounds[2:]) for line in lines])
    return Figure(bounds, corridor, route_line, ())


def _is_page(picture: Image.Image) -> bool:
    """Whether the picture has the size and the proportions of a sheet of paper."""
    short, long = sorted(picture.size)
    return short >= _LEAST_PAGE and _PAGE_ASPECTS[0] < long / short < _PAGE_ASPECTS[1]


def _backdrop(picture: Image.Image, grey: bool) -> Picture:
    """The picture, scaled and encoded to be shown under its route."""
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
    kind = (
        "png"
        if side < _LEAST_PAGE
        or imaging.is_synthetic(picture)
        or imaging.is_synthetic(invert(picture))
        else "jpeg"
    )
    picture.save(file := BytesIO(), kind, compress_level=3, quality=90, subsampling=0)
    return Picture(file.getvalue(), f"image/{kind}", bounds)
