"""A book's mazes and keys one by one, in a zip for a download shop or a design program."""

from collections.abc import Iterable
from io import BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from mazeprint.errors import located
from mazeprint.jobs.document import page_file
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


def singles(plan: BookPlan, dpi: int, place: int) -> dict[str, bytes]:
    """The files of one puzzle, by name, each as `--bare` would draw it."""
    design, puzzle = plan.design, plan.puzzles[place]
    paper = design.binding.stationery._replace(may_turn=False, own_margin=None)
    bare = SheetDesign(paper, design.look, puzzle.captions, bare=True)
    with located(puzzle.where):
        sheet = lay_out(puzzle.figure(), bare, None)
    pages = {} if design.key == "only" else {"": sheet.puzzle}
    pages |= {} if design.key == "none" else {"-key": sheet.key}
    name = f"maze-{puzzle.number:0{max(3, len(str(len(plan.puzzles))))}}"
    return {
        f"{format}/{name}{ending}.{format}": page_file(page, format, Raster(dpi, transparent=True))
        for format in ("svg", "png")
        for ending, page in pages.items()
    }
