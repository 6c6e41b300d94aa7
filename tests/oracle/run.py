"""Checks carom against exact fractions.

Usage: python3 tests/oracle/run.py build/carom [WORD...]

With words, only the families whose names hold one of them are run.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import aiming
import arenas
import boxes
import contacts
import earth
import expressions
import forms
import grid_soak
import jams
import joins
import lines
import pairs
import pinball
import planar_edges
import points
import projectiles
import rounds
import slopes
import soak
import solids
import space
import walls
from harness import Harness

FAMILIES = {
    name: family
    for module in (lines, walls, contacts, solids, points, jams, rounds, boxes, arenas, pinball, soak, grid_soak, projectiles, slopes, aiming, forms, expressions, space, earth, planar_edges, joins, pairs)
    for name, family in module.FAMILIES.items()
}


def check(program, name):
    carom = Harness(program)
    FAMILIES[name](carom, random.Random(name))
    return carom


def main(program, *words):
    names = [name for name in FAMILIES if not words or any(word in name for word in words)]
    passed = failed = 0
    if not earth.FAMILIES:
        print("skipped: the families of --earth need the geographiclib module")
    with ProcessPoolExecutor() as pool:
        for name, carom in zip(names, pool.map(partial(check, program), names)):
            count = f"{name}: {carom.passed} of {carom.passed + carom.failed}"
            print(count, *carom.notes, sep="\n", flush=True)
            passed += carom.passed
            failed += carom.failed
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
