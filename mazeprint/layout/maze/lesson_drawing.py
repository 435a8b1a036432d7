"""A lesson's boxes and labels on the page, and what its key adds."""

from mazeprint.layout.colors import lightness, mixed
from mazeprint.layout.items import WHITE, Group, Ink
from mazeprint.layout.look import FINEST_LINE, Look
from mazeprint.layout.maze import lesson_labels
from mazeprint.layout.maze.figure import Lettered
from mazeprint.layout.maze.fitting import Fit, Slot

Placement = tuple[float, float, float]  # scale, x and y

_SHADE = 0.19  # how dark the route is: plain to see, and pale under its labels
_TILE, _QUESTION, _ARROW = 0.25, 0.9, 0.5  # weights, as shares of a wall's


def boxes(lesson: Lettered, placement: Placement, fit: Fit, look: Look) -> list[Group]:
    """Among questions the boxes are all the maze that there is, so they are heavier."""
    scale, x, y = placement
    weights = [(lesson.boxes, _TILE)]
    if lesson.arrows:
        weights = [(lesson.arrows, _ARROW), (lesson.boxes, _QUESTION)]
    lines = (
        Ink(path.placed(*placement), None, look.colored, max(FINEST_LINE, share * fit.wall))
        for path, share in weights
    )
    labels = [
        label._replace(space=label.space.scaled(scale).moved(x, y)) for label in lesson.labels
    ]
    return [Group("boxes", tuple(lines)), Group("labels", tuple(lesson_labels.texts(labels, look)))]


def shading(lesson: Lettered, placement: Placement, look: Look) -> Group:
    share = _SHADE / max(1 - lightness(look.route_color), _SHADE)
    shade = mixed(WHITE, look.route_color, share)
    return Group("route", (Ink(lesson.shaded.placed(*placement), shade),))


def answers(lesson: Lettered, fit: Fit, slot: Slot) -> Group:
    """Close under the maze, where `fit` left them space."""
    space = slot.space.inset(bottom=fit.spare_height / 2)
    return Group(
        "answers", tuple(lesson_labels.answer_list(lesson.needs.answers, space, slot.look)[0])
    )
