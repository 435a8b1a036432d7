"""Paths for walls, routes and small ornaments."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from mazeprint.boxes import Box
from mazeprint.frozen.arrays import Floats, Ints
from mazeprint.layout.items import Path

Point = tuple[float, float]
_ARROW = np.array([0.12j, 0.48 + 0.12j, 0.48 + 0.32j, 1])  # one half, from tail to tip


def codes_of(verbs: str) -> Ints:
    """The letters as an array of their ASCII codes."""
    return np.frombuffer(verbs.encode(), np.uint8)


def segments(rows: Floats) -> Path:
    """Lines from rows of x1, y1, x2, y2. The pen stays down where one continues the last."""
    points = rows.reshape(-1, 2)
    kept = np.ones(len(points), bool)
    kept[2::2] = (rows[1:, 0] != rows[:-1, 2]) | (rows[1:, 1] != rows[:-1, 3])
    verbs = np.frombuffer(b"ML" * len(rows), np.uint8)[kept]
    return Path(verbs.tobytes().decode(), points[kept])


def dots(xs: Iterable[float], y: float) -> Path:
    """Dots, as very short strokes: a round cap is the cheapest dot there is."""
    return segments(np.array([(x, y, x + 0.02, y) for x in xs]))


def lines(polylines: list[Floats]) -> Path | None:
    """The lines as one path, or None. A line that ends where it starts is closed."""
    verbs = "".join(
        "M" + "L" * (len(line) - 2) + ("Z" if (line[0] == line[-1]).all() else "L")
        for line in polylines
    )
    return Path(verbs, np.vstack(polylines)) if polylines else None


def as_cubics(bends: Floats) -> Floats:
    """A bend is a start, then a corner and an end for each of its curves.

    Each corner becomes two controls, which make its curve an arc of a circle as far as can be.
    """
    points = bends @ (1, 1j)
    start, corner, stop = points[:, :-1:2], points[:, 1::2], points[:, 2::2]
    turn = abs(np.angle((stop - corner) * (corner - start).conj())).clip(1e-3, math.pi / 2)
    pull = 4 / 3 * np.tan(turn / 4) / np.tan(turn / 2)
    parts = np.stack([start + pull * (corner - start), stop + pull * (corner - stop), stop], axis=2)
    cubics = np.hstack([points[:, :1], parts.reshape(len(bends), 3 * corner.shape[1])])
    return np.stack([cubics.real, cubics.imag], axis=2)


def curves(bends: Floats) -> Path:
    """The bends as one path, without any curve that ends where it starts."""
    cubics = as_cubics(bends)
    leads_on = (abs(np.diff(bends[:, ::2], axis=1)) > 1e-6).any(axis=2)
    kept = np.hstack([np.ones((len(bends), 1), bool), leads_on.repeat(3, axis=1)])
    verbs = np.frombuffer((b"M" + b"C  " * leads_on.shape[1]) * len(bends), np.uint8)
    return Path(verbs[kept.ravel()].tobytes().decode(), cubics[kept])


def arcs(spans: Floats, centre: Point) -> Path:
    """Arcs from rows of radius, first and last angle, clockwise from the top."""
    verbs, polar, radii = [], [], []
    for radius, first, last in spans.tolist():
        quarters = [
            k * math.pi / 2 for k in range(4) if first + 1e-9 < k * math.pi / 2 < last - 1e-9
        ]
        polar += [(radius, angle) for angle in (first, *quarters, last)]
        verbs.append("MA" + "A" * len(quarters))
        radii += [radius] * (len(quarters) + 1)
    distance, angle = np.array(polar).T
    points = np.column_stack([distance * np.sin(angle), -distance * np.cos(angle)])
    return Path("".join(verbs), points + centre, tuple(radii))


def joined(*paths: Path) -> Path:
    radii = tuple(radius for path in paths for radius in path.radii)
    return Path("".join(p.verbs for p in paths), np.concatenate([p.points for p in paths]), radii)


def windings(rings: list[Floats], points: Floats) -> Ints:
    """How many times the rings go round each point."""
    starts, stops = (np.vstack([ring[part] for ring in rings]) for part in (np.s_[:-1], np.s_[1:]))
    upwards = (stops[:, 1] > points[:, 1:]).astype(int) - (starts[:, 1] > points[:, 1:])
    point, step = np.nonzero(upwards)  # the few steps that pass each point's height
    (x1, y1), (x2, y2) = ((ends[step] - points[point]).T for ends in (starts, stops))
    turns = upwards[point, step] * (upwards[point, step] * (x1 * y2 - x2 * y1) > 0)
    return np.bincount(point, turns, len(points)).astype(int)


def rounded(points: Floats, reach: float) -> Path:
    """One line through the points, with each corner rounded from up to `reach` before it."""
    line = points[:, 0] + 1j * points[:, 1]
    moves_on = abs(np.diff(line)) > 1e-9
    line = line[np.append(True, moves_on)]
    if len(line) < 3:
        return Path("ML", points[[0, -1]])
    steps = np.diff(line)
    turns = abs(np.angle(steps[1:] / steps[:-1])) > 1e-6
    line = line[np.r_[True, turns, True]]

    steps, corners = np.diff(line), line[1:-1]
    trims = steps * np.minimum(reach / abs(steps), 0.5)  # two corners may meet half way
    bends = np.column_stack([corners - trims[:-1], corners, corners + trims[1:]])
    through = np.r_[line[0], bends.ravel(), line[-1]]
    verbs = np.frombuffer(b"M" + b"LQ " * len(corners) + b"L", np.uint8)
    is_empty_line = (verbs == ord("L")) & (abs(np.diff(through, prepend=0)) <= 1e-9)
    verbs, through = verbs[~is_empty_line], through[~is_empty_line]
    return Path(verbs.tobytes().decode(), np.c_[through.real, through.imag])


def polygon(corners: Sequence[Point]) -> Path:
    return Path("M" + "L" * (len(corners) - 1) + "Z", np.array([*corners, corners[0]]))


def arrow(tail: complex, to_tip: complex) -> Path:
    corners = tail + to_tip * np.r_[_ARROW, _ARROW[-2::-1].conj()]
    return polygon([(corner.real, corner.imag) for corner in corners])


def rectangles(boxes: Floats) -> Path:
    """Rectangles from rows of left, top, right, bottom."""
    return Path("MLLLZ" * len(boxes), boxes[:, [0, 1, 2, 1, 2, 3, 0, 3, 0, 1]].reshape(-1, 2))


def rounded_box(box: Box, radius: float = 0) -> Path:
    if not radius:
        return rectangles(np.array([box]))
    left, top, right, bottom = box
    x1, y1, x2, y2 = box.grown(-radius)
    points = [(x1, top), (x2, top), (right, y1), (right, y2), (x2, bottom), (x1, bottom)]
    points += [(left, y2), (left, y1), (x1, top), (x1, top)]
    return Path("MLALALALAZ", np.array(points), (radius,) * 4)


def rounded_boxes(boxes: Iterable[Box], radius: float) -> Path:
    return joined(*(rounded_box(box, radius) for box in boxes))


def circle(x: float, y: float, radius: float) -> Path:
    compass = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)]
    return Path("MAAAA", np.array(compass), (radius,) * 4)


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.47) -> Path:
    spikes = [(radius * (waist if k % 2 else 1), k * math.pi / points) for k in range(2 * points)]
    return polygon([(x + r * math.sin(angle), y - r * math.cos(angle)) for r, angle in spikes])
