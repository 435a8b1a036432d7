"""Making a maze with items to collect, and what its page says."""

from dataclasses import replace
from functools import partial

from mazeprint.engine.items import ItemMaze
from mazeprint.jobs import twists
from mazeprint.jobs.captions import UsualCaptions
from mazeprint.jobs.maker import Functions
from mazeprint.layout.icons import Icons
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles import figure_of
from mazeprint.puzzles.collect.drawing import Treats
from mazeprint.puzzles.collect.frozen.items import guarded
from mazeprint.words import Words

_TREATS = "⭐💎🎁🎈👑🔔"  # for a maze with no scene. They suit any theme


class CollectMaze(ItemMaze):
    guarded = staticmethod(guarded)


def captions(maze: ItemMaze, words: Words, icons: Icons) -> UsualCaptions:
    treat = twists.item_of(maze, _TREATS, icons)
    rule = words.about("collect_rule", treat)
    return UsualCaptions(words.about("collect"), rule, items=(treat,), follows_story=True)


def figure(maze: ItemMaze, style: str | None) -> Figure:
    plain = figure_of(maze, style)
    return replace(plain, additions=Treats.at(plain.stops, twists.item_of(maze, _TREATS, Icons())))


make, rebuild = partial(twists.with_items, CollectMaze), partial(twists.items_again, CollectMaze)
FUNCTIONS = Functions(make, rebuild, twists.alternatives, figure, captions=captions)
