"""A lesson as a figure. It has no other style."""

from functools import lru_cache

from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles.lessons import questions, rule
from mazeprint.puzzles.lesson.maze import LessonMaze


@lru_cache(maxsize=1)  # a book asks for the figure, and then for its footprint
def figure(maze: LessonMaze) -> Figure:
    return questions.figure(maze) if maze.lesson.has_questions else rule.figure(maze)
