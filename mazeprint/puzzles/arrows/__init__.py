"""Arrows: a town of one-way streets, with one way through that obeys them all."""

from mazeprint.options.fields import Options
from mazeprint.options.kinds import with_a_twist

KIND = with_a_twist(
    "arrows",
    6,
    Options,
    levels=range(3, 11),
    fields={"one_way": []},
    is_told_in_pictures=True,
    roads_on=("hex", "triangle"),  # between slanting walls it is hard to see an arrow's gap
)
