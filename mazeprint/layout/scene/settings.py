"""A scene's setting: its colours, scenery and stories. Each has a file in `data/scenes`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazeprint.frozen.characters import clusters
from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.colors import GREY
from mazeprint.layout.icons import Icons, plain
from mazeprint.layout.items import BLACK, WHITE
from mazeprint.layout.look import Look
from mazeprint.layout.page.text import Captions

_FOLDER = Path(__file__).parents[2] / "data" / "scenes"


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
    arrow: str = "#f0592b"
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
    horizon: str | None = None  # a row of `backdrop.HORIZONS`. Without one, all is ground

    def story(self, seed: int, icons: Icons) -> Story | None:
        """The story with the user's hero and goal, if it has one. Without them, the seed's."""
        first = seed % len(self.stories)
        for story in self.stories[first:] + self.stories[:first]:
            if plain(icons.start) in (None, story.hero) and plain(icons.finish) in (
                None,
                story.goal,
            ):
                return story
        return None

    def cast(self, seed: int, icons: Icons) -> Icons:
        """The icons, with a hero and a goal of the setting's own where the user gave none."""
        story = self.story(seed, icons) or self.story(seed, Icons())
        assert story
        hero, goal = story.hero, story.goal
        if plain(icons.start) == goal or plain(icons.finish) == hero:
            hero, goal = goal, hero
        return icons._replace(start=icons.start or hero, finish=icons.finish or goal)


@cache
def setting_of(name: str) -> Setting:
    stored = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    stored["colors"] = Colors(**stored["colors"])
    stored["scenery"] = {size: clusters(emoji) for size, emoji in stored["scenery"].items()}
    stored["stories"] = [Story(*row) for row in stored["stories"]]
    return Setting(**stored)


def told(captions: Captions, recipe: Recipe, look: Look, titled: bool = True) -> Captions:
    """A scene's captions, with its story wherever the user gave none. Others stay as they are."""
    if not recipe.scene:
        return captions
    setting = setting_of(recipe.scene)
    story = setting.story(recipe.seed, captions.icons) if look.lang == "en" else None
    icons = setting.cast(recipe.seed, captions.icons)
    sentence: str | None
    if story:
        title, sentence = story.title, story.sentence
    else:
        is_typed = isinstance(icons.start, str) and isinstance(icons.finish, str)
        title = setting.titles[look.lang]
        sentence = look.words.way.format(f"{icons.start} → {icons.finish}") if is_typed else None
    if sentence and recipe.weave:
        sentence = f"{sentence}{' ' if story else ' · '}{look.words.bridges}"
    return Captions(
        title if captions.title is None and titled else captions.title,
        sentence if captions.instructions is None else captions.instructions,
        icons,
        setting.accent,
    )
