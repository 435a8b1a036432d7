"""A user's SVG as pixels. No file or address that it names is opened."""

import re
from io import BytesIO
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from mazeprint.errors import InputError
from mazeprint.frozen.silhouettes.fonts import SANS
from mazeprint.options.values import MILLIMETRES
from mazeprint.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image

_HELD_WITHIN = re.compile(r"#|data:image/(png|jpe?g|gif|webp);base64,", re.IGNORECASE)
_PIXELS_IN = {"": 1.0, "px": 1.0} | {unit: 96 * mm / INCH for unit, mm in MILLIMETRES.items()}
_NUMBER = r"[0-9]*\.?[0-9]+"
_LENGTH = re.compile(rf"({_NUMBER})({'|'.join(_PIXELS_IN)})")


def is_svg(data: bytes) -> bool:
    return (
        b"<svg" in data[:65536].replace(b"\0", b"")
        and data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"<"
    )


def open_svg(data: bytes, field: str | None, side: int) -> "Image":
    """As RGBA, with `side` pixels along its longer side."""
    from PIL import Image
    from resvg_py import svg_to_bytes

    try:
        root = ElementTree.fromstring(data.lstrip())
        _refuse_links(root, field)
        png = svg_to_bytes(
            ElementTree.tostring(root, "unicode"),
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts=True,
            font_files=[SANS],
            font_family="Noto Sans",
            serif_family="Noto Sans",
            sans_serif_family="Noto Sans",
        )
    except InputError:
        raise
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise InputError(f"the SVG is damaged: {error}; save it again, or as PNG", field) from None
    return Image.open(BytesIO(png)).convert("RGBA")


def own_side(data: bytes) -> float | None:
    """The pixels along its longer side as a browser shows it, if it says. It has been opened."""
    root = ElementTree.fromstring(data.lstrip())
    stated = [_LENGTH.fullmatch(root.get(side, "").strip()) for side in ("width", "height")]
    if sides := [float(found[1]) * _PIXELS_IN[found[2]] for found in stated if found]:
        return max(sides)
    return max(map(float, re.findall(_NUMBER, root.get("viewBox", ""))[2:]), default=None)


def _refuse_links(root: ElementTree.Element, field: str | None) -> None:
    for element in root.iter():
        links = (value for name, value in element.items() if name.split("}")[-1] == "href")
        is_hyperlink = element.tag.split("}")[-1] == "a"
        if not is_hyperlink and not all(_HELD_WITHIN.match(link.strip()) for link in links):
            raise InputError("the SVG links to another file; embed that, or save it as PNG", field)
