#!/bin/sh
# aim. Each expected value comes from the range formula, or from mirror images drawn on a grid.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

aim() { carom aim "$@"; }
throw() { carom aim --gravity 0,-10 "$@"; }
# misses COMMAND REASON
misses() { outcome "$1" 1 '' "$2"; }

# Under gravity. The range is S² sin 2θ / g, and the time 2 S sin θ / g.
prints 'throw 0,0 20,0 --speed 20 -p 9' '15.000000000 20.000000000 1.035276180\n75.000000000 20.000000000 3.863703305'
prints 'throw 0,0 -60,0 --speed 25 -f vx,vy,time,peak --symbolic' '-20 15 3 45/4\n-15 20 4 20'
prints 'throw 0,0 240,0 --speed 50 -f path -p 3 | tail -n 1' '298.875'
prints 'throw 0,0 40,0 --speed 20 --symbolic' '45 20 2*sqrt(2)'
prints 'throw 0,0 39.99999999999999999999999,0 --speed 20 | grep -c ""' 2
misses 'throw 0,0 40.00000000000000000000001,0 --speed 20' 'a --speed of at least 20.0001'
misses 'throw 0,0 30,40 --speed 29' 'a --speed of at least 30'
misses 'throw 0,0 0,1000 --speed 1' 'at least 141.422'
prints 'throw 0,0 30,40 -f vx,vy,peak --symbolic' '3*sqrt(10) 9*sqrt(10) 81/2'
prints 'throw 0,0 10,0 --heading 45 --symbolic' '45 10 sqrt(2)'
prints 'throw 0,0 10,-5 --heading 360 -f heading,speed,time,peak' '0 10 1 0'
prints 'throw 0,0 10,0 --heading 15 -f heading' 15
misses 'throw 0,0 10,10 --heading 45' 'aim between 45, which is straight at Q, and 90'
misses 'throw 0,0 10,0 --heading 135' 'no speed reaches Q'
misses 'throw 0,0 10,0 --heading -135' 'no speed reaches Q'
misses 'throw 0,0 10,0 --heading 90' 'no speed reaches Q'
prints 'aim 0,0 0,60 --gravity 10,0 --speed 25 -f vx,vy,peak' '-15 20 11.25\n-20 15 20'
prints 'aim 0,0 48,36 --gravity 6,-8 --speed 25 -f vx,vy,time' '7 24 3\n0 25 4'

# The advised headings are an interval that holds the ones that work.
misses 'throw 0,0 -5,-5 --heading 45' 'between 225, which is straight at Q, and 90,'
misses 'aim 0,0 -5,5 --gravity 0,10 --heading 45' 'between -225, which is straight at Q, and -90, which is against gravity'
misses 'throw 0,0 0,-5 --heading 30' 'aim straight at Q, at -90,'

# A boundary case stays one when it is typed with roots.
prints "throw 0,0 20,0 --speed 'sqrt(200)' -f heading,time" '45 2'
for range in 2 3 5 6 7 11; do
    prints "aim 0,0 $range,0 --gravity 0,-1 --speed 'sqrt($range)' -f heading" 45
    prints "throw 0,0 '10*sqrt($range),0' --speed '10*sqrt(sqrt($range))' -f heading" 45
    prints "aim 0,0 $range,0 --deceleration 0.5 --speed 'sqrt($range)' | grep -c ''" 1
done
prints "throw 0,0 19.999999999999,0 --speed 'sqrt(200)' | grep -c ''" 2
misses "throw 0,0 '1,sqrt(3)' --heading 60" 'no speed reaches Q'
misses "throw 0,0 'sqrt(3),1' --heading 30" 'no speed reaches Q'
misses "throw 0,0 '-1,sqrt(3)' --heading 120" 'no speed reaches Q'
misses "aim 0,0 5,0 --gravity '-1,-sqrt(3)' --heading 60" 'no speed reaches Q'
prints "aim 0,0 '1,sqrt(3)' --gravity '-1,-sqrt(3)' --heading 60 -f speed,time -p 6" '2.828427 1.414214'

# Straight up and down. The ball passes a Q above it twice.
prints 'throw 0,0 0,15 --speed 20' '90 20 1\n90 20 3'
prints 'throw 0,0 0,20 --speed 20' '90 20 2'
prints 'throw 0,0 0,-25 --speed 20' '-90 20 1\n90 20 5'
prints 'throw 0,0 0,20' '90 20 2'
prints 'throw 0,0 0,20 --heading 90' '90 20 2'
prints 'throw 0,0 0,-20 -f heading,speed,time,vx,vy,path' 'nan 0 2 0 0 20'
prints 'throw 0,0 0,-5 --heading 90' 'nan 0 1'
misses 'throw 0,0 0,20 --heading -90' 'aim straight at Q, at 90,'
misses 'throw 0,0 0,20 --heading 80' 'aim straight at Q, at 90,'
prints 'throw 1,1 1,1 --speed 20' '90 20 4'
misses 'throw 1,1 1,1' 'give --speed'
misses 'aim 1,1 1,1' 'give --bounces'

# Walls are obstacles, but not the one that Q is on, nor one that is only grazed.
prints 'throw 0,0 60,0 --speed 25 --line y=0 -f time' '3\n4'
prints 'throw 0,1 60,1 --speed 25 --line y=0 -r 1 -f time' '3\n4'
prints 'throw 0,0 60,0 --speed 25 --box 60,20 -f time' '3\n4'
prints 'throw 0,0 60,0 --speed 25 --box 60,19.99 -f time' 3
prints 'throw 0,0 60,0 --speed 25 --circle 30,11 2 -f time' 4
misses 'throw 0,0 60,0 --speed 25 --box 60,5' 'the box is in the way'
misses 'throw 0,0 60,0 --speed 25 --line y=0 --segment 30,0 30,21' 'segment 1 of part 2 of the wall is in the way'
misses 'throw 0,5 0,-5 --line y=0' 'put P and Q on the same side'
misses 'aim 1,1 5,-3 --line y=0 --bounces 1' 'put P and Q on the same side'
misses 'throw 0,0 60,0 --speed 25 --line y=5' 'if there is a way around'
misses 'throw 0,0 30,0 --speed 20 --segment 10,0 10,5 --segment 20,5 20,50' \
    'part 1 of the wall is in the way of the low shot, and segment 1 of part 2'

# Without gravity.
table='--box 10,5'
room="-w 'POLYGON((0 0,10 0,10 5,0 5,0 0))'"
prints 'aim 1,1 4,5 -f speed,time,vx,vy,path,peak,hit_x' '1 5 0.6 0.8 5 nan nan'
prints 'aim 1,2 5,3 --line y=0 --bounces 1 -f vx,vy,time --symbolic' '4*sqrt(41)/41 -5*sqrt(41)/41 sqrt(41)'
prints 'aim 0,3 9,2 --line y=0 --bounces 1 -r 1 -f hit_x,hit_y' '6 1'
prints 'aim 0,3 7,2 --line y=0 --bounces 1 -e 0.5 -f heading,hit_x' '-45 3'
prints 'aim 0,1 2,5 --line y=x --bounces 1 -f hit_x,hit_y --symbolic' '5/4 5/4'
prints 'aim 0,2 2,4 --line y=x --bounces 1 -r 0.5 -f heading -p 3' 12.119
prints 'aim 0,3 0,3 --line y=0 --bounces 1' '-90 1 6'
prints "aim 2,1 7,3 $room --bounces 1 -f segment" '1\n3\n4\n2'
for walls in "$table" "$room" "$table --circle 50,50 1" "$room $room"; do
    prints "aim 2.1,1.3 7.7,3.2 $walls --bounces 30 | sort -u | grep -c ''" 120
    prints "aim 2.1,1.3 7.7,3.2 $walls --bounces 7 -e 0.6 -r 0.3 | grep -c ''" 28
    # Into a corner and back is two bounces, and one shot.
    prints "aim 1,1 2,2 $walls --bounces 2 -f heading,hit_x,hit_y | head -n 2 | grep -c '^-135 0 0'" 1
    prints "aim 1,1 2,2 $walls --bounces 2 | grep -c ''" 8
    # From against a wall, and to against one.
    prints "aim 1,1 5,4 $walls -r 1 -f time" 5
    prints "aim 4,1 7,3 $walls -r 1 --bounces 1 -f hit_x,hit_y | head -n 1" '4 1'
    prints "aim 4,2 7,4 $walls -r 1 --bounces 1 | grep -c ''" 3
    misses "aim 2,1 7,3 $walls --bounces 1 -e 0" 'slides along the wall'
    refuses "aim 2,1 7,0 $walls --bounces 1 -e 0" 'a whole range'
    misses "aim 2,2 7,4.5 $walls -r 1" 'at Q the ball would'
    refuses "aim 7,4.5 2,2 $walls -r 1" 'the ball starts'
done
prints "aim 5,2.5 2,1 $room --bounces 40 | grep -c ''" 160
prints "aim 2.1,1.3 7.7,3.2 $table --bounces 1000 | grep -c ''" 4000
prints "aim 2.1,1.3 7.7,3.2 $table --bounces 100 -e 0.5 | grep -c ''" 400
prints "aim 0,2 4,2 -w 'LINESTRING(0 0,2 0,4 0)' --bounces 1 -f hit_x" 2
misses "aim 0,0 1,1 -w 'LINESTRING(2 9,2 2,9 2)' --bounces 2" 'exactly 2 bounces'
misses 'aim 0,2 9,2 --segment 0,0 4,0 --bounces 1' 'exactly 1 bounce off these walls;'
misses 'aim 0,2 4,2 --circle 2,-1 1 --bounces 1' 'round walls and points are obstacles only'
misses 'aim 0,2 4,2 --line y=0 --circle 1,1 0.1 --bounces 1' 'the circle that is part 2 of the wall is in the way'
misses 'aim 0,0 9,0 --circle 4,1 0.6 -r 0.5' 'the circle that is part 1 of the wall is in the way'
misses "aim 2,1 7,3 $table --segment 5,0 5,5 --bounces 2" 'segment 1 of part 1 of the wall is in the way'
misses 'aim 0,2 4,2 --line y=0 --segment 3,0.5 3,1.5 --bounces 1' 'segment 1 of part 2 of the wall is in the way'
misses "aim 1,1 12,2 $table" 'not be inside the box; move Q'
misses "aim 1,1 5,2 $table --circle 5,3 1 -r 0.5" 'overlap a wall; move Q, or make the radius smaller'
prints 'aim 0,1 4,1 --segment -1,0 2,0 --bounces 1 -f hit_x' 2
printf 'name,wkt\nnet,"LINESTRING(4 -1,4 1)"\n' >net.csv
misses 'aim 0,0 9,0 -w net.csv --label name' '(net) is in the way'
prints 'aim 0,0 1,0 -w net.csv --label name --bounces 1 -f time,label' '7 net'

# With deceleration, v² = u² - 2 A d.
prints 'aim 0,0 8,0 --deceleration 1 --speed 5' '0 5 2'
prints 'aim 0,0 8,0 --deceleration 1 --speed 4' '0 4 4'
prints 'aim 0,0 3,4 --deceleration 1 -f speed,time --symbolic' 'sqrt(10) sqrt(10)'
misses 'aim 0,0 8,0 --deceleration 1 --speed 3.9' 'a --speed of at least 4'
prints 'aim 2,1 8.875,1 --line x=10 --bounces 1 -e 0.5 --deceleration 1 -f speed,time,path' '5 3.5 9.125'
prints 'aim 2,1 8.875,1 --line x=10 --bounces 1 -e 0.5 --deceleration 1 --speed 5 -f time' 3.5
prints "aim 2,1 7,3 $table --bounces 1 --deceleration 1 --speed 4 -f heading -p 2" '-38.66\n50.19'
# 2 × 603 × (4 + 5 / 0.3²) = 268², and 4581 × (1 + 5 / 0.3²) = 509².
prints 'aim 0,4 0,5 --line y=0 --bounces 1 -e 0.3 --deceleration 603 --speed 268 -f speed' 268
prints 'aim 0,1 0,5 --line y=0 --bounces 1 -e 0.3 --deceleration 4581/2 --speed 509 -f speed' 509
misses 'aim 0,4 0,5 --line y=0 --bounces 1 -e 0.3 --deceleration 603 --speed 267.999999999999' 'at least 268'

# Rows.
for header in x,y,qx,qy x,y,tx,ty px,py,target_x,target_y x1,y1,x2,y2; do
    prints "printf '$header\n1,1,4,5\n' | aim -f time" 5
done
prints "printf '1 1 4 5\n' | aim -f time" 5
prints "printf 'a,b,c,d\n4,5,1,1\n' | aim -c c,d,a,b -f vx" 0.6
prints "printf 'x,y\n1,1\n' | aim --to 4,5 -f vx" 0.6
prints "printf 'x,y\n4,5\n' | aim --point 1,1 -f vx" 0.6
prints 'aim 1,1 --to 4,5 -f vx' 0.6
prints "printf '60,0\n99,0\n0,0\n' | throw --point 0,0 --speed 25 -f time,row" '3 1\n4 1\nnan 2\n5 3'
prints "printf 'x,y,r\n0,3,0\n0,3,1\n' | aim --to 9,3 --line y=0 --bounces 1 -f hit_y" '0\n1'
prints 'aim 1,1 4,5 --format csv -f time,hit_x' 'time,hit_x\n5,'
prints 'aim 1,1 4,1 --json' \
    '{"heading":0,"speed":1,"time":3,"vx":1,"vy":0,"path":3,"peak":null,"hit_x":null,"hit_y":null}'

# Working and pictures.
holds 'throw 0,0 60,0 --speed 25 --explain | grep -q "25 t⁴ - 625 t² + 3600 = 0"'
holds 'throw 0,0 60,0 --speed 25 --explain | grep -q "= 9 and 16"'
holds "aim 2,1 7,3 $table --bounces 2 --explain | grep -q 'Q2 = (-7, -3)'"
holds "aim 2,1 7,3 $table --bounces 2 --explain | grep -q 'Q1 = (7, -3)'"
prints "aim 2,1 7,3 $table --bounces 1 --svg | grep -c '>Q[^<][^<]*<'" 4
holds 'throw 0,0 60,0 --speed 25 --svg | grep -q "heading 53.13, speed 25"'
holds 'throw 0,0 60,0 --speed 25 --plot | grep -q Q'
misses 'throw 0,0 99,0 --speed 25 --svg' 'at least'
holds 'throw 0,0 30,0 --speed 20 --segment 15,0 15,50 --explain 2>/dev/null | grep -q "the high shot.*part 1"'
holds 'throw 0,0 30,0 --speed 20 --segment 15,0 15,5 --explain | grep -q "the low shot.*part 1"'
holds "aim 2,1 7,3 $table --bounces 2 --svg | grep -q 'a wider --view'"

# Mistakes and limits.
refuses 'throw 0,0 1,1 --speed 1 --heading 60' 'do not go together'
refuses 'throw 0,0 1,1 --deceleration 1' 'do not go together'
refuses "throw 1,1 2,2 $table --bounces 1" 'cannot bounce'
refuses 'aim 0,0 1,1 --heading 45' 'give a --gravity'
refuses 'aim 0,0 1,1 --bounces 1' 'nothing to bounce off'
refuses 'aim 0,0 1,1 --friction 1' 'use --deceleration'
refuses 'carom bounce-box 0,0 --speed 18 --heading 35' 'SPEED@DEGREES'
refuses 'aim 0,0,1 3,2,6 --speed 25 --gravity 0,0,-9.8' 'its horizontal distance and its height'
refuses 'aim 0,0 1,1 --speed 0' '--speed'
refuses 'aim 0,0 --to 1,1 --to 2,2' 'given twice'
refuses 'aim 0,0 1,1 --origin 1,1' 'add --box'
refuses "aim 1,1 2,2 $table --bounces 1 -e 2" 'give 0 to 1'
refuses 'aim 0,0,0 1,1,1' '2D'
refuses "aim 1,1 2,2 $table --bounces 1001" '1000'
refuses "aim 1,1 2,2 $table --bounces 101 -e 0.999" 'over the limit of 100'
refuses "aim 1,1 2,2 $room --bounces 201" 'over the limit of 200'
refuses "aim 1,1 2,2 $room --bounces 7 -e 0.1" 'over the limit of 6'
