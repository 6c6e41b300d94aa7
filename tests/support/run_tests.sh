#!/bin/sh
# Runs cmocka programs and shell tests, with a line for each and one total at the end.
# Usage, from the top of the checkout: run_tests.sh BUILD TEST...
set -u

ROOT=$(pwd)
BUILD=$(cd "$1" && pwd)
shift
PATH=$BUILD:$PATH
LC_ALL=C
work=$(mktemp -d)
TALLY=$work/tally
export ROOT BUILD PATH LC_ALL TALLY
trap 'rm -rf "$work"' EXIT
: >"$work/total"

# In an empty folder of its own, with the built programs on PATH.
run_script() {
    mkdir "$work/${1##*/}" && (cd "$work/${1##*/}" && sh "$ROOT/$1" </dev/null)
}

# Its own report is shown only if it fails.
run_program() {
    CMOCKA_MESSAGE_OUTPUT=stdout "$1" >"$work/report" 2>&1
    status=$?
    sed -n -e '/test(s) run/q' -e 's/^\[ *OK *\].*/passed/p' -e 's/^\[ *FAILED *\].*/failed/p' \
        -e 's/^\[ *SKIPPED *\].*/skipped/p' "$work/report" >"$TALLY"
    [ "$status" -eq 0 ] || { cat "$work/report" && grep -q failed "$TALLY"; }
}

summary_of() {
    echo "$(grep -c passed "$1") passed, $(grep -c failed "$1") failed, $(grep -c skipped "$1") skipped"
}

for test; do
    : >"$TALLY"
    case $test in
    *.sh) run_script "$test" ;;
    *) run_program "$test" ;;
    esac || {
        echo "FAILED: $test did not run to its end"
        echo failed >>"$TALLY"
    }
    if grep -q failed "$TALLY"; then verdict=FAIL; else verdict=ok; fi
    printf '%-4s %s (%d)\n' "$verdict" "${test##*/}" "$(grep -c . "$TALLY")"
    cat "$TALLY" >>"$work/total"
done

summary_of "$work/total"
grep -q passed "$work/total" && ! grep -q failed "$work/total"
