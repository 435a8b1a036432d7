"""Every error and note has a code, its values, and one English sentence."""

import ast
import pickle
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import numpy as np
import pytest

import mazeprint
from mazeprint import messages
from mazeprint.errors import InputError, located
from mazeprint.messages import Message, sentences

PACKAGE = Path(mazeprint.__file__).parent
SOURCES = {file: ast.parse(file.read_text("utf-8")) for file in PACKAGE.rglob("*.py")}
NODES = [(file, node) for file, tree in SOURCES.items() for node in ast.walk(tree)]
CLASSES = [node for _, node in NODES if isinstance(node, ast.ClassDef)]
OURS = {"Message", *(one.name for one in CLASSES if one.name.endswith("Error"))}


def codes_in(argument):
    """Those that a call's first argument may be, if it spells them out."""
    if isinstance(argument, ast.IfExp):
        return codes_in(argument.body) + codes_in(argument.orelse)
    return [argument.value] if isinstance(argument, ast.Constant) else []


def calls():
    for file, node in NODES:
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in OURS and node.args:
            yield f"{file.relative_to(PACKAGE)}:{node.lineno}", node


def test_each_call_gives_the_values_that_its_sentence_names():
    wrong = []
    for place, call in calls():
        given = {keyword.arg for keyword in call.keywords}
        for code in codes_in(call.args[0]):
            if not isinstance(code, str):
                continue
            named = {name for _, name, _, _ in Formatter().parse(sentences()[code]) if name}
            if named != given and not (None in given and given - {None} <= named):
                wrong.append((place, code, named ^ given))
    assert not wrong


def test_every_sentence_is_used():
    texts = {node.value for _, node in NODES if isinstance(node, ast.Constant)}
    assert not sentences().keys() - texts


def test_a_code_has_one_sentence_and_a_sentence_one_code():
    files = [*PACKAGE.glob("data/messages/*.toml"), *PACKAGE.glob("puzzles/*/messages.toml")]
    rows = [row for file in files for row in tomllib.loads(file.read_text("utf-8")).items()]
    for column in zip(*rows, strict=True):
        assert not [text for text, count in Counter(column).items() if count > 1]
    assert all(re.fullmatch("[a-z][a-z0-9_]*", code) for code, _ in rows)


@pytest.fixture
def sample(monkeypatch):
    table = {
        "all": "{text:quoted} in {option:flag}: {rows:row|rows} {rows:and} of {count:,}",
        "row": "row {number}",
        "file": "{path}",
    }
    monkeypatch.setattr(messages, "sentences", lambda: table)
    return Message("all", text="x" * 99, option="wall_width", rows=[1, 2, 3], count=np.int64(5000))


def test_a_message_is_its_sentence_and_holds_no_more_than_that_shows(sample):
    cut = "x" * 40 + "…"
    assert sample == f"'{cut}' in --wall-width: rows 1, 2 and 3 of 5,000"
    assert sample.values == {"text": cut, "option": "wall_width", "rows": (1, 2, 3), "count": 5000}
    assert type(sample.values["count"]) is int
    assert Message("all", text="", option="o", rows=[7], count=1) == "'' in --o: row 7 of 1"


def test_a_program_can_raise_our_errors_with_a_sentence_of_its_own():
    error = pickle.loads(pickle.dumps(InputError("too {hard}", "level")))
    assert (str(error), error.code) == ("level: too {hard}", "callers_error")


def test_a_list_of_messages_stays_flat():
    places = [Message("position", row=row, col=0) for row in range(3)]
    listed = Message("all_of", items=places)
    assert listed == "0,0 and 1,0 and 2,0"
    assert [place.values["row"] for place in listed.values["items"]] == [0, 1, 2]


def test_an_error_keeps_its_code_through_places_hints_and_pickling(sample):
    row, file = Message("row", number=4), Message("file", path=Path("secret/a.csv"))
    with pytest.raises(InputError) as caught, located(file):
        raise InputError(sample.at(row), "names").with_hint(row)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == f"{Path('secret/a.csv')}: names: row 4: {sample} (row 4)"
    assert (error.code, error.field, error.cause.values) == ("all", "names", sample.values)
    assert row.at(file).with_texts(lambda text: Path(text).name) == "a.csv: row 4"
