"""What is wrong with a planned book, which mazes that concerns, and what would put it right."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from mazeprint.errors import InputError
from mazeprint.jobs import advice, idle_options
from mazeprint.jobs.designs import book_design
from mazeprint.layout.book import kdp
from mazeprint.layout.book.binding import ROOMY_KEY
from mazeprint.layout.book.design import Puzzle
from mazeprint.layout.book.matter import own
from mazeprint.layout.book.plan import BookPlan, plan_book
from mazeprint.options.book import BookOptions
from mazeprint.words import NAME

_MOST_NAMED = 6

Trial = tuple[BookOptions, list[Puzzle]]


def check_kdp(plan: BookPlan, options: BookOptions) -> None:
    """Before any page is drawn. Each page is held to the rules again when it is."""
    _check_page_count(plan)
    kdp.check_color(plan.design.look.wall_color, "wall_color")
    kdp.check_color(plan.design.look.colored, "color")
    if plan.design.key != "none":
        kdp.check_color(plan.design.look.route_color, "route_color")
    if thin := _thin_lines(plan):
        cure = _cure(plan, options, lambda tried: not _thin_lines(tried))
        raise InputError(f"{kdp.thin_lines(min(thin.values()))}; {cure}", None, (named(thin),))


def warnings(plan: BookPlan, options: BookOptions) -> Iterator[str]:
    yield from advice.faint_colors(plan.design.look)
    yield from _about_names(plan, options)
    yield from idle_options.of_book(options)
    yield from _about_own_pages(plan)
    if narrow := _narrow_puzzles(plan):
        cure = _cure(plan, options, lambda tried: not _narrow_puzzles(tried))
        yield f"{named(narrow)}: {advice.too_narrow(min(narrow.values()), cure)}"
    if "keys_per_page" in options.model_fields_set:
        yield from _about_keys(plan, options.keys_per_page)


def named(puzzles: Iterable[Puzzle]) -> str:
    """As in "mazes 1 to 4, 7 for Ann". A long list is cut short."""
    puzzles = sorted(puzzles, key=lambda puzzle: puzzle.number)
    runs = groupby(enumerate(puzzles), lambda pair: (pair[1].number - pair[0], pair[1].name))
    parts = []
    for (_, name), run in runs:
        first, *rest = (puzzle.number for _, puzzle in run)
        numbers = f"{first} to {rest[-1]}" if rest else str(first)
        parts.append(f"{numbers} for {name}" if name else numbers)
    more = f" and others, {len(puzzles)} in all" if len(parts) > _MOST_NAMED else ""
    return f"{'maze' if len(puzzles) == 1 else 'mazes'} {', '.join(parts[:_MOST_NAMED])}{more}"


def _check_page_count(plan: BookPlan) -> None:
    binding = plan.design.binding
    if binding.kind == "kdp" and not plan.keys_alone:
        kdp.check_page_count(binding.stationery.paper, binding.stock, len(plan))


def _thin_lines(plan: BookPlan) -> dict[Puzzle, float]:
    finest = ((p, fit.finest if kind == "keys" else fit.wall) for kind, p, fit in plan.fits())
    return {puzzle: width for puzzle, width in finest if not kdp.allows_line(width)}


def _narrow_puzzles(plan: BookPlan) -> dict[Puzzle, float]:
    return {
        puzzle: fit.corridor
        for kind, puzzle, fit in plan.fits()
        if kind == "puzzles" and fit.corridor < advice.NARROWEST_CORRIDOR
    }


def _about_names(plan: BookPlan, options: BookOptions) -> Iterator[str]:
    if options.names is None:
        texts = ((s.title, s.instructions, s.shape_text) for s in options.sections())
        yield from advice.unfilled_names(options.title, *chain(*texts))
    elif any(
        NAME.search(page.puzzles[0].captions.instructions or "")
        for page in plan.pages
        if page.kind == "puzzles" and len({puzzle.name for puzzle in page.puzzles}) > 1
    ):
        yield "pages that children share have the usual instructions, since yours name one child"


def _about_own_pages(plan: BookPlan) -> Iterator[str]:
    leaves = (plan.leaf(number) for number, page in enumerate(plan.pages, 1) if page.own)
    yield from dict.fromkeys(note for leaf in leaves for note in own.advice(leaf))


def _about_keys(plan: BookPlan, asked: int) -> Iterator[str]:
    pages = [*plan.pagination.book, *plan.pagination.key_file]
    roomy = (page for page in pages if page.kind == "keys" and page.most_keys < asked)
    fewer = {puzzle for page in roomy for puzzle in page.puzzles}
    if fewer:
        is_kdp = plan.design.binding.kind == "kdp"
        cause = "to keep to KDP's rules on thin lines and page count" if is_kdp else "to fit"
        yield f"the keys of {named(fewer)} go fewer than {asked} to a page, {cause}"
    small = {
        puzzle: fit.corridor
        for kind, puzzle, fit in plan.fits()
        if kind == "keys" and fit.corridor < ROOMY_KEY and puzzle not in fewer
    }
    if small and asked > 1:
        yield (
            f"at {asked} to a page the keys of {named(small)} are hard to read, with corridors "
            f"down to {min(small.values()):.2g} mm; put fewer to a page"
        )


def _cure(plan: BookPlan, options: BookOptions, is_well: Callable[[BookPlan], bool]) -> str:
    def works(trial: Trial) -> bool:
        design = book_design(trial[0], plan.design.matter.seed)
        tried = plan_book(design._replace(matter=plan.design.matter), trial[1])
        _check_page_count(tried)
        return is_well(tried)

    return advice.first_cure(_trials(options, plan.puzzles), works)


def _trials(options: BookOptions, puzzles: list[Puzzle]) -> Iterator[tuple[str, Trial]]:
    if options.wall_width:
        yield "leave out --wall-width", (options.model_copy(update={"wall_width": None}), puzzles)
    if any(puzzle.per_page > 1 for puzzle in puzzles):
        alone = [replace(puzzle, per_page=1) for puzzle in puzzles]
        yield "they would fit one to a page", (options, alone)
    for cure, larger in advice.larger_papers(options):
        yield cure, (larger, puzzles)
