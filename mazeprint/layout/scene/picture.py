"""A scene on its page: backdrop, roads, scenery, and the hero and the goal in their clearings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from mazeprint.boxes import centred_box
from mazeprint.layout import emoji, paths
from mazeprint.layout.colors import GREY, mixed
from mazeprint.layout.icons import Icon, Icons, Paint, plain, scene_paint, stamp_in
from mazeprint.layout.items import BLACK, WHITE, Group, Ink, Item, Path, Stamp
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze.figure import SCENE_STRETCH, Scene, Spot
from mazeprint.layout.maze.fitting import Fit, Slot
from mazeprint.layout.scene import houses, scenery
from mazeprint.layout.scene.backdrop import Stage, landscape, texture
from mazeprint.layout.scene.scenery import FreeGround, Placed
from mazeprint.layout.scene.settings import COLORING_PAGE, Colors, Setting, setting_of, usual_sizes
from mazeprint.typeset.shaping import plain_emoji

_PALE = 0.6  # the share of white in a key's backdrop and scenery
_PALE_GREY = "#b0b0b0"
_SMALL_KEY = 125  # millimetres: the side of a square of its area. It has no scenery
# For each size of the user's scenery: how many stand in a scene, and the usual sizes to draw on.
_OWN_SCENERY = {
    "horizon": (2, ("horizon", "large")),
    "large": (3, ("large", "medium", "small")),
    "medium": (8, ("medium", "small", "large")),
    "small": (6, ("small", "medium")),
}
_VERGE = 0.12  # of a road: its shadow on both sides
_NARROW = 8  # millimetres: grey markings would make a narrower road as grey as the ground
_HOUSE = 0.92  # of the ground between two streets
_FILLS = 0.95  # of its clearing: the hero, or the goal
_TEXTURE, _TEXTURE_PITCH = 0.011, 15  # a mark's radius in units, and their spacing in steps


def scene_items(
    scene: Scene, placement: tuple[float, float, float], fit: Fit, slot: Slot, is_key: bool
) -> list[Item]:
    setting, look, scene = setting_of(scene.setting), slot.look, scene.placed(*placement)
    stage, random = _stage(scene, fit, slot), Random(scene.seed)
    icons = setting.cast(scene.seed, slot.icons) if scene.ends else slot.icons
    colors, paint = _colors(setting, look, is_key), scene_paint(look)

    land: list[Item] = [*landscape(stage, setting.horizon, colors, random)]
    flying, standing = list[Item](), list[Item]()
    if not (is_key and stage.unit < _SMALL_KEY):
        verge = _edge_width(fit, look) / 2 + _VERGE * fit.corridor / 2
        ground = _free_ground(scene, stage, setting, fit.corridor, verge)
        placed, marks = _furnished(ground, setting, icons, stage, random)
        land += [Ink(marks, None, colors.texture, stage.line)] if marks else []
        behind = paint._replace(paleness=_PALE if is_key else 0)
        taken = [*scene.ends, *scene.stops, *(Spot((p.x, p.y), p.radius) for p in placed)]
        side = _HOUSE * (fit.scale - fit.corridor - 2 * verge)
        paints = houses.GREYS if look.mono else houses.COLORED
        land += houses.on_lots(scene.lots, side, taken, paints, behind.paleness, random)
        for one in placed:
            stamp = stamp_of(one, behind, look, facing=random.choice((-1, 1)))
            (flying if one.place == "sky" else standing).append(stamp)

    def in_clearing(icon: Icon | None, spot: Spot) -> Stamp:
        inwards = 1 if spot.at[0] < stage.box.centre[0] else -1
        return stamp_of(Placed(icon or "", *spot.at, _FILLS * spot.radius), paint, look, inwards)

    frame = paths.rounded_box(stage.box, 0.025 * stage.unit)
    sky = Ink(frame, colors.sky if setting.horizon else colors.ground)
    items: list[Item] = [
        Group("ground", (sky, *flying, *land), clip=frame),
        Ink(frame, None, colors.edge, 1.5 * stage.line),
        Group("walls", tuple(_roads(scene, colors, fit, look, is_key))),
        *([Group("scenery", tuple(standing))] if standing else []),
    ]
    if not scene.arrow:
        return items
    hero, goal = map(in_clearing, (icons.start, icons.finish), scene.ends)
    arrow = Ink(scene.arrow, colors.arrow, colors.outline or colors.arrow, stage.line)
    return [*items, Group("entrance", (hero, arrow)), Group("exit", (goal,))]


def _colors(setting: Setting, look: Look, is_key: bool) -> Colors:
    """A key is pale, so that its route is the first thing that is seen."""
    colors = COLORING_PAGE if look.mono else setting.colors
    if is_key and look.mono:
        colors = colors._replace(texture=_PALE_GREY, outline=_PALE_GREY, edge=GREY)
    elif is_key:
        pale = Colors._make(color and mixed(color, WHITE, _PALE) for color in colors)
        colors = pale._replace(edge=colors.edge, arrow=colors.arrow)
    return colors if look.wall_color in (BLACK, GREY) else colors._replace(edge=look.wall_color)


def _stage(scene: Scene, fit: Fit, slot: Slot) -> Stage:
    """The frame fills its slot, unless that is of quite another shape than the maze."""
    maze, line = fit.maze, max(FINEST_LINE, 0.0022 * max(fit.maze.width, fit.maze.height))
    largest = centred_box(*maze.centre, SCENE_STRETCH * maze.width, SCENE_STRETCH * maze.height)
    box = largest.intersection(slot.space.inset(bottom=fit.below).grown(-line))
    return Stage(box, scene.horizon, line)


def _edge_width(fit: Fit, look: Look) -> float:
    return look.wall_width or max(FINEST_LINE, 0.7 * fit.wall)


def _roads(scene: Scene, colors: Colors, fit: Fit, look: Look, is_key: bool) -> list[Ink]:
    """Wide strokes with narrower ones over them, which leaves the edges of all the roads."""
    road, edge = fit.corridor, _edge_width(fit, look)
    discs = _discs((*scene.ends, *scene.stops), road)
    layers = [(colors.edge, road + edge), (colors.road, road - edge)]
    if not (is_key or look.mono):
        layers.insert(0, (colors.verge, road + edge + _VERGE * road))
    inks = [
        ink
        for color, width in layers
        for ink in (Ink(scene.lines, None, color, width), Ink(discs, color, color, width))
    ]
    if scene.markings and not is_key and not (look.mono and road < _NARROW):
        inks.append(Ink(scene.markings, None, colors.marking, max(FINEST_LINE, road / 12)))
        if scene.stops:  # which have none
            inks.append(Ink(_discs(scene.stops, road), colors.road, colors.road, road - edge))
    if scene.bridges:
        decks, shadows, rails = scene.bridges
        inks += [
            Ink(shadows, None, mixed(colors.road, colors.edge, 0.3), road - edge, flat_ends=True),
            Ink(decks, None, colors.road, road - edge),
            Ink(rails, None, colors.edge, 2.2 * edge),
        ]
    return inks


def _discs(spots: Sequence[Spot], road: float) -> Path:
    """They take their size when they are stroked as a road is."""
    return paths.joined(*(paths.circle(*at, max(radius - road / 2, 0.01)) for at, radius in spots))


def _free_ground(
    scene: Scene, stage: Stage, setting: Setting, road: float, verge: float
) -> FreeGround:
    box = stage.box._replace(top=stage.horizon) if setting.horizon else stage.box
    ground = FreeGround(box.grown(-0.008 * stage.unit), stage.unit, scene.middles, road / 2 + verge)
    for end in (*scene.ends, *scene.stops):
        ground.take(*end.at, end.radius + 2 * verge)
    return ground


def _furnished(
    ground: FreeGround, setting: Setting, icons: Icons, stage: Stage, random: Random
) -> tuple[list[Placed], Path | None]:
    """The scenery, and the marks that give the ground between it a texture."""
    offered, radius = _offered(setting, icons), _TEXTURE * stage.unit
    placed = [
        *scenery.along_the_horizon(stage, offered["horizon"], offered["sky"], random),
        *scenery.on_the_ground(ground, offered, stage.unit, random),
    ]
    places = ground.scattered(radius, _TEXTURE_PITCH, random)
    return placed, texture(setting.texture, places, radius)


def _offered(setting: Setting, icons: Icons) -> Mapping[str, Sequence[Icon]]:
    """No hero, goal or item is ever among it."""
    absent = [icons.start, icons.finish, *icons.items]
    if set(setting.dangers) & set(icons.items):  # another of them could pass for a hazard
        absent += setting.dangers
    return scenery_of(setting, icons.scenery, absent)


def scenery_of(
    setting: Setting, own: Sequence[Icon], absent: Iterable[Icon | None]
) -> Mapping[str, Sequence[Icon]]:
    """By size. The user's own replaces all but the sky's."""
    offered: dict[str, Sequence[Icon]] = dict(setting.scenery)
    offered |= _by_size(own) if own else ()
    left_out = set(map(plain, absent))
    return {size: [e for e in some if plain(e) not in left_out] for size, some in offered.items()}


def _by_size(own: Sequence[Icon]) -> Iterator[tuple[str, list[Icon]]]:
    """So that a volcano dwarfs an egg. A size that has none of its own takes the next best."""
    known = usual_sizes()
    sizes: dict[Icon, str] = {
        e: known.get(plain_emoji(e), "medium") for e in own if isinstance(e, str)
    }
    for size, (count, choices) in _OWN_SCENERY.items():
        found = ([one for one in own if sizes.get(one, "medium") == wanted] for wanted in choices)
        some = next(filter(None, found), [])
        yield size, list(islice(cycle(some), max(count, len(some))))


def stamp_of(placed: Placed, paint: Paint, look: Look, facing: int) -> Stamp:
    """The icon, as large as its circle allows, and turned to the left (-1) or the right (1)."""
    icon, x, y, radius, place = placed
    stamp = stamp_in((x, y), radius, icon, paint, look)
    is_mirrored = isinstance(icon, str) and emoji.facing(icon) == -facing
    sunk = radius - stamp.bounds.height / 2 if place == "horizon" else 0
    return replace(stamp, y=y + sunk, mirrored=is_mirrored)
