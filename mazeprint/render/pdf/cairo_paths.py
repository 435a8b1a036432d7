"""The path data that we write, traced into a cairo context."""

from typing import Any

from cairocffi import cairo as library


def can_trace(data: str) -> bool:
    return "A" not in data


def trace(context: Any, data: str) -> None:
    """Our data is absolute and regular, so this is several times as fast as a full SVG parser."""
    pen, line_to = context._pointer, library.cairo_line_to
    for verb in "MLHVQCZ":
        data = data.replace(verb, f" {verb} ")
    words = iter(data.split())
    number = map(float, words).__next__
    x = y = 0.0
    for verb in words:
        if verb == "M":
            library.cairo_move_to(pen, x := number(), y := number())
        elif verb == "H":
            line_to(pen, x := number(), y)
        elif verb == "V":
            line_to(pen, x, y := number())
        elif verb == "L":
            line_to(pen, x := number(), y := number())
        elif verb == "Q":  # as the cubic curve of the same shape
            pull_x, pull_y = 2 * number(), 2 * number()
            first = (x + pull_x) / 3, (y + pull_y) / 3
            x, y = number(), number()
            library.cairo_curve_to(pen, *first, (x + pull_x) / 3, (y + pull_y) / 3, x, y)
        elif verb == "C":
            controls = number(), number(), number(), number()
            library.cairo_curve_to(pen, *controls, x := number(), y := number())
        else:
            library.cairo_close_path(pen)
