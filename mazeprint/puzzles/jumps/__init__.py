"""Jumps: each square's number says how far to jump from it, along its row or column."""

from mazeprint.options.kinds import ON_SQUARES, Kind, taking_only

_NO_SHAPE = {"shape": ("rectangle",), "shape_text": (), "shape_file": (), "outline": ()}
_NO_WALLS = _NO_SHAPE | {"style": ("walls",)}

KIND = Kind(
    "jumps",
    number=7,
    refuses=taking_only(ON_SQUARES | _NO_WALLS, "jumps_have_no_walls"),
    fields={"jumps": []},
    levels=range(3, 11),
)
