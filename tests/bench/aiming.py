"""aim, beside a sweep for each row, and beside running its shots forward."""

import math
import subprocess
from pathlib import Path
from statistics import median


def report(carom, seconds, line):
    def ratio(title, own, other, rounds):
        times = [(seconds(own), seconds(other)) for _ in range(rounds)]
        print(f"{title}: {1000 * median(a for a, _ in times):.1f} ms, {median(a / b for a, b in times):.1f} times as long")

    sweep = [carom, "contact", "--segment", *line, "-r", "30.5", "--sweep", "1", "balls.csv"]
    for words in (["--speed", "250"], ["--heading", "60"], []):
        own = [carom, "aim", "--gravity", "0,-9.8", *words, "-c", "x,y,vx,vy", "balls.csv"]
        ratio(f"2 million rows under gravity, {' '.join(words) or 'the slowest shot'}, beside a sweep", own, sweep, 3)

    angles = [math.tau * (k % 50) / 50 for k in range(51)]
    for title, radii in {"a round room of 50 edges": (10, 10), "a star of 50 edges": (10, 8), "a box": None}.items():
        walls, bounces = ["--box", "10,5"], "100"
        if radii:
            ring = ",".join(f"{radii[k % 2] * math.cos(a):.6f} {radii[k % 2] * math.sin(a):.6f}" for k, a in enumerate(angles))
            walls, bounces = ["-w", f"POLYGON(({ring}))"], "3"
        own = [carom, "aim", "2.1,1.3", "5.7,3.2", *walls, "--bounces", bounces]
        shots = subprocess.run([*own, "-f", "vx,vy", "--format", "csv"], capture_output=True, text=True, check=True).stdout
        Path("shots.csv").write_text(shots)
        forward = [carom, "bounce-box", "--point", "2.1,1.3", *walls, "--exact", "--events", "-n", bounces, "shots.csv"]
        ratio(f"{len(shots.splitlines()) - 1} shots with {bounces} bounces in {title}, beside running them", own, forward, 51)
