"""Each way to split a picture into wall and floor: by its tones, or by the colour at its ends."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Flags, Floats
from mazeprint.messages import Message
from mazeprint.solving.pictured import imaging, pages
from mazeprint.solving.pictured.cropping import crop_maze
from mazeprint.solving.pictured.ends import find_openings
from mazeprint.solving.pictured.floor_plan import LEEWAYS, floor_plan
from mazeprint.solving.pictured.inks import Inks
from mazeprint.solving.pictured.lighting import Normalized, normalize_lighting, unlike_floor
from mazeprint.solving.pictured.pens import Pens, in_color, pens_in
from mazeprint.solving.pictured.texture import Texture, texture_of, wall_tones, without_ruling
from mazeprint.solving.positions import Position

_READINGS = {"dark": Message("read_dark_walls"), "light": Message("read_light_walls")}
BY_COLOR = Message("read_floor_at_ends")
_COLORFUL = 0.05  # the share of a page that is in colour, if its ground is
_MOSTLY = 2 / 3  # of a page's colour; the fringes of black lines are less
_BLACK = 0.4  # of the usual ink, in every channel
_ONE_FLOOR = 0.6  # of the space between a maze's walls is one floor, even if they are hollow
_LARGEST_MARK = 1.5  # times the pitch of the walls; wider ink is no dot or arrow


@dataclass(frozen=True, eq=False)
class Layers:
    """A picture split into ink and pen. Points are in the pixels of its `inks`."""

    inks: Inks
    reading: Message  # what was taken for wall
    asked: dict[str, Position]  # in the pixels that the user counts
    has_boxes: bool  # as a lesson has
    is_illustrated: bool = False
    ruling: Flags | bool = False  # the hairlines that were removed from a maze of blocks
    is_guess: bool = False  # the other tone was likelier for the walls

    @cached_property
    def pens(self) -> Pens:
        pens = pens_in(self.inks, is_inverted=self.reading == _READINGS["light"])
        return replace(pens, patches=[]) if self.is_guess else pens

    @cached_property
    def is_traced(self) -> bool:
        """Whether someone has tried it in pen: a fine line runs from an end, among black walls."""
        pens = self.pens
        if not pens.are_walls_black or self.is_colorful or pens.has_outline:
            return False
        return self.is_by_an_end(pens.long_lines, 1 / 2) and pens.are_lines_fine

    def is_by_an_end(self, pixels: Flags, corridors: float) -> bool:
        near = imaging.dilate(pixels, int(corridors * self.inks.corridor))
        return bool(imaging.sample_points(self.ends, near).any())

    @property
    def has_many_marks(self) -> bool:
        return pages.has_many_marks(self.pens.patches, self.inks.corridor)

    @cached_property
    def is_colorful(self) -> bool:
        """Navy walls do not count, since they show as black ones do. A night scene does."""
        inks, colored = self.inks, in_color(self.inks)
        deep = colored & inks.medium & (inks.blackness > _BLACK * inks.darkness)
        is_ink = deep.sum() > _MOSTLY * colored.sum() and not self.has_many_marks
        return bool(colored.mean() > _COLORFUL and not is_ink)

    @property
    def suspicion(self) -> InputError | None:
        if self.has_boxes:
            return InputError("solve_is_a_lesson")
        return InputError("picture_illustrated", "start") if self.is_illustrated else None

    @property
    def ends(self) -> Floats:
        return self.inks.from_user(np.array(list(self.asked.values()), float).reshape(-1, 2))


def candidate_layers(
    picture: Image.Image, lines: Texture, tone: str | None, width: int, asked: dict[str, Position]
) -> Iterator[Layers]:
    """The likeliest first. `tone` is that of the walls, if the user gave it."""

    def by_tones(picture: Image.Image, lines: Texture) -> Iterator[Layers]:
        for own in [tone] if tone else wall_tones(picture, lines):
            inks = Inks(normalize_lighting(picture, own, lines.pitch), width)
            yield Layers(inks, _READINGS[own], asked, pages.has_boxes(inks.bold))

    likeliest = next(tones := by_tones(picture, lines))
    if len(asked) < 2 and likeliest.has_many_marks and likeliest.is_colorful:
        yield replace(likeliest, is_illustrated=True)
        return
    is_by_tone = tone or len(asked) < 2 or likeliest.is_traced
    yield from [likeliest] if is_by_tone else _with_floor_of_ends(picture, likeliest)
    with suppress(MazeprintError):  # without its ruling, a picture may be blank
        if unruled := without_ruling(picture, lines):
            layers = next(by_tones(unruled.picture, texture_of(unruled.picture)))
            ruling = np.asarray(unruled.lines.resize(layers.inks.medium.shape[::-1])) > 0
            yield replace(layers, ruling=ruling)
    # Between marks or given ends the walls would pass for a floor, so a guess needs openings.
    yield from () if asked else (replace(layers, is_guess=True) for layers in tones)


def _with_floor_of_ends(picture: Image.Image, by_tone: Layers) -> list[Layers]:
    """The layers in which the colour at the two ends is the only floor, and those by tone."""
    inks, ends = by_tone.inks, by_tone.ends
    long = imaging.longer_components(inks.medium | inks.table, _LARGEST_MARK * inks.pitch)
    are_on_ink = imaging.sample_points(ends, long).all()
    # Only the tones see a photograph's faint walls, and only the colours a coloured ground.
    is_on_paper = by_tone.reading == _READINGS["dark"] and not by_tone.is_colorful
    is_plain_scan = is_on_paper and not inks.normalized.is_flat
    floors = [_black_line(inks, ends)] if are_on_ink and is_plain_scan else []
    if are_on_ink or not is_plain_scan:
        points = (ends + 1 / 2) * picture.width / long.shape[1]
        floors.append(unlike_floor(picture, points, inks.normalized.is_flat))
    by_color = [
        replace(by_tone, inks=Inks(floor, inks.user_width), reading=BY_COLOR)
        for floor in floors
        if floor
    ]
    if not by_color or (are_on_ink and _is_walled(by_color[0])):
        return [by_tone]
    return by_color if are_on_ink else [*by_color, by_tone]


def _black_line(inks: Inks, ends: Floats) -> Normalized | None:
    """A line to follow is too thin for its own light to be measured, but the paper's is known."""
    black = (inks.blackness / (_BLACK * inks.usual)).clip(0, 1)
    if imaging.sample_points(ends, black).min() < 1:
        return None
    return unlike_floor(Image.fromarray(255 * black).convert("L"), ends + 1 / 2, is_flat=True)


def _is_walled(by_color: Layers) -> bool:
    """Whether the ends' colour is a whole outer wall round one floor, so that they have missed."""
    with suppress(MazeprintError):
        crop = crop_maze(ink := ~by_color.inks.medium, by_color.inks, by_color.ends)
        plan = floor_plan(crop, np.zeros_like(ink), LEEWAYS[0])
        has_walls = crop.stroke < crop.radius or len(find_openings(plan, plan.main_floor)) > 1
        is_one = plan.main_floor[plan.floors > 0].mean() > _ONE_FLOOR
        return has_walls and is_one and plan.is_maze_like and not plan.has_pockets(plan.main_floor)
    return False
