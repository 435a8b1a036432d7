"""The pages of the puzzles with a twist, read back from their PDFs and SVGs."""

import re
import tomllib
from collections import Counter
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import mazeprint
from mazeprint import InputError
from mazeprint.layout import emoji
from mazeprint.layout.scene.settings import setting_of
from mazeprint.options.scenes import SCENES
from mazeprint.puzzles.match.functions import PRIZES
from mazeprint.words import LANGUAGES
from tests import rules
from tests.graphs import steps_from
from tests.ink import texts
from tests.listings import mazes, reader
from tests.printed import PER_MM, SVG, Drawn, Squares, characters, line_of, within

XLINK = "{http://www.w3.org/1999/xlink}"
MESSAGE = "Big HUG, Zoë!"
OWN = {
    "collect": {"puzzle": "collect", "item": "🍎"},
    "avoid": {"puzzle": "avoid", "item": "🍎"},
    "message": {"message": MESSAGE},
    "match": {"pairs": "🐰🥕,🐶🦴,🐭🧀"},
}
SETTINGS = [
    ({"grid": "hex"}, {"style": "rounded"}),
    ({"grid": "triangle"}, {}),
    ({"grid": "circle"}, {"style": "path"}),
    ({"shape": "heart"}, {}),
    ({"weave": 60}, {}),
    ({"scene": "town"}, {}),
    ({"scene": "snow", "grid": "hex"}, {"mono": True}),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", OWN)
def test_a_printed_page_is_solved_by_its_rule_alone(name, seed):
    """The walls are read from the PDF's pixels, and what stands between them from its text."""
    cols, rows = 9, 10
    maze = mazeprint.generate(size=(cols, rows), seed=seed, **OWN[name])
    pdf = mazeprint.worksheet(maze, wall_color="blue", wall_width="1mm").to_bytes()
    page = Squares(pdf, cols, rows)
    passages, corner, pitch = page.passages, page.corners[0], page.pitch
    standing = within(page.corners / PER_MM, characters(pdf))
    placed = {int((PER_MM * xy - corner) // pitch @ (1, cols)): text for text, xy in standing}
    if name == "match":
        cell_of = {text: cell for cell, text in placed.items()}
        for hero, goal in OWN[name]["pairs"].split(","):
            reached = steps_from(cell_of[hero], passages)
            assert {placed[cell] for cell in reached if cell in placed} == {hero, goal}
        return
    start, finish = page.ends
    if name == "message":
        (way,) = rules.ways(passages, start, finish)
        assert "".join(placed.get(cell, "") for cell in way) == "BigHUGZoë"
    else:
        assert set(placed.values()) == {"🍎"} and len(placed) >= 3
        solver = rules.collecting if name == "collect" else rules.avoiding
        (way,) = solver(passages, start, finish, placed)
    # A ring round an item reaches its cell's doors, which the way takes anyway.
    assert page.passages_on_the_key() == {tuple(sorted(pair)) for pair in pairwise(way)}


@pytest.mark.slow
@pytest.mark.parametrize(("which", "printing"), SETTINGS, ids=str)
@pytest.mark.parametrize("name", ["collect", "avoid", "message"])
def test_what_stands_in_the_maze_is_large_clear_of_walls_and_met_by_the_key(name, which, printing):
    maze = mazeprint.generate(level=4, seed=1, **OWN[name], **which)
    puzzle, key = Drawn(maze, **printing), Drawn(maze, key="only", **printing)
    assert puzzle.group("route") is None
    group = "letters" if name == "message" else "items"
    ink, walls = puzzle.mask(group), puzzle.pixels(puzzle.group("walls")).astype(int)
    is_floor = (walls[..., 3] == 0) | (walls[..., :3].min(axis=2) > 212)
    assert is_floor[ink].mean() > 0.995
    pdf = mazeprint.worksheet(maze, **printing).to_bytes()
    inside = within(np.add(puzzle.box(group), [[-1], [1]]), characters(pdf))
    near_ink = ndimage.maximum_filter(ink, 7 * PER_MM)  # which a word of the marks is not
    found = [one for one in inside if near_ink[tuple(np.rint(PER_MM * one[1][::-1]).astype(int))]]
    found = [one for one in found if one[0].isalpha() or one[0] == "🍎"]
    assert len(found) == len(maze.items or maze.letters)
    if name != "message":
        assert (ink.sum() / len(found)) ** 0.5 / PER_MM > 6  # millimetres a side, as a square

    line = line_of(key.group("route")[-1])
    away = [np.hypot(*(line - at).T) for _, at in found]
    passed = sorted(
        (one.argmin(), text) for one, (text, _) in zip(away, found, strict=True) if one.min() < 5
    )
    expected = {"collect": "🍎" * len(found), "avoid": "", "message": "BigHUGZoë"}
    assert "".join(text for _, text in passed) == expected[name]


@pytest.mark.parametrize(("which", "printing"), SETTINGS, ids=str)
def test_each_hero_has_a_line_of_its_own_to_its_goal_even_in_grey(which, printing):
    pairs = ("🐰🥕", "🐶🦴", "🐭🧀", "🐵🍌")
    maze = mazeprint.generate(pairs=pairs, level=6, seed=1, **which)
    printing = printing | {"mono": True, "key": "only"}
    key = Drawn(maze, **printing)
    found = within(key.box("walls"), characters(mazeprint.worksheet(maze, **printing).to_bytes()))
    standing = [one for one in found if one[0] in "".join(pairs)]
    patterns = set()
    for pair, group in zip(pairs, key.group("route"), strict=True):
        stroke = group[-1]
        ends = line_of(stroke)[[0, -1]]
        nearest = (min(standing, key=lambda one: np.hypot(*(one[1] - end))) for end in ends)
        assert "".join(text for text, _ in nearest) == pair
        patterns.add((stroke.get("stroke") == "#ffffff", stroke.get("stroke-dasharray")))
    assert len(patterns) == 4


def test_dashes_are_in_the_pdf_too():
    maze = mazeprint.generate(pairs="🐰🥕,🐶🦴", level=3, seed=1)
    picture = Image.open(BytesIO(mazeprint.worksheet(maze, key="only", dpi=80).to_bytes("png")))
    red, blue = ((0xE3, 0x26, 0x2E), (0x1C, 0x5F, 0xD6))
    solid, dotted = (
        ndimage.label((np.asarray(picture.convert("RGB")) == color).all(axis=2))[1]
        for color in (red, blue)
    )
    assert solid == 2 and dotted > 15  # each is in the row of answers too


def test_a_puzzle_file_does_not_give_the_message_away():
    """Its letters are in the order of their places, and the blanks are empty."""
    maze = mazeprint.generate(message="JUMBO WAFFLES, QUICK!", level=5, seed=1)
    sheet = mazeprint.worksheet(maze, key="file")
    svg, pdf = sheet.to_bytes("svg").decode(), sheet.to_bytes()
    labels = re.findall('aria-label="([^"]*)"', svg)
    in_maze = [text for _, text in sorted(maze.letters, key=lambda one: maze.cells[one[0]][::-1])]
    assert [text for text in labels if len(text) == 1] == [*in_maze, ",", "!"]
    document = reader(pdf)
    for text in (svg, "".join(labels), document.pages[0].extract_text(), str(document.metadata)):
        assert not re.search("JUM|WAF|QUI", "".join(text.split()))
    assert len(document.pages) == 1 and "JUM" not in str(sheet.path)
    blanks = Drawn(maze).group("blanks")[0]
    assert blanks.get("d").count("M") == 17
    written = Drawn(maze, key="only").group("blanks")
    assert "".join(one.get("aria-label", "") for one in written) == "JUMBOWAFFLES,QUICK!"


def test_the_blanks_of_a_right_to_left_message_run_that_way():
    key = Drawn(mazeprint.generate(message="שלום 12", level=3, seed=1), key="only")
    written = {
        one.get("aria-label"): line_of(one[0])[:, 0].mean() for one in key.group("blanks")[1:]
    }
    assert "".join(sorted(written, key=written.get)) == "12" + "שלום"[::-1]


def test_the_instruction_shows_the_item_large_and_the_key_ticks_each():
    maze = mazeprint.generate(level=4, seed=1, **OWN["collect"])
    puzzle, key = Drawn(maze), Drawn(maze, key="only")
    (picture,) = (one for one in puzzle.root if "matrix" in one.get("transform", ""))
    rows = np.flatnonzero(puzzle.pixels(picture)[..., 3].any(axis=1))
    assert np.ptp(rows) / PER_MM > 10 and rows[-1] / PER_MM < puzzle.box("walls")[0, 1]
    *_, boxes, ticks = key.group("tally")
    assert ticks.get("d").count("M") == boxes.get("d").count("M") == len(maze.items)
    assert puzzle.group("tally")[-1].get("d") == boxes.get("d")


@pytest.mark.parametrize("name", SCENES)
def test_a_settings_items_have_colours(name):
    setting = setting_of(name)
    assert len(setting.treats) == len(setting.dangers) == 3
    assert {*setting.treats, *setting.dangers} <= emoji.table().keys()


@pytest.mark.parametrize("name", SCENES)
def test_a_settings_own_pairs_could_be_typed_as_a_plan_pins_them(name):
    setting = setting_of(name)
    pictures = [*(story.hero for story in setting.stories), *{*setting.treats, *PRIZES}]
    assert len(set(pictures)) == len(pictures)


def test_a_scenes_item_is_never_its_hero_goal_or_scenery():
    for seed, own in enumerate([{}, {}, {}, {"finish_icon": "🐺"}, {"start_icon": "🦊"}]):
        item = {"item": "🐻"} if seed == 1 else {}  # the hero of that seed's story
        maze = mazeprint.generate(puzzle="avoid", scene="forest", level=2, seed=seed, **item)
        shown = Counter(texts(mazeprint.worksheet(maze, **own).to_bytes())[0])
        ((hazard, times),) = Counter({one: shown[one] for one in "🐺🦊🐍🐻"}).most_common(1)
        assert times == len(maze.items) + 1 and hazard == item.get("item", hazard)


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_in_large_print(lang):
    said = set()
    for name in OWN:
        page = {"lang": lang, "large_print": True}
        maze = mazeprint.generate(puzzle=name, level=8 if lang == "de" else 3, seed=1, **page)
        pdf = mazeprint.worksheet(maze, **page).to_bytes()
        sizes = set()

        def note(text, _matrix, text_matrix, _font, _size, sizes=sizes):
            sizes |= {abs(text_matrix[0])} if text.strip().isalnum() else set()

        said.add(reader(pdf).pages[0].extract_text(visitor_text=note).split("\n")[1])
        assert min(sizes) * 72 / 25.4 >= 18
    assert len(said) == 4 and (lang == "en") == ("Watch out!" in said)


def test_a_class_set_spells_each_childs_name():
    book = mazeprint.book(names=["Hélène Roy", "Νίκος"], message="GO {first}, GO!", level=3, seed=1)
    letters = [(dict(maze["letters"]), maze["route"]) for maze in mazes(book)]
    spelt = ["".join(own.get(cell, "") for cell in route) for own, route in letters]
    assert spelt == ["GOHÉLÈNEGO", "GOΝΙΚΟΣGO"]


def test_no_riddle_comes_twice_in_a_book_or_in_its_second_volume():
    def answers(book):
        letters = ((dict(one["letters"]), one["route"]) for one in mazes(book))
        return ["".join(own.get(cell, "") for cell in route) for own, route in letters]

    sections = [{"scene": "sea"}, {"scene": "farm"}, {}]
    options = {"puzzle": "message", "level": 3, "count": 2, "section": sections}
    (first := mazeprint.book(seed=1, save_plan="plan.toml", **options)).save("first.json")
    second = mazeprint.book(seed=2, exclude="plan.toml", **options)
    assert len({*answers(first), *answers(second)}) == 12


def test_a_hero_does_not_always_get_the_same_goal():
    seen = set()
    for seed in range(12):
        key = Drawn(mazeprint.generate(puzzle="match", size="6x7", seed=seed), key="only")
        names = {one.get("id"): one.find(f"{SVG}g") for one in key.root.iter(f"{SVG}g")}
        links = (use.get(f"{XLINK}href")[1:] for use in key.group("answers").iter(f"{SVG}use"))
        shown = [names[link].get("aria-label") for link in links]
        seen |= set(zip(shown[::2], shown[1::2], strict=True))
    assert len(seen) > 2 * len({hero for hero, _ in seen})


def test_a_theme_keeps_its_story_above_the_rule_but_gives_way_to_the_hazard():
    entry = 'title = "Hop"\ninstructions = "Get there."\nstart_icon = "🐰"\nfinish_icon = "🥕"'
    Path("theme.toml").write_text(f"[[maze]]\n{entry}", "utf-8")
    said = []
    for item in "🦊🥕":
        maze = mazeprint.generate(theme="theme.toml", puzzle="avoid", item=item, level=2, seed=1)
        said.append(texts(mazeprint.worksheet(maze).to_bytes())[0])
    assert "Hop Get there. Keep away" in said[0] and "Get there" not in said[1]
    assert "Keep away" in said[1] and said[1].count("🥕") == len(maze.items) + 1


def test_a_book_of_them_all_is_saved_made_again_and_edited():
    sections = [{"puzzle": "collect"}, {"item": "🐊"}, {"puzzle": "message"}, {"puzzle": "match"}]
    options = {"section": sections, "puzzle": "avoid", "scene": "jungle", "count": 2, "seed": 1}
    first = mazeprint.book(level="2-3", per_page=2, save_plan="plan.toml", **options)
    first.save("first.pdf")
    assert mazeprint.book("plan.toml").to_bytes() == Path("first.pdf").read_bytes()
    pins = [
        section["ids"][0] for section in tomllib.loads(Path("plan.toml").read_text())["section"]
    ]
    assert ["item" in pins[0], "pairs" in pins[3]] == [True, True]
    before, after = mazes(first), mazes(mazeprint.book("plan.toml", reroll="1,3,5,7"))
    kinds = [maze["puzzle"] for maze in after]
    assert kinds == [maze["puzzle"] for maze in before] and kinds[::2] == list(OWN)
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, True] * 4
    other = mazes(mazeprint.book(level="2-3", exclude="plan.toml", **options))
    assert not {maze["id"] for maze in other} & {maze["id"] for maze in before}


def test_a_lost_key_finds_what_a_theme_gave_its_puzzle():
    Path("theme.toml").write_text('[[maze]]\nmessage = "NO"\n[[maze]]\nmessage = "YES"\n[[maze]]\n')
    maze = mazeprint.generate(theme="theme.toml", level=2, seed=1)
    assert mazeprint.generate(id=maze.id, theme="theme.toml").letters == maze.letters != []
    whale = mazeprint.generate(shape_text="🐳", puzzle="collect", level=4, seed=1)
    again = mazeprint.generate(id=whale.id, theme="ocean", item="🍎")
    assert texts(mazeprint.worksheet(again).to_bytes())[0].count("🍎") == 2 * len(whale.items) + 1


@pytest.mark.parametrize(
    ("others", "expected"),
    [("[[maze]]", [(None, 1), ("avoid", 2)]), ("", [("avoid", 2), ("avoid", 2)])],
)
def test_a_themes_twist_waits_for_its_level_or_else_takes_the_nearest(others, expected):
    Path("theme.toml").write_text(f'[[maze]]\npuzzle = "avoid"\n{others}')
    book = mazeprint.book(theme="theme.toml", count=2, level="1-2", seed=1)
    assert [(maze.get("puzzle"), maze["stats"]["level"]) for maze in mazes(book)] == expected


@pytest.mark.parametrize(
    ("options", "printing", "cause"),
    [
        ({"puzzle": "avoid"}, {"paper": "70x90mm"}, "under 3 mm across"),
        ({"puzzle": "message"}, {"paper": "70x90mm"}, "under 7 pt"),
        ({"message": "\U00013000"}, {}, "--font"),
        ({"puzzle": "avoid", "item": "🐭"}, {"start_icon": "🐭"}, "cannot be avoided"),
        ({"puzzle": "match"}, {"start_icon": "🐭"}, "give them with --pairs"),
    ],
    ids=str,
)
def test_a_page_that_cannot_show_it_is_refused(options, printing, cause):
    with pytest.raises(InputError, match=cause):
        mazeprint.worksheet(mazeprint.generate(level=8, seed=1, **options), **printing).to_bytes()
