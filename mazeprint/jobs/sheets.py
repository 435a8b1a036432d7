"""A worksheet and its key, in each format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazeprint import puzzles
from mazeprint.errors import InputError
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs import advice
from mazeprint.jobs.captions import UsualCaptions, captioned
from mazeprint.jobs.designs import raster_of, sheet_design, typed_icons
from mazeprint.jobs.document import Document, Part, Progress, page_writer
from mazeprint.jobs.maker import figure_for, functions_for
from mazeprint.jobs.mazes import Maze
from mazeprint.jobs.theming import (
    ThemeChoice,
    is_themes_story,
    likeliest_entry,
    suited_to,
    with_theme,
)
from mazeprint.layout.items import Page
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page.text import MazeInfo
from mazeprint.layout.page.worksheet import Sheet, lay_out
from mazeprint.messages import Message
from mazeprint.options.output import key_files, key_place
from mazeprint.options.printing import PrintOptions
from mazeprint.readers.themes import read_theme
from mazeprint.render.data import write_maze
from mazeprint.render.pdf import write_worksheet
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.render.png import Raster
from mazeprint.render.saving import Write
from mazeprint.render.text import to_text
from mazeprint.words import words_in


class SheetMaze(NamedTuple):
    """What a worksheet is of: one of our mazes, or one that was solved."""

    source: Path  # the default file is named after it
    figure: Figure
    info: MazeInfo | None
    json: Write
    text: Callable[[bool], bytes]  # with the route, or without
    inputs: list[Path]
    recipe: Recipe | None = None
    usual: UsualCaptions | None = None
    is_story: bool = False  # its captions are those of a theme's entry


def sheet_of_ours(maze: Maze, options: PrintOptions) -> Document:
    """Lay out one of our mazes, in its own theme unless the options name another."""
    choice, carved = maze._theme_choice, maze._carved
    kind = puzzles.kind_numbered(carved.recipe.kind)
    for name, value in options.given().items():
        if refusal := kind.refuses(name, value):
            raise InputError(refusal, name)
    if options.theme is not None and not (choice and choice.read.source == options.theme):
        choice = likeliest_entry(carved.recipe, read_theme(options.theme))
    own, options = options, with_theme(options, suited_to(kind, choice)) if choice else options
    words = words_in(options.lang).reworded(options.words or {})
    usual = functions_for(carved).captions(carved, words, typed_icons(options))
    notes = [usual.advice] if usual and usual.advice and options.instructions is None else []
    subject = _subject_of(maze, options.style)._replace(
        usual=usual, is_story=is_themes_story(options, own)
    )
    return make_worksheet(subject, options, choice, notes)


def _subject_of(maze: Maze, style: str | None) -> SheetMaze:
    carved = maze._carved
    return SheetMaze(
        Path(f"maze-{maze.id}"),
        figure_for(carved, style),
        MazeInfo(maze.id, maze.stats.level),
        partial(write_maze, carved),
        partial(to_text, carved),
        maze._inputs,
        carved.recipe,
    )


@dataclass(frozen=True)
class _Worksheet:
    subject: SheetMaze
    sheet: Sheet
    key: str | None
    single_sided: bool
    raster: Raster

    def __len__(self) -> int:
        return len(self._pages(key_place(self.key, "pdf")))

    def page(self, number: int) -> Page:
        return self._pages(key_place(self.key, "pdf"))[number - 1]

    def parts(self, format: str, progress: Progress) -> Iterator[Part]:
        if format == "zip":
            raise InputError("worksheet_not_zip", "format")
        for ending, place in key_files(self.key, format):
            yield Part(ending, self._writer(format, place))

    def _pages(self, place: str) -> list[Page]:
        """The pages of the main file, with the key in that place."""
        if place == "only":
            return [self.sheet.key]
        pages = [puzzle := self.sheet.puzzle]
        if self.single_sided:
            pages.append(Page(puzzle.width, puzzle.height))
        return [*pages, self.sheet.key] if place == "page" else pages

    def _writer(self, format: str, place: str) -> Write:
        if format == "json":
            return self.subject.json
        if format == "txt":
            return lambda file: file.write(self.subject.text(place == "only"))
        if format == "pdf":
            design = self.sheet.design
            return partial(
                write_worksheet, self._pages(place), PdfInfo(design.look.lang, design.title)
            )
        return page_writer(self._pages(place)[0], format, self.raster)


def make_worksheet(
    subject: SheetMaze,
    options: PrintOptions,
    choice: ThemeChoice | None,
    notes: Iterable[Message] = (),
) -> Document:
    sheet = _laid_out(subject, options)
    name = subject.source.stem
    if options.key == "only" or not subject.info:  # a solved maze may be a PDF of that very name
        name += "-key"
    return Document(
        subject.source.with_name(f"{name}.pdf"),
        _Worksheet(subject, sheet, options.key, options.single_sided, raster_of(options)),
        [*(choice.read.notes if choice else ()), *notes, *_warnings(subject, sheet, options)],
        [*subject.inputs, *options.files(), *(choice.read.inputs if choice else ())],
    )


def _laid_out(subject: SheetMaze, options: PrintOptions) -> Sheet:
    design = sheet_design(options)
    if subject.recipe:
        captions = captioned(
            design.captions, subject.usual, subject.recipe, design.look, subject.is_story
        )
        design = design._replace(captions=captions)
    return lay_out(subject.figure, design, subject.info)


def _warnings(subject: SheetMaze, sheet: Sheet, options: PrintOptions) -> Iterator[Message]:
    def has_space(trial: PrintOptions) -> bool:
        return _laid_out(subject, trial).drawing.fit.corridor >= advice.NARROWEST_CORRIDOR

    yield from advice.about_page(sheet.design.look, options)
    yield from advice.unfilled_names(options.title, options.instructions)
    if options.scenery and not subject.figure.scene:
        yield Message("scenery_without_scene")
    if (corridor := sheet.drawing.fit.corridor) < advice.NARROWEST_CORRIDOR:
        yield advice.too_narrow(
            corridor, advice.first_cure(advice.larger_papers(options), has_space)
        )
