import os
import pickle
import re
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from pypdf import PdfReader
from scipy import ndimage

import mazeprint
from mazeprint.render.svg import to_svg
from tests.ink import (
    BLUE,
    ID,
    bounds,
    check_ink,
    chroma,
    darkest,
    filled,
    inks,
    page_sizes_mm,
    raster,
    texts,
)
from tests.listings import ids, listing
from tests.pictures import ring_picture

SECTIONS = [
    {"title": "Warm-up", "count": 5, "level": "1-2", "per_page": 2},
    {"title": "Round", "count": 2, "grid": "circle", "level": "3-4"},
]


@pytest.mark.parametrize(
    "more", [{}, {"single_sided": True, "intro": "Hello"}, {"keys_per_page": 1}]
)
def test_page_references_are_true(more):
    book = mazeprint.book(section=SECTIONS, seed=1, copyright="© Us", **more)
    pages, listed = texts(book.to_bytes()), listing(book)
    assert len(pages) == listed["pages"]
    assert "© Us" in pages[1]
    for maze in listed["mazes"]:
        puzzle, key = pages[maze["page"] - 1], pages[maze["key_page"] - 1]
        for page in (puzzle, key):
            assert maze["id"] in page and f"Maze {maze['number']}" in page
        assert maze["section"] in puzzle and re.search(rf"\b{maze['page']}\b", puzzle)
        if maze["section"] == "Warm-up":
            assert re.search(rf"Answer on page {maze['key_page']} [· ]*ID {maze['id']}", puzzle)
        else:
            assert f"Answer on page {maze['key_page']}" in puzzle
        assert f"Puzzle on page {maze['page']}" in key
        if more.get("single_sided"):
            assert maze["page"] % 2 == 1 and pages[maze["page"]] == ""


def test_a_full_page_key_lies_on_its_puzzle():
    book = mazeprint.book(
        count=3, level="2-4", grid="hex", keys_per_page=1, wall_color=BLUE, seed=2
    )
    pdf = book.to_bytes()
    for maze in listing(book)["mazes"]:
        check_ink(raster(pdf, maze["page"] - 1), raster(pdf, maze["key_page"] - 1))


def test_each_small_key_shows_its_own_maze_and_route():
    book = mazeprint.book(count=4, size="7x8", wall_color=BLUE, seed=3)
    walls, route, _ = inks(raster(book.to_bytes(), 5))
    blobs = ndimage.label(filled(ndimage.maximum_filter(walls | route, 21)))[0]
    places = sorted(
        ndimage.find_objects(blobs), key=lambda box: (box[0].start // 200, box[1].start)
    )
    for maze, place in zip(listing(book)["mazes"], places, strict=True):
        left, top, right, bottom = bounds(walls[place])
        cells = np.array(maze["cells"])

        def sampled(ink, points, box=(left, top, right, bottom)):
            x, y = (box[:2] + points / (7, 8) * np.subtract(box[2:], box[:2])).astype(int).T
            return ndimage.maximum_filter(ink, 11)[y, x]

        assert set(np.flatnonzero(sampled(route[place], cells))) == set(maze["route"])
        pairs = [
            [a, b] for a in range(56) for b in (a + 1, a + 7) if b < 56 and (b - a > 1 or b % 7)
        ]
        walled = sampled(walls[place], cells[pairs].mean(axis=1))
        assert sorted(pair for pair, shut in zip(pairs, walled, strict=True) if not shut) == sorted(
            maze["passages"]
        )


def test_effort_climbs_and_nothing_repeats():
    mazes = listing(mazeprint.book(count=24, level="1-6", seed=4))["mazes"]
    assert all(a["stats"]["effort"] <= b["stats"]["effort"] for a, b in pairwise(mazes))
    assert [maze["stats"]["level"] for maze in mazes] == [
        level for level in range(1, 7) for _ in range(4)
    ]
    tiny = listing(mazeprint.book(count=16, size=2, seed=4))["mazes"]
    assert len({str(maze["walls"]) for maze in tiny}) == 16
    with pytest.raises(mazeprint.InputError, match="only 16 different mazes"):
        mazeprint.book(count=200, size=2)


def test_a_new_section_leaves_the_others_alone():
    before = mazeprint.book(section=SECTIONS, seed=5)
    after = mazeprint.book(
        section=[SECTIONS[0] | {"title": "New", "grid": "hex"}, *SECTIONS[::-1]], seed=5
    )
    for title in ("Warm-up", "Round"):
        assert ids(after, title) == ids(before, title)


@pytest.mark.parametrize(
    "more", [{}, {"names": ["Name;Level", "Lee, Ann;2", "Bo;1"], "lang": "de"}]
)
def test_a_plan_reprints_the_same_book(more):
    Path("plans").mkdir()
    Path("ring.png").write_bytes(ring_picture("solid"))
    sections = [*SECTIONS, {"count": 1, "level": 5, "shape_file": "ring.png", "start_icon": "🐭"}]
    book = mazeprint.book(
        section=sections, title='A "plan"', save_plan="plans/p.toml", paper="a5", **more
    )
    assert book.save("first.pdf") == [Path("first.pdf"), Path("plans/p.toml")]
    assert "count" not in Path("plans/p.toml").read_text("utf-8")
    assert mazeprint.book("plans/p.toml").to_bytes() == Path("first.pdf").read_bytes()


def test_a_plan_cannot_take_the_name_of_a_page():
    with pytest.raises(mazeprint.InputError, match="two files"):
        mazeprint.book(count=2, level=1, save_plan="b-003.svg").save("b.svg")
    assert not os.listdir()


def test_bookmarks_title_and_author():
    reader = PdfReader(
        BytesIO(mazeprint.book(section=SECTIONS, title="Été <b>", author="Us").to_bytes())
    )
    assert (reader.metadata.title, reader.metadata.author) == ("Été <b>", "Us")
    tops = [
        (m.title, reader.get_destination_page_number(m) + 1)
        for m in reader.outline
        if not isinstance(m, list)
    ]
    assert tops == [("Warm-up", 2), ("Round", 5), ("Answer keys", 7)]
    assert [mark.title for mark in reader.outline[3]] == ["Maze 6", "Maze 7"]


def test_keys_in_a_file_of_their_own_or_nowhere():
    book, keys = mazeprint.book(count=5, level=1, key="file").save("b.pdf")
    assert "Answer keys, page 2" in texts(book)[-1]
    assert ID.findall(texts(keys)[1]) == ID.findall(texts(book)[-1])
    assert "Answer" not in "".join(texts(mazeprint.book(count=2, level=1, key="none").to_bytes()))


def test_folded_pages_land_in_order():
    book = mazeprint.book(count=8, level=1, binding="fold", seed=6)
    assert page_sizes_mm(book.to_bytes()) == [pytest.approx((297, 210), abs=0.01)] * 6
    halves = {}
    with pypdfium2.PdfDocument(book.to_bytes()) as document:
        for side, pair in zip(
            document, [(12, 1), (2, 11), (10, 3), (4, 9), (8, 5), (6, 7)], strict=True
        ):
            for number, left in zip(pair, (0, 421), strict=True):
                halves[number] = side.get_textpage().get_text_bounded(left, 0, left + 421, 596)
    for maze in listing(book)["mazes"]:
        assert ID.findall(halves[maze["page"]]) == [maze["id"]]
        assert maze["id"] in halves[maze["key_page"]]
    assert halves[12] == ""
    assert "short edge" in book.notes[-1]


@pytest.mark.parametrize(("count", "pages", "inside"), [(133, 150, 0.375), (134, 152, 0.5)])
def test_kdp_rules_hold_in_the_ink(count, pages, inside):
    book = mazeprint.book(
        count=count,
        size="10x14",
        keys_per_page=9,
        binding="kdp",
        paper="6x9in",
        margin="0.25in",
        title="Jiffy",
        author="Us",
        seed=7,
    )
    pdf = book.to_bytes()
    assert page_sizes_mm(pdf) == [pytest.approx((152.4, 228.6), abs=0.01)] * pages
    for number in (1, 3, 4, 77, 78, pages - 3, pages - 2):
        pixels = raster(pdf, number - 1, 200)
        left, top, right, bottom = bounds(darkest(pixels) < 128)
        spine, edge = (left, 1200 - right) if number % 2 else (1200 - right, left)
        assert (
            200 * inside - 1
            <= spine
            < 200 * inside + (200 if number == 1 or number > pages - 9 else 12)
        )
        assert min(edge, top, 1800 - bottom) >= 49
        assert chroma(pixels).max() < 60
    with pypdfium2.PdfDocument(pdf) as document:
        assert (
            min(min(line_widths(document[number]), default=9) for number in range(0, pages, 7))
            >= 0.75
        )
        assert 0.75 <= min(line_widths(document[pages - 3])) < 1.2
    reader = PdfReader(BytesIO(pdf))
    assert not (reader.outline or reader.metadata.title or reader.metadata.author)
    assert not any({"/Group", "/Annots"} & page.keys() for page in reader.pages)
    assert (
        f"spine is {pages * 0.002252:.3f} in and the cover {12.25 + pages * 0.002252:.3f} x 9.25"
        in book.notes[-1]
    )
    assert book.notes[-1].endswith("the trim size 6 x 9 in")


@pytest.mark.parametrize(("count", "pages"), [(15, 26), (11, 24)])
def test_a_short_paperback_gets_fewer_keys_to_a_page(count, pages):
    book = mazeprint.book(count=count, level=1, binding="kdp", paper="8.5x11in", seed=1)
    assert len(PdfReader(BytesIO(book.to_bytes())).pages) == pages


def line_widths(page):
    """In points."""
    from ctypes import c_float, c_int

    for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        width, filled, stroked = c_float(), c_int(), c_int()
        pypdfium2.raw.FPDFPath_GetDrawMode(path, filled, stroked)
        pypdfium2.raw.FPDFPageObj_GetStrokeWidth(path, width)
        if stroked.value:
            yield width.value * abs(path.get_matrix().a)


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"count": 5}, "at least 24 pages.*raise --count"),
        ({"paper": "a3"}, "use 6x9in"),
        ({"margin": "3mm"}, "0.25in"),
        ({"wall_width": "0.5pt"}, "0.75 pt"),
        ({"route_color": "#f4f4f4"}, "10% grey"),
        ({"count": 300, "keys_per_page": 1, "paper": "letter"}, "at most 590"),
    ],
)
def test_a_book_that_cannot_comply_is_refused(options, cure):
    Path("b.pdf").write_text("earlier")
    with pytest.raises(mazeprint.InputError, match=cure):
        mazeprint.book(**{"binding": "kdp", "size": 5, "count": 20} | options).save("b.pdf")
    assert (os.listdir(), Path("b.pdf").read_text()) == (["b.pdf"], "earlier")


def test_a_class_set():
    Path("class.csv").write_text("Name,Level\nAnn Lee,\nAnn Lee,\n<b>&,2\n")
    book = mazeprint.book(names="class.csv")
    mazes, pages = listing(book)["mazes"], texts(book.to_bytes())
    assert [(m["name"], m["stats"]["level"], m["page"]) for m in mazes] == [
        ("Ann Lee", 5, 1),
        ("Ann Lee", 5, 2),
        ("<b>&", 2, 3),
    ]
    assert len({maze["id"] for maze in mazes}) == 3
    for maze in mazes:
        assert maze["name"] in pages[maze["page"] - 1]
        assert "Answer" not in pages[maze["page"] - 1]
        assert re.search(
            rf"{maze['name']} Puzzle on page {maze['page']} · Level {maze['stats']['level']} "
            rf"[· ]*ID {maze['id']}",
            pages[3],
        )


def test_children_with_one_small_maze_each_share_a_page():
    puzzles, _keys = texts(
        mazeprint.book(names=["Ann", "Bo", "Cy"], per_page=4, level=2).to_bytes()
    )
    assert re.findall(r"(\w+) · Maze", puzzles) == ["Ann", "Bo", "Cy"]
    assert "Answer" not in puzzles


def test_pictures_are_numbered_pages():
    written = mazeprint.book(count=2, level=1).save("b.svg")
    assert [path.name for path in written] == [f"b-00{number}.svg" for number in (1, 2, 3, 4)]
    assert 'id="route-2"' in written[3].read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"count": 2001}, "2,000"),
        ({"section": [{"count": 1500}] * 2}, "2,000"),
        ({"count": 21, "size": 1000}, "20,000,000"),
    ],
)
def test_limits(options, limit):
    with pytest.raises(mazeprint.InputError, match=limit):
        mazeprint.book(**options)


@pytest.mark.parametrize("more", [{"name_line": True}, {"footer": False}, {"names": ["Ann"]}])
def test_a_key_lies_on_its_puzzle_whatever_the_furniture(more):
    book = mazeprint.book(count=1, level=3, keys_per_page=1, wall_color=BLUE, seed=2, **more)
    (maze,), pdf = listing(book)["mazes"], book.to_bytes()
    check_ink(raster(pdf, maze["page"] - 1), raster(pdf, maze["key_page"] - 1))


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_a_level_fills_its_place(per_page):
    book = mazeprint.book(count=per_page, per_page=per_page, level=8, wall_color=BLUE, seed=1)
    walls = inks(raster(book.to_bytes(), 1, dpi=127))[0]
    gutter = 9 if per_page > 2 else 0
    assert np.count_nonzero(walls.any(axis=0)) / 5 > 0.93 * (182 - gutter)


def test_a_plan_is_plain_data_that_draws_any_one_page(monkeypatch):
    Path("ring.png").write_bytes(ring_picture("solid"))
    sections = [*SECTIONS, {"count": 1, "shape_file": "ring.png"}, {"count": 1, "shape_text": "Bo"}]
    monkeypatch.setattr("mazeprint.books.searching._KEPT_CELLS", 100)
    book = mazeprint.book(section=sections, seed=1)
    written = book.save("b.svg")
    plan = pickle.loads(pickle.dumps(book._plan))
    assert len(plan) == len(written) == listing(book)["pages"]
    for number in (len(plan), 7, 1, 8):
        assert to_svg(plan.page(number)) == written[number - 1].read_bytes()


def test_any_document_can_go_to_another_process():
    maze = mazeprint.generate(algorithm="wilson", level=2, seed=1)
    sources = [mazeprint.worksheet(maze, dpi=80).to_bytes(kind) for kind in ("png", "txt", "json")]
    for subject in (maze, *map(mazeprint.solve, sources)):
        sheet = mazeprint.worksheet(subject, title="迷")
        assert sheet.to_bytes() == pickle.loads(pickle.dumps(sheet)).to_bytes()
