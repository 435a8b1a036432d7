"""The boxes of a lesson: a whole square grid, numbered row by row."""

from collections.abc import Iterator
from typing import NamedTuple

ACROSS_AND_DOWN = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


class Answer(NamedTuple):
    """What is written on a way out of a box."""

    source: int
    target: int
    text: str


class Board(NamedTuple):
    route: list[int]
    labels: list[str]
    answers: tuple[Answer, ...] = ()
    rights: tuple[str, ...] = ()  # the answer to each question on the route


class Boxes(NamedTuple):
    cols: int
    rows: int

    @property
    def cells(self) -> range:
        return range(self.cols * self.rows)

    def ray(self, cell: int, way: tuple[int, int]) -> Iterator[int]:
        """The cells after this one, as far as the edge."""
        row, col = divmod(cell, self.cols)
        while 0 <= (col := col + way[0]) < self.cols and 0 <= (row := row + way[1]) < self.rows:
            yield row * self.cols + col

    def beside(self, cell: int) -> list[int]:
        return self._next_to(cell, ACROSS_AND_DOWN)

    def around(self, cell: int) -> list[int]:
        return self._next_to(cell, ACROSS_AND_DOWN + DIAGONALS)

    def _next_to(self, cell: int, ways: tuple[tuple[int, int], ...]) -> list[int]:
        row, col = divmod(cell, self.cols)
        inside = ((x, y) for x, y in ways if 0 <= col + x < self.cols and 0 <= row + y < self.rows)
        return [cell + y * self.cols + x for x, y in inside]
