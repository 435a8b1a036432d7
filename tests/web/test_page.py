"""What holds for the whole page: its words, its messages, the keyboard and a small screen."""

import json
import re
from pathlib import Path

import pytest
from PIL import ImageDraw
from playwright.sync_api import expect

import mazeprint.web
from mazeprint.words import LANGUAGES
from tests.pictured_mazes import Look, drawn
from tests.pictures import encoded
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

STATIC = Path(mazeprint.web.__file__).parent / "static"
WORDS = {lang: json.loads((STATIC / f"words/{lang}.json").read_bytes()) for lang in LANGUAGES}
SCRIPTS = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
EXPLAIN = """async (problems) => {
    const { refusalOf } = await import("./static/common/messages.js");
    return problems.map((problem) => refusalOf(problem).message);
}"""
WRONG_SHEETS = [
    *({"seed": "1e"}, {"loops": "-1"}, {"loops": "101"}, {"title": "x" * 201}, {"size": "y"}),
    *({"margin": "3"}, {"margin": "200mm"}, {"id": "1234"}, {"title": "\U000e0100\ue000"}),
    *({"size": "999"}, {"weave": "9", "style": "walls"}, {"weave": "9", "grid": "hex"}),
    *({"lesson": "times:x"}, {"lesson": "times:"}, {"lesson": "count:?,3"}),
    {"id": mazeprint.generate(level=1, lesson="find:b").id},
    {"id": mazeprint.generate(level=1, lesson="find:b").id, "lesson": "find:d"},
]
WRONG_BOOKS = [
    *(
        {"count": 501},
        {"count": 1, "level": 1, "binding": "kdp"},
        {"names": ["A\tB\tC", "D\tE\tF"]},
    ),
    {"section": [{"title": "it's: count: 1", "count": "x"}]},
    {"count": 1, "level": 1, "title": "\ue000"},
    {"theme": "variety", "section": [{"shape_text": "\ue000"}], "names": ["Bo"]},
    {"count": 20, "level": 1, "binding": "kdp", "wall_width": "0.1mm"},
]


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_language_has_every_word_with_its_blanks(lang):
    def blanks(words):
        return {name: sorted(re.findall(r"\{\d\}", text)) for name, text in words.items()}

    assert blanks(WORDS[lang]) == blanks(WORDS["en"])


def test_the_words_cover_the_scripts_the_menus_and_the_known_messages(client):
    menus = client.get("/static/menus.json").json()
    named = ("grid", "shape", "style", "theme", "algorithm", "outline", "binding", "stock")
    wanted = {f"{option}.{value}" for option in named for value in menus["choices"][option]}
    wanted |= {f"lesson.{kind}{blank}" for kind in menus["lessons"] for blank in ("", ".1")}
    wanted |= {f"extra.{page}" for page in menus["choices"]["front"]}
    wanted |= set(re.findall(r'\bsay\("([\w.]+)"', SCRIPTS))
    known = (STATIC / "common/known-messages.js").read_text("utf-8")
    wanted |= {f"said.{name}" for name in re.findall(r"^  (\w+):", known, re.MULTILINE)}
    assert not wanted - WORDS["en"].keys()
    assert "<option" not in client.get("/").text


def damaged_pictures():
    streaked, closed = (
        drawn(Look(ends="dots"), 1, 6, 6),
        drawn(Look(ends="dots", colors=("white",) * 2), 1, 6, 6),
    )
    ImageDraw.Draw(streaked.picture).line([0, 131, 999, 131], "white", 9)
    return [encoded(puzzle.picture) for puzzle in (streaked, closed)]


def test_the_page_speaks_the_browsers_language_and_so_do_its_errors(visit, client):
    page = visit("?level=1", locale="zh-HK")
    expect(page.get_by_role("link", name="學習單")).to_be_visible()
    id = shown_id(page)
    field(page, "本頁語言").select_option("日本語")
    expect(field(page, "印刷する言語")).to_have_value("ja")
    assert shown_id(page) == id

    flags = {"X-Maze-Flags": "keep"}
    replies = [client.post("/api/maze.svg", data=given, headers=flags) for given in WRONG_SHEETS]
    replies += [client.post("/api/plan.json", json=given, headers=flags) for given in WRONG_BOOKS]
    for maze in (b"#####\n#S#E#\n#####", b"ab\nba", b"\0\1\2", *damaged_pictures()):
        replies.append(client.post("/api/solve.svg", files={"file": maze}, headers=flags))
    said = page.evaluate(EXPLAIN, [reply.json()["detail"][0] for reply in replies])
    assert [text for text in said if re.search("[a-z]{4}|--|_", text)] == []


def test_a_message_with_no_translation_names_controls_and_not_flags(visit):
    message = (
        "section 2: count: for '--size a_b' give --binding kdp or --shape-text, not name_column"
    )
    assert visit("#key").evaluate(EXPLAIN, [{"loc": ["body", "count"], "msg": message}]) == [
        "For “--size a_b” give “Binding: KDP paperback” or “Word, name or emoji”, "
        "not “Columns with the names”."
    ]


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
