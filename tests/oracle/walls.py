"""Walls of many segments, against a search of every one. A coarse grid makes ties common."""

import json
import tempfile
from fractions import Fraction
from functools import partial

import model
from exact import ZERO, Vec, typed
from harness import Near
from lines import HUGE, SURVEY, TINY

# The grid's origin and its unit.
FRAMES = [
    (ZERO, 1),
    (SURVEY, Fraction(1, 10)),
    (SURVEY, Fraction(1, 10**30)),
    (ZERO, HUGE),
    (ZERO, TINY),
]
STRIDES = [Vec(1, 0), Vec(0, 1), Vec(-2, 1), Vec(3, 4), Vec(1, -3)]


def grid_point(rng, size=12):
    return Vec(rng.randint(0, size), rng.randint(0, size))


def random_path(rng):
    path = [grid_point(rng)]
    for _ in range(rng.choice([0, 1, 3, 6])):
        path.append(path[-1] + rng.choice(STRIDES))
    return path


def wkt(paths):
    def one(path):
        points = ",".join(f"{typed(x)} {typed(y)}" for x, y in path)
        return f"{'LINESTRING' if len(path) > 1 else 'POINT'}({points})"

    return " ".join(map(one, paths))


def segments(paths):
    """Part, segment, A and B, in file order."""
    for part, path in enumerate(paths, 1):
        for number, (a, b) in enumerate(zip(path, path[1:] or path), 1):
            yield part, number, a, b


def squared_distance(p, segment):
    away = p - model.foot("segment", *segment[2:], p)[0]
    return away.dot(away)


def nearest_on_paths(paths, p):
    part, number, a, b = min(segments(paths), key=partial(squared_distance, p))
    want = model.distance("segment", a, b, p)
    path = paths[part - 1][:number]
    along = want["along"] + sum((d - c).length() for c, d in zip(path, path[1:]))
    want.update(part=part, along=Near(along, along / 10**15))
    if a != b:
        want["segment"] = number
    if not 0 < want.pop("t") < 1:
        del want["side"], want["signed_distance"]
    return want


def check_paths(carom, rng):
    for origin, scale in FRAMES * 3:
        paths = [[origin + p * scale for p in random_path(rng)] for _ in range(7)]
        rows = [(origin + grid_point(rng, 28) * Fraction(scale, 2),) for _ in range(60)]
        words = ["distance", "-w", wkt(paths)]
        carom.check_rows(words, "x,y", rows, partial(nearest_on_paths, paths), scale)


def encloses(ring, p):
    crossings = sum(
        a[0] + (b[0] - a[0]) * (p[1] - a[1]) / (b[1] - a[1]) > p[0]
        for a, b in zip(ring, ring[1:])
        if (a[1] > p[1]) != (b[1] > p[1])
    )
    return crossings % 2 == 1


def random_polygon(rng, cell):
    """Fills or notches its cell of a grid, so that neighbours share edges; some have a hole."""
    outer = [(0, 0), (6, 0), (6, 6), *rng.choice([[], [(3, 4)], [(3, 6)]]), (0, 6), (0, 0)]
    rings = [outer] + rng.choice([[], [[(1, 1), (5, 1), (3, 3), (1, 1)]]])
    return [[cell + Vec(*p) for p in ring[:: rng.choice([1, -1])]] for ring in rings]


def nearest_on_polygons(polygons, p):
    rings = [ring for polygon in polygons for ring in polygon]
    owners = [index for index, polygon in enumerate(polygons) for _ in polygon]
    holds = [sum(encloses(ring, p) for ring in polygon) == 1 for polygon in polygons]

    def rank(segment):
        squared = squared_distance(p, segment)
        return squared, squared > 0 and not holds[owners[segment[0] - 1]]

    part, number, a, b = min(segments(rings), key=rank)
    length = model.distance("segment", a, b, p)["distance"]
    return {
        "signed_distance": -length if any(holds) else length,
        "side": "on" if length == 0 else "inside" if any(holds) else "outside",
        "part": part,
        "segment": number,
        "label": f"plot {owners[part - 1]}",
    }


def geojson(polygons):
    def feature(index, polygon):
        rings = ",".join("[" + ",".join(f"[{typed(p)}]" for p in ring) + "]" for ring in polygon)
        geometry = f'{{"type":"Polygon","coordinates":[{rings}]}}'
        properties = json.dumps({"name": f"plot {index}"})
        return f'{{"type":"Feature","properties":{properties},"geometry":{geometry}}}'

    features = ",".join(feature(*item) for item in enumerate(polygons))
    return f'{{"type":"FeatureCollection","features":[{features}]}}'


def check_polygons(carom, rng):
    for origin, scale in FRAMES * 2:
        cells = rng.sample([Vec(x, y) for x in (1, 7) for y in (1, 7)], 3)
        polygons = [
            [[origin + p * scale for p in ring] for ring in random_polygon(rng, cell)]
            for cell in cells
        ]
        rows = [(origin + grid_point(rng, 28) * Fraction(scale, 2),) for _ in range(90)]
        with tempfile.NamedTemporaryFile("w") as file:
            print(geojson(polygons), file=file, flush=True)
            words = ["distance", "-w", file.name, "--label", "name"]
            carom.check_rows(words, "x,y", rows, partial(nearest_on_polygons, polygons), scale)


def first_touches(paths, p, radius, v):
    """Time, normal, part and segment of every touch, the earliest first."""
    touches = (
        (model.first_touch("segment", a, b, p, radius, v), at) for *at, a, b in segments(paths)
    )
    return sorted(((*touch, *at) for touch, at in touches if touch), key=lambda touch: touch[0])


def sweep_paths(paths, surface, p, radius, v):
    touches = first_touches(paths, p, radius, v - surface.velocity)
    if not touches or touches[0][0] > 1:
        return {"state": "miss", **model.named("out_", p + v)}
    time, normal, *_ = touches[0]
    want = {"state": "hit", "time": time, **model.named("out_", p + v * time)}
    together = [touch[1] for touch in touches if touch[0] - time < Fraction(1, 10**100)]
    if all(other == normal for other in together):
        want.update(model.named("out_v", surface.bounce(v, normal)))
    return want


def check_sweeps(carom, rng):
    for origin, scale in FRAMES * 3:
        paths = [[origin + p * scale for p in random_path(rng)] for _ in range(5)]
        surface = model.Surface(Fraction(1, 2), Fraction(1, 10), grid_point(rng, 1) * scale)
        rows = []
        while len(rows) < 50:
            p, radius = origin + grid_point(rng) * scale, Fraction(scale, rng.choice([1, 2, 10]))
            v = (grid_point(rng) - Vec(6, 6)) * (scale * rng.choice([1, 1, 10**9]))
            if all(squared_distance(p, segment) > radius**2 for segment in segments(paths)):
                rows.append((p, radius, v))
        words = ["contact", "-w", wkt(paths), "--sweep", "1", *surface.options()]
        carom.check_rows(words, "x,y,r,vx,vy", rows, partial(sweep_paths, paths, surface), scale)


FAMILIES = {
    "walls, paths": check_paths,
    "walls, polygons": check_polygons,
    "walls, sweeps": check_sweeps,
}
