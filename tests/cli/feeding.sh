# shellcheck shell=sh
# The checks, and ways to pipe text into carom. Each takes INPUT [ARGUMENT...]
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

feed() {
    input=$1
    shift
    printf '%b' "$input" | carom "$@"
}

# Against the x axis, a point's distance is its y.
y() { feed "$@" distance --line 0,0 1,0; }

# The distance of a wall from the origin.
wall() { feed "$@" distance -w - --point 0,0; }
