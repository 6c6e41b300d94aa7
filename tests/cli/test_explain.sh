#!/bin/sh
# --explain. Apart from the reference scene, the numbers come from 3-4-5 triangles.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# shows ARGUMENTS TEXT...: the working has each of the texts.
shows() {
    holds "carom $1 --explain >working"
    shift
    for text; do
        if grep -qF -- "$text" working; then pass; else fail "no '$text' in" "$(cat working)"; fi
    done
}

prints 'carom distance 0,0 4,3 -2,11 --format explain' 'line through         A = (0, 0)
                     B = (4, 3)
point                P = (-2, 11)

from A to B         AB = (4, 3)
from A to P         AP = (-2, 11)
length of AB      |AB| = 5
unit direction       u = AB / |AB| = (0.8, 0.6)
unit normal          n = (-uy, ux) = (-0.6, 0.8)

dot product     AP . n = (-2) * (-0.6) + 11 * 0.8
                       = 10
cross product   u x AP = 0.8 * 11 - 0.6 * (-2)
                       = 10

nearest point        E = A + 1 * AB
                       = (4, 3)
side                     P is on the left, looking from A to B with y up
distance          |EP| = 10'

shows 'distance 400,320 240,80 480,80' 'AB = (-160, -240)' 'AP = (80, -240)' \
    '(-0.5547001962252291, -0.8320502943378437)'
prints "grep -c '^ *= 199.6920706410825\$' working" 2
shows 'distance --segment 0,0 10,0 13,-4 -s -p 1' 'beyond B' '|EP| = 5.0' ' -5.0'
shows 'distance --segment 1,1 1,1 4,5' 'one point' '|EP| = 5'
shows "distance -w 'POLYGON((0 0,10 0,10 10,0 10,0 0))' 3,5" 'segment 4 of part 1' 'inside' '|EP| = 3'

shows 'contact 0,0 10,0 3,0.4 0.5 1,-2' '0.4 - 0.5 = -0.1' overlap '= (3, 0.5)' "Vt' = (1, 2)"
shows 'contact 0,0 10,0 3,0.5 0.5 1,2' 'exactly 0' 'not moving into the wall'
shows 'contact 0,0 10,0 3,2 1 1,-2' clear 'there is no contact'
shows 'contact -s 0,0 10,0 3,-2 1' behind '-2 - 1 = -3'
shows 'contact 0,0 10,0 3,2 1 --tolerance 1' 'T = 1' 'touch:'
shows "contact -w 'LINESTRING(0 9,0 0,9 0)' 1,1 1 -1,-2" corner "V' = (1, 2)"
shows 'contact 0,0 1,0 0,5 1 3,-2 --sweep 3' ' t = 2' '= (6, 1)' 'H = (6, 0)' '= (3, 2)'
shows 'contact 0,0 1,0 0,5 1 3,-2 --sweep 1' miss '= (3, 3)'
shows "contact -w 'POINT(0 0)' -10,3 5 1,0 --sweep 9" ' t = 6' 'N = (-0.8, 0.6)' '= (-0.28, 0.96)'

shows 'reflect 1,-1 0,2' 'not of unit length: divide it by 2' 'N = (0, 1)' '45 degrees' 'are equal'
shows 'reflect 2,-3 0.6,0.8' 'V . N = -1.2' '(-0.72, -0.96)' '(2.72, -2.04)' '= (3.44, -1.08)'
holds "! grep -q 'not of unit' working"
shows 'reflect 2,-3 0,1 -e 0.5 --friction 0.2' "Vt' = (1.1, 0)" '= (1.1, 1.5)'
holds '! grep -q equal working'
shows 'reflect 0,-3 0,1 --wall-velocity 0,1' 'V - W = (0, -4)' '+ W = (0, 5)'
shows 'reflect 0,0 0,1' 'no speed'

prints 'carom bounce-box 2,3 1.5,1 --at 6 --explain' 't=6 pos=(10.00, 9.00) vel=(-1.5,+1.0) x'
prints 'carom bounce-box 0,0 0.003,0 -n 1 --explain' 't=1 pos=(0.0030, 0.00) vel=(+0.0030,+0.0)'
prints "echo 0,0,1,0 | carom bounce-box -w 'LINESTRING(2 -1,2 1)' --events --explain -p 0" \
    'ball=1 t=2 pos=(2, 0) vel=(-1,+0) wall (part 1, segment 1)'

outcome "printf '1,2\n1,x\n3,4\n' | carom distance 0,0 1,0 --explain >working" 2 '' ':2:'
prints "grep -e '^---' -e '^distance' working | tr -s ' '" \
    '--- row 1\ndistance |EP| = 2\n--- row 3\ndistance |EP| = 4'
refuses 'carom distance -1e308,0 1e308,0 0,1 --explain' 'beyond 1.8e308'
refuses 'carom distance 0,0 1,0 1,1 --explain -f side' '--fields'
refuses 'carom distance 0,0 1,0 1,1 --explain --json' 'different output'
refuses 'carom contact 0,0 1,0 1,1 --explain -q' 'no output'
