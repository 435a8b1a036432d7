"""Drawing an SVG with resvg, in a confined process. What would come out wrong is refused."""

import os
import re
from tempfile import TemporaryFile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from resvg_py import svg_to_bytes

from mazeprint.errors import InputError
from mazeprint.readers.svg_styles import settle_styles

_HELD_WITHIN = re.compile(r"#|data:image/(png|jpe?g|gif|webp);base64,", re.IGNORECASE)
_SANS = "Noto Sans"
# resvg draws on past what it does not understand, and tells only its log. A dead link, or a
# value with no function in it such as "null", is a slip that a browser ignores too.
_BAD_VALUE = re.compile(r"Failed to parse (\S+) value: '(?!url\()(.{0,40}\(.{0,60})'")
_NO_FONT = re.compile(r"No fonts with a (.)/U\+")
# resvg shapes a run of one direction as one script, and would misspell Hindi that follows English.
_INDIC = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff][^A-Za-z]*")
_NEW_RUN = "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}\N{LEFT-TO-RIGHT MARK}"

_AS_EMOJI = "\N{VARIATION SELECTOR-16}"  # resvg finds no font for an emoji that has it


def as_png(data: bytes, field: str | None, side: int, fonts: list[str]) -> bytes:
    try:
        root = ElementTree.fromstring(data.lstrip())
        _check_drawable(root)
        settle_styles(root)
        _prepare_text(root)
        return _drawn(ElementTree.tostring(root, "unicode"), side, fonts)
    except InputError as error:
        raise InputError(error.cause, field) from None
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise InputError("svg_damaged", field, reason=error) from None


def _local(name: str) -> str:
    return name.split("}")[-1]


def _check_drawable(root: Element) -> None:
    with_fallback = set(root.iterfind(".//{*}switch/*"))
    for element in root.iter():
        tag = _local(element.tag)
        links = (value for name, value in element.items() if _local(name) == "href")
        if tag != "a" and not all(_HELD_WITHIN.match(link.strip()) for link in links):
            raise InputError("svg_links_to_file")
        is_html = tag == "foreignObject" and element not in with_fallback
        if is_html and "".join(element.itertext()).strip():
            raise InputError("svg_html_text")


def _prepare_text(root: Element) -> None:
    for text in root.iterfind(".//{*}text"):
        for part in text.iter():
            part.text, part.tail = _settable(part.text or ""), _settable(part.tail or "")


def _settable(text: str) -> str:
    return _INDIC.sub(rf"{_NEW_RUN}\g<0>", text.replace(_AS_EMOJI, ""))


def _drawn(svg: str, side: int, fonts: list[str]) -> bytes:
    with TemporaryFile() as log:
        os.dup2(log.fileno(), 1)
        png = svg_to_bytes(
            svg,
            width=side,
            height=side,
            dpi=96,
            log_information=True,
            skip_system_fonts=True,
            font_files=fonts,
            font_family=_SANS,
            serif_family=_SANS,
            sans_serif_family=_SANS,
        )
        log.seek(0)
        said = log.read().decode(errors="replace")
    if found := _BAD_VALUE.search(said):
        raise InputError("svg_unsupported_value", property=found[1], value=found[2])
    if found := _NO_FONT.search(said):
        raise InputError("svg_missing_glyph", character=found[1])
    return png
