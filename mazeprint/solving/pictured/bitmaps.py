"""Reads pictures that have one or two pixels to a square. These are solved exactly, as grids."""

import numpy as np
from PIL import Image

from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.solving.pictured.imaging import dilate, otsu_threshold
from mazeprint.solving.pictured.marks import Patch, chosen_pair, patches
from mazeprint.solving.pictured.texture import innermost_frame
from mazeprint.solving.positions import Position
from mazeprint.solving.squares.grid import Squares, check_size, fills_border

_COARSEST = 7  # pixels from one wall to the next
_SMALL_SIDE = 400  # in a picture this small, a margin makes the pitch seem larger
_SAMPLE = 250_001  # pixels
_LARGEST_MARK = 4  # pixels a side
_FRAMELESS_SIDE = 64  # in a picture this small, a pixel is a square even with no frame
_MOSTLY_DARK = 0.7  # walls cover less of a bitmap than this
_MOST_WALL = 0.8  # with more, what was taken for the floor is thin walls
_ROOMY = 0.1  # a floor with more of it away from the walls has corridors to trace
_PURE, _EXACT = 0.85, 0.9  # the shares of pixels that have one tone, and one very shade
_GREY_WALL = 0.1  # of the way from the floor to the walls
_COLORFUL, _MOST_MARKS = 60, 0.3  # of 255, and of the picture; more colour is wall or floor


def as_squares(
    picture: Image.Image, pitch: float, asked_tone: str | None, ends: dict[str, Position]
) -> tuple[Squares, str] | None:
    """The maze and the tone of its walls, or None if the picture is not such a bitmap."""
    if pitch > _COARSEST and max(picture.size) > _SMALL_SIDE:
        return None
    light = np.asarray(picture.convert("L"))
    channels = [np.asarray(channel) for channel in picture.split()]
    colored = _third_color(channels)
    floor = 0 if np.mean(light < 128) > _MOSTLY_DARK else 255
    plain = np.where(colored, floor, light).astype(np.uint8)
    dark = plain <= otsu_threshold(plain)
    under_ends = [dark[end] for end in ends.values() if not colored[end]]
    has_dark_floor = all(under_ends) if under_ends[1:] else dark.mean() > _MOSTLY_DARK
    tone = asked_tone or innermost_frame(dark) or ("light" if has_dark_floor else "dark")
    wall = _unlike_floor(plain, tone) & ~colored
    if not wall.any():
        return None
    is_soft = picture.getcolors() is None  # an exact bitmap may have any share of wall
    if is_soft and (wall.all() or wall[bounding_box(~wall)].mean() > _MOST_WALL):
        return None
    box = bounding_box(wall)
    framed, shades = wall[box], light[box]
    if not all(_is_pure(shades[part & ~colored[box]]) for part in (framed, ~framed)):
        return None
    far_from_walls = np.count_nonzero(~dilate(framed, 1))
    has_frame = fills_border(framed) or max(picture.size) <= _FRAMELESS_SIDE
    if not has_frame or far_from_walls >= _ROOMY * np.count_nonzero(~framed):
        return None
    check_size(*wall.shape)
    marks = [patch for patch in patches(colored, channels, 1) if patch.extent <= _LARGEST_MARK]
    return _marked(wall, marks, may_guess=not colored.any()), tone


def _is_pure(shades: np.ndarray) -> bool:
    """Whether nearly all these grey levels are in the same quarter of the scale."""
    sample = shades[:: 1 + len(shades) // _SAMPLE]
    tones = np.bincount(sample // 64, minlength=1)
    return bool(tones.max() > _PURE * tones.sum())


def _third_color(channels: list[np.ndarray]) -> Flags:
    """The pixels of marks, or of a route. A colour that makes a frame is the walls'."""
    colored = np.asarray(np.ptp(channels, axis=0) > _COLORFUL)
    if not 0 < colored.mean() < _MOST_MARKS:
        return np.zeros_like(colored)
    own = colored[bounding_box(colored)]
    is_frame = min(own.shape) > _COARSEST and fills_border(own)
    return np.zeros_like(colored) if is_frame else colored


def _unlike_floor(light: np.ndarray, tone: str) -> Flags:
    """The pixels of wall. If the floor is one exact shade, grey squares count as wall too."""
    light = light if tone == "dark" else 255 - light
    dark = light <= otsu_threshold(light)
    floor, wall = (np.median(light[part]) if part.any() else 0 for part in (~dark, dark))
    is_pure = np.mean(light[~dark] == floor) > _EXACT if not dark.all() else False
    return np.asarray(light < floor - _GREY_WALL * (floor - wall) if is_pure else dark)


def _marked(wall: Flags, marks: list[Patch], may_guess: bool) -> Squares:
    places: list[Position] = [(int(mark.points[0, 0]), int(mark.points[0, 1])) for mark in marks]
    colors = [mark.color for mark in marks]
    if pair := chosen_pair(colors):
        return Squares(wall, (places[pair[0]],), (places[pair[1]],))
    return Squares(wall, unknown_marks=tuple(places), may_guess=may_guess)
