"""The measures of the mazes in recent books, which the workers share through the server.

With them a page of a plan costs only its own mazes. They hold no text, name or picture, and are
never written to a disk.
"""

import hmac
import pickle
import secrets
from functools import partial
from threading import Lock

from mazeprint.books.measures import Measures
from mazeprint.web.worker import in_server

_MOST_MAZES = 20_000  # about 15 MB

# In the server. A label has a hash of a child's name, which without a salt is easily guessed.
_salt = secrets.token_bytes()
_kept: dict[bytes, bytes] = {}  # the oldest first
_keeping = Lock()


class SharedCache:
    def get(self, label: str) -> Measures | None:
        pickled = in_server(partial(_find, label))
        return pickle.loads(pickled) if pickled else None

    def __setitem__(self, label: str, measures: Measures) -> None:
        in_server(partial(_keep, label, pickle.dumps(measures)))


def _salted(label: str) -> bytes:
    return hmac.digest(_salt, label.encode(), "sha256")


def _find(label: str) -> bytes | None:
    return _kept.get(_salted(label))


def _keep(label: str, pickled: bytes) -> None:
    with _keeping:
        _kept.pop(key := _salted(label), None)
        _kept[key] = pickled
        if len(_kept) > _MOST_MAZES:
            del _kept[next(iter(_kept))]
