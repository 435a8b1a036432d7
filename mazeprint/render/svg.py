"""A page as plain SVG 1.1: real units, presentation attributes, and text as labelled outlines."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import svgwrite

from mazeprint.layout.items import Group, Ink, Item, Page, Path, Picture, Text

_LONGEST_PATH = 500_000  # characters; XML parsers refuse attributes of many megabytes
# A puzzle and its key share their walls, which are most of the work.
_written: WeakKeyDictionary[Path, str] = WeakKeyDictionary()


def to_svg(page: Page, with_text: bool = True) -> bytes:
    width, height = _number(page.width), _number(page.height)
    drawing = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    names: Counter[str] = Counter()

    def elements(items: tuple[Item, ...]) -> Iterator[Any]:
        for item in items:
            match item:
                case Group(name, children, (x, y)):
                    names[name] += 1
                    group = drawing.g(id=name if names[name] == 1 else f"{name}-{names[name]}")
                    if x or y:
                        group["transform"] = f"translate({_number(x)} {_number(y)})"
                    group.elements.extend(elements(children))
                    yield group
                case Ink():
                    yield from _paths(drawing, item)
                case Text() if with_text and item.bounds.width:
                    group = drawing.g(aria_label=item.line.text)
                    group.elements.extend(_paths(drawing, item.outlined()))
                    yield group
                case Picture(content, media_type, box):
                    yield drawing.image(
                        f"data:{media_type};base64,{b64encode(content).decode()}",
                        insert=(_number(box.left), _number(box.top)),
                        size=(_number(box.width), _number(box.height)),
                        preserveAspectRatio="none",
                    )

    drawing.elements[:] = elements(page.items)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{drawing.tostring()}\n'.encode()


def _paths(drawing: Any, ink: Ink) -> Iterator[Any]:
    paint = {"fill": ink.fill or "none"}
    if ink.stroke:
        paint |= {"stroke": ink.stroke, "stroke_width": f"{ink.width:.4g}"}
        paint |= {"stroke_linecap": "round", "stroke_linejoin": "round"}
    if ink.path not in _written:
        _written[ink.path] = path_data(ink.path, 2 if ink.width > 0.2 else 3)
    data, start = _written[ink.path], 0
    while start < len(data):
        stop = data.find("M", start + _LONGEST_PATH) % (len(data) + 1)
        yield drawing.path(d=data[start:stop], **paint)
        start = stop


def path_data(path: Path, decimals: int) -> str:
    """A maze has few distinct coordinates, so each is spelled once and then looked up."""
    whole = np.rint(path.points * 10**decimals).astype(np.int64)
    distinct, index = _distinct(whole)
    spelled = np.array(
        [*(f"{number:.10g}" for number in (distinct / 10**decimals).tolist()), ""], object
    )

    verbs = np.frombuffer(path.verbs.encode(), np.uint8).copy()
    still = np.diff(whole, axis=0, prepend=whole[:1]) == 0
    horizontal = (verbs == ord("L")) & still[:, 1]
    vertical = (verbs == ord("L")) & still[:, 0] & ~horizontal
    closing = verbs == ord("Z")
    verbs[horizontal], verbs[vertical] = ord("H"), ord("V")
    index[vertical | closing, 0] = index[horizontal | closing, 1] = -1

    tokens = np.empty((len(verbs), 3), object)
    tokens[:, 0] = _LETTERS[verbs]
    if path.radii:
        tokens[verbs == ord("A"), 0] = [f"A{_number(r)} {_number(r)} 0 0 1 " for r in path.radii]
    tokens[:, 1] = spelled[index[:, 0]]
    spaced = np.concatenate([spelled, " " + spelled[:-1], spelled[-1:]])
    tokens[:, 2] = spaced[np.where(vertical | (index[:, 1] < 0), 0, len(spelled)) + index[:, 1]]
    return "".join(tokens.ravel().tolist())


_LETTERS = np.array(list(map(chr, range(128))), object)


def _distinct(whole: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    ordered = np.sort(whole, axis=None)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    return distinct, distinct.searchsorted(whole)


def _number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")
