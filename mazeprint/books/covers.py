"""A paperback's cover: what is asked of it, and its file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.jobs.document import page_writer
from mazeprint.layout.book import cover
from mazeprint.layout.book.design import BookDesign
from mazeprint.layout.book.plan import BookPlan
from mazeprint.layout.icons import Artwork
from mazeprint.layout.items import Page
from mazeprint.options.book import BookOptions
from mazeprint.options.output import PRINTED, suffix_of
from mazeprint.readers.artwork import read_artwork
from mazeprint.render.pdf import direct
from mazeprint.render.pdf.about import About
from mazeprint.render.png import Raster
from mazeprint.render.saving import Write

_PICTURE_SIDE = 2600  # pixels: over 300 dpi on the largest trim


class Commission(NamedTuple):
    path: Path
    color: str | None
    picture: Artwork | None


class Cover(NamedTuple):
    path: Path
    page: Page
    lang: str
    notes: list[str]

    def writer(self, raster: Raster, format: str | None = None) -> Write:
        """By default in the format that its name gives."""
        if (format := format or suffix_of(self.path)) == "pdf":
            return partial(direct.write, [self.page], About(self.lang, for_press=True))
        return page_writer(self.page, format, raster)


def commission(options: BookOptions, design: BookDesign) -> Commission | None:
    if not options.cover:
        return None
    if design.binding.kind != "kdp":
        raise InputError("a wrap-around cover is for a paperback; add --binding kdp", "cover")
    if design.key == "only":
        raise InputError(
            "a cover is for the book, and not its keys alone; leave out --key", "cover"
        )
    if suffix_of(options.cover) not in PRINTED:
        raise InputError(
            f"{options.cover} must end in .pdf, or for a preview .png or .svg", "cover"
        )
    picture = None
    if options.cover_picture is not None:
        picture = read_artwork(options.cover_picture, "cover_picture", False, True, _PICTURE_SIDE)
    return Commission(options.cover, options.cover_color or options.color, picture)


def drawn(asked: Commission, plan: BookPlan) -> Cover:
    jacket = cover.jacket_of(plan, asked.color, asked.picture)
    page = cover.cover_page(jacket)
    return Cover(asked.path, page, plan.design.look.lang, list(cover.advice(jacket, page)))
