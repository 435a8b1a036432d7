"""The measures of the mazes in recent books, which the workers share.

With them a page of a plan costs only its own mazes. They hold no text, name or picture.
"""

import pickle
import sqlite3
from pathlib import Path

from mazeprint.jobs.book.measures import Measures

_MOST_MAZES = 20_000  # about 15 MB


class SharedShelf:
    def __init__(self, file: Path) -> None:
        self._store = sqlite3.connect(file, isolation_level=None)
        self._store.executescript(
            "PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS mazes (label TEXT PRIMARY KEY, measures BLOB)"
        )

    def get(self, label: str) -> Measures | None:
        row = self._store.execute("SELECT measures FROM mazes WHERE label = ?", [label]).fetchone()
        return pickle.loads(row[0]) if row else None

    def __setitem__(self, label: str, measures: Measures) -> None:
        row = (label, pickle.dumps(measures))
        newest = self._store.execute("REPLACE INTO mazes VALUES (?, ?)", row).lastrowid
        self._store.execute("DELETE FROM mazes WHERE rowid <= ? - ?", (newest, _MOST_MAZES))

    def close(self) -> None:
        self._store.close()
