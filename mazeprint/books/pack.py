"""What a pack for a download shop holds besides the book: its editions, a preview, single mazes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from PIL import Image

from mazeprint.errors import InputError, located
from mazeprint.jobs.document import page_file
from mazeprint.layout.book import preview
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.icons import Artwork
from mazeprint.layout.page.worksheet import SheetDesign, lay_out
from mazeprint.messages import Message
from mazeprint.options.book import BookOptions
from mazeprint.render.png import Raster
from mazeprint.units import INCH

_PAPERS = {"a4": "A4", "letter": "US Letter"}
_PREVIEW_PIXELS = 2000
_PAGE_PIXELS = 1500  # the longer side of a page in it: twice what it gets, for smooth lines


@dataclass(frozen=True)
class Pack:
    options: BookOptions
    plan: BookPlan
    planned: Callable[[BookOptions], BookPlan]  # the same mazes, with other options

    @cached_property
    def _tried(self) -> dict[str, BookPlan | InputError]:
        tried: dict[str, BookPlan | InputError] = {}
        for name, options in self._editions_options():
            try:
                tried[name] = plan = self.planned(options)
                list(plan.fits())  # which refuses what is too small to print
            except InputError as error:
                tried[name] = error
        return tried

    def _editions_options(self) -> Iterator[tuple[str, BookOptions]]:
        """For a home printer, so a paperback loses its spine, and has its cover's colour."""
        options, (width, height) = self.options, self.plan.design.binding.setup.paper
        at_home = {
            "binding": "fold" if options.binding == "fold" else "none",
            "landscape": width > height,
            "color": options.color or (options.from_theme or {}).get("cover_color"),
        }
        for paper in _PAPERS:
            for ending, mono in {"": False, "-bw": True}.items():
                if mono or not options.mono:
                    changed = at_home | {"paper": paper, "mono": mono}
                    yield f"book-{paper}{ending}", options.model_copy(update=changed)

    @property
    def editions(self) -> dict[str, BookPlan]:
        """By their files' names."""
        return {name: plan for name, plan in self._tried.items() if isinstance(plan, BookPlan)}

    def notes(self) -> Iterator[Message]:
        for name, error in self._tried.items():
            if isinstance(error, InputError):
                yield Message("pack_lacks_edition", name=f"{name}.pdf", cause=error.cause)

    def preview(self) -> bytes:
        plan = next(iter(self.editions.values()), self.plan)
        raster = Raster(round(_PAGE_PIXELS * INCH / max(plan.design.binding.setup.paper)))
        files = (page_file(plan.page(n), "png", raster) for n in preview.pages_to_show(plan))
        pages = [Artwork(file, "image/png", *Image.open(BytesIO(file)).size) for file in files]
        papers = [name for paper, name in _PAPERS.items() if f"book-{paper}-bw" in self.editions]
        page = preview.preview(plan, pages, " + ".join(papers))
        return page_file(page, "png", Raster(round(_PREVIEW_PIXELS * INCH / preview.SIDE)))


def single_files(plan: BookPlan, dpi: int, place: int) -> dict[str, bytes]:
    """The files of one puzzle, by name, each as `--bare` would draw it."""
    design, puzzle = plan.design, plan.puzzles[place]
    paper = design.binding.setup._replace(may_turn=False, own_margin=None)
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
