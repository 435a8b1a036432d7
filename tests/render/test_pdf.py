"""What holds for both ways to a PDF."""

import os
import re
import subprocess
import sys
import tracemalloc
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import mazeprint
from mazeprint.boxes import Box
from mazeprint.layout import paths
from mazeprint.layout.items import Group, Ink, Page, Picture
from mazeprint.layout.look import BODY, COVER, Look
from mazeprint.render.pdf import direct, write_worksheet
from mazeprint.render.pdf.objects import PdfInfo
from mazeprint.render.svg import to_svg
from tests.ink import ID, assert_alike, bounds, raster, texts
from tests.listings import own_pdf
from tests.pictures import encoded

MAZE = mazeprint.generate(size=12, seed=1, paper="a4")
WORD = Look().text("mmm", COVER, 10, 30)
WHITE, RED = "#ffffff", "#ff0000"


def box(*edges, color):
    return Ink(paths.rectangles(np.array([edges], float)), color)


@pytest.fixture(params=["cairo", "direct", "svg"])
def painted(request, without_cairo):
    """Items on a page of 100 mm, at 5 pixels to the millimetre."""
    without_cairo() if request.param == "direct" else request.getfixturevalue("cairo")

    def paint(*items):
        if request.param == "svg":
            import cairosvg

            pdf = cairosvg.svg2pdf(bytestring=to_svg(Page(100, 100, items)))
        else:
            write_worksheet([Page(100, 100, items)], PdfInfo(), file := BytesIO())
            pdf = file.getvalue()
        return raster(pdf, dpi=127)[:500, :500]

    return paint


def test_a_box_hides_the_text_before_it_and_not_the_text_after_it(painted):
    cover = box(0, 0, 100, 100, color=WHITE)
    assert painted(WORD, cover).min() == 255
    assert_alike(painted(cover, WORD), painted(WORD))
    assert painted(WORD).min() == 0


def test_a_picture_lies_between_its_neighbours_and_the_right_way_up(painted):
    pixels = np.zeros((40, 40, 4))
    pixels[:20] = (0, 0, 255, 255)
    picture = Picture(encoded(pixels), "image/png", Box(20, 20, 60, 60))
    page = painted(box(0, 0, 100, 100, color=RED), picture, box(20, 20, 30, 30, color=WHITE))
    assert [page[y, x].tolist() for x, y in ((125, 125), (250, 150), (250, 250))] == [
        [255, 255, 255],
        [0, 0, 255],
        [255, 0, 0],
    ]


def test_a_clip_holds_ink_and_text_and_ends_with_its_group(painted):
    clipped = Group("g", (box(0, 30, 99, 99, color=RED), WORD), (10, 5), paths.circle(30, 30, 15))
    page = painted(clipped, box(90, 90, 95, 95, color=RED))
    y, x = np.nonzero(page[:400].min(axis=2) < 128)
    assert 14.8 < np.hypot(x / 5 - 40, y / 5 - 35).max() < 15.3
    assert page[:170].max(axis=2).min() == 0 and page[460, 460].tolist() == [255, 0, 0]
    assert clipped.bounds == pytest.approx((25, WORD.bounds.top + 5, 55, 50))


def test_text_turns_about_the_start_of_its_baseline(painted):
    flat = replace(WORD, x=50, y=50, size=12)
    turned = replace(flat, angle=90)
    assert_alike(painted(turned), np.rot90(painted(flat), -1))
    ink = np.divide(bounds(painted(turned).min(axis=2) < 128), 5)
    assert ink == pytest.approx(turned.bounds, abs=0.4)


@pytest.mark.parametrize(
    "title", ["متاهة الأطفال لا", "बच्चों की भूलभुलैया", "เขาวงกตน้ำ สำหรับเด็ก", "Office ) \\ 迷宮 🐭"]
)
def test_a_title_copies_as_its_own_text(each_writer, title):
    pdf = mazeprint.worksheet(MAZE, title=title, name_line=False).to_bytes()
    assert title in texts(pdf)[0]
    assert title in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_more_glyphs_than_one_font_holds(each_writer):
    words = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
    lines = (Look().text(words[at : at + 30], BODY, 10, 10 + at / 4) for at in range(0, 600, 30))
    write_worksheet([Page(210, 297, tuple(lines))], PdfInfo(), file := BytesIO())
    assert texts(file.getvalue())[0].replace(" ", "") == words


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_a_pdf_states_its_language(each_writer, lang):
    for document in (
        mazeprint.worksheet(MAZE, lang=lang),
        mazeprint.book(count=1, size=4, lang=lang),
    ):
        reader = PdfReader(BytesIO(document.to_bytes()), strict=True)
        assert reader.root_object["/Lang"] == lang and reader.metadata.title


def test_a_grey_picture_stays_grey_and_carries_no_profile(each_writer):
    from PIL import ImageCms

    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    scan = encoded(raster(mazeprint.worksheet(MAZE).to_bytes(), dpi=60), icc_profile=profile)
    key = mazeprint.worksheet(mazeprint.solve(scan), key="only", mono=True)
    (picture,) = PdfReader(BytesIO(key.to_bytes())).pages[0]["/Resources"]["/XObject"].values()
    assert picture["/ColorSpace"] == "/DeviceGray"
    embedded = re.search(rb"base64,([^\"]+)", key.to_bytes("svg"))[1]
    assert "icc_profile" not in Image.open(BytesIO(b64decode(embedded))).info


def test_large_circles_stay_round(without_cairo):
    without_cairo()
    ring = Ink(paths.circle(1000, 1000, 990), None, RED, 1)
    write_worksheet([Page(2000, 2000, (ring,))], PdfInfo(), file := BytesIO())
    y, x = np.nonzero(raster(file.getvalue(), dpi=25.39999)[..., 1] < 128)
    assert np.hypot(x - 999.5, y - 999.5).mean() == pytest.approx(990, abs=0.05)


def test_the_direct_writer_keeps_no_pages():
    def peak(pages):
        page = mazeprint.worksheet(mazeprint.generate(size=40, seed=1))._plan.page(1)
        with open("long.pdf", "wb") as file:
            tracemalloc.start()
            direct.write([page] * pages, PdfInfo(), file)
        bytes_used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return bytes_used

    few = peak(10)
    assert peak(100) - few < os.path.getsize("long.pdf") / 10


@pytest.mark.parametrize(
    "fault",
    ["cffi.FFI.dlopen = failing(OSError)", "cffi.FFI.callback = failing(MemoryError)"],
    ids=["no library", "no callbacks"],
)
def test_any_failure_of_cairo_is_noticed(fault):
    script = (
        "import cffi, runpy\n"
        "def failing(kind):\n"
        "    def fail(*_, **__): raise kind('not here')\n"
        "    return fail\n"
        f"{fault}\n"
        "runpy.run_module('mazeprint', run_name='__main__')"
    )
    subprocess.run([sys.executable, "-c", script, "make", "-o", "sheet.pdf"], check=True)
    reader = PdfReader("sheet.pdf")
    assert len(reader.pages) == 2
    assert "cairo" not in reader.metadata.get("/Producer", "")
    assert "Answer key" in texts("sheet.pdf")[1]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_glyph_that_failed_is_whole_in_the_next_pdf(cairo, monkeypatch):
    from cairocffi import CairoError

    from mazeprint.render.pdf import with_cairo

    def failing(*_):
        raise MemoryError

    sheet = mazeprint.worksheet(MAZE, title="Ԭ")
    with monkeypatch.context() as patch, pytest.raises(CairoError):
        patch.setattr(with_cairo, "_fill", failing)
        sheet.to_bytes()
    after = sheet.to_bytes()
    with_cairo._shared_font.cache_clear()
    assert after == sheet.to_bytes()


def producer(pdf):
    return PdfReader(BytesIO(pdf)).metadata.producer.split()[0]


def test_a_worksheet_is_converted_by_cairo_unless_it_is_huge(cairo):
    assert producer(mazeprint.worksheet(MAZE).to_bytes()) == "cairo"
    huge = mazeprint.generate(size=320, seed=1)
    pdf = mazeprint.worksheet(huge).to_bytes()
    assert producer(pdf) == "mazeprint"
    assert ID.findall(texts(pdf)[0]) == [huge.id]


def test_a_worksheet_with_a_large_photograph_is_written_directly(cairo):
    def written(side):
        grain = np.random.default_rng(1).integers(256, size=(side, side, 3), dtype=np.uint8)
        Image.fromarray(grain).save(jpeg := BytesIO(), "JPEG")
        photograph = Picture(jpeg.getvalue(), "image/jpeg", Box(0, 0, 99, 99))
        write_worksheet([Page(100, 100, (photograph,))], PdfInfo(), file := BytesIO())
        return file.getvalue()

    assert (producer(written(50)), producer(written(800))) == ("cairo", "mazeprint")


def test_books_covers_and_keys_over_a_pdf_never_need_cairo(monkeypatch):
    monkeypatch.setattr("mazeprint.render.pdf.writer", None)
    Path("own.pdf").write_bytes(own_pdf("Hello"))
    small = {"count": 1, "size": 4, "seed": 1}
    plain = mazeprint.book(**small).to_bytes()
    assert producer(plain) == "mazeprint"
    assert producer(mazeprint.book(**small, front=["own.pdf"]).to_bytes()) == "mazeprint"
    mazeprint.book(
        count=12, size=4, keys_per_page=1, workers=1, binding="kdp", cover="cover.pdf"
    ).save("paperback.pdf")
    assert {producer(Path(name).read_bytes()) for name in ("cover.pdf", "paperback.pdf")} == {
        "mazeprint"
    }
    assert mazeprint.worksheet(mazeprint.solve(plain, page=2)).to_bytes().startswith(b"%PDF")
