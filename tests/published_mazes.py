"""Mazes as books and other programs draw them, which only two given ends may make plain."""

from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from tests.pictured_mazes import Look, Puzzle, carved, drawn, shortest

GROUNDS = ("#8fce5a", "#3a78c8", "#f7d774", "white")


def _lanes(rng, pitch, margin, loops=0):
    """The middle lines of a maze's corridors, its route, and a picture's size, all in x and y."""
    rows, cols = rng.randint(5, 9), rng.randint(5, 9)
    wall = carved(rows, cols, loops, rng)
    start, finish = (0, 2 * rng.randrange(cols) + 1), (2 * rows, 2 * rng.randrange(cols) + 1)
    wall[start] = wall[finish] = False
    squares = set(map(tuple, np.argwhere(~wall).tolist()))
    pairs = [(a, (a[0] + v, a[1] + u)) for a in sorted(squares) for v, u in ((0, 1), (1, 0))]

    def placed(points):
        return np.flip(points, -1) * pitch / 2 + margin

    lanes = placed([pair for pair in pairs if pair[1] in squares])
    size = placed(np.subtract(wall.shape, 1)) + margin
    return lanes, placed(shortest(wall, start, finish)), tuple(size.astype(int).tolist())


def _distance_to(lanes, size):
    picture = Image.new("1", size, 1)
    for lane in lanes:
        ImageDraw.Draw(picture).line(lane.ravel().tolist(), 0)
    return ndimage.distance_transform_edt(np.asarray(picture))


def _paint(picture, pixels, color):
    picture.paste(color, mask=Image.fromarray(pixels))


def roads(rng, road="#fdf1d6", edge="#5a3b1c", grounds=GROUNDS, dashes=None, loops=0):
    """Roads with open ends, among flowers, in a frame."""
    pitch = rng.choice([50, 70, 90])
    lanes, route, size = _lanes(rng, pitch, pitch, loops)
    picture, away = Image.new("RGB", size, rng.choice(grounds)), _distance_to(lanes, size)
    pen, half = ImageDraw.Draw(picture), rng.uniform(0.22, 0.33) * pitch
    pen.rectangle([4, 4, size[0] - 5, size[1] - 5], outline="black", width=3)
    for y, x in rng.sample(np.argwhere(away > half + 14).tolist(), 25):
        color = rng.choice(["red", "gold", "violet", "green"])
        pen.regular_polygon((x, y, rng.randint(5, 9)), rng.randint(3, 7), x, color, "black")
    is_between = (route[0, 1] <= np.arange(size[1])) & (np.arange(size[1]) <= route[-1, 1])
    if edge:
        _paint(picture, (away < half + 3) & is_between[:, None], edge)
    _paint(picture, away < half, road)
    for a, b in lanes if dashes else ():
        if min(a[1], b[1]) > route[0, 1] and max(a[1], b[1]) < route[-1, 1]:
            pen.line([*(0.7 * a + 0.3 * b), *(0.3 * a + 0.7 * b)], dashes, 2)
    return Puzzle(picture, away > half, route[:, ::-1], bool(loops), True)


def lines_to_follow(rng):
    lanes, route, size = _lanes(rng, rng.choice([16, 24, 40]), 12)
    is_line = _distance_to(lanes, size) < rng.choice([1.1, 2.1, 3.1])
    walls = ~ndimage.binary_dilation(is_line, iterations=2)
    return Puzzle(Image.fromarray(~is_line).convert("RGB"), walls, route[:, ::-1], False, True)


def round_rooms(rng):
    """Circles that touch, with doors a fifth as wide as they are."""
    lanes, route, size = _lanes(rng, 70, 20)
    picture = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(picture)
    for x, y in product(range(55, size[0] - 20, 70), range(55, size[1] - 20, 70)):
        pen.circle((x, y), 36, outline="black", width=3)
    _paint(picture, _distance_to(lanes, size) < 7, "white")
    return Puzzle(picture, np.asarray(picture)[..., 0] == 0, route[:, ::-1], False, True)


def _plain(rng, **look):
    look = Look(rng.choice([2, 4, 7]), rng.choice([20, 32]), 110, **look)
    puzzle = drawn(look, rng.random(), rng.randint(6, 12), rng.randint(6, 12))
    return puzzle._replace(has_direction=True), ImageDraw.Draw(puzzle.picture), look


def clip_art(rng):
    """Beside a heap of balls that has more line than the maze."""
    puzzle, _, _ = _plain(rng)
    width, height = puzzle.picture.size
    picture = Image.new("RGB", (width, 2 * height - 110), "white")
    picture.paste(puzzle.picture)
    for x, y in product(range(40, width - 30, 22), range(height - 50, picture.height - 30, 22)):
        centre = (x + rng.randint(-5, 5), y + rng.randint(-5, 5))
        ImageDraw.Draw(picture).circle(centre, rng.randint(14, 22), "white", "black", 3)
    return puzzle._replace(picture=picture)


def wide_openings(rng):
    """With three cells of the outer wall left out at each end."""
    puzzle, pen, look = _plain(rng)
    for y, x in puzzle.route[[0, -1]].astype(int):
        reach = look.floor * 3 // 2
        pen.rectangle([x - reach, y - look.wall, x + reach, y + look.wall], "white")
    # The route may now enter by the next cell, if that is a shorter way.
    return puzzle._replace(walls=np.asarray(puzzle.picture)[..., 0] == 0, has_loops=None)


def hollow_walls(rng):
    puzzle = drawn(Look(rng.choice([10, 16]), rng.choice([24, 34])), rng.random(), 8, 9)
    _paint(puzzle.picture, ndimage.binary_erosion(puzzle.walls, iterations=2), "white")
    return puzzle._replace(has_direction=True)


def watermark(rng):
    puzzle, _, _ = _plain(rng)
    words = Image.new("L", puzzle.picture.size)
    for y in range(100, words.height, 120):
        ImageDraw.Draw(words).text((60, y), "sample only", 100, ImageFont.load_default(70))
    puzzle.picture.paste("#333", mask=words.rotate(20))
    return puzzle


def patterned_page(rng):
    """Coloured walls on a white panel, among stripes."""
    puzzle, _, look = _plain(rng, ink=rng.choice(["#e0702a", "#2a9d8f", "purple"]))
    rows, cols = np.indices(puzzle.walls.shape)
    is_far = ndimage.distance_transform_edt(~puzzle.walls) > 1.2 * look.floor
    _paint(puzzle.picture, is_far, "#ffd54a")
    _paint(puzzle.picture, is_far & ((rows + cols) % 24 < 10), "#3b5bdb")
    return puzzle


def joined_to_a_frame(rng):
    """A balloon in the margin touches both the maze and its frame."""
    puzzle, pen, look = _plain(rng)
    (width, height), edge = puzzle.picture.size, look.margin - look.floor - 4
    pen.rectangle([edge, edge, width - edge, height - edge], outline="black", width=4)
    pen.circle((look.margin - look.floor / 2, height / 2), look.floor / 2 + 1, "black")
    return puzzle


STYLES = {
    "roads with edges": roads,
    "roads with loops": lambda rng: roads(rng, loops=0.15),
    "roads without edges": lambda rng: roads(rng, edge=None, grounds=GROUNDS[:2]),
    "dark roads with dashes": lambda rng: roads(rng, "#55585e", None, dashes="white"),
    "brown paths": lambda rng: roads(rng, "#b98a55", "black"),
    "lines to follow": lines_to_follow,
    "round rooms": round_rooms,
    "beside clip-art": clip_art,
    "wide openings": wide_openings,
    "hollow walls": hollow_walls,
    "under a watermark": watermark,
    "on a patterned page": patterned_page,
    "joined to a frame": joined_to_a_frame,
}
