# shellcheck shell=sh
# The checks that the shell tests are written in. COMMAND is a string for `eval`, and OUTPUT is all
# of standard output but its last line feed, with escapes such as \n and \t as printf %b reads them.

pass() {
    echo passed >>"$TALLY"
}

fail() {
    printf 'FAILED: %s\n' "$1"
    shift
    printf '    %s\n' "$@"
    echo failed >>"$TALLY"
}

skip() {
    printf 'skipped: %s\n' "$1"
    echo skipped >>"$TALLY"
}

# needs PROGRAM: true if it is installed, and otherwise counts a skip.
needs() {
    command -v "$1" >/dev/null || { skip "$1 is not installed" && false; }
}

# outcome COMMAND STATUS OUTPUT MESSAGE: standard error holds MESSAGE, or nothing if that is empty.
outcome() {
    (eval "$1") >.stdout 2>.stderr
    outcome_status=$?
    if [ -n "$3" ]; then printf '%b\n' "$3"; fi >.expected
    if [ "$outcome_status" -ne "$2" ]; then
        fail "$1" "exit status $outcome_status, not $2" "$(cat .stderr)"
    elif ! cmp -s .expected .stdout; then
        fail "$1" "expected: $(cat .expected)" "     got: $(cat .stdout)"
    elif [ -z "$4" ] && [ -s .stderr ]; then
        fail "$1" "unexpected message: $(cat .stderr)"
    elif [ -n "$4" ] && ! { grep -q '^carom: ' .stderr && grep -qF -- "$4" .stderr; }; then
        fail "$1" "expected a message with: $4" "got: $(cat .stderr)"
    else
        pass
    fi
}

# prints COMMAND OUTPUT
prints() {
    outcome "$1" 0 "$2" ''
}

# refuses COMMAND MESSAGE: exit status 2, and no output.
refuses() {
    outcome "$1" 2 '' "$2"
}

# holds COMMAND: it succeeds in silence.
holds() {
    outcome "$1" 0 '' ''
}
