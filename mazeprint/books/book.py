"""From options to a booklet or a class set."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from mazeprint.books import checks, covers
from mazeprint.books.choosing import NEW_VOLUME, Chooser
from mazeprint.books.measures import MeasuresCache
from mazeprint.books.order import Order, take_order
from mazeprint.books.press import Press
from mazeprint.books.puzzles import Choice, Setter
from mazeprint.books.saved_plan import saved_plan
from mazeprint.books.seen import Seen
from mazeprint.books.wishes import wishes_of
from mazeprint.errors import InputError
from mazeprint.jobs.designs import book_design, is_black_interior, raster_of
from mazeprint.jobs.document import Document, Progress, writer_of
from mazeprint.jobs.name_mazes import turned_for_names
from mazeprint.jobs.seeds import new_seed
from mazeprint.jobs.theming import in_language
from mazeprint.layout.book.design import BookDesign, Extra
from mazeprint.layout.book.plan import BookPlan, plan_book
from mazeprint.options.book import EXTRA_PAGES, BookOptions
from mazeprint.options.theme import Theme
from mazeprint.readers.book_file import BookFile, read_pinned
from mazeprint.readers.files import check_exists
from mazeprint.readers.own_pages import Printer, read_own_pages
from mazeprint.render.saving import Write, check_target
from mazeprint.workers import workers_for


class Draft(NamedTuple):
    """A book with its mazes chosen and its pages settled. None is drawn yet."""

    options: BookOptions  # with what its theme adds
    order: Order
    chosen: list[Choice]
    plan: BookPlan
    commission: covers.Commission | None
    remarks: list[str]  # made on the way

    def saved(self, folder: Path) -> bytes:
        """Its plan as a book file, for that folder."""
        seed = self.plan.design.matter.seed
        return saved_plan(self.options, seed, self.order, self.chosen, folder)

    def warnings(self) -> list[str]:
        return [*self.order.notes, *self.remarks, *checks.warnings(self.plan, self.options)]

    def cover(self) -> covers.Cover | None:
        return self.commission and covers.drawn(self.commission, self.plan)


def make_book(
    options: BookOptions, file: BookFile | None, progress: Progress, workers: int
) -> Document:
    order = take_order(options)
    workers = workers_for(workers, order.largest)
    inputs = _checked_inputs(options, order, file)
    draft = draft_book(options, order, {}, progress, workers)
    return published(draft, file, inputs, progress, workers)


def draft_book(
    options: BookOptions, order: Order, shelf: MeasuresCache, progress: Progress, workers: int = 1
) -> Draft:
    """All that can be refused cheaply is, before any maze is chosen."""
    _check_rerolls(options, order)
    if options.theme is not None:
        options = _in_theme(options, order.themes[options.theme].theme)
    seed = new_seed() if options.seed is None else options.seed
    design, on_own_pages = _with_extras(book_design(options, seed), options)
    commission = covers.commission(options, design)

    chosen, on_mazes = _chosen(Setter(design, shelf), options, order, progress, workers)
    puzzles = [choice.puzzle for choice in chosen]
    options = turned_for_names(options, puzzles)
    plan = plan_book(book_design(options, seed)._replace(matter=design.matter), puzzles)
    if design.binding.kind == "kdp":
        checks.check_kdp(plan, options)
    return Draft(options, order, chosen, plan, commission, [*on_mazes, *on_own_pages])


def published(
    draft: Draft, file: BookFile | None, inputs: list[Path], progress: Progress, workers: int = 1
) -> Document:
    options, plan, seed = draft.options, draft.plan, draft.plan.design.matter.seed
    notes = [*(file.notes if file else ()), *draft.warnings()]
    notes = [*_on_making_it_again(draft, file), *notes]
    companions: list[tuple[Path, Write]] = []
    if cover := draft.cover():
        notes += cover.notes
        companions.append((cover.path, cover.writer(raster_of(options))))
    if options.save_plan:
        stored = draft.saved(options.save_plan.parent)
        companions.append((options.save_plan, writer_of(stored)))
    notes += plan.design.binding.advice(len(plan))
    path = file.output if file else Path(f"maze-book-{seed}.pdf")
    press = Press(plan, raster_of(options), cover, workers)
    return Document(path, press, notes, inputs, companions, progress)


def _on_making_it_again(draft: Draft, file: BookFile | None) -> Iterator[str]:
    options, is_pinned = draft.options, draft.order.is_pinned
    if options.seed is None and not is_pinned:
        seed = draft.plan.design.matter.seed
        yield f"seed {seed} makes this book again, with the same options"
    if file and is_pinned and options.seed != file.options.get("seed"):
        yield f"these are the mazes of {file.path}, whatever the seed; {NEW_VOLUME}"
    if file and options.reroll and not options.save_plan:
        yield f"{file.path} still has the old mazes; to keep the new ones, add --save-plan"


def _checked_inputs(options: BookOptions, order: Order, file: BookFile | None) -> list[Path]:
    """The files that are read, none of which may be written."""
    written = {"save_plan": options.save_plan, "cover": options.cover}
    inputs = options.model_copy(update=dict.fromkeys(written)).files()
    inputs += [path for theme in order.themes.values() for path in theme.inputs]
    inputs += [file.path] if file else []
    for field, target in written.items():
        if target:
            check_target(target, inputs, field)
    return inputs


def _check_rerolls(options: BookOptions, order: Order) -> None:
    if options.reroll and options.seed is None and not order.is_pinned:
        raise InputError("give the book's --seed or its plan, or every maze is new", "reroll")
    for number in options.reroll or ():
        if not 1 <= number <= order.mazes:
            raise InputError(f"there is no maze {number}; the book has {order.mazes}", "reroll")


def _in_theme(options: BookOptions, theme: Theme) -> BookOptions:
    """A black interior leaves the theme's colour to the cover."""
    offered = BookOptions.among(in_language(theme.given(), theme, options.lang))
    if is_black_interior(options):
        offered["cover_color"] = offered.pop("color", None)
    unused = {"format", "lang"} | (set() if options.binding == "kdp" else {"blurb"})
    taken = {k: v for k, v in offered.items() if v and k not in unused | options.model_fields_set}
    return options.model_copy(update=taken | {"from_theme": (options.from_theme or {}) | taken})


def _with_extras(design: BookDesign, options: BookOptions) -> tuple[BookDesign, list[str]]:
    """With the front and back pages, and notes on the user's own."""
    printer = Printer(design.binding.stationery.paper, design.grey, design.binding.kind == "kdp")
    notes: list[str] = []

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


def _chosen(
    setter: Setter, options: BookOptions, order: Order, progress: Progress, workers: int
) -> tuple[list[Choice], list[str]]:
    seen = Seen(recipe for plan in options.exclude or () for recipe in read_pinned(plan))
    rerolls, done = options.reroll or [], count(1)

    def advance() -> None:
        progress("Choosing mazes", next(done), order.mazes + len(rerolls))

    chooser = Chooser(setter, seen, advance)
    # New mazes give way to those that are kept, in any section and for any child.
    wishes = sorted(wishes_of(order, setter.design.matter.seed), key=lambda wish: not wish.id)
    chosen = chooser.choices(wishes, workers)
    for number in rerolls:
        chooser.reroll(chosen, number)
        advance()
    return chosen, list(chooser.notes([choice.puzzle for choice in chosen]))
