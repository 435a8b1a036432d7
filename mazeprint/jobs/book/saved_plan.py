"""A book file with every maze pinned by its ID, which reprints in any release."""

import os
from pathlib import Path
from typing import Any

from mazeprint.errors import InputError
from mazeprint.layout.book.design import Puzzle
from mazeprint.options.book import FORMAT, BookOptions, Child, Section, Series
from mazeprint.options.printing import CaptionOptions

_SPENT = {"format", "section", "names", "name_column", "encoding", "save_plan"}
_KEPT_IN_SECTIONS = {*CaptionOptions.model_fields, "per_page", "shape_text", "shape_file"}


def saved_plan(
    options: BookOptions, seed: int, children: list[Child], puzzles: list[Puzzle], folder: Path
) -> bytes:
    import tomli_w

    def stored(name: str, value: Any) -> Any:
        if isinstance(value, bytes):
            raise InputError("a plan can name a picture's file, but cannot hold its bytes", name)
        return _seen_from(folder, value) if isinstance(value, Path) else value

    def pinned(index: int, section: Section) -> dict[str, Any]:
        kept = {k: stored(k, v) for k, v in section.given().items() if k in _KEPT_IN_SECTIONS}
        return kept | {"ids": [puzzle.imprint.id for puzzle in puzzles if puzzle.section == index]}

    left_out = _SPENT | Series.model_fields.keys() - {"title"}
    plan = {"format": FORMAT, "seed": seed, "paper": options.paper}
    plan |= {k: stored(k, v) for k, v in options.given().items() if k not in left_out}
    if children:
        plan["names"] = [child.given() for child in children]
    # Written one by one, so that each is a [[section]] however short it is.
    sections = (tomli_w.dumps(pinned(*numbered)) for numbered in enumerate(options.sections()))
    return "\n[[section]]\n".join([tomli_w.dumps(plan), *sections]).encode()


def _seen_from(folder: Path, path: Path) -> str:
    try:  # from the real folder, since that is where .. leads out of a linked one
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()
    except ValueError:  # no relative path leads to another of Windows' drives
        return path.absolute().as_posix()
