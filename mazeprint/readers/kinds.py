"""What a file that is not plain text is, by its content."""

import re

from mazeprint.messages import Message

SPREADSHEET, PICTURE = Message("file_type_spreadsheet"), Message("file_type_picture")
# A zip file has the names of its members in the clear.
_SIGNS = (
    (rb"PK\x03.*(xl/workbook\.|opendocument\.spreadsheet)", SPREADSHEET),
    (rb"PK\x03.*(word/document\.xml|opendocument\.text)", Message("file_type_word_processor")),
    (rb"PK\x03.*\.iwa", Message("file_type_iwork")),
    (rb"PK(\x03\x04|\x05\x06)", Message("file_type_zip")),
    (rb"\xd0\xcf\x11\xe0.*E\0n\0c\0r\0y\0p\0t\0e\0d\0", Message("file_type_encrypted")),
    (rb"\xd0\xcf\x11\xe0.*W\0o\0r\0k\0b\0o\0o\0k\0", SPREADSHEET),
    (rb"\xd0\xcf\x11\xe0", Message("file_type_word_processor")),
    (rb"\{\\rtf", Message("file_type_rtf")),
    (rb"%PDF-", Message("file_type_pdf")),
    (rb".{4}ftypavi[fs]", Message("file_type_avif")),
    (rb"\x89PNG|\xff\xd8|GIF8[79]a|RIFF.{4}WEBP|BM.{12}.\0\0\0|II[*+]\0|MM\0[*+]", PICTURE),
    (rb".{4}ftyp(he[iv]|m[is]f)|.{0,999}<svg", PICTURE),
    (rb"\xff\x0a|\0\0\0\x0c(JXL|jP ) ", Message("file_type_jpeg_xl")),
    (rb"P[1-6]\s+(#[^\n]*\s+)*\d+\s+\d+\s", Message("file_type_netpbm")),
    (rb"8BPS|gimp xcf", Message("file_type_image_editor")),
    (rb"%!PS|\xc5\xd0\xd3\xc6", Message("file_type_postscript")),
    (rb".{4}ftyp|RIFF|\x1aE\xdf\xa3", Message("file_type_media")),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", Message("file_type_compressed")),
    (rb"\x93NUMPY", Message("file_type_numpy")),
    (rb"version https://git-lfs", Message("file_type_git_lfs")),
    (rb"(\xef\xbb\xbf)?\s*<(?i:!doctype|html|table|\?xml)", Message("file_type_markup")),
)


def kind_of_file(data: bytes) -> Message | None:
    """In words that follow "the file is"."""
    return next((kind for sign, kind in _SIGNS if re.match(sign, data, re.DOTALL)), None)
