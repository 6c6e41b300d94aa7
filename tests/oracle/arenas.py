"""Balls in arenas: each bounce from the one before, and a million in a row."""

from fractions import Fraction

import walls
from boxes import loosened
from exact import Vec
from lines import point
from model import Surface, named

SPOKES = [(2, 0), (2, 1), (1, 2), (0, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]


def random_arena(rng):
    """A jagged room around the origin, with a peg in it."""
    room = [Vec(*spoke) * Fraction(rng.randint(200, 600), 100) for spoke in SPOKES]
    return [room + room[:1], [Vec(2, "0.3")]]


def position_and_velocity(record):
    return Vec(record["x"], record["y"]), Vec(record["vx"], record["vy"])


def check_bounces(carom, rng):
    for _ in range(30):
        paths, radius = random_arena(rng), Fraction(rng.randint(1, 60), 100)
        surface = Surface(Fraction(rng.choice(["1", "0.9"])))
        now, p, v = 0, point(rng, 3, 3), point(rng, 3, 2)
        words = ["bounce-box", p, v, "-w", walls.wkt(paths), "-r", radius]
        events = carom.run(words + ["-e", surface.restitution, "--events", "-n", "25"])
        carom.record(len(events) == 25, f"{len(events)} bounces")
        for number, event in enumerate(events, 1):
            touches = walls.first_touches(paths, p, radius, v)
            if not touches:
                carom.record(False, f"the ball has left before bounce {number}")
                break
            wait, normal, part, _ = touches[0]
            want = {"t": now + wait, "hit": "wall", "part": part, **named("", p + v * wait)}
            want.update(named("v", surface.bounce(v, normal)))
            carom.compare(event, loosened(want), f"bounce {number}")
            now, (p, v) = Fraction(event["t"]), position_and_velocity(event)


def check_long_run(carom, rng):
    paths, radius, v = random_arena(rng), Fraction(1, 4), Vec("3.1", "1.7")
    words = ["bounce-box", "0,0", v, "-w", walls.wkt(paths), "-r", radius, "--dt", "5300"]
    records, drift = carom.run(words + ["-n", "600"]), 0
    for record in records:
        p, now = position_and_velocity(record)
        drift = max(drift, abs(now.dot(now) / v.dot(v) - 1))
        room = min(walls.squared_distance(p, segment) for segment in walls.segments(paths))
        is_free = walls.encloses(paths[0], p) and room > radius**2 - Fraction(1, 10**12)
        carom.record(is_free and drift < 1e-9, f"{record}, drift {float(drift)}")
    bounces = records[-1]["bounces"] if records else 0
    carom.record(bounces >= 1e6, f"only {bounces} bounces")
    carom.notes.append(f"  energy drifted by {float(drift):.1e} in {bounces:.0f} bounces")


FAMILIES = {"arena, bounce by bounce": check_bounces, "arena, long run": check_long_run}
