from io import BytesIO
from itertools import pairwise
from pathlib import Path

import pytest
from openpyxl import Workbook
from PIL import Image

import mazeprint
from tests.pupil import ANIMALS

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
    labels = made(table([HEAD[:3], *rows[:2000]]), level=10).labels
    assert len(set(labels)) == len(labels) > 12
    with pytest.raises(mazeprint.InputError, match="limit is 2,000"):
        made(table([HEAD[:3], *rows]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (table(ROWS), "no line has the headings"),
        (table([HEAD, *ROWS[:5]]), "too few questions: it has 5"),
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


PAIRS = [list(pair) for pair in ANIMALS.items()]
CLEAN_PAIRS = made(table(PAIRS))


@pytest.mark.parametrize(
    "data",
    [
        table([["Spanish", "English"], *PAIRS]),
        table([["Bicho", "Beastie"], *PAIRS], ";", "\r\n").encode("cp1252"),
        table([["Unit 3"], [], ["term", "definition"], *PAIRS[::-1]]),
        table([["Week 3", "Mrs Fox"], ["Word", "Meaning"], *PAIRS]),
        table([["No.", "Question", "Answer", "Notes"], *(["1", *pair, "x"] for pair in PAIRS)]),
        table([[str(n), *pair] for n, pair in enumerate(PAIRS, 1)]),
        table([["#separator:tab"], ["#html:false"], *PAIRS], "\t"),
        table(PAIRS, " - "),
        table([["Term", "Definition"], *PAIRS], ",", ";"),
        table(PAIRS, ",", ";"),
        table(
            [
                ["#html:true"],
                ["#tags column:3"],
                *([a, f"<b>{b}</b>&nbsp;", "zoo"] for a, b in PAIRS),
            ],
            "\t",
        ),
        table([["Spanish", "English", "Unit"], *([*pair, "3"] for pair in PAIRS)]),
        table([["Animals"], *([f"{n}. {a}", b] for n, (a, b) in enumerate(PAIRS, 1))], " = "),
        workbook([["Español", "Inglés"], *PAIRS]),
    ],
    ids=[
        *("languages", "unknown headings", "title", "title of two cells", "more columns"),
        *(
            "numbered",
            "flashcards",
            "dashes",
            "one line with headings",
            "one line",
            "tags",
            "a third column",
            "typed",
            "xlsx",
        ),
    ],
)
def test_two_columns_under_any_headings_or_none(data):
    maze = made(data)
    assert (maze.id, maze.labels, maze.answers) == (
        CLEAN_PAIRS.id,
        CLEAN_PAIRS.labels,
        CLEAN_PAIRS.answers,
    )
    assert "8 questions" in maze.notes[0] and {*maze.labels} == {*ANIMALS}


@pytest.mark.parametrize(
    "rows",
    [
        [["lunes", "Monday"], *PAIRS],
        [["animal", "animal"], *PAIRS][::-1],
        [*PAIRS[:4], ["right", "wrong"], *PAIRS[4:]],
        [*PAIRS[:4], ["question", "answer"], *PAIRS[4:]],
    ],
)
def test_a_pair_is_not_taken_for_headings(rows):
    assert "9 questions" in made(table(rows)).notes[0]


def test_a_heading_and_its_opposite_are_right_and_wrong():
    maze = made("Nouns,Not nouns\ndog,run\ntable,quickly\nriver,under\n", level=2)
    assert {maze.labels[cell] for cell in maze.route} == {"dog", "table", "river"}


def test_six_rows_are_all_asked_on_the_way():
    for seed in range(8):
        maze = mazeprint.generate(lesson_file=table(PAIRS[:6]).encode(), seed=seed)
        assert len({maze.labels[cell] for cell in maze.route}) == 6


@pytest.mark.parametrize(
    "groups",
    [
        [[("grande", "big, large"), ("enorme", "Large"), ("vasto", "the large (very)")]],
        [[("banco", "bank"), ("banco", "bench")]],
        [[("1/4 + 1/4", "1/2"), ("half", "0.5"), ("one in two", "50%"), ("two quarters", "2/4")]],
        [[("six", "2 x 3"), ("seis", "6")], [("eight", "2^3"), ("ocho", "8")]],
    ],
)
def test_a_wrong_answer_from_another_row_is_never_also_right(groups):
    rows = [*(pair for group in groups for pair in group), *PAIRS[:4]]
    for seed in range(12):
        maze = mazeprint.generate(lesson_file=table(rows, "\t").encode(), seed=seed)
        for group in groups:
            questions, rights = zip(*group, strict=True)
            for cell in (cell for cell, text in enumerate(maze.labels) if text in questions):
                out = [text for at, _, text in maze.answers if at == cell]
                assert sum(text in rights for text in out) == (cell != maze.exit)


@pytest.mark.parametrize(
    ("head", "told"),
    [
        (
            [
                "Question - max 120 characters",
                *(f"Answer {n} - max 75" for n in "123"),
                "Correct answer(s) - choose one",
            ],
            "2",
        ),
        (["Question Text", "Option 1", "Option 2", "Option 3", "Correct Answer"], "2"),
        (["question", "A", "B", "C", "answer"], "B"),
    ],
)
def test_a_quiz_sites_choices(head, told):
    rows = [[asked, wrong, right, other, told] for asked, right, wrong, other in ROWS]
    maze = made(table([["Quiz template"], head, *rows]))
    assert (maze.id, maze.answers) == (CLEAN.id, CLEAN.answers)
    with pytest.raises(mazeprint.InputError, match="line 2 gives '7' as its right answer"):
        made(table([head, [*rows[0][:4], "7"], *rows[1:]]))


@pytest.mark.parametrize(
    "typed", ["Tricky\n1. said\n2. ice cream\n3. come\n", "said, ice cream, come"]
)
def test_a_spelling_list_may_be_numbered_or_on_one_line(typed):
    maze = made(typed)
    assert "".join(maze.labels[cell] for cell in maze.route) == "saidicecreamcome"


def test_a_quiz_may_tell_its_right_answers_by_their_text():
    head = ["question", "A", "B", "C", "correct"]
    rows = [[f"{n}+0", "3", "9", str(n), str(n)] for n in (1, 2, 4, 5, 6, 7)]
    maze = made(table([head, *rows]))
    assert maze.labels[maze.exit] == f"{maze.last_answer}+0"
    assert all([a, b, maze.labels[a][0]] in maze.answers for a, b in pairwise(maze.route))
    with pytest.raises(mazeprint.InputError, match="the choices themselves or their numbers"):
        made(table([head, *rows[:2]]))


def test_a_colon_in_every_question_does_not_part_it():
    rows = [[f"Solve: {n}x = {n * n}", str(n)] for n in range(2, 9)]
    assert {*made(table(rows)).labels} == {question for question, _ in rows}


@pytest.mark.parametrize(
    "above",
    ["", "Words\n", "Week 5 spelling\n\n", "List 3:\n", "Red group\n", "Spellings\nName: ____\n"],
)
def test_one_column_is_a_spelling_list(above):
    maze = made(f"{above}home\ndon't\nfriend\nwell-known\n")
    assert "".join(maze.labels[cell] for cell in maze.route) == "homedon'tfriendwell-known"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*PAIRS, ["toro", ""]], "line 9.*needs a question and its answer"),
        ([*PAIRS[:2], *([word, ""] for word, _ in PAIRS[2:])], "line 3.*needs a question"),
        ([["Spanish", "English"]], "too few questions: it has 0"),
        ([["Spanish", "English"], *(["", word] for _, word in PAIRS)], "line 2.*needs a question"),
        ([*PAIRS, ["toro", "bull", " ox"]], "line 9.*more cells"),
        ([[word, "noun"] for word in ANIMALS], "no other row has an answer that is wrong"),
        ([*PAIRS, ["toro", "bull.png"]], "line 9.*not in the lesson's folder"),
        ([*PAIRS, ["toro", "../bull.png"]], "line 9.*outside the lesson's folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_list_is_refused(rows, cause):
    Image.new("L", (9, 9)).save("bull.png")
    Path("list").mkdir()
    (file := Path("list/a.csv")).write_text(table(rows), "utf-8")
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.generate(lesson_file=file)
