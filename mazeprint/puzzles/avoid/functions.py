"""Making and drawing a maze with hazards."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mazeprint.engine.items import ItemMaze
from mazeprint.errors import InputError
from mazeprint.jobs import twists
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions
from mazeprint.layout.icons import Icons, plain
from mazeprint.layout.items import Item
from mazeprint.layout.maze.additions import PictureNeeds, items_at_stops, shaded
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.layout.page.pictured import FORBIDDEN
from mazeprint.puzzles.avoid.frozen.hazards import guarded
from mazeprint.words import Words

_DANGERS = "🦊🐍👻🐺🦁🐯"  # for a maze with no scene


class AvoidMaze(ItemMaze):
    guarded = staticmethod(guarded)


def captions(maze: ItemMaze, words: Words, icons: Icons) -> UsualCaptions:
    hazard = twists.item_of(maze, _DANGERS, icons)
    if plain(hazard) in (plain(icons.start), plain(icons.finish)):
        raise InputError("hazard_is_an_end", "item", item=hazard)
    rule = words.about("avoid_rule", FORBIDDEN + hazard)
    return UsualCaptions(words.about("avoid"), rule, items=(hazard,), follows_story=True)


class Hazards(NamedTuple):
    usual: str
    needs: PictureNeeds

    def on_puzzle(self, drawing: Drawing) -> list[Item]:
        return [*shaded(drawing), items_at_stops(drawing, self.usual)]

    def key(self, drawing: Drawing) -> tuple[Item, ...]:
        return *drawing.solved(), *self.on_puzzle(drawing)


def figure(maze: ItemMaze, style: str | None) -> Figure:
    empty = figure_of(maze, style)
    hazards = Hazards(twists.item_of(maze, _DANGERS, Icons()), PictureNeeds(empty.stops[0].radius))
    return replace(empty, additions=hazards)


make, rebuild = partial(twists.with_items, AvoidMaze), partial(twists.items_again, AvoidMaze)
FUNCTIONS = Functions(make, rebuild, twists.alternatives, figure, captions=captions)
