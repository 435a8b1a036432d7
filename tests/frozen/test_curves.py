import numpy as np
import pytest

from mazeprint.frozen.silhouettes import fonts, text
from mazeprint.frozen.silhouettes.glyphs import exact_curves, rounded_curves


@pytest.mark.parametrize("words", ["Aéß&ǅ", "🐟🦋🎄🏽", "愛め미", "محمدً", "किশதก"])
def test_exact_curves_are_the_ones_that_harfbuzz_draws(words):
    for old, new in zip(text.glyphs_of(words, 1), text.glyphs_of(words, 2), strict=True):
        theirs = np.vstack(rounded_curves(old.font, old.id))
        ours = np.vstack(exact_curves(new.font, new.id))
        apart = abs(theirs[:, None] - ours).max(axis=2)
        assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) <= 1


@pytest.mark.parametrize("words", ["🐟", "🦋", "Emma愛"])
def test_edition_2_does_not_hang_on_the_last_bits_of_a_float(words, monkeypatch):
    def nudged(font, glyph):
        verbs, points = fonts.outline(font, glyph)
        return verbs, points + 0.0003

    old, new = text.bitmap(words, 1), text.bitmap(words, 2)
    monkeypatch.setattr("mazeprint.frozen.silhouettes.glyphs.outline", nudged)
    assert not np.array_equal(text.bitmap(words, 1), old)
    assert np.array_equal(text.bitmap(words, 2), new)
