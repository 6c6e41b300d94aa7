"""Thousands of pinball tables: no escape, no gain of energy, no hang and no refusal."""

from functools import partial

import tables
from tables import number, pair

TABLES = 600  # a family
BALLS = 6


def random_balls(rng, walls, edges, radius):
    """Some are dropped, some are aimed at an end, and some start lying on a wall."""
    while True:
        p = tables.spot(rng, 9)
        v = rng.choice([0, tables.spot(rng, 1), tables.spot(rng, 9), tables.spot(rng, 30)])
        edge = rng.choice(edges)
        style = rng.randint(0, 5)
        if style == 0:
            p = complex(edge[0].real, p.imag)
        elif style == 1:
            v = edge[0] - p
        elif style == 2 and isinstance(edge, tables.Arc):
            way = rng.choice(tables.WAYS)
            p = edge.centre + way * (edge.radius + rng.choice([-radius, radius]))
            v = rng.choice([v, way * 1j * rng.randint(-9, 9)])
        elif style == 2 and edge.a != edge.b:
            way = (edge.b - edge.a) / abs(edge.b - edge.a)
            p = edge.a + (edge.b - edge.a) * rng.randint(0, 4) / 4 + way * 1j * radius
            v = rng.choice([v, way * rng.randint(-9, 9)])
        p = complex(round(p.real, 9), round(p.imag, 9))
        gap = tables.clearance(walls + edges, p) - radius
        is_free = abs(gap) < 1e-14 or gap > 1e-3  # between those, E = 1 means millions of hops
        if is_free and tables.is_in_room(walls, p) and tables.clearance(walls, p) > 1e-9:
            yield p, complex(round(v.real, 9), round(v.imag, 9))


def fault(walls, edges, radius, gravity, is_lossless, ball, states):
    p, v = ball
    first = least = abs(v) ** 2 / 2 - (gravity.conjugate() * p).real
    size = abs(v) ** 2 + abs(gravity) * 2 * tables.HALF
    for p, energy, hit in states:
        if not tables.is_in_room(walls, p):
            return f"it has escaped to {p}"
        if tables.clearance(walls + edges, p) < radius - 1e-10:
            return f"it is in a wall at {p}"
        if energy > least + 1e-11 * size or is_lossless and energy < first - 1e-10 * size:
            return f"its energy has gone from {least} to {energy} at {p}, {hit}"
        least = min(least, energy)
    return None


def check_tables(radii, carom, rng):
    for _ in range(TABLES):
        radius, order = rng.choice(radii), rng.choice([0, 0, rng.randint(-6, 6)])
        walls = tables.room(rng)
        edges = [edge for f in rng.sample(tables.FEATURES, rng.randint(1, 2)) for edge in f(rng, radius)]
        gravity = rng.choice([-10j, -10j, -10j, 3 - 9j, 0])
        restitution = rng.choice([0, 0.1, 0.5, 0.8, 0.95, 1])
        friction = rng.choice([0, 0, 0.05, 0.3, 1.5])
        source = random_balls(rng, walls, edges, radius)
        balls = [next(source) for _ in range(BALLS)]
        words = ["bounce-box", "-w", tables.wkt(walls + edges, order), "-r", number(radius, order)]
        words += ["--gravity", pair(gravity, order), "-e", str(restitution)]
        words += ["--friction", str(friction), "-f", "ball,x,y,energy,hit"]
        is_angular = all(isinstance(edge, tables.Line) for edge in walls + edges)
        has_no_level = gravity.real != 0 and is_angular  # on which it could slide for ever
        must_stop = bool(gravity and restitution < 1 and (friction or has_no_level))
        steps = "4" if friction and restitution == 1 else "40"  # it may patter on in a corner
        asked = ["--events", "-n", "150"], ["--dt", "0.7", "-n", steps], ["--dt", "1e4", "-n", "1"]
        rows = [f"{pair(p, order)},{pair(v, order)}" for p, v in balls]
        for rows_asked in asked[: 3 if must_stop else 2]:
            records = carom.run(words + rows_asked, "x,y,vx,vy", rows, excuse=restitution == 1 and "wedged")
            for number_of_ball, ball in enumerate(balls, 1):
                states = [
                    (complex(r["x"], r["y"]) / 10**order, r["energy"] / 100**order, r["hit"])
                    for r in records
                    if r["ball"] == number_of_ball
                ]
                is_lossless = restitution == 1 and not friction
                wrong = fault(walls, edges, radius, gravity, is_lossless, ball, states)
                if rows_asked is asked[2] and [hit for _, _, hit in states] != ["stop"]:
                    wrong = "it does not stop"
                carom.record(not wrong, f"ball {rows[number_of_ball - 1]}: {wrong}")


FAMILIES = {
    "soak, points": partial(check_tables, [0]),
    "soak, small balls": partial(check_tables, [0.001, 0.1]),
    "soak, balls": partial(check_tables, [0.25, 0.5]),
    "soak, large balls": partial(check_tables, [0.5, 1]),
}
