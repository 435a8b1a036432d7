"""The puzzle of a recipe: loops in a perfect maze, with every short cut pointing backwards.

A cell's *rank* is how far along the route its branch leaves it. A wall between two ranks is opened
only from the higher to the lower. So a wrong turn can only come back to the route before the place
where it left, and there is no second way. Further arrows take moves away, and so add no way either.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mazeprint.frozen.build import Carving, checked, whole_cells
from mazeprint.frozen.chance import Purpose, draws, stream
from mazeprint.frozen.graph import breadth_first, way_to_root
from mazeprint.frozen.moves import Moves, both_ways, within

Step = tuple[int, int]  # from one cell to the next
Street = list[int]  # the cells from one junction to another

_SHORTEST_LOOP = 7  # cells; a shorter one could go round nothing but a corner
_LONGEST_LOOP = 12  # a wall is opened wherever the way round it is longer
_TWO_WAY = 6  # one street in so many stays two-way, so that those which must tell nothing
_STEPS_TO_AN_ARROW = 5


def with_one_way_streets(perfect: Carving) -> tuple[Carving, list[Step]]:
    """The maze with its loops, and the steps that have an arrow."""
    town = _Town(perfect)
    town.open_loops()
    arrows = sorted(step for street in town.one_way_streets() for step in town.arrows_on(street))
    return checked(perfect._replace(open=town.opened), np.ravel(arrows).tolist()), arrows


class _Town:
    def __init__(self, perfect: Carving) -> None:
        self.opened, self._grid, self._seed = perfect.open.copy(), perfect.grid, perfect.recipe.seed
        cells, start, finish = len(perfect.grid), perfect.entrance.cell, perfect.exit.cell
        self._roads: Moves = both_ways(cells, perfect.passages.tolist())
        order, parent = breadth_first(cells, perfect.passages, start)
        self._route = way_to_root(finish, parent)[::-1]
        self._rank = {cell: place for place, cell in enumerate(self._route)}
        self._branch: dict[int, int] = {}  # per cell off the route: the first cell of its branch
        for cell in (cell for cell in order if cell not in self._rank):
            self._rank[cell] = self._rank[parent[cell]]
            self._branch[cell] = self._branch.get(parent[cell], cell)
        self._ends, self._short_cuts = {start, finish}, set[Step]()
        bridges = perfect.tunnels[:, 2].tolist()
        self._tunnels = set(map(frozenset, perfect.tunnels[:, :2].tolist()))
        self._has_space = set(np.flatnonzero(whole_cells(perfect)).tolist()) - {*bridges}
        self._has_space -= self._ends
        self._sites: list[int] = (perfect.grid.sites @ (1, 2**16)).tolist()  # x and y as one

    def open_loops(self) -> None:
        """First the dead ends, and then wherever two plain roads are a long way apart."""
        grid = self._grid
        walls = grid.inner[~self.opened[grid.inner]]
        walls = walls[draws(self._seed, Purpose.BYPASS, walls).argsort(kind="stable")]
        sound = [
            (wall, pair)
            for wall, pair in zip(walls.tolist(), grid.pairs[walls].tolist(), strict=True)
            if self._adds_no_way(*pair)
        ]
        for wall, pair in sound:
            ways = sorted(len(self._roads[cell]) for cell in pair)
            if ways[0] == 1 and ways[1] < 4:
                self._try_opening(wall, pair, _SHORTEST_LOOP)
        for wall, pair in sound:
            if all(len(self._roads[cell]) <= 2 for cell in pair):
                self._try_opening(wall, pair, _LONGEST_LOOP)

    def _adds_no_way(self, one: int, other: int) -> bool:
        """Two branches of one rank would make a loop that leaves and rejoins at one junction."""
        branches = {self._branch.get(one), self._branch.get(other)}
        is_sound = len(branches) == 1 or self._rank[one] != self._rank[other]
        return is_sound and branches != {None} and {one, other} <= self._has_space

    def _try_opening(self, wall: int, pair: list[int], shortest_loop: int) -> None:
        one, other = pair
        if other in within(shortest_loop - 2, one, self._roads):
            return
        self.opened[wall] = True
        self._roads[one].append(other)
        self._roads[other].append(one)
        if self._rank[one] != self._rank[other]:
            later = self._rank[one] > self._rank[other]
            self._short_cuts.add((one, other) if later else (other, one))

    def one_way_streets(self) -> Iterator[Street]:
        """Short cuts point backwards and the route forwards. Any other may, if it traps no one."""
        moves, rolls = [near.copy() for near in self._roads], stream(self._seed, Purpose.LOOP)
        forwards, undecided = set(pairwise(self._route)), []
        for street in self._streets():
            steps, roll = set(pairwise(street)), next(rolls)
            is_wanted = roll // 2 % _TWO_WAY > 0 and any(map(self._can_show, steps))
            if steps & self._short_cuts or (is_wanted and steps & forwards):
                moves[street[1]].remove(street[0])
                yield street
            elif is_wanted and street[0] < street[-1] and self._is_free(street):
                undecided.append((roll, street[:: 1 if roll % 2 else -1]))
        for _, street in sorted(undecided):
            for way in (street, street[::-1]):
                moves[way[1]].remove(way[0])
                if _leads_to(way[0], way[1], moves):
                    yield way
                    break
                moves[way[1]].append(way[0])

    def _streets(self) -> Iterator[Street]:
        """Each street twice, once from either end."""
        junctions = {cell for cell, near in enumerate(self._roads) if len(near) != 2} | self._ends
        for first in sorted(junctions):
            for second in self._roads[first]:
                street = [first, second]
                while street[-1] not in junctions:
                    street.append(sum(self._roads[street[-1]]) - street[-2])
                yield street

    def _is_free(self, street: Street) -> bool:
        """Whether it is no part of the route, and no short cut backwards."""
        is_off_route = street[0] in self._branch or street[1] in self._branch
        return is_off_route and self._short_cuts.isdisjoint(pairwise(street[::-1]))

    def _can_show(self, step: Step) -> bool:
        return self._has_space.issuperset(step) and frozenset(step) not in self._tunnels

    def arrows_on(self, street: Street) -> list[Step]:
        """One for each stretch of it, near the middle, and away from bends if it can be."""
        headings = [self._sites[tip] - self._sites[tail] for tail, tip in pairwise(street)]
        bends = [True, *(one != other for one, other in pairwise(headings)), True]
        free = [(at, step) for at, step in enumerate(pairwise(street)) if self._can_show(step)]
        count, arrows = -(-len(free) // _STEPS_TO_AN_ARROW), []
        for part in range(count):
            some = free[part * len(free) // count : (part + 1) * len(free) // count]
            ends = some[0][0] + some[-1][0]
            costs = ((abs(2 * at - ends) + 2 * (bends[at] + bends[at + 1]), s) for at, s in some)
            arrows.append(min(costs)[1])
        return arrows


def _leads_to(goal: int, start: int, moves: Moves) -> bool:
    """The nearest cells first, since the way round is usually short."""
    reached, seen = [start], {start}
    for cell in reached:
        reached += (new := [other for other in moves[cell] if other not in seen])
        seen.update(new)
        if goal in new:
            return True
    return False
