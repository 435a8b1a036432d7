"""A row of the table of kinds, which is in `mazeprint.puzzles`."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, TypedDict

from pydantic import BeforeValidator

from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import Options, option
from mazeprint.options.scenes import TOP_SCENE_LEVEL

_LEAST_CELL = 5.0

# Given the name and value of an option that all kinds share: why this one cannot take it.
Refuses = Callable[[str, Any], Message | None]


class Column(NamedTuple):
    """Of a class list, which gives each child a puzzle of their own."""

    headings: tuple[str, ...]
    options: Callable[[str], dict[str, str]]  # that one of its cells stands for


class Kind(NamedTuple):
    """A kind of puzzle, as far as options and menus need it. That must not load NumPy.

    The rest of it is `FUNCTIONS` in its folder's functions.py; see `jobs.maker.Functions`.
    """

    name: str  # of its folder, and the value of --puzzle
    number: int  # in an ID, so it never changes
    options: type[Options] = Options  # giving one that no other kind has asks for this kind
    tables: tuple[str, ...] = ()  # those of them that are a CSV file or a workbook
    rivals: tuple[str, ...] = ()  # options of which at most one may be given
    refuses: Refuses = lambda _name, _value: None
    fields: Mapping[str, object] = {}  # that it adds to JSON, each with its value in other mazes
    column: Column | None = None
    examples: Mapping[str, str] = {}  # for the web page's menu
    joinable: tuple[str, ...] = ()  # those of them that can be mixed
    levels: range = range(1, values.TOP_LEVEL + 1)
    levels_in_scene: range = range(1, TOP_SCENE_LEVEL + 1)
    has_twist: bool = False  # it is still a maze, and its seed picks what stands in it
    items_option: str | None = None  # which names the emoji in its maze; a saved plan pins them
    scene_items: str | None = None  # the list in a scene's setting that offers those emoji
    words_option: str | None = None  # which it can do without, on a page in another language
    hides_shape: bool = False  # which is its answer, so a theme's words and icons must not tell it
    keeps_upright: bool = False  # it is crossed from the top on a wide sheet too
    least_cell: float = 0  # millimetres, about; a theme passes it over where cells would be less
    is_told_in_pictures: bool = False  # by `shows_rule` in its pictured.py, so `solve` refuses it
    roads_on: tuple[str, ...] = ()  # the grids on which its usual style is roads


class ItemOptions(Options):
    item: Annotated[str, BeforeValidator(values.one_picture)] | None = option(
        None,
        "EMOJI",
        "What to collect, or to avoid. Default: one that suits the scene.",
        max_length=16,
    )


class ItemKeywords(TypedDict, total=False):
    item: str | None


def with_a_twist(
    name: str, number: int, options: type[Options], levels: range = range(2, 9), **own: Any
) -> Kind:
    """A maze whose rule leaves one answer."""
    kind = Kind(
        name, number, options, refuses=refuses_loops, has_twist=True, least_cell=_LEAST_CELL
    )
    return kind._replace(levels=levels, levels_in_scene=levels, **own)


def with_items(name: str, number: int, scene_items: str) -> Kind:
    """A twist with copies of one emoji in it."""
    kind = with_a_twist(name, number, ItemOptions, fields={"items": []})
    return kind._replace(items_option="item", scene_items=scene_items, is_told_in_pictures=True)


# For `taking_only`: a grid of squares, crossed from side to side, that the kind carves itself.
ON_SQUARES: dict[str, tuple[Any, ...]] = {"grid": ("square",)}
ON_SQUARES |= dict.fromkeys(("scene", "algorithm", "loops", "weave"), ())
ON_SQUARES |= dict.fromkeys(("entrance", "exit"), ("top", "right", "bottom", "left"))


def taking_only(taken: Mapping[str, tuple[Any, ...]], code: str) -> Refuses:
    """Refuse any other value of those options, apart from one that asks for nothing."""

    def refuses(name: str, value: Any) -> Message | None:
        is_refused = value and name in taken and value not in taken[name]
        return Message(code, option=name) if is_refused else None

    return refuses


def refuses_loops(name: str, value: Any) -> Message | None:
    return Message("puzzle_has_one_answer") if name == "loops" and value else None
