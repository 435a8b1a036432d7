"""Text as the characters that a reader sees, the same on every Python."""

import unicodedata
from collections.abc import Mapping

_JOINER = "\u200d"
# The pinned fonts have these characters of Unicode 15, which Python 3.11 knows nothing of. Each is
# judged by an older one of its kind and direction, so that every Python makes the same of a text.
STAND_INS = {
    ord(newer): older
    for older, newer_ones in {
        "\u0300": "\u0ece\U00010efd\U00010efe\U00010eff",  # marks of Lao and Arabic
        "\u0903": "\u0cf3",  # a mark of Kannada
        "\u0964": "".join(map(chr, range(0x11B00, 0x11B0A))),  # punctuation of Devanagari
        "☺": "🛜🩵🩶🩷🪇🪈🪭🪮🪯🪻🪼🪽🪿🫎🫏🫚🫛🫨🫷🫸",
    }.items()
    for newer in newer_ones
}


def clusters(text: str, stand_ins: Mapping[int, str] = STAND_INS) -> list[str]:
    """What a reader takes for single characters: a letter with its accents, a composed emoji."""
    if text.isascii():
        return list(text)
    parts: list[str] = []
    for character, stand_in in zip(text, text.translate(stand_ins), strict=True):
        last = parts[-1] if parts else ""
        if last and (
            unicodedata.category(stand_in) in ("Mn", "Mc", "Me", "Cf")
            or "\U0001f3fb" <= character <= "\U0001f3ff"  # a skin tone
            or last.endswith(_JOINER)
            or (len(last) == 1 and _is_flag_letter(last) and _is_flag_letter(character))
        ):
            parts[-1] += character
        else:
            parts.append(character)
    return parts


def _is_flag_letter(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"
