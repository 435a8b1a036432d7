"""What the editions share: digits in base 32, and the field GF(32) that checks them."""

from collections.abc import Sequence
from functools import cache

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's
# Odd, so it can be undone. It spreads a recipe over all the digits, which spares people from
# counting runs of zeros.
_SCRAMBLE = 0x9E3779B97F4A7C15F39CC0605CEDC8351
_UNSCRAMBLE = pow(_SCRAMBLE, -1, 32**32)
_POLYNOMIAL = 0b100101


def scrambled(number: int, length: int) -> list[int]:
    number = (number + _SCRAMBLE) * _SCRAMBLE
    return [number >> 5 * place & 31 for place in reversed(range(length))]


def unscrambled(digits: Sequence[int]) -> int:
    number = 0
    for digit in digits:
        number = number << 5 | digit
    return (number * _UNSCRAMBLE - _SCRAMBLE) % (1 << 5 * len(digits))


@cache
def times(a: int, b: int) -> int:
    """The product in GF(32), where the sum is `^`."""
    product = 0
    while b:
        if b & 1:
            product ^= a
        a, b = (a << 1) ^ (_POLYNOMIAL if a & 16 else 0), b >> 1
    return product
