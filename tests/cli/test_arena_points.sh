#!/bin/sh
# A ball of radius 0 in an arena, and the events and refusals that any ball shares with it. Each
# expected value comes from a closed form.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

room='POLYGON((0 0,10 0,10 10,0 10,0 0))'
ball() { carom bounce-box "$@"; }
drop() { carom bounce-box --gravity 0,-10 "$@"; }

# A circle that is tangent to the floor turns a sliding point back, and leaves it on the floor.
for run in ball drop; do
    prints "$run 9,0 -1,0 --circle 5,2 2 --box 10,10 --events -n 4 -f t,x,y,hit" \
        '4 5 0 wall\n9 10 0 x\n14 5 0 wall\n19 10 0 x'
    prints "$run 5,0 1,0 --circle 5,2 2 --box 10,10 --at 7 -f x,y,vx" '8 0 -1'
    prints "$run 5,0 -1,0 --circle 5,2 2 -w '$room' --at 7 -f x,y,vx" '2 0 1'
    # Walls that cross the floor, end on it, lie along it or hang below it.
    prints "$run 1,0 1,0 -w '$room' -w 'LINESTRING(4 -1,4 1)' --at 5 -f x,y" '2 0'
    prints "$run 1,0 1,0 -w '$room' -w 'LINESTRING(4 0,4 -1)' --at 5 -f x,y" '6 0'
    prints "$run 1,0 1,0 -w '$room' -w 'LINESTRING(3 0,4 0)' --at 12 -f x,y" '7 0'
    prints "$run 1,0 1,0 -w '$room' -w 'LINESTRING(10 0,4 0)' --at 12 -f x,y" '7 0'
    prints "$run 9,0 -1,0 -w '$room' -w 'LINESTRING(0 0,4 0)' --at 12 -f x,y" '3 0'
    prints "$run 1,0 1,0 -w '$room' --circle 4,-1 1 --at 12 -f x,y" '7 0'
    prints "$run 1,0 1,0 -w '$room' --to 4,0 --at 9 -f x,y" '2 0'
done

# A start is inside the room, though a bumper straddles its wall or two paths cross it there.
prints "drop 5,0 0,0 -w '$room' --circle 5,1 3 --at 0.5 -f x,y" '5 0'
prints "drop 5,0 0,0 --circle 5,1 3 -w '$room' --at 0.5 -f x,y" '5 0'
prints "ball 5,0 0,-1 -w '$room' -w 'MULTILINESTRING((4 -1,6 1),(6 -1,4 1))' --at 2 -f x,y" '5 2'
prints "ball 0,0 -1,-1 --box 8,6 -w 'POLYGON((0 -2,0 0,-1 -1,0 -2))' -w 'POLYGON((0 0,-2 -1,-1 -3,0 0))' --at 2 -f x,y" '2 2'
prints "drop 1e-20,1e-20 -1,0 -w '$room' --at 2 -f x,y" '2 0'

# More edges than a point can have sides for: forty copies of the floor, and a hub of spokes.
awk 'BEGIN { for (i = 0; i < 40; i++) print "LINESTRING(0 0,10 0)"; print "LINESTRING(6 0,6 1)" }' >floors.wkt
prints 'drop 1,0 1,0 -w floors.wkt --at 8 -f x,y' '3 0'
awk 'BEGIN { for (i = -30; i <= 30; i++) if (i) print "LINESTRING(" i " 1,0 0," (-i) " -1)" }' >hub.wkt
prints 'drop 0,5 0,0 -w hub.wkt --at 2 -f x,y,speed' '0 5 0'

# A start is on a wall, and V along it, whichever way an input was rounded. On a slope of 30° the
# ball gains 5 a second, so it slides 2.5 from rest, and 7.5 after a launch at 10.
for slope in y=x/√3 x=√3y y=√3/3x '0,0 1@30' '0,0 √3,1'; do
    for start in √3,1 -3,-√3 3,√3 2@30 5@30 10@210; do
        prints "drop --line $slope $start 0,0 --at 1 -f path -p 6" '2.500000'
        prints "drop --line $slope $start 10@30 --at 1 -f path -p 6" '7.500000'
        prints "drop --line $slope $start 0,10 --events -n 1 -f t" '2'
    done
done
prints 'ball --line x+y=0 1,1 1,0 -r √2 --at 1 -f x,y' '2 1'
prints 'ball --line x+y=0 1,1 -1,0 -r √2 --events -f t,vx,vy' '0 0 1'
# A gap that rounding cannot account for is real, and so is any gap between exact inputs.
prints 'drop --line y=x/√3 √3,0.9999999999999 0,0 --at 1 -f y -p 6' '-4.000000'
prints 'drop --line 3x=4y 4,2.99999999999999999999 0,0 --at 1 -f y' '-2'
refuses 'ball --line 3x=4y -3,4 1,0 -r 5.00000000000000000001 --at 1' 'starts 1e-20 deep'
refuses 'ball --line x+y=0 1,1 1,0 -r √2+1e-13 --at 1' 'deep'

# A graze is no hit, and does not deflect.
prints 'drop 3,4 0,0 --circle 2,2 1 --at 2 -f x,y,vx,bounces' '3 -16 0 0'
prints "drop 0,5 0,0 -w 'LINESTRING(1 1,0 0,1 -1)' --at 2 -f x,y,vx,bounces" '0 -15 0 0'
prints "drop 0,0 1,10 -w 'LINESTRING(-9 5,9 5)' --at 1.5 -f x,y,vy,bounces" '1.5 3.75 -5 0'

# At a free end the face is hit: (6, -12) reflected in the line along (9, -2) is (894, 708) / 85.
prints "drop -9,13 6,-2 -w 'LINESTRING(-3 6,6 4)' --events -n 1 -f t,vx,vy -p 6" '1.000000 10.517647 8.329412'
# Head on, a free end or a lone point turns it back, and its bounces last 2 u E / (g (1 - E)).
for tip in "-w 'LINESTRING(0 0,0 -3)'" '--to 0,0' '--circle -1,0 1 --circle 1,0 1'; do
    prints "drop 0,5 0,0 $tip -e 0.5 --events -n 99 -f t,x,y,hit -p 6 | sed -n '2p;\$p'" \
        '2.000000 0.000000 0.000000 wall\n3.000000 0.000000 0.000000 stop'
    for e in 0.3 0.1 0.03 1e-9; do
        prints "drop 0,5 0,0 $tip -e $e --at 9 -f x,y,speed" '0 0 0'
    done
done

# So does a lone point on a corner that would itself be missed.
prints "ball 2,6 -1,0 --gravity 4,0 -e 0.1 --box 6,8 --to 3,6 -w 'POLYGON((3 7,2 6,3 6,3 7))' --at 3 -f x,y,speed" '3 6 0'

# Released on a vertical wall, or at its top, it falls along it.
prints "drop 0,5 0,0 -w 'LINESTRING(0 0,0 9)' --at 2 -f x,y" '0 -15'
prints "drop 0,9 0,0 -w 'LINESTRING(0 0,0 9)' --at 2 -f x,y" '0 -11'
prints "drop 0,5 0,0 -w '$room' --at 1.5 -f x,y" '0 3.75'

# From the very centre of a circle, and back through it at the top of each hop.
prints "ball 0,0 0,-2 --gravity 4,0 --circle 0,0 1 -w 'LINESTRING(3 -1,-3 -1)' --events -n 1 -f x -p 9" '0.414213562'
prints 'ball 1,1 0,0 -r 0.5 --gravity -6,-8 --friction 0.05 --circle 1,1 1 --events -n 9 -f t -p 6 | tail -n 1' '5.375872'

# One that only just reaches a corner from below falls back.
prints "drop 0,0 0,10 -w 'POLYGON((0 5,3 4,3 5,0 5))' --at 3 -f x,y" '0 -15'
prints "ball -1,-2 0,2 --gravity 0,-2 -w 'LINESTRING(2 -1,-1 -1)' --at 3 -f x,y" '-1 -5'

prints "ball 4,0 0,2 --gravity 0,-2 -e 0 --box 8,4 -w 'LINESTRING(7 3,4 1)' --at 1.5 -f x,y,vx" '4 0.75 0'

prints "drop 2,5 0,0 --box 9,9 -w 'POLYGON((3 5,3 8,2 8,2 5,3 5))' --events -n 3 -f t -p 12 | tail -n 1" '5.000000000000'

# The same rules hold at a slant, at the origin, and for a wall far smaller than the scene.
for tip in "-w 'LINESTRING(0 0,3 -4)'" '--to 0,0'; do
    prints "ball -3,4 0,0 --gravity 6,-8 -e 0.5 $tip --events -n 99 -f t,hit -p 6 | tail -n 1" '3.000000 stop'
done
prints "ball 0,0 0,0 --gravity 1.2,-1.6 -w 'LINESTRING(0.6 -0.8,0.4 -2.2)' --events -n 1 -f t,x,y" '1 0.6 -0.8'
prints "ball -1,2 0,0 --gravity 0,-2 -w 'LINESTRING(-1 2,-1 0,1 -2)' --events -n 1 -f t -p 6" '1.414214'
prints "ball -2,1 0,0 --gravity 1.2,-1.6 -w 'LINESTRING(-2 1,-0.8 -0.6,2 -1)' --events -n 1 -f t -p 6" '1.414214'
prints "drop 0,5 0,0 -w 'LINESTRING(-1e-20 0,0 0,1e-20 0)' --box 20,20 --origin -10,-10 --at 1.5 -f y" '3.75'

# A point that rattles into a cusp does not slip out through its end.
prints "ball 1,8 -2.5,-3.5 --gravity 3,-9 -e 0 --box 6,8 --circle 2,5 2 --at 9 -f x,y,speed -p 5" '0.00000 5.00000 0.00000'
# Nor does one stall as its bounces die out where a bowl is tangent to the floor under it.
prints "ball 0,0 -5,0 --gravity -6,-8 -e 0.5 --circle 0,2 2 -w 'POLYGON((4 0,1 6,0 0,4 0))' --at 9 -f x,y,speed -p 6" \
    '0.000000 0.000000 0.000000'
# Friction stops a slide at the very end of a ledge, after v / (MU g).
prints "drop 0.1,0 3,0 --friction 0.5 -w 'LINESTRING(0 0,1 0)' --events -f t,x,hit" '0.6 1 stop'
prints "ball 0,4 -1,-1 --gravity 1,-2 --friction 0.5 -e 0 -w 'LINESTRING(-1 -1,3 3)' --at 9 -f x,y" '-1 -1'
# Let go at a corner that overhangs, it falls.
prints "ball 3,3 0,0 --gravity 1,-2 --friction 0.5 -w 'POLYGON((5 3,5 5,3 3,5 3))' --box 10,10 --at 1 -f x,y" '3.5 2'
# It leaves a dome at cos = (2 + v² / (g R)) / 3.
prints 'ball 0,1 0.5,0 --gravity 0,-1 --circle 0,0 1 --box 8,8 --origin -4,-4 --events -n 1 -f y,hit,part -p 12' '0.750000000000 leave 1'

# No event is missing.
prints "drop 0,0 1,0 -w 'LINESTRING(-1e20 0,1e20 0)' --events -f x,vx,hit" '100000000000000000000 1 leave'
prints "drop -1,3 1,0 -w 'LINESTRING(-4 3,0 3)' -w 'CIRCULARSTRING(0 1,1 0,2 1)' --events -n 1" '1 0 3 1 0 leave'
prints "drop -1,3.5 1,0 -r 0.5 -w 'LINESTRING(-4 3,0 3)' -w 'CIRCULARSTRING(0 1,1 0,2 1)' --events -n 1 -f hit" 'leave'
prints 'drop 0.9,6 0,0 -r 0.5 -e 0.3 --box 10,10 --to 1,5 --events --until 100 -f x,y,hit | tail -n 1' '0.5 0.5 stop'
prints 'ball 0,0 0,0 --gravity 3,-4 -e 0.1 --circle 0,0 5 --events -n 99 -f x,y,hit | tail -n 1' '3 -4 stop'

# A side of a groove that is parallel to gravity has no hops to wait for.
prints "ball 2.3,1.4 9,12 -r 1 -e 0.1 --friction 0.05 --gravity -6,-8 -w 'POLYGON((4 0,3 4,0 0,4 0))' -w 'LINESTRING(4 2,2 3)' --events --until 9 -n 999 -f x,y,hit -p 6 | tail -n 1" \
    '2.000000 1.000000 stop'

# Friction ends a jam at E = 1. The groove holds the centre at R / sin(a), which is √10 / 4.
prints "drop 0,2 0,0 -r 0.25 --friction 0.5 -w 'LINESTRING(-1 3,0 0,1 3)' --at 1 -f y,speed -p 6" '0.790569 0.000000'
slot='MULTILINESTRING((-9 0,9 0),(-9 2,9 2))'
prints "ball 0,1 3,1 -r 1 --friction 0.1 -w '$slot' --events -f t,x,speed,hit" '0 0 0 rest\n0 0 0 stop'
refuses "ball 0,1 3,1 -r 1 -w '$slot' --at 1" 'wedged'
# Friction all but stops this one in a corner at the origin, and what is left is no hop.
prints "drop 0,0 0,3 --friction 2 -w 'POLYGON((4 0,1 4,0 0,4 0))' --at 1 -f x,y,speed -p 9" '0.000000000 0.000000000 0.000000000'
# One that just fits a quarter pipe comes to rest at its centre.
prints "ball 3,3 -3,0 -r 1 -e 0.3 --gravity 3,-9 --box 8,6 -w 'LINESTRING(8 6,6 3)' -w 'CIRCULARSTRING(3 0,3.6 0.2,4 1)' --at 9 -f x,y,speed -p 6" \
    '3.000000 1.000000 0.000000'
# A ball that just fits between a floor and a dome has no room to slide.
prints "ball 2,0.5 0,0 -r 0.5 --gravity 3,-9 -w 'CIRCULARSTRING(1 0,2 1,3 0)' -w '$room' --events -f t,x,hit" '0 2 stop'

# An exact run stays exact. Unfolded, x is 2 + 1.5 t and y is 3 + t, both with a period of 20.
prints "ball -w '$room' 2,3 1.5,1 --at 1000001" '1000001 3.5 4 1.5 1 -'
prints "ball -w '$room' 2,3 1.5,1 --at 1e15 -f x,y,bounces" '2 3 250000000000000'
prints "ball -w '$room' 2,3 1.5,1 --at 1e200 -f x,y,bounces" '2 3 nan'
prints "ball -w '$room' 2,3 1.5,1 --dt 1000001 -n 2 -f x,y,hit" '3.5 4 wall\n5 5 wall'
prints "ball -w '$room' 2,3 1.234567,1 --at 100000 -f x,y,vx" '1.3 3 -1.234567'
refuses "ball -w '$room' 2,3 1.2345678912,1 --at 1e12" '10 million'
