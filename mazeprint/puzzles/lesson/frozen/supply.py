"""What decoys are taken from. Every list is part of some ID's meaning, its order included."""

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
WORDS = tuple(_EARLY_WORDS.split())
