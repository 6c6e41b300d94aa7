"""Seeded inputs for the benchmarks. Each file is made once, and kept in the work folder."""

import math
import random

ROWS = 2_000_000


def _short(rng, count):
    return [f"{rng.uniform(-1000, 1000):.3f}" for _ in range(count)]


def _table(header, rows, make):
    def write(out, rng):
        out.write(header + "\n")
        out.writelines(",".join(make(rng)) + "\n" for _ in range(rows))

    return write


def _objects(out, rng):
    out.writelines('{{"x":{},"y":{}}}\n'.format(*_short(rng, 2)) for _ in range(ROWS))


def _path(vertices):
    def write(out, rng):
        points = []
        for i in range(vertices):
            x = 2000 * i / vertices - 1000
            wiggle = 300 * math.sin(x / 90) + 40 * math.sin(x / 7) + rng.uniform(-1e4, 1e4) / vertices
            points.append(f"{x:.4f} {wiggle:.4f}")
        out.write("LINESTRING(" + ",".join(points) + ")\n")

    return write


def _scatter(header, form):
    def write(out, rng):
        out.write(header)
        out.writelines(form.format(*_short(rng, 2)) for _ in range(200_000))

    return write


def _pieces(header, form):
    """The same centres and sizes for each form: a circle, or one of its diameters."""

    def write(out, _):
        rng = random.Random(2)  # the usual seed would put centres on the points
        out.write(header + "\n")
        for _ in range(100_000):
            x, y = rng.uniform(-1000, 1000), rng.uniform(-1000, 1000)
            numbers = form(x, y, rng.uniform(0.5, 2), rng.uniform(0, math.tau))
            out.write(",".join(f"{number:.3f}" for number in numbers) + "\n")

    return write


def _diameter(x, y, radius, angle):
    dx, dy = radius * math.cos(angle), radius * math.sin(angle)
    return x - dx, y - dy, x + dx, y + dy


def _anywhere(rng):
    return rng.uniform(-180, 180), math.degrees(math.asin(rng.uniform(-1, 1)))


def _coast(out, rng):
    """600 wandering lines of 100 vertices, about 10 km apart."""
    for _ in range(600):
        (lon, lat), heading, points = _anywhere(rng), rng.uniform(0, math.tau), []
        for _ in range(100):
            heading += rng.gauss(0, 0.6)
            lon, lat = lon + 0.1 * math.cos(heading), max(-89, min(89, lat + 0.1 * math.sin(heading)))
            points.append(f"{lon:.6f} {lat:.6f}")
        out.write("LINESTRING(" + ",".join(points) + ")\n")


def _places(out, _):
    rng = random.Random(2)
    out.writelines("{:.5f},{:.5f}\n".format(*_anywhere(rng)) for _ in range(200_000))


def _lines(lines):
    return lambda out, _: out.writelines(line + "\n" for line in lines)


WRITERS = {
    "xy.csv": _table("x,y", ROWS, lambda rng: _short(rng, 2)),
    "xyz.csv": _table("x,y,z", ROWS, lambda rng: _short(rng, 3)),
    "six.csv": _table("ax,ay,bx,by,x,y", ROWS, lambda rng: _short(rng, 6)),
    "long.csv": _table("x,y", ROWS, lambda rng: [f"{rng.uniform(-1000, 1000):.17g}" for _ in "xy"]),
    "numpy.csv": _table("x,y", ROWS, lambda rng: [f"{rng.uniform(-1000, 1000):.18e}" for _ in "xy"]),
    "padded.csv": _table("x,y", ROWS, lambda rng: [f"{rng.uniform(-1000, 1000):10.3f}" for _ in "xy"]),
    "balls.csv": _table("x,y,vx,vy", ROWS, lambda rng: _short(rng, 4)),
    "xy.jsonl": _objects,
    "path.wkt": _path(10_000),
    "million.wkt": _path(1_000_000),
    "circles.csv": _pieces("x,y,r", lambda x, y, radius, _: (x, y, radius)),
    "segments.csv": _pieces("x1,y1,x2,y2", _diameter),
    "points.csv": _scatter("x,y\n", "{},{}\n"),
    "points.wkt": _scatter("", "POINT({} {})\n"),
    "coast.wkt": _coast,
    "places.csv": _places,
    "pegs.csv": _lines(f"{x - y / 2},{-y},0.2" for y in range(12) for x in range(-6, y + 7)),
    "bins.wkt": _lines(f"LINESTRING({x + 0.5} -12,{x + 0.5} -15)" for x in range(-13, 13)),
    "drops.csv": _lines(f"{(i + 0.5) / 25000 - 0.2:.6f},1" for i in range(10_000)),
}


def make_all(folder):
    for name, write in WRITERS.items():
        if not (folder / name).exists():
            with open(folder / "partial", "w") as out:
                write(out, random.Random(1))
            (folder / "partial").rename(folder / name)
