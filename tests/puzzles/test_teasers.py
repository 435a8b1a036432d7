"""One-way streets, number jumps and hidden pictures, by their rules alone.

test_twists.py checks more of the streets, along with the other mazes that have a twist.
"""

import pickle
import random
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from statistics import mean

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazeprint
from mazeprint import InputError
from mazeprint.frozen.ids import from_id, to_id
from mazeprint.frozen.recipe import Recipe
from mazeprint.jobs.mazes import Maze
from mazeprint.puzzles import PUZZLES
from mazeprint.puzzles.jumps.maze import boards
from mazeprint.puzzles.reveal.maze import OURS
from tests import rules
from tests.graphs import neighbours
from tests.rules import check_answer, moves_of, reached

SIDES = ("top", "right", "bottom", "left")


def shading(maze):
    """By row and column."""
    x, y = np.array(maze.cells, int).T
    shaded = np.zeros((y.max() + 1, x.max() + 1), bool)
    shaded[y[maze.route], x[maze.route]] = True
    return shaded


def test_the_solvers_find_every_way_that_there_is():
    square = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 1), (2, 5)]
    assert len(rules.obeying(rules.streets(square, []), 0, 5)) == 2
    assert rules.obeying(rules.streets(square, [(2, 1)]), 0, 5) == [[0, 1, 4, 3, 2, 5]]
    loop = [(0, 1), (1, 2), (2, 3), (3, 1), (1, 4)]  # a way may come back to a junction
    assert len(rules.obeying(rules.streets(loop, [(1, 2)]), 0, 4)) == 2
    near = rules.jumps_on([(x + 0.5, y + 0.5) for y in (0, 1) for x in (0, 1)], [1, 1, 1, 0])
    assert sorted(rules.fewest_jumps(near, 0, 3)) == [[0, 1, 3], [0, 2, 3]]


@pytest.mark.parametrize("level", [3, 5, 7, 10])
def test_wrong_streets_lead_round_and_back_and_the_right_one_has_arrows_too(level):
    for seed, which in enumerate([{}, {"grid": "hex"}, {"scene": "town"}]):
        maze = mazeprint.generate(puzzle="arrows", level=level, seed=seed, **which)
        near, route = moves_of(maze), set(pairwise(maze.route))
        cells = reached(near, maze.entrance)
        assert cells.keys() == {cell for pair in maze.passages for cell in pair}
        assert all(maze.exit in reached(near, cell) for cell in cells)
        assert maze.stats.dead_ends < 0.08 * len(cells)
        on_route = sum(tuple(arrow) in route for arrow in maze.one_way) / len(route)
        assert 0.5 < on_route / (len(maze.one_way) / len(maze.passages)) < 1.7
        plain = mazeprint.generate(level=level, seed=seed)
        assert len(cells) <= (0.8 if level < 7 else 0.4) * len(plain.cells)


@pytest.mark.slow
def test_a_thousand_boards_have_one_shortest_way_and_choices_from_both_ends():
    for seed in range(1000):
        pick = random.Random(seed).choice
        cols, rows = (pick(range(4, 11 if seed % 25 == 0 else 6)) for _ in "xy")
        ends = pick(SIDES), pick(SIDES)
        recipe = Recipe("square", cols, rows, "rectangle", "division", *ends, 0, seed, puzzle=7)
        maze = Maze(next(boards(replace(recipe, variant=cols * rows // 4))), [], [])
        (route,), near = check_answer(maze), moves_of(maze)
        before = {cell: [one for one in near if cell in near[one]] for cell in range(cols * rows)}
        assert len(reached(near, route[0])) == len(reached(before, route[-1])) == cols * rows
        for way, moves in ((route, near), (route[::-1], before)):
            has_choice = [len({*moves[at]} - {*way[:n]}) > 1 for n, at in enumerate(way[:-1])]
            assert has_choice[0] and mean(has_choice) >= 0.6


@pytest.mark.slow
@pytest.mark.parametrize("name", ["jumps", "reveal"])
def test_each_level_is_met_and_is_more_work_than_the_last(name):
    walks, levels = [], PUZZLES[name].levels
    for level in levels:
        seeds = range(4 if name == "jumps" else 1)
        mazes = [mazeprint.generate(puzzle=name, level=level, seed=seed) for seed in seeds]
        assert {(maze.stats.level, maze.notes) for maze in mazes} == {(level, ())}
        walks.append(mean(rules.walk(maze, check_answer(maze)) for maze in mazes))
    assert all(easier < harder for easier, harder in pairwise(walks))


@pytest.mark.slow
def test_each_of_our_emoji_is_hidden_at_its_level_among_dead_ends_like_its_route():
    pictures, straight, dead_ends = set(), [], []
    for seed, level in enumerate(OURS.values()):
        maze = mazeprint.generate(puzzle="reveal", level=level, seed=seed)
        check_answer(maze)
        assert (maze.stats.level, maze.notes) == (level, ()) and maze.stats.forks >= 10
        pictures.add(from_id(maze.id).emoji)
        near, ground = neighbours(maze), set(range(len(maze.cells))) - set(maze.route)
        straight.append(
            [
                mean(len(near[cell]) == 2 and sum(near[cell]) == 2 * cell for cell in cells)
                for cells in (maze.route, ground)
            ]
        )
        dead_ends.append(maze.stats.dead_ends / len(ground))
    assert len(pictures) == 48
    on_route, off_route = np.mean(straight, axis=0)
    assert abs(on_route - off_route) < 0.05 and mean(dead_ends) < 0.08


def test_the_route_is_the_users_picture_from_any_side_to_any_other():
    picture, file = Image.new("L", (300, 300), "white"), BytesIO()
    corners = [(0, 0), (110, 0), (110, 100), (299, 100), (299, 199), (190, 199), (190, 299)]
    ImageDraw.Draw(picture).polygon([*corners, (90, 299), (0, 150)], "black")
    Image.fromarray(np.pad(picture, 20, constant_values=255)).save(file, "png")
    drawn = np.asarray(picture.resize((24, 24), Image.Resampling.BOX)) < 128
    for seed, (entrance, exit) in enumerate(pairwise(("top", "top", "left", "right", "bottom"))):
        ends = {"entrance": entrance, "exit": exit, "shape_file": file.getvalue()}
        maze = mazeprint.generate(puzzle="reveal", size=24, seed=seed, **ends)
        check_answer(maze)
        assert (shading(maze) != drawn).sum() < 0.08 * drawn.sum()
        assert mazeprint.generate(id=maze.id, shape_file=file.getvalue()).route == maze.route


@pytest.mark.parametrize("text", ["🐘", "EMILIA"])
def test_a_picture_that_needs_a_higher_level_says_so(text):
    maze = mazeprint.generate(puzzle="reveal", shape_text=text, level=6, seed=1)
    (note,) = maze.notes
    assert note.code == "reveal_needs_level" and f"level {maze.stats.level} " in note
    with pytest.raises(InputError, match="not the shape"):
        mazeprint.generate(id=maze.id, shape_text="O")


@pytest.mark.parametrize("name", ["arrows", "jumps", "reveal"])
def test_its_name_alone_is_enough_and_then_its_id_alone(name):
    maze = mazeprint.generate(puzzle=name, seed=1)
    for other in (mazeprint.generate(id=maze.id), pickle.loads(pickle.dumps(maze))):
        assert (other.route, other.one_way, other.jumps) == (maze.route, maze.one_way, maze.jumps)
    recipe = from_id(maze.id)
    for wrong in ({"check_bits": recipe.check_bits ^ 1}, {"grid": "hex"}, {"scene": "sea"}):
        with pytest.raises(InputError, match=r"does not make the very maze|is mistyped"):
            mazeprint.generate(id=to_id(replace(recipe, **wrong)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"puzzle": "arrows", "level": 2}, "levels 3 to 10, and no level 2"),
        ({"puzzle": "arrows", "loops": 10}, "exactly one answer"),
        ({"puzzle": "arrows", "size": 3}, "no fair arrows puzzle fits in 3x3"),
        ({"puzzle": "jumps", "size": "3x9"}, "4 to 10 squares a side"),
        ({"puzzle": "jumps", "size": 11}, "4 to 10 squares a side"),
        ({"puzzle": "jumps", "grid": "hex"}, "leave out --grid"),
        ({"puzzle": "jumps", "shape_text": "A"}, "leave out --shape-text"),
        ({"puzzle": "jumps", "exit": "center"}, "leave out --exit"),
        ({"puzzle": "reveal", "level": 5}, "levels 6 to 10, and no level 5"),
        ({"puzzle": "reveal", "scene": "sea"}, "leave out --scene"),
        ({"puzzle": "reveal", "weave": 50}, "leave out --weave"),
        ({"puzzle": "reveal", "shape_text": "🕷"}, "too thin"),
        ({"puzzle": "reveal", "shape": "star", "size": 8}, "in 8x8 cannot draw this shape"),
        ({"puzzle": "reveal", "size": 61}, "up to 3,600 cells"),
    ],
    ids=str,
)
def test_what_cannot_work_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError) as caught:
        mazeprint.generate(seed=1, **options)
    assert cause in str(caught.value)
