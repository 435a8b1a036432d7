"""The puzzle of a recipe: an item on the route after each junction where a way could leave it.

A way that leaves the route there can never return to that stretch, and so misses its item. That
leaves only the perfect maze's own route.
"""

from itertools import pairwise

from mazeprint.frozen.bypasses import Cells


def guarded(route: Cells, bypasses: list[Cells]) -> list[Cells]:
    networks = _networks(bypasses)
    junctions = {place: networks[cell] for place, cell in enumerate(route) if cell in networks}
    # From its last junction, a network only leads back to roads that have been used.
    last = {network: place for place, network in junctions.items()}.values()
    return [route[place + 1 : end] for place, end in pairwise(junctions) if place not in last]


def _networks(bypasses: list[Cells]) -> dict[int, int]:
    """For each of their cells, a number that is the same for all the bypasses that are joined."""
    networks: dict[int, int] = {}
    for number, cells in enumerate(bypasses):
        met = {networks.get(cells[0]), networks.get(cells[-1])}
        joined = [cell for cell, network in networks.items() if network in met]
        networks |= dict.fromkeys(joined + cells, number)
    return networks
