"""A page made elsewhere, as it is, and the same page with its route."""

from dataclasses import replace
from typing import NamedTuple

from mazeprint.boxes import Box
from mazeprint.layout.items import Group, Ink, Item, Page
from mazeprint.layout.look import Look
from mazeprint.layout.maze.drawing import route_path, under_bridges
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.maze.fitting import route_width, wall_width
from mazeprint.layout.page.paper import Paper


class Overlay(NamedTuple):
    figure: Figure  # as large as the page, which is its picture or is laid under it later
    paper: Paper
    look: Look

    def page(self, with_route: bool) -> Page:
        bounds, picture = self.figure.bounds, self.figure.picture
        box = Box(0, 0, *self.paper).fitted(bounds.width / bounds.height)
        items: list[Item] = [replace(picture, bounds=box)] if picture else []
        if with_route:
            items.append(Group("route", self._route(box)))
        return Page(*self.paper, tuple(items))

    def _route(self, box: Box) -> tuple[Ink, ...]:
        figure, look = self.figure, self.look
        scale = box.width / figure.bounds.width
        points, underpasses = (
            (own - figure.bounds[:2]) * scale + box[:2]
            for own in (figure.route_line, figure.underpasses)
        )
        corridor, color = scale * figure.corridor, look.route_color
        wall = wall_width(corridor, look)
        width = route_width(corridor, wall, look)
        route = Ink(route_path(points, corridor), None, color, width)
        return (*under_bridges(underpasses, color, width, wall), route)
