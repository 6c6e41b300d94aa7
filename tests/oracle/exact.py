"""Vectors of fractions, square roots, and decimals written out in full."""

from fractions import Fraction
from math import isqrt

ROOT_BITS = 500


class Vec(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (Fraction(x), Fraction(y)))

    def __add__(self, other):
        return Vec(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other):
        return Vec(self[0] - other[0], self[1] - other[1])

    def __mul__(self, factor):
        return Vec(self[0] * factor, self[1] * factor)

    def dot(self, other):
        return self[0] * other[0] + self[1] * other[1]

    def cross(self, other):
        return self[0] * other[1] - self[1] * other[0]

    def left(self):
        return Vec(-self[1], self[0])

    def length(self):
        return root(self.dot(self))

    def unit(self):
        return self * (1 / self.length())


ZERO = Vec(0, 0)


def root(value):
    """Exact when the root is rational, so that ties are ties; else good to 150 digits."""
    top, bottom = value.numerator, value.denominator
    return Fraction(isqrt(top * bottom << 2 * ROOT_BITS), bottom << ROOT_BITS)


def sign(value):
    return (value > 0) - (value < 0)


def typed(value):
    """A word, a number or a tuple of them, as a user would type it."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ",".join(map(typed, value))
    value = Fraction(value)
    places = value.denominator.bit_length()
    digits, rest = divmod(value.numerator * 10**places, value.denominator)
    if rest != 0:
        return f"{value.numerator}/{value.denominator}"
    kept = str(digits).rstrip("0")
    return f"{kept}e{len(str(digits)) - len(kept) - places}" if digits else "0"
