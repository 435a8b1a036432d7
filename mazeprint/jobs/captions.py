"""What a puzzle's page says where the user gave no words: its kind's, and its scene's story."""

from collections.abc import Callable
from typing import NamedTuple

from mazeprint.frozen.recipe import Recipe
from mazeprint.layout.icons import Icons
from mazeprint.layout.look import Look
from mazeprint.layout.page.text import Captions
from mazeprint.layout.scene.settings import Setting, setting_of
from mazeprint.messages import Message


class UsualCaptions(NamedTuple):
    """A kind's own title and rule."""

    title: str
    instructions: str
    advice: Message | None = None  # a note for when these instructions are printed
    items: tuple[str, ...] = ()  # the emoji that stand in its maze
    follows_story: bool = False  # its rule follows a scene's story, or the usual instructions
    explanation: str = ""  # of its rule, for someone who meets it for the first time
    # Why its rule cannot give way to these instructions of the user's, if so.
    objection: Callable[[str], Message | None] | None = None

    def objects_to(self, instructions: str | None) -> Message | None:
        return self.objection(instructions) if self.objection and instructions else None


def captioned(
    own: Captions,
    usual: UsualCaptions | None,
    recipe: Recipe,
    look: Look,
    is_story: bool,
    titled: bool = True,
    is_first: bool = True,
) -> Captions:
    """The user's captions, filled in. Unless `titled`, no title is.

    Instructions replace a puzzle's rule, unless they are a theme's, and so only its `is_story`.
    A rule is explained at length only where it `is_first` met, and if the print leaves space.
    """
    title, rule = (usual.title, usual.instructions) if usual else (None, None)
    if usual and usual.explanation and is_first and not look.large_print:
        rule = f"{rule}\n{usual.explanation}"
    icons, accent = own.icons._replace(items=usual.items if usual else ()), own.accent
    bridges = look.words.bridges if recipe.weave else None
    aim = look.words.instructions if (usual.follows_story if usual else bridges) else None
    if is_story and (not usual or usual.follows_story):
        aim = _pictured_sentence(icons, look)
    if recipe.scene:
        setting = setting_of(recipe.scene)
        accent = accent or setting.accent
        if not usual or usual.follows_story:
            title, aim = _story(setting, recipe.seed, icons, look)
            icons = setting.cast(recipe.seed, icons)
    instructions = _joined(aim, bridges, rule) if own.instructions is None else own.instructions
    keeps_rule = usual and usual.objects_to(own.instructions)
    if own.instructions and (keeps_rule or (is_story and (recipe.puzzle or recipe.scene))):
        instructions = _joined(own.instructions, bridges, rule)
    if is_story and not title and look.lang != "en":  # as the scenes beside it have a title
        title = look.words.which_way
    title = title if own.title is None and titled else own.title
    return Captions(title, instructions, icons, accent, is_first)


def _story(setting: Setting, seed: int, icons: Icons, look: Look) -> tuple[str, str]:
    """Its title and sentence. Where it has none in words, the hero and the goal are shown."""
    if look.lang == "en" and (story := setting.story(seed, icons)):
        return story.title, story.sentence
    return setting.titles[look.lang], _pictured_sentence(setting.cast(seed, icons), look)


def _pictured_sentence(icons: Icons, look: Look) -> str:
    hero, goal, *_ = icons
    is_typed = isinstance(hero, str) and isinstance(goal, str)
    return look.words.way.format(f"{hero} → {goal}") if is_typed else look.words.instructions


def _joined(aim: str | None, bridges: str | None, rule: str | None) -> str | None:
    """A rule has a line of its own. A dot follows an aim that ends in a picture."""
    if aim and bridges:
        aim += f" {bridges}" if aim.endswith((*".!?。",)) else f" · {bridges}"
    lines = (aim, rule) if aim else (rule, bridges)
    return "\n".join(filter(None, lines)) if aim or rule is not None else None
