"""All that edition 2 can say has a row in frozen_ids.tsv. If one of these fails, add the row."""

from dataclasses import fields
from io import BytesIO
from itertools import product

import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from mazeprint import puzzles
from mazeprint.frozen.algorithms import ALGORITHMS
from mazeprint.frozen.ids import edition2, from_id
from mazeprint.frozen.ids.digits import ALPHABET, unscrambled
from mazeprint.frozen.recipe import PICTURE, SMOOTH, STEPPED, TEXT, Recipe
from mazeprint.frozen.shapes import SHAPES
from mazeprint.frozen.tilings import TILINGS
from mazeprint.puzzles.lesson.file import read_lesson_file
from mazeprint.puzzles.lesson.frozen.lesson import QUESTION_KINDS
from mazeprint.puzzles.lesson.frozen.rules import RULES
from mazeprint.puzzles.lesson.typed import read
from mazeprint.readers.tables import ReadOptions
from tests.frozen.tables import given_again, rows_of

ROWS = {id: description for id, _, description in rows_of("frozen_ids.tsv") if id[0] == "2"}
RECIPES = list(map(from_id, ROWS))
FLAT = TILINGS.keys() - {"circle"}
OUTLINES = (SMOOTH, STEPPED)
NUMBERS = ("seed", "cols", "rows", "pairing", "fingerprint", "loops", "weave", "lesson")
NUMBERS += ("check_bits", "variant", "emoji")


def test_an_id_has_a_field_for_all_of_a_recipe():
    stored = {field.name for field in edition2.FIELDS}
    assert stored == {field.name for field in fields(Recipe)} - {"edition"}


def test_every_kind_of_puzzle():
    assert {recipe.kind for recipe in RECIPES} == {kind.number for kind in puzzles.KINDS}


@pytest.mark.parametrize(
    "field", [one for one in edition2.FIELDS if one.name != "puzzle"], ids=lambda field: field.name
)
def test_every_value_of_a_choice_and_every_width_of_a_number(field):
    values = [(getattr(recipe, field.name), vars(recipe)) for recipe in RECIPES]
    stored = [one for one, known in values if not field.usual or one != field.usual(known)]
    if field.usual:
        assert 0 < len(stored) < len(values)
    if field.name in NUMBERS:
        positions = map(field.values.index, stored)
        widths = {next(w for w in field.widths if position < 2**w) for position in positions}
        assert widths == set(field.widths)
    else:
        assert {one for one, _ in values} >= set(field.values)


def test_every_length_of_id_and_both_widths_of_salt():
    digits = [list(map(ALPHABET.index, id.replace("-", ""))) for id in ROWS]
    assert set(map(len, digits)) == set(edition2.LENGTHS)
    assert {unscrambled(own[1:-2]) % 2 for own in digits} == {0, 1}


def test_every_shape_in_both_outlines_and_every_kind_of_shape_on_every_grid():
    built_in = SHAPES.keys() - {"rectangle"}
    cut = [recipe for recipe in RECIPES if recipe.grid in FLAT]
    assert {(one.shape, one.outline) for one in cut} >= set(product(built_in, OUTLINES))
    kinds = {(one.grid, one.outline, one.shape in built_in or one.shape) for one in cut}
    assert kinds >= set(product(FLAT, OUTLINES, (True, TEXT, PICTURE)))


def test_ragged_division_on_every_grid_and_in_both_outlines():
    ragged = [recipe for recipe in RECIPES if recipe.algorithm == "division-ragged"]
    assert {one.grid for one in ragged if one.shape in ("rectangle", "circle")} == set(TILINGS)
    shaped = {(one.grid, one.outline) for one in ragged if one.shape != "rectangle"}
    assert shaped >= set(product(FLAT, OUTLINES))


def test_a_weave_with_every_algorithm_with_loops_with_a_room_and_in_both_outlines():
    woven = [recipe for recipe in RECIPES if recipe.weave]
    assert {one.algorithm for one in woven} == set(ALGORITHMS)
    assert any(one.loops for one in woven) and any(one.has_room for one in woven)
    assert {one.outline for one in woven if one.shape != "rectangle"} == set(OUTLINES)


def test_a_pairing_and_none_on_every_grid_and_in_both_outlines():
    for name, values in (("grid", TILINGS), ("outline", OUTLINES)):
        found = {(getattr(recipe, name), recipe.pairing > 0) for recipe in RECIPES}
        assert found == set(product(values, (False, True)))


def test_every_format_of_picture_in_both_outlines():
    register_heif_opener()
    found = {
        (Image.open(BytesIO(given_again(description)["shape_file"])).format, recipe.outline)
        for description, recipe in zip(ROWS.values(), RECIPES, strict=True)
        if recipe.shape == PICTURE
    }
    assert found == set(product(("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "HEIF"), OUTLINES))


def test_every_kind_of_lesson():
    given = [given_again(description) for description in ROWS.values() if "lesson" in description]
    typed = [read(own["lesson"]) for own in given if "lesson" in own]
    files = [own["lesson_file"] for own in given if "lesson_file" in own]
    from_files = [read_lesson_file(file, ReadOptions())[0] for file in files]
    assert {lesson.kind for lesson in typed + from_files} == {*RULES, *QUESTION_KINDS}
