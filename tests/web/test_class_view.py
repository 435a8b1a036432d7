"""Changing a class in the list of its names, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazeprint
from tests.ink import texts
from tests.web.browsing import (
    children,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    paste,
    plan_of,
    press,
    settled,
    thumbnail,
    unfold,
    upload,
    workbook,
)


@pytest.fixture
def page(visit):
    page = visit("#book", menus={"usual": {"count": 1, "levels": "2", "level": 2}})
    unfold(page, "For a class")
    return page


def test_groups_are_set_beside_the_names(page):
    field(page, "Names").fill("Ann\nBo\nCy")
    before = ids_in(downloaded(page))
    field(page, "Ann: Lesson").select_option("Choose…")
    field(page.get_by_role("dialog"), "Numbers up to").fill("10")
    press(page, "Use")
    field(page, "Bo: Lesson").select_option("Addition 10")
    field(page, "Bo: Level").select_option("4")
    settled(page)
    page.reload()
    pdf = downloaded(page)
    assert ["Answer the question" in text for text in texts(pdf)[:3]] == [True, True, False]
    assert ids_in(pdf)[2] == before[2] and is_printed(thumbnail(page, "Page 2"), pdf, 1)
    assert plan_of(page)["names"][1] == {"name": "Bo", "level": 4, "lesson": "add:10"}


def test_a_child_is_added_to_an_uploaded_class_and_another_is_renamed(page):
    field(page, "Title").fill("For {first}")
    file = workbook(Staff=[["Name"], ["Ms Roy"]], Pupils=[["Name"], ["Ann Lee"], ["Bo Wu"]])
    upload(page, "Upload a class list", "school.xlsx", file)
    field(page, "Sheet of the workbook").select_option("Pupils")
    assert children(page) == ["Ann Lee", "Bo Wu"]
    before = ids_in(downloaded(page))
    field(page, "Ann Lee: Name").fill("Anna Lee")
    press(page, "+ Add a child")
    page.keyboard.type("Cy")
    assert children(page) == ["Anna Lee", "Bo Wu", "Cy"]
    pdf = downloaded(page)
    assert ids_in(pdf)[:2] == before and is_printed(thumbnail(page, "Page 3"), pdf, 2)
    assert "For Anna" in texts(pdf)[0] and "For Cy" in texts(pdf)[2]
    press(page, "Remove Cy")
    assert ids_in(downloaded(page)) == before


def test_a_maze_of_a_name_follows_a_new_name(page):
    press(page, "+ Add a child")
    page.keyboard.type("O")
    unfold(page, "Kind of maze")
    choose(page, "Word")
    press(page, "Use each child’s name")
    settled(page)
    field(page, "New child: Name").fill("D")
    (id,) = ids_in(downloaded(page))
    assert mazeprint.generate(id=id, shape_text="D").id == id


def test_typed_questions_are_saved_with_the_plan(page):
    unfold(page, "Kind of maze")
    choose(page, "Lesson")
    press(page, "Type or paste questions")
    paste(field(page, "Question 2"), "\n".join(f"{n} x {n} = {n * n}" for n in range(2, 9)))
    pdf, saved = downloaded(page), []
    page.on("download", lambda file: saved.append(file))
    with page.expect_download(lambda _: len(saved) == 2):
        press(page, "Save the plan")
    for file in saved:
        file.save_as(file.suggested_filename)
    assert mazeprint.book(next(Path().glob("*.toml"))).to_bytes() == pdf
    page.reload()
    unfold(page, "Kind of maze")
    expect(field(page, "Answer 8")).to_have_value("64")
