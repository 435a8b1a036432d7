"""The IDs of lessons that were read from workbooks. Only add to them."""

from io import BytesIO

import pytest
from openpyxl import Workbook

import mazeprint
from tests.readers.school import COPIES, HERE
from tests.readers.test_workbooks import REGIONAL

SUMS = [[f"{n} x $5", 5 * n, n + 0.5] for n in range(1, 13)]


def quiz(rows):
    book = Workbook()
    for row in [["question", "right", "wrong"], *rows]:
        book.active.append(row)
    for cell in book.active["B"]:
        if cell.data_type == "e":
            cell.data_type = "s"  # as if typed after an apostrophe
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("suffix", COPIES)
def test_the_text_of_every_format(suffix):
    maze = mazeprint.generate(
        id="2G0R-DMYJ-4B3T-004A-X1R3", lesson_file=HERE / f"school.{suffix}", sheet="Formats"
    )
    assert "H₂O" in maze.labels


@pytest.mark.parametrize(
    ("id", "label"),
    [
        ("27CM-2FBY-BY4R-667Z-A3N8", "4 Mar 2026"),
        ("2FKK-Y04R-BJ39-QANX-N1N8", "04/03/2026"),
        ("2S3M-MR4R-BJ39-QANX-N1XK", "1.234,50"),
        ("2CS0-TR4R-BJ39-QANX-N1GB", "1 234,50"),
        ("22VT-E84R-BJ39-QANX-N1A3", "1.234,50"),
        ("2WRK-FG4R-BJ39-QANX-N137", "2026/3/4"),
    ],
)
def test_the_text_of_every_region(id, label):
    assert label in mazeprint.generate(id=id, lesson_file=REGIONAL).labels


@pytest.mark.parametrize(
    ("id", "rows", "answer"),
    [
        ("23KT-VF2T-NTTD-Y8EA-9106", SUMS, "1.5"),
        ("23P0-B87M-G681-7DM5-51YS", [["Total", 390, 84], *SUMS[1:]], "390"),
        ("2V63-WQ2T-NTTD-Y8EA-91E3", [["1 / 0", "#DIV/0!", "True"], *SUMS[1:]], "#DIV/0!"),
    ],
    ids=["money, without its format", "a total, moved up", "an error, as text"],
)
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_sheet_from_a_misread_file_gets_its_key_as_the_changelog_says(id, rows, answer, lang):
    maze = mazeprint.generate(id=id, lesson_file=quiz(rows), lang=lang)
    assert answer in [text for *_, text in maze.answers]
