"""The labels that a lesson's boxes must have space for."""

from mazeprint.layout.maze.figure import Label, Need, Needs
from mazeprint.puzzles.lesson.maze import LessonMaze

_LONGEST_CHECKED = 12


def needs_of(maze: LessonMaze, labels: list[Label], answers: str) -> Needs:
    """A teacher's longest labels count even if this sheet lacks them, so that no seed decides."""
    lesson = maze.lesson
    spaces = {
        (label.is_answer, round(label.space.width, 4), round(label.space.height, 4))
        for label in labels
    }
    own_by_is_answer = {
        False: [*lesson.items, *lesson.wrong, *(one.text for one in lesson.questions)],
        True: [text for one in lesson.questions for text in (one.right, *one.wrong)],
    }
    needs = []
    for is_answer, width, height in sorted(spaces):
        texts = sorted(own_by_is_answer[is_answer], key=len)[-_LONGEST_CHECKED:]
        texts += [label.text for label in labels if label.is_answer == is_answer]
        needs += [
            Need(text, width, height, lesson.lines.get(text)) for text in dict.fromkeys(texts)
        ]
    return Needs(tuple(needs), answers)
