#!/bin/sh
# Two bodies. Expected values are from the impulse J = (1 + E) * closing speed / (1/m + 1/M).
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

prints 'carom reflect 3,0 1,0 --wall-velocity -1,0 --wall-mass 2 -p 4' '-2.3333 0.0000 1.6667 0.0000'
prints 'carom reflect 3,1 1,0 --wall-mass 1' '0 1 3 0'
prints 'carom reflect 4,0 1,0 --mass 3 --wall-mass 1 -e 0' '3 0 3 0'
prints 'carom reflect 2,-3 0,1 -e 0.5 --friction 0.2 --wall-mass 1' '1.55 -0.75 0.45 -2.25'
prints 'carom reflect 2,-3 0,1 --friction 9 --wall-mass 3' '0.5 1.5 0.5 -1.5'
prints 'carom reflect 3,4 1,0 --wall-mass 1 -j' \
    '{"out_vx":0,"out_vy":4,"speed_in":5,"speed_out":4,"angle_in":53.13010235415598,"angle_out":90,"out_wall_vx":3,"out_wall_vy":0,"heading_out":90,'\
'"impulse":3,"energy_lost":0,"wall_speed_out":3,"wall_heading_out":0}'
prints "printf '3,0\n-6,1\n' | carom reflect --normal 1,0 --wall-mass 2" '-1 0 2 0\n2 1 -4 0'

floor='carom contact 0,0 10,0'
prints "$floor 3,0.5 0.5 1,-2 --wall-mass 3" 'touch 0 1 1 0 -1'
prints "$floor 3,0.5 0.5 1,2 --wall-mass 3 --wall-velocity 5,1" 'touch 0 1 2 5 1'
prints "$floor 3,2 0.5 1,-2 --wall-mass 3 --wall-velocity 5,1" 'clear 1.5 1 -2 5 1'
prints "$floor 3,0.5 0.5 1,-2 --wall-mass 3 -f out_wall_vy,bounced" '-1 true'
prints "$floor 0,5 1 1,-3 --sweep 2 --wall-velocity 0,1 --wall-mass 1" 'hit 1 1 2 1 1 0 -3'
prints "$floor 0,5 1 1,-3 --sweep 0.5 --wall-velocity 0,1 --wall-mass 1" 'miss nan 0.5 3.5 1 -3 0 1'
corner="carom contact -w 'LINESTRING(0 9,0 0,9 0)' 1,1 1 -2,-4 --wall-mass 3"
prints "$corner" 'touch 0 1 2 -1 -2'
prints "$corner -j | sed 's/.*\"segment\"://'" '1,"out_wall_vx":-1,"out_wall_vy":-2,'\
'"speed_out":2.23606797749979,"heading_out":63.43494882292201,"impulse":6.708203932499369,'\
'"energy_lost":0,"wall_speed_out":2.23606797749979,"wall_heading_out":-116.56505117707799}'

# Impulse and energy. The comments give the velocities afterwards.
both='-f impulse,energy_lost'
prints "carom reflect 3,-2 0,1 -e 0.5 --mass 2 $both" '6 3'                   # 3,1
prints 'carom reflect 3,-2 0,1 -e 0.5 --mass 2' '3 1'
prints "carom reflect 5,-2 0,1 -e 1 --friction 0.75 $both" '5 10.5'           # 2,2
prints "carom reflect 0,-3 0,1 --wall-velocity 0,1 --mass 2 $both" '16 -16'   # 0,5
prints "carom reflect 0,-3 0,1 --wall-velocity 0,1 -e 0.5 $both" '6 0'        # 0,3
prints "carom reflect 0,-1 0,1 -e 2 $both" '3 -1.5'                           # 0,2
prints "carom reflect 4,0 1,0 --mass 3 --wall-mass 1 -e 0 $both" '3 6'        # 3,0 and 3,0
prints "carom reflect 1,0 1,1 -e 1/3 $both --symbolic" '2*sqrt(2)/3 2/9'      # 1/3,-2/3
prints "$floor 3,2 0.5 1,-2 -e 0.5 $both" '0 0'
prints "$floor 0,5 1 1,-3 --sweep 0.5 -e 0.5 $both" '0 0'
prints "$floor 0,5 1 1,-3 --sweep 2 -e 0.5 --mass 4 $both" '18 13.5'          # 1,1.5
prints "carom contact -w 'LINESTRING(0 9,0 0,9 0)' 1,1 1 -3,-4 -e 0 $both" '5 12.5'
# The normal is at 30 degrees to V, so the speed of approach is sqrt(3).
glancing='carom contact --circle 5,1 1 0,0 1 2,0 --sweep 9 -e 1/2 --wall-mass 1 --symbolic'
prints "$glancing $both,wall_speed_out,wall_heading_out" '3*sqrt(3)/4 9/16 3*sqrt(3)/4 30'
prints 'carom reflect 3,0 0,1 --wall-mass 1 -f wall_speed_out,wall_heading_out' '0 nan'
# Thousands of bounces in a wedge are rounded, and still lose nothing.
prints "carom contact -w 'LINESTRING(1000 1,0 0,1000 -1)' 0.5,0 1 -1,0 -f bounced,energy_lost" 'true 0'

# The working and the pictures show the velocities that are printed.
prints "$corner --explain | tail -n 4 | sed 's/.* = //'" \
    '(1, 2)\n(0, 0) + (-0.25) × (4, 8)\n(-1, -2)\n(-2, -4)'
prints "carom reflect 3,0 1,0 --wall-mass 2 --explain | grep -o \"[VW]' = [VW] .*\" | sed 's/ = .* = / /'" \
    "V' (-1, 0)\nW' (2, 0)"
prints "$floor 3,2 0.5 1,-2 --wall-mass 3 --wall-velocity 5,1 --explain | grep -o \"W' = .*\"" \
    "W' = W = (5, 1)"
captions="grep -o \"[VW]' = ([^)]*)\""
prints "$corner --plot | $captions" "V' = (1, 2)\nW' = (-1, -2)"
prints "carom reflect 3,0 1,0 --wall-mass 2 --plot | $captions" "V' = (-1, 0)\nW' = (2, 0)"
prints "$floor 0,5 1 1,-3 --sweep 2 --wall-mass 1 --plot | $captions" "V' = (1, 0)\nW' = (0, -3)"
prints "$floor 0,1 1 0,0 --wall-velocity 0,2 --wall-mass 1 --plot | $captions" \
    "V' = (0, 2)\nW' = (0, 0)"

refuses 'carom reflect 3,0 1,0 --wall-mass 0' "--wall-mass: '0' is not positive; give more than 0"
refuses 'carom reflect 3,0 1,0 --wall-mass 1 --mass -2' "--mass: '-2' is not positive"
refuses "$floor 3,0.5 0.5 --mass 2" '--mass applies to a bounce, which needs a velocity'
refuses 'carom reflect 3,0 1,0 -f wall_speed_out' 'only with --wall-mass'
refuses 'carom reflect 3,0 1,0 -f out_wall_vx' 'only with --wall-mass'
refuses "$floor 3,0.5 0.5 --wall-mass 1" '--wall-mass applies to a bounce, which needs a velocity'
refuses 'carom bounce-box 1,1 1,1 --wall-mass 1' 'it is for contact, reflect'
