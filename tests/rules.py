"""Solvers that know only what a page's rule says. They share no code with the puzzles."""

from collections import defaultdict
from itertools import product
from math import dist
from random import Random
from statistics import mean

from tests.graphs import steps_from


def roads_of(passages, ends):
    """Each cell's neighbours, without the dead ends: entering one means using its road twice."""
    near = defaultdict(set)
    for one, other in passages:
        near[one].add(other)
        near[other].add(one)
    tips = [cell for cell in near if len(near[cell]) == 1 and cell not in ends]
    for tip in tips:
        for cell in near.pop(tip):
            near[cell].remove(tip)
            tips += [cell] if len(near[cell]) == 1 and cell not in ends else []
    return near


def ways(passages, start, finish, keep=()):
    """Every way that uses no road twice. It may cross itself, and pass the finish and come back."""
    near, found = roads_of(passages, {start, finish, *keep}), []
    waiting = [([start], frozenset())]
    while waiting:
        way, used = waiting.pop()
        while True:
            found += [way.copy()] if way[-1] == finish else []
            onward = {
                cell
                for cell in near[way[-1]]
                if way[-2:-1] != [cell] and frozenset((way[-1], cell)) not in used
            }
            if len(onward) != 1 or len(near[way[-1]]) > 2 or len(way) == 1:
                break
            way.append(*onward)
            if len(near[way[-1]]) > 2 or way[-1] == start:
                used |= {frozenset(way[-2:])}
        waiting += [([*way, cell], used | {frozenset((way[-1], cell))}) for cell in onward]
    return found


def collecting(passages, start, finish, items):
    return [way for way in ways(passages, start, finish, items) if set(items) <= set(way)]


def avoiding(passages, start, finish, items):
    return ways([pair for pair in passages if set(items).isdisjoint(pair)], start, finish)


def streets(passages, one_way):
    """Each cell's neighbours that can be reached without going against an arrow."""
    near, forbidden = defaultdict(list), {(tip, tail) for tail, tip in one_way}
    for one, other in passages:
        for step in {(one, other), (other, one)} - forbidden:
            near[step[0]].append(step[1])
    return near


def obeying(near, start, finish):
    """Every way that uses no street twice. A turning is followed while the finish is in reach."""
    found, waiting = [], [([start], set())]
    while waiting and len(found) < 9:
        way, used = waiting.pop()
        found += [way] if way[-1] == finish else []
        onward = {cell: used | {frozenset((way[-1], cell))} for cell in near[way[-1]]}
        onward = {cell: after for cell, after in onward.items() if after != used}
        for cell, after in onward.items():
            if len(onward) == 1 or finish in reached(near, cell, after):
                waiting.append(([*way, cell], after))
    return found


def reached(near, start, closed=()):
    """Each cell that can be reached, with the one before it, the nearest first."""
    before, waiting = {start: None}, [start]
    for cell in waiting:
        for other in near[cell]:
            if other not in before and frozenset((cell, other)) not in closed:
                before[other] = cell
                waiting.append(other)
    return before


def jumps_on(cells, numbers):
    """Where each square's number leads, from the places of the squares alone."""
    at = {(round(x - 0.5), round(y - 0.5)): cell for cell, (x, y) in enumerate(cells)}
    near = defaultdict(list)
    for ((x, y), cell), (dx, dy) in product(at.items(), ((1, 0), (0, 1), (-1, 0), (0, -1))):
        if numbers[cell] and (there := (x + numbers[cell] * dx, y + numbers[cell] * dy)) in at:
            near[cell].append(at[there])
    return near


def fewest_jumps(near, start, finish):
    """Every way with the least number of jumps."""
    ways, seen = [[start]], {start}
    while ways and finish not in seen:
        ways = [[*way, cell] for way in ways for cell in near[way[-1]] if cell not in seen]
        seen |= {way[-1] for way in ways}
    return [way for way in ways if way[-1] == finish]


def moves_of(maze):
    is_board = maze.puzzle == "jumps"
    return jumps_on(maze.cells, maze.jumps) if is_board else streets(maze.passages, maze.one_way)


def check_answer(maze, message=None):
    """The rule leaves one answer, which is the key's. Returns that answer's routes."""
    passages, ends = maze.passages, (maze.entrance, maze.exit)
    if maze.puzzle == "match":
        goals = [route[-1] for route in maze.routes]
        for route in maze.routes:
            assert [way for goal in goals for way in ways(passages, route[0], goal)] == [route]
        assert maze.route == maze.routes[0] and 2 <= len(set(goals)) == len(goals) <= 4
        return maze.routes
    if maze.puzzle == "message":
        (way,), letters = ways(passages, *ends), dict(maze.letters)
        spelt = "".join(letters.get(cell, "") for cell in way)
        assert way == maze.route and spelt and spelt == (message or spelt)
        return [way]
    if maze.puzzle == "jumps":
        assert fewest_jumps(moves_of(maze), *ends) == [maze.route]
        return [maze.route]
    if maze.puzzle == "reveal":
        assert ways(passages, *ends) == [maze.route]
        return [maze.route]
    if maze.puzzle == "arrows":
        assert obeying(moves_of(maze), *ends) == [maze.route]
    else:
        solver = collecting if maze.puzzle == "collect" else avoiding
        assert solver(passages, *ends, maze.items) == [maze.route]
    # Every shortest way is another than that answer, and so breaks the rule.
    assert steps_from(maze.entrance, passages)[maze.exit] < len(maze.route) - 1
    return [maze.route]


def walk(maze, routes):
    """The mean steps of a solver who leans towards the goal, and walks each wrong way to its end.

    That is a dead end, a hazard, or where the way comes back to the route and so has missed some.
    """
    if maze.puzzle in ("arrows", "jumps"):
        near = moves_of(maze)
        return mean(_explore(maze, near, Random(run)) for run in range(60))
    near, steps = defaultdict(set), 0
    for one, other in maze.passages:
        near[one].add(other)
        near[other].add(one)
    for route in routes:
        goal, ends = maze.cells[route[-1]], (set(route), set(maze.items))
        for before, cell, right in zip([None, *route], route, route[1:], strict=False):
            onward = sorted(near[cell] - {before}, key=lambda way: dist(maze.cells[way], goal))
            costs = {way: 2 * _extent(way, cell, near, *ends) for way in onward if way != right}
            steps += 1 + _wasted(onward, right, costs)
    return steps


def _explore(maze, near, random):
    """One solver's steps. It backs up wherever the rule leaves it nowhere new to go.

    On a board it is told the number of jumps, so it tries a square again if it gets there sooner.
    """
    trail, seen, goal, steps = [maze.entrance], {maze.entrance: 0}, maze.cells[maze.exit], 0
    while trail[-1] != maze.exit:
        depth = len(trail) if maze.jumps else 0
        if onward := [cell for cell in near[trail[-1]] if depth < seen.get(cell, len(maze.route))]:
            nearest = min(onward, key=lambda cell: dist(maze.cells[cell], goal))
            trail.append(nearest if random.random() < 0.5 else random.choice(onward))
            seen[trail[-1]] = depth
            steps += maze.jumps[trail[-2]] if maze.jumps else 1
        else:
            trail.pop()
            steps += 1
    return steps


def _extent(head, fork, near, route, hazards):
    waiting, seen = [head], {fork}
    while waiting and (cell := waiting.pop()) not in route:
        seen.add(cell)
        waiting += () if cell in hazards else sorted(near[cell] - seen)
    return len(seen) - 1


def _wasted(onward, right, costs):
    """Half the time the walker takes the first of the ways, and otherwise any."""
    return sum(
        (0.5 / len(onward) + (0.5 if way == onward[0] else 0))
        * (costs[way] + _wasted([other for other in onward if other != way], right, costs))
        for way in onward
        if way != right
    )
