#!/bin/sh
# Whatever a message proposes works.
# shellcheck disable=SC2016,SC2034 # the checks expand their commands
# shellcheck source=tests/cli/feeding.sh
. "$ROOT/tests/cli/feeding.sh"

# advises COMMAND ADVICE MENDED OUTPUT: the command fails with this advice, and works once it is
# followed. In MENDED, $failed is the command and $advice is the advice.
advises() {
    failed=$1 advice=$2
    refuses "$failed >/dev/null" "$advice"
    mended=$(eval "printf '%s' \"$3\"")
    prints "${mended:-false}" "$4"
}

# adding COMMAND ADVICE OUTPUT: the advice is words to add.
adding() {
    advises "$1" "$2" '$failed $advice' "$3"
}

# dropping COMMAND WORDS OUTPUT: the advice is to leave out the words.
dropping() {
    refuses "$1 $2" 'leave '
    prints "$1" "$3"
}

# Columns are proposed where their names leave no doubt.
adding "y 'posY,posX,x_err,y_err\n4,3,7,8\n'" '--columns posX,posY' 4
adding "y '{\"Y coord\":4,\"X coord\":3}'" "--columns 'X coord,Y coord'" 4
adding "wall 'n,x_pos,y_pos\n1,3,4\n' --as points" '--wall-columns x_pos,y_pos' 5
adding "feed 'ball_vx,ball_vy,x,y\n1,2,3,4\n' bounce-box -n 1 -f x,y" '--columns vx=ball_vx,vy=ball_vy' '4 6'
for header in 'id,a,b,c' 'from_x,from_y,to_x,to_y' 'vel_x,vel_y,e,n' 'min_x,top_y,e,n' 'x,x,y,n' \
    'x,y,px,py' 'p$_x,p$_y,e,n'; do
    advises "y '$header\n1,2,3,4\n'" 'in the form x=NAME,y=NAME' '$failed --columns x=3,y=4' 4
done
advises "y '7,3,4\n'" 'positions of x,y with --columns, counting' '$failed --columns 2,3' 4
advises "y '3,4\n' -c e,n" 'give the position' "y '3,4\n' -c 1,2" 4
advises "y 'e,n\n3,4\n' -c e,north" 'correct --columns' "y 'e,n\n3,4\n' -c e,n" 4
advises "y 'e,n\n3,4\n' -c r=e" 'the rows can supply x,y' "y 'e,n\n3,4\n' -c x=e,y=n" 4

# Rows.
adding "y 'x,y\n1,\"2,5\"\n'" --decimal-comma 2.5
adding "y 'x,y\n1,\"2,125\"\n'" --decimal-comma 2.125
adding "y '1,5 2,5\n'" --decimal-comma 2.5
adding "y '{\"x\":1,\"y\":\"2,5\"}'" --decimal-comma 2.5
adding "y 'x;y\n1;2.125\n'" --decimal-point 2.125
adding "y 'x,y\n1,\n'" --allow-missing nan
adding "y '#1,3,4\n' -c 2,3" --no-comments 4
adding "feed '{\"x\":1,\"y\":2,\"r\":1}{\"x\":1,\"y\":2}' contact 0,0 1,0" --allow-missing 'clear 1\n- nan'
advises "y 'n,x,y\n\"5 inch,1,2\n'" 'double any quotes inside' 'y '\''n,x,y\n\"\"\"5 inch\",1,2\n'\' 2
advises "y 'n,x,y\na,b,1,2\n'" 'quote any cell' 'y '\''n,x,y\n\"a,b\",1,2\n'\' 2
advises "y 'x,y,n\n1,2\n'" 'even an empty one' "y 'x,y,n\n1,2,\n'" 2
advises "y '3,4\n' -a --format tsv" '--json in its place' "y '3,4\n' -a --json -f side" '{"x":3,"y":4,"side":"left"}'
dropping "y '3,4\n' -a" '--format tsv' 3,4,4
dropping "y '3,4\n' -a" --header 3,4,4

# through_jq INPUT OUTPUT: pipes the input through the command that the message ends in.
through_jq() {
    filter=$(y "$1" 2>&1 | sed -n 's/.* with \(jq .*\)/\1/p' | head -n 1)
    printf '%b' "$1" >input.json
    prints "${filter:-false} <input.json | carom distance 0,0 1,0" "$2"
}
point='{"type":"Point","coordinates":[3,4]}'
grid='"crs":{"type":"name","properties":{"name":"EPSG:27700"}}'
collection="{\"type\":\"FeatureCollection\",$grid,\"features\":[{\"type\":\"Feature\",\"geometry\":$point}]}"
if needs jq; then
    through_jq '{"meta":{},"points":[{"x":1,"y":2}]}' 2
    through_jq '{"my points":[[1,2]]}' 2
    through_jq '[[[0,1],[0,2]],[[0,3],[0,4]]]' '1\n2\n3\n4'
    through_jq '{"type":"Polygon","bbox":[0,1,2,3],"coordinates":[[[0,1],[2,2],[0,3],[0,1]]]}' '1\n2\n3\n1'
fi
holds "y '{\"it'\\''s\":[[1,2]]}' 2>said; grep -q 'unwrap them first' said && ! grep jq said"

# Walls.
points='{"type":"MultiLineString","coordinates":[[[300,400],[600,800]]]}'
advises 'y "$points"' 'give it with --wall' "wall '\$points'" 500
advises "y 'POINT (3 4)\n'" 'give it with --wall' "wall 'POINT (3 4)\n'" 5
advises "y 'POINT (3 4)\n'" 'add --columns 1' "y 'POINT (3 4)\n' --columns 1" 4
for form in path loop polygon points; do
    advises "wall '3,4\n9,4\n9,9\n'" '--as path, loop, polygon or points' "\$failed --as $form" 5
done
advises "wall '{\"geometry\":1,\"x\":3,\"y\":4}'" 'need --as' '$failed --as points' 5
advises "wall '3,4\n' --as path" '--as points' "wall '3,4\n' \$advice" 5
advises "wall 'a,x,y\n1,3,4\n2,6,8\n' --as path --group a" '--as points without --group' \
    "wall 'a,x,y\n1,3,4\n2,6,8\n' --as points" 5
advises "wall '3,4,a\n' --as points --wall-columns 1,2 -f label --label n" 'give a position' \
    "wall '3,4,a\n' --as points --wall-columns 1,2 -f label --label 3" a
advises "carom distance -w 'f(x)' 0,0" "'LINESTRING(0 0, 4 3)'" 'carom distance -w $advice 4,5' 2
for option in '--as path' '--wall-columns 1,2' '--group a' '--label a'; do
    dropping "wall 'POINT(3 4)'" "$option" 5
done
dropping 'wall "$collection"' '--as points' 5
dropping 'wall "$collection"' '--label name' 5
dropping "wall '3,4' --as points" '--group 1' 5

# Words.
here='carom distance 0,0 1,0 3,4'
for gravity in 9.8 -9.8; do
    for words in "5,5 0,0 --gravity $gravity" "--gravity $gravity 5,5 0,0"; do
        advises "carom bounce-box $words" '--gravity 0,-9.8' \
            'carom bounce-box 5,5 0,0 $advice --exact --at 1 -f y' 0.1
    done
done
advises 'carom bounce-box --box 4 3,1 1,0' '--box 4,4' 'carom bounce-box $advice 3,1 1,0 --exact --at 2 -f x' 3
advises 'carom distance --segment 0,0' '--segment 0,0 10,0' 'carom distance $advice 13,4' 5
advises 'carom distance 0,0 1,0 --point 3' '--point 3,4' 'carom distance 0,0 1,0 $advice' 4
advises 'carom distnace' distance 'carom $advice 0,0 1,0 3,4' 4
advises "$here --singed" --signed '$here $advice' 4
advises "$here -f sied" side '$here -f $advice' left
advises 'carom --json' 'carom distance 0,0 4,3 1,2' '$advice' 1
advises 'carom reflect --raduis 1' 'carom help reflect' '$advice | grep -c -e --wall-angle.DEGREES' 1
advises 'carom --raduis 1 contact' --radius 'carom contact 0,0 1,0 3,4 $advice 1' 'clear 3'
advises 'carom reflect 2,-3 0,0' 0,1 'carom reflect 2,-3 $advice' '2 3'
advises 'carom distance 0,0 0,0 3,4' 'as a segment' '$failed --as segment' 5
advises "feed 0,0,1,0 distance 3,4" --point 'feed 0,0,1,0 distance $advice 3,4' 4
advises "feed 3,4 contact 0,0 1,0 1" --radius 'feed 3,4 contact 0,0 1,0 $advice 1' 'clear 3'
advises "feed 2,-3 reflect 0,1" --normal 'feed 2,-3 reflect $advice 0,1' '2 3'
advises 'carom contact 0,0 1,0 3,0 -e 0.5' --velocity '$failed $advice 0,-2 -f state' touch
advises 'carom contact 0,0 1,0 3,4 -f time' --sweep '$failed 0 0,-2 $advice 9' 2
advises "feed 3,0 contact 0,0 1,0 --filter -f gap" --append '$failed $advice' 3,0,0
advises "$here --y-down" --svg '$failed $advice | grep -c /svg.$' 1
advises 'carom bounce-box 1,1 1,1 --animate' --svg 'carom bounce-box 1,1 1,1 $advice | grep -c /svg.$' 1
advises 'carom explore' '--plot' 'carom contact 0,0 1,0 3,4 1 $advice >picture && test -s picture && echo drawn' drawn
for option in '--label a' '--as loop' --y-down --strict --no-comments; do
    dropping "$here" "$option" 4
done
refuses "$here --json --y-down" 'screen; leave it out'
dropping "$here --json -f distance" --header '{"distance":4}'
advises "$here --explain -f side" 'leave it out' '$here --explain >working && test -s working && echo shown' shown

advises "$here -p" '--precision N' '$here --precision 1' 4.0
advises "$here -p 21" 'from 0 to 20' '$here -p 0' 4
advises "$here --signed=1" 'write it alone' '$here --signed' 4
advises "$here --format xml" 'one of: text csv' '$here --format csv' 'distance\n4'
advises "$here -f qqqqq" 'choose from distance,' '$here -f distance' 4
advises "$here --json --format csv" 'keep one' '$here --format csv' 'distance\n4'
advises "carom distance 0,0 1,0 '(3,4'" '(3, 4)' "carom distance 0,0 1,0 '\$advice'" 4
advises 'carom distance 0,0 1,0 3,x' 1e-9 'carom distance 0,0 1,0 3,$advice' 1e-9
advises 'carom zzzz' 'carom help' '$advice | grep -c Commands:' 1
echo 3,5 >point.csv
advises "$here point.csv" 'leave out the inputs that its rows supply' 'carom distance 0,0 1,0 point.csv' 5
advises 'carom distance -w y=x 1,1' --line 'carom distance $advice y=x 1,1' 0
refuses 'carom distance -w "z=2(x+1)" 0,0' 'give it with --plane'
refuses 'carom distance -w day=monday 0,0' 'cannot open'
advises 'carom aim 0,0 3,4 --friction 0.4' --deceleration 'carom aim 0,0 3,4 $advice 0.4 -f speed' 2
advises 'carom distance 0,0 1,0 3,4 -f part' '--circle or --to' 'carom distance --to 0,0 3,4 -f part' 1
advises 'carom bounce-box 0,1 0,-1 -f part' '--circle or --line' \
    'carom bounce-box --line y=0 0,1 0,-1 --events -f part' 1
refuses 'carom distance --within 5km --earth --to 0,0 1,1' 'R is in metres'
holds 'carom distance --within 5km --to 0,0 1,1 2>&1 | grep 5km | grep -qv metres'
refuses 'carom distance y=x --to 0,0 1,1' 'an equation and --to do not go together'
refuses 'carom distance --line y=x --to 0,0 1,1' '--line and --to do not go together'
refuses 'carom distance z=x --as ray 1,1,1' '--as and an equation do not go together'
refuses 'carom distance z=x --plane z=1 1,1,1' 'two planes are given'
advises 'carom distance -w - --as points <point.csv' 'put one in a file' \
    'carom distance -w point.csv --as points <point.csv' 0
advises 'carom distance --as points 3,4' --wall '$failed $advice point.csv' 1
advises 'carom distance -w point.csv --as ray 3,4' 'or points' 'carom distance -w point.csv --as points 3,4' 1

# Runs.
run='carom bounce-box -f x 1,1 1,0'
adding "$run --at 0.5" --exact 1.5
adding "$run --at 2000000001 -e 0.999999999 --box 1e10,9 --gravity 0,1e-30 --dt 1" --exact 2000000002
advises "$run --at 1 --dt 1/0" 1/60 '$run --at 1 --dt $advice' 2
advises 'carom bounce-box 11,1 1,0 --at 1 -f x' --box '$failed $advice 20,20' 12
advises "$run --at 1 -r 6" 'radius smaller' '$run --at 1 -r 1' 2
advises "$run --at 1 -w 'POINT(9 9)' --origin 0,0" --box '$failed $advice 9,9' 2
advises "$run --at 1 -e 2" 'give 0 to 1' '$run --at 1 -e 1' 2
dropping "$run --at 1" '--as ray' 2

# No command is told of an option that it refuses.
for command in distance contact reflect bounce-box explore; do
    carom help "$command" >"$command.help"
done
sed -n 's/^ *\(-[a-z], \)\{0,1\}\(--[a-z-]*\).*/\2/p' ./*.help | sort -u >options
proposes_its_own() {
    while read -r option; do
        carom "$1" "${option}x" 2>&1 | sed -n 's/.*did you mean \(.*\)?/\1/p'
    done <options >proposed
    test -s proposed && while read -r option; do
        grep -q -e " $option " "$1.help" || echo "$option"
    done <proposed
}
for command in distance contact reflect bounce-box explore; do
    holds "proposes_its_own $command"
done
