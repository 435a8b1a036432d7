"""Pictures of mazes: from pixels to ink, and on to the right solver."""

from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.engine.arrays import Flags, Ints
from mazeprint.errors import InputError
from mazeprint.layout.figure import Figure
from mazeprint.layout.page import Box, Picture
from mazeprint.options import values
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.mazes.floor_plan import NO_MAZE
from mazeprint.readers.mazes.grids import solve_squares
from mazeprint.readers.mazes.solved import Solved, asked_ends, check_sides
from mazeprint.readers.mazes.squares import Squares, border_gaps, fills_border
from mazeprint.readers.mazes.tracing import trace

_SHOWN_SIDE = 2600  # the most pixels of the original that a key carries, to a side
_TILES = 12  # the paper's brightness is measured in this many patches to a side


def solve_picture(picture: Image.Image, options: SolveOptions) -> Solved:
    picture = _opaque(picture)
    light = np.asarray(picture.convert("L"))
    asked = asked_ends(options, *light.shape)
    dark = light <= _threshold(light)
    if dark.all() or not dark.any():
        raise InputError(NO_MAZE)
    tone = _wall_tone(dark, options.wall)
    reading = f"read the {tone} pixels as wall"
    wall = dark if tone == "dark" else ~dark
    if _has_pixel_squares(wall, light):
        check_sides(*wall.shape)
        shown = partial(_shown, picture)
        return solve_squares(Squares(wall), options, f"{reading}, one pixel to a square", shown)

    found = trace(_ink(light if tone == "dark" else 255 - light), asked)
    positions = np.clip(np.rint(found.line), 0, np.array(light.shape) - 1).astype(int)
    bounds = Box(-0.5, -0.5, picture.width - 0.5, picture.height - 0.5)

    def figure(grey: bool) -> Figure:
        thread = np.clip(found.line[:, ::-1], bounds[:2], bounds[2:])
        return Figure(bounds, found.corridor, thread, (), picture=_shown(picture, grey))

    return Solved(positions, [reading, *found.notes], figure)


def _opaque(picture: Image.Image) -> Image.Image:
    """On white; or on black, if all that it shows is light."""
    if picture.mode != "RGBA":
        return picture
    alpha = picture.getchannel("A")
    darkest = next((level for level, n in enumerate(picture.convert("L").histogram(alpha)) if n), 0)
    ground = Image.new("RGB", picture.size, "black" if darkest > 160 else "white")
    ground.paste(picture, mask=alpha)
    return ground


def _threshold(light: Ints) -> int:
    """Otsu's: the level that best parts the pixels into two tones."""
    counts = np.array(Image.fromarray(light).histogram(), float)
    below, moment = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (moment[-1] * below / below[-1] - moment) ** 2 / np.maximum(
        below * (below[-1] - below), 1
    )
    best = np.flatnonzero(spread >= spread.max() * (1 - 1e-9))
    return int(best[len(best) // 2])


def _wall_tone(dark: Flags, asked: str | None) -> str:
    if asked:
        try:
            name = {"black": "dark", "0": "dark", "white": "light", "255": "light"}.get(
                asked.lower()
            )
            return name or values.choice(asked, ("dark", "light"))
        except ValueError as error:
            raise InputError(f"for a picture, {error}", "wall") from None
    share = dark.mean()
    if 0.3 < share < 0.7:  # walls as wide as corridors, so the edge has to tell
        for tone, other, edge in (("dark", "light", dark), ("light", "dark", ~dark)):
            if fills_border(edge):
                framed = border_gaps(edge) or not _has_margin(edge)
                return tone if framed else other
    return "dark" if share < 0.5 else "light"


def _has_margin(edge: Flags) -> bool:
    """Whether a tone that runs all round the picture has a frame of the other just inside it."""
    rows, cols = np.flatnonzero(~edge.all(axis=1)), np.flatnonzero(~edge.all(axis=0))
    inner = ~edge[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return rows[0] > 1 or (fills_border(inner) and 0 < len(border_gaps(inner)) <= 2)


def _has_pixel_squares(wall: Flags, light: Ints) -> bool:
    """Whether it is a framed grid in two pure tones, with corridors too narrow to have a middle."""
    rows, cols = np.flatnonzero(wall.any(axis=1)), np.flatnonzero(wall.any(axis=0))
    framed = wall[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    if not fills_border(framed):
        return False
    tones = np.bincount(light[:: 1 + len(light) // 500].ravel() // 64, minlength=4)
    roomy = np.count_nonzero(~ndimage.maximum_filter(framed, 3))
    return bool(
        np.sort(tones)[2:].sum() > 0.9 * tones.sum() and roomy < 0.1 * np.count_nonzero(~framed)
    )


def _ink(light: Ints) -> Flags:
    """What is clearly darker than the paper around it, however grey or uneven that is."""
    picture = Image.fromarray(light)
    coarse = np.asarray(picture.reduce(max(1, min(light.shape) // 400)))
    patches = ndimage.maximum_filter(
        ndimage.median_filter(coarse, 3), max(coarse.shape) // _TILES + 1
    )
    paper = Image.fromarray(ndimage.uniform_filter(patches, max(coarse.shape) // _TILES + 1))
    even = light.astype(np.uint16) * 255
    even //= np.maximum(np.asarray(paper.resize(picture.size, Image.Resampling.BILINEAR)), 1)
    flat = np.minimum(even, 255).astype(np.uint8)
    level = _threshold(flat)
    ground = (
        float(np.median(flat[::3, ::3][flat[::3, ::3] > level]))
        if flat[::3, ::3].max() > level
        else 255
    )
    # Lean towards the paper: a wall that fades out would open a short cut.
    return np.asarray(flat <= level + 0.25 * (ground - level))


def _shown(picture: Image.Image, grey: bool) -> Picture:
    bounds = Box(0, 0, *picture.size)
    side = max(picture.size)
    if side > _SHOWN_SIDE * 1.4:
        picture = picture.reduce(-(-side // int(_SHOWN_SIDE * 1.4)))
    elif side < _SHOWN_SIDE // 4:  # or a viewer would blur it
        zoom = _SHOWN_SIDE // 2 // side
        picture = picture.resize(
            (picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST
        )
    (picture.convert("L") if grey else picture).save(file := BytesIO(), "PNG", compress_level=3)
    return Picture(file.getvalue(), "image/png", bounds)
