"""A large figure with a white rim, which lifts it off any ground."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mazeprint.boxes import Box
from mazeprint.engine import areas
from mazeprint.layout import emoji, paths
from mazeprint.layout.icons import Icon, motif_of, scene_paint
from mazeprint.layout.items import WHITE, Group, Ink, Item, Motif, Path, Picture, Stamp, Text
from mazeprint.layout.look import FINEST_LINE, Look

_RIM = 0.024  # of its longer side
_TRACED = 90  # pixels a side, to find a picture's edge
_PAPER = 240  # of 255: anything lighter is the paper round a picture


class Cutout(NamedTuple):
    items: tuple[Item, ...]
    area: BaseGeometry  # all that it covers

    @property
    def bounds(self) -> Box:
        return Box(*self.area.bounds)


def cutout(figure: Icon | Motif, box: Box, facing: int, look: Look) -> Cutout:
    """It stands on the bottom of the box, turned to the left (-1) or the right (1)."""
    motif = figure if isinstance(figure, Motif) else motif_of(figure, scene_paint(look), look)
    rim = max(FINEST_LINE, _RIM * max(box.width, box.height))
    own = box.grown(-rim).fitted(motif.bounds.width / motif.bounds.height)
    own = own.moved(0, box.bottom - rim - own.bottom)
    is_mirrored = isinstance(figure, str) and emoji.facing(figure) == -facing
    stamp = Stamp(motif, *own.centre, own.width / motif.bounds.width, is_mirrored)
    across, _, _, down, x, y = stamp.matrix
    parts = shapely.transform(_parts(motif), lambda points: points * (across, down) + (x, y))
    # Growing too far and shrinking back closes the narrow bays, as scissors would.
    area = solid(parts, 2 * rim).buffer(-rim, quad_segs=5)
    edge = outline(area)
    return Cutout((Ink(edge, WHITE), Group("figure", (stamp,), clip=edge)), area)


def solid(parts: Sequence[BaseGeometry], reach: float) -> BaseGeometry:
    """All that is within reach of the parts, or is enclosed by that."""
    grown = shapely.union_all(shapely.buffer(parts, reach, quad_segs=5))
    return shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(grown))))


def rings_of(path: Path) -> list[BaseGeometry]:
    """Roughly: a curve goes by its control points."""
    starts = [at for at, verb in enumerate(path.verbs) if verb == "M"]
    return [shapely.LineString(ring) for ring in np.split(path.points, starts[1:]) if len(ring) > 1]


def outline(area: BaseGeometry) -> Path:
    path = paths.lines(areas.rings_of(area.simplify(0.02)))
    assert path
    return path


def _parts(motif: Motif) -> list[BaseGeometry]:
    """Its lines, which is enough to cut round."""
    parts: list[BaseGeometry] = []
    for item in motif.items:
        if isinstance(item, Picture):
            parts.append(_inked(item))
        elif isinstance(item, Text):
            parts += map(shapely.LineString, emoji.contours_of(item.line))
        elif item.fill:
            parts += rings_of(item.path)
    return [part.simplify(0.08) for part in parts] or [shapely.box(*motif.bounds)]


def _inked(picture: Picture) -> BaseGeometry:
    """Where a picture is not blank. For KDP it has lost its transparency, and lies on white."""
    from PIL import Image

    image = Image.open(BytesIO(picture.content)).convert("RGBA").resize((_TRACED, _TRACED))
    pixels = np.asarray(image)
    is_ink = (pixels[..., :3].min(axis=2) < _PAPER) & (pixels[..., 3] > 255 - _PAPER)
    rows, changes = np.nonzero(np.diff(is_ink, prepend=False, append=False))
    if not len(rows):
        return shapely.box(*picture.bounds)
    runs = shapely.box(changes[::2], rows[::2], changes[1::2], rows[::2] + 1)
    box = picture.bounds
    step = np.array([box.width, box.height]) / _TRACED
    inked = shapely.union_all(runs).simplify(1)
    return shapely.transform(inked, lambda points: points * step + box[:2])
