"""A booklet or a class set, in each format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, groupby
from pathlib import Path
from typing import BinaryIO

from mazeprint.engine.maze import carve
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.choosing import Chooser
from mazeprint.jobs.document import Document, Part, page_writer
from mazeprint.jobs.mazes import new_seed
from mazeprint.jobs.orders import take_order
from mazeprint.jobs.saved_plan import to_plan
from mazeprint.layout.book import binding, kdp
from mazeprint.layout.book.pagination import PagePlan
from mazeprint.layout.book.plan import Booklet
from mazeprint.layout.items import Bookmark, Page
from mazeprint.layout.maze.figure import figure_of
from mazeprint.layout.page.paper import margin_of
from mazeprint.options.book import BookOptions
from mazeprint.render import data
from mazeprint.render.pdf import About, write_pdf
from mazeprint.render.saving import Write, check_target

# Told what is under way, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def make_book(
    options: BookOptions, path: Path | None, inputs: list[Path], progress: Progress
) -> Document:
    if options.bare:
        raise InputError("a book has whole pages; use make for a bare maze", "bare")
    paper = binding.page_size(options)
    if options.binding == "kdp":
        kdp.check_trim(paper, margin_of(options, paper))
    named = [options.font, options.names, *(section.shape_file for section in options.sections())]
    inputs = inputs + [name for name in named if isinstance(name, Path)]
    if options.save_plan:
        check_target(options.save_plan, inputs, "save_plan")

    order = take_order(options)
    seed = new_seed() if options.seed is None else options.seed
    total, done = sum(section.mazes for section in order.sections), count(1)
    chooser = Chooser(options, seed, lambda: progress("Choosing mazes", next(done), total))
    art = carve(Recipe("circle", 9, 9, "circle", "backtracker", "top", "center", 0, seed))
    booklet = Booklet(options, chooser.puzzles(order), figure_of(art))
    pages = len(booklet.pagination.book)
    if options.binding == "kdp" and options.key != "only":
        kdp.check_page_count(paper, pages)

    companions: list[tuple[Path, Write]] = []
    if options.save_plan:
        plan = to_plan(options, seed, order.children, booklet.puzzles, options.save_plan.parent)
        companions.append((options.save_plan, lambda file: file.write(plan)))
    press = _Press(booklet, progress)
    first = press.volumes[0][1]
    unpinned = not all(section.section.ids for section in order.sections)
    notes = [f"seed {seed} makes this book again"] * (options.seed is None and unpinned)
    notes += [
        *order.notes,
        *chooser.notes,
        *booklet.warnings(),
        *binding.advice(options, len(first)),
    ]
    path = path or Path(f"maze-book-{seed}.pdf")
    return Document(path, press.parts, partial(booklet.page, first, 1), notes, inputs, companions)


@dataclass(frozen=True)
class _Press:
    booklet: Booklet
    progress: Progress

    @property
    def volumes(self) -> list[tuple[str, list[PagePlan]]]:
        """The ending of each file's name, and its pages."""
        pages = self.booklet.pagination
        if self.booklet.options.key == "only":
            return [("", pages.key_file)]
        return [("", pages.book)] + [("-key", pages.key_file)] * bool(pages.key_file)

    def parts(self, format: str) -> Iterator[Part]:
        if format == "txt":
            raise InputError("a book can be pdf, svg, png or json, but not txt", "format")
        if format == "json":
            yield Part("", self._write_json)
            return
        for ending, plans in self.volumes:
            page = partial(self._page, plans, count(1))
            if format == "pdf":
                yield Part(ending, partial(self._write_pdf, plans, page))
                continue
            for number in range(1, len(plans) + 1):
                write = page_writer(page(number), format, self.booklet.options.dpi)
                yield Part(f"{ending}-{number:0{max(3, len(str(len(plans))))}}", write)

    def _page(self, plans: list[PagePlan], done: Iterator[int], number: int) -> Page:
        page = self.booklet.page(plans, number)
        if self.booklet.options.binding == "kdp":
            kdp.check_page(page, number, len(plans))
        self.progress("Drawing pages", next(done), len(plans))
        return page

    def _write_pdf(
        self, plans: list[PagePlan], page: Callable[[int], Page], file: BinaryIO
    ) -> None:
        options = self.booklet.options
        pages: Iterator[Page] = map(page, range(1, len(plans) + 1))
        bookmarks = tuple(self._bookmarks(plans))
        if options.binding == "fold":
            sides = enumerate(binding.spreads(len(plans)), 1)
            side_of = {number: side for side, pair in sides for number in pair}
            bookmarks = tuple(mark._replace(page=side_of[mark.page]) for mark in bookmarks)
            pages = binding.imposed(page, len(plans))
        about = About(self.booklet.title, options.author or "", bookmarks)
        write_pdf(pages, About() if options.binding == "kdp" else about, file)

    def _bookmarks(self, plans: list[PagePlan]) -> Iterator[Bookmark]:
        booklet = self.booklet

        def heading(numbered: tuple[int, PagePlan]) -> str | None:
            _, plan = numbered
            if plan.kind == "keys":
                return booklet.look.words.keys
            return None if plan.puzzles[0].name else plan.puzzles[0].section.title

        with_mazes = [(number, plan) for number, plan in enumerate(plans, 1) if plan.puzzles]
        for title, group in groupby(with_mazes, heading):
            pages = list(group)
            if title:
                yield Bookmark(0, title, pages[0][0])
            for number, plan in pages:
                for puzzle in plan.puzzles if plan.kind == "puzzles" else ():
                    yield Bookmark(int(bool(title)), booklet.label(puzzle), number)

    def _write_json(self, file: BinaryIO) -> None:
        pages, only_keys = self.booklet.pagination, self.booklet.options.key == "only"
        head = {"format": data.FORMAT, "pages": len(self.volumes[0][1]), "mazes": []}
        file.write(data.dumps(head).removesuffix(b"]}") + b"\n")
        for puzzle in self.booklet.puzzles:
            file.write(b"," * (puzzle.number > 1))
            data.write_maze(
                puzzle.maze(),
                file,
                number=puzzle.number,
                section=puzzle.section.title or None,
                name=puzzle.name,
                page=None if only_keys else pages.puzzle_pages[puzzle],
                key_page=pages.key_pages.get(puzzle),
            )
        file.write(b"]}\n")
