from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import mazeprint
from tests.ink import BLUE, check_ink, chroma, page_sizes_mm, raster, texts
from tests.listings import ids

A4, LETTER = (210, 297), (215.9, 279.4)
EDITIONS = {
    "book-a4.pdf": A4,
    "book-a4-bw.pdf": A4,
    "book-letter.pdf": LETTER,
    "book-letter-bw.pdf": LETTER,
}


def test_a_pack_holds_the_book_and_every_maze_and_key_alone():
    book = mazeprint.book(count=2, level="2-3", wall_color=BLUE, dpi=90, seed=1)
    assert book.save("pack.zip") == [Path("pack.zip")]
    assert Path("pack.zip").read_bytes() == book.to_bytes("zip")
    pack = ZipFile("pack.zip")
    singles = {f"{f}/maze-00{n}{k}.{f}" for f in ("svg", "png") for n in "12" for k in ("", "-key")}
    assert set(pack.namelist()) == {"book.pdf", "preview.png", *EDITIONS} | singles
    assert pack.read("book.pdf") == book.to_bytes()
    assert b'id="route"' in pack.read("svg/maze-002-key.svg")
    assert b'id="route"' not in pack.read("svg/maze-002.svg")
    pair = [Image.open(pack.open(f"png/maze-002{key}.png")) for key in ("", "-key")]
    assert all((np.array(picture)[..., 3] == 0).mean() > 0.7 for picture in pair)
    white = Image.new("RGBA", pair[0].size, "white")
    check_ink(*(np.array(Image.alpha_composite(white, picture))[..., :3] for picture in pair))


def test_a_pack_follows_the_place_of_the_keys():
    def names(key):
        book = mazeprint.book(count=1, level=1, key=key, dpi=10)
        return ZipFile(BytesIO(book.to_bytes("zip"))).namelist()

    assert "book-key.pdf" in names("file")
    assert not [name for name in names("none") if "key" in name]
    with pytest.raises(mazeprint.InputError, match="pack of a book"):
        mazeprint.worksheet(mazeprint.generate(size=2)).save("sheet.zip")


def test_a_pack_has_the_same_mazes_on_both_papers_in_colour_and_black_and_a_square_preview():
    Image.new("RGB", (40, 40), "magenta").save("hero.png")
    book = mazeprint.book(
        count=2, level=1, scene="sea", start_picture="hero.png", paper="a5", dpi=10, seed=1
    )
    pack = ZipFile(BytesIO(book.to_bytes("zip")))
    for name, paper in EDITIONS.items():
        pdf = pack.read(name)
        assert page_sizes_mm(pdf) == [pytest.approx(paper, abs=0.1)] * 4
        assert all(id in page for id, page in zip(ids(book), texts(pdf)[1:], strict=False))
        colours = {bool(chroma(raster(pdf, page, 30)).max() > 2) for page in range(4)}
        assert colours == {"bw" not in name}
    preview = Image.open(pack.open("preview.png")).convert("RGB")
    assert preview.size == (2000, 2000)
    _, heroes = ndimage.label(ndimage.binary_opening((np.array(preview) == (255, 0, 255)).all(2)))
    assert heroes == 4  # on both puzzles, and on their keys


def test_a_pack_says_which_editions_it_has_no_space_for():
    book = mazeprint.book(count=1, level=1, paper="a1", margin="120mm", mono=True, dpi=10)
    names = ZipFile(BytesIO(book.to_bytes("zip"))).namelist()
    assert [name for name in names if name.endswith(".pdf")] == ["book.pdf"]
    assert [note.code for note in book.notes].count("pack_lacks_edition") == 2
