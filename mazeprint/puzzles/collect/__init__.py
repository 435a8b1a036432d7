"""Collect: there are many ways through, and only one passes every item."""

from mazeprint.options.kinds import with_items

KIND = with_items("collect", 2, scene_items="treats")
