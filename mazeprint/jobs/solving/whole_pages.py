"""Prints the key of a whole page from elsewhere, which is that page with its route drawn on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO, NamedTuple

from mazeprint.errors import InputError
from mazeprint.jobs.designs import raster_of, sheet_design
from mazeprint.jobs.document import Part, Progress, page_writer
from mazeprint.layout.items import Page
from mazeprint.layout.page.overlay import Overlay
from mazeprint.layout.page.paper import Paper
from mazeprint.options.output import PRINTED, key_files, key_place
from mazeprint.options.printing import PrintOptions
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.imports import write_over
from mazeprint.render.pdf.objects import About
from mazeprint.render.saving import Write
from mazeprint.solving.solved import Solved

_NEED_A_WORKSHEET = (
    "title",
    "instructions",
    "name_line",
    "footer_text",
    "theme",
    "margin",
    "bare",
    "single_sided",
)


class _Printed(NamedTuple):
    solved: Solved
    with_route: bool


def option_needing_a_worksheet(options: PrintOptions) -> str | None:
    """The first option given that needs one of our worksheets round the picture, or None."""
    return next((name for name in _NEED_A_WORKSHEET if getattr(options, name)), None)


@dataclass(frozen=True)
class WholePages:
    solved: list[Solved]
    options: PrintOptions
    json: Write

    def __len__(self) -> int:
        return len(self._pages(key_place(self.options.key, "pdf")))

    def page(self, number: int) -> Page:
        return self._drawn(self._pages(key_place(self.options.key, "pdf"))[number - 1])

    def parts(self, format: str, progress: Progress) -> Iterator[Part]:
        if format == "json":
            yield Part("", self.json)
            return
        if format not in PRINTED:
            raise InputError("solved_page_format", "format", format=format)
        for ending, place in key_files(self.options.key, format):
            yield from self._files(ending, self._pages(place), format)

    def _pages(self, place: str) -> list[_Printed]:
        """The pages of a file whose key goes in that place."""
        routes = {"only": [True], "page": [False, True]}.get(place, [False])
        return [_Printed(solved, with_route) for solved in self.solved for with_route in routes]

    def _files(self, ending: str, pages: list[_Printed], format: str) -> Iterator[Part]:
        if format == "pdf":
            yield Part(ending, partial(self._write_pdf, pages))
            return
        for printed in pages:
            number = f"-{printed.solved.page:03}" if len(pages) > 1 else ""
            yield Part(
                ending + number, page_writer(self._drawn(printed), format, raster_of(self.options))
            )

    def _write_pdf(self, pages: list[_Printed], file: BinaryIO) -> None:
        """Draw over the original PDF's pages, which stay sharp, unless they have to change."""
        original = self.solved[0].original
        if not original or self.options.mono or self._is_paper_asked:
            # Cairo would decompress a photograph, which is slow and takes five times the space.
            direct.write(map(self._drawn, pages), About(self.options.lang), file)
            return
        routes = [(solved.page - 1, self._overlay(solved).page(route)) for solved, route in pages]
        write_over(original.pdf, routes, file)

    def _drawn(self, printed: _Printed) -> Page:
        solved, with_route = printed
        assert solved.backdrop
        overlay = self._overlay(solved)
        figure = replace(overlay.figure, picture=solved.backdrop(self.options.mono))
        return overlay._replace(figure=figure).page(with_route)

    @property
    def _is_paper_asked(self) -> bool:
        return bool(self.options.model_fields_set & {"paper", "landscape"})

    def _overlay(self, solved: Solved) -> Overlay:
        design, figure = sheet_design(self.options), solved.figure()
        paper: Paper = design.setup.paper
        if solved.original and not self._is_paper_asked:
            paper = solved.original.bounds[2:]
        elif design.setup.may_turn and figure.bounds.width > figure.bounds.height:
            paper = design.setup.turned().paper
        return Overlay(figure, paper, design.look.on(paper))
