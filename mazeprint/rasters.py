"""The limits on turning a PDF's page into pixels, for a PNG or for solving."""

import math

from mazeprint.errors import InputError

LONGEST_SIDE = 32_000  # pixels; beyond it pdfium draws nothing, and does not say so


def check_raster(
    inches: tuple[float, float], dpi: int, most_pixels: int, longest_side: float = LONGEST_SIDE
) -> None:
    pixels, side = math.prod(inches) * dpi**2, max(inches) * dpi
    if pixels > most_pixels:
        cause = (
            f"{pixels / 1e6:,.0f} megapixels, and the limit is {most_pixels / 1e6:,g} megapixels"
        )
    elif side > longest_side:
        cause = f"{side:,.0f} pixels a side, and the limit is {longest_side:,}"
    else:
        return
    fitting = int(dpi * min(math.sqrt(most_pixels / pixels), longest_side / side))
    raise InputError(f"the picture would have {cause}; use {fitting} or less", "dpi")
