"""Notes on options that were given and have no effect, or not the one that a user may expect."""

from collections.abc import Iterator
from pathlib import Path

from mazeprint.layout.book import kdp
from mazeprint.options.book import BookOptions, Pin
from mazeprint.options.maze import MazeOptions
from mazeprint.options.printing import PrintOptions
from mazeprint.options.values import tidy

_OF_A_PIN = {*Pin.model_fields, "ids", "asked", "per_page", "seed"}


def of_maze(options: MazeOptions) -> Iterator[str]:
    has_shape = options.shape or options.shape_text or options.shape_file is not None
    if options.outline and not has_shape and not options.theme:
        yield "--outline is for the edge of a shape, and this maze has none"
    for name in ("encoding", "sheet"):
        if getattr(options, name) and options.lesson_file is None and not options.theme:
            yield f"--{name} has no effect without a lesson file to read"


def of_page(options: PrintOptions) -> Iterator[str]:
    if options.footer_text and (options.bare or not options.footer):
        yield "--footer-text is not printed, since the page has no footer"


def of_book(options: BookOptions) -> Iterator[str]:
    yield from of_page(options)
    yield from _about_paperbacks(options)
    yield from _about_pins(options)
    has_table = isinstance(options.names, Path) or any(s.lesson_file for s in options.sections())
    if options.sheet and not has_table and not options.theme:
        yield "--sheet has no effect without a workbook to read"
    for name in ("copyright", "intro", "blurb"):
        if "\\n" in (getattr(options, name) or ""):
            yield f"\\n in --{name} is printed as it stands; press Enter for a new line"


def _about_paperbacks(options: BookOptions) -> Iterator[str]:
    is_kdp = options.binding == "kdp"
    if not is_kdp and "stock" in options.model_fields_set:
        yield "--stock is for a paperback, so it has no effect without --binding kdp"
    is_plan = all(section.ids for section in options.sections())  # which may hold a theme's colour
    if not is_kdp and options.cover_color and not is_plan:
        yield "--cover-color is for a paperback, so it has no effect without --binding kdp"
    if options.blurb and options.binding == "none":
        yield "the blurb is not printed, since only --binding fold and kdp have a back cover"
    if options.cover_picture and not options.cover:
        yield "--cover-picture is not printed without --cover"
    if is_kdp and options.color and not options.mono and not kdp.STOCKS[options.stock].has_colour:
        yield (
            f"KDP prints {options.stock} paper in black ink, where --color will be grey; use "
            "--stock premium-color, or --cover-color for the cover alone"
        )
    if options.section_pages and not any(section.title for section in options.sections()):
        yield "there are no section pages, since no section has a title"


def _about_pins(options: BookOptions) -> Iterator[str]:
    """What is asked of a book whose mazes are all settled."""
    sections = options.sections()
    if all(section.ids for section in sections):
        asked = {
            name
            for section in sections
            for name, value in section.given().items()
            if name not in _OF_A_PIN and tidy(value) != tidy((section.asked or {}).get(name))
        }
        pinned = {name for section in sections for pin in section.ids or () for name in pin.given()}
        asked |= pinned & options.model_fields_set - {"title"}
        if asked:
            names = ", ".join(sorted(asked))
            yield f"the pinned mazes keep what they have, whatever is set for {names}"
