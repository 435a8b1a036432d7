"""The Worksheet view, in a real browser."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import mazeprint
from mazeprint.frozen.ids import from_id
from mazeprint.messages import Message
from mazeprint.options.fields import Options, option
from mazeprint.options.kinds import Kind
from mazeprint.web.menus import puzzle_menu
from tests.ink import bounds, inks, page_sizes_mm, raster, texts
from tests.pictures import ring_picture
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    notes,
    press,
    preview,
    query_of,
    settled,
    shown_id,
    unfold,
    upload,
)


def test_a_picture_a_style_a_colour_and_a_lesson_by_clicks_alone(visit):
    page = visit("?level=2")
    choose(page, "Picture")
    settled(page)
    field(page, "Theme").select_option("Dinosaurs")
    choose(page, "Long neck")
    settled(page)
    choose(page, "Rounded")
    choose(page, "Colour: Space")
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf) and not is_printed(preview(page), pdf, 1)
    assert "Long neck" in texts(pdf)[0] and ids_in(pdf) == [shown_id(page)]
    assert mazeprint.generate(id=shown_id(page), shape_text="🦕").outline
    assert inks(raster(pdf))[0].any(), "the outline is not violet"

    choose(page, "Lesson")
    page.get_by_role("combobox", name="Lesson").select_option("Counting")
    field(page, "First number").fill("10")
    field(page, "In steps of").fill("5")
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf)
    assert "10, 15, 20" in texts(pdf)[0] and "Long neck" not in texts(pdf)[0]
    page.get_by_role("combobox", name="Lesson").select_option("Telling the time")
    expect(field(page, "First number")).to_be_hidden()
    assert "What time is it?" in texts(downloaded(page))[0]


def test_the_address_holds_the_sheet_and_history_steps_through_mazes(visit):
    page = visit(menus={"usual": {"level": 2}})
    seen = [shown_id(page)]
    press(page, "Another maze")
    seen.append(shown_id(page))
    page.get_by_role("link", name="Book").click()
    page.get_by_role("link", name="Worksheet").click()
    choose(page, "Hexagons")
    seen.append(shown_id(page))
    field(page, "Title").fill("<b>Été</b>")
    field(page, "Paper").select_option("Letter")
    press(page, "Show the answer")
    assert shown_id(page) == seen[2] and len(set(seen)) == 3
    assert parse_qs(urlsplit(page.url).query)["id"] == [seen[2]]

    elsewhere = visit(page.url)
    pdf = downloaded(elsewhere)
    assert ids_in(pdf) == [seen[2]] and "<b>Été</b>" in texts(pdf)[0]
    assert is_printed(preview(elsewhere), pdf, 1)
    assert b'id="route"' in downloaded(elsewhere, "Download SVG")

    for steps, id in ((-1, seen[1]), (-3, seen[0]), (1, seen[1])):
        page.evaluate("steps => history.go(steps)", steps)
        expect(page.get_by_role("status").last).to_contain_text(id)
        assert id in page.url
    expect(page.get_by_role("radio", name="Squares")).to_be_checked()


def test_a_link_with_a_seed_says_so_and_an_id_brings_its_maze_back(visit):
    page = visit(
        "?level=2&grid=hex&shape=rectangle&paper=6x9in&wall_color=navy&footer=false&seed=7"
    )
    expect(notes(page)).to_contain_text("only the ID")
    expect(page.get_by_role("radio", name="Hexagons")).to_be_checked()
    maze = mazeprint.generate(level=2, grid="hex", seed=7, paper="6x9in")
    sheet = mazeprint.worksheet(maze, paper="6x9in", wall_color="navy", footer=False)
    assert downloaded(page) == sheet.to_bytes()

    printed = mazeprint.generate(level=3, grid="triangle", seed=1)
    unfold(page, "More")
    field(page, "Bring back a maze by its ID").fill(printed.id.lower())
    assert shown_id(page) == printed.id
    expect(notes(page)).to_be_empty()
    press(page, "Another maze")
    other = mazeprint.generate(id=shown_id(page))
    assert (other.grid, other.stats.level) == ("triangle", 3) and other != printed


def test_a_pictures_sheet_outlasts_a_reload_and_the_file_and_is_asked_for_elsewhere(visit):
    page = visit("?level=2&shape_file=gone")
    expect(alert(page)).to_contain_text("Choose the same file again")
    upload(page, "Your own picture", "ring.png", ring_picture("solid")).write_bytes(b"changed")
    id = shown_id(page)
    page.reload()
    assert shown_id(page) == id and is_printed(preview(page), downloaded(page))

    elsewhere = visit(page.url)
    expect(alert(elsewhere)).to_contain_text("Choose the same file again")
    expect(elsewhere.locator(".paper img")).to_be_hidden()
    upload(elsewhere, "Your own picture", "again.png", ring_picture("solid"))
    assert shown_id(elsewhere) == id


def test_downloads_wait_for_the_redraw_and_refuse_while_a_field_is_wrong(visit):
    page, held, handed = visit("?level=2"), [], []
    first = shown_id(page)
    page.on("download", lambda download: handed.append(download))
    page.evaluate("() => { window.printed = 0; window.print = () => window.printed++ }")
    page.route("**/maze.svg", lambda route: held.append(route), times=1)
    choose(page, "Hexagons")
    press(page, "Print")
    press(page, "Download PDF")
    while not held:
        page.wait_for_timeout(20)
    assert not handed and page.evaluate("printed") == 0
    with page.expect_download() as download:
        choose(page, "Triangles")  # which overtakes the answer that is held
    assert ids_in(download.value.path()) == [shown_id(page)] != [first]
    assert mazeprint.generate(id=shown_id(page)).grid == "triangle"

    unfold(page, "More")
    field(page, "Exact size").fill("20y30")
    for button in ("Print", "Download PDF", "Download SVG"):
        press(page, button)
        expect(page.get_by_role("status").last).to_contain_text("Nothing was made")
    expect(field(page, "Exact size")).to_be_focused()
    expect(field(page, "Exact size")).to_have_accessible_description(re.compile("is not a size"))
    assert len(handed) == page.evaluate("printed") == 1


def test_the_browser_prints_the_sheet_at_its_size_and_never_a_stale_one(visit):
    page = visit("?level=2&paper=letter")
    printed = page.pdf(prefer_css_page_size=True)
    assert page_sizes_mm(printed) == [pytest.approx((215.9, 279.4), abs=0.5)]
    assert is_printed(preview(page), printed)
    field(page, "Title").fill("x" * 201)
    settled(page)
    assert "This is too long" in texts(stale := page.pdf())[0]
    assert raster(stale)[300:].min() > 200


@pytest.mark.parametrize("turned", ["false", "true"])
def test_the_sheet_prints_whole_on_one_page_where_its_size_and_margins_are_ignored(visit, turned):
    page = visit(f"?level=2&paper=a4&landscape={turned}")
    pdf = downloaded(page)
    page.evaluate("document.adoptedStyleSheets = []")
    printed = page.pdf(
        format="Letter", margin=dict.fromkeys(("top", "right", "bottom", "left"), "1in")
    )
    assert len(texts(printed)) == 1
    (width, height), (own_width, own_height) = (
        np.ptp(np.reshape(bounds(raster(file).max(axis=2) < 160), (2, 2)), axis=0)
        for file in (pdf, printed)
    )
    assert own_height > 750  # of the 900 pixels between the margins
    assert own_height / own_width == pytest.approx(max(width / height, height / width), rel=0.02)


def test_a_typed_word_is_one_step_of_the_history(visit):
    page = visit("?level=4&shape_text=O")
    first, steps = shown_id(page), page.evaluate("history.length")
    for letter in "li":
        field(page, "Word, name or emoji").press("End")
        field(page, "Word, name or emoji").press(letter)
        settled(page)
    assert query_of(page)["shape_text"] == "Oli" and page.evaluate("history.length") == steps + 1
    page.go_back()
    expect(page.get_by_role("status").last).to_contain_text(first)


def test_a_link_asks_for_its_start_picture_and_takes_it_at_once(visit):
    id = mazeprint.generate(level=2, seed=1).id
    page = visit(f"?id={id}&start_picture=gone")
    expect(alert(page)).to_contain_text("Start pictureThis sheet was made from a file")
    upload(page, "Start picture", "ring.png", ring := ring_picture("solid"))
    sheet = mazeprint.worksheet(mazeprint.generate(id=id), start_picture=ring)
    assert downloaded(page) == sheet.to_bytes()


def test_a_poster_is_shown_whole_and_downloaded_in_sheets(visit):
    page = visit("?level=2")
    unfold(page, "More")
    field(page, "Poster").select_option("3 × 2 sheets")
    maze = mazeprint.generate(id=shown_id(page))
    assert downloaded(page) == mazeprint.worksheet(maze, poster="3x2").to_bytes()
    assert len(texts(downloaded(page))) == 6 + 1
    across = re.search(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"', downloaded(page, "Download SVG"))
    assert (float(across[1]), float(across[2])) == (3 * (210 - 32), 2 * (297 - 37))
    expect(page.get_by_role("button", name="Print")).to_be_hidden()


def test_the_level_shown_is_the_level_made_and_its_warning_stays_in_view(visit):
    page = visit("?level=1&shape_text=Emma", viewport={"width": 320, "height": 640})
    made = mazeprint.generate(id=shown_id(page), shape_text="Emma").stats.level
    assert made > 1
    field(page, "Title").fill("Still the same maze")
    settled(page)
    expect(page.locator("output")).to_contain_text(f"{made} · ages")
    for distance in (0, 400):
        page.evaluate("y => scrollTo(0, y)", distance)
        expect(notes(page).get_by_text(f"makes it level {made}")).to_be_in_viewport(ratio=1)


def test_a_seed_can_be_retyped_and_a_title_left_out(visit):
    page = visit("?level=2&seed=70304")
    unfold(page, "More")
    field(page, "Seed").clear()
    settled(page)
    field(page, "Seed").press_sequentially("42", delay=150)
    expect(field(page, "Seed")).to_have_value("42")
    assert shown_id(page) == mazeprint.generate(level=2, seed=42).id
    assert "Maze" in texts(downloaded(page))[0]
    field(page, "Title: Leave out").check()
    field(page, "Another paper size").fill("100x150mm")
    assert "Maze" not in texts(pdf := downloaded(page))[0]
    assert page_sizes_mm(pdf)[0] == pytest.approx((100, 150), abs=0.1)
    page.reload()
    expect(field(page, "Title: Leave out")).to_be_checked()


class Gems(Options):
    gem_count: int = option(3, "NUMBER", "How many to collect, whatever the --level.")
    in_order: bool = option(False, "", "Number them.")


def refuses(name, value):
    return Message("option_missing") if name == "loops" or value == "hex" else None


def test_a_new_kind_of_puzzle_gets_plain_controls_and_loses_those_that_it_refuses(visit):
    kind = puzzle_menu(Kind("gems", 9, Gems, refuses=refuses))
    page = visit("?level=1", menus={"puzzles": {"gems": kind}, "options": [*Gems.model_fields]})
    unfold(page, "More")
    field(page, "Loops, %").fill("5")
    with page.expect_request(lambda asked: "gems" in (asked.post_data or "")) as named:
        choose(page, "Gems")
    expect(page.get_by_text("How many to collect, whatever the “Level”.")).to_be_visible()
    expect(page.get_by_label("Loops, %")).to_be_hidden()
    expect(page.get_by_role("group", name="Grid").get_by_role("radio")).to_have_count(3)
    field(page, "In order").check()
    with page.expect_request(lambda asked: "gem_count" in (asked.post_data or "")) as implied:
        field(page, "Gem count").fill("4")
    assert "loops" not in named.value.post_data and "in_order" in implied.value.post_data
    choose(page, "Maze")
    assert from_id(shown_id(page)).loops == 5
