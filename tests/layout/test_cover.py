"""A paperback's cover and its press-ready files, read back against KDP's rules."""

import math
import os
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import shapely
from PIL import Image, ImageDraw
from pypdf.generic import ContentStream
from scipy import ndimage

import mazeprint
from tests.ink import bounds, chroma, page_sizes_mm, raster, texts
from tests.listings import listing, reader

KDP = {"binding": "kdp", "paper": "6x9in", "size": 4, "cover": "cover.pdf", "seed": 1}
THIN = {"count": 12, "keys_per_page": 1}  # just thick enough to bind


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
            "cover_style": "playful",
            "paper": "4x6in",
            "title": "Long " * 40,
            "subtitle": "So " * 60,
            "blurb": "Fun. " * 80,
        },
        {
            "count": 400,
            "cover_style": "playful",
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
    assert (edges.min(axis=1) > 240).mean() < 0.1  # it bleeds, though a cloud is white
    (text,) = texts(cover)
    assert all(word in text for word in [*options["title"].split(), "Level"])
    assert b"/SMask" not in cover and b"/Transparency" not in cover


def test_a_thin_book_has_a_plain_spine_and_a_themes_colour_stays_on_the_cover():
    book, pages, cover = covered(count=20, size=None, level=1, theme="variety", save_plan="p.toml")
    middle = page_sizes_mm(cover)[0][0] / 25.4 / 2
    assert pages < 80 and abs(letters(cover)[:, ::2] - middle).min() > 0.25
    assert any("the spine is left plain" in note for note in book.notes)
    assert "Put down the phone" in texts(cover)[0] and "20 MAZES" in texts(cover)[0]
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
    assert tuple(raster(cover)[600, -5]) != (255, 55, 255), "a square one is shown whole"


@pytest.mark.parametrize(("style", "title"), [("playful", ""), ("playful", "A"), ("classic", "A")])
def test_a_picture_of_the_fronts_shape_fills_it_and_is_not_stretched(style, title):
    picture = Image.new("RGB", (300, 400), "#00ff00")
    picture.paste("#ff00ff", (110, 180, 190, 260))
    picture.save("art.png")
    words = {"title": title, "author": "Us", "cover_style": style}
    _, pages, cover = covered(**THIN, cover_picture="art.png", **words)
    front = raster(cover, 0, 40)[:-1, math.ceil(40 * (6.125 + pages * 0.002252)) + 1 : -1]
    is_art = (front == (0, 255, 0)).all(axis=2)
    is_art[160:250, 80:160] = True  # where the square is
    assert is_art[[0, -1]].all() and is_art[:, [0, -1]].all() and is_art.all() == (not title)
    left, top, right, bottom = bounds((front == (255, 0, 255)).all(axis=2))
    assert abs((right - left) - (bottom - top)) <= 2


def front_of(cover):
    pixels = raster(cover, 0, 20)
    return pixels[:, pixels.shape[1] // 2 :]


@pytest.mark.parametrize("style", ["playful", "classic"])
def test_volumes_differ_even_with_one_seed_and_a_plan_gives_its_cover_again(style):
    book = (
        THIN | {"cover_style": style} | ({"scene": "farm", "size": 6} if style == "playful" else {})
    )
    first = covered(**book, save_plan="one.toml")[2]
    second = covered(**book, exclude="one.toml", save_plan="two.toml")[2]
    assert (abs(front_of(first) - front_of(second)).max(axis=2) > 40).mean() > 0.1
    mazeprint.book("two.toml", cover="again.pdf").to_bytes("json")
    assert Path("again.pdf").read_bytes() == second


def test_numbered_volumes_of_the_very_same_mazes_have_other_skies():
    books = (covered(**THIN, cover_style="playful", subtitle=f"Book {n}") for n in (1, 2))
    one, other = (np.median(front_of(cover)[1], axis=0) for *_, cover in books)
    assert abs(one - other).max() > 15


def test_the_number_of_a_volume_is_not_the_largest_line_of_its_title():
    *_, cover = covered(**THIN, cover_style="playful", title="Big Dinosaur Mazes\nVolume 2")
    with pypdfium2.PdfDocument(cover) as document:
        page = document[0].get_textpage()
        text = page.get_text_range()
        boxes = [page.get_charbox(text.rindex(word)) for word in ("Big", "Volume")]
    title, volume = (top - bottom for _, bottom, _, top in boxes)
    assert volume < title


def test_a_black_book_has_a_large_hero_in_colour_and_black_pages_on_its_back():
    cover = covered(**THIN, size=6, scene="night", start_icon="🐤", cover_color="#ff00ff")[2]
    pixels = raster(cover, 0, 40)
    back, front = np.array_split(pixels, 2, axis=1)
    yellow = (front[..., :2].min(axis=2) > 200) & (front[..., 2] < 110)
    patches, _ = ndimage.label(yellow[len(front) * 55 // 100 :])
    assert max(across.stop - across.start for _, across in ndimage.find_objects(patches)) > 70
    assert (front == (255, 0, 255)).all(axis=2).mean() > 0.03
    sheets = ndimage.find_objects(ndimage.label(back.min(axis=2) > 250)[0])
    pages = [back[box][2:-2, 2:-2] for box in sheets if min(back[box].shape[:2]) > 55]
    assert len(pages) >= 3 and all(chroma(page).max() < 3 and page.min() < 120 for page in pages)


def test_a_users_hero_is_cut_out_whole_with_a_note_that_it_is_enlarged():
    hero = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(hero).ellipse((0, 0, 199, 199), "#ff00ff")
    hero.save("hero.png")
    options = {"scene": "farm", "size": 6, "start_picture": "hero.png"}
    book, _, cover = covered(**THIN, **options)
    front = front_of(cover)
    is_hero = (front == (255, 0, 255)).all(axis=2)
    left, top, right, _ = bounds(is_hero)
    assert right - left > 0.4 * front.shape[1] and is_hero.sum() > 0.73 * (right - left) ** 2
    assert front[top + 1, left + 1].min() < 230 and front[top + 1, right - 2].min() < 230
    assert any("enlarged on the cover" in note for note in book.notes) and b"/SMask" not in cover


def test_a_cover_in_large_print_says_so_in_large_print():
    words = {"subtitle": "To relax", "author": "Us", "blurb": "Fun.", "lang": "es"}
    cover = covered(count=12, large_print=True, **words)[2]
    assert "LETRA GRANDE" in texts(cover)[0]
    left, bottom, _, top = letters(cover).T
    # The author is the lowest line of the front, and an s is about half an em high.
    assert (
        72 * (top - bottom)[(left > 6.3) & (bottom < bottom[left > 6.3].min() + 0.05)].min() > 9.5
    )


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
