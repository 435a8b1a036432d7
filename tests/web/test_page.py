"""What holds for the whole page: its failures, the keyboard and a small screen."""

import pytest
from playwright.sync_api import expect

import mazeprint.web
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    ids_in,
    press,
    settled,
    shown_id,
    unfold,
    upload,
)


def test_a_failure_is_given_its_true_cause(visit):
    page, proxy = visit("?level=1"), {"content_type": "text/html", "body": "<h1>Sign in</h1>"}
    for interfere, cause in (
        (lambda route: route.fulfill(status=200, **proxy), "answered in its place (status 200)"),
        (lambda route: route.fulfill(status=502, **proxy), "answered in its place (status 502)"),
        (lambda route: route.fulfill(status=413, **proxy), "refuses an upload this large"),
        (lambda route: route.abort(), "The server cannot be reached"),
    ):
        page.route("**/maze.svg", interfere, times=1)
        press(page, "Another maze")
        expect(alert(page)).to_contain_text(cause)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert ids_in(downloaded(page)) == [shown_id(page)]  # which tries again itself

    unfold(page, "More")
    field(page, "Loops, %").fill("1e")
    expect(alert(page)).to_have_text("Loops, %“1e” is not a whole number.")
    field(page, "Loops, %").clear()
    choose(page, "Lesson")
    for name, content, cause in (
        ("none.csv", b"", "is empty"),
        ("big.csv", bytes(20_000_001), "20 MB"),
    ):
        upload(page, "Your own lesson", name, content)
        expect(alert(page)).to_contain_text(cause)
    page.evaluate("() => { Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException()) }")
    upload(page, "Your own lesson", "moved.csv", b"right,wrong")
    expect(alert(page)).to_contain_text("it may have been changed or moved")


def tab_to(page, name):
    target = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    target = target.or_(page.get_by_role("radio", name=name)).first
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("control => control === document.activeElement"):
            return
    pytest.fail(f"the keyboard does not reach {name}")


def test_the_keyboard_alone_makes_a_sheet(visit):
    page = visit("?level=1")
    tab_to(page, "Squares")
    page.keyboard.press("ArrowRight")
    tab_to(page, "Download PDF")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert mazeprint.generate(id=ids_in(download.value.path())[0]).grid == "hex"


def test_every_view_fits_a_narrow_phone_and_names_its_controls(visit):
    page = visit("?level=1", locale="de", viewport={"width": 320, "height": 640})
    for view in ("Arbeitsblatt", "Lösung", "Buch"):
        page.get_by_role("link", name=view).click()
        expect(page).to_have_title(f"{view} · mazeprint")
        settled(page)
        page.locator("details, .part").evaluate_all(
            "all => all.forEach(part => Object.assign(part, {open: true, hidden: false}))"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        nameless = "all => all.filter(c => !c.labels.length && !c.ariaLabel && !c.innerText).length"
        assert page.locator("input, select, textarea, .card button").evaluate_all(nameless) == 0


def test_a_phone_has_print_in_reach_and_tabs_for_a_finger(visit):
    page = visit("?level=1", viewport={"width": 360, "height": 640})
    for distance in (0, 700):
        page.evaluate("y => scrollTo(0, y)", distance)
        expect(page.get_by_role("button", name="Print")).to_be_in_viewport(ratio=1)
    tabs = page.locator("nav a, .tabs .tile, .puzzles .tile").locator("visible=true")
    assert min(tab.bounding_box()["height"] for tab in tabs.all()) >= 44
