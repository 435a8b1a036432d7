"""The limits on turning a PDF's page into pixels: for a PNG, for solving, or to flatten it."""

import math

from mazeprint.errors import InputError
from mazeprint.units import INCH

LONGEST_SIDE = 32_000  # pixels; beyond it pdfium draws nothing, and does not say so
PRINT_DPI = 300
_MOST_PRINTED = 7000  # pixels a side


def pixels_to_print(millimetres: float) -> int:
    """The pixels for the longer side of a user's page, when it has to be flattened."""
    return min(math.ceil(millimetres / INCH * PRINT_DPI), _MOST_PRINTED)


def highest_dpi(
    inches: tuple[float, float], most_pixels: int, longest_side: float = LONGEST_SIDE
) -> int:
    return int(min(math.sqrt(most_pixels / math.prod(inches)), longest_side / max(inches)))


def check_raster(
    inches: tuple[float, float], dpi: int, most_pixels: int, longest_side: float = LONGEST_SIDE
) -> None:
    pixels, side = math.prod(inches) * dpi**2, max(inches) * dpi
    fitting = highest_dpi(inches, most_pixels, longest_side)
    if pixels > most_pixels:
        raise InputError(
            "raster_too_large", "dpi", megapixels=pixels / 1e6, limit=most_pixels / 1e6, dpi=fitting
        )
    if side > longest_side:
        raise InputError("raster_too_long", "dpi", pixels=side, limit=longest_side, dpi=fitting)
