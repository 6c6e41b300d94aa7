#!/bin/sh
# Formats, fields, the printing of numbers, and writes that fail.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

query='carom distance 0,0 10,0 3,-4'
prints "$query --format text" '4'
prints "$query --header" 'distance\n4'
prints "$query --format csv -f side,t" 'side,t\nright,0.3'
prints "$query --format tsv -f side,t" 'side\tt\nright\t0.3'
prints "$query --format csv --no-header -f side,t" 'right,0.3'
prints "$query --format json -f t,side" '{"t":0.3,"side":"right"}'
prints "$query -j" '{"distance":4,"signed_distance":-4,"side":"right","nearest_x":3,'\
'"nearest_y":0,"t":0.3,"along":3,"bearing":0}'
prints 'carom contact 0,0 1,0 0,1 1 0,-1 -j -f bounced' '{"bounced":true}'
refuses "$query -f distnace" 'did you mean distance?'
refuses "$query -f colour" 'choose from distance'
refuses "$query -f part" 'only with --wall'

# Empty results: a miss has no time, and a free step no hit.
miss='carom contact 0,0 1,0 0,5 1 0,1 --sweep 1 -f state,time'
prints "$miss" 'miss nan'
prints "$miss --format csv" 'state,time\nmiss,'
prints "$miss --format tsv" 'state\ttime\nmiss\t'
prints "$miss -j" '{"state":"miss","time":null}'
prints 'carom bounce-box 1,1 1,1 -n 1 -f hit,t' '- 1'
prints 'carom bounce-box 1,1 1,1 -n 1 -f hit,t -j' '{"hit":null,"t":1}'

# shown NUMBER [OPTION...]: a floor leaves the x of a velocity as it is.
shown() {
    number=$1
    shift
    carom reflect "$number,0" 0,1 -f out_vx "$@"
}

prints 'shown 0.000001' '0.000001'
prints 'shown 0.00000099' '9.9e-7'
prints 'shown 1e20' '100000000000000000000'
prints 'shown 1e21' '1e+21'
prints 'shown -0' '0'
prints 'shown 1.7976931348623157e308' '1.7976931348623157e+308'
prints 'shown 5e-324' '5e-324'
prints 'shown 0.1000000000000000055511151231257827' '0.1'
prints 'shown 9007199254740993' '9007199254740992'
prints 'shown 9007199254740993.000000000000000000001' '9007199254740994'
prints 'shown 9007199254740995' '9007199254740996'
prints 'LC_ALL=de_DE.UTF-8 env carom reflect 1.5,0 0,1' '1.5 0'
refuses 'carom distance 0,-1e308 1,-1e308 0,1e308 >/dev/null' 'distance'

prints 'shown 2.5 -p 0' '3'
prints 'shown -2.5 -p 0' '-3'
prints 'shown 1.005 -p 2' '1.01'
prints 'shown 9.996 -p 2' '10.00'
prints 'shown -0.004 -p 2' '0.00'
prints 'shown 0.1 -p 20' '0.10000000000000000000'
prints 'carom bounce-box 9,1 2,0 -n 1 -p 1 -f x,bounces' '10.0 1'

# Results beside their rows.
printf 'id,x,y,distance\n"a, b", 3 ,4.0,far\n' >named.csv
prints 'carom distance 0,0 1,0 -a named.csv' 'id,x,y,distance,distance_2\n"a, b", 3 ,4.0,far,4'
prints 'carom distance 0,0 1,0 -a --no-header named.csv' '"a, b", 3 ,4.0,far,4'
prints "printf 'x;y\n1;2,5\n' | carom distance 0,0 1,0 -a" 'x;y;distance\n1;2,5;2,5'
prints "printf 'id,x,y\n007,3,4\n' | carom distance 0,0 1,0 -aj -f distance" \
    '{"id":"007","x":3,"y":4,"distance":4}'
refuses 'carom distance 0,0 1,0 -a --format tsv named.csv' 'keeps the format of the input'

# The output feeds carom and other tools.
for format in csv tsv json; do
    prints "carom bounce-box 1,1 1,2 -n 2 --format $format | carom distance 0,0 1,0" '3\n5'
done
if needs jq; then
    prints "$query -j | jq -r '.side, .along'" 'right\n3'
fi

awk 'BEGIN { for (i = 0; i < 100000; i++) print i "," i }' >many.csv
if [ -c /dev/full ]; then
    for command in "$query" 'carom help' 'carom --version' 'carom distance 0,0 1,0 many.csv' \
        'carom bounce-box 1,1 1,1 -n 1e15'; do
        refuses "$command >/dev/full" 'No space left'
    done
else
    skip 'there is no /dev/full'
fi
refuses "$query >&-" 'write'

# A closed pipe ends even an endless run quietly, whether or not SIGPIPE is ignored.
for setup in : "trap '' PIPE"; do
    prints "$setup; carom bounce-box 1,1 1,1 -n 1e15 | head -n 1" '1 2 2 1 1 -'
    prints "$setup; carom distance 0,0 1,0 many.csv | head -n 2" '0\n1'
done
