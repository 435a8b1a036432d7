"""A picture file's pixels."""

from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngImageFile

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def shape_picture(file: Image.Image) -> Image.Image:
    """The pixels that a shape is cut from."""
    # Pillow before 13.1 saw a clear tone in these only if it was black, and IDs depend on that.
    if png_samples(file) in ("L;2", "L;4") and file.info.get("transparency"):
        del file.info["transparency"]
    return upright(file)


def png_samples(file: Image.Image) -> str | None:
    """Pillow's name for the way that a PNG stores its pixels. Ask before it is decoded."""
    return file.png.im_rawmode if isinstance(file, PngImageFile) and file.png else None


def upright(picture: Image.Image) -> Image.Image:
    """The picture turned by its EXIF tag: RGBA if it has transparency, and else RGB or grey."""
    picture.load()
    # Pillow's own exif_transpose rewrites all the other tags, and fails on any that is mistyped.
    if (orientation := picture.getexif().get(ExifTags.Base.Orientation)) in _TURNS:
        picture = picture.transpose(_TURNS[orientation])
    if picture.mode.startswith("I"):  # 16 bits, which a plain conversion would clip
        import numpy as np  # late, since a confined process starts for each picture

        return Image.fromarray((np.asarray(picture) // 257).astype(np.uint8))
    grey = picture.mode in ("1", "L")
    mode = "RGBA" if picture.has_transparency_data else "L" if grey else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)  # spares a large copy
