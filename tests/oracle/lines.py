"""distance, contact, reflect and --sweep against one line, on numbers that doubles get wrong."""

import math
from fractions import Fraction
from functools import partial

import model
from exact import ZERO, Vec
from harness import Near
from model import Surface

KINDS = ["line", "ray", "segment"]
CIRCLE_COLUMNS = "ax,ay,bx,by,x,y,r,vx,vy"
SURVEY = Vec("500000.123", "4649776.224")
UNITS = [Vec(1, 0), Vec("0.6", "0.8"), Vec("0.28", "-0.96"), Vec("-0.352", "0.936")]


def decimal(rng, digits=4, places=2):
    return Fraction(rng.randint(-(10**digits), 10**digits), 10**places)


def point(rng, digits=4, places=2):
    return Vec(decimal(rng, digits, places), decimal(rng, digits, places))


def scattered(rng, digits=4, places=2):
    """A, B, P, R and V."""
    a, b, p, v = (point(rng, digits, places) for _ in range(4))
    return a, b, p, abs(decimal(rng, digits, places)) / 2, v


def survey(rng):
    a, b, p, radius, v = scattered(rng, 5, 3)
    return a + SURVEY, b + SURVEY, p + SURVEY, radius, v


def tangent(rng):
    """A circle that touches the line or an end, or is centred on the line; now or after a while."""
    a, direction = point(rng), rng.choice(UNITS) * rng.choice([1, -1])
    b = a + direction * (abs(decimal(rng)) + 1)
    radius = abs(decimal(rng, 3)) + Fraction(1, 100)
    place = a + (b - a) * rng.choice([0, 1, decimal(rng, 2) + Fraction(1, 2)])
    offset = rng.choice([direction.left(), direction.left() * -1, rng.choice(UNITS), ZERO])
    v = rng.choice([point(rng), point(rng), direction, offset.left()])
    return a, b, place + offset * radius - v * rng.choice([0, 0, 0, 1, Fraction(1, 2)]), radius, v


def near_miss(rng):
    a, b, p, radius, v = tangent(rng)
    return a, b, p + Vec(rng.randint(-1, 1), rng.choice([-1, 1])) * Fraction(1, 10**40), radius, v


def scaled(scale, rng):
    return tuple(item * scale for item in rng.choice([scattered, tangent])(rng))


HUGE, TINY = Fraction(10**250), Fraction(1, 10**250)
SCENES = {
    "ordinary": (scattered, 1),
    "survey": (survey, 1),
    "tangent": (tangent, 1),
    "near miss": (near_miss, 1),
    "17 digits": (partial(scattered, digits=17, places=15), 1),
    "100 digits": (partial(scattered, digits=98, places=96), 1),
    "1e250": (partial(scaled, HUGE), HUGE),
    "1e-250": (partial(scaled, TINY), TINY),
}


def surfaces(rng, scale):
    yield Surface()
    restitution, friction = Fraction(rng.randint(0, 12), 10), Fraction(rng.randint(1, 9), 10)
    yield Surface(restitution, friction, point(rng) * scale)


def check_distance(make, scale, carom, rng):
    for kind in KINDS:
        rows = [make(rng)[:3] for _ in range(400)]
        expect = partial(model.distance, kind)
        carom.check_rows(["distance", "--as", kind], "ax,ay,bx,by,x,y", rows, expect, scale)


def check_contact(make, scale, carom, rng):
    for kind in KINDS:
        for signed in (False, True):
            for surface in surfaces(rng, scale):
                tolerance = rng.choice([0, 0, decimal(rng, 3) * scale])
                words = ["contact", "--as", kind, "--tolerance", tolerance, *surface.options()]
                expect = partial(
                    model.contact, kind, surface=surface, signed=signed, tolerance=tolerance
                )
                rows = [make(rng) for _ in range(100)]
                carom.check_rows(words + ["-s"] * signed, CIRCLE_COLUMNS, rows, expect, scale)


def check_sweep(make, scale, carom, rng):
    for kind in KINDS:
        for surface in surfaces(rng, scale):
            for duration in ("1", "7/3"):
                words = ["contact", "--as", kind, "--sweep", duration, *surface.options()]
                expect = partial(model.sweep, kind, surface=surface, duration=Fraction(duration))
                rows = [row for row in (make(rng) for _ in range(90)) if row[3] > 0]
                carom.check_rows(words, CIRCLE_COLUMNS, rows, expect, scale)


def angle(v, normal):
    across, along = abs(v.dot(normal)), abs(v.cross(normal))
    size = across + along
    return Near(math.degrees(math.atan2(along / size, across / size)), 1e-13)


def reflection(surface, scale, v, normal):
    out = surface.bounce(v, normal)
    want = {"speed_in": v.length(), "speed_out": out.length(), **model.named("out_v", out)}
    for name, velocity in (("angle_in", v), ("angle_out", out)):
        if velocity.length() > Fraction(scale) / 10**120:
            want[name] = angle(velocity, normal)
    return want


def check_reflect(make, scale, carom, rng):
    for surface in [*surfaces(rng, scale), *surfaces(rng, scale)]:
        rows = [(v, (b - a).left()) for a, b, _, _, v in (make(rng) for _ in range(250))]
        expect = partial(reflection, surface, scale)
        carom.check_rows(["reflect", *surface.options()], "vx,vy,nx,ny", rows, expect, scale)


def arctangent(x):
    return sum((-1) ** k * x ** (2 * k + 1) / (2 * k + 1) for k in range(40))


PI = (16 * arctangent(Fraction(1, 5)) - 4 * arctangent(Fraction(1, 239))).limit_denominator(10**40)
EIGHTHS = [Vec(1, 0), Vec(1, 1), Vec(0, 1), Vec(-1, 1)]


def direction_at(degrees):
    """Exact at multiples of 45; else by the series of cosine and sine, good to 30 digits."""
    if degrees % 45 == 0:
        return EIGHTHS[degrees // 45 % 4]
    turn = degrees % 180 * PI / 180
    total, term = ZERO, Vec(1, 0)
    for k in range(1, 50):
        total, term = total + term, term.left() * (turn / k)
    return Vec(*(round(part, 40) for part in total))


def reflection_at(degrees, direction, surface, v):
    out = surface.bounce(v, direction.left())
    if degrees % 45 == 0:
        return model.named("out_v", out)
    speed = max(v.length(), out.length(), (v - surface.velocity).length())
    return {name: Near(part, speed / 10**15) for name, part in model.named("out_v", out).items()}


def check_wall_angle(carom, rng):
    for _ in range(60):
        eighth = 45 * rng.randint(-16, 16)
        hair = Fraction(rng.choice([-1, 1]), 10 ** rng.randint(1, 40))
        degrees = rng.choice([Fraction(eighth), eighth + hair, decimal(rng, 6, 3)])
        degrees += rng.choice([0, 0, 360 * 10**30])
        expect = partial(reflection_at, degrees, direction_at(degrees))
        for surface in surfaces(rng, 1):
            words = ["reflect", "--wall-angle", degrees, *surface.options()]
            rows = [(point(rng),) for _ in range(10)]
            carom.check_rows(words, "vx,vy", rows, partial(expect, surface))


FAMILIES = {
    f"{check.__name__[len('check_'):]}, {name}": partial(check, make, scale)
    for check in (check_distance, check_contact, check_reflect, check_sweep)
    for name, (make, scale) in SCENES.items()
}
FAMILIES["reflect, wall angle"] = check_wall_angle
