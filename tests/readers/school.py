"""A teacher's workbook, with a sheet for each thing that changes how a table looks.

The copies beside this file were saved by LibreOffice. After a change here, make them again:

    python -m tests.readers.school
"""

import subprocess
from datetime import date, time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Border, Color, Font, PatternFill, Side

HERE = Path(__file__).parent
COPIES = ("xlsx", "xls", "ods")


def scripted(before, script, text, after=""):
    return CellRichText(
        *filter(None, (before, TextBlock(InlineFont(vertAlign=script), text), after))
    )


FORMATTED = {
    "300%": (3, "0%"),
    "12.5%": (0.125, "0.0%"),
    "$15.00": (15, '"$"#,##0.00'),
    "£2.68": (2.675, "[$£-809]#,##0.00"),
    "1,234,567": (1234567, "#,##0"),
    "1 1/2": (1.5, "# ?/?"),
    "3/4": (0.75, "# ?/?"),
    "2:30 PM": (time(14, 30), "h:mm AM/PM"),
    "09:05": (time(9, 5), "hh:mm"),
    "04/03/2026": (date(2026, 3, 4), "dd/mm/yyyy"),
    "4 March 2026": (date(2026, 3, 4), "d mmmm yyyy"),
    "0.3": (0.1 + 0.2, "General"),
    "123456789012": (123456789012, "General"),
    "007": (7, "000"),
    "0 cm": (0, '0" cm"'),
    "3²": (scripted("3", "superscript", "2"), "General"),
    "H₂O": (scripted("H", "subscript", "2", "O"), "General"),
    "10⁻³ m": (scripted("10", "superscript", "-3", " m"), "General"),
    "2^(0.5)": (scripted("2", "superscript", "0.5"), "General"),
}
# Row 3 and column D are hidden, and C2:C3 of what shows is one cell.
MAZE = ["####.###", "#S#....#", "........", "#.#..#.#", "#....#F#", "########"]
ROUTE = [[1, 1], [2, 1], [3, 1], [3, 2], [3, 3], [2, 3], [1, 3], [1, 4], [1, 5], [2, 5], [3, 5]]


def _sheet(book, name, rows, merged=""):
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)
    for area in merged.split():
        sheet.merge_cells(area)
    return sheet


def _class(book):
    rows = [
        ["Class 3B"],
        ["Name", "Name", "Level", "Marks"],
        [None, None, None, "Reading", "Sums"],
        ["Ava", "Not Ava", 3, "#DIV/0!"],
        ["Ben", "Not Ben"],
        ["Cleo", "Not Cleo"],
        ["Dev", "Not Dev", 5],
        [None, None, None, "resit"],
    ]
    sheet = _sheet(book, "Class 3B", rows, "A1:E1 A2:A3 C2:C3 D2:E2 C4:C6 A7:A8")
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["B"].hidden = True


def _formats(book):
    sheet = _sheet(book, "Formats", [["right", "wrong"]])
    for row, (value, format) in enumerate(FORMATTED.values(), 2):
        sheet.cell(row, 1, value).number_format = format
    sheet["B2"], sheet["B2"].font = "2", Font(vertAlign="superscript")


def _quiz(book):
    rows = [
        ["Question", "Right", "Wrong answers"],
        *([f"{n} + 1", n + 1, n, 0] for n in range(1, 13)),
    ]
    _sheet(book, "Quiz", [*rows, [None, None, 99]], "C1:D1 A13:A14 B13:B14")


def _fills(book):
    colors = {"#": Color(theme=1), "S": Color(theme=6), "F": Color(theme=5)}
    sheet = _sheet(book, "Fills", [], "C2:C4")
    for row, line in enumerate(MAZE, 1):
        for col, square in enumerate(line, 1):
            if square in colors and (row, col) != (4, 3):
                sheet.cell(row, col).fill = PatternFill("solid", colors[square])
    sheet.cell(1, 4).fill = sheet.cell(1, 5).fill = PatternFill("solid", colors["#"])
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["D"].hidden = True


def _values(book):
    rows = [[{"#": 1, ".": 0}.get(square, square) for square in line] for line in MAZE]
    sheet = _sheet(book, "Values", [["Maze"], *rows], "A1:H1 C3:C5")
    sheet["E2"] = 1
    for cell in (cell for row in sheet["A2:H7"] for cell in row if cell.value in (0, 1)):
        cell.number_format = ";;;"
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["D"].hidden = True


def _borders(book):
    """Ruled thinly all over, with one thick wall between the start and the finish."""
    sheet = _sheet(book, "Borders", [["S", "F"]])
    for row in range(1, 4):
        for col in range(1, 4):
            walls = {"top": row == 1, "bottom": row == 3, "left": col == 1}
            walls["right"] = col == 3 or (col, row) == (1, 1)
            walls["left"] |= (col, row) == (2, 1)
            lines = {side: Side("thick" if wall else "thin") for side, wall in walls.items()}
            sheet.cell(row, col).border = Border(**lines)


def _whole_columns(book):
    """Its inner wall is a painted column, with one cell rubbed out."""
    sheet, black = _sheet(book, "Columns", []), PatternFill("solid", "000000")
    for letter in "ACE":
        sheet.column_dimensions[letter].fill = black
    for address in ("B1", "D1", "B5", "D5"):
        sheet[address].fill = black
    sheet["B2"], sheet["D2"], sheet["C4"].fill = "S", "F", PatternFill("solid", "FFFFFF")


def school():
    book = Workbook()
    book.active.title, book.active["A1"], book.active.sheet_state = "Old", "Gone", "hidden"
    for add in (_class, _formats, _quiz, _fills, _values, _borders, _whole_columns):
        add(book)
    _sheet(book, "Errors", [["Name"], ["Ann"], ["=NA()"], ["Cy"]])
    _sheet(book, "Formulas", [["Name"], ["Ann"], ['="Bo"&" Chan"'], ['=""']])
    book.active = 1
    book.save(file := BytesIO())
    return file.getvalue()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        (source := Path(folder, "school.xlsx")).write_bytes(school())
        for suffix in COPIES:
            converting = ["--headless", "--convert-to", suffix, "--outdir", HERE, source]
            subprocess.run(["soffice", *converting], check=True)
