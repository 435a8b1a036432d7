"""From a message, or one of our riddles, to its mazes and to what their pages say."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs import twists
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions, Maker
from mazeprint.layout.icons import Icons
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.messages import Message
from mazeprint.puzzles.message import MessageOptions
from mazeprint.puzzles.message.drawing import Blanks, Letters
from mazeprint.puzzles.message.frozen.fingerprints import OURS, fingerprint, letters_of
from mazeprint.puzzles.message.letters import addressed, checked
from mazeprint.puzzles.message.maze import MessageMaze
from mazeprint.words import NAME, ChildName, Words

_CELLS_TO_A_LETTER = 3  # the fewest that a maze can do with
_LARGE_PRINT_CELLS = 330  # the most whose letters have 18 points on A4


class Secret(NamedTuple):
    lang: str
    message: str
    riddle: str = ""


@cache
def secrets() -> list[Secret]:
    stored = tomllib.loads((Path(__file__).parent / "frozen" / "secrets.toml").read_text("utf-8"))
    return [Secret(*row) for row in stored["secrets"]]


def make(maker: Maker, seed: int, level: int, aspect: float) -> MessageMaze:
    if message := _given(maker):
        variant = fingerprint(message)
    else:
        ours = [place for place, one in enumerate(secrets()) if one.lang == maker.context.lang]
        variant = ours[seed % len(ours)]
        message = secrets()[variant].message
    recipe, letters = replace(maker.recipe(seed), variant=variant), len(letters_of(message))
    most = (
        _large_print_cells(recipe, letters)
        if maker.context.place.large_print
        else twists.MOST_CELLS
    )
    least = _CELLS_TO_A_LETTER * letters
    return twists.searched(MessageMaze, maker, recipe, message, level, aspect, least, most)


def _large_print_cells(recipe: Recipe, letters: int) -> float:
    """The blanks take space from the maze. Roads and cells of odd shapes leave a letter less."""
    has_whole_cells = recipe.grid in ("square", "hex") and not recipe.is_smooth
    is_roomy = has_whole_cells and not (recipe.scene or recipe.weave)
    return (_LARGE_PRINT_CELLS - 2 * letters) * (1 if is_roomy else 0.4 if recipe.weave else 0.55)


def rebuild(maker: Maker, recipe: Recipe) -> MessageMaze:
    """The ID of a user's message gives the route alone, unless the message is given again."""
    ours = _secret(recipe)
    message = _given(maker) or (ours and ours.message)
    if message and fingerprint(message) != (fingerprint(ours.message) if ours else recipe.variant):
        raise InputError("message_not_of_id", "message")
    maze = MessageMaze.of(recipe, maker.silhouette(recipe), message)
    if message and not maze.holds_its_message:  # its fingerprint agrees by chance
        raise InputError("message_not_of_id", "message")
    return maze


def _given(maker: Maker) -> str | None:
    message = maker.options(MessageOptions).message
    if message and NAME.search(message):
        raise InputError("message_name_without_class", "message")
    return message and checked(message)


def _secret(recipe: Recipe) -> Secret | None:
    if len(secrets()) <= recipe.variant < OURS:
        raise InputError("id_of_unknown_puzzle", "id")
    return secrets()[recipe.variant] if recipe.variant < OURS else None


def for_child(maker: Maker, name: ChildName) -> dict[str, Any]:
    message = maker.options(MessageOptions).message or ""
    return {"message": addressed(message, name)} if NAME.search(message) else {}


def outgrown(maze: MessageMaze, level: int) -> Message | None:
    count = len(letters_of(maze.given or ""))
    if maze.stats.level > level and len(maze.route) < _CELLS_TO_A_LETTER * count:
        return Message("message_needs_larger_maze", count=count, asked=level, got=maze.stats.level)
    return None


def captions(maze: MessageMaze, words: Words, _icons: Icons) -> UsualCaptions:
    if not maze.given:
        advice = Message("message_needed_again")
        return UsualCaptions(words.about("message"), "", advice, follows_story=True)
    return UsualCaptions(words.about("message"), words.about("message_rule"), follows_story=True)


def figure(maze: MessageMaze, style: str | None) -> Figure:
    plain, ours = figure_of(maze, style), _secret(maze.recipe)
    if not maze.given:
        return plain
    texts, on_route = tuple(maze.letters.values()), set(maze.route.tolist())
    riddle = "\u00a0".join(ours.riddle.rsplit(" ", 2)) if ours else ""  # "What am I?" stays whole
    blanks = Blanks(maze.given, riddle, texts, plain.stops[0].radius)
    return replace(plain, additions=Letters(blanks, [cell in on_route for cell in maze.letters]))


FUNCTIONS = Functions(
    make,
    rebuild,
    twists.alternatives,
    figure,
    captions=captions,
    outgrown=outgrown,
    for_child=for_child,
)
