#!/bin/sh
# contact --all passes only if there is a query, and every one is in contact.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

gate='carom contact 0,0 9,0 -r 0.05 --all'

# exits STATUS ROWS [WORDS]: in silence.
exits() {
    outcome "printf '$2' | $gate ${3-}" "$1" '' ''
}

exits 0 'x,y\n1,0.03\n2,-0.05\n'
exits 1 'x,y\n1,0.03\n2,-0.051\n'
exits 1 'x,y\n1,0.06\n2,0\n'
exits 0 'x,y\n1,0.06\n2,0\n' '--tolerance 0.01'
exits 1 'x,y\n1,0.06\n2,0\n' -q
exits 0 'x,y\n1,0.06\n2,-1\n' --invert
exits 1 'x,y\n1,0.06\n2,0.05\n' --invert
for words in '' --invert; do
    exits 1 'x,y\n' "$words"
    exits 1 '' "$words"
    exits 1 'x,y\n1,NA\n' "--allow-missing $words"
done
exits 0 'x,y\n1,NA\n2,0\n' --allow-missing
refuses "printf 'x,y\n1,NA\n2,0\n' | $gate" 'there is no value'
refuses "printf 'x,y\n1,7\n2,oops\n' | $gate" oops
refuses "$gate absent.csv" absent.csv

holds "$gate --point 3,0.05"
outcome "$gate --point 3,1" 1 '' ''
holds "$gate --point 3,1 --velocity 0,-1 --sweep 1"
outcome "$gate --point 3,1 --velocity 0,-1 --sweep 0.9" 1 '' ''
# A degree of the equator is 111,319.49 m.
holds 'carom contact --earth --to 0,0 1,0 111320 --all'
outcome 'carom contact --earth --to 0,0 1,0 111319 --all' 1 '' ''

# One clear row counts, whichever thread meets it.
for clear in 0 60000 70000 80000 90000; do
    outcome "awk 'BEGIN { for (i = 1; i <= 99999; i++) print i, i == $clear }' | $gate --jobs 4" \
        $((clear > 0)) '' ''
done

for words in --json --filter --append '-f gap' --svg --explain; do
    refuses "$gate $words </dev/null" 'the first prints nothing'
done
refuses 'carom distance 0,0 9,0 1,1 --all' 'it is for contact'
