from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

import mazeprint
from tests.ink import BLUE, check_ink


def test_a_pack_holds_the_book_and_every_maze_and_key_alone():
    book = mazeprint.book(count=2, level="2-3", wall_color=BLUE, dpi=90, seed=1)
    assert book.save("pack.zip") == [Path("pack.zip")]
    assert Path("pack.zip").read_bytes() == book.to_bytes("zip")
    pack = ZipFile("pack.zip")
    singles = {f"{f}/maze-00{n}{k}.{f}" for f in ("svg", "png") for n in "12" for k in ("", "-key")}
    assert set(pack.namelist()) == {"book.pdf"} | singles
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
