"""An option that has no effect is said to have none."""

import pytest

import mazeprint


def notes_of_maze(**options):
    return mazeprint.generate(size=15, seed=1, **options).notes


def notes_of_sheet(**options):
    return mazeprint.worksheet(mazeprint.generate(size=5, seed=1), **options).notes


def notes_of_book(**options):
    return mazeprint.book(count=1, size=5, seed=1, **options).notes


@pytest.mark.parametrize(
    ("notes_of", "idle", "flag", "in_effect"),
    [
        (notes_of_maze, {"outline": "stepped"}, "--outline", {"shape": "heart"}),
        (notes_of_sheet, {"footer_text": "Ours", "bare": True}, "--footer-text", {"bare": False}),
        (
            notes_of_book,
            {"footer_text": "Ours", "footer": False},
            "--footer-text",
            {"footer": True},
        ),
        (notes_of_book, {"cover_color": "navy"}, "--cover-color", {"cover_color": None}),
        (notes_of_maze, {"encoding": "cp1251"}, "--encoding", {"encoding": None}),
    ],
)
def test_it_gets_a_note(notes_of, idle, flag, in_effect):
    (note,) = notes_of(**idle)
    assert note.startswith(flag)
    assert not [note for note in notes_of(**idle | in_effect) if flag in note]


def test_only_a_png_is_transparent(cli):
    assert "no effect on this PDF" in cli("make", "--size", 3, "--transparent").err


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seed": 5}, "these are the mazes of p.toml, whatever the seed"),
        ({"theme": "space"}, "whatever is set for theme"),
        ({"reroll": 1}, "p.toml still has the old mazes"),
        ({"copyright": r"Mine\nISBN"}, r"\n in --copyright is printed as it stands"),
    ],
)
def test_what_a_plan_does_not_do(change, said):
    mazeprint.book(count=2, size=5, save_plan="p.toml").to_bytes("json")
    assert not mazeprint.book("p.toml").notes
    (note,) = mazeprint.book("p.toml", **change).notes
    assert said in note


def test_a_note_that_starts_with_a_files_name_keeps_its_case(cli):
    cli("book", "--count", 2, "--size", 5, "--save-plan", "p.toml")
    assert "p.toml still has" in cli("book", "p.toml", "--reroll", 1).err


def test_a_long_word_is_told_how_to_print_larger():
    def advised(text):
        notes = mazeprint.generate(shape_text=text, level=5, seed=1).notes
        return any("two lines" in note for note in notes)

    assert advised("Christopher") and not advised("Chris-topher")


def test_a_plan_is_not_warned_of_what_it_was_made_with():
    mazeprint.book(count=1, level=1, grid="hex", save_plan="plan.toml").to_bytes("json")
    assert mazeprint.book("plan.toml", level=1, grid="HEX").notes == ()
    assert mazeprint.book("plan.toml", level=2, grid="hex").notes[0].endswith("is set for level")
