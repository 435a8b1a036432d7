"""Pictures of mazes: solved as a grid of pixels or traced as line art, and shown under the key."""

from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Ints, bounding_box
from mazeprint.layout.items import Box, Picture
from mazeprint.layout.maze.figure import Figure
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.pictures import Pictured
from mazeprint.solving.grids import solve_squares
from mazeprint.solving.pictured.floor_plan import NO_MAZE
from mazeprint.solving.pictured.lessons import has_boxes
from mazeprint.solving.pictured.tones import ink_of, opaque, threshold, wall_tone
from mazeprint.solving.pictured.tracing import Trace, trace
from mazeprint.solving.solved import IS_A_LESSON, Solved, asked_ends, check_size
from mazeprint.solving.squares import Squares, fills_border

_SHOWN_SIDE = 3600  # the most pixels of the original that a key carries, to a side


def solve_picture(pictured: Pictured, options: SolveOptions) -> Solved:
    picture = opaque(pictured.picture)
    light = np.asarray(picture.convert("L"))
    asked = asked_ends(options, *light.shape)
    dark = light <= threshold(light)
    if dark.all() or not dark.any():
        raise InputError(NO_MAZE)
    tone = wall_tone(dark, options.wall)
    reading = f"read the {tone} pixels as wall"
    wall = dark if tone == "dark" else ~dark
    if _has_pixel_squares(wall, light):
        check_size(*wall.shape)
        shown = partial(_shown, picture)
        return solve_squares(Squares(wall), options, f"{reading}, one pixel to a square", shown)

    if has_boxes(wall):
        raise InputError(IS_A_LESSON)
    found = trace(ink_of(picture, tone), asked)
    positions = np.clip(np.rint(found.line), 0, np.array(light.shape) - 1).astype(int)
    figure = partial(_figure, picture, found)
    return Solved(positions, [reading, *found.notes], figure, backdrop=partial(_shown, picture))


def _figure(picture: Image.Image, found: Trace) -> Figure:
    bounds = Box(-0.5, -0.5, picture.width - 0.5, picture.height - 0.5)
    thread = np.clip(found.line[:, ::-1], bounds[:2], bounds[2:])
    return Figure(bounds, found.corridor, thread, ())


def _has_pixel_squares(wall: Flags, light: Ints) -> bool:
    """Whether it is a framed grid in two pure tones, with corridors too narrow to have a middle."""
    framed = wall[bounding_box(wall)]
    if not fills_border(framed):
        return False
    tones = np.bincount(light[:: 1 + len(light) // 500].ravel() // 64, minlength=4)
    roomy = np.count_nonzero(~ndimage.maximum_filter(framed, 3))
    return bool(
        np.sort(tones)[2:].sum() > 0.9 * tones.sum() and roomy < 0.1 * np.count_nonzero(~framed)
    )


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
