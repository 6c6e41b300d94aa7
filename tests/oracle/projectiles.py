"""Endless walls, and the fields that a projectile question asks for."""

import math
from fractions import Fraction

from exact import Vec, root
from grid_tables import dot, pair

WAYS = [1, 1j, 1 + 1j, 1 - 1j, 4 + 3j, 3 - 4j, 2 + 1j, 5 - 1j]
LONG = 4096  # times a direction: further than any ball here goes


def grid_point(rng, reach):
    return complex(rng.randint(-reach, reach), rng.randint(-reach, reach))


def height(p, a, way):
    return ((p - a) * way.conjugate()).imag / abs(way)


def random_ground(rng):
    """Lines and rays on a small grid, so that they often meet at a ray's end or coincide."""
    return [
        (rng.choice(["--line", "--line", "--ray"]), grid_point(rng, 2), rng.choice(WAYS) * rng.choice([1, -1]))
        for _ in range(rng.randint(1, 3))
    ]


def random_forces(rng):
    return [
        *("--gravity", pair(rng.choice([-10j, -10j, 3 - 4j, 0]))),
        *("-e", rng.choice(["0", "0.3", "0.5", "0.8", "1"])),
        *("--friction", rng.choice(["0", "0", "0.2", "0.75"])),
    ]


def check_endless_walls(carom, rng):
    """A ball keeps to its side of a line and gains no energy, however late. Early on, it moves as
    it does among very long segments."""
    for _ in range(400):
        ground, radius = random_ground(rng), rng.choice([0, 0, 0.25])
        p, v = grid_point(rng, 4), rng.choice([0, grid_point(rng, 2), grid_point(rng, 9)])
        if radius and any(abs(height(p, a, way)) < radius for _, a, way in ground):
            continue
        forces = random_forces(rng)
        start = ["bounce-box", pair(p), pair(v), "-r", str(radius), *forces]
        start += rng.choice([[], [], ["--to", "0.5,-5.5"], ["--circle", "7,0", "1"]])
        endless, long = [], []
        for kind, a, way in ground:
            endless += [kind, pair(a), pair(a + way)]
            long += ["--segment", pair(a - LONG * way if kind == "--line" else a), pair(a + LONG * way)]
        asked = ["--events", "-n", "4", "--until", "5.01", "-f", "t,x,y,vx,vy,hit,part"]
        want, got = (carom.run(start + walls + asked, excuse="wedged") for walls in (long, endless))
        is_same = len(got) == len(want) and all(
            a[key] == b[key] or key != "hit" and math.isclose(a[key], b[key], abs_tol=1e-6)
            for a, b in zip(got, want)
            for key in a
        )
        carom.record(is_same, f"{got} is not {want}")

        asked = ["--events", "-n", "300", "-f", "x,y,speed,energy"]
        least = math.inf
        for row in carom.run(start + endless + asked, excuse="wedged"):
            q = complex(row["x"], row["y"])
            size = 10 + abs(q)
            sides = [(height(p, a, way), height(q, a, way)) for kind, a, way in ground if kind == "--line"]
            is_on_side = all(now * math.copysign(1, was) > radius - 1e-11 * size for was, now in sides if was)
            carom.record(is_on_side, f"it is through a line at {q}")
            carom.record(row["energy"] <= least + 1e-9 * (size + row["speed"] ** 2), f"it gains energy at {q}")
            least = min(least, row["energy"])


def vector(row, x, y):
    return complex(row[x], row[y])


def height_against(gravity, p):
    return -dot(p, gravity) / abs(gravity)


def random_box(rng):
    """A ball in the default box, and its gravity and restitution."""
    p = complex(rng.randint(0, 40), rng.randint(0, 40)) / 4
    return p, grid_point(rng, 12), rng.choice([0, -10j, -10j, 4, 3 - 4j]), rng.choice([0, 0.5, 0.75, 1])


def box_words(p, v, gravity, e):
    return ["bounce-box", pair(p), pair(v), "--gravity", pair(gravity), "-e", str(e)]


def check_measures(carom, row, want, within):
    for name, value in want.items():
        is_good = row[name] is None if value is None else abs(row[name] - value) <= within * (1 + abs(value))
        carom.record(is_good, f"at t = {row['t']}, {name} is {row[name]}, not {value}")


def game_loop(p, v, gravity, e, dt, steps):
    """The measures at each step, in fractions."""
    position, velocity, pull = ([Fraction(z.real), Fraction(z.imag)] for z in (p, v, gravity))
    path, peak = 0, height_against(gravity, p) if gravity else None
    for _ in range(steps):
        arrival = [u + g * dt for u, g in zip(velocity, pull)]
        free = [x + u * dt for x, u in zip(position, arrival)]
        velocity = [u if 0 <= x <= 10 else -Fraction(e) * u for x, u in zip(free, arrival)]
        before, position = position, [min(max(x, 0), 10) for x in free]
        path += math.dist(before, position)
        peak = max(peak, height_against(gravity, complex(*position))) if gravity else None
        yield {"in_vx": arrival[0], "in_vy": arrival[1], "peak": peak, "path": path}


def check_stepped_measures(carom, rng):
    for _ in range(100):
        ball, dt = random_box(rng), Fraction(1, rng.choice([2, 8]))
        words = [*box_words(*ball), "--dt", str(dt), "-f", "t,in_vx,in_vy,peak,path"]
        want = list(game_loop(*ball, dt, 60))
        for asked in (["-n", "60"], ["--events", "--until", str(60 * dt)], ["--at", str(60 * dt)]):
            for row in carom.run(words + asked):
                check_measures(carom, row, want[round(row["t"] / dt) - 1], 1e-9)


def arc_length(v, a, t):
    """The textbook integral of |v + a t|."""
    if not a:
        return abs(v) * t
    along = v * a.conjugate() / abs(a)
    w = abs(along.imag)

    def integral(u):
        return (u * math.hypot(u, w) + (w * w * math.asinh(u / w) if w > 1e-100 else 0)) / (2 * abs(a))

    return integral(along.real + abs(a) * t) - integral(along.real)


def check_flight_measures(carom, rng):
    """Each flight is worked out from the state that the row before it gives."""
    for _ in range(200):
        p, v, gravity, e = random_box(rng)
        a, way = grid_point(rng, 2) - 9j, rng.choice(WAYS)
        walls = rng.choice([["--exact"], ["--box", "10,10", "--to", "50,50"], ["--line", pair(a), pair(a + way)]])
        if not e or p.real in (0, 10) or p.imag in (0, 10) or height(p, a, way) == 0:
            continue
        fields = "t,x,y,vx,vy,in_vx,in_vy,speed_in,peak,path" + (",along" if "--line" in walls else "")
        words = [*box_words(p, v, gravity, e), *walls, "-f", fields]
        time, path, peak = 0, 0, height_against(gravity, p) if gravity else None
        for row in carom.run(words + ["--events", "-n", "8"]):
            t, q = row["t"] - time, vector(row, "x", "y")
            arrival = v + gravity * t
            path += arc_length(v, gravity, t)
            if gravity:
                top = min(max(-dot(v, gravity) / dot(gravity, gravity), 0), t)
                peak = max(peak, height_against(gravity, p + v * top + gravity * top**2 / 2))
            want = {"in_vx": arrival.real, "in_vy": arrival.imag, "speed_in": abs(arrival), "peak": peak, "path": path}
            if "along" in row:
                want["along"] = dot(q - a, way) / abs(way)
            check_measures(carom, row, want, 1e-9)
            time, p, v = row["t"], q, vector(row, "vx", "vy")
        for row in carom.run(words + ["--at", repr(time)]):
            check_measures(carom, row, {"peak": peak, "path": path}, 1e-9)


def check_first_bounces(carom, rng):
    """The first bounce off a line is the nearest double in every field. The radius keeps to the
    slopes whose length is rational."""
    for _ in range(60):
        ab = Vec(*rng.choice([(1, 0), (4, 3), (12, -5), (3, 1), (5, -2)]))
        normal = ab.left().unit()
        radius = Fraction(rng.randint(0, 5), 10) if ab.length().denominator == 1 else 0
        gravity, e = Vec(Fraction(rng.randint(-9, 9), 10), Fraction(-98, 10)), Fraction(rng.randint(1, 10), 10)

        def expect(*row):
            p, v = Vec(*row[:2]), Vec(*row[2:])
            height, speed, pull = p.dot(normal) - radius, v.dot(normal), -gravity.dot(normal)
            t = (speed + root(speed**2 + 2 * pull * height)) / pull
            arrival = v + gravity * t
            state = (t, *(p + (v + arrival) * (t / 2)), *(arrival - normal * ((1 + e) * arrival.dot(normal))))
            return dict(zip(("t", "x", "y", "vx", "vy"), state))

        rows = [[Fraction(rng.randint(*span), 100) for span in ((-99, 99), (200, 900), (-900, 900), (-900, 900))] for _ in range(10)]
        words = ["bounce-box", "--line", "0,0", ab, "--gravity", gravity, "-e", e, "-r", radius, "--events", "-n", "1"]
        carom.check_rows(words, "x,y,vx,vy", list(map(tuple, rows)), expect)


def check_sliding_measures(carom, rng):
    """Through slides and dying bounces, the totals are those of a polygon with very short sides."""
    bowl = ["-w", "COMPOUNDCURVE((-9 9,-5 0),CIRCULARSTRING(-5 0,0 -5,5 0),(5 0,9 9))"]
    for _ in range(24):
        p, v, gravity = grid_point(rng, 3), grid_point(rng, 6), rng.choice([-10j, 3 - 4j])
        walls = rng.choice([bowl, ["--circle", "0,0", "5"], ["--line", "y=x/4-5"], ["--box", "9,9", "--origin", "-4,-4"]])
        words = [*box_words(p, v, gravity, rng.choice([0, 0.3])), *walls, "--friction", rng.choice(["0", "0.1"])]
        path, peak = 0, height_against(gravity, p)
        for row in carom.run(words + ["--dt", "0.002", "--until", "8", "-f", "x,y"]):
            q = vector(row, "x", "y")
            p, path, peak = q, path + abs(q - p), max(peak, height_against(gravity, q))
        for row in carom.run(words + ["--at", "8", "-f", "t,peak,path"]):
            check_measures(carom, row, {"peak": peak, "path": path}, 5e-3)


FAMILIES = {
    "first bounces": check_first_bounces,
    "projectiles, endless walls": check_endless_walls,
    "projectiles, measures of steps": check_stepped_measures,
    "projectiles, measures of flights": check_flight_measures,
    "projectiles, measures of slides": check_sliding_measures,
}
