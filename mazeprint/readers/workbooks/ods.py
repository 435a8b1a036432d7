"""OpenDocument's .ods workbooks. They store each cell's text as it is shown."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from mazeprint.options.values import MILLIMETRES
from mazeprint.readers.tables import ERROR_VALUE
from mazeprint.readers.workbooks import stored
from mazeprint.readers.workbooks.archive import Archive
from mazeprint.readers.workbooks.stored import Area, Content, Paint, Sheets, StoredSheet, in_script

_CELLS = ("table-cell", "covered-table-cell")
_SPACES = ("s", "tab", "line-break")
_WIDTH = re.compile(rf"([0-9.]+)({'|'.join(MILLIMETRES)})")
_THICKEST_THIN = 0.3  # millimetres
_INHERITED = re.compile("background-color|border(-top|-right|-bottom|-left)?|text-position|display")

Styles = dict[str | None, dict[str, str]]  # each one's properties, with those of its parents


def sheets_in(archive: Archive) -> Sheets:
    styles: Styles = {}
    if "styles.xml" in archive.members:
        for style in archive.elements("styles.xml", "style"):
            _add_style(styles, style)
    sheets: Sheets = {}
    table = _Table(styles)
    for element in archive.elements("content.xml", "style", "table-column", "table-row", "table"):
        if element.tag == "style":
            _add_style(styles, element)
        elif element.tag == "table-column":
            table.add_columns(element)
        elif element.tag == "table-row":
            table.add_rows(element)
        else:
            if styles.get(element.get("style-name"), {}).get("display") != "false":
                sheets[element.get("name", "")] = table.finished
            table = _Table(styles)
    return sheets


class _Table:
    """A sheet that is being read, from the top down."""

    def __init__(self, styles: Styles) -> None:
        self._styles, self._sheet = styles, StoredSheet()
        self._columns: list[tuple[range, Paint]] = []
        self._paints: dict[str, Paint] = {}
        self._height = 0

    def add_columns(self, element: Element) -> None:
        left = self._columns[-1][0].stop if self._columns else 0
        columns = range(left, left + _count(element, "number-columns-repeated"))
        self._columns.append((columns, self._paint(element.get("default-cell-style-name", ""))))
        if element.get("visibility", "visible") != "visible":
            self._sheet.hidden_columns.append(columns)

    def add_rows(self, element: Element) -> None:
        top, left = self._height, 0
        self._height += _count(element, "number-rows-repeated")
        if element.get("visibility", "visible") != "visible":
            self._sheet.hidden_rows.append(range(top, self._height))
        for cell in (cell for cell in element if cell.tag in _CELLS):
            area = Area(top, left, self._height, left + _count(cell, "number-columns-repeated"))
            if cell.tag == "table-cell":
                style = cell.get("style-name", element.get("default-cell-style-name"))
                self._add_cells(cell, area, style)
            left = area.right

    def _add_cells(self, cell: Element, area: Area, style: str | None) -> None:
        if (content := _content(cell, style, self._styles)).value != "":
            self._sheet.contents.append((area, content))
        rows, columns = (_count(cell, f"number-{axis}-spanned") for axis in ("rows", "columns"))
        if rows * columns > 1:
            area = area._replace(bottom=area.top + rows, right=area.left + columns)
            self._sheet.merged.append(area)
        if style:
            self._sheet.paints.append((area, self._paint(style)))

    def _paint(self, style: str) -> Paint:
        if style not in self._paints:
            self._paints[style] = _paint_of(self._styles.get(style, {}))
        return self._paints[style]

    def finished(self) -> StoredSheet:
        """The whole sheet. A cell with no style gets that of its column."""
        self._sheet.paints[:0] = [
            (Area(0, columns.start, self._height, columns.stop), paint)
            for columns, paint in self._columns
        ]
        return self._sheet


def _count(element: Element, name: str) -> int:
    return min(max(int(element.get(name, 1)), 1), stored.LAST_ROW)


def _content(cell: Element, style: str | None, styles: Styles) -> Content:
    paragraphs, script = cell.findall("p"), _script(style, styles)
    if "formula" in cell.attrib and not paragraphs and "value-type" not in cell.attrib:
        return Content(stored.UNCALCULATED, is_error=True)
    if not paragraphs:  # it was written by a program that formats nothing
        text = cell.get("string-value") or cell.get("date-value") or cell.get("boolean-value", "")
        return Content(float(cell.attrib["value"]) if "value" in cell.attrib else text)
    text = "\n".join("".join(_runs(paragraph, script, styles)) for paragraph in paragraphs)
    is_error = cell.get("value-type") == "error" or (
        "formula" in cell.attrib and bool(ERROR_VALUE.fullmatch(text))
    )
    if not text and "value" in cell.attrib:  # its format shows nothing
        return Content(float(cell.attrib["value"]), ";;;")
    return Content(text, is_error=is_error)


def _runs(element: Element, script: str | None, styles: Styles) -> Iterator[str]:
    yield in_script(element.text or "", script)
    for child in element:
        if child.tag in _SPACES:
            yield " "
        elif child.tag != "ruby-text":
            yield from _runs(child, _script(child.get("style-name"), styles, script), styles)
        yield in_script(child.tail or "", script)


def _script(style: str | None, styles: Styles, outer: str | None = None) -> str | None:
    """^, _ or None, from the style's `text-position`: "super", "sub" or a percentage."""
    if not (position := styles.get(style, {}).get("text-position")):
        return outer
    if position.startswith(("sub", "-")):
        return "_"
    return None if position.startswith("0") else "^"


def _add_style(styles: Styles, style: Element) -> None:
    own = {
        name: value
        for part in style
        if part.tag in ("table-cell-properties", "table-properties", "text-properties")
        for name, value in part.items()
        if _INHERITED.fullmatch(name)
    }
    styles[style.attrib["name"]] = styles.get(style.get("parent-style-name"), {}) | own


def _paint_of(style: dict[str, str]) -> Paint:
    color = style.get("background-color", "")
    sides = ("top", "right", "bottom", "left")
    return Paint(
        stored.fill_of(bytes.fromhex(color[1:7])) if color.startswith("#") else None,
        tuple(_line(style.get(f"border-{side}", style.get("border", ""))) for side in sides),
    )


def _line(border: str) -> int:
    if not (width := _WIDTH.search(border)):
        return stored.NO_LINE
    is_thin = float(width[1]) * MILLIMETRES[width[2]] <= _THICKEST_THIN
    return stored.THIN if is_thin else stored.THICK
