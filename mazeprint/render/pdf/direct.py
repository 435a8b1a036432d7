"""Our own PDF writer. Each page's items become operators, and are written at once."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import BinaryIO
from weakref import WeakKeyDictionary

from mazeprint.layout.items import (
    Bookmark,
    Group,
    Ink,
    Item,
    Motif,
    Page,
    Path,
    Picture,
    Stamp,
    Text,
)
from mazeprint.render.numbers import decimals_for, number
from mazeprint.render.pdf.fonts import Fonts
from mazeprint.render.pdf.objects import Objects, PdfInfo, text_string
from mazeprint.render.pdf.paths import path_operators
from mazeprint.units import POINT

# Roads are one path that is stroked several times, and a key has its puzzle's walls.
_written: WeakKeyDictionary[Path, list[str]] = WeakKeyDictionary()


def write(pages: Iterable[Page], info: PdfInfo, file: BinaryIO) -> None:
    objects, fonts = Objects(file), Fonts(info.for_press)
    tree, font_table = objects.reserve(), objects.reserve()
    painter = _Painter(objects, fonts, font_table)
    written = [painter.write(page, tree) for page in pages]
    fonts.write(objects, font_table)
    objects.add(f"/Type/Pages/Count {len(written)}/Kids[{' '.join(written)}]", tree)

    catalog = f"/Type/Catalog/Pages {tree}/Lang({info.lang})"
    if info.bookmarks:
        root = objects.reserve()
        objects.add(_write_bookmarks(info.bookmarks, root, written, objects), root)
        catalog += f"/Outlines {root}"
    facts = {"Producer": "mazeprint", "Title": info.title, "Author": info.author}
    entries = "".join(f"/{name}{text_string(text)}" for name, text in facts.items() if text)
    objects.finish(objects.add(catalog), objects.add(entries))


class _Painter:
    """Writes pages. A motif is written once, as a form that any of them can use."""

    def __init__(self, objects: Objects, fonts: Fonts, font_table: str) -> None:
        self._objects, self._fonts, self._font_table = objects, fonts, font_table
        self._forms: dict[str, str] = {}  # by their motifs' names

    def write(self, page: Page, tree: str) -> str:
        width, height, scale = number(page.width / POINT), number(page.height / POINT), 1 / POINT
        # Millimetres from the top left, and round caps and joins.
        start = f"{scale:.8f} 0 0 {-scale:.8f} 0 {height} cm 1 J 1 j\n"
        operators, resources = self._content(page.items)
        content = self._objects.add("", stream=start.encode() + operators)
        return self._objects.add(
            f"/Type/Page/Parent {tree}/MediaBox[0 0 {width} {height}]/Contents {content}{resources}"
        )

    def _form(self, motif: Motif) -> str:
        if motif.name not in self._forms:
            operators, resources = self._content(motif.items)
            box = " ".join(map(number, motif.bounds.grown(1)))
            entries = f"/Subtype/Form/BBox[{box}]{resources}"
            self._forms[motif.name] = self._objects.add(entries, stream=operators)
        return self._forms[motif.name]

    def _content(self, items: Iterable[Item]) -> tuple[bytes, str]:
        """The operators that paint the items, and the entry that lists what they use."""
        used: dict[str, int] = {}
        operators = "".join(self._paint(items, used)).encode()
        listed = "".join(f"/X{place} {reference}" for reference, place in used.items())
        return operators, f"/Resources<</Font {self._font_table}/XObject<<{listed}>>>>"

    def _paint(self, items: Iterable[Item], used: dict[str, int]) -> Iterator[str]:
        def shown(reference: str, matrix: Iterable[float]) -> str:
            place = used.setdefault(reference, len(used))
            return f"q {' '.join(map(number, matrix))} cm /X{place} Do Q\n"

        for item in items:
            match item:
                case Group(_, children, (x, y), clip):
                    yield f"q 1 0 0 1 {number(x)} {number(y)} cm\n"
                    if clip:
                        yield f"{path_operators(clip, 3)}W n\n"
                    yield from self._paint(children, used)
                    yield "Q\n"
                case Ink():
                    yield from _inked(item)
                case Text() if item.bounds.width:
                    yield _color(item.color) + self._fonts.show(item)
                case Stamp():
                    yield shown(self._form(item.motif), item.matrix)
                case Picture(content, _, box):
                    matrix = (box.width, 0, 0, -box.height, box.left, box.bottom)
                    yield shown(_write_picture(content, self._objects), matrix)


def _inked(ink: Ink) -> Iterator[str]:
    if ink.fill:
        yield _color(ink.fill)
    if ink.stroke:
        yield f"{_color(ink.stroke).upper()}{number(ink.width)} w\n"
    if ink.path not in _written:
        _written[ink.path] = [path_operators(one, decimals_for(ink)) for one in ink.path.pieces()]
    operators = _written[ink.path]
    if ink.flat_ends:
        yield from ("0 J\n", *operators, "S\n1 J\n")
        return
    if ink.dashes:
        yield from (f"[{' '.join(map(number, ink.dashes))}] 0 d\n", *operators, "S\n[] 0 d\n")
        return
    yield from operators
    yield "B\n" if ink.fill and ink.stroke else "f\n" if ink.fill else "S\n"


def _color(color: str) -> str:
    """The operator that sets the fill colour; in capitals it sets the stroke's. Grey is one ink."""
    red, green, blue = (number(channel / 255) for channel in bytes.fromhex(color[1:]))
    return f"{red} g " if red == green == blue else f"{red} {green} {blue} rg "


def _write_picture(content: bytes, objects: Objects) -> str:
    from PIL import Image

    picture = Image.open(BytesIO(content))
    head = f"/Subtype/Image/Width {picture.width}/Height {picture.height}/BitsPerComponent 8"
    grey, mask = f"{head}/ColorSpace/DeviceGray", ""
    if picture.format == "JPEG":
        described = grey if picture.mode == "L" else f"{head}/ColorSpace/DeviceRGB"
        return objects.add(described, stream=content, is_jpeg=True)
    if picture.has_transparency_data:
        alpha = picture.convert("RGBA").getchannel("A")
        mask = f"/SMask {objects.add(grey, stream=alpha.tobytes())}"
    if picture.mode in ("L", "LA"):
        return objects.add(grey + mask, stream=picture.getchannel("L").tobytes())
    return objects.add(
        f"{head}/ColorSpace/DeviceRGB{mask}", stream=picture.convert("RGB").tobytes()
    )


def _write_bookmarks(
    marks: Sequence[Bookmark], parent: str, pages: list[str], objects: Objects
) -> str:
    """Return the entries that link the parent to these bookmarks. Nested ones start closed."""
    heads = [place for place, mark in enumerate(marks) if mark.depth == marks[0].depth]
    own = [objects.reserve() for _ in heads]
    for turn, (head, next_head) in enumerate(zip(heads, [*heads[1:], None], strict=True)):
        _, label, page = marks[head]
        entries = f"/Title{text_string(label)}/Parent {parent}"
        entries += f"/Dest[{pages[page - 1]}/XYZ null null null]"
        if turn > 0:
            entries += f"/Prev {own[turn - 1]}"
        if next_head:
            entries += f"/Next {own[turn + 1]}"
        if nested := marks[head + 1 : next_head]:
            entries += _write_bookmarks(nested, own[turn], pages, objects)
        objects.add(entries, own[turn])
    return f"/First {own[0]}/Last {own[-1]}/Count {-len(own) if marks[0].depth else len(own)}"
