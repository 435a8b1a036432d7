"""Collect: there are many ways through, and only one passes every item."""

from mazeprint.options.kinds import ItemOptions, with_a_twist

KIND = with_a_twist("collect", 2, ItemOptions, fields={"items": []}, items_option="item")
