"""Taking out of a PDF's drawings whatever they carry and do not print."""

import re
import zlib
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import ContentStream, DictionaryObject, NameObject, StreamObject

from mazeprint.readers.pdf_layers import Layers, without_hidden
from mazeprint.readers.pdf_objects import dictionaries_in, entry, put

_NAME = rb"/[^\0\s/%()<>\[\]{}]{0,127}"
_NAMED_MARK = re.compile(_NAME + rb"\s*" + _NAME + rb"\s*BDC")
_DRAWN_BY_NAME = ("/XObject", "/Font", "/Pattern", "/Shading", "/ExtGState")
_OF_A_DRAWING = {
    *("/Type", "/Subtype", "/BBox", "/Matrix", "/Group"),
    *("/PatternType", "/PaintType", "/TilingType", "/XStep", "/YStep"),
}
# Attachments, actions, editors' private copies and the like, on a picture or a font.
_RIDERS = ("/AF", "/AA", "/Metadata", "/PieceInfo", "/Alternates", "/OPI", "/OC")


class Cleaner:
    """It changes the objects in place, and each only once, since pages share them."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._seen: dict[int, Any] = {}

    def clean(self, form: StreamObject, fallback: Any) -> None:
        """With all that it uses. `fallback` is its resources, if it has none."""
        _inherit(form, fallback)
        for item in dictionaries_in(form, self._seen):
            if _is_drawing(item):
                self._redraw(item)
            elif "/Type" in item or "/Subtype" in item:  # and so its keys are not mere names
                for key in _RIDERS:
                    item.pop(key, None)
            if glyphs := entry(item, "/CharProcs"):  # a font of drawings
                names = _names_in(b" ".join(entry(glyph).get_data() for glyph in glyphs.values()))
                put(item, Resources=_used(entry(item, "/Resources"), names))

    def _redraw(self, drawing: Any) -> None:
        resources = entry(drawing, "/Resources")
        content = self._printed(drawing, resources)
        content = _NAMED_MARK.sub(b"/Span BMC", content)  # the layers that are left are no layers
        used = _used(resources, _names_in(content))
        for key in set(drawing) - _OF_A_DRAWING:
            del drawing[key]
        put(drawing, Resources=used, Filter=NameObject("/FlateDecode"))
        StreamObject.set_data(drawing, zlib.compress(content, 3))
        drawing.decoded_self = None  # pypdf's copy of it as it was, which would be written too

    def _printed(self, drawing: Any, resources: Any) -> bytes:
        content: bytes = drawing.get_data()
        names = _names_in(content)
        layers = {n for n in names if not self._layers.allows(entry(resources, "/Properties", n))}
        objects = {n for n in names if not self._layers.prints(entry(resources, "/XObject", n))}
        if not layers and not objects:  # parsing is slow
            return content
        parsed = ContentStream(drawing, None, "bytes")
        parsed.operations = list(without_hidden(parsed.operations, layers, objects))
        return parsed.get_data()


def _is_drawing(item: Any) -> bool:
    """A form, a tile of a pattern, or the look of an annotation."""
    if not isinstance(item, StreamObject):
        return False
    is_unnamed = "/BBox" in item and not {"/Subtype", "/ShadingType"} & set(item)
    return is_unnamed or entry(item, "/Subtype") == "/Form"


def _inherit(item: Any, resources: Any) -> None:
    draws = _is_drawing(item) or entry(item, "/CharProcs")
    if draws and resources and entry(item, "/Resources") is None:
        put(item, Resources=resources)


def _names_in(content: bytes) -> set[str]:
    """And perhaps a few more, from its strings."""
    spellings = set(re.findall(_NAME, content))
    return {NameObject.read_from_stream(BytesIO(name + b" "), None) for name in spellings}


def _used(resources: Any, names: set[str]) -> DictionaryObject:
    """Pages often share one list, which has the pictures of them all."""
    used = DictionaryObject()
    for kind in _DRAWN_BY_NAME:
        offered = entry(resources, kind) or {}
        if named := {name: item for name, item in offered.items() if name in names}:
            used[NameObject(kind)] = DictionaryObject(named)
        for item in named.values():
            _inherit(entry(item), resources)
    if spaces := entry(resources, "/ColorSpace"):  # some apply without being named
        put(used, ColorSpace=spaces)
    return used


def see_through_pages(pdf: bytes) -> set[int]:
    """The numbers of those with any transparency. All that a reprint's page lists, it uses."""
    return {
        number
        for number, page in enumerate(PdfReader(BytesIO(pdf)).pages, 1)
        if any(map(_is_see_through, dictionaries_in(page["/Resources"], {})))
    }


def _is_see_through(item: Any) -> bool:
    return (
        any(entry(item, opacity) not in (None, 1) for opacity in ("/CA", "/ca"))
        or entry(item, "/BM") not in (None, "/Normal", "/Compatible")
        or entry(item, "/SMask") not in (None, "/None")
        or bool(entry(item, "/SMaskInData"))
        or entry(item, "/S") == "/Transparency"
    )
