"""Other ways through a perfect maze, and the items that rule them out.

Opening a wall between two wrong turnings makes a *bypass*: a road from one junction to another.
Junctions are on the route or on earlier bypasses, and no more than three such roads meet at one.
So a way that uses no road twice never comes back to a junction.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from mazeprint.frozen.build import Carving, checked, whole_cells
from mazeprint.frozen.chance import Purpose, draws
from mazeprint.frozen.graph import breadth_first, way_to_root
from mazeprint.frozen.moves import both_ways, within

Cells = list[int]
# From the route and the bypasses: the stretches of road that each need an item.
Guarded = Callable[[Cells, list[Cells]], list[Cells]]

_SHORTEST_LOOP = 7  # cells; a shorter one could go round nothing but a corner
_FEWEST_STEPS = 2  # the cells of a bypass between its junctions


def with_bypasses(perfect: Carving, guarded: Guarded) -> tuple[Carving, Cells]:
    """The maze with as many items as its recipe's `variant`, if they fit, and their cells.

    The first bypass is the best short cut that there is. The others are chosen at random, but those
    with more of their junctions on the route come first, since each is a choice for the solver.
    """
    roads, grid = _Roads(perfect, guarded), perfect.grid
    walls = grid.inner[~perfect.open[grid.inner]]
    walls = walls[draws(perfect.recipe.seed, Purpose.BYPASS, walls).argsort(kind="stable")].tolist()
    any(map(roads.try_opening, sorted(walls, key=roads.steps_saved_by, reverse=True)))
    for on_route, wall in product((2, 1, 0), walls):
        if len(roads.items) >= perfect.recipe.variant:
            break
        roads.try_opening(wall, on_route)
    items = sorted(roads.items)
    return checked(perfect._replace(open=roads.opened), items), items


class _Roads:
    def __init__(self, perfect: Carving, guarded: Guarded) -> None:
        self.opened, self.items = perfect.open.copy(), Cells()
        self._grid, self._guarded = perfect.grid, guarded
        self._pairs: list[Cells] = perfect.grid.pairs.tolist()
        self._ways = both_ways(len(perfect.grid), perfect.passages.tolist())
        start = perfect.entrance.cell
        self._order, self._parent = breadth_first(len(self._ways), perfect.passages, start)
        self._route = way_to_root(perfect.exit.cell, self._parent)[::-1]
        self._place = {cell: place for place, cell in enumerate(self._route)}
        self._bypasses: list[Cells] = []
        # Per cell: where its way back meets the route or a bypass, and after how many steps.
        self._meets, self._steps = [start] * len(self._ways), [1] * len(self._ways)
        self._add_through_road(self._route)
        self._junctions: set[int] = set()
        self._spared = {perfect.entrance.cell, perfect.exit.cell, *perfect.tunnels[:, 2].tolist()}
        self._has_space = set(np.flatnonzero(whole_cells(perfect)).tolist()) - self._spared

    def steps_saved_by(self, wall: int) -> int:
        """Before there are any bypasses."""
        one, other = self._pairs[wall]
        skipped = abs(self._place[self._meets[one]] - self._place[self._meets[other]])
        return skipped - self._steps[one] - self._steps[other]

    def try_opening(self, wall: int, on_route: int = 2) -> bool:
        """Open it for one more item, if its bypass is sound and has so many ends on the route."""
        one, other = self._pairs[wall]
        first, last = self._meets[one], self._meets[other]
        if first == last or (first in self._place) + (last in self._place) != on_route:
            return False
        junctions = {first, last}
        if self._steps[one] + self._steps[other] < _FEWEST_STEPS or junctions & self._junctions:
            return False
        if self._spared & {one, other, *junctions}:
            return False
        if other in within(_SHORTEST_LOOP - 2, one, self._ways):
            return False
        self._ways[one].append(other)
        self._ways[other].append(one)
        cells = self._way_back(one)[::-1] + self._way_back(other)
        items = self._stands(self._guarded(self._route, [*self._bypasses, cells]))
        if len(items) <= len(self.items):
            self._ways[one].pop()
            self._ways[other].pop()
            return False
        self.opened[wall], self.items = True, items
        self._bypasses.append(cells)
        self._add_through_road(cells)
        self._junctions |= junctions
        return True

    def _stands(self, stretches: list[Cells]) -> Cells:
        """A cell of plain road near the middle of each, with no two side by side. Else none."""
        stands, crowded, near = [], set[int](), self._grid.neighbours
        for cells in stretches:
            free = (
                (abs(2 * place + 1 - len(cells)), cell)
                for place, cell in enumerate(cells)
                if len(self._ways[cell]) == 2 and cell in self._has_space and cell not in crowded
            )
            if not (best := min(free, default=None)):
                return []
            stands.append(stand := best[1])
            crowded.update(near.cell[way] for way in near.slots(stand))
        return stands

    def _add_through_road(self, cells: Cells) -> None:
        for cell in cells:
            self._meets[cell], self._steps[cell] = cell, 0
        for cell in self._order:
            if self._steps[cell]:
                self._meets[cell] = self._meets[self._parent[cell]]
                self._steps[cell] = self._steps[self._parent[cell]] + 1

    def _way_back(self, cell: int) -> Cells:
        way = [cell]
        while self._steps[way[-1]]:
            way.append(self._parent[way[-1]])
        return way
