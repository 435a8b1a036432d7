"""Decides which of a picture's ink is wall, by tracing each choice and checking the result."""

from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from mazeprint.errors import InputError, MazeprintError, NoRouteError
from mazeprint.frozen.arrays import Flags, bounding_box
from mazeprint.messages import Message
from mazeprint.solving.pictured import checks
from mazeprint.solving.pictured.ends import ClosedError
from mazeprint.solving.pictured.imaging import STRIDE, dilate, sample_line, times_entered
from mazeprint.solving.pictured.marks import is_mark
from mazeprint.solving.pictured.things import has_alike_things
from mazeprint.solving.pictured.tracing import Layers, Trace, trace_maze

_BLOCKED = (ClosedError, NoRouteError)  # more walls would not help
_EVERY_STEP = 0.45  # crossings in each corridor's width of the route
# The coloured lines' share of all the ink.
_NEGLIGIBLE, _ENOUGH_FOR_WALLS = 0.01, 0.2

_MOST_MAZES = 12


class Reading(NamedTuple):
    trace: Trace
    notes: tuple[Message, ...] = ()


def read_all(layers: Layers) -> tuple[list[Reading], list[Message]]:
    """Every maze in the picture, and any warnings. If ends were given, only the maze with them."""
    readings, warnings = [_read_maze(layers)], []
    while not layers.asked and readings[-1].trace.plan.crop.has_other_mazes:
        unsolved = layers.unsolved.copy()
        unsolved[_box_of(readings[-1])] = False
        layers = layers._replace(unsolved=unsolved)
        if len(readings) == _MOST_MAZES or not (another := _try_another(layers)):
            warnings.append(Message("picture_more_mazes"))
            break
        readings.append(another)
    if len(readings) > 1:
        warnings.insert(0, Message("picture_several_solved", count=len(readings)))
    return _in_rows(readings), warnings


def _try_another(layers: Layers) -> Reading | None:
    try:
        return _read_maze(layers)
    except MazeprintError:
        return None


def _box_of(reading: Reading) -> tuple[slice, slice]:
    plan = reading.trace.plan
    corners = np.array(
        [(span.start - 1, span.stop) for span in bounding_box(plan.long_walls)], float
    ).T
    (top, left), (bottom, right) = plan.crop.to_picture(corners).astype(int).clip(0).tolist()
    return slice(top, bottom + 1), slice(left, right + 1)


def _in_rows(readings: list[Reading]) -> list[Reading]:
    boxes = list(map(_box_of, readings))
    top, height = (
        min(rows.start for rows, _ in boxes),
        min(rows.stop - rows.start for rows, _ in boxes),
    )
    places = [(round((rows.start - top) / height), cols.start) for rows, cols in boxes]
    return [readings[n] for n in sorted(range(len(readings)), key=places.__getitem__)]


def _read_maze(layers: Layers) -> Reading:
    trace, _ = reading = _by_color(layers)
    if layers.is_guess and trace.has_loops:
        raise InputError("picture_wall_tone_unclear")
    if (layers.is_illustrated and trace.has_loops) or has_alike_things(layers.inks, trace):
        raise InputError("picture_has_a_rule")
    if checks.has_streak(trace.plan, trace.floor):
        raise InputError("picture_blank_streak")
    if trace.has_loops and checks.has_cracks(trace.plan):
        raise InputError("picture_broken_walls")
    if layers.ruling is not None and trace.has_loops and _crossings(trace, layers.ruling) == "some":
        raise InputError("picture_thin_lines")
    return reading


def _by_color(layers: Layers) -> Reading:
    """Among black walls, treat colour as pen, unless the maze has no outer wall without it."""
    inks, (colored, are_walls_black), marks = layers.inks, layers.pens, _mark_pixels(layers)
    if not are_walls_black:
        return _by_darkness(layers, marks)
    lines = colored & inks.medium & ~marks
    share = lines.sum() / max(1, int(np.sum(inks.medium & ~inks.table)))
    if share < _NEGLIGIBLE:
        return _by_darkness(layers, colored)
    try:
        trace, notes = reading = _by_darkness(layers, colored)
    except MazeprintError as error:
        if share > _ENOUGH_FOR_WALLS or not isinstance(error, _BLOCKED):
            with suppress(MazeprintError):
                return _by_darkness(layers, marks)
        raise error from None
    if not trace.has_outer_wall:
        return _by_darkness(layers, marks)
    is_met = sample_line(trace.line, lines).any()
    return Reading(trace, (*notes, Message("picture_pen_ignored"))) if is_met else reading


def _mark_pixels(layers: Layers) -> Flags:
    """The pixels of the compact patches, unless long lines have their colour too."""
    corridor = 0.8 * layers.inks.pitch
    of_lines = {patch.color for patch in layers.patches if patch.extent > 4 * corridor}
    marks = np.zeros_like(layers.inks.medium)
    for patch in layers.patches:
        marks[tuple(patch.points.T)] = is_mark(patch, corridor) and patch.color not in of_lines
    return dilate(marks, 2) & layers.pens.colored


def _by_darkness(layers: Layers, pen: Flags) -> Reading:
    """Trace the medium ink. Add faint lines if that solves it, or drop pale ones if it fails."""
    try:
        medium = trace_maze(layers, layers.inks.medium, pen)
    except MazeprintError as error:
        for other in [_only_bold] if isinstance(error, _BLOCKED) else [_with_faint, _only_bold]:
            with suppress(MazeprintError):
                return other(layers, pen)
        raise error from None
    faint = _faint(layers)
    if not sample_line(medium.line, faint).any() and not checks.walls_continue(medium.plan, faint):
        return Reading(medium)
    with suppress(MazeprintError):
        return _with_faint(layers, pen, medium.length)
    return _ignoring(medium, faint)


def _faint(layers: Layers) -> Flags:
    return layers.inks.faint & ~dilate(layers.pens.colored, 2)


def _with_faint(layers: Layers, pen: Flags, medium_length: float = 0) -> Reading:
    """Trace with the faint lines as walls, unless they change the route of a photo with loops.

    There they may be shadows, or other walls may be too faint to see.
    """
    if (faint := _faint(layers)).any():
        trace = trace_maze(layers, layers.inks.medium | faint, pen)
        is_as_before = abs(trace.length - medium_length) < trace.corridor
        if layers.inks.normalized.is_flat or is_as_before or not trace.has_loops:
            return Reading(trace, (Message("picture_faint_lines_kept"),))
    raise InputError("picture_faint_lines")


def _only_bold(layers: Layers, pen: Flags) -> Reading:
    """Trace without the pale lines, if they run along the route, as ruling and pencil do.

    A single stroke across the route may as well be a wall.
    """
    inks, pale = layers.inks, layers.inks.pale & ~pen
    if pale.any():
        trace = trace_maze(layers, inks.bold, pen)
        if sample_line(trace.line, dilate(pale, int(trace.corridor / 4))).mean() > 0.3:
            return _ignoring(trace, (inks.medium | inks.faint) & ~pen)
    raise InputError("picture_faint_lines")


def _ignoring(trace: Trace, lines: Flags) -> Reading:
    """Accept a trace without these lines, if it has no loops or crosses them at every step."""
    met = _crossings(trace, lines)
    is_in_doubt = (met == "some" and trace.has_loops) or checks.walls_continue(trace.plan, lines)
    if is_in_doubt and met != "every step":
        raise InputError("picture_faint_lines")
    return Reading(trace, () if met == "none" else (Message("picture_pale_lines_ignored"),))


def _crossings(trace: Trace, lines: Flags) -> Literal["none", "some", "every step"]:
    """How often the route crosses these lines, except near its ends."""
    strides = trace.corridor / STRIDE  # to a corridor's width
    met = sample_line(trace.line, lines)[int(strides) : -int(strides)]
    times = times_entered(met)
    if times > _EVERY_STEP * len(met) / strides:
        return "every step"
    return "some" if times else "none"
