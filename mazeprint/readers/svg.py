"""Renders a user's SVG to pixels. No file or address that it names is opened."""

import re
from io import BytesIO
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from mazeprint.messages import Message
from mazeprint.options.values import MILLIMETRES
from mazeprint.readers.confined import confined
from mazeprint.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS_IN = {"": 1.0, "px": 1.0} | {unit: 96 * mm / INCH for unit, mm in MILLIMETRES.items()}
_NUMBER = r"[0-9]*\.?[0-9]+"
_LENGTH = re.compile(rf"({_NUMBER})({'|'.join(_PIXELS_IN)})")


def is_svg(data: bytes) -> bool:
    return (
        b"<svg" in data[:65536].replace(b"\0", b"")
        and data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"<"
    )


def open_svg(data: bytes, field: str | None, side: int) -> "Image":
    """Render it as RGBA, with `side` pixels along its longer side."""
    from PIL import Image

    from mazeprint.frozen.silhouettes.fonts import CJK, EMOJI, OTHER_SCRIPTS, SANS
    from mazeprint.readers.svg_drawing import as_png

    fonts = [SANS, EMOJI, CJK, *OTHER_SCRIPTS]  # in the order to try them
    with confined(data, Message("reading_svg"), Message("reading_svg_cure"), field) as child:
        png = child.call(as_png, data, field, side, fonts)
    return Image.open(BytesIO(png)).convert("RGBA")


def own_side(data: bytes) -> float | None:
    """The longer side in pixels as a browser shows it, or None. The SVG must be known to parse."""
    root = ElementTree.fromstring(data.lstrip())
    stated = [_LENGTH.fullmatch(root.get(side, "").strip()) for side in ("width", "height")]
    if sides := [float(found[1]) * _PIXELS_IN[found[2]] for found in stated if found]:
        return max(sides)
    return max(map(float, re.findall(_NUMBER, root.get("viewBox", ""))[2:]), default=None)
