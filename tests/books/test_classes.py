"""One run for a whole class: each child's own lesson and name, and a week's pack."""

from pathlib import Path

import pytest

import mazeprint
from tests.ink import texts
from tests.listings import mazes
from tests.pupil import ANIMALS, FILES

CLASS = """First name,Last name,Preferred name,Level,Lesson
Robert,Smith,Bobby,2,add:20
Mary Ann,Jones,,6,fractions:12
Omar,Khan,n/a,8,animals.csv
Li,Wei,,,spell:{first},cat
Zoe,Brown,Zo Brown,3,-
"""


@pytest.fixture
def names():
    Path("school").mkdir()
    Path("school/animals.csv").write_text(FILES["pairs"], "utf-8")
    Path("school/class.csv").write_text(CLASS)
    return Path("school/class.csv")


def along(maze):
    return [maze["labels"][cell] for cell in maze["route"]]


def test_each_child_has_their_own_lesson_and_the_plan_keeps_it(names):
    book = mazeprint.book(names=names, lesson="times:7", seed=1, save_plan="plan.toml")
    robert, mary, omar, li, zoe = map(along, mazes(book))
    assert all("+" in label for label in robert) and all("/" in label for label in mary)
    assert {*omar} <= {*ANIMALS} and "".join(li) == "Licat" and all("×" in label for label in zoe)
    book.save("class.pdf")
    assert mazeprint.book("plan.toml").to_bytes() == Path("class.pdf").read_bytes()
    assert all("/" in label for label in along(mazes(mazeprint.book("plan.toml", reroll=2))[1]))


def test_first_is_the_preferred_name_wherever_name_works(names):
    words = {"title": "{first}'s maze", "instructions": "Go, { First }! ({name})"}
    pages = texts(mazeprint.book(names=names, **words).to_bytes())
    for page, first in zip(pages, ("Bobby", "Mary Ann", "Omar", "Li", "Zo"), strict=False):
        assert f"{first}’s maze Go, {first}!" in page
    assert "(Robert Smith)" in pages[0]
    Path("two.csv").write_text("Name,Nickname\nRobert Smith,Bo\nAnn Lee,\n")
    letters = mazes(mazeprint.book(names="two.csv", message="HI {first}"))[0]
    assert (
        "".join(text for cell in letters["route"] for at, text in letters["letters"] if at == cell)
        == "HIBO"
    )
    id = mazes(mazeprint.book(names="two.csv", shape_text="{first}"))[0]["id"]
    assert mazeprint.generate(id=id, shape_text="Bo").id == id


def test_a_weeks_pack_goes_child_by_child(names):
    week = [
        {"title": "Monday"},
        {"title": "Tuesday", "lesson": "time"},
        {"title": "Friday", "puzzle": "maze"},
    ]
    book = mazeprint.book(names=names, lesson="times:7", section=week, seed=1)
    listed = mazes(book)
    assert [(one["name"], one["section"]) for one in listed[2:4]] == [
        ("Robert Smith", "Friday"),
        ("Mary Ann Jones", "Monday"),
    ]
    assert "+" in along(listed[0])[0] and ":" in along(listed[1])[0] and "labels" not in listed[2]
    assert "Robert Smith · Tuesday" in texts(book.to_bytes())[listed[1]["key_page"] - 1]


@pytest.mark.parametrize("more", [{}, {"keys_per_page": 1}, {"large_print": True}, {"per_page": 2}])
def test_a_childs_level_is_on_the_key_alone(more):
    def book(*levels):
        children = [
            {"name": name, "level": level}
            for name, level in zip(("Ann", "Bo"), levels, strict=True)
        ]
        return mazeprint.book(names=children, seed=1, **more)

    pages, first_key = texts(book(2, 4).to_bytes()), mazes(book(2, 4))[0]["key_page"] - 1
    assert "Level" not in "".join(pages[:first_key])
    assert "Level 2" in (keys := "".join(pages[first_key:])) and "Level 4" in keys


def test_the_footer_may_ask_for_the_level():
    book = mazeprint.book(names=[{"name": "Ann", "level": 2}], footer_text="Group {level}")
    assert "Group 2" in texts(book.to_bytes())[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ann,add:20,2\nBo,tims:7,3", "line 3.*Did you mean times"),
        ("Ann,times:x,2", "line 2.*not a whole number"),
        ("Ann,spell:cat,dog,2", "line 2.*more cells"),
        ("Ann,gone.csv,2", "no file gone.csv"),
        ("Ann,../outside.csv,2", "no file ../outside.csv in the class list's folder"),
    ],
)
def test_a_doubtful_lesson_is_refused_with_its_line(names, rows, cause):
    Path("outside.csv").write_text(FILES["pairs"], "utf-8")
    names.write_text(f"Name,Lesson,Level\n{rows}\n")
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.book(names=names)


def test_a_column_of_school_periods_is_left_with_a_note(names):
    names.write_text("Name,Lesson\nAnn Lee,Period 3\nBo Park,Period 4\n")
    book = mazeprint.book(names=names)
    assert "labels" not in mazes(book)[0] and any("is not used" in note for note in book.notes)


def test_a_plan_of_board_0_with_a_hyphen_in_a_name_can_be_rerolled():
    plan = Path(__file__).parents[1] / "frozen/saved/hyphen-class.toml"
    old, new = (mazes(mazeprint.book(plan, reroll=numbers))[0] for numbers in (None, 1))
    assert old["id"] != new["id"] and "".join(along(old)) == "".join(along(new)) == "AnneLise"
