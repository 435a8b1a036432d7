"""Warnings about a page. A cure is only named after it has been tried."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from mazeprint.errors import InputError
from mazeprint.layout.colors import lightness
from mazeprint.layout.look import Look
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions
from mazeprint.units import PAPERS
from mazeprint.words import NAME

NARROWEST_CORRIDOR = 1.5  # millimetres; below it a pencil no longer fits
_POSTERS = [f"{round(length * 0.707, -1):.0f}x{length}mm" for length in range(500, 5001, 100)]
_LIGHTEST = 0.9  # as a share of white; KDP too draws the line at a 10% grey

Trial = TypeVar("Trial")
Printing = TypeVar("Printing", bound=PrintOptions)


def first_cure(trials: Iterable[tuple[str, Trial]], works: Callable[[Trial], bool]) -> str:
    """Each trial is some advice, and what following it would give."""
    for cure, trial in trials:
        with suppress(InputError):  # the cure may break another rule
            if works(trial):
                return cure
    return "no paper that can be used is large enough, so use fewer cells"


def larger_papers(options: Printing) -> Iterator[tuple[str, Printing]]:
    shortest, longest = sorted(values.paper(options.paper))
    for paper in (*PAPERS, *_POSTERS):
        if max(values.paper(paper)) > longest or min(values.paper(paper)) > shortest:
            yield f"--paper {paper} would fit", options.model_copy(update={"paper": paper})


def too_narrow(corridor: float, cure: str) -> str:
    width = f"{min(corridor, NARROWEST_CORRIDOR - 0.1):.2g}"  # never rounded up to the limit
    return f"the corridors are {width} mm wide, too narrow for a pencil; {cure}"


def faint_colors(look: Look) -> Iterator[str]:
    for option, color in (
        ("wall-color", look.wall_color),
        ("route-color", look.route_color),
        ("color", look.colored),
    ):
        if lightness(color) > _LIGHTEST:
            yield f"--{option} {color} will hardly show on white paper; use a darker colour"


def unfilled_names(*texts: str | None) -> Iterator[str]:
    """For texts outside a class set."""
    if any(NAME.search(text or "") for text in texts):
        yield "{name} is printed as it stands; it is a child's name only in a class set"
