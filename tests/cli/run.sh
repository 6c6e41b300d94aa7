#!/bin/sh
# Runs each test_NAME.sh in an empty folder of its own, with the built programs on PATH.
# Usage: run.sh BUILD [NAME...]
set -u

ROOT=$(cd "$(dirname "$0")/../.." && pwd)
BUILD=$(cd "$1" && pwd)
shift
PATH=$BUILD:$PATH
LC_ALL=C
work=$(mktemp -d)
TALLY=$work/tally
export ROOT BUILD PATH LC_ALL TALLY
trap 'rm -rf "$work"' EXIT
: >"$TALLY"

if [ $# -eq 0 ]; then
    for file in "$ROOT"/tests/cli/test_*.sh; do
        name=${file##*/test_}
        set -- "$@" "${name%.sh}"
    done
fi

for name; do
    mkdir "$work/$name"
    if ! (cd "$work/$name" && sh "$ROOT/tests/cli/test_$name.sh" </dev/null); then
        echo "FAILED: test_$name.sh did not run to its end"
        echo failed >>"$TALLY"
    fi
done

passed=$(grep -c passed "$TALLY")
failed=$(grep -c failed "$TALLY")
echo "$passed passed, $failed failed, $(grep -c skipped "$TALLY") skipped"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
