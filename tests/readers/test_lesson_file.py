from io import BytesIO

import pytest
from openpyxl import Workbook

import mazeprint

ROWS = [[f"{n} × ½?", f"{n / 2:g}", f"{n * 2}", "é"] for n in range(1, 13)]
HEAD = ["question", "right", "wrong", "wrong"]


def table(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(
            [float(cell) if cell[0].isdigit() and "?" not in cell else cell for cell in row]
        )
    book.save(file := BytesIO())
    return file.getvalue()


def made(data, **more):
    return mazeprint.generate(
        lesson_file=data if isinstance(data, bytes) else data.encode(), seed=1, **more
    )


CLEAN = made(table([HEAD, *ROWS]))


@pytest.mark.parametrize(
    "data",
    [
        table([HEAD, *ROWS], ";", "\r\n").encode("cp1252"),
        table([HEAD, *ROWS], "\t").encode("utf-16"),
        table([["Halves"], [], ["Question ", " RIGHT", "Wrong 1", "Wrong 2"], [""] * 4, *ROWS]),
        table(
            [
                ["No.", "Incorrect", "Question", "Answer", "Wrong B"],
                *([str(n), r[3], *r[:3]] for n, r in enumerate(ROWS)),
            ]
        ),
        table([HEAD, *ROWS[::-1], HEAD, ROWS[0]]),
        workbook([["Halves"], HEAD, *ROWS]),
        table([HEAD, ["---"] * 4, *ROWS]).replace(" ", "\u00a0"),
    ],
    ids=[
        "windows",
        "unicode text",
        "title",
        "other columns",
        "reordered",
        "xlsx",
        "from a web page",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_sheet(data):
    maze = made(data)
    assert (maze.id, maze.labels, maze.answers) == (CLEAN.id, CLEAN.labels, CLEAN.answers)
    assert "12 questions" in maze.notes[0] and "3 × ½?" in maze.labels


def test_signs_are_items_and_columns_may_be_of_any_length():
    maze = made("right,wrong\n>,<\n,=\n", level=1)
    assert {maze.labels[cell] for cell in maze.route} == {">"} and set(maze.labels) == set("<=>")


def test_a_file_that_is_not_unicode_is_read_in_the_pages_language():
    data = "right,wrong\nはしる,ねこです\n".encode("cp932")
    for how in ({"lang": "ja"}, {"encoding": "shift_jis"}):
        assert set(made(data, **how).labels) == {"はしる", "ねこです"}
    assert "by their length alone" in made(data, lang="ja").notes[-1]


def test_two_thousand_rows_and_no_more():
    rows = [[f"Q{n}", f"R{n}", f"W{n}"] for n in range(2001)]
    assert len(set(made(table([HEAD[:3], *rows[:2000]]), level=10).labels)) == 24
    with pytest.raises(mazeprint.InputError, match="limit is 2,000"):
        made(table([HEAD[:3], *rows]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (table(ROWS), "no line has the headings"),
        (table([HEAD, *ROWS[:11]]), "too few questions: it has 11"),
        (table([HEAD, *ROWS, ["Why?", "a", "b", "a"]]), "line 14.*'a' as both right and wrong"),
        (table([HEAD, *ROWS, ["Why?", "", "b"]]), "line 14.*nothing under right"),
        (table([HEAD, *ROWS, [ROWS[0][0], "9", "b"]]), "line 14.*same question on line 2"),
        (table([HEAD, *ROWS, ["Yes", " or no?", "a", "b", "c"]]), "line 14.*more cells"),
        ("right,wrong\nrun,cat\nsit,run\n", "'run' is right on line 2 and wrong on line 3"),
        (table([["sum", *HEAD[1:]], *ROWS]), "column 1 may hold questions"),
        ("right,wrong\nrun,\n", "nothing under wrong"),
        (b"%PDF-1.4", "the file is a PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_doubtful_file_is_refused_with_its_line(data, cause):
    with pytest.raises(mazeprint.InputError, match=f"lesson_file: .*{cause}"):
        made(data)


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#WERT!", "#¿NOMBRE?", "Err:502", "########"])
def test_an_error_value_is_no_answer(error):
    with pytest.raises(mazeprint.InputError, match="line 14 shows the error"):
        made(table([HEAD, *ROWS, ["Why?", error, "b"]]))
    unused = [[*HEAD, "Score"], *([*row, error] for row in ROWS)]
    assert made(table(unused)).id == CLEAN.id


@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS, ["Total", "39", "156", ""]],
        [*ROWS[:6], ["TOTAL:", "10.5"], *ROWS[6:], ["Summe", "", "", ""]],
    ],
)
def test_a_total_is_no_question(rows):
    maze = made(table([HEAD, *rows]))
    assert maze.id == CLEAN.id and "as a total" in maze.notes[1]


def test_a_total_may_be_a_question():
    assert "13 questions" in made(table([HEAD, *ROWS, ["total", "sum", "part"]])).notes[0]
    assert "13 questions" in made(table([HEAD, ["Total", "39", "156"], *ROWS])).notes[0]
