"""A page as plain SVG 1.1: real units, presentation attributes, and text as labelled outlines."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, BinaryIO
from weakref import WeakKeyDictionary
from xml.etree.ElementTree import ElementTree

import numpy as np

from mazeprint.frozen.arrays import Ints
from mazeprint.layout.items import Group, Imported, Ink, Item, Page, Path, Picture, Stamp, Text
from mazeprint.render.numbers import Strings, decimals_for, fixed_point, formatted, joined, number
from mazeprint.render.pdf.imports import as_picture

_LETTERS = np.array(list(map(chr, range(128))), object)
# A puzzle and its key share their walls, which are most of the work.
_written: WeakKeyDictionary[Path, list[str]] = WeakKeyDictionary()


def to_svg(page: Page) -> bytes:
    write_svg(page, file := BytesIO())
    return file.getvalue()


def write_svg(page: Page, file: BinaryIO) -> None:
    import svgwrite  # late, since a book's PDF has no need of it

    width, height = number(page.width), number(page.height)
    drawing = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    drawing.elements[:] = _Elements(drawing).of(page.items)
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    ElementTree(drawing.get_xml()).write(file, encoding="utf-8")
    file.write(b"\n")


class _Elements:
    def __init__(self, drawing: Any) -> None:
        self._drawing = drawing
        self._names: Counter[str] = Counter()
        self._motifs: dict[str, str] = {}  # their ids

    def of(self, items: Iterable[Item]) -> Iterator[Any]:
        for item in items:
            match item:
                case Group():
                    yield from self._group(item)
                case Ink():
                    yield from self._paths(item)
                case Text() if item.bounds.width:
                    yield self._text(item)
                case Stamp():
                    yield self._stamp(item)
                case Picture():
                    yield self._image(item)
                case Imported():
                    yield self._image(as_picture(item))

    def _group(self, group: Group) -> Iterator[Any]:
        self._names[group.name] += 1
        times = self._names[group.name]
        element = self._drawing.g(id=(id := group.name if times == 1 else f"{group.name}-{times}"))
        if any(group.shift):
            element["transform"] = "translate({} {})".format(*map(number, group.shift))
        if group.clip:
            clip = self._drawing.clipPath(id=f"{id}-clip")
            clip.add(self._drawing.path(d=path_data(group.clip, 3)))
            element["clip-path"] = f"url(#{id}-clip)"
            yield clip
        element.elements.extend(self.of(group.items))
        yield element

    def _stamp(self, stamp: Stamp) -> Any:
        """A motif is spelt out where it first appears, so that a program without `use` shows it."""
        motif, matrix = stamp.motif, " ".join(map(number, stamp.matrix))
        if id := self._motifs.get(motif.name):
            return self._drawing.use(f"#{id}", transform=f"matrix({matrix})")
        self._motifs[motif.name] = f"motif-{len(self._motifs) + 1}"
        placed = self._drawing.g(transform=f"matrix({matrix})")
        placed.add(self._drawing.g(id=self._motifs[motif.name])).elements += self.of(motif.items)
        return placed

    def _paths(self, ink: Ink) -> Iterator[Any]:
        paint = {"fill": ink.fill or "none"}
        if ink.stroke:
            paint |= {"stroke": ink.stroke, "stroke_width": f"{ink.width:.4g}"}
            paint["stroke_linecap"] = "butt" if ink.flat_ends else "round"
            paint["stroke_linejoin"] = "round"
        if ink.dashes:
            paint["stroke_dasharray"] = " ".join(map(number, ink.dashes))
        if ink.path not in _written:
            pieces = ink.path.pieces()  # XML parsers refuse attributes of many megabytes
            _written[ink.path] = [path_data(piece, decimals_for(ink)) for piece in pieces]
        return (self._drawing.path(d=piece, **paint) for piece in _written[ink.path])

    def _text(self, text: Text) -> Any:
        group = self._drawing.g(aria_label=text.line.text)
        group.elements.extend(self._paths(text.outlined()))
        return group

    def _image(self, picture: Picture) -> Any:
        box = picture.bounds
        return self._drawing.image(
            f"data:{picture.media_type};base64,{b64encode(picture.content).decode()}",
            insert=(number(box.left), number(box.top)),
            size=(number(box.width), number(box.height)),
            preserveAspectRatio="none",
        )


def path_data(path: Path, decimals: int) -> str:
    """The `d` attribute, in absolute coordinates and with a letter for every step."""
    points = fixed_point(path.points, decimals)
    verbs = _shortest_verbs(path.verbs, points)
    x, y = points.T
    first = formatted(np.where(verbs == ord("V"), y, x), decimals)
    second = formatted(y, decimals, before=" ")
    first[verbs == ord("Z")] = ""
    second[(verbs == ord("H")) | (verbs == ord("V")) | (verbs == ord("Z"))] = ""
    return joined(_commands(verbs, path.radii), first, second)


def _shortest_verbs(letters: str, points: Ints) -> Ints:
    """A horizontal line is an H and a vertical one a V, which take one number each."""
    verbs = np.frombuffer(letters.encode(), np.uint8).copy()
    is_line = verbs == ord("L")
    same_x, same_y = (np.diff(points, axis=0, prepend=points[:1]) == 0).T
    verbs[is_line & same_x] = ord("V")
    verbs[is_line & same_y] = ord("H")
    return verbs


def _commands(verbs: Ints, radii: tuple[float, ...]) -> Strings:
    commands: Strings = _LETTERS[verbs]
    commands[verbs == ord("A")] = [f"A{number(r)} {number(r)} 0 0 1 " for r in radii]
    return commands
