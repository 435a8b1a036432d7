"""Class sets in which each child's maze is their own name."""

import json

import numpy as np
import pypdfium2
import pytest

import mazeprint
from tests.ink import page_sizes_mm, texts

CHILDREN = [
    {"name": "Alexandria", "level": 1},
    {"name": "Emma", "level": 4},
    {"name": "محمد", "level": 4},
]


@pytest.fixture(scope="module")
def book():
    return mazeprint.book(names=CHILDREN, shape_text="{name}", title="{name}'s maze", seed=1)


def mazes_of(book):
    return json.loads(book.to_bytes("json"))["mazes"]


def test_each_child_has_their_name_or_initial_at_their_level(book):
    mazes = mazes_of(book)
    assert [maze["stats"]["level"] for maze in mazes] == [1, 4, 4]
    for maze, text in zip(mazes, ("A", "Emma", "محمد"), strict=True):
        assert mazeprint.generate(id=maze["id"], shape_text=text).cells == maze["cells"]
    assert [note for note in book.notes if "initial" in note] == [
        "the maze fills the initial for Alexandria, because the whole name needs a larger maze"
    ]


def test_the_pages_turn_and_are_titled_for_the_child(book):
    pdf = book.to_bytes()
    assert np.diff(page_sizes_mm(pdf)[0]) < 0
    assert "Emma’s maze" in texts(pdf)[1]
    assert "{name}" not in "".join(texts(pdf))


def test_a_name_in_another_script_does_not_turn_the_title_round(book):
    page = pypdfium2.PdfDocument(book.to_bytes())[2].get_textpage()
    left, *_ = page.get_charbox(page.search("s maze").get_next()[0])
    right = page.get_charbox(page.search("s maze").get_next()[0] + 5)[2]
    assert left + right > page.page.get_width()  # the name is to the left of these words


def test_a_plan_brings_back_names_and_initials():
    first = mazeprint.book(names=CHILDREN[:2], shape_text="{name}", save_plan="plan.toml")
    first.save("first.pdf")
    assert mazes_of(mazeprint.book("plan.toml")) == mazes_of(first)


def test_outside_a_class_set_the_braces_are_explained():
    assert "class set" in mazeprint.generate(shape_text="{name}", size=60, seed=1).notes[-1]
    assert "class set" in mazeprint.worksheet(mazeprint.generate(), title="{Name}").notes[-1]
    assert "class set" in mazeprint.book(count=1, seed=1, instructions="Go, {name}").notes[-1]


def test_the_whole_name_finds_the_key_of_an_initial(book):
    printed = mazes_of(book)[0]
    maze = mazeprint.generate(id=printed["id"], shape_text="Alexandria Jones")
    assert (maze.route, maze.notes) == (printed["route"], ("this maze fills the initial, A",))
    with pytest.raises(mazeprint.InputError, match="not the shape that the ID was made from"):
        mazeprint.generate(id=printed["id"], shape_text="Christopher Jones")


def test_pages_of_initials_stay_upright():
    book = mazeprint.book(names=["Emma", "Noah"], level=1, shape_text="{ Name }", seed=1)
    assert np.diff(page_sizes_mm(book.to_bytes())[0]) > 0
    assert "initial for Emma, Noah" in " ".join(book.notes)


def test_a_shared_page_and_a_title_page_name_no_one_child():
    words = {"title": "Go, {NAME}!", "instructions": "Help {name} home"}
    book = mazeprint.book(names=["Ann", "Bo", "Cy"], level=1, per_page=2, title_page=True, **words)
    title_page, shared, alone = [text for text in texts(book.to_bytes()) if text.strip()][:3]
    assert title_page.startswith("Mazes")
    assert "Go, Ann!" in shared and "Go, Bo!" in shared and "Find your way" in shared
    assert "Go, Cy!" in alone and "Help Cy home" in alone
    assert "usual instructions" in book.notes[-1]


def test_a_class_outnumbers_the_easiest_mazes_of_a_shape():
    names = [{"name": f"Child {letter}"} for letter in "ABCDEFGHIJKL"]
    book = mazeprint.book(names=names, level=1, shape_text="🦕", seed=2)
    mazes = mazes_of(book)
    assert len({json.dumps(maze["passages"]) for maze in mazes}) == len(names)
    assert {maze["stats"]["level"] for maze in mazes} == {1, 2}
    assert "too few different mazes at level 1" in " ".join(book.notes)
