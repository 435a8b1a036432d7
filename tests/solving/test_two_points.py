"""Two given ends say which tone is floor and which ink is the maze."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazeprint
from benchmarks import twist_pictures
from benchmarks.pictures import KINDS, PUBLISHED
from tests.pictured_mazes import Look, drawn, follows, ours
from tests.pictures import encoded
from tests.published_mazes import STYLES
from tests.scans import spoiled

pytestmark = pytest.mark.slow


def is_solved(puzzle, condition="clean", seed=0):
    picture = spoiled(puzzle, condition, seed)
    solution = mazeprint.solve(picture.file, **picture.ends(puzzle))
    return picture.is_right(solution.positions, puzzle._replace(has_direction=True))


@pytest.mark.parametrize("style", STYLES)
def test_mazes_as_books_draw_them(style):
    assert is_solved(STYLES[style](random.Random(1)))


def test_no_route_crosses_the_ground_between_roads():
    assert is_solved(STYLES["roads with loops"](random.Random(1000011)))


@pytest.mark.parametrize("style", [style for style in STYLES if "roads" in style])
def test_photographs_of_roads(style):
    assert is_solved(STYLES[style](random.Random(1)), "angled")


@pytest.mark.parametrize(
    ("style", "condition", "seed"),
    [
        ("on a patterned page", "bad light", 400119),  # a shadow joins the maze to its frame
        ("roads with loops", "bad light", 300149),  # and hides the edge of a road
        ("wide openings", "scan", 400215),  # the nearest corridor is a longer way
        ("joined to a frame", "clean", 3121),  # the true route passes no side turning
        ("roads with loops", "clean", 3151),  # its islands are alike
        ("roads with loops", "scan", 3155),  # and so are the flowers beside it
        ("roads with loops", "clean", 3011),  # an island is as small as a speck
        ("roads with loops", "scan", 3015),  # the true route keeps to the rim
        ("brown paths", "bad light", 810049),  # the grass round it passes for floor
        ("under a watermark", "clean", 810241),  # which blocks every way but the one round it
        ("dark roads with dashes", "clean", 810171),  # they are no crumbs of a wall
        ("wide openings", "screenshot", 830223),  # the true route is taut, and by much open edge
        ("wide openings", "angled", 850087),  # it has no turning, and there is a longer way
        ("lines to follow", "bad light", 840199),  # the line is too thin to show its own light
        ("lines to follow", "bad light", 870199),  # an opening lies on the very edge of the outside
        ("roads with edges", "scan", 890145),  # their tint is as dark as a faint wall
        ("roads with loops", "scan", 890015),  # in grey, they are much like the grass
        ("roads with loops", "angled", 890157),  # the strip between them and the table is no streak
        ("dark roads with dashes", "angled", 890037),  # the route has only two turnings
        ("under a watermark", "scan", 890105),  # a straight corridor parts a wall from the rest
        ("wide openings", "bad light", 890229),  # only bold ink leaves out the shadow
        ("wide openings", "bad light", 920229),  # which make loops, and no wall is lost
        ("under a watermark", "scan", 910245),  # it has more ink than the walls
        ("under a watermark", "bad light", 910109),
        ("lines to follow", "bad light", 920059),  # a shadow is as dark as the table
        ("dark roads with dashes", "scan", 930175),  # by tone, the margin is a maze's floor
        ("dark roads with dashes", "scan", 930315),  # and the ground is a table
        ("brown paths", "bad light", 910469),  # noise changes the colour at one end
        ("brown paths", "bad light", 930049),  # the paths are no black line
        ("roads with loops", "screenshot", 930013),  # small islands are no things to collect
        ("dark roads with dashes", "screenshot", 930313),  # JPEG smudges them
        ("hollow walls", "angled", 930377),  # the disc rolls in past an end
        ("roads with edges", "bad light", 940149),  # grainy grass is no line of pen
        ("roads with loops", "scan", 970155),  # a road is taut round a corner, within the margin
    ],
)
def test_what_could_mislead(style, condition, seed):
    assert is_solved(STYLES[style](random.Random(seed)), condition, seed)


def test_a_point_on_the_tip_of_a_scenes_arrow():
    assert is_solved(PUBLISHED["our scenes"](random.Random(seed := 860131)), "clean", seed)


@pytest.mark.parametrize(
    ("condition", "seed"),
    [
        ("scan", 910135),
        ("scan", 910275),
        ("bad light", 920279),
        ("angled", 940137),
        ("scan", 940275),
        ("clean", 1100131),  # two of a kind stand beside the road
        ("scan", 1100135),
    ],
)
def test_scenery_and_dashes_are_no_things_and_no_walls(condition, seed):
    assert is_solved(PUBLISHED["our scenes"](random.Random(seed)), condition, seed)


@pytest.mark.parametrize(
    "seed",
    [
        820020,  # dark things shut a scene's roads
        860112,  # they are small in wide corridors
        860118,  # or fill them, with lines like the walls'
        860130,  # the ground is as dark as they are
        880010,  # they are the same upside down
        900236,  # or when they are turned by a fifth
        930036,  # they shut every loop
        930158,  # the drawing beyond an end is busier than they are
        950016,  # they are tinted, and have few corners
        950026,  # a busier drawing is close by one of them
    ],
)
@pytest.mark.usefixtures("unseen_legend")
def test_things_to_collect_are_seen(seed):
    _, _, picture, ends = twist_pictures.pictured(seed, ["collect"])
    with pytest.raises(mazeprint.InputError) as refusal:
        mazeprint.solve(picture.file, **ends)
    assert ends and refusal.value.code == "picture_has_a_rule"


@pytest.mark.parametrize(
    ("kind", "condition", "seed"),
    [
        ("roads and weaves", "streak", 2300909),  # it widens the opening by an end
        ("other code: coloured ends", "faded", 2300623),  # some blocks are paler than a line
        ("other code: grey walls, ruling or pen", "bad light", 2301435),  # pen joins the ends
        ("other code: grey walls, ruling or pen", "bad light", 2300635),  # and both are on it
        ("loops", "faded", 2800559),  # a lost wall leaves a space that is like the start's room
        ("other code: gaps", "bad light", 2900763),  # by colour, the margin is a floor
        ("other code: grey walls, ruling or pen", "scan", 3700471),  # ruling shuts the shorter way
        ("other code: grey walls, ruling or pen", "bad light", 3701755),
        ("other code: grey walls, ruling or pen", "bad light", 3701275),  # or the last corridor
        ("other code: gaps", "faded", 4106847),  # the half that is bold has a longer way
        ("other code: grey walls, ruling or pen", "faded", 3901439),  # its pen has turned grey
    ],
)
def test_damage_that_leaves_no_doubt(kind, condition, seed):
    assert is_solved(KINDS[kind](random.Random(seed)), condition, seed)


@pytest.mark.parametrize(
    ("kind", "condition", "seed"),
    [
        ("other code: grey walls, ruling or pen", "faded", 2300799),  # a lost wall makes a loop
        ("other code: coloured ends", "faded", 2200303),  # the walls by an end are lost
        ("centre rooms, some with loops", "streak", 2200573),  # a wall is cut loose
        ("other code: grey walls, ruling or pen", "faded", 2900799),  # only a part is bold
        ("other code: grey walls, ruling or pen", "bad light", 2903035),  # grey among navy blocks
        ("other code: grey walls, ruling or pen", "bad light", 3101595),  # two stubs are grey
        ("other code: grey walls, ruling or pen", "bad light", 3600315),  # its walls are no ruling
        ("emoji and names, some in colour", "faded", 3701327),  # only its outline is darkest
        ("other code: grey walls, ruling or pen", "faded", 4301279),  # lost stubs leave much space
        ("other code: grey walls, ruling or pen", "faded", 4106239),  # its margin is no light frame
    ],
)
def test_damage_is_named_even_between_given_ends(kind, condition, seed):
    with pytest.raises(
        mazeprint.InputError, match="blank streak" if condition == "streak" else "faint"
    ):
        is_solved(KINDS[kind](random.Random(seed)), condition, seed)


def test_a_broken_outer_wall_is_no_line_to_follow():
    with pytest.raises(mazeprint.MazeprintError):
        is_solved(
            KINDS["other code: coloured ends"](random.Random(seed := 3800941)), "streak", seed
        )


def test_the_edge_of_a_shadow_does_not_shut_a_corridor():
    puzzle = STYLES["joined to a frame"](random.Random(seed := 830129))
    assert is_solved(puzzle, "bad light", seed)


@pytest.mark.parametrize("seed", range(2, 6))
def test_the_margin_is_no_way_round_where_a_drawing_joins_the_maze_to_its_frame(seed):
    assert is_solved(STYLES["joined to a frame"](random.Random(seed)))


@pytest.mark.parametrize(("scene", "mono"), [("farm", False), ("space", False), ("snow", True)])
def test_a_scene(scene, mono):
    assert is_solved(ours(mazeprint.generate(scene=scene, level=2, seed=1), paper="a5", mono=mono))


@pytest.mark.parametrize("gap", [30, 60])
@pytest.mark.parametrize("has_bottom", [True, False])
def test_the_space_within_a_frame_is_no_way_round(gap, has_bottom):
    puzzle = drawn(Look(margin=70), 3, 8, 8)
    (width, height), at = puzzle.picture.size, 70 - gap
    corners = [(at, height - at), (at, at), (width - at, at), (width - at, height - at)]
    ImageDraw.Draw(puzzle.picture).line(corners + corners[:1] * has_bottom, "black", 3)
    assert is_solved(puzzle)


def test_a_point_on_a_hero_stands_for_the_road_beside_it():
    puzzle = drawn(Look(margin=90), 4, 8, 8)
    y, x = puzzle.route[0].astype(int) + np.array([35, 0])
    pen = ImageDraw.Draw(puzzle.picture)
    pen.circle((x, y), 24, "white", "black", 3)
    pen.circle((x, y), 6, "black")
    finish = puzzle.route[-1].astype(int).tolist()
    solution = mazeprint.solve(encoded(puzzle.picture), start=(y, x), finish=finish)
    assert follows(solution.positions, puzzle)


def test_a_point_far_from_the_maze_is_not_moved_into_it():
    puzzle = drawn(Look(margin=400), 4, 6, 6)
    finish = puzzle.route[-1].astype(int).tolist()
    with pytest.raises(mazeprint.InputError, match="980,500 is not in a corridor"):
        mazeprint.solve(encoded(puzzle.picture), start=(980, 500), finish=finish)


@pytest.mark.parametrize("condition", ["clean", "scan"])
def test_a_blocked_maze_is_not_solved_round_the_outside(condition):
    puzzle = drawn(Look(), 5, 8, 8)
    y, x = puzzle.route[11]
    ImageDraw.Draw(puzzle.picture).rectangle([x - 16, y - 16, x + 16, y + 16], "black")
    with pytest.raises(mazeprint.NoRouteError):
        is_solved(puzzle, condition)


@pytest.mark.parametrize("seed", [2, 4, 5])
def test_an_end_does_not_jump_a_loose_wall_that_all_but_shuts_its_corridor(seed):
    puzzle = drawn(Look(), seed)
    (y, x), (down, across) = puzzle.route[-5], np.sign(puzzle.route[-4] - puzzle.route[-5])
    bar = [x - 9 * down, y - 9 * across, x + 9 * down, y + 9 * across]
    ImageDraw.Draw(puzzle.picture).line(bar, "black", 3)
    start, finish = puzzle.route[[0, -1]].astype(int).tolist()
    assert mazeprint.solve(encoded(puzzle.picture), start=start, finish=finish).finish == finish


@pytest.mark.parametrize("side", [15, 41])
def test_a_bitmap_that_is_nearly_all_wall_is_solved_square_by_square(side):
    squares, middle = np.zeros((side, side), np.uint8), side // 2
    squares[:middle, 1] = squares[middle, 1:-1] = squares[middle:, -2] = 255
    ends = {"start": (0, 1), "finish": (side - 1, side - 2)}
    solution = mazeprint.solve(encoded(Image.fromarray(squares)), **ends)
    assert solution.positions == np.argwhere(squares).tolist()


def test_the_points_choose_the_tone_of_a_bitmap_with_no_frame():
    squares = np.array([[0, 0, 255, 255], [255, 0, 0, 255], [255, 255, 0, 0]], np.uint8)
    solution = mazeprint.solve(encoded(Image.fromarray(squares)), start=(0, 0), finish=(2, 3))
    assert solution.positions == [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2], [2, 3]]


@pytest.mark.parametrize("apart", [0, 1, 6])
def test_a_double_tap_is_refused(apart):
    picture = encoded(drawn(Look(), 1, 6, 6).picture)
    with pytest.raises(mazeprint.InputError, match=r"are both at 5.,5.; give two different"):
        mazeprint.solve(picture, start=(56, 56), finish=(56, 56 + apart))


def test_two_neighbouring_cells_are_not_the_same_place():
    puzzle = drawn(Look(), 1, 6, 6)
    start, finish = puzzle.route[[3, 5]].astype(int).tolist()
    solution = mazeprint.solve(encoded(puzzle.picture), start=start, finish=finish)
    assert (solution.start, solution.finish) == (start, finish)


@pytest.mark.parametrize("ends", [{"start": "1,1", "finish": "1,1"}, {"start": "1,3"}], ids=str)
def test_one_square_is_not_both_ends_of_a_typed_maze(ends):
    with pytest.raises(mazeprint.InputError, match="give two different places"):
        mazeprint.solve(["#####", "#S E#", "#####"], **ends)


def test_a_frame_that_a_flower_breaks_is_no_outer_wall():
    puzzle = drawn(Look(2, 40, 90, ink="saddlebrown"), 1, 4, 4)
    pen = ImageDraw.Draw(puzzle.picture)
    pen.rectangle([30, 30, 319, 319], outline="black", width=3)
    pen.circle((175, 31), 4, "white")
    assert is_solved(puzzle)


@pytest.mark.parametrize(
    ("seed", "kind", "condition"),
    [
        (1500023, "smooth shapes", "scan"),  # dust is no crumbled wall in a wide corridor
        (1500091, "centre rooms, some with loops", "bad light"),  # the finish is on its mark
        (1500491, "our plain sheets", "bad light"),  # or between its mark and its word
        (1500385, "loops", "clean"),  # a corner of the walls recurs
        (1500617, "other code: coloured ends", "angled"),  # the shortest way keeps to the rim
        (2800565, "centre rooms, some with loops", "screenshot"),  # the outer wall is like a frame
        (2800265, "roads and weaves", "angled"),  # a road bends as it leaves a tunnel
        (3600513, "emoji and names, some in colour", "clean"),  # by colour, it is one blot
        (4601153, "emoji and names, some in colour", "clean"),  # with a bay between the ends
        (3700789, "other code: grey walls, ruling or pen", "screenshot"),  # pen is no dark floor
        (3800295, "other code: coloured ends", "scan"),  # the margin of askew blocks is no frame
        (3901413, "other code: coloured ends", "screenshot"),  # the way winds along the rim
        (3701937, "smooth shapes", "clean"),  # walls meet its outline in one way again and again
        (3901113, "other code: grey walls, ruling or pen", "angled"),  # a grey block is no tint
        (4000441, "other code: gaps", "angled"),  # a short side of the outer wall is no hero
        (4104137, "other code: coloured ends", "angled"),  # a painted gap is as dark as its wall
        (2800745, "roads and weaves", "angled"),
        (4601745, "other code: grey walls, ruling or pen", "clean"),  # navy is no bitmap's mark
    ],
)
def test_usual_mazes_between_given_ends(seed, kind, condition):
    assert is_solved(KINDS[kind](random.Random(seed)), condition, seed)


@pytest.mark.parametrize("seed", [860006, 860133, 860135])
def test_things_that_blur_to_spots_are_seen(seed):
    _, _, picture, ends = twist_pictures.pictured(seed, ["collect", "avoid"])
    with pytest.raises(mazeprint.InputError) as refusal:
        mazeprint.solve(picture.file, **ends)
    assert refusal.value.code == "picture_has_a_rule"


@pytest.mark.parametrize("aside", [0, 6])
@pytest.mark.parametrize("seed", range(3))
def test_a_line_of_pen_is_no_wall_for_taps_on_it_or_beside_it(seed, aside):
    puzzle = drawn(Look(16, 16, loops=0.2, pen="red"), seed)
    start, finish = (puzzle.route[[0, -1]] + (0, aside)).astype(int).tolist()
    solution = mazeprint.solve(encoded(puzzle.picture), start=start, finish=finish)
    assert follows(solution.positions, puzzle)


def test_a_line_of_pen_through_the_walls_is_not_the_key():
    puzzle = drawn(Look(), 2)
    ends = puzzle.route[[0, -1]].astype(int)
    ImageDraw.Draw(puzzle.picture).line(ends[:, ::-1].ravel().tolist(), "red", 4)
    puzzle.picture.paste("black", mask=Image.fromarray(puzzle.walls))
    assert is_solved(puzzle)


def test_blocked_pale_walls_under_a_black_title_are_refused():
    puzzle = drawn(Look(ink="#ccc", margin=160), 2, 8, 8)
    pen, (y, x) = ImageDraw.Draw(puzzle.picture), puzzle.route[10]
    for left in range(20, 520, 14):
        pen.rectangle([left, 10, left + 5, 70], "black")
    assert is_solved(puzzle)
    pen.line([x - 13, y, x + 13, y, x, y, x, y - 13, x, y + 13], "#ccc", 5)
    with pytest.raises(mazeprint.NoRouteError):
        is_solved(puzzle)
