import pytest


@pytest.fixture
def unseen_tally(monkeypatch):
    """As in a picture of the maze alone, where only the things in it show its rule."""
    monkeypatch.setattr("mazeprint.puzzles.collect.pictured.shows_rule", lambda picture: False)
