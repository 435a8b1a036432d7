"""Volumes with no page twice: how a theme's entries are dealt, excluded and rerolled."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

import mazeprint
from tests.ink import raster, texts
from tests.listings import mazes

TOLD = """
lang = "en"
[[maze]]
title = "Supper"
instructions = "Help the mouse home."
puzzle = "collect"
item = "🧀"
weave = 100
start_icon = "🐭"
finish_icon = "🏠"
[[maze]]
title = "Walk"
instructions = "Help the dog find the bone."
start_icon = "🐶"
finish_icon = "🦴"
[[maze]]
title = "Secret"
message = "HOORAY"
"""


def theme(name, titles, top="", **levels):
    tables = (
        f'[[maze]]\ntitle = "{one}"\nlevels = "{levels.get(one, "1-10")}"\n' for one in titles
    )
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(top + "\n" + "".join(tables))
    return name


def titles(book):
    return [maze["title"] for maze in mazes(book)]


def codes(book):
    return [note.code for note in book.notes]


def test_an_entry_comes_only_at_its_levels_and_the_scarce_ones_are_served_first():
    own = theme("t.toml", "ABCD", A="1-3", B="1-3", C="1", D="1")
    book = mazeprint.book(theme=own, count=4, level="1-2", seed=1)
    assert set(titles(book)[:2]) == {"C", "D"} and set(titles(book)[2:]) == {"A", "B"}
    assert not book.notes
    for seed in range(4):
        sheet = mazeprint.worksheet(mazeprint.generate(theme=own, level=2, seed=seed))
        assert texts(sheet.to_bytes())[0].split()[2] in "AB"


def test_a_book_that_must_repeat_an_entry_says_where():
    book = mazeprint.book(theme=theme("t.toml", "ABC"), count=4, level=1, seed=1)
    (twice,) = (title for title, times in Counter(titles(book)).items() if times == 2)
    (note,) = book.notes
    named = int(note.split("comes again in maze ")[1][0])
    assert titles(book)[named - 1] == twice


def test_sections_share_a_theme_without_repeats_and_a_class_may_repeat_it():
    own = theme("t.toml", "ABCDEF")
    book = mazeprint.book(theme=own, section=[{"level": 1}, {"level": 2}], count=3, seed=1)
    assert sorted(titles(book)) == list("ABCDEF") and not book.notes
    book = mazeprint.book(theme=own, names=list("UVWX"), count=3, level=1, seed=1)
    assert set(Counter(titles(book)).values()) == {2} and len(book.notes) == 1


@pytest.mark.parametrize(
    "given", ["sets/cats.toml,sets/dogs.toml", "sets/cats.toml, sets/dogs.toml", None]
)
def test_themes_combine_and_a_title_that_both_have_comes_once(given):
    cats = theme("sets/cats.toml", "ABC", 'title = "Cat Mazes"')
    dogs = theme("sets/dogs.toml", "CDE", 'title = "Dog Mazes"')
    book = mazeprint.book(theme=given or [Path(cats), dogs], count=5, level=1, seed=1)
    assert sorted(titles(book)) == list("ABCDE") and not book.notes
    assert texts(book.to_bytes())[0].startswith("Cat & Dog Mazes")


def test_a_list_of_themes_in_a_book_file_a_comma_in_a_name_and_a_mistake():
    theme("books/own.toml", "A")
    Path("books/b.toml").write_text('theme = "own.toml, Variety"\ncount = 2\nlevel = 3')
    assert set(titles(mazeprint.book("books/b.toml"))) == {"A", "Rings"}
    assert titles(mazeprint.book(theme=theme("cats, dogs.toml", "B"), count=1, level=1)) == ["B"]
    with pytest.raises(mazeprint.InputError, match="Did you mean farm"):
        mazeprint.book(theme="animals,farmm")


def test_a_second_volume_takes_the_entries_that_are_left_and_then_says_that_it_repeats():
    asked = {"theme": theme("t.toml", "ABCDEFG"), "count": 3, "level": 1, "seed": 1}
    one = titles(mazeprint.book(**asked, save_plan="1.toml"))
    second = mazeprint.book(**asked, exclude="1.toml", save_plan="2.toml")
    assert len({*one, *titles(second)}) == 6 and not second.notes
    third = mazeprint.book(**asked, exclude=["1.toml", "2.toml"])
    assert {*one, *titles(second), *titles(third)} == set("ABCDEFG")
    assert codes(third) == ["entries_of_other_volume"]


@pytest.mark.parametrize("which", [{"shape_text": "🐘", "size": 9}, {"size": 4}])
def test_a_second_volume_has_none_of_the_first_ones_routes(which):
    def routes(book):
        lines = ([maze["cells"][cell] for cell in maze["route"]] for maze in mazes(book))
        return {str(min(line, line[::-1])) for line in lines}

    first = routes(mazeprint.book(count=12, seed=1, save_plan="1.toml", **which))
    assert first & routes(mazeprint.book(count=12, seed=2, **which))
    assert not first & routes(mazeprint.book(count=12, seed=2, exclude="1.toml", **which))


def test_a_reroll_takes_an_entry_that_no_volume_has_from_a_plan_in_any_folder():
    asked = {"theme": theme("sets/t.toml", "ABCDE"), "count": 2, "level": 1, "seed": 1}
    Path("plans").mkdir()
    one = titles(mazeprint.book(**asked, save_plan="1.toml"))
    two = titles(mazeprint.book(**asked, exclude="1.toml", save_plan="plans/2.toml"))
    again = mazeprint.book("plans/2.toml", exclude="1.toml", reroll=1, save_plan="plans/3.toml")
    assert titles(again) == [*set("ABCDE") - {*one, *two}, two[1]]
    assert titles(mazeprint.book("plans/3.toml")) == titles(again)
    both = mazeprint.book(**asked | {"count": 5}, reroll=1)
    assert sorted(titles(both)) == list("ABCDE") and codes(both) == ["reroll_keeps_entry"]


def test_a_record_that_came_with_no_book_file_reads_no_theme_file():
    mazeprint.book(theme=theme("t.toml", "AB"), count=1, level=1, save_plan="p.toml").to_bytes()
    sections = tomllib.loads(Path("p.toml").read_text())["section"]
    assert titles(mazeprint.book(section=sections, reroll=1)) == ["A"]
    assert titles(mazeprint.book("p.toml", reroll=1)) == ["B"]


def test_a_rule_follows_an_entrys_story_and_another_language_shows_hero_and_goal():
    Path("t.toml").write_text(TOLD, "utf-8")

    def printed(*file, **options):
        return "".join("".join(texts(mazeprint.book(*file, **options).to_bytes())).split())

    asked = {"theme": "t.toml", "count": 3, "level": 2, "seed": 1}
    english = printed(**asked, save_plan="en.toml")
    assert (
        "Helpthemousehome.Roadsgooverandunderthebridges.Collectevery" in english
        and "HOORAY" in english
    )
    french = printed(**asked, lang="fr", save_plan="fr.toml")
    assert french.count("Trouvelechemin:") == french.count("→") == 2 and "Ramassechaque" in french
    assert "Paroùpasser" in french and "HOORAY" not in french and "Messagesecret" in french
    assert (printed("en.toml"), printed("fr.toml")) == (english, french)
    assert "Collect" not in printed(**asked, instructions="Mine.")


def test_an_entrys_colour_gives_way_to_the_users_and_to_black():
    Path("t.toml").write_text('color = "navy"\n[[maze]]\ntitle = "Lawn"\ncolor = "#00a000"')

    def has(color, document, page):
        return (raster(document.to_bytes(), page) == color).all(axis=2).sum() > 200

    maze = mazeprint.generate(theme="t.toml", level=1)
    for options, color in (({}, (0, 160, 0)), ({"color": "red"}, (255, 0, 0))):
        assert has(color, mazeprint.book(theme="t.toml", count=1, level=1, **options), 1)
        assert has(color, mazeprint.worksheet(maze, **options), 0)
    book = mazeprint.book(theme="t.toml", count=1, level=1, save_plan="p.toml")
    assert has((0, 0, 128), book, 0)
    assert not has((0, 160, 0), mazeprint.book("p.toml", mono=True), 1)
    assert has((255, 0, 0), mazeprint.book("p.toml", color="red"), 1)


def test_a_small_theme_takes_turns_with_a_large_one_and_the_flag_may_be_repeated(cli):
    small, large = theme("s.toml", "XYZ", X="2-3"), theme("l.toml", "ABCDEFGHIJKLMNOPQRST")
    cli(
        "book", "--theme", small, "--theme", large, "--count=6", "--level=1-2", "--save-plan=p.toml"
    )
    assert set("XYZ") < set(titles(mazeprint.book("p.toml")))


def test_an_entry_is_not_left_over_while_another_repeats():
    book = mazeprint.book(
        theme=theme("t.toml", "ABC", B="2-3", C="1"), count=3, level="1-3", seed=1
    )
    assert sorted(titles(book)) == list("ABC") and not book.notes


def test_a_theme_and_a_book_file_are_told_apart():
    mazeprint.book(theme=theme("t.toml", "A"), count=1, level=1, save_plan="p.toml").to_bytes(
        "json"
    )
    with pytest.raises(mazeprint.InputError, match="give it to --theme"):
        mazeprint.book("t.toml")
    with pytest.raises(mazeprint.InputError, match="give it as the book"):
        mazeprint.book(theme="p.toml")
