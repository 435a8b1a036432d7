"""What holds for the whole page: its words, its messages, the keyboard and a small screen."""

import json
import re
from pathlib import Path
from string import Formatter

import pytest
from PIL import ImageDraw
from playwright.sync_api import expect

import mazeprint.web
from mazeprint.messages import Message, sentences
from mazeprint.web.coded import as_object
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
TABLES = """async () => {
    const { ALIKE, PIECED, UNSAID } = await import("./static/common/messages.js");
    return [ALIKE, PIECED, UNSAID];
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
        return {name: sorted(re.findall(r"\{.*?\}", text)) for name, text in words.items()}

    # English has a word for a message only where the server's sentence will not do on the page.
    assert blanks(WORDS[lang]) == blanks(WORDS["es"] | WORDS["en"])


def test_each_translated_code_exists_and_has_the_values_for_its_blanks(scripts):
    alike, pieced, unsaid = scripts().evaluate(TABLES)

    def blanks(template, words):
        found = set()
        for _, name, format, _ in Formatter().parse(template):
            found |= {name} if name else blanks(words[format], words) if format else set()
        return found

    assert {*alike, *unsaid} <= sentences().keys()
    for lang, words in WORDS.items():
        templates = [
            (name.split(".")[1], words[name]) for name in words if name.startswith("said.")
        ]
        if lang != "en":
            templates += pieced.items()
            templates += [(c, words[f"said.{one}"]) for one in alike for c in alike[one].split()]
        for code, template in templates:
            assert blanks(template, words) <= blanks(sentences()[code], {}), (lang, code)


def test_the_words_cover_the_scripts_and_the_menus(client):
    menus = client.get("/static/menus.json").json()
    named = ("grid", "shape", "style", "theme", "algorithm", "outline", "binding", "stock")
    wanted = {f"{option}.{value}" for option in named for value in menus["choices"][option]}
    wanted |= {
        f"lesson.{kind}{blank}"
        for kind, example in menus["puzzles"]["lesson"]["examples"].items()
        for blank in (("", ".1") if example else ("",))
    }
    wanted |= {f"extra.{page}" for page in menus["choices"]["front"]}
    wanted |= set(re.findall(r'\bsay\("([\w.]+)"', SCRIPTS))
    assert set(re.findall(r'\bsaid\("(\w+)"', SCRIPTS)) <= sentences().keys()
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

    replies = [client.post("/api/maze.svg", data=given) for given in WRONG_SHEETS]
    replies += [client.post("/api/plan.json", json=given) for given in WRONG_BOOKS]
    for maze in (b"#####\n#S#E#\n#####", b"ab\nba", b"\0\1\2", *damaged_pictures()):
        replies.append(client.post("/api/solve.svg", files={"file": maze}))
    said = page.evaluate(EXPLAIN, [reply.json()["detail"][0] for reply in replies])
    assert [text for text in said if re.search("[a-z]{4}|--|_", text)] == []


def explained(page, *messages):
    return page.evaluate(EXPLAIN, [{"loc": ["body"], **as_object(one)} for one in messages])


def test_a_message_with_no_translation_names_controls_and_not_flags(scripts):
    section, row = Message("in_section", number=2), Message("table_row", line=3, text="--size a_b")
    assert explained(
        scripts(),
        Message("option_needs_kdp", option="cover_color").at(section),
        Message("names_one_per_line", row=row, columns=1),
        Message("shape_unknown", value="--size a_b", known=["star", "heart"]),
        Message("workbook_hidden_rows", count=2, rows=[4, 5]),
    ) == [
        "“Cover colour” is for a paperback, so it has no effect without “Binding: KDP paperback”.",
        "Line 3 (“--size a_b”) may be several children. Put one name on each line. "
        "If the list is a table, click the column that has the names.",
        "“--size a_b” is not one of star, heart. "
        "For any other shape, give a word or an emoji to “Word, name or emoji”.",
        "Left out the hidden rows 4, 5.",
    ]


def test_every_sentence_can_be_shown_and_has_no_flag(scripts):
    problems = [
        {"loc": [], "type": code, "ctx": dict.fromkeys(re.findall(r"\{(\w+)", sentence), "a4")}
        for code, sentence in sentences().items()
    ]
    for locale in ("en-GB", "ja"):
        said = scripts(locale).evaluate(EXPLAIN, problems)
        assert [
            text for text in said if re.search(r"--[a-z]|undefined|\{(?!name\}|first\})\w", text)
        ] == []


def test_a_translation_keeps_its_places_its_values_and_its_advice(scripts):
    row = Message("table_row", line=3, text="Lee, Ann")
    larger = Message("cure_larger_paper", paper="a3")
    mazes = Message("at_mazes", count=3, numbers=[Message("numbers_from_to", first=1, last=3)])
    assert explained(
        scripts("es"),
        Message("corridors_too_narrow", width=1.2, cure=larger).at(mazes),
        Message("option_misspelled", nearest="level"),
        Message("names_rows_left_out", rows=[row]),
        Message("names_row_without_name", row=row),
        Message("maze_has_no_route").with_hint(Message("read_light_walls")),
    ) == [
        "Laberinto 1–3: Los pasillos miden 1,2 mm, muy poco para un lápiz. «Papel: A3» serviría.",
        "No existe ese ajuste. ¿Quería decir level?",
        "Omitido, por no ser el nombre de un niño: línea 3 («Lee, Ann»).",
        "Line 3 («Lee, Ann») has no name; fill it in, or delete the line.",
        "No se encontró camino de la salida a la meta. Las líneas claras se leyeron como muros.",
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
