"""The kinds of puzzle other than mazes and lessons, through the API and on the page."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazeprint
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    notes,
    pick,
    press,
    preview,
    query_of,
    settled,
    shown_id,
    thumbnail,
    unfold,
)

SECRET, PAIRS = "ZEBRA QUIZ", "🐸🍄,🐢🍋"
OWN = {
    "collect": {"item": "🍎"},
    "avoid": {"item": "🦈"},
    "message": {"message": SECRET},
    "match": {"pairs": PAIRS},
}


def key_of(id, format="pdf", **given):
    return mazeprint.worksheet(mazeprint.generate(id=id, **given), key="only").to_bytes(format)


@pytest.mark.parametrize("puzzle", OWN)
def test_a_sheet_and_its_key_are_what_make_writes_and_keep_the_secret(client, puzzle):
    options = {"puzzle": puzzle, "level": 2, "seed": 1, **OWN[puzzle]}
    maze = mazeprint.generate(**options)
    sheet = client.get("/api/maze.svg", params=options)
    assert sheet.content == mazeprint.worksheet(maze).to_bytes("svg")
    key = client.get(f"/api/key/{maze.id}.svg", params=OWN[puzzle])
    assert key.content == key_of(maze.id, "svg", **OWN[puzzle])
    book = client.post("/api/book/1.svg", json=options | {"count": 1, "title_page": False})
    for reply in (sheet, book):
        assert reply.is_success and "ZEBRA" not in f"{reply.headers}{reply.text}{client.log}"


def test_a_kind_takes_the_settings_that_it_can_and_gives_the_rest_back(visit):
    page = visit("?level=1&loops=5&entrance=center&exit=top&start_icon=🐶")
    first = shown_id(page)
    choose(page, "Match")
    query = query_of(page)
    assert query["level"] == "2" and not {"loops", "entrance", "exit", "start_icon"} & query.keys()
    expect(field(page, "Level")).to_have_attribute("max", "8")
    choose(page, "Maze")
    assert shown_id(page) == first

    choose(page, "Avoid")
    pick(page, "What to avoid", "🦈")
    query = query_of(page)
    assert (query["puzzle"], query["item"]) == ("avoid", "🦈")  # since an item implies no kind
    assert is_printed(preview(page), downloaded(page))


def test_an_id_takes_its_message_or_pairs_again(visit):
    secret = mazeprint.generate(message=SECRET, level=2, seed=1).id
    page = visit("?level=1&start_icon=🐶#key")
    field(page, "The sheet’s ID").fill(secret)
    expect(notes(page)).to_contain_text("Type the message")
    field(page, "Secret message").fill("ZEBRA")
    expect(alert(page)).to_contain_text("not the sheet’s message")
    field(page, "Secret message").fill(SECRET)
    assert downloaded(page) == key_of(secret, message=SECRET)

    matching = mazeprint.generate(pairs=PAIRS, level=2, seed=1).id
    page.get_by_role("link", name="Worksheet").click()
    unfold(page, "More")
    field(page, "Bring back a maze by its ID").fill(matching)
    press(page, "Choose them")
    for end, picture in zip(
        ("Hero 1", "Goal 1", "Hero 2", "Goal 2"), PAIRS.replace(",", ""), strict=True
    ):
        pick(page, end, picture)
    assert shown_id(page) == matching and query_of(page)["pairs"] == PAIRS


def test_a_book_keeps_its_kind_and_its_items_in_a_saved_plan(visit):
    page = visit("#book", menus={"usual": {"count": 1, "levels": "1"}})
    unfold(page, "Kind of maze")
    choose(page, "Avoid")
    expect(field(page, "Last level").locator("option")).to_have_text([*"2345678"])
    Path("plan.toml").write_bytes(saved := downloaded(page, "Save the plan"))
    (section,) = tomllib.loads(saved.decode())["section"]
    assert section["asked"] == {"puzzle": "avoid", "level": "2"} and section["ids"][0]["item"]

    field(page, "Open a plan").set_input_files("plan.toml")
    expect(page.get_by_text("These mazes are from a plan")).to_be_visible()
    assert tomllib.loads(downloaded(page, "Save the plan").decode())["section"] == [section]


@pytest.mark.parametrize(
    ("puzzle", "own"), [("arrows", {"one_way"}), ("jumps", {"jumps"}), ("reveal", set())]
)
def test_a_kind_needs_no_level_and_its_json_is_as_described(client, puzzle, own):
    data = client.get("/api/maze.json", params={"puzzle": puzzle, "seed": 1}).json()
    route = client.get("/openapi.json").json()["paths"]["/api/maze.{format}"]["get"]
    described = route["responses"]["200"]["content"]["application/json"]["schema"]["properties"]
    assert {name for name in described if data.get(name)} == {"puzzle", *own}
    assert client.get(f"/api/key/{data['id']}.svg").content == key_of(data["id"], "svg")


def test_jumps_put_aside_a_size_and_a_grid_and_come_back_by_link_and_by_id(visit):
    page = visit("?level=1&size=3&grid=circle")
    first = shown_id(page)
    choose(page, "Jumps")
    query = query_of(page)
    assert query["level"] == "3" and not {"size", "grid"} & query.keys()
    assert is_printed(preview(page), downloaded(page))
    link = page.url
    choose(page, "Maze")
    assert shown_id(page) == first

    page.goto(link)
    assert shown_id(page) == query["id"]
    page.get_by_role("link", name="Answer key").click()
    field(page, "The sheet’s ID").fill(query["id"])
    assert downloaded(page) == key_of(query["id"])


def test_a_hidden_picture_is_a_surprise_or_chosen_and_nothing_gives_it_away(visit):
    page = visit("?level=1&grid=circle")
    choose(page, "Hidden picture")
    assert query_of(page)["level"] == "6"
    expect(page.get_by_role("radio", name="Surprise")).to_be_checked()
    page.get_by_role("group", name="What to hide").get_by_role("radio", name="Picture").check()
    telling = {"title", "instructions", "start_icon", "finish_icon"}
    query = query_of(page)
    assert query["shape_text"] and not telling & query.keys()
    assert is_printed(preview(page), downloaded(page))
    choose(page, "Maze")
    assert telling <= query_of(page).keys()


def test_a_book_of_brain_teasers_is_swapped_and_kept_and_a_class_gets_the_nearest_level(visit):
    page = visit("#book", menus={"usual": {"count": 2, "levels": "3"}})
    choose(page, "Brain Teasers")
    before = ids_in(downloaded(page))
    press(page, "Swap maze 1")
    settled(page)
    page.reload()
    after = ids_in(pdf := downloaded(page))
    assert after[0] != before[0] and after[1] == before[1]
    assert is_printed(thumbnail(page, "Page 2"), pdf, 1)

    unfold(page, "For a class")
    field(page, "Names").fill("Ann")
    unfold(page, "Kind of maze")
    choose(page, "Hidden picture")
    expect(field(page, "Level").locator("option")).to_have_text(["6", "7", "8", "9", "10"])
    (id,) = ids_in(downloaded(page))
    assert mazeprint.generate(id=id).puzzle == "reveal"


def test_streets_on_hexagons_show_as_roads_until_walls_are_chosen(visit):
    page = visit("?level=3")
    choose(page, "One-way")
    choose(page, "Hexagons")
    expect(page.get_by_role("radio", name="Roads")).to_be_checked()
    choose(page, "Walls")
    assert "walls" in query_of(page)["style"]
