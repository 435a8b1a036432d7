"""Reveal: shading the route draws a hidden picture."""

from mazeprint.options.kinds import ON_SQUARES, Kind, taking_only

_SHADED = {"style": ("walls", "rounded"), "outline": ()}

KIND = Kind(
    "reveal",
    number=8,
    refuses=taking_only(ON_SQUARES | _SHADED, "reveal_is_on_squares"),
    levels=range(6, 11),
    has_twist=True,
    hides_shape=True,
)
