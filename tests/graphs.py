"""A maze's JSON attributes as a graph, worked out without the engine."""

from collections import defaultdict


def neighbours(maze):
    near = [[] for _ in maze.cells]
    for a, b in maze.passages:
        near[a].append(b)
        near[b].append(a)
    return near


def steps_from(start, passages):
    near, steps = defaultdict(list), {start: 0}
    for one, other in passages:
        near[one].append(other)
        near[other].append(one)
    for cell in (reached := [start]):
        for other in near[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                reached.append(other)
    return steps


def distances(maze):
    """From the entrance, for every cell that can be reached."""
    return steps_from(maze.entrance, maze.passages)


def check_graph(maze, loops=False):
    found, near = distances(maze), neighbours(maze)
    assert len(found) == len(maze.cells), "some cells cannot be reached"
    spare = len(maze.passages) - (len(maze.cells) - 1)
    assert spare > 0 if loops else spare == 0
    assert (maze.route[0], maze.route[-1]) == (maze.entrance, maze.exit)
    assert all(b in near[a] for a, b in zip(maze.route, maze.route[1:], strict=False))
    assert len(maze.route) == found[maze.exit] + 1, "the route is not a shortest one"
