"""--nearest and --within against brute force: in fractions in the plane, and GeographicLib on the Earth."""

import math
from fractions import Fraction
from typing import NamedTuple

import earth
import planar_edges
from exact import Vec, root, typed
from harness import CLAIMS, Near
from model import foot, named


class Feature(NamedTuple):
    """Paths are lists of vertices, polygons are lists of rings, and a circle is a centre and a radius."""

    paths: tuple = ()
    polygons: tuple = ()
    circle: tuple = ()

    def parts(self):
        return [*self.paths, *(ring for rings in self.polygons for ring in rings)]

    def words(self, number):
        def listed(points):
            return f"({','.join(f'{number(x)} {number(y)}' for x, y in points)})"

        if self.circle:
            (x, y), radius = self.circle
            return ["--circle", f"{number(x)},{number(y)}", number(radius)]
        members = [("LINESTRING" if len(path) > 1 else "POINT") + listed(path) for path in self.paths]
        members += [f"POLYGON({','.join(map(listed, rings))})" for rings in self.polygons]
        return ["-w", f"GEOMETRYCOLLECTION({','.join(members)})"]


def edges(part):
    return list(zip(part, part[1:])) or [(part[0], part[0])]


def location(rings, p):
    is_inside = False
    for a, b in (edge for ring in rings for edge in edges(ring)):
        a, b = a - p, b - p
        if a.cross(b) == 0 and a.dot(b) <= 0:
            return "on"
        is_inside ^= (a[1] > 0) != (b[1] > 0) and (a.cross(b) > 0) == (b[1] > a[1])
    return "inside" if is_inside else "outside"


def measure(feature, p):
    """The fields of one feature. The oracle's roots are exact when they are rational, so ties are ties."""
    if feature.circle:
        centre, radius = feature.circle
        gap = (p - centre).length() - radius
        return {"distance": max(gap, 0), "signed_distance": gap}
    feet = [foot("segment", a, b, p)[0] for part in feature.parts() for a, b in edges(part)]
    least = min((p - at).dot(p - at) for at in feet)
    nearest = {at for at in feet if (p - at).dot(p - at) == least}
    is_inside = any(location(rings, p) == "inside" for rings in feature.polygons)
    want = {"distance": 0 if is_inside else root(least)}
    if is_inside or not feature.paths:
        want["signed_distance"] = -root(least) if is_inside else root(least)
        want["side"] = "inside" if is_inside else ["on", "outside"][least > 0]
    if len(nearest) == 1:
        want.update(named("nearest_", *nearest))
    if want["distance"] == 0:
        want["bearing"] = None
    elif len(nearest) == 1:
        way = nearest.pop() - p
        size = max(map(abs, way))
        degrees = math.degrees(math.atan2(way[0] / size, way[1] / size))
        want[CLAIMS] = {"bearing": lambda got: abs(math.remainder(got["bearing"] - degrees, 360)) < 1e-9}
    return want


def compare_join(carom, words, points, measured, count, radius, scale=1):
    """`measured` has the fields of every feature for each point."""
    words = [*words, *(["--nearest", count] if count else []), *(["--within", radius] if radius is not None else [])]
    wanted = []
    for row, fields in enumerate(measured, 1):
        distances = [getattr(want["distance"], "value", want["distance"]) for want in fields]
        order = sorted(range(len(fields)), key=lambda i: (distances[i], i))
        kept = [i for i in order if radius is None or distances[i] <= radius][:count]
        wanted += [{**fields[i], "feature": i + 1, "rank": rank, "row": row} for rank, i in enumerate(kept, 1)]
        wanted += [] if kept else [{"distance": None, "feature": None, "rank": None, "row": row}]
    answers = carom.run(words, "x,y", points)
    carom.record(len(answers) == len(wanted), f"{len(answers)} records, not {len(wanted)}")
    for got, want in zip(answers, wanted):
        carom.compare(got, want, points[want["row"] - 1], scale)


def grid_feature(rng, at):
    """On a small grid, features share edges, repeat each other, and tie."""

    def point():
        return rng.randint(0, 12), rng.randint(0, 12)

    def ring(*corners):
        return [at(*corner) for corner in (*corners, corners[0])][:: rng.choice([-1, 1])]

    def box(x, y, size):
        return ring((x, y), (x + size, y), (x + size, y + size), (x, y + size))

    def polygon():
        x, y = point()
        return rng.choice([[box(x, y, 2)], [box(x, y, 6), box(x + 2, y + 2, 2)], [ring((x, y), (x + 4, y), (x, y + 3))]])

    def path():
        return [at(*point()) for _ in range(rng.choice([1, 1, 2, 2, 3, 20]))]

    if rng.random() < 0.15:
        return Feature(circle=(at(*point()), (at(rng.randint(1, 5), 0) - at(0, 0))[0]))
    paths, polygons = rng.choice([(1, 0), (1, 0), (0, 1), (0, 1), (8, 0), (0, 8), (1, 2)])
    return Feature([path() for _ in range(paths)], [polygon() for _ in range(polygons)])


def in_plane(carom, rng):
    frames = [(1, 0), (Fraction(1, 10), 0), (Fraction(1, 1000), 10**20), (Fraction(1, 10**150), 0), (10**150, 0)]
    for unit, origin in frames * 2:

        def at(x, y):
            return Vec(origin + x * unit, origin + y * unit)

        features = [grid_feature(rng, at) for _ in range(rng.choice([1, 5, 24]))]
        features += rng.choices(features, k=3)
        rng.shuffle(features)
        hair = Fraction(1, 10**30)
        points = [at(*(rng.randint(-2, 18) + rng.choice([0, 0, 0, Fraction(1, 2), hair, -hair]) for _ in "xy")) for _ in range(24)]
        points.append(at(10**18, 3))
        measured = [[measure(feature, p) for feature in features] for p in points]
        words = ["distance", *(word for feature in features for word in feature.words(typed))]
        for count, radius in [(1, None), (3, None), (99, None), (None, 0), (2, 0), (None, 5 * unit), (7, unit)]:
            compare_join(carom, words, points, measured, count, radius, unit)


def on_earth(carom, rng, is_planar):
    def to_edge(a, b, p):
        if a == b:
            return earth.metres(a, p)
        return planar_edges.sampled_distance(a, b, p) if is_planar else earth.least_distance(a, b, p, 4)

    def holds(rings, p):
        if is_planar:
            return planar_edges.flat_side(rings, p) == "inside"
        return sum(earth.encircles(ring, p) for ring in rings) % 2 == 1

    def measure_on_earth(feature, p):
        if feature.circle:
            gap = earth.metres(feature.circle[0], p) - feature.circle[1]
        else:
            gap = min(to_edge(a, b, p) for part in feature.parts() for a, b in edges(part))
            gap *= -1 if any(holds(rings, p) for rings in feature.polygons) else 1
        want = {"distance": Near(max(gap, 0), earth.MM)}
        if not feature.paths:
            want.update(signed_distance=Near(gap, earth.MM), side="inside" if gap < 0 else "outside")

        def leads_to_nearest(got):
            return earth.metres(earth.walk(p, got["bearing"], gap), (got["nearest_x"], got["nearest_y"])) < 10 * earth.MM

        return {**want, "bearing": None} if gap < 0 else {**want, CLAIMS: {"bearing": leads_to_nearest}}

    for centre in [(20, 50), (-100, -10)] if is_planar else [(20, 50), (180, -30), (0, 89.5)]:

        def somewhere():
            return earth.near(rng, centre, rng.uniform(0, 300e3))

        def triangle(middle, reach):
            corners = [earth.walk(middle, azimuth + rng.uniform(0, 30), reach) for azimuth in (0, 120, 240)]
            return corners + corners[:1]

        middle = somewhere()
        features = [Feature([[somewhere()]]) for _ in range(8)] + [
            Feature([[somewhere()], [somewhere(), somewhere()]]),
            Feature(circle=(somewhere(), 150e3)),
            Feature(polygons=[[triangle(middle, 400e3), triangle(middle, 100e3)]]),
            Feature(polygons=[[triangle(somewhere(), 200e3)], [triangle(somewhere(), 200e3)]]),
        ]
        rng.shuffle(features)
        points = [middle, *(somewhere() for _ in range(6))]
        measured = [[measure_on_earth(feature, p) for feature in features] for p in points]
        features, measured = features + features[:4], [fields + fields[:4] for fields in measured]
        words = ["distance", "--earth", "--edges", "planar" if is_planar else "geodesic"]
        words += [word for feature in features for word in feature.words(repr)]
        for count, radius in [(1, None), (4, None), (99, None), (None, 0), (None, 150000), (3, 50000)]:
            compare_join(carom, words, [earth.text(p) for p in points], measured, count, radius)


FAMILIES = {"joins in the plane": in_plane}
if earth.Geodesic:
    FAMILIES["joins with geodesics"] = lambda carom, rng: on_earth(carom, rng, False)
    FAMILIES["joins with planar edges"] = lambda carom, rng: on_earth(carom, rng, True)
