"""--earth --pairs with distance and bearing, beside Polars with pyproj."""

import math
import random
import sys
from pathlib import Path

ROWS = 500_000

PEER = """
import sys, polars as pl, pyproj
rows = pl.read_csv(sys.argv[1])
azimuth, _, metres = pyproj.Geod(ellps="WGS84").inv(*(column.to_numpy() for column in rows))
pl.DataFrame({"distance": metres, "bearing": azimuth % 360}).write_csv("out.txt")
"""


def anywhere(rng):
    return rng.uniform(-180, 180), math.degrees(math.asin(rng.uniform(-1, 1)))


def in_one_city(rng):
    return rng.uniform(-74.05, -73.75), rng.uniform(40.6, 40.9)


def rows_of(place):
    """The name of a seeded file of pairs, which is made once in the work folder."""
    file = Path(f"pairs_{place.__name__}.csv")
    if not file.exists():
        rng = random.Random(1)
        rows = ("{:.6f},{:.6f},{:.6f},{:.6f}\n".format(*place(rng), *place(rng)) for _ in range(ROWS))
        file.write_text("lon1,lat1,lon2,lat2\n" + "".join(rows))
    return file.name


def report(carom, race):
    for place in (anywhere, in_one_city):
        file = rows_of(place)
        own = [carom, "distance", "--earth", "--pairs", "-f", "distance,bearing", "--format", "csv", file]
        race(f"{ROWS:,} pairs {place.__name__.replace('_', ' ')}", own, {"polars+pyproj": [sys.executable, "-c", PEER, file]})
