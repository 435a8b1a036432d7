"""The page, in a real browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import mazeprint
from tests.conftest import lacking
from tests.ink import page_sizes_mm, raster, texts
from tests.pictures import ring_picture

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or lacking("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, client):
    page, problems = browser.new_page(base_url=str(client.base_url), locale="en-GB"), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
    page.on(
        "request",
        lambda asked: str(client.base_url).rstrip("/") in asked.url or problems.append(asked.url),
    )
    expect.set_options(timeout=30_000)
    page.goto("/")
    previewed(page)
    yield page
    page.close()
    assert not problems


def previewed(page):
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    return page.locator("#preview").get_attribute("alt").split()[-1]


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def test_downloads_and_links_are_the_previewed_maze(page):
    first = previewed(page)
    page.get_by_role("radio", name="Hex", exact=True).check()
    page.get_by_role("radio", name="Heart").check()
    page.get_by_label("Title", exact=True).fill("<b>Été</b>")
    page.get_by_label("Paper").select_option("letter")
    maze = mazeprint.generate(id=previewed(page))
    assert maze.id != first and maze.grid == "hex"
    printing = {"title": "<b>Été</b>", "paper": "letter"}
    assert downloaded(page, "Download PDF") == mazeprint.worksheet(maze, **printing).to_bytes()

    page.get_by_role("button", name="Show the answer").click()
    assert previewed(page) == maze.id
    page.goto(page.url)
    assert previewed(page) == maze.id
    assert downloaded(page, "Download SVG") == mazeprint.worksheet(
        maze, key="only", **printing
    ).to_bytes("svg")
    printed = page.pdf(prefer_css_page_size=True)
    assert page_sizes_mm(printed) == [pytest.approx((215.9, 279.4), abs=0.5)]
    assert raster(printed).min() < 50

    page.get_by_role("button", name="Another maze").press("Enter")
    assert previewed(page) != maze.id


def test_an_uploaded_shape_and_its_key(page):
    picture = {"name": "ring.png", "mimeType": "image/png", "buffer": ring_picture("solid")}
    page.get_by_label("Or a picture").set_input_files(picture)
    maze = mazeprint.generate(id=previewed(page), shape_file=picture["buffer"])
    page.get_by_label("The ID at the foot").fill(maze.id)
    page.get_by_role("button", name="Get the key").click()
    expect(page.locator("#key [role=alert]")).to_contain_text("give the same one again")
    page.get_by_label("The sheet's picture").set_input_files(picture)
    assert downloaded(page, "Get the key") == mazeprint.worksheet(maze, key="only").to_bytes()


def test_an_error_stands_beside_its_field(page):
    page.get_by_text("More", exact=True).click()
    size = page.get_by_label("Exact size")
    size.fill("20y30")
    expect(size).to_have_accessible_description(re.compile("is not a size"))
    size.fill("4x5")
    assert len(mazeprint.generate(id=previewed(page)).cells) == 20
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_slow_reply_never_replaces_a_newer_preview(page):
    held = []
    page.route(re.compile("grid=hex"), lambda route: held.append((route, route.fetch())))
    page.get_by_role("radio", name="Hex", exact=True).check()
    while not held:
        page.wait_for_timeout(20)
    expect(page.locator("#sheet-status")).to_contain_text("Drawing")
    page.locator("[name=grid][value=triangle]").check()
    newer = previewed(page)
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(300)
    assert previewed(page) == newer and mazeprint.generate(id=newer).grid == "triangle"


def test_a_class_set_and_a_solved_upload(page):
    page.get_by_label("Names, for").fill("Roy, Hélène\nLee, Ann\n")
    first, second, keys = texts(downloaded(page, "Make the booklet"))
    assert "Hélène Roy" in first and "Ann Lee" in second and "Hélène Roy" in keys
    grid = b"####\n#SE#\n####"
    page.get_by_label("Or a maze from elsewhere").set_input_files(
        {"name": "m.txt", "mimeType": "text/plain", "buffer": grid}
    )
    assert (
        downloaded(page, "Solve it")
        == mazeprint.worksheet(mazeprint.solve(grid), key="only").to_bytes()
    )


def test_it_fits_a_phone_and_every_control_has_a_label(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_text("More", exact=True).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.locator("input, select, textarea").evaluate_all(
        "all => all.every(c => c.labels.length)"
    )
