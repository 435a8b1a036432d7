"""What a book was asked for, which its plan records so that an editor can choose more of the same.

Nothing is printed from the record, so it may name a theme that has since changed or gone.
"""

from collections.abc import Mapping
from typing import Any

from mazeprint.books.order import SectionOrder
from mazeprint.frozen.openings import CENTER
from mazeprint.frozen.recipe import PICTURE, STEPPED, TEXT, Recipe
from mazeprint.layout.book.design import Puzzle
from mazeprint.options.book import OF_PINNED, BookOptions, Pin, Series
from mazeprint.options.maze import SHAPES, SIDES
from mazeprint.options.printing import THEMES
from mazeprint.options.theme import Entry
from mazeprint.readers.themes import read_theme

_RECORDED = Series.model_fields.keys() - {*OF_PINNED, "count"}
_UNASKED = {  # what an ID may hold though nobody asked for it
    "grid": ("square",),
    "shape": ("rectangle", TEXT, PICTURE),
    "algorithm": ("division", "division-ragged"),
    "loops": (0,),
    "weave": (0,),
}


def asked_of(order: SectionOrder, puzzles: list[Puzzle]) -> dict[str, Any]:
    section = order.section
    if not section.ids:
        asked = section.given() | ({} if section.size else {"level": order.level})
    else:
        asked = section.asked or _guessed(order, puzzles)
    return {name: value for name, value in asked.items() if name in _RECORDED}


def from_theme(options: BookOptions) -> dict[str, str]:
    """The book's options that are as its theme set them."""
    offered: dict[str, Any] = options.from_theme or {}
    for section in options.section or ():
        if section.ids and not section.asked and (name := _theme_of(section.ids)):
            theme = read_theme(name).theme
            guessed = theme.model_dump(include={"title", "subtitle", "blurb", "color"})
            offered = guessed | {"cover_color": theme.color} | offered
    given = options.given()
    return {name: value for name, value in offered.items() if value and given.get(name) == value}


def _guessed(order: SectionOrder, puzzles: list[Puzzle]) -> dict[str, Any]:
    """For IDs that came with no record: what all their mazes have, and their theme does not."""
    pins, recipes = order.section.ids or [], [puzzle.recipe for puzzle in puzzles]
    first, *others = map(_options_in, recipes)
    asked = {k: v for k, v in first.items() if all(other.get(k) == v for other in others)}
    if theme := _theme_of(pins):
        entries = [entry.given() for pin in pins if (entry := _entry_for(pin, theme))]
        asked = {k: v for k, v in asked.items() if not all(k in entry for entry in entries)}
        asked["theme"] = theme

    graded = [p for p in puzzles if not (order.children and order.children[p.child].level)]
    levels = sorted(puzzle.imprint.level for puzzle in graded or puzzles)
    if levels[0] == levels[-1] or len(puzzles) == len(order.children):
        return asked | {"level": str(levels[0])}
    if len({recipe.size for recipe in recipes}) == 1:
        return asked | {"size": recipes[0].size}
    return asked | {"level": f"{levels[0]}-{levels[-1]}"}


def _options_in(recipe: Recipe) -> Mapping[str, Any]:
    if recipe.lesson is not None:
        return {}
    held = {name: getattr(recipe, name) for name in _UNASKED}
    options = {name: value for name, value in held.items() if value not in _UNASKED[name]}
    usual_ends = [("top", "bottom")]
    if recipe.grid == "circle":
        del options["shape"]
        usual_ends = [("top", CENTER)]
    elif recipe.shape != "rectangle" and not recipe.is_smooth:
        options["outline"] = STEPPED
    if recipe.shape not in SHAPES:  # a word is crossed as it is read
        usual_ends += [("left", "right"), ("right", "left")]
    if (recipe.entrance, recipe.exit) not in usual_ends:
        ends = {"entrance": recipe.entrance, "exit": recipe.exit}
        options |= {end: side for end, side in ends.items() if side in SIDES}
    return options


def _theme_of(pins: list[Pin]) -> str | None:
    """The built-in theme that has most of these mazes' pictures or titles."""
    shares = {name: sum(bool(_entry_for(pin, name)) for pin in pins) for name in THEMES}
    likeliest = max(shares, key=shares.__getitem__)
    return likeliest if 2 * shares[likeliest] > len(pins) else None


def _entry_for(pin: Pin, theme: str) -> Entry | None:
    pictures = [name for name in ("shape_text", "start_icon", "finish_icon") if getattr(pin, name)]
    marks = {name: getattr(pin, name) for name in pictures or ["title"]}
    entries = read_theme(theme).theme.maze if all(marks.values()) else []
    return next((e for e in entries if all(getattr(e, k) == v for k, v in marks.items())), None)
