"""Workbooks in any format: choosing a sheet, and reading it as it looks."""

from collections.abc import Iterator
from contextlib import contextmanager

from mazeprint.errors import InputError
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
            if others := [values.quoted(other) for other in names[place + 1 :]]:
                passed = f"read the sheet {values.quoted(name)}, and not {listed(others)}"
                sheet.notes.insert(0, f"{passed}; for another, give --sheet")
            return sheet
    if wanted:
        raise InputError(f"the sheet {values.quoted(names[0])} is empty; choose another", "sheet")
    raise InputError("the workbook is empty; check that it is the right file")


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
        cause = str(error)[:100] or type(error).__name__
        raise InputError(f"the workbook cannot be read ({cause}); save it as CSV", field) from None


def _sheets_in(data: bytes) -> Sheets:
    if not data.startswith(b"PK"):
        return xls.sheets_in(data)
    archive = Archive(data)
    if "xl/workbook.bin" in archive.members:
        raise InputError("the workbook is in Excel's binary format; save it as .xlsx")
    is_excel = "xl/workbook.xml" in archive.members
    return xlsx.sheets_in(archive) if is_excel else ods.sheets_in(archive)


def _chosen(wanted: str, names: list[str]) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {values.line(name).casefold(): name for name in names}
    if wanted.casefold() not in known:
        there = listed([f"{number} {values.quoted(name)}" for number, name in enumerate(names, 1)])
        raise InputError(f"there is no sheet {values.quoted(wanted)}; they are {there}", "sheet")
    return known[wanted.casefold()]
