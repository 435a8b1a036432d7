"""Which of a picture's ink is wall. Each reading is tried in turn, and must prove itself."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Flags
from mazeprint.solving.pictured.attempts import Attempt, Scene, attempt
from mazeprint.solving.pictured.marks import is_mark
from mazeprint.solving.pictured.pixels import under
from mazeprint.solving.pictured.soundness import damage

_AGAIN = "scan or photograph it again, or mend its walls with a black pen"
_FAINT_LINES = f"faint lines cross the route, and may be walls; {_AGAIN}"


class Reading(NamedTuple):
    found: Attempt
    notes: tuple[str, ...] = ()


def read_maze(scene: Scene) -> Reading:
    reading = _by_color(scene)
    if reading.found.has_loops and (sign := damage(reading.found.plan)):
        raise InputError(f"{sign}; {_AGAIN}")
    return reading


def _by_color(scene: Scene) -> Reading:
    """Among black walls a colour is pen, unless the maze has no outer wall without it."""
    inks, marks = scene.inks, _marks(scene)
    pen = inks.colored & inks.firm & ~marks
    if not inks.is_black or np.count_nonzero(pen) < inks.pitch:
        return _by_depth(scene, inks.colored if inks.is_black else marks)
    try:
        reading = _by_depth(scene, inks.colored)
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
    """The pixels of the compact patches of colour, with their soft edges."""
    marks = np.zeros_like(scene.inks.firm)
    for patch in scene.patches:
        marks[tuple(patch.points.T)] = is_mark(patch, 0.8 * scene.inks.pitch)
    return np.asarray(ndimage.maximum_filter(marks, 5) & scene.inks.colored)


def _by_depth(scene: Scene, pen: Flags) -> Reading:
    """Faint lines are walls if the maze can be solved so."""
    inks = scene.inks
    walls = inks.firm & ~pen
    try:
        firm = attempt(scene, walls, pen)
    except MazeprintError as error:
        with suppress(MazeprintError):
            return _with_faint(scene, walls, pen)
        with suppress(MazeprintError):
            return _only_bold(scene, pen)
        raise error from None
    if not under(firm.line, inks.faint).any() and not _is_fading(firm, inks.faint):
        return Reading(firm)
    with suppress(MazeprintError):
        return _with_faint(scene, walls, pen)
    return _passing_over(firm, inks.faint)


def _is_fading(found: Attempt, faint: Flags) -> bool:
    return bool(
        np.count_nonzero(faint)
        > 0.1 * np.count_nonzero(found.plan.frame) * found.plan.cutting.step**2
    )


def _with_faint(scene: Scene, walls: Flags, pen: Flags) -> Reading:
    if not scene.inks.faint.any():
        raise InputError(_FAINT_LINES)
    return Reading(attempt(scene, walls | scene.inks.faint, pen), ("took faint lines for walls",))


def _only_bold(scene: Scene, pen: Flags) -> Reading:
    inks = scene.inks
    return _passing_over(attempt(scene, inks.bold & ~pen, pen), (inks.firm | inks.faint) & ~pen)


def _passing_over(found: Attempt, lines: Flags) -> Reading:
    """Pale lines are no walls if they leave the only route, or are met at every step."""
    met = under(found.line, lines)
    crossings = np.count_nonzero(met[1:] & ~met[:-1])
    is_ruling = crossings > 0.45 * len(met) / 2 / found.corridor
    if crossings and found.has_loops and not is_ruling:
        raise InputError(_FAINT_LINES)
    return Reading(found, ("took pale lines for pencil or ruling",) if crossings else ())
