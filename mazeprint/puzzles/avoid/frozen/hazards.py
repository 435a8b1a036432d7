"""The puzzle of a recipe: a hazard on every bypass.

Of the bypasses that a way takes, it follows the newest from end to end, and so meets its hazard.
That leaves only the perfect maze's own route.
"""

from mazeprint.frozen.bypasses import Cells


def guarded(_route: Cells, bypasses: list[Cells]) -> list[Cells]:
    return [cells[1:-1] for cells in bypasses]
