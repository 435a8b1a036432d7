"""The Book view, in a real browser."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazeprint
from tests.ink import page_sizes_mm, texts
from tests.pictures import ring_picture
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    press,
    settled,
    thumbnail,
    unfold,
    upload,
)


@pytest.fixture
def page(visit, client):
    """With a small book to begin with, in a window that shows few pages."""
    menus = client.get("/static/menus.json").json()
    menus["usual"] |= {"count": 1, "levels": "2"}
    page = visit("#key", viewport={"width": 900, "height": 600})
    page.route("**/menus.json", lambda route: route.fulfill(json=menus))
    page.reload()
    page.get_by_role("link", name="Book").click()
    return page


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
    field(page, "Open a plan").set_input_files([plan, "my ring.png"])
    expect(page.get_by_text("These mazes are from a plan").first).to_be_visible()
    assert downloaded(page) == pdf
    field(page, "Paper").select_option("Letter")
    assert ids_in(downloaded(page)) == ids_in(pdf)


def test_names_are_shown_as_read_and_the_count_is_for_each_child(page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    field(page, "Number of mazes").fill("12")
    unfold(page, "For a class")
    page.get_by_role("textbox", name="Names").fill("Roy\tHélène\tRed\nLee\tAnn\tBlue\nWu\tBo\tRed")
    expect(alert(page)).to_contain_text("Click the column that has the names")
    press(page, "Column 2")
    press(page, "Column 1")
    expect(page.locator(".children span")).to_have_text(["Hélène Roy", "Ann Lee", "Bo Wu"])
    expect(page.get_by_text("The number of mazes is now for each child")).to_be_visible()
    expect(field(page, "Mazes for each child")).to_have_value("1")
    press(page, "Remove Bo Wu")
    assert settled(page) == "2 children × 1 = 2 mazes · 3 pages"
    page.reload()
    first, second, keys = texts(pdf := downloaded(page))
    assert "Hélène Roy" in first and "Ann Lee" in second and "Bo Wu" not in keys
    assert is_printed(thumbnail(page, "Page 2"), pdf, 1)

    unfold(page, "For a class")
    upload(page, "Upload a class list", "empty.csv", b"")
    expect(alert(page)).to_have_text("NamesThe file is empty.")
    upload(page, "Upload a class list", "class.csv", "Name;Level\nZoë;1\n".encode("cp1252"))
    expect(page.locator(".children li")).to_have_text(["Zoëlevel 1×"])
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
    assert "Long neck" in puzzles and "Dinner time" in puzzles
    field(page, "Number of mazes").fill("1")
    assert downloaded(page) == pdf

    Path("typo.toml").write_text("format = 1\nper_pag = 2")
    field(page, "Open a plan").set_input_files("typo.toml")
    expect(alert(page)).to_contain_text("“per_pag”: There is no such setting.")
