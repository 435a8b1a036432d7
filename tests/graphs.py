"""A maze's JSON attributes as a graph, worked out without the engine."""


def neighbours(maze):
    near = [[] for _ in maze.cells]
    for a, b in maze.passages:
        near[a].append(b)
        near[b].append(a)
    return near


def distances(maze):
    """From the entrance, for every cell that can be reached."""
    near, found, queue = neighbours(maze), {maze.entrance: 0}, [maze.entrance]
    for cell in queue:
        for other in near[cell]:
            if other not in found:
                found[other] = found[cell] + 1
                queue.append(other)
    return found


def check_graph(maze, loops=False):
    found, near = distances(maze), neighbours(maze)
    assert len(found) == len(maze.cells), "some cells cannot be reached"
    spare = len(maze.passages) - (len(maze.cells) - 1)
    assert spare > 0 if loops else spare == 0
    assert (maze.route[0], maze.route[-1]) == (maze.entrance, maze.exit)
    assert all(b in near[a] for a, b in zip(maze.route, maze.route[1:], strict=False))
    assert len(maze.route) == found[maze.exit] + 1, "the route is not a shortest one"
