"""A page made elsewhere, as it is, and the same page with its route."""

from dataclasses import replace
from typing import NamedTuple

from mazeprint.layout.items import Box, Group, Ink, Item, Page
from mazeprint.layout.look import Look
from mazeprint.layout.maze.drawing import route_path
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
            items.append(Group("route", (self._route(box),)))
        return Page(*self.paper, tuple(items))

    def _route(self, box: Box) -> Ink:
        figure, look = self.figure, self.look
        scale = box.width / figure.bounds.width
        points, corridor = (figure.route_line - figure.bounds[:2]) * scale, scale * figure.corridor
        width = route_width(corridor, wall_width(corridor, look), look)
        return Ink(route_path(points + box[:2], corridor), None, look.route_color, width)
