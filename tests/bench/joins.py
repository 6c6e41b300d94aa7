"""--nearest and --within, beside Polars with scipy or shapely, and on walls that a simple index is slow on."""

import json
import math
import os
import random
import sys
from pathlib import Path
from statistics import median

ROWS = 200_000

KD_TREE = """
import numpy as np, polars as pl
from scipy.spatial import cKDTree
rows = pl.read_csv("join_rows.csv").to_numpy()
distance, feature = cKDTree(pl.read_csv("join_sites.csv").to_numpy()).query(rows, k=3, workers=-1)
row = np.repeat(np.arange(1, len(rows) + 1), 3)
pl.DataFrame({"distance": distance.ravel(), "feature": feature.ravel() + 1, "row": row}).write_csv("out.txt")
"""

# The points are in the tree, so that shapely prepares each polygon once. That is its faster way.
STR_TREE = """
import json, sys, polars as pl, shapely
features = json.load(open(sys.argv[1]))["features"]
polygons = [shapely.geometry.shape(feature["geometry"]) for feature in features]
rows = pl.read_csv("join_rows.csv")
feature, row = shapely.STRtree(shapely.points(rows.to_numpy())).query(polygons, predicate="intersects")
names = pl.Series([feature["properties"]["NAME"] for feature in features])
matches = pl.DataFrame({"row": row, "label": names.gather(feature)})
rows.with_row_index("row").cast({"row": pl.Int64}).join(matches, on="row", how="left", maintain_order="left").select("label", "row").write_csv("out.txt")
"""


def made(name, lines):
    """The name of a seeded file, which is made once in the work folder."""
    if not Path(name).exists():
        Path(name).write_text("\n".join(lines(random.Random(name))) + "\n")
    return name


def place(rng):
    return rng.uniform(-180, 180), rng.uniform(-90, 90)


def points(name, count):
    return made(name, lambda rng: ["x,y", *("{:.6f},{:.6f}".format(*place(rng)) for _ in range(count))])


def ring(rng, centre, radius, count):
    """A rough circle, whose radius wanders by a few edges' lengths."""
    vertices = []
    for k in range(count):
        angle, reach = math.tau * k / count, radius * (1 - rng.uniform(0, min(0.4, 20 / count)))
        vertices.append([round(centre[0] + reach * math.cos(angle), 6), round(centre[1] + reach * math.sin(angle), 6)])
    return vertices + vertices[:1]


def polygons(name, rings):
    def lines(rng):
        for i, vertices in enumerate(rings(rng)):
            yield {"type": "Feature", "properties": {"NAME": f"zone {i}"}, "geometry": {"type": "Polygon", "coordinates": [vertices]}}

    return made(name, lambda rng: [json.dumps({"type": "FeatureCollection", "features": list(lines(rng))})])


def small_rings(rng, count, radius, vertices):
    return [ring(rng, (0.9 * x, 0.9 * y), radius, vertices) for x, y in (place(rng) for _ in range(count))]


def report(carom, race, seconds, peak_bytes):
    rows = points("join_rows.csv", ROWS)
    sites = ["-w", points("join_sites.csv", 10_000), "--as", "points"]
    countries = os.environ.get("COUNTRIES") or polygons("join_countries.json", lambda rng: small_rings(rng, 180, 8, 60))
    small = polygons("join_small.json", lambda rng: small_rings(rng, 100_000, 0.4, 5))
    mixed = polygons("join_mixed.json", lambda rng: [ring(rng, (0, 0), 80, 100_000), *small_rings(rng, 1000, 2, 5)])

    def join(*words):
        return [carom, "distance", "--format", "csv", *words]

    nearest = join(*sites, "--nearest", "3")
    race("the nearest 3 of 10,000 points", [*nearest, rows], {"polars+scipy": [sys.executable, "-c", KD_TREE]})
    within = join("-w", countries, "--label", "NAME", "--within", "0", "-f", "label,row", rows)
    race("--within 0 of the countries", within, {"polars+shapely": [sys.executable, "-c", STR_TREE, countries]})

    ten_times = points("join_more_rows.csv", 10 * ROWS)
    cases = {
        "the nearest 3, with --earth": [*nearest, "--earth", rows],
        "--within 2 of the points": join(*sites, "--within", "2", rows),
        "--within 0 of the countries, with --earth": [*within, "--earth", "--edges", "planar"],
        "--within 0 of 100,000 small polygons": join("-w", small, "--within", "0", rows),
        "the nearest 3 of them": join("-w", small, "--nearest", "3", rows),
        "--within 0 of one polygon of 100,000 vertices and 1000 small ones": join("-w", mixed, "--within", "0", rows),
        "the nearest 3 of those": join("-w", mixed, "--nearest", "3", rows),
        "the nearest 1000 points, for 1000 rows": join(*sites, "--nearest", "1000", points("join_few_rows.csv", 1000)),
        "the nearest 3, for ten times the rows": [*nearest, ten_times],
    }
    for title, command in cases.items():
        ratio = median(seconds(command) / seconds([*nearest, rows]) for _ in range(3))
        print(f"{title}: {ratio:.1f} times as long as the first job")
    if peak_bytes:
        peaks = [peak_bytes([*nearest, file]) / 2**20 for file in (rows, ten_times)]
        print(f"peak memory of the first job: {peaks[0]:.1f} MiB, and {peaks[1]:.1f} for ten times the rows")
