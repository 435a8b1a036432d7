"""Papers, margins, and the space that they leave for a maze."""

from mazeprint.errors import InputError
from mazeprint.layout.items import Box
from mazeprint.layout.look import zoom_for
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions

Paper = tuple[float, float]

_MARGIN = 14  # on A4; home printers reach to about 6 mm from the edge
_FURNITURE = 60  # the height of the usual heading, marks and footer on A4
_LEAST_SPACE = 30


def paper_of(options: PrintOptions) -> Paper:
    """As asked for, before a wide maze has a say."""
    width, height = values.paper(options.paper)
    if options.landscape is None or options.landscape == (width > height):
        return width, height
    return height, width


def margin_of(options: PrintOptions, paper: Paper) -> float:
    if options.margin is None:
        return _MARGIN * zoom_for(paper)
    margin = values.length(options.margin)
    most = (
        min(paper[0], paper[1] - _FURNITURE * zoom_for(paper) * (not options.bare)) - _LEAST_SPACE
    )
    if 2 * margin > most:
        raise InputError(
            f"{options.margin} leaves no room for a maze on {options.paper} paper; "
            f"use {max(0, int(most / 2))}mm or less",
            "margin",
        )
    return margin


def content_of(options: PrintOptions, paper: Paper) -> Box:
    return Box(0, 0, *paper).grown(-margin_of(options, paper))


def maze_aspect(content: Box, paper: Paper, furniture: float = _FURNITURE) -> float:
    """Width to height of the space that a level fills.

    It assumes the usual furniture, so that a new title never changes the maze.
    """
    return content.width / max(content.height - furniture * zoom_for(paper), content.width / 3)
