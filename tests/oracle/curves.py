"""What the manual says of walls made of segments, arcs and circles, by a search of every edge.

A scene is worked out near the origin at a size of about 10, where one threshold tells the oracle's
own rounding from a true difference. rounds.py then moves and scales the answers exactly.
"""

import decimal
from fractions import Fraction
from typing import NamedTuple

import model
from contacts import HALF, squared
from exact import ZERO, Vec, root, sign
from harness import Near
from jams import as_decimal, bounce_off_all

NOTHING = Fraction(1, 10**130)
ASKEW = Vec(1, "0.7310585786300048792511592418218362743651")  # meets no vertex, grazes no arc


class Undecided(Exception):
    """The manual does not settle this case."""


def rough_sign(value):
    return 0 if abs(value) < NOTHING else sign(value)


def same(p, q):
    return not any(map(rough_sign, p - q))


def turn_between(u, w):
    """The anticlockwise angle from u to w, good to 35 digits however small it is."""
    across, along = u.cross(w), u.dot(w)
    with decimal.localcontext(decimal.Context(prec=45)):
        x, y, quarters = as_decimal(along), as_decimal(across * abs(rough_sign(across))), 0
        while not (x > 0 and y >= 0):
            x, y, quarters = y, -x, quarters + 1
        return Fraction(arctangent(y / x) + quarters * 2 * arctangent(decimal.Decimal(1)))


def arctangent(slope):
    for _ in range(6):
        slope /= 1 + (1 + slope * slope).sqrt()
    return 64 * sum((-1) ** k * slope ** (2 * k + 1) / (2 * k + 1) for k in range(14))


def times_at(centre, distance_squared, p, v):
    """When the line of flight is at this distance from the centre."""
    w = p - centre
    discriminant = w.dot(v) ** 2 - squared(v) * (squared(w) - distance_squared)
    if discriminant < 0:
        return []
    return [(way * root(discriminant) - w.dot(v)) / squared(v) for way in (-1, 1)]


class Straight:
    centre = None

    def __init__(self, *points):
        self.points, self.a, self.b = points, points[0], points[-1]

    def tangent(self, _):
        return self.b - self.a

    def holds(self, q):
        return same(q, model.foot("segment", self.a, self.b, q)[0])

    def feet(self, p):
        """The foot of the perpendicular from p, if there is one, with a normal towards p."""
        foot, t = model.foot("line", self.a, self.b, p)
        return [(foot, p - foot)] if 0 < t < 1 else []

    def length_to(self, q):
        return (q - self.a).length()

    def length(self):
        return self.length_to(self.b)

    def times(self, p, radius, v):
        """When the flight is at this distance from the edge's line."""
        u = self.b - self.a
        if u.cross(v) == 0:
            return set()
        return {(u.cross(self.a - p) + way * radius * u.length()) / u.cross(v) for way in (-1, 1)}


class Arc:
    def __init__(self, a, middle, b):
        self.points, self.a, self.b = (a, middle, b), a, b
        u, w = middle - a, b - a
        if a == b:
            self.centre, self.way = a + u * HALF, 1
        else:
            self.centre = a + (w * squared(u) - u * squared(w)).left() * (-HALF / u.cross(w))
            self.way = sign(u.cross(w))
        self.radius_squared = squared(a - self.centre)
        self.radius = root(self.radius_squared)

    def tangent(self, q):
        return (q - self.centre).left() * self.way

    def spans(self, q):
        """For a point of the whole circle: whether it is on the arc's side of the chord."""
        return rough_sign((self.b - self.a).cross(q - self.a)) != self.way

    def holds(self, q):
        return rough_sign(squared(q - self.centre) - self.radius_squared) == 0 and self.spans(q)

    def feet(self, p):
        spoke = p - self.centre
        if same(spoke, ZERO):
            return []
        foot = self.centre + spoke * root(self.radius_squared / squared(spoke))
        normal = spoke * rough_sign(squared(spoke) - self.radius_squared)
        return [(foot, normal)] if self.spans(foot) else []

    def length_to(self, q):
        spokes = (self.a - self.centre, q - self.centre)
        return self.radius * turn_between(*spokes[:: self.way])

    def length(self):
        return 2 * self.length_to(self.points[1]) if self.a == self.b else self.length_to(self.b)

    def times(self, p, radius, v):
        offsets = {radius**2 + way * 2 * radius * self.radius for way in (-1, 1)}
        squares = (self.radius_squared + offset for offset in offsets)
        return {time for square in squares for time in times_at(self.centre, square, p, v)}


def edge_through(*points):
    a, middle, b = points[0], points[1], points[-1]
    return Arc(*points) if a == b or (middle - a).cross(b - a) else Straight(*points)


def encloses(ring, p):
    crossings = ((edge, time) for edge in ring for time in edge.times(p, 0, ASKEW) if time > 0)
    return sum(edge.holds(p + ASKEW * time) for edge, time in crossings) % 2 == 1


class Place(NamedTuple):
    part: int  # from 0, as is the segment
    segment: int
    point: Vec
    normal: Vec  # towards the ball, of any length
    squared_distance: Fraction


class Arm(NamedTuple):
    """A way to leave a point along the wall."""

    direction: Vec
    sense: int  # 1 with the edge's own direction, -1 against it
    edge: object
    part: int

    def bend(self, v):
        """The side of v to which it curves: 1 for left, 0 if it is straight."""
        if self.edge.centre is None:
            return 0
        return self.edge.way * self.sense * sign(self.direction.dot(v))


class Wall:
    def __init__(self, paths=(), solids=()):
        """A path is a list of edges, and a solid a list of rings, the outer one first."""
        self.paths, self.solids = list(paths), list(solids)
        self.parts = self.paths + [ring for solid in solids for ring in solid]
        self.owners = [None] * len(paths) + [solid for solid in solids for _ in solid]
        self.edges = [edge for part in self.parts for edge in part]
        self.fronts = [self.front(part, owner) for part, owner in zip(self.parts, self.owners)]

    def front(self, part, owner):
        """1 if the part's front is on its left, else -1."""
        if owner is None:
            return 1
        edge = part[0]
        middle = edge.points[1] if edge.centre else (edge.a + edge.b) * HALF
        beside = middle + edge.tangent(middle).left().unit() * Fraction(1, 10**50)
        return -1 if self.holds(owner, beside) else 1

    @staticmethod
    def holds(solid, p):
        """Strictly."""
        if any(edge.holds(p) for ring in solid for edge in ring):
            return False
        return sum(encloses(ring, p) for ring in solid) % 2 == 1

    def is_inside(self, p):
        return any(self.holds(solid, p) for solid in self.solids)

    def candidates(self, p):
        """Every end and foot, in file order."""
        for number, part in enumerate(self.parts):
            for segment, edge in enumerate(part):
                for point, normal in [(edge.a, p - edge.a), *edge.feet(p), (edge.b, p - edge.b)]:
                    yield Place(number, segment, point, normal, squared(p - point))

    def nearest(self, p, solid=None):
        places = list(self.candidates(p))
        if solid:
            places = [own for own in places if self.owners[own.part] is solid]
        least = min(own.squared_distance for own in places)
        tied = [own for own in places if own.squared_distance - least < NOTHING]
        if len({id(self.owners[own.part]) for own in tied}) > 1 and least > NOTHING:
            tied.sort(key=lambda own: not self.holds(self.owners[own.part], p))
        return tied[0]

    def arms(self, q):
        """One at a free end, and otherwise two."""
        arms = [
            Arm(edge.tangent(q) * sense, sense, edge, number)
            for number, part in enumerate(self.parts)
            for edge in part
            if edge.holds(q)
            for sense, end in ((-1, edge.a), (1, edge.b))
            if edge.a == edge.b or not same(q, end)
        ]
        if len(arms) > 2:
            raise Undecided
        return arms

    def turn(self, place):
        """The side of its part on which the ball is: 1 for left, 0 straight past a free end."""
        arms = sorted(self.arms(place.point), key=lambda arm: arm.sense)
        arriving, leaving = (arm.direction * arm.sense for arm in (arms[0], arms[-1]))
        bend = rough_sign(arriving.cross(leaving))
        if not bend and arriving.dot(leaving) < 0:
            raise Undecided
        return -bend or rough_sign(leaving.cross(place.normal))

    def shows_back(self, place):
        arms = self.arms(place.point)
        if len(arms) == 1 and rough_sign(arms[0].direction.dot(place.normal)):
            return False
        return self.turn(place) == -self.fronts[place.part]

    def places(self, p, reach, signed):
        """The points in reach that are nearer than the wall beside them, in file order."""
        found = []
        for place in self.candidates(p):
            if place.squared_distance > reach**2 + NOTHING:
                continue
            if any(same(place.point, other.point) for other in found):
                continue
            slopes = {self.slope(arm, place.point, p) for arm in self.arms(place.point)}
            if slopes == {0, -1}:
                raise Undecided
            if -1 not in slopes:
                found.append(place)
        if signed:
            return [own for own in found if not (self.shows_back(own) or self.is_inside(own.point))]
        return found

    @staticmethod
    def slope(arm, q, p):
        """1 if the arm leads away from p, -1 if towards it, and 0 if q is the foot of p."""
        centre = arm.edge.centre
        if centre and same(p, centre):
            raise Undecided
        slope = rough_sign(arm.direction.dot(q - p))
        return -1 if not slope and centre and (p - centre).dot(q - centre) < 0 else slope

    def gap(self, p, signed):
        """The distance, negative behind a signed wall, and the place that it is measured to."""
        holders = [solid for solid in self.solids if signed and self.holds(solid, p)]
        if holders:
            depths = [self.nearest(p, solid) for solid in holders]
            place = max(depths, key=lambda own: own.squared_distance)
            if sum(place.squared_distance - own.squared_distance < NOTHING for own in depths) > 1:
                raise Undecided
            return -(p - place.point).length(), place
        place = self.nearest(p)
        if same(p, place.point):
            return Fraction(0), place
        is_behind = signed and self.paths and self.shows_back(place)
        return (p - place.point).length() * (-1 if is_behind else 1), place


def roughly(value):
    return Near(value, value / 10**15)


def distance(wall, p):
    length, place = wall.gap(p, False)
    part = wall.parts[place.part]
    edge = part[place.segment]
    if wall.solids:
        side = "inside" if wall.is_inside(p) else "outside" if length else "on"
    else:
        side = ["none", "left", "right"][wall.turn(place)] if length else "on"
    covered = edge.length_to(place.point)
    t = covered / edge.length()
    return {
        "distance": length,
        "signed_distance": -length if side in ("inside", "right") else length,
        "side": side,
        "t": roughly(t) if edge.centre else t,
        "along": roughly(covered + sum(own.length() for own in part[: place.segment])),
        "part": place.part + 1,
        "segment": place.segment + 1,
        **model.named("nearest_", place.point),
    }


def face_normal(wall, signed, q, v):
    """For a centre on a smooth stretch of the wall."""
    arms = wall.arms(q)
    if len(arms) < 2 or not is_straight_on(arms):
        raise Undecided
    left = arms[0].direction.left() * arms[0].sense
    if signed:
        return left * wall.fronts[arms[0].part]
    if left.dot(v) == 0:
        raise Undecided
    return left * -sign(left.dot(v))


def is_straight_on(arms):
    first, last = arms[0].direction, arms[-1].direction
    return rough_sign(first.cross(last)) == 0 and first.dot(last) < 0


def touched_normals(wall, signed, p, reach, length, place, normal):
    if length > 0:
        return [own.normal for own in wall.places(p, reach, signed)]
    if signed and wall.is_inside(place.point):
        raise Undecided
    if length == 0:
        others = (own for own in wall.candidates(p) if not same(own.point, p))
        if any(own.squared_distance <= reach**2 + NOTHING for own in others):
            raise Undecided
    return [normal]


def contact(wall, surface, signed, tolerance, p, radius, v):
    """Its out_x and out_y are the push along the normal, which may meet another wall."""
    length, place = wall.gap(p, signed)
    gap, relative = length - radius, v - surface.velocity
    is_clear, is_deep = rough_sign(gap - tolerance) > 0, rough_sign(gap + abs(tolerance)) < 0
    want = {
        "state": "clear" if is_clear else "overlap" if is_deep else "touch",
        "gap": gap,
        "part": place.part + 1,
        "segment": place.segment + 1,
        **model.named("nearest_", place.point),
    }
    try:
        normal = place.normal * sign(length) if length else face_normal(wall, signed, p, relative)
        want.update(model.named("normal_", normal.unit()))
        want.update(model.named("out_", p - normal.unit() * min(gap, 0)))
        reach = radius + tolerance
        normals = [] if is_clear else touched_normals(wall, signed, p, reach, length, place, normal)
        want["bounced"] = any(own.dot(relative) < 0 for own in normals)
        want.update(bounce_off_all(normals, surface, v))
    except Undecided:
        pass
    return want


def runs_into(wall, place, v):
    """Head on, or along the tangent into a curve that closes in on it."""
    approach = rough_sign(place.normal.dot(v))
    if approach:
        return approach < 0
    side = sign(v.cross(place.normal))
    along = (arm for arm in wall.arms(place.point) if rough_sign(arm.direction.cross(v)) == 0)
    return any(arm.direction.dot(v) > 0 and arm.bend(v) == side for arm in along)


def moments(wall, p, radius, v, duration):
    """Every time at which a hit could begin."""
    times = {Fraction(0)}
    for edge in wall.edges:
        times.update(t for t in edge.times(p, radius, v) if 0 < t <= duration + NOTHING)
        for end in (edge.a, edge.b):
            times.update(times_at(end, radius**2, p, v))
        if edge.centre:
            times.add((edge.centre - p).dot(v) / squared(v))
    return sorted(time for time in times if 0 <= time <= duration + NOTHING)


def first_hit_of_ball(wall, signed, p, radius, v, duration):
    for time in moments(wall, p, radius, v, duration):
        places = wall.places(p + v * time, radius, signed)
        if any(runs_into(wall, place, v) for place in places):
            return time, [place.normal for place in places]
    return None, []


def first_hit_of_point(wall, signed, p, v, duration):
    side = None  # of the wall that it slides along, 1 being the left of v
    for time in moments(wall, p, 0, v, duration):
        q = p + v * time
        arms = wall.arms(q)
        if not arms:
            continue
        sides = [rough_sign(v.cross(arm.direction)) for arm in arms]
        if all(sides):
            if time == 0:
                normals = [face_normal(wall, signed, q, v)]
            else:
                normals = [arm.direction.left() * way for arm, way in zip(arms, sides)]
            if (len(arms) == 1 or sides[0] != sides[1]) and normals[0].dot(v) < 0:
                return time, normals
            continue
        if not is_straight_on(arms):
            raise Undecided
        behind, ahead = sorted(arms, key=lambda arm: arm.direction.dot(v))
        if time == 0:
            part = wall.parts[ahead.part]
            if len(wall.parts) > 1 or not wall.solids and part[0].a == part[-1].b:
                raise Undecided
            side = ahead.sense * wall.fronts[0] * (-1 if wall.solids and not signed else 1)
        elif behind.edge.centre:
            side = -behind.bend(v)
        if ahead.bend(v) == side:
            return time, [v.left() * side]
    return None, []


def is_gentle(wall, radius):
    """No corner or tight bend, at which a ball that overlaps could come upon a place abruptly."""
    joints = (wall.arms(edge.b) for edge in wall.edges)
    return (
        len(wall.parts) == 1
        and all(len(arms) == 1 or is_straight_on(arms) for arms in joints)
        and all(radius < edge.radius for edge in wall.edges if edge.centre)
    )


def first_hit(wall, signed, p, radius, v, duration):
    """The time, and the normals that are touched then."""
    length, place = wall.gap(p, signed)
    is_lone_circle = len(wall.edges) == 1 and wall.solids
    if length < 0:
        if len(wall.solids) > 1 or wall.paths or rough_sign(place.normal.dot(v)) == 0:
            raise Undecided
        if any(same(p, edge.centre) for edge in wall.edges if edge.centre):
            raise Undecided
        if place.normal.dot(v) > 0:
            return Fraction(0), [place.normal * -1]
        if is_lone_circle:
            return None, []
        raise Undecided
    if rough_sign(length - radius) < 0:
        if not length or not (is_lone_circle or is_gentle(wall, radius)):
            raise Undecided
    if radius:
        return first_hit_of_ball(wall, signed, p, radius, v, duration)
    return first_hit_of_point(wall, signed, p, v, duration)


def sweep(wall, surface, signed, duration, p, radius, v):
    relative = v - surface.velocity
    time, normals = first_hit(wall, signed, p, radius, relative, duration)
    if time is None:
        onward = {**model.named("out_", p + v * duration), **model.named("out_v", v)}
        return {"state": "miss", "time": None, **onward}
    want = {"state": "hit", "time": time, **model.named("out_", p + v * time)}
    if all(rough_sign(own.cross(normals[0])) == 0 < own.dot(normals[0]) for own in normals):
        normals = normals[:1]
        if radius or rough_sign(normals[0].dot(relative)):
            want.update(model.named("normal_", normals[0].unit()))
    return {**want, **bounce_off_all(normals, surface, v)}
