"""Workbooks in any format: choosing a sheet, and reading it as it looks."""

from collections.abc import Iterator
from contextlib import contextmanager

from mazeprint.errors import InputError
from mazeprint.messages import Message
from mazeprint.options import values
from mazeprint.readers.workbooks import ods, xls, xlsx
from mazeprint.readers.workbooks.appearance import Sheet, as_it_looks, listed
from mazeprint.readers.workbooks.archive import Archive
from mazeprint.readers.workbooks.stored import Sheets


def read_sheet(
    data: bytes, wanted: str | None, *, painted: bool = False, only_one_will_do: bool = False
) -> Sheet:
    """By its name or number, or else the first that shows anything. Paint counts if `painted`."""
    sheets = _sheets_in(data)
    if only_one_will_do and len(sheets) == 1:
        wanted = None
    names = [_chosen(wanted, list(sheets))] if wanted else list(sheets)
    for place, name in enumerate(names):
        stored = sheets[name]()
        if not painted:
            stored.paints.clear()
        if sheet := as_it_looks(name, stored):
            if others := names[place + 1 :]:
                named = listed(
                    (Message("workbook_sheet", sheet=one) for one in others), len(others)
                )
                sheet.notes.insert(0, Message("workbook_other_sheets", sheet=name, others=named))
            return sheet
    if wanted:
        raise InputError("workbook_sheet_empty", "sheet", sheet=names[0])
    raise InputError("workbook_empty")


@contextmanager
def refusing_damage(field: str | None) -> Iterator[None]:
    """Read a workbook within this. `field` is the option that gave it."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.field or field) from None
    except MemoryError:
        raise
    except Exception as error:  # a damaged file can cause any, here or in a library
        reason = str(error)[:100] or type(error).__name__
        raise InputError("workbook_damaged", field, reason=reason) from None


def _sheets_in(data: bytes) -> Sheets:
    if not data.startswith(b"PK"):
        return xls.sheets_in(data)
    archive = Archive(data)
    if "xl/workbook.bin" in archive.members:
        raise InputError("workbook_binary_format")
    is_excel = "xl/workbook.xml" in archive.members
    return xlsx.sheets_in(archive) if is_excel else ods.sheets_in(archive)


def _chosen(wanted: str, names: list[str]) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {values.line(name).casefold(): name for name in names}
    if wanted.casefold() not in known:
        sheets = (
            Message("workbook_numbered_sheet", number=number, sheet=name)
            for number, name in enumerate(names, 1)
        )
        raise InputError(
            "workbook_no_such_sheet", "sheet", sheet=wanted, sheets=listed(sheets, len(names))
        )
    return known[wanted.casefold()]
