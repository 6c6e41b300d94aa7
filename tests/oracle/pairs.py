"""--pairs and --from-previous against fractions, and with --earth against GeographicLib."""

import math
from fractions import Fraction

import earth
from exact import Vec, root, typed
from harness import CLAIMS, Near

MICROMETRE = 1e-6


def a_point(rng):
    """Small integers give level and diagonal ways; the rest do not fit a machine word or a double."""
    kind = rng.randrange(4)

    def number():
        return (
            Fraction(rng.randint(-3, 3)),
            Fraction(rng.randint(-3, 3), 10),
            Fraction(rng.randint(-(10**6), 10**6), 1000),
            Fraction(rng.randint(-(10**40), 10**40), 10**38),
        )[kind]

    return Vec(number(), number())


def turn_between(a, b):
    return abs((a - b + 180) % 360 - 180)


def bearing_near(want, within):
    return {CLAIMS: {f"the bearing is {want}": lambda got: got["bearing"] is not None and 0 <= got["bearing"] < 360 and turn_between(got["bearing"], want) <= within}}


def in_plane(a, b):
    x, y = b - a
    want = {"distance": root(x * x + y * y)}
    degrees = math.degrees(math.atan2(x, y)) % 360
    if a == b:
        return {**want, "bearing": None}
    if x == 0 or y == 0 or abs(x) == abs(y):
        return {**want, "bearing": Fraction(round(degrees))}
    return {**want, **bearing_near(degrees, 2e-13)}


def on_earth(a, b):
    way = earth.inverse(a, b)
    want = {"distance": Near(way["s12"], 2 * MICROMETRE)}
    if way["s12"] < 0.4 * MICROMETRE:
        return {**want, "bearing": None}
    if way["s12"] < MICROMETRE:
        return want
    if way["s12"] < 1.99e7 and abs(a[1]) < 90:
        return {**want, **bearing_near(way["azi1"], 1e-9 + math.degrees(MICROMETRE / min(way["s12"], 1e5)))}
    # Near antipodes many bearings are as good, and a pole counts as on the meridian 0.
    start = a if abs(a[1]) < 90 else (0, a[1])
    return {**want, CLAIMS: {"the bearing leads there": lambda got: earth.metres(earth.walk(start, got["bearing"], got["distance"]), b) < earth.MM}}


def pairs_in_the_plane(carom, rng):
    rows = [(a_point(rng), a_point(rng)) for _ in range(4000)]
    carom.check_rows(["distance", "--pairs"], "x1,y1,x2,y2", rows, in_plane)


def check_track(carom, rng, words, points, spell, measure, total):
    """Some rows are bad, and the group changes now and then."""
    rows, wanted = [], []
    group, last, along = 0, None, 0
    for point in points:
        if rng.random() < 0.03:
            rows.append(f"{rng.choice([group, -1])},bad row,1")
            wanted.append(dict.fromkeys(("distance", "bearing", "along")))
        if rng.random() < 0.005:
            group, last, along = 1 - group, None, 0
        want = measure(point if last is None else last, point)
        along += Fraction(getattr(want["distance"], "value", want["distance"]))
        rows.append(f"{group},{spell(point)}")
        wanted.append({**want, "along": total(along)})
        last = point
    answers = carom.run(["distance", "--from-previous", "--group", "id", *words], "id,x,y", rows, excuse="bad row")
    for row, got, want in zip(rows, answers, wanted, strict=True):
        carom.compare(got, want, row)


def tracks_in_the_plane(carom, rng):
    check_track(carom, rng, [], [a_point(rng) for _ in range(4000)], typed, in_plane, Fraction)


def a_partner(rng, a):
    reach = 10 ** rng.uniform(-4, 6.5)
    meridian = a[0], rng.uniform(-90, 90)
    return rng.choice([earth.anywhere(rng), earth.near(rng, a, reach), earth.near(rng, earth.antipode(a), reach), meridian, a])


def pairs_on_the_earth(carom, rng):
    cases = [(a, a_partner(rng, a)) for a in (earth.anywhere(rng) for _ in range(8000))]
    answers = carom.run(["distance", "--earth", "--pairs"], "lon1,lat1,lon2,lat2", [earth.text(*case) for case in cases])
    for case, got in zip(cases, answers, strict=True):
        carom.compare(got, on_earth(*case), earth.text(*case))


def tracks_on_the_earth(carom, rng):
    points = [earth.anywhere(rng)]
    while len(points) < 3000:
        points.append(a_partner(rng, points[-1]))
    check_track(carom, rng, ["--earth"], points, earth.text, on_earth, lambda along: Near(along, earth.MM / 10))


FAMILIES = {
    f"point to point: {family.__name__.replace('_', ' ')}": family
    for family in (pairs_in_the_plane, tracks_in_the_plane, *([pairs_on_the_earth, tracks_on_the_earth] if earth.Geodesic else []))
}
