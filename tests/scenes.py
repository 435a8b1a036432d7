"""A scene read back from its SVG, a group at a time, without the code that drew it."""

import copy
import re
from collections import Counter
from io import BytesIO
from itertools import product
from xml.etree import ElementTree

import numpy as np
import resvg_py
from PIL import Image
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, EIGHT_WAYS, beside, pieces, touch, within

SVG = "{http://www.w3.org/2000/svg}"
_ROAD_PIXELS, _EDGE_PIXELS = 22, 2  # the fewest across a road, and across its edge


class Printed:
    """The roads' edges are made blue, to tell them from all else."""

    def __init__(self, maze, **printing):
        self.root = ElementTree.fromstring(mazeprint.worksheet(maze, **printing).to_bytes("svg"))
        *_, edge, floor = (path for path in self.group("walls") if path.get("fill") != "none")
        self.road_width, self.floor_width = (
            float(path.get("stroke-width")) for path in (edge, floor)
        )
        self.floor_color, edge_color = floor.get("fill"), edge.get("fill")
        for path, paint in product(self.group("walls"), ("stroke", "fill")):
            if path.get(paint) == edge_color:
                path.set(paint, BLUE)
        self.per_mm = max(
            _ROAD_PIXELS / self.road_width,
            _EDGE_PIXELS / ((self.road_width - self.floor_width) / 2),
        )

    def group(self, name):
        return self.root.find(f".//{SVG}g[@id='{name}']")

    def pixels(self, elements):
        """Only these are painted, but they may use what any other defines."""
        page = ElementTree.Element(self.root.tag, viewBox=self.root.get("viewBox"))
        ElementTree.SubElement(page, f"{SVG}defs").extend(self.root)
        page.extend(map(copy.copy, elements))
        width = round(self.per_mm * float(self.root.get("viewBox").split()[2]))
        png = resvg_py.svg_to_bytes(ElementTree.tostring(page, "unicode"), width=width)
        return np.asarray(Image.open(BytesIO(bytes(png))))

    def mask(self, elements):
        return self.pixels(elements)[..., 3] > 100

    def stamps(self, *names):
        groups = (self.group(name) for name in names)
        return [
            one
            for g in groups
            if g is not None
            for one in g
            if "matrix" in one.get("transform", "")
        ]

    def emoji(self, *names):
        """Each emoji in these groups, and whether it is mirrored."""
        labels = {g.get("id"): g.find(f"{SVG}g") for g in self.root.iter(f"{SVG}g")}
        found = []
        for stamp in self.stamps(*names):
            link = stamp.get("{http://www.w3.org/1999/xlink}href")
            label = labels[link[1:] if link else stamp[0].get("id")]
            is_mirrored = bool(re.match(r"matrix\(-", stamp.get("transform")))
            found.append((None if label is None else label.get("aria-label"), is_mirrored))
        return found

    def roads(self):
        """The edges and the floor, which is all that has the colour of the clearings."""
        pixels = self.pixels([self.group("walls")]).astype(np.int16)
        edges = (pixels[..., 2] - pixels[..., 0] > 130) & (pixels[..., 3] > 100)
        is_road = (pixels == [*bytes.fromhex(self.floor_color[1:]), 255]).all(axis=2)
        parts, _ = ndimage.label(~edges & (pixels[..., 3] == 255))
        is_floor = np.bincount(parts[is_road], minlength=parts.max() + 1) > 2 * _ROAD_PIXELS
        return edges, is_floor[parts] & (parts > 0)


def check_scene(maze, **printing):
    puzzle, key = Printed(maze, **printing), Printed(maze, key="only", **printing)
    assert puzzle.group("route") is None, "the puzzle shows a route"
    edges, floor = puzzle.roads()
    hero, goal = (puzzle.mask(puzzle.stamps(end)) for end in ("entrance", "exit"))
    depth = ndimage.distance_transform_edt(floor)
    route = key.mask([key.group("route")])
    half_width = puzzle.floor_width * puzzle.per_mm / 2
    assert np.median(depth[route]) > 0.7 * half_width, "the route is not in the middle of a road"
    _check_floor(
        maze,
        floor,
        within(depth > half_width + puzzle.road_width * puzzle.per_mm / 10, 3),
        hero | goal,
    )

    behind_rails = within(route, half_width / 2) if maze.crossings else route
    assert pieces(behind_rails) == 1, "the route is broken"
    assert maze.crossings or not (route & ~floor).any(), "the route leaves the road"
    assert not (route & ~beside(floor | edges)).any(), "the route crosses the ground"
    assert touch(route, puzzle.mask([puzzle.group("entrance")[-1]])), "it starts off the arrow"
    (span,) = ndimage.find_objects(goal.astype(int))  # a crescent's ink is all on one side
    assert within(route, depth[span].max())[span].any(), "the route ends early"
    assert not ((hero | goal) & ~floor).any(), "the hero or the goal is outside its clearing"

    scenery = puzzle.mask(puzzle.stamps("ground", "scenery"))
    assert not touch(scenery, edges | floor), "scenery touches a road"
    near, _ = ndimage.label(floor & within(goal, 2 * half_width), EIGHT_WAYS)
    others = (near > 0) & (near != near[goal][0])
    assert within(route, 3 * half_width)[others].all(), "a wrong road comes near the goal"


def _check_floor(maze, floor, wide, ends):
    """Its pieces, its loops and its junctions are those of the maze."""
    loops = len(maze.passages) - len(maze.cells) + 1
    islands = ndimage.label(~floor, EIGHT_WAYS)[1] - 1
    # Each bridge cuts the road beneath it, which either parts the floor or opens a loop.
    assert pieces(floor) - islands == 1 + len(maze.crossings) - loops, "roads part or run together"
    assert maze.crossings or pieces(floor) == 1, "the floor is in pieces"
    ways = Counter([maze.entrance, maze.exit, *(cell for pair in maze.passages for cell in pair)])
    if maze.grid == "square":  # where the floor is wider than a road just once for each junction
        places, count = ndimage.label(wide, EIGHT_WAYS)
        clearings = len(set(places[ends].tolist()) - {0})
        assert count - clearings == sum(n > 2 for n in ways.values()), "it has other junctions"
