import tomllib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import tomli_w

import mazeprint
from mazeprint.books.order import take_order
from mazeprint.jobs.theming import story_of
from mazeprint.options.book import BookOptions
from mazeprint.options.printing import THEMES
from mazeprint.readers.themes import read_theme
from tests.ink import raster, texts
from tests.listings import ids, mazes
from tests.pictures import ring_picture

DATA = Path(mazeprint.__file__).parent / "data" / "themes"
FOR_CHILDREN = [name for name in THEMES if name not in ("variety", "brain-teasers")]
ANY_ID = "2DK2-642T-CDGV-M3H8"
RELEASED = {
    "animals": "🐱🐶🐘🐰🦉🦁🐷🐢🐨🐧🦊",
    "dinosaurs": "🦕🦖🥚🌋🦴🌴🦷🦎🪺🐢",
    "ocean": "🐳🐟🐬🦀🐠🐢🐚⛵🌊🪼🐋",
    "space": "🚀🪐🛸👽🌛🤖🌞🌟🌍👾",
    "vehicles": "🚗🚒✈🚢🚕🚁🚚🚓⛵🚙🚑",
    "food": "🧁🍎🍦🍓🧀🍉🍩🍐🍪🥑🍌",
    "halloween": "🎃👻🦇🐈💀🏚🪦🧛😈🎩",
    "christmas": "🎄⛄🎅🔔🦌🧦🎁🏠👑🕯",
    "spring": "🐇🐣🐞🌷🐑🌸🦆🦋🐦🍀",
}
OWN = """
title = "Garden"
color = "teal"

[[maze]]
title = "Snail"
instructions = "Find the leaf."
grid = "circle"
start_icon = "🐌"
finish_icon = "🍃"

[[maze]]
title = "Roots"
weave = 100

[[maze]]
title = "Bed"
shape = "heart"
featured = true
"""


def entries(name):
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))["maze"]


@pytest.fixture
def own():
    Path("garden.toml").write_text(OWN, "utf-8")
    return "garden.toml"


def test_every_theme_file_is_offered():
    assert {file.stem for file in DATA.iterdir()} == set(THEMES)


def has_twist(entry):
    return bool(entry.keys() & {"puzzle", "message", "pairs"})


@pytest.mark.parametrize("name", THEMES)
def test_a_themes_entries_differ_and_a_lost_key_can_tell_them_apart(name):
    listed = entries(name)
    assert len({entry["title"] for entry in listed}) == len(listed) >= 60
    telling = ("grid", "shape", "shape_text", "algorithm", "weave", "entrance", "exit")
    plain = [entry for entry in listed if not (has_twist(entry) or "scene" in entry)]
    assert len({tuple(map(entry.get, telling)) for entry in plain}) == len(plain)
    read = read_theme(name).entries
    told = [(story_of(one), one.options.scene, one.options.kind.name) for one in read]
    assert max(Counter(one for one in told if one[0] is not None).values(), default=1) == 1


@pytest.mark.parametrize("name", FOR_CHILDREN)
def test_every_story_has_a_sentence_a_hero_and_a_goal_of_its_own(name):
    listed = entries(name)
    casts = [entry.get("pairs") or (entry["start_icon"], entry["finish_icon"]) for entry in listed]
    assert len(set(casts)) == len(casts)
    assert not [entry for entry in listed if entry["instructions"].startswith("Go from")]
    assert not [entry for entry in listed if "'" in entry["title"] + entry["instructions"]]


@pytest.mark.parametrize("name", FOR_CHILDREN)
def test_a_childrens_theme_fills_sixty_pages_with_a_good_mix(name):
    for seed, level in enumerate(("1-2", "1-3", "1-5", "2", "2-8", "1-10", "5")):
        asked = {"theme": name, "count": 60, "level": level, "seed": 29 * seed}
        requests = take_order(BookOptions.read(asked)).requests
        pages = [(one.level, one.template.options) for one in requests]
        assert len({page.title for _, page in pages}) == 60
        assert not [page for own, page in pages if own < 3 and page.shape_text]
        if level == "1-5":
            assert 0.42 <= np.mean([bool(page.scene) for _, page in pages]) <= 0.6
            assert 0.25 <= np.mean([page.kind.name != "maze" for _, page in pages]) <= 0.42


def test_two_volumes_of_two_themes_share_no_title_or_picture():
    asked = {"theme": "animals,farm", "count": 50, "level": "1-5", "seed": 1}
    first = [one.template.options for one in take_order(BookOptions.read(asked)).requests]
    pins = [{"id": ANY_ID} | page.model_dump(include={"title", "shape_text"}) for page in first]
    pins = [{name: value for name, value in pin.items() if value} for pin in pins]
    Path("one.toml").write_text(tomli_w.dumps({"section": [{"ids": pins}]}), "utf-8")
    second = take_order(BookOptions.read(asked | {"exclude": "one.toml"})).requests
    both = first + [one.template.options for one in second]
    pictures = [page.shape_text for page in both if page.shape_text]
    assert len({page.title for page in both}) == 100 and len(set(pictures)) == len(pictures) > 10


@pytest.mark.parametrize("name", RELEASED)
def test_a_theme_keeps_the_pictures_that_were_released(name):
    kept = "".join(entry.get("shape_text", "") for entry in entries(name))
    assert set(RELEASED[name]) <= set(kept)


def test_the_key_of_a_released_picture_is_found_by_its_theme():
    maze = mazeprint.generate(id="2AE8-Q44D-TGVJ-EXJW-S1CY", theme="dinosaurs")
    assert "Long neck" in texts(mazeprint.worksheet(maze, key="only").to_bytes())[0]


def test_a_themed_book_climbs_and_prints_its_titles():
    book = mazeprint.book(theme="Variety", count=18, level="1-3", seed=1)
    listed, pages = mazes(book), texts(book.to_bytes())
    assert len({maze["title"] for maze in listed}) == 18
    assert all(a["stats"]["effort"] <= b["stats"]["effort"] for a, b in pairwise(listed))
    assert {maze["grid"] for maze in listed} == {"square", "hex", "triangle", "circle"}
    assert all(f"Maze {m['number']} {m['title']}" in pages[m["page"] - 1] for m in listed)
    assert pages[0].startswith("Variety Mazes Rings, honeycombs")


def test_a_small_size_leaves_out_the_pictures_that_need_more_cells():
    with pytest.raises(mazeprint.InputError, match="too small"):
        mazeprint.generate(shape_text="🦭", size="10x10")
    book = mazeprint.book(theme="ocean", size="10x10", count=12, seed=1)
    assert len(ids(book)) == 12 and "Sunbathing seal" not in " ".join(texts(book.to_bytes("pdf")))
    place = [entry["title"] for entry in entries("ocean")].index("Sunbathing seal")
    assert "10x10" in repr(mazeprint.generate(theme="ocean", size="10x10", seed=place))


def test_a_title_page_shows_the_featured_maze():
    featured = 'shape_text = "🦕"\nstart_icon = "🦖"\nfeatured = true'
    Path("t.toml").write_text(f'color = "green"\n[[maze]]\n[[maze]]\n{featured}', "utf-8")
    book = mazeprint.book(theme="t.toml", count=2, level=2, seed=1)
    assert "🦖" in texts(book.to_bytes())[0]
    red, green, _ = raster(book.to_bytes())[400:900].astype(int).transpose(2, 0, 1)
    rows, cols = np.nonzero(green - red > 10)  # its floor is a pale green
    assert cols[rows < 100].mean() < cols[rows > 300].mean() - 60  # a long neck on the left


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_lost_key_has_the_words_and_pictures_of_any_kind_of_entry(lang):
    listed = entries("ocean")
    sorts = {
        ("scene" in one, one.get("puzzle"), *(one.keys() & {"message", "pairs", "shape_text"})): at
        for at, one in enumerate(listed)
        if one.get("levels", "3")[0] <= "3"
    }
    for seed in list(sorts.values())[:: 1 if lang == "en" else 3]:
        maze = mazeprint.generate(theme="ocean", seed=seed, level=3, lang=lang)
        again = mazeprint.generate(id=maze.id, theme="ocean", lang=lang)
        key, lost = (mazeprint.worksheet(one, key="only", lang=lang) for one in (maze, again))
        assert lost.to_bytes("svg") == key.to_bytes("svg") and not lost.notes
        assert (listed[seed]["title"] in key.to_bytes("svg").decode()) == (lang == "en")


def test_another_language_has_its_plain_titles(own):
    pages = texts(mazeprint.book(theme="variety", count=1, level=1, lang="fr").to_bytes())
    assert pages[0] == "Labyrinthes" and "Trouve le chemin" in pages[1] and "Rings" not in pages[1]
    assert "Snail" in texts(mazeprint.book(theme=own, count=1, level=1, lang="fr").to_bytes())[1]


def test_a_sheet_draws_an_entry_by_its_seed_and_its_key_finds_it_again(own):
    for theme, seed, title in ((own, 3, "Snail"), (own, 5, "Bed")):
        maze = mazeprint.generate(theme=theme, seed=seed, level=2)
        key = mazeprint.worksheet(maze, key="only").to_bytes()
        assert title in texts(key)[0]
        again = mazeprint.generate(id=maze.id, theme=theme)
        assert mazeprint.worksheet(again, theme=theme, key="only").to_bytes() == key
    with pytest.raises(mazeprint.InputError, match="none of the theme's shapes"):
        mazeprint.generate(id=mazeprint.generate(shape_text="A", level=2).id, theme=own)


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        ({"grid": "circle"}, {"Snail", None}),
        ({"grid": "hex"}, {"Bed", None}),
        ({"shape": "star"}, {None}),
        ({"style": "rounded"}, {"Snail", "Bed", None}),
        ({"weave": 50}, {"Bed", None}),
        ({"size": "9x11"}, {"Roots", "Bed", None}),
        ({"algorithm": "division-classic"}, {"Roots", "Bed", None}),
    ],
)
def test_the_user_overrides_the_theme_and_no_title_lies(own, options, titles):
    level = {} if "size" in options else {"level": 2}
    listed = mazes(mazeprint.book(theme=own, count=3, **level, **options))
    assert {maze["title"] for maze in listed} == titles
    for name in options.keys() & {"grid", "algorithm"}:
        assert {maze[name] for maze in listed} == {options[name]}


@pytest.mark.parametrize(
    "options",
    [{"grid": "hex"}, {"loops": 10}, {"algorithm": "prim"}, {"style": "path"}, {"exit": "center"}],
)
def test_options_about_walls_override_a_themes_lesson(options):
    Path("b.toml").write_text('[[maze]]\ntitle = "Find b"\nlesson = "find:b"')
    (maze,) = mazes(mazeprint.book(theme="b.toml", count=1, level=2, **options))
    assert "labels" not in maze and maze["title"] is None
    assert mazeprint.generate(theme="b.toml", level=1, grid="square", style="walls").labels


def test_a_key_does_not_guess_between_lessons_with_one_fingerprint():
    Path("sums.toml").write_text('[[maze]]\nlesson = "add:177"\n[[maze]]\nlesson = "add:190"')
    with pytest.raises(mazeprint.InputError, match="fits several"):
        mazeprint.generate(id="2V5X-TZET-GJ9F-P966-T3FX", theme="sums.toml")
    maze = mazeprint.generate(theme="sums.toml", seed=1, level=1)  # whose ID has check bits
    assert mazeprint.generate(id=maze.id, theme="sums.toml").labels == maze.labels


def test_own_words_and_icons_replace_the_themes(own):
    maze = mazeprint.generate(theme=own, seed=0, level=1)
    page = texts(mazeprint.worksheet(maze, title="Mine", finish_icon="🍎").to_bytes())[0]
    assert all(words in page for words in ("Mine", "🐌", "🍎", "Find your way"))
    assert "🍃" not in page


def test_a_new_section_goes_on_from_the_entries_that_are_pinned():
    mazeprint.book(theme="variety", count=2, level=1, seed=1, save_plan="p.toml").to_bytes("json")
    pinned = tomllib.loads(Path("p.toml").read_text("utf-8"))["section"]
    book = mazeprint.book(theme="variety", section=[*pinned, {"count": 2, "level": 1}], seed=1)
    assert len({maze["title"] for maze in mazes(book)}) == 4


def test_sections_and_children_have_themes(own):
    sections = [{"level": 1, "theme": own}, {"level": 2, "theme": "variety"}]
    titles = [maze["title"] for maze in mazes(mazeprint.book(section=sections, count=3))]
    assert set(titles[:3]) == {"Snail", "Roots", "Bed"} and not set(titles[3:]) & set(titles[:3])
    pages = texts(mazeprint.book(theme=own, names=["Ann", "Bo"], level=1).to_bytes())
    assert "Ann Date Snail" in pages[0] and "Bo Date Roots" in pages[1]


def test_a_plan_pins_all_that_a_theme_chose(own):
    Path("ring.png").write_bytes(ring_picture("solid"))
    Path(own).write_text(OWN + '[[maze]]\ntitle = \'"Ring"\'\nshape_file = "ring.png"', "utf-8")
    Path("plans").mkdir()
    book = mazeprint.book(theme=own, count=4, level=2, per_page=2, save_plan="plans/p.toml")
    first = book.to_bytes()
    Path(own).unlink()
    assert mazeprint.book("plans/p.toml").to_bytes() == first
    lines = Path("plans/p.toml").read_text("utf-8").splitlines()
    for number, id in enumerate(ids(book), 1):
        assert [line for line in lines if id in line and line.endswith(f"# maze {number}")]


def test_pictures_by_name_alone_and_beside_a_theme():
    for name in ("big_frog.png", "newt.png"):
        Path(name).write_bytes(ring_picture("solid"))
    alone = mazeprint.book(theme="big_frog.png,newt.png", count=2, level=2, seed=1)
    assert {maze["title"] for maze in mazes(alone)} == {"Big frog", "Newt"}
    mixed = mazeprint.book(theme="variety,newt.png", count=2, level=2, seed=1)
    assert [maze["title"] for maze in mazes(mixed)].count("Newt") == 1


def test_a_title_that_names_the_themes_hero_goes_with_that_hero():
    Path("pond.toml").write_text(
        '[[maze]]\ntitle = "Hungry frog"\nstart_icon = "🐸"\nfinish_icon = "🪰"\n'
        '[[maze]]\ntitle = "A heart"\nshape = "heart"\nstart_icon = "🐸"\nfinish_icon = "🌹"',
        "utf-8",
    )
    book = mazeprint.book(theme="pond.toml", start_icon="🐶", count=2, level=2, seed=1)
    assert {maze["title"] for maze in mazes(book)} == {None, "A heart"}


def test_a_folder_of_pictures():
    Path("pond-life").mkdir()
    for name in ("10 big_frog.PNG", "2-newt.png", "IMG_2041.png", ".hidden.png"):
        Path("pond-life", name).write_bytes(ring_picture("solid"))
    Path("pond-life/notes.txt").write_text("for later")
    book = mazeprint.book(theme="pond-life", count=4, level=2, seed=1)
    assert Counter(maze["title"] for maze in mazes(book)) == {"Newt": 2, "Big frog": 1, None: 1}
    assert book.notes[0] == "the theme is the 3 pictures in pond-life; left out: notes.txt"
    assert texts(book.to_bytes())[0] == "Pond life"
    Path("pond-life/2-newt.png").write_text("not a picture")
    with pytest.raises(mazeprint.InputError, match=r"2-newt\.png.*not a PNG"):
        mazeprint.book(theme="pond-life", count=1)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('grid = "hexx"', r"entry 4 \('Bad'\): grid: .*Did you mean hex"),
        ("level = 3", r"entry 4 \('Bad'\): level: is for the whole theme"),
        ('blurb = "Fun"', r"entry 4 \('Bad'\): blurb: is for the whole theme"),
        ('levels = "4-2"', r"entry 4 \('Bad'\): levels: "),
        ('start_picture = "gone.png"', r"entry 4 \('Bad'\): there is no file gone.png"),
        ('grid = "hex"\nweave = 10', r"entry 4 \('Bad'\): weave: a weave needs the square"),
        ('start_icon = "\U000e0100\u0378"', r"entry 4 \('Bad'\): no font has"),
        ("title = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_entry(own, entry, message):
    Path(own).write_text(f'{OWN}[[maze]]\ntitle = "Bad"\n{entry}', "utf-8")
    with pytest.raises(mazeprint.InputError, match=f"theme garden.toml.*{message}"):
        mazeprint.book(theme=own, count=1, level=1).to_bytes()


def test_a_misspelt_theme_and_a_theme_as_the_output(own):
    with pytest.raises(mazeprint.InputError, match="Did you mean dinosaurs"):
        mazeprint.generate(theme="dinosaur")
    with pytest.raises(mazeprint.InputError, match="one of the inputs"):
        mazeprint.book(theme=own, save_plan=own)


@pytest.mark.parametrize(("shape", "seed", "level"), [("🚀", 140, 1), ("🐧", 158, 5)])
def test_openings_that_could_lie_close_together_keep_their_icons(shape, seed, level):
    maze = mazeprint.generate(shape_text=shape, seed=seed, level=level, paper="letter")
    sheet = mazeprint.worksheet(maze, paper="letter", start_icon="🌍", finish_icon="🐟")
    assert {"🌍", "🐟"} <= set(texts(sheet.to_bytes())[0])


def test_a_key_does_not_guess_between_entries_that_an_id_cannot_tell_apart():
    Path("pets.toml").write_text('[[maze]]\ntitle = "Bee"\n[[maze]]\ntitle = "Cat"')
    id = mazeprint.generate(theme="pets.toml", seed=1, level=1).id
    key = mazeprint.worksheet(mazeprint.generate(id=id, theme="pets.toml"), key="only")
    assert texts(key.to_bytes())[0].startswith("Answer key Maze") and "several" in key.notes[0]


def test_an_entry_does_not_follow_itself():
    Path("five.toml").write_text("".join(f'[[maze]]\ntitle = "{title}"\n' for title in "ABCDE"))
    listed = mazes(mazeprint.book(theme="five.toml", count=30, level=3, seed=1))
    assert all(a["title"] != b["title"] for a, b in pairwise(listed))


def test_a_key_reads_its_themes_lesson_file_in_the_pages_language():
    rows = "right,wrong\nねこ,いぬ\nとら,うま\nひょう,さる\nライオン,きりん\n"
    Path("cats.csv").write_bytes(rows.encode("cp932"))
    Path("cats.toml").write_text('[[maze]]\nlesson_file = "cats.csv"')
    maze = mazeprint.generate(theme="cats.toml", seed=1, level=1, lang="ja")
    assert "ねこ" in maze.labels
    assert mazeprint.generate(id=maze.id, theme="cats.toml", lang="ja").labels == maze.labels


@pytest.mark.parametrize(("levels", "least"), [("1-5", 4), ("1-2", 2)])
def test_the_featured_maze_is_not_among_the_emptiest(levels, least):
    others = "".join(f'[[maze]]\ntitle = "Other {n}"\n' for n in range(4))
    Path("t.toml").write_text(f'[[maze]]\ntitle = "Star"\nfeatured = true\n{others}')
    listed = mazes(mazeprint.book(theme="t.toml", count=5, level=levels, seed=1))
    (star,) = (maze for maze in listed if maze["title"] == "Star")
    assert star["stats"]["level"] == least
    assert len({maze["title"] for maze in listed}) == 5
