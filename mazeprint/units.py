"""Lengths and papers, in millimetres."""

INCH = 25.4
POINT = INCH / 72
PAPERS = {
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "letter": (8.5 * INCH, 11 * INCH),
    "legal": (8.5 * INCH, 14 * INCH),
    "tabloid": (11 * INCH, 17 * INCH),
    "a3": (297.0, 420.0),
    "a2": (420.0, 594.0),
    "a1": (594.0, 841.0),
    "a0": (841.0, 1189.0),
}
