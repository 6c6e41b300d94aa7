"""Times carom beside its peers, in turn, and prints medians of the ratios.

Usage: run.py CAROM RELEASED FOLDER [start|peers|release|kinds|3d|cliffs|walls|earth|joins|pairs|arenas|aim|memory|accuracy ...]
"""

import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import accuracy
import aiming
import cliffs
import data
import joins
import pairs
import peers

ROUNDS = 5
ENVIRONMENT = dict(os.environb)
CAROM = str(Path(sys.argv[1]).resolve())
RELEASED = str(Path(sys.argv[2]).resolve())
DISTANCE = [CAROM, "distance", *peers.LINE]
PLAIN = [*DISTANCE, "xy.csv"]


def seconds(command, output="out.txt"):
    program = shutil.which(command[0])
    Path("out.txt").unlink(missing_ok=True)
    with open(output, "w") as out, open("messages.txt", "w") as messages:
        redirect = [(os.POSIX_SPAWN_DUP2, out.fileno(), 1), (os.POSIX_SPAWN_DUP2, messages.fileno(), 2)]
        began = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(program, command, ENVIRONMENT, file_actions=redirect), 0)
        elapsed = time.perf_counter() - began
    return elapsed if status == 0 else sys.exit(f"failed: {command}\n{Path('messages.txt').read_text()}")


def race(title, own, rivals):
    rivals = peers.present(rivals)
    rounds = [[seconds(command) for command in (own, *rivals.values())] for _ in range(ROUNDS)]
    print(f"{title}: carom {median(times[0] for times in rounds):.3f} s")
    for place, name in enumerate(rivals, 1):
        ratio = median(times[place] / times[0] for times in rounds)
        print(f"    {name} {median(times[place] for times in rounds):.3f} s, {ratio:.1f} times carom's")


def start():
    commands = {"carom": [CAROM, "distance", "400,320", "240,80", "480,80"]}
    commands.update(peers.present({"mawk": peers.MAWK_ONE}))
    for name, command in commands.items():
        ratio = median(seconds(command) / seconds(["true"]) for _ in range(1000))
        print(f"one query: {name} takes {ratio:.2f} times as long as true")


def beside_peers():
    def fixed_line(file):
        return {"polars": peers.polars(file, peers.POLARS_FIXED), "duckdb": peers.duckdb(file, peers.FIXED)}

    race("2 million rows x,y", PLAIN, {**fixed_line("xy.csv"), "mawk": peers.mawk("xy.csv")})
    race("with -p 6", [*PLAIN, "-p", "6"], {
        "polars": peers.polars("xy.csv", peers.POLARS_FIXED, ", float_precision=6"),
        "duckdb": peers.duckdb("xy.csv", f"({peers.FIXED})::DECIMAL(18, 6)"),
    })
    race("with six columns", [CAROM, "distance", "six.csv"], {
        "polars": peers.polars("six.csv", peers.POLARS_PER_ROW),
        "duckdb": peers.duckdb("six.csv", peers.PER_ROW),
    })
    race("with 17-digit numbers", [*DISTANCE, "long.csv"], fixed_line("long.csv"))
    race("with numbers as %.18e", [*DISTANCE, "numpy.csv"], fixed_line("numpy.csv"))
    race("with padded columns", [*DISTANCE, "padded.csv"], {"polars": peers.polars("padded.csv", peers.POLARS_FIXED, reading=peers.POLARS_PADDED)})
    race("200,000 points, a path of 10,000 vertices", [CAROM, "distance", "-w", "path.wkt", "points.csv"], {"geosop": peers.GEOSOP})
    race("a million steps", [CAROM, "bounce-box", "2,3", "1.5,1", "-n", "1000000"], {"mawk": peers.MAWK_STEPS})


def kinds():
    def per_byte(command):
        return seconds(command) / (os.path.getsize(command[-1]) + os.path.getsize("out.txt"))

    jobs = {
        "contact with a velocity": [CAROM, "contact", *peers.LINE, "-r", "300.5", "balls.csv"],
        "reflect": [CAROM, "reflect", "--normal", "1.5,2.25", "-c", "x,y", "xy.csv"],
        "--append": [*DISTANCE, "-a", "xy.csv"],
        "JSON in": [*DISTANCE, "xy.jsonl"],
        "JSON out": [*DISTANCE, "-j", "xy.csv"],
        "JSON in, appended": [*DISTANCE, "-a", "xy.jsonl"],
    }
    for title, command in jobs.items():
        ratio = median(per_byte(command) / per_byte(PLAIN) for _ in range(ROUNDS))
        print(f"{title}: {ratio:.1f} times the plain stream's time per byte")


def flatness():
    own = [CAROM, "distance", "0.01x+0.02y-z=0.5", "xyz.csv"]
    formula = f"(0.01 * c.x + 0.02 * c.y - c.z - 0.5).abs() / {math.hypot(0.01, 0.02, 1)!r}"
    race("2 million rows x,y,z against a plane", own, {"polars": peers.polars("xyz.csv", formula)})
    if peers.present({"time": None}):
        peaks = [peak_bytes(own[:-1], copies, "xyz.csv") / 2**20 for copies in (1, 10)]
        print(f"    peak memory {peaks[0]:.1f} MiB at 2 million rows, {peaks[1]:.1f} at 20")


def over_cliffs():
    def microseconds(case):
        with_rows, without = (min(seconds(command) for _ in range(3)) for command in cliffs.commands(CAROM, case))
        return 1e6 * (with_rows - without) / case.count

    for group in cliffs.GROUPS:
        (title, usual), *rest = ((title, microseconds(case)) for title, case in group.items())
        print(f"{title}: {usual:.1f} microseconds a row")
        for title, own in rest:
            print(f"    {title}: {own:.1f}, {own / usual:.1f} times as long")


def walls():
    kinds = ("circles", "segments")
    commands = [[CAROM, "distance", "-w", f"{kind}.csv", "--as", kind, "points.csv"] for kind in kinds]
    rounds = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
    for kind, times in zip(kinds, zip(*rounds)):
        print(f"200,000 points, 100,000 {kind}: {median(times):.3f} s")
    print(f"    circles take {median(circles / segments for circles, segments in rounds):.2f} times as long")


def earth():
    flat = [CAROM, "distance", "-w", os.environ.get("COAST", "coast.wkt"), "places.csv"]
    rounds = [(seconds([*flat, "--earth", "--edges", "geodesic"]), seconds(flat)) for _ in range(ROUNDS)]
    own, planar = (median(times) for times in zip(*rounds))
    print(f"200,000 points, a coast: {own:.3f} s with --earth, and {planar:.3f} s without")
    print(f"    {median(own / planar for own, planar in rounds):.2f} times as long")
    for title, words in {"distance": [], "signed distance": ["--signed"]}.items():
        commands = [[*flat, *words, "--earth", "--edges", kind] for kind in ("planar", "geodesic")]
        rounds = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
        planar, geodesic = (median(times) for times in zip(*rounds))
        print(f"{title}: {planar:.3f} s with planar edges, and {geodesic:.3f} s with geodesics")
        print(f"    {median(planar / geodesic for planar, geodesic in rounds):.2f} times as long")


def polygon_run(sides, radius, until):
    angles = [math.tau * (k % sides) / sides for k in range(sides + 1)]
    ring = ",".join(f"{10 * math.cos(angle):.6f} {10 * math.sin(angle):.6f}" for angle in angles)
    return ["bounce-box", "-w", f"POLYGON(({ring}))", "-r", radius, "1,2", "3.1,1.7", "--at", until, "-f", "bounces"]


GALTON_BOARD = [
    *("bounce-box", "-w", "pegs.csv", "--as", "circles", "-w", "bins.wkt", "--box", "25,17", "--origin", "-12.5,-15"),
    *("--velocity", "0,0", "-r", "0.2", "--gravity", "0,-9.8", "-e", "0.3", "--friction", "0.1", "--at", "100", "drops.csv"),
]


def arenas():
    for sides in (5, 1000):
        for radius in ("0", "0.1"):
            elapsed = median(seconds([CAROM, *polygon_run(sides, radius, "5e6")]) for _ in range(ROUNDS))
            print(f"{sides} sides, radius {radius}: {int(Path('out.txt').read_text()) / elapsed:,.0f} bounces a second")
    print(f"10,000 balls through a Galton board: {median(seconds([CAROM, *GALTON_BOARD]) for _ in range(ROUNDS)):.2f} s")


def beside_release():
    """The release is also timed against itself, which shows the noise. Output is discarded, since
    the time that the kernel takes to store a large file varies by more than the differences sought."""
    line = ["distance", *peers.LINE]
    jobs = {
        "a fixed line": [*line, "xy.csv"],
        "six columns": ["distance", "six.csv"],
        "--append": [*line, "-a", "xy.csv"],
        "JSON in": [*line, "xy.jsonl"],
        "JSON out": [*line, "-j", "xy.csv"],
        "a segment": ["distance", "--segment", *peers.LINE, "xy.csv"],
        "contact with V": ["contact", *peers.LINE, "-r", "300.5", "balls.csv"],
        "a sweep": ["contact", "--segment", *peers.LINE, "-r", "30.5", "--sweep", "1", "balls.csv"],
        "reflect": ["reflect", "--normal", "1.5,2.25", "-c", "x,y", "xy.csv"],
        "reflect --wall-mass": ["reflect", "--normal", "1.5,2.25", "--wall-mass", "2", "-c", "x,y", "points.csv"],
        "a path": ["distance", "-w", "path.wkt", "points.csv"],
        "circles": ["distance", "-w", "circles.csv", "--as", "circles", "points.csv"],
        "a coast": ["distance", "--earth", "-w", "coast.wkt", "places.csv"],
        "a million steps": ["bounce-box", "2,3", "1.5,1", "-n", "1000000"],
        "steps as JSON": ["bounce-box", "2,3", "1.5,1", "--gravity", "0,-1", "--dt", "1/60", "-n", "200000", "-j"],
        "a point in a pentagon": polygon_run(5, "0", "3e6"),
        "a ball in a pentagon": polygon_run(5, "0.1", "3e6"),
        "a ball in 1000 sides": polygon_run(1000, "0.1", "1e6"),
        "a Galton board": GALTON_BOARD,
    }
    for title, words in jobs.items():
        rounds = [[seconds([program, *words], os.devnull) for program in (CAROM, RELEASED, RELEASED)] for _ in range(2 * ROUNDS)]
        own, again = (median(times[place] / times[1] for times in rounds) for place in (0, 2))
        print(f"{title}: {own:.2f} times the release's time (the release again: {again:.2f})")


def peak_bytes(command, copies=0, file="xy.csv"):
    """GNU time measures it, since a child of this process would inherit Python's own peak."""
    timed = ["time", "-f", "%M", "-o", "peak.txt", *command]
    with subprocess.Popen(timed, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as child:
        header, rows = Path(file).read_bytes().split(b"\n", 1)
        child.stdin.writelines([header + b"\n"] + [rows] * copies if copies else [])
    return 1024 * int(Path("peak.txt").read_text())


def memory():
    if not peers.present({"time": None}):
        return
    for title, command in {"plain": DISTANCE, "--append --json": [*DISTANCE, "-aj", "-f", "distance"]}.items():
        peaks = [peak_bytes(command, copies) / 2**20 for copies in (1, 10)]
        print(f"peak memory, {title}: {peaks[0]:.1f} MiB at 2 million rows, {peaks[1]:.1f} at 20")
    for name, command in peers.present({"polars": peers.polars("xy.csv", peers.POLARS_FIXED)}).items():
        print(f"peak memory, {name}: {peak_bytes(command) / 2**20:.0f} MiB at 2 million rows")
    load = [CAROM, "distance", "-w", "million.wkt", "0,0"]
    print(f"a wall of a million vertices: {seconds(load):.2f} s, {peak_bytes(load) / 1e6:.0f} bytes a vertex")


PARTS = {
    "start": start,
    "peers": beside_peers,
    "release": beside_release,
    "kinds": kinds,
    "3d": flatness,
    "cliffs": over_cliffs,
    "walls": walls,
    "earth": earth,
    "joins": lambda: joins.report(CAROM, race, seconds, peak_bytes if shutil.which("time") else None),
    "pairs": lambda: pairs.report(CAROM, race),
    "arenas": arenas,
    "aim": lambda: aiming.report(CAROM, seconds, peers.LINE),
    "memory": memory,
    "accuracy": lambda: accuracy.report(CAROM),
}

folder = Path(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)
data.make_all(folder)
os.chdir(folder)
for part in sys.argv[4:] or PARTS:
    PARTS[part]()
