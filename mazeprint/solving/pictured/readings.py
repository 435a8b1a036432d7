"""Which of a picture's ink is wall. Each reading is tried in turn, and must prove itself."""

from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.messages import Message
from mazeprint.solving.pictured import checks
from mazeprint.solving.pictured.attempts import Attempt, Scene, attempt
from mazeprint.solving.pictured.ends import ClosedError
from mazeprint.solving.pictured.imaging import STRIDE, grown, times_entered, under
from mazeprint.solving.pictured.marks import is_mark

_BLOCKED = (ClosedError, NoRouteError)  # more walls would not help
_EVERY_STEP = 0.45  # lines met, in each corridor's width of the route
# Shares of the ink that coloured lines have.
_NEGLIGIBLE, _ENOUGH_FOR_WALLS = 0.01, 0.2

_MOST_MAZES = 12


class Reading(NamedTuple):
    found: Attempt
    notes: tuple[Message, ...] = ()


def read_all(scene: Scene) -> tuple[list[Reading], list[Message]]:
    """With warnings. If ends were asked, only the maze that has them."""
    readings, warnings = [read_maze(scene)], []
    while not scene.asked and readings[-1].found.plan.cutting.has_company:
        unsolved = scene.unsolved.copy()
        unsolved[_box_of(readings[-1])] = False
        scene = scene._replace(unsolved=unsolved)
        if len(readings) == _MOST_MAZES or not (another := _another(scene)):
            warnings.append(Message("picture_more_mazes"))
            break
        readings.append(another)
    if len(readings) > 1:
        warnings.insert(0, Message("picture_several_solved", count=len(readings)))
    return _in_rows(readings), warnings


def _another(scene: Scene) -> Reading | None:
    try:
        return read_maze(scene)
    except MazeprintError:
        return None


def _box_of(reading: Reading) -> tuple[slice, slice]:
    plan = reading.found.plan
    corners = np.array(
        [(span.start - 1, span.stop) for span in bounding_box(plan.long_walls)], float
    ).T
    (top, left), (bottom, right) = plan.cutting.to_picture(corners).astype(int).clip(0).tolist()
    return slice(top, bottom + 1), slice(left, right + 1)


def _in_rows(readings: list[Reading]) -> list[Reading]:
    boxes = list(map(_box_of, readings))
    top, height = (
        min(rows.start for rows, _ in boxes),
        min(rows.stop - rows.start for rows, _ in boxes),
    )
    places = [(round((rows.start - top) / height), cols.start) for rows, cols in boxes]
    return [readings[n] for n in sorted(range(len(readings)), key=places.__getitem__)]


def read_maze(scene: Scene) -> Reading:
    found, _ = reading = _by_color(scene)
    if scene.is_guess and found.has_loops:
        raise InputError("picture_wall_tone_unclear")
    if checks.has_streak(found.plan, found.floor):
        raise InputError("picture_blank_streak")
    if found.has_loops and checks.has_cracks(found.plan):
        raise InputError("picture_broken_walls")
    if (
        scene.ruling is not None
        and found.has_loops
        and _how_often_met(found, scene.ruling) == "some"
    ):
        raise InputError("picture_thin_lines")
    return reading


def _by_color(scene: Scene) -> Reading:
    """Among black walls a colour is pen, unless the maze has no outer wall without it."""
    inks, (colored, are_walls_black), marks = scene.inks, scene.pens, _mark_pixels(scene)
    if not are_walls_black:
        return _by_depth(scene, marks)
    lines = colored & inks.firm & ~marks
    share = lines.sum() / max(1, int(np.sum(inks.firm & ~inks.table)))
    if share < _NEGLIGIBLE:
        return _by_depth(scene, colored)
    try:
        found, notes = reading = _by_depth(scene, colored)
    except MazeprintError as error:
        if share > _ENOUGH_FOR_WALLS or not isinstance(error, _BLOCKED):
            with suppress(MazeprintError):
                return _by_depth(scene, marks)
        raise error from None
    if not found.has_outer_wall:
        return _by_depth(scene, marks)
    is_met = under(found.line, lines).any()
    return Reading(found, (*notes, Message("picture_pen_ignored"))) if is_met else reading


def _mark_pixels(scene: Scene) -> Flags:
    """The pixels of the compact patches, unless long lines have their colour too."""
    corridor = 0.8 * scene.inks.pitch
    of_lines = {patch.color for patch in scene.patches if patch.extent > 4 * corridor}
    marks = np.zeros_like(scene.inks.firm)
    for patch in scene.patches:
        marks[tuple(patch.points.T)] = is_mark(patch, corridor) and patch.color not in of_lines
    return grown(marks, 2) & scene.pens.colored


def _by_depth(scene: Scene, pen: Flags) -> Reading:
    """Faint lines are walls if the maze can be solved so, and pale ones are not if it cannot."""
    try:
        firm = attempt(scene, scene.inks.firm, pen)
    except MazeprintError as error:
        for other in [_only_bold] if isinstance(error, _BLOCKED) else [_with_faint, _only_bold]:
            with suppress(MazeprintError):
                return other(scene, pen)
        raise error from None
    faint = _faint(scene)
    if not under(firm.line, faint).any() and not checks.goes_on(firm.plan, faint):
        return Reading(firm)
    with suppress(MazeprintError):
        return _with_faint(scene, pen, firm.length)
    return _passing_over(firm, faint)


def _faint(scene: Scene) -> Flags:
    return scene.inks.faint & ~grown(scene.pens.colored, 2)


def _with_faint(scene: Scene, pen: Flags, firm_length: float = 0) -> Reading:
    """With the faint lines as walls, unless they change the route of a photograph with loops.

    There they may be shadows, or other walls may be too faint to see.
    """
    if (faint := _faint(scene)).any():
        found = attempt(scene, scene.inks.firm | faint, pen)
        is_as_before = abs(found.length - firm_length) < found.corridor
        if scene.inks.evened.is_drawn or is_as_before or not found.has_loops:
            return Reading(found, (Message("picture_faint_lines_kept"),))
    raise InputError("picture_faint_lines")


def _only_bold(scene: Scene, pen: Flags) -> Reading:
    """Without the pale lines, if they run along the route, as ruling and pencil do.

    One stroke across it may as well be a wall.
    """
    inks, pale = scene.inks, scene.inks.pale & ~pen
    if pale.any():
        found = attempt(scene, inks.bold, pen)
        if under(found.line, grown(pale, int(found.corridor / 4))).mean() > 0.3:
            return _passing_over(found, (inks.firm | inks.faint) & ~pen)
    raise InputError("picture_faint_lines")


def _passing_over(found: Attempt, lines: Flags) -> Reading:
    """Takes the lines for no walls, if the route is the only one or meets them at every step."""
    met = _how_often_met(found, lines)
    is_in_doubt = (met == "some" and found.has_loops) or checks.goes_on(found.plan, lines)
    if is_in_doubt and met != "every step":
        raise InputError("picture_faint_lines")
    return Reading(found, () if met == "none" else (Message("picture_pale_lines_ignored"),))


def _how_often_met(found: Attempt, lines: Flags) -> Literal["none", "some", "every step"]:
    """By the route, except near its ends."""
    strides = found.corridor / STRIDE  # to a corridor's width
    met = under(found.line, lines)[int(strides) : -int(strides)]
    times = times_entered(met)
    if times > _EVERY_STEP * len(met) / strides:
        return "every step"
    return "some" if times else "none"
