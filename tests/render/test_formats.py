import json
import math
import os
import re
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage

import mazeprint
from tests.ink import (
    BLUE,
    ID,
    assert_alike,
    bounds,
    check_sheet,
    inks,
    page_sizes_mm,
    raster,
    texts,
)

MAZE = mazeprint.generate(size="8x6", seed=1, paper="a4")
SVG = "{http://www.w3.org/2000/svg}"
TITLE = "Labyrinthe d'été 走迷宮 متاهة 🐭 <b>& ஔ"


def test_svg_is_plain_and_the_puzzle_hides_no_route():
    puzzle, key = mazeprint.worksheet(MAZE, title=TITLE, landscape=False).save("sheet.svg")
    root = ElementTree.parse(puzzle).getroot()
    assert [root.get(name) for name in ("version", "width", "height", "viewBox")] == [
        "1.1",
        "210mm",
        "297mm",
        "0 0 210 297",
    ]
    assert {element.tag for element in root.iter()} == {SVG + tag for tag in ("svg", "g", "path")}
    assert not any({"style", "class"} & element.attrib.keys() for element in root.iter())
    assert TITLE.replace("'", "’") in {element.get("aria-label") for element in root.iter()}
    for file, more in ((puzzle, set()), (key, {"route"})):
        groups = {element.get("id") for element in ElementTree.parse(file).iter()} - {None}
        assert groups == {"walls", "entrance", "exit"} | more


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "circle"])
def test_every_way_to_a_pdf_gives_the_same_pixels(grid, cairo, without_cairo):
    import cairosvg

    maze = mazeprint.generate(grid=grid, size=7, seed=1)
    sheet = mazeprint.worksheet(maze, title=TITLE, start_icon="🐝", key="only")
    usual = raster(sheet.to_bytes(), dpi=160)
    assert_alike(usual, raster(cairosvg.svg2pdf(bytestring=sheet.to_bytes("svg")), dpi=160))
    without_cairo()
    assert_alike(usual, raster(sheet.to_bytes(), dpi=160))
    assert sheet.to_bytes() == sheet.to_bytes()
    assert page_sizes_mm(sheet.to_bytes()) == [pytest.approx((210, 297), abs=0.01)]
    check_sheet(maze)


def test_both_writers_draw_a_solved_picture_alike(cairo, without_cairo):
    solved = mazeprint.solve(mazeprint.worksheet(MAZE, dpi=60).to_bytes("png"))
    key = mazeprint.worksheet(solved, key="only", title="Solved")
    converted = key.to_bytes()
    assert b"/Transparency" not in converted
    without_cairo()
    assert key.to_bytes() != converted
    assert_alike(raster(converted, 0, 160), raster(key.to_bytes(), 0, 160))


def test_a_folded_book_has_its_author_and_nested_bookmarks():
    book = mazeprint.book(
        section=[{"title": "Été", "count": 2, "size": 4}],
        binding="fold",
        blurb="Fun",
        author="Us",
        seed=1,
    )
    reader = PdfReader(BytesIO(book.to_bytes()))
    assert not any("/Group" in page for page in reader.pages)
    section, puzzles, keys = reader.outline
    assert (section.title, keys.title, reader.metadata.author) == ("Été", "Answer keys", "Us")
    assert [reader.get_destination_page_number(mark) for mark in (*puzzles, keys)] == [1, 2, 3]


def test_png_has_its_resolution():
    sheet = mazeprint.worksheet(MAZE, paper="6x9in", dpi=100)
    picture = Image.open(BytesIO(sheet.to_bytes("png")))
    assert picture.size == (600, 900)
    assert picture.info["dpi"] == pytest.approx((100, 100), abs=0.1)
    assert_alike(np.asarray(picture), raster(sheet.to_bytes())[:900, :600])
    with pytest.raises(mazeprint.InputError, match="megapixels"):
        mazeprint.worksheet(MAZE, dpi=2400).to_bytes("png")


def test_json_is_the_maze():
    """Against the printed key: its walls and its route are read from the pixels."""
    sheet = mazeprint.worksheet(MAZE, wall_color=BLUE, key="only")
    stored = json.loads(sheet.to_bytes("json"))
    assert list(stored) == [
        *("format", "id", "grid", "algorithm", "cells", "passages", "walls"),
        *("entrance", "exit", "gaps", "route", "stats"),
    ]
    assert (stored["format"], stored["grid"], stored["algorithm"]) == (1, "square", "division")
    assert ID.findall(texts(sheet.to_bytes())[0]) == [stored["id"]]
    assert stored["cells"] == [[col + 0.5, row + 0.5] for row in range(6) for col in range(8)]

    walls, route, _ = inks(raster(sheet.to_bytes()))
    route = ndimage.maximum_filter(route, 15)  # it rounds its corners
    box = np.array(bounds(walls))

    def inked(ink, x, y):
        col, row = (box[:2] + 2 + np.divide((x, y), (8, 6)) * (box[2:] - box[:2] - 4)).astype(int)
        return bool(ink[row, col])

    def edges(lines):
        """The middle of every cell's edge along them."""
        return {
            (x1 + (step + 0.5) * (x2 > x1), y1 + (step + 0.5) * (y2 > y1))
            for x1, y1, x2, y2 in lines
            for step in range(x2 - x1 + y2 - y1)
        }

    lines = [(0, y, 8, y) for y in range(7)] + [(x, 0, x, 6) for x in range(9)]
    drawn = {edge for edge in edges(lines) if inked(walls, *edge)}
    cells = np.array(stored["cells"])
    doors = set(map(tuple, cells[stored["passages"]].mean(axis=1).tolist()))
    assert edges(stored["walls"]) == drawn
    assert doors | edges(stored["gaps"]) == edges(lines) - drawn
    assert {cell for cell in range(48) if inked(route, *cells[cell])} == set(stored["route"])
    assert all(inked(route, *cells[list(step)].mean(axis=0)) for step in pairwise(stored["route"]))
    assert (stored["route"][0], stored["route"][-1]) == (stored["entrance"], stored["exit"])
    assert (cells[stored["entrance"], 1], cells[stored["exit"], 1]) == (0.5, 5.5)
    assert stored["stats"]["route_length"] == len(stored["route"])


def test_a_maze_has_the_attributes_of_its_json():
    stored = json.loads(mazeprint.worksheet(MAZE).to_bytes("json"))
    assert (stored.pop("format"), stored.pop("stats")) == (1, vars(MAZE.stats))
    assert stored == {name: getattr(MAZE, name) for name in stored}


def test_json_of_a_maze_written_in_pieces():
    maze = mazeprint.generate(size=240, seed=1)
    assert json.loads(mazeprint.worksheet(maze).to_bytes("json"))["passages"] == maze.passages


def test_curved_walls_run_clockwise_round_their_centre():
    maze = mazeprint.generate(grid="circle", size=7, seed=1)
    (gap,) = maze.gaps
    assert gap[0] < gap[2] and gap[1] < gap[5]  # along the top, left to right
    for x1, y1, x2, y2, *centre in (wall for wall in maze.walls if len(wall) == 6):
        assert math.dist((x1, y1), centre) == pytest.approx(math.dist((x2, y2), centre), abs=1e-5)
    assert maze.cells[maze.exit] == gap[4:]


def test_text_draws_the_passages_and_its_key_the_route():
    puzzle, key = (
        file.read_text().splitlines() for file in mazeprint.worksheet(MAZE).save("m.txt")
    )
    places = [(int(2 * y), int(4 * x)) for x, y in MAZE.cells]
    for a in range(len(places)):
        for b in (a + 1, a + 8):
            if b < len(places) and math.dist(MAZE.cells[a], MAZE.cells[b]) == 1:
                row, col = np.add(places[a], places[b]) // 2
                assert (puzzle[row][col] == " ") == ([a, b] in MAZE.passages)
    assert "*" not in "".join(puzzle)
    assert {cell for cell, (row, col) in enumerate(places) if key[row][col] == "*"} == set(
        MAZE.route
    )
    with pytest.raises(mazeprint.InputError, match="hex grid"):
        mazeprint.worksheet(mazeprint.generate(grid="hex")).to_bytes("txt")


@pytest.mark.parametrize(
    ("name", "key", "files"),
    [
        ("m.pdf", None, ["m.pdf"]),
        ("m.PDF", "file", ["m.PDF", "m-key.PDF"]),
        ("m.v2.png", None, ["m.v2.png", "m.v2-key.png"]),
        ("m.svg", "only", ["m.svg"]),
        ("m.svg", "none", ["m.svg"]),
        ("m.json", None, ["m.json"]),
    ],
)
def test_where_the_key_goes(name, key, files):
    assert mazeprint.worksheet(MAZE, key=key, dpi=30).save(name) == list(map(Path, files))
    assert sorted(os.listdir()) == sorted(files)


def test_a_failure_in_the_second_file_spares_the_first():
    Path("m.svg").write_text("mine")
    Path("m-key.svg").mkdir()
    with pytest.raises(mazeprint.InputError, match="folder"):
        mazeprint.worksheet(MAZE).save("m.svg")
    assert Path("m.svg").read_text() == "mine"
    assert len(os.listdir()) == 2


def test_a_maze_shows_itself_in_a_notebook():
    assert 'id="walls"' in MAZE._repr_svg_()
    assert ElementTree.fromstring(mazeprint.worksheet(MAZE)._repr_svg_()).tag == SVG + "svg"


def test_a_png_too_long_for_pdfium_is_refused_with_a_resolution_that_works():
    maze, banner = mazeprint.generate(size="200x2", seed=1), {"paper": "3000x75mm", "bare": True}
    with pytest.raises(mazeprint.InputError, match="32,000") as refusal:
        mazeprint.worksheet(maze, **banner).to_bytes("png")
    dpi = int(re.search(r"use (\d+) or less", str(refusal.value))[1])
    picture = Image.open(BytesIO(mazeprint.worksheet(maze, dpi=dpi, **banner).to_bytes("png")))
    assert picture.width - bounds(np.asarray(picture.convert("L")) < 128)[2] < dpi / 10
    solved = mazeprint.solve(mazeprint.worksheet(maze, **banner).to_bytes())
    assert f"too large for 300 dpi, and was read at {dpi}" in solved.notes[-1]


@pytest.mark.parametrize("kind", [{"grid": "circle", "size": 6}, {"size": 9, "weave": 50}], ids=str)
def test_a_path_written_in_pieces_looks_the_same(kind, monkeypatch):
    def pixels():
        sheet = mazeprint.worksheet(mazeprint.generate(seed=1, **kind), bare=True, dpi=60)
        svg = sheet.to_bytes("svg")
        return svg.count(b"<path"), np.array(Image.open(BytesIO(sheet.to_bytes("png"))), int)

    paths, whole = pixels()
    monkeypatch.setattr("mazeprint.layout.items._PIECE", 60)
    more_paths, pieced = pixels()
    assert more_paths > paths
    assert (abs(whole - pieced) > 100).mean() < 1e-4


@pytest.mark.parametrize(
    "options",
    [
        {"shape_text": "🐸", "size": 12},
        {"lesson": "times:3", "size": "3x4"},
        {"weave": 50, "size": 9},
    ],
    ids=str,
)
def test_a_maze_has_every_field_of_its_json(options):
    maze = mazeprint.generate(seed=1, **options)
    fields = json.loads(mazeprint.worksheet(maze).to_bytes("json"))
    assert fields.pop("stats") == vars(maze.stats) and fields.pop("format") == 1
    assert {name: getattr(maze, name) for name in fields} == fields
    for name in {"outline", "filled", "doors", "ends", "last_answer"} - fields.keys():
        assert not getattr(maze, name)
