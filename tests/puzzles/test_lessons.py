"""Thousands of lessons, each solved by a pupil who knows only its rule."""

import codecs
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

import mazeprint
from tests.pupil import answer_to, options_for, rule_of, ways_by_answers, ways_by_rule

RULES = (
    *("find:b", "find:b,B", "find:said", "find:🐸", "find:7", "find:ぬ", "find:été", "verbs"),
    *("alphabet", "alphabet:a-m", "alphabet:A-Z", "spell:cat,dog", "spell:Hannah,book"),
    *("count:3,6,9", "count:40,36,32", "count:1,2", "count:2,0,-2", "count:100,200"),
    *("multiples:7", "multiples:2", "multiples:10"),
)
QUESTIONS = (
    "add:20",
    "add:5",
    "subtract:20",
    "subtract:1000",
    "times:7",
    "times:2-9",
    "divide:7",
    "quiz",
)
LEVELS = range(1, 11)


@cache
def sheet(lesson, level, seed):
    return mazeprint.generate(level=level, seed=seed, **options_for(lesson))


def sheets(lesson, seeds=range(8), levels=LEVELS):
    return (sheet(lesson, level, seed) for level in levels for seed in seeds)


def placed(maze):
    return [(int(x), int(y)) for x, y in maze.cells]


@pytest.mark.parametrize("lesson", RULES)
def test_a_rule_has_one_way_and_it_is_the_keys(lesson):
    fits, length = rule_of(lesson)
    for maze in sheets(lesson):
        places = placed(maze)
        labels, route = dict(zip(places, maze.labels, strict=True)), [places[c] for c in maze.route]
        assert ways_by_rule(lesson, labels, places[maze.entrance]) == [route], maze.id
        assert maze.route[-1] == maze.exit and length in (None, len(route))
        if lesson.startswith(("alphabet", "spell", "count")):
            for step, (x, y) in enumerate(route, 1):
                corners = {(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)} & labels.keys()
                assert not any(fits(labels[at], step) for at in corners), maze.id
        assert "-" in lesson or not any("−" in label for label in maze.labels)


@pytest.mark.parametrize("lesson", QUESTIONS)
def test_questions_have_one_way_and_every_box_is_as_real(lesson):
    for maze in sheets(lesson):
        assert ways_by_answers(maze.labels, maze.answers, maze.entrance) == [maze.route], maze.id
        assert 12 <= len(maze.cells) <= 24 and 0.6 <= len(maze.route) / len(maze.cells) <= 0.75
        assert sorted(maze.passages) == sorted(
            map(list, {tuple(sorted(a[:2])) for a in maze.answers})
        )
        for cell, question in enumerate(maze.labels):
            out = [text for at, _, text in maze.answers if at == cell]
            is_last = cell == maze.exit  # whose right answer leads to the finish
            assert out.count(answer_to(question)) == (not is_last)
            assert len(set(out)) == len(out) >= 2 - is_last
            assert not any(text.startswith(("-", "−")) for text in out)


@pytest.mark.parametrize(
    ("level", "sides", "lengths"),
    [
        (1, {4}, (7, 8)),
        (2, {5}, (10, 14)),
        (3, {6}, (10, 14)),
        (5, {8}, (15, 25)),
        (9, {10}, (25, 40)),
    ],
)
def test_the_level_chooses_the_size(level, sides, lengths):
    for maze in sheets("find:b", levels=[level]):
        assert {len(maze.cells) ** 0.5} == sides and maze.stats.level == level
        assert lengths[0] <= len(maze.route) <= lengths[1]


@pytest.mark.parametrize("words", ["cat,hat,mat,sat,rat,bat,fat,pat", "bookkeeper,balloon,success"])
def test_a_spelling_list_whose_letters_repeat_has_one_way(words):
    maze = mazeprint.generate(lesson=f"spell:{words}", seed=1)
    places = placed(maze)
    ways = ways_by_rule(
        f"spell:{words}", dict(zip(places, maze.labels, strict=True)), places[maze.entrance]
    )
    assert ways == [[places[cell] for cell in maze.route]]


@pytest.mark.parametrize("lesson", ["spell:Bo", "spell:cat", "count:3,2", "times:7"])
def test_a_short_way_can_cross_from_the_left(lesson):
    maze = mazeprint.generate(lesson=lesson, entrance="left", seed=1)
    columns = [x for x, _ in placed(maze)]
    assert (columns[maze.route[0]], columns[maze.route[-1]]) == (0, max(columns))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Find: b d", "find:d,b"),
        ("find:the;and", "find:and,the"),
        ("find:“said”", "find:said"),
        ("find:1-3", "find:1,2,3"),
        ("find:a-c", "find:a,b,c"),
        ("count: 5, 10, 15, ...", "count:5,10"),
        ("times:3,2", "times:2-3"),
        ("find：１－３，ｂ", "find:1,2,3,b"),
    ],
)
def test_a_lesson_as_people_type_it(typed, clean):
    id = mazeprint.generate(lesson=clean, level=2).id
    assert (
        mazeprint.generate(id=id, lesson=typed).labels
        == mazeprint.generate(id=id, lesson=clean).labels
    )


def off_route(maze):
    return [label for cell, label in enumerate(maze.labels) if cell not in maze.route]


@pytest.mark.parametrize(
    ("lesson", "is_close"),
    [
        ("find:b", lambda label: label in "dpqh"),
        ("find:said", lambda label: sum(map(str.__eq__, label, "said")) >= 2),
    ],
)
def test_decoys_close_in_as_the_level_rises(lesson, is_close):
    shares = [
        np.mean(
            [
                is_close(label)
                for maze in sheets(lesson, levels=[level])
                for label in off_route(maze)
            ]
        )
        for level in (1, 5, 10)
    ]
    assert shares[0] < 0.01 and 0.25 < shares[1] < 0.5 and shares[2] > 0.7


@pytest.mark.parametrize(
    ("item", "its_kind"),
    [("𠮷", "[一-鿿]"), ("٣", "[٠-٩]"), ("▲", "[●■▼◆★]"), ("→", "[←↑↓]"), ("1/2", r"\d/\d")],
)
def test_decoys_are_of_the_items_kind_and_differ(item, its_kind):
    maze = mazeprint.generate(lesson=f"find:{item}", level=3, seed=1)
    plain = [label for label in set(off_route(maze)) if sorted(label) != sorted(item)]
    assert len(plain) > 2 and all(re.fullmatch(its_kind, label) for label in plain)
    assert mazeprint.worksheet(maze).to_bytes("svg")


def test_wrong_answers_close_in_as_the_level_rises():
    def near_misses(level):
        mazes = sheets("add:100", levels=[level])
        offs = [
            abs(int(text) - int(answer_to(m.labels[at])))
            for m in mazes
            for at, _, text in m.answers
        ]
        return np.mean([off in (1, 2, 10) for off in offs if off])

    assert near_misses(1) < 0.15 and near_misses(10) > 0.6


@pytest.mark.parametrize(
    "lesson", ["count:5,10,15", "count:90,95", "multiples:9", "find:said", "verbs"]
)
def test_length_and_range_do_not_mark_the_route(lesson):
    on, off = [], []
    for maze in sheets(lesson, levels=(2, 5, 9)):
        on += [maze.labels[cell] for cell in maze.route]
        off += off_route(maze)
    assert np.mean(list(map(len, on))) == pytest.approx(np.mean(list(map(len, off))), abs=0.15)
    if on[0].isdigit():
        assert max(map(int, off)) <= max(map(int, on)) + 9


def test_the_right_answer_is_not_the_longest_or_largest_or_least():
    told = Counter()
    for maze in sheets("times:2-9", levels=(2, 5, 9)):
        for cell in maze.route[:-1]:
            out = [text for at, _, text in maze.answers if at == cell]
            right = answer_to(maze.labels[cell])
            told["boxes"] += 1
            told["length"] += [len(text) for text in out].count(len(right)) == 1
            told["largest"] += right == max(out, key=int)
            told["least"] += right == min(out, key=int)
    assert told["length"] < 0.05 * told["boxes"]
    assert max(told["largest"], told["least"]) < 0.6 * told["boxes"]


def test_filler_letters_spell_nothing_rude():
    rude = codecs.decode("nff frk gvg snt shpx fuvg cbb crr", "rot13").split()
    for maze in sheets("spell:sass,site,poem", seeds=range(12), levels=(4, 10)):
        width = 1 + max(x for x, _ in placed(maze))
        marked = [
            text.upper() if cell in maze.route else text for cell, text in enumerate(maze.labels)
        ]
        grid = np.array(marked).reshape(-1, width)
        for line in ("".join(line) for line in (*grid, *grid.T)):
            spans = (line[at : at + len(word)] for word in rude for at in range(len(line)))
            assert not [span for span in spans if span.lower() in rude and not span.isupper()]


@pytest.mark.parametrize("side", ["top", "left", "right", "bottom"])
@pytest.mark.parametrize("size", ["4x9", "12x5", "20x20"])
def test_a_size_and_sides_can_be_asked_for(size, side):
    maze = mazeprint.generate(lesson="count:2,4", size=size, entrance=side, seed=1)
    places = placed(maze)
    assert "{}x{}".format(*np.add(places[-1], 1)) == size
    ways = ways_by_rule(
        "count:2,4", dict(zip(places, maze.labels, strict=True)), places[maze.entrance]
    )
    assert ways == [[places[cell] for cell in maze.route]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lesson": "multiples:1"}, "every number is a multiple of 1"),
        ({"lesson": "count:3,3"}, "its step is 0"),
        ({"lesson": "count:1,2,4"}, "steps are not all the same"),
        ({"lesson": "count:5"}, "at least two numbers"),
        ({"lesson": "count:0.5,1"}, "not a whole number"),
        ({"lesson": "add:2"}, "too few questions"),
        ({"lesson": "divide:0"}, "from 1 to 1,000"),
        ({"lesson": "alphabet:a-Z"}, "one alphabet and case"),
        ({"lesson": "alphabet:a,b,a"}, "comes twice"),
        ({"lesson": "spell:a"}, "from 2 to 60 letters"),
        ({"lesson": "spell:{name}"}, "for a class set"),
        ({"lesson": "spell:{first}"}, "a child's name is {name}"),
        ({"lesson": "find"}, "as in find:b"),
        ({"lesson": "time:7"}, "Did you mean times"),
        ({"lesson": "find:ક"}, "too few wrong labels"),
        ({"lesson": "find:b", "shape": "heart"}, "leave out --shape"),
        ({"lesson": "find:b", "shape_text": "B"}, "leave out --shape-text"),
        ({"lesson": "find:b", "weave": 20}, "leave out --weave"),
        ({"lesson": "find:b", "grid": "hex"}, "leave out --grid"),
        ({"lesson": "find:b", "exit": "center"}, "no room in its centre"),
        ({"lesson": "find:b", "size": 21}, "2 to 20 boxes a side"),
        ({"lesson": "add:9", "size": 6}, "from 3x4 to 4x6 boxes"),
        ({"lesson": "alphabet", "size": 4}, "no single way through 4x4"),
        ({"lesson": "find:b", "lesson_file": b"x"}, "not both"),
    ],
)
def test_a_lesson_that_cannot_have_one_answer_is_refused(options, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.generate(seed=1, **options)
