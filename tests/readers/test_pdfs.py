"""A user's PDF comes out as a viewer prints it, from `solve` and as a book's own pages."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter

import mazeprint
from tests.ink import bounds, inks, page_sizes_mm, raster, texts
from tests.typed_pdfs import everything_in, form, stream, typed_pdf

# Every page is 6 x 9 in, and prints a maze and one green square. What is blue or SECRET is not
# printed, and 123.25 is a number that only such things have.
GREEN = "0 .8 0 rg 20 20 30 30 re f"
BLUE = "0 0 1 rg 80 20 123.25 30 re f BT /F 20 Tf 250 20 Td (SECRET) Tj ET"
ALL = (
    "/Font<</F @font@/Drawn @drawn@>>/XObject<</Blue @blue@/Off @off_form@/Deep @deep@"
    "/Photo @photo@/Laden @laden@>>"
    "/Properties<</On @on@/Off @off@/Screen @screen@/Paper @paper@"
    "/Neither<</Type/OCMD/OCGs[@on@ @off@]/P/AllOff>>/Formula<</Type/OCMD/VE[/Not @off@]>>>>"
)
SCRIPT = "<</S/JavaScript/JS(SECRET)>>"
OBJECTS = {
    "font": "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    "drawn": "<</Type/Font/Subtype/Type3/FontBBox[0 0 50 50]/FontMatrix[1 0 0 1 0 0]/Widths[50]"
    "/FirstChar 97/LastChar 97/Encoding<</Differences[97/a]>>/CharProcs<</a @glyph@>>>>",
    "glyph": stream("50 0 d0 /Laden Do"),
    "on": "<</Type/OCG/Name(on)>>",
    "off": "<</Type/OCG/Name(SECRET)>>",
    "screen": "<</Type/OCG/Name(screen)/Usage<</Print<</PrintState/OFF>>>>>>",
    "paper": "<</Type/OCG/Name(paper)/Usage<</Print<</PrintState/ON>>/View<</ViewState/OFF>>>>>>",
    "blue": form(BLUE),
    "off_form": form(BLUE, "/OC @off@"),
    "deep": form(f"{GREEN} /OC /Off BDC {BLUE} EMC"),
    "photo": stream("SECRET", "/Subtype/Image/Width 2/Height 1/ColorSpace/DeviceRGB"),
    "file": stream("SECRET", "/Type/EmbeddedFile"),
    "attached": "<</Type/Filespec/F(SECRET)/EF<</F @file@>>>>",
    "laden": form(GREEN, "/AF[@attached@]/PieceInfo<</Editor<</Private @file@>>>>"),
    "stamp": form("0 .8 0 rg 5 5 2 1 re f", "/Matrix[0 1 -1 0 0 0]", "5 5 7 6"),
    "field": "<</Type/Annot/Subtype/Widget/FT/Tx/T(name)/V(For Grandma)/F 4/DA(/F 20 Tf 0 g)"
    f"/Rect[100 600 400 630]/AA<</K{SCRIPT}>>>>",
}
CATALOG = (
    "/OCProperties<</OCGs[@on@ @off@ @screen@ @paper@]/D<</OFF[@off@ @paper@]"
    "/AS[<</Event/Print/Category[/Print]/OCGs[@screen@ @paper@]>>]>>>>"
    f"/AcroForm<</Fields[@field@]/DR<</Font<</F @font@>>>>>>/OpenAction{SCRIPT}"
)


def annotated(*annotations):
    return "/Annots[{}]".format("".join(f"<</Rect[20 20 50 50]{one}>>" for one in annotations))


MAZE = (
    "q 60 0 0 60 66 200 cm .04 w 2 J 1 5 m 5 5 l 5 0 l 4 0 m 0 0 l 0 5 l 0 4 m 2 4 l 2 3 l "
    "3 5 m 3 2 l 1 2 l 1 3 l 4 4 m 4 1 l 5 1 l 1 0 m 1 1 l 2 1 l 3 0 m 3 1 l S Q"
)
PAGES = {
    "an open clip": (f"{MAZE} {GREEN} q 0 0 9 9 re W n q 2 0 0 2 0 0 cm", ""),
    "a hidden layer": (f"{MAZE} /OC /On BDC {GREEN} /OC /Off BDC {BLUE} /Blue Do EMC EMC", ""),
    "a colour left by a hidden layer": (
        f"{MAZE} /OC/Off BDC {BLUE} 0 .8 0 rg EMC {GREEN[10:]}",
        "",
    ),
    "hidden forms": (f"{MAZE} /Off Do /Deep Do", ""),
    "layers for paper": (f"{MAZE} /OC /Screen BDC {BLUE} EMC /OC /Paper BDC {GREEN} EMC", ""),
    "rules over layers": (f"{MAZE} /OC /Neither BDC {BLUE} EMC /OC /Formula BDC {GREEN} EMC", ""),
    "a user unit": (f".5 0 0 .5 0 0 cm {MAZE} {GREEN}", "/MediaBox[0 0 216 324]/UserUnit 2"),
    "a turn and a crop": (
        f"0 1 -1 0 658 30 cm {MAZE} {GREEN}",
        "/MediaBox[0 0 700 500]/CropBox[10 30 658 462]/Rotate 90",
    ),
    "a font of drawings": (f"{MAZE} BT /Drawn 1 Tf (a) Tj ET", ""),
    "a field": (f"{MAZE} {GREEN}", "/Annots[@field@]"),
    "a comment with no look": (MAZE, annotated("/Subtype/Square/F 4/IC[0 .8 0]/C[0 .8 0]")),
    "a tick, and comments that are not printed": (
        MAZE,
        annotated(
            "/Subtype/Stamp/F 4/AS/Yes/AP<</N<</Yes @stamp@/Off @blue@>>>>",
            *(f"/Subtype/Stamp/AP<</N @blue@>>{more}" for more in ("", "/F 6", "/F 4/OC @off@")),
        ),
    ),
    "scripts, links and attachments": (
        f"{MAZE} /Laden Do",
        f"/AA<</O{SCRIPT}>>/AF[@attached@]/Thumb @photo@"
        + annotated(
            "/Subtype/Link/F 4/A<</S/URI/URI(SECRET)>>", "/Subtype/FileAttachment/FS @attached@"
        ),
    ),
}
WORDS = {"a field": "For Grandma", "a font of drawings": "a"}
PDF = typed_pdf(list(PAGES.values()), OBJECTS, CATALOG, f"/Resources<<{ALL}>>")
BOOK = {"count": 1, "size": 4, "paper": "6x9in", "title_page": False, "key": "none", "dpi": 72}


@pytest.fixture(scope="module")
def key():
    return mazeprint.worksheet(mazeprint.solve(PDF, page="all", dpi=72), key="only").to_bytes()


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    (path := tmp_path_factory.mktemp("own") / "own.pdf").write_bytes(PDF)
    return mazeprint.book(front=path, **BOOK).to_bytes()


def check_prints_green_alone(pixels):
    red, green, blue = np.array(pixels, int).transpose(2, 0, 1)[:3]
    square = np.array(bounds(green - red > 100)) * 648 / len(red)
    assert square == pytest.approx((20, 598, 50, 628), abs=1.5)
    assert (blue - red).max() < 50


@pytest.mark.parametrize("page", range(len(PAGES)), ids=PAGES)
def test_a_page_is_as_a_viewer_prints_it(key, book, page):
    for pdf in (key, book):
        assert page_sizes_mm(pdf)[page] == pytest.approx((152.4, 228.6), abs=0.01)
        check_prints_green_alone(raster(pdf, page, 72))
        assert texts(pdf)[page] == WORDS.get(list(PAGES)[page], "")
    assert inks(raster(key, page, 72))[1].sum() > 500, "there is no route"


def test_what_is_not_printed_is_not_there(key, book):
    for pdf in (key, book):
        assert not re.findall(r"SECRET|123\.25|/Annots|/JS|/AA\b|/OC", everything_in(pdf))


def test_back_pages_and_the_other_formats_are_the_same():
    pdf = typed_pdf([PAGES["layers for paper"]], OBJECTS, CATALOG, f"/Resources<<{ALL}>>")
    Path("own.pdf").write_bytes(pdf)
    book = mazeprint.book(back="own.pdf", **BOOK)
    key = mazeprint.worksheet(mazeprint.solve(pdf, dpi=72), key="only", dpi=72)
    assert "SECRET" not in everything_in(book.to_bytes())
    for document in (book, key):
        check_prints_green_alone(Image.open(document.save("out.png")[-1]))
        (png,) = re.findall(rb'base64,([^"]+)', document.save("out.svg")[-1].read_bytes())
        check_prints_green_alone(Image.open(BytesIO(b64decode(png))))


def test_a_puzzle_beside_its_key_has_no_route_and_no_other_page():
    pdf = typed_pdf([("% SECRET", ""), (MAZE, "")])
    both = mazeprint.worksheet(mazeprint.solve(pdf, page=2, dpi=72), key="page").to_bytes()
    assert [inks(raster(both, page, 72))[1].any() for page in (0, 1)] == [False, True]
    assert "SECRET" not in everything_in(both)


def test_a_hidden_word_within_a_line_is_refused_since_the_rest_would_move():
    line = "BT /F 20 Tf (2 + 2 is ) Tj /OC /Off BDC (4) Tj EMC ( indeed) Tj ET"
    with pytest.raises(mazeprint.InputError, match="hidden layer within a line"):
        mazeprint.solve(typed_pdf([(line, "")], OBJECTS, CATALOG, f"/Resources<<{ALL}>>"))


def test_for_kdp_just_the_pages_with_transparency_are_flattened():
    states = {"Stroke": "/CA .3", "Blend": "/BM/Multiply", "Solid": "/ca 1/BM/Normal/SMask/None"}
    listed = "".join(f"/{name}<<{state}>>" for name, state in states.items())
    resources = f"/Resources<</Font<</F @font@>>/ExtGState<<{listed}>>>>"
    pages = [(f"/{name} gs BT 1 Tr /F 60 Tf 80 300 Td ({name}) Tj ET", "") for name in states]
    Path("own.pdf").write_bytes(typed_pdf(pages, OBJECTS, inherited=resources))
    paperback = BOOK | {"binding": "kdp", "count": 22, "seed": 1}
    pdf = mazeprint.book(front="own.pdf", **paperback).to_bytes()
    assert texts(pdf)[:3] == ["", "", "Solid"] and not re.search(
        "CA': 0|/Multiply", everything_in(pdf)
    )
    assert 120 < raster(pdf, 0, 150).min() < 220


def test_a_pdf_that_needs_no_password_is_solved():
    writer = PdfWriter(BytesIO(mazeprint.worksheet(mazeprint.generate(size=4, seed=1)).to_bytes()))
    writer.encrypt("", "owner")
    writer.write(file := BytesIO())
    assert "took the route" in mazeprint.solve(file.getvalue(), dpi=72).notes[1]


@pytest.mark.parametrize(
    ("pdf", "cause"),
    [
        (typed_pdf([(MAZE, "")])[:-30], "damaged"),
        (typed_pdf([(MAZE, "/UserUnit(two)")]), "damaged"),
        (typed_pdf([(MAZE, "/UserUnit 70000")]), "too large to read"),
    ],
    ids=["cut off", "mistyped", "vast"],
)
def test_a_bad_pdf_is_not_solved(pdf, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.solve(pdf)
