"""Thousands of lessons, each solved by a pupil who knows only its rule."""

import codecs
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

import mazeprint
from tests.pupil import (
    answer_to,
    is_right,
    options_for,
    rule_of,
    value_of,
    ways_by_answers,
    ways_by_rule,
)

RULES = (
    *("find:b", "find:b,B", "find:said", "find:🐸", "find:7", "find:ぬ", "find:été", "verbs"),
    *("alphabet", "alphabet:a-m", "alphabet:A-Z", "spell:cat,dog", "spell:Hannah,book"),
    *("spell:don't,well-known", "find:1/2,2/4"),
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
    *("quiz", "pairs", "integers:20", "integers:5", "fractions:12", "fractions:4", "decimals"),
    *("percent", "equations", "time", "add:20+subtract:20", "times:7+fractions:8+time"),
)
TWENTY_WORDS = (
    "accommodate,aggressive,apparent,committee,conscience,definite,embarrass,exaggerate,foreign,"
    "guarantee,immediate,language,mischievous,occurred,parliament,queue,recommend,rhythm,sincere,yacht"
)
LEVELS = range(1, 11)


@cache
def sheet(lesson, level, seed):
    return mazeprint.generate(level=level, seed=seed, **options_for(lesson))


def sheets(lesson, seeds=range(8), levels=LEVELS):
    return (sheet(lesson, level, seed) for level in levels for seed in seeds)


def placed(maze):
    return [(int(x), int(y)) for x, y in maze.cells]


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("lesson", QUESTIONS)
def test_questions_have_one_way_and_every_box_is_as_real(lesson):
    for maze in sheets(lesson, range(4)):
        assert ways_by_answers(maze.labels, maze.answers, maze.entrance) == [maze.route], maze.id
        assert 12 <= len(maze.cells) <= 24 and 0.6 <= len(maze.route) / len(maze.cells) <= 0.75
        assert sorted(maze.passages) == sorted(
            map(list, {tuple(sorted(a[:2])) for a in maze.answers})
        )
        for cell, question in enumerate(maze.labels):
            out = [text for at, _, text in maze.answers if at == cell]
            is_last = cell == maze.exit  # whose right answer leads to the finish
            out += [maze.last_answer] * is_last
            assert sum(is_right(question, text) for text in out) == 1, maze.id
            assert len(set(out)) == len(out) >= 2
            may_be_negative = "integers" in lesson or (
                lesson == "equations" and maze.stats.level > 8
            )
            assert may_be_negative or not any(text.startswith(("-", "−")) for text in out)


@pytest.mark.parametrize("lesson", QUESTIONS)
def test_after_a_wrong_answer_right_ones_come_back_before_they_finish(lesson):
    for maze in sheets(lesson, range(4)):
        onward = {at: to for at, to, text in maze.answers if is_right(maze.labels[at], text)}
        wrong = [
            (at, to) for at, to, _ in maze.answers if at in maze.route and onward.get(at) != to
        ]
        for at, to in wrong:
            passed = maze.route[: maze.route.index(at) + 1]
            while to not in passed:
                assert to != maze.exit, maze.id
                passed, to = [*passed, to], onward[to]
        for end in (maze.entrance, maze.exit):  # each has a choice that leads somewhere new
            assert any(at == end and to not in maze.route for at, to in wrong)


def numbers_in(lesson, level):
    labels = (label for maze in sheets(lesson, range(4), [level]) for label in maze.labels)
    return [sorted(map(int, re.findall(r"\d+", label))) for label in labels]


def test_a_level_changes_the_facts():
    assert [11, 12] not in numbers_in("times:2-12", 2) and [7, 12] not in numbers_in("times:7", 2)
    assert min(numbers_in("times:1-12", 9))[0] > 2 and [7, 8] in numbers_in("times:7", 9)
    for lesson in ("add:20", "subtract:20", "divide:7", "subtract:1000"):
        low, high = (np.mean(numbers_in(lesson, level)) for level in (2, 9))
        assert high > 1.25 * low, lesson


@pytest.mark.parametrize(
    ("lesson", "level", "form"),
    [
        ("fractions:12", 2, r"\d+/(\d+) \+ \d+/\1"),
        ("fractions:12", 8, r"\d \d+/\d+ [+−] .*"),
        ("equations", 1, r"x \+ \d+ = \d+"),
        ("integers:20", 2, r"−?\d+ [+−] \d+"),
        ("decimals", 10, r"[\d.]+ [×÷] 0\.\d"),
        ("percent", 2, r"[15]0% of \d+"),
        ("time", 1, r"\d+:00"),
        ("time", 3, r"\d+:[03]0"),
    ],
)
def test_a_level_sets_the_form_of_a_sum(lesson, level, form):
    assert all(
        re.fullmatch(form, text)
        for maze in sheets(lesson, range(4), [level])
        for text in maze.labels
    )


def test_a_lessons_number_is_its_limit():
    for level in LEVELS:
        assert max(map(max, numbers_in("integers:20", level))) <= 20
        assert max(map(max, numbers_in("fractions:12", level))) <= 12


def adds_denominators(question, answer):
    found = re.fullmatch(r"(\d+)/(\d+) \+ (\d+)/(\d+)", question)
    a, b, c, d = map(int, found.groups()) if found else (0, 1, 0, 1)
    return value_of(answer) * (b + d) == a + c


@pytest.mark.parametrize(
    ("lesson", "level", "is_usual"),
    [
        ("fractions:12", 2, adds_denominators),
        ("fractions:12", 6, adds_denominators),
        ("integers:20", 5, lambda asked, said: value_of(said) == -value_of(asked)),
        ("decimals", 9, lambda asked, said: value_of(said) == 10 * value_of(asked)),
        ("time", 3, lambda asked, said: value_of(said)[0] == value_of(asked)[0] + 1),
        ("equations", 1, lambda asked, said: int(said) == sum(map(int, re.findall(r"\d+", asked)))),
    ],
)
def test_wrong_answers_are_the_usual_mistakes(lesson, level, is_usual):
    mazes = list(sheets(lesson, range(4), [level]))
    usual = sum(is_usual(maze.labels[at], text) for maze in mazes for at, _, text in maze.answers)
    assert usual > 0.15 * sum(len(maze.cells) for maze in mazes)


def test_joined_sums_have_equal_shares():
    maze = mazeprint.generate(lesson="add:20+subtract:20", level=4, seed=1)
    assert sum("+" in label for label in maze.labels) == len(maze.labels) / 2


def spelt(maze):
    return "".join(maze.labels[cell] for cell in maze.route)


def test_the_spanish_alphabet_has_its_own_letter():
    for lesson in ("alphabet", "alphabet:a-z", "alphabet:a-n,ñ,o-z"):
        maze = mazeprint.generate(lesson=lesson, lang="es", seed=1)
        assert spelt(maze) == "abcdefghijklmnñopqrstuvwxyz"
        assert mazeprint.generate(id=maze.id, lesson=lesson).labels == maze.labels
    assert spelt(mazeprint.generate(lesson="alphabet:M-O", lang="es")) == "MNÑO"
    released = mazeprint.generate(id="2F6E-SJJ4-EG6C-29H6-Y04Z-N1HG", lesson="alphabet", lang="es")
    assert len(spelt(released)) == 26


@pytest.mark.parametrize(
    ("items", "form"),
    [
        ("1/2,2/4", r"[1-9]/([2-9]|1[0-2])"),
        ("0.5,0.25", r"\d\.\d\d?"),
        ("3:15", r"[1-9]:[0-5]\d"),
        ("5cm", r"[1-9]cm"),
    ],
)
def test_the_decoys_of_a_number_are_numbers_of_other_values(items, form):
    for maze in sheets(f"find:{items}", range(2), (1, 5, 10)):
        assert all(re.fullmatch(form, label) for label in off_route(maze))
        assert not {"3/6", "4/8", "5/10", "0.50"} & set(maze.labels)


def test_wrong_items_can_be_typed():
    maze = mazeprint.generate(lesson="find:🐻,🍌 wrong:🐱,🐸", level=3)
    assert set(off_route(maze)) == set("🐱🐸") and set(spelt(maze)) == set("🐻🍌")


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


@pytest.mark.parametrize(
    "words",
    [
        "cat,hat,mat,sat,rat,bat,fat,pat",
        "bookkeeper,balloon,success",
        "see,bee,tee,fee,wee,eel,peel,feel,heel",
        TWENTY_WORDS,
    ],
)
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
        ("Subtract:20 + add:20", "add:20+subtract:20"),
        ("add:20 subtract:20", "add:20+subtract:20"),
        ("fractions", "fractions:12"),
        ("spell:“don’t”, can", "spell:don't can"),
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
    [("𠮷", "[一-鿿]"), ("٣", "[٠-٩]"), ("▲", "[●■▼◆★]"), ("→", "[←↑↓]"), ("1/2", r"\d/\d+")],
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
        ({"lesson": "spell:a"}, "from 2 to 200 letters"),
        ({"lesson": "spell:{name}"}, "for a class set"),
        ({"lesson": "spell:{child}"}, "a child's name is {name}"),
        ({"lesson": "add:20+alphabet"}, "only sums can be joined"),
        ({"lesson": "fractions:3"}, "use 4 or more"),
        ({"lesson": "find:a,b wrong:b"}, "both right and wrong"),
        ({"lesson": "find"}, "as in find:b"),
        ({"lesson": "time:7"}, "write times:7"),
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
