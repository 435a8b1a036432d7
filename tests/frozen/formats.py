"""A picture in each format that can be a shape. Printed IDs were made from them all."""

from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent


def boot():
    """Lopsided, so that any turn shows, and in a few flat colours, so that a GIF holds it."""
    pixels = np.full((48, 64, 3), 255, np.uint8)
    pixels[8:40, 8:32], pixels[24:40, 32:56] = (0, 0, 120), (120, 0, 0)
    return Image.fromarray(pixels)


def _saved(kind, mode="RGB", orientation=None, **how):
    picture = boot().convert(mode)
    if mode == "RGBA":
        picture.putalpha(boot().convert("L").point(lambda tone: 255 * (tone < 255)))
    if orientation:
        how["exif"] = Image.Exif()
        how["exif"][0x0112] = orientation
    picture.save(file := BytesIO(), kind, **how)
    return file.getvalue()


def _gif(**how):
    """The first of two frames."""
    indices = np.where(np.asarray(boot().convert("L")) < 255, 1, 0).astype(np.uint8)
    frames = [Image.fromarray(pixels) for pixels in (indices, indices[::-1])]
    for frame in frames:
        frame.putpalette([255, 255, 255, 0, 90, 0])
    frames[0].save(file := BytesIO(), "GIF", save_all=True, append_images=frames[1:], **how)
    return file.getvalue()


LOSSLESS = {
    "png": partial(_saved, "PNG"),
    "png-grey-alpha": partial(_saved, "PNG", "LA"),
    "gif": _gif,
    "gif-transparent": partial(_gif, transparency=0),
    "webp": partial(_saved, "WEBP", lossless=True),
    "webp-transparent": partial(_saved, "WEBP", "RGBA", lossless=True, exact=True),
    "webp-turned": partial(_saved, "WEBP", orientation=6, lossless=True),
    "bmp": partial(_saved, "BMP"),
    "bmp-grey": partial(_saved, "BMP", "L"),
    "tiff": partial(_saved, "TIFF", compression="tiff_lzw"),
    "tiff-transparent": partial(_saved, "TIFF", "RGBA"),
    "tiff-cmyk": partial(_saved, "TIFF", "CMYK"),
    "tiff-turned": partial(_saved, "TIFF", orientation=6),
}
# Kept as files, because another encoder would write other pixels.
LOSSY = {
    "jpeg": (HERE / "boot.jpg").read_bytes,
    "webp-lossy": (HERE / "boot.webp").read_bytes,
    "heic": (HERE.parent / "oval.heic").read_bytes,
}
