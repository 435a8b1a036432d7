"""Notes and errors name their mazes, and their advice works when it is followed."""

import re

import pytest

import mazeprint
from tests.ink import ID, texts
from tests.listings import listing

KDP = {"binding": "kdp", "paper": "6x9in", "seed": 1}


def key_pages(book):
    return len({maze["key_page"] for maze in listing(book)["mazes"]})


def test_keys_per_page_is_obeyed_with_a_note():
    book = mazeprint.book(count=9, size=80, keys_per_page=9, seed=1)
    assert key_pages(book) == 1
    (note,) = book.notes
    assert "mazes 1 to 9 are hard to read" in note
    assert not mazeprint.book(count=9, size=10, keys_per_page=9, seed=1).notes


@pytest.mark.parametrize(
    ("options", "pages", "note"),
    [
        ({"count": 24, "size": 36, "keys_per_page": 4}, 6, "hard to read"),
        ({"count": 24, "size": 40, "keys_per_page": 9}, 3, "hard to read"),
        ({"count": 12, "size": 45, "keys_per_page": 4}, 12, "fewer than 4.*page count"),
    ],
)
def test_keys_per_page_is_obeyed_as_far_as_kdp_allows(options, pages, note):
    book = mazeprint.book(**KDP, **options)
    assert key_pages(book) == pages
    assert re.search(note, book.notes[0])
    assert book.to_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("per_page", [1, 4])
@pytest.mark.parametrize("key", ["page", "file"])
def test_no_footer_leaves_no_id_and_no_word_of_the_keys(per_page, key):
    book = mazeprint.book(names=["Ann", "Bo"], level=1, footer=False, per_page=per_page, key=key)
    pages = [page for file in book.save("b.pdf") for page in texts(file)]
    assert not ID.findall("".join(pages))
    assert "Answer" not in "".join(pages[:-1]) and "Ann" in pages[-1]


@pytest.mark.parametrize("more", [{}, {"per_page": 2}])
def test_an_error_names_its_maze_and_child(more):
    with pytest.raises(mazeprint.InputError, match=r"^maze 2 for Bo \U00013000: no font"):
        mazeprint.book(names=[{"name": "Ann"}, {"name": "Bo \U00013000"}], **more).to_bytes()
    with pytest.raises(mazeprint.InputError, match=r"^maze 2 for Bo: wall_width: it would fill"):
        names = [{"name": "Ann", "level": 1}, {"name": "Bo", "level": 10}]
        mazeprint.book(names=names, wall_width="4mm", **more).to_bytes()


def test_missed_levels_are_one_note_that_names_the_mazes():
    book = mazeprint.book(count=8, level="1-4", shape_text="Ann", seed=1)
    (note,) = book.notes
    level = listing(book)["mazes"][0]["stats"]["level"]
    assert re.search(rf"too few cells.*: mazes? 1\b[^;]* at level {level} in place of", note)
    names = [{"name": "Ann", "level": 2}, {"name": "Bo", "level": 10}]
    easy = mazeprint.book(names=names, loops=100, algorithm="prim", seed=1)
    assert "maze 2 for Bo at level" in easy.notes[-1]


def followed(options, advice):
    if paper := re.search(r"--paper (\S+)", advice):
        return options | {"paper": paper[1]}
    cures = {"leave out --wall-width": {"wall_width": None}, "one to a page": {"per_page": 1}}
    (change,) = (change for words, change in cures.items() if words in advice)
    return options | change


@pytest.mark.parametrize(
    "options",
    [
        {"size": "122x140"},
        {"size": "100x182"},
        {"size": "100x170", "margin": "25mm", "start_icon": "🐭"},
        {"size": 130, "title": "A very long title " * 11, "landscape": True},
    ],
)
@pytest.mark.parametrize("job", ["sheet", "book", "folded"])
def test_the_paper_that_is_named_fits(job, options):
    def notes(size, **printing):
        if job == "sheet":
            return mazeprint.worksheet(mazeprint.generate(size=size, seed=1), **printing).notes
        folded = {"binding": "fold", "landscape": None} if job == "folded" else {}
        found = mazeprint.book(count=1, size=size, seed=1, **printing | folded).notes
        return [note for note in found if "pencil" in note]

    (warning,) = notes(**options)
    assert not notes(**followed(options, warning))


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"size": 9, "wall_width": "0.5pt"}, "leave out --wall-width"),
        ({"size": 70, "per_page": 4, "keys_per_page": 1}, "one to a page"),
        ({"size": 130}, "--paper"),
    ],
)
def test_the_cure_for_thin_lines_works(options, cure):
    options = {**KDP, "count": 20, **options}
    with pytest.raises(mazeprint.InputError, match=f"^mazes 1 to 20: .*0.75 pt; .*{cure}") as error:
        mazeprint.book(**options)
    assert mazeprint.book(**followed(options, str(error.value))).to_bytes()


def test_lines_that_nothing_can_thicken_need_fewer_cells():
    with pytest.raises(mazeprint.InputError, match=r"0.75 pt; [^-]*use fewer cells$"):
        mazeprint.book(**KDP, count=12, size=220)


def test_a_few_keys_alone_get_no_cover_advice():
    (note,) = mazeprint.book(**KDP, count=8, level=1, key="only").notes
    assert "no fewer than 24 pages" in note and "spine" not in note


@pytest.mark.parametrize("option", ["wall_color", "route_color"])
@pytest.mark.parametrize(("color", "warned"), [("white", 1), ("ivory", 1), ("gold", 0)])
def test_a_colour_that_will_not_show_gets_a_warning(option, color, warned):
    sheet = mazeprint.worksheet(mazeprint.generate(size=3), **{option: color})
    for document in (sheet, mazeprint.book(count=1, level=1, seed=1, **{option: color})):
        assert sum("hardly show" in note for note in document.notes) == warned


def test_a_file_name_given_as_text_is_pointed_out():
    assert "--shape-file" in mazeprint.generate(shape_text="a.png", seed=1).notes[-1]


def test_a_paperback_is_spread_out_to_reach_its_least_pages():
    sections = [{"count": 1, "size": 4, "per_page": 2}] * 18
    assert listing(mazeprint.book(section=sections, **KDP))["pages"] == 26
