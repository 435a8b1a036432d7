"""Solves a picture, either as a bitmap with one pixel to a square, or by tracing its lines."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

from PIL import Image

from mazeprint import puzzles
from mazeprint.errors import InputError, MazeprintError
from mazeprint.messages import Message
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.pictures import LoadedPicture
from mazeprint.solving import backdrops
from mazeprint.solving.pictured import bitmaps, imaging, layers, readings, texture
from mazeprint.solving.pictured.tracing import Trace, first_that_works
from mazeprint.solving.positions import asked_ends, format_position, is_about_ends
from mazeprint.solving.solved import HAS_ROUTE, Solved
from mazeprint.solving.squares.solve import solve_squares


def solve_picture(loaded: LoadedPicture, options: SolveOptions, keeps_page: bool = False) -> Solved:
    """Solve the picture. Unless it `keeps_page`, the key of a photograph shows its maze alone."""
    try:
        return _solved(loaded, options, keeps_page)
    except MazeprintError as error:
        if not is_about_ends(error):
            raise
        last = format_position((loaded.picture.height - 1, loaded.picture.width - 1))
        raise error.with_hint(Message("positions_how_to_count", last=last)) from None


def _solved(loaded: LoadedPicture, options: SolveOptions, keeps_page: bool) -> Solved:
    picture, size = imaging.flatten_alpha(loaded.finer or loaded.picture), loaded.picture.size
    asked = asked_ends(options, *size[::-1])
    lines = texture.texture_of(picture, has_a_maze=len(asked) == 2)
    tone = texture.asked_tone(options.wall) if options.wall else None
    if not loaded.finer and (grid := bitmaps.as_squares(picture, lines.pitch, tone, asked)):
        squares, tone = grid
        reading = Message("read_dark_bitmap" if tone == "dark" else "read_light_bitmap")
        backdrop = partial(backdrops.encoded, picture)
        return solve_squares(squares, options, reading, backdrop)._replace(warnings=loaded.notes)
    if _shows_a_rule(picture):
        raise InputError("picture_has_a_rule")

    candidates = layers.candidate_layers(picture, lines, tone, size[0], asked)
    traces, warnings = first_that_works(readings.read_all, candidates)
    shown = backdrops.for_key(picture, size, traces, keeps_page)
    first = traces[0]
    return Solved(
        imaging.nearest_pixels(first.layers.inks.to_user(first.line), size[::-1]),
        [first.layers.reading, *(note for trace in traces for note in _notes(trace))],
        shown.figure,
        backdrop=shown.picture,
        is_page=shown.is_page,
        warnings=(*loaded.notes, *warnings),
    )


def _shows_a_rule(picture: Image.Image) -> bool:
    names = (kind.name for kind in puzzles.KINDS if kind.is_told_in_pictures)
    modules = (import_module(f"{puzzles.__name__}.{name}.pictured") for name in names)
    return any(module.shows_rule(picture) for module in modules)


def _notes(trace: Trace) -> Iterator[Message]:
    pens, crop = trace.layers.pens, trace.plan.crop
    if trace.walls.has_faint:
        yield Message("picture_faint_lines_kept")
    if trace.meets(trace.walls.ignored).any():
        yield Message("picture_pale_lines_ignored")
    if trace.meets(trace.walls.pen_lines).any():
        yield Message("picture_pen_ignored")
    start, finish = (crop.places(crop.from_picture(trace.line[[end]])) for end in (0, -1))
    reasons = {"start_reason": trace.start.reason, "finish_reason": trace.finish.reason}
    yield Message("route_in_pixels", start=start, finish=finish, **reasons)
    if pens.are_walls_black and trace.meets(pens.colored).mean() > 1 / 2:
        yield HAS_ROUTE
