"""Expressions and equations against fractions, and exact forms typed back in."""

from fractions import Fraction

from exact import Vec, root
from forms import FORM, value_of

ADD, MULTIPLY, UNARY, ATOM = range(4)  # how tightly a text binds


def number(rng):
    value = Fraction(rng.randint(1, 999), rng.choice([1, 1, 1, 10, 100]))
    return value, str(value.numerator) if value.denominator == 1 else str(float(value)), ATOM


def bound(node, at_least):
    _, text, binding = node
    return text if binding >= at_least else f"({text})"


def expression(rng, depth):
    """A value, a text for it with no more brackets than it needs, and how tightly that binds."""
    if depth == 0:
        return number(rng)
    left, right = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    kind = rng.choice("+-*/^n√j")
    gap = rng.choice(["", " "])
    if kind in "+-":
        value = left[0] + right[0] if kind == "+" else left[0] - right[0]
        return value, gap.join([bound(left, ADD), kind, bound(right, MULTIPLY)]), ADD
    if kind == "*" or kind == "/" and abs(right[0]) > 1e-20:
        value = left[0] * right[0] if kind == "*" else left[0] / right[0]
        return value, gap.join([bound(left, MULTIPLY), kind, bound(right, UNARY)]), MULTIPLY
    if kind == "^" and abs(left[0]) > 1e-20:
        power = rng.choice([2, 3, -1, -2])
        return left[0] ** power, f"{bound(left, ATOM)}^{power}", UNARY
    if kind == "√" and left[0] > 1e-20:
        return root(left[0]), rng.choice([f"sqrt({left[1]})", f"√{bound(left, ATOM)}"]), ATOM
    if kind == "j" and right[0] > 1e-20:
        return left[0] * root(right[0]), f"{bound(left, MULTIPLY)}sqrt({right[1]})", MULTIPLY
    return -left[0], f"-{bound(left, UNARY)}", UNARY


def check_value(carom, text, value):
    carom.check_run(["distance", "-s", "y=0", f"0,{text}"], [{"signed_distance": value}])


def check_expressions(carom, rng):
    for _ in range(1500):
        value, text, _ = expression(rng, rng.randint(1, 4))
        if 1e-30 < abs(value) < 1e200:
            check_value(carom, text, value)


def linear(rng):
    """Coefficients of x, y and 1, and one side of an equation that has them."""
    total, text = [0, 0, 0], ""
    for _ in range(rng.randint(1, 3)):
        (k, k_text, _), (m, m_text, _), axis = number(rng), number(rng), rng.randrange(2)
        name, way = "xy"[axis], rng.choice([1, -1])
        term, factor, constant = rng.choice([
            (f"{k_text}{name}", k, 0),
            (f"{name}/{k_text}", 1 / k, 0),
            (f"{k_text}/{m_text}{name}", k / m, 0),
            (f"{k_text}({name} - {m_text})", k, -k * m),
            (f"({name}+{m_text})/{k_text}", 1 / k, m / k),
            (k_text, 0, k),
        ])
        total[axis] += way * factor
        total[2] += way * constant
        text += (" + " if way > 0 else " − ") + term
    return total, text.removeprefix(" + ").strip()


def check_equations(carom, rng):
    for _ in range(300):
        (left, left_text), (right, right_text) = linear(rng), linear(rng)
        a, b, c = (Fraction(one - other) for one, other in zip(left, right))
        normal = Vec(a, b)
        if normal == Vec(0, 0):
            continue
        rows = [Vec(*(Fraction(rng.randint(-9999, 9999), 100) for _ in "xy")) for _ in range(8)]
        words = ["--line", f"{left_text} = {right_text}"]

        def foot(p, times):
            return p - normal * (times * (normal.dot(p) + c) / normal.dot(normal))

        def distance(*p):
            p = Vec(*p)
            return {
                "signed_distance": (normal.dot(p) + c) / normal.length(),
                "nearest_x": foot(p, 1)[0],
                "t": Vec(b, -a).dot(p) / normal.dot(normal),
            }

        carom.check_rows(["distance", *words], "x,y", rows, distance)
        image = lambda *p: dict(zip(("image_x", "image_y"), foot(Vec(*p), 2)))
        carom.check_rows(["reflect", *words], "x,y", rows, image)


def check_forms_typed_back(carom, rng):
    """A sweep has the longest forms. With 17 digits in its inputs, they have hundreds."""
    forms = 0
    for digits in [1, 2, 6, 17] * 10:
        a, b, p = (Vec(*(Fraction(rng.randrange(10**digits), 10**digits) for _ in "xy")) for _ in "abp")
        if a == b:
            continue
        for record in carom.run(["contact", a, b, p, "0.01", a - p, "--sweep", "2", "-e", "0.7", "--symbolic"]):
            for text in record.values():
                form = isinstance(text, str) and FORM.fullmatch(text)
                if form:
                    forms += 1
                    check_value(carom, text, value_of(form))
    carom.record(forms > 200, f"only {forms} forms")


FAMILIES = {
    "expressions": check_expressions,
    "equations": check_equations,
    "forms typed back in": check_forms_typed_back,
}
