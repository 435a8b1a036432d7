"""The headings in each command's --help, and the options under them. The usual ones come first."""

from typing import NamedTuple

from mazeprint import puzzles
from mazeprint.options.book import BookOptions
from mazeprint.options.fields import Options
from mazeprint.options.maze import GIVEN_AGAIN, MazeOptions, MazeSpec
from mazeprint.options.printing import PrintOptions
from mazeprint.options.service import Limits, Workers
from mazeprint.options.solving import SolveOptions


class Panel(NamedTuple):
    """An option that an earlier panel has is left out."""

    heading: str
    model: type[Options]
    names: list[str]


USUAL, OTHER = "Usual options", "Other options"

_WORDS = "title instructions start_icon finish_icon start_picture finish_picture theme lang"
_SMALL_PRINT = "name_line footer footer_text words"
_PAGE = "style key paper margin wall_width large_print single_sided bare landscape"
_PRINTING = (
    Panel("Words and pictures", PrintOptions, f"{_WORDS} {_SMALL_PRINT}".split()),
    Panel("The page", PrintOptions, _PAGE.split()),
    Panel("Ink", PrintOptions, list(PrintOptions.model_fields)),
)

_TYPED = [name for name in puzzles.OPTIONS if name not in puzzles.TABLES]
MAKE = (
    Panel(USUAL, MazeOptions, ["level", "theme", "shape_text", "puzzle", *_TYPED]),
    Panel(USUAL, PrintOptions, ["title", "start_icon", "finish_icon", "paper", "lang"]),
    Panel("Which maze", MazeOptions, list(MazeOptions.model_fields)),
    *_PRINTING,
)
KEY = (
    Panel(USUAL, PrintOptions, ["paper", "lang"]),
    Panel("If the maze had one", MazeOptions, [*GIVEN_AGAIN, "theme"]),
    *_PRINTING,
)

_BOOK = "per_page keys_per_page subtitle author copyright intro front back section_pages title_page"
_COVER = "cover stock blurb cover_picture cover_color"
BOOK = (
    Panel(USUAL, BookOptions, ["count", "level", "theme", "title", "names", "binding", "paper"]),
    Panel("The book", BookOptions, _BOOK.split()),
    Panel("A paperback's cover", BookOptions, _COVER.split()),
    Panel("Editing", BookOptions, ["save_plan", "reroll", "exclude"]),
    Panel("Class sets", BookOptions, ["name_column", "sheet", "encoding"]),
    Panel("Which mazes", BookOptions, list(MazeSpec.model_fields)),
    *_PRINTING,
    Panel(OTHER, Workers, ["workers"]),
)
SOLVE = (Panel(USUAL, SolveOptions, ["start", "finish", "page", "sheet", "wall"]), *_PRINTING)
SERVE = (Panel("Limits", Limits, list(Limits.model_fields)),)
