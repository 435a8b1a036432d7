"""Excel's .xlsx workbooks."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from xlrd.formatting import excel_default_palette_b8

from mazeprint.errors import InputError
from mazeprint.readers.workbooks import stored
from mazeprint.readers.workbooks.archive import Archive
from mazeprint.readers.workbooks.stored import (
    Area,
    Content,
    Paint,
    Sheets,
    StoredSheet,
    format_numbered,
    in_script,
    serial_of,
)

_TRUE = ("1", "true")
_SCRIPTS = {"superscript": "^", "subscript": "_"}
_LINES = {"none": stored.NO_LINE} | dict.fromkeys(("thin", "hair", "dotted"), stored.THIN)
# A theme's colours, in the order in which cells number them, and as Office has them.
_THEME = {
    **{"lt1": "FFFFFF", "dk1": "000000", "lt2": "E7E6E6", "dk2": "44546A"},
    **{"accent1": "4472C4", "accent2": "ED7D31", "accent3": "A5A5A5", "accent4": "FFC000"},
    **{"accent5": "5B9BD5", "accent6": "70AD47", "hlink": "0563C1", "folHlink": "954F72"},
}
_PALETTE = [bytes(rgb).hex() for rgb in (*excel_default_palette_b8[:8], *excel_default_palette_b8)]
_SYSTEM_COLORS = ["000000", "FFFFFF"]  # numbered after the palette
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([1-9][0-9]{0,6})")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")

Palettes = dict[str, list[str]]


class _Style(NamedTuple):
    format: str = stored.GENERAL
    script: str | None = None
    paint: Paint = stored.UNPAINTED


class _Workbook(NamedTuple):
    """What all the sheets of a workbook share."""

    archive: Archive
    strings: list[str]
    styles: list[_Style]
    from_1904: bool
    is_stale: bool  # the program that wrote it left its formulas for Excel to calculate


def sheets_in(archive: Archive) -> Sheets:
    members, kinds = {}, {}
    for link in archive.elements("xl/_rels/workbook.xml.rels", "Relationship"):
        member = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]
        kind = posixpath.basename(link.attrib["Type"])
        if member in archive.members:
            members[kind, link.attrib["Id"]] = kinds[kind] = member

    def elements(kind: str, name: str) -> Iterator[Element]:
        return archive.elements(kinds[kind], name) if kind in kinds else iter(())

    root = next(archive.elements("xl/workbook.xml", "workbook"))
    theme = _theme_colors(next(elements("theme", "clrScheme"), Element("clrScheme")))
    book = _Workbook(
        archive,
        [_text(string) for string in elements("sharedStrings", "si")],
        _styles(next(elements("styles", "styleSheet"), Element("styleSheet")), theme),
        _attribute(root, "workbookPr", "date1904") in _TRUE,
        _attribute(root, "calcPr", "fullCalcOnLoad") in _TRUE,
    )
    return {
        sheet.attrib["name"]: partial(_sheet, book, member)
        for sheet in root.iterfind("sheets/sheet")
        if sheet.get("state", "visible") == "visible"
        and (member := members.get(("worksheet", sheet.attrib["id"]), ""))
    }


def _attribute(parent: Element, path: str, name: str) -> str:
    child = parent.find(path)
    return "" if child is None else child.get(name, "")


def _sheet(book: _Workbook, member: str) -> StoredSheet:
    sheet, row = StoredSheet(), -1
    for element in book.archive.elements(member, "col", "row", "mergeCell"):
        if element.tag == "col":
            _add_columns(sheet, element, book)
        elif element.tag == "row":
            row = int(element.get("r", row + 2)) - 1
            _add_row(sheet, row, element, book)
        else:
            corners = element.attrib["ref"].split(":")
            (top, left), (bottom, right) = _position(corners[0]), _position(corners[-1])
            sheet.merged.append(Area(top, left, bottom + 1, right + 1))
    return sheet


def _add_columns(sheet: StoredSheet, element: Element, book: _Workbook) -> None:
    left, right = int(element.attrib["min"]) - 1, int(element.attrib["max"])
    if element.get("hidden") in _TRUE or element.get("width") == "0":
        sheet.hidden_columns.append(range(left, right))
    paint = book.styles[int(element.get("style", 0))].paint
    sheet.paints.append((Area(0, left, stored.LAST_ROW, right), paint))


def _add_row(sheet: StoredSheet, row: int, element: Element, book: _Workbook) -> None:
    if element.get("hidden") in _TRUE or element.get("ht") == "0":
        sheet.hidden_rows.append(range(row, row + 1))
    if element.get("customFormat") in _TRUE:
        paint = book.styles[int(element.get("s", 0))].paint
        sheet.paints.append((Area(row, 0, row + 1, stored.LAST_COLUMN), paint))
    column = -1
    for cell in element.iterfind("c"):
        column = _position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        area, style = Area(row, column, row + 1, column + 1), book.styles[int(cell.get("s", 0))]
        sheet.paints.append((area, style.paint))
        if (content := _content(cell, style, book)).value != "":
            sheet.contents.append((area, content))


def _position(address: str) -> tuple[int, int]:
    if not (found := _ADDRESS.fullmatch(address.upper())):
        raise InputError("workbook_bad_address", address=address[:20])
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def _content(cell: Element, style: _Style, book: _Workbook) -> Content:
    kind, value = cell.get("t", "n"), cell.findtext("v")
    if (string := cell.find("is")) is not None:
        return Content(_text(string, style.script))
    # Some programs write a 0 for each result that they lack. Only text can be empty.
    is_missing = not value and (kind != "str" or value is None or book.is_stale)
    if cell.find("f") is not None and (is_missing or (book.is_stale and value == "0")):
        return Content(stored.UNCALCULATED, is_error=True)
    if not value:
        return stored.EMPTY
    if kind in ("n", "d"):
        number = float(value) if kind == "n" else serial_of(value)
        return Content(number, style.format, from_1904=book.from_1904 and kind == "n")
    if kind == "b":
        return Content("TRUE" if value in _TRUE else "FALSE")
    if kind == "e":
        return Content(value, is_error=True)
    return Content(in_script(book.strings[int(value)] if kind == "s" else value, style.script))


def _text(string: Element, script: str | None = None) -> str:
    """A string's text, without the phonetic guides that Japanese sheets keep beside it."""
    runs = [(string.findtext("t", ""), script)] + [
        (run.findtext("t", ""), _SCRIPTS.get(_attribute(run, "rPr/vertAlign", "val")))
        for run in string.findall("r")
    ]
    text = "".join(in_script(*run) for run in runs)
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def _theme_colors(scheme: Element) -> list[str]:
    return [
        _attribute(scheme, f"{name}/srgbClr", "val")
        or _attribute(scheme, f"{name}/sysClr", "lastClr")
        or usual
        for name, usual in _THEME.items()
    ]


def _styles(root: Element, theme: list[str]) -> list[_Style]:
    palette = [color.attrib["rgb"] for color in root.iterfind("colors/indexedColors/*")]
    palettes = {"theme": theme, "indexed": palette + (_PALETTE + _SYSTEM_COLORS)[len(palette) :]}
    codes = {int(f.attrib["numFmtId"]): f.attrib["formatCode"] for f in root.iterfind("numFmts/*")}
    scripts = [_SCRIPTS.get(_attribute(f, "vertAlign", "val")) for f in root.iterfind("fonts/*")]
    fills = [_fill(fill, palettes) for fill in root.iterfind("fills/*")] or [None]
    borders = [_borders(border) for border in root.iterfind("borders/*")] or [Paint().borders]
    return [
        _Style(
            format_numbered(int(style.get("numFmtId", 0)), codes),
            (scripts or [None])[int(style.get("fontId", 0))],
            Paint(fills[int(style.get("fillId", 0))], borders[int(style.get("borderId", 0))]),
        )
        for style in root.iterfind("cellXfs/xf")
    ] or [_Style()]


def _borders(border: Element) -> tuple[int, ...]:
    lines = (_attribute(border, side, "style") for side in ("top", "right", "bottom", "left"))
    return tuple(_LINES.get(line or "none", stored.THICK) for line in lines)


def _fill(fill: Element, palettes: Palettes) -> str | None:
    color = fill.find("gradientFill/stop/color")
    if color is None:
        if _attribute(fill, "patternFill", "patternType") in ("", "none"):
            return None
        color = next(fill.iterfind("patternFill/fgColor"), Element("fgColor"))
    tint = float(color.get("tint", 0))
    towards = 255 if tint > 0 else 0
    channels = bytes.fromhex(_hex(color, palettes)[-6:])  # after any alpha
    return stored.fill_of(bytes(round(c + abs(tint) * (towards - c)) for c in channels))


def _hex(color: Element, palettes: Palettes) -> str:
    """The colour as hexadecimal digits, or black if it is not known."""
    for kind, palette in palettes.items():
        if int(color.get(kind, len(palette))) < len(palette):
            return palette[int(color.attrib[kind])]
    return color.get("rgb", "000000")
