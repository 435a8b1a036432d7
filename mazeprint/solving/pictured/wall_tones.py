"""Whether a picture's walls are its dark pixels or its light ones."""

from collections.abc import Collection
from itertools import product

import numpy as np
from PIL import Image
from scipy import ndimage

from mazeprint.errors import InputError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.options import values
from mazeprint.solving.pictured.pixels import nearest_pixels
from mazeprint.solving.pictured.texture import THIN, Texture
from mazeprint.solving.pictured.tones import threshold
from mazeprint.solving.squares.borders import border_gaps, fills_border

_SPELLINGS = {"black": "dark", "0": "dark", "white": "light", "255": "light"}
_LARGEST_MARK = 1.5  # times the pitch of the walls


def asked_tone(asked: str) -> str:
    try:
        return _SPELLINGS.get(asked.lower()) or values.choice(asked, ("dark", "light"))
    except ValueError as error:
        raise InputError("picture_bad_wall_tone", "wall", problem=error.args[0]) from None


def wall_tones(picture: Image.Image, texture: Texture) -> list[str]:
    """The likelier first. Thin lines are walls; between blocks, the frame tells."""
    if texture.dark_share < THIN:
        return ["dark"]
    if texture.dark_share > 1 - THIN:
        return ["light", "dark"]
    light = np.asarray(picture.convert("L"))
    if framing := innermost_frame(light <= threshold(light)):
        return [framing]
    return ["light", "dark"] if texture.dark_share > 0.62 else ["dark", "light"]


def are_on_long_pieces(points: Collection[Floats], ink: Flags, pitch: float) -> bool:
    """Of the ink, and not on marks such as dots and arrows."""
    pieces, _ = ndimage.label(ink)
    boxes = ndimage.find_objects(pieces)
    under = (pieces[tuple(nearest_pixels(point, ink.shape))] for point in points)
    return all(
        piece and min(ink[boxes[piece - 1]].shape) > _LARGEST_MARK * pitch for piece in under
    )


def innermost_frame(dark: Flags) -> str | None:
    """The tone of the maze's frame, if it has a straight one.

    A ring of one tone round the picture is peeled off. If it has another ring within it, it was a
    margin. If it has corridors within it, it was the frame.
    """
    tone, ring = ("dark", dark) if fills_border(dark) else ("light", ~dark)
    rows, cols = (np.flatnonzero(ring.mean(axis=axis) < 0.7) for axis in (1, 0))
    if not fills_border(ring) or min(len(rows), len(cols)) < 2:
        return None
    box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
    lining = ~ring[box]
    if lining.shape == ring.shape:
        return None
    # A wall that is round at its corners leaves gaps there, and a corridor never does.
    corners = set(product(*((0, side - 1) for side in lining.shape)))
    gaps = [gap for gap in border_gaps(lining) if corners.isdisjoint(gap)]
    if fills_border(lining) and len(gaps) <= 2 and not border_gaps(ring):
        return innermost_frame(dark[box])
    is_lined = sum(map(len, gaps)) < 0.8 * sum(lining.shape)
    return tone if is_lined else None
