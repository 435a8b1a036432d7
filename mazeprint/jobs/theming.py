"""A theme's entries under the user's own options, which override them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mazeprint import puzzles
from mazeprint.errors import located
from mazeprint.jobs.maker import Maker
from mazeprint.layout.look import BODY, Look
from mazeprint.options.book import overridden
from mazeprint.options.maze import SHAPE_OPTIONS
from mazeprint.options.printing import RIVAL_ICONS
from mazeprint.options.theme import Theme
from mazeprint.readers.themes import ReadTheme, read_theme

Given = Mapping[str, Any]
_WORDS = {"title", "subtitle", "blurb", "instructions"}
_FILLINGS = {*SHAPE_OPTIONS, "puzzle", *puzzles.OPTIONS}
_WHAT_IT_IS = {"grid", "weave", *_FILLINGS}  # what a title may speak of


def checked_theme(source: str | Path, font: Path | None = None) -> ReadTheme:
    """Every entry is checked, also those that a short book does not reach."""
    read = read_theme(source)
    if not isinstance(source, Path):  # a built-in one is known to be sound
        return read
    for place, entry in enumerate(read.theme.maze):
        with located(read.where(place)):
            Maker(entry).recipe(seed=0).check()
            for text in (entry.title, entry.instructions, entry.start_icon, entry.finish_icon):
                Look(font=font).line(text or "", BODY)
    return read


def in_language(given: Given, theme: Theme, lang: str) -> dict[str, Any]:
    """Without the theme's words, if they are in another language than the page."""
    is_foreign = theme.lang not in (None, lang)
    return {name: value for name, value in given.items() if not (is_foreign and name in _WORDS)}


def left_of(entry: Given, own: Given) -> dict[str, Any]:
    """The part of an entry that can stand beside the user's options, and is still true."""
    clashing = set(_clashes(entry, own))
    merged = overridden({k: v for k, v in entry.items() if k not in clashing}, own)
    left = {name: value for name, value in entry.items() if merged.get(name) == value}
    lost, gained = entry.keys() - left.keys(), own.keys() - left.keys()
    if lost & _WHAT_IT_IS or gained & _FILLINGS:
        lost |= {"title", "instructions"}
    if any(lost & set(rivals) for rivals in RIVAL_ICONS):
        lost.add("instructions")
    return {name: value for name, value in left.items() if name not in lost}


def _clashes(entry: Given, own: Given) -> Iterator[str]:
    """The entry's options that would make the user's an error."""
    if own.get("grid") == "circle":
        yield from SHAPE_OPTIONS
    if own.get("grid", "square") != "square":
        yield "weave"
        if entry.get("algorithm") == "division-classic":
            yield "algorithm"
    if own.get("style", "path") != "path":
        yield "weave"
    if own.get("weave"):
        yield from ("grid", "style")
    if own.get("algorithm") == "division-classic":
        yield "grid"
    needs_rows = own.keys() & set(SHAPE_OPTIONS) or "x" in own.get("size", "")
    if entry.get("grid") == "circle" and needs_rows:
        yield "grid"
    if own.keys() & {"entrance", "exit", *puzzles.OPTIONS}:
        yield from ("entrance", "exit")
    if (kind := puzzles.kind_asked(entry)) and any(kind.refuses(*item) for item in own.items()):
        yield from ("puzzle", *kind.options.model_fields)
