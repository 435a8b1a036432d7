"""The footer and the page's own words, as the user would have them."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import mazeprint
from mazeprint.words import LANGUAGES, words_in
from tests.ink import texts
from tests.listings import mazes

MAZE = mazeprint.generate(level=2, seed=1)


def test_a_footer_has_its_blanks_filled_and_the_rest_left_alone():
    footer = "© {Me} <b> · stage {level} · { ID } {0}"
    for page in texts(mazeprint.worksheet(MAZE, footer_text=footer).to_bytes()):
        assert f"© {{Me}} <b> · stage 2 · {MAZE.id} {{0}}" in page and "Level" not in page
    assert MAZE.id not in texts(mazeprint.worksheet(MAZE, footer_text="").to_bytes())[0]


def test_a_shared_page_has_a_footer_for_each_maze_or_one_for_all():
    def book(footer):
        return mazeprint.book(count=4, per_page=4, level=1, paper="a5", footer_text=footer)

    assert texts(book("Our Press").to_bytes())[1].count("Our Press") == 1
    long = book("Our Press, all rights reserved, and this maze is {id}")
    assert all(maze["id"] in texts(long.to_bytes())[1] for maze in mazes(long))


def test_words_are_replaced_from_a_file_and_from_flags(cli):
    Path("b.toml").write_text('count = 1\n[words]\nStart = "Go"\nlevel = "{x} {stars"')
    cli("book", "b.toml", "--word", "finish=Stop=End", "--word", "Key-On-Page=See")
    page = texts(Path("b.pdf"))[1]
    assert all(words in page for words in ("Go", "Stop=End", "2 {stars", "See 3"))
    assert "Start" not in page and "Finish" not in page
    assert "--word: 'strat' is not one of" in cli("make", "--word", "strat=Go", status=2).err


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_language_has_every_word_and_its_blanks(lang):
    assert ["{0}" in word for word in words_in(lang)] == ["{0}" in word for word in words_in("en")]
    extras = "belongs-to,contents,certificate"
    pages = texts(mazeprint.book(count=1, size=2, lang=lang, front=extras).to_bytes())
    assert words_in(lang).certificate in pages[3]


def test_a_transparent_png_has_ink_and_no_paper():
    def pixels(**more):
        png = mazeprint.worksheet(MAZE, dpi=60, **more).to_bytes("png")
        return np.array(Image.open(BytesIO(png)).convert("RGBA")).astype(int)

    clear, opaque = pixels(transparent=True), pixels()
    assert opaque[..., 3].min() == 255
    assert abs(clear[..., 3] - (255 - opaque[..., 0])).mean() < 1


def test_braces_in_a_lessons_words_stay_text():
    words = {"alphabet": "{0} {x}", "alphabet_rule": "{ go {}", "moves": "{"}
    sheet = mazeprint.worksheet(mazeprint.generate(lesson="alphabet:a-c"), words=words)
    assert "{0} {x} { go a, b, c {" in texts(sheet.to_bytes())[0]


@pytest.mark.parametrize(
    ("names", "title"), [(None, "For {Name}"), (["Ann"], "For Ann"), (["Ann", "Bo"], "Mazes")]
)
def test_a_sections_opening_has_the_same_title_as_its_pages(names, title):
    section = {"title": "For {Name}", "count": 1, "size": 3, "per_page": 2}
    book = mazeprint.book(
        section=[section], names=names, section_pages=True, title_page=False, key="none", seed=1
    )
    opening, puzzles = texts(book.to_bytes())
    assert opening.startswith(f"{title} Maze") and f"{title} " in puzzles


def lines_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [line.strip() for line in document[0].get_textpage().get_text_range().splitlines()]


def test_a_title_breaks_where_it_is_broken_but_not_on_a_certificate():
    words = {"title": "Jo's\nVery Big Book of Mazes", "subtitle": "One\nTwo"}
    pdf = mazeprint.book(count=1, size=2, back="certificate", **words).to_bytes()
    assert lines_of(pdf)[:4] == ["Jo’s", "Very Big Book of Mazes", "One", "Two"]
    assert "Jo’s Very Big Book of Mazes" in texts(pdf)[-1]


@pytest.mark.parametrize("phrase", ["ages 4-8", "Ages 4 – 8", "4 to 8", "Volume 2", "Book III"])
def test_an_age_or_a_volume_is_never_broken(phrase):
    title = f"Wonderful {phrase} Wonderful"  # whose most even break is inside the phrase
    lines = lines_of(mazeprint.book(count=1, size=2, title=title).to_bytes())
    assert title not in lines and any(phrase in line for line in lines)


def test_a_title_has_a_printers_quotes_and_a_lessons_labels_have_not():
    maze = mazeprint.generate(lesson="spell:don't", seed=1)
    (page, *_) = texts(mazeprint.worksheet(maze, title="""Kids' "best" of the '90s""").to_bytes())
    assert "Kids’ “best” of the ’90s" in page and page.count("’") == 2 and "'" in page


@pytest.mark.parametrize("icons", [{}, {"start_icon": "🐭"}])
def test_a_title_has_a_printers_apostrophe_at_every_size(icons):
    sheet = mazeprint.worksheet(mazeprint.generate(size=3, seed=1), title="Emma's maze", **icons)
    for page in texts(sheet.to_bytes()):
        assert "Emma’s maze" in page
