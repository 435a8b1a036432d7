"""A puzzle with a twist never gets a key that ignores its rule."""

import json
import random
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazeprint
from benchmarks import pictures, twist_pictures
from mazeprint.jobs.pdf_solutions import ids_in
from mazeprint.layout import paths
from mazeprint.puzzles.arrows.pictured import shows_rule
from mazeprint.puzzles.avoid.pictured import shows_rule as shows_sign
from mazeprint.puzzles.collect.pictured import shows_rule as shows_tally
from tests.ink import inks, pieces, raster, texts
from tests.pictured_mazes import Look, drawn, follows, twisted
from tests.pictures import encoded
from tests.scans import spoiled

pytestmark = pytest.mark.slow

TWISTS = ("collect", "avoid", "message", "match", "arrows", "jumps")
ENDS = {"start": "200,300", "finish": "600,300"}


def refusal(source, **options):
    with pytest.raises(mazeprint.InputError) as raised:
        mazeprint.solve(source, **options)
    return raised.value


def sheet(kind, **printing):
    level = {"arrows": 3, "jumps": 3, "reveal": 6}.get(kind, 2)
    return mazeprint.worksheet(mazeprint.generate(puzzle=kind, level=level, seed=1), **printing)


@pytest.mark.parametrize("kind", TWISTS)
def test_json_is_refused_by_its_name_or_else_by_its_fields(kind):
    stored = json.loads(sheet(kind).to_bytes("json"))
    for ends in ({}, {"start": "0,0", "finish": "1,1"}):
        assert f"of the {kind} kind" in str(refusal(json.dumps(stored).encode(), **ends))
    assert refusal(json.dumps(stored | {"puzzle": "new"}).encode()).code == "json_unknown_puzzle"
    del stored["puzzle"]
    likely = "collect or avoid" if stored.get("items") else kind
    assert f"of the {likely} kind" in str(refusal(json.dumps(stored).encode()))


@pytest.mark.parametrize("kind", ["collect", "arrows", "jumps"])
def test_a_page_with_its_id_is_refused_even_with_ends(kind):
    said = str(refusal(sheet(kind).to_bytes(), dpi=72, **ENDS))
    assert f"of the {kind} kind" in said and said.count(" ID") == 1


def book(*kinds, **options):
    sections = [{"puzzle": kind, "level": 2, "count": 1} for kind in kinds]
    return mazeprint.book(section=sections, title_page=False, seed=1, **options).to_bytes()


def test_a_plain_maze_beside_a_twist_keeps_its_key():
    pdf = book("maze", "avoid", per_page=2)
    plain, twist = ids_in(texts(pdf)[0])
    solution = mazeprint.solve(pdf, dpi=100)
    assert [note.values["id"] for note in solution.notes if note.code == "route_from_id"] == [plain]
    assert f"{twist} is a puzzle of the avoid kind" in solution.notes[-1]
    assert pieces(inks(raster(mazeprint.worksheet(solution, key="only").to_bytes()))[1]) == 1
    assert f"{twist} is a puzzle of the avoid kind" in str(refusal(pdf, dpi=72, **ENDS))


def test_a_page_of_two_twists_names_both():
    said = str(refusal(book("message", "match", per_page=2), dpi=72))
    assert "of the message kind" in said and "of the match kind" in said


def test_a_mixed_book_gets_keys_for_its_plain_pages():
    solution = mazeprint.solve(book("collect", "maze", "collect", key="none"), page="all", dpi=72)
    assert list(solution.pages) == [2]
    assert "no key for pages 1, 3: this is a puzzle of the collect kind" in solution.notes[1]


@pytest.mark.parametrize(
    ("kind", "printing", "condition", "has_ends"),
    [
        ("collect", {}, "screenshot", False),  # its items pass for walls
        ("avoid", {"color": "seagreen"}, "clean", True),  # and these for marks of a pen
        ("collect", {"style": "path"}, "clean", True),
    ],
)
@pytest.mark.usefixtures("unseen_legend")
def test_a_picture_is_refused_for_its_items(kind, printing, condition, has_ends):
    maze = mazeprint.generate(puzzle=kind, item="🦊", level=4, seed=1)
    puzzle = twisted(maze, paper="a5", **printing)
    start, finish = puzzle.route[[0, -1]].astype(int).tolist()
    ends = {"start": start, "finish": finish} if has_ends else {}
    assert refusal(spoiled(puzzle, condition).file, **ends).code == "picture_has_a_rule"


@pytest.mark.usefixtures("unseen_legend")
def test_plain_outlines_on_roads_are_seen_too():
    maze = mazeprint.generate(puzzle="collect", item="⭐", grid="triangle", level=2, seed=1)
    picture = spoiled(twisted(maze, style="path"), "scan", 1)
    with pytest.raises(mazeprint.InputError, match="may have a rule"):
        mazeprint.solve(picture.file)


@pytest.mark.usefixtures("unseen_legend")
def test_a_star_that_is_wider_than_its_road_is_no_ground():
    assert twist_pictures.attempt(970008, ["collect"])[1:] == ("refused", "picture_has_a_rule")


@pytest.mark.parametrize("seed", [900009, 900035, 900054, 900171, 900195, 880156])
def test_the_boxes_to_tick_tell_things_that_are_too_poor_to_see(seed):
    _, _, picture, ends = twist_pictures.pictured(seed, ["collect"])
    assert "boxes to tick" in str(refusal(picture.file, **ends))


def test_it_takes_three_even_boxes_with_a_small_drawing_between_each_two():
    def row(*lefts, item=(32, 84, 62, 116)):
        picture = Image.new("L", (400, 200), "white")
        for left in lefts:
            ImageDraw.Draw(picture).rectangle((left, 90, left + 20, 110), outline="black", width=2)
            ImageDraw.Draw(picture).ellipse(np.add(item, (left, 0) * 2).tolist(), None, "black", 2)
        return picture

    assert shows_tally(row(20, 97, 174))
    assert not shows_tally(row(20, 97))
    assert not shows_tally(row(20, 97, 260))
    assert not shows_tally(row(20, 97, 174, item=(0, 0, 1, 1)))
    assert not shows_tally(row(20, 97, 174, item=(45, 0, 49, 199)))  # as a wall is


@pytest.mark.parametrize("seed", [961145, 960095, 961003, 961011])
def test_the_crossed_out_sign_tells_things_to_avoid(seed):
    _, _, picture, _ = twist_pictures.pictured(seed, ["avoid"])
    assert shows_sign(Image.open(BytesIO(picture.file)))


def test_it_takes_a_ring_with_a_bar_over_a_drawing():
    def sign(sides=60, has_bar=True, has_drawing=True):
        pen = ImageDraw.Draw(picture := Image.new("L", (200, 200), "white"))
        pen.regular_polygon((100, 100, 40), sides, width=3, outline="black")
        if has_bar:
            pen.line((73, 73, 127, 127), "black", 3)
        if has_drawing:
            pen.polygon([(100, 76), (122, 114), (78, 114)], outline="black", width=4)
        return picture

    assert shows_sign(sign())
    assert not shows_sign(sign(has_bar=False))
    assert not shows_sign(sign(has_drawing=False))  # which is a letter
    assert not shows_sign(sign(sides=6))


@pytest.mark.parametrize("icon", ["🛞", "🌐", "🕒", "🥝"])
def test_a_round_icon_with_spokes_is_no_sign(icon):
    sheet = mazeprint.worksheet(mazeprint.generate(level=1, seed=1), start_icon=icon, key="none")
    assert not shows_sign(Image.fromarray(raster(sheet.to_bytes(), 0, 100)))


@pytest.mark.parametrize("seed", [960095, 960275, 961121])
@pytest.mark.usefixtures("unseen_legend")
def test_things_on_dark_discs_are_seen_where_they_touch_the_walls(seed):
    _, _, picture, ends = twist_pictures.pictured(seed, ["avoid"])
    assert refusal(picture.file, **ends).code == "picture_has_a_rule"


@pytest.mark.parametrize("radius", [6, 9, 12])
@pytest.mark.parametrize("condition", ["clean", "scan"])
def test_black_discs_among_loops_are_things(radius, condition):
    puzzle = drawn(Look(loops=0.2), 1)
    for place in puzzle.route[[5, 11, 17], ::-1].tolist():
        ImageDraw.Draw(puzzle.picture).circle(place, radius, "black")
    picture = spoiled(puzzle, condition)
    assert refusal(picture.file, **picture.ends(puzzle)).code == "picture_has_a_rule"


@pytest.mark.parametrize(("condition", "seed"), [("angled", 4800169), ("scan", 4800391)])
def test_the_islands_among_roads_with_loops_are_no_things(condition, seed):
    rng = random.Random(seed)
    printing = {"style": "path", "color": rng.choice([None, "crimson", "seagreen"])}
    puzzle = pictures.sheet(rng, printing, loops=[10, 30, 60])
    picture = spoiled(puzzle, condition, seed)
    assert picture.is_right(mazeprint.solve(picture.file).positions, puzzle)


def test_the_slivers_along_a_smooth_outline_are_no_things():
    assert pictures.attempt((4601457, "smooth shapes", "clean"), False)[0] == "right"


def test_a_small_closed_box_beside_a_corridor_is_no_rule():
    maze = mazeprint.generate(size=8, seed=1)
    sheet = mazeprint.worksheet(maze, bare=True, dpi=100, wall_width="1mm")
    picture = Image.open(BytesIO(sheet.to_bytes("png"))).convert("L")
    pixels = np.asarray(picture) < 128
    left, row = np.flatnonzero(pixels[len(pixels) // 2])[0], len(pixels) // 2
    ImageDraw.Draw(picture).rectangle((left, row - 25, left + 50, row + 25), 255, 0, 4)
    try:
        assert len(mazeprint.solve(encoded(picture)).positions) > 2
    except mazeprint.MazeprintError as error:  # the box may block the way
        assert error.code != "picture_has_a_rule"


def test_a_page_without_its_id_is_refused_as_a_picture():
    maze = mazeprint.generate(puzzle="collect", level=3, seed=1)
    pdf = mazeprint.worksheet(maze, footer=False, key="none").to_bytes()
    assert refusal(pdf, dpi=80).code == "picture_has_a_rule"


def test_it_takes_three_copies_of_a_thing():
    puzzle = drawn(Look(), 1, 8, 8)
    pen, cells = ImageDraw.Draw(puzzle.picture), puzzle.route[1::2]

    def with_heart_at(place):
        y, x = cells[place]
        corners = [(0, 8), (-8, -2), (-4, -7), (0, -2), (4, -7), (8, -2)]
        pen.polygon([(x + across, y + down) for across, down in corners], "orchid")
        return encoded(puzzle.picture)

    with_heart_at(2)
    assert follows(mazeprint.solve(with_heart_at(5)).positions, puzzle)
    assert refusal(with_heart_at(8)).code == "picture_has_a_rule"


@pytest.mark.parametrize(
    ("form", "printing", "condition"),
    [
        ({"level": 3}, {}, "clean"),
        ({"level": 8, "grid": "triangle"}, {"style": "path"}, "screenshot"),
        ({"level": 4, "grid": "hex"}, {"style": "rounded"}, "light on dark"),
        ({"level": 4, "grid": "circle"}, {"color": "seagreen"}, "bad light"),
        ({"level": 3, "scene": "town"}, {}, "clean"),
        ({"level": 3, "scene": "forest"}, {"mono": True}, "scan"),
    ],
)
def test_a_picture_of_one_way_streets_is_refused_for_its_arrows(form, printing, condition):
    puzzle = twisted(mazeprint.generate(puzzle="arrows", seed=1, **form), paper="a5", **printing)
    picture = spoiled(puzzle, condition).file
    for ends in ({}, {"start": "150,200", "finish": "500,200"}):
        assert "one-way streets" in str(refusal(picture, **ends))


@pytest.mark.parametrize(
    ("kind", "name", "format"), [("arrows", "one-way", "svg"), ("jumps", "number jumps", "pdf")]
)
def test_streets_and_jumps_are_refused_without_their_id(kind, name, format):
    bare = sheet(kind, bare=True, key="none").to_bytes(format)
    assert name in str(refusal(bare, dpi=72))


def test_the_gaps_between_the_tiles_of_jumps_are_no_corridors():
    puzzle = twisted(mazeprint.generate(puzzle="jumps", level=5, seed=1), paper="a5")
    start, finish = puzzle.route[[0, -1]].astype(int).tolist()
    assert "number jumps" in str(refusal(encoded(puzzle.picture), start=start, finish=finish))


def test_a_picture_of_a_hidden_picture_gets_its_route():
    puzzle = twisted(mazeprint.generate(puzzle="reveal", level=6, seed=1))
    picture = spoiled(puzzle, "screenshot")
    assert picture.is_right(mazeprint.solve(picture.file).positions, puzzle)


def test_the_arrows_at_the_ends_of_many_mazes_are_no_streets():
    sides = [("top", "bottom"), ("left", "right"), ("right", "top")]
    sections = [{"level": 1, "count": 2, "entrance": way, "exit": out} for way, out in sides]
    pdf = mazeprint.book(section=sections, per_page=6, title_page=False, seed=1).to_bytes()
    assert not shows_rule(Image.fromarray(raster(pdf, 0, 100)))


def test_loose_walls_and_dust_are_no_arrows():
    for look in (Look(loops=0.5), Look(wall=16, floor=16, loops=0.5)):
        assert not shows_rule(Image.open(BytesIO(spoiled(drawn(look, 1), "scan").file)))


def test_it_takes_five_arrows_that_do_not_all_lie_along_one_line():
    def row(*headings):
        picture = Image.new("L", (300, 100), "white")
        for place, heading in enumerate(headings, 1):
            outline = paths.arrow(complex(45 * place, 50) - 18 * heading, 36 * heading)
            ImageDraw.Draw(picture).polygon(outline.points.ravel().tolist(), "black")
        return picture

    assert shows_rule(row(1, 1j, -1, -1j, 1))
    assert not shows_rule(row(1, 1j, -1, -1j))
    assert not shows_rule(row(1j, 1j, -1j, -1j, 1j))


@pytest.mark.parametrize(("seed", "condition"), [(5000097, "clean"), (5001383, "scan")])
def test_the_bends_between_bridges_are_no_things(seed, condition):
    assert pictures.attempt((seed, "roads and weaves", condition), False)[0] == "right"


@pytest.mark.parametrize(
    "case",
    [
        (1202093, "our scenes", "screenshot"),  # small houses between the roads
        (1200559, "our scenes", "bad light"),  # whose fronts are outlines
        (1201259, "our scenes", "bad light"),  # three rocks, one of them by a dead end
        (1300171, "dark roads with dashes", "clean"),
        (1000197, "lines to follow", "angled"),
        (1100243, "under a watermark", "screenshot"),
        (5000727, "centre rooms, some with loops", "scan"),  # a cheese with holes
    ],
)
def test_scenery_and_the_drawing_at_an_end_are_no_things(case):
    assert pictures.attempt(case, True)[0] == "right"


@pytest.mark.parametrize("seed", [970198, 960048])
@pytest.mark.usefixtures("unseen_legend")
def test_two_things_that_cut_off_the_rest_of_a_road_are_seen(seed):
    assert twist_pictures.attempt(seed, ["collect"])[1:] == ("refused", "picture_has_a_rule")


@pytest.mark.usefixtures("unseen_legend")
def test_things_that_a_road_squeezes_past_are_no_scenery():
    assert twist_pictures.attempt(960189, ["avoid"])[1:] == ("refused", "picture_has_a_rule")


def test_the_blots_where_faded_walls_meet_are_blamed_on_the_fading():
    assert pictures.attempt((5000559, "loops", "faded"), False)[1] == "picture_doubtful_gap"


def test_the_smallest_arrows_are_seen_in_a_screenshot():
    assert twist_pictures.attempt(975160, ["arrows"])[1:] == ("refused", "picture_has_a_rule")


HEAD = [0.4 + 0.5j, 1, 0.4 - 0.5j]
FOREIGN_ARROWS = {
    "a line": ([-1, 1, *HEAD], None),
    "a triangle": ([-0.7 + 0.5j, 0.7, -0.7 - 0.5j], "black"),
    "a long shaft": ([-1 + 0.1j, 0.4 + 0.1j, *HEAD, 0.4 - 0.1j, -1 - 0.1j], "black"),
}


@pytest.mark.parametrize("shape", FOREIGN_ARROWS)
@pytest.mark.parametrize("length", [18, 24])
def test_arrows_of_other_shapes_are_seen_among_loops(shape, length):
    puzzle, (corners, fill) = drawn(Look(3, 35, loops=0.2), 1, 10, 10), FOREIGN_ARROWS[shape]
    pen, ends = ImageDraw.Draw(puzzle.picture), spoiled(puzzle, "clean").ends(puzzle)
    assert follows(mazeprint.solve(encoded(puzzle.picture), **ends).positions, puzzle)
    for turn, (y, x) in enumerate(puzzle.route[2:-2:2]):
        outline = [(z.real, z.imag) for z in complex(x, y) + length / 2 * 1j**turn * np.r_[corners]]
        pen.polygon(outline, fill) if fill else pen.line(outline, "black", 2)
    assert refusal(encoded(puzzle.picture), **ends).code == "picture_has_a_rule"


def test_a_match_does_not_get_the_route_of_one_hero_unasked():
    assert twist_pictures.attempt(975425, ["match"])[1:] == ("refused", "ends_no_opening")
