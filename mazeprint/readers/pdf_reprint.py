"""A new PDF of a user's pages, which has what a viewer would print and nothing else.

Each page is upright, at its true size, and only places forms: its old content, and the looks of its
fields and comments. Nothing in a form, such as a clip left open, reaches what is drawn after it.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject, RectangleObject, StreamObject
from pypdfium2 import PdfMatrix, raw

from mazeprint.readers.pdf_contents import Cleaner
from mazeprint.readers.pdf_layers import Layers
from mazeprint.readers.pdf_objects import entry, put

_HIDDEN, _PRINTED = 2, 4  # flags of an annotation


class _Frame(NamedTuple):
    """The part of a page that is shown."""

    box: tuple[float, float, float, float]
    turn: int  # degrees clockwise


def reprint(document: Any, numbers: Sequence[int]) -> bytes:
    """Of pdfium's document. Its pages keep their numbers, so those between are left blank."""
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
    """A field or comment may come without its look, which pdfium makes as it first draws it."""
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


def _annotations(page: Any, layers: Layers) -> Iterator[tuple[StreamObject, Any]]:
    """The look of each that is printed, with the matrix that puts it in its place."""
    for annotation in entry(page, "/Annots") or ():
        flags, look = int(entry(annotation, "/F") or 0), entry(annotation, "/AP", "/N")
        if not isinstance(look, StreamObject):  # a tick box has one for each of its states
            look = entry(look, entry(annotation, "/AS"))
        is_printed = flags & (_HIDDEN | _PRINTED) == _PRINTED and layers.prints(annotation)
        if is_printed and entry(look, "/BBox") and (matrix := _fitting(look, annotation)):
            yield look, matrix


def _fitting(look: StreamObject, annotation: Any) -> Any:
    own = PdfMatrix(*entry(look, "/Matrix") or ())
    left, bottom, right, top = own.on_rect(*RectangleObject(entry(look, "/BBox")))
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
