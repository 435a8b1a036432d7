"""Reading the frozen tables."""

from pathlib import Path

from tests.frozen.formats import LOSSLESS, LOSSY
from tests.pictures import PICTURES
from tests.pupil import FILES


def rows_of(table):
    lines = (Path(__file__).parent / table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def given_again(description):
    """The text, picture or lesson that a row's ID holds only a fingerprint of."""
    readers = {
        "shape_text": lambda text: text.replace("_", " "),
        "shape_file": lambda name: (PICTURES | LOSSLESS | LOSSY)[name](),
        "lesson": str,
        "message": str,
        "lesson_file": lambda name: FILES[name].encode(),
    }
    options = (option.split("=") for option in description.split())
    return {name: readers[name](value) for name, value in options if name in readers}
