"""Draws emoji as our pages do, to be looked at. Run from the checkout.

python -m samples.emoji sheet.png          every emoji of the table, in colour and in black
python -m samples.emoji sheet.png 🐰🥕     only these
python -m samples.emoji --regions x.png 🐰  with numbered regions, whose places it prints
"""

import argparse
import colorsys
from dataclasses import replace

import numpy as np
import shapely

from mazeprint.boxes import Box
from mazeprint.engine.areas import rings_of
from mazeprint.frozen.characters import clusters
from mazeprint.layout import emoji, paths
from mazeprint.layout.icons import Paint, centred, motif_of
from mazeprint.layout.items import Group, Ink, Page, Stamp, Text
from mazeprint.layout.look import LABEL, Look
from mazeprint.render.png import Raster, write_png
from mazeprint.typeset.shaping import plain_emoji, shape

GROUND = "#c9c3e6"  # unlike any emoji, so that a leak or a missing fill shows
WIDTH = 1560  # pixels
PITCH = 112


def in_both_inks(one):
    motifs = (motif_of(one, Paint(tint), Look()) for tint in ("#ff00ff", None))
    return [[Stamp(motif, 50, 50, 1)] for motif in motifs]


def place_in(area):
    """The place that is deepest inside a region, in whole numbers unless it is too thin."""
    x, y = shapely.get_coordinates(shapely.maximum_inscribed_circle(area, 0.05))[0]
    whole = round(x), round(y)
    return whole if shapely.contains_xy(area.buffer(-0.15), *whole) else (round(x, 1), round(y, 1))


def numbered_regions(one):
    """Each region in a hue of its own, over lines at every tenth place. Masses have an m."""
    line, tens = shape(one, emoji.STYLE), range(0, 101, 10)
    em, x, y = emoji.placement(line)
    ruling = np.array([row for at in tens for row in ((at, 0, at, 100), (0, at, 100, at))], float)
    items, labels = [Text(line, x, y, em)], []
    regions = emoji.regions_of(one, emoji.table().get(plain_emoji(one), {}).get("cuts", ""))
    print(one, end="")
    for number, (area, is_mass, _) in enumerate(sorted(regions, key=lambda r: -r.area.area), 1):
        name, (x, y) = f"{'m' * is_mass}{number}", place_in(area)
        hue = bytes(round(255 * part) for part in colorsys.hsv_to_rgb(number * 0.382, 0.35, 1))
        items.append(Ink(paths.lines(rings_of(area)), f"#{hue.hex()}"))
        label = centred(replace(Look().text(name, LABEL, 0, 0), size=3.8, color="#c00000"), x, y)
        labels += [Ink(label.outlined().path, None, "#ffffff", 0.8), label]
        print(f"  {name}={x},{y}", end="")
    print()
    for at in tens[1:-1]:
        scale = replace(Look().text(str(at), LABEL, 0, 0), size=3)
        labels += [centred(scale, at, -2.5), centred(scale, -3, at)]
    return [[*items, Ink(paths.segments(ruling), None, "#4466ff", 0.1), *labels]]


def save_sheet(tiles, columns, path):
    places = (divmod(number, columns) for number in range(len(tiles)))
    groups = [
        Group("tile", tuple(tile), (PITCH * col + 7, PITCH * row + 7))
        for tile, (row, col) in zip(tiles, places, strict=True)
    ]
    sheet = Box(0, 0, PITCH * columns, PITCH * -(-len(tiles) // columns))
    page = Page(*sheet[2:], (Ink(paths.rounded_box(sheet), GROUND), *groups))
    with open(path, "wb") as file:
        write_png(page, Raster(round(25.4 * WIDTH / sheet.width)), file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("path")
    parser.add_argument("emoji", nargs="?")
    parser.add_argument("--regions", action="store_true")
    asked = parser.parse_args()
    draw, columns = (numbered_regions, 4) if asked.regions else (in_both_inks, 12)
    chosen = clusters(asked.emoji) if asked.emoji else emoji.table()
    save_sheet([tile for one in chosen for tile in draw(one)], columns, asked.path)
