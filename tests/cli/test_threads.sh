#!/bin/sh
# Output and messages are the same bytes for any number of threads, from a file or a pipe.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

awk 'BEGIN {
    print "id,x,y,vx,vy" >"rows.csv"
    for (i = 1; i <= 30000; i++) {
        y = i > 12000 && i % 1000 == 0 ? "bad" : i % 9 ".5"
        print (i % 7 ? i : "\"two\nlines\"") "," i % 10 "," y ",1,-2" >"rows.csv"
        print "{\"x\":" i % 10 ",\n\"y\":\"" y "\"}" >"rows.json"
        print (y == "bad" ? "nan" : y) >"expected"
    }
}'

same_for_any_jobs() {
    file=$1
    shift
    { carom "$@" --jobs 1 <"$file"; echo "$?"; } >one 2>&1
    { carom "$@" --jobs 2 <"$file"; echo "$?"; } >two 2>&1
    # shellcheck disable=SC2002 # a pipe is the point
    cat "$file" 2>/dev/null | { carom "$@" --jobs 7; echo "$?"; } >seven 2>&1
    cmp one two && cmp one seven && [ "$(wc -l <one)" -gt 10 ]
}

outcome 'carom distance 0,0 1,0 --jobs 4 rows.csv | cmp - expected' 0 '' '18 bad rows in all'
holds 'same_for_any_jobs rows.csv distance 0,0 3,4 --append'
holds 'same_for_any_jobs rows.csv distance 0,0 3,4 --strict'
holds 'same_for_any_jobs rows.json distance 0,0 3,4 --append --json'
holds 'same_for_any_jobs rows.csv contact -w "LINESTRING(0 0,5 5,9 0)" -r 1 --filter'
holds 'same_for_any_jobs rows.csv bounce-box -n 3'

# A thread that is waiting for more input does not keep a strict run from ending.
stops_while_input_is_open() {
    mkfifo open
    carom distance 0,0 1,0 --strict --jobs 4 <open >/dev/null &
    exec 3>open
    { yes 1,2 | head -n 100000 && echo 1,bad; } >&3 2>/dev/null
    wait $!
}
refuses stops_while_input_is_open 'stdin:100001:'

# A container's quota.
prints 'print-quota absent' 8
for quota in 'max 100000=8' '250000 100000=3' '200000 100000=2' '1000 100000=1' '900 10=8'; do
    prints "echo '${quota%=*}' >cpu.max && print-quota cpu.max" "${quota#*=}"
done
