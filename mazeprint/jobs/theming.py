"""Themes: merging an entry with the user's options, and finding the entry of a printed ID."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint import puzzles
from mazeprint.engine.levels import CELLS, STORIES
from mazeprint.engine.maze import CarvedMaze
from mazeprint.engine.sizing import fill_of
from mazeprint.errors import InputError, located
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import SHAPES
from mazeprint.frozen.tilings import TILINGS
from mazeprint.jobs.maker import Context, Maker
from mazeprint.layout.look import BODY, Look
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.book import overridden
from mazeprint.options.kinds import Kind
from mazeprint.options.maze import SHAPE_OPTIONS, MazeSpec
from mazeprint.options.printing import RIVAL_ICONS, CaptionOptions, PrintOptions
from mazeprint.options.theme import Entry, Theme
from mazeprint.readers.themes import ReadEntry, ReadTheme, read_theme
from mazeprint.words import NAME

Given = Mapping[str, Any]
_WORDS = {"title", "subtitle", "blurb", "instructions"}
_OF_KINDS = set(puzzles.OPTIONS)
_CONTENTS = {*SHAPE_OPTIONS, "puzzle", *_OF_KINDS}
_WHAT_IT_IS = {"grid", "weave", *_CONTENTS}  # what a title may speak of
_ICONS = {name for rivals in RIVAL_ICONS for name in rivals}
_IN_AN_ID = {"algorithm", "entrance", "exit", "loops"}  # these tell similar entries apart
_STORY_CELLS = range(50, 1000)  # of a size that suits a scene or a twist
_ENOUGH_CELLS = 20  # a side, for any shape of our themes; trying each one takes seconds
_ROAD_CELL, _SHAPED_CELL = 11, 6.5  # millimetres, at least, in large print


def checked_theme(source: str | Path, font: Path | None = None) -> ReadTheme:
    """Read a theme and check every entry, also those that a short book does not reach."""
    read = read_theme(source)
    if not isinstance(source, Path):  # a built-in one is known to be sound
        return read
    for entry, _, _, where in read.entries:
        with located(where):
            Maker(entry).recipe(seed=0).check()
            for text in (entry.title, entry.instructions, entry.start_icon, entry.finish_icon):
                Look(font=font).line(text or "", BODY)
    return read


def in_language(given: Given, theme: Theme, lang: str) -> dict[str, Any]:
    """Drop the theme's words if they are in another language than the page."""
    if theme.lang in (None, lang):
        return dict(given)
    if (kind := puzzles.kind_asked(given)) and kind.words_option:
        given = {**given, "puzzle": kind.name, kind.words_option: None}
    return {
        name: value for name, value in given.items() if name not in _WORDS and value is not None
    }


def entries_for(spec: MazeSpec, read: ReadTheme) -> list[ReadEntry]:
    """Those that can be used. To hide a theme's pictures, those that have one."""
    pictures = [one for one in read.entries if one.options.shape_text or one.options.shape_file]
    return pictures if spec.kind.hides_shape and pictures else read.entries


def context_for(entry: Entry, left: Given, merged: MazeSpec, context: Context) -> Context:
    """`left` is as much of the entry as the user's options left, and `merged` has those too."""
    return context._replace(
        place=context.place._replace(has_icons=entry.has_icons and not merged.scene),
        style=context.style or left.get("style"),
        shape_is_themes=not left.keys().isdisjoint(SHAPE_OPTIONS),
    )


def suited_levels(entry: Entry, maker: Maker) -> set[int]:
    """Of those that it names, the ones that can be made with the user's options and page.

    A size stands in place of every level.
    """
    levels = set(range(1, values.TOP_LEVEL + 1) if maker.spec.size else maker.spec.possible_levels)
    if entry.levels and not maker.spec.size:
        levels &= set(values.levels(entry.levels))
    return {level for level in levels if _has_space(maker, level)}


def _has_space(maker: Maker, level: int) -> bool:
    """Roughly, whether the entry would print well at that level, or at the user's size."""
    spec, context = maker.spec, maker.context
    cells = TILINGS[spec.grid].cells(*values.size(spec.size)) if spec.size else CELLS[level - 1]
    if spec.size and spec.tells_a_story and cells not in _STORY_CELLS:
        return False
    is_small = spec.size and min(values.size(spec.size)) < _ENOUGH_CELLS
    if is_small and not NAME.search(spec.shape_text or "") and maker.is_too_small:
        return False
    is_shaped = any(getattr(spec, name) for name in SHAPE_OPTIONS)
    if spec.kind.least_cell and is_shaped and not context.shape_is_themes:
        return False
    width, height = max(maker.space.width, 0), max(maker.space.height, 0)
    area, has_roomy_cells = width * height, spec.grid in ("square", "hex")
    least = spec.kind.least_cell * (1 if has_roomy_cells else 1.5)
    if context.place.large_print:
        least = max(2 * least, _ROAD_CELL if maker.needs_wide_roads else 0)
        if shape := SHAPES.get("circle" if spec.grid == "circle" else spec.shape or ""):
            area, least = fill_of(shape) * min(width, height) ** 2, max(least, _SHAPED_CELL)
    return cells * least**2 <= area


def story_of(entry: ReadEntry) -> int | None:
    """The remainder that its mazes' seeds get, by which a lost key tells it from others like it."""
    return entry.place % STORIES if entry.options.leaves_nothing_to_its_seed else None


def is_themes_story(merged: CaptionOptions, own: CaptionOptions) -> bool:
    """Whether the theme gave the sentence, or else both the hero and the goal."""
    gave_icons = (
        merged.start_icon and merged.finish_icon and not (own.start_icon or own.finish_icon)
    )
    return own.instructions is None and bool(merged.instructions or gave_icons)


def compatible_part(entry: Given, own: Given) -> dict[str, Any]:
    """The part of an entry that can stand beside the user's options, and is still true."""
    if own.get("scene") and values.is_emoji(entry.get("shape_text", "")):
        entry = _with_shape_as_hero(entry)
    clashing = set(_clashes(entry, own))
    merged = overridden({k: v for k, v in entry.items() if k not in clashing}, own)
    left = {name: value for name, value in entry.items() if merged.get(name) == value}
    lost, gained = entry.keys() - left.keys(), own.keys() - left.keys()
    kind = puzzles.kind_asked(own)
    if kind and kind.hides_shape and kind is not puzzles.kind_asked(entry):
        lost |= {"title", "instructions", *_ICONS}
    elif kind and kind.has_twist and not (lost - {"scene"} or gained & set(SHAPE_OPTIONS)):
        pass  # it is still the entry's maze, and the rule follows its story
    elif lost & _WHAT_IT_IS or gained & _CONTENTS:
        lost |= {"title", "instructions"}
    if "scene" in lost:  # a hero's story is true anywhere
        lost |= {"scenery"} if "start_icon" in left else {"scenery", "title", "instructions"}
    if any(lost & set(rivals) for rivals in RIVAL_ICONS):
        is_named_for_them = left.keys().isdisjoint(SHAPE_OPTIONS)  # and not for its shape
        lost |= {"title", "instructions"} if is_named_for_them else {"instructions"}
    return {name: value for name, value in left.items() if name not in lost}


def _with_shape_as_hero(entry: Given) -> Given:
    """The title of a picture maze is still true of a scene in which that picture is the hero."""
    gone = ("shape_text", "instructions", *RIVAL_ICONS[0])
    return {k: v for k, v in entry.items() if k not in gone} | {"start_icon": entry["shape_text"]}


def _clashes(entry: Given, own: Given) -> Iterator[str]:
    """The entry's options that would make the user's an error."""
    for name in ("start_icon", "finish_icon"):  # which could be the very thing to avoid
        if entry.get(name) in filter(None, map(own.get, puzzles.OPTIONS)):
            yield name
    for name in _OF_KINDS:
        if entry.get(name) in filter(None, map(own.get, ("start_icon", "finish_icon"))):
            yield name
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


class ThemeChoice(NamedTuple):
    """The entry that a single maze was made from."""

    read: ReadTheme
    theme: Theme  # the entry's, if several are combined
    entry: Given  # as much of it as the user's options left


def suited_to(kind: Kind, choice: ThemeChoice) -> ThemeChoice:
    """An entry of another kind loses the words that are not true of this one."""
    if (puzzles.kind_asked(choice.entry) or puzzles.KINDS[0]) is kind:
        return choice
    return choice._replace(entry=compatible_part(choice.entry, {"puzzle": kind.name}))


def with_theme(options: PrintOptions, choice: ThemeChoice) -> PrintOptions:
    """Add the entry's colour, title and icons to a worksheet's options."""
    own = options.given()
    entry = in_language(choice.entry, choice.theme, options.lang)
    entry = compatible_part(entry, CaptionOptions.among(own))
    color = entry.get("color") or (None if entry.get("scene") else choice.theme.color)
    return PrintOptions.read({"color": color} | CaptionOptions.among(entry) | own)


def likeliest_entry(recipe: Recipe | None, read: ReadTheme) -> ThemeChoice:
    """Choose the entry most like a maze that is not known to come from the theme.

    If no entry could have made it, it gets only the theme's first icons.
    """
    plain = [one for one in read.entries if one.options.given().keys().isdisjoint(_OF_KINDS)]
    if recipe and (fitting := _most_like(recipe, plain)):
        return _agreed(read, fitting)
    unshaped = (one for one in plain if not (one.options.shape_text or one.options.shape_file))
    first = next(unshaped, read.entries[0])
    icons = {name: value for name, value in first.options.given().items() if name in _ICONS}
    return ThemeChoice(read, first.theme, {} if recipe and recipe.scene else icons)


def _most_like(recipe: Recipe, entries: list[ReadEntry]) -> list[ReadEntry]:
    def likeness(entry: ReadEntry) -> tuple[bool, int]:
        return story_of(entry) == recipe.seed % STORIES, len(_id_options(entry.options))

    fitting = [one for one in entries if _allows(one.options, recipe)]
    return [one for one in fitting if likeness(one) == max(map(likeness, fitting))]


def _id_options(entry: Entry) -> set[str]:
    return entry.given().keys() & _IN_AN_ID


def _allows(entry: Entry, recipe: Recipe) -> bool:
    if recipe.emoji or entry.shape_text or entry.shape_file:  # which tells the entry by itself
        return bool(recipe.emoji) and Maker(entry).emoji == recipe.emoji
    shape = entry.shape or ("circle" if entry.grid == "circle" else "rectangle")
    own = (entry.kind.number, entry.scene or None, entry.grid, shape, entry.weave)
    agrees = all(getattr(entry, name) == getattr(recipe, name) for name in _id_options(entry))
    return agrees and own == (recipe.kind, recipe.scene, recipe.grid, recipe.shape, recipe.weave)


def _agreed(read: ReadTheme, entries: list[ReadEntry]) -> ThemeChoice:
    """Keep what the entries agree on, since an ID does not tell which of them it was."""
    first, *others = (entry.options.given() for entry in entries)
    shared = {k: v for k, v in first.items() if all(other.get(k) == v for other in others)}
    captions = CaptionOptions.among(shared)
    if any(CaptionOptions.among(given) != captions for given in (first, *others)):
        read = read._replace(notes=[*read.notes, Message("id_entry_unknown")])
    return ThemeChoice(read, entries[0].theme, shared)


def entries_dressing(recipe: Recipe, read: ReadTheme) -> ReadTheme:
    """The theme with only the entries that could have given this maze its items or its message."""
    likeliest = _most_like(recipe, read.entries)
    return read._replace(entries=[e for e in likeliest if e.options.given().keys() & _OF_KINDS])


def maze_from_theme(
    read: ReadTheme, id: str, context: Context, own: Given
) -> tuple[CarvedMaze, ThemeChoice]:
    """The maze of an ID that needs something of an entry's, besides the user's own options."""
    found: list[tuple[CarvedMaze, ReadEntry]] = []
    for entry in read.entries:
        options = Entry.read(in_language(entry.options.given(), entry.theme, context.lang))
        with suppress(InputError):
            found.append((Maker(options, context).changed(**own).from_id(id), entry))
    if not found:
        raise InputError("id_not_in_theme", "theme")
    if len({maze.puzzle_hash for maze, _ in found}) > 1:  # their fingerprints happen to agree
        raise InputError("id_twice_in_theme", "theme")
    return found[0][0], _agreed(read, [entry for _, entry in found])
