"""Pictures spoiled as scanners, phones and tired printers spoil them."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tests.pictured_mazes import follows


class Spoiled(NamedTuple):
    file: bytes
    back: np.ndarray  # a matrix from its x and y to those of the clean picture

    def is_right(self, positions, puzzle):
        x, y, w = self.back @ np.vstack(
            [np.array(positions).T[::-1] + 0.5, np.ones(len(positions))]
        )
        return follows(np.column_stack([y / w, x / w]) - 0.5, puzzle)

    def ends(self, puzzle):
        """The true start and finish, as a user would give them."""
        x, y, w = np.linalg.solve(self.back, np.c_[puzzle.route[[0, -1], ::-1] + 0.5, (1, 1)].T)
        start, finish = np.column_stack([y / w, x / w]).astype(int).tolist()
        return {"start": start, "finish": finish}


def _corners(size):
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size


def _warped(picture, corners, size, ground):
    """With its corners at these places in a picture of that size."""
    rows = [
        row
        for (x, y), (u, v) in zip(corners, _corners(picture.size), strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y))
    ]
    back = np.linalg.solve(rows, _corners(picture.size).ravel())
    warped = picture.transform(size, Image.PERSPECTIVE, back, Image.BICUBIC, fillcolor=ground)
    return warped, np.append(back, 1).reshape(3, 3)


def _turned(points, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return points @ [(cos, sin), (-sin, cos)]


def _grainy(pixels, rng, grain):
    noise = grain * rng.standard_normal((*pixels.shape[:2], 1), np.float32)
    return Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8))


def _softened(picture):
    return np.asarray(picture.filter(ImageFilter.GaussianBlur(0.7)), np.float32)


def _shares(picture):
    """Per pixel: how far down and across it is."""
    down, across = np.ogrid[0 : 1 : picture.height * 1j, 0 : 1 : picture.width * 1j]
    return down[..., None].astype(np.float32), across[..., None].astype(np.float32)


def clean(picture, rng):
    return picture, np.eye(3)


def light_on_dark(picture, rng):
    return ImageOps.invert(picture), np.eye(3)


def screenshot(picture, rng):
    """A page at 72 dpi."""
    size = (
        tuple(round(side * 0.48) for side in picture.size)
        if picture.height > 1000
        else picture.size
    )
    return picture.resize(size, Image.LANCZOS), np.diag([*np.divide(picture.size, size), 1])


def scan(picture, rng):
    """Up to 4 degrees of skew; grey, uneven paper; soft ink; specks and grain."""
    size = tuple(round(side * 1.1) for side in picture.size)
    corners = _turned(_corners(picture.size) - np.divide(picture.size, 2), rng.uniform(-4, 4))
    picture, back = _warped(picture, corners + np.divide(size, 2), size, "white")
    shade = 205 + _shares(picture)[1] * rng.uniform(-35, 25)
    pixels = 45 + _softened(picture) / 255 * (shade - 45)
    for row, col in rng.integers(0, np.array(size[::-1]) - 3, (size[0] * size[1] // 6000, 2)):
        pixels[row : row + rng.integers(1, 3), col : col + rng.integers(1, 3)] = 60
    return _grainy(pixels, rng, 6), back


def angled(picture, rng, zoom=1.3):
    """On a table, tilted so that the far side is as little as 0.6 of the near one."""
    points = _corners(picture.size) - np.divide(picture.size, 2)
    tilt = _turned(np.array([0, rng.uniform(0.15, 0.45) / picture.height]), rng.uniform(-40, 40))
    points = _turned(
        points * (1, rng.uniform(0.8, 1)) / (1 - points @ tilt)[:, None], rng.uniform(-12, 12)
    )
    points = zoom * (points - points.min(axis=0) + 0.06 * max(picture.size))
    size = tuple((points.max(axis=0) + points.min(axis=0)).astype(int).tolist())
    table = ("#1c1c1e", "#7a4a22", "#b0aca4", "#30455c")[rng.integers(4)]
    picture, back = _warped(picture, points, size, table)
    return _grainy(25 + 0.78 * _softened(picture), rng, 4), back


def bad_light(picture, rng, zoom=1.3):
    """An angled photograph that is dim, tinted, dark at its corners, and crossed by a shadow."""
    picture, back = angled(picture, rng, zoom)
    down, across = _shares(picture)
    spot = (down - rng.uniform(0.3, 0.7)) ** 2 + (across - rng.uniform(0.3, 0.7)) ** 2
    beyond = down - rng.uniform(0.3, 0.8) + rng.uniform(-1, 1) * (across - 0.5)
    shadow = 1 - rng.uniform(0.2, 0.45) * (beyond / 0.03).clip(0, 1)
    lamp = np.array([(1, 0.88, 0.66), (0.86, 0.93, 1), (1, 1, 1)][rng.integers(3)], np.float32)
    light = rng.uniform(0.45, 0.9) * np.exp(-rng.uniform(1, 3.5) * spot) * shadow * lamp
    return _grainy(np.asarray(picture, np.float32) * light, rng, 2.5), back


def streak(picture, rng):
    """A scan with a white line of 1.5 mm across it, mostly square to the page."""
    picture, (width, height) = picture.copy(), picture.size
    at, slant = rng.uniform(0.25, 0.8), rng.choice([0, 0, 0, 0.02, 0.2])
    across = [0, (at - slant) * height, width, (at + slant) * height]
    down = [(at - slant) * width, 0, (at + slant) * width, height]
    ImageDraw.Draw(picture).line(across if rng.random() < 0.5 else down, "white", 9)
    return scan(picture, rng)


def faded(picture, rng):
    """A scan of a print whose ink gives out towards one side, to as little as a twentieth."""
    away = _shares(picture)[rng.integers(2)]
    left = 1 - rng.uniform(0.6, 0.95) * ((away - rng.uniform(0.2, 0.6)) / 0.2).clip(0, 1)
    pixels = 255 - (255 - np.asarray(picture, np.float32)) * left
    return scan(Image.fromarray(pixels.astype(np.uint8)), rng)


CONDITIONS = {
    spoil.__name__.replace("_", " "): spoil
    for spoil in (clean, light_on_dark, screenshot, scan, angled, bad_light, streak, faded)
}


def spoiled(puzzle, condition, seed=0, **options):
    picture, back = CONDITIONS[condition](puzzle.picture, np.random.default_rng(seed), **options)
    kind = "PNG" if condition in ("clean", "light on dark") else "JPEG"
    picture.save(file := BytesIO(), kind, quality=70, compress_level=1)
    return Spoiled(file.getvalue(), back)
