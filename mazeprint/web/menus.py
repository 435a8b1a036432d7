"""What the web page offers, taken from the options, the table of kinds and the themes."""

import os
from functools import cache
from itertools import chain
from typing import Any

from mazeprint import puzzles
from mazeprint.layout.icons import centred, icon_sign
from mazeprint.layout.items import Page
from mazeprint.layout.look import Look
from mazeprint.layout.scene.settings import setting_of
from mazeprint.messages import Message
from mazeprint.options.book import DEFAULT_COUNT, DEFAULT_LEVELS, KDP_TRIMS, OF_PINNED, BookOptions
from mazeprint.options.kinds import Kind, Refuses
from mazeprint.options.maze import DEFAULT_LEVEL, MazeOptions
from mazeprint.options.printing import PAPER_VARIABLE, THEMES, PrintOptions
from mazeprint.options.scenes import SCENES, scene_refuses
from mazeprint.options.service import Limits
from mazeprint.options.solving import SolveOptions
from mazeprint.readers.themes import read_theme
from mazeprint.render.svg import to_svg
from mazeprint.units import PAPERS
from mazeprint.web import offered
from mazeprint.web.description import choices_of, schema_of
from mazeprint.words import LANGUAGES, words_in

_FIELDS = BookOptions.model_fields | MazeOptions.model_fields | SolveOptions.model_fields
_EMOJI_SIDE = 40  # millimetres
_CAPTIONS = ("maze", "mazes", "instructions")  # shown in their empty fields


def menus(limits: Limits) -> dict[str, Any]:
    choices = {name: known for name, field in _FIELDS.items() if (known := choices_of(field))}
    has_paper = os.environ.get(PAPER_VARIABLE)
    return {
        "options": list(_FIELDS),
        "sheetOptions": [*offered.MAZE, *offered.MAZE_UPLOADS],
        "pinnedOptions": OF_PINNED,
        "choices": choices | {"paper": list(PAPERS), "trim": KDP_TRIMS},
        "uploads": offered.MAZE_UPLOADS,
        "puzzles": {kind.name: puzzle_menu(kind) for kind in puzzles.KINDS},
        "scenes": {name: _scene_menu(name) for name in SCENES},
        "emoji": sorted(offered_emoji()),
        "usual": {
            "scene": SCENES[0],
            "level": DEFAULT_LEVEL,
            "levels": DEFAULT_LEVELS,
            "count": DEFAULT_COUNT,
            "paper": PrintOptions.read({}).paper if has_paper else None,
        },
        "words": {lang: {w: getattr(words_in(lang), w) for w in _CAPTIONS} for lang in LANGUAGES},
        "most": {"bytes": limits.max_body},
    }


def puzzle_menu(kind: Kind) -> dict[str, Any]:
    """Return a kind's own options, and the values that it takes of those that it restricts."""
    options = {
        name: {
            "type": "file" if name in kind.tables else schema_of(field).get("type"),
            "usual": field.default,
            "description": field.description,
        }
        for name, field in kind.options.model_fields.items()
    }

    def refuses_in_scene(name: str, value: Any) -> Message | None:
        return kind.refuses(name, value) or scene_refuses(name, value)

    return {
        "options": options,
        "takes": _takes(kind.refuses, kind.levels),
        "takesInScene": _takes(refuses_in_scene, kind.levels_in_scene),
        "joinable": kind.joinable,
        "examples": kind.examples,
        "itemsOption": kind.items_option,
        "hidesShape": kind.hides_shape,
        "roadsOn": kind.roads_on,
    }


def _takes(refuses: Refuses, levels: range) -> dict[str, list[Any]]:
    takes: dict[str, list[Any]] = {"level": list(levels)}
    for name in sorted(_FIELDS.keys() - {"puzzle", *puzzles.OPTIONS}):
        tried = _values_to_try(name)
        if (taken := [value for value in tried if not refuses(name, value)]) != tried:
            takes[name] = taken
    return takes


@cache
def _values_to_try(name: str) -> list[str | int]:
    """An option with no list of values is tried with 2, which is also a size."""
    field = _FIELDS[name]
    return choices_of(field) or [2 if schema_of(field).get("type") == "integer" else "2"]


def _scene_menu(name: str) -> dict[str, Any]:
    setting = setting_of(name)
    return {
        "colors": [setting.colors.sky, setting.colors.ground, setting.colors.road],
        "start_icon": [story.hero for story in setting.stories],
        "finish_icon": [story.goal for story in setting.stories],
        **{one.name: getattr(setting, one.scene_items) for one in puzzles.KINDS if one.scene_items},
        "scenery": list(dict.fromkeys(setting.scenery["large"] + setting.scenery["medium"])),
    }


@cache
def offered_emoji() -> frozenset[str]:
    """Those that the page shows as pictures to choose from."""
    lists = (one for name in SCENES for key, one in _scene_menu(name).items() if key != "colors")
    entries = (entry for theme in themes() for entry in theme["maze"])
    own = (entry.get(name) for entry in entries for name in ("start_icon", "finish_icon"))
    return frozenset(filter(None, chain(*lists, own)))


@cache
def emoji_picture(emoji: str) -> bytes:
    """As a scene colours it, in an SVG square."""
    stamp = centred(
        icon_sign(emoji, _EMOJI_SIDE - 2, Look(accent="#f0a030")), *[_EMOJI_SIDE / 2] * 2
    )
    return to_svg(Page(_EMOJI_SIDE, _EMOJI_SIDE, (stamp,)))


@cache
def themes() -> list[dict[str, Any]]:
    """Return each built-in theme as its file has it, with its name."""
    return [
        {"name": name} | read_theme(name).theme.model_dump(exclude_unset=True) for name in THEMES
    ]
