"""A ball of radius 0, against two paths that pass a hair to its left and to its right.

It is stopped where both paths are, or where the one that it has slid along on is.
"""

from fractions import Fraction
from functools import partial
from itertools import islice

import model
from boxes import loosened
from contacts import COLUMNS, Polygons, away, random_surface, random_walls
from exact import ZERO, Vec, sign
from jams import bounce_off_all
from model import Surface
from walls import grid_point

HAIR = Fraction(1, 10**12)  # of the velocity


def crossing(p, v, a, b):
    """When the line of flight crosses the segment; None if it does not."""
    if v.cross(b - a) == 0 or sign(v.cross(a - p)) * sign(v.cross(b - p)) > 0:
        return None
    return (a - p).cross(b - a) / v.cross(b - a)


def times_on_wall(wall, p, v):
    ends = (end for segment in wall.segments for end in segment[2:])
    times = {(end - p).dot(v) / v.dot(v) for end in ends if v.cross(end - p) == 0}
    times |= {crossing(p, v, *segment[2:]) for segment in wall.segments}
    return sorted(time for time in times if time is not None and time > 0)


def first_beside(here, centre, v, side):
    """The one of these segments that the path on this side meets first."""
    beside = centre + v.left() * (side * HAIR)
    times = ((crossing(beside, v, *segment[2:]), segment) for segment in here)
    return min((pair for pair in times if pair[0] is not None), default=(0, None))[1]


def meet(wall, centre, v, side):
    """The normals that stop it there, in file order; and the side that it goes on along."""
    here = [segment for segment in wall.segments if away(centre, *segment[2:]) == ZERO]
    arms = [(end - centre, segment) for segment in here for end in segment[2:] if end != centre]
    track = next((own for arm, own in arms if arm.cross(v) == 0 and arm.dot(v) < 0), None)
    met = {way: first_beside(here, centre, v, way) for way in ([side] if track else [1, -1])}
    is_free_end = arms and all(arm.cross(arms[0][0]) == 0 < arm.dot(arms[0][0]) for arm, _ in arms)
    faces = [(own, (own[3] - own[2]).left()) for own in met.values() if own]
    faces = [(own, normal * -sign(normal.dot(v))) for own, normal in faces]
    if all(met.values()) or faces and is_free_end:
        faces += [(track, v.left() * side)] if track else []
        return [normal for _, normal in sorted(faces)], side
    if is_free_end and not track or any(a == b for _, _, a, b in here):
        return [v * -1], side
    return [], next(way for way, own in met.items() if not own)


def first_hit(wall, p, v):
    side = None
    for time in times_on_wall(wall, p, v) if v != ZERO else []:
        normals, side = meet(wall, p + v * time, v, side)
        if normals:
            return time, normals
    return None, []


def sweep(wall, surface, p, _, v):
    time, normals = first_hit(wall, p, v - surface.velocity)
    if time is None or time > 2:
        return {"state": "miss", **model.named("out_", p + v * 2), **model.named("out_v", v)}
    want = {"state": "hit", "time": time, **model.named("out_", p + v * time)}
    return {**want, **bounce_off_all(normals, surface, v)}


def shots(rng, wall, origin, scale, count):
    """From off the wall, and outside any solid. Most are aimed exactly at a vertex."""
    while count > 0:
        p = origin + (grid_point(rng, 16) - Vec(1, 1)) * scale
        if all(away(p, *segment[2:]) != ZERO for segment in wall.segments):
            count -= 1
            aim = rng.choice(rng.choice(wall.segments)[2:]) - p
            yield p, rng.choice([aim, aim, (grid_point(rng) - Vec(6, 6)) * scale])


def check_sweeps(signed, carom, rng):
    for origin, scale, wall in random_walls(rng, signed):
        if signed and not isinstance(wall, Polygons):
            continue
        surface = random_surface(rng, scale)
        starts = shots(rng, wall, origin, scale, 150)
        rows = [
            (p, 0, v + surface.velocity)
            for p, v in starts
            if not (signed and wall.is_behind(None, p))
        ]
        words = ["contact", "-w", wall.text, "--sweep", "2", *surface.options()] + ["-s"] * signed
        carom.check_rows(words, COLUMNS, rows, partial(sweep, wall, surface), scale)


def contact(wall, surface, centre, _, v):
    normals, _ = meet(wall, centre, v - surface.velocity, None)
    return {"state": "touch", "bounced": bool(normals), **bounce_off_all(normals, surface, v)}


def check_contacts(carom, rng):
    """On a vertex, at a velocity that runs along no segment."""
    for origin, scale, wall in random_walls(rng, False):
        surface = random_surface(rng, scale)
        vertices = [rng.choice(rng.choice(wall.segments)[2:]) for _ in range(80)]
        rows = [(p, 0, (grid_point(rng) - Vec("6.0101", "5.9787")) * scale) for p in vertices]
        words = ["contact", "-w", wall.text, *surface.options()]
        carom.check_rows(words, COLUMNS, rows, partial(contact, wall, surface), scale)


def check_arenas(carom, rng):
    walls = (each for _ in range(10) for each in islice(random_walls(rng, False), 2))
    for origin, scale, wall in walls:
        surface = Surface(Fraction(rng.choice(["1", "0.5", "0"])))
        for p, v in shots(rng, wall, origin, scale, 30):
            time, normals = first_hit(wall, p, v)
            out = bounce_off_all(normals, surface, v)
            events = [] if time is None else [{"t": time, **model.named("", p + v * time)}]
            for event in events:
                event.update({name[4:]: getattr(own, "value", own) for name, own in out.items()})
            words = ["bounce-box", "-w", wall.text, p, v, "-e", surface.restitution]
            carom.check_run(words + ["--events", "-n", "1"], list(map(loosened, events)))


FAMILIES = {
    "radius 0, sweeps": partial(check_sweeps, False),
    "radius 0, signed sweeps of solids": partial(check_sweeps, True),
    "radius 0, contact at vertices": check_contacts,
    "radius 0, arenas": check_arenas,
}
