"""Gives a picture the colours that a viewer shows: sRGB, and transparent where the file says."""

from contextlib import suppress
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms

from mazeprint.frozen.silhouettes.decoding import png_samples, upright

_SRGB = ImageCms.createProfile("sRGB")


def as_shown(file: Image.Image) -> Image.Image:
    """The picture upright, in grey, RGB or RGBA, with its colour profile applied."""
    picture = _with_colour_key(file)
    profile = picture.info.get("icc_profile")
    shown = upright(_from_cmyk(picture, profile) if picture.mode == "CMYK" else picture)
    if profile and picture.mode != "CMYK":
        with suppress(ImageCms.PyCMSError):  # a viewer too ignores one that is damaged or unfit
            shown = _corrected(shown, profile, Image.getmodebase(picture.mode) == "L")
    return shown


def _with_colour_key(file: Image.Image) -> Image.Image:
    if file.format != "PNG" or (clear := file.info.get("transparency")) is None:
        return file
    if file.mode == "I;16":
        samples = np.asarray(file)
        bands = np.dstack([samples // 257, np.where(samples == clear, np.uint8(0), np.uint8(255))])
        picture = Image.fromarray(bands.astype(np.uint8))
        picture.info = file.info
        return picture
    if png_samples(file) == "RGB;16B":  # Pillow brings these to 8 bits, but not their clear colour
        file.info["transparency"] = tuple(sample // 256 for sample in clear)
    return file


def _corrected(picture: Image.Image, profile: bytes, is_grey: bool) -> Image.Image:
    if is_grey:
        ramp = Image.frombytes("L", (256, 1), bytes(range(256)))
        tones = list(_in_srgb(ramp, profile).convert("L").tobytes())
        return picture.point(tones if picture.mode == "L" else [*tones * 3, *range(256)])
    # In place, since a photograph may take 200 MB.
    ImageCms.profileToProfile(picture, BytesIO(profile), _SRGB, inPlace=True)
    return picture


def _in_srgb(picture: Image.Image, profile: bytes) -> Image.Image:
    converted = ImageCms.profileToProfile(picture, BytesIO(profile), _SRGB, outputMode="RGB")
    assert converted
    return converted


def _from_cmyk(inks: Image.Image, profile: bytes | None) -> Image.Image:
    inks.load()
    try:
        picture = _in_srgb(inks, profile or b"")
    except ImageCms.PyCMSError:
        picture = _as_printed(inks)
    picture.info = inks.info  # it says which way is up
    return picture


def _as_printed(inks: Image.Image) -> Image.Image:
    """Convert CMYK with pdfium, which models real inks. Pillow's conversion is too bright."""
    from pypdfium2 import PdfDocument

    inks.save(pdf := BytesIO(), "PDF", resolution=72, quality=100)
    with PdfDocument(pdf.getvalue()) as document:
        picture: Image.Image = document[0].render().to_pil()
    return picture
