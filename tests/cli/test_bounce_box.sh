#!/bin/sh
# carom bounce-box: stepped, exact, and in arenas.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

box='carom bounce-box'
exact='carom bounce-box --exact'

# Which rows are printed.
prints "$box 1,1 0,0 -f t | paste -s -d ' ' -" '1 2 3 4 5 6 7 8 9 10'
prints "$box 1,1 0,0 -f t --until 12.5 | tail -n 1" '12'
prints "$box 1,1 0,0 -f t --until 12 -n 2" '1\n2'
prints "$box 1,1 0,0 -f t --dt 0.1 --until 0.3" '0.1\n0.2\n0.3'
prints "$box 1,1 3,0 --dt 1/60 --at 1/3 -f x" '2'
prints "$box 1,1 1,1 -n 0 --header" 't x y vx vy hit'
refuses "$box 1,1 1,1 --at 1.5" 'between two steps'

# Stepped: only a ball strictly past a wall bounces.
prints "$box 9,5 1,0 -n 3" '1 10 5 1 0 -\n2 10 5 -1 0 x\n3 9 5 -1 0 -'
prints "$box 9,9 2,2 -n 1 -f x,y,hit,bounces" '10 10 xy 2'
prints "$box 0,0 -3,0 --origin -2,-2 --box 4,4 -r 0.5 -e 0.5 -n 1" '1 -1.5 0 1.5 0 x'
prints "$box 5,5 0,0 --gravity 0,-2 --dt 1 -n 2" '1 5 3 0 -2 -\n2 5 0 0 4 y'
prints "$box 2,3 1.5,1 --events -n 2" '6 10 9 -1.5 1 x\n8 7 10 -1.5 -1 y'
prints "$box 5,5 0,0 --events --header" 't x y vx vy hit'
prints "printf '1,1,1,0\n2,2,0,1\n' | $box -n 2" '1 2 1 1 0 - 1
2 3 1 1 0 - 1
1 2 3 0 1 - 2
2 2 4 0 1 - 2'
prints "printf 'x,y,vx,vy,r\n8,5,2,0,1\n' | $box --at 1 -f x" '9'

outcome "printf '11,1,1,0\n1,1,1,0\n' | $box -n 1 -f x" 2 'nan\n2' ':1: the ball starts outside'
refuses "$box 1,1 1,1 --at 1e12" 'a billion steps'
refuses "$box 11,5 1,0" 'outside'
refuses "$box 0.5,5 1,0 -r 1" 'outside'
refuses "$box 5,5 1,0 -r 5" 'too large to move'
refuses "$box 5,5 1,0 -e 1.1" '0 to 1'
refuses "$box 0,0 1,0 --box 0,5" 'more than 0'

# Exact.
prints "$exact 1,1 1,1 --box 4.5,4.5 -r 0.028575 --events -n 1" \
    '3.471425 4.471425 4.471425 -1 -1 xy'
prints "$exact 8.9,5 1,0 -r 1 -e 0.5 -n 3 -f x" '8.55\n8.05\n7.55'
prints "$exact 9,5 1,0 -n 2" '1 10 5 -1 0 x\n2 9 5 -1 0 -'
prints "$exact 10,5 1,0 --events -n 2" '0 10 5 -1 0 x\n10 0 5 1 0 x'
prints "$exact 9,5 2,0 -n 1" '1 9 5 -2 0 x'
prints "$exact 9,5 2,0 --at 1" '1 9 5 -2 0 -'
prints "$exact 9,5 3,0 --at 1/3 -f x,hit" '10 x'
prints "$exact 5,5 1,0 --at 1e15 -f x,vx,bounces" '5 1 100000000000000'
prints "$exact 5,5 1e9,1e-9 --at 1e9 -f x,y" '5 6'
prints "$exact 5,5 1,0 --events --until 25 -f t" '5\n15\n25'
prints "$exact 5,5 1,0 -e 0 --events -f t,x,vx" '5 10 0'
prints "$exact 5,5 0,0 --events --header" 't x y vx vy hit'

# Gravity. The first bounce is at (1 + sqrt(20.6)) / 9.8, and each flight is half the one before.
drop="$exact 0,0 1,1 --origin -5,-1 --gravity 0,-9.8 -e 0.5"
prints "$drop --events --until 2 -f t,hit -p 12 | sed -n '1,2p;\$p'" '0.565175743588 y
1.028310670850 y
1.491445598111 rest'
prints "$drop --at 2 -f x,y,vx,vy,bounces" '2 -1 1 0 nan'
prints "$exact 5,5 0,0 --gravity 10,0 --events -n 2" '1 10 5 -10 0 x\n3 10 5 -10 0 x'
prints "$exact 5,5 0,0 --gravity 0,-10 --at 1000000.5 -f y,vy" '3.75 -5'
prints "$exact 5,5 0,0 --gravity 0,-10 -e 0 --events -f t,hit" '1 y\n1 rest'

# Arenas.
square="-w 'POLYGON((0 0,10 0,10 10,0 10,0 0))'"
prints "$box $square 2,3 1.5,1 --at 101" '101 6.5 4 -1.5 1 -'
prints "$box $square 8,5 1,0 -r 1 --events -n 2 -f t,x,hit,part,segment" '1 9 wall 1 2\n9 1 wall 1 4'
prints "$box $square 5,5 1,1 -r 1 --at 5 -f x,y,vx,vy,bounces" '8 8 -1 -1 2'
prints "$box $square 5,5 1,1 --at 6 -f x,y,vx,vy" '9 9 -1 -1'
prints "$box $square 12,5 -1,0 --events" '2 10 5 1 0 wall'
prints "$box $square 5,5 1,1 -e 0 --at 100 -f x,y,vx,vy" '10 10 0 0'
prints "$box -w 'LINESTRING(-5 0,0 0,5 0)' -1,1 1,-1 --at 2" '2 1 1 1 1 -'
prints "$box -w 'LINESTRING(0 0,0 -5)' -1,0 1,0 --at 2 -f x" '-1'
prints "$box -w 'POINT(0 0)' 28,4 -25,0 -r 5 --events" '1 3 4 -7 24 wall'
prints "$box -w 'POINT(5 5)' --box 10,10 2,5 1,0 -r 1 --events -n 2 -f t,hit" '2 wall\n5 x'
prints "$box $square 0,5 -1,0 --events -n 2 -f t,x" '0 0\n10 10'
prints "$box -w 'POLYGON((0 0,10 0,10 10,0 10,0 0),(4 4,6 4,6 6,4 6,4 4))' 4,5 1,0 --at 1 -f x" '3'
refuses "$box $square 0.5,5 1,0 -r 1" '0.5 deep in part 1, segment 4'
refuses "$box $square 5,5 1,0 --origin 1,1" 'add --box'

# A step that overflows a machine integer is still exact, in position and in velocity.
prints 'carom bounce-box 5e18,1 5e18,0 --box 9e18,9 -n 2 -f x,hit' \
    '9000000000000000000 x\n4000000000000000000 -'
prints 'carom bounce-box 0,1 9e18,0 --gravity 9e18,0 --box 9e18,9 --dt 1 -n 1 -f vx' '-18000000000000000000'
