"""A tiling as pixels, with art laid over it. Points are x and y; bitmaps are rows and columns."""

from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from mazeprint.frozen.arrays import Flags, Ints
from mazeprint.frozen.grid import Grid, Lattice
from mazeprint.frozen.smooth.art import Art
from mazeprint.frozen.smooth.morphology import dilate, erode, largest, opened, touching
from mazeprint.frozen.tilings import TILINGS

CELL = 24  # pixels to a cell's width
# The radius of the disc that must pass wherever a pencil may: a good half corridor across.
PENCIL = {"square": 7, "hex": 6, "triangle": 5}
_NOOK = 20  # a thin part that ends within this many pixels of the body is floor too
_MARGIN = 2 * CELL
_FEW_TILES = 1500  # on more, where the art lies hardly matters


class Canvas(NamedTuple):
    tiles: Grid  # on a lattice of pixels
    tile_at: Ints
    floor: Flags
    figure: Flags
    frame: tuple[int, int, int, int]  # the art's left, top, width and height
    pencil: int
    stroke: int  # the width of the art's own outline


def canvases(art: Art, tiling: str, cols: int, rows: int, most: int) -> list[Canvas]:
    """The art as large as that grid holds it, at the offsets that cut the fewest tiles."""
    tiles, pencil = _in_pixels(TILINGS[tiling].grid(cols + 9, rows + 6)), PENCIL[tiling]
    width, height = _fitted(art, TILINGS[tiling].grid(cols, rows))
    free = _resized(art.free, width, height, np.logical_and)
    floor = _floor(erode(free, width // art.free.shape[1] // 2), pencil)
    figure = _resized(art.figure | art.free, width, height, np.logical_or)
    stroke = art.stroke * width // art.free.shape[1]
    tile_at = _nearest_tiles(tiles)

    def laid(left: int, top: int) -> Canvas:
        pad = (top, len(tile_at) - top - height), (left, tile_at.shape[1] - left - width)
        frame = left, top, width, height
        return Canvas(
            tiles, tile_at, np.pad(floor, pad), np.pad(figure, pad), frame, pencil, stroke
        )

    misfit = partial(_misfit, floor, tile_at, tile_at.size // len(tiles))
    offsets = sorted(_offsets(tiles, width, height), key=lambda offset: misfit(*offset))
    return [laid(*offset) for offset in offsets[:most]]


def _pixels_per_unit(lattice: Lattice) -> Ints:
    return np.array([(unit * CELL + 500) // 1000 for unit in lattice.thousandths])


def _in_pixels(grid: Grid) -> Grid:
    per_unit = _pixels_per_unit(grid.lattice)
    x, y = (grid.lattice.unit / per_unit).tolist()
    return replace(
        grid,
        lattice=Lattice((x, y), (1000 // CELL, 1000 // CELL)),
        sites=grid.sites * per_unit,
        segments=grid.segments * np.tile(per_unit, 2),
        rectangle=None,
    )


def _fitted(art: Art, grid: Grid) -> tuple[int, int]:
    """The art's width and height in pixels, which are not quite square on every tiling."""
    unit, size = np.array(grid.lattice.thousandths), np.array(art.figure.shape[::-1])
    extent = np.ptp(grid.segments.reshape(-1, 2), axis=0) * unit
    tight = 0 if extent[0] * size[1] <= extent[1] * size[0] else 1
    pixels = size * extent[tight] * _pixels_per_unit(grid.lattice) // (size[tight] * unit)
    return max(1, int(pixels[0])), max(1, int(pixels[1]))


def _resized(pixels: Flags, width: int, height: int, combine: np.ufunc) -> Flags:
    for axis, size in enumerate((height, width)):
        bounds = np.arange(size + 1) * pixels.shape[axis] // size
        first, last = bounds[:-1], np.maximum(bounds[:-1], bounds[1:] - 1)
        lines = (np.minimum(first + step, last) for step in range((last - first).max() + 1))
        pixels = reduce(combine, [pixels.take(line, axis) for line in lines])
    return pixels


def _floor(free: Flags, pencil: int) -> Flags:
    """The largest space that a pencil can roam, with its nooks. The rest stays as drawing."""
    body = dilate(largest(erode(free, pencil + 1)), pencil + 1)
    thin_parts = touching(free & ~body, ~dilate(body, _NOOK) | opened(free, pencil + 1))
    return largest(free & ~thin_parts)


def _nearest_tiles(tiles: Grid) -> Ints:
    """Each pixel's tile. They are painted from the edge inwards, so the nearest centre wins."""
    reach = 2 * CELL // 3
    x, y = tiles.sites.T + reach
    tile_at = np.zeros((y.max() + reach, x.max() + reach), np.int32)
    pixels, width = tile_at.ravel(), tile_at.shape[1]
    centres, numbers = y * width + x, np.arange(len(tiles), dtype=np.int32)
    steps = product(range(-reach, reach), repeat=2)
    for dx, dy in sorted(steps, key=lambda step: -sum((2 * d + 1) ** 2 for d in step)):
        pixels[centres + (dy * width + dx)] = numbers
    return tile_at[reach:, reach:]


def _offsets(tiles: Grid, width: int, height: int) -> list[tuple[int, int]]:
    """The places to try for the art, including those that centre it on a line of the lattice."""
    steps = []
    for size, sites in zip((width, height), tiles.sites.T, strict=True):
        unit = int(np.gcd.reduce(sites))
        first = _MARGIN - (_MARGIN + size // 2) % unit
        every = 1 if len(tiles) < _FEW_TILES else 4
        steps.append([first + unit * step // 4 for step in range(0, 4 * CELL // unit, every)])
    return list(product(steps[0], steps[1]))


def _misfit(floor: Flags, tile_at: Ints, whole: int, left: int, top: int) -> int:
    """How much would have to be added or taken away, for the floor to be whole tiles."""
    step = 3
    height, width = floor.shape
    under = tile_at[top : top + height : step, left : left + width : step]
    covered = np.bincount(under[floor[::step, ::step]]) * step**2
    return int(np.minimum(covered, abs(whole - covered)).sum())
