"""PDFs written out by hand, as no library would write them, and all that a PDF holds."""

from io import BytesIO

from pypdf import PdfReader
from pypdf.generic import IndirectObject, StreamObject


def stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def form(content, entries="", box="0 0 432 648"):
    return stream(content, f"/Type/XObject/Subtype/Form/BBox[{box}]{entries}")


def typed_pdf(pages, objects=None, catalog="", inherited=""):
    """Each page is its content and its entries. `@name@` refers to one of the `objects`."""
    kids = " ".join(f"@page{n}@" for n in range(len(pages)))
    objects = {
        "root": f"<</Type/Catalog/Pages @tree@{catalog}>>",
        "tree": f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 432 648]{inherited}>>",
        **(objects or {}),
    }
    for n, (content, entries) in enumerate(pages):
        objects[f"page{n}"] = f"<</Type/Page/Parent @tree@/Contents @content{n}@{entries}>>"
        objects[f"content{n}"] = stream(content)
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects.values(), 1))
    for n, name in enumerate(objects, 1):
        body = body.replace(f"@{name}@", f" {n} 0 R ")
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def everything_in(pdf):
    """Its objects spelled out, with their streams unpacked, whether or not a page uses them."""
    reader = PdfReader(BytesIO(pdf))
    objects = [IndirectObject(n, 0, reader).get_object() for n in reader.xref[0]]
    streams = [item.get_data() for item in objects if isinstance(item, StreamObject)]
    return str(objects) + b"".join(streams).decode("latin-1")
