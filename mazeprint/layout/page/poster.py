"""A poster: one large page, printed on several sheets that are trimmed and pasted together.

Each sheet has its own part of the page between trim marks, and a little of its neighbours' too.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.colors import GREY
from mazeprint.layout.items import BLACK, Group, Ink, Item, Page, Path
from mazeprint.layout.lettering import fitted_line
from mazeprint.layout.look import FINEST_LINE, SMALL, Look
from mazeprint.layout.page.paper import Paper

# In millimetres, from a sheet's edge inwards.
_UNPRINTED = 6.0  # which a home printer cannot reach
_MARK, _MARK_GAP = 4.0, 1.0
OVERLAP = 5.0  # beyond a trim line, so two sheets share twice that
_BORDER = _UNPRINTED + _MARK + _MARK_GAP + OVERLAP
_FOOT = 5.0  # more at the bottom, for the map. The next row covers it
_MAP = 8.5  # its height


class Tiling(NamedTuple):
    sheet: Paper
    cols: int
    rows: int

    @property
    def trimmed(self) -> Box:
        """A sheet's own part."""
        return Box(0, 0, *self.sheet).grown(-_BORDER).inset(bottom=_FOOT)

    @property
    def whole(self) -> Paper:
        return self.cols * self.trimmed.width, self.rows * self.trimmed.height


def sheets_of(page: Page, tiling: Tiling, name: str, look: Look) -> list[Page]:
    """Row by row. `name` says on each sheet what it is a part of."""
    trimmed, (width, height), sheets = tiling.trimmed, tiling.whole, list[Page]()
    for row, col in product(range(tiling.rows), range(tiling.cols)):
        x = trimmed.left - col * trimmed.width + (width - page.width) / 2
        y = trimmed.top - row * trimmed.height + (height - page.height) / 2
        window = trimmed.grown(OVERLAP).moved(-x, -y)
        part = Group("part", tuple(_within(page.items, window)), (x, y), paths.rounded_box(window))
        label = f"{len(sheets) + 1} / {tiling.cols * tiling.rows}  ·  {name}"
        guides = (Group("trim", (_trim_marks(trimmed),)), _map(tiling, row, col, label, look))
        sheets.append(Page(*tiling.sheet, (part, *guides) if part.items else guides))
    return sheets


def _trim_marks(trimmed: Box) -> Ink:
    """In line with its four sides, outside all that is printed."""
    near, far = (trimmed.grown(OVERLAP + _MARK_GAP + by) for by in (0, _MARK))
    down = [(x, near[side], x, far[side]) for x in trimmed[::2] for side in (1, 3)]
    across = [(near[side], y, far[side], y) for y in trimmed[1::2] for side in (0, 2)]
    return Ink(paths.segments(np.array(down + across)), None, BLACK, FINEST_LINE)


def _map(tiling: Tiling, row: int, col: int, label: str, look: Look) -> Group:
    """All the sheets in small, with this one dark."""
    trimmed, bottom = tiling.trimmed, tiling.sheet[1] - _UNPRINTED
    foot = Box(trimmed.left + _MARK, bottom - _MAP, trimmed.right - _MARK, bottom)
    scale = min(_MAP / tiling.whole[1], foot.width / 2 / tiling.whole[0])
    first = trimmed.moved(-trimmed.left, -trimmed.top).scaled(scale).moved(foot.left, foot.top)
    places = product(range(tiling.rows), range(tiling.cols))
    boxes = {(r, c): first.moved(c * first.width, r * first.height) for r, c in places}
    beside = foot.inset(left=tiling.cols * first.width + _MARK, bottom=_MAP / 3)
    items = (
        Ink(paths.rounded_box(boxes[row, col]), BLACK),
        Ink(paths.rectangles(np.array([*boxes.values()])), None, GREY, FINEST_LINE),
        fitted_line(label, SMALL, beside, replace(look, zoom=1, large_print=False)),
    )
    return Group("map", items)


def _within(items: Iterable[Item], window: Box) -> Iterator[Item]:
    """What reaches into the window, or each sheet's file would hold the whole poster."""
    for item in items:
        if isinstance(item, Group):
            x, y = item.shift
            if inner := tuple(_within(item.items, window.moved(-x, -y))):
                yield replace(item, items=inner)
        elif isinstance(item, Ink):
            if path := _strokes_within(item.path, window.grown(item.width)):
                yield replace(item, path=path)
        elif item.bounds.overlaps(window):
            yield item


def _strokes_within(path: Path, window: Box) -> Path | None:
    if not path.verbs:
        return None
    verbs = np.frombuffer(path.verbs.encode(), "S1")
    starts = np.flatnonzero(verbs == b"M")
    least, most = (extreme.reduceat(path.points, starts) for extreme in (np.minimum, np.maximum))
    reaches = ((least <= window[2:]) & (most >= window[:2])).all(axis=1)
    kept = reaches.repeat(np.diff(starts, append=len(verbs)))
    radii = tuple(compress(path.radii, kept[verbs == b"A"]))
    return Path(verbs[kept].tobytes().decode(), path.points[kept], radii) if kept.any() else None
