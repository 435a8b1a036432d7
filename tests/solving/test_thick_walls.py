"""Where walls are about as wide as corridors, the route must not take the one for the other."""

import random

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import mazeprint
from tests.pictured_mazes import Look, drawn, follows
from tests.pictures import encoded


def thick(seed, **given):
    """With round corners, and a margin that may be as narrow as a wall."""
    rng = random.Random(seed)
    look = Look(rng.randint(8, 30), rng.randint(10, 30), rng.choice([0, 2, 5, 10, 20, 40]))
    look = look._replace(**given)
    puzzle, radius = drawn(look, seed, rng.randint(4, 8), rng.randint(4, 8)), look.wall / 2 - 1
    core = ndimage.distance_transform_edt(np.pad(puzzle.walls, 1))[1:-1, 1:-1] > radius
    walls = ndimage.distance_transform_edt(~core) <= radius
    picture = Image.fromarray(walls if seed % 2 else ~walls).convert("L")
    return puzzle._replace(picture=picture, walls=walls)


def ends_of(puzzle):
    start, finish = puzzle.route[[0, -1]].astype(int).tolist()
    return {"start": start, "finish": finish}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("are_ends_given", [False, True])
def test_a_narrow_margin_is_no_frame(seed, are_ends_given):
    puzzle = thick(seed, wall=12, floor=28, margin=5)
    ends = ends_of(puzzle) if are_ends_given else {}
    assert follows(mazeprint.solve(encoded(puzzle.picture), **ends).positions, puzzle)


@pytest.mark.parametrize("seed", range(24))
def test_the_route_between_given_ends_is_never_inside_the_walls(seed):
    puzzle = thick(seed)
    assert follows(mazeprint.solve(encoded(puzzle.picture), **ends_of(puzzle)).positions, puzzle)


def test_two_ends_on_the_walls_of_a_plain_frame_get_no_route_along_it():
    puzzle = drawn(Look(20, 20), 1, 6, 6)
    solution = mazeprint.solve(encoded(puzzle.picture), start=(110, 54), finish=(230, 54))
    assert "beside the point asked" in solution.notes[-1]
    assert not puzzle.walls[tuple(np.transpose(solution.positions))].any()
