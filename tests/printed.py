"""Reading a printed puzzle back: its characters, its groups, and the walls of its squares."""

import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import resvg_py
from PIL import Image

import mazeprint

SVG = "{http://www.w3.org/2000/svg}"
PER_MM = 5


def characters(pdf, page=0):
    """Each character of the page, with the middle of its ink in millimetres."""
    with pypdfium2.PdfDocument(pdf) as document:
        text, height = document[page].get_textpage(), document[page].get_height()
        found = []
        for place in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(place)
            at = np.array([(left + right) / 2, height - (top + bottom) / 2]) * 25.4 / 72
            found.append((chr(pypdfium2.raw.FPDFText_GetUnicode(text, place)), at))
    joined = []
    for character, at in found:  # an emoji may come as two surrogates
        if "\udc00" <= character <= "\udfff":
            character = (joined.pop()[0] + character).encode("utf-16", "surrogatepass")
            character = character.decode("utf-16")
        joined.append((character, at))
    return [one for one in joined if one[0].strip()]


class Drawn:
    def __init__(self, maze, **printing):
        self.root = ElementTree.fromstring(mazeprint.worksheet(maze, **printing).to_bytes("svg"))

    def group(self, name):
        return self.root.find(f".//{SVG}g[@id='{name}']")

    def pixels(self, *elements):
        page = ElementTree.Element(self.root.tag, viewBox=self.root.get("viewBox"))
        ElementTree.SubElement(page, f"{SVG}defs").extend(self.root)
        page.extend(elements)
        width = round(PER_MM * float(self.root.get("viewBox").split()[2]))
        png = resvg_py.svg_to_bytes(ElementTree.tostring(page, "unicode"), width=width)
        return np.asarray(Image.open(BytesIO(bytes(png))))

    def mask(self, *names):
        return self.pixels(*map(self.group, names))[..., 3] > 128

    def box(self, name):
        rows, cols = np.nonzero(self.mask(name))
        return np.array([[cols.min(), rows.min()], [cols.max(), rows.max()]]) / PER_MM


def line_of(path):
    """Close points along an SVG path, with its curves taken as their corners."""
    points = []
    for verb, numbers in re.findall(r"([A-Z])([^A-Z]*)", path.get("d")):
        values = list(map(float, numbers.split()))
        if verb in "HV":
            values = [values[0], points[-1][1]] if verb == "H" else [points[-1][0], values[0]]
        points += np.reshape(values, (-1, 2)).tolist()
    return np.linspace(points[:-1], points[1:], 30, axis=1).reshape(-1, 2)


def within(box, found):
    return [(text, at) for text, at in found if (box[0] < at).all() and (at < box[1]).all()]


class Squares:
    """A maze of squares with blue walls of 1 mm, as its PDF's pixels show it."""

    def __init__(self, pdf, cols, rows):
        with pypdfium2.PdfDocument(pdf) as document:
            pages = [page.render(scale=PER_MM * 25.4 / 72).to_pil() for page in document]
        self.puzzle, self.key = (np.asarray(page.convert("RGB")) for page in pages)
        is_wall = (self.puzzle == (0, 0, 255)).all(axis=2)
        inked = np.argwhere(is_wall)[:, ::-1]
        self.corners = np.array([inked.min(axis=0) + 2, inked.max(axis=0) - 2])  # a wall's middle
        self.pitch = (self.corners[1] - self.corners[0]) / (cols, rows)
        self.centres = np.array([(x + 0.5, y + 0.5) for y in range(rows) for x in range(cols)])
        pairs = [(cell, cell + 1) for cell in range(cols * rows) if (cell + 1) % cols]
        pairs += [(cell, cell + cols) for cell in range(cols * (rows - 1))]
        self.passages = [pair for pair in pairs if not self.at(is_wall, self.door(pair))]
        self.ends = [
            x + cols * row
            for y, row in ((0, 0), (rows, rows - 1))
            for x in range(cols)
            if not self.at(is_wall, (x + 0.5, y))
        ]

    def door(self, pair):
        return self.centres[list(pair)].mean(axis=0)

    def at(self, mask, point, reach=3):
        col, row = np.rint(self.corners[0] + self.pitch * point).astype(int)
        return mask[row - reach : row + reach + 1, col - reach : col + reach + 1].any()

    def passages_on_the_key(self):
        is_route = (self.key == (0xE3, 0x26, 0x2E)).all(axis=2)
        return {pair for pair in self.passages if self.at(is_route, self.door(pair), 10)}
