"""A picture file's pixels."""

from PIL import ExifTags, Image

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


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
