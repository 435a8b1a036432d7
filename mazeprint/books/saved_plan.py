"""A book file with every maze pinned by its ID, which reprints in any release."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazeprint.books.asked import asked_of, from_theme
from mazeprint.books.order import Order, SectionOrder
from mazeprint.books.puzzles import Choice
from mazeprint.errors import InputError
from mazeprint.options.book import FORMAT, OF_PINNED, BookOptions, Pin, Section, Series

# Options that have done their work once the mazes are chosen, or that are written apart.
_SPENT = {
    *("format", "section", "names", "name_column", "from_theme"),
    *("save_plan", "cover", "exclude", "reroll"),
}


def saved_plan(
    options: BookOptions, seed: int, order: Order, chosen: list[Choice], folder: Path
) -> bytes:
    """It holds all that a theme chose, and so needs the theme no more."""
    import tomli_w

    left_out = _SPENT | (Series.model_fields.keys() - {"title"})
    plan = {"format": FORMAT, "seed": seed, "paper": options.paper}
    plan |= _stored({k: v for k, v in options.given().items() if k not in left_out}, folder)
    if not any(choice.kind.options.lesson_file for choice in chosen):
        plan.pop("encoding", None)
    if order.children:
        plan["names"] = [child.given() for child in order.children]
    if themed := from_theme(options):
        plan["from_theme"] = themed
    sections = [
        _section(section, [choice for choice in chosen if choice.puzzle.section == index], folder)
        for index, section in enumerate(order.sections)
    ]
    return "\n[[section]]\n".join([tomli_w.dumps(plan), *sections]).encode()


def _section(order: SectionOrder, chosen: list[Choice], folder: Path) -> str:
    """Not left to tomli_w, so as to have one maze to a line with its number beside it."""
    section, asked = order.section, asked_of(order, [choice.puzzle for choice in chosen])
    shared = {name: value for name, value in section.given().items() if name in OF_PINNED}
    if not any(choice.kind.options.lesson_file for choice in chosen):
        shared.pop("sheet", None)  # it was the class list's
    lines = [*_assignments(_stored(shared, folder)), f"asked = {_inline(asked, folder)}"]
    pins = (f"    {_pin(choice, section, folder)},  # {choice.puzzle.where}" for choice in chosen)
    return "\n".join([*lines, "ids = [", *pins, "]\n"])


def _pin(choice: Choice, section: Section, folder: Path) -> str:
    own = {
        name: value
        for name, value in Pin.among(choice.kind.options.given()).items()
        if name == "title" or value != getattr(section, name)
    }
    if choice.puzzle.name and choice.puzzle.captions.title:  # or the plan's title would replace it
        own["title"] = choice.puzzle.captions.title
    if choice.kind.featured:
        own["featured"] = True
    id = choice.puzzle.imprint.id
    return _inline({"id": id} | own, folder) if own else f'"{id}"'


def _inline(table: Mapping[str, Any], folder: Path) -> str:
    return "{ " + ", ".join(_assignments(_stored(table, folder))) + " }"


def _assignments(table: Mapping[str, Any]) -> list[str]:
    """JSON's text, numbers and booleans are TOML's too."""
    return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in table.items()]


def _stored(table: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    def stored(name: str, value: Any) -> Any:
        if isinstance(value, bytes):
            raise InputError("a plan can name a file, but cannot hold its bytes", name)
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
