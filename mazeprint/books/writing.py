"""A book's plan, written in each format."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from mazeprint.books.pack import Pack, single_files
from mazeprint.errors import InputError
from mazeprint.jobs.document import Part, Progress, page_file, page_writer, writer_of
from mazeprint.layout.book import binding
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.items import Page
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.render import data
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.imports import write_with_imports
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.render.png import Raster
from mazeprint.render.saving import Write
from mazeprint.workers import Result, shared_out

_DRAWING = "Drawing pages"
_BATCH = 5  # pages of a PDF, which are quick to lay out, go to a worker together
_READABLE = 0o644 << 16  # a file's mode, in a zip

Member = tuple[str, Write]  # of a zip, after its name


class Cover(NamedTuple):
    page: Page
    lang: str
    notes: list[Message]

    def writer(self, raster: Raster, format: str) -> Write:
        if format == "pdf":
            return partial(direct.write, [self.page], PdfInfo(self.lang, for_press=True))
        return page_writer(self.page, format, raster)


@dataclass(frozen=True)
class BookWriter:
    plan: BookPlan
    raster: Raster
    cover: Cover | None
    pack: Pack
    workers: int

    def __len__(self) -> int:
        return len(self.plan)

    def page(self, number: int) -> Page:
        return self.plan.page(number)

    def parts(self, format: str, progress: Progress) -> Iterator[Part]:
        if format == "txt":
            raise InputError("book_not_txt", "format")
        if format == "json":
            yield Part("", partial(_write_json, self.plan))
            return
        if format == "zip":
            yield Part("", partial(_write_zip, self._members(progress)))
            return
        yield from self._printed(self.plan, "", format, progress)
        if key_file := self.plan.key_file:
            yield from self._printed(key_file, "-key", format, progress)

    def _members(self, progress: Progress) -> Iterator[Member]:
        """The book in each edition, and then its mazes and keys one by one."""
        for name, plan in {"book": self.plan, **self.pack.editions}.items():
            for ending, write in replace(self, plan=plan).parts("pdf", progress):
                yield f"{name}{ending}.pdf", write
        yield "preview.png", writer_of(self.pack.preview())
        if self.cover:
            yield "cover.pdf", self.cover.writer(self.raster, "pdf")
        draw = partial(single_files, self.plan, self.raster.dpi)
        places = range(len(self.plan.puzzles))
        for files in self._shared_out("Packing mazes", draw, places, progress):
            yield from ((name, writer_of(content)) for name, content in files.items())

    def _printed(
        self, plan: BookPlan, ending: str, format: str, progress: Progress
    ) -> Iterator[Part]:
        numbers = range(1, len(plan) + 1)
        if format == "pdf":
            yield Part(ending, partial(self._write_pdf, plan, progress))
            return
        draw = partial(_page_file, plan, format, self.raster)
        digits = max(3, len(str(len(plan))))
        for number, content in enumerate(self._shared_out(_DRAWING, draw, numbers, progress), 1):
            yield Part(f"{ending}-{number:0{digits}}", writer_of(content))

    def _write_pdf(self, plan: BookPlan, progress: Progress, file: BinaryIO) -> None:
        order: Sequence[int] = range(1, len(plan) + 1)
        is_folded = plan.design.binding.kind == "fold"
        if is_folded:
            order = [number for spread in binding.spreads(len(plan)) for number in spread]
        with closing(self._shared_out(_DRAWING, plan.page, order, progress, _BATCH)) as pages:
            write = write_with_imports if plan.design.matter.own_pages else direct.write
            write(binding.side_by_side(pages) if is_folded else pages, _about(plan), file)

    def _shared_out(
        self,
        work: str,
        draw: Callable[[int], Result],
        numbers: Sequence[int],
        progress: Progress,
        batch: int = 1,
    ) -> Generator[Result]:
        with closing(shared_out(draw, numbers, self.workers, batch)) as results:
            for done, result in enumerate(results, 1):
                progress(work, done, len(numbers))
                yield result


def _page_file(plan: BookPlan, format: str, raster: Raster, number: int) -> bytes:
    return page_file(plan.page(number), format, raster)


def _about(plan: BookPlan) -> PdfInfo:
    kind, matter = plan.design.binding.kind, plan.design.matter
    if kind == "kdp":
        return PdfInfo(plan.design.look.lang, for_press=True)
    bookmarks = tuple(plan.bookmarks())
    if kind == "fold":
        spreads = enumerate(binding.spreads(len(plan)), 1)
        spread_of = {number: spread for spread, pair in spreads for number in pair}
        bookmarks = tuple(mark._replace(page=spread_of[mark.page]) for mark in bookmarks)
    return PdfInfo(plan.design.look.lang, values.line(matter.title), matter.author, bookmarks)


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


def _write_zip(members: Iterable[Member], file: BinaryIO) -> None:
    """Write a zip file with no real dates, so that its bytes are the same each time."""
    with ZipFile(file, "w") as archive:
        for name, write in members:
            write(content := BytesIO())
            about = ZipInfo(name)
            about.external_attr = _READABLE
            method = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
            archive.writestr(about, content.getvalue(), method)
