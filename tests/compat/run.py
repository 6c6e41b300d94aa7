"""Checks that scripts written against a release still get the same output and exit status.

Usage: python3 tests/compat/run.py CURRENT CAROM-1.0.0 CAROM-1.1.0 [SEED]
"""

import os
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable, NamedTuple

sys.path.append(str(Path(__file__).parent.parent / "oracle"))

from arena_corrections import RunChange
from cases import FAMILIES, FAMILIES_1_0
from corrections import Change, corrections_since
from push_corrections import ContactChange

SHOWN_FAILURES = 20
KEY = re.compile(r'"(\w+)":')
FOR_EYES = {"--explain", "--svg", "--plot"}  # any release may lay these out anew


class Outcome(NamedTuple):
    status: int
    stdout: str


def execute(program, case):
    return subprocess.run(
        [program, *case.words], input=case.stdin.encode(), capture_output=True, env={}, timeout=120
    )


def outcome(program, case):
    done = execute(program, case)
    return Outcome(done.returncode, done.stdout.decode())


def promised(case, old, new):
    """Of what is only for reading, the promise is that something is shown where it was."""
    if not FOR_EYES & set(case.words):
        return old, without_new_keys(old, new)
    was_shown = old.stdout and "shown"
    return old._replace(stdout=was_shown), new._replace(stdout=new.stdout and was_shown)


def without_new_keys(old, new):
    """Takes the keys that the release never printed off the end of each JSON object. New keys come
    last, so one that is put among the old ones still shows as a difference."""
    added = set(KEY.findall(new.stdout)) - set(KEY.findall(old.stdout))
    if not added or not old.stdout:
        return new
    members = f'(,"({"|".join(added)})":[^,{{}}]*)+(?=}})'
    return new._replace(stdout=re.sub(members, "", new.stdout))


class Release(NamedTuple):
    name: str
    families: dict


RELEASES = [Release("1.0.0", FAMILIES_1_0), Release("1.1.0", FAMILIES)]


def describe(release, case, old, new):
    feed = f"printf %s {shlex.quote(case.stdin)} | " if case.stdin else ""
    lines = zip(old.stdout.splitlines() + [""], new.stdout.splitlines() + [""])
    was, now = next((pair for pair in lines if pair[0] != pair[1]), ("", ""))
    return (
        f"FAIL {feed}carom {shlex.join(case.words)}\n"
        f"    {release.name} exits with {old.status}: {was[:400]}\n"
        f"    current exits with {new.status}: {now[:400]}"
    )


class Verdict(NamedTuple):
    release: str
    is_answered: bool
    correction: Callable = None
    failure: str = None


def change_of(release, programs, case, outcomes):
    def answers(full):
        return promised(full, *(outcome(program, full) for program in programs))

    if case.words[0] == "contact":
        return ContactChange(case, outcomes, answers)
    if case.scene is None or case.words[0] != "bounce-box":
        return Change(case, outcomes, *answers(case.as_json()))
    complaint = execute(programs[0], case).stderr.decode() if outcomes[0].status else ""
    events, rows = answers(case.as_json()), answers(case.rows_as_json())
    return RunChange(release.name, case, outcomes, events, rows, complaint)


def judge(release, released, current, case, result):
    old, new = promised(case, outcome(released, case), result)
    verdict = Verdict(release.name, old.status == 0)
    if old == new:
        return verdict
    corrections = corrections_since(release.name)
    if corrections and new.status in (0, 1, 2):
        change = change_of(release, (released, current), case, (old, new))
        for kind in corrections:
            if kind(change):
                return verdict._replace(correction=kind)
    return verdict._replace(failure=describe(release, case, old, new))


def check(current, programs, family, case):
    """A verdict for each release that has the family."""
    result = outcome(current, case)
    return [
        judge(release, program, current, case, result)
        for release, program in zip(RELEASES, programs)
        if family in release.families
    ]


def summarise(name, verdicts):
    """Prints how a release compares, and returns whether it answered enough for that to count."""
    answered = sum(verdict.is_answered for verdict in verdicts)
    corrected = Counter(verdict.correction for verdict in verdicts if verdict.correction)
    print(f"{name} answers {answered} of {len(verdicts)} commands, and refuses the rest")
    for kind, count in corrected.items():
        print(f"    {count} corrected: {' '.join(kind.__doc__.split())}")
    return answered >= len(verdicts) / 2


def main(current, programs, seed="1"):
    rng = random.Random(seed)
    families = [family for family, count in FAMILIES.items() for _ in range(count)]
    cases = [family(rng) for family in families]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checked = pool.map(partial(check, current, programs), families, cases)
        verdicts = [verdict for of_case in checked for verdict in of_case]
    failures = [verdict.failure for verdict in verdicts if verdict.failure]
    for failure in failures[:SHOWN_FAILURES]:
        print(failure)
    are_answered = [
        summarise(release.name, [verdict for verdict in verdicts if verdict.release == release.name])
        for release in RELEASES
    ]
    skipped = sum(verdict.correction is not None for verdict in verdicts)
    print(f"{len(verdicts) - skipped - len(failures)} passed, {len(failures)} failed, {skipped} skipped")
    return 1 if failures or not all(are_answered) else 0


if __name__ == "__main__":
    end = 2 + len(RELEASES)
    sys.exit(main(sys.argv[1], sys.argv[2:end], *sys.argv[end:]) if len(sys.argv) >= end else __doc__)
