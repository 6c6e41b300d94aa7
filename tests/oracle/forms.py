"""Other families again, on fractions and with --symbolic: each form is exact, and in lowest terms."""

import re
from fractions import Fraction
from functools import partial
from math import gcd, isqrt
from unittest.mock import patch

import boxes
import lines
import rounds
from exact import ZERO, Vec, root, typed
from harness import Harness, Near

FORM = re.compile(
    r"(?:(?P<p>-?\d+)(?:/(?P<q>\d+))?(?=[+-]|$))?"
    r"(?:(?P<sign>[+-]?)(?:(?P<m>\d+)\*)?sqrt\((?P<c>\d+)\)(?:/(?P<n>\d+))?)?"
)
SQUARES = [p * p for p in range(2, 2000) if all(p % k for k in range(2, isqrt(p) + 1))]
OPTIONS = {"ax": "--line", "x": "--point", "r": "-r", "vx": "--velocity", "nx": "--normal"}
MAY_BE_ROUNDED = ("angle", "heading")


class Form(float):
    """The nearest double, which knows its exact value."""

    def __new__(cls, exact):
        own = super().__new__(cls, exact)
        own.exact = exact
        return own


def is_lowest(top, bottom):
    return bottom is None or int(bottom) > 1 and gcd(int(top), int(bottom)) == 1


def is_simplest(form):
    radicand = int(form["c"] or 2)
    return (
        is_lowest(form["p"], form["q"])
        and is_lowest(form["m"] or 1, form["n"])
        and form["m"] not in ("0", "1")
        and not (form["c"] and form["p"] == "0" or form["sign"] == "+" and not form["p"])
        and isqrt(radicand) ** 2 != radicand
        and all(radicand % square for square in SQUARES)
    )


def value_of(form):
    rational = Fraction(int(form["p"] or 0), int(form["q"] or 1))
    factor = Fraction(int(form["m"] or 1), int(form["n"] or 1)) * (-1 if form["sign"] == "-" else 1)
    return rational + factor * root(Fraction(int(form["c"] or 0)))


class Symbolic(Harness):
    def __init__(self, parent, must_be_exact):
        super().__init__(parent.program)
        self.must_be_exact, self.forms = must_be_exact, 0

    def read(self, value):
        form = isinstance(value, str) and FORM.fullmatch(value)
        if form:
            self.forms += 1
            self.record(is_simplest(form), f"{value} is not in lowest terms")
            exact = value_of(form)
            return None if rounds.is_too_large(exact) else Form(exact)
        return float(value[1:]) if isinstance(value, str) and value[0] == "~" else value

    def run(self, words, header=None, rows=()):
        if header and "/" in typed(tuple(rows)):
            return [record for row in rows for record in self.run(as_options(words, header, row))]
        records = super().run([*words, "--symbolic"], header, rows)
        return [{name: self.read(value) for name, value in record.items()} for record in records]

    def compare(self, got, want, case="", scale=1):
        super().compare(got, want, case, scale)
        for name, value in want.items():
            value, own = value.value if isinstance(value, Near) else value, got.get(name)
            if not isinstance(value, Fraction) or name.startswith(MAY_BE_ROUNDED):
                continue
            if isinstance(own, Form):
                is_rough = value == float(value) and isinstance(want[name], Near)
                room = want[name].within if is_rough else (1 + abs(value)) / Fraction(10**50)
                self.record(abs(own.exact - value) <= room, f"{name} is not exactly its form")
            elif self.must_be_exact:
                self.record(False, f"{name} has no form")


def as_options(words, header, row):
    numbers, words = iter(typed(row).split(",")), list(words)
    for column in header.split(","):
        words += [OPTIONS[column], next(numbers)] if column in OPTIONS else [next(numbers)]
    if "--as" in words and "ax" in header:
        kind = words.pop(words.index("--as") + 1)
        words = [f"--{kind}" if word == "--line" else word for word in words if word != "--as"]
    return words


def check(family, must_be_exact, carom, rng):
    symbolic = Symbolic(carom, must_be_exact)
    with patch.object(rounds, "FRAMES", FRAMES), patch.object(boxes, "PARTS", 21):
        family(symbolic, rng)
    carom.passed, carom.failed, carom.notes = symbolic.passed, symbolic.failed, symbolic.notes
    carom.record(symbolic.forms > 20, f"only {symbolic.forms} forms")


def ratio(rng):
    return Fraction(rng.randint(-300, 300), rng.choice([1, 2, 3, 7, 12, 13, 99]))


def scattered(rng):
    a, b, p, v = (Vec(ratio(rng), ratio(rng)) for _ in range(4))
    return a, b, p, abs(ratio(rng)), v


def tangent(rng):
    scale = Fraction(rng.randint(1, 9), rng.choice([3, 7, 11]))
    return tuple(item * scale for item in lines.tangent(rng))


FRAMES = [(ZERO, Fraction(1, 3)), (Vec(Fraction(1, 7), Fraction(-2, 9)), Fraction(5, 11)), (ZERO, 1)]
LINE_CHECKS = lines.check_distance, lines.check_contact, lines.check_reflect, lines.check_sweep
LINE_SCENES = {"fractions": scattered, "tangent fractions": tangent, "rows": lines.scattered}

FAMILIES = {
    f"forms, {family.__name__[len('check_'):]}, {name}": partial(check, partial(family, make, 1), family is not lines.check_sweep)
    for family in LINE_CHECKS
    for name, make in LINE_SCENES.items()
}
FAMILIES.update(
    (f"forms, {name}", partial(check, family, False))
    for name, family in {**rounds.FAMILIES, **boxes.FAMILIES}.items()
    if any(word in name for word in ("circle", "an arc", "smooth paths", "two bodies", "box"))
)
