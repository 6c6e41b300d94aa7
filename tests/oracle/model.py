"""What the manual says of one line, ray or segment, in the plainest arithmetic."""

from fractions import Fraction
from typing import NamedTuple

from exact import ZERO, Vec, root, sign


class Surface(NamedTuple):
    restitution: Fraction = Fraction(1)
    friction: Fraction = Fraction(0)
    velocity: Vec = ZERO

    def options(self):
        material = ["-e", self.restitution, "--friction", self.friction]
        return material + ["--wall-velocity", self.velocity]

    def bounce(self, v, normal):
        relative = v - self.velocity
        across = normal * (relative.dot(normal) / normal.dot(normal))
        along = relative - across
        if self.friction and along != ZERO:
            loss = self.friction * (1 + self.restitution)
            along *= max(0, 1 - loss * root(across.dot(across) / along.dot(along)))
        return along - across * self.restitution + self.velocity


def named(prefix, vector):
    return {prefix + "x": vector[0], prefix + "y": vector[1]}


def foot(kind, a, b, p):
    """The nearest point to p, and its place from a to b."""
    u = b - a
    t = u.dot(p - a) / u.dot(u) if u != ZERO else Fraction(0)
    if kind != "line":
        t = max(t, 0)
    if kind == "segment":
        t = min(t, 1)
    return a + u * t, t


def distance(kind, a, b, p):
    nearest, t = foot(kind, a, b, p)
    length = (p - nearest).length()
    turn = sign((b - a).cross(p - a))
    return {
        "distance": length,
        "signed_distance": -length if turn < 0 else length,
        "side": ["none", "left", "right"][turn] if length else "on",
        "t": t,
        "along": t * (b - a).length(),
        **named("nearest_", nearest),
    }


def contact(kind, a, b, p, radius, v, surface, signed, tolerance):
    nearest, _ = foot(kind, a, b, p)
    u, normal = b - a, p - nearest
    length = reach = normal.length()
    if signed and normal.dot(u) == 0:
        normal = u.left()
        reach = length * sign(u.cross(p - a))
    elif normal == ZERO:
        normal = u.left() * (-1 if u.left().dot(v - surface.velocity) > 0 else 1)
    gap = reach - radius
    state = "clear" if gap > tolerance else "overlap" if gap < -abs(tolerance) else "touch"
    bounced = state != "clear" and normal.dot(v - surface.velocity) < 0
    return {
        "state": state,
        "gap": gap,
        "distance": length,
        "bounced": bounced,
        **named("nearest_", nearest),
        **named("normal_", normal.unit()),
        **named("out_", p - normal.unit() * min(gap, 0)),
        **named("out_v", surface.bounce(v, normal) if bounced else v),
    }


def first_touch(kind, a, b, p, radius, v):
    """When a circle of positive radius first touches while moving in, and the normal; or None."""
    away = p - foot(kind, a, b, p)[0]
    if away.dot(away) <= radius**2:
        if away == ZERO:
            away = (b - a).left() * -sign((b - a).cross(v))
        return (Fraction(0), away) if away.dot(v) < 0 else None
    touches = []
    u = b - a
    height, climb = u.cross(p - a), u.cross(v)
    if height * climb < 0:
        time = (abs(height) - radius * u.length()) / abs(climb)
        t = u.dot(p + v * time - a) / u.dot(u)
        if time >= 0 and (kind == "line" or t >= 0 and (kind == "ray" or t <= 1)):
            touches.append((time, u.left() * sign(height)))
    for end in {"line": [], "ray": [a], "segment": [a, b]}[kind]:
        w = p - end
        discriminant = w.dot(v) ** 2 - v.dot(v) * (w.dot(w) - radius**2)
        if discriminant > 0 and w.dot(v) < 0:
            time = (-w.dot(v) - root(discriminant)) / v.dot(v)
            touches.append((time, w + v * time))
    return min(touches, key=lambda touch: touch[0], default=None)


def sweep(kind, a, b, p, radius, v, surface, duration):
    touch = first_touch(kind, a, b, p, radius, v - surface.velocity)
    if touch is None or touch[0] > duration:
        end = p + v * duration
        return {"state": "miss", "time": None, **named("out_", end), **named("out_v", v)}
    time, normal = touch
    return {
        "state": "hit",
        "time": time,
        **named("out_", p + v * time),
        **named("out_v", surface.bounce(v, normal)),
    }
