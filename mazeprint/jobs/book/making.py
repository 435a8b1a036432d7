"""From options to a booklet or a class set."""

from itertools import count
from pathlib import Path

from mazeprint.jobs.book import checks
from mazeprint.jobs.book.choosing import Chooser
from mazeprint.jobs.book.orders import take_order
from mazeprint.jobs.book.press import Press
from mazeprint.jobs.book.saved_plan import saved_plan
from mazeprint.jobs.designs import book_design, raster_of
from mazeprint.jobs.document import Document, Progress
from mazeprint.jobs.maker import new_seed
from mazeprint.jobs.name_mazes import turned_for_names
from mazeprint.layout.book.plan import plan_book
from mazeprint.options.book import BookOptions
from mazeprint.readers.book_file import BookFile
from mazeprint.render.saving import check_target


def make_book(options: BookOptions, file: BookFile | None, progress: Progress) -> Document:
    seed = new_seed() if options.seed is None else options.seed
    named = [options.font, options.names, *(section.shape_file for section in options.sections())]
    inputs = [name for name in (file and file.path, *named) if isinstance(name, Path)]
    inputs += [picture for section in options.sections() for picture in section.pictures]
    if options.save_plan:
        check_target(options.save_plan, inputs, "save_plan")

    order = take_order(options)
    binding = book_design(options, seed).binding
    total, done = sum(section.mazes for section in order.sections), count(1)
    chooser = Chooser(
        binding, options.mono, seed, lambda: progress("Choosing mazes", next(done), total)
    )
    puzzles = chooser.puzzles(order)
    options = turned_for_names(options, puzzles)
    design = book_design(options, seed)
    plan = plan_book(design, puzzles)
    if design.binding.kind == "kdp":
        checks.check_kdp(plan, options)

    notes = [
        *(file.notes if file else ()),
        *order.notes,
        *chooser.notes(plan.puzzles),
        *checks.warnings(plan, options),
    ]
    notes += design.binding.advice(len(plan))
    if options.seed is None and not all(section.section.ids for section in order.sections):
        notes.insert(0, f"seed {seed} makes this book again")
    companions = []
    if options.save_plan:
        stored = saved_plan(options, seed, order.children, plan.puzzles, options.save_plan.parent)
        companions.append((options.save_plan, stored))
    path = file.output if file else Path(f"maze-book-{seed}.pdf")
    return Document(path, Press(plan, raster_of(options)), notes, inputs, companions, progress)
