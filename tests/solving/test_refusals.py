"""A refusal leads to a cure that the user can follow."""

import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter

import mazeprint
from tests.pictured_mazes import Look, drawn
from tests.pictures import encoded

CLOSED = Look(ends="dots", colors=("white", "white"))


@pytest.mark.parametrize("ends", [{}, {"start": "1,1"}, {"finish": "9999,1"}], ids=str)
def test_a_refusal_about_a_pictures_ends_says_how_to_count_them(ends):
    picture = drawn(CLOSED, 1, 8, 6).picture
    last = f"{picture.height - 1},{picture.width - 1}"
    cure = f"in pixels, down and then across, from 0,0 to {last}; .*mazeprint serve"
    with pytest.raises(mazeprint.MazeprintError, match=cure):
        mazeprint.solve(encoded(picture), **ends)


def test_a_routes_ends_are_given_with_their_unit():
    sheet = mazeprint.worksheet(mazeprint.generate(size=5, seed=1)).to_bytes()
    for source in (sheet, encoded(drawn(Look(), 1, 6, 6).picture)):
        notes = "\n".join(mazeprint.solve(source, dpi=100).notes)
        assert re.search("the route runs from .*, in pixels, down and then across", notes)


def test_a_picture_with_no_maze_may_have_an_id():
    with pytest.raises(mazeprint.InputError, match=r"an ID at its foot.*mazeprint key") as refusal:
        mazeprint.solve(encoded(Image.new("RGB", (300, 400), "white")))
    assert "pixels" not in str(refusal.value)


@pytest.mark.parametrize(
    ("length", "options", "message"),
    [
        (3, {}, r"^read only page 1 of 3; give --page all.*On page 1, no maze was found"),
        (3, {"page": 2}, r"^no maze was found.*\(read page 2 of 3\)$"),
        (1, {}, r"^no maze was found.*crop it to the maze$"),
    ],
)
def test_a_pdfs_refusal_leads_with_the_page_unless_it_was_chosen(length, options, message):
    writer = PdfWriter()
    for _ in range(length):
        writer.add_blank_page(300, 400)
    writer.write(file := BytesIO())
    with pytest.raises(mazeprint.InputError, match=message):
        mazeprint.solve(file.getvalue(), dpi=72, **options)
