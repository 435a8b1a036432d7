import json
from pathlib import Path

import pytest

import mazeprint
from tests.limits import memory_cap

BOOK = """title = "Été"
size = "4x5"
count = 1
seed = 3

[[section]]
title = "One"

[[section]]
title = "Two"
level = 2
grid = "hex"
"""


def mazes(content, **flags):
    Path("b.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return json.loads(mazeprint.book("b.toml", **flags).to_bytes("json"))["mazes"]


def test_nearer_settings_win():
    one, two = mazes(BOOK)
    assert (len(one["cells"]), two["stats"]["level"]) == (20, 2)
    one, two = mazes(BOOK, level=4, grid="triangle")
    assert [(m["stats"]["level"], m["grid"]) for m in (one, two)] == [(4, "triangle"), (2, "hex")]


@pytest.mark.parametrize(
    "content",
    [
        BOOK.encode("utf-8-sig"),
        BOOK.encode("utf-16"),
        BOOK.replace("\n", "\r\n").encode("cp1252"),
        BOOK.replace("grid", "Grid").replace("hex", "HEX"),
    ],
    ids=range(4),
)
def test_however_it_was_saved(content):
    assert mazes(content) == mazes(BOOK)
    assert 'aria-label="Été"' in mazeprint.book("b.toml")._repr_svg_()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (("grid", "gird"), r"b\.toml, section 2 \('Two'\): gird: .*Did you mean grid\?"),
        (('"hex"', '"hexx"'), r"section 2 \('Two'\): grid: .*Did you mean hex\?"),
        (("seed", "sead"), r"b\.toml: sead: .*Did you mean seed\?"),
        (("[[section]]", "[[sections]]"), r"Did you mean section\?"),
        (("level = 2", 'paper = "a5"'), "section 2.*paper: is for the whole book"),
        (("level = 2", "level = 2-8"), "not valid TOML.*line 11"),
        (("level = 2", 'algorithm = "division-classic"'), "section 2.*algorithm"),
        (("level = 2", 'ids = ["1234"]'), "section 2.*4 characters"),
        (("seed = 3", "format = 2"), "newer"),
    ],
)
def test_a_mistake_is_placed_and_spelled_out(mistake, message):
    with pytest.raises(mazeprint.InputError, match=message):
        mazes(BOOK.replace(*mistake))


def test_paths_are_relative_to_the_file():
    Path("school").mkdir()
    Path("school/class.txt").write_text("Ann\nBo\n")
    Path("school/b.toml").write_text('names = "class.txt"\nlevel = 1')
    assert mazeprint.book("school/b.toml").save() == [Path("school/b.pdf")]


@pytest.mark.parametrize("mark", ["\u2028", "\u2029", "\x85"])
def test_a_unicode_line_break_may_stand_in_a_string(mark):
    assert mazes(BOOK.replace("One", f"One{mark}more"))[0]["section"] == "One more"


def test_a_guessed_encoding_is_shown():
    Path("b.toml").write_bytes(BOOK.replace("Été", "Łódź").encode("cp1250"))
    assert "if '£ódŸ' is misspelled" in mazeprint.book("b.toml").notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a." * 20_000 + "a = 1", "a key has over 8 parts"),
        ("[" + "'a' . \"#\"." * 10_000 + "a]", "a key has over 8 parts"),
        ("a = '''\n\"'''\nb = {" + "a." * 20_000 + "a = 1}", "a key has over 8 parts"),
        ("".join(f"[k{n}.a.a.a.a.a.a]\n" for n in range(40_000)), "limit of 300,000 lines"),
        ("seed = " + "9" * 5000, "thousands of digits"),
        ("[[section]]\ntitle = 0x" + "f" * 5000, "title: is a number of over 100 digits"),
        ("output = 0x" + "f" * 5000, "output: is a number of over 100 digits"),
    ],
    ids=range(7),
)
def test_a_small_file_cannot_ask_for_much(content, cause, run):
    Path("b.toml").write_text(content)
    assert cause in run("book", "b.toml", status=2, preexec_fn=memory_cap(200)).err


def test_dots_in_text_are_no_key():
    dotted = "A. B. C. D. E. F. G. H. I. J = 10"
    book = f'intro = """{dotted} "\n{dotted}""""  # {dotted}\n' + BOOK.replace("One", dotted)
    assert mazes(book)[0]["section"] == dotted


@pytest.mark.parametrize("number", [10**5000, "9" * 5000, "9" * 4000], ids=range(3))
@pytest.mark.parametrize("name", ["seed", "count", "reroll", "per_page"])
def test_a_huge_number_is_refused_by_its_option(name, number):
    with pytest.raises(mazeprint.InputError, match=f"^{name}: .{{9,99}}$"):
        mazeprint.book(**{name: number})


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('save_plan = "../notes.toml"', "save_plan: .* is outside"),
        ('save_plan = "link/notes.toml"', "save_plan: .* is outside"),
        ('save_plan = "HERE/notes.toml"', "save_plan: .* is outside"),
        ('save_plan = "notes.txt"', r"save_plan: .* must end in \.toml"),
        ('cover = "../notes.pdf"', "cover: .* is outside"),
        ('cover = "notes.txt"', r"cover: .* must end in \.pdf"),
        ('output = "../notes.pdf"', "output: .* is outside"),
        ('output = "link/notes.pdf"', "output: .* is outside"),
        ('output = "notes.txt"', r"output: .* must end in \.pdf"),
    ],
)
def test_a_book_file_writes_only_its_own_kind_of_file_in_its_own_folder(setting, cause):
    Path("book").mkdir()
    if "link" in setting:
        try:
            Path("book/link").symlink_to("..", target_is_directory=True)
        except OSError:
            pytest.skip("this user may not make links")
    others = [Path(name) for name in ("notes.toml", "notes.pdf", "book/notes.txt")]
    for other in others:
        other.write_text("mine")
    Path("book/b.toml").write_text(
        setting.replace("HERE", Path.cwd().as_posix()) + "\n" + BOOK, "utf-8"
    )
    with pytest.raises(mazeprint.InputError, match=cause):
        mazeprint.book("book/b.toml").save()
    assert [other.read_text() for other in others] == ["mine"] * 3
    assert not Path("book/b.pdf").exists()


def test_the_user_may_name_any_output_in_place_of_the_files():
    Path("book/plans").mkdir(parents=True)
    Path("book/b.toml").write_text('output = "../x.pdf"\nsave_plan = "../x.txt"\n' + BOOK, "utf-8")
    saved = mazeprint.book("book/b.toml", save_plan="plan.txt").save("b.pdf")
    assert saved == [Path("b.pdf"), Path("plan.txt")]
    Path("book/b.toml").write_text('save_plan = "plans/P.TOML"\n' + BOOK, "utf-8")
    assert mazeprint.book("book/b.toml").save() == [Path("book/b.pdf"), Path("book/plans/P.TOML")]
