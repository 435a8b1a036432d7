"""Reading a book's JSON listing, and making the files that a publisher brings."""

import json
from io import BytesIO

from pypdf import PdfReader


def listing(book):
    return json.loads(book.to_bytes("json"))


def mazes(book):
    return listing(book)["mazes"]


def ids(book, section=None):
    return [maze["id"] for maze in mazes(book) if section in (None, maze["section"])]


def own_pdf(*words, size=(210, 297), at=(60, 80), password=None, opacity=1):
    """A page for each word, with a green square of 20 mm beside it. Another library writes it."""
    from fpdf import FPDF

    pdf = FPDF(format=size)
    pdf.set_font("helvetica", size=20)
    for word in words:
        pdf.add_page()
        pdf.text(at[0], at[1] + 35, word)
        with pdf.local_context(fill_color=(0, 200, 0), fill_opacity=opacity):
            pdf.rect(*at, 20, 20, "F")
    if password is not None:
        pdf.set_encryption("owner", password)
    return bytes(pdf.output())


def reader(pdf):
    return PdfReader(BytesIO(pdf))
