"""A lesson as a figure. It has no other style."""

from functools import lru_cache

from mazeprint.engine.lessons.maze import LessonMaze
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.styles.lessons import questions, rule


@lru_cache(maxsize=1)  # a book asks for the figure, and then for its footprint
def figure(maze: LessonMaze) -> Figure:
    return questions.figure(maze) if maze.lesson.has_questions else rule.figure(maze)
