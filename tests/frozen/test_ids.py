import hashlib
import json
from dataclasses import dataclass, replace
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazeprint
from mazeprint.frozen.algorithms import ALGORITHMS
from mazeprint.frozen.ids import EDITIONS, edition2, from_id, to_id
from mazeprint.frozen.recipe import Recipe
from mazeprint.frozen.shapes import SHAPES
from mazeprint.frozen.tilings import TILINGS
from tests.frozen.tables import given_again, rows_of
from tests.pictures import PICTURES

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
FROZEN = rows_of("frozen_ids.tsv")
OF_EDITION_2 = "21PV-F84R-BJ39-QANX-N1XT"


def digest(maze):
    facts = [
        [[round(1000 * x), round(1000 * y)] for x, y in maze.cells],
        sorted(map(sorted, maze.passages)),
    ]
    facts += [maze.entrance, maze.exit, [[round(1000 * n) for n in gap] for gap in maze.gaps]]
    facts += [maze.labels, maze.answers] if maze.labels else []
    facts += [maze.route, maze.items, maze.routes] if maze.puzzle not in ("maze", "lesson") else []
    facts += [*maze.one_way, *maze.jumps]
    facts += [text for cell in maze.route for at, text in maze.letters if at == cell]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("id", "expected", "description"), FROZEN, ids=[row[2] for row in FROZEN])
def test_printed_ids_still_give_their_mazes(id, expected, description):
    maze = mazeprint.generate(id=id, **given_again(description))
    assert (digest(maze), maze.id) == (expected, id)


@given(
    st.integers(2, 2000),
    st.integers(1, 2000),
    st.integers(0, 100),
    st.integers(0, 2**32 - 1),
    st.none() | st.integers(0, 2**20 - 1),
    st.sampled_from([1, 2]),
)
def test_any_recipe_round_trips(cols, rows, loops, seed, fingerprint, edition):
    fingerprint = fingerprint and fingerprint % EDITIONS[edition].fingerprints
    shape = "star" if fingerprint is None else "text"
    which = ("wilson", "center", "right", loops, seed, fingerprint, edition)
    recipe = Recipe("hex", cols, rows, shape, *which)
    assert from_id(to_id(recipe)) == recipe


def test_a_usual_id_is_short_and_forgiving():
    maze = mazeprint.generate(level=10, grid="triangle", seed=9)
    assert len(maze.id.replace("-", "")) == 16
    typed = maze.id.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert mazeprint.generate(id=f" {typed}\n") == maze


@pytest.mark.parametrize("id", [row[0] for row in FROZEN[:131:9]])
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


@given(st.text(DIGITS, min_size=13, max_size=13) | st.text(DIGITS, min_size=17, max_size=17))
def test_a_made_up_id_of_edition_2_is_a_recipe_or_a_message(body):
    digits = edition2._with_checks([2, *map(DIGITS.index, body)])
    id = "".join(DIGITS[digit] for digit in digits)
    assert not is_accepted(id) or to_id(from_id(id)).replace("-", "") == id


def is_accepted(id):
    try:
        return bool(from_id(id))
    except mazeprint.InputError:
        return False


def test_one_wrong_character_is_refused_with_the_id_that_was_meant():
    id = mazeprint.generate(lesson="times:7", seed=1).id
    for at in (place for place in range(1, len(id)) if id[place] != "-"):
        with pytest.raises(mazeprint.InputError, match=f"Does the sheet say {id}\\?"):
            from_id(id[:at] + ("8" if id[at] == "B" else "B") + id[at + 1 :])


def test_any_two_wrong_characters_are_caught():
    id = mazeprint.generate(seed=1).id.replace("-", "")
    slips = (
        id[:a] + one + id[a + 1 : b] + other + id[b + 1 :]
        for a, b in combinations(range(len(id)), 2)
        for one, other in product(DIGITS, repeat=2)
    )
    assert set(filter(is_accepted, slips)) == {id}


@pytest.mark.parametrize("shape", [{}, {"shape": "text", "fingerprint": 7}])
def test_two_slips_never_lead_to_the_other_edition(shape):
    plain = Recipe("square", 15, 17, "rectangle", "division", "top", "bottom", 0, 0)
    for seed in range(60):
        id = "1" + to_id(replace(plain, seed=seed * 71_234_567, **shape)).replace("-", "")[1:]
        slips = (id[:at] + digit + id[at + 1 :] for at in range(1, len(id)) for digit in DIGITS)
        assert not any(map(is_accepted, slips))


@pytest.mark.parametrize(
    ("options", "most"),
    [
        *(({"grid": grid}, 16) for grid in TILINGS),
        ({"landscape": True}, 16),
        *(({"shape": "star"}, 20), ({"shape_text": "Emma"}, 20), ({"shape_text": "🦕"}, 24)),
        ({"shape_file": PICTURES["solid"](), "grid": "hex"}, 20),
        ({"loops": 20, "algorithm": "prim"}, 20),
    ],
    ids=range(10),
)
def test_new_ids_are_of_edition_2_and_short(options, most):
    for level in (1, 5, 10):
        id = mazeprint.generate(level=level, seed=level, **options).id.replace("-", "")
        assert id[0] == "2" and len(id) <= most


def test_every_choice_and_the_largest_recipe_fit_an_id():
    most = ("text", "prim", "center", "top", 100, 2**32 - 1, 2**15 - 1)
    largest = Recipe("square", 2**22, 2**12, *most, weave=100, pairing=63)
    assert len(to_id(largest).replace("-", "")) == 32
    twist = {"puzzle": 5, "check_bits": 2**10 - 1, "variant": 2**12 - 1, "seed": 2**24 - 1}
    largest = replace(largest, cols=2, rows=1800, loops=0, pairing=0, **twist)
    assert from_id(to_id(largest)) == largest
    plain = Recipe("square", 9, 9, "circle", "division", "top", "left", 0, 1)
    for name, values in (("grid", TILINGS), ("shape", SHAPES), ("algorithm", ALGORITHMS)):
        for recipe in (replace(plain, **{name: value}) for value in values):
            assert from_id(to_id(recipe)) == recipe


@pytest.mark.parametrize("label", ["ID ", "id: ", "ID", "ＩＤ："])
@pytest.mark.parametrize("id", ["1DZD-M7JK-RY74-9X3N", OF_EDITION_2])
def test_a_leading_id_is_ignored(label, id):
    assert to_id(from_id(label + id)) == to_id(from_id("I" + id[1:] if id[0] == "1" else id)) == id


def test_a_later_option_or_algorithm_spoils_no_id(monkeypatch):
    @dataclass(frozen=True)
    class LaterRecipe(Recipe):
        tunnels: int | None = None

    grown = [
        field._replace(values=(*field.values, *"abcdefgh")) if field.name == "algorithm" else field
        for field in edition2.FIELDS
    ]
    tunnels = edition2.Field("tunnels", range(101), (7,), lambda _: None)
    before = {id: vars(from_id(id)) for id, _, _ in FROZEN}
    with monkeypatch.context() as later:
        later.setattr(edition2, "FIELDS", (*grown, tunnels))
        later.setattr(edition2, "Recipe", LaterRecipe)
        later.setattr("mazeprint.frozen.ids.edition1.Recipe", LaterRecipe)
        for id, values in before.items():
            assert (from_id(id), to_id(from_id(id))) == (LaterRecipe(**values), id)
        news = [replace(from_id(OF_EDITION_2), **n) for n in ({"tunnels": 5}, {"algorithm": "h"})]
        ids = list(map(to_id, news))
        assert list(map(from_id, ids)) == news
    for id in ids:
        with pytest.raises(mazeprint.InputError, match="newer mazeprint"):
            from_id(id)


def test_size_and_seed_carve_the_walls_that_edition_1_did():
    for id, _, description in FROZEN:
        old = from_id(id)
        if old.edition == 1 and "shape" not in description and "level" not in description:
            names = ("grid", "size", "seed", "algorithm", "entrance", "exit", "loops")
            new = mazeprint.generate(**{name: getattr(old, name) for name in names})
            assert (new.id[0], new.walls) == ("2", mazeprint.generate(id=id).walls)


def test_a_text_shape_has_to_be_given_again():
    maze = mazeprint.generate(shape_text="Bo", seed=1)
    with pytest.raises(mazeprint.InputError, match="give the same one again"):
        mazeprint.generate(id=maze.id)
    with pytest.raises(mazeprint.InputError, match="not the shape"):
        mazeprint.generate(id=maze.id, shape_text="Ba")
    with pytest.raises(mazeprint.InputError, match="leave out --level"):
        mazeprint.generate(id=maze.id, level=3)


@pytest.mark.parametrize("outline", ["smooth", "stepped"])
@pytest.mark.parametrize("emoji", ["🐘", "❤", "❤️", "👍🏽", "👩‍🚀", "🇫🇷"])
def test_the_maze_of_one_emoji_needs_only_its_id(emoji, outline):
    maze = mazeprint.generate(shape_text=emoji, outline=outline, size=30, seed=1)
    for again in ({}, {"shape_text": emoji}):
        assert digest(mazeprint.generate(id=maze.id, **again)) == digest(maze)
    with pytest.raises(mazeprint.InputError, match="not the shape"):
        mazeprint.generate(id=maze.id, shape_text="🍎")
