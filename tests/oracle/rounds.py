"""distance, contact and --sweep on circles and arcs, and bounces off a wall that recoils."""

import math
import sys
import tempfile
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import curves
import model
import shapes
from contacts import COLUMNS, random_surface
from curves import Undecided, rough_sign
from exact import ZERO, Vec, typed
from harness import CLAIMS, Near
from lines import CIRCLE_COLUMNS, SCENES, surfaces
from walls import FRAMES

LENGTHS = {"distance", "signed_distance", "along", "gap"}
LENGTHS |= {"out_vx", "out_vy", "out_wall_vx", "out_wall_vy", "wall_speed_out", "impulse"}
POSITIONS = {"nearest_x": 0, "nearest_y": 1, "out_x": 0, "out_y": 1}
MAX_DIGITS = 100
ROWS = 30


def is_too_large(value):
    return abs(value) > sys.float_info.max


class Frame(NamedTuple):
    origin: Vec
    scale: Fraction

    def to_world(self, p):
        return self.origin + p * self.scale

    def row(self, p, *sizes):
        return self.to_world(p), *(size * self.scale for size in sizes)

    def surface(self, surface):
        return surface._replace(velocity=surface.velocity * self.scale)

    def field(self, name, want, is_exact):
        """Circles give the nearest double, and walls with arcs one within an ulp."""
        if not isinstance(want, (Fraction, Near)):
            return want
        value, within = want if isinstance(want, Near) else (want, None)
        scale = self.scale if name in LENGTHS or name in POSITIONS else 1
        scale = self.scale**2 if name == "energy_lost" else scale
        value = value * scale if rough_sign(value) else Fraction(0)
        if name in POSITIONS:
            value += self.origin[POSITIONS[name]]
        if name == "energy_lost" and is_too_large(value):
            return None
        if within is None and is_exact:
            return value
        return Near(value, max((within or 0) * scale, 0 if is_exact else math.ulp(value)))


@contextmanager
def given(wall, frame, rng):
    """The words that name the wall."""
    if not isinstance(wall, shapes.Circles):
        yield ["-w", shapes.wkt(wall, frame.to_world, rng.random() < 0.3)]
        return
    circles = [frame.row(*circle) for circle in wall.circles]
    cut = rng.choice([0, len(circles) // 2, len(circles)])
    cut = len(circles) if "/" in typed(tuple(circles)) else cut  # rows take no fractions
    with tempfile.NamedTemporaryFile("w") as file:
        print("x,y,r", *map(typed, circles[cut:]), sep="\n", file=file, flush=True)
        words = [word for circle in circles[:cut] for word in ("--circle", *circle)]
        yield words + ["-w", file.name, "--as", "circles"] * (cut < len(circles))


def fits(row):
    return all(len(word.split("e")[0]) <= MAX_DIGITS for word in typed(row).split(","))


def check(carom, rng, wall, frame, words, header, draw, expect):
    """Draws rows until there are enough that the manual settles."""
    wanted, is_exact = {}, isinstance(wall, shapes.Circles)
    while len(wanted) < ROWS:
        row = draw()
        try:
            if fits(frame.row(*row)):
                fields = expect(*row).items()
                wanted[frame.row(*row)] = {n: frame.field(n, own, is_exact) for n, own in fields}
        except Undecided:
            continue
    with given(wall, frame, rng) as naming:
        carom.check_rows(words + naming, header, list(wanted), lambda *row: wanted[row], 0)


def scenes(make, count, rng):
    for frame in islice(cycle(FRAMES[:1] + FRAMES), count):
        yield make(rng), Frame(*frame)


def check_distance(make, count, carom, rng):
    for wall, frame in scenes(make, count, rng):

        def draw():
            return shapes.probe(rng, wall, rng.choice(shapes.RADII))[:1]

        check(carom, rng, wall, frame, ["distance"], "x,y", draw, partial(curves.distance, wall))


def with_push_out(want, wall, frame, signed, p, radius):
    """Straight out if that clears every wall; else anywhere that touches and does not overlap."""

    def gap_at(centre):
        return wall.gap(centre, signed)[0] - radius

    def touches(got):
        if got["out_x"] is None:
            return True
        out = Vec(repr(got["out_x"]), repr(got["out_y"]))
        error_bound = max(map(abs, out)) / 2**51 / frame.scale + Fraction(1, 10**25)
        centre = (out - frame.origin) * (1 / Fraction(frame.scale))
        return abs(wall.gap(centre, signed and error_bound < radius)[0] - radius) <= error_bound

    if "out_x" not in want or rough_sign(want["gap"]) >= 0:
        return want
    if rough_sign(gap_at(Vec(want["out_x"], want["out_y"]))) >= 0:
        return want
    if len(wall.edges) == 1 and wall.solids and not signed and wall.is_inside(p):
        return {**want, "out_x": None, "out_y": None}
    del want["out_x"], want["out_y"]
    return {**want, CLAIMS: {"the push-out just touches": touches}}


def random_masses(rng):
    """The ball's and the wall's."""
    return [Fraction(rng.choice(["1", "1", "3", "0.17", "7e-20", "1e30"])) for _ in range(2)]


def mass_options(mass, wall_mass):
    return ["--wall-mass", wall_mass] + ["--mass", mass] * (mass != 1)


def momentum_fields(masses, before, after):
    """From the masses of the bodies that are free to move, the ball first, and their velocities."""
    lost = sum(m * (u.dot(u) - v.dot(v)) / 2 for m, u, v in zip(masses, before, after))
    want = {"impulse": (after[0] - before[0]).length() * masses[0], "energy_lost": lost}
    return {**want, "wall_speed_out": after[1].length()} if len(masses) == 2 else want


def with_recoil(want, masses, v, wall_velocity):
    """The relative velocity changes as at a fixed wall, and the momentum does not change."""
    if "out_vx" not in want:
        return want
    fixed = [want[name] for name in ("out_vx", "out_vy")]
    if any(isinstance(part, Near) for part in fixed):
        return {name: want[name] for name in want if not (masses and name.startswith("out_v"))}
    if not masses:
        return {**want, **momentum_fields([1], [v], [Vec(*fixed)])}
    impulse = (Vec(*fixed) - v) * (1 / sum(1 / mass for mass in masses))
    after = v + impulse * (1 / masses[0]), wall_velocity - impulse * (1 / masses[1])
    return {
        **want,
        **model.named("out_v", after[0]),
        **model.named("out_wall_v", after[1]),
        **momentum_fields(masses, [v, wall_velocity], after),
    }


def bounce_options(rng, frame, signed):
    surface = random_surface(rng, 1)
    masses = rng.choice([None, None, [Fraction(rng.randint(1, 30), 10) for _ in range(2)]])
    words = ["contact", *frame.surface(surface).options()] + ["-s"] * signed
    return surface, masses, words + (mass_options(*masses) if masses else [])


def check_contact(make, count, carom, rng):
    for wall, frame in scenes(make, count, rng):
        signed, tolerance = rng.random() < 0.5, Fraction(rng.choice([0, 0, 1, -1]), 2)
        surface, masses, words = bounce_options(rng, frame, signed)
        words += ["--tolerance", tolerance * frame.scale] * (tolerance != 0)

        def draw():
            p, radius, v = shapes.ball(rng, wall)
            return p, max(0, radius - rng.choice([0, tolerance])), v + surface.velocity

        def expect(p, radius, v):
            want = curves.contact(wall, surface, signed, tolerance, p, radius, v)
            want = with_push_out(want, wall, frame, signed, p, radius)
            return with_recoil(want, masses, v, surface.velocity)

        check(carom, rng, wall, frame, words, COLUMNS, draw, expect)


def check_sweep(radii, make, count, carom, rng):
    for wall, frame in scenes(make, count, rng):
        signed, duration = bool(wall.solids) and rng.random() < 0.4, rng.choice(["1", "7/3"])
        tolerance = Fraction(rng.choice([0, 0, -1]), 2)
        surface, masses, words = bounce_options(rng, frame, signed)
        words += ["--sweep", duration] + ["--tolerance", tolerance * frame.scale] * (tolerance != 0)

        def draw():
            p, radius, v = shapes.shot(rng, wall, rng.choice(radii))
            return p, radius - tolerance, v + surface.velocity

        def expect(p, radius, v):
            want = curves.sweep(wall, surface, signed, Fraction(duration), p, radius + tolerance, v)
            return with_recoil(want, masses, v, surface.velocity)

        check(carom, rng, wall, frame, words, COLUMNS, draw, expect)


def collision(surface, mass, wall_mass, v, normal):
    """Newton's impulse along the normal, and Coulomb's across it, which at most stops the slip."""
    relative, reduced = v - surface.velocity, mass * wall_mass / (mass + wall_mass)
    closing = normal * (relative.dot(normal) / normal.dot(normal))
    slip, impulse = relative - closing, closing * (-(1 + surface.restitution) * reduced)
    if slip != ZERO:
        impulse -= slip * min(reduced, surface.friction * impulse.length() / slip.length())
    after = v + impulse * (1 / mass), surface.velocity - impulse * (1 / wall_mass)
    momentum = momentum_fields([mass, wall_mass], [v, surface.velocity], after)
    return {
        **model.named("out_v", after[0]),
        **model.named("out_wall_v", after[1]),
        **{name: None if is_too_large(value) else value for name, value in momentum.items()},
    }


def contact_with_line(surface, masses, a, b, p, radius, v):
    if not model.contact("line", a, b, p, radius, v, surface, False, 0)["bounced"]:
        return {**model.named("out_v", v), **model.named("out_wall_v", surface.velocity)}
    return collision(surface, *masses, v, (b - a).left())


def check_two_bodies(carom, rng):
    for make, scale in SCENES.values():
        for surface in [*surfaces(rng, scale), *surfaces(rng, scale)]:
            masses = random_masses(rng)
            options = surface.options() + mass_options(*masses)
            rows = [make(rng) for _ in range(ROWS)]
            expect = partial(contact_with_line, surface, masses)
            carom.check_rows(["contact", *options], CIRCLE_COLUMNS, rows, expect, scale)

            rows = [(v, (b - a).left()) for a, b, _, _, v in rows]
            expect = partial(collision, surface, *masses)
            carom.check_rows(["reflect", *options], "vx,vy,nx,ny", rows, expect, scale)

            centre, _, _, radius, _ = make(rng)
            rows = [(centre + n, radius + abs(n[0]) + abs(n[1]), v) for v, n in rows]
            rows = [(p, r, v) for p, r, v in rows if (p - centre).dot(v - surface.velocity) < 0]
            rows = list(filter(fits, rows))
            words = ["contact", "-s", "--circle", centre, radius + scale, *options]
            carom.check_rows(words, COLUMNS, rows, lambda p, _, v: expect(v, p - centre), scale)


# How to make each kind of wall, and how many of it to make.
WALLS = {
    "a circle": (shapes.circle, 12),
    "circles": (shapes.circles, 6),
    "an arc": (shapes.round_arc, 12),
    "a horseshoe": (shapes.horseshoe, 6),
    "any arcs": (shapes.any_arcs, 12),
    "a nearly straight arc": (shapes.nearly_straight, 6),
    "curved polygons": (shapes.curved_polygon, 18),
    "smooth rings": (shapes.smooth_ring, 12),
    "smooth paths": (shapes.smooth_path, 12),
}
CHECKS = {
    "distance": check_distance,
    "contact": check_contact,
    "sweep": partial(check_sweep, shapes.RADII),
    "sweep of a point": partial(check_sweep, [Fraction(0)]),
}
FAMILIES = {
    f"round {verb}, {name}": partial(family, *walls)
    for verb, family in CHECKS.items()
    for name, walls in WALLS.items()
}
FAMILIES["round, two bodies"] = check_two_bodies
