"""What `worksheet` and `book` return: something that can be written in several formats."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import chain
from operator import methodcaller
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Protocol

from mazeprint.errors import InputError
from mazeprint.layout.items import Page
from mazeprint.messages import Message
from mazeprint.options.output import format_of
from mazeprint.render.png import Raster, write_png
from mazeprint.render.saving import Write, check_target, save_all
from mazeprint.render.svg import to_svg, write_svg

# Told what is under way, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


class Part(NamedTuple):
    """One of a document's files."""

    ending: str  # what follows the name asked for, as in NAME-key.svg
    write: Write


class Plan(Protocol):
    """A worksheet or a book, as plain data that can be pickled."""

    def __len__(self) -> int:
        """Its number of pages."""

    def page(self, number: int) -> Page:
        """Any one page, from 1."""

    def parts(self, format: str, progress: Progress) -> Iterator[Part]:
        """Its files, the main one first."""


def no_progress(_work: str, _done: int, _total: int) -> None:
    pass


class Document:
    """A worksheet or a book. Pages are drawn as they are written.

    `path` is where it is saved by default. `notes` holds any warnings and advice.
    """

    def __init__(
        self,
        path: Path,
        plan: Plan,
        notes: Iterable[Message],
        inputs: Iterable[Path],
        companions: Iterable[tuple[Path, Write]] = (),
        progress: Progress = no_progress,
        on_pack: Callable[[], Iterable[Message]] = tuple,
        uncut: Plan | None = None,
    ) -> None:
        self.path = path
        self.notes: tuple[Message, ...] = tuple(notes)
        self._path_refusal: InputError | None = None  # if a book file's own choice is not allowed
        self._own_notes = self.notes
        self._plan, self._inputs, self._progress = plan, list(inputs), progress
        self._companions, self._on_pack = list(companions), on_pack
        self._uncut = uncut or plan  # a poster before it is tiled over its sheets

    def save(
        self, path: str | PathLike[str] | None = None, format: str | None = None
    ) -> list[Path]:
        """Write the format that the suffix names, and return the paths written.

        Existing files are replaced all at once, or not at all.
        """
        if path is None and self._path_refusal:
            raise self._path_refusal
        usual = self.path.with_suffix(f".{format_of(None, format)}") if format else self.path
        target = usual if path is None else Path(path)
        check_target(target, self._inputs)
        parts = self._plan.parts(format_of(target, format), self._progress)
        files = ((target.with_stem(target.stem + ending), write) for ending, write in parts)
        written = save_all(chain(files, self._companions), self._inputs)
        self.notes = (
            *self._notes_in(format_of(target, format)),
            *_about_leftovers(target, written),
        )
        return written

    def to_bytes(self, format: str = "pdf") -> bytes:
        """The file that `save` would give the name itself; a key in its own file is left out.

        As SVG or PNG, a poster is one picture.
        """
        format = format_of(None, format)
        plan = self._plan if format == "pdf" else self._uncut
        ending, write = next(plan.parts(format, self._progress))
        if ending:
            raise InputError("book_pages_need_names", "format", format=format)
        write(file := BytesIO())
        save_all(self._companions, self._inputs)
        self.notes = self._notes_in(format)
        return file.getvalue()

    def _notes_in(self, format: str) -> tuple[Message, ...]:
        return *self._own_notes, *(self._on_pack() if format == "zip" else ())

    def __repr__(self) -> str:
        return f"<Document {self.path.stem}>"

    def _repr_svg_(self) -> str:
        return to_svg(self._plan.page(1)).decode()


def _about_leftovers(target: Path, written: list[Path]) -> Iterator[Message]:
    """Pages and keys under the same name that an earlier, longer document left."""
    has_pages = target not in written
    ending = "(-key)?-[0-9]{3,}" if has_pages else "-key"
    name = re.compile(re.escape(target.stem) + ending + re.escape(target.suffix))
    with suppress(OSError):  # a folder that can be written to need not show what it holds
        alike = {file for file in os.listdir(target.parent) if name.fullmatch(file)}
        old = sorted(alike - {path.name for path in written})
        if len(old) > 1:
            yield Message("files_left_over", first=old[0], more=len(old) - 1, last=old[-1])
        elif old:
            yield Message("file_left_over", first=old[0])


def page_writer(page: Page, format: str, raster: Raster) -> Write:
    """A writer for SVG or PNG, which hold one page."""
    return partial(write_png, page, raster) if format == "png" else partial(write_svg, page)


def page_file(page: Page, format: str, raster: Raster) -> bytes:
    page_writer(page, format, raster)(file := BytesIO())
    return file.getvalue()


def writer_of(content: bytes) -> Write:
    return methodcaller("write", content)
