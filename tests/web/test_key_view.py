"""The Answer key view, in a real browser."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import mazeprint
from tests.ink import bounds, inks, raster
from tests.pictures import ring_picture
from tests.web.browsing import (
    alert,
    choose,
    downloaded,
    field,
    ids_in,
    is_printed,
    press,
    preview,
    settled,
    unfold,
    upload,
    workbook,
)

CLOSED = ["#########", "#   #   #", "# # # # #", "# #   # #", "# ##### #", "#     # #", "#########"]


def photo_of(rows):
    """A maze with no openings, lying on its side in its file as a phone's photo does."""
    picture = Image.new("L", (80 * len(rows[0]), 80 * len(rows)), "white")
    walls = {(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square == "#"}
    for x, y in walls:
        for other in {(x + 1, y), (x, y + 1)} & walls:
            ImageDraw.Draw(picture).line([80 * at + 40 for at in (x, y, *other)], "black", 8)
    turned = Image.Exif()
    turned[0x0112] = 6
    picture.rotate(90, expand=True).save(file := BytesIO(), "JPEG", exif=turned)
    return file.getvalue()


def tap(page, row, col):
    box = page.locator(".surface img").bounding_box()
    x, y = box["width"] * (col + 0.5) / len(CLOSED[0]), box["height"] * (row + 0.5) / len(CLOSED)
    page.locator(".surface").click(position={"x": x, "y": y})


def route_shape(pdf):
    left, top, right, bottom = bounds(inks(raster(pdf))[1])
    return (right - left) / (bottom - top)


def test_a_key_by_its_id_asks_for_what_it_needs_and_keeps_none_of_it(visit):
    page = visit("#keys")
    pictured = mazeprint.generate(level=2, shape_file=ring_picture("solid"), seed=1)
    field(page, "The sheet’s ID").fill(pictured.id)
    expect(alert(page)).to_contain_text("This maze fills a picture")
    upload(page, "Your own picture", "ring.png", ring_picture("solid"))
    pdf = downloaded(page)
    assert ids_in(pdf) == [pictured.id] and is_printed(preview(page), pdf)

    plain = mazeprint.generate(level=2, seed=1)
    field(page, "The sheet’s ID").fill(plain.id)
    assert downloaded(page) == mazeprint.worksheet(plain, key="only").to_bytes()
    expect(page.get_by_text("ring.png")).to_be_hidden()

    lesson = mazeprint.generate(level=2, lesson="times:6", seed=1)
    field(page, "The sheet’s ID").fill(lesson.id)
    page.get_by_role("combobox", name="Lesson").select_option("Multiplication")
    field(page, "Times table").fill("6")
    assert ids_in(downloaded(page)) == [lesson.id]


def test_a_photos_ends_are_tapped_and_never_reach_the_next_maze(visit):
    page = visit("#key", viewport={"width": 390, "height": 800})
    choose(page, "Any other maze")
    expect(page.locator("[capture=environment]")).to_have_attribute("accept", "image/*")
    upload(page, "The maze: Choose", "photo.jpg", photo_of(CLOSED))
    assert "Tap the start" in settled(page)
    tap(page, 1, 1)
    assert settled(page) == "Now tap the finish."
    tap(page, 5, 7)
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf) and np.isclose(route_shape(pdf), 6 / 4, rtol=0.15)

    press(page, "Mark the start and finish")  # and now with the keys, up one straight corridor
    for key in ("Enter", *["ArrowUp"] * 28, "Enter"):
        page.keyboard.press(key)
    assert route_shape(downloaded(page)) < 0.2

    grid = b"#####\n#S  #\n### #\n#E  #\n#####"
    upload(page, "The maze: Choose", "grid.txt", grid)
    assert downloaded(page) == mazeprint.worksheet(mazeprint.solve(grid), key="only").to_bytes()
    unfold(page, "How it is read")
    expect(field(page, "Start")).to_have_value("")


def test_a_pdfs_page_is_chosen(visit):
    book = mazeprint.book(count=2, level=2, seed=1, paper="100x140mm", title_page=False).to_bytes()
    page = visit("#key")
    choose(page, "Any other maze")
    upload(page, "The maze: Choose", "book.pdf", book)
    expect(field(page, "Page of the PDF").locator("option")).to_have_text(["1", "2", "3", "All"])
    field(page, "Page of the PDF").select_option("2")
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf) and inks(raster(pdf))[1].any()
    walls = [inks(raster(file, number))[2] for file, number in ((pdf, 0), (book, 1), (book, 0))]
    assert (walls[0] != walls[1]).sum() < (walls[0] != walls[2]).sum() / 3

    field(page, "Page of the PDF").select_option("All")
    pdf = downloaded(page)
    assert len(ids_in(pdf)) == 2 and is_printed(preview(page), pdf)
    expect(page.get_by_text("Left out: 3.")).to_be_visible()


def test_a_wrong_word_gives_way_to_the_theme_and_a_space_wipes_nothing(visit):
    page = visit("#key")
    named = mazeprint.generate(level=4, shape_text="Emma", seed=1)
    field(page, "The sheet’s ID").fill(named.id)
    (word := field(page, "Word, name or emoji")).fill("emma")
    expect(alert(page)).to_contain_text("with the same capitals")
    word.fill("Emma")
    field(page, "The sheet’s ID").press("Space")
    expect(word).to_have_value("Emma")
    assert ids_in(downloaded(page)) == [named.id]

    fish = "2MYT-FWEN-Q8YN-1GDY-E389"  # from before an ID held its emoji
    field(page, "The sheet’s ID").fill(fish)
    word.fill("fish")
    expect(alert(page)).to_contain_text("not the shape")
    field(page, "Theme").select_option("Ocean")
    pdf = downloaded(page)
    assert ids_in(pdf) == [fish] and is_printed(preview(page), pdf)


def test_two_taps_on_a_blocked_maze_are_not_asked_for_again(visit):
    page = visit("#key", viewport={"width": 390, "height": 800})
    choose(page, "Any other maze")
    blocked = [*CLOSED[:3], "# ##### #", *CLOSED[4:]]
    upload(page, "The maze: Choose", "photo.jpg", photo_of(blocked))
    settled(page)
    tap(page, 1, 1)
    settled(page)
    tap(page, 5, 7)
    assert settled(page) == "Something blocks the way between your two marks."
    expect(alert(page)).to_contain_text("Look for a line across a corridor")


def test_a_workbooks_sheet_is_chosen(visit):
    grids = [[list(row) for row in ("#####", middle, "#####")] for middle in ("#S#E#", "#S.E#")]
    page = visit("#key")
    choose(page, "Any other maze")
    upload(page, "The maze: Choose", "mazes.xlsx", workbook(Blocked=grids[0], Open=grids[1]))
    expect(alert(page)).to_contain_text("There is no route")
    field(page, "Sheet of the workbook").select_option("Open")
    pdf = downloaded(page)
    assert is_printed(preview(page), pdf) and route_shape(pdf) > 3
