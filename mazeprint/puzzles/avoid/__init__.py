"""Avoid: there are many ways through, and all but one pass a hazard."""

from mazeprint.options.kinds import with_items

KIND = with_items("avoid", 3, scene_items="dangers")
