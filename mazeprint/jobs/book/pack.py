"""A book's mazes and keys one by one, in a zip for a download shop or a design program."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from mazeprint.errors import located
from mazeprint.jobs.document import Progress, page_writer
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.page.worksheet import SheetDesign, lay_out
from mazeprint.render.png import Raster
from mazeprint.render.saving import Write

Member = tuple[str, Write]
_READABLE = 0o644 << 16


def write_zip(members: Iterable[Member], file: BinaryIO) -> None:
    """With no real dates, so that its bytes repeat."""
    with ZipFile(file, "w") as archive:
        for name, write in members:
            write(content := BytesIO())
            about = ZipInfo(name)
            about.external_attr = _READABLE
            method = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
            archive.writestr(about, content.getvalue(), method)


def singles(plan: BookPlan, dpi: int, progress: Progress) -> Iterator[Member]:
    """Each as `--bare` would draw it."""
    design, digits = plan.design, max(3, len(str(len(plan.puzzles))))
    paper = design.binding.stationery._replace(may_turn=False, own_margin=None)
    for puzzle in plan.puzzles:
        bare = SheetDesign(paper, design.look, puzzle.captions, bare=True)
        with located(puzzle.where):
            sheet = lay_out(puzzle.figure(), bare, None)
        pages = {} if design.key == "only" else {"": sheet.puzzle}
        pages |= {} if design.key == "none" else {"-key": sheet.key}
        for format in ("svg", "png"):
            for ending, page in pages.items():
                name = f"{format}/maze-{puzzle.number:0{digits}}{ending}.{format}"
                yield name, page_writer(page, format, Raster(dpi, transparent=True))
        progress("Packing mazes", puzzle.number, len(plan.puzzles))
