"""What decoys are taken from. Every list is part of some ID's meaning, its order included."""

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
# Children take the characters of each group for one another.
LOOKALIKES = (
    *("bdpq", "bh", "gpqy", "nu", "mnh", "mw", "uvwy", "ijl", "tf", "tl", "aoce", "rn", "sz", "kx"),
    *("BDPR", "CGOQ", "EF", "MNW", "UVY", "ILT", "IJ", "SZ", "KX", "AVH"),
    *("69", "17", "25", "38", "08", "49"),
    *("шщц", "ъьы", "ий", "её", "зэ", "ШЩЦ", "ЪЬЫ", "ИЙ", "ЗЭ", "νυ", "ζξ", "ΟΘΦ"),
    *(
        "さち",
        "ぬめ",
        "ねれわ",
        "はほ",
        "るろ",
        "いり",
        "あお",
        "シツ",
        "ソン",
        "クケ",
        "コユ",
        "ウワフ",
    ),
    *("人入", "大犬天", "木本", "日目白", "王玉", "بتث", "جحخ", "دذ", "رز", "בכ", "דר", "החת"),
)
SIGNS = "+−×÷=<>?!%&#"
# Among signs or emoji, one of these would stand out without being read.
SYMBOLS = (
    *("٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹", "०१२३४५६७८९", "০১২৩৪৫৬৭৮৯", "๐๑๒๓๔๕๖๗๘๙"),
    *("●■▲▼◆★", "○□△▽◇☆", "←↑→↓"),
)
# Each group is of one kind, and no two look alike in outline.
EMOJI = (
    "🍍🍌🍇🍓🍉🍐🥕🍕🍦🧀🍩🌽",
    "🐱🐶🐰🐸🐷🐟🐢🦋🐝🐘🦉🐌",
    "🚗🚌🚂🚀🚲⛵🚁🚜",
    "⭐🌙🌳🌷🌈🍄🌵🔥",
    "🏠🎈🔑🎁🔔👑🧦🎩⚽📖",
    "😀😢😠😴😎😮",
)
SOLID_EMOJI = "🍎♥♣♠♦🐻🌰🍞🌑🍗🎱🛑"  # among outlines, these would mark the route by their weight
_EARLY_WORDS = """
am an as at be by do go he if in is it me my no of on or so to up us we all and any are ask ate
bed big box boy but buy can car cat cow cup cut day did dog eat egg far fly for fun get got had
has hat her him his hot how its let man map may men new not now off old one our out own pen pig
put ran red run sad sat saw say see she sit six sun ten the too top toy try two use was way who
why yes you away back ball been bell best bird blue boat both cake call came cold come does done
door down draw duck fall farm fast feet find fire fish five form four from full game gave girl
give goes good grow hand have head help here hill hold home into jump just keep kind know like
live long look made make many milk much must name nest once only open over pick play pull rain
read ride ring said sail same sand says seed shoe show sing snow some song soon stop take tell
than that them then they this time tree upon very walk want warm wash well went were what when
will wind wish with wood work your about after again apple black bread bring brown carry chair
clean could drink eight every first floor found funny going grass green horse house laugh light
money never night other paper party quiet quite right round seven shall sheep sleep small start
table thank their there these thing think those three today under water where which while white
would write across always animal answer around before better change family farmer father flower
friend garden ground kitten letter little mother myself number orange people please pretty
purple rabbit school second should sister street though window winter yellow another because
between brother chicken country evening goodbye kitchen morning nothing picture present special
teacher thought through weather whether without although anything birthday children complete
continue elephant exercise mountain question remember sentence squirrel surprise thousand
together tomorrow afternoon beautiful breakfast butterfly different difficult everybody
important knowledge sometimes something yesterday
"""
# What filler letters must not spell, in the pages' languages. ROT13 spares the reader.
_RUDE = """
nff nefr nany nahf ohgg ohz pbpx pbba phz penc phag qnza qvpx qlxr snt sneg shp shx tnl uryy ubr
ubzb wnc wrj wvm xvxr xvyy xxx anmv avt ahqr crr cravf cvff cbb cbea chff encr frk fuvg fyhg
fcvp fhpx gvg gheq gjng jnax juber jbc jgs pba phy ovgr zreqr chgr mbo nefpu svpx sbgmr xnpx
cvcv pnpn pbab phyb crqb crar chgn chgb grgn obfgn sbqn cnh kbgn хуй хер бля еб сук
"""
WORDS = tuple(_EARLY_WORDS.split())
RUDE = tuple(codecs.decode(_RUDE, "rot13").split())
