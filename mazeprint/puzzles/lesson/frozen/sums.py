"""The sums of older children, and the clock. Each has the usual mistakes as its wrong answers.

A function here draws one sum at a level, or None if its numbers do not suit.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice
from math import gcd
from typing import NamedTuple

from mazeprint.puzzles.lesson.frozen.chance import LessonRandom
from mazeprint.puzzles.lesson.frozen.decoys import number_text
from mazeprint.puzzles.lesson.frozen.lesson import LAST_FACTOR, Lesson, Question

_TRIES, _WRONG = 1500, 4
_HOUR, _HALF_DAY = 60, 720  # minutes
# By level.
_CLOCK_STEPS = (60, 60, 30, 15, 15, 5, 5, 5, 1, 1)
_PERCENTAGES = (
    *[(50, 100), (10, 50), (10, 25, 50), (10, 20, 25, 50, 75), (25, 75, *range(10, 100, 10))],
    *[range(5, 100, 5), range(15, 100, 5), range(2, 100), range(5, 155, 5), range(11, 150)],
)

Number = int | Fraction


class Sum(NamedTuple):
    text: str
    right: Number
    mistakes: Sequence[Number | str]  # the most usual first


def sums_at_level(lesson: Lesson, wanted: int, random: LessonRandom) -> list[Question]:
    """Up to so many different ones. If mistakes run out, the others' answers are wrong ones too."""
    draw, written = SUMS[lesson.kind]
    sums: dict[str, Sum] = {}
    for _ in range(_TRIES):
        if len(sums) < wanted and (one := draw(random.level, random, *lesson.numbers)):
            sums[one.text] = one
    rights = [one.right for one in sums.values()]
    has_negatives = min(rights) < 0

    def asked(one: Sum) -> Question:
        nearest = sorted(rights, key=lambda right: abs(Fraction(right - one.right)))
        usual = [*random.shuffled(one.mistakes[:2]), *one.mistakes[2:], *nearest, one.right + 1]
        texts = (n if isinstance(n, str) else written(n) * (n > 0 or has_negatives) for n in usual)
        wrong = dict.fromkeys(text for text in texts if text and text != written(one.right))
        return Question(one.text, written(one.right), tuple(islice(wrong, _WRONG)))

    return list(map(asked, sums.values()))


def _whole(number: Number) -> str:
    """As each of these writers does, it gives a value one spelling, or "" if it has none."""
    return number_text(int(number)) if number.denominator == 1 else ""


def _mixed(number: Number) -> str:
    whole, part = divmod(number, 1)
    return " ".join(str(one) for one in (whole, part) if one)


def _decimal(number: Number) -> str:
    whole, part = divmod(number * 10_000, 10_000)
    return f"{whole}.{int(part):04}".rstrip("0").rstrip(".") if part.denominator == 1 else ""


def _time(minutes: Number) -> str:
    hour, minute = divmod(int(minutes) % _HALF_DAY, _HOUR)
    return f"{hour or 12}:{minute:02}"


def _integers(level: int, random: LessonRandom, most: int) -> Sum | None:
    sign = random.pick("+−" if level < 7 else "+−××" if level < 9 else "+−××÷÷")
    reach = min(most, LAST_FACTOR) if sign in "×÷" else max(5, most * min(level + 2, 8) // 8)
    a = random.between(-reach, reach)
    reach = min(reach, most // (abs(a) or 1)) if sign in "×÷" else reach
    b = random.between(1 if level < 4 else -reach, reach)
    right = {"+": a + b, "−": a - b, "×": a * b, "÷": a * b}[sign]
    is_trivial = min(abs(a), abs(b), abs(right)) <= (level > 4) or min(a, b, right) > 0
    if is_trivial or abs(right) > most or (level > 5 and sign in "+−" and min(a, b) > 0):
        return None
    a, right = (right, a) if sign == "÷" else (a, right)
    other = a - b if sign == "+" else a + b
    second = f"({_whole(b)})" if b < 0 else b
    return Sum(f"{_whole(a)} {sign} {second}", right, (-right, other, -other))


def _fractions(level: int, random: LessonRandom, most: int) -> Sum | None:
    common = random.between(3, most)
    top, other_top = (random.between(1, common - 1) for _ in range(2))
    a, b = Fraction(top, common), Fraction(other_top, common)
    sign = random.pick(("+", "+−", "+−×", "+−××÷÷")[(level > 2) + (level > 8) + (level > 9)])
    way = 1 if sign == "+" else -1
    if level < 5:  # one denominator, and nothing to cancel
        total = top + way * other_top
        if not 0 < total < common or gcd(total, common) > 1:
            return None
        slips = [top - way * other_top, total + 1, total - 1, total + 2]
        mistakes = [f"{total}/{2 * common}", *(f"{n}/{common}" for n in slips if 0 < n < common)]
        text = f"{top}/{common} {sign} {other_top}/{common}"
        return Sum(text, a + way * b, mistakes)
    if sign in "×÷":
        b = Fraction(random.between(1, most - 1), random.between(2, most))
        right, flipped = (a * b, a / b) if sign == "×" else (a / b, a * b)
        one = Sum(f"{a} {sign} {b}", right, (flipped, 1 / right, a + b))
        return one if b < 1 and a != b and right.denominator <= most else None
    return _unlike_fractions(level, random, a, b, way)


def _unlike_fractions(
    level: int, random: LessonRandom, a: Fraction, b: Fraction, way: int
) -> Sum | None:
    wholes = (random.between(1, 3), random.between(0, 2)) if level > 7 else (0, 0)
    whole, tops = wholes[0] + way * wholes[1], a.numerator + way * b.numerator
    small, large = sorted((a.denominator, b.denominator))
    right = whole + a + way * b
    if small == large or right <= 0 or (level < 7 and large % small) or (level < 6 and right >= 1):
        return None
    bottoms = abs(a.denominator + way * b.denominator)
    parts = (Fraction(abs(tops), bottoms), Fraction(abs(tops), large), abs(a - b), a + b)
    text = f"{_mixed(wholes[0] + a)} {'+' if way > 0 else '−'} {_mixed(wholes[1] + b)}"
    return Sum(text, right, [whole + part for part in parts])


def _decimals(level: int, random: LessonRandom) -> Sum | None:
    sign = random.pick(("+", "+−", "+−×÷", "×÷")[(level > 1) + (level > 6) + (level > 8)])
    most = (9, 9, 29, 99)[min(level, 4) - 1] if sign in "+−" else 30
    digits = random.between(1, most), random.between(1, most if sign in "+−" else 9)
    units = [10, 10]
    if level > 4:
        units[random.between(0, 1) if sign in "+−" else 0] = random.pick((10, 100, 100))
    a, b = Fraction(digits[0], units[0]), Fraction(digits[1], units[1])
    if 0 in (digits[0] % 10, digits[1] % 10):
        return None
    if sign in "×÷":
        b = b if level > 8 else Fraction(random.pick((10, 100, digits[1] + 1)))
        a, right = (a * b, a) if sign == "÷" else (a, a * b)
        return Sum(f"{_decimal(a)} {sign} {_decimal(b)}", right, (right * 10, right / 10))
    way = 1 if sign == "+" else -1
    if (right := a + way * b) <= 0 or (level < 3 and right >= 1):
        return None
    unaligned = Fraction(abs(digits[0] + way * digits[1]), max(units))
    after_point = abs(digits[0] % units[0] + way * (digits[1] % units[1]))
    each_side_alone = Fraction(f"{a // 1 + way * (b // 1)}.{after_point}")
    mistakes = (unaligned, each_side_alone, right / 10, a - way * b, right * 10)
    return Sum(f"{_decimal(a)} {sign} {_decimal(b)}", right, mistakes)


def _percent(level: int, random: LessonRandom) -> Sum | None:
    percent = random.pick(_PERCENTAGES[level - 1])
    whole = random.between(2, 10 + level) * random.pick((2, 10) if level < 5 else (5, 10, 20))
    if (right := Fraction(percent * whole, 100)).denominator > 1 or whole == 100:
        return None
    mistakes = (
        Fraction(whole, percent),
        abs(whole - right),
        whole - percent,
        right / 10,
        2 * right,
    )
    return Sum(f"{percent}% of {whole}", right, mistakes)


def _equations(level: int, random: LessonRandom) -> Sum | None:
    """The forms are numbered as they are taught, and a level has the last few that it knows."""
    newest = (0, 0, 1, 2, 3, 4, 5, 6, 7, 7)[level - 1]
    form = min(newest, random.between(max(0, newest - 3), newest + 1))
    x = random.between(-9 if level > 8 else 2, min(5 + 2 * level, LAST_FACTOR))
    a = random.between(2, min(level + 2, 9))
    c = random.between(1, a - 1)
    b = random.between(1, min(3 + 2 * level, 15)) * random.pick((1, -1) if level > 1 else (1,))
    plus_b, cx = _term(b), f"{c}x" if c > 1 else "x"
    forms: tuple[tuple[str, int, int, tuple[Number, ...]], ...] = (
        (f"x{plus_b}", x + b, x, (x + 2 * b, x + b)),
        (f"{a}x", a * x, x, (a * x - a, a * a * x)),
        (f"x/{a}", x, a * x, (Fraction(x, a), x + a, x)),
        (f"{a}x{plus_b}", a * x + b, x, (x + Fraction(2 * b, a), a * x, a * x - a)),
        (f"x/{a}{plus_b}", x + b, a * x, (a * (x + 2 * b), x, a * (x + b) - b)),
        (f"{a}(x{plus_b})", a * (x + b), x, (x + b - Fraction(b, a), x + 2 * b, x + b)),
    )
    if form < len(forms):
        left, total, right, mistakes = forms[form]
        one = Sum(f"{left} = {_whole(total)}", right, (*mistakes, -right))
        return one if x and (total > 0 or level > 8) else None
    left, constant = (f"{a}x{plus_b}", b) if form == 6 else (f"{a}(x{plus_b})", a * b)
    if not x or not 0 < abs(d := (a - c) * x + constant) < 60:
        return None
    mistakes = (
        Fraction(d + constant, a - c),
        Fraction(d - constant, a + c),
        Fraction(d - b, a - c),
    )
    return Sum(f"{left} = {cx}{_term(d)}", x, (*mistakes, -x, d - constant))


def _term(number: int) -> str:
    return f" + {number}" if number > 0 else f" − {-number}"


def _clock(level: int, random: LessonRandom) -> Sum:
    """Hands are swapped, the hour is taken for the next, and "to" for "past"."""
    step, hour = _CLOCK_STEPS[level - 1], random.between(12, 23)
    minute = step * random.between(0, _HOUR // step - 1)
    right = _HOUR * hour + minute
    swapped = _HOUR * (12 + minute // 5) + 5 * (hour % 12)
    hours = (right + _HOUR, right - _HOUR)[:: 1 if minute >= 30 else -1]
    others = (right - 2 * minute + _HOUR * (minute > 0), swapped, right + 30, right - 5)
    believable = [one for one in others if one % step == 0 and (one - right) % _HALF_DAY]
    return Sum(_time(right), right, (hours[0], *believable, hours[1]))


SUMS: dict[str, tuple[Callable[..., Sum | None], Callable[[Number], str]]] = {
    "integers": (_integers, _whole),
    "fractions": (_fractions, _mixed),
    "decimals": (_decimals, _decimal),
    "percent": (_percent, _whole),
    "equations": (_equations, _whole),
    "time": (_clock, _time),
}
