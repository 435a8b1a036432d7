"""What IDs take for granted of Python and the libraries, which they do not promise."""

import unicodedata

import numpy as np
import pytest
from scipy import ndimage

from mazeprint.frozen.characters import STAND_INS, clusters
from mazeprint.frozen.silhouettes.text import _METHODS, glyphs_of
from mazeprint.frozen.smooth.morphology import label, largest


def test_every_python_knows_each_character_of_the_fonts_or_its_stand_in():
    codes = {code for font in _METHODS[2].fonts for code in font.shaper.face.unicodes}
    known = "".join(map(chr, codes)).translate(STAND_INS)
    assert [character for character in known if unicodedata.category(character) == "Cn"] == []


def test_characters_that_are_newer_than_python_are_read_as_older_ones_are():
    assert clusters("ກ\u0eceມ") == ["ກ\u0ece", "ມ"]
    assert [glyph.text for glyph in glyphs_of("aד🪿ב", 2)] == ["a", "ב", "🪿", "ד"]


@pytest.fixture
def other_order(monkeypatch):
    """SciPy, numbering the parts of a bitmap in another order, as it is free to."""
    label = ndimage.label

    def shuffled(*arguments):
        parts, count = label(*arguments)
        numbers = np.r_[0, 1 + np.random.default_rng(count).permutation(count)]
        return numbers.astype(parts.dtype)[parts], count

    monkeypatch.setattr(ndimage, "label", shuffled)


def test_parts_are_numbered_in_the_order_of_reading(other_order):
    parts = label(np.random.default_rng(0).random((90, 120)) < 0.55)
    first_pixels = np.unique(parts, return_index=True)[1][1:]
    assert len(first_pixels) > 100 and (np.diff(first_pixels) > 0).all()


def test_the_first_of_equal_parts_is_the_largest(other_order):
    assert np.argwhere(largest(np.eye(9, dtype=bool))).tolist() == [[0, 0]]
