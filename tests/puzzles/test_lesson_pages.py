"""Lessons as they are printed, and wherever else a maze can be."""

import json
import pickle
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from scipy import ndimage

import mazeprint
from tests.ink import darkest, filled, lightest, raster, texts
from tests.listings import mazes
from tests.pupil import FILES, answer_to, options_for, ways_by_rule

DPI = 72  # so that a pixel is a point


def characters(pdf, number=0):
    """Each with the middle of its ink, from the top left."""
    with pypdfium2.PdfDocument(pdf) as document:
        page, height = document[number].get_textpage(), document[number].get_height()
        for n in range(page.count_chars()):
            left, bottom, right, top = page.get_charbox(n)
            if (text := chr(pypdfium2.raw.FPDFText_GetUnicode(page, n))).strip():
                yield text, ((left + right) / 2, height - (top + bottom) / 2)


def point_sizes(pdf, number=0):
    from ctypes import c_float

    with pypdfium2.PdfDocument(pdf) as document:
        for text in document[number].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            pypdfium2.raw.FPDFTextObj_GetFontSize(text, size := c_float())
            yield size.value * np.hypot(*text.get_matrix().get()[:2])


def closed_shapes(pdf):
    """The text inside each closed outline of the puzzle, its place, and whether it is shaded."""
    puzzle, key = (raster(pdf, page, 3 * DPI) for page in (0, 1))
    lines = puzzle[..., 2].astype(np.int16) - puzzle[..., 1] > 60  # in the accent, which is blue
    shapes, _ = ndimage.label(filled(lines) & ~lines)
    found = defaultdict(str)
    for text, (x, y) in characters(pdf):
        found[shapes[round(3 * y), round(3 * x)]] += text
    for number, place in enumerate(ndimage.find_objects(shapes), 1):
        inside = shapes[place] == number
        if inside.sum() > 2000 and found[number]:
            is_shaded = (key[place][inside][:, 1] < 235).mean() > 0.9
            yield found[number], shapes, number, place, is_shaded


def printed(lesson, level):
    maze = mazeprint.generate(level=level, seed=level, **options_for(lesson))
    return mazeprint.worksheet(maze, color="blue", title="").to_bytes()


def where(pdf, word):
    said = list(characters(pdf))
    return said["".join(text for text, _ in said).index(word)][1]


def middle(place):
    return np.array([(side.start + side.stop) / 6 for side in place[::-1]])


@pytest.mark.parametrize(
    ("lesson", "level"), [("find:b", 1), ("count:5,10,15", 4), ("alphabet", 7), ("verbs", 3)]
)
def test_a_rule_read_from_the_pdf_gives_the_shaded_way(each_writer, lesson, level):
    pdf = printed(lesson, level)
    boxes = [(text, middle(place), shaded) for text, _, _, place, shaded in closed_shapes(pdf)]
    corner = np.min([at for _, at, _ in boxes], axis=0)
    pitch = min(away for _, at, _ in boxes if (away := at[0] - corner[0]) > 5)
    places = [tuple(np.rint((at - corner) / pitch).astype(int).tolist()) for _, at, _ in boxes]
    above = lightest(raster(pdf, 0, DPI)[: int(corner[1] - 0.6 * pitch) - 4]) < 100
    tip = np.flatnonzero(above[np.flatnonzero(above.any(axis=1))[-1]]).mean()  # of the arrow
    labels = {at: text for at, (text, _, _) in zip(places, boxes, strict=True)}
    (way,) = ways_by_rule(lesson, labels, (round((tip - corner[0]) / pitch), 0))
    assert set(way) == {at for at, (_, _, shaded) in zip(places, boxes, strict=True) if shaded}
    assert way[-1][1] == max(row for _, row in places)


@pytest.mark.parametrize(("lesson", "level"), [("times:7", 5), ("subtract:20", 9)])
def test_questions_read_from_the_pdf_give_the_shaded_way(lesson, level):
    pdf = printed(lesson, level)
    shapes = list(closed_shapes(pdf))
    boxes = [
        (text, middle(place), shaded) for text, _, _, place, shaded in shapes if not text.isdigit()
    ]

    def nearest(point):
        return min(range(len(boxes)), key=lambda n: np.hypot(*(boxes[n][1] - point)))

    ways = defaultdict(list)
    for text, numbers, number, place, shaded in shapes:
        if text.isdigit():  # an arrow is thinner at its point, so its weight lies towards its tail
            weight = np.array(ndimage.center_of_mass(numbers[place] == number))[::-1] / 3
            corner = np.array([side.start / 3 for side in place[::-1]])
            heading = middle(place) - corner - weight
            heading = np.sign(heading) * (abs(heading) == abs(heading).max())
            source, target = (nearest(middle(place) + 25 * way * heading) for way in (-1, 1))
            ways[source].append((text, target, shaded))
    walked = [nearest(np.array(where(pdf, "Start")))]
    while True:
        ((target, shaded),) = [
            w[1:] for w in ways[walked[-1]] if w[0] == answer_to(boxes[walked[-1]][0])
        ]
        assert shaded
        if target == walked[-1]:  # no box lies beyond the last arrow
            break
        walked.append(target)
    assert set(walked) == {n for n, (_, _, shaded) in enumerate(boxes) if shaded}
    listed = re.findall(r"(\d+\D\d+)=(\d+)", texts(pdf)[1])
    assert listed == [(boxes[n][0], answer_to(boxes[n][0])) for n in walked]
    assert "=" not in texts(pdf)[0]


def test_the_page_states_the_rule_and_hides_no_route():
    sheet = mazeprint.worksheet(mazeprint.generate(lesson="Count: 5, 10, 15", seed=1))
    assert "Counting by 5s Follow the numbers in order: 5, 10, 15 …" in texts(sheet.to_bytes())[0]
    puzzle, key = (file.read_text("utf-8") for file in sheet.save("s.svg"))
    assert 'id="route"' in key and 'id="route"' not in puzzle and 'id="answers"' not in puzzle


def test_the_a_has_one_storey():
    def tallest_hole(**which):
        pdf = mazeprint.worksheet(mazeprint.generate(size=4, **which), title="a").to_bytes()
        ink = darkest(raster(pdf, 0, 300)[280:450]) < 128
        return (filled(ink) & ~ink).any(axis=1).sum() / ink.any(axis=1).sum()

    assert tallest_hole(lesson="find:a") > 0.5 > tallest_hole()


def test_long_labels_wrap_and_too_long_is_refused_with_its_row():
    table = FILES["verbs"] + "go for a long walk,a box of old toys\n走る,ねこ\nركض,قطة\n"
    pdf = mazeprint.worksheet(
        mazeprint.generate(lesson_file=table.encode(), level=10, seed=1), footer=False
    ).to_bytes()
    assert min(point_sizes(pdf)) >= 9 and "walk" in texts(pdf)[0] and "走る" in texts(pdf)[0]
    for extra, cause in (
        ("W" * 40, "line 10: 'W+' does not fit its box at 9 pt"),
        ("\u0378" * 12, "line 10: no font"),
    ):
        with pytest.raises(mazeprint.InputError, match=cause):
            mazeprint.worksheet(
                mazeprint.generate(lesson_file=f"{table}hop,{extra}".encode(), level=1)
            )


def test_small_keys_keep_their_labels_readable():
    book = mazeprint.book(lesson="times:12", size="4x6", count=4, paper="a5", footer=False, seed=1)
    pdf, listed = book.to_bytes(), mazes(book)
    assert len({maze["key_page"] for maze in listed}) > 1
    assert np.median(list(point_sizes(pdf, listed[0]["key_page"] - 1))) >= 9


@pytest.mark.parametrize("lesson", ["find:b,B", "times:7", "quiz"])
def test_a_key_by_id_needs_the_same_lesson(lesson):
    given = options_for(lesson)
    maze = mazeprint.generate(level=7, **given)
    again = mazeprint.generate(id=maze.id, **given)
    assert (again.labels, again.answers, again.stats) == (maze.labels, maze.answers, maze.stats)
    sheet = mazeprint.worksheet(again)
    assert pickle.loads(pickle.dumps(sheet)).to_bytes() == mazeprint.worksheet(maze).to_bytes()
    for other, cause in (({}, "made with --lesson"), ({"lesson": "add:10"}, "not the lesson")):
        with pytest.raises(mazeprint.InputError, match=cause):
            mazeprint.generate(id=maze.id, **other)


def test_json_has_the_labels_and_is_not_solved_as_if_it_had_walls():
    maze = mazeprint.generate(lesson="find:b", level=1, seed=1)
    stored = mazeprint.worksheet(maze).to_bytes("json")
    assert json.loads(stored)["labels"] == maze.labels and len(maze.passages) == 24
    assert sum(abs(x2 - x1) + abs(y2 - y1) for x1, y1, x2, y2 in maze.walls) == 14
    with pytest.raises(mazeprint.InputError, match="of the lesson kind"):
        mazeprint.solve(stored)
    with pytest.raises(mazeprint.InputError, match="txt cannot show"):
        mazeprint.worksheet(maze).to_bytes("txt")


@pytest.mark.parametrize(("lesson", "level"), [("find:b", 3), ("find:b", 8), ("alphabet", 1)])
def test_the_paper_between_the_boxes_is_not_solved_as_a_maze(lesson, level):
    sheet = mazeprint.worksheet(mazeprint.generate(lesson=lesson, level=level, seed=level), dpi=150)
    with pytest.raises(mazeprint.InputError, match="this is a lesson"):
        mazeprint.solve(sheet.to_bytes("png"))


def test_each_child_has_another_way_and_their_own_name():
    names = [f"Child{letter}" for letter in "abcdefghijkl"]
    assert (
        len(
            {str(m["route"]) for m in mazes(mazeprint.book(names=names, lesson="times:7", level=1))}
        )
        == 12
    )
    book = mazeprint.book(
        names=["Hélène", "Lee, Bo"], lesson="spell:{name}", per_page=2, save_plan="p.toml"
    )
    assert ["".join(m["labels"][c] for c in m["route"]) for m in mazes(book)] == ["Hélène", "BoLee"]
    assert "spell “Hélène”" in (page := texts(book.to_bytes())[0]) and "spell “Bo Lee”" in page
    assert mazeprint.book("p.toml").to_bytes() == book.to_bytes()
    assert (
        mazeprint.generate(id=mazes(book)[1]["id"], lesson="spell:Bo Lee").labels
        == mazes(book)[1]["labels"]
    )


def test_lessons_in_a_themed_book_with_sections_a_plan_and_a_reroll():
    Path("verbs.csv").write_text(FILES["verbs"])
    sections = [{"lesson": "add:10"}, {"lesson_file": "verbs.csv"}, {}]
    book = mazeprint.book(
        section=sections,
        theme="ocean",
        grid="hex",
        shape="rectangle",
        count=2,
        level=1,
        seed=1,
        save_plan="p.toml",
    )
    pages = texts(book.to_bytes())
    assert "Addition maze Answer the question" in pages[1] and "like these: run, jump" in pages[3]
    pin = tomllib.loads(Path("p.toml").read_text("utf-8"))["section"][0]["ids"][0]
    assert (
        pin["start_icon"][0] in pages[1] and mazeprint.book("p.toml").to_bytes() == book.to_bytes()
    )
    pairs = zip(mazes(book), mazes(mazeprint.book("p.toml", reroll=3)), strict=True)
    assert [(a["number"], len(b["cells"])) for a, b in pairs if a != b] == [(3, 16)]
    assert not {m["id"] for m in mazes(book)} & {
        m["id"] for m in mazes(mazeprint.book(lesson="add:10", count=2, level=1, exclude="p.toml"))
    }


@pytest.mark.parametrize("which", [{"level": 3}, {"lesson": "times:7", "level": 1}])
@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_large_print_has_no_small_text_and_cuts_none(which, paper):
    which = (
        which if paper == "a4" else {"level": 1, "lesson": "find:b" if "lesson" in which else None}
    )
    maze = mazeprint.generate(seed=1, **which)
    usual, large = (
        mazeprint.worksheet(maze, paper=paper, large_print=on).to_bytes() for on in (False, True)
    )
    book = mazeprint.book(
        count=2, paper=paper, large_print=True, front="contents", **which
    ).to_bytes()
    for pdf in (large, book):
        for number, page in enumerate(texts(pdf)):
            assert min(point_sizes(pdf, number)) >= 18 and "…" not in page
    assert maze.id in texts(large)[0].replace("- ", "-")
    thickest = [
        ndimage.distance_transform_edt(raster(pdf, 0, 150)[500:900, :, 0] < 128)
        for pdf in (usual, large)
    ]
    assert "lesson" in which or np.percentile(thickest[1], 99) > 1.4 * np.percentile(
        thickest[0], 99
    )


@pytest.mark.parametrize(
    "lesson",
    ["times:12", "add:100", "multiples:12", "find:THE", "alphabet", "time"],
)
def test_any_level_of_a_lesson_fits_in_large_print_with_icons(lesson):
    book = mazeprint.book(
        lesson=lesson,
        count=2,
        level="1-10",
        theme="space",
        paper="letter",
        large_print=True,
        seed=1,
    )
    assert min(point_sizes(book.to_bytes(), 2)) >= 18


@pytest.mark.parametrize(
    ("lang", "title", "is_low"), [("ja", "。", True), ("en", "あ。", True), ("zh-TW", "。", False)]
)
def test_a_japanese_full_stop_sits_low(lang, title, is_low):
    pdf = mazeprint.worksheet(mazeprint.generate(size=2), lang=lang, title=f"国{title}").to_bytes()
    heights = {text: y for text, (_, y) in reversed(list(characters(pdf)))}
    assert (heights["。"] - heights["国"] > 5) == is_low
