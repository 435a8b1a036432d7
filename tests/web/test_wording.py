"""The page's words, and the server's errors and notes as the page says them."""

import json
import re
from pathlib import Path
from string import Formatter

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import mazeprint.web
from mazeprint.messages import Message, sentences
from mazeprint.web.coded import as_object
from mazeprint.words import LANGUAGES
from tests.pictured_mazes import Look, drawn
from tests.pictures import encoded, ring_picture
from tests.web.browsing import field, shown_id

STATIC = Path(mazeprint.web.__file__).parent / "static"
WORDS = {lang: json.loads((STATIC / f"words/{lang}.json").read_bytes()) for lang in LANGUAGES}
SCRIPTS = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
EXPLAIN = """async (problems) => {
    const { refusalOf } = await import("./static/common/messages.js");
    return problems.map((problem) => refusalOf(problem).message);
}"""
TABLES = """async () => {
    const { ALIKE, PIECED, UNSAID } = await import("./static/common/codes.js");
    return [ALIKE, PIECED, UNSAID];
}"""
TEMPLATES = """async (codes) => {
    const { translationOf } = await import("./static/common/messages.js");
    return codes.map((type) => translationOf({ type, ctx: {} }) || null);
}"""
# Every other code must be translated. Each of these is a regular expression.
NOT_ON_THE_PAGE = {
    "only a command, a program or a theme file can cause it": """
        save_.* output_.* stdout_.* txt_.* files?_left_over file_(missing|or_name_.*|unreadable)
        font_(empty_or_too_large|without_outlines) book_file_output_.* theme_.* themes_too_many
        in_(titled_)?entry entry_takes_levels option_(for_whole|not_for)_theme word_.*
        callers_error system_error not_enough_memory maze_made.* serving_at worker_stopped
        server_cannot_listen worksheet_.* book_not_txt book_pages_need_names key_page_needs_pdf
        cover_(needs_kdp|for_keys_alone|suffix_unknown|picture_without_cover) names_not_a_file
        plan_(cannot_hold_bytes|ignores_seed|keeps_old_mazes) paper_variable_invalid
        transparent_without_png id_holds_no_story
        solve_bad_source solved_(no_txt|page_format|style_fixed) encoding_name_unknown
        icon_picture_is_emoji shape_(is_emoji|unknown) outline_needs_.* lesson_needs_plain_grid""",
    "the page sends no such request": """
        request_(no_such_.*|wrong_method|bad_.*|cut_short|withdrawn|not_form|query_in_post)
        request_(field_twice|needs_.*|names_not_list|key_file) upload_not_kept kept_.*
        reroll_(needs_seed|no_such_maze) option_beside_id""",
    "its controls do not offer the choice": """
        scenery_without_scene option_needs_kdp
        blurb_without_back_cover option_without_table .*sheet_without_workbook table_sheet_ignored
        solve_page_without_pdf pages_invalid pdf_no_such_page picture_bad_wall_tone""",
    "it is a part of a sentence whose translation does without it": """
        file_type_.* reading_(picture|svg|pdf).* (toml|names)_encoding_.* workbook_(numbered_)?sheet
        end_(as|at|beside)_.*""",
}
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
    shared = {k: v for k, v in WORDS["en"].items() if k in WORDS["es"] or "said." not in k}
    assert blanks(WORDS[lang]) == blanks(WORDS["es"] | shared)


def page_codes(page):
    """Those that the page may have to say."""
    patterns = " ".join(NOT_ON_THE_PAGE.values()).split()
    assert [one for one in patterns if not any(re.fullmatch(one, c) for c in sentences())] == []
    unsaid = page.evaluate(TABLES)[2]
    return [c for c in sentences() if c not in unsaid and not re.fullmatch("|".join(patterns), c)]


def test_every_code_that_the_page_can_meet_is_translated(scripts):
    codes = page_codes(page := scripts("es"))
    templates = page.evaluate(TEMPLATES, codes)
    assert [code for code, template in zip(codes, templates, strict=True) if not template] == []


@pytest.mark.parametrize("lang", ["en", "es"])
def test_no_message_has_an_inner_name_or_a_librarys_wording(scripts, lang):
    codes, faults = page_codes(page := scripts(lang)), []
    for code, template in zip(codes, page.evaluate(TEMPLATES, codes), strict=True):
        template = template or sentences()[code]
        flags = {flag.replace("-", "_") for flag in re.findall("--([a-z-]+)", template)}
        prose = re.sub(r"\{.*?\}", "", template)
        inner = re.search(r"\w_\w|\b(use|mazeprint) (key|make|path)\b|division|wilson", prose)
        if flags - WORDS[lang].keys() or inner or re.search(r"\{(reason|.*complaint)\}", template):
            faults.append(code)
    assert faults == []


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
    named += ("cover_style",)
    wanted = {f"{option}.{value}" for option in named for value in menus["choices"][option]}
    wanted |= {
        f"lesson.{kind}{blank}"
        for kind, example in menus["puzzles"]["lesson"]["examples"].items()
        for blank in (("", ".1") if example else ("",))
    }
    wanted |= {f"scene.{name}" for name in menus["scenes"]}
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


def bad_files():
    """The route, the field and the content of each."""
    ring, locked = ring_picture("solid"), b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
    blank, svg = (
        encoded(Image.new("L", (99, 99), "white")),
        b"<svg xmlns='http://www.w3.org/2000/svg'>",
    )
    tables = [
        b"PK\3\4" + bytes(99),
        locked,
        b"%PDF-1.4",
        ring,
        '"安\n波'.encode(),
        "安\n#N/A".encode(),
    ]
    lessons = ["犬,猫", "犬,猫\n鳥,", "一,二,三\n四,五,六", "x" * 999]
    yield from (
        ("solve.svg", "file", file) for file in (b"%PDF-1.4", ring[:200], blank, svg, locked)
    )
    yield from (("solve.svg", "file", text) for text in (b"111\n10\n111", b'{"passages": 1}'))
    yield from (("maze.svg", "shape_file", file) for file in (svg, blank, ring[:200], b"text"))
    yield from (
        ("maze.svg", "lesson_file", file) for file in (*tables[:4], *map(str.encode, lessons))
    )
    yield from (("names.json", "names", file) for file in tables)
    yield from (("plan.json", "book", text) for text in (b"count = ", b"{", b"format = 9", ring))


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
    replies += [client.post(f"/api/{to}", files={name: file}) for to, name, file in bad_files()]
    said = page.evaluate(EXPLAIN, [reply.json()["detail"][0] for reply in replies])
    kept = (
        "mazeprint|question|answer|wrong|xxx+"  # our name, a table's headings, and what was typed
    )
    assert [text for text in said if re.search("[a-z]{4}|--|_", re.sub(kept, "", text))] == []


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
        Message("toml_invalid", reason="Invalid value (at line 2, column 9)"),
        Message("maze_has_no_route").with_hint(Message("read_light_walls")),
    ) == [
        "Laberinto 1–3: Los pasillos miden 1,2 mm, muy poco para un lápiz. «Papel: A3» serviría.",
        "No existe ese ajuste. ¿Quería decir level?",
        "Omitido, por no ser el nombre de un niño: línea 3 («Lee, Ann»).",
        "Línea 3 («Lee, Ann») no tiene nombre. Escríbalo, o borre la línea.",
        "El archivo no es un plan, o está dañado (línea 2). "
        "El texto va entre comillas rectas, y las rutas llevan /.",
        "No se encontró camino de la salida a la meta. Las líneas claras se leyeron como muros.",
    ]
