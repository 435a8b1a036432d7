"""What is wrong with a planned book, which mazes that concerns, and what would put it right."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path

from mazeprint.errors import InputError
from mazeprint.jobs import advice
from mazeprint.jobs.designs import book_design
from mazeprint.layout.book import kdp, own_pages
from mazeprint.layout.book.design import ROOMY_KEY
from mazeprint.layout.book.plan import BookPlan, plan_book
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions, Pin
from mazeprint.options.values import tidy
from mazeprint.words import NAME

_MOST_NAMED = 6
_OF_A_PIN = {*Pin.model_fields, "ids", "asked", "per_page", "seed"}

Trial = tuple[BookOptions, list[Puzzle]]


def check_kdp(plan: BookPlan, options: BookOptions) -> None:
    """Check the plan against KDP's rules. Each page is checked again when it is drawn."""
    _check_page_count(plan)
    kdp.check_color(plan.design.look.wall_color, "wall_color")
    kdp.check_color(plan.design.look.colored, "color")
    if plan.design.key != "none":
        kdp.check_color(plan.design.look.route_color, "route_color")
    if thin := _thin_lines(plan):
        cure = _cure(plan, options, lambda tried: not _thin_lines(tried))
        raise InputError(
            "kdp_thin_lines",
            None,
            (named(thin),),
            points=kdp.too_thin(min(thin.values())),
            cure=cure,
        )


def warnings(plan: BookPlan, options: BookOptions) -> Iterator[Message]:
    yield from advice.about_page(plan.design.look, options)
    yield from _about_names(plan, options)
    yield from _about_paperbacks(options)
    yield from _about_pins(options)
    yield from _about_typing(options)
    yield from _about_own_pages(plan)
    if options.scenery and not any(puzzle.recipe.scene for puzzle in plan.puzzles):
        yield Message("scenery_without_scene")
    if narrow := _narrow_puzzles(plan):
        cure = _cure(plan, options, lambda tried: not _narrow_puzzles(tried))
        yield advice.too_narrow(min(narrow.values()), cure).at(named(narrow))
    yield from _about_roads(plan)
    if not plan.design.hides_keys:
        yield Message("fold_keys_on_back")
    if "keys_per_page" in options.model_fields_set:
        yield from _about_keys(plan, options.keys_per_page)


def named(puzzles: Iterable[Puzzle]) -> Message:
    """Name some mazes, as in "mazes 1 to 4, 7 for Ann". A long list is cut short."""
    puzzles = sorted(puzzles, key=lambda puzzle: puzzle.number)
    runs = groupby(enumerate(puzzles), lambda pair: (pair[1].number - pair[0], pair[1].name))
    parts = []
    for (_, name), run in runs:
        first, *rest = (puzzle.number for _, puzzle in run)
        numbers = Message("numbers_from_to", first=first, last=rest[-1]) if rest else first
        parts.append(Message("numbers_for_child", numbers=numbers, name=name) if name else numbers)
    code = "at_many_mazes" if len(parts) > _MOST_NAMED else "at_mazes"
    return Message(code, numbers=parts[:_MOST_NAMED], count=len(puzzles))


def _check_page_count(plan: BookPlan) -> None:
    binding = plan.design.binding
    if binding.kind == "kdp" and not plan.keys_alone:
        kdp.check_page_count(binding.setup.paper, binding.stock, len(plan))


def _thin_lines(plan: BookPlan) -> dict[Puzzle, float]:
    finest = ((p, fit.finest if kind == "keys" else fit.wall) for kind, p, fit in plan.fits())
    return {puzzle: width for puzzle, width in finest if not kdp.allows_line(width)}


def _narrow_puzzles(plan: BookPlan) -> dict[Puzzle, float]:
    return {
        puzzle: fit.corridor
        for kind, puzzle, fit in plan.fits()
        if kind == "puzzles" and fit.corridor < advice.NARROWEST_CORRIDOR
    }


def _about_roads(plan: BookPlan) -> Iterator[Message]:
    """One note for them all, with the narrowest."""
    fits = plan.fits() if plan.design.look.large_print else ()
    notes = {
        puzzle: note
        for kind, puzzle, fit in fits
        if kind == "puzzles"
        and (note := advice.about_roads(puzzle.footprint, fit, plan.design.look))
    }
    if notes:
        yield min(notes.values()).at(named(notes))


def _about_names(plan: BookPlan, options: BookOptions) -> Iterator[Message]:
    if options.names is None:
        texts = ((s.title, s.instructions, s.shape_text) for s in options.sections())
        yield from advice.unfilled_names(options.title, *chain(*texts))
    elif any(
        NAME.search(page.puzzles[0].captions.instructions or "")
        for page in plan.pages
        if page.kind == "puzzles" and len({puzzle.name for puzzle in page.puzzles}) > 1
    ):
        yield Message("shared_pages_instructions")


def _about_paperbacks(options: BookOptions) -> Iterator[Message]:
    is_kdp, sections = options.binding == "kdp", options.sections()
    for name in ("stock", "cover_style"):
        if not is_kdp and name in options.model_fields_set:
            yield Message("option_needs_kdp", option=name)
    is_plan = all(section.ids for section in sections)  # which may hold a theme's colour
    if not is_kdp and options.cover_color and not is_plan:
        yield Message("option_needs_kdp", option="cover_color")
    if options.blurb and options.binding == "none":
        yield Message("blurb_without_back_cover")
    if options.cover_picture and not options.cover:
        yield Message("cover_picture_without_cover")
    if is_kdp and options.color and not options.mono and not kdp.STOCKS[options.stock].has_colour:
        yield Message("kdp_black_ink", stock=options.stock)
    if options.section_pages and not any(section.title for section in sections):
        yield Message("section_pages_without_titles")


def _about_pins(options: BookOptions) -> Iterator[Message]:
    """The options that have no effect, because all the book's mazes are pinned."""
    sections = options.sections()
    if all(section.ids for section in sections):
        asked = {
            name
            for section in sections
            for name, value in section.given().items()
            if name not in _OF_A_PIN and tidy(value) != tidy((section.asked or {}).get(name))
        }
        pinned = {name for section in sections for pin in section.ids or () for name in pin.given()}
        own = options.model_fields_set - {"title", *(options.from_theme or ())}
        if asked := asked | pinned & own:
            yield Message("pinned_ignore_options", options=sorted(asked))


def _about_typing(options: BookOptions) -> Iterator[Message]:
    has_table = isinstance(options.names, Path) or any(s.reads_a_table for s in options.sections())
    if options.sheet and not has_table and not options.theme:
        yield Message("sheet_without_workbook")
    for name in ("title", "subtitle", "copyright", "intro", "blurb"):
        if "\\n" in (getattr(options, name) or ""):
            yield Message("backslash_n_printed", option=name)


def _about_own_pages(plan: BookPlan) -> Iterator[Message]:
    yield from dict.fromkeys(
        note
        for number, page in enumerate(plan.pages, 1)
        if page.own
        for note in own_pages.advice(page.own, plan.design.binding, number, len(plan))
    )


def _about_keys(plan: BookPlan, asked: int) -> Iterator[Message]:
    pages = [*plan.pagination.book, *plan.pagination.key_file]
    keys = [page for page in pages if page.kind == "keys"]
    if len(keys) > 1 and keys[0].slots < asked:
        is_kdp = plan.design.binding.kind == "kdp"
        code = "keys_fewer_for_kdp" if is_kdp else "keys_fewer_to_fit"
        yield Message(code, mazes=named(plan.puzzles), asked=asked)
        return
    small = {
        puzzle: fit.corridor
        for kind, puzzle, fit in plan.fits()
        if kind == "keys" and fit.corridor < ROOMY_KEY
    }
    if small and asked > 1:
        width = float(f"{min(small.values()):.2g}")
        yield Message("keys_hard_to_read", asked=asked, mazes=named(small), width=width)


def _cure(plan: BookPlan, options: BookOptions, is_well: Callable[[BookPlan], bool]) -> Message:
    def works(trial: Trial) -> bool:
        design = book_design(trial[0], plan.design.matter.seed)
        tried = plan_book(design._replace(matter=plan.design.matter), trial[1])
        _check_page_count(tried)
        return is_well(tried)

    return advice.first_cure(_trials(options, plan.puzzles), works)


def _trials(options: BookOptions, puzzles: list[Puzzle]) -> Iterator[tuple[Message, Trial]]:
    if options.wall_width:
        yield (
            Message("cure_usual_walls"),
            (options.model_copy(update={"wall_width": None}), puzzles),
        )
    if any(puzzle.per_page > 1 for puzzle in puzzles):
        alone = [replace(puzzle, per_page=1) for puzzle in puzzles]
        yield Message("cure_one_to_a_page"), (options, alone)
    for cure, larger in advice.larger_papers(options):
        yield cure, (larger, puzzles)
