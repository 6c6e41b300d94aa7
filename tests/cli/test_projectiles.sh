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
refuses "carom distance $ground $ground 1,2" '--line is given twice'
