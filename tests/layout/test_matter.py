"""Front and back pages, and how mazes and keys share paper."""

import os
import re
from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter

import mazeprint
from tests.ink import bounds, chroma, raster, texts
from tests.listings import listing, mazes, own_pdf, reader

SECTIONS = [{"title": "Easy", "count": 3, "level": 1}, {"title": "Harder", "count": 2, "level": 2}]
KDP = {"binding": "kdp", "paper": "6x9in", "size": 4, "count": 20}


def green_square(pdf, page):
    """Its edges in millimetres."""
    red, green, _ = raster(pdf, page, 127).astype(int).transpose(2, 0, 1)
    return np.array(bounds(green - red > 80)) / 5


@pytest.mark.parametrize("more", [{}, {"single_sided": True}, {"section_pages": True}])
def test_every_page_is_counted_and_the_contents_are_true(more):
    Path("hello.pdf").write_bytes(own_pdf("Dedication", "Thanks"))
    front, back = "Belongs_To, hello.pdf, contents", ["certificate"]
    book = mazeprint.book(section=SECTIONS, front=front, back=back, subtitle="Part two", **more)
    pages = texts(book.to_bytes())
    printed = [page for page in pages if page]
    assert printed[:4] == ["Mazes Part two", "This book belongs to", "Dedication", "Thanks"]
    assert len(pages) == listing(book)["pages"]
    assert all(maze["id"] in pages[maze["page"] - 1] for maze in mazes(book))
    rows = re.findall(r"(Easy|Harder|Answer keys|Certificate) (Mazes \d–\d )?(\d+)", printed[4])
    assert [numbers for _, numbers, _ in rows] == ["Mazes 1–3 ", "Mazes 4–5 ", "", ""]
    for title, _, number in rows:
        assert int(number) == next(n for n, page in enumerate(pages, 1) if page.startswith(title))
    assert ("Harder Mazes 4–5 · Level 2" in pages) == ("section_pages" in more)


def test_long_contents_go_on_to_another_page():
    names = [f"Child{letter}" for letter in "abcdefghijklmnopqrstuv"]
    pages = texts(mazeprint.book(names=names, size=4, front="contents", key="none").to_bytes())
    assert pages[1] == "Contents Childu Maze 21 23 Childv Maze 22 24" and "Childv" in pages[23]


def test_an_own_page_is_placed_as_it_is_in_every_format():
    Path("own.pdf").write_bytes(own_pdf("Mine"))
    book = mazeprint.book(count=1, size=3, front="own.pdf", seed=1, dpi=40)
    pdf = book.to_bytes()
    assert green_square(pdf, 1) == pytest.approx((60, 80, 80, 100), abs=0.3)
    assert not book.notes and book.to_bytes() == pdf
    assert not reader(pdf).pages[1].images
    assert reader(pdf).metadata.title == "Mazes"
    assert Image.open(book.save("b.png")[1]).convert("RGB").getpixel((110, 142)) == (0, 200, 0)
    assert b"<image" in book.save("b.svg")[1].read_bytes()


def test_a_page_of_another_size_is_fitted_with_a_note():
    Path("own.pdf").write_bytes(own_pdf("Mine"))
    book = mazeprint.book(count=1, size=3, front="own.pdf", binding="fold", seed=1)
    assert book.notes[0] == "your own.pdf is 210 x 297 mm, and is fitted to 148 x 210 mm"
    assert green_square(book.to_bytes(), 1) == pytest.approx(
        np.array((60, 80, 80, 100)) / 2**0.5, abs=0.4
    )


def test_a_turned_and_cropped_page_comes_out_as_a_viewer_shows_it():
    writer = PdfWriter(clone_from=BytesIO(own_pdf("Mine", size=(400, 300), at=(120, 90))))
    page = writer.pages[0].rotate(90)
    page.cropbox.lower_left, page.cropbox.upper_right = (100, 150), (100 + 841.89, 150 + 595.28)
    writer.write("own.pdf")
    book = mazeprint.book(count=1, size=3, back="own.pdf", key="none")
    shown = green_square(Path("own.pdf"), 0)
    assert green_square(book.to_bytes(), 2) == pytest.approx(shown, abs=0.5)


def test_own_pages_keep_to_kdps_rules():
    Path("edge.pdf").write_bytes(own_pdf("Edge", size=(152.4, 228.6), at=(130, 1)))
    Path("glass.pdf").write_bytes(own_pdf("Glass", size=(152.4, 228.6), opacity=0.5))
    Image.new("RGBA", (600, 900), (200, 0, 0, 200)).save("photo.png")
    book = mazeprint.book(front=["edge.pdf", "glass.pdf", "photo.png"], seed=1, **KDP)
    pdf, notes = book.to_bytes(), " / ".join(book.notes)
    _, top, right, _ = green_square(pdf, 1)
    assert top >= 6.3 and right <= 152.4 - 9.5  # a left-hand page, with the spine on its right
    assert chroma(raster(pdf, 3)).max() == 0 and b"/SMask" not in pdf
    for note in ("edge.pdf has ink in", "not embedded", "glass.pdf has transparency", "at 11"):
        assert note in notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (own_pdf("x", password="secret"), "encrypted"),
        (own_pdf("x", password=""), "encrypted"),
        (own_pdf("x", "y")[:-300], "damaged"),
        (own_pdf(*"x" * 101), "limit is 100"),
        (b"\x89PNG\r\n\x1a\n and no more", "damaged"),
        (b"PK\x03\x04 word/document.xml", "word processor's document; export it as a PDF"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_page_is_refused_before_any_work(content, cause):
    Path("own.pdf").write_bytes(content)
    work = []
    with pytest.raises(mazeprint.InputError, match=f"back: own.pdf: .*{cause}"):
        mazeprint.book(back="own.pdf", progress=lambda *step: work.append(step)).save("b.pdf")
    assert not work and os.listdir() == ["own.pdf"]


def test_a_misspelt_page_and_a_page_as_the_output():
    with pytest.raises(mazeprint.InputError, match="Did you mean contents"):
        mazeprint.book(front="content")
    Path("own.pdf").write_bytes(own_pdf("Mine"))
    with pytest.raises(mazeprint.InputError, match="one of the inputs"):
        mazeprint.book(count=1, size=3, front="own.pdf").save("own.pdf")


def test_small_sections_share_a_page_unless_their_words_differ():
    book = mazeprint.book(section=SECTIONS, per_page=4)
    assert [maze["page"] for maze in mazes(book)] == [2, 2, 2, 2, 3]
    assert "Maze 3 · Easy" in (page := texts(book.to_bytes())[1]) and "Maze 4 · Harder" in page
    apart = mazeprint.book(section=[SECTIONS[0] | {"instructions": "Go"}, SECTIONS[1]], per_page=4)
    assert [maze["page"] for maze in mazes(apart)] == [2, 2, 2, 3, 3]


@pytest.mark.parametrize(("count", "shares"), [(5, [4, 1]), (11, [4, 4, 3])])
def test_keys_fill_their_pages_in_turn(count, shares):
    book = mazeprint.book(count=count, size=4, keys_per_page=4, seed=1)
    assert list(Counter(maze["key_page"] for maze in mazes(book)).values()) == shares
    assert not book.notes


@pytest.mark.parametrize("mono", [False, True])
def test_a_small_key_has_grey_walls_under_a_dark_route(mono):
    grey = raster(mazeprint.book(count=4, size=6, mono=mono).to_bytes(), 5, 150).mean(axis=2)
    maze = grey[330:640, 100:560]
    assert (abs(maze - 138) < 3).mean() > 0.03 and (maze < 80).mean() > 0.015
    assert (maze < 80).mean() < (maze < 200).mean() * 0.7


def test_a_folded_booklet_has_no_answers_on_its_back():
    book = mazeprint.book(count=5, size=4, binding="fold")
    assert listing(book)["pages"] == 8
    assert raster(book.to_bytes(), 0, 30)[:, :175].min() == 255


def test_a_folded_booklet_has_its_blurb_on_its_back():
    book = mazeprint.book(count=1, size=4, binding="fold", blurb="Lots of fun")
    assert texts(book.to_bytes())[0] == "Lots of fun Mazes"


@pytest.mark.parametrize("mono", [False, True])
def test_a_book_of_scenes_has_its_hero_large_on_its_title_page(mono):
    Image.new("RGB", (50, 50), "#555555").save("hero.png")
    book = mazeprint.book(count=1, scene="farm", level=1, start_picture="hero.png", mono=mono)
    pixels = raster(book.to_bytes(), 0, 30)
    assert (pixels == 0x55).all(axis=2).sum() > (0.3 * pixels.shape[1]) ** 2
    assert (chroma(pixels).max() == 0) == mono
