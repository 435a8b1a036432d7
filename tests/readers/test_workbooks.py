"""A workbook is read as it looks, in every format."""

import json
import re
import struct
from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import mazeprint
from mazeprint.options.book import BookOptions
from mazeprint.puzzles.lesson.file import read_lesson_file
from mazeprint.readers.names import read_children
from mazeprint.readers.tables import ReadOptions
from tests.limits import memory_cap
from tests.readers.school import COPIES, FORMATTED, HERE, ROUTE, school
from tests.readers.test_names import xlsx

SAVED = {suffix: (HERE / f"school.{suffix}").read_bytes() for suffix in COPIES}
BOOKS = {"openpyxl": school(), **SAVED}
each_format = pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)


def children(book, **options):
    Path("class").write_bytes(book)
    found, notes = read_children(BookOptions.read({"names": "class", **options}))
    return [(child.name, child.level) for child in found], " ".join(notes)


def lesson(book, **how):
    return read_lesson_file(book, ReadOptions(**how))


@each_format
def test_a_class_list_without_what_is_hidden_and_with_merged_cells(book):
    found, notes = children(book)
    assert found == [("Ava", 3), ("Cleo", 3), ("Dev", 5)]
    assert "hidden row 5" in notes and "hidden column B" in notes and "Old" not in notes


@each_format
def test_a_cell_has_the_text_that_it_shows(book):
    read, _ = lesson(book, sheet="formats")
    assert (set(read.items), read.wrong) == (set(FORMATTED), ("²",))


@each_format
def test_merged_cells_in_a_lesson(book):
    questions = lesson(book, sheet="Quiz")[0].questions
    assert len(questions) == 12
    assert ("12 + 1", "13", ("0", "12", "99")) in questions


@each_format
@pytest.mark.parametrize(
    ("sheet", "route"),
    [
        ("Fills", ROUTE),
        ("Values", ROUTE),
        ("Borders", [[0, 0], [1, 0], [1, 1], [0, 1]]),
        ("Columns", [[1, 1], [2, 1], [3, 1], [3, 2], [3, 3], [2, 3], [1, 3]]),
    ],
)
def test_a_maze_as_it_looks(book, sheet, route):
    solution = mazeprint.solve(book, sheet=sheet)
    assert solution.positions == route
    assert ("hidden column D" in " ".join(solution.notes)) == (route is ROUTE)


@pytest.mark.parametrize("suffix", COPIES)
def test_a_formula_is_its_result_and_an_error_is_refused_by_its_cell(suffix):
    assert children(SAVED[suffix], sheet="Formulas")[0] == [("Ann", None), ("Bo Chan", None)]
    with pytest.raises(mazeprint.InputError, match=r"^names: cell A3 shows the error #N/A"):
        children(SAVED[suffix], sheet="Errors")
    with pytest.raises(mazeprint.InputError, match=r"^cell A3 shows the error"):
        mazeprint.solve(SAVED[suffix], sheet="Errors")


def edited(book, member, pattern, replacement):
    with ZipFile(BytesIO(book)) as old, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            content, count = re.subn(pattern, lambda _: replacement, old.read(name), count=1)
            assert count or name != member
            new.writestr(name, content if name == member else old.read(name))
    return file.getvalue()


def in_sheet(pattern, replacement, cells=None):
    book = xlsx(cells or {"A1": "Name", "A2": "Ann", "A3": "=B3"})
    return edited(book, "xl/worksheets/sheet2.xml", pattern, replacement)


def open_document(rows):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(ZipInfo("mimetype"), "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f'<table name="S">{rows}</table>')
    return file.getvalue()


def repeated(rows, columns, text="x", more=""):
    cell = f'<table-cell number-columns-repeated="{columns}" {more}><p>{text}</p></table-cell>'
    return f'<table-row number-rows-repeated="{rows}">{cell}</table-row>'


@pytest.mark.parametrize(
    "book",
    [
        in_sheet(b"<v ?/>", b"<v/>"),
        in_sheet(b"<v ?/>", b"<v>0</v>"),
        open_document(repeated(2, 1, "Ann") + '<table-row><table-cell formula="B3"/></table-row>'),
    ],
    ids=["no result", "a nought", "ods"],
)
def test_an_uncalculated_formula_is_refused_by_its_cell(book):
    with pytest.raises(mazeprint.InputError, match="cell A3 has a formula that was never calc"):
        children(book)


def test_reading_aids_and_escapes_are_no_part_of_a_name():
    string = "<is><t>山田_x0020_花子</t><rPh><t>ヤマダ</t></rPh></is>".encode()
    assert children(in_sheet(b"<is>.*?</is>", string, {"A1": "x"}))[0] == [("山田 花子", None)]


def test_the_sheet_is_chosen_by_name_or_number():
    book = xlsx({"A1": "Ann"}, {"A1": "Bo"})  # after an empty one
    assert "'Class 1', and not 'Class 2'; for another, give --sheet" in children(book)[1]
    for sheet in ("class 2", 3, "3"):
        assert children(book, sheet=sheet) == ([("Bo", None)], "1 child: Bo")
    with pytest.raises(mazeprint.InputError, match=r"^sheet: .* 1 'Sheet', 2 'Class 1', 3 'Cl"):
        children(book, sheet=4)
    with pytest.raises(mazeprint.InputError, match=r"^sheet: the sheet 'Sheet' is empty"):
        children(book, sheet=1)
    with pytest.raises(mazeprint.InputError, match=r"^sheet: only a workbook has sheets"):
        mazeprint.solve(b"#.#\n#.#", sheet=1)


def test_a_lessons_sheet_is_given_again_for_its_key(cli):
    Path("school.ods").write_bytes(SAVED["ods"])
    maze = mazeprint.generate(lesson_file="school.ods", sheet="Quiz", seed=1)
    cli("key", maze.id, "--lesson-file", "school.ods", "--sheet", 3, "-o", "key.json")
    assert json.loads(Path("key.json").read_text("utf-8"))["labels"] == maze.labels


def numbers(*cells):
    book = Workbook()
    book.active.append(["right", "wrong"])
    for row, (value, format) in enumerate(cells, 2):
        book.active.cell(row, 1, value).number_format = format
    book.active["B2"] = "no"
    book.save(file := BytesIO())
    return file.getvalue()


REGIONAL = numbers((1234.5, "#,##0.00"), (date(2026, 3, 4), "mm-dd-yy"))  # Excel's short date


@pytest.mark.parametrize(
    ("lang", "items"),
    [
        ("en", ("1,234.50", "4 Mar 2026")),
        ("de", ("04.03.2026", "1.234,50")),
        ("fr", ("04/03/2026", "1 234,50")),
        ("es", ("04/03/2026", "1,234.50")),
        ("pt", ("04/03/2026", "1.234,50")),
        ("ja", ("1,234.50", "2026/3/4")),
    ],
)
def test_what_a_workbook_leaves_to_its_region_follows_the_language(lang, items):
    read, notes = lesson(REGIONAL, lang=lang)
    assert read.items == items
    assert "does not store how its region writes that" in notes[1]
    maze = mazeprint.generate(lesson_file=REGIONAL, lang=lang, level=1, seed=1)
    assert mazeprint.generate(id=maze.id, lesson_file=REGIONAL).labels == maze.labels


def test_a_month_is_not_named_in_the_wrong_language():
    with pytest.raises(mazeprint.InputError, match="cell A2 names a month or a day; save"):
        lesson(numbers((date(2026, 3, 4), "d mmmm")), lang="de")


def test_dates_that_count_from_1904():
    book = edited(
        numbers((1, "yyyy-mm-dd")), "xl/workbook.xml", b"<workbookPr", b'<workbookPr date1904="1"'
    )
    assert lesson(book)[0].items == ("1904-01-02",)


def looped_xls():
    """The first of its short sectors leads back to itself."""
    book = bytearray(SAVED["xls"])
    (table,) = struct.unpack_from("<i", book, 60)
    struct.pack_into("<ii", book, 512 * (table + 1), 1, 1)
    return bytes(book)


LAUGHS = b'<!DOCTYPE a [<!ENTITY b "' + b"b" * 999 + b'">]><worksheet'
WIDE_MERGE = b'</sheetData><mergeCells><mergeCell ref="A2:Z30000"/></mergeCells>'
TINY = {
    "reaches row 1,048,576": lambda: xlsx({"A1": "Ann", "Z1048576": "x"}),
    "reaches row 1,000,000": lambda: open_document(repeated(1_000_000, 60)),
    "20,000,000 characters": lambda: open_document(repeated(9000, 100, "x" * 30_000)),
    "characters; copy": lambda: open_document(
        repeated(1, 1, "x" * 3_000_000, 'number-rows-spanned="9000"')
    ),
    "XML elements": lambda: in_sheet(b"<row", b"<a/>" * 4_000_000 + b"<row"),
    "XML entities": lambda: in_sheet(b"<worksheet", LAUGHS),
    "cells overlap": lambda: in_sheet(
        b"</sheetData>", WIDE_MERGE.replace(b"/>", b"/>" + WIDE_MERGE[24:-13] * 99)
    ),
    "in a circle": looped_xls,
}


@pytest.mark.slow
@pytest.mark.parametrize("cause", TINY)
def test_a_tiny_workbook_cannot_ask_for_much(cause, run):
    Path("tiny").write_bytes(book := TINY[cause]())
    assert len(book) < 50_000
    assert cause in run("book", "--names", "tiny", status=2, preexec_fn=memory_cap(200)).err


def test_paint_and_merges_to_the_edge_of_the_sheet_cost_nothing():
    merge = b'</sheetData><mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>'
    assert children(in_sheet(b"</sheetData>", merge, {"A1": "Ann"}))[0] == [("Ann", None)]
    blank = repeated(1_048_000, 16_384, "", 'style-name="black"')
    assert children(open_document(repeated(1, 1, "Ann") + blank))[0] == [("Ann", None)]


@settings(max_examples=150)
@given(st.sampled_from(COPIES), st.data())
def test_a_damaged_workbook_is_read_or_refused(suffix, data):
    book = bytearray(SAVED[suffix])
    for _ in range(3):
        book[data.draw(st.integers(0, len(book) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert len(mazeprint.solve(bytes(book), sheet="Borders").positions) > 1
    except mazeprint.MazeprintError as error:
        assert "; " in str(error)  # a cause, and a cure


def test_a_books_class_list_and_lessons_each_have_their_sheet():
    Path("school.xlsx").write_bytes(SAVED["xlsx"])
    Path("one.xlsx").write_bytes(numbers((1, "0%")))
    Path("b.toml").write_text(
        'names = "school.xlsx"\nsheet = "Formulas"\nlevel = 1\n'
        '[[section]]\nlesson_file = "school.xlsx"\nsheet = "Quiz"\n'
        '[[section]]\nlesson_file = "one.xlsx"\n[[section]]\n'
    )
    made = mazeprint.book("b.toml", save_plan="plan.toml").to_bytes("json")
    quiz, percent, _ = (maze for maze in json.loads(made)["mazes"] if maze["name"] == "Bo Chan")
    assert "12 + 1" in quiz["labels"] and "100%" in percent["labels"]
    again = mazeprint.book("plan.toml")
    assert again.to_bytes("json") == made
    assert Path("plan.toml").read_text("utf-8").count("sheet") == 2
