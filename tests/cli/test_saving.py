"""Whatever goes wrong, the old files stay whole and nothing is left behind."""

import errno
import os
import signal
from pathlib import Path

import pytest

import mazeprint
from tests.cli.test_commands import posix
from tests.pictures import ring_picture

SHEET = mazeprint.worksheet(mazeprint.generate(size=4, seed=1), paper="a4")
STOPS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
CAIRO_GLYPH = "render.pdf import with_cairo as owner; name = '_fill'"


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


def files_of_at_most(size):
    import resource

    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1"},
    }


@posix
@pytest.mark.parametrize("how", STOPS)
def test_an_interrupted_run_leaves_the_old_file(run, how):
    Path("b.pdf").write_text("earlier")
    script = f"""
import os, signal
from mazeprint.cli import main
from mazeprint.layout.book.plan import BookPlan
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
page = BookPlan.page
def interrupted(plan, number):
    if number == 3:
        assert len(os.listdir()) == 2, "no draft has been started"
        os.kill(os.getpid(), {int(how)})
    return page(plan, number)
BookPlan.page = interrupted
main()
"""
    run("book", "--count", 4, "--workers", 1, "-o", "b.pdf", script=script, status=128 + how)
    assert (os.listdir(), Path("b.pdf").read_text()) == (["b.pdf"], "earlier")


@posix
@pytest.mark.parametrize("how", STOPS)
@pytest.mark.parametrize(
    "callback", ["frozen.silhouettes.fonts import _Pen as owner; name = 'qCurveTo'", CAIRO_GLYPH]
)
def test_an_interruption_in_the_middle_of_a_glyph_is_not_swallowed(run, request, how, callback):
    if callback == CAIRO_GLYPH:
        request.getfixturevalue("cairo")
    Path("m.pdf").write_text("earlier")
    script = f"""
import itertools, os, signal
from mazeprint.cli import main
from mazeprint.{callback}
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
real, calls = getattr(owner, name), itertools.count()
def interrupted(*given):
    if next(calls) == 20:
        os.kill(os.getpid(), {int(how)})
    return real(*given)
setattr(owner, name, interrupted)
main()
"""
    run("make", "--size", 4, "-o", "m.pdf", script=script, status=128 + how)
    assert folder() == {"m.pdf": "earlier"}


@posix
@pytest.mark.parametrize(
    ("name", "size"), [("m.pdf", 4000), ("m.svg", 4000), ("m.pdf", 20_480), ("m.png", 10_240)]
)
def test_a_full_disk_leaves_the_old_file(run, name, size):
    Path(name).write_text("earlier")
    done = run("make", "--size", 4, "-o", name, status=1, **files_of_at_most(size))
    assert "cannot write" in done.err
    assert folder() == {name: "earlier"}


@posix
def test_a_full_disk_behind_standard_output_is_a_failure(run):
    script = "import os; from mazeprint.cli import main; os.dup2(os.open('m', 65), 1); main()"
    run("make", "-o", "-", "--format", "svg", script=script, status=1, **files_of_at_most(4000))


def refuse_renames_to(name, error, monkeypatch):
    def replace(draft, target, real=Path.replace):
        if target.name == name:
            raise error
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("before", [{"m.svg": "old", "m-key.svg": "old key"}, {"m-key.svg": "key"}])
def test_a_key_held_by_a_viewer_leaves_its_puzzle_as_it_was(monkeypatch, before):
    for name, text in before.items():
        Path(name).write_text(text)
    refuse_renames_to("m-key.svg", PermissionError(errno.EACCES, "Access is denied"), monkeypatch)
    with pytest.raises(mazeprint.MazeprintError, match=r"m-key\.svg.*close it"):
        SHEET.save("m.svg")
    assert folder() == before


def test_an_interruption_between_two_renames_is_undone(monkeypatch):
    Path("m.svg").write_text("old")
    refuse_renames_to("m-key.svg", KeyboardInterrupt(), monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        SHEET.save("m.svg")
    assert folder() == {"m.svg": "old"}


def test_replacing_two_files_leaves_no_backup():
    for _ in range(2):
        SHEET.save("m.svg")
    assert folder().keys() == {"m.svg", "m-key.svg"}


@posix
@pytest.mark.parametrize("arguments", ["make -o loop.pdf", "book --save-plan loop.pdf -o b.pdf"])
def test_a_loop_of_links_is_refused(cli, arguments):
    Path("loop.pdf").symlink_to("loop.pdf")
    assert "cannot write loop.pdf" in cli(*arguments.split(), status=2).err


def test_a_read_only_folder_is_reported_by_the_name_asked_for(monkeypatch):
    def read_only(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    with monkeypatch.context() as disk, pytest.raises(mazeprint.MazeprintError) as failure:
        disk.setattr(Path, "open", read_only)
        disk.setattr(Path, "unlink", read_only)
        SHEET.save("m.svg")
    assert str(failure.value) == "cannot write m.svg: Read-only file system"


def test_a_plan_names_a_file_on_another_drive_in_full(monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    Path("ring.png").write_bytes(ring_picture("solid"))
    with monkeypatch.context() as windows:
        windows.setattr(os.path, "relpath", across_drives)
        book = mazeprint.book(count=1, shape_file="ring.png", save_plan="plan.toml")
    assert book.to_bytes() == mazeprint.book("plan.toml").to_bytes()
    assert Path("ring.png").absolute().as_posix() in Path("plan.toml").read_text()


def test_a_title_is_not_expanded_on_windows(run):
    script = (
        "import os, types, typer.core, mazeprint.cli as cli\n"
        "typer.core.os = cli.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'})\n"
        "cli.main()"
    )
    Path("a-file").touch()
    home = os.environ | {"HOME": os.getcwd(), "USERPROFILE": os.getcwd()}
    run("make", "--title", "$HOME", "--instructions", "*", "-o", "~/m.svg", script=script, env=home)
    assert all(f'aria-label="{text}"' in Path("m.svg").read_text() for text in ("$HOME", "*"))


def test_the_pages_that_a_longer_book_left_are_named(cli):
    def saved(count):
        book = mazeprint.book(count=count, level=1, seed=1, key="none")
        book.save("a [1].svg")
        return " ".join(book.notes)

    Path("a [1]-old-009.svg").touch()
    assert "earlier" not in saved(4) + saved(4)
    assert "file a [1]-005.svg is left from an earlier run" in saved(3)
    said = cli("book", "--count", 1, "--level", 1, "--key", "none", "-o", "a [1].svg").err
    assert "a [1]-003.svg and 2 more, up to a [1]-005.svg, are left" in said
    assert Path("a [1]-005.svg").exists()


def test_the_key_of_an_earlier_maze_is_named():
    mazeprint.worksheet(mazeprint.generate(size=3, seed=1)).save("a.svg")
    (sheet := mazeprint.worksheet(mazeprint.generate(size=3, seed=2), key="none")).save("a.svg")
    assert sheet.notes == ("the file a-key.svg is left from an earlier run; delete it",)
