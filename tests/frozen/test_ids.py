import hashlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazeprint
from mazeprint.frozen.ids import from_id, to_id
from mazeprint.frozen.recipe import Recipe
from tests.pictures import PICTURES

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
FROZEN = [
    line.split("\t")
    for line in (Path(__file__).parent / "frozen_ids.tsv").read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def digest(maze):
    facts = [
        [[round(1000 * x), round(1000 * y)] for x, y in maze.cells],
        sorted(map(sorted, maze.passages)),
    ]
    facts += [maze.entrance, maze.exit, [[round(1000 * n) for n in gap] for gap in maze.gaps]]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def own_shape(description):
    options = dict(option.split("=") for option in description.split())
    text = options.get("shape_text")
    return {
        "shape_text": text and text.replace("_", " "),
        "shape_file": ("shape_file" in options and PICTURES[options["shape_file"]]()) or None,
    }


@pytest.mark.parametrize(("id", "expected", "description"), FROZEN, ids=[row[2] for row in FROZEN])
def test_printed_ids_still_give_their_mazes(id, expected, description):
    assert digest(mazeprint.generate(id=id, **own_shape(description))) == expected


@given(
    st.integers(2, 2000),
    st.integers(1, 2000),
    st.integers(0, 100),
    st.integers(0, 2**32 - 1),
    st.none() | st.integers(0, 2**20 - 1),
)
def test_any_recipe_round_trips(cols, rows, loops, seed, fingerprint):
    shape = "star" if fingerprint is None else "text"
    recipe = Recipe("hex", cols, rows, shape, "wilson", "center", "right", loops, seed, fingerprint)
    assert from_id(to_id(recipe)) == recipe


def test_a_usual_id_is_short_and_forgiving():
    maze = mazeprint.generate(level=10, grid="triangle", loops=20, seed=9)
    assert len(maze.id.replace("-", "")) == 16
    typed = maze.id.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert mazeprint.generate(id=f" {typed}\n") == maze


@pytest.mark.parametrize("id", [row[0] for row in FROZEN[::9]])
def test_every_slip_of_the_hand_is_caught(id):
    id = id.replace("-", "")
    places = range(len(id))
    slips = {id[:at] + digit + id[at + 1 :] for at in places for digit in ["", *DIGITS]}
    slips |= {id[:at] + digit + id[at:] for at in places for digit in DIGITS}
    slips |= {
        id[:a] + id[b] + id[a + 1 : b] + id[a] + id[b + 1 :] for b in places for a in range(b)
    }
    for slip in slips - {id}:
        with pytest.raises(mazeprint.InputError):
            from_id(slip)


@given(st.text(DIGITS, min_size=14, max_size=14))
def test_a_made_up_id_is_a_recipe_or_a_message(body):
    for check in DIGITS:
        try:
            assert to_id(from_id(f"1{body}{check}")).replace("-", "") == f"1{body}{check}"
        except mazeprint.InputError:
            continue


def test_a_text_shape_has_to_be_given_again():
    maze = mazeprint.generate(shape_text="Bo", seed=1)
    with pytest.raises(mazeprint.InputError, match="give the same one again"):
        mazeprint.generate(id=maze.id)
    with pytest.raises(mazeprint.InputError, match="not the shape"):
        mazeprint.generate(id=maze.id, shape_text="Ba")
    with pytest.raises(mazeprint.InputError, match="leave out --level"):
        mazeprint.generate(id=maze.id, level=3)
