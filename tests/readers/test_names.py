import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

import mazeprint
from mazeprint.options.book import BookOptions
from mazeprint.readers.names import read_children

CLASS = ["Hélène Roy", "Iñigo Muñoz", "Ann Lee"]
LISTS = [
    "Hélène Roy\nIñigo Muñoz\nAnn Lee",
    "Class 3B\n\nHélène Roy\r\n\r\nIñigo  Muñoz \r\nAnn Lee\r\n",
    "1. Hélène Roy\n2. Iñigo Muñoz\n3. Ann Lee\n",
    "NAME\nHélène Roy\nIñigo Muñoz\nAnn Lee\n",
    "Roy, Hélène\nMuñoz, Iñigo\nLee, Ann\n",
    'Student Name,ID\n"Roy, Hélène",1\n"Muñoz, Iñigo",2\n"Lee, Ann",3\n',
    "Last Name,First Name\nRoy,Hélène\nMuñoz,Iñigo\nLee,Ann\nTotal,3\n",
    "Spring term;;\n;;\nNr;Name;Vorname\n1;Roy;Hélène\n2;Muñoz;Iñigo\n;;\n3;Lee;Ann\n",
    "Sunflowers\n\nName\nRoy, Hélène\nMuñoz, Iñigo\nLee, Ann\n",
    "Hélène Roy\0\nIñigo Muñoz\nAnn Lee",
    "sep=;\nNombre;Apellidos\nHélène;Roy\nIñigo;Muñoz\nAnn;Lee\n",
    "Nom\tPrénom\tClasse\nRoy\tHélène\tCE2\nMuñoz\tIñigo\tCE2\nLee\tAnn\tCE2\n",
    "17;Roy, Hélène;h@example.org\n18;Muñoz, Iñigo;i@example.org\n19;Lee, Ann;a@example.org\n",
    "Hélène Roy, Iñigo Muñoz, Ann Lee\n",
]


def read(content, **options):
    Path("class.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_children(BookOptions.read({"names": "class.csv", **options}))[0]


def names(content, **options):
    return [child.name for child in read(content, **options)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", LISTS, ids=range(len(LISTS)))
def test_lists_as_schools_export_them(text, encoding):
    assert names(text.encode(encoding)) == CLASS


@pytest.mark.parametrize("name", ["Hélène", "Muñoz", "Iñigo", "Zoë", "Søren", "Noé"])
def test_a_short_windows_list_survives(name):
    assert names(f"{name}\nBo\n".encode("cp1252")) == [name, "Bo"]


def test_other_code_pages():
    assert names("姓,名\n李,小龍\n王,美玲\n".encode("cp950"), lang="zh-TW") == ["李小龍", "王美玲"]
    assert names("Иван\nОля\n".encode("cp1251"), encoding="Windows-1251") == ["Иван", "Оля"]


def test_own_levels():
    assert [child.level for child in read("name,Level\nAnn,3\nBo,\nCy,10.0\n")] == [3, None, 10]
    with pytest.raises(mazeprint.InputError, match=r"line 3.*level"):
        read("name,level\nAnn,3\nBo,easy\n")


def test_an_ambiguous_column_is_asked_for():
    text = "Ann\tSmith\tRed\nBo\tJones\tBlue\n"
    with pytest.raises(mazeprint.InputError, match=r"1 \(Ann\), 2 \(Smith\).*--name-column"):
        read(text)
    assert names(text, name_column="1+2") == ["Ann Smith", "Bo Jones"]
    assert names("Kid,Parent\nAnn,Cy\nBo,Di\n", name_column="kid") == ["Ann", "Bo"]
    with pytest.raises(mazeprint.InputError, match="no column"):
        read(text, name_column="9")


@pytest.mark.parametrize(
    "content",
    [b"", b"Name\n\n", b"Last Name,First Name,Level\n---\n", b"PK\x03\x04\x00\x00\x81\x8d"],
)
def test_a_list_without_names(content):
    with pytest.raises(mazeprint.InputError, match=r"empty|no names|not text"):
        read(content)


def lines(text):
    return text.replace(" / ", "\n")


def notes(content, **options):
    read(content, **options)
    return " | ".join(read_children(BookOptions.read({"names": "class.csv", **options}))[1])


@pytest.mark.parametrize(
    ("text", "children", "note"),
    [
        ("Ann,Lee / Bo,Chan / Cy,Child / Di,Fox", "Lee Ann|Chan Bo|Child Cy|Fox Di", "4 children"),
        ("Ann / Bo / Kind / Cy", "Ann|Bo|Kind|Cy", "4 children: Ann … Cy"),
        ("Emma 1 / Emma 2 / Liam / Noah / Ola", "Emma 1|Emma 2|Liam|Noah|Ola", "5 children"),
        ("Emma2 / D'Souza / Ola", "Emma2|D'Souza|Ola", "3 children"),
        ("Ann Lee,F / Bo Chan,M", "Ann Lee|Bo Chan", "names from column 1$"),
        ("Emma,S / Emma,J", "Emma S|Emma J", r"column 1 \+ 2"),
        ("Emma,Smith / Liam,Brown", "Smith Emma|Brown Liam", r"--name-column 1\+2"),
        ("1. Roy, Ann / 2. Lee, Bo", "Ann Roy|Bo Lee", "Last, First"),
        ("Name of student / Ann / Bo", "Ann|Bo", "line 1 as headings"),
        ("Pupil's full name / Ann", "Ann", "1 child: Ann"),
        ("Nom de l'élève / Ann", "Ann", "headings"),
        ("名前 / 田中 / 鈴木", "田中|鈴木", r"column 1 \(名前\)"),
        ("Parent name,Child / Cy,Ann", "Ann", r"column 2 \(Child\)"),
        ("First Name,Last Initial / Emma,S / Emma,J", "Emma S|Emma J", r"1 \(First Name\) \+ 2"),
        ("Name,Last Initial / Sam,S / Ann,A", "Sam S|Ann A", "2 children: Sam S, Ann A"),
        ("Name,Colour / Emma,red / Emma,blue", "Emma|Emma", "more than one child is called 'Emma'"),
        (
            "Student,ID,Quiz / ,,Manual / Points Possible,,10 / Date,,9/1 / Ann,7,9 / Points,,9",
            "Ann",
            "left out.*line 2 .*line 3 .*Points Possible.*line 4 .*Date.*line 6 .*Points",
        ),
        ("Date / Points / Ann / Bo / Total: 2", "Ann|Bo", "line 1 .*line 2 .*line 5 "),
        ("Last,First / Date,Masa / Lee,Max", "Masa Date|Max Lee", "2 children"),
        ("1.Ann / 2 Bo / 3 - Cy / (4) Di / • Ed", "Ann|Bo|Cy|Di|Ed", "5 children"),
        ("Ann,2 / Bo,8", "Ann|Bo", "column 2 was not used; .*heading Level"),
        ("Name,Level / Ann,M", "Ann", r"column 2 \(Level\) was not used: it has 'M'"),
        ("Name,Level / Ann,4 / Bo,16 / Cy,28", "Ann|Bo|Cy", "was not used"),
        ("Name,Level / Ann,４", "Ann", r"levels from column 2 \(Level\)"),
        ("Teacher,Mrs Fox / Room,12 / No,Name / 1,Ann / 2,", "Ann", "line 1 .*line 2 .*line 5 "),
        ("Room 12 / Mrs Fox / 3B / Ann / Bo / Cy / Di", "Ann|Bo|Cy|Di", "line 3 .'3B"),
        ("Group 1: / Ann / Group 2: / Bo / Teacher: Mrs Fox / 2 students", "Ann|Bo", "line 6"),
        ("Name,Class / Ann,4A / Class 4B / Name,Class / Bo,4B / Whole Class,2", "Ann|Bo", "line 6"),
        ("Name;Vorname / List;Ann / Gesamt;1", "Ann List", "left out.*Gesamt"),
        ("Room,Name / Room 12,Ann / Room 12,Emma 1", "Ann|Emma 1", "2 children"),
        ("Ann / Red Table / Bo", "Ann|Red Table|Bo", "check that these are children.*Red Table"),
        ("Oak Elementary / Mrs. Fox / 2026-2027 / Ann", "Ann", "line 1 .*line 2 .*line 3 "),
        ("Butterflies / 1. Ann / 2. Bo", "Ann|Bo", "left out.*Butterflies"),
        ("Boys / Bo / Girls / Ann / Group A / A. List", "Bo|Ann|A. List", "line 3 .*line 5 "),
        ("Last Name,First Name,Quiz / Date,,12-Sep-2026 / Lee,Ann,9", "Ann Lee", "line 2 "),
        ("Name,Level / Ann,3 / Bo,n/a", "Ann|Bo", "levels from.*'n/a' gets the class's"),
        ("Name,Level / Ann,3 / Bo,N/A / Cy,- / Di,?", "Ann|Bo|Cy|Di", "levels from column 2"),
        ("Name,Level / Ann,3 / Bo,4 / Class average,3.5", "Ann|Bo", "levels from column 2"),
        ("Name,Mean / Ann,#DIV/0! / Bo,4", "Ann|Bo", "2 children"),
        ("Students / Ann / Bo", "Ann|Bo", "line 1 as headings"),
        ("STT,Họ và tên / 1,Lê An / 2,Võ Bình", "Lê An|Võ Bình", "line 1 as headings"),
        ("Student Name,,Age / First,Last, / Ann,Lee,7", "Ann Lee", "line 2 as headings"),
        ("Primer apellido;Nombre / Ruiz;María", "María Ruiz", "1 child"),
        ("Ann Lee / Chan, Bo / Cy King, Jr. / Di Fox", "Ann Lee|Bo Chan|Cy King Jr.|Di Fox", "4 "),
        ("Name / Ann and Bo", "Ann and Bo", "1 child"),
        ("Sunflowers / Name / Ann", "Ann", "left out.*Sunflowers"),
        ('Name,Notes / Ann,"shy / at first" / Bo,', "Ann|Bo", "2 children"),
        ('Ann / Robert "Bobby" Smith / Cy', 'Ann|Robert "Bobby" Smith|Cy', "3 children"),
    ],
)
def test_what_was_read_is_right_and_is_said(text, children, note):
    assert names(lines(text)) == children.split("|")
    assert re.search(note, notes(lines(text)))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ('Ann Lee / "Bobby Smith / Cy Diaz', "line 2 opens a quotation mark"),
        ('Ann Lee / "Bobby Smith / Cy Diaz"', "line 2 opens a quotation mark"),
        ('Name,Notes / Ann,"shy / Bo,tall / Cy,new', "line 2 opens a quotation mark"),
        ('Name,Notes / Ann,"shy / Bo,tall" / Cy,new', "line 2 opens a quotation mark"),
        ("Cy,Child / Di,Fox", "line 1 .*headings or a child"),
        ("Anna List / Bo Chan / Cy Diaz", "line 1 .*title or a child"),
        ("Ann,Lee / First,Surname / Cy,Diaz", "line 2 .*headings, but line 1 "),
        ("Ann,F / Bo,M", "could be in column"),
        ("Ann,Red / Bo,Red / Cy,Blue / Di,Blue", "could be in column"),
        ("Ann Lee,Bo Chan / Cy Diaz,Di Fox", "could be in column"),
        ("Ann / Bo, Cy, Di / Ed / Flo", "line 2 .*several children"),
        ("Ann Lee / Bo Chan, Cy Diaz / Ed Gray / Flo Hay", "line 2 .*several children"),
        ("First,Last,,First,Last / Ann,Lee,,Bo,Chan", "side by side"),
        ("Ann Lee;Student / Bo Chan;Student / Cy Fox;Teacher", "could be in column"),
        ("Boys,Girls / Bo,Ann / Cy,", "one under the other"),
        ("Ann / Bo / Cy, Di / Ed", "line 3 .*several children"),
        ("1. Ann    3. Cy / 2. Bo    4. Di", "line 1 .*several children"),
        ("Ann & Bo / Cy", "line 1 .*several children"),
        ("Ann,nut allergy / Bo, / Cy,glasses", "could be in column"),
        ("Ann Lee / Bo Chan / Name / Cy Diaz", "line 3 .*headings, but line 1 "),
        ("Sunflowers; / Ann;Lee / Bo;Chan", "line 1 .*title or a child"),
        ("Name / Ann / #N/A / Cy", "line 3 shows the error #N/A"),
        ("#REF! / Ann / Cy", "line 1 shows the error #REF!"),
        ("Name,Level / Ann,#N/A / Bo,#N/A", "line 2 shows the error #N/A"),
        ("Room,Name,Parent / Room 12,Ann,Mrs Lee / Room 12,,Mr Fox", "line 3 .*has no name"),
        ("Name,Notes / Ann,shy / ,tall", "line 3 .*has no name"),
    ],
)
def test_no_child_is_dropped_or_merged_on_a_guess(text, question):
    with pytest.raises(mazeprint.InputError, match=question):
        read(lines(text))


@pytest.mark.parametrize(
    "text",
    [
        "Class 3B / Aiden, Jo / Mia, Christopher / Sam / Sam / Liam (absent)",
        "Aiden, Jo / Mia, Christopher",
        "Ann Lee / Aiden, Jo / Bo Chan",
        "Name / Aiden, Jo / Sam / Liam",
        "Name;Level / Aiden, Jo;3 / Sam;4",
    ],
)
def test_a_line_that_is_turned_round_may_be_two_children(text):
    assert "Jo Aiden" in names(lines(text))
    note = r"\('Aiden, Jo'\) was read as .* one child, 'Jo Aiden'.*put one child on each line"
    assert re.search(note, notes(lines(text)))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('Name,ID / "Roy, Ann",1 / "Lee, Bo",2', {}),
        ("Last,First / Roy,Ann / Lee,Bo", {}),
        ("Roy,Ann / Lee,Bo", {"name_column": "2+1"}),
        ("Ann Lee / Cy King, Jr. / Di Fox", {}),
    ],
)
def test_no_doubt_is_raised_where_there_is_none(text, options):
    assert "two children" not in notes(lines(text), **options)


def test_without_headings_the_first_cure_is_one_name_on_each_line():
    with pytest.raises(mazeprint.InputError, match=r"^name_column: put one name on each line: "):
        read("Aiden, Jo, Mia,\nSam, Liam and Zoe\n")
    with pytest.raises(mazeprint.InputError, match=r"^name_column: the names could be in column"):
        read("Boys,Girls\nBo,Ann\n")


def test_a_gradebooks_own_rows_are_no_children_in_any_column():
    text = "Last Name,First Name,Quiz\nDate,,Sep 3 2026\nPoints,,10\nLi,Bo,7\nFox,Di,9\n"
    assert names(text, name_column="First Name") == ["Bo", "Di"]


def test_the_questions_can_be_answered():
    assert names("Cy,Child\nDi,Fox", name_column="1+2") == ["Cy Child", "Di Fox"]
    assert names("Helper,Child\nDi,Ann", name_column="Child") == ["Ann"]
    assert names("Name\nAnna List\nBo") == ["Anna List", "Bo"]
    assert names("Mentee,Score\nAnn,90", name_column="mentee") == ["Ann"]


@pytest.mark.parametrize("wanted", ["Emma", "liam", "1"])
def test_a_column_chosen_by_a_name_in_it_keeps_that_child(wanted):
    assert names("Emma\tSmith\tRed\nLiam\tBrown\tBlue", name_column=wanted) == ["Emma", "Liam"]


@pytest.mark.parametrize(
    ("name", "encoding", "misread"), [("Łukasz", "cp1250", "£ukasz"), ("José", "mac_roman", "JosŽ")]
)
def test_a_guessed_encoding_is_shown(name, encoding, misread):
    saved = f"Ann\n{name}\nBo\n".encode(encoding)
    assert re.search(f"not Unicode.*{misread}.*--encoding", notes(saved))
    assert names(saved, encoding=encoding)[1] == name
    for clear in (notes(saved, encoding=encoding), notes(f"{name}\nBo"), notes(b"Ann\nBo")):
        assert "Unicode" not in clear


def zipped(members):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    for number, cells in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Class {number}")
        for place, value in cells.items():
            sheet[place] = value
    book.save(file := BytesIO())
    return file.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = "<table:table-row>{}</table:table-row>"
    table = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    content = f'<table:table table:name="A">{table}</table:table>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def test_spreadsheets():
    cells = {
        "B1": "Class 3B",
        "B3": "Name",
        "C3": "Level",
        "B4": "Roy, Hélène",
        "C4": 3.0,
        "B6": "Bo",
    }
    for file in (xlsx(cells), ods([["Name", "Level"], ["Roy, Hélène", "3"], ["Bo"]])):
        assert [(child.name, child.level) for child in read(file)] == [
            ("Hélène Roy", 3),
            ("Bo", None),
        ]
    assert "the sheet 'Class 1', and not 'Class 2'" in notes(xlsx(cells, {"A1": "Cy"}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rb"{\rtf1\ansi Ann\par Bo}", "RTF"),
        (zipped({"word/document.xml": "<w>Ann</w>"}), "word processor"),
        (zipped({"Index/Document.iwa": "Ann"}), "Numbers"),
        (zipped({"class.csv": "Ann"}), "zip archive"),
        (b"%PDF-1.4 Ann", "a PDF"),
        (b"<html><table><tr><td>Ann", "web page"),
        (xlsx({"A1": "Ann"})[:-900], "cannot be read"),
        (xlsx({}), "empty"),
        (xlsx({"A1": "Ann", "Z50000": "x"}), "row 50,000"),
        (b"Ann\n" * 10_001, "10,000 rows"),
        (b"Ann\n\x8d\x8f\x90\n", "--encoding"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        read(content)


def test_the_command_line_says_what_was_read(cli):
    Path("class.csv").write_text("First,Last\nEmma,Smith\nBo,Chan\nJack,Adams\n")
    said = cli("book", "--names", "class.csv", "--level", 1, "--seed", 1).err
    assert said.startswith("3 children: Emma Smith … Jack Adams; names from column 1 (First) + 2")
