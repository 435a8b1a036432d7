"""The puzzles with a twist have one answer, by their printed rule alone."""

import codecs
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import count, islice, pairwise, permutations
from statistics import mean

import pytest

import mazeprint
from mazeprint import InputError
from mazeprint.engine.sizing import built_in_silhouette
from mazeprint.frozen.ids import from_id, to_id
from mazeprint.frozen.recipe import Recipe
from mazeprint.options.maze import ALGORITHMS, GRIDS, SHAPES
from mazeprint.options.scenes import SCENES
from mazeprint.puzzles import PUZZLES
from mazeprint.puzzles.arrows.maze import ArrowMaze
from mazeprint.puzzles.avoid.functions import AvoidMaze
from mazeprint.puzzles.collect.functions import CollectMaze
from mazeprint.puzzles.match.maze import MatchMaze
from mazeprint.puzzles.message.maze import MessageMaze
from mazeprint.words import LANGUAGES
from tests import rules
from tests.graphs import distances
from tests.rules import check_answer

KINDS = {"collect": CollectMaze, "avoid": AvoidMaze, "message": MessageMaze, "match": MatchMaze}
KINDS |= {"arrows": ArrowMaze}
SIXTY = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG, AND THEN RUNS ALL THE WAYS HOME!"
SIZES = {"square": [(7, 8), (11, 12)], "hex": [(8, 7), (11, 10)], "triangle": [(13, 7), (17, 9)]}


def spelt(maze):
    letters = dict(maze.letters)
    return "".join(letters.get(cell, "") for cell in maze.route)


def fair_ids(name):
    """Endless IDs that could be printed. Drawing recipes is far quicker than meeting levels."""
    for seed in count():
        pick = random.Random(seed).choice
        grid, algorithm = pick(GRIDS), pick(["backtracker", pick(ALGORITHMS[2:]), "division"])
        if grid == "circle":
            recipe = Recipe(grid, *[pick((4, 6))] * 2, grid, algorithm, "top", "center", 0, seed)
        else:
            size = pick(SIZES[grid])
            recipe = Recipe(grid, *size, "rectangle", algorithm, "top", "bottom", 0, seed)
            scene = pick((None, "sea")) if grid != "triangle" else None
            recipe = replace(recipe, scene=scene, weave=pick((0, 60)) * (grid == "square"))
            if size == SIZES[grid][1] and not scene and seed % 4 == 0:
                ends = {"entrance": "anywhere", "exit": "anywhere"}
                recipe = replace(recipe, shape="circle", outline="smooth", **ends)
        variant = {"match": pick(range(12)), "message": 2, "arrows": 0}.get(name, pick(range(3, 9)))
        recipe = replace(recipe, puzzle=PUZZLES[name].number, variant=variant)
        try:
            maze = KINDS[name].of(recipe, built_in_silhouette(recipe), "RAIN" * (name == "message"))
        except InputError:
            continue
        if maze.is_fair:
            yield maze.id


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_hundreds_of_each_kind_have_just_the_answer_of_their_key(name):
    for id in islice(fair_ids(name), 520):
        check_answer(mazeprint.generate(id=id), "RAIN")


def test_the_solvers_find_every_way_that_there_is():
    """Two loops that share a crossroads, so that a way can cross itself."""
    eight = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 2), (2, 5), (1, 6), (6, 5), (5, 7)]
    assert len(rules.ways(eight, 0, 7)) == 4
    assert sorted(rules.collecting(eight, 0, 7, [3])) == [
        [0, 1, 2, 3, 4, 2, 5, 7],
        [0, 1, 2, 4, 3, 2, 5, 7],
    ]
    assert rules.avoiding(eight, 0, 7, [2]) == [[0, 1, 6, 5, 7]]
    assert not rules.collecting(eight, 0, 7, [3, 6])


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_each_level_is_met_and_is_more_work_than_the_last(name):
    lengths, walks = [], []
    for level in PUZZLES[name].levels:
        which = ({"grid": GRIDS[level % 4]}, {"scene": SCENES[level]})
        mazes = [mazeprint.generate(puzzle=name, level=level, seed=level, **one) for one in which]
        assert [(maze.stats.level, maze.notes) for maze in mazes] == [(level, ())] * 2
        routes = [(maze, check_answer(maze)) for maze in mazes]
        lengths.append(mean(sum(map(len, own)) for _, own in routes))
        walks.append(mean(rules.walk(*one) for one in routes))
    assert all(easier < harder for easier, harder in pairwise(lengths))
    # Two mazes are too few for the walker to tell neighbouring levels apart.
    assert all(easier < harder for easier, harder in zip(walks, walks[2:], strict=False))


@pytest.mark.parametrize("name", KINDS)
def test_every_built_in_shape_holds_each_kind(name):
    for seed, shape in enumerate(SHAPES):
        outline = ("smooth", "stepped")[seed % 2] if shape != "rectangle" else None
        which = {"shape": shape, "grid": GRIDS[seed % 3], "outline": outline}
        check_answer(mazeprint.generate(puzzle=name, level=4, seed=seed, **which))


@pytest.mark.parametrize(
    "options",
    [
        {"puzzle": "collect", "item": "🍎"},
        {"puzzle": "avoid"},
        {"message": "Hi"},
        {"puzzle": "match"},
    ],
    ids=str,
)
def test_an_id_alone_gives_the_route_and_its_check_bits_guard_it(options):
    maze = mazeprint.generate(size="9x10", seed=1, **options)
    again, copied = mazeprint.generate(id=maze.id), pickle.loads(pickle.dumps(maze))
    assert (again.route, again.items, again.routes) == (maze.route, maze.items, maze.routes)
    assert (copied.route, copied.letters) == (maze.route, maze.letters)
    recipe = from_id(maze.id)
    with pytest.raises(InputError, match="does not make the very maze"):
        mazeprint.generate(id=to_id(replace(recipe, check_bits=recipe.check_bits ^ 1)))


@pytest.mark.parametrize("pairs", ["🐰🥕,🐶🦴", "🐰🥕,🐶🦴,🐭🧀"])
def test_the_order_of_the_goals_tells_nothing(pairs):
    orders, sheets = Counter(), 90
    for seed in range(sheets):
        maze = mazeprint.generate(pairs=pairs, size="9x6", seed=seed)
        heroes, goals = ([maze.cells[way[end]][0] for way in maze.routes] for end in (0, -1))
        assert heroes == sorted(heroes) and len(set(goals)) == len(goals)
        orders[tuple(sorted(goals).index(x) for x in goals)] += 1
    possible = set(permutations(range(pairs.count(",") + 1)))
    assert orders.keys() == possible and max(orders.values()) < 1.5 * sheets / len(possible)


@pytest.mark.parametrize(
    "typed", ["🐰🥕 🐶🦴", "🐰 🥕， 🐶 🦴,", "🐰🥕🐶🦴", "🐰,🥕;🐶、🦴", ["🐰🥕", "🐶🦴"]], ids=str
)
def test_pairs_as_people_type_them(typed):
    sheets = (mazeprint.generate(pairs=one, level=2, seed=1) for one in (typed, "🐰🥕,🐶🦴"))
    assert len({mazeprint.worksheet(maze).to_bytes("svg") for maze in sheets}) == 1


@pytest.mark.parametrize(
    ("message", "letters"),
    [
        ("Don't stop, 7!", "Dontstop7"),
        ("С днём рождения!", "Сднёмрождения"),
        ("生日快乐。", "生日快乐"),
        ("أحسنت يا ليلى", "أحسنتياليلى"),
        ("शाबाश", "शाबाश"),
        ("வாழ்த்து", "வாழ்த்து"),
        ("I ❤️ 👩‍🚀", "I❤️👩‍🚀"),
    ],
)
def test_a_message_in_any_script(message, letters):
    maze = mazeprint.generate(message=message, level=4, seed=1)
    check_answer(maze, letters)
    assert mazeprint.worksheet(maze).to_bytes("svg").count(b"aria-label") > len(maze.letters)


def test_a_conjunct_is_one_letter_and_every_script_has_decoys():
    maze = mazeprint.generate(message="WELL DONE प्रिया", level=4, seed=1)
    on_route = [text for cell in maze.route for at, text in maze.letters if at == cell]
    wrong = [text for cell, text in maze.letters if cell not in maze.route]
    assert on_route[-2:] == ["प्रि", "या"] and not all(map(str.isascii, wrong))


def test_sixty_letters_make_the_maze_grow_with_a_note():
    letters = "".join(filter(str.isalpha, SIXTY))
    assert len(letters) == 60
    for which in ({}, {"scene": "sea"}, {"grid": "circle"}):
        maze = mazeprint.generate(message=SIXTY, level=2, seed=1, **which)
        check_answer(maze, letters)
        assert [note.code for note in maze.notes] == ["message_needs_larger_maze"]
        assert mazeprint.worksheet(maze).to_bytes()


def test_wrong_ways_have_letters_as_densely_and_spell_nothing_rude():
    """The message's own letters are among those on the wrong ways, and these tempt fate."""
    rude = codecs.decode("nff frk cbb crr gvg fuvg cvff", "rot13").split()
    on_route, off_route = [], []
    for seed in range(40):
        maze = mazeprint.generate(message="SEAS POSE EXIT SHIP SPOT", size=17, seed=seed)
        letters, steps = dict(maze.letters), distances(maze)
        behind = dict(sorted(pair, key=steps.get, reverse=True) for pair in maze.passages)
        for cell in letters:
            read = ""
            while cell in behind:
                read, cell = letters.get(cell, "") + read, behind[cell]
            assert not [word for word in rude if word in read.lower() + " " + read[::-1].lower()]
        on_route.append(20 / len(maze.route))
        off_route.append((len(letters) - 20) / (len(maze.cells) - len(maze.route)))
    assert mean(off_route) == pytest.approx(mean(on_route), rel=0.1)


def test_a_book_asks_its_riddles_in_turn_and_an_id_knows_which():
    mazes = [mazeprint.generate(puzzle="message", size=8, seed=seed) for seed in range(48)]
    assert len(set(map(spelt, mazes))) == 48
    assert all(mazeprint.generate(id=maze.id).letters == maze.letters for maze in mazes[:5])


def test_other_languages_get_praise():
    mazes = [mazeprint.generate(puzzle="message", level=3, seed=0, lang=one) for one in LANGUAGES]
    assert list(map(spelt, mazes[1:5])) == ["BRAVO", "PRIMA", "MUYBIEN", "PARABÉNS"]
    assert list(map(spelt, mazes[5:])) == ["よくできました", "你真棒", "你真棒"]


def test_a_message_is_given_again_however_it_is_written():
    maze = mazeprint.generate(message="Well done, Mia!", level=3, seed=1)
    assert spelt(mazeprint.generate(id=maze.id, message="WELL DONE MIA")) == "WELLDONEMIA"
    bare = mazeprint.generate(id=maze.id)
    assert not bare.letters
    assert [note.code for note in mazeprint.worksheet(bare).notes] == ["message_needed_again"]
    with pytest.raises(InputError, match="not the message"):
        mazeprint.generate(id=maze.id, message="Well done, Max!")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"puzzle": "avoid", "level": 1}, "levels 2 to 8, and no level 1"),
        ({"puzzle": "match", "scene": "sea", "level": 9}, "levels 2 to 8, and no level 9"),
        ({"puzzle": "collect", "loops": 10}, "exactly one answer"),
        ({"puzzle": "collect", "size": 3}, "no fair collect puzzle fits in 3x3"),
        ({"puzzle": "match", "size": 2}, "no fair match puzzle fits in 2x2"),
        ({"puzzle": "avoid", "size": 61}, "up to 3,600 cells"),
        ({"item": "🥕"}, "with --puzzle collect or avoid"),
        ({"puzzle": "avoid", "item": "fox"}, "not one emoji"),
        ({"puzzle": "avoid", "message": "Hi"}, "does not take it"),
        ({"message": SIXTY + "X"}, "has 61 letters"),
        ({"message": "?!"}, "has no letters"),
        ({"message": "Hi {name}"}, "for a class set"),
        ({"message": "Hi {nmae}"}, "{nmae} is not filled in"),
        ({"message": SIXTY, "size": 8}, "no fair message puzzle fits in 8x8"),
        ({"pairs": "🐰🥕"}, "is not 2 to 4 pairs"),
        ({"pairs": "🐰🥕🐶,🦴"}, "is not 2 to 4 pairs"),
        ({"pairs": "bird,nest"}, "is not 2 to 4 pairs"),
        ({"pairs": "🐰🥕,🐴🥕"}, "🥕 comes twice"),
        ({"puzzle": "match", "exit": "left"}, "leave out --exit"),
    ],
    ids=str,
)
def test_what_cannot_work_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError) as caught:
        mazeprint.generate(seed=1, **options)
    assert cause in str(caught.value)
