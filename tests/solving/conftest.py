import pytest


@pytest.fixture
def unseen_legend(monkeypatch):
    """As in a picture of the maze alone, where only the things in it show its rule."""
    for kind in ("collect", "avoid"):
        monkeypatch.setattr(f"mazeprint.puzzles.{kind}.pictured.shows_rule", lambda picture: False)
