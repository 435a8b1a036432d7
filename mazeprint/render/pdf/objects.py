"""A PDF file's numbered objects. Each is written at once, so a long book is never in memory."""

import zlib
from typing import BinaryIO, NamedTuple

from mazeprint.layout.items import Bookmark

_EFFORT = 4  # zlib's usual 6 takes three times as long on curves, to save 6%


class PdfInfo(NamedTuple):
    """What a PDF holds besides its pages."""

    lang: str = "en"
    title: str = ""
    author: str = ""
    bookmarks: tuple[Bookmark, ...] = ()
    for_press: bool = False  # black is one ink, and no glyph overlaps itself


class Objects:
    def __init__(self, file: BinaryIO) -> None:
        self._file, self._length = file, 0
        self._offsets: dict[str, int] = {}  # by reference, such as "7 0 R"
        self._write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> str:
        """Return a reference for an object that will be added later."""
        reference = f"{len(self._offsets) + 1} 0 R"
        self._offsets[reference] = 0
        return reference

    def add(
        self,
        entries: str,
        reserved: str | None = None,
        stream: bytes | None = None,
        is_jpeg: bool = False,
    ) -> str:
        """Write a dictionary, or a stream with those entries, and return its reference."""
        reference = reserved or self.reserve()
        self._offsets[reference] = self._length
        self._write(f"{reference.removesuffix('R')}obj\n<<{entries}".encode())
        if stream is None:
            self._write(b">>\nendobj\n")
        else:
            packed, method = (
                (stream, "DCT") if is_jpeg else (zlib.compress(stream, _EFFORT), "Flate")
            )
            self._write(f"/Filter/{method}Decode/Length {len(packed)}>>\nstream\n".encode())
            self._write(packed + b"\nendstream\nendobj\n")
        return reference

    def finish(self, catalog: str, info: str) -> None:
        size = len(self._offsets) + 1
        table = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets.values())
        self._write(
            f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n"
            f"<</Size {size}/Root {catalog}/Info {info}>>\n"
            f"startxref\n{self._length}\n%%EOF\n".encode()
        )

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._length += len(data)


def text_string(text: str) -> str:
    """A PDF string. It is in hex, so that no character needs escaping."""
    return f"<feff{text.encode('utf-16-be').hex()}>"
