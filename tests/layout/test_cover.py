"""A paperback's cover and its press-ready files, read back against KDP's rules."""

import os
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import shapely
from PIL import Image
from pypdf.generic import ContentStream

import mazeprint
from tests.ink import chroma, page_sizes_mm, raster, texts
from tests.listings import listing, reader

KDP = {"binding": "kdp", "paper": "6x9in", "size": 4, "cover": "cover.pdf", "seed": 1}


def covered(**options):
    book = mazeprint.book(**KDP | options)
    return book, listing(book)["pages"], Path("cover.pdf").read_bytes()


def letters(pdf):
    """Left, bottom, right and top of each, in inches."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0].get_textpage()
        inked = (n for n in range(page.count_chars()) if page.get_text_range(n, 1).strip())
        return np.array([page.get_charbox(n) for n in inked]) / 72


@pytest.mark.parametrize(
    ("stock", "inches"),
    [("white", 12.520), ("cream", 12.550), ("color", 12.520), ("premium-color", 12.532)],
)
def test_the_cover_is_sized_from_the_pages_and_the_stock(stock, inches):
    _, pages, cover = covered(count=93, stock=stock, back="certificate,belongs-to")
    assert pages == 122
    two_pages = 2 * {"cream": 0.0025, "premium-color": 0.002347}.get(stock, 0.002252)
    assert page_sizes_mm(cover) == [pytest.approx(((inches + two_pages) * 25.4, 234.95), abs=0.02)]


@pytest.mark.parametrize(
    "options",
    [
        {"count": 100, "title": "Jiggy Mazes", "author": "Us", "blurb": "Great fun."},
        {
            "count": 70,
            "paper": "4x6in",
            "title": "Long " * 40,
            "subtitle": "So " * 60,
            "blurb": "Fun. " * 80,
        },
        {
            "count": 400,
            "paper": "8.5x11in",
            "title": "迷宮",
            "start_icon": "🐭",
            "author": "W" * 60,
        },
    ],
    ids=["usual", "crowded", "thick"],
)
def test_the_cover_keeps_to_the_rules_in_its_ink(options):
    book, pages, cover = covered(**options)
    width, height = (side / 25.4 for side in page_sizes_mm(cover)[0])
    fold = (width - pages * 0.002252) / 2
    left, bottom, right, top = letters(cover).T
    on_spine = (left >= fold + 0.06) & (right <= width - fold - 0.06)
    assert (on_spine | (right <= fold - 0.25) | (left >= width - fold + 0.25)).all()
    assert on_spine.any() == ("spine is left plain" not in book.notes[0]) == (pages > 100)
    assert min(left.min(), bottom.min(), width - right.max(), height - top.max()) >= 0.375

    pixels = raster(cover, 0, 100)
    x, y = round(100 * (fold - 0.25)), round(100 * (height - 0.375))
    assert pixels[y - 119 : y - 1, x - 199 : x - 1].min() == 255
    edges = np.concatenate([pixels[1], pixels[-2], pixels[:, 1], pixels[:, -2]])
    assert np.percentile(edges.min(axis=1), 99) < 150  # it bleeds
    (text,) = texts(cover)
    assert all(word in text for word in [*options["title"].split(), "Level"])
    assert b"/SMask" not in cover and b"/Transparency" not in cover


def test_a_thin_book_has_a_plain_spine_and_a_themes_colour_stays_on_the_cover():
    book, pages, cover = covered(count=20, size=None, level=1, theme="variety", save_plan="p.toml")
    middle = page_sizes_mm(cover)[0][0] / 25.4 / 2
    assert pages < 80 and abs(letters(cover)[:, ::2] - middle).min() > 0.25
    assert "the spine is left plain" in book.notes[0]
    assert "Put down the phone" in texts(cover)[0] and "20 Mazes" in texts(cover)[0]
    assert tuple(np.median(raster(cover)[:10].reshape(-1, 3), axis=0)) == (0x1D, 0x35, 0x57)
    interior = book.to_bytes()
    assert max(chroma(raster(interior, page, 40)).max() for page in (0, 2, 23)) == 0
    again = mazeprint.book("p.toml", cover="again.pdf")
    assert (again.to_bytes(), Path("again.pdf").read_bytes()) == (interior, cover)


def test_a_picture_for_the_front():
    Image.new("RGBA", (400, 400), (255, 0, 255, 200)).save("art.png")
    book, _, cover = covered(count=20, cover_picture="art.png")
    assert tuple(raster(cover)[600, 930]) == (255, 55, 255) and b"/SMask" not in cover
    assert any("under KDP's 300" in note for note in book.notes)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"binding": "fold"}, "add --binding kdp"),
        ({"cover": "cover.jpg"}, "must end in .pdf"),
        ({"cover": "book.pdf"}, "two files"),
        ({"cover": "gone/cover.pdf"}, "no folder"),
        ({"blurb": "Fun.\n" * 200}, "the cover: blurb: .*shorten"),
        (
            {"stock": "color"},
            "at least 72 pages on color.*another --stock: white, cream, premium-color$",
        ),
        ({"stock": "cream", "count": 275, "keys_per_page": 1, "paper": "8.5x11in"}, "at most 550"),
    ],
)
def test_cover_and_interior_are_saved_together_or_not_at_all(options, cause):
    Path("cover.pdf").write_text("earlier")
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.book(**KDP | {"count": 20} | options).save("book.pdf")
    assert (os.listdir(), Path("cover.pdf").read_text()) == (["cover.pdf"], "earlier")


def contours(glyph, pdf):
    ring = []
    for numbers, operator in ContentStream(glyph.get_object(), pdf).operations:
        if operator in (b"m", b"l", b"c"):
            ring.append(tuple(map(float, numbers[-2:])))
        elif operator == b"h":
            yield shapely.LinearRing(ring)
            ring = []


def test_kdp_files_have_one_ink_for_black_and_glyphs_that_do_not_overlap():
    words = {"title": "Awkward & 迷宮 ह्रीं 🦕", "blurb": "Texts", "front": "belongs-to"}
    book, _, cover = covered(count=20, **words)
    for pdf in map(reader, (book.to_bytes(), cover)):
        steps = [step for page in pdf.pages for step in page.get_contents().operations]
        assert not [rgb for rgb, name in steps if name in (b"rg", b"RG") and len(set(rgb)) == 1]
        assert ([0], b"g") in steps
        fonts = pdf.pages[0]["/Resources"]["/Font"].values()
        glyphs = [glyph for font in fonts for glyph in font.get_object()["/CharProcs"].values()]
        assert len(glyphs) > 30
        assert all(shapely.MultiLineString(list(contours(g, pdf))).is_simple for g in glyphs)
    usual = mazeprint.book(**KDP | {"count": 1, "binding": "none", "cover": None}, **words)
    top, press = (raster(one.to_bytes(), 0, 150)[:290] for one in (usual, book))
    assert abs(np.count_nonzero(top < 128) / np.count_nonzero(press < 128) - 1) < 0.08
