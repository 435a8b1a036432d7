"""Our table of the emoji's colours, and what is printed from it."""

import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import shapely
from scipy import ndimage

import mazeprint
from mazeprint.frozen.characters import clusters
from mazeprint.layout import emoji
from mazeprint.layout.scene.settings import setting_of
from mazeprint.options.printing import THEMES
from mazeprint.options.scenes import SCENES
from mazeprint.readers.themes import read_theme
from mazeprint.typeset.shaping import plain_emoji
from tests.ink import around, chroma, darkest, filled, lightest, raster, texts, within
from tests.listings import reader

FILES = sorted((Path(mazeprint.__file__).parent / "data" / "emoji").glob("*.toml"))


def icon(text, **printing):
    """The icon alone, as large as it gets. It is the first ink from the top of a bare sheet."""
    maze = mazeprint.generate(size=3, seed=1)
    sheet = mazeprint.worksheet(maze, start_icon=text, bare=True, words={"start": ""}, **printing)
    pixels = raster(sheet.to_bytes(), dpi=200)
    rows = ndimage.label((darkest(pixels) < 250).any(axis=1))[0]
    pixels = pixels[rows == 1]
    return pixels[around(darkest(pixels) < 250)].astype(int)


def hue_at(pixels, across, down):
    """The strongest channel at those shares of the width and height."""
    return "rgb"[pixels[int(down * len(pixels)), int(across * pixels.shape[1])].argmax()]


def test_every_emoji_of_a_scene_or_a_theme_has_one_row():
    rows = Counter(key for file in FILES for key in tomllib.loads(file.read_text("utf-8")))
    used = set()
    for setting in map(setting_of, SCENES):
        used |= {one for story in setting.stories for one in story[:2]}
        used |= {one for some in setting.scenery.values() for one in some}
    for entry in (entry for name in THEMES for entry in read_theme(name).theme.maze):
        used |= {entry.shape_text, entry.start_icon, entry.finish_icon, entry.item} - {None}
        used |= set(clusters("".join([*(entry.scenery or ()), entry.pairs or ""]))) - {","}
    assert not set(map(plain_emoji, used)) - rows.keys()
    assert set(rows.values()) == {1} and all(plain_emoji(key) == key for key in rows)


def test_each_place_in_a_row_names_a_region_of_its_own_and_no_heavy_mass_stays_black():
    wrong = []
    for one, row in emoji.table().items():
        regions = emoji.regions_of(one, row.get("cuts", ""))
        colors = row.keys() - {"main", "lines", "cuts", "faces"}
        assert {row["main"], row.get("lines", "black"), *colors} <= {*emoji.palette(), "clear"}, one
        assert row.get("faces", "left") in ("left", "right"), one
        places = [place.split(",") for color in colors for place in row[color].split()]
        points = shapely.points(np.array(places, float).reshape(-1, 2))
        hits = shapely.contains([[region.area] for region in regions], points)
        hits = hits.reshape(len(regions), len(places))
        is_heavy = np.array([one.is_mass and one.area.area > 120 for one in regions], bool)
        if (
            (hits.sum(axis=0) != 1).any()
            or (hits.sum(axis=1) > 1).any()
            or (is_heavy & ~hits.any(axis=1)).any()
        ):
            wrong.append(one)
    assert not wrong


def test_an_icon_has_its_own_colours_inside_its_lines():
    carrot, mushroom = icon("🥕", color="blue"), icon("🍄", color="blue")
    assert (hue_at(carrot, 0.8, 0.18), hue_at(carrot, 0.45, 0.5)) == ("g", "r")
    assert chroma(mushroom)[int(0.8 * len(mushroom)), mushroom.shape[1] // 2] < 60, "a pale stalk"
    assert (mushroom[..., 0] - mushroom[..., 1] > 120).mean() > 0.05, "a red cap"
    for pixels in (carrot, mushroom):
        assert not ((chroma(pixels) > 30) & ~filled(lightest(pixels) < 150)).any()


def test_an_emoji_with_no_row_takes_a_tint_and_each_of_several_has_its_own_colours():
    assert "🎺" not in emoji.table()
    trumpet = icon("🎺", color="blue")
    tinted = trumpet[chroma(trumpet) > 30]
    assert len(tinted) and (tinted.argmax(axis=1) == 2).all()
    pair = icon("🍎🍏", color="blue")
    assert (hue_at(pair, 0.22, 0.65), hue_at(pair, 0.78, 0.65)) == ("r", "g")


def test_a_person_has_the_skin_tone_that_was_typed():
    faces = [icon(f"👧{tone}", color="blue") for tone in ("🏻", "🏽", "🏿")]
    light, medium, dark = (face[len(face) * 5 // 6, face.shape[1] // 2].sum() for face in faces)
    assert light > medium + 100 > dark + 200


@pytest.mark.parametrize("printing", [{}, {"color": "blue", "mono": True}], ids=str)
def test_without_colour_a_solid_emoji_is_there_to_be_coloured_in(printing):
    bear = icon("🐻", **printing)
    ink = lightest(bear) < 100
    assert chroma(bear).max() < 3 and ink.mean() < 0.25
    assert ndimage.label(~within(~ink, 5))[1] == 3, "only its eyes and nose are solid"


def test_a_book_holds_each_emoji_once_and_as_text():
    pdf = mazeprint.book(
        count=6, size=3, start_icon="🐰", finish_icon="🥕", color="teal"
    ).to_bytes()
    pages = reader(pdf).pages
    forms = {one.idnum for page in pages for one in page["/Resources"]["/XObject"].values()}
    assert len(forms) == 2 and "🐰" in texts(pdf)[1]
