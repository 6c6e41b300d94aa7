"""Balls that start on a wall, or along it, but for the rounding of their inputs.

Each scene is laid out level, where its answer has a closed form, and is then turned through an
angle. Many angles, written as roots or in polar form, make the rounding go both up and down.
"""

import cmath
import math
from fractions import Fraction

from harness import Near

ROOTS = {15: ("(√6+√2)/4", "(√6-√2)/4"), 30: ("√3/2", "1/2"), 45: ("√2/2", "√2/2"), 60: ("1/2", "√3/2")}
GRAVITY = ["--gravity", "0,-10"]


def turned(rng, degrees, p):
    """The words for a point after the turn. One that is off the axes needs an angle in ROOTS."""
    p = complex(p)
    if p.real * p.imag == 0 and (abs(degrees) not in ROOTS or rng.random() < 0.5):
        return f"{abs(p):g}@{degrees + round(math.degrees(cmath.phase(p)))}"
    cos, sin = ROOTS[abs(degrees)]
    x, y, sign = f"({p.real:g})", f"({p.imag:g})", 1 if degrees > 0 else -1
    return f"{x}*{cos}-({sign})*{y}*{sin},({sign})*{x}*{sin}+{y}*{cos}"


def check_state(carom, words, position, bounces=None):
    want = {"x": Near(Fraction(position.real), 1e-9), "y": Near(Fraction(position.imag), 1e-9)}
    if bounces is not None:
        want["bounces"] = bounces
    carom.check_run(["bounce-box", *words, "--at", "1", "-f", "x,y,bounces"], [want])


def random_angle(rng):
    degrees = rng.choice([1, -1]) * rng.choice([*ROOTS, rng.randint(1, 80), rng.randint(1, 80)])
    return degrees, cmath.rect(1, math.radians(degrees))


def check_slopes(carom, rng):
    for _ in range(120):
        degrees, turn = random_angle(rng)
        radius = rng.choice([0, 0, 1, 3])
        x = rng.randint(-9, 9) if radius == 0 or abs(degrees) in ROOTS else 0
        start = complex(x, radius)
        ends = [turned(rng, degrees, end) for end in rng.sample([-70, 90], 2)]
        ball = [rng.choice(["--line", "--segment"]), *ends, "-r", str(radius), turned(rng, degrees, start)]
        pull = -5j / turn
        for speed in (0, rng.choice([-7, 4])):
            words = [*ball, turned(rng, degrees, speed)]
            check_state(carom, words, (start + speed) * turn, 0)
            check_state(carom, words + GRAVITY, (start + speed + pull.real) * turn, 0)
        check_state(carom, [*ball, turned(rng, degrees, 12j), *GRAVITY], (start + 12j + pull) * turn, 0)
        # A point on a path is on the side that it heads for, and a ball bounces at once.
        words = [*ball, turned(rng, degrees, -2j)]
        check_state(carom, words, (start + (2j if radius else -2j)) * turn, 1 if radius else 0)
        if radius:
            carom.check_run(["bounce-box", *words, "--events", "-f", "t"], [{"t": 0}])


def check_circles(carom, rng):
    for _ in range(80):
        degrees, turn = random_angle(rng)
        radius = rng.choice([0, 1, 2])
        wall = ["--circle", "0,0", "7", "-r", str(radius)]
        # A point on a lone circle is inside it, as in a room.
        inside = [*wall, turned(rng, degrees, 7 - radius)]
        lap = cmath.rect(7 - radius, 3 / (7 - radius))
        check_state(carom, [*inside, turned(rng, degrees, 3j)], lap * turn, 0)
        check_state(carom, [*inside, turned(rng, degrees, 3)], (4 - radius) * turn, 1)
        check_state(carom, [*inside, turned(rng, degrees, -3)], (4 - radius) * turn, 0)
        if radius:
            outside = [*wall, turned(rng, degrees, 7 + radius)]
            check_state(carom, [*outside, turned(rng, degrees, 3j)], (7 + radius + 3j) * turn, 0)
            check_state(carom, [*outside, turned(rng, degrees, -3)], (10 + radius) * turn, 1)


def check_corners(carom, rng):
    for _ in range(60):
        degrees = rng.choice([1, -1]) * rng.choice([15, 30])
        turn = cmath.rect(1, math.radians(degrees))
        radius = rng.choice([0, 1])
        corner = complex(3, 2)
        start = corner + complex(radius, radius)
        a, b, c = (turned(rng, degrees, corner + end) for end in (40j, 0, 40))
        ball = ["--segment", a, b, "--segment", b, c, "-r", str(radius), turned(rng, degrees, start)]
        slide = max((-5j / turn).real, 0)
        if radius or degrees > 0:  # a point lies on top, which may be outside the corner
            check_state(carom, [*ball, "0,0", *GRAVITY], (start + slide) * turn, 0)
        check_state(carom, [*ball, turned(rng, degrees, 4)], (start + 4) * turn, 0)
        if radius:  # the angle is not quite right, so the floor may count as a second bounce
            check_state(carom, [*ball, turned(rng, degrees, -4)], (start + 4) * turn)


def check_polygons(carom, rng):
    """The room is exact, and the start on its floor is rounded."""
    room = ["-w", "POLYGON((-40 -40,40 40,-40 40,-40 -40))"]
    turn = cmath.rect(1, math.pi / 4)
    for _ in range(40):
        radius = rng.choice([0, 1, 2])
        start = complex(rng.randint(-9, 9), radius)
        ball = [*room, "-r", str(radius), turned(rng, 45, start)]
        check_state(carom, [*ball, turned(rng, 45, 4), *GRAVITY], (start + 4 - 5 * turn.imag) * turn, 0)
        check_state(carom, [*ball, turned(rng, 45, -2j)], (start + 2j) * turn, 1)


FAMILIES = {
    "rounded starts, slopes": check_slopes,
    "rounded starts, circles": check_circles,
    "rounded starts, corners": check_corners,
    "rounded starts, polygons": check_polygons,
}
