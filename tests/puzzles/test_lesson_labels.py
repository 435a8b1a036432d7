"""What a lesson's boxes show: mathematics, sentences, clocks and pictures, read from the page."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import mazeprint
from tests.ink import darkest, filled, raster, texts
from tests.pupil import FILES
from tests.puzzles.test_lesson_pages import characters, closed_shapes, point_sizes

QUESTIONS = (
    "What do we call the change in which a liquid is heated until it turns to a gas?",
    "Which organ of the human body pumps the blood around through arteries and veins?",
    "How do green plants make their own food from sunlight and water and the air?",
    "Which force pulls every object that has mass towards the centre of our planet?",
    "What happens to water vapour when it touches a cold window on a winter morning?",
    "Why does the Moon seem to change its shape over the course of about one month?",
)
ANSWERS = (
    "Evaporation from the surface",
    "The heart and its two chambers",
    "Photosynthesis in their leaves",
    "Gravity acting on its mass",
    "It condenses into tiny drops",
    "We see more of its sunlit side",
)
SENTENCES = dict(zip(QUESTIONS, ANSWERS, strict=True))


def as_file(rows):
    return "".join(f"{one}\t{other}\n" for one, other in rows).encode()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("landscape", [None, False])
def test_sentences_fit_at_nine_points_or_more(paper, landscape):
    page = {"paper": paper, "landscape": landscape}
    maze = mazeprint.generate(lesson_file=as_file(SENTENCES.items()), seed=1, **page)
    pdf = mazeprint.worksheet(maze, footer=False, color="blue", title="", **page).to_bytes()
    assert min(point_sizes(pdf)) >= 9
    inside = {text for text, *_ in closed_shapes(pdf)}
    assert inside == {text.replace(" ", "") for pair in SENTENCES.items() for text in pair}


def test_a_sheet_of_sentences_is_turned_also_when_it_is_made_from_its_id():
    file = as_file(SENTENCES.items())
    id = mazeprint.generate(lesson_file=file, seed=1).id
    height, width, _ = raster(
        mazeprint.worksheet(mazeprint.generate(id=id, lesson_file=file)).to_bytes(), 0, 20
    ).shape
    assert width > height


def first_label(typed):
    """The characters in a box that holds this, each with its place, and the page's ink."""
    file = as_file([(typed, "A"), *((f"Q{letter}", letter) for letter in "BCDEF")])
    maze = mazeprint.generate(lesson_file=b"question\tanswer\n" + file, seed=1)
    assert typed in maze.labels  # JSON has it as it was typed
    pdf = mazeprint.worksheet(maze, color="blue", title="").to_bytes()
    place = next(
        place for text, _, _, place, _ in closed_shapes(pdf) if len(text) > 1 and text[0] != "Q"
    )
    rows, cols = (range(side.start // 3, side.stop // 3) for side in place)
    found = [(text, x, y) for text, (x, y) in characters(pdf) if int(x) in cols and int(y) in rows]
    return found, darkest(raster(pdf, 0, 288)) < 100


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("7 - 3 x 2", "7−3×2"),
        ("-5*4", "−5×4"),
        ("12-5", "12−5"),
        ("3x-4 >= 2", "3x−4≥2"),
        *(
            (text, text.replace(" ", ""))
            for text in ("3/4/2026", "and/or", "1939-45", "2026-03-04")
        ),
        *((text, text.replace(" ", "")) for text in ("km/h", "4-8", "x-ray", "1914/15", "03/04")),
    ],
)
def test_signs_are_true_and_the_rest_stays_as_typed(typed, shown):
    found, _ = first_label(typed)
    assert "".join(text for text, *_ in found) == shown and np.ptp([y for *_, y in found]) < 9


def test_a_mixed_number_is_stacked_over_a_bar():
    found, ink = first_label("1 3/4")
    (_, left, middle), (_, x, top), (_, under_x, bottom) = found
    assert [text for text, *_ in found] == ["1", "3", "4"] and left < x == pytest.approx(
        under_x, abs=1
    )
    assert top + 5 < middle < bottom - 5
    between = ink[
        round(4 * middle) - 8 : round(4 * middle) + 8, round(4 * x) - 16 : round(4 * x) + 16
    ]
    assert between.all(axis=1).any()


def test_a_power_is_raised():
    (base, _, low), (power, _, high) = first_label("2^3")[0]
    assert (base, power) == ("2", "3") and high < low - 3


def test_an_equation_is_not_broken():
    found, _ = first_label("Solve this: 2 + 3 + 4 = y")
    assert (
        np.ptp([y for text, _, y in found if text in "234"])
        < 1
        < np.ptp([y for *_, y in found]) - 8
    )


@pytest.mark.parametrize(
    ("lesson", "lang", "form"),
    [
        ("decimals", "de", r"\d,\d"),
        ("percent", "fr", r"\d% de \d"),
        ("percent", "ja", r"\d ?の ?\d+%"),
    ],
)
def test_built_in_sums_follow_the_language(lesson, lang, form):
    maze = mazeprint.generate(lesson=lesson, level=2, seed=1)
    page = texts(mazeprint.worksheet(maze, lang=lang).to_bytes())[0]
    assert len(re.findall(form, page)) >= 12 and not re.search(r"\d\.\d| of ", page)


def clocks_on(pdf):
    """The time on each, in reading order, by the two directions in which ink leads from its hub."""
    ink = darkest(raster(pdf, 0, 200)) < 128
    parts, _ = ndimage.label(ink)
    rims = []
    for number, place in enumerate(ndimage.find_objects(parts), 1):
        height, width = (own := parts[place] == number).shape
        if width > 150 and abs(height - width) < 3 and 0.75 < filled(own).mean() < 0.82:
            rims.append((place[0].start + height / 2, place[1].start + width / 2, width / 2))
    for y, x, radius in sorted(rims, key=lambda rim: (round(rim[0] / 50), rim[1])):
        turns = np.arange(1440) / 1440

        def ink_at(reach, x=x, y=y, radius=radius, turns=turns):
            points = x + 1j * y + reach * radius * np.exp(2j * np.pi * (turns - 0.25))
            return parts[points.imag.astype(int), points.real.astype(int)] == parts[int(y), int(x)]

        def direction(has_ink, turns=turns):
            return np.angle(np.exp(2j * np.pi * turns[has_ink]).sum()) / 2 / np.pi % 1

        minute = direction(ink_at(0.56))
        apart = abs((turns - minute + 0.5) % 1 - 0.5) > 0.02
        hour = direction(ink_at(0.38) & apart) if (ink_at(0.38) & apart).any() else minute
        minutes = round(60 * minute) % 60
        yield f"{round(12 * hour - minutes / 60) % 12 or 12}:{minutes:02}"


@pytest.mark.parametrize("level", [3, 7, 10])
def test_the_clocks_show_their_times(level):
    maze = mazeprint.generate(lesson="time", level=level, seed=level)
    pdf = mazeprint.worksheet(maze, paper="a4").to_bytes()
    assert list(clocks_on(pdf)) == maze.labels
    assert len(re.findall(r"\d:\d\d", texts(pdf)[0])) == len(maze.answers) + 1  # on arrows alone


def test_small_keys_keep_their_clocks_and_times():
    *_, keys = pages = texts(mazeprint.book(lesson="time", count=4, level=6, seed=1).to_bytes())
    assert len(pages) == 6 and len(re.findall(r"\d:\d\d", keys)) > 4 * 24


def test_a_cell_may_name_a_picture():
    colours = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
    colours |= {"cyan": (0, 255, 255), "magenta": (255, 0, 255), "yellow": (255, 255, 0)}
    Path("list/art").mkdir(parents=True)
    for name, colour in colours.items():
        Image.new("RGB", (40, 30), colour).save(f"list/art/{name}.png")
    Path("list/a.csv").write_bytes(as_file((f"art/{name}.png", name) for name in colours))
    maze = mazeprint.generate(lesson_file="list/a.csv", seed=1)
    sheet = mazeprint.worksheet(maze)
    page, seen = raster(sheet.to_bytes(), 0, 40)[..., :3], []
    for name, colour in colours.items():
        for rows, cols in ndimage.find_objects(ndimage.label((page == colour).all(axis=2))[0]):
            seen.append((round(rows.start / 10), cols.start, f"art/{name}.png"))
    assert [name for *_, name in sorted(seen)] == maze.labels and ".png" not in "".join(
        texts(sheet.to_bytes())
    )
    for document in (sheet, mazeprint.book(lesson_file="list/a.csv", count=1)):
        with pytest.raises(mazeprint.InputError, match="is one of the inputs"):
            document.save("list/art/red.png", format="pdf")
    with pytest.raises(mazeprint.InputError, match="must be a file in a folder"):
        mazeprint.generate(lesson_file=Path("list/a.csv").read_bytes())


def test_a_sheet_of_board_0_keeps_its_file_names_and_still_fits_in_large_print():
    rows = "".join(f"a{n}.png,image,sound\n" for n in range(12))
    file = f"question,right,wrong\n{rows}".encode()
    maze = mazeprint.generate(id="29TG-34B2-FY56-RJER-A3JT", lesson_file=file)
    pdf = mazeprint.worksheet(maze, large_print=True).to_bytes()
    assert "a11.png" in texts(pdf)[0] and min(point_sizes(pdf)) >= 18


def test_the_key_of_a_spelling_list_shows_its_words():
    maze = mazeprint.generate(lesson_file=FILES["words"].encode(), seed=1)
    pdf = mazeprint.worksheet(maze, color="blue", title="").to_bytes()
    key = raster(pdf, 1, 216)[..., 1]
    boxes = sorted(
        closed_shapes(pdf), key=lambda box: (round(box[3][0].start / 30), box[3][1].start)
    )
    shades = [int(np.median(key[boxes[cell][3]])) for cell in maze.route]
    assert np.flatnonzero(np.diff(shades)).tolist() == [len("because") - 1, len("becausedon't") - 1]
    assert "because, don't, well-known" in texts(pdf)[1].rpartition("Finish")[2]


def test_twenty_words_are_all_in_the_instructions_at_full_size():
    words = [first + rest for first in "bcfhm" for rest in ("alling", "orning", "lister", "ounded")]
    pdf = mazeprint.worksheet(
        mazeprint.generate(lesson=f"spell:{','.join(words)}", seed=1), footer=False
    ).to_bytes()
    assert ", ".join(words) in texts(pdf)[0] and min(point_sizes(pdf)) >= 9


def test_a_rule_of_ones_own_needs_its_wrong_items():
    rule = {"instructions": "Follow the words that start with b."}
    maze = mazeprint.generate(lesson="find:bear,banana,bus", seed=1)
    for make in (
        lambda: mazeprint.worksheet(maze, **rule),
        lambda: mazeprint.book(lesson="find:bear,bus", **rule),
    ):
        with pytest.raises(mazeprint.InputError, match="list some that are wrong"):
            make()
    assert mazeprint.worksheet(maze, instructions="Find bus, Bear and banana.")
    assert mazeprint.worksheet(mazeprint.generate(lesson="find:bear,bus wrong:cat,dog"), **rule)
    assert mazeprint.worksheet(mazeprint.generate(lesson="find:b,B"), instructions="Colour them.")
    # A stored book still opens. Its pages show the very items.
    Path("b.toml").write_text(
        f'lesson = "find:bear,bus"\ncount = 1\ninstructions = "{rule["instructions"]}"'
    )
    book = mazeprint.book("b.toml")
    assert "start with b. Follow the boxes that show “bear / bus”" in texts(book.to_bytes())[1]
    assert any("list some that are wrong" in note for note in book.notes)
