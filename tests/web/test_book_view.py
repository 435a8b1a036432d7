"""The Book view, in a real browser."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazeprint
from mazeprint.frozen.ids import from_id
from mazeprint.readers.themes import read_theme
from tests.ink import page_sizes_mm, texts
from tests.pictures import ring_picture
from tests.web.browsing import (
    alert,
    children,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    notes,
    pinned,
    plan_of,
    press,
    settled,
    shown_ids,
    thumbnail,
    unfold,
    upload,
)

SAVED = Path(__file__).parents[1] / "frozen/saved"
# The drafts that were read from a browser's storage have each file's own name in its place.
STORE = """async ([draft, bytes]) => {
    const { keep } = await import("./static/common/store.js");
    for (const [name, own] of Object.entries(draft.files))
        draft.files[name] = new File([new Uint8Array(bytes)], own);
    await keep("book", draft);
}"""


@pytest.fixture
def page(visit):
    """With a small book to begin with."""
    return visit("#book", menus={"usual": {"count": 1, "levels": "2"}})


def open_plan(page, *files):
    field(page, "Open a plan").set_input_files(files)
    expect(page.get_by_text("These mazes are from a plan").first).to_be_visible()


def test_a_paperback_is_shown_measured_and_downloaded(page):
    field(page, "Number of mazes").fill("4")
    choose(page, "Variety")
    choose(page, "KDP paperback")
    field(page, "Trim size").select_option("6 × 9 in")
    field(page, "Paper and ink").select_option("Black on cream")
    expect(alert(page)).to_contain_text("Number of mazesKDP needs at least 24 pages")
    field(page, "Number of mazes").fill("17")
    assert settled(page).replace("\xa0", " ") == "17 mazes · 24 pages · spine 0.060 in (1.5 mm)"
    assert page.get_by_alt_text("Page 19", exact=True).get_attribute("src") is None

    interior, cover = downloaded(page), downloaded(page, "Cover PDF")
    assert page_sizes_mm(interior) == [pytest.approx((152.4, 228.6), abs=0.01)] * 24
    assert page_sizes_mm(cover) == [pytest.approx((12.31 * 25.4, 9.25 * 25.4), abs=0.01)]
    assert "Variety Mazes" in texts(interior)[0]
    assert is_printed(thumbnail(page, "Cover"), cover)
    assert is_printed(thumbnail(page, "Page 19"), interior, 18)


def test_a_swap_lasts_through_edits_a_reload_and_a_plan(page):
    field(page, "Number of mazes").fill("2")
    field(page, "First level").select_option("1")
    press(page, "+ Add a section")
    second = page.get_by_role("group", name="Section 2")
    field(second, "Section title").fill("Round")
    field(second, "Number of mazes").fill("many")
    expect(field(second, "Number of mazes")).to_have_accessible_description(
        "“many” is not a whole number."
    )
    field(second, "Number of mazes").fill("1")
    unfold(second, "Kind of maze")
    choose(second, "Rings")
    before = ids_in(downloaded(page))
    page.get_by_role("button", name="Swap maze 2").press("Enter")
    swapped = ids_in(pdf := downloaded(page))
    assert [old == new for old, new in zip(before, swapped, strict=True)] == [True, False, True]
    assert is_printed(thumbnail(page, "Page 3"), pdf, 2)
    assert mazeprint.generate(id=swapped[2]).grid == "circle"

    field(page, "Title").fill("Ours")
    unfold(page, "Front and back pages")
    page.get_by_role("group", name="At the back").get_by_label("Certificate").check()
    upload(page, "At the front: Add", "my ring.png", ring_picture("solid"))
    field(page, "Number of mazes").fill("3")
    settled(page)
    page.reload()
    pdf = downloaded(page)
    assert set(swapped) < set(ids_in(pdf)) and "Certificate" in texts(pdf)[-1]
    assert is_printed(thumbnail(page, "Page 2"), pdf, 1)

    (plan := Path("plan.toml")).write_bytes(downloaded(page, "Save the plan"))
    assert tomllib.loads(plan.read_text())["front"] == ["my ring.png"]
    assert mazeprint.book(plan).to_bytes() == pdf

    press(page, "Other mazes")  # it asks first, and is told no
    assert downloaded(page) == pdf
    page.on("dialog", lambda question: question.accept())
    press(page, "Other mazes")
    assert not set(ids_in(downloaded(page))) & set(ids_in(pdf))
    field(page, "Open a plan").set_input_files(plan)
    expect(alert(page)).to_contain_text("It needs the file “my ring.png”")
    open_plan(page, plan, "my ring.png")
    assert downloaded(page) == pdf
    field(page, "Paper").select_option("Letter")
    assert ids_in(downloaded(page)) == ids_in(pdf)


def test_names_are_shown_as_read_and_the_count_is_for_each_child(page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    field(page, "Number of mazes").fill("12")
    unfold(page, "For a class")
    page.get_by_role("textbox", name="Names", exact=True).fill(
        "Roy\tHélène\tRed\nLee\tAnn\tBlue\nWu\tBo\tRed"
    )
    expect(alert(page)).to_contain_text("Click the column that has the names")
    press(page, "Column 2")
    press(page, "Column 1")
    assert children(page) == ["Hélène Roy", "Ann Lee", "Bo Wu"]
    expect(page.get_by_text("The number of mazes is now for each child")).to_be_visible()
    expect(field(page, "Mazes for each child")).to_have_value("1")
    press(page, "Remove Bo Wu")
    assert settled(page) == "2 children × 1 = 2 mazes · 3 pages"
    expect(notes(page).filter(has_text="Ann Lee")).to_have_count(0)  # the list shows the names
    page.reload()
    first, second, keys = texts(pdf := downloaded(page))
    assert "Hélène Roy" in first and "Ann Lee" in second and "Bo Wu" not in keys
    assert is_printed(thumbnail(page, "Page 2"), pdf, 1)

    unfold(page, "For a class")
    upload(page, "Upload a class list", "empty.csv", b"")
    expect(alert(page)).to_have_text("NamesThe file is empty.")
    upload(page, "Upload a class list", "class.csv", "Name;Level\nZoë;1\n".encode("cp1252"))
    assert children(page) == ["Zoë"]
    expect(field(page, "Zoë: Level")).to_have_value("1")
    assert "Zoë" in texts(downloaded(page))[0]
    assert not [address for address in (*addresses, page.url) if "?" in address]


def test_an_opened_plan_keeps_its_theme_and_its_mazes_come_back(page):
    theme = {"theme": "dinosaurs", "count": 1, "level": 1, "seed": 1}
    pdf = mazeprint.book(save_plan="p.toml", **theme).to_bytes()
    field(page, "Open a plan").set_input_files("p.toml")
    expect(page.get_by_role("radio", name="Dinosaurs", exact=True)).to_be_checked()
    assert downloaded(page) == pdf
    field(page, "Number of mazes").fill("2")
    puzzles = " ".join(texts(downloaded(page))[1:3])
    titles = [entry.title for entry in read_theme("dinosaurs").theme.maze]
    assert sum(f"Maze {number} {title} " in puzzles for number in (1, 2) for title in titles) >= 2
    field(page, "Number of mazes").fill("1")
    assert downloaded(page) == pdf

    Path("typo.toml").write_text("format = 1\nper_pag = 2")
    field(page, "Open a plan").set_input_files("typo.toml")
    expect(alert(page)).to_contain_text("“per_pag”: There is no such option here. Did you mean")


def test_a_plan_with_no_record_gets_more_mazes_of_its_kind(page):
    open_plan(page, SAVED / "hearts.toml")
    before = shown_ids(page)
    field(page, "Number of mazes").fill("4")
    (new,) = set(after := shown_ids(page)) - set(before)
    assert len(after) == 4 and (from_id(new).grid, from_id(new).shape) == ("hex", "heart")
    unfold(page, "Kind of maze")
    choose(page, "Rounded")
    assert shown_ids(page) == after


def test_a_plan_outlives_its_theme_and_another_theme_replaces_its_words(page):
    open_plan(page, SAVED / "asked.toml")
    assert downloaded(page) == mazeprint.book(SAVED / "asked.toml").to_bytes()
    unfold(page, "Front and back pages")
    field(page, "Subtitle").fill("Ours")
    choose(page, "Variety")
    plan = plan_of(page)
    assert (plan["title"], plan["subtitle"], plan["color"]) == ("Variety Mazes", "Ours", "#1d3557")
    assert plan["section"][0]["asked"] == {"theme": "variety", "level": "1-2", "grid": "hex"}


def test_a_list_gives_each_child_a_lesson_and_a_preferred_name(page):
    field(page, "Title").fill("{first}'s maze")
    unfold(page, "For a class")
    names = "Name,Nickname,Lesson\nRobert Roy,Bobby,time\nAnn Lee,,equations"
    page.get_by_role("textbox", name="Names", exact=True).fill(names)
    assert children(page) == ["Robert Roy", "Ann Lee"]
    first, second, *_ = texts(downloaded(page))
    assert "Bobby’s maze Read each clock" in first and "Ann’s maze Solve the equation" in second


def test_a_child_joins_the_class_of_a_plan(page):
    open_plan(page, SAVED / "themed-class.toml")
    before = shown_ids(page)
    unfold(page, "For a class")
    page.get_by_role("textbox", name="Names", exact=True).fill("Di")
    assert children(page) == ["Ann", "Bo", "Cy", "Di"]
    (section,) = plan_of(page)["section"]
    assert pinned(section)[:3] == before and section["ids"][3]["start_icon"]
    field(page, "Title").fill("Class 2")
    assert not any("title" in pin for pin in plan_of(page)["section"][0]["ids"])


def test_a_themed_books_swap_outlasts_any_count_and_returns_with_its_theme(page):
    choose(page, "Variety")
    field(page, "First level").select_option("1")
    field(page, "Number of mazes").fill("4")
    settled(page)
    expect(notes(page)).to_be_empty()
    before = texts(downloaded(page))[3]
    press(page, "Swap maze 3")
    four = shown_ids(page)
    field(page, "Title").fill("Ours")  # which sends the mazes that the page has kept
    settled(page)
    assert texts(downloaded(page))[3].split()[2:4] != before.split()[2:4]  # another entry's title
    field(page, "Number of mazes").fill("1")
    assert shown_ids(page) == [four[2]]
    field(page, "Number of mazes").fill("6")
    assert set(four) < set(six := shown_ids(page))
    page.get_by_role("group", name="Theme").get_by_label("None").check()
    expect(notes(page)).to_contain_text("Take the change back")
    choose(page, "Variety")
    assert shown_ids(page) == six
    field(page, "Last level").select_option("3")
    assert four[2] in shown_ids(page)


def test_an_edited_list_keeps_its_columns_its_removals_and_its_mazes(page):
    rows = "Roy\tHélène\tRed\nLee\tAnn\tBlue\nWu\tBo\tRed"
    unfold(page, "For a class")
    (names := page.get_by_role("textbox", name="Names", exact=True)).fill(rows)
    expect(alert(page)).to_contain_text("Click the column")
    press(page, "Column 2")
    field(page, "Level").select_option("1")
    choose(page, "Variety")
    settled(page)
    press(page, "Swap maze 3")
    first, _, third = shown_ids(page)
    press(page, "Remove Ann")
    names.fill(f"{rows}\nXi\tCy\tRed")
    field(page, "Title").fill("Class 2")
    assert children(page) == ["Hélène", "Bo", "Cy"]
    assert ids_in(pdf := downloaded(page))[:2] == [first, third]
    assert "Class 2" in texts(pdf)[0] and "Rings" not in texts(pdf)[0]
    press(page, "Column 1")
    assert children(page) == ["Hélène Roy", "Bo Wu", "Cy Xi"]
    press(page, "Put back Ann Lee")
    assert len(children(page)) == 4
    names.fill("Di\nEd")
    assert children(page) == ["Di", "Ed"]


def test_a_plan_names_only_files_that_the_user_has(page):
    Path("other").mkdir()
    Path("other/cat.png").write_bytes(other := ring_picture("outline"))
    unfold(page, "Front and back pages")
    upload(page, "At the front: Add", "cat.png", ring_picture("solid"))
    page.get_by_label("At the back: Add").set_input_files(["cat.png", "other/cat.png"])
    expect(page.locator(".chip span")).to_have_text(["cat.png", "cat.png", "cat-2.png"])
    pdf, saved = downloaded(page), []
    page.on("download", lambda file: saved.append(file))
    with page.expect_download(lambda _: len(saved) == 2):
        press(page, "Save the plan")
    for file in saved:
        file.save_as(file.suggested_filename)
    (plan,) = Path().glob("*.toml")
    assert Path("cat-2.png").read_bytes() == other and mazeprint.book(plan).to_bytes() == pdf


def test_a_picture_that_is_chosen_again_replaces_its_older_self(page):
    unfold(page, "Kind of maze")
    choose(page, "Picture")
    upload(page, "Picture: Your own picture", "cat.png", ring_picture("solid"))
    before = shown_ids(page)
    Path("cat.png").write_bytes(ring_picture("outline"))
    with page.expect_request("**/plan.json"):
        page.get_by_label("Picture: Your own picture").set_input_files("cat.png")
    (section,) = plan_of(page)["section"]
    assert section["shape_file"] == "cat.png" and pinned(section) != before


def test_each_tab_has_a_book_of_its_own(page, visit):
    field(page, "Title").fill("First")
    unfold(page, "Front and back pages")
    upload(page, "At the front: Add", "ring.png", ring_picture("solid"))
    pdf = downloaded(page)
    second = visit("#book", beside=page)
    second.once("dialog", lambda question: question.accept())
    press(second, "New book")
    field(second, "Title").fill("Second")
    settled(second)
    page.reload()
    assert downloaded(page) == pdf
    page.goto("about:blank")

    press(second, "First")
    expect(field(second, "Title")).to_have_value("First")
    field(second, "Title").fill("First again")
    settled(second)
    expect(second.locator(".keeping .link")).to_have_text(["Second"])


def stored_book(visit, name):
    """A page with a draft that the first release kept, and the IDs that it had."""
    draft = json.loads((SAVED / "browser.json").read_bytes())[name]
    page = visit("#key")
    page.evaluate(STORE, [draft, list(ring_picture("solid"))])
    page.get_by_role("link", name="Book").click()
    had = pinned(draft["sections"][0]["pins"]["planned"])
    assert ids_in(downloaded(page)) == had
    return page, had


def test_a_stored_book_keeps_its_swap_and_its_pictures(visit):
    page, had = stored_book(visit, "themed")
    expect(page.locator(".chip span")).to_have_text(["cat.png", "cat-2.png"])
    field(page, "Number of mazes").fill("1")
    assert ids_in(downloaded(page)) == [had[1]]


def test_a_stored_class_keeps_its_columns_and_its_removals(visit):
    page, had = stored_book(visit, "class")
    unfold(page, "For a class")
    names = page.get_by_role("textbox", name="Names", exact=True)
    names.fill(names.input_value() + "\nXi\tCy\tRed")
    assert children(page) == ["Hélène", "Bo", "Cy"] and shown_ids(page)[:2] == had


def test_a_stored_plan_keeps_its_kind_its_class_and_its_theme(visit):
    page, _ = stored_book(visit, "opened")
    assert plan_of(page)["section"][0]["asked"] == {"level": "2-3", "grid": "hex", "shape": "heart"}
    page, _ = stored_book(visit, "opened-class")
    choose(page, "Variety")
    plan = plan_of(page)
    assert plan["title"] == "Variety Mazes" and len(plan["names"]) == 3


def test_a_stored_lesson_of_format_2_keeps_its_mazes_and_a_note_kept_as_text(visit):
    draft = json.loads(Path(__file__).with_name("lesson-draft.json").read_bytes())
    (choice,) = draft["sections"][0]["choices"]
    choice["notes"] = ["leave out --wall-width"]
    page = visit("#key")
    page.evaluate(STORE, [draft, []])
    page.get_by_role("link", name="Book").click()
    (section,) = plan_of(page)["section"]
    assert pinned(section) == [maze["pin"]["id"] for maze in choice["packets"][""]]
    assert section["lesson"] == "add:20"
    expect(notes(page)).to_have_text("Leave out “Wall width”.")


def test_a_fault_is_marked_in_its_own_section_and_nothing_is_overwritten(page):
    press(page, "+ Add a section")
    second = page.get_by_role("group", name="Section 2")
    (count := field(second, "Number of mazes")).fill("600")
    expect(count).to_have_accessible_description(re.compile("the limit is 500"))
    count.fill("1")

    field(second, "Last level").select_option("1")
    expect(second.get_by_text("The last level is below the first")).to_be_visible()
    expect(field(second, "First level")).to_have_value("2")
    field(second, "First level").select_option("1")

    unfold(second, "Kind of maze")
    choose(second, "Picture")
    upload(second, "Picture: Your own picture", "ring.png", ring_picture("solid"))
    press(second, "Remove ring.png")
    expect(second.get_by_text("Pick a picture, or choose your own.")).to_be_visible()
    choose(second, "Scene")
    choose(second, "Snow")
    assert [from_id(id).scene for id in ids_in(downloaded(page))] == [None, "snow"]


def test_a_swap_waits_for_the_network(page):
    before = shown_ids(page)
    page.route("**/plan.json", lambda route: route.abort(), times=1)
    press(page, "Swap maze 1")
    press(page, "Try again")
    pdf = downloaded(page)
    assert ids_in(pdf) != before and is_printed(thumbnail(page, "Page 2"), pdf, 1)
