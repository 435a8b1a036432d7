"""From options to a booklet or a class set."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from mazeprint.jobs import advice
from mazeprint.jobs.choosing import Chooser
from mazeprint.jobs.designs import book_design
from mazeprint.jobs.document import Document, Progress
from mazeprint.jobs.mazes import new_seed
from mazeprint.jobs.orders import take_order
from mazeprint.jobs.press import Press
from mazeprint.jobs.saved_plan import saved_plan
from mazeprint.layout.book import kdp
from mazeprint.layout.book.plan import BookPlan, plan_book
from mazeprint.options.book import BookOptions
from mazeprint.render.saving import check_target


def make_book(
    options: BookOptions, path: Path | None, inputs: list[Path], progress: Progress
) -> Document:
    seed = new_seed() if options.seed is None else options.seed
    design = book_design(options, seed)
    named = [options.font, options.names, *(section.shape_file for section in options.sections())]
    inputs = inputs + [name for name in named if isinstance(name, Path)]
    if options.save_plan:
        check_target(options.save_plan, inputs, "save_plan")

    order = take_order(options)
    total, done = sum(section.mazes for section in order.sections), count(1)
    chooser = Chooser(design.binding, seed, lambda: progress("Choosing mazes", next(done), total))
    plan = plan_book(design, chooser.puzzles(order))
    if design.binding.kind == "kdp" and not plan.keys_alone:
        kdp.check_page_count(design.binding.stationery.paper, len(plan))

    notes = [*order.notes, *chooser.notes, *_warnings(plan, options)]
    notes += design.binding.advice(len(plan))
    if options.seed is None and not all(section.section.ids for section in order.sections):
        notes.insert(0, f"seed {seed} makes this book again")
    companions = []
    if options.save_plan:
        stored = saved_plan(options, seed, order.children, plan.puzzles, options.save_plan.parent)
        companions.append((options.save_plan, stored))
    path = path or Path(f"maze-book-{seed}.pdf")
    return Document(path, Press(plan, options.dpi), notes, inputs, companions, progress)


def _warnings(plan: BookPlan, options: BookOptions) -> Iterator[str]:
    """Of the puzzle with the narrowest corridors, if a pencil would not fit them."""
    kinds = {(puzzle.footprint, puzzle.section): puzzle for puzzle in plan.puzzles}.values()

    def has_space(trial: BookOptions) -> bool:
        tried = plan_book(book_design(trial, 0), plan.puzzles)
        return all(tried.fit(puzzle).corridor >= advice.NARROWEST_CORRIDOR for puzzle in kinds)

    corridor, number = min((plan.fit(puzzle).corridor, puzzle.number) for puzzle in kinds)
    if corridor < advice.NARROWEST_CORRIDOR:
        cure = advice.first_cure(advice.larger_papers(options), has_space)
        yield f"maze {number}: {advice.too_narrow(corridor, cure)}"
