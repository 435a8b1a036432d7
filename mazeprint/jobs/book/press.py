"""A book's plan, written in each format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import BinaryIO

from mazeprint.errors import InputError
from mazeprint.jobs.book import pack
from mazeprint.jobs.book.covers import Cover
from mazeprint.jobs.document import Part, Progress, page_writer
from mazeprint.layout.book import binding
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.items import Page
from mazeprint.render import data
from mazeprint.render.pdf import write_pdf
from mazeprint.render.pdf.about import About
from mazeprint.render.pdf.imports import write_with_imports
from mazeprint.render.png import Raster


@dataclass(frozen=True)
class Press:
    plan: BookPlan
    raster: Raster
    cover: Cover | None

    def __len__(self) -> int:
        return len(self.plan)

    def page(self, number: int) -> Page:
        return self.plan.page(number)

    def parts(self, format: str, progress: Progress) -> Iterator[Part]:
        if format == "txt":
            raise InputError("a book can be pdf, svg, png, json or zip, but not txt", "format")
        if format == "json":
            yield Part("", partial(_write_json, self.plan))
            return
        if format == "zip":
            yield Part("", partial(pack.write_zip, self._members(progress)))
            return
        yield from self._printed(self.plan, "", format, progress)
        if key_file := self.plan.key_file:
            yield from self._printed(key_file, "-key", format, progress)

    def _members(self, progress: Progress) -> Iterator[pack.Member]:
        yield from ((f"book{ending}.pdf", write) for ending, write in self.parts("pdf", progress))
        if self.cover:
            yield "cover.pdf", self.cover.writer(self.raster, "pdf")
        yield from pack.singles(self.plan, self.raster.dpi, progress)

    def _printed(
        self, plan: BookPlan, ending: str, format: str, progress: Progress
    ) -> Iterator[Part]:
        done = count(1)

        def page(number: int) -> Page:
            drawn = plan.page(number)
            progress("Drawing pages", next(done), len(plan))
            return drawn

        if format == "pdf":
            yield Part(ending, partial(_write_pdf, plan, page))
            return
        digits = max(3, len(str(len(plan))))
        for number in range(1, len(plan) + 1):
            yield Part(
                f"{ending}-{number:0{digits}}", page_writer(page(number), format, self.raster)
            )


def _write_pdf(plan: BookPlan, page: Callable[[int], Page], file: BinaryIO) -> None:
    kind, matter = plan.design.binding.kind, plan.design.matter
    pages: Iterator[Page] = map(page, range(1, len(plan) + 1))
    bookmarks = tuple(plan.bookmarks())
    if kind == "fold":
        spreads = enumerate(binding.spreads(len(plan)), 1)
        spread_of = {number: spread for spread, pair in spreads for number in pair}
        bookmarks = tuple(mark._replace(page=spread_of[mark.page]) for mark in bookmarks)
        pages = binding.imposed(page, len(plan))
    lang = plan.design.look.lang
    about = (
        About(lang, for_press=True)
        if kind == "kdp"
        else About(lang, matter.title, matter.author, bookmarks)
    )
    (write_with_imports if matter.own_pages else write_pdf)(pages, about, file)


def _write_json(plan: BookPlan, file: BinaryIO) -> None:
    head = {"format": data.FORMAT, "pages": len(plan), "mazes": []}
    file.write(data.dumps(head).removesuffix(b"]}") + b"\n")
    for puzzle in plan.puzzles:
        if puzzle.number > 1:
            file.write(b",")
        data.write_maze(
            puzzle.maze(),
            file,
            number=puzzle.number,
            section=puzzle.heading or None,
            title=puzzle.captions.title or None,
            name=puzzle.name,
            page=None if plan.keys_alone else plan.pagination.puzzle_pages[puzzle],
            key_page=plan.pagination.key_pages.get(puzzle),
        )
    file.write(b"]}\n")
