"""The column of a class list that gives each child a puzzle of their own, such as a lesson."""

import os
from pathlib import Path
from typing import Any

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options.kinds import Column, Kind
from mazeprint.puzzles import KINDS
from mazeprint.readers.files import is_within
from mazeprint.readers.name_rows import heading_type, is_blank
from mazeprint.readers.tables import Row

Given = dict[str, Any]
_UNKNOWN = ("value_not_one_of", "value_misspelled")  # as "Period 3" is, under "Lesson"


def own_puzzles(
    header: Row | None, rows: list[Row], folder: Path | None
) -> tuple[list[Given], list[Message]]:
    """Each row's options, and a note. A column of unknown words is about something else."""
    none: list[Given] = [{} for _ in rows]
    headings = list(map(heading_type, header.fields)) if header else []
    kind = next((kind for kind in KINDS if kind.name in headings), None)
    if not (header and kind and kind.column):
        return none, []
    column = headings.index(kind.name)
    cells = [_cell(row, header, column) for row in rows]
    own, faults = {}, []
    for row, cell in zip(rows, cells, strict=True):
        if cell not in own and not is_blank(cell):
            try:
                own[cell] = _options(cell, kind, kind.column, folder)
            except InputError as error:
                where = Message("names_in_line", line=row.line, option=kind.name)
                faults.append(InputError(error.cause.at(where), "names"))
    if faults and (own or any(fault.code not in _UNKNOWN for fault in faults)):
        raise faults[0]
    heading = header.field(column)
    if faults:
        return none, [Message("names_puzzles_unread", heading=heading, cause=faults[0].cause)]
    note = Message("names_own_puzzles", heading=heading, count=sum(cell in own for cell in cells))
    return [own.get(cell, {}) for cell in cells], [note] if own else []


def _cell(row: Row, header: Row, column: int) -> str:
    """A list that was typed by hand may have no quotation marks round spell:cat,dog."""
    row.check([column], "names")
    if not any(header.fields[column + 1 :]):
        return ",".join(filter(None, row.fields[column:]))
    if len(row.fields) > len(header.fields):
        raise InputError("names_row_too_wide", "names", row=row)
    return row.field(column)


def _options(cell: str, kind: Kind, column: Column, folder: Path | None) -> Given:
    """A file that it names lies in the list's folder, since a list may come from anyone."""
    given = kind.options.read(column.options(cell)).given()
    for name, path in given.items():
        if isinstance(path, Path):
            if not folder or not (
                is_within(folder / path, folder) and os.path.isfile(folder / path)
            ):
                raise InputError("names_file_not_beside", path=path)
            given[name] = folder / path
    return given
