"""The route of board 1 for letters in order, which has a box for each and no more."""

from collections.abc import Iterator
from functools import cache

from mazeprint.frozen.build import NoPuzzleError
from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.lesson import Boxes

_PATIENCE = 4, 200  # steps forwards or back: for each letter, and besides
_LEAD = 3  # rows by which it may be ahead of an even pace


def walk(
    boxes: Boxes, start: int, end: int, letters: tuple[str, ...], random: LessonRandom
) -> list[int]:
    """A random walk that backs out of dead ends. No next letter is ever in two boxes nearby.

    That includes the diagonal ones, unless the letters fill two thirds of the boxes.
    """
    route, steps, beside = [start], [letter.casefold() for letter in letters], cache(boxes.beside)
    last, (rows, cols) = len(steps) - 1, _apart(boxes, start, end)
    nearby = boxes.around if 2 * len(boxes.cells) > 3 * len(steps) else beside

    def misleads(cell: int) -> bool:
        place = len(route)
        near = (route.index(other) for other in nearby(cell) if other in route[:-1])
        return any(
            steps[place] == steps[at + 1] or [steps[at]] == steps[place + 1 : place + 2]
            for at in near
        )

    def is_hasty(cell: int) -> bool:
        """Whether it nears the end too soon, which would leave boxes behind that it needs."""
        to_go = _apart(boxes, cell, end)[cols > rows]
        return (to_go + _LEAD) * last < (max(rows, cols) + 2) * (last - len(route))

    def onward() -> Iterator[int]:
        left, away, reached, taken = last - len(route), {end: 0}, [end], set(route)
        for cell in reached:
            for other in beside(cell):
                if other not in away and other not in taken:
                    away[other] = away[cell] + 1
                    reached.append(other)
        free = (cell for cell in beside(route[-1]) if (left > 0) <= away.get(cell, -1) <= left)
        return iter(sorted(random.shuffled(one for one in free if not misleads(one)), key=is_hasty))

    choices = [onward()] if (last - rows - cols) % 2 == 0 and start != end else []
    for _ in range(_PATIENCE[0] * len(steps) + _PATIENCE[1]):
        if not choices:
            break
        if (cell := next(choices[-1], None)) is None:
            del route[-1], choices[-1]
            continue
        route.append(cell)
        if cell == end:
            return route
        choices.append(onward())
    raise NoPuzzleError


def _apart(boxes: Boxes, one: int, other: int) -> tuple[int, int]:
    """In rows and in columns."""
    return abs(one // boxes.cols - other // boxes.cols), abs(one % boxes.cols - other % boxes.cols)
