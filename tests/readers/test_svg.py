"""A user's SVG comes out as a browser draws it, or is refused."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazeprint
from tests.ink import enclosed, pieces

# Each is a square that a browser paints #00cc00.
GREENS = {
    "light-dark": '<rect {} style="fill: light-dark(#0c0, var(--dark, #111))"/>',
    "a variable": '<rect {} fill="var(--leaf)"/>',
    "a nearer variable": '<g style="--sky: var(--leaf)"><rect {} style="fill: var(--sky)"/></g>',
    "a fallback": '<rect {} style="fill: var(--none, #0c0)"/>',
    "no variable": '<g fill="#0c0"><rect {} fill="red" style="fill: var(--none)"/></g>',
    "a slip": '<rect {} fill="#0c0" style="fill: null"/>',
    "spaces": '<rect {} fill="hsl(120deg 100% 40% / 100%)"/>',
    "capitals": '<rect {} color="#0C0" fill="CurrentColor"/>',
    "a selector": '<g class="last"><g/><rect {} style="fill: red"/></g>',
    "a dead link": '<rect {} fill="#0c0" clip-path="url(#none)"/>',
}
SHEET = """<style>:root { --leaf: #0c0; --sky: blue } .last > :last-child { fill: #0c0 !important }
@media (prefers-color-scheme: dark) { rect { fill: black } }</style>"""


def own_page(body):
    """At ten pixels to the unit."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 60">{body}</svg>'
    Path("own.svg").write_text(svg, "utf-8")
    book = mazeprint.book(
        count=1, size=4, paper="4x6in", dpi=100, title_page=False, front="own.svg"
    )
    return np.array(Image.open(BytesIO(book.save("b.png")[0].read_bytes())).convert("RGB"))


def test_colours():
    boxes = (f'x="5" y="{5 * n}" width="4" height="4"' for n in range(len(GREENS)))
    page = own_page(SHEET + "".join(map(str.format, GREENS.values(), boxes)))
    found = {name: page[50 * n + 20, 70].tolist() for n, name in enumerate(GREENS)}
    assert found == {name: [0, 204, 0] for name in GREENS}


def test_text_in_other_scripts():
    """A missing letter would be a box: one piece round one space."""
    lines = (
        f'<text x="5" y="{y}" font-size="16">{text}</text>' for y, text in ((20, "三"), (50, "田"))
    )
    ink = own_page("".join(lines)).max(axis=2) < 128
    assert (pieces(ink[:300]), enclosed(ink[300:])) == (3, 4)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            '<rect width="9" height="9" fill="oklch(.7 .1 200)"/>',
            r"fill: oklch\(.7 .1 200\) cannot",
        ),
        ('<text y="20">Ꮳ</text>', "'Ꮳ' is in no font"),
        ('<text y="20">Hi हिन्दी</text>', "cannot share a line"),
        ("<foreignObject><p>Hello</p></foreignObject>", "text in HTML"),
        ('<use href="#a" style="--ink: red"/>', "CSS variable"),
    ],
    ids=["colour", "letter", "scripts", "html", "use"],
)
def test_what_would_look_wrong_is_refused(body, cause):
    with pytest.raises(mazeprint.InputError, match=f"front: own.svg: .*{cause}.*save it as PNG"):
        own_page(body)
