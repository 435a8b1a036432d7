"""From options to a booklet or a class set."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from mazeprint.books import checks
from mazeprint.books.choosing import Chosen, choose
from mazeprint.books.measures import MeasuresCache
from mazeprint.books.order import MazeRequest, Order, take_order
from mazeprint.books.pack import Pack
from mazeprint.books.saved_plan import saved_plan
from mazeprint.books.writing import BookWriter, Cover
from mazeprint.errors import InputError
from mazeprint.jobs.designs import book_design, is_black_interior, raster_of
from mazeprint.jobs.document import Document, Progress, writer_of
from mazeprint.jobs.theming import in_language
from mazeprint.layout.book import cover
from mazeprint.layout.book.cover.design import CoverDesign
from mazeprint.layout.book.design import BookDesign, Extra
from mazeprint.layout.book.plan import BookPlan, plan_book
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.layout.icons import Artwork
from mazeprint.messages import Message
from mazeprint.options.book import EXTRA_PAGES, BookOptions
from mazeprint.options.output import PRINTED, suffix_of
from mazeprint.options.theme import Theme
from mazeprint.readers.artwork import Printer, read_cover_picture, read_own_pages
from mazeprint.readers.book_file import BookFile
from mazeprint.readers.files import check_exists
from mazeprint.render.saving import Write, check_target
from mazeprint.words import NAME
from mazeprint.workers import workers_for

_COVER_PICTURE_SIDE = 4400  # pixels: over 300 dpi on the largest trim, even when it is cropped
_WIDE_NAME = 1.3  # times its height; such a name is larger on a page that lies on its side


class Draft(NamedTuple):
    """A book with its mazes chosen and its pages settled. None is drawn yet."""

    options: BookOptions  # with what its theme adds
    order: Order
    chosen: Chosen
    puzzles: dict[Puzzle, MazeRequest]
    plan: BookPlan
    cover_design: CoverDesign | None  # if a cover is asked for
    remarks: list[Message]  # on choosing its mazes and reading the user's pages

    def saved(self, folder: Path) -> bytes:
        """Its plan as a book file, to be kept in that folder."""
        return saved_plan(self.options, self.order, self.puzzles, folder)

    def warnings(self) -> list[Message]:
        return [*self.order.notes, *self.remarks, *checks.warnings(self.plan, self.options)]

    def cover(self) -> Cover | None:
        if not self.cover_design:
            return None
        page = cover.cover_page(self.cover_design)
        return Cover(page, self.plan.design.look.lang, list(cover.advice(self.cover_design, page)))


def make_book(
    options: BookOptions, file: BookFile | None, progress: Progress, workers: int
) -> Document:
    order = take_order(options, folder=file.path.parent if file else None)
    workers = workers_for(workers, order.largest)
    inputs = _checked_inputs(options, order, file)
    draft = draft_book(options, order, {}, progress, workers)
    return published(draft, file, inputs, progress, workers)


def _checked_inputs(options: BookOptions, order: Order, file: BookFile | None) -> list[Path]:
    """The files that are read, none of which may be written."""
    written = {"save_plan": options.save_plan, "cover": options.cover}
    inputs = options.model_copy(update=dict.fromkeys(written)).files()
    inputs += [path for child in order.children for path in child.files()]
    inputs += [path for theme in order.themes.values() for path in theme.inputs]
    makers = (template.maker for template in dict.fromkeys(one.template for one in order.requests))
    inputs += [path for maker in makers for path in maker.functions.inputs(maker)]
    inputs += [file.path] if file else []
    for field, target in written.items():
        if target:
            check_target(target, inputs, field)
    return inputs


def draft_book(
    options: BookOptions, order: Order, cache: MeasuresCache, progress: Progress, workers: int = 1
) -> Draft:
    """Whatever can be refused cheaply is refused before any maze is chosen."""
    if options.poster:
        raise InputError("book_not_poster", "poster")
    if options.theme is not None:
        options = _in_theme(options, order.themes[options.theme].theme)
    design, on_own_pages = _with_extra_pages(_design(options, order.seed), options)
    picture = _checked_cover(options, design)

    chosen, puzzles, on_mazes = choose(order, options, design, cache, progress, workers)

    options = _turned_for_names(options, order, [*puzzles])
    plan = plan_book(_design(options, order.seed)._replace(matter=design.matter), [*puzzles])
    if design.binding.kind == "kdp":
        checks.check_kdp(plan, options)
    cover_design = None
    if options.cover:
        style = options.cover_style or ("playful" if order.is_for_children else "classic")
        cover_design = cover.design_of(plan, style, options.cover_color or options.color, picture)
    return Draft(options, order, chosen, puzzles, plan, cover_design, [*on_mazes, *on_own_pages])


def _in_theme(options: BookOptions, theme: Theme) -> BookOptions:
    """The options with what the theme adds. A black interior leaves its colour to the cover."""
    offered = BookOptions.among(in_language(theme.given(), theme, options.lang))
    if is_black_interior(options):
        offered["cover_color"] = offered.pop("color", None)
    unused = {"format", "lang", "level"} | (set() if options.binding == "kdp" else {"blurb"})
    taken = {k: v for k, v in offered.items() if v and k not in unused | options.model_fields_set}
    return options.model_copy(update=taken | {"from_theme": (options.from_theme or {}) | taken})


def _design(options: BookOptions, seed: int) -> BookDesign:
    """A theme's colour gives way to a maze's own. The user's does not."""
    design = book_design(options, seed)
    is_themes = options.color in (options.from_theme or {}).values()
    return design._replace(look=replace(design.look, accent_gives_way=is_themes))


def _with_extra_pages(design: BookDesign, options: BookOptions) -> tuple[BookDesign, list[Message]]:
    """The design with its front and back pages, and notes on those that are the user's own."""
    printer = Printer(design.binding.setup.paper, design.look.mono, design.binding.kind == "kdp")
    notes: list[Message] = []

    def extras(field: str) -> Iterator[Extra]:
        for item in getattr(options, field) or ():
            if isinstance(item, str):
                yield item
                continue
            check_exists(item, field, EXTRA_PAGES)
            pages, found = read_own_pages(item, field, printer)
            notes.extend(found)
            yield from pages

    matter = design.matter._replace(front=tuple(extras("front")), back=tuple(extras("back")))
    return design._replace(matter=matter), notes


def _checked_cover(options: BookOptions, design: BookDesign) -> Artwork | None:
    """Refuse a cover that cannot be made, and read its picture if it has one."""
    if not options.cover:
        return None
    if design.binding.kind != "kdp":
        raise InputError("cover_needs_kdp", "cover")
    if design.key == "only":
        raise InputError("cover_for_keys_alone", "cover")
    if suffix_of(options.cover) not in PRINTED:
        raise InputError("cover_suffix_unknown", "cover", path=options.cover)
    if options.cover_picture is None:
        return None
    return read_cover_picture(options.cover_picture, _COVER_PICTURE_SIDE)


def _turned_for_names(options: BookOptions, order: Order, puzzles: list[Puzzle]) -> BookOptions:
    """Loose pages lie on their side if each is one name, and most of those are wide."""
    is_free = options.landscape is None and options.binding == "none" and options.names is not None
    all_names = all(NAME.search(s.shape_text or "") and s.per_page == 1 for s in order.sections)
    aspects = (puzzle.footprint.width / puzzle.footprint.height for puzzle in puzzles)
    if is_free and all_names and median_high(aspects) > _WIDE_NAME:
        return options.model_copy(update={"landscape": True})
    return options


def published(
    draft: Draft, file: BookFile | None, inputs: list[Path], progress: Progress, workers: int = 1
) -> Document:
    """The draft as a document, which writes its cover and its saved plan along with it."""
    options, plan, raster = draft.options, draft.plan, raster_of(draft.options)
    notes = [*_on_making_it_again(draft, file), *(file.notes if file else ()), *draft.warnings()]
    companions: list[tuple[Path, Write]] = []
    if (cover := draft.cover()) and options.cover:
        notes += cover.notes
        companions.append((options.cover, cover.writer(raster, suffix_of(options.cover))))
    if options.save_plan:
        companions.append((options.save_plan, writer_of(draft.saved(options.save_plan.parent))))
    notes += plan.design.binding.advice(len(plan))
    path = file.output if file else Path(f"maze-book-{draft.order.seed}.pdf")
    pack = Pack(options, plan, partial(_planned_again, draft.chosen))
    writer = BookWriter(plan, raster, cover, pack, workers)
    return Document(path, writer, notes, inputs, companions, progress, pack.notes)


def _planned_again(chosen: Chosen, options: BookOptions) -> BookPlan:
    design, _ = _with_extra_pages(_design(options, chosen.order.seed), options)
    return plan_book(design, [*chosen.puzzles(design)])


def _on_making_it_again(draft: Draft, file: BookFile | None) -> Iterator[Message]:
    options, is_pinned = draft.options, draft.order.is_pinned
    if options.seed is None and not is_pinned:
        yield Message("book_seed", seed=draft.order.seed)
    if file and is_pinned and options.seed != file.options.get("seed"):
        yield Message("plan_ignores_seed", path=file.path)
    if file and options.reroll and not options.save_plan:
        yield Message("plan_keeps_old_mazes", path=file.path)
