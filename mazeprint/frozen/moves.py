"""A rule as the moves that it allows, which need not go both ways."""

Moves = list[list[int]]  # per cell: the cells that may come next
NEVER = -1


def steps_from(start: int, moves: Moves) -> list[int]:
    """Per cell: the fewest moves that reach it, or NEVER."""
    steps, reached = [NEVER] * len(moves), [start]
    steps[start] = 0
    for cell in reached:
        for other in moves[cell]:
            if steps[other] == NEVER:
                steps[other] = steps[cell] + 1
                reached.append(other)
    return steps


def backwards(moves: Moves) -> Moves:
    """Per cell: the cells that may come before it."""
    sources: Moves = [[] for _ in moves]
    for cell, others in enumerate(moves):
        for other in others:
            sources[other].append(cell)
    return sources


def shortest_way(start: int, moves: Moves, steps_left: list[int]) -> list[int]:
    """`steps_left` are those from the finish, by the moves backwards."""
    way = [start]
    while steps_left[way[-1]] > 0:
        way.append(next(c for c in moves[way[-1]] if steps_left[c] == steps_left[way[-1]] - 1))
    return way


def both_ways(cells: int, passages: list[list[int]]) -> Moves:
    moves: Moves = [[] for _ in range(cells)]
    for one, other in passages:
        moves[one].append(other)
        moves[other].append(one)
    return moves


def within(steps: int, start: int, moves: Moves) -> set[int]:
    """The cells that so many moves can reach."""
    reached = rim = {start}
    for _ in range(steps):
        rim = {other for cell in rim for other in moves[cell]} - reached
        reached = reached | rim
    return reached
