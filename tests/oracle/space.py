"""Three dimensions in exact fractions. A sweep's time is found by bisection, with no formula."""

from fractions import Fraction

from exact import root, sign, typed
from harness import Near

HALVINGS = 90


class Vec3(tuple):
    def __new__(cls, numbers):
        return tuple.__new__(cls, map(Fraction, numbers))

    def __add__(self, other):
        return Vec3(a + b for a, b in zip(self, other))

    def __sub__(self, other):
        return Vec3(a - b for a, b in zip(self, other))

    def __mul__(self, factor):
        return Vec3(a * factor for a in self)

    def dot(self, other):
        return sum(a * b for a, b in zip(self, other))

    def length(self):
        return root(self.dot(self))


def named(prefix, vector):
    return {prefix + axis: value for axis, value in zip("xyz", vector)}


def vector(rng, size=500):
    return Vec3(Fraction(rng.randint(-size, size), 100) for _ in "xyz")


def shapes(rng):
    """Each is its words, the function that gives its nearest point, and a radius to add to that."""
    a, b, c, n = (vector(rng) for _ in range(4))
    ab, ac = b - a, c - a

    def straight(low, high):
        return lambda p: a + ab * min(max((p - a).dot(ab) / ab.dot(ab), low), high)

    def plane(normal):
        return lambda p: p - normal * ((p - a).dot(normal) / normal.dot(normal))

    def on_three_points(p):  # least squares, with no cross product
        u, w, uu, uw, ww = (p - a).dot(ab), (p - a).dot(ac), ab.dot(ab), ab.dot(ac), ac.dot(ac)
        return a + (ab * (u * ww - w * uw) + ac * (w * uu - u * uw)) * (1 / (uu * ww - uw * uw))

    equation = "+".join(f"({typed(k)})*{axis}" for k, axis in zip(n, "xyz")) + f"={typed(n.dot(a))}"
    radius = Fraction(rng.randint(50, 200), 100)
    return [
        (["--line", a, b], straight(-(10**9), 10**9), 0),
        (["--ray", a, b], straight(0, 10**9), 0),
        (["--segment", a, b], straight(0, 1), 0),
        (["--to", a], lambda p: a, 0),
        (["--plane", equation], plane(n), 0),
        (["--to", a, "--normal", n], plane(n), 0),
        (["--plane", a, b, c], on_three_points, 0),
        (["--sphere", a, radius], lambda p: a, radius),
    ]


def measure(nearest, radius, p):
    """The distance, and the unit normal from the wall toward p."""
    offset = p - nearest(p)
    height = offset.length() - radius
    return abs(height), offset * (sign(height) / offset.length())


def bounce(v, normal, e, mu, wall, share):
    """A ball of mass 1. `share` is the part of the change in relative velocity that it takes."""
    relative = v - wall
    into = relative.dot(normal)
    along = relative - normal * into
    kept = max(0, 1 - mu * (1 + e) * abs(into) / along.length())
    change = along * kept - normal * (e * into) - relative
    return v + change * share, wall - change * (1 - share)


def check_distances(carom, rng):
    for _ in range(10):
        for words, nearest, radius in shapes(rng):

            def expect(*p):
                distance, normal = measure(nearest, radius, Vec3(p))
                return {"distance": distance, **named("nearest_", Vec3(p) - normal * distance)}

            rows = [vector(rng, 900) for _ in range(30)]
            carom.check_rows(["distance", *words], "x,y,z", rows, expect)
            carom.check_rows(["distance", *words, "-f", "distance"], "x,y,z", rows, lambda *p: {"distance": expect(*p)["distance"]})
            if words[0] in ("--plane", "--line"):
                carom.check_rows(["reflect", *words], "x,y,z", rows, lambda *p: named("image_", nearest(Vec3(p)) * 2 - Vec3(p)))


def random_rules(rng):
    e, mu, wall = Fraction(rng.randint(0, 10), 10), Fraction(rng.randint(0, 4), 10), vector(rng, 100)
    mass = rng.choice([0, 1, 3])
    words = ["-e", e, "--friction", mu, "--wall-velocity", wall] + (["--wall-mass", mass] if mass else [])
    return words, mass, (e, mu, wall, Fraction(mass, mass + 1) if mass else 1)


def outcome(v, normal, mass, rules):
    wall = rules[2]
    out, wall_out = bounce(v, normal, *rules)
    lost = (v.dot(v) - out.dot(out) + mass * (wall.dot(wall) - wall_out.dot(wall_out))) / 2
    fields = {**named("out_v", out), "impulse": (out - v).length(), "energy_lost": lost}
    return {**fields, **named("out_wall_v", wall_out)} if mass else fields


def check_reflections(carom, rng):
    for _ in range(40):
        words, mass, rules = random_rules(rng)

        def expect(*row):
            v, n = Vec3(row[:3]), Vec3(row[3:])
            return outcome(v, n * (1 / n.length()), mass, rules)

        rows = [(*vector(rng), *vector(rng)) for _ in range(30)]
        carom.check_rows(["reflect", "--3d", *words], "vx,vy,vz,nx,ny,nz", rows, expect)


def check_contacts(carom, rng):
    for _ in range(6):
        for shape, nearest, radius in shapes(rng):
            words, mass, rules = random_rules(rng)

            def expect(*row):
                p, r, v = Vec3(row[:3]), row[3], Vec3(row[4:])
                distance, normal = measure(nearest, radius, p)
                bounces = distance <= r and (v - rules[2]).dot(normal) < 0
                fields = {"gap": distance - r, "bounced": bounces, **named("normal_", normal)}
                if (p - nearest(p)).length() > radius:
                    fields.update(named("out_", p + normal * max(r - distance, 0)))
                return {**fields, **(outcome(v, normal, mass, rules) if bounces else named("out_v", v))}

            rows = [(*vector(rng), Fraction(rng.randint(0, 600), 100), *vector(rng)) for _ in range(30)]
            carom.check_rows(["contact", *shape, *words], "x,y,z,r,vx,vy,vz", rows, expect)


def bisect(is_after, low, high):
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if is_after(middle) else (middle, high)
    return high


def first_touch(nearest, radius, p, r, v, until):
    """For a ball that starts clear. The squared distance to a point, line or plane is convex."""

    def offset(t):
        return p + v * t - nearest(p + v * t)

    def square(t):
        return offset(t).dot(offset(t))

    if square(0) < radius**2:
        reach2 = (radius - r) ** 2
        return bisect(lambda t: square(t) >= reach2, 0, until) if square(until) >= reach2 else None
    closest = bisect(lambda t: offset(t).dot(v) >= 0, 0, until)
    reach2 = (radius + r) ** 2
    return bisect(lambda t: square(t) <= reach2, 0, closest) if square(closest) <= reach2 else None


def check_sweeps(carom, rng):
    hits = 0
    for _ in range(3):
        for shape, nearest, radius in shapes(rng):
            words, mass, rules = random_rules(rng)
            rows = []
            while len(rows) < 10:
                p, r = nearest(vector(rng)) + vector(rng, rng.choice([60, 400])), Fraction(rng.randint(5, 60), 100)
                p = Vec3(Fraction(round(k * 100), 100) for k in p)
                v = Vec3(Fraction(round(k * 100), 100) for k in nearest(p + vector(rng)) - p + vector(rng, 40)) + rules[2]
                if measure(nearest, radius, p)[0] > r:
                    rows.append((*p, r, *v))

            def expect(*row):
                nonlocal hits
                p, r, v = Vec3(row[:3]), row[3], Vec3(row[4:])
                time = first_touch(nearest, radius, p, r, v - rules[2], Fraction(2))
                if time is None:
                    return {"state": "miss", **named("out_", p + v * 2)}
                hits += 1
                _, normal = measure(nearest, radius, p + (v - rules[2]) * time)
                fields = {"time": time, **named("out_", p + v * time), **named("normal_", normal)}
                fields.update(named("nearest_", p + v * time - normal * r), **outcome(v, normal, mass, rules))
                return {name: Near(value, 2e-16 * abs(value) + 1e-20) for name, value in fields.items()}

            carom.check_rows(["contact", *shape, *words, "--sweep", "2"], "x,y,z,r,vx,vy,vz", rows, expect)
    carom.record(hits > 100, f"only {hits} hits")


FAMILIES = {
    "3D distances": check_distances,
    "3D reflections": check_reflections,
    "3D contacts": check_contacts,
    "3D sweeps": check_sweeps,
}
