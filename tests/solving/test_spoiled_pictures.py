"""Photographs are solved. What is damaged or unclear is solved rightly, or refused."""

import random
import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazeprint
from benchmarks.pictures import KINDS, PUBLISHED
from tests.pictured_mazes import Look, drawn, follows, ours
from tests.pictures import encoded
from tests.scans import spoiled

pytestmark = pytest.mark.slow

CURES = ("give --", "again", "crop it")
SMALL = (8, 10)  # rows and columns


def outcome(puzzle, condition="clean", seed=0, are_ends_given=False):
    picture = spoiled(puzzle, condition, seed)
    try:
        solution = mazeprint.solve(picture.file, **picture.ends(puzzle) if are_ends_given else {})
        return "right" if picture.is_right(solution.positions, puzzle) else "wrong"
    except mazeprint.MazeprintError as error:
        assert any(cure in str(error) for cure in CURES)
        return "refused"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("condition", ["angled", "bad light"])
def test_photographs(condition, seed):
    assert outcome(drawn(Look(4, 26, 60), seed, 12, 10), condition, seed) == "right"


@pytest.mark.parametrize("margin", [8, 40])
def test_a_small_card_on_a_dark_table(margin):
    puzzle = drawn(Look(margin=margin), 1, 8, 8)
    table = Image.new("RGB", (900, 640), "#181818")
    table.paste(puzzle.picture, (300, 150))
    assert follows(np.subtract(mazeprint.solve(encoded(table)).positions, (150, 300)), puzzle)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("look", [Look(), Look(2, 14, ends="dots")], ids=["gaps", "dots"])
@pytest.mark.parametrize("condition", ["streak", "faded"])
def test_a_damaged_scan_gets_no_wrong_key(condition, look, seed):
    assert outcome(drawn(look, seed), condition, seed) != "wrong"


@pytest.mark.parametrize(
    ("seed", "kind", "condition"),
    [
        (600047, "emoji and names, some in colour", "faded"),  # a fading wall is like an arrow
        (600061, "rounded", "streak"),  # the tip of a wall is cut off, among dust
        (601253, "other code: coloured ends", "screenshot"),  # JPEG gives a mark a dark edge
        (700797, "other code: grey walls, ruling or pen", "streak"),  # a speck is on a pale wall
        (801435, "other code: grey walls, ruling or pen", "bad light"),  # bits of pen are black
        (801629, "smooth shapes", "streak"),  # the lost wall leaves a space, and no loop
        (901691, "centre rooms, some with loops", "bad light"),  # a bent wall is like a star
        (901743, "other code: coloured ends", "faded"),  # the finish has faded away
        (902325, "centre rooms, some with loops", "screenshot"),  # a wide place is like a room
        (1000365, "emoji and names, some in colour", "streak"),  # the start's part is cut off
        (1100795, "other code: grey walls, ruling or pen", "bad light"),  # one of two does not show
        (1101325, "emoji and names, some in colour", "streak"),  # the last reading misses it
        (1101725, "other code: gaps", "streak"),  # and without the ruling it is a corridor
        (1200781, "other code: coloured ends", "streak"),  # a corner is taken for the outside
        (
            1201115,
            "other code: grey walls, ruling or pen",
            "bad light",
        ),  # one is on a shadow's edge
        (1201343, "rounded", "faded"),  # the outer wall fades away
        (1203133, "centre rooms, some with loops", "streak"),  # a part inside is left out
        (1301215, "centre rooms, some with loops", "faded"),  # two loose walls are like arrows
        (1303679, "other code: grey walls, ruling or pen", "faded"),  # both grey walls are gone
        (1303885, "emoji and names, some in colour", "streak"),  # a stub is wiped out
        (1401243, "other code: gaps", "bad light"),  # a shadow shuts the shorter way
        (1401391, "roads and weaves", "faded"),  # a scrap of road is like the second arrow
        (1500637, "other code: grey walls, ruling or pen", "streak"),  # a half is like a maze
        (1501595, "other code: grey walls, ruling or pen", "bad light"),  # a grey stub is specks
        (1503037, "other code: grey walls, ruling or pen", "streak"),  # faint ink bridges it
        (1503931, "centre rooms, some with loops", "bad light"),  # JPEG makes a green mark
        (1503991, "other code: grey walls, ruling or pen", "scan"),  # grain hides two grey walls
        (1502979, "roads and weaves", "light on dark"),  # a bend by bare ground is like a bridge
        (1701451, "our plain sheets", "bad light"),  # a shadow joins the maze to the table
        (1702715, "other code: grey walls, ruling or pen", "bad light"),  # a post is by the pen
        (1803711, "smooth shapes", "faded"),  # the tip of a wall is lost among hexagons
        (2001647, "emoji and names, some in colour", "faded"),  # bits of outline are like marks
        (2002603, "emoji and names, some in colour", "bad light"),  # a part of it is like pen
        (2002875, "other code: grey walls, ruling or pen", "bad light"),  # JPEG makes two marks
        (2103359, "other code: grey walls, ruling or pen", "faded"),  # half is as pale as ruling
        (2200091, "centre rooms, some with loops", "bad light"),  # one opening is like two
        (2401259, "other code: coloured ends", "bad light"),  # a stain is redder than the mark
        (2601419, "other code: coloured ends", "bad light"),  # a mark is lost, and a wall is a star
        (2621259, "other code: coloured ends", "bad light"),  # a small stain is the other mark
        (3401115, "other code: grey walls, ruling or pen", "bad light"),  # a bit of pen is a mark
        (3405915, "other code: grey walls, ruling or pen", "bad light"),  # glare hides a grey wall
        (4303355, "other code: grey walls, ruling or pen", "bad light"),  # ruling shows in parts
        (4503887, "emoji and names, some in colour", "faded"),  # two tangles are like arrows
        (3101, "under a watermark", "clean"),  # a corridor runs between it and the maze
        (3139, "our scenes", "bad light"),  # a piece of its outline is a corridor
        (3177, "dark roads with dashes", "angled"),  # two of the things about it are like marks
    ],
)
def test_pictures_that_could_mislead(seed, kind, condition):
    puzzle = (KINDS | PUBLISHED)[kind](random.Random(seed))._replace(has_direction=False)
    assert outcome(puzzle, condition, seed) != "wrong"


@pytest.mark.parametrize(
    ("seed", "kind", "condition"),
    [
        (2300763, "other code: gaps", "bad light"),  # the paper's edge is no streak
        (2301899, "other code: coloured ends", "bad light"),  # a shadow is no table
        (2302227, "other code: grey walls, ruling or pen", "light on dark"),  # its pen is no wall
        (2628619, "other code: coloured ends", "bad light"),  # navy walls are no pen
        (3301153, "emoji and names, some in colour", "clean"),  # an outline's edge is no mark
        (2303857, "smooth shapes", "clean"),  # the arrows are small beside its corridors
        (2303925, "centre rooms, some with loops", "screenshot"),  # and so is the room's star
        (2303063, "smooth shapes", "scan"),  # the corners along its outline are no things
        (4401515, "loops", "bad light"),  # nor are the sharp corners of triangles
        (4401417, "other code: coloured ends", "angled"),  # nor is the start's mark
    ],
)
def test_pictures_that_could_be_refused_for_a_false_cause(seed, kind, condition):
    assert (
        outcome(KINDS[kind](random.Random(seed))._replace(has_direction=False), condition, seed)
        == "right"
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_hard_shadow_across_the_maze_is_no_table(seed):
    puzzle = drawn(Look(), seed)
    photograph = spoiled(puzzle, "angled", seed)
    pixels = np.array(Image.open(BytesIO(photograph.file)))
    pixels[len(pixels) * 3 // 5 :] //= 2
    solution = mazeprint.solve(encoded(Image.fromarray(pixels)))
    assert photograph.is_right(solution.positions, puzzle)


@pytest.mark.parametrize("seed", [2302063, 2502703])  # both marks have lost their colour, or one
def test_faded_marks_do_not_turn_the_route_round(seed):
    puzzle = KINDS["other code: coloured ends"](random.Random(seed))
    assert outcome(puzzle, "faded", seed) != "wrong"


@pytest.mark.parametrize(
    ("seed", "condition"),
    [(902057, "angled"), (4302219, "bad light")],  # it is long, or half of it passes for a wall
)
def test_a_green_bar_near_the_camera_is_the_start(seed, condition):
    puzzle = KINDS["other code: coloured ends"](random.Random(seed))
    assert puzzle.has_direction and outcome(puzzle, condition, seed) == "right"


@pytest.mark.parametrize(
    ("seed", "kind"), [(4401053, "centre rooms, some with loops"), (4401149, "smooth shapes")]
)
def test_a_streak_that_opens_the_outer_wall_is_named(seed, kind):
    with pytest.raises(mazeprint.InputError, match="streak"):
        mazeprint.solve(spoiled(KINDS[kind](random.Random(seed)), "streak", seed).file)


def test_a_streak_that_wipes_out_a_row_of_walls_is_named():
    puzzle = drawn(Look(ends="dots"), 1)
    ImageDraw.Draw(puzzle.picture).line([0, 221, 999, 221], "white", 9)
    with pytest.raises(mazeprint.InputError, match="streak"):
        mazeprint.solve(encoded(puzzle.picture))


@pytest.mark.parametrize("loops", [0, 0.1])
@pytest.mark.parametrize("widths", [(3, 27), (2, 14), (16, 16), (1, 1)], ids=str)
def test_a_light_grey_wall_is_a_wall(widths, loops):
    for seed in (0, 3):  # which have space for all three grey walls
        puzzle = drawn(Look(*widths, loops=loops, grey_walls=3), seed, *SMALL)
        assert outcome(puzzle) == "right"


def test_the_judge_sees_a_short_cut():
    puzzle = drawn(Look(grey_walls=3), 0, *SMALL)
    bleached = puzzle.picture.point(lambda light: 255 * (light > 128))
    assert outcome(puzzle._replace(picture=bleached)) == "wrong"


def test_a_given_start_does_not_make_a_cut_edge_the_finish():
    puzzle = drawn(Look(), 2)
    for top in range(100, 300, 30):
        cut = puzzle.picture.crop((0, top, *puzzle.picture.size))
        with pytest.raises(mazeprint.MazeprintError):
            mazeprint.solve(encoded(cut), start=tuple(puzzle.route[0].astype(int) - (top, 0)))


def test_walls_that_fade_to_a_trace():
    puzzle = drawn(Look(), 2)
    left = np.interp(range(puzzle.picture.height), (150, 250), (0.08, 1))[:, None, None]
    faded = Image.fromarray((255 - (255 - np.asarray(puzzle.picture)) * left).astype(np.uint8))
    assert outcome(puzzle._replace(picture=faded)) == "right"


@pytest.mark.parametrize("loops", [0, 0.1])
def test_ruled_paper_is_no_wall(loops):
    assert outcome(drawn(Look(ruled=True, loops=loops), 3)) == "right"


@pytest.mark.parametrize("loops", [0, 0.2])
@pytest.mark.parametrize("condition", ["clean", "angled"])
def test_no_room_is_invented_when_an_opening_is_shut(condition, loops):
    for seed in range(3):
        puzzle = drawn(Look(loops=loops), seed, *SMALL)
        y, x = puzzle.route[-1]
        ImageDraw.Draw(puzzle.picture).line([x - 15, y, x + 15, y], "black", 3)
        assert outcome(puzzle, condition, seed) == "refused"


@pytest.mark.parametrize(
    ("id", "icon"),
    [
        ("24GJ-34P2-R0KN-J2WN-H1SS", None),
        ("2ZHN-289C-54G4-N3DV-S1CQ", "🧀"),
        ("2CP9-36CA-2WZ3-N3G5-63SF", None),
    ],
    ids=["triangle", "triangle with an icon", "hex"],
)
def test_a_centre_room_among_loops(id, icon):
    assert outcome(ours(mazeprint.generate(id=id), finish_icon=icon, paper="letter")) == "right"


def test_a_coloured_outline_is_wall():
    maze = mazeprint.generate(id="2MYT-FWEN-Q8YN-1GDY-E389", shape_text="🐟")
    assert outcome(ours(maze, color="seagreen", paper="a5")) == "right"


ROADS = {
    "square": "2M57-QW2K-2RTV-M7NK",
    "weave": "2KPM-04CQ-8FH8-JHN7-D1B4",
    "circle": "2TCK-94D2-50BV-19Z7",
    "hex heart": "21Y4-YYS5-24YT-51ED",
}


@pytest.mark.parametrize("id", ROADS.values(), ids=ROADS)
def test_roads_and_weaves_get_no_wrong_key(id):
    assert outcome(ours(mazeprint.generate(id=id), style="path", paper="a5")) != "wrong"


@pytest.mark.parametrize("condition", ["clean", "screenshot", "scan", "angled"])
def test_a_weave_is_followed_under_its_bridges(condition):
    maze = mazeprint.generate(level=4, weave=50, seed=3)
    puzzle = ours(maze, paper="a5")
    assert puzzle.walls.sum() < np.sum(np.asarray(puzzle.picture).min(axis=2) < 100)  # its rails
    assert outcome(puzzle, condition) == "right"


def mangled(picture, rng):
    """A scrap of it, at any size and proportions, with blots of colour."""
    (left, right), (top, bottom) = (
        sorted(rng.choice(side + 1, 2, replace=False).tolist()) for side in picture.size
    )
    scrap = picture.crop((left, top, right, bottom)) if rng.random() < 0.5 else picture.copy()
    for _ in range(rng.integers(4)):
        corners = np.sort(rng.integers(0, scrap.size, (2, 2)), axis=0).ravel().tolist()
        ImageDraw.Draw(scrap).rectangle(corners, tuple(255 * rng.integers(2, size=3)))
    size = rng.choice([1, 2, 5, 20, 70, 200, 300], 2).tolist() if rng.random() < 0.6 else scrap.size
    return scrap.resize(size, int(rng.integers(3))).convert(rng.choice(["RGB", "L"]))


@pytest.mark.filterwarnings("error")
def test_any_scrap_gets_a_route_or_a_message():
    rng, outcomes = np.random.default_rng(1), set()
    pictures = [drawn(look, 1, 5, 5).picture for look in (Look(), Look(9, 9, 0, ends="squares"))]
    for turn in range(40):
        scrap = mangled(pictures[turn % 2], rng)
        ends = {
            name: tuple(rng.integers(scrap.size[::-1]))
            for name in ("start", "finish")
            if rng.random() < 0.3
        }
        try:
            positions = mazeprint.solve(encoded(scrap), **ends).positions
            assert ((np.array(positions) >= 0) & (np.array(positions) < scrap.size[::-1])).all()
            outcomes.add("route")
        except mazeprint.MazeprintError:
            outcomes.add("message")
    assert outcomes == {"route", "message"}


def test_a_streak_is_passed_only_where_arrows_show_the_ends():
    bare = drawn(Look(5, 45), 1, 8, 8)
    ImageDraw.Draw(bare.picture).line([0, 217, 999, 217], "white", 9)
    assert outcome(bare, "scan") == "refused"
    assert outcome(KINDS["our plain sheets"](random.Random(1302573)), "streak", 1302573) == "right"


@pytest.mark.parametrize("seed", range(4))
def test_a_grey_wall_that_has_faded_out_opens_no_short_cut(seed):
    assert outcome(drawn(Look(2, 14, grey_walls=4), seed, 20, 20), "faded", seed) != "wrong"


@pytest.mark.parametrize(
    ("seed", "kind", "condition"),
    [
        (1500411, "centre rooms, some with loops", "bad light"),  # a shadow is beside the maze
        (1500683, "emoji and names, some in colour", "bad light"),  # "Start" blurs to one piece
        (4300577, "roads and weaves", "clean"),  # the disc fits its road for a long way
        (4301381, "roads and weaves", "screenshot"),
        (1500879, "loops", "faded"),  # a grey wall would still show
    ],
)
def test_what_is_no_damage(seed, kind, condition):
    assert outcome(KINDS[kind](random.Random(seed)), condition, seed) == "right"


@pytest.mark.parametrize("row", [130, 221, 310])
def test_a_streak_is_named_at_a_wall_that_it_cuts(row):
    puzzle = drawn(Look(), 1)
    ImageDraw.Draw(puzzle.picture).line([0, row, 999, row], "white", 9)
    scan = spoiled(puzzle, "scan")
    with pytest.raises(mazeprint.InputError, match="streak") as refusal:
        mazeprint.solve(scan.file)
    y, x = map(int, re.search(r"at (\d+),(\d+)", str(refusal.value)).groups())
    x, y, _ = (scan.back @ (x, y, 1)).astype(int)
    assert abs(y - row) < 20 and puzzle.walls[y - 15 : y + 15, x - 15 : x + 15].any()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("condition", ["light on dark", "scan"])
def test_a_coloured_outer_wall_round_a_few_black_ones_is_no_pen(condition, seed):
    puzzle = ours(mazeprint.generate(level=2, seed=seed), color="seagreen", paper="a4")
    assert outcome(puzzle, condition, seed) == "right"


@pytest.mark.parametrize("are_ends_given", [False, True])
@pytest.mark.parametrize(
    ("look", "maze", "condition", "seed"),
    [
        # JPEG takes the colour out of bits of a pink line, which then shut the shortest way.
        (Look(2, 14, loops=0.1, pen="#d04080"), (0.19757515356039812, 13, 16), "angled", 5000006),
        # The shortest way is in the part that has faded away.
        (
            Look(5, 25, ink="#333", paper="#f4efe0", loops=0.1, grey_walls=2),
            (0.7198119267585235, 8, 8),
            "faded",
            5000029,
        ),
        # Two bits of a pen line are like marks.
        (Look(2, 16, ruled=True, pen="red"), (0.9888524406649316, 27, 23), "scan", 5000126),
    ],
    ids=["pale pen", "faded side", "pen on ruling"],
)
def test_a_way_that_only_seems_shut_gives_no_other_key(look, maze, condition, seed, are_ends_given):
    assert outcome(drawn(look, *maze), condition, seed, are_ends_given) != "wrong"
