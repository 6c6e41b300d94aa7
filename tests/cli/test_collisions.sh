#!/bin/sh
# One rule for collisions: push-outs, solids, and arenas that bounce as contact does.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# A push-out clears every wall.
out='-f out_x,out_y'
square="-w 'POLYGON((0 0,10 0,10 10,0 10,0 0))'"
prints "carom contact $square 0.2,0.3 0.5 $out" '0.5 0.5'
prints "carom contact $square 0,0 0.5 $out" '0.5 0.5'
prints "carom contact $square 4,5 5 $out" '5 5'
prints "carom contact $square 4,5 5.1 $out" 'nan nan'
prints "carom contact -w 'LINESTRING(-8 6,0 0,12 9)' 0.1,0.5 0.8 $out" '0 1'
prints "carom contact -w 'LINESTRING(-1 1,0 0,3 3)' 0.1,0.5 1 $out" '0 1.4142135623730951'
prints "carom contact -w 'MULTIPOINT(-3 0,3 0)' 0.5,1 5 $out" '0 4'
prints "carom contact -w 'LINESTRING(-9 0,9 0) POINT(0 8)' 1,4.5 5 $out" '4 5'
prints "carom contact -w 'LINESTRING(-9 0,9 0) LINESTRING(-9 6,9 6)' 8,2 5 $out" '13 3'
prints "carom contact $square 0.2,0.3 0.5 --explain | grep 'nearest free point'" \
    "nearest free point  P' = (0.5, 0.5)"

# Tiles are one solid to contact --signed, and to nothing else.
tiles="-w 'POLYGON((0 0,2 0,2 2,0 2,0 0)) POLYGON((2 0,4 0,4 2,2 2,2 0))'"
prints "carom contact -s $tiles 2.25,2 0.5 -2,-1" 'overlap -0.5 -2 1'
prints "carom contact -s $tiles 2.01,1.9 0.25 -f gap,out_x,out_y" '-0.35 2.01 2.25'
prints "carom contact -s $tiles 2.25,2 0.5 -2,1 --sweep 1 -f state" 'miss'
prints "carom contact -s $tiles 2,1.5 -f gap" '-0.5'
prints "carom contact $tiles 2,1.5 -f gap" '0'
prints "carom distance -s $tiles 2.01,1.9" '-0.01'
tee="-w 'POLYGON((0 0,9 0,9 2,0 2,0 0)) POLYGON((3 2,5 2,5 9,3 9,3 2))'"
prints "carom contact -s $tee 4,2.5 -f gap,part,segment" '-1 2 2'
prints "carom contact -s $tee 1,2.5 1 0,-1 -f gap,out_vy,part,segment" '-0.5 1 1 3'

# A lap that is retraced bounces as one lap does: 45 degrees turn (1, 0) to (0, -1).
laps="LINESTRING($(yes '0 0,8 0,0 8,' | head -n 30 | tr -d '\n')0 0)"
prints "carom contact -w '$laps' 1,2 0 1,0 --sweep 9 -f time,out_vx,out_vy,segment" '5 0 -1 2'

# Polygons that overlap.
pair="-w 'MULTIPOLYGON(((0 0,4 0,4 4,0 4,0 0)),((1 1,6 1,6 6,1 6,1 1)))'"
prints "carom distance $pair 1,2 -f side,signed_distance" 'inside 0'
prints "carom distance $pair 1,4 -f side" 'on'
prints "carom contact -s $pair 3.9,3 0 -f gap,part" '-2 2'
prints "carom contact -s $pair 1,2 0 -1,1" 'overlap -1 -1 1'
flush="-w 'POLYGON((0 0,5 0,5 2,0 2,0 0)) POLYGON((3 0,8 0,8 2,3 2,3 0))'"
prints "carom contact -s $flush 2.9,2 0.5 2,-1" 'overlap -0.5 2 1'
prints "carom contact -s $flush 1,2 0.5 1,0 --sweep 9 -f state" 'miss'
# The second polygon overlaps the first, and both share an edge with the third.
knot="-w 'POLYGON((0 3,2 3,2 5,0 5,0 3)) POLYGON((1 3,3 3,3 5,1 5,1 3)) POLYGON((0 1,2 1,2 3,0 3,0 1))'"
prints "carom contact -s $knot 1,3 -f gap" '-1'
prints "carom contact -s $knot 0.9,2.9 0.3 -f gap,out_x,out_y" '-1.2 -0.3 2.9'
# A ball sunk in the floor meets a ramp where the ramp comes out of it, at 4,0.
ramp="-w 'POLYGON((-9 -9,19 -9,19 0,-9 0,-9 -9)) POLYGON((0 -3,8 -3,8 3,0 -3))'"
prints "carom contact -s $ramp -5,0.4 1 25,0 --sweep 1 -f out_x,nearest_x,out_vx,out_vy" '3.7 4 7 24'

# Arenas.
rails="-w 'MULTILINESTRING((-100 0,100 0),(-100 2,100 2))'"
prints "carom bounce-box $rails 0,1 3,1 -r 1 -e 0.5 --at 2 -f x,y,vx,vy" '6 1 3 0'
refuses "carom bounce-box $rails 0,1 3,1 -r 1 --at 2" 'at t = 0 the ball is wedged'
prints "carom bounce-box -w 'LINESTRING(0 0,400 300) LINESTRING(-6 8,394 308)' 1,7 1,0 -r 5 -e 0.3 \
    --at 25 -f x,y,vx,vy" '17 19 0.64 0.48'
prints "carom bounce-box -w 'LINESTRING(-4 4,0 0,5 0)' 1,3 -1,-3 --events -n 1 -f vx,vy" '3 1'
prints "carom bounce-box -w 'LINESTRING(0 0,5 0)' -1,1 1,-1 --events" '1 0 0 1 1 wall'
prints "carom bounce-box -w 'POINT(0 0)' -1,1 1,-1 --events" '1 0 0 -1 1 wall'
prints "carom bounce-box -w 'LINESTRING(0 0,5 0)' 1,0 1,-1 --at 1 -f x,y" '2 -1'
for pair in 'POLYGON((1 1,2 1,2 2,1 2,1 1)) POLYGON((2 1,3 1,3 2,2 2,2 1))' \
    'POLYGON((2 2,3 2,3 1,2 1,2 2)) POLYGON((1 1,2 1,2 2,1 2,1 1))'; do
    for box in '--box 9,9' ''; do
        prints "carom bounce-box $box -w '$pair' 2,2 1,-2 --at 1 -f x,y" '3 4'
        prints "carom bounce-box $box -w '$pair' 2,2 1,2 --at 1 -f x,y" '3 4'
    done
done
prints "carom bounce-box --box 9,9 -w 'POLYGON((1 0,2 0,2 2,1 2,1 0))' 1,0 1,-1 --at 1 -f x,y" '0 1'

# A corner that a rounded ball misses by a hair is still one event.
prints "carom bounce-box -w 'LINESTRING(10 1,0 0,10 0)' 9,0.1 -1,0.1 -e 0 --events -f hit" 'wall\nrest'
prints "carom bounce-box -w 'POLYGON((5 5,2 5,2 3,5 5))' --box 5,5 3.5,1 1,-2 --events --until 42 \
    -f t,hit -p 6 | grep ^41.5" '41.500000 xy'

# Unfolded, the wedge turns the ball by twice its half angle a bounce: floor(pi / 2e-6) in all.
wedge="-w 'LINESTRING(1000 0.001,0 0,1000 -0.001)' 900,0 -1,0 -r 0.0001"
prints "carom bounce-box $wedge --events -n 1 -f t,x,vx,bounces -p 6" \
    '800.000000 100.000000 1.000000 1570796'
prints "carom bounce-box $wedge --at 2000 -f x -p 6" '1300.000000'

# A joint is judged by its own neighbour, though another part repeats it.
prints "carom contact -s --sweep 2 -w 'MULTILINESTRING((1 1,3 2,2 3),(1 1,3 2,2 3,3 4))' 4,1 2 -1,0 -f state" 'miss'

# Caged by a ring of points, a ball with E = 0 is stopped by the one that it is heading for.
awk 'BEGIN { print 1105, 0; for (x = -1105; x < 1105; x++) { y = int(sqrt(1105^2 - x^2)); if (x^2 + y^2 == 1105^2) print x, y "\n" x, -y } }' >cage.txt
prints 'carom bounce-box -w cage.txt --as points 0,0 1,0 -r 1105 -e 0 --events -f hit,bounces' 'wall 1'
prints 'carom contact -w cage.txt --as points 0,0 1105 1,2 -e 0.5' 'touch 0 0 0'

# From very far off, every free end is as near as doubles can tell.
awk 'BEGIN { for (i = 0; i < 40; i++) print i % 7, i, i % 7 + 1, i }' >sticks.txt
prints 'carom contact -s --sweep 2 -w sticks.txt --as segments -3.4e38,3.4e38 0 1,1 -f state' 'miss'
