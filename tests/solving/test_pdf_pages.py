import json
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader, PdfWriter, Transformation
from scipy import ndimage

import mazeprint
from mazeprint.jobs.solutions import solve_source
from mazeprint.options.solving import SolveOptions
from tests.ink import inks, page_sizes_mm, pieces, raster, texts
from tests.pictured_mazes import Look, drawn, follows
from tests.pictures import encoded, ring_picture


def solved(pdf):
    """The notes of its solution, and its key."""
    solution = mazeprint.solve(pdf, dpi=100)
    return " ".join(solution.notes), mazeprint.worksheet(solution, key="only").to_bytes()


def check_is_the_page_with(route, page, key):
    """The key's red lies on this route, and covers it; all else is as on the page."""
    red = inks(key)[1]
    assert (red & ~ndimage.maximum_filter(route, 9)).sum() < 0.03 * red.sum()
    assert (route & ~ndimage.maximum_filter(red, 9)).sum() < 0.03 * route.sum()
    assert (key == page).all(axis=2)[~ndimage.maximum_filter(red, 5)].all()


@pytest.mark.parametrize(
    ("id", "printing"),
    [
        ("262X-V5MQ-X3A0-W2K9-51P4", {"start_icon": "🐭", "margin": "30mm"}),
        ("26RA-E7QB-1DVF-ZNN4", {"style": "rounded"}),
        ("2RYS-43PN-43YA-GJG7-D19T", {}),
        ("2796-BGV1-6RW1-S9EP", {"style": "path", "paper": "letter"}),
    ],
    ids=["hex with loops", "circle", "weave", "triangle star"],
)
def test_a_page_with_an_id_gets_its_exact_route(id, printing):
    sheet = mazeprint.worksheet(mazeprint.generate(id=id), **printing).to_bytes()
    notes, key = solved(sheet)
    assert id in notes
    check_is_the_page_with(inks(raster(sheet, 1))[1], raster(sheet), raster(key))
    assert texts(key) == texts(sheet)[:1]


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_page_that_was_turned_shrunk_and_cropped(turn):
    weave = mazeprint.generate(id="211C-A6P7-RP2B-H7SB-S1MW")
    writer = PdfWriter(clone_from=BytesIO(mazeprint.worksheet(weave).to_bytes()))
    for page in writer.pages:
        page.add_transformation(Transformation().scale(0.8).translate(50, 60))
        page.cropbox.lower_left = (36, 72)
        page.rotate(turn)
    writer.write(file := BytesIO())
    pdf = file.getvalue()
    check_is_the_page_with(inks(raster(pdf, 1))[1], raster(pdf), raster(solved(pdf)[1]))


def test_an_id_that_is_not_the_mazes_is_not_believed():
    maze, other = (mazeprint.generate(grid="hex", size=9, seed=seed) for seed in (1, 2))
    sheet = mazeprint.worksheet(maze, footer_text=f"ID {other.id}").to_bytes()
    notes, key = solved(sheet)
    assert other.id not in notes
    route, found = (inks(raster(pdf, page))[1] for pdf, page in ((sheet, 1), (key, 0)))
    assert (route & ~ndimage.maximum_filter(found, 21)).sum() < 0.05 * route.sum()


def test_a_whole_booklet_gets_its_keys_in_one_file():
    Path("b.pdf").write_bytes(
        mazeprint.book(count=6, per_page=2, size=6, title_page=False, seed=1).to_bytes()
    )
    solution = mazeprint.solve("b.pdf", page="ALL", dpi=100)
    assert solution.notes[0] == "solved 3 of the PDF's 5 pages: pages 1-3"
    assert "no key for pages 4-5: the route is drawn already" in solution.notes[1]
    sheets = mazeprint.worksheet(solution, key="only")
    assert sheets.save() == [Path("b-key.pdf")]
    assert [pieces(inks(raster("b-key.pdf", page))[1]) for page in range(3)] == [2, 2, 2]
    stored = json.loads(sheets.to_bytes("json"))
    assert [page["page"] for page in stored["pages"]] == [1, 2, 3]
    assert stored["pages"][2]["positions"] == mazeprint.solve("b.pdf", page=3, dpi=100).positions
    assert [path.name for path in sheets.save("k.svg")] == ["k-001.svg", "k-002.svg", "k-003.svg"]
    assert list(mazeprint.solve("b.pdf", page="1,3-4", dpi=100).pages) == [1, 3]
    assert "page 1 of 5" in mazeprint.solve("b.pdf", dpi=100).notes[0]
    with pytest.raises(mazeprint.InputError, match="kept as they are"):
        mazeprint.worksheet(solution, title="Keys")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (3, "ends at page 2"),
        ("2-9", "ends at page 2"),
        ("2-1", "names no pages"),
        (0, "names no pages"),
        (2, "drawn already"),
    ],
)
def test_pages_that_cannot_be_solved(page, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.solve(
            mazeprint.worksheet(mazeprint.generate(size=4)).to_bytes(), page=page, dpi=72
        )


def test_a_poster_is_read_at_fewer_dots():
    poster = mazeprint.worksheet(
        mazeprint.generate(size=9), paper="900x1200mm", footer=False
    ).to_bytes()
    solution = solve_source(poster, SolveOptions(), most_pixels=2_000_000)
    assert "too large for 300 dpi, and was read at 34" in solution.notes[-1]
    key = mazeprint.worksheet(solution, key="only").to_bytes()
    assert page_sizes_mm(key) == page_sizes_mm(poster)[:1]


def test_a_scan_of_a_page_fills_the_paper_and_gets_no_second_title():
    puzzle = drawn(Look(margin=90), 1, 24, 15)
    solution = mazeprint.solve(encoded(puzzle.picture))
    key = mazeprint.worksheet(solution, key="only", paper="a4").to_bytes()
    assert texts(key) == [""]
    rows = np.flatnonzero(inks(raster(key))[2].any(axis=1))
    assert np.ptp(rows) > 0.78 * len(raster(key))
    assert "Mine" in texts(mazeprint.worksheet(solution, title="Mine").to_bytes())[0]
    assert len(texts(mazeprint.worksheet(solution, single_sided=True).to_bytes())) == 3


def test_scanned_pages_in_a_pdf():
    puzzles = [drawn(Look(), seed) for seed in (1, 2)]
    blank = puzzles[0].picture.point(lambda light: 255)
    puzzles[0].picture.save(
        file := BytesIO(),
        "PDF",
        resolution=100,
        append_images=[blank, puzzles[1].picture],
        save_all=True,
    )
    solution = mazeprint.solve(file.getvalue(), page="all", dpi=100)
    assert "no key for page 2: no maze" in solution.notes[1]
    assert all(map(follows, (page.positions for page in solution.pages.values()), puzzles))
    assert len(PdfReader(BytesIO(mazeprint.worksheet(solution, key="page").to_bytes())).pages) == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"shape_text": "Mia", "start_icon": "🐭", "finish_icon": "🧀"},
        {"shape_text": "Sam", "per_page": 2, "lang": "de"},
        {"shape_text": "Zoe", "style": "path"},
        {"shape_file": ring_picture("solid"), "color": "navy"},
    ],
    ids=["icons", "two to a page", "roads", "picture"],
)
def test_a_book_of_words_or_pictures_gets_its_keys(options):
    book = {"count": 2, "level": 4, "title_page": False, "seed": 2, **options}
    pdf, pages = mazeprint.book(**book).to_bytes(), 2 // options.get("per_page", 1)
    solution = mazeprint.solve(pdf, page="all", dpi=150)
    assert list(solution.pages) == list(range(1, pages + 1))
    assert "the route is drawn already" in solution.notes[1]
    key = mazeprint.worksheet(solution, key="only").to_bytes()
    for page in range(pages):
        route, printed = inks(raster(key, page))[1], raster(pdf, page).max(axis=2) < 100
        assert pieces(route) == 2 // pages
        assert (route & printed).sum() < 0.01 * route.sum()


@pytest.mark.parametrize("options", [{"seed": 1}, {"seed": 2, "weave": 50}], ids=["walls", "weave"])
def test_the_key_of_a_word_has_the_route_that_it_was_printed_with(options):
    sheet = mazeprint.worksheet(mazeprint.generate(shape_text="Mia", level=4, **options)).to_bytes()
    key = mazeprint.worksheet(mazeprint.solve(sheet, page="all", dpi=150), key="only").to_bytes()
    route, found = (inks(raster(pdf, page))[1] for pdf, page in ((sheet, 1), (key, 0)))
    assert (route & ~ndimage.maximum_filter(found, 15)).sum() < 0.05 * route.sum()
