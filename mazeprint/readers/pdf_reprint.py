"""Makes a reprint: a new PDF of a user's pages, with what a viewer would print and nothing else.

Each page is upright and at its true size. It only places form XObjects: one for its old content,
and one for each annotation. So nothing in them, such as a clip left open, affects what we add.
"""

import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    NameObject,
    NullObject,
    PdfObject,
    RectangleObject,
    StreamObject,
)
from pypdfium2 import PdfMatrix, raw

from mazeprint.errors import InputError

_HIDDEN, _PRINTED = 2, 4  # flags of an annotation


class _Frame(NamedTuple):
    """The part of a page that is shown."""

    box: tuple[float, float, float, float]
    turn: int  # degrees clockwise


def reprint(document: Any, numbers: Sequence[int]) -> bytes:
    """Reprint these pages of pdfium's document. They keep their numbers, and the rest are blank."""
    frames = {number: _load(document[number - 1]) for number in numbers}
    # pdfium mends and decrypts the file, so pypdf reads the same objects.
    document.save(mended := BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
    reader, writer = PdfReader(mended), PdfWriter()
    layers = Layers(reader.root_object)
    cleaner = Cleaner(layers)
    fonts_of_fields = entry(reader.root_object, "/AcroForm", "/DR")
    for number in range(1, max(numbers) + 1):
        blank = writer.add_blank_page(1, 1)
        if frame := frames.get(number):
            page = reader.pages[number - 1]
            forms = [(_as_form(page, frame), PdfMatrix()), *_annotations(page, layers)]
            for form, _ in forms:
                cleaner.clean(form, fonts_of_fields)
            _place(forms, _upright(frame, entry(page, "/UserUnit") or 1), frame, blank, writer)
    writer.write(file := BytesIO())
    return file.getvalue()


def _load(page: Any) -> _Frame:
    """The page's frame. Drawing the page makes pdfium add any missing annotation appearances."""
    if raw.FPDFPage_GetAnnotCount(page):
        page.render(scale=1 / max(page.get_size()))
    frame = _Frame(page.get_bbox(), page.get_rotation())
    page.close()
    return frame


def _as_form(page: Any, frame: _Frame) -> StreamObject:
    form, contents = StreamObject(), page.get_contents()
    form.set_data(b"" if contents is None else contents.get_data())
    resources = entry(page, "/Resources") or DictionaryObject()
    return put(form, BBox=RectangleObject(frame.box), Resources=resources)


def _annotations(page: Any, layers: "Layers") -> Iterator[tuple[StreamObject, Any]]:
    """The appearance of each printed annotation, and the matrix that puts it in its place."""
    for annotation in entry(page, "/Annots") or ():
        flags, appearance = int(entry(annotation, "/F") or 0), entry(annotation, "/AP", "/N")
        if not isinstance(appearance, StreamObject):  # a tick box has one for each of its states
            appearance = entry(appearance, entry(annotation, "/AS"))
        is_printed = flags & (_HIDDEN | _PRINTED) == _PRINTED and layers.prints(annotation)
        if (
            is_printed
            and entry(appearance, "/BBox")
            and (matrix := _fitting(appearance, annotation))
        ):
            yield appearance, matrix


def _fitting(appearance: StreamObject, annotation: Any) -> Any:
    own = PdfMatrix(*entry(appearance, "/Matrix") or ())
    left, bottom, right, top = own.on_rect(*RectangleObject(entry(appearance, "/BBox")))
    x, y, x_end, y_end = PdfMatrix().on_rect(*RectangleObject(entry(annotation, "/Rect")))
    if left == right or bottom == top:
        return None
    scale = (x_end - x) / (right - left), (y_end - y) / (top - bottom)
    return PdfMatrix().translate(-left, -bottom).scale(*scale).translate(x, y)


def _upright(frame: _Frame, unit: float) -> Any:
    """The matrix from a page's own space to points, with its lower left corner at the origin."""
    turned = PdfMatrix().rotate(frame.turn).scale(unit, unit)
    left, bottom, _, _ = turned.on_rect(*frame.box)
    return turned.translate(-left, -bottom)


def _place(
    forms: list[tuple[StreamObject, Any]], upright: Any, frame: _Frame, page: Any, writer: PdfWriter
) -> None:
    names, steps = DictionaryObject(), []
    for place, (form, matrix) in enumerate(forms):
        copy = put(form, Type=NameObject("/XObject"), Subtype=NameObject("/Form")).clone(writer)
        names[NameObject(f"/Part{place}")] = writer._add_object(copy)
        numbers = " ".join(f"{number:.6f}" for number in matrix.multiply(upright).get())
        steps.append(f"q {numbers} cm /Part{place} Do Q")
    contents = StreamObject()
    contents.set_data("\n".join(steps).encode())
    put(
        page,
        MediaBox=RectangleObject([round(side, 4) for side in upright.on_rect(*frame.box)]),
        Resources=put(DictionaryObject(), XObject=names),
        Contents=writer._add_object(contents),
    )


_NAME = rb"/[^\0\s/%()<>\[\]{}]{0,127}"
_NAMED_MARK = re.compile(_NAME + rb"\s*" + _NAME + rb"\s*BDC")
_DRAWN_BY_NAME = ("/XObject", "/Font", "/Pattern", "/Shading", "/ExtGState")
_OF_A_DRAWING = {
    *("/Type", "/Subtype", "/BBox", "/Matrix", "/Group"),
    *("/PatternType", "/PaintType", "/TilingType", "/XStep", "/YStep"),
}
# Attachments, actions, editors' private copies and the like, on a picture or a font.
_UNPRINTED_KEYS = ("/AF", "/AA", "/Metadata", "/PieceInfo", "/Alternates", "/OPI", "/OC")


class Cleaner:
    """Takes all that is not printed out of forms, in place. A shared object is cleaned once."""

    def __init__(self, layers: "Layers") -> None:
        self._layers = layers
        self._seen: dict[int, Any] = {}

    def clean(self, form: StreamObject, fallback: Any) -> None:
        """Clean a form and all that it uses. `fallback` serves as its resources if it has none."""
        _inherit(form, fallback)
        for item in dictionaries_in(form, self._seen):
            if _is_drawing(item):
                self._redraw(item)
            elif "/Type" in item or "/Subtype" in item:  # and so its keys are not mere names
                for key in _UNPRINTED_KEYS:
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
    """Whether it is a form, a pattern's tile or an annotation's appearance."""
    if not isinstance(item, StreamObject):
        return False
    is_unnamed = "/BBox" in item and not {"/Subtype", "/ShadingType"} & set(item)
    return is_unnamed or entry(item, "/Subtype") == "/Form"


def _inherit(item: Any, resources: Any) -> None:
    draws = _is_drawing(item) or entry(item, "/CharProcs")
    if draws and resources and entry(item, "/Resources") is None:
        put(item, Resources=resources)


def _names_in(content: bytes) -> set[str]:
    """The names that a content stream uses, and perhaps a few more from inside its strings."""
    spellings = set(re.findall(_NAME, content))
    return {NameObject.read_from_stream(BytesIO(name + b" "), None) for name in spellings}


def _used(resources: Any, names: set[str]) -> DictionaryObject:
    """The resources with these names. Pages often share one list, which has all their pictures."""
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


def transparent_pages(pdf: bytes) -> set[int]:
    """The numbers of a reprint's pages that use transparency. They list no unused resource."""
    return {
        number
        for number, page in enumerate(PdfReader(BytesIO(pdf)).pages, 1)
        if any(map(_is_transparent, dictionaries_in(page["/Resources"], {})))
    }


def _is_transparent(item: Any) -> bool:
    return (
        any(entry(item, opacity) not in (None, 1) for opacity in ("/CA", "/ca"))
        or entry(item, "/BM") not in (None, "/Normal", "/Compatible")
        or entry(item, "/SMask") not in (None, "/None")
        or bool(entry(item, "/SMaskInData"))
        or entry(item, "/S") == "/Transparency"
    )


Operation = tuple[Any, bytes]  # as pypdf has it: the operands, and then the operator

_RULES: dict[str, Callable[[list[bool]], bool]] = {
    **dict.fromkeys(("/And", "/AllOn"), all),
    **dict.fromkeys(("/Or", "/AnyOn"), any),
    **dict.fromkeys(("/Not", "/AllOff"), lambda states: not any(states)),
    "/AnyOff": lambda states: not all(states),
}
_CLIPS = {b"W", b"W*"}
_PATH_STEPS = {b"m", b"l", b"c", b"v", b"y", b"h", b"re"} | _CLIPS
_PATH_ENDS = {b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*", b"n"}
_ON_THIS_LINE, _ON_NEXT_LINE = {b"Tj", b"TJ"}, {b"'", b'"'}
_TEXT_MOVES = {b"BT", b"Td", b"TD", b"Tm", b"T*"}
_PAINTS = {b"Do", b"sh", b"INLINE IMAGE"} | _ON_THIS_LINE


class Layers:
    def __init__(self, catalog: Any) -> None:
        settings = entry(catalog, "/OCProperties", "/D")
        starts_on = entry(settings, "/BaseState") != "/OFF"
        self._is_on: dict[int, bool] = dict.fromkeys(
            _ids(entry(catalog, "/OCProperties", "/OCGs")), starts_on
        )
        self._is_on |= dict.fromkeys(_ids(entry(settings, "/ON")), True)
        self._is_on |= dict.fromkeys(_ids(entry(settings, "/OFF")), False)
        for rule in _listed(entry(settings, "/AS")):
            for layer in _listed(entry(rule, "/OCGs")):
                state = entry(layer, "/Usage", "/Print", "/PrintState")
                if state and entry(rule, "/Event") == "/Print":
                    self._is_on[id(layer)] = state == "/ON"

    def prints(self, item: Any) -> bool:
        """Whether this form, picture or annotation is on a printed layer, or on none."""
        return self.allows(entry(item, "/OC"))

    def allows(self, condition: Any) -> bool:
        """Whether the condition holds. It is a layer, a policy over several, a formula, or None."""
        if isinstance(condition, list):
            operator, *operands = _listed(condition)
            states = [self.allows(operand) for operand in operands]
            return _RULES[operator](states)
        if formula := entry(condition, "/VE"):
            return self.allows(formula)
        if states := [self.allows(layer) for layer in _listed(entry(condition, "/OCGs"))]:
            return _RULES[entry(condition, "/P") or "/AnyOn"](states)
        return self._is_on.get(id(condition), True)


def _listed(item: Any) -> list[Any]:
    """The items of an array. A single item may be written without its brackets."""
    return [
        found for part in (item if isinstance(item, list) else [item]) if (found := entry(part))
    ]


def _ids(layers: Any) -> Iterator[int]:
    return map(id, _listed(layers))


def without_hidden(
    operations: Iterable[Operation], layers: Collection[str], objects: Collection[str]
) -> Iterator[Operation]:
    """The operations, without what the layers and XObjects of these names would paint."""
    flagged = _checked(_flag_hidden(operations, layers, objects))
    for is_hidden, run in groupby(flagged, key=lambda pair: pair[0]):
        part = (operation for _, operation in run)
        yield from _state_changes(part) if is_hidden else part


def _flag_hidden(
    operations: Iterable[Operation], layers: Collection[str], objects: Collection[str]
) -> Iterator[tuple[bool, Operation]]:
    marks: list[bool] = []  # of each stretch of marked content that is open: whether it hides
    for operands, operator in operations:
        if operator in (b"BMC", b"BDC"):
            marks.append(operands[:1] == ["/OC"] and str(operands[-1]) in layers)
        elif operator == b"EMC":
            del marks[-1:]
        else:
            yield any(marks) or (operator == b"Do" and operands[0] in objects), (operands, operator)


def _checked(flagged: Iterable[tuple[bool, Operation]]) -> Iterator[tuple[bool, Operation]]:
    """Refuse text that runs on from hidden text, since it would move when that is taken out."""
    follows_hidden = False
    for is_hidden, (operands, operator) in flagged:
        if operator in _ON_THIS_LINE and follows_hidden and not is_hidden:
            raise InputError("pdf_hidden_layer_in_text")
        if operator in _ON_THIS_LINE | _ON_NEXT_LINE | _TEXT_MOVES:
            follows_hidden = is_hidden and operator not in _TEXT_MOVES
        yield is_hidden, (operands, operator)


def _state_changes(hidden: Iterable[Operation]) -> list[Operation]:
    """The hidden operations that still have an effect: colours, clips and moves."""
    kept: list[Operation] = []
    path: list[Operation] = []
    saves: list[int] = []
    for operands, operator in hidden:
        if operator == b"q":
            saves.append(len(kept))
        if operator == b"Q" and saves:
            del kept[saves.pop() :]
        elif operator in _PATH_STEPS:
            path.append((operands, operator))
        elif operator in _PATH_ENDS:
            kept += [*path, ([], b"n")] if any(step in _CLIPS for _, step in path) else []
            path = []
        elif operator in _ON_NEXT_LINE:
            kept.append(([*operands[:-1], ByteStringObject()], operator))
        elif operator not in _PAINTS:
            kept.append((operands, operator))
    return kept


Dictionary = TypeVar("Dictionary", bound=DictionaryObject)


def entry(item: Any, *keys: str) -> Any:
    """The value that these keys lead to, following references, or None."""
    item = item.get_object() if isinstance(item, PdfObject) else item
    if not keys:
        return None if isinstance(item, NullObject) else item
    return entry(item.get(keys[0]), *keys[1:]) if isinstance(item, dict) else None


def put(dictionary: Dictionary, **entries: PdfObject) -> Dictionary:
    dictionary.update({NameObject(f"/{key}"): value for key, value in entries.items()})
    return dictionary


def dictionaries_in(item: Any, seen: dict[int, Any]) -> Iterator[Any]:
    """All the dictionaries and streams not yet seen. The caller may change each as it comes."""
    waiting = [item]
    while waiting:
        item = entry(waiting.pop())
        if isinstance(item, dict | list) and id(item) not in seen:
            seen[id(item)] = item
            if isinstance(item, dict):
                yield item
            waiting.extend(item.values() if isinstance(item, dict) else item)
