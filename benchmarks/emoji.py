"""How well animal, food, plant and vehicle emoji make picture mazes.

Run from the checkout: python -m benchmarks.emoji
With `--sheets FOLDER` it also draws them, to be looked at.
"""

import argparse
import time
import unicodedata
from pathlib import Path
from statistics import median

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

import mazeprint
from mazeprint.engine import silhouettes
from mazeprint.frozen.silhouettes.fonts import EMOJI

# Unicode's blocks of them, first and last.
BLOCKS = {
    "animals": "🐀🐿 🦀🦮 🕷🕷 🕊🕊",
    "food": "🌭🌯 🌶🌶 🌽🌽 🍄🍳 🥐🥯 🧀🧂 🧄🧈",
    "plants": "🌰🌵 🌷🌼 🌾🍃",
    "vehicles": "🚀🚈 🚋🚎 🚐🚡 🚢🚢 🚤🚤 🚲🚲 🛴🛶 🛸🛸 🛺🛻 ⛵⛵ ⛴⛴ ✈✈ 🏍🏎",
}
LEVELS = (2, 5)
SIDE = 400  # pixels, at which outlines are compared


def emoji_of(blocks):
    spans = (range(ord(first), ord(last) + 1) for first, last in blocks.split())
    return [chr(code) + "\ufe0f" for span in spans for code in span]


def filled(ink):
    """With the openings shut, cropped, and at one size."""
    ink = ndimage.binary_fill_holes(np.pad(ink, 1))
    rows, cols = np.nonzero(ink)
    cropped = Image.fromarray(ink[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1])
    return np.array(cropped.resize((SIDE, SIDE)))


def own_outline(emoji):
    """As FreeType draws the font."""
    font, picture = ImageFont.truetype(EMOJI, 600), Image.new("1", (900, 900))
    font.set_variation_by_axes([300])
    ImageDraw.Draw(picture).text((50, 50), emoji[0], 1, font)
    return filled(np.array(picture))


def printed_outline(maze):
    """From the lines that the maze gives other programs. Each gap is shut with a thick one."""
    points = np.reshape(maze.walls, (-1, 2))
    scale, picture = 800 / np.ptp(points, axis=0).max(), Image.new("1", (900, 900))
    pen = ImageDraw.Draw(picture)

    def placed(line):
        return (np.reshape(line, (-1, 2)) - points.min(axis=0)) * scale + 50

    for wall in maze.walls:
        pen.line(placed(wall).ravel().tolist(), 1, 2)
    ink = np.argwhere(np.array(picture))[:, ::-1]
    for one, other in map(placed, maze.gaps):
        middle = (one + other) / 2
        for end in (one, other):
            side = ink[(ink - middle) @ (end - middle) > 0.5 * (end - middle) @ (end - middle)]
            nearest = side[np.hypot(*(side - middle).T).argmin()]
            pen.line([*middle.tolist(), *nearest.tolist()], 1, 3)
    return filled(np.array(picture))


def measure(emoji, level, seed):
    silhouettes.of_smooth_text.cache_clear()
    start = time.process_time()
    maze = mazeprint.generate(shape_text=emoji, level=level, seed=seed)
    mazeprint.worksheet(maze).to_bytes()
    seconds = time.process_time() - start
    own, printed = own_outline(emoji), printed_outline(maze)
    return maze.stats.level == level, (own & printed).sum() / (own | printed).sum(), seconds


def report(seed):
    everything = [emoji for blocks in BLOCKS.values() for emoji in emoji_of(blocks)]
    measure("⭐", 2, seed)  # the imports
    for level in LEVELS:
        met, overlaps, seconds = zip(*(measure(e, level, seed) for e in everything), strict=True)
        print(
            f"level {level}: {np.mean(met):.1%} of {len(everything)} meet it; "
            f"overlap median {median(overlaps):.1%}, {np.mean(np.array(overlaps) >= 0.9):.1%} "
            f"at 90% or more; seconds median {median(seconds):.2f}, most {max(seconds):.2f}"
        )
        for emoji, *found in zip(everything, met, overlaps, seconds, strict=True):
            if not found[0] or found[1] < 0.9 or found[2] >= 1:
                name = unicodedata.name(emoji[0]).lower()
                print("  {} {}: met {}, overlap {:.0%}, {:.2f} s".format(emoji, name, *found))


def draw_sheets(folder, seed):
    for (kind, blocks), level in ((pair, level) for pair in BLOCKS.items() for level in (1, 3, 6)):
        emoji = emoji_of(blocks)
        sheet = Image.new("L", (8 * SIDE, -(-len(emoji) // 8) * SIDE), 255)
        for place, one in enumerate(emoji):
            maze = mazeprint.generate(shape_text=one, level=level, seed=seed)
            page = pypdfium2.PdfDocument(mazeprint.worksheet(maze, bare=True).to_bytes())[0]
            picture = page.render(scale=0.95 * SIDE / max(page.get_size())).to_pil()
            sheet.paste(picture, (place % 8 * SIDE, place // 8 * SIDE))
        sheet.save(folder / f"{kind}-{level}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--sheets", type=Path)
    arguments = parser.parse_args()
    if arguments.sheets:
        draw_sheets(arguments.sheets, arguments.seed)
    else:
        report(arguments.seed)
