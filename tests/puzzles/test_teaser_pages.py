"""The pages of one-way streets, number jumps and hidden pictures, read back from their files."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

import mazeprint
from mazeprint import InputError
from mazeprint.frozen.ids import from_id
from mazeprint.frozen.silhouettes.emoji import emoji_numbered
from mazeprint.puzzles.reveal.maze import OURS
from mazeprint.words import LANGUAGES
from tests import rules
from tests.ink import texts
from tests.listings import mazes, reader
from tests.printed import Drawn, Squares, characters, line_of, within

KINDS = ("arrows", "jumps", "reveal")
BLUE_WALLS = {"wall_color": "blue", "wall_width": "1mm"}


def arrows_in(group):
    """The tail and the tip of each. Its tip is its one corner that is furthest from the tail."""
    outlines = re.findall("M[^M]*", group[0].get("d"))
    corners = np.array([line_of({"d": one.rstrip("Z ")})[::30] for one in outlines])
    return [(one[[0, -1]].mean(axis=0), one[3]) for one in corners]


@pytest.mark.parametrize("seed", range(3))
def test_printed_streets_are_solved_by_their_arrows_alone(seed):
    maze = mazeprint.generate(puzzle="arrows", size="10x11", seed=seed)
    page = Squares(mazeprint.worksheet(maze, **BLUE_WALLS).to_bytes(), 10, 11)
    is_black, one_way = page.puzzle.max(axis=2) < 60, []
    for pair in page.passages:
        along = page.centres[pair[1]] - page.centres[pair[0]]
        for step, way in ((pair, 1), (pair[::-1], -1)):  # a head is wider than a shaft
            barbs = (page.door(pair) + 0.04 * way * along + 0.13 * n * along[::-1] for n in (1, -1))
            one_way += [step] if all(page.at(is_black, barb, 0) for barb in barbs) else []
    (way,) = rules.obeying(rules.streets(page.passages, one_way), *page.ends)
    assert page.passages_on_the_key() == {tuple(sorted(pair)) for pair in pairwise(way)}
    assert sorted(map(list, one_way)) == maze.one_way


@pytest.mark.parametrize(
    ("which", "printing"),
    [
        ({"grid": "hex"}, {"style": "rounded"}),
        ({"grid": "triangle"}, {}),
        ({"grid": "triangle"}, {"style": "walls"}),
        ({"grid": "circle"}, {}),
        ({"grid": "circle"}, {"style": "path"}),
        ({"shape": "heart"}, {}),
        ({"weave": 60}, {}),
        ({"scene": "town"}, {}),
        ({"scene": "snow", "grid": "hex"}, {"mono": True}),
    ],
    ids=str,
)
def test_arrows_are_clear_of_the_walls_and_point_along_the_keys_route(which, printing):
    maze = mazeprint.generate(puzzle="arrows", level=5, seed=1, **which)
    puzzle, key = Drawn(maze, **printing), Drawn(maze, key="only", **printing)
    walls = puzzle.pixels(puzzle.group("walls")).astype(int)
    is_floor = (walls[..., 3] == 0) | (walls[..., :3].min(axis=2) > 212)
    assert puzzle.group("route") is None and is_floor[puzzle.mask("arrows")].mean() > 0.995
    arrows, line = arrows_in(puzzle.group("arrows")), line_of(key.group("route")[-1])
    assert len(arrows) == len(maze.one_way) == ndimage.label(puzzle.mask("arrows"))[1]
    passed = []
    for tail, tip in arrows:
        length = np.hypot(*(tip - tail))
        from_tail, from_middle, from_tip = (
            np.hypot(*(line - point).T) for point in (tail, (tail + tip) / 2, tip)
        )
        assert length > 5
        passed += [from_tail.argmin() < from_tip.argmin()] * int(from_middle.min() < length / 3)
    steps = set(pairwise(maze.route))
    assert passed == [True] * sum(tuple(arrow) in steps for arrow in maze.one_way)
    within_the_line = key.pixels(key.group("arrows")[0])[..., 3] > 128
    assert len(arrows_in(key.group("arrows"))) == len(passed)
    assert key.mask("route")[within_the_line].mean() > 0.97


def test_each_house_of_a_grey_town_has_its_roof_and_its_door():
    maze = mazeprint.generate(puzzle="arrows", scene="town", level=6, seed=1)
    *_, walls, one, other = Drawn(maze, mono=True).group("ground")
    (grey,) = (path for path in (one, other) if path.get("fill") == "#8a8a8a")
    assert grey.get("d").count("M") == 2 * walls.get("d").count("M") > 20


@pytest.mark.parametrize(("level", "cols", "rows"), [(3, 4, 4), (7, 6, 7), (10, 9, 9)])
def test_a_printed_board_is_solved_by_its_numbers_and_its_key_lists_the_jumps(level, cols, rows):
    maze = mazeprint.generate(puzzle="jumps", level=level, seed=1)
    puzzle, key = Drawn(maze), Drawn(maze, key="only")
    pdf, box = mazeprint.worksheet(maze).to_bytes(), puzzle.box("boxes")

    def square(point):
        return int((point - box[0]) // ((box[1] - box[0]) / (cols, rows)) @ (1, cols))

    printed = {square(at): int(text) for text, at in within(box, characters(pdf))}
    (finish,) = set(range(cols * rows)) - printed.keys()
    start = square(np.array([puzzle.box("entrance")[0, 0] + 2, box[0, 1] + 1]))
    centres = [(x + 0.5, y + 0.5) for y in range(rows) for x in range(cols)]
    (way,) = rules.fewest_jumps(rules.jumps_on(centres, printed | {finish: 0}), start, finish)
    assert f"in {len(way) - 1} jumps" in texts(pdf)[0] and "Example" in texts(pdf)[0]

    badges = key.group("order")[1::2]
    order = {int(one.get("aria-label")): square(line_of(one[0]).mean(axis=0)) for one in badges}
    assert order == dict(enumerate(way[:-1], 1))
    listed, cell = key.group("answers"), start
    for number, arrow, expected in zip(listed[2::4], listed[3::4], way[1:], strict=True):
        ((tail, tip),) = arrows_in([arrow])
        cell += int(number.get("aria-label")) * np.sign((tip - tail).round()) @ (1, cols)
        assert cell == expected


def test_the_worked_example_obeys_the_rule():
    puzzle = Drawn(mazeprint.generate(puzzle="jumps", level=3, seed=1))
    _, _, labels, *hops = puzzle.group("example")[:9]
    places = np.array([line_of(one[0] if len(one) else one).mean(axis=0) for one in labels])
    numbers = [int(one.get("aria-label", 0)) for one in labels]
    near = rules.jumps_on([(x + 0.5, y + 0.5) for y in range(2) for x in range(4)], numbers)
    (way,) = rules.fewest_jumps(near, 0, numbers.index(0))
    ends = [line_of(hop)[[0, -1]] for hop in hops[::2]]
    drawn = [tuple(np.hypot(*(places - end).T).argmin() for end in pair) for pair in ends]
    assert drawn == list(pairwise(way))


@pytest.mark.parametrize("seed", range(2))
def test_a_printed_pictures_key_shades_just_the_way_through(seed):
    maze = mazeprint.generate(puzzle="reveal", size="30x26", seed=seed)
    page = Squares(mazeprint.worksheet(maze, **BLUE_WALLS).to_bytes(), 30, 26)
    (way,), is_shaded = rules.ways(page.passages, *page.ends), page.key.min(axis=2) < 200
    assert {n for n, at in enumerate(page.centres) if page.at(is_shaded, at)} == set(way)
    is_inked = page.puzzle.min(axis=2) < 255
    assert not any(page.at(is_inked, at) for at in page.centres)


def test_only_the_key_names_the_picture_whatever_a_theme_says():
    entry = 'title = "Pear"\nshape_text = "🍐"\nstart_icon = "🍐"\ninstructions = "A pear."'
    Path("theme.toml").write_text(f"[[maze]]\n{entry}", "utf-8")
    options = {"theme": "theme.toml", "puzzle": "reveal", "seed": 1}
    maze = mazeprint.generate(**options)
    again = mazeprint.generate(id=maze.id, theme="theme.toml")
    for document in (*map(mazeprint.worksheet, (maze, again)), mazeprint.book(count=1, **options)):
        *others, key = texts(document.to_bytes())
        assert (
            "🍐" in key
            and "shade" in others[-1]
            and not re.search(r"\b[Pp]ear|🍐", "".join(others))
        )
    assert "🍐" not in mazeprint.worksheet(maze).to_bytes("svg").decode()


def test_a_theme_hides_its_own_pictures_and_the_key_spells_a_word():
    Path("theme.toml").write_text('[[maze]]\nshape = "hexagon"\n[[maze]]\nshape_text = "HI"')
    options = {"theme": "theme.toml", "puzzle": "reveal", "level": 6, "seed": 0}
    *_, key = texts(mazeprint.book(count=2, **options).to_bytes())
    puzzle, own_key = texts(mazeprint.worksheet(mazeprint.generate(**options)).to_bytes())
    assert [text.split().count("HI") for text in (key, puzzle, own_key)] == [2, 0, 1]


def test_a_child_whose_level_the_puzzle_lacks_gets_the_nearest_with_a_note():
    names = [{"name": "Mei", "level": 4}, {"name": "Omar", "level": 7}]
    book = mazeprint.book(names=names, puzzle="reveal", seed=1)
    assert [maze["stats"]["level"] for maze in mazes(book)] == [6, 7]
    assert any("Mei at level 6 in place of 4" in note for note in book.notes)


def test_the_example_is_left_out_of_a_bare_board_and_of_small_ones_after_the_first():
    bare = Drawn(mazeprint.generate(puzzle="jumps", level=3, seed=1), bare=True)
    assert bare.group("example") is None and bare.group("boxes") is not None
    book = mazeprint.book(puzzle="jumps", count=6, level="3-6", per_page=6, seed=1)
    assert "".join(texts(book.to_bytes())).count("Example") == 1


def test_a_themes_picture_that_is_too_thin_gives_way_to_one_of_ours():
    Path("theme.toml").write_text('[[maze]]\nshape_text = "🕷"', "utf-8")
    options = {"theme": "theme.toml", "puzzle": "reveal", "seed": 1}
    (listed,) = mazes(mazeprint.book(count=1, **options))
    for id in (listed["id"], mazeprint.generate(**options).id):
        assert emoji_numbered(from_id(id).emoji) in OURS


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_in_large_print(lang):
    said = set()
    for name in KINDS:
        page, sizes = {"lang": lang, "large_print": True, "paper": "letter"}, set()
        maze = mazeprint.generate(puzzle=name, level=10 if lang == "de" else 6, seed=1, **page)

        def note(text, _matrix, text_matrix, _font, _size, sizes=sizes):
            sizes |= {abs(text_matrix[0])} if text.strip().isalnum() else set()

        for printed in reader(mazeprint.worksheet(maze, **page).to_bytes()).pages:
            title = printed.extract_text(visitor_text=note).split("\n")[1]
        said.add(title)
        assert min(sizes) * 72 / 25.4 >= 18
    assert len(said) == 3 and (lang == "en") == ("Number jumps" in said)


def test_a_book_of_brain_teasers_explains_each_rule_where_it_first_appears():
    book = mazeprint.book(theme="brain-teasers", count=12, level="6", seed=0, save_plan="p.toml")
    book.save("first.pdf")
    pdf, listed = Path("first.pdf").read_bytes(), mazes(book)
    pages, said = texts(pdf), {}
    for maze in listed:
        kind = "weave" if maze.get("crossings") else maze.get("puzzle", "plain")
        said.setdefault(kind, []).append(pages[maze["page"] - 1])
    rules_and_explanations = {
        "arrows": ("against an arrow", "goes both ways"),
        "jumps": ("how far to jump", "off the board"),
        "reveal": ("shade every square", "dead ends white"),
        "collect": ("no path twice", None),
        "weave": ("over and under the bridges", None),
        "plain": ("Find your way", None),
    }
    assert said.keys() == rules_and_explanations.keys()
    for kind, (rule, explanation) in rules_and_explanations.items():
        assert all(rule in text for text in said[kind])
        if explanation:
            assert [explanation in text for text in said[kind][:2]] == [True, False]
    assert mazeprint.book("p.toml").to_bytes() == pdf

    numbers = {maze.get("puzzle"): maze["number"] for maze in listed}
    after = mazes(mazeprint.book("p.toml", reroll=[numbers[kind] for kind in KINDS]))
    changed = [(old, new) for old, new in zip(listed, after, strict=True) if old != new]
    assert sorted(old["puzzle"] for old, _ in changed) == [*KINDS]
    assert len({maze["title"] for maze in after}) == 12


def test_a_weave_keeps_its_rule_on_a_shared_page_in_any_language():
    Path("theme.toml").write_text("[[maze]]\nweave = 60\n[[maze]]")
    book = mazeprint.book(theme="theme.toml", count=2, level=3, per_page=2, lang="de", seed=1)
    assert texts(book.to_bytes())[1].count("Brücken") == 1


@pytest.mark.parametrize(
    ("name", "printing", "cause"),
    [
        ("arrows", {"paper": "70x90mm"}, "under 1.5 mm long"),
        ("arrows", {"paper": "140x190mm", "large_print": True}, "under 3.5 mm long"),
        ("jumps", {"paper": "70x110mm"}, "under 7 pt"),
        ("jumps", {"style": "path"}, "leave out --style"),
        ("reveal", {"style": "path"}, "leave out --style"),
    ],
    ids=str,
)
def test_a_page_that_cannot_show_it_is_refused(name, printing, cause):
    with pytest.raises(InputError, match=cause):
        mazeprint.worksheet(
            mazeprint.generate(puzzle=name, level=10, seed=1), **printing
        ).to_bytes()
