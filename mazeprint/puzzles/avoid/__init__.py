"""Avoid: there are many ways through, and all but one pass a hazard."""

from mazeprint.options.kinds import ItemOptions, with_a_twist

KIND = with_a_twist("avoid", 3, ItemOptions, fields={"items": []}, items_option="item")
