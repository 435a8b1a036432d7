"""What a file that is not plain text is, by its content."""

import re

SPREADSHEET, PICTURE = "a spreadsheet", "a picture"
# A zip file has the names of its members in the clear.
_SIGNS = (
    (rb"PK\x03.*(xl/workbook\.|opendocument\.spreadsheet)", SPREADSHEET),
    (rb"PK\x03.*(word/document\.xml|opendocument\.text)", "a word processor's document"),
    (rb"PK\x03.*\.iwa", "a Numbers or Pages document"),
    (rb"PK(\x03\x04|\x05\x06)", "a zip archive"),
    (rb"\xd0\xcf\x11\xe0.*E\0n\0c\0r\0y\0p\0t\0e\0d\0", "protected by a password"),
    (rb"\xd0\xcf\x11\xe0.*W\0o\0r\0k\0b\0o\0o\0k\0", SPREADSHEET),
    (rb"\xd0\xcf\x11\xe0", "a word processor's document"),
    (rb"\{\\rtf", "a rich text (RTF) document"),
    (rb"%PDF-", "a PDF"),
    (rb".{4}ftypavi[fs]", "an AVIF picture"),
    (rb"\x89PNG|\xff\xd8|GIF8[79]a|RIFF.{4}WEBP|BM.{12}.\0\0\0|II[*+]\0|MM\0[*+]", PICTURE),
    (rb".{4}ftyp(he[iv]|m[is]f)|.{0,999}<svg", PICTURE),
    (rb"\xff\x0a|\0\0\0\x0c(JXL|jP ) ", "a JPEG XL or JPEG 2000 picture"),
    (rb"P[1-6]\s+(#[^\n]*\s+)*\d+\s+\d+\s", "a Netpbm picture"),
    (rb"8BPS|gimp xcf", "a Photoshop or GIMP document"),
    (rb"%!PS|\xc5\xd0\xd3\xc6", "PostScript"),
    (rb".{4}ftyp|RIFF|\x1aE\xdf\xa3", "a video or a sound"),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "a compressed archive"),
    (rb"\x93NUMPY", "a NumPy array"),
    (rb"version https://git-lfs", "a Git LFS pointer to the real file"),
    (rb"(\xef\xbb\xbf)?\s*<(?i:!doctype|html|table|\?xml)", "a web page or XML"),
)


def kind_of_file(data: bytes) -> str | None:
    """In words that follow "the file is"."""
    return next((kind for sign, kind in _SIGNS if re.match(sign, data, re.DOTALL)), None)
