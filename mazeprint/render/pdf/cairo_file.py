"""What cairo cannot be asked to do, done to the file that it wrote."""

import re
from mmap import mmap
from pathlib import Path
from typing import BinaryIO

from mazeprint.errors import MazeprintError

# cairo declares this on every page. Nothing of ours is transparent, and print shops look for it.
_TRANSPARENCY = re.compile(rb"/Group <<\s+/Type /Group\s+/S /Transparency[^>]*>>")
_TRAILER = re.compile(rb"trailer\s*<<([^>]*/Root (\d+) 0 R[^>]*)>>\s*startxref\s*(\d+)\s*%%EOF\s*$")


def no_space_for(draft: Path) -> MazeprintError:
    return MazeprintError("pdf_no_draft_space", folder=draft.parent.parent)


def copy_finished(draft: Path, lang: str, file: BinaryIO) -> None:
    with draft.open("r+b") as written:
        written.seek(max(0, draft.stat().st_size - 1024))
        if not (trailer := _TRAILER.search(written.read())):  # cairo may not report it
            raise no_space_for(draft)
        with mmap(written.fileno(), 0) as content:
            for start, stop in [found.span() for found in _TRANSPARENCY.finditer(content)]:
                content[start:stop] = b" " * (stop - start)  # the table of offsets stays true
            file.write(content)
            file.write(_update_with_language(content, trailer, lang))


def _update_with_language(content: mmap, trailer: re.Match[bytes], lang: str) -> bytes:
    """The catalog again, with one more entry: a PDF is amended by adding to its end."""
    entries, root, old_table = (part.decode() for part in trailer.groups())
    start = content.rfind(f"\n{root} 0 obj".encode()) + 1
    old_catalog = content[start : content.find(b"endobj", start)].decode()
    catalog = old_catalog.replace("/Catalog", f"/Catalog /Lang ({lang})") + "endobj\n"
    return (
        f"{catalog}xref\n0 1\n0000000000 65535 f \n{root} 1\n{len(content):010} 00000 n \n"
        f"trailer\n<<{entries} /Prev {old_table} >>\n"
        f"startxref\n{len(content) + len(catalog)}\n%%EOF\n"
    ).encode()
