"""A scene's settings and scenery, and the options that cannot go with one."""

from pathlib import Path
from typing import Annotated, Any

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.fields import Listed, NameOrFile

SCENES = (
    *("meadow", "forest", "jungle", "farm", "sea", "beach"),
    *("snow", "desert", "space", "night", "town", "sweets"),
)
TOP_SCENE_LEVEL = 7  # beyond it the roads would be too narrow for a child's pencil
SCENE_LEVELS = "1-7"  # of a book, unless it is told others
MAX_SCENERY = 30  # files or runs of emoji
_LONGEST_RUN = 200  # characters


class _EmojiOrFile(NameOrFile):
    def read(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if values.is_emoji(run := "".join(value.split())):
            if len(run) > _LONGEST_RUN:
                raise InputError("value_too_long", max_length=_LONGEST_RUN)
            return run
        if not Path(value.strip()).suffix:
            raise InputError("scenery_not_emoji", value=value)
        return Path(value.strip())

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return {"type": "string"}


Scenery = Annotated[list[Annotated[str | Path | bytes, _EmojiOrFile(())]], Listed]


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
