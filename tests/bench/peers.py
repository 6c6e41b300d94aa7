"""The same sums in other tools, each in its fastest plain form. A peer writes to out.txt."""

import importlib.util
import os
import shutil
import sys

LINE = ("400.5", "320.25", "240.125", "80.75")
AX, AY, BX, BY = map(float, LINE)
UX, UY = BX - AX, BY - AY
LENGTH = (UX * UX + UY * UY) ** 0.5

FIXED = f"abs(({UX}::DOUBLE) * (y - {AY}) - ({UY}::DOUBLE) * (x - {AX})) / {LENGTH!r}::DOUBLE"
PER_ROW = "abs((bx-ax) * (y-ay) - (\"by\"-ay) * (x-ax)) / sqrt((bx-ax)*(bx-ax) + (\"by\"-ay)*(\"by\"-ay))"

POLARS_FIXED = f"(({UX}) * (c.y - {AY}) - ({UY}) * (c.x - {AX})).abs() / {LENGTH!r}"
POLARS_PADDED = ", schema={'x': pl.Float64, 'y': pl.Float64}"
POLARS_PER_ROW = (
    "((c.bx-c.ax) * (c.y-c.ay) - (c.by-c.ay) * (c.x-c.ax)).abs()"
    " / ((c.bx-c.ax) * (c.bx-c.ax) + (c.by-c.ay) * (c.by-c.ay)).sqrt()"
)


def is_present(peer):
    if peer.startswith("polars"):
        return all(importlib.util.find_spec(module) for module in peer.split("+"))
    return shutil.which(peer) is not None


def present(rivals):
    for name in rivals:
        if not is_present(name):
            print(f"skipped: {name} is not installed")
    return {name: command for name, command in rivals.items() if is_present(name)}


def polars(file, formula, options="", reading=""):
    return [
        sys.executable,
        "-c",
        f"import polars as pl; c = pl.col; pl.scan_csv('{file}'{reading}).select({formula})"
        f".sink_csv('out.txt', include_header=False{options})",
    ]


def duckdb(file, formula):
    return ["duckdb", "-c", f"COPY (SELECT {formula} FROM read_csv('{file}')) TO 'out.txt' (HEADER false)"]


def mawk(file, digits="%.17g"):
    body = f"d = ({UX} * ($2 - {AY}) - ({UY}) * ($1 - {AX})) / {LENGTH!r}"
    return ["mawk", "-F,", f'NR > 1 {{ {body}; printf "{digits}\\n", d < 0 ? -d : d }}', file]


def mawk_per_row(file):
    body = "u = $3-$1; v = $4-$2; d = (u * ($6-$2) - v * ($5-$1)) / sqrt(u*u + v*v)"
    return ["mawk", "-F,", f'NR > 1 {{ {body}; printf "%.17g\\n", d < 0 ? -d : d }}', file]


MAWK_ONE = ["mawk", 'BEGIN { printf "%.17g\\n", (160 * 240 + 240 * 80) / sqrt(160^2 + 240^2) }']

MAWK_STEPS = [
    "mawk",
    """BEGIN { x = 2; y = 3; u = 1.5; v = 1
        for (t = 1; t <= 1000000; t++) {
            x += u; y += v; hit = ""
            if (x < 0 || x > 10) { x = x < 0 ? 0 : 10; u = -u; hit = "x" }
            if (y < 0 || y > 10) { y = y < 0 ? 0 : 10; v = -v; hit = hit "y" }
            print t, x, y, u, v, hit == "" ? "-" : hit } }""",
]

GEOSOP = ["geosop", "-a", "path.wkt", "-b", "points.wkt", "-f", "txt", "distancePrep"]

# These settings slow some peers' libraries, and none of them needs one.
for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)
