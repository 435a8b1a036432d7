"""A scene to be looked at from afar: a large hero in front, and a maze that leads off to a goal."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mazeprint.boxes import Box, centred_box
from mazeprint.layout import paths
from mazeprint.layout.colors import mixed
from mazeprint.layout.icons import Icon, scene_paint
from mazeprint.layout.items import BLACK, Group, Ink, Item, Motif, Path
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.scene.backdrop import Stage, landscape, texture
from mazeprint.layout.scene.cutouts import Cutout, cutout, outline
from mazeprint.layout.scene.picture import scenery_of, stamp_of
from mazeprint.layout.scene.scenery import FreeGround, Placed, on_the_ground
from mazeprint.layout.scene.settings import COLORING_PAGE, Colors, Setting, setting_of
from mazeprint.layout.scene.trail import Trail, trail

_AFLOAT = ("sea", "space")  # where nothing casts a shadow
_SKYLINE = 0.28  # units: the height that the hills are shares of
_ROW = 0.056  # units: the usual height of a row of the maze
# On the story's side and on the other. With more, it would look like a sheet of stickers.
_MOST_PROPS = ({"large": 3, "medium": 4, "small": 5}, {"large": 3, "medium": 0, "small": 4})


class Cast(NamedTuple):
    setting: str
    hero: Icon
    goal: Icon
    scenery: tuple[Icon, ...] = ()  # in place of the setting's own
    friends: tuple[Icon, ...] = ()  # other heroes who would be at home there


class Plan(NamedTuple):
    """Where things go."""

    sheet: Box  # all that is painted
    field: Box  # the ground that has the story, from the horizon to the hero's feet
    unit: float  # what sizes are measured in: about the mean side of the page
    facing: int  # the hero looks to the left (-1) or to the right (1)
    hidden: Sequence[Box] = ()  # by what will lie over it
    aside: Box | None = None  # other ground, for the hero's friends

    @property
    def hero(self) -> Box:
        field = self.field
        side = min(0.55 * field.width, 0.83 * field.height)
        x = field.centre[0] - self.facing * (field.width - side) / 2
        return centred_box(x, field.bottom - side / 2, side, side)

    @property
    def goal(self) -> Box:
        field, side = self.field, 0.165 * self.unit
        x = field.centre[0] + self.facing * (field.width / 2 - 0.62 * side)
        return centred_box(x, field.top + 0.05 * self.unit - side / 2, side, side)


def panorama(
    cast: Cast,
    plan: Plan,
    colors: Colors,
    look: Look,
    seed: int,
    stand_in: Motif | None = None,
    foreground: Sequence[Item] = (),
) -> list[Item]:
    """All but the sky. `stand_in` takes the hero's place, in front of the foreground."""
    setting, random, unit = setting_of(cast.setting), Random(seed), plan.unit
    hero = cutout(stand_in or cast.hero, plan.hero, plan.facing, look)
    goal = cutout(cast.goal, plan.goal, -plan.facing, look)
    pads = _pad(hero, 0.44, 0.115), _pad(goal, 0.62, 0.2)
    way = _trail(plan, hero, pads, setting, seed)
    roads = shapely.union_all([way.area, *pads])

    line = max(FINEST_LINE, 0.002 * unit)
    stage = Stage(plan.sheet._replace(top=plan.field.top - _SKYLINE * unit), plan.field.top, line)
    friends = _friends(cast.friends, plan, look)
    figures = (figure.area for figure in (hero, goal, *friends))
    covered = shapely.union_all([roads, *figures, *(shapely.box(*b) for b in plan.hidden)])
    offered = scenery_of(setting, cast.scenery, (cast.hero, cast.goal, *cast.friends))
    props, marks = _on_the_ground(plan, covered, offered, setting, random)
    props += _on_the_horizon(plan, offered["horizon"] if setting.horizon else (), random)
    paint = scene_paint(look)
    stamps = [stamp_of(one, paint, look, random.choice((-1, 1))) for one in props]
    stamps.sort(key=lambda stamp: stamp.bounds.bottom)
    has_shadows = cast.setting not in _AFLOAT and not look.mono
    return [
        *(landscape(stage, setting.horizon, colors, random) if setting.horizon else ()),
        *([Ink(marks, None, colors.texture, 1.3 * line)] if marks else []),
        *(_shadow(stamp.bounds, colors.ground) for stamp in stamps if has_shadows),
        Group("walls", tuple(_roads(roads, way, colors, line, look))),
        *stamps,
        *(item for friend in friends for item in friend.items),
        *foreground,
        Group("exit", goal.items),
        Group("entrance", hero.items),
    ]


def framed(cast: Cast, box: Box, look: Look, seed: int) -> list[Item]:
    """A panorama for a page, which in black is a colouring page as its scenes are."""
    setting, unit = setting_of(cast.setting), 1.2 * math.sqrt(box.width * box.height)
    colors, line = COLORING_PAGE if look.mono else setting.colors, max(FINEST_LINE, 0.003 * unit)
    box = box.grown(-line)
    plan = Plan(box, box.band(0.27, 0.94).narrowed(0.93), unit, facing=1)
    frame = paths.rounded_box(box, 0.025 * unit)
    sky = Ink(frame, colors.sky if setting.horizon else colors.ground)
    radius, xs = 0.04 * unit, np.linspace(box.left, box.right, 10)[1::2]
    above = zip(setting.scenery["sky"], xs, strict=False)
    places = (Placed(icon, x, box.top + 1.25 * radius, radius, "sky") for icon, x in above)
    flying = (stamp_of(place, scene_paint(look), look, 1) for place in places)
    items = (sky, *flying, *panorama(cast, plan, colors, look, seed))
    return [Group("art", items, clip=frame), Ink(frame, None, colors.edge, line)]


def _friends(heroes: Sequence[Icon], plan: Plan, look: Look) -> list[Cutout]:
    """In a row, as many as there is ground for."""
    box, unit = plan.aside, plan.unit
    if not box or (side := min(0.9 * box.height, 0.22 * unit)) < 0.09 * unit:
        return []
    shown = heroes[: min(3, int(box.width / (1.15 * side)))]
    xs = box.left + box.width * (np.arange(len(shown)) + 0.5) / max(len(shown), 1)
    places = (centred_box(x, box.centre[1] + 0.05 * side, side, side) for x in xs.tolist())
    return [cutout(hero, place, 1, look) for hero, place in zip(shown, places, strict=True)]


def _shadow(thing: Box, ground: str) -> Ink:
    x, y = thing.centre[0], thing.bottom - 0.03 * thing.height
    oval = _oval(x, y, 0.46 * thing.width, 0.1 * thing.width)
    return Ink(outline(oval), mixed(ground, BLACK, 0.13))


def _oval(x: float, y: float, across: float, down: float) -> BaseGeometry:
    return affinity.scale(shapely.Point(x, y).buffer(1, quad_segs=24), across, down)


def _pad(figure: Cutout, across: float, down: float) -> BaseGeometry:
    """The clearing that it stands in. Its radii are shares of the figure's size."""
    box = figure.bounds
    size = max(box.width, 0.85 * box.height)
    return _oval(box.centre[0], box.bottom - 0.5 * down * size, across * size, down * size)


def _trail(
    plan: Plan, hero: Cutout, pads: Sequence[BaseGeometry], setting: Setting, seed: int
) -> Trail:
    feet, goal = (complex(*pad.centroid.coords[0]) for pad in pads)
    field = plan.field._replace(top=pads[1].bounds[3] + 0.036 * plan.unit, bottom=feet.imag)
    rows = max(4, round(field.height / (_ROW * plan.unit)) + 1)
    over = (shapely.box(*box) for box in plan.hidden if box.top < feet.imag)
    taken = shapely.union_all([hero.area.convex_hull, pads[0], *over])
    return trail(field, rows, (feet, goal), taken, setting.marking, seed)


def _roads(
    area: BaseGeometry, way: Trail, colors: Colors, line: float, look: Look
) -> Iterator[Ink]:
    edge = outline(area)
    if not look.mono:
        yield Ink(edge.placed(1, 0, 0.09 * way.width), colors.verge, colors.verge, 5 * line)
    yield Ink(edge, colors.road, colors.edge, 2.2 * line)
    if way.markings:
        yield Ink(way.markings, None, colors.marking, max(FINEST_LINE, way.width / 14))
    yield Ink(way.arrow, colors.arrow, colors.outline or colors.arrow, 1.5 * line)


def _on_the_ground(
    plan: Plan,
    covered: BaseGeometry,
    offered: Mapping[str, Sequence[Icon]],
    setting: Setting,
    random: Random,
) -> tuple[list[Placed], Path | None]:
    """The scenery, and the marks that give the ground between it a texture."""
    unit, radius, box = plan.unit, 0.012 * plan.unit, plan.sheet.grown(-0.015 * plan.unit)
    box = box._replace(top=plan.field.top) if setting.horizon else box
    # The story's side is furnished apart, or all the large things would go to the emptier one.
    left = plan.field.left - 0.02 * unit
    sides = (box._replace(left=left), box._replace(right=left)) if plan.aside else (box,)
    placed, places = list[Placed](), []
    for side, most in zip(sides, _MOST_PROPS, strict=False):
        x, y = np.mgrid[side.left : side.right : unit / 150, side.top : side.bottom : unit / 150]
        is_taken = shapely.contains_xy(covered, x, y)
        ground = FreeGround(side, unit, np.column_stack([x[is_taken], y[is_taken]]), 0)
        some = {s: random.sample(offered[s], min(n, len(offered[s]))) for s, n in most.items()}
        placed += on_the_ground(ground, some, unit, random)
        places.append(ground.scattered(radius, 15, random))
    return placed, texture(setting.texture, np.vstack(places), radius)


def _on_the_horizon(plan: Plan, things: Sequence[Icon], random: Random) -> Iterator[Placed]:
    """A row of them, wherever nothing else is."""
    x, unit, within = plan.sheet.left, plan.unit, plan.sheet.grown(-0.02 * plan.unit)
    while things and x < plan.sheet.right:
        for icon in random.sample(things, len(things)):
            radius = random.uniform(0.045, 0.075) * unit
            own = centred_box(x, plan.field.top - radius, 1.6 * radius, 2 * radius)
            if within.holds(own) and not any(map(own.overlaps, (plan.goal, *plan.hidden))):
                yield Placed(icon, x, plan.field.top - radius, radius, "horizon")
                x += radius * random.choice((1.3, 2, 3))
            x += 0.2 * radius
