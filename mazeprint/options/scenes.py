"""A scene's settings and scenery, and the options that cannot go with one."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import NameOrFile, OneOf

SCENES = (
    *("meadow", "forest", "jungle", "farm", "sea", "beach"),
    *("snow", "desert", "space", "night", "town", "sweets"),
)
TOP_SCENE_LEVEL = 7  # beyond it the roads would be too narrow for a child's pencil
MAX_SCENERY = 30  # files or runs of emoji
_LONGEST_RUN = 200  # characters


def _is_emoji(text: str) -> bool:
    """Keycaps and flags are, and so is anything else that can be no word or file."""
    return not any(map(str.isalpha, text))


def _things(given: Any) -> list[Any]:
    """One thing or several. Commas part them, unless one is within a file's name."""
    things = []
    for item in given if isinstance(given, list | tuple) else [given]:
        parts = values.listed(re.sub("[，、]", ",", item)) if isinstance(item, str) else [item]
        is_list = len(parts) < 2 or all(_is_emoji(part) or Path(part).suffix for part in parts)
        things += parts if is_list else [item]
    return things


class _EmojiOrFile(NameOrFile):
    def read(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if _is_emoji(run := values.line(value).replace(" ", "")):
            if len(run) > _LONGEST_RUN:
                raise InputError("value_too_long", max_length=_LONGEST_RUN)
            return run
        if not Path(value).suffix:
            raise InputError("scenery_not_emoji", value=value)
        return Path(value)

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return {"type": "string"}


Scenery = Annotated[list[Annotated[str | Path | bytes, _EmojiOrFile(())]], BeforeValidator(_things)]
# "none" is kept as "", with which a section can leave its book's scene.
SceneName = Annotated[
    str,
    OneOf((*SCENES, "none")),
    BeforeValidator(lambda name: name or "none"),
    AfterValidator(lambda name: name.replace("none", "")),
]


def scene_refuses(name: str, value: Any) -> Message | None:
    """Given the name and value of another option: why a scene cannot have it."""
    if value and name in ("shape", "shape_text", "shape_file") and value != "rectangle":
        return Message("scene_has_no_shape", option=name)
    if name == "grid" and value not in ("square", "hex"):
        return Message("scene_has_no_grid", grid=value)
    if name in ("entrance", "exit") and value == "center":
        return Message("scene_has_no_room")
    if name == "style" and value not in (None, "path"):
        return Message("scene_has_no_style", style=value)
    return None
