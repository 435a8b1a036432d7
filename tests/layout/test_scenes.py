"""Scenes, as they are printed."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

import mazeprint
from mazeprint.engine.levels import STORIES
from mazeprint.frozen.ids import from_id, to_id
from mazeprint.layout.colors import lightness
from mazeprint.layout.scene.settings import setting_of
from mazeprint.options.scenes import SCENES
from mazeprint.words import LANGUAGES
from tests.graphs import neighbours
from tests.ink import bounds, chroma, darkest, lightest, page_sizes_mm, points, raster, texts
from tests.listings import mazes, reader
from tests.pictured_mazes import ours
from tests.pictures import encoded
from tests.scans import spoiled
from tests.scenes import Printed, check_scene

PINK = (255, 0, 255)
# Each setting once: its level, what else is asked of the maze, and its page.
CASES = [
    (2, {}, {}),
    (1, {"grid": "hex"}, {"mono": True}),
    (3, {"loops": 50}, {"paper": "letter"}),
    (1, {}, {"landscape": True}),
    (3, {"grid": "hex"}, {"paper": "a5"}),
    (2, {"weave": 100}, {}),
    (4, {}, {"mono": True}),
    (2, {"entrance": "left", "exit": "left"}, {"paper": "6x9in"}),
    (3, {"algorithm": "prim"}, {"large_print": True}),
    (2, {"algorithm": "division"}, {"paper": "200x200mm"}),
    (4, {"weave": 40, "loops": 20}, {"landscape": True}),
    (7, {}, {}),
]


def scene(name="meadow", level=1, seed=0, **options):
    return mazeprint.generate(scene=name, level=level, seed=seed, **options)


def page_of(maze, **printing):
    """The text in the file's own order. PDFium would put the pictures of a line after its words."""
    page = reader(mazeprint.worksheet(maze, **printing).to_bytes()).pages[0]
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize(("name", "case"), list(zip(SCENES, CASES, strict=True)), ids=SCENES)
def test_the_ink_shows_the_maze_and_nothing_misleads(name, case):
    level, options, page = case
    to_suit = {option: value for option, value in page.items() if option != "mono"}
    maze = scene(name, level, SCENES.index(name), **options, **to_suit)
    assert maze.stats.level == level
    check_scene(maze, **page)


def test_levels_are_met_from_any_corner_with_no_stub():
    corners = set()
    for seed in range(42):
        maze = scene(level=1 + seed % 7, seed=seed)
        near, cells = neighbours(maze), np.array(maze.cells)
        ways = [len(some) + (cell in (maze.entrance, maze.exit)) for cell, some in enumerate(near)]
        assert maze.stats.level == 1 + seed % 7 and len(maze.passages) == len(cells) - 1
        assert all(ways[some[0]] == 2 for some, n in zip(near, ways, strict=True) if n == 1)
        assert ways[maze.entrance] == 2, "the arrow would point into one arm of a fork"
        corners.add(tuple(cells[maze.entrance] > cells.max(axis=0) / 2))
    assert len(corners) == 4


@pytest.mark.parametrize("name", SCENES)
def test_a_setting_is_complete(name):
    setting = setting_of(name)
    assert len({story.hero for story in setting.stories}) == len(setting.stories) >= 8
    assert STORIES % len(setting.stories) == 0 and setting.titles.keys() == set(LANGUAGES)
    colors = setting.colors
    assert lightness(colors.road) > max(map(lightness, (colors.ground, colors.patch))) + 0.07
    assert min(bytes.fromhex(colors.road[1:] + colors.marking[1:])) > 170, "pale for a pencil"


@pytest.mark.parametrize("page", [{}, {"paper": "letter"}, {"landscape": True}], ids=str)
def test_the_first_level_takes_a_fat_crayon_and_the_scene_fills_its_page(page):
    maze = scene(seed=3, **page)
    assert Printed(maze, **page).floor_width >= 15
    pdf = mazeprint.worksheet(maze, **page).to_bytes()
    pixels = raster(pdf, dpi=25.4)
    left, top, right, bottom = bounds(ndimage.binary_opening(chroma(pixels) > 30, np.ones((4, 4))))
    width, height = page_sizes_mm(pdf)[0]
    assert right - left > 0.85 * width and bottom - top > 0.6 * height and len(pdf) < 300_000


def test_the_hero_faces_its_road_and_is_no_part_of_the_scenery():
    sides = set()
    for seed in range(0, 6 * STORIES, STORIES):
        maze = scene(seed=seed)
        printed = Printed(maze, finish_icon="🌳")
        is_on_the_left = maze.cells[maze.entrance][0] < 3
        assert printed.emoji("entrance") == [("🐇", is_on_the_left)]  # the font's looks left
        beside = {emoji for emoji, _ in printed.emoji("ground", "scenery")}
        assert len(beside) > 6 and not beside & {"🐇", "🌳"}
        sides.add(is_on_the_left)
    assert len(sides) == 2


@pytest.mark.parametrize(
    ("printing", "words"),
    [
        ({}, "Hungry rabbit Help the rabbit hop to the carrot."),
        ({"start_icon": "🐕\ufe0f"}, "Good dog Help the puppy sniff out the bone."),
        ({"start_icon": "🦖"}, "In the meadow Find the way: 🦖 → 🥕"),
        ({"finish_icon": "🐇"}, "In the meadow Find the way: 🥕 → 🐇"),
        ({"lang": "de"}, "Auf der Wiese Finde den Weg: 🐇 → 🥕"),
        ({"title": "Ours"}, "Ours Help the rabbit hop to the carrot."),
        ({"start_picture": encoded(np.full((9, 9, 3), PINK))}, "In the meadow Find your way"),
    ],
    ids=range(7),
)
def test_the_words_are_true_of_the_hero_and_the_goal(printing, words):
    assert words in page_of(scene(), **printing)


def test_own_scenery_replaces_all_but_the_skys():
    Image.new("RGB", (9, 9), PINK).save("block.png")
    maze, printing = scene(level=2), {"scenery": "🎺 🦴, block.png"}
    assert {emoji for emoji, _ in Printed(maze, **printing).emoji("scenery")} == {"🎺", "🦴", None}
    check_scene(maze, **printing)
    pdf = mazeprint.worksheet(maze, key="none", **printing).to_bytes()
    assert ndimage.label((raster(pdf, dpi=40) == PINK).all(axis=2))[1] > 2
    assert pdf.count(b"/DeviceRGB") == 1, "the picture is held once"
    plain = mazeprint.worksheet(mazeprint.generate(level=1), scenery="🌳")
    assert [note.code for note in plain.notes] == ["scenery_without_scene"]


@pytest.mark.parametrize("typed", [["🎺，1️⃣、🦴"], ["🎺", "1️⃣, 🦴"], [" 🎺 1️⃣🦴,"]], ids=str)
def test_scenery_may_be_typed_in_any_usual_way(cli, typed):
    flags = [word for one in typed for word in ("--scenery", one)]
    svg = cli("make", "--id", scene().id, *flags, "-o", "-", "--format", "svg").stdout
    assert svg == mazeprint.worksheet(scene(), scenery="🎺1️⃣🦴").to_bytes("svg")


def test_a_weave_says_what_its_bridges_mean():
    assert "the carrot. Roads go over and under" in page_of(scene(level=2, weave=100))


def test_in_mono_and_in_a_black_paperback_it_is_a_colouring_page():
    sheet = mazeprint.worksheet(scene("night", 2), mono=True).to_bytes()
    book = mazeprint.book(scene="space", count=20, level=1, binding="kdp", seed=1, workers=1)
    for pixels in (raster(sheet, dpi=100), raster(book.to_bytes(), 4, dpi=100)):
        ink = lightest(pixels) < 100
        assert chroma(pixels).max() < 3 and ink.mean() < 0.08
        assert ndimage.distance_transform_edt(ink).max() < 3 * 100 / 25.4, "no mass is 6 mm thick"


def test_a_key_is_pale_and_its_id_alone_gives_it():
    maze = scene("forest", 3, seed=5)
    pdf = mazeprint.worksheet(maze).to_bytes()
    puzzle, key = raster(pdf, 0, 40), raster(pdf, 1, 40)
    assert (
        np.median(darkest(key)[110:-50, 30:-30]) > np.median(darkest(puzzle)[110:-50, 30:-30]) + 50
    )
    again = mazeprint.worksheet(mazeprint.generate(id=maze.id), key="only").to_bytes()
    assert (raster(again, 0, 40) == key).all() and len(maze.id.replace("-", "")) == 20


def test_an_id_whose_maze_comes_out_otherwise_is_refused():
    recipe = from_id(scene().id)
    with pytest.raises(mazeprint.InputError, match="the very maze"):
        mazeprint.generate(id=to_id(replace(recipe, check_bits=recipe.check_bits ^ 1)))


def test_a_book_tells_each_story_before_any_twice_and_its_plan_keeps_them():
    options = {"scene": "sea", "count": 8, "level": "1-2", "per_page": 4, "title_page": False}
    book = mazeprint.book(**options, seed=3, scenery="🪸🐡", reroll=2, save_plan="plan.toml")
    pdf = book.to_bytes()
    assert len({maze["title"] for maze in mazes(book)}) == 8
    assert {maze["scene"] for maze in mazes(book)} == {"sea"}
    assert mazeprint.book("plan.toml").to_bytes() == pdf
    assert "🪸" in texts(pdf)[0] and "🪸" not in texts(pdf)[2], "small keys have no scenery"
    forms = [one for page in reader(pdf).pages for one in page["/Resources"]["/XObject"].values()]
    drawn = Counter({one.idnum: one.get_object().get_data() for one in forms}.values())
    assert set(drawn.values()) == {1} and len(forms) > len(drawn)


def test_a_theme_lends_its_pictures_as_heroes_and_a_section_may_leave_the_scene():
    entry = 'title = "Curious cat"\nshape_text = "🐱"\nstart_icon = "🧶"\nfinish_icon = "🐟"'
    Path("cat.toml").write_text(f"[[maze]]\n{entry}", "utf-8")
    assert "Curious cat Find the way: 🐱 → 🐟" in page_of(scene(theme="cat.toml"))
    sections = [{}, {"grid": "circle"}, {"lesson": "find:b"}, {"scene": "None", "level": 8}]
    book = mazeprint.book(scene="farm", count=1, level=1, section=sections)
    assert [maze.get("scene") for maze in mazes(book)] == ["farm", None, None, None]


@pytest.mark.parametrize(
    ("options", "field", "cause"),
    [
        ({"level": 8}, "level", "up to level 7"),
        ({"shape": "heart"}, "shape", "leave out --shape or"),
        ({"shape_text": "🐟"}, "shape_text", "leave out --shape-text or"),
        ({"grid": "circle"}, "grid", "not the circle grid"),
        ({"grid": "triangle"}, "grid", "not the triangle grid"),
        ({"exit": "center"}, "exit", "in its corners"),
        ({"lesson": "find:b"}, "scene", "cannot be a scene"),
        ({"size": "4x4"}, "size", "5x5 works"),
        ({"size": "61x60"}, "size", "up to 3,600 cells"),
        ({"style": "rounded"}, "style", "not in the rounded style"),
        ({"scenery": "trees"}, "scenery", "neither emoji nor"),
        ({"scenery": "tree.png"}, "scenery", "tree.png"),
        ({"format": "txt"}, None, "cannot show a scene"),
    ],
    ids=str,
)
def test_what_cannot_be_a_scene_is_refused_by_name(cli, options, field, cause):
    flags = [
        word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", value)
    ]
    said = " ".join(cli("make", "--scene", "Meadow", *flags, status=2).err.split())
    assert cause in said and (field or "").replace("_", "-") in said and not list(Path().iterdir())


@pytest.mark.parametrize(("options", "mono"), [({}, False), ({"weave": 100}, True)], ids=str)
def test_solve_gives_our_pdf_its_exact_key(options, mono):
    maze = scene("town", 3, seed=2, **options)
    pdf = mazeprint.worksheet(maze, mono=mono).to_bytes()
    solution = mazeprint.solve(pdf, dpi=72)
    key = raster(mazeprint.worksheet(maze, route_color="magenta").to_bytes(), 1, 72)
    truth, found = points((key == PINK).all(axis=2)), np.array(solution.positions)
    assert KDTree(truth).query(found)[0].max() < 2 and KDTree(found).query(truth)[0].max() < 20
    with pytest.raises(mazeprint.InputError, match="key"):
        mazeprint.solve(pdf, page=2, dpi=72)


def test_solve_follows_a_scenes_json():
    maze = scene("sea", seed=28)
    stored = mazeprint.worksheet(maze).to_bytes("json")
    assert json.loads(stored)["scene"] == maze.scene == "sea"
    cells = [[int(y), int(x)] for x, y in (maze.cells[cell] for cell in maze.route)]
    assert mazeprint.solve(stored).positions == cells


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "condition"), [("sea", "clean"), ("desert", "faded"), ("night", "angled")]
)
def test_solve_guesses_no_ends_in_a_picture_of_a_scene(name, condition):
    picture = spoiled(ours(scene(name, 2)), condition)
    with pytest.raises(mazeprint.InputError, match="use key with the ID"):
        mazeprint.solve(picture.file)
