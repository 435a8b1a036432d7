"""Books to sell, in a real browser: themes, volumes, covers, packs and one's own pictures."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import expect

import mazeprint
from mazeprint.readers.themes import read_theme
from tests.ink import texts
from tests.pictures import encoded, ring, ring_picture
from tests.web.browsing import (
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    plan_of,
    press,
    settled,
    thumbnail,
    unfold,
    upload,
)

DROP = """(zone, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
HOLD_THE_REST = """() => {
    const send = fetch;
    window.fetch = async (address, how) => {
        const book = JSON.parse((await how?.body?.get("book").text()) ?? "{}");
        if (book.section?.[0].keep?.length) {
            window.kept = book.section[0].keep;
            await new Promise((resolve) => (window.release = resolve));
        }
        return send(address, how);
    };
}"""
# Notes the bytes of the files in each request.
WEIGH = """() => {
    const send = fetch;
    window.weights = [];
    window.fetch = (address, how) => {
        const fields = [...(how?.body?.values() ?? [])];
        weights.push(fields.reduce((sum, one) => sum + (one.size ?? 0), 0));
        return send(address, how);
    };
}"""


@pytest.fixture
def page(visit):
    return visit("#book", menus={"usual": {"count": 2, "levels": "2"}})


def titles_of(plan):
    return {pin["title"] for pin in plan["section"][0]["ids"]}


def test_two_themes_make_a_volume_and_its_plan_makes_the_next(page):
    choose(page, "Ocean")
    unfold(page, "Mix in other themes")
    page.get_by_role("checkbox", name="Farm").check()
    first, pdf = plan_of(page), downloaded(page)
    assert first["title"] == "Ocean & Farm Mazes" and is_printed(thumbnail(page, "Page 3"), pdf, 2)
    for theme in ("ocean", "farm"):
        assert titles_of(first) & {entry.title for entry in read_theme(theme).theme.maze}

    Path("one.toml").write_bytes(downloaded(page, "Save the plan"))
    field(page, "Open a plan").set_input_files("one.toml")
    expect(page.get_by_text("These mazes are from a plan")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Farm")).to_be_checked()
    titles = titles_of(first)
    for number in (2, 3):
        press(page, "Next volume")
        expect(page.get_by_label("Subtitle")).to_have_value(f"Volume {number}")
        plan, pdf = plan_of(page), downloaded(page)
        assert not titles & titles_of(plan) and plan["title"] == first["title"]
        assert f"Volume {number}" in texts(pdf)[0] and is_printed(thumbnail(page, "Page 2"), pdf, 1)
        titles |= titles_of(plan)
    expect(page.locator(".keeping .link")).to_have_count(2)


def test_a_long_books_first_mazes_show_while_the_rest_are_chosen(page):
    field(page, "Number of mazes").fill("9")
    field(page, "First level").select_option("1")
    settled(page)
    page.evaluate(HOLD_THE_REST)
    choose(page, "Variety")
    expect(page.locator(".thumbnails.first [data-state=ready] img")).to_have_count(1 + 4)
    expect(page.get_by_alt_text("Page 2")).to_have_css("opacity", "1")
    page.wait_for_function("() => window.kept")
    kept = {maze["id"] for maze in page.evaluate("kept")}
    page.evaluate("release()")
    ids = ids_in(pdf := downloaded(page))
    assert len(ids) == 9 and len(kept) == 4 and kept < set(ids[:5])
    assert is_printed(thumbnail(page, "Page 2"), pdf, 1)


def test_the_covers_style_is_chosen(page):
    field(page, "Number of mazes").fill("17")
    choose(page, "KDP paperback")
    unfold(page, "Cover")
    classic = downloaded(page, "Cover PDF")
    choose(page, "Playful")
    playful = downloaded(page, "Cover PDF")
    assert is_printed(thumbnail(page, "Cover"), playful)
    assert not is_printed(thumbnail(page, "Cover"), classic)


def test_the_shop_pack_shows_its_progress_and_holds_the_book(page):
    field(page, "Number of mazes").fill("24")  # a small pack may be done before the page asks
    settled(page)
    pdf = downloaded(page)
    with page.expect_download() as download:
        press(page, "Shop pack")
        expect(page.locator(".progress:visible")).to_have_text(re.compile(r"\d of \d"))
    pack = ZipFile(BytesIO(Path(download.value.path()).read_bytes()))
    assert pack.read("book.pdf") == pdf and "preview.png" in pack.namelist()
    expect(page.locator(".progress")).to_be_hidden()


def test_a_folder_and_dropped_pictures_make_a_book(page):
    (folder := Path("pond")).mkdir()
    (folder / "big_frog.png").write_bytes(ring_picture("solid"))
    (folder / "notes.txt").write_text("for later")
    unfold(page, "Your own pictures")
    field(page, "Choose a folder").set_input_files(folder)
    expect(page.get_by_text("Left out: notes.txt")).to_be_visible()
    expect(field(page, "Number of mazes")).to_have_value("1")
    dropped = {"newt.png": encoded(255 * ~ring(0)), "toad, old.png": encoded(255 * ~ring(90))}
    page.locator(".drop").evaluate(DROP, [[name, list(file)] for name, file in dropped.items()])
    expect(field(page, "Number of mazes")).to_have_value("3")
    pdf = downloaded(page)
    assert all(title in " ".join(texts(pdf)) for title in ("Big frog", "Newt", "Toad old"))
    assert is_printed(thumbnail(page, "Page 2"), pdf, 1)

    press(page, "Remove toad- old.png")
    press(page, "Swap maze 1")
    pdf = downloaded(page)
    (folder / "newt.png").write_bytes(dropped["newt.png"])
    (plan := folder / "plan.toml").write_bytes(downloaded(page, "Save the plan"))
    assert mazeprint.book(plan).to_bytes() == pdf
    field(page, "Open a plan").set_input_files([plan, *folder.glob("*.png")])
    expect(page.get_by_text("These mazes are from a plan")).to_be_visible()
    expect(page.locator(".drop .chip span")).to_have_text(["big_frog.png", "newt.png"])
    assert ids_in(downloaded(page)) == ids_in(pdf)


def test_pictures_leave_a_typed_count_and_a_bad_one_is_named_beside_them(page):
    field(page, "Number of mazes").fill("5")
    unfold(page, "Your own pictures")
    page.locator(".drop").evaluate(DROP, [["eel.png", list(ring_picture("solid")[:200])]])
    expect(page.locator("details:has(.drop)").last).to_contain_text("eel.png: ")
    expect(field(page, "Number of mazes")).to_have_value("5")


def test_an_upload_is_sent_once_and_again_only_if_the_server_has_lost_it(page):
    noise = encoded(np.random.default_rng(1).integers(0, 255, (300, 300), np.uint8))
    page.evaluate(WEIGH)
    unfold(page, "Front and back pages")
    upload(page, "At the front: Add", "noise.png", noise)
    pdf = downloaded(page)
    assert is_printed(thumbnail(page, "Page 3"), pdf, 2)
    assert sum(weight > len(noise) for weight in page.evaluate("weights")) == 1

    lost = {"detail": [{"loc": ["body"], "type": "upload_not_kept", "ctx": {"name": "noise.png"}}]}
    page.route("**/book.pdf", lambda route: route.fulfill(status=422, json=lost), times=1)
    assert downloaded(page) == pdf
    assert sum(weight > len(noise) for weight in page.evaluate("weights")) == 2
