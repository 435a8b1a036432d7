"""What a key shows under its route: the whole picture, or a photograph's maze alone."""

import math
from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from PIL.ImageChops import invert

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Picture
from mazeprint.layout.maze.figure import Figure
from mazeprint.solving.perspective import projected, straightening
from mazeprint.solving.pictured.imaging import convex_hull, dilate, filled, is_synthetic, touching
from mazeprint.solving.pictured.inks import HALO, Inks
from mazeprint.solving.pictured.layers import BY_COLOR
from mazeprint.solving.pictured.lighting import normalize_lighting
from mazeprint.solving.pictured.tracing import Trace
from mazeprint.solving.solved import joined_routes

_SHOWN_SIDE = 3600  # the most pixels to a side of the picture on a key
_SHARP_SIDE = 1800  # a smaller picture is enlarged, or a viewer would blur it
_PAGE_ASPECTS = (1.25, 1.55)  # this range has letter, A4 and a camera's frame
_LEAST_PAGE = 550  # pixels across
_JPEG_QUALITY = 90

_PAPER, _WHITE = 90, 235  # the percentile of a maze that is paper, and how bright white is
_WHOLE, _PICTURES = 0.95, 8  # the share of a picture, and corridor radii
_BLACK, _GRAIN = 95, 0.05  # the percentile of the ink that turns black, and the share that is lost
_RAILS = (0, 0.2, 0.8, 1)  # of the way through a tunnel: a mouth, two rails and a mouth
_SPARE = 2  # corridor radii round the maze, for its marks and the ends of the route


class Backdrop(NamedTuple):
    picture: Callable[[bool], Picture]  # True makes it grey
    figure: Callable[[], Figure]
    is_page: bool = False


class _Straightened(NamedTuple):
    picture: Image.Image
    lines: list[Floats]
    corridor: float  # its width


def for_key(
    picture: Image.Image, size: tuple[int, int], traces: list[Trace], keeps_page: bool
) -> Backdrop:
    """`size` is the picture's in the pixels that the user counts."""
    inks = traces[0].layers.inks
    lines = [inks.to_user(trace.line) for trace in traces]
    figure = partial(_figure, [trace.underpasses for trace in traces])
    radius = min(trace.radius for trace in traces) / inks.zoom
    outline = shapely.transform(shapely.union_all(list(map(_outline, traces))), inks.to_user)
    if not keeps_page and _is_photograph(picture.resize(size), outline.convex_hull):
        if traces[0].layers.reading == BY_COLOR:  # so its inks have no colours
            inks = Inks(normalize_lighting(picture, "dark", inks.pitch / inks.zoom), size[0])
        alone = cache(partial(_maze_alone, picture, inks, outline.convex_hull, lines, radius))
        return Backdrop(
            lambda grey: encoded(alone().picture, grey),
            lambda: figure(alone().picture.size, alone().lines, alone().corridor),
        )
    short, long = sorted(size)
    is_page = short >= _LEAST_PAGE and _PAGE_ASPECTS[0] < long / short < _PAGE_ASPECTS[1]
    return Backdrop(partial(encoded, picture), partial(figure, size, lines, 2 * radius), is_page)


def _outline(trace: Trace) -> shapely.Polygon:
    """That of the walls, unless they run on into the table. Then the floor's, with its pictures."""
    crop, (height, width) = trace.plan.crop, trace.layers.inks.medium.shape
    if crop.hull.area < _WHOLE * height * width:
        return crop.hull
    floor = shapely.transform(convex_hull(trace.floor), crop.to_picture)
    return floor.buffer(_PICTURES * trace.radius).intersection(crop.hull)


def _is_photograph(picture: Image.Image, outline: shapely.Polygon) -> bool:
    """Or a grey scan. A drawing has no grain, and a good scan or a coloured page is bright."""
    if is_synthetic(picture) or is_synthetic(invert(picture)):
        return False
    brightest = np.atleast_3d(np.asarray(picture)).max(axis=2)
    return bool(np.percentile(brightest[filled(outline, brightest.shape)], _PAPER) < _WHITE)


def _maze_alone(
    photograph: Image.Image,
    inks: Inks,
    outline: shapely.Polygon,
    lines: list[Floats],
    radius: float,
) -> _Straightened:
    """The mazes on white, as seen from straight above. Lengths are given in the user's pixels."""
    outline = shapely.transform(outline, inks.from_user)
    own, radius = filled(outline, inks.medium.shape), radius * inks.zoom
    near, ink = filled(outline.buffer(_SPARE * radius), own.shape), inks.medium | inks.faint
    kept = dilate(own & ink | touching(inks.medium, own) & ~touching(inks.medium, ~near), HALO)
    black = np.percentile(inks.darkness[kept], _BLACK)
    levels = (_GRAIN * black, black)
    shades = [np.interp(darkness * kept, levels, (255, 0)) for darkness in inks.normalized.channels]
    picture = Image.fromarray(np.squeeze(np.dstack(shades).astype(np.uint8)))

    matrix = straightening(outline, photograph.convert("L").resize(picture.size))
    corners = projected(shapely.get_coordinates(outline.buffer(_SPARE * radius)), matrix)
    side = np.ptp(corners, axis=0).max()
    zoom = np.clip(side, _SHARP_SIDE, _SHOWN_SIDE) / side
    top, left = corners.min(axis=0)
    matrix = np.array([(zoom, 0, -zoom * top), (0, zoom, -zoom * left), (0, 0, 1)]) @ matrix
    height, width = np.ceil(zoom * np.ptp(corners, axis=0)).astype(int).tolist()
    back = np.linalg.inv(matrix)[[1, 0, 2]][:, [1, 0, 2]]  # Pillow puts x first
    coefficients = (back / back[2, 2]).ravel()[:-1].tolist()
    method, smooth = Image.Transform.PERSPECTIVE, Image.Resampling.BICUBIC
    picture = picture.transform((width, height), method, coefficients, smooth, fillcolor="white")
    lines = [projected(inks.from_user(line) + 1 / 2, matrix) - 1 / 2 for line in lines]
    return _Straightened(picture, lines, 2 * radius * zoom)


def _figure(
    underpasses: list[Ints], size: tuple[int, int], lines: list[Floats], corridor: float
) -> Figure:
    bounds, under = Box(0, 0, *size).moved(-1 / 2, -1 / 2), []
    lines = [np.clip(line[:, ::-1], bounds[:2], bounds[2:]) for line in lines]
    for line, own in zip(lines, underpasses, strict=True):
        for lift, landing in own:
            under.append(line[lift] + np.outer(_RAILS, line[landing] - line[lift]))
        for lift, landing in own:
            line[lift + 1 : landing] = np.nan
    return Figure(
        bounds, corridor, joined_routes(lines), (), underpasses=np.reshape(under, (-1, 4, 2))
    )


def encoded(picture: Image.Image, grey: bool) -> Picture:
    bounds, side = Box(0, 0, *picture.size), max(picture.size)
    if side > _SHOWN_SIDE:
        picture = picture.reduce(math.ceil(side / _SHOWN_SIDE))
    elif side < _LEAST_PAGE:
        size = np.multiply(picture.size, _SHARP_SIDE // side).tolist()
        picture = picture.resize(size, Image.Resampling.NEAREST)
    if grey:  # a colour profile does not fit a grey picture
        picture = picture.convert("L")
        picture.info.pop("icc_profile", None)
    is_drawn = side < _LEAST_PAGE or is_synthetic(picture) or is_synthetic(invert(picture))
    kind = "png" if is_drawn else "jpeg"
    picture.save(file := BytesIO(), kind, compress_level=3, quality=_JPEG_QUALITY, subsampling=0)
    return Picture(file.getvalue(), f"image/{kind}", bounds)
