"""A scene's setting: its colours, scenery and stories. Each has a file in `data/scenes`."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from mazeprint.frozen.characters import clusters
from mazeprint.layout.colors import ARROW, GREY
from mazeprint.layout.icons import Icons, plain
from mazeprint.layout.items import BLACK, WHITE

_FOLDER = Path(__file__).parents[2] / "data" / "scenes"
# Which no setting has on its ground.
_LANDMARKS = dict.fromkeys("⛰🏔🏜", "horizon") | dict.fromkeys("🌋🏰🏚🛖🎪🏭🏫🏥🏨🏬🏗🎄📡", "large")


class Colors(NamedTuple):
    sky: str
    far: str  # the hills, or whatever else is on the horizon
    ground: str
    patch: str  # on the ground
    texture: str
    verge: str  # a shadow along the roads
    edge: str  # of the roads
    road: str
    marking: str  # on the roads; pale enough for a pencil
    arrow: str = ARROW
    outline: str | None = None  # of the horizon, where no colours set it off


_GROUND = "#e0e0e0"  # a press needs a tenth of its ink
COLORING_PAGE = Colors(
    WHITE, WHITE, _GROUND, _GROUND, "#808080", _GROUND, BLACK, WHITE, "#d0d0d0", GREY, BLACK
)


class Story(NamedTuple):
    hero: str
    goal: str
    title: str  # in English, as is the sentence
    sentence: str


class Setting(NamedTuple):
    titles: Mapping[str, str]  # by language, for a page that has none of its stories
    accent: str
    colors: Colors
    texture: str  # a row of `backdrop.TEXTURES`
    marking: str  # of `roads.MARKINGS`
    scenery: Mapping[str, list[str]]  # emoji, by the names in `scenery.SIZES`
    stories: list[Story]
    treats: list[str]  # emoji that a hero would pick up there, or keep away from
    dangers: list[str]
    horizon: str | None = None  # a row of `backdrop.HORIZONS`. Without one, all is ground
    is_built_up: bool = False  # its roads are straight streets, with houses along them

    def story(self, seed: int, icons: Icons) -> Story | None:
        """The story with the user's hero and goal, if it has one. Without them, the seed's.

        Neither is ever one of the items.
        """
        first, items = seed % len(self.stories), set(map(plain, icons.items))
        start, finish = plain(icons.start), plain(icons.finish)
        for story in self.stories[first:] + self.stories[:first]:
            is_asked = start in (None, story.hero) and finish in (None, story.goal)
            if is_asked and items.isdisjoint(story[:2]):
                return story
        return None

    def cast(self, seed: int, icons: Icons) -> Icons:
        """The icons, with a hero and a goal of the setting's own where the user gave none."""
        story = self.story(seed, icons) or self.story(seed, Icons(items=icons.items))
        assert story
        hero, goal = story.hero, story.goal
        if plain(icons.start) == goal or plain(icons.finish) == hero:
            hero, goal = goal, hero
        return icons._replace(start=icons.start or hero, finish=icons.finish or goal)


@cache
def usual_sizes() -> dict[str, str]:
    """For each emoji that is some setting's scenery, the size that it most often has."""
    listed = defaultdict[str, list[str]](list)
    for file in sorted(_FOLDER.glob("*.toml")):
        for size in ("large", "medium", "small"):
            for emoji in setting_of(file.stem).scenery[size]:
                listed[emoji].append(size)
    return {emoji: mode(sizes) for emoji, sizes in listed.items()} | _LANDMARKS


@cache
def setting_of(name: str) -> Setting:
    stored = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    stored["colors"] = Colors(**stored["colors"])
    stored["scenery"] = {size: clusters(emoji) for size, emoji in stored["scenery"].items()}
    stored["stories"] = [Story(*row) for row in stored["stories"]]
    stored["treats"], stored["dangers"] = clusters(stored["treats"]), clusters(stored["dangers"])
    return Setting(**stored)
