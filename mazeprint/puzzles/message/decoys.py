"""The letters on the wrong ways, which look like the message's own and spell nothing rude."""

import codecs
import unicodedata
from random import Random

from mazeprint.frozen import alphabets

_OWN = 0.25  # the share that is taken from the message itself
_TRIES = 40
_DIGITS = "0123456789"
# A message may be in any script, so these add to the usual list. ROT13 spares the reader some.
_MORE_RUDE = """
qvr htyl qhzo vqvbg sng sxh spx qvx xhx phx
しね くそ ばか あほ ちん まん うんこ えろ シネ クソ バカ アホ チン マン ウンコ エロ
死 屎 尿 屁 日你 他妈 他媽 小人 白目 바보 시발 씨발 자지 보지 고자 좆
пизд жоп гов мудак πουτ μουν σκατ κωλ זין כוס חרא זונ كس زب طيز خرا लड गड หี ควย
"""


def wrong_letter(before: list[str], like: str, random: Random) -> str | None:
    """A letter like one of the message's, to follow those before it.

    It ends no rude word, read in either direction.
    """
    family = _DIGITS if like in _DIGITS else alphabets.alphabet_of(like[0])
    for _ in range(_TRIES if family else 1):
        letter = random.choice(family) + like[1:] if family and random.random() > _OWN else like
        if not _folded("".join([*before[-_LONGEST_RUDE:], letter])).endswith(_RUDE):
            return letter
    return None


def _folded(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(one for one in decomposed if not unicodedata.combining(one))


_RUDE = tuple(
    _folded(word[::way])
    for word in (*alphabets.RUDE, *codecs.decode(_MORE_RUDE, "rot13").split())
    for way in (1, -1)
)
_LONGEST_RUDE = max(map(len, _RUDE))
