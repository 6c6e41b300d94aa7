#!/bin/sh
# Lines, rays and segments as the walls of an arena, and the fields of a projectile. Each expected
# value comes from a closed form.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

ball() { carom bounce-box "$@"; }
drop() { carom bounce-box --gravity 0,-10 "$@"; }
ground='--line y=0'

# A fall of 20 takes 2, and the hops after it take 2 + 1 + ... = 4.
prints "drop $ground 0,20 15,0 -e 0.5 --events -n 2" '2 30 0 15 10 wall\n4 60 0 15 5 wall'
prints "drop $ground 0,21 -15,0 -r 1 -e 0.5 --events -n 99 | tail -n 1" '6 -90 1 -15 0 rest'

# A line has no ends, and it does not matter which of its points are given.
prints "drop $ground 0,0 1e8,5e7 --events -n 1 -f t,x" '10000000 1000000000000000'
prints "ball $ground 0,3 1e30,-1 -r 1 --events -f t,x,vy" '2 2e+30 1'
prints "drop $ground 0,20 15,0 -e 0.5 --at 1e100 -f x,y,vx" '1.5e+101 0 15'
prints "drop --line 1e15,0 1000000000000001,0 0,5 1,0 --events -n 1 -f t,x" '1 1'
prints "drop --line 0,0 4,-3 0,0 0,0 --at 1e6 -f vx,vy" '4800000 -3600000'
prints "drop --line 0,0 4,-3 0,0 0,0 --events" ''
prints "drop $ground 0,0 1e6,0 --friction 0.5 --events -f t,x,hit" '200000 100000000000 stop'
# On a slope of 3 in 4, this friction just balances gravity.
prints "drop --line 0,0 4,-3 0,0 4,-3 --friction 0.75 --events" ''

# A ray has one end, and a segment two.
prints "drop --ray 0,0 1,0 5,0 -1,0 --events" '5 0 0 -1 0 leave'
prints "drop --ray 0,0 1,0 5,0 1,0 --events" ''
prints "drop --ray 0,0 1,0 -2,5 1,0 --events" ''
prints "drop --ray 0,0 1,0 -2,45 1,0 --events -n 1 -f t,x" '3 1'
prints "drop --ray 0,0 0,1 0,-6 0,12 -r 1 --events -n 1 -f y,vy -p 4" '-1.0000 -6.6332'
prints "drop --segment 0,0 1,0 0,0 1,0 --events" '1 1 0 1 0 leave'

# Walls are numbered in the order given, and may cross.
prints "ball $ground --line 0,0 1,1 5,1 -1,0 --events -f t,x,y,part" '4 1 1 2\n5 1 0 1\n6 1 1 2'
prints "ball $ground --line 0,0 0,1 2,1 -2,-1 --events -f t,vx,vy,bounces" '1 2 1 2'
prints "drop --to 9,9 $ground --line 3,0 3,1 0,0 1,0 --events -f t,vx,part" '3 -1 3'
prints "drop --line 0,0 1,1 --line 0,0 -1,1 1,5 0,0 -e 0.5 --at 9 -f x,y,speed" '0 0 0'
prints "ball --box 10,10 --line 5,0 5,1 1,1 1,0 --events -n 2 -f t,hit" '4 wall\n9 x'

# A point that starts on a line is on the side that it heads for, and otherwise on top.
prints "drop $ground 0,0 0,-1 --at 1 -f y" '-6'
prints "drop --line 1,0 0,0 0,0 0,0 --at 1 -f y" '0'
prints "ball $ground --ray 5,0 5,1 0,0 1,0 --at 7 -f x" '3'
prints "ball $ground --ray 5,0 5,-1 0,0 1,0 --at 7 -f x" '7'

refuses "ball --line 1,2 1,2 0,0 1,0" 'A and B are both 1,2, so the line has no direction'
refuses "ball $ground 9,0.5 1,0 -r 1" 'starts 0.5 deep in part 1'
refuses "carom distance $ground $ground 1,2" 'two lines are given'

# The arrival. A fall of 20 takes 2, and ends at a speed of 20.
prints "drop $ground 0,20 15,0 --events -n 1 -f t,x,speed_in,heading_in -p 2" '2.00 30.00 25.00 -53.13'
prints "drop $ground 0,20 15,0 -e 0.5 -n 4 -f in_vy,vy" '-10 -10\n-20 10\n0 0\n-10 5'
prints "drop --box 99,99 --exact 0,20 15,0 -e 0 --at 2 -f in_vx,in_vy,vy" '15 -20 0'
prints "ball 8,3 1.5,1 -e 0.5 -n 3 -f in_vx,vx" '1.5 1.5\n1.5 -0.75\n-0.75 -0.75'
prints "ball 9,8 1,2 --exact -e 0 --at 1 -f in_vx,in_vy,speed" '1 2 0'
prints "ball $ground 0,2 1,-1 -e 0 --at 2 -f speed_in,heading_in,along,path --symbolic" 'sqrt(2) -45 2 2*sqrt(2)'
prints "ball 1,1 0,0 --at 1 -f speed_in,heading_in,peak,path" '0 nan nan 0'
# From a height of 3 at (1, 1), the square of the vertical speed grows by 60.
prints "drop $ground 0,3 1,1 --events -n 1 -f in_vy,along,peak --symbolic" '-sqrt(61) 1/10+sqrt(61)/10 61/20'
prints "drop --exact 0,3 1,1 --events -n 2 -f in_vy,peak --symbolic" '-sqrt(61) 61/20\n-sqrt(61) 61/20'

# The range up a slope of b, at an angle a to it, is 2 u^2 sin a cos(a + b) / (g cos^2 b).
prints "ball --line 0,0 1@20 0,0 15@50 --gravity 0,-9.81 --events -n 1 -f t,along -p 3" '1.627 16.696'
prints "drop -w 'LINESTRING(-3 4,0 0,9 0)' 2,5 1,0 -n 2 -f along" '8\nnan'
prints "ball --circle 0,0 2 0,5 0,-1 --events -f along -p 6" '3.141593'
refuses "ball 1,1 1,1 -f along" 'applies only with --wall'

# The peak may be at the start, on the way up, at the ceiling, or after a bounce.
for walls in '--exact' '--to 99,99 --box 10,10'; do
    prints "drop $walls 1,1 0,10 --dt 0.5 -n 3 -f peak" '4.75\n6\n6'
    prints "drop $walls 1,1 0,20 --at 9 -f peak" '10'
    prints "drop $walls 1,1 0,-10 -e 0.5 --at 99 -f peak" '1.5'
    prints "drop $walls 1,1 0,-1 -e 0.5 --at 99 -f peak" '1'
    prints "ball $walls 9,1 -10,0 --gravity 10,0 --at 9 -f peak" '-4'
    prints "ball $walls 5,5 -3,-4 --gravity 3,4 --at 2 -f peak" '-4.5'
done
prints "drop --exact 5,3 0,-1 --at 1e30 -f peak --symbolic" '61/20'
prints "drop 1,1 0,10 --dt 0.25 --at 1e6 -f peak" '4.75'

# A ball dropped from h travels h (1 + E^2) / (1 - E^2) in all.
prints "drop $ground 0,42 0,0 -e 0.4 --at 100 -f path -p 6" '58.000000'
prints "drop --exact --box 1,50 0,42 0,0 -e 0.4 --at 100 -f path" '58'
prints "drop $ground 0,0 30,40 --events -n 1 -f x,peak,path -p 3" '240.000 80.000 298.875'
prints "drop $ground 0,0 4,0 --friction 0.5 --events -f along,path" '1.6 1.6'
prints "ball 8,3 1.5,0 -n 3 -f path" '1.5\n2\n3.5'
prints "ball --exact 8,3 3,4 --at 1e20 -f path" '500000000000000000000'
prints "ball --exact --box 1e301,1e301 0,5e300 0,0 --gravity 0,-1e301 --at 2 -f path" '1e+301'
prints "ball --segment -1e-300,0 1e-300,0 0,5e-300 0,0 --gravity 0,-1e-299 --at 2 -f path" '1e-299'
# A pendulum that is let go level with its pivot has a period of 4 K(1/2) sqrt(L / g).
prints "ball --circle 0,0 1 1,0 0,0 --gravity 0,-1 --at 7416.298709205487 -f path -p 4" '6283.1853'

# A field that is slow to find is never forced on a job.
prints "drop 5,5 1,1 --dt 0.5 --at 1e8 --json | grep -c -v path" '1'
prints "ball 5,3 1,2 --gravity 1,-3 --dt 0.5 --at 1000 --json | grep -o '.peak.*'" '"peak":null}'
refuses "ball 5,3 1,2 --at 1e9 -f path" 'the field path needs every bounce to be simulated here'

# The whole of a first bounce on a flat wall is exact. A fall of 3 takes sqrt(0.6).
first='--events -n 1 --symbolic -f'
prints "drop --line y=0 0,20 15,0 $first t,x,y,along,speed_in" '2 30 0 30 25'
prints "drop --line y=0 0,3 1,0 -e 1/2 $first t,x,along,vy" 'sqrt(15)/5 sqrt(15)/5 sqrt(15)/5 sqrt(15)'
prints "drop --line y=x 0,5 0,0 $first t,vx,vy" '1 -10 0'
prints "drop --line y=0 0,6 4,0 -r 1 -e 1/2 --friction 0.1 $first t,y,vx,vy" '1 1 5/2 5'
prints "drop --line y=5 0,0 3,20 $first t,peak" '2-sqrt(3) 5'
# Where a slope crosses the corner of a block, the first row has the velocity that the ball keeps.
corner() {
    carom bounce-box -w 'POLYGON((5 2,7 2,7 0,5 0,5 2))' -w 'LINESTRING(9 0,1 4)' \
        -w 'POLYGON((9 2,9 0,7 0,7 2,9 2))' --gravity 0,-2 5,9 0,0 -f vx -p 9 "$@"
}
prints "{ corner --events -n 1 && corner --at 2.7; } | uniq -c | awk '{ print \$1 }'" 2
prints "drop --line y=0 0,20 15,0 --at 2 --symbolic -f x,along" '30 30'
prints 'carom bounce-box --line y=0 0,0 28@30 --gravity 0,-9.8 --events -n 1 -f t' 2.857142857142857
prints 'drop --line y=0 0,0 10@45 --events -n 1 -f x,along' '10 10'
prints 'carom bounce-box -r 1 √2@45 1,0 -n 1 -f x,y' '2 1'
