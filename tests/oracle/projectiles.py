"""Endless walls, and the fields that a projectile question asks for."""

import math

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


FAMILIES = {"projectiles, endless walls": check_endless_walls}
