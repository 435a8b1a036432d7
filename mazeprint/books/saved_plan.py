"""A book file with every maze pinned by its ID, which reprints in any release.

It also records what was asked for, so that an editor can choose more of the same. Nothing is
printed from that record, so it may name a theme that has since changed or gone.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazeprint import puzzles
from mazeprint.books.order import MazeRequest, Order, level_range
from mazeprint.books.templates import entry_for, theme_of
from mazeprint.errors import InputError
from mazeprint.frozen.openings import CENTER
from mazeprint.frozen.recipe import PICTURE, STEPPED, TEXT, Recipe
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.options.book import (
    FORMAT,
    OF_PINNED,
    RECORDED,
    BookOptions,
    Child,
    Pin,
    Section,
    Series,
)
from mazeprint.options.maze import SHAPES, SIDES
from mazeprint.readers.themes import read_theme

# Options that have done their work once the mazes are chosen, or that are written apart.
_SPENT = {
    *("format", "section", "names", "name_column", "from_theme"),
    *("save_plan", "cover", "exclude", "reroll"),
}
_UNASKED = {  # what an ID may hold though nobody asked for it
    "scene": (None,),
    "grid": ("square",),
    "shape": ("rectangle", TEXT, PICTURE),
    "algorithm": ("division", "division-ragged"),
    "loops": (0,),
    "weave": (0,),
}


def saved_plan(
    options: BookOptions, order: Order, chosen: dict[Puzzle, MazeRequest], folder: Path
) -> bytes:
    """The file's content. It holds all that a theme chose, and so needs the theme no more."""
    import tomli_w

    left_out = _SPENT | (Series.model_fields.keys() - {"title"})
    plan = {"format": FORMAT, "seed": order.seed, "paper": options.paper}
    plan |= _stored({k: v for k, v in options.given().items() if k not in left_out}, folder)
    if not any(request.template.options.reads_a_table for request in order.requests):
        plan.pop("encoding", None)
    if order.children:
        plan["names"] = [_stored(child.given(), folder) for child in order.children]
    if themed := _from_theme(options):
        plan["from_theme"] = themed
    tables = [tomli_w.dumps(plan)]
    for index, section in enumerate(order.sections):
        own = {puzzle: request for puzzle, request in chosen.items() if puzzle.section == index}
        tables.append(_section(section, own, order.children, folder))
    return "\n[[section]]\n".join(tables).encode()


def _section(
    section: Section, chosen: dict[Puzzle, MazeRequest], children: list[Child], folder: Path
) -> str:
    """Not left to tomli_w, so as to have one maze to a line with its number beside it."""
    shared = {name: value for name, value in section.given().items() if name in OF_PINNED}
    if not any(request.template.options.reads_a_table for request in chosen.values()):
        shared.pop("sheet", None)  # it was the class list's
    asked = _inline(_asked(section, [*chosen], children), folder)
    lines = [*_assignments(_stored(shared, folder)), f"asked = {asked}", "ids = ["]
    lines += [f"    {_pin(*one, section, folder)},  # {one[0].where}" for one in chosen.items()]
    return "\n".join([*lines, "]\n"])


def _pin(puzzle: Puzzle, request: MazeRequest, section: Section, folder: Path) -> str:
    own = {
        name: value
        for name, value in Pin.among(request.template.options.given()).items()
        if name == "title" or value != getattr(section, name)
    }
    if puzzle.name and puzzle.captions.title:  # or the plan's title would replace it
        own["title"] = puzzle.captions.title
    if puzzle.recipe.scene:  # or a later release's stories could replace its hero and goal
        for end, icon in zip(("start_icon", "finish_icon"), puzzle.captions.icons, strict=False):
            own |= {end: icon} if isinstance(icon, str) and icon != getattr(section, end) else {}
    if option := puzzles.kind_numbered(puzzle.recipe.kind).items_option:  # or its items
        own |= {} if getattr(section, option) else {option: " ".join(puzzle.captions.icons.items)}
    if color := request.template.own.color:
        own["color"] = color
    if puzzle.featured:
        own["featured"] = True
    return _inline({"id": puzzle.info.id} | own, folder) if own else f'"{puzzle.info.id}"'


def _inline(table: Mapping[str, Any], folder: Path) -> str:
    return "{ " + ", ".join(_assignments(_stored(table, folder))) + " }"


def _assignments(table: Mapping[str, Any]) -> list[str]:
    """JSON's text, numbers and booleans are TOML's too."""
    return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in table.items()]


def _stored(table: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    def stored(name: str, value: Any) -> Any:
        if isinstance(value, bytes):
            raise InputError("plan_cannot_hold_bytes", name)
        if isinstance(value, list):
            return [stored(name, item) for item in value]
        return _seen_from(folder, value) if isinstance(value, Path) else value

    return {name: stored(name, value) for name, value in table.items()}


def _seen_from(folder: Path, path: Path) -> str:
    try:  # from the real folder, since that is where .. leads out of a linked one
        seen = Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve()))
    except ValueError:  # no relative path leads to another of Windows' drives
        return path.absolute().as_posix()
    # A bare word could be taken for the name of a built-in page, now or in a later release.
    is_bare = not seen.suffix and len(seen.parts) == 1
    return f"./{seen}" if is_bare else seen.as_posix()


def _asked(section: Section, mazes: list[Puzzle], children: list[Child]) -> dict[str, Any]:
    if not section.ids:
        asked = section.given() | (
            {} if section.size else {"level": level_range(section, children)}
        )
    else:
        asked = section.asked or _guessed(section.ids, mazes, children)
    return {name: value for name, value in asked.items() if name in RECORDED}


def _from_theme(options: BookOptions) -> dict[str, str]:
    """The book's options that are as its theme set them."""
    offered: dict[str, Any] = options.from_theme or {}
    for section in options.section or ():
        if section.ids and not section.asked and (name := theme_of(section.ids)):
            theme = read_theme(name).theme
            guessed = theme.model_dump(include={"title", "subtitle", "blurb", "color"})
            offered = guessed | {"cover_color": theme.color} | offered
    given = options.given()
    return {name: value for name, value in offered.items() if value and given.get(name) == value}


def _guessed(pins: list[Pin], mazes: list[Puzzle], children: list[Child]) -> dict[str, Any]:
    """For IDs that came with no record: what all their mazes have, and their theme does not."""
    recipes = [puzzle.recipe for puzzle in mazes]
    first, *others = map(_options_in, recipes)
    asked = {k: v for k, v in first.items() if all(other.get(k) == v for other in others)}
    if theme := theme_of(pins):
        entries = [entry.given() for pin in pins if (entry := entry_for(pin, theme))]
        asked = {k: v for k, v in asked.items() if not all(k in entry for entry in entries)}
        asked["theme"] = theme

    graded = [p for p in mazes if not (children and children[p.child].level)]
    levels = sorted(puzzle.info.level for puzzle in graded or mazes)
    if levels[0] == levels[-1] or len(mazes) == len(children):
        return asked | {"level": str(levels[0])}
    if len({recipe.size for recipe in recipes}) == 1:
        return asked | {"size": recipes[0].size}
    return asked | {"level": f"{levels[0]}-{levels[-1]}"}


def _options_in(recipe: Recipe) -> Mapping[str, Any]:
    """The options that must have been given, for a maze to have this recipe."""
    held = {name: getattr(recipe, name) for name in _UNASKED}
    options = {name: value for name, value in held.items() if value not in _UNASKED[name]}
    usual_ends = [("top", "bottom")]
    if recipe.scene:
        options = {name: value for name, value in options.items() if value != "backtracker"}
        usual_ends += [("bottom", "top")]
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
    kind = puzzles.kind_numbered(recipe.kind)
    options |= {"puzzle": kind.name} if recipe.puzzle else {}
    return {name: value for name, value in options.items() if not kind.refuses(name, value)}
