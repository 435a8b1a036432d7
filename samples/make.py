"""Remakes every output in this folder. Run from the checkout: python -m samples.make

The screenshot needs the test dependencies and Chromium.
"""

import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import mazeprint
from tests.scans import spoiled
from tests.web.conftest import serving
from tests.web.test_page import QUIET

HERE = Path(__file__).parent
GALLERY = [
    ({"level": 2}, {"title": "Find the cheese", "start_icon": "🐭", "finish_icon": "🧀"}),
    ({"level": 5, "grid": "hex", "shape": "hexagon"}, {"title": "Honeycomb", "start_icon": "🐝"}),
    ({"level": 6, "grid": "triangle", "shape": "triangle"}, {"title": "Pyramid", "key": "only"}),
    ({"level": 8, "grid": "circle"}, {"title": "Round and round"}),
    ({"level": 7, "shape": "heart"}, {"title": "Labyrinthe du cœur", "lang": "fr"}),
    ({"level": 7, "shape_text": "🎄"}, {"title": "Up the tree", "key": "only"}),
    ({"level": 7, "shape_text": "🦕"}, {"title": "恐龍迷宮", "lang": "zh-TW"}),
    ({"level": 6, "shape_text": "6"}, {"title": "Six today!", "finish_icon": "🎂"}),
    ({"level": 8, "grid": "hex", "shape": "star"}, {"title": "Star", "key": "only"}),
    (
        {"size": "59x68", "exit": "center", "algorithm": "wilson", "seed": 224325602},
        {"title": "The long way in"},
    ),
]
ALGORITHMS = ("division", "division-classic", "backtracker", "kruskal", "prim", "wilson")


def picture(maze: mazeprint.Maze | mazeprint.Solution, dpi: int, **printing: object) -> Image.Image:
    sheet = mazeprint.worksheet(maze, dpi=3 * dpi, **{"paper": "a4", "landscape": False} | printing)
    return Image.open(BytesIO(sheet.to_bytes("png"))).convert("RGB").reduce(3)


def save_side_by_side(pictures: list[Image.Image], columns: int, name: str) -> None:
    gap = 12
    width, height = (max(sides) + gap for sides in zip(*(p.size for p in pictures), strict=True))
    rows = -(-len(pictures) // columns)
    board = Image.new("RGB", (columns * width + gap, rows * height + gap), "#ddd8cc")
    for place, one in enumerate(pictures):
        board.paste(one, (gap + place % columns * width, gap + place // columns * height))
    board.quantize(96, Image.Quantize.FASTOCTREE).save(HERE / name, optimize=True)


def screenshot() -> None:
    state = "?level=6&shape=heart&title=Find+the+way&paper=a4&seed=4&answer=1"
    with serving() as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 830})
        page.goto(f"{client.base_url}{state}", wait_until="networkidle")
        page.wait_for_selector("#stage[aria-busy=false]")
        page.screenshot(path=HERE / "web-page.png", animations="disabled")


def main() -> None:
    maze = mazeprint.generate(level=5, seed=12, paper="a4")
    cheese = {"title": "Find the cheese", "start_icon": "🐭", "finish_icon": "🧀"}
    for name in ("worksheet.pdf", "worksheet.svg"):
        mazeprint.worksheet(maze, paper="a4", **cheese).save(HERE / name)
    pages = [picture(maze, 75, key=key, **cheese) for key in ("none", "only")]
    save_side_by_side(pages, 2, "worksheet-and-key.png")

    gallery = [
        picture(mazeprint.generate(**{"seed": 2, "paper": "a4"} | which), 44, **printing)
        for which, printing in GALLERY
    ]
    save_side_by_side(gallery, 5, "gallery.png")

    plain = {"paper": "100x120mm", "name_line": False, "footer": False, "instructions": ""}
    carved = [
        picture(mazeprint.generate(size=18, algorithm=name, seed=3), 70, title=name, **plain)
        for name in ALGORITHMS
    ]
    save_side_by_side(carved, 6, "algorithms.png")

    kinds = [{"grid": grid, "seed": 5} for grid in ("square", "triangle", "circle")]
    kinds.insert(1, {"grid": "hex", "size": "17x16", "seed": 3858902039})
    scans = (spoiled(mazeprint.generate(paper="a4", **kind), "scan", 2)[0] for kind in kinds)
    solved = [picture(mazeprint.solve(scan), 42, key="only", bare=True) for scan in scans]
    save_side_by_side(solved, 4, "solved-scans.png")

    mazeprint.book(HERE / "rainy-day.toml").save()
    screenshot()


if __name__ == "__main__":
    main()
