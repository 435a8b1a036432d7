"""Scenes, their heroes, and lessons on a worksheet, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazeprint
from mazeprint.frozen.ids import from_id
from tests.ink import texts
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    paste,
    pick,
    press,
    preview,
    query_of,
    settled,
    shown_id,
    unfold,
    upload,
    workbook,
)

WORDS = [("perro", "dog"), ("gato", "cat"), ("vaca", "cow"), ("oso", "bear"), ("pez", "fish")]


def test_it_opens_on_a_scene_whose_story_follows_its_hero_with_a_plain_maze_one_click_away(visit):
    page = visit(menus={"usual": {"level": 2}})
    assert from_id(shown_id(page)).scene == "meadow"
    choose(page, "Farm")
    farm = shown_id(page)
    pick(page, "Hero", "🐷")
    assert "Hungry pig Help the pig find the apple" in texts(pdf := downloaded(page))[0]
    assert is_printed(preview(page), pdf) and ids_in(pdf) == [farm]
    hero = field(page, "Hero").locator("img")
    assert hero.evaluate("img => img.decode().then(() => img.naturalWidth)") > 0

    pick(page, "Goal", "🎻")
    unfold(page, "More")
    pick(page, "Beside the roads: + Add", "🌻")
    own = {"start_icon": "🐷", "finish_icon": "🎻", "scenery": "🌻"}
    sheet = mazeprint.worksheet(mazeprint.generate(id=farm), **own).to_bytes()
    assert downloaded(page) == sheet and "apple" not in texts(sheet)[0]
    assert downloaded(visit(page.url)) == sheet

    choose(page, "Plain")
    assert from_id(shown_id(page)).scene is None
    choose(page, "Scene")
    assert shown_id(page) == farm


def test_a_scene_limits_the_other_controls_and_comes_back_by_its_id(visit):
    page = visit("?level=9&grid=triangle&style=rounded")
    choose(page, "Scene")
    query = query_of(page)
    assert query["level"] == "7" and not {"grid", "style"} & query.keys()
    page = visit(f"?id={mazeprint.generate(scene='snow', level=1, seed=1).id}")
    expect(page.get_by_role("radio", name="Snow")).to_be_checked()
    press(page, "Another maze")
    assert from_id(shown_id(page)).scene == "snow"


def test_a_pictures_sentence_goes_with_its_icons_and_comes_back_with_them(visit):
    page = visit("?level=4")
    choose(page, "Picture")
    assert "Long ears Help the hedgehog" in texts(downloaded(page))[0]
    pick(page, "Start icon", "🐙")
    said = texts(downloaded(page))[0]
    assert "Long ears" in said and "hedgehog" not in said
    pick(page, "Start icon", "🦔")
    assert "Help the hedgehog" in texts(downloaded(page))[0]


def test_sums_are_mixed_and_wrong_items_are_listed_with_no_syntax(visit):
    page = visit("?level=2&lesson=add:10")
    press(page, "+ Mix in another")
    field(page, "Lesson 2").select_option("Multiplication")
    field(page, "Times table").fill("3")
    maze = mazeprint.generate(id=shown_id(page), lesson="add:10+times:3")
    assert downloaded(page) == mazeprint.worksheet(maze).to_bytes()
    page.reload()
    press(page, "Remove Addition")
    assert query_of(page)["lesson"] == "times:3"

    page.get_by_role("combobox", name="Lesson").select_option("Find a letter or a word")
    field(page, "Wrong ones, if you wish").fill("q,z")
    labels = mazeprint.generate(id=shown_id(page), lesson="find:b wrong:q,z").labels
    assert set(labels) == {"b", "q", "z"}


def test_questions_are_pasted_typed_kept_and_saved(visit):
    page = visit("?level=2&lesson=time")
    press(page, "Type or paste questions")
    expect(alert(page)).to_contain_text("at least six questions")
    paste(field(page, "Question 2"), "Question\tAnswer\r\n" + "\r\n".join(map("\t".join, WORDS)))
    expect(field(page, "Answer 2")).to_have_value("dog")
    field(page, "Question 7").fill('el "pato"')
    expect(alert(page)).to_contain_text("Line 7")
    field(page, "Answer 7").fill("duck, drake")
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf) and "perro" in texts(pdf)[0] and "drake" in texts(pdf)[0]

    page.reload()
    expect(field(page, "Answer 7")).to_have_value("duck, drake")
    assert downloaded(page) == pdf
    Path("saved.csv").write_bytes(downloaded(page, "Save the table"))
    maze = mazeprint.generate(id=shown_id(page), lesson_file="saved.csv")
    assert mazeprint.worksheet(maze).to_bytes() == pdf

    paste(field(page, "Question 8"), "uno - one\ndos - two")
    expect(field(page, "Answer 9")).to_have_value("two")
    press(page, "Back to the other lessons")
    assert "Follow the boxes" in texts(downloaded(page))[0]


def test_a_pasted_quiz_keeps_its_wrong_answers_and_a_lone_column_is_taken_as_it_is(visit):
    page = visit("?level=2&lesson=time")
    press(page, "Type or paste questions")
    rows = [f"{n}\t{word}?\tx\t{right}\ty\tB" for n, (word, right) in enumerate(WORDS, 1)]
    paste(field(page, "Question 2"), "\n".join(["No.\tQuestion\tA\tB\tC\tAnswer", *rows]))
    cells = page.locator(".questions tbody tr").first.locator("input")
    expect(cells).to_have_count(4)
    assert [one.input_value() for one in cells.all()] == ["perro?", "dog", "x", "y"]
    paste(field(page, "Question 7"), "Unit 2, at last\nten")
    expect(field(page, "Question 7")).to_have_value("Unit 2, at last")
    paste(field(page, "Answer 7"), "a - b\nc - d")
    expect(field(page, "Answer 8")).to_have_value("c - d")


@pytest.mark.parametrize(
    "text",
    [
        "Español\tInglés\nperro\tdog\ngato\tcat",
        "1. perro - dog\n2. gato - cat",
        "• perro: dog\n• gato: cat",
        "1\tperro\tdog\n2\tgato\tcat",
    ],
)
def test_pasted_questions_are_read_as_a_file_is(client, text):
    reply = client.post("/api/questions.json", files={"file": text.encode()})
    assert reply.json() == {"rows": [["perro", "dog"], ["gato", "cat"]]}


def test_a_typed_id_drops_the_last_pictures_words_and_shows_its_own_picture(visit):
    page = visit("?level=4")
    choose(page, "Picture")
    settled(page)
    unfold(page, "More")
    maze = mazeprint.generate(shape_text="🐟", level=4, seed=1)
    field(page, "Bring back a maze by its ID").fill(maze.id)
    expect(page.get_by_role("radio", name="Picture", exact=True)).to_be_checked()
    assert downloaded(page) == mazeprint.worksheet(maze).to_bytes()
    press(page, "Another maze")
    assert shown_id(page) != maze.id and query_of(page)["shape_text"] == "🐟"


def test_a_word_is_not_taken_for_a_picture(visit):
    page = visit("?level=2&scene=farm")
    field(page, "Hero").click()
    (other := field(page, "Or any other emoji")).fill("cat")
    other.press("Enter")
    assert "“cat”" in other.evaluate("input => input.validationMessage")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_typed_questions_take_only_one_place_among_the_files_that_are_kept(visit):
    page = visit("?level=2&lesson=time")
    press(page, "Type or paste questions")
    paste(field(page, "Question 2"), "\n".join(map("\t".join, [*WORDS, ("pato", "d")])))
    expect(field(page, "Answer 7")).to_have_value("d")
    for letter in "uck":
        settled(page)
        field(page, "Answer 7").press(letter)
    settled(page)
    files = "import('./static/common/store.js').then(({kept}) => kept('sheet files'))"
    assert len(page.evaluate(files)) == 1


def test_a_workbooks_sheet_is_chosen_and_is_in_the_link(visit):
    page = visit("?level=2&lesson=time")
    file = workbook(Spelling=[["sun"], ["moon"]], Spanish=[*WORDS, ("pato", "duck")])
    upload(page, "Your own lesson", "lessons.xlsx", file)
    field(page, "Sheet of the workbook").select_option("Spanish")
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf) and "perro" in texts(pdf)[0]
    page.reload()
    expect(field(page, "Sheet of the workbook")).to_have_value("Spanish")
    assert downloaded(page) == pdf
