"""Changes to a book that keep the proofreading."""

import re
import tomllib
from pathlib import Path

import pytest

import mazeprint
from tests.listings import ids, mazes
from tests.pictures import ring_picture


def walls(book):
    return {str(maze["walls"]) for maze in mazes(book)}


def saved(file=None, **options):
    mazeprint.book(file, save_plan="saved.toml", **options).to_bytes("json")
    return tomllib.loads(Path("saved.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    "kind", [{"level": 2}, {"level": "1-3"}, {"size": 6}, {"level": 2, "theme": "variety"}]
)
def test_a_higher_count_keeps_the_mazes(kind):
    fewer, more = (set(ids(mazeprint.book(count=n, seed=1, **kind))) for n in (6, 8))
    assert fewer < more


def test_a_section_can_be_renamed_and_grow_with_no_other_changing():
    def book(title, count):
        sections = [{"title": title, "level": 1, "count": count}, {"title": "B", "level": 2}]
        return mazeprint.book(section=sections, count=3, theme="variety", title=title, seed=2)

    before, after = book("A", 3), book("Renamed", 5)
    assert set(ids(before, "A")) < set(ids(after, "Renamed"))
    assert ids(before, "B") == ids(after, "B")


def test_a_new_child_leaves_the_others_their_mazes():
    def sheets(*names):
        return {m["name"]: m["id"] for m in mazes(mazeprint.book(names=names, level=2, seed=3))}

    assert sheets("Ann", "Cy").items() < sheets("Ann", "Bo", "Cy").items()


@pytest.mark.parametrize(
    "kind", [{"level": "2-3", "theme": "variety"}, {"size": "7x9"}, {"size": 3, "loops": 0}]
)
def test_rerolling_replaces_only_those_mazes(kind):
    before = mazes(mazeprint.book(count=6, seed=4, save_plan="p.toml", **kind))
    after = mazes(mazeprint.book(count=6, seed=4, reroll="2, 6", **kind))
    assert [a["number"] for a, b in zip(before, after, strict=True) if a != b] == [2, 6]
    for old, new in zip(before, after, strict=True):
        assert (old["title"] != new["title"]) == ("theme" in kind and old != new)
        assert old["stats"]["level"] == new["stats"]["level"]
        assert "size" not in kind or old["cells"] == new["cells"]
    efforts = [maze["stats"]["effort"] for maze in after]
    assert efforts == sorted(efforts) or kind.get("size") == 3  # which has too few winding roads
    assert mazes(mazeprint.book("p.toml", reroll=[2, 6], save_plan="q.toml")) == after
    assert mazes(mazeprint.book("q.toml")) == after


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"reroll": 1}, "give the book's --seed or its plan"),
        ({"reroll": 5, "seed": 1}, "no maze 5; the book has 4"),
        ({"reroll": "one", "seed": 1}, "not a whole number"),
    ],
)
def test_a_reroll_that_cannot_be_meant(options, cause):
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.book(count=4, **options)


def test_a_second_volume_has_none_of_the_first(cli):
    first = walls(mazeprint.book(count=25, level=1, seed=5, save_plan="one.toml"))
    second = mazeprint.book(count=25, level=1, seed=5, exclude="one.toml", save_plan="two.toml")
    assert not first & walls(second) and not second.notes
    cli(
        "book",
        *["--count", "3", "--level", "1", "--seed", "5", "--save-plan", "three.toml"],
        "--exclude=one.toml",
        "--exclude=two.toml",
    )
    assert not walls(mazeprint.book("three.toml")) & (first | walls(second))


def test_mazes_are_excluded_by_their_walls_and_not_only_their_ids():
    first = walls(mazeprint.book(count=10, size=2, seed=1, save_plan="one.toml"))
    second = mazeprint.book(count=6, size=2, seed=2, exclude=["one.toml"])
    assert not first & walls(second) and "a 2x2 maze has so few routes" in second.notes[0]
    with pytest.raises(mazeprint.InputError, match="only 6 different"):
        mazeprint.book(count=7, size=2, exclude=["one.toml"])
    with pytest.raises(mazeprint.InputError, match="pinned here, and excluded"):
        mazeprint.book("one.toml", exclude="one.toml")
    Path("loose.toml").write_text("count = 3")
    with pytest.raises(mazeprint.InputError, match=r"loose\.toml.*does not pin"):
        mazeprint.book(exclude="loose.toml")


def test_a_plan_says_what_it_cannot_follow_and_which_maze_is_wrong():
    first = ids(mazeprint.book(count=2, level=1, theme="variety", save_plan="p.toml", seed=1))
    assert not mazeprint.book("p.toml", title="New").notes
    (note,) = mazeprint.book("p.toml", count=5, grid="hex").notes
    assert note.endswith("whatever is set for count, grid")
    Path("p.toml").write_text(
        Path("p.toml").read_text("utf-8").replace(first[1], first[0]), "utf-8"
    )
    with pytest.raises(mazeprint.InputError, match=f"ID {first[0]}.*twice"):
        mazeprint.book("p.toml")


def test_a_plan_does_not_take_a_file_for_the_built_in_page_of_its_name():
    Path("contents").write_bytes(ring_picture("solid"))
    first = mazeprint.book(count=1, level=1, front="./contents", save_plan="p.toml").to_bytes()
    assert mazeprint.book("p.toml").to_bytes() == first


def test_a_plan_records_what_was_asked_and_what_its_theme_filled_in():
    asked = {"theme": "variety", "size": "5x6", "loops": 10}
    plan = saved(count=1, title="Mine", **asked)
    assert plan["section"][0]["asked"] == asked
    assert plan["from_theme"] == {name: plan[name] for name in ("subtitle", "color")}
    again = saved(Path("saved.toml").rename("p.toml"), reroll=1, subtitle="Mine too", grid="hex")
    assert again["section"][0]["asked"] == asked and again["from_theme"].keys() == {"color"}


@pytest.mark.parametrize(
    "asked",
    [
        {"level": "2-3", "grid": "hex", "shape": "heart"},
        {"level": "2", "grid": "circle"},
        {"level": "3", "weave": 50, "loops": 10, "algorithm": "prim"},
        {"level": "2", "entrance": "left", "exit": "top"},
        {"level": "3", "shape": "diamond", "outline": "stepped"},
        {"level": "2", "theme": "variety"},
    ],
)
def test_what_was_asked_is_told_from_the_mazes_of_a_plan_with_no_record(asked):
    recorded = saved(count=1 if "theme" in asked else 2, seed=1, **asked)
    text = Path("saved.toml").read_text("utf-8")
    Path("p.toml").write_text(re.sub(r"asked = .*|\[from_theme\][^[]*", "", text), "utf-8")
    assert recorded["section"][0]["asked"] == asked and saved("p.toml") == recorded


def test_a_child_who_is_added_gets_the_next_story():
    asked = {"theme": "ocean", "level": 2, "seed": 1}
    (pin,) = saved(names=["Ann"], **asked)["section"][0]["ids"]
    book = mazeprint.book(names=["Ann", "Bo"], section=[{"keep": [pin | {"level": 2}]}], **asked)
    assert len({maze["title"] for maze in mazes(book)}) == 2


def test_a_themes_colour_is_not_said_to_be_ignored_by_its_own_mazes():
    pins = saved(theme="ocean", count=2, level=2, seed=1)["section"][0]["ids"]
    section = {"ids": [pin | {"color": "navy"} for pin in pins], "asked": {"theme": "ocean"}}
    assert not any("pinned" in n for n in mazeprint.book(theme="ocean", section=[section]).notes)
    assert any("pinned" in n for n in mazeprint.book(color="red", section=[section]).notes)


def test_kept_mazes_stand_for_their_levels_and_their_entries_of_the_theme():
    asked = {"theme": "variety", "level": "1-3"}
    (pin,) = saved(count=1, theme="variety", level=3, seed=1)["section"][0]["ids"]
    book = mazes(mazeprint.book(section=[{"count": 3, "keep": [pin | {"level": 3}]}], **asked))
    assert [maze["stats"]["level"] for maze in book] == [1, 2, 3] and book[2]["id"] == pin["id"]
    assert len({maze["title"] for maze in book}) == 3


def test_a_new_child_is_not_given_a_maze_that_a_later_one_keeps():
    (id,) = ids(mazeprint.book(names=["Ann"], level=1, seed=1))
    section = [{"keep": [{"id": id, "child": 2}]}]
    first, second = ids(mazeprint.book(names=["Ann", "Bo"], level=1, seed=1, section=section))
    assert first != second == id


@pytest.mark.parametrize(("children", "cause"), [([1, 1], "count is 1"), ([2], "beyond the 1")])
def test_a_kept_maze_must_have_a_place(children, cause):
    keep = [{"id": mazeprint.generate(size=3).id, "child": child} for child in children]
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.book(section=[{"count": 1, "keep": keep}])
