"""Which of a picture's ink is wall. Each reading is tried in turn, and must prove itself."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.attempts import Attempt, Scene, attempt
from mazeprint.solving.pictured.ends import ClosedError
from mazeprint.solving.pictured.marks import is_mark
from mazeprint.solving.pictured.pixels import pieces_touching, under
from mazeprint.solving.pictured.soundness import has_cracks, has_shadow_of_wall, has_streak

_BLOCKED = (ClosedError, NoRouteError)  # more walls would not help
_RULED = "took pale lines for pencil or ruling"
_AGAIN = "scan or photograph it again, or mend its walls with a black pen"
_FAINT_LINES = f"faint lines may be walls; {_AGAIN}"


class Reading(NamedTuple):
    found: Attempt
    notes: tuple[str, ...] = ()


def read_maze(scene: Scene) -> Reading:
    reading = _by_color(scene)
    found = reading.found
    if has_streak(found.plan):
        raise InputError(f"a blank streak crosses the maze, and may have wiped out walls; {_AGAIN}")
    if found.has_loops and has_cracks(found.plan):
        raise InputError(f"the maze's walls are broken in several places; {_AGAIN}")
    is_suspect = found.has_loops and _RULED not in reading.notes
    if is_suspect and has_shadow_of_wall(found.line, scene.inks.relief_of_paper, found.corridor):
        raise InputError(_FAINT_LINES)
    return reading


def _by_color(scene: Scene) -> Reading:
    """Among black walls a colour is pen, unless the maze has no outer wall without it."""
    inks, marks = scene.inks, _marks(scene)
    pen = inks.colored & inks.firm & ~marks
    if not inks.is_black or np.count_nonzero(pen) < 0.01 * np.count_nonzero(inks.firm & ~inks.table):
        return _by_depth(scene, inks.colored if inks.is_black else marks)
    try:
        reading = _by_depth(scene, inks.colored)
    except _BLOCKED:
        raise
    except MazeprintError as error:
        with suppress(MazeprintError):
            return _by_depth(scene, marks)
        raise error from None
    if not reading.found.is_framed:
        return _by_depth(scene, marks)
    if under(reading.found.line, pen).any():
        return Reading(reading.found, (*reading.notes, "took coloured lines for pen"))
    return reading


def _marks(scene: Scene) -> Flags:
    """The pixels of the compact patches, unless long lines have their colour too."""
    corridor = 0.8 * scene.inks.pitch
    of_lines = {patch.color for patch in scene.patches if patch.extent > 4 * corridor}
    marks = np.zeros_like(scene.inks.firm)
    for patch in scene.patches:
        marks[tuple(patch.points.T)] = is_mark(patch, corridor) and patch.color not in of_lines
    return np.asarray(ndimage.maximum_filter(marks, 5) & scene.inks.colored)


def _by_depth(scene: Scene, pen: Flags) -> Reading:
    """Faint lines are walls if the maze can be solved so."""
    inks = scene.inks
    walls = inks.firm & ~pen
    try:
        firm = attempt(scene, walls, pen)
    except MazeprintError as error:
        if not isinstance(error, _BLOCKED):
            with suppress(MazeprintError):
                return _with_faint(scene, walls, pen)
        with suppress(MazeprintError):
            return _only_bold(scene, pen)
        raise error from None
    if not under(firm.line, inks.faint).any() and not _goes_on(firm, inks.faint):
        return Reading(firm)
    with suppress(MazeprintError):
        return _with_faint(scene, walls, pen)
    return _passing_over(firm, inks.faint)


def _goes_on(found: Attempt, lines: Flags) -> bool:
    """Whether these lines carry the walls on into what was taken for the outside."""
    plan = found.plan
    joined = pieces_touching(plan.cutting.cut(lines) | plan.frame, plan.frame)
    beyond = joined & ndimage.minimum_filter(plan.outside, int(plan.radius) | 1)
    return bool(np.count_nonzero(beyond) > 2 * plan.radius * max(1, plan.cutting.stroke))


def _with_faint(scene: Scene, walls: Flags, pen: Flags) -> Reading:
    if not scene.inks.faint.any():
        raise InputError(_FAINT_LINES)
    return Reading(attempt(scene, walls | scene.inks.faint, pen), ("took faint lines for walls",))


def _only_bold(scene: Scene, pen: Flags) -> Reading:
    inks = scene.inks
    if not inks.has_pale_lines:
        raise InputError(_FAINT_LINES)
    found, pale = attempt(scene, inks.bold & ~pen, pen), (inks.firm | inks.faint) & ~pen
    beside = ndimage.maximum_filter(pale & ~ndimage.maximum_filter(inks.bold, 5), int(found.corridor / 2) | 1)
    if under(found.line, beside).mean() < 0.3:  # one stroke across the way may as well be a wall
        raise InputError(_FAINT_LINES)
    return _passing_over(found, pale)


def _passing_over(found: Attempt, lines: Flags) -> Reading:
    """Pale lines are no walls if they leave the only route, or are met at every step."""
    met = under(found.line, lines)
    crossings = np.count_nonzero(met[1:] & ~met[:-1])
    is_ruling = crossings > 0.45 * len(met) / 2 / found.corridor
    if not is_ruling and ((crossings and found.has_loops) or _goes_on(found, lines)):
        raise InputError(_FAINT_LINES)
    return Reading(found, (_RULED,) if crossings else ())
