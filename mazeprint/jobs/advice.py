"""Warnings that worksheets and books share. A cure is only named after it has been tried."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from mazeprint.errors import InputError
from mazeprint.layout.colors import lightness
from mazeprint.layout.look import Look
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions
from mazeprint.units import PAPERS
from mazeprint.words import NAME

NARROWEST_CORRIDOR = 1.5  # millimetres; below it a pencil no longer fits
_POSTERS = [f"{round(length * 0.707, -1):.0f}x{length}mm" for length in range(1300, 5001, 100)]
_LIGHTEST = 0.9  # as a share of white; KDP too draws the line at a 10% grey

Trial = TypeVar("Trial")
Printing = TypeVar("Printing", bound=PrintOptions)


def first_cure(trials: Iterable[tuple[Message, Trial]], works: Callable[[Trial], bool]) -> Message:
    """The first advice that works. Each trial is some advice and what following it would give."""
    for cure, trial in trials:
        with suppress(InputError):  # the cure may break another rule
            if works(trial):
                return cure
    return Message("cure_fewer_cells")


def larger_papers(options: Printing) -> Iterator[tuple[Message, Printing]]:
    shortest, longest = sorted(values.paper(options.paper))
    for paper in (*PAPERS, *_POSTERS):
        if max(values.paper(paper)) > longest or min(values.paper(paper)) > shortest:
            larger = options.model_copy(update={"paper": paper})
            yield Message("cure_larger_paper", paper=paper), larger


def too_narrow(corridor: float, cure: Message) -> Message:
    width = f"{min(corridor, NARROWEST_CORRIDOR - 0.1):.2g}"  # never rounded up to the limit
    return Message("corridors_too_narrow", width=float(width), cure=cure)


def about_page(look: Look, options: PrintOptions) -> Iterator[Message]:
    colors = {"wall_color": look.wall_color, "route_color": look.route_color, "color": look.colored}
    for option, color in colors.items():
        if lightness(color) > _LIGHTEST:
            yield Message("color_too_pale", option=option, color=color)
    if options.footer_text and (options.bare or not options.footer):
        yield Message("footer_text_without_footer")


def unfilled_names(*texts: str | None) -> Iterator[Message]:
    """A note if any of these texts, which are in no class set, has {name}."""
    if any(NAME.search(text or "") for text in texts):
        yield Message("name_not_filled_in")
