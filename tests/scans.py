"""Worksheets spoiled as scanners spoil them, and a judge of the routes found in them."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from scipy.spatial import KDTree

import mazeprint
from tests.ink import inks, raster


def scan(picture, rng):
    """Grey, uneven paper; soft ink; specks and grain."""
    light = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.7)), float)
    shade = np.linspace(205, rng.uniform(170, 230), picture.width)
    light = 45 + light / 255 * (shade - 45) + rng.normal(0, 6, light.shape)
    for row, col in rng.integers(0, np.array(light.shape) - 3, (400, 2)):
        light[row : row + rng.integers(1, 3), col : col + rng.integers(1, 3)] = 60
    return Image.fromarray(light.clip(0, 255).astype(np.uint8))


# By name: dots to the inch, the most degrees of skew, what is done to it, and the file's format.
CONDITIONS = {
    "clean": (150, 0, lambda picture, rng: picture, "PNG"),
    "light on dark": (150, 0, lambda picture, rng: ImageOps.invert(picture), "PNG"),
    "screenshot": (72, 0, lambda picture, rng: picture, "JPEG"),
    "scan": (150, 4, scan, "JPEG"),
}


def spoiled(maze, condition, seed=0, **printing):
    """A picture file of the puzzle, and the pixels of its walls and of its true route."""
    dpi, most_skew, spoil, kind = CONDITIONS[condition]
    rng = np.random.default_rng(seed)
    skew = rng.uniform(-most_skew, most_skew)
    pdf = mazeprint.worksheet(maze, **printing).to_bytes()
    puzzle, key = (
        Image.fromarray(raster(pdf, page, dpi)).rotate(skew, Image.BICUBIC, True, fillcolor="white")
        for page in (0, 1)
    )
    spoil(puzzle.convert("L"), rng).save(file := BytesIO(), kind, quality=70)
    return file.getvalue(), np.asarray(puzzle.convert("L")) < 100, inks(np.asarray(key))[1]


def follows(positions, dark, route):
    """Whether a line goes the whole way along the true route, and never through a wall."""
    corners = np.array(positions, float)
    along = np.r_[0, np.hypot(*np.diff(corners, axis=0).T).cumsum()]
    line = np.column_stack([np.interp(np.arange(along[-1]), along, axis) for axis in corners.T])
    truth = np.argwhere(route)
    corridor = 2 * np.median(KDTree(np.argwhere(dark)).query(line)[0])
    astray = KDTree(truth).query(line)[0]
    missed = KDTree(line).query(truth)[0]
    # Its ends may go further than the key's do: out to an arrow, or up to the mark in a room.
    middle = slice(int(1.2 * corridor), -int(max(1.2 * corridor, 0.05 * max(dark.shape))))
    crosses = dark[tuple(np.rint(line[middle]).astype(int).T)].any()
    return (
        not crosses
        and astray[middle].max(initial=0) < 0.7 * corridor
        and missed.max() < 1.3 * corridor + 0.005 * max(dark.shape)
    )
