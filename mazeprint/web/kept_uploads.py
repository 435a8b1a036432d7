"""Uploads that the server keeps for a while, so that each page of a book need not bring them again.

They are in memory alone, under a ticket that their sender drew at random.
"""

import asyncio
import re

from mazeprint.errors import InputError

FIELD = re.compile("keep-[0-9a-f]{32}")
_MOST_BYTES, _MOST_FILES = 200_000_000, 10_000
_SECONDS = 15 * 60  # since it was last used


class KeptUploads:
    """For the server's event loop alone."""

    def __init__(self) -> None:
        self._files: dict[str, tuple[bytes, asyncio.TimerHandle]] = {}  # the last used last
        self._bytes = 0

    def keep(self, field: str, content: bytes) -> None:
        self._forget(field)
        expiry = asyncio.get_running_loop().call_later(_SECONDS, self._forget, field)
        self._files[field] = content, expiry
        self._bytes += len(content)
        while self._bytes > _MOST_BYTES or len(self._files) > _MOST_FILES:
            self._forget(next(iter(self._files)))

    def recall(self, field: str, name: str) -> bytes:
        if field not in self._files:
            raise InputError("upload_not_kept", field, name=name)
        content, _ = self._files[field]
        self.keep(field, content)
        return content

    def _forget(self, field: str) -> None:
        if field in self._files:
            content, expiry = self._files.pop(field)
            expiry.cancel()
            self._bytes -= len(content)
