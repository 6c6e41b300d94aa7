"""Walls of 100,000 vertices, and queries, that a simple index is slow on."""

import math
import random
from pathlib import Path
from typing import NamedTuple

VERTICES = 100_000
SIDE = 1000
ROWS = 200_000
FEW_ROWS = 20_000


class Case(NamedTuple):
    wall: str
    words: list
    rows: str = "spots"
    count: int = ROWS


def _line(*points):
    return "LINESTRING(" + ",".join(f"{x:.4f} {y:.4f}" for x, y in points) + ")"


def _spot(rng):
    return rng.uniform(0, SIDE), rng.uniform(0, SIDE)


def _sticks(rng):
    for _ in range(VERTICES // 2):
        (x, y), angle = _spot(rng), rng.uniform(0, math.tau)
        yield _line((x, y), (x + math.cos(angle), y + math.sin(angle)))


def _floored(rng):
    yield "LINESTRING(-1e20 -1,1e20 -1)"
    yield from _sticks(rng)


def _tile_corners():
    return [(7 * i, 7 * j) for i in range(141) for j in range(142)]


def _tiles(_):
    for x, y in _tile_corners():
        yield f"POLYGON(({x} {y},{x + 4} {y},{x + 4} {y + 4},{x} {y + 4},{x} {y}))"


def _diagonals(_):
    starts = (2 * SIDE * i / (VERTICES // 2) - SIDE for i in range(VERTICES // 2))
    return (_line((x, 0), (x + SIDE, SIDE)) for x in starts)


def _laps(_):
    lap = [(500 + 400 * math.cos(math.tau * i / 100), 500 + 300 * math.sin(math.tau * i / 100)) for i in range(100)]
    yield _line(*lap * (VERTICES // 100))


def _moving(rng, x, y):
    angle = rng.uniform(0, math.tau)
    return f"{x:.3f},{y:.3f},{math.cos(angle):.3f},{math.sin(angle):.3f}"


def _on_a_tile(rng, corners=_tile_corners()):
    x, y = rng.choice(corners)
    return f"{x + 1},{y},1,0"


WALLS = {
    "sticks": _sticks,
    "floored": _floored,
    "tiles": _tiles,
    "diagonals": _diagonals,
    "laps": _laps,
    "point": lambda _: ["POINT(500 500)"] * VERTICES,
}

QUERIES = {
    "spots": lambda rng: _moving(rng, *_spot(rng)),
    "no data": lambda rng: "-3.4e38,-3.4e38,1,0",
    "on a tile": _on_a_tile,
}

DISTANCE = ["distance", "-f", "distance,side"]
SWEEP = ["contact", "-r", "0.1", "--sweep", "1000"]
ARENA = ["bounce-box", "--events", "-n", "3"]

# Each group starts with the ordinary case that the rest are set beside.
GROUPS = [
    {
        "distance": Case("sticks", DISTANCE),
        "with a floor out to 1e20": Case("floored", DISTANCE),
        "from -3.4e38": Case("sticks", DISTANCE, "no data"),
        "long parallel diagonals": Case("diagonals", DISTANCE),
        "a lap retraced": Case("laps", DISTANCE),
        "one point repeated": Case("point", DISTANCE),
    },
    {
        "a long sweep": Case("sticks", SWEEP),
        "with a floor out to 1e20": Case("floored", SWEEP),
        "with --signed": Case("sticks", [*SWEEP, "--signed"], count=FEW_ROWS),
        "long parallel diagonals": Case("diagonals", ["contact", "--sweep", "1000"]),
        "a lap retraced": Case("laps", SWEEP, count=FEW_ROWS),
        "radius 0, from a tile's edge": Case("tiles", ["contact", "--sweep", "1000"], "on a tile", FEW_ROWS),
    },
    {
        "three bounces in an arena": Case("sticks", ARENA, count=FEW_ROWS),
        "with a floor out to 1e20": Case("floored", ARENA, count=FEW_ROWS),
    },
    {
        "a bounce among tiles, radius 10": Case("tiles", ["contact", "-r", "10"], count=2000),
        "radius 100, so 100 times the places": Case("tiles", ["contact", "-r", "100"], count=100),
    },
]


def _made(name, lines):
    path = Path(name.replace(" ", "-"))
    if not path.exists():
        path.write_text("".join(line + "\n" for line in lines(random.Random(name))))
    return str(path)


def commands(carom, case):
    """On one core: with the rows, and with none, to take the loading off."""
    wall = _made(f"{case.wall}.wkt", WALLS[case.wall])
    return [
        [carom, *case.words, "--jobs", "1", "-w", wall, _made(f"{case.rows} {count}.csv", lambda rng: [
            "x,y,vx,vy", *(QUERIES[case.rows](rng) for _ in range(count))
        ])]
        for count in (case.count, 0)
    ]
