"""Pictures to use as shapes."""

from io import BytesIO

import numpy as np
from PIL import Image


def encoded(pixels, kind="PNG", **how):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file := BytesIO(), kind, **how)
    return file.getvalue()


def ring(inner, outer=250):
    y, x = np.indices((601, 601)) - 300
    return (inner**2 <= x * x + y * y) & (x * x + y * y <= outer**2)


def ring_picture(kind):
    """`solid` keeps its hole. `outline` is line art, and is filled."""
    return encoded(np.where(ring({"solid": 110, "outline": 244}[kind]), 0, 255))
