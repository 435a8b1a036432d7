"""A worksheet and its key, in each format."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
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
from mazeprint.jobs.posters import as_one_page, tiling_of
from mazeprint.jobs.theming import (
    ThemeChoice,
    is_themes_story,
    likeliest_entry,
    suited_to,
    with_theme,
)
from mazeprint.layout.items import Page
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page.poster import Tiling, sheets_of
from mazeprint.layout.page.text import MazeInfo
from mazeprint.layout.page.worksheet import WORTH_TURNING, Sheet, lay_out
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
from mazeprint.units import PAPERS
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
    if objection := usual and usual.objects_to(own.instructions):
        raise InputError(objection, "instructions")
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


class _Printed(NamedTuple):
    """A page as it is laid out, and the sheets that it is tiled over if it is a poster."""

    sheet: Sheet
    tiling: Tiling | None

    def pages(self, is_key: bool) -> list[Page]:
        page, design = self.sheet.key if is_key else self.sheet.puzzle, self.sheet.design
        name = design.look.words.key if is_key else design.title
        return sheets_of(page, self.tiling, name, design.look) if self.tiling else [page]


@dataclass(frozen=True)
class _Worksheet:
    subject: SheetMaze
    puzzle: _Printed
    solved: _Printed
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
            if format not in ("svg", "png"):
                yield Part(ending, self._writer(format, place))
                continue
            pages = (self.solved if place == "only" else self.puzzle).pages(place == "only")
            for number, page in enumerate(pages, 1):
                numbered = f"{ending}-{number:03}" if len(pages) > 1 else ending
                yield Part(numbered, page_writer(page, format, self.raster))

    def _pages(self, place: str) -> list[Page]:
        """The pages of a PDF, with the key in that place."""
        if place == "only":
            return self.solved.pages(is_key=True)
        pages = self.puzzle.pages(is_key=False)
        if self.single_sided:
            pages = [side for page in pages for side in (page, Page(page.width, page.height))]
        return pages + self.solved.pages(is_key=True) if place == "page" else pages

    def _writer(self, format: str, place: str) -> Write:
        if format == "json":
            return self.subject.json
        if format == "txt":
            return lambda file: file.write(self.subject.text(place == "only"))
        design = self.puzzle.sheet.design
        return partial(write_worksheet, self._pages(place), PdfInfo(design.look.lang, design.title))


def make_worksheet(
    subject: SheetMaze,
    options: PrintOptions,
    choice: ThemeChoice | None,
    notes: Iterable[Message] = (),
) -> Document:
    puzzle = solved = _printed(subject, options)
    if puzzle.tiling and options.key != "only":
        solved = _on_one_sheet(subject, options) or puzzle
    sheet, name = puzzle.sheet, subject.source.stem
    if options.key == "only" or not subject.info:  # a solved maze may be a PDF of that very name
        name += "-key"
    plan = _Worksheet(
        subject, puzzle, solved, options.key, options.single_sided, raster_of(options)
    )
    return Document(
        subject.source.with_name(f"{name}.pdf"),
        plan,
        [*(choice.read.notes if choice else ()), *notes, *_warnings(subject, sheet, options)],
        [*subject.inputs, *options.files(), *(choice.read.inputs if choice else ())],
        uncut=replace(
            plan, puzzle=_Printed(puzzle.sheet, None), solved=_Printed(solved.sheet, None)
        ),
    )


def _printed(subject: SheetMaze, options: PrintOptions) -> _Printed:
    """A poster's sheets are turned for a wide maze, as one sheet would be."""
    upright = _Printed(_laid_out(subject, options), tiling_of(options))
    if upright.tiling and options.landscape is None and options.paper in PAPERS:
        with suppress(InputError):
            turned = _printed(subject, options.model_copy(update={"landscape": True}))
            if turned.sheet.drawing.fit.scale > WORTH_TURNING * upright.sheet.drawing.fit.scale:
                return turned
    return upright


def _on_one_sheet(subject: SheetMaze, options: PrintOptions) -> _Printed | None:
    """A poster's key is for the teacher's hand, if it can be read at that size."""
    small = options.model_copy(update=dict.fromkeys(("poster", "margin", "wall_width")))
    with suppress(InputError):
        if (sheet := _laid_out(subject, small)).drawing.fit.corridor >= advice.NARROWEST_CORRIDOR:
            return _Printed(sheet, None)
    return None


def _laid_out(subject: SheetMaze, options: PrintOptions) -> Sheet:
    design = sheet_design(as_one_page(options))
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
    if note := advice.about_roads(subject.figure.footprint, sheet.drawing.fit, sheet.design.look):
        yield note
    if (corridor := sheet.drawing.fit.corridor) < advice.NARROWEST_CORRIDOR:
        yield advice.too_narrow(
            corridor, advice.first_cure(advice.larger_papers(options), has_space)
        )
