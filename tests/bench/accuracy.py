"""How often each tool is right, against fractions."""

import random
import subprocess
from decimal import Decimal, getcontext

import peers

CASES = 20_000
getcontext().prec = 60


def _decimal(rng, size=1000):
    return Decimal(rng.randint(-size * 1000, size * 1000)) / 1000


def _ordinary(rng):
    ax, ay, bx, by, x, y = row = [_decimal(rng) for _ in range(6)]
    cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return row, abs(cross) / ((bx - ax) ** 2 + (by - ay) ** 2).sqrt()


def _on_the_line(rng):
    ax, ay, bx, by = (_decimal(rng) for _ in range(4))
    t = Decimal(rng.randint(1, 99)) / 100
    return [ax, ay, bx, by, ax + t * (bx - ax), ay + t * (by - ay)], 0


def _tangent(rng):
    """The line runs along 3,4, so a step of 4,-3 from it is exactly 5 away."""
    ax, ay = _decimal(rng), _decimal(rng)
    run, along, off = (abs(_decimal(rng, 50)) + 1 for _ in range(3))
    centre = [ax + 3 * along + 4 * off, ay + 4 * along - 3 * off]
    return [ax, ay, ax + 3 * run, ay + 4 * run, *centre], 5 * off


def report(carom):
    tools = {
        "carom": [carom, "distance", "cases.csv"],
        "polars": peers.polars("cases.csv", peers.POLARS_PER_ROW),
        "duckdb": peers.duckdb("cases.csv", peers.PER_ROW),
        "mawk": peers.mawk_per_row("cases.csv"),
    }
    installed = peers.present({name: command for name, command in tools.items() if name != "carom"})
    families = {
        "is the nearest double": _ordinary,
        "is 0 for a point on the line": _on_the_line,
        "equals R for a tangent circle": _tangent,
    }
    for title, make in families.items():
        rng = random.Random(1)
        cases = [make(rng) for _ in range(CASES)]
        with open("cases.csv", "w") as out:
            out.write("ax,ay,bx,by,x,y\n")
            out.writelines(",".join(f"{number:f}" for number in row) + "\n" for row, _ in cases)
        shares = []
        for name, command in tools.items():
            if name == "carom" or name in installed:
                with open("out.txt", "w") as out:
                    subprocess.run(command, stdout=out, check=True)
                with open("out.txt") as out:
                    right = sum(float(line) == float(exact) for line, (_, exact) in zip(out, cases))
                shares.append(f"{name} {100 * right / CASES:.1f}%")
        print(f"the distance {title}: {', '.join(shares)}")
