"""What is typed or uploaded for a worksheet or a key outlasts other choices, in a real browser."""

from playwright.sync_api import expect

import mazeprint
from tests.pictures import ring_picture
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    settled,
    shown_id,
    speak,
    unfold,
    upload,
)

RECALL = "Bring back a maze by its ID"


def test_a_word_and_a_spelling_list_come_back_with_their_kind(visit):
    page = visit("?level=2&lesson=spell:sun,moon&title=Ours")
    spelling = shown_id(page)
    lessons = page.get_by_role("combobox", name="Lesson")
    lessons.select_option("Addition")
    choose(page, "Maze")
    choose(page, "Word")
    field(page, "Word, name or emoji").fill("O")
    word = shown_id(page)
    choose(page, "Rings")
    assert shown_id(page) != word
    choose(page, "Squares")
    expect(field(page, "Word, name or emoji")).to_have_value("O")
    assert shown_id(page) == word

    choose(page, "Lesson")
    lessons.select_option("Spelling")
    field(page, "Title: Leave out").check()
    field(page, "Title: Leave out").uncheck()
    expect(field(page, "Words to spell")).to_have_value("sun,moon")
    expect(field(page, "Title")).to_have_value("Ours")
    assert shown_id(page) == spelling


def test_a_slip_that_is_taken_back_leaves_the_maze(visit):
    id = mazeprint.generate(level=2, algorithm="prim", seed=1).id
    page = visit(f"?id={id}&style=rounded")
    unfold(page, "More")
    for label, slip in (
        ("Exact size", "4"),
        ("Exact size", "y"),
        ("Bridges, %", "9"),
        (RECALL, "2"),
    ):
        field(page, label).fill(slip)
        assert id not in settled(page)
        field(page, label).clear()
        assert shown_id(page) == id
    expect(page.get_by_role("radio", name="Rounded")).to_be_checked()


def test_an_id_that_waits_for_its_lesson_outlasts_a_kind_and_a_language(visit):
    id = mazeprint.generate(level=1, lesson="times:6", seed=1).id
    page = visit("?level=1")
    unfold(page, "More")
    field(page, RECALL).fill(id)
    expect(alert(page)).to_contain_text("This sheet is a lesson")
    choose(page, "Maze")
    assert shown_id(page) != id
    choose(page, "Lesson")
    speak(page, "fr")
    speak(page, "en")
    page.get_by_role("combobox", name="Lesson").select_option("Multiplication")
    field(page, "Times table").fill("6")
    assert shown_id(page) == id


def test_a_keys_id_and_file_outlast_each_other_and_a_language(visit):
    id, grid = mazeprint.generate(level=1, seed=1).id, b"#####\n#S E#\n#####"
    page = visit("#key")
    field(page, "The sheet’s ID").fill(id)
    choose(page, "Any other maze")
    upload(page, "The maze: Choose", "grid.txt", grid)
    speak(page, "fr")
    key = mazeprint.worksheet(mazeprint.solve(grid), key="only", lang="fr")
    assert downloaded(page, "Télécharger PDF") == key.to_bytes()
    page.get_by_role("radio").first.check()
    assert shown_id(page) == id


def test_two_tabs_keep_their_own_pictures(visit):
    first = visit("?level=2&shape_file=none")
    second = visit("?level=2&shape_file=none", beside=first)
    for page, name in ((first, "one.png"), (second, "two.png")):
        upload(page, "Your own picture", name, ring_picture("solid"))
        settled(page)
    first.reload()
    expect(first.locator(".chip")).to_have_text("one.png×")
