"""The letters that decoys are taken from, and what they must not spell. IDs depend on both."""

import codecs

ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह",
    "กขคงจฉชซญดตถทธนบปผฝพฟภมยรลวศษสหอฮ",
    "가나다라마바사아자차카타파하",
    "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦㄧㄨㄩ",
)
_HAN = "人入大小上下中山川水火木本日月田白百目手口土天子女文力石王玉犬花草米牛羊明林"
# For a character that is in none of those, by the first and last code point of its script.
BY_SCRIPT = (
    (0x0000, 0x02FF, ALPHABETS[0] + ALPHABETS[1]),
    (0x1E00, 0x1EFF, ALPHABETS[0] + ALPHABETS[1]),
    (0x0370, 0x03FF, ALPHABETS[2] + ALPHABETS[3]),
    (0x0400, 0x052F, ALPHABETS[4] + ALPHABETS[5]),
    (0x0590, 0x05FF, ALPHABETS[8]),
    (0x0600, 0x06FF, ALPHABETS[9]),
    (0x0900, 0x097F, ALPHABETS[10]),
    (0x0E00, 0x0E7F, ALPHABETS[11]),
    (0x3040, 0x309F, ALPHABETS[6]),
    (0x30A0, 0x30FF, ALPHABETS[7]),
    (0x3400, 0x9FFF, _HAN),
    (0x20000, 0x3FFFF, _HAN),
    (0xAC00, 0xD7AF, ALPHABETS[12] + "고노도로모보소오조호구누두루무부수우"),
)
# What filler letters must not spell, in the pages' languages. ROT13 spares the reader.
_RUDE = """
nff nefr nany nahf ohgg ohz pbpx pbba phz penc phag qnza qvpx qlxr snt sneg shp shx tnl uryy ubr
ubzb wnc wrj wvm xvxr xvyy xxx anmv avt ahqr crr cravf cvff cbb cbea chff encr frk fuvg fyhg
fcvp fhpx gvg gheq gjng jnax juber jbc jgs pba phy ovgr zreqr chgr mbo nefpu svpx sbgmr xnpx
cvcv pnpn pbab phyb crqb crar chgn chgb grgn obfgn sbqn cnh kbgn хуй хер бля еб сук
"""
RUDE = tuple(codecs.decode(_RUDE, "rot13").split())


def alphabet_of(letter: str) -> str:
    """The letters of its script, in the same case."""
    for alphabet in ALPHABETS:
        if letter in alphabet:
            return alphabet
    for first, last, letters in BY_SCRIPT:
        if first <= ord(letter) <= last:
            return "".join(other for other in letters if other.isupper() == letter.isupper())
    return ""
