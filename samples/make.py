"""Remakes every output in this folder. Run from the checkout: python -m samples.make

The screenshot needs the test dependencies and Chromium.
"""

import shutil
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import sync_playwright
from pypdfium2 import PdfDocument

import mazeprint
from mazeprint.frozen.algorithms import ALGORITHMS
from mazeprint.options.printing import STYLES
from mazeprint.options.scenes import SCENES
from tests.pictured_mazes import ours
from tests.scans import spoiled
from tests.web.browsing import QUIET
from tests.web.conftest import serving

HERE = Path(__file__).parent
CHEESE = {"title": "Find the cheese", "start_icon": "🐭", "finish_icon": "🧀"}
DINOSAUR = {"start_icon": "🥚", "finish_icon": "🌿", "color": "seagreen"}
ROAD = {"style": "path", "start_icon": "🚗", "finish_icon": "🏠"}
PLAIN = {"paper": "100x120mm", "title": "", "instructions": "", "name_line": False, "footer": False}
GALLERY = [
    ({"size": 3}, {"title": "Drive home", **ROAD}),
    ({"level": 2}, {"style": "rounded", **CHEESE}),
    ({"level": 4, "shape_text": "🎃"}, {"title": "Pumpkin", "color": "darkorange"}),
    ({"level": 4, "weave": 50}, {"title": "Over and under", "color": "teal", "key": "only"}),
    (
        {"level": 5, "grid": "hex", "shape": "hexagon"},
        {"title": "Honeycomb", "start_icon": "🐝", "style": "rounded"},
    ),
    ({"level": 6, "grid": "triangle", "shape": "triangle"}, {"title": "Pyramid", "key": "only"}),
    ({"level": 5, "grid": "circle"}, {"title": "轉圈圈", "lang": "zh-TW", "style": "path"}),
    (
        {"level": 5, "shape": "heart"},
        {"title": "Labyrinthe du cœur", "lang": "fr", "style": "path", "color": "crimson"},
    ),
    ({"level": 6, "shape_text": "6"}, {"title": "Six today!", "finish_icon": "🎂"}),
    ({"level": 9}, {"title": "The long way", "key": "only"}),
]
PICTURES = [
    ({"level": 3, "shape_text": "🚀"}, {"color": "royalblue"}),
    ({"level": 3, "shape_text": "🐱"}, {}),
    ({"level": 4, "shape_text": "🐳"}, {"color": "teal"}),
    ({"level": 5, "shape_text": "🦉"}, {"color": "sienna"}),
    ({"level": 3, "shape_text": "Bo"}, {}),
    ({"level": 4, "shape": "heart", "grid": "hex"}, {"color": "crimson"}),
]
TWISTS = {
    "collect": ("sea", 4, 9),
    "avoid": ("forest", 3, 1),
    "message": ("space", 4, 35),
    "match": ("farm", 5, 1),
    "arrows": ("town", 7, 5),
    "jumps": (None, 7, 1),
    "reveal": (None, 8, 36),
}
LESSONS = [
    ({"lesson": "find:b", "level": 1}, {}),
    ({"lesson": "alphabet", "level": 2, "theme": "ocean"}, {}),
    ({"lesson": "count:5,10,15", "level": 4}, {"key": "only"}),
    ({"lesson": "multiples:7", "level": 6}, {}),
    ({"lesson": "spell:cat,dog,fish", "level": 2}, {"key": "only"}),
    ({"lesson_file": HERE / "verbs.csv", "level": 3}, {"instructions": "Follow the verbs."}),
    ({"lesson": "find:said", "level": 3}, {"large_print": True}),
    ({"lesson_file": HERE / "spanish.csv"}, {"title": "Los animales"}),
    ({"lesson": "time", "level": 3}, {}),
    ({"lesson": "times:7", "level": 5}, {"key": "only"}),
    ({"lesson": "fractions:12", "level": 6}, {}),
    ({"lesson": "equations", "level": 8}, {}),
]
OWN_LESSONS = [
    ("spanish.csv", None, {"title": "Los animales"}),
    ("opposites.csv", None, {"title": "Opposites"}),
    ("verbs.csv", 3, {"instructions": "Follow the verbs."}),
]
# Each with the pages to show, from 0.
BOOKS = {
    "booklet.png": (
        {"count": 8, "level": "1-4", "per_page": 2, "title": "First Mazes"},
        (0, 3, 5),
    ),
    "class-set.png": ({"names": HERE / "groups.csv", "title": "{first}'s maze"}, (1, 2, 5, 6)),
    "theme.png": ({"theme": "ocean", "count": 8, "level": "2-5"}, (1, 3, 5, 7)),
}


def picture(maze: mazeprint.Maze | mazeprint.Solution, dpi: int, **printing: object) -> Image.Image:
    sheet = mazeprint.worksheet(maze, dpi=3 * dpi, **{"paper": "a4", "landscape": False} | printing)
    return Image.open(BytesIO(sheet.to_bytes("png"))).convert("RGB").reduce(3)


def page_of(pdf: PdfDocument, index: int, height: int) -> Image.Image:
    page = pdf[index]
    return page.render(scale=3 * height / page.get_height()).to_pil().reduce(3)


def save_side_by_side(pictures: list[Image.Image], columns: int, name: str) -> None:
    gap, rows = 12, -(-len(pictures) // columns)
    widths = (max(one.width for one in pictures[col::columns]) + gap for col in range(columns))
    lefts, height = [*accumulate(widths, initial=gap)], max(one.height for one in pictures) + gap
    board = Image.new("RGB", (lefts[-1], rows * height + gap), "#ddd8cc")
    for place, one in enumerate(pictures):
        board.paste(one, (lefts[place % columns], gap + place // columns * height))
    few_colours = board.quantize(256, Image.Quantize.MAXCOVERAGE, 1, dither=Image.Dither.NONE)
    few_colours.save(HERE / name, optimize=True)


def screenshot() -> None:
    id = mazeprint.generate(scene="farm", level=3, seed=2, paper="a4").id
    state = urlencode({"id": id, "start_icon": "🐷", "finish_icon": "🍎", "paper": "a4"})
    with serving() as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 920}, locale="en-GB")
        page.goto(f"{client.base_url}?{state}", wait_until="networkidle")
        page.wait_for_selector(".stage[data-state=ready]")
        page.screenshot(path=HERE / "web-page.png", animations="disabled")


def scenes() -> None:
    meadow = mazeprint.generate(scene="meadow", level=2, seed=96, paper="a4")
    pages = [picture(meadow, 75, **one) for one in ({}, {"key": "only"}, {"mono": True})]
    save_side_by_side(pages, 3, "scene.png")
    mazes = (
        mazeprint.generate(scene=name, level=1 + seed % 4 + seed // 8, seed=seed, paper="a4")
        for seed, name in enumerate(SCENES)
    )
    save_side_by_side([picture(maze, 44) for maze in mazes], 4, "scenes.png")


def twists() -> None:
    for name, (scene, level, seed) in TWISTS.items():
        maze = mazeprint.generate(puzzle=name, scene=scene, level=level, seed=seed, paper="a4")
        save_side_by_side(
            [picture(maze, 50, key=key) for key in ("none", "only")], 2, f"{name}.png"
        )


def worksheets() -> None:
    maze = mazeprint.generate(level=5, seed=12, paper="a4")
    for name in ("worksheet.pdf", "worksheet.svg"):
        mazeprint.worksheet(maze, paper="a4", **CHEESE).save(HERE / name)
    dinosaur = mazeprint.generate(level=4, shape_text="🦕", seed=2, paper="a4")
    pages = [picture(dinosaur, 75, key=key, **DINOSAUR) for key in ("none", "only")]
    save_side_by_side(pages, 2, "worksheet-and-key.png")


def galleries() -> None:
    gallery = [
        picture(mazeprint.generate(**{"seed": 2, "paper": "a4"} | which), 44, **printing)
        for which, printing in GALLERY
    ]
    save_side_by_side(gallery, 5, "gallery.png")

    small = PLAIN | {"paper": "150x150mm"}
    shaped = [
        picture(mazeprint.generate(seed=2, **which), 70, **small | printing)
        for which, printing in PICTURES
    ]
    save_side_by_side(shaped, 3, "pictures.png")


def comparisons() -> None:
    maze, weave = (mazeprint.generate(level=3, weave=share, seed=4) for share in (0, 100))
    styled = [picture(maze, 70, **PLAIN | {"title": name, "style": name}) for name in STYLES]
    styled.append(picture(weave, 70, **PLAIN | {"title": "weave", "key": "only"}))
    save_side_by_side(styled, 4, "styles.png")

    carved = [
        picture(mazeprint.generate(size=18, algorithm=name, seed=3), 70, **PLAIN | {"title": name})
        for name in ALGORITHMS
    ]
    save_side_by_side(carved, len(carved), "algorithms.png")


def solved_scans() -> None:
    kinds = [{"grid": grid, "seed": 5} for grid in ("square", "hex", "triangle", "circle")]
    puzzles = (ours(mazeprint.generate(paper="a4", **kind)) for kind in kinds)
    conditions = ("scan", "angled", "faded", "bad light")
    scans = (spoiled(*pair, seed=3).file for pair in zip(puzzles, conditions, strict=True))
    solved = [picture(mazeprint.solve(scan), 42, key="only", bare=True) for scan in scans]
    save_side_by_side(solved, 4, "solved-scans.png")


def lessons() -> None:
    shown = [
        picture(mazeprint.generate(seed=3, paper="a4", **which), 44, **printing)
        for which, printing in LESSONS
    ]
    save_side_by_side(shown, 4, "lessons.png")
    own = [
        picture(mazeprint.generate(lesson_file=HERE / file, level=level, seed=3), 50, **printing)
        for file, level, printing in OWN_LESSONS
    ]
    save_side_by_side(own, 3, "own-lessons.png")


def levels() -> None:
    mazes = (mazeprint.generate(level=level, seed=1, paper="a4") for level in (1, 3, 5, 7, 10))
    save_side_by_side([picture(maze, 40) for maze in mazes], 5, "levels.png")


def books() -> None:
    for name, (options, indexes) in BOOKS.items():
        pdf = PdfDocument(mazeprint.book(seed=1, paper="a4", **options).to_bytes())
        save_side_by_side([page_of(pdf, index, 520) for index in indexes], len(indexes), name)


def paperback() -> None:
    interior, cover = map(PdfDocument, mazeprint.book(HERE / "dinosaurs.toml").save()[:2])
    pages = [page_of(cover, 0, 420), *(page_of(interior, index, 420) for index in (2, 28))]
    save_side_by_side(pages, 3, "paperback.png")
    banner(cover)


def banner(cover: PdfDocument) -> None:
    scene = picture(mazeprint.generate(scene="meadow", level=2, seed=96, paper="a4"), 50)
    whole = page_of(cover, 0, scene.height)
    front = whole.crop((round(0.505 * whole.width), 0, *whole.size))
    plain = mazeprint.generate(level=5, seed=12, paper="a4")
    pages = [scene, front, *(picture(plain, 50, key=key) for key in ("none", "only"))]
    save_side_by_side(pages, 4, "banner.png")


def main() -> None:
    scenes()
    twists()
    worksheets()
    galleries()
    comparisons()
    solved_scans()
    lessons()
    levels()
    books()
    paperback()
    screenshot()


if __name__ == "__main__":
    main()
