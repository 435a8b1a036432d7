"""Warnings about a page. A cure is only named after it has been tried."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from mazeprint.errors import InputError
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions
from mazeprint.units import PAPERS

NARROWEST_CORRIDOR = 1.5  # millimetres; below it a pencil no longer fits
_POSTERS = [f"{round(length * 0.707, -1):.0f}x{length}mm" for length in range(500, 5001, 100)]

Trial = TypeVar("Trial")
Printing = TypeVar("Printing", bound=PrintOptions)


def first_cure(trials: Iterable[tuple[str, Trial]], works: Callable[[Trial], bool]) -> str:
    for cure, trial in trials:
        with suppress(InputError):  # the cure may break another rule
            if works(trial):
                return cure
    return "no paper is large enough, so use fewer cells"


def larger_papers(options: Printing) -> Iterator[tuple[str, Printing]]:
    longest = max(values.paper(options.paper))
    for paper in (*PAPERS, *_POSTERS):
        if max(values.paper(paper)) > longest:
            yield f"--paper {paper} would fit", options.model_copy(update={"paper": paper})


def too_narrow(corridor: float, cure: str) -> str:
    width = f"{min(corridor, NARROWEST_CORRIDOR - 0.1):.2g}"  # never rounded up to the limit
    return f"the corridors are {width} mm wide, too narrow for a pencil; {cure}"
