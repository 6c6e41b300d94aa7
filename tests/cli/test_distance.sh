#!/bin/sh
# carom distance, to a line, a ray and a segment.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# A 3-4-5 slope, whose left normal is (-0.8, 0.6).
all='-f distance,signed_distance,side,nearest_x,nearest_y,t,along'
prints "carom distance 0,0 6,8 -1,7 $all" '5 5 left 3 4 0.5 5'
prints "carom distance 0,0 6,8 7,1 $all" '5 -5 right 3 4 0.5 5'
prints "carom distance 6,8 0,0 7,1 $all" '5 5 left 3 4 0.5 5'
prints "carom distance 0,0 6,8 0.6,0.8 $all" '0 0 on 0.6 0.8 0.1 1'
prints "carom distance 0,0 6,8 -7,-1 $all" '5 5 left -3 -4 -0.5 -5'
prints 'carom distance 0,0 6,8 7,1' '5'
prints 'carom distance -s 0,0 6,8 7,1' '-5'
prints 'carom distance 0,0 1,1 2,0' '1.4142135623730951'

# Behind A, and past B.
prints 'carom distance --line 0,0 10,0 -3,4' '4'
prints "carom distance --ray 0,0 10,0 -3,4 $all" '5 5 left 0 0 0 0'
prints "carom distance --ray 0,0 10,0 13,-4 $all" '4 -4 right 13 0 1.3 13'
prints "carom distance --segment 0,0 10,0 13,-4 $all" '5 -5 right 10 0 1 10'
prints 'carom distance --as ray 0,0 10,0 -3,4' '5'
prints "printf '0,0,10,0,13,4\n' | carom distance --as segment" '5'
prints "printf 'y,x,x1,y1,x2,y2\n4,13,0,0,10,0\n' | carom distance --as line" '4'

# Straight past an end there is no side, and the distance is not 0.
prints 'carom distance -s --segment 100,100 150,100 95,100' '5'
prints 'carom distance --segment 100,100 150,100 95,100 -f side' 'none'
prints 'carom distance --ray 100,100 150,100 95,100 -f side' 'none'
prints 'carom distance --segment 100,100 150,100 150,100 -f side' 'on'

prints 'carom distance --segment 1,1 1,1 4,5 -f signed_distance,side' '5 none'
refuses 'carom distance 1,1 1,1 4,5' 'no direction'
refuses 'carom distance --ray 1,1 1.0,1.00 4,5' 'no direction'
outcome "printf '1,1,1,1,4,5\n0,0,1,0,4,5\n' | carom distance" 2 'nan\n5' ':1: '

# Where doubles go wrong.
prints 'carom distance 0,0 2.1,1.2 0.7,0.4 -f side' 'on'
prints 'carom distance 0,0 2.1,1.2 0.7,0.4000000000000000000000000000000000000001 -f side' 'left'
prints 'carom distance 0,0 2.1,1.2 0.7,0.3999999999999999999999999999999999999999 -f side' 'right'
prints 'carom distance 500000.123,4649776.224 500000.423,4649776.624 500000.119,4649776.227' '0.005'
prints 'carom distance 0,0 1e-300,0 1e300,1e-300' '1e-300'
