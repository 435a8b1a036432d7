"""A cache of the measures of recent books' mazes, which the workers share through the server.

With it, drawing one page of a plan makes only that page's mazes. It holds no text, name or
picture, and is never written to a disk.
"""

import hmac
import pickle
import secrets
from functools import partial
from threading import Lock

from mazeprint.books.measures import Measures
from mazeprint.workers import in_parent

_MOST_MAZES = 20_000  # about 15 MB

# These live in the server. A key holds a hash of a child's name, which unsalted is easily guessed.
_salt = secrets.token_bytes()
_entries: dict[bytes, bytes] = {}  # the oldest first
_lock = Lock()


class SharedCache:
    """A worker's view of the cache, as a `MeasuresCache`."""

    def get(self, key: str) -> Measures | None:
        pickled = in_parent(partial(_load, key))
        return pickle.loads(pickled) if pickled else None

    def __setitem__(self, key: str, measures: Measures) -> None:
        in_parent(partial(_store, key, pickle.dumps(measures)))


def _salted(key: str) -> bytes:
    return hmac.digest(_salt, key.encode(), "sha256")


def _load(key: str) -> bytes | None:
    return _entries.get(_salted(key))


def _store(key: str, pickled: bytes) -> None:
    with _lock:
        _entries.pop(salted := _salted(key), None)
        _entries[salted] = pickled
        if len(_entries) > _MOST_MAZES:
            del _entries[next(iter(_entries))]
