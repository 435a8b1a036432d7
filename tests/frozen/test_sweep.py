"""Thousands of recipes, as one hash for each group. A hash covers their IDs and their mazes."""

import json
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import product

import numpy as np
import pytest

from mazeprint import InputError
from mazeprint.engine.maze import carve
from mazeprint.engine.silhouettes import (
    of_picture,
    of_smooth_picture,
    of_smooth_shape,
    of_smooth_text,
    of_text,
)
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.silhouettes.emoji import emoji_numbered, number_of
from mazeprint.jobs.maker import Maker, functions_of
from mazeprint.options.maze import MazeSpec
from mazeprint.puzzles import PUZZLES
from mazeprint.puzzles.arrows.maze import ArrowMaze
from mazeprint.puzzles.avoid.functions import AvoidMaze
from mazeprint.puzzles.collect.functions import CollectMaze
from mazeprint.puzzles.lesson.file import read_lesson_file
from mazeprint.puzzles.lesson.maze import build_lesson
from mazeprint.puzzles.lesson.typed import checked, read, without_punctuation
from mazeprint.puzzles.match.maze import MatchMaze
from mazeprint.puzzles.message.frozen.fingerprints import fingerprint
from mazeprint.puzzles.message.functions import secrets
from mazeprint.puzzles.message.maze import MessageMaze
from mazeprint.readers.pictures import open_picture
from mazeprint.readers.tables import ReadOptions
from tests.frozen.formats import LOSSLESS
from tests.frozen.tables import rows_of
from tests.pictures import DRAWINGS, PICTURES
from tests.pupil import FILES

ROWS = rows_of("frozen_sweeps.tsv")
GROUPS = dict.fromkeys(group for _, group, _ in ROWS)
# These lists are part of what was hashed. A new option gets a new group.
FLAT = ("square", "hex", "triangle")
SHAPES = ("rectangle", "circle", "triangle", "diamond", "hexagon", "heart", "star")
ALGORITHMS = ("division", "backtracker", "kruskal", "prim", "wilson", "division-classic")
SIDES = ("top", "bottom", "left", "right", "center")
TWISTS = {"collect": CollectMaze, "avoid": AvoidMaze, "message": MessageMaze, "match": MatchMaze}
TWISTS |= {"arrows": ArrowMaze}
TEXTS = {
    "latin": ("Emma", "AVA", "Zoë", "Łój", "fi 8", "i.j,", "Nguyễn", "A Ω"),
    "wrapped": ("Happy Birthday", "Anna Lena", "Ann Lena", "I am six now", "Wolfeschlegel A"),
    "scripts": ("Оля", "محمد", "لا 12", "שָׁלוֹם", "किशन", "น้ำ", "তারা", "தமிழ்", "ლია", "ሰላም"),
    "on-the-edge": ("Annas Lena", "纏", "繋"),  # of wrapping, and of losing a hole
    "dense": ("愛", "迷宮", "めいろ", "미로", "骨 直"),
    "emoji": ("🐟", "🦋", "🦕", "☄️", "❤️", "👩‍🚀", "👍🏽", "🇫🇷", "1️⃣", "A🐭b", "🐭🧀", "⚘"),
}
LESSONS = {
    "letters": [f"find:{item}" for item in (*"bnIéжΩぬシ大가שبकก7+🍎🐸⭐🦕", "b,B")],
    "words": (
        "find:said",
        "find:The",
        "find:ON",
        "find:beautiful",
        "find:été",
        "find:кот",
        "verbs",
    ),
    "symbols": [f"find:{item}" for item in (*"𠮷٣५▲○→", "١٢", "1/2", "-5", "ch,sh")],
    "numbers": (
        "find:69",
        "count:3,6",
        "count:90,80",
        "count:1,-1",
        "multiples:7",
        "multiples:100",
    ),
    "sequences": (
        "alphabet:a-g",
        "alphabet:F-A",
        "alphabet:あ-き",
        "spell:Hélène",
        "spell:ass,pot",
    ),
    "questions": ("add:20", "subtract:100", "times:7", "times:2-9", "divide:7", "quiz"),
}
ON_BOARD_1 = {
    "facts": ("add:20", "add:1000", "subtract:100", "times:7", "times:2-15", "divide:7"),
    "sums": (
        *("integers:20", "integers:100", "fractions:12", "fractions:4", "decimals", "percent"),
        *("equations", "time", "add:20+subtract:20", "times:3+fractions:8"),
    ),
    "lists": ("quiz", "pairs", "meanings", "verbs"),
    "finding": [f"find:{item}" for item in ("b", "1/2,2/4", "0.25", "3:15", "-5", "1 1/2,5cm")],
    "walks": ("alphabet:a-g", "spell:don't,A-1", "spell:Hannah", "spell:banana,bread"),
}
# An ID holds the fingerprint of what was read, so how a lesson is read is frozen too.
TYPED = (
    *("Find: b d", "find=the;and", "find：あ、お", "find:“said”,'to'", "find:5-1", "find:a–c"),
    *("find:☀️", "find:e\u0301", "find:b,b", "find:well-known", "alphabet", "alphabet:z-w"),
    *("alphabet:a-c,ch,d - f", "alphabet:α-ε", "spell:Anne-Lise", "spell:it's 2", "spell:किशन"),
    *("count: 5, 10, 15, ...", "count:6,3,0", "count:6,3,0,−3", "count:-4,-2", "count:２，４…"),
    *("multiples:7.", "add:20", "subtract:20", "times:9-7,2", "divide:3,3"),
    *("find:１－５,ｂ", "spell:ກ\u0eceມ"),
)
TABLES = (
    "Right;Wrong 1;Wrong 2\nrun;cat;\n  jump  high ;Tree;cup\nrun;e\u0301te\u0301;\n",
    'My list\nwrong,right\n---,---\n"a, b",10\nwrong,right\nB,9\n',
    "wrong\tquestion\tanswer\n" + "".join(f"{n}\t{n % 12}+20\t{n % 12 + 20}\n" for n in range(15)),
)


def dice(*key):
    """Picks from a sequence, the same in every version of Python."""
    rolls = iter(np.frombuffer(sha256(repr(key).encode()).digest() * 2, ">u4").tolist())
    return lambda options: options[next(rolls) % len(options)]


def mixed(grid):
    for number in range(700):
        pick = dice(grid, number)
        cols, rows, shape = pick(range(1, 27)), pick(range(1, 23)), pick(SHAPES)
        if grid == "circle":
            cols, rows, shape = 1 + cols // 3, 1 + cols // 3, "circle"
        algorithm = pick(ALGORITHMS if grid == "square" else ALGORITHMS[:-1])
        loops = pick((0, 0, pick(range(101))))
        ends = pick(SIDES), pick(SIDES)
        yield Recipe(grid, cols, rows, shape, algorithm, *ends, loops, pick(range(2**32))), None


def rings():
    for count in range(1, 61):
        ends = SIDES[count % 4], SIDES[count % 5]
        yield Recipe("circle", count, count, "circle", "division", *ends, 0, count), None


def large():
    """Fine enough to show each corner of a shape, and with sides that need a longer ID."""
    for number, (grid, shape) in enumerate(product(FLAT, SHAPES)):
        cols = (255, 256, 257)[number % 3]
        yield Recipe(grid, cols, 90, shape, "division", "top", "center", 0, number), None


def cut_to(shape, silhouette):
    """The first has a cell to every few pixels; the others need bridges, and lose specks."""
    sizes = (("square", 190, 150), ("square", 41, 23), ("hex", 45, 30), ("triangle", 71, 24))
    for grid, cols, rows in sizes:
        yield Recipe(grid, cols, rows, shape, "kruskal", "left", "right", 0, 1), silhouette


def later_options():
    """Ragged division, weaves and pairings."""
    for number in range(400):
        pick = dice("later", number)
        grid = pick(("square", "square", *FLAT, "circle"))
        cols, rows, shape = pick(range(2, 27)), pick(range(2, 23)), pick(SHAPES)
        if grid == "circle":
            cols, rows, shape = 1 + cols // 3, 1 + cols // 3, "circle"
        algorithm = pick(("division-ragged", pick(ALGORITHMS[:-1])))
        loops, weave = pick((0, 0, 40)), pick(range(101)) if grid == "square" else 0
        which = shape, algorithm, pick(SIDES), pick(SIDES), loops, number
        yield Recipe(grid, cols, rows, *which, weave=weave, pairing=pick(range(64))), None


def scenes():
    for number in range(300):
        pick = dice("scenes", number)
        grid, cols, rows = pick(("square", "square", "hex")), pick(range(3, 32)), pick(range(3, 27))
        algorithm = pick(("backtracker", "division-ragged", pick(ALGORITHMS[:-1])))
        loops, weave = pick((0, 0, 60)), pick((0, pick(range(101)))) if grid == "square" else 0
        which = "rectangle", algorithm, pick(SIDES[:4]), pick(SIDES[:4]), loops, number
        yield Recipe(grid, cols, rows, *which, weave=weave, scene="sea"), None


def smooth(shape, name, silhouette, cols=13, rows=12):
    pick = dice("smooth", name)
    grid = pick(FLAT)
    cols *= 2 if grid == "triangle" else 1
    for ends in (("anywhere", "anywhere"), (pick(SIDES[:4]), pick(SIDES))):
        recipe = Recipe(grid, cols, rows, shape, "division", *ends, 0, 1, outline="smooth")
        recipe = replace(recipe, weave=50 * (grid == "square"), pairing=pick(range(64)))
        yield recipe, silhouette or of_smooth_shape(recipe)


def smooth_sweep(name):
    if name == "shapes":
        return (case for shape in SHAPES[1:] for case in smooth(shape, shape, None))
    if name == "pictures":
        files = DRAWINGS | {
            key: PICTURES[key] for key in ("solid", "soft-cut-out", "large", "tiny")
        }
        art = {key: of_smooth_picture(open_picture(file(), None)) for key, file in files.items()}
        return (case for key in art for case in smooth("file", key, art[key]))
    size = (14, 14) if name == "emoji" else (40, 16)
    return (case for one in TEXTS[name] for case in smooth("text", one, of_smooth_text(one), *size))


def pixels(silhouette):
    if art := silhouette.art:
        return np.array([art.figure, art.free])
    stencil = silhouette.stencil
    y, x = np.indices((stencil.height, stencil.width)) * 2 + 1
    return stencil.covers(x - stencil.width, y - stencil.height)


def sweep(group, edition):
    kind, _, name = group.partition(" ")
    if kind == "text":
        return (case for text in TEXTS[name] for case in cut_to("text", of_text(text, edition)))
    if kind == "picture":
        return cut_to("file", of_picture(open_picture(PICTURES[name](), None)))
    if kind == "smooth":
        return smooth_sweep(name)
    return (
        {"rings": rings, "large": large, "later": later_options, "scenes": scenes}[kind]()
        if not name
        else mixed(name)
    )


def lesson_hash(name, board):
    """Recipes whose route does not suit a fixed sequence are refused, which is hashed too."""
    digest = sha256()
    for text in (LESSONS, ON_BOARD_1)[board][name]:
        lesson = (
            read_lesson_file(FILES[text].encode(), ReadOptions())[0]
            if text in FILES
            else read(text)
        )
        for turn in range(40 if name == "sequences" else 30 if board else 10):
            side, level = 3 + turn % 2 + turn % 3, 1 + turn % 10
            recipe = Recipe("square", side, 4, "rectangle", "backtracker", "top", "bottom", 0, turn)
            try:
                maze = build_lesson(
                    replace(recipe, lesson=lesson.fingerprint, closeness=level, variant=board),
                    lesson,
                )
            except InputError:
                digest.update(b"refused")
                continue
            assert from_id(maze.id) == maze.recipe
            digest.update(json.dumps([maze.id, *maze.board]).encode())
    return digest.hexdigest()[:16]


def twist_hash(name):
    """A recipe that holds no such puzzle is refused, which is hashed too."""
    kind, digest = TWISTS[name], sha256()
    for number in range(120):
        pick = dice(name, number)
        grid, side = pick(("square", *FLAT, "circle")), pick(range(6, 22))
        size = (side // 2,) * 2 if grid == "circle" else (side, pick(range(6, 18)))
        ends = pick(SIDES[:4]), "center" if grid == "circle" else pick(SIDES[:4])
        shape = "circle" if grid == "circle" else pick((*["rectangle"] * 3, pick(SHAPES)))
        recipe = Recipe(grid, *size, shape, pick(ALGORITHMS[:-1]), *ends, 0, number)
        recipe = replace(recipe, puzzle=PUZZLES[name].number, variant=pick(range(32)))
        recipe = replace(recipe, weave=pick((0, 60)) * (grid == "square"))
        if shape == "rectangle" and grid != "triangle":
            recipe = replace(recipe, scene=pick((None, "farm")))
        elif grid != "circle" and shape != "rectangle":
            recipe = replace(recipe, outline=pick(("smooth", "stepped")))
        try:
            maze = kind.of(recipe, of_smooth_shape(recipe) if recipe.is_smooth else None, None)
        except InputError:
            digest.update(b"refused")
            continue
        assert from_id(maze.id) == maze.recipe
        routes = [route.tolist() for route in maze.routes]
        digest.update(json.dumps([maze.id, maze.passages.tolist(), routes, maze.stops]).encode())
    return digest.hexdigest()[:16]


def on_squares_hash(name):
    """The check bits in an ID cover the numbers of a board."""
    digest = sha256()
    for number in range(40):
        pick, emoji = dice(name, number), None
        if name == "jumps":
            sides, shape, variant = range(4, 9), "rectangle", pick(range(4, 12))
        else:
            sides, shape = range(12, 31), pick(SHAPES[:1] * 6 + SHAPES)
            variant, emoji = 0, number_of(pick("⭐♥🐱💀🦕")) if shape == "rectangle" else None
            shape = "text" if emoji else shape
        ends = pick(SIDES[:4]), pick(SIDES[:4])
        recipe = Recipe("square", pick(sides), pick(sides), shape, "division", *ends, 0, number)
        recipe = replace(recipe, puzzle=PUZZLES[name].number, variant=variant, emoji=emoji)
        try:
            maze = functions_of(PUZZLES[name]).rebuild(Maker(MazeSpec()), recipe)
        except InputError:
            digest.update(b"refused")
            continue
        assert from_id(maze.id) == maze.recipe
        digest.update(json.dumps([maze.id, maze.passages.tolist(), maze.route.tolist()]).encode())
    return digest.hexdigest()[:16]


def secrets_hash():
    """Of those that there were when this row was added."""
    messages = [secret.message for secret in secrets()[:76]]
    return sha256(json.dumps([messages, *map(fingerprint, messages)]).encode()).hexdigest()[:16]


def readings_hash():
    lessons = [without_punctuation(read(checked(text))) for text in TYPED]
    lessons += [read_lesson_file(table.encode(), ReadOptions())[0] for table in TABLES]
    return sha256(json.dumps([one.fingerprint for one in lessons]).encode()).hexdigest()[:16]


def formats_hash():
    pictures = (open_picture(file(), None) for file in LOSSLESS.values())
    decoded = b"".join(f"{one.mode} {one.size}".encode() + one.tobytes() for one in pictures)
    return sha256(decoded).hexdigest()[:16]


def emoji_hash():
    """Every number that an ID can hold, with the emoji that it stands for."""
    texts = {}
    for number in range(2**11):
        with suppress(InputError):
            texts[number] = emoji_numbered(number)
    assert len(texts) > 1700 and all(number_of(text) == number for number, text in texts.items())
    return sha256(ascii(texts).encode()).hexdigest()[:16]


def drawn_from(clipping):
    """What a smooth maze is traced from, besides its grid."""
    gates = [np.hstack(gate) for gate in clipping.gates]
    numbers = (clipping.frame, clipping.pencil, clipping.art.stroke, gates, clipping.door_points)
    numbers += (clipping.cell_at, clipping.owner, clipping.door_edges)
    arrays = [np.asarray(some, "<i4") for some in numbers]
    return b"".join(array.tobytes() for array in (*arrays, np.packbits(clipping.art.ink)))


def maze_hashes(group, editions):
    """The editions take each recipe in turn, so that the later find its walls in the cache."""
    digests = [sha256() for _ in editions]
    sweeps = [pieces_of(group, edition) for edition in editions]
    for pieces in zip(*sweeps, strict=True):
        for digest, piece in zip(digests, pieces, strict=True):
            digest.update(piece)
    return [digest.hexdigest()[:16] for digest in digests]


def pieces_of(group, edition):
    """What is hashed for each recipe."""
    last = None
    for recipe, silhouette in sweep(group, edition):
        shape = b"" if silhouette is last else np.packbits(pixels(last := silhouette)).tobytes()
        yield shape + carved(replace(recipe, edition=edition), silhouette)


def carved(recipe, silhouette):
    try:
        maze = carve(recipe, silhouette)
    except InputError:
        return b"refused"
    assert from_id(maze.id) == maze.recipe
    ends = f"{maze.id} {maze.entrance.cell} {maze.exit.cell}".encode()
    arrays = (maze.grid.sites, maze.passages, maze.walls, maze.gaps, maze.tunnels)
    numbers = b"".join(array.astype("<i4").tobytes() for array in arrays)
    return ends + numbers + (drawn_from(maze.clipping) if maze.clipping else b"")


def hashes_of(group, editions):
    if group == "reading lessons":
        return [readings_hash()]
    if group == "reading pictures":
        return [formats_hash()]
    if group == "secrets":
        return [secrets_hash()]
    if group == "emoji":
        return [emoji_hash()]
    if group in ("jumps", "reveal"):
        return [on_squares_hash(group)]
    if group in TWISTS:
        return [twist_hash(group)]
    if group.startswith("board 1 "):
        return [lesson_hash(group.removeprefix("board 1 "), 1)]
    if group.startswith("lessons "):
        return [lesson_hash(group.removeprefix("lessons "), 0)]
    return maze_hashes(group, editions)


@pytest.mark.slow
@pytest.mark.parametrize("group", GROUPS)
def test_no_recipe_changes_its_id_or_its_maze(group):
    rows = [(int(edition), expected) for edition, own, expected in ROWS if own == group]
    editions = [edition for edition, _ in rows]
    assert list(zip(editions, hashes_of(group, editions), strict=True)) == rows
