"""Finds each maze in a picture, and decides which ink is its wall by tracing each choice."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.arrays import Flags
from mazeprint.messages import Message
from mazeprint.solving.pictured.cropping import crop_maze
from mazeprint.solving.pictured.ends import find_openings
from mazeprint.solving.pictured.false_walls import check_false_walls
from mazeprint.solving.pictured.imaging import dilate, filled
from mazeprint.solving.pictured.inks import HALO, Walls
from mazeprint.solving.pictured.layers import BY_COLOR, Layers
from mazeprint.solving.pictured.things import check_for_things
from mazeprint.solving.pictured.tracing import RULE, Trace, first_that_works, trace_maze

_MOST_MAZES, _MOST_DRAWINGS = 12, 3  # on a page; the drawings are those with more line than a maze
_NO_MAZE = ("picture_no_plain_maze", "ends_no_opening")  # the refusals that clip-art gets
_NOTHING_THERE = ("picture_no_plain_maze", "picture_no_maze")  # any other may be about a maze
_ASKING_FOR_ENDS = ("picture_no_plain_maze", "ends_outer_wall_broken")
_ANOTHER_MAZE, _LESSER_MAZE = 0.5, 0.1  # of the line in a maze, and in a drawing that was none

_NEGLIGIBLE = 0.01  # the share of the ink that JPEG's fringes may colour
_MOST_OPENINGS = 4  # in an outer wall that is whole
_ALONG = 0.3  # pencil and ruling are beside this much of a route; a stroke across may be a wall


def read_all(layers: Layers) -> tuple[list[Trace], list[Message]]:
    """Every maze in the picture, and any warnings. If ends were given, only the maze with them."""
    traces: list[Trace] = []
    refusals: list[MazeprintError] = []
    unread, has_more = np.ones_like(layers.inks.medium), True
    while has_more and len(traces) < _MOST_MAZES and len(refusals) <= _MOST_DRAWINGS:
        try:
            traces.append(_read_maze(layers, unread))
            crop = traces[-1].plan.crop
        except MazeprintError as error:
            refusals.append(error.with_traceback(None))
            if not traces and error.code not in _NO_MAZE:
                break
            try:
                crop = crop_maze(layers.inks.medium & unread, layers.inks, layers.ends)
            except MazeprintError:  # what is left is too small to be a maze
                has_more = False
                break
        least = _ANOTHER_MAZE if traces else _LESSER_MAZE
        has_more = not layers.asked and crop.line_elsewhere > least
        unread = unread & ~dilate(filled(crop.hull, unread.shape), HALO)
    if not traces:
        is_past_advice = len(layers.asked) == 2 and refusals[0].code in _ASKING_FOR_ENDS
        raise InputError("picture_no_maze") if is_past_advice else refusals[0]
    warnings = [Message("picture_several_solved", count=len(traces))] if traces[1:] else []
    if has_more or any(error.code not in _NOTHING_THERE for error in refusals):
        warnings.append(Message("picture_more_mazes"))
    boxes = np.array([trace.plan.crop.hull.bounds for trace in traces])
    rows = np.rint((boxes[:, 0] - boxes[:, 0].min()) / (boxes[:, 2] - boxes[:, 0]).min())
    return [traces[n] for n in np.lexsort((boxes[:, 1], rows))], warnings


def _read_maze(layers: Layers, unread: Flags) -> Trace:
    """What the page looks like explains a refusal, and makes a route suspect unless it is plain."""
    try:
        trace = first_that_works(partial(_traced, layers, unread), _choices_of_wall(layers))
    except MazeprintError as error:
        raise error if error.code == RULE else layers.suspicion or error from None
    is_open = trace.start.reason == trace.finish.reason and trace.start.is_guessed
    is_plain = (len(layers.asked) == 2 or is_open) and not (layers.has_boxes and trace.has_loops)
    if layers.suspicion and not is_plain:
        raise layers.suspicion
    if layers.is_guess and trace.has_loops:  # as the walls of a maze have, taken for its floor
        raise InputError("picture_no_plain_maze")
    return trace


def _choices_of_wall(layers: Layers) -> Iterator[Walls]:
    """The likeliest first. Among black walls, a coloured line is likely to be pen.

    But between given ends, no colour is crossed while there is a way round, unless one is on it.
    """
    inks, colored, marks = layers.inks, layers.pens.colored, layers.pens.marks
    lines, none = layers.pens.lines, np.zeros_like(colored)
    pens = [(colored, lines), (marks, none)]
    if not layers.pens.are_walls_black or layers.pens.has_outline:
        pens = [(marks, none)]
    elif lines.sum() < _NEGLIGIBLE * np.sum(inks.medium & ~inks.table):
        pens = [(colored, none)]
    elif len(layers.asked) == 2 and not (layers.is_traced or layers.is_by_an_end(lines, 1 / 4)):
        pens.reverse()
    faint = inks.faint & ~dilate(colored, HALO)
    has_faint = bool(faint.any())
    for pen, pen_lines in pens:
        yield Walls(inks.medium, inks.pale, faint, pen, pen_lines)
        yield Walls(inks.medium | faint, inks.faintest, none, pen, pen_lines, has_faint=has_faint)
        if (inks.pale & ~pen).any():  # which may be ruling, pencil or a watermark
            yield Walls(inks.bold, none, (inks.pale | faint) & ~pen, pen, pen_lines, True)
    if len(layers.asked) == 2 and layers.reading != BY_COLOR:
        yield Walls(
            inks.boldest, none, inks.medium & ~dilate(inks.boldest, HALO), marks, none, True
        )


def _traced(layers: Layers, unread: Flags, walls: Walls) -> Trace:
    """Trace these walls, and refuse if what they leave out is a part of the maze after all."""
    trace = trace_maze(layers, walls, unread)
    if not layers.asked and trace.plan.runs_by_the_table(trace.floor):
        raise InputError("ends_outer_wall_broken", "start")
    if walls.is_only_bold or walls.pen_lines.any():
        gaps = find_openings(trace.plan, trace.floor)
        given = (trace.start, trace.finish) if len(layers.asked) == 2 else ()
        if len(gaps) > _MOST_OPENINGS or any(
            gap.is_wide for gap in gaps if not gap.is_at(given, trace.plan)
        ):
            raise InputError("ends_outer_wall_broken", "start")
    if not _is_a_maze(trace):
        raise InputError("picture_no_plain_maze")
    check_for_things(trace)
    if trace.damage.is_scan and trace.has_loops:
        check_false_walls(trace)
    return trace


def _is_a_maze(trace: Trace) -> bool:
    """A reading that leaves ink out, or goes by colour, may have lost the walls."""
    layers, walls, plan = trace.layers, trace.walls, trace.plan
    are_given = len(layers.asked) == 2
    # By colour, a tinted maze is a blot, and its hull closes any bay in its outline.
    may_be_bay = layers.reading == BY_COLOR and plan.leeway.disc is None
    needs_corridors = walls.is_only_bold or may_be_bay or (are_given and np.any(layers.ruling))
    if needs_corridors and not plan.is_maze_like:
        return False
    if (walls.is_only_bold or layers.reading == BY_COLOR) and trace.is_trivial:
        return False
    if are_given:
        line = plan.crop.from_picture(trace.line)
        return not (plan.is_in_the_open(line) or plan.crosses_left_out_wall(line))
    if walls.is_only_bold:
        beside = trace.meets(dilate(walls.ignored, int(trace.radius / 2))).mean()
        return not (beside < _ALONG or plan.has_pockets(trace.floor) or layers.has_many_marks)
    return True
