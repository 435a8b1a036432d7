"""A worksheet and its key, in each format."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.jobs.document import Document, Part, page_writer
from mazeprint.jobs.mazes import Maze
from mazeprint.layout.items import Page
from mazeprint.layout.maze.figure import Figure, figure_of
from mazeprint.layout.page.worksheet import Imprint, fineness_warning, lay_out, title_of
from mazeprint.options.printing import PrintOptions
from mazeprint.render.data import write_maze
from mazeprint.render.pdf import About, write_pdf
from mazeprint.render.saving import Write
from mazeprint.render.text import to_text


class Subject(NamedTuple):
    """What a worksheet is of: one of our mazes, or one that was solved."""

    source: Path  # the default file is named after it
    figure: Figure
    imprint: Imprint | None
    json: Write
    text: Callable[[bool], bytes]  # with the route, or without
    inputs: list[Path]


def subject_of(maze: Maze) -> Subject:
    carved = maze._carved
    return Subject(
        Path(f"maze-{maze.id}"),
        figure_of(carved),
        Imprint(maze.id, maze.stats.level),
        partial(write_maze, carved),
        partial(to_text, carved),
        maze._inputs,
    )


def key_place(key: str | None, format: str) -> str:
    if key == "page" and format != "pdf":
        raise InputError(
            f"only a PDF has a second page; for {format} use file, only or none", "key"
        )
    return key or {"pdf": "page", "json": "none"}.get(format, "file")  # JSON holds its route


def make_worksheet(subject: Subject, options: PrintOptions) -> Document:
    sheet = lay_out(subject.figure, options, subject.imprint)
    about = About(title_of(options, sheet.frame.look))

    def pages(kinds: tuple[str, ...]) -> Iterator[Page]:
        if "puzzle" in kinds:
            yield sheet.puzzle
            if options.single_sided:
                yield Page(sheet.puzzle.width, sheet.puzzle.height)
        if "key" in kinds:
            yield sheet.key

    def writer(format: str, *kinds: str) -> Write:
        if format == "pdf":
            return partial(write_pdf, pages(kinds), about)
        if format == "json":
            return subject.json
        if format == "txt":
            return lambda file: file.write(subject.text("key" in kinds))
        return page_writer(next(pages(kinds)), format, options.dpi)

    def parts(format: str) -> Iterator[Part]:
        place = key_place(options.key, format)
        kinds = {"page": ("puzzle", "key"), "only": ("key",)}.get(place, ("puzzle",))
        yield Part("", writer(format, *kinds))
        if place == "file":
            yield Part("-key", writer(format, "key"))

    only_key = options.key == "only"
    named_key = only_key or subject.imprint is None  # a solved maze may be a PDF of that very name
    first_page = sheet.key if only_key else sheet.puzzle
    return Document(
        subject.source.with_name(f"{subject.source.stem}{'-key' * named_key}.pdf"),
        parts,
        lambda: first_page,
        fineness_warning(subject.figure.footprint, sheet.drawing.fit.corridor, options),
        subject.inputs + ([options.font] if options.font else []),
    )
