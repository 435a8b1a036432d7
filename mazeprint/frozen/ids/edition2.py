"""Edition 2: a row of bits with optional fields, and two check digits.

Each optional field is announced by one bit, and a field with its usual value is left out. The bits
after the last field are zeros, so a field that is added at the END of the table reads as absent
from every older ID. A value may be added at the end of its field's values. Nothing else may change,
not even a field's widths: a value that the widest cannot hold needs a new field.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from operator import xor
from typing import Any, NamedTuple

from mazeprint.frozen.ids import edition1
from mazeprint.frozen.ids.digits import scrambled, times, unscrambled
from mazeprint.frozen.recipe import CHECKS, EMOJIS, PAIRINGS, PICTURE, TEXT, VARIANTS, Recipe

LENGTHS = (16, 20, 24, 28, 32)  # two checks over GF(32) can tell no more than 32 places apart
FINGERPRINTS = 2**15  # of shapes and of lessons

Values = Mapping[str, Any]


class Field(NamedTuple):
    """A value is stored as its position, in the narrowest of the widths that holds it."""

    name: str
    values: Sequence[Any]
    widths: tuple[int, ...]  # in bits
    usual: Callable[[Values], Any] | None = None  # from the fields before it; None if required


_SIDES = ("left", "right", "bottom", "center", "top", "anywhere")
_FACING = dict(zip(_SIDES, ("right", "left", "top", "bottom", "bottom", "anywhere"), strict=True))
_SCENES = (
    *("meadow", "forest", "jungle", "farm", "sea", "beach"),
    *("snow", "desert", "space", "night", "town", "sweets"),
)
_SIZES = range(1, 2**22 + 1)


def _usual_shape(known: Values) -> str:
    return "circle" if known["grid"] == "circle" else "rectangle"


def _usual_outline(known: Values) -> str:
    return "stepped" if known["shape"] == _usual_shape(known) else "smooth"


def _usual_entrance(known: Values) -> str:
    return "anywhere" if known["outline"] == "smooth" else "top"


def _usual_exit(known: Values) -> str:
    to_the_room = known["grid"] == "circle" and known["entrance"] != "center"
    return "center" if to_the_room else _FACING[known["entrance"]]


_SALT = Field("salt", range(2**8), (5, 8))  # see `encode`
FIELDS = (
    Field("seed", range(2**32), (24, 32)),
    Field("cols", _SIZES, (8, 12, 22)),
    Field("rows", _SIZES, (7, 12, 22)),
    Field("grid", ("hex", "triangle", "circle"), (2, 6), lambda _: "square"),
    Field(
        "algorithm",
        ("division-classic", "backtracker", "kruskal", "prim", "wilson", "division-ragged"),
        (3, 6),
        lambda _: "division",
    ),
    Field("pairing", range(PAIRINGS), (6,), lambda _: 0),
    Field(
        "shape",
        (TEXT, PICTURE, "circle", "triangle", "diamond", "hexagon", "heart", "star"),
        (3, 8),
        _usual_shape,
    ),
    Field("fingerprint", range(FINGERPRINTS), (15,), lambda _: None),
    Field("outline", ("stepped",), (1,), _usual_outline),
    Field("entrance", _SIDES, (2, 4), _usual_entrance),
    Field("exit", _SIDES, (2, 4), _usual_exit),
    Field("loops", range(101), (7,), lambda _: 0),
    Field("weave", range(101), (7,), lambda _: 0),
    Field("lesson", range(FINGERPRINTS), (15,), lambda _: None),
    Field("closeness", range(11), (4,), lambda _: 0),
    Field("puzzle", range(2, 66), (3, 6), lambda _: 0),
    Field("scene", _SCENES, (4, 7), lambda _: None),
    Field("check_bits", range(CHECKS), (10,), lambda _: None),
    Field("variant", range(VARIANTS), (5, 12), lambda _: 0),
    Field("emoji", range(1, EMOJIS), (11,), lambda _: None),
)


def encode(recipe: Recipe) -> list[int]:
    """The shortest ID that no two slips can turn into one of edition 1.

    The check digits keep this edition's IDs apart, but a misread first digit leads to edition 1's
    weaker check. So a salt, which means nothing, is counted up until the ID is safe from that too.
    """
    fields = "".join(_field_bits(vars(recipe)))
    for length in LENGTHS:
        for salt in _SALT.values:
            bits = _value_bits(_SALT, salt) + fields
            number = int(bits[::-1], 2)  # the first bit is the lowest
            if number >= 32 ** (length - 3):
                break
            digits = _with_checks([2, *scrambled(number, length - 3)])
            if not edition1.is_two_slips_from(digits):
                return digits
    raise ValueError(f"{recipe} is too much for an ID")


def passes_check(digits: Sequence[int]) -> bool:
    return _sums(digits) == (0, 0)


def nearest(digits: Sequence[int]) -> Recipe | None:
    """The recipe whose ID differs in one digit. The two sums give that slip and its place."""
    slip, weighted = _sums(digits)
    for place in range(1, len(digits)):
        if times(slip, place) == weighted:
            return decode([digit ^ slip * (at == place) for at, digit in enumerate(digits)])
    return None


def decode(digits: Sequence[int]) -> Recipe | None:
    reader, values = _Reader(unscrambled(digits[1:-2])), dict[str, Any]()
    try:
        reader.value(_SALT)
        for field in FIELDS:
            if field.usual and not reader.take(1):
                values[field.name] = field.usual(values)
            else:
                values[field.name] = reader.value(field)
    except IndexError:  # a value that a later release has added
        return None
    recipe = Recipe(**values, edition=2)
    if recipe.needs_its_shape == (recipe.fingerprint is None):
        return None
    if recipe.emoji and recipe.shape != TEXT:
        return None
    if (recipe.lesson is None) != (recipe.closeness == 0) or recipe.puzzle not in (0, recipe.kind):
        return None
    if recipe.has_check_bits == (recipe.check_bits is None):
        return None
    if (recipe.variant and not recipe.kind) or not _can_be_its_scene(recipe):
        return None
    # A recipe has one ID. This also refuses any field that a later release has added.
    return recipe if not reader.number and encode(recipe) == list(digits) else None


def _can_be_its_scene(recipe: Recipe) -> bool:
    is_whole = (recipe.shape, recipe.outline) == ("rectangle", "stepped") and not recipe.has_room
    return not recipe.scene or (is_whole and recipe.grid in ("square", "hex") and recipe.kind != 1)


def _field_bits(values: Values) -> Iterator[str]:
    for field in FIELDS:
        if field.usual is None:
            yield _value_bits(field, values[field.name])
        elif values[field.name] == field.usual(values):
            yield "0"
        else:
            yield "1" + _value_bits(field, values[field.name])


def _value_bits(field: Field, value: Any) -> str:
    """A 1 for each width that is too narrow, a 0 unless the last is reached, and the position."""
    position = field.values.index(value)
    too_narrow = sum(position >= 2**width for width in field.widths)
    choice = "1" * too_narrow + ("0" if too_narrow < len(field.widths) - 1 else "")
    return choice + f"{position:0{field.widths[too_narrow]}b}"[::-1]


class _Reader:
    def __init__(self, number: int) -> None:
        self.number = number

    def take(self, bits: int) -> int:
        self.number, taken = divmod(self.number, 1 << bits)
        return taken

    def value(self, field: Field) -> Any:
        too_narrow = 0
        while too_narrow < len(field.widths) - 1 and self.take(1):
            too_narrow += 1
        return field.values[self.take(field.widths[too_narrow])]


def _sums(digits: Sequence[int]) -> tuple[int, int]:
    """Reed-Solomon's two sums over GF(32): plain, and with each digit times its place."""
    return reduce(xor, digits), reduce(xor, map(times, digits, range(len(digits))))


def _with_checks(digits: list[int]) -> list[int]:
    """Two more digits, that bring both sums to zero. Their places differ by exactly 1."""
    plain, weighted = _sums(digits)
    last = weighted ^ times(plain, len(digits))
    return [*digits, plain ^ last, last]
