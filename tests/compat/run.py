"""Checks that scripts written against the release still get the same output and exit status.

Usage: python3 tests/compat/run.py RELEASED CURRENT [SEED]
"""

import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).parent.parent / "oracle"))

from cases import FAMILIES
from corrections import CORRECTIONS, Change

SHOWN_FAILURES = 20
NEW_KEYS = re.compile(
    r'(,"speed":[^,]*,"heading":[^,]*,"energy":[^,]*|(,"speed_out":[^,]*)?,"heading_out":[^,]*)(?=}$)',
    re.MULTILINE,
)
FOR_EYES = {"--explain", "--svg", "--plot"}  # these may be laid out anew


class Outcome(NamedTuple):
    status: int
    stdout: str


def outcome(program, case):
    done = subprocess.run(
        [program, *case.words], input=case.stdin.encode(), capture_output=True, env={}, timeout=120
    )
    text = NEW_KEYS.sub("", done.stdout.decode())
    return Outcome(done.returncode, text and "shown" if FOR_EYES & set(case.words) else text)


def outcomes(programs, case):
    return [outcome(program, case) for program in programs]


def report(case, old, new):
    feed = f"printf %s {shlex.quote(case.stdin)} | " if case.stdin else ""
    print(f"FAIL {feed}carom {shlex.join(case.words)}")
    lines = zip(old.stdout.splitlines() + [""], new.stdout.splitlines() + [""])
    was, now = next((pair for pair in lines if pair[0] != pair[1]), ("", ""))
    print(f"    was {old.status}: {was[:400]}\n    now {new.status}: {now[:400]}")


def main(released, current, seed="1"):
    rng = random.Random(seed)
    cases = [family(rng) for family, count in FAMILIES.items() for _ in range(count)]
    set_aside = Counter()
    answered = failed = 0
    with ThreadPoolExecutor() as pool:
        for case, (old, new) in zip(cases, pool.map(partial(outcomes, [released, current]), cases)):
            answered += old.status == 0
            if old == new:
                continue
            change = Change(case, (old, new), *outcomes([released, current], case.as_json()))
            kind = next((kind for kind in CORRECTIONS if kind(change)), None)
            if kind is not None and new.status in (0, 1, 2):
                set_aside[kind] += 1
                continue
            failed += 1
            if failed <= SHOWN_FAILURES:
                report(case, old, new)
    for kind, count in set_aside.items():
        print(f"{count} corrected: {' '.join(kind.__doc__.split())}")
    print(f"the release answers {answered} of these {len(cases)} commands, and refuses the rest")
    skipped = sum(set_aside.values())
    print(f"{len(cases) - skipped - failed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or answered < len(cases) / 2 else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
