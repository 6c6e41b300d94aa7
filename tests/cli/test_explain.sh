#!/bin/sh
# --explain. Apart from the reference scene, the numbers come from 3-4-5 triangles.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# shows ARGUMENTS TEXT...: the working has each of the texts, wherever its lines are broken.
shows() {
    holds "carom $1 --explain >lines && test -s lines"
    awk '/^ +(=|≈) / { sub(/^ +/, " "); printf "%s", $0; next } { printf "\n%s", $0 }' lines >working
    shift
    for text; do
        if grep -qF -- "$text" working; then pass; else fail "no '$text' in" "$(cat working)"; fi
    done
}

prints 'carom distance 0,0 4,3 -2,11 --format explain' 'line through         A = (0, 0)
                     B = (4, 3)
point                P = (-2, 11)

from A to B         AB = B - A = (4, 3) - (0, 0) = (4, 3)
from A to P         AP = P - A = (-2, 11) - (0, 0) = (-2, 11)
length of AB      |AB| = √(4² + 3²) = 5
unit direction       u = AB / |AB| = (4, 3) / 5 = (0.8, 0.6)
unit normal          n = (-uy, ux) = (-0.6, 0.8)

dot product     AP · n = (-2) × (-0.6) + 11 × 0.8 = 10
cross product   u × AP = 0.8 × 11 - 0.6 × (-2) = 10

fraction along AB    k = AP · AB / |AB|² = 25 / 25 = 1
nearest point        E = A + k AB = (0, 0) + 1 × (4, 3) = (4, 3)
side                     P is on the left, looking from A to B with y up
distance          |EP| = |AP · n| = 10'

shows 'distance 400,320 240,80 480,80' '= (-160, -240)' '= 80√13 ≈ 288.444' \
    '= (-2√13/13, -3√13/13) ≈ (-0.5547, -0.83205)'
prints "grep -c '= 720√13/13 ≈ 199.692\$' working" 3
shows 'distance 400,320 240,80 480,80 -p 9' '= 720√13/13 ≈ 199.692070641'
shows 'distance 0,0 1,0 0,0.25 -p 1' '|AP · n| = 0.25 ≈ 0.3'
shows 'distance 0,0 1,0 1/3,2/3' 'P = (1/3, 2/3) ≈ (0.333333, 0.666667)'
shows 'distance --segment 0,0 10,0 13,-4 -s -p 1' 'beyond B' '√(3² + (-4)²) = 5.0' 'd = -5.0'
shows 'distance --segment 1,1 1,1 4,5' 'EP = P - E = (4, 5) - (1, 1) = (3, 4)' '√(3² + 4²) = 5'
shows "distance -w 'POLYGON((0 0,10 0,10 10,0 10,0 0))' 3,5" 'segment 4 of part 1' 'inside' '|AP · n| = 3'
shows 'distance --circle 0,0 1 1,1' '|√2 - 1| = -1 + √2 ≈ 0.414214'

# A line that is an equation keeps its own coefficients.
shows 'distance 6x-8y=52 3,-5' 'a = 6, b = -8, c = -52' '6 × 3 + (-8) × (-5) + (-52) = 6' \
    '|ax + by + c| / √(a² + b²) = |6| / √(6² + (-8)²) = 6 / 10 = 0.6' '= (2.64, -4.52)' 'left-hand'
shows 'distance y=2x+1 3,2 -s' '-2 x + y - 1 = 0' 'right-hand' 'd = -√5'
shows 'reflect --point 3,8 --line x+3y=7' '20 / 10 = 2' '(3, 8) - 2 × (1, 3) = (1, 2)' \
    '2 E - P = 2 × (1, 2) - (3, 8) = (-1, -4)'
shows 'reflect --point -2,11 --line 0,0 4,3' '2 × (4, 3) - (-2, 11) = (10, -5)'

shows 'contact 0,0 10,0 3,0.4 0.5 1,-2' '0.4 - 0.5 = -0.1' overlap '= (3, 0.5)' '(0, 2) + (1, 0) = (1, 2)'
shows 'contact 0,0 10,0 3,0.5 0.5 1,2' 'exactly 0' 'not moving into the wall'
shows 'contact 0,0 10,0 3,2 1 1,-2' clear 'there is no contact'
shows 'contact -s 0,0 10,0 3,-2 1' behind '-2 - 1 = -3'
shows 'contact 0,0 10,0 3,2 1 --tolerance 1' 'T = 1' 'touch:'
shows "contact -w 'LINESTRING(0 9,0 0,9 0)' 1,1 1 -1,-2" corner "V' = (1, 2)"

# A sweep's time: off a face, a point, and a circle from outside and from within.
shows 'contact 0,0 1,0 0,5 1 3,-2 --sweep 3' 'y = 5 - 2 t' 'y = 1, where' 't = 4 / 2 = 2' '= (6, 1)' 'H = (6, 0)' '= (3, 2)'
shows 'contact 0,0 1,0 0,5 1 3,-2 --sweep 1' 't = 4 / 2 = 2' 'later than DT' '= (3, 3)'
shows 'contact 0,0 1,0 0,5 1 3,2 --sweep 1' 'never'
shows "contact -w 'POINT(0 0)' -10,3 5 1,0 --sweep 9" 't² - 20 t + 84 = 0' 'N = (-0.8, 0.6)' '= (-0.28, 0.96)'
shows 'contact --circle 0,0 4 -10,3 1 1,0 --sweep 9' '4 + 1 from (0, 0)' '(-10 + t)² + (3)² = 5²' \
    '(20 - √((-20)² - 4 × 1 × 84)) / (2 × 1) = 6' 'the other root, 14,'
shows 'contact --circle 0,0 6 0,3 1 2,0 --sweep 9' '6 - 1 from (0, 0)' 't = √(16 / 4) = 2'
shows 'contact 0,0 1,0 0,5 1 3,-2 --sweep 3 --wall-velocity 0,2' 'y = 5 - 4 t' 't = 4 / 4 = 1'
shows 'contact 0,0 1,0 0,5 1 3,-2 --sweep 3 --tolerance 1' 'y = 2, where' 't = 3 / 2 = 1.5'

shows 'reflect 1,-1 0,2' 'not of unit length' '(0, 2) / 2 = (0, 1)' 'atan(1 / 1) = 45°' 'are equal'
shows 'reflect 2,-3 0.6,0.8' '2 × 0.6 + (-3) × 0.8 = -1.2' '(-0.72, -0.96)' '(2.72, -2.04)' '= (3.44, -1.08)'
holds "test -s working && ! grep -q 'not of unit' working"
shows 'reflect 2,-3 0,1 -e 0.5 --friction 0.2' '0.2 × (1 + 0.5) × 3 = 0.9' '(1 - 0.9 / 2) × (2, 0) = (1.1, 0)'
holds 'test -s working && ! grep -q equal working'
shows 'reflect 2,-3 0,1 --friction 1' 'at least |Vt|' '= (0, 3)'
shows 'reflect 0,-3 0,1 --wall-velocity 0,1' '(0, -3) - (0, 1) = (0, -4)' '+ (0, 1) = (0, 5)'
shows 'reflect 0,0 0,1' 'the speed is 0'
shows 'reflect 2@-30 0,1' 'V ≈ (1.73205, -1)' '1.73205… × 0'

# Two balls: 2 v' + 3 w' = 5, and they part at half of the speed 5 at which they met.
shows 'reflect 4,1 1,0 --mass 2 --wall-mass 3 --wall-velocity -1,0 -e 0.5' \
    '2 × (4, 1) + 3 × (-1, 0) = (5, 2)' "2 v' + 3 w' = 2 × 4 + 3 × (-1) = 5" \
    "v' - w' = -0.5 × (4 - (-1)) = -2.5" '2 × (-0.5, 1) + 3 × (2, 0) = (5, 2)'
shows 'reflect 4,-2 0,1 --wall-mass 1 --friction 0.5' '1 × (3, 0) + 1 × (1, -2) = (4, -2)'

# Flights: to level ground and on from there, to a slope under slanted gravity, and to a circle.
shows 'bounce-box --line y=0 0,20 15,0 --gravity 0,-10 -e 0.5 --events -n 2' 'V0 + g t = (15, -10 t)' \
    'x = 15 t' 'y = 20 - 5 t²' 't = √(20 / 5) = 2' 'τ = t - 2' 'x = 30 + 15 τ' '5 τ - 10 = 0'
shows 'bounce-box --line 3x-4y=0 0,5 2,3 -r 1 --gravity 1,-10 --events -n 1' 'x = 2 t + 0.5 t²' \
    'y = 0.75 x + 1.25,' '5.375 t² - 1.5 t - 3.75 = 0' '≈ 0.986379' 'is before the start'
shows 'bounce-box --circle 0,0 5 0,9 3,0 --gravity 0,-10 --events -n 1' '(3 t)² + (9 - 5 t²)² = 5²' \
    '25 t⁴ - 81 t² + 56 = 0' 'solved numerically   t ≈ 1'
shows 'bounce-box 2,3 2,1 -r 1 --exact --at 4' 'x = 9, where' 't = 7 / 2 = 3.5' 'x = 9 - 2 τ'

# Slides on a 3-4-5 slope: down it, up it and back, and held by friction. Then on a box's floor.
slope='bounce-box --segment 0,3 4,0 --gravity 0,-10'
shows "$slope 0,3 0,0 --friction 0.25 --events" '-g · N = 0 × 0.6 + 10 × 0.8 = 8' \
    'MU Fn = 0.25 × 8 = 2' 'Fg - Ff = 6 - 2 = 4' 'd = 5, at (4, 0)' '√(5 / 2) ≈ 1.58114'
shows "$slope 4,0 -4,3 --friction 0.25 --at 1" '-6 - 2 = -8' '-u / a = 5 / 8 = 0.625' '≈ 1.5625' \
    'τ = t - 0.625' '6 - 2 = 4'
shows "$slope 2,1.5 0,0 --friction 0.8 --at 1" '0.8 × 8 = 6.4' 'so a = 0'
shows 'bounce-box 2,0 0,0 --exact --gravity 4,-10 --at 2' 'Fg - Ff = 4 - 0 = 4' '√(8 / 2) = 2'

# Each bounce of a run, in each way of running.
shows 'bounce-box 2,3 1.5,1 --at 6' 'the right of the box' 'V = (1.5, 1)' 'N = (-1, 0)' '= (-1.5, 1)' \
    't=6 pos=(10.00, 9.00) vel=(-1.5,+1.0) x'
shows 'bounce-box 5,1 0,0 --gravity 0,-1/2 --dt 1 -e 0 -n 2' 'the bottom of' 'V = (0, -1)' '= (0, 0)'
shows 'bounce-box 5,5 0,0 --exact --gravity 0,-10 -e 0.5 --at 2.2' 'V = (0, -10)' 'V = (0, -5)' '= (0, 2.5)'
shows 'bounce-box 5,5 1,1 --exact --at 1e9' 'a corner of the box' 'and so on'
shows "bounce-box -w 'LINESTRING(0 10,10 0)' 3,2 1,1/3 --events" 'N = (-√2/2, -√2/2)' '= (-1/3, -1)'
shows "bounce-box -w 'LINESTRING(-4 3,4 -3)' 0,5 0,0 --gravity 0,-10 -e 0 --events" \
    'V = (0, -10)' 'N = (0.6, 0.8)' '= (4.8, -3.6)' 'died out' 'leaves the wall at'
prints 'carom bounce-box 0,0 0.003,0 -n 1 --explain' 't=1 pos=(0.0030, 0.00) vel=(+0.0030,+0.0)'
prints "echo 0,0,1,0 | carom bounce-box -w 'LINESTRING(2 -1,2 1)' --events --explain -p 0 | grep ball" \
    'ball=1 t=2 pos=(2, 0) vel=(-1,+0) wall (part 1, segment 1)'

outcome "printf '1,2\n1,x\n3,4\n' | carom distance 0,0 1,0 --explain >working" 2 '' ':2:'
prints "grep -e '^---' -e '^distance' working | tr -s ' '" \
    '--- row 1\ndistance |EP| = |AP · n| = 2\n--- row 3\ndistance |EP| = |AP · n| = 4'
refuses 'carom distance -1e308,0 1e308,0 0,1 --explain' 'beyond 1.8e308'
refuses 'carom distance 0,0 1,0 1,1 --explain -f side' '--fields'
refuses 'carom distance 0,0 1,0 1,1 --explain --json' 'different output'
refuses 'carom contact 0,0 1,0 1,1 --explain -q' 'prints nothing'

# A root that was typed stays a root, and a mass brings the impulse and the energy.
holds "carom distance 'x+sqrt(3)y=4' 0,0 --explain | grep -qF 'a = 1, b = √3, c = -4'"
holds "carom contact x+y=2 0,0 √2 --explain | grep -qF '√2 - √2'"
holds "carom reflect 3,-2 0,1 -e 0.5 --mass 2 --explain | grep -qF 'J = m (V'\\'' - V) = 2 × (0, 3) = (0, 6)'"
holds "carom reflect 3,-2 0,1 -e 0.5 --mass 2 --explain | grep -qF '13 - 10 = 3'"
holds "! carom reflect 4,3 1,0 --wall-mass 1 -e 0 --explain | grep -e '-0 '"

# A run's working agrees with its events, and comes to a conclusion.
thrown='bounce-box --gravity 0,-10'
shows "$thrown --line y=0 0,0 30,40 --events -n 2" 'bounce at            t = 8' 'N = (0, 1)' \
    'τ = 40 / 5 = 8' 'bounce at            t = 16' '40² / (2 × 10) = 80' '√(30² + (-40)²) = 50'
shows "$thrown --line y=5 0,0 3,10 --events" 'no further event'
shows "$thrown --line 3x=4y 0,0 0,0 --events --until 5" 'no further event by t = 5'
shows "$thrown --line 3x=4y 0,0 0,0 --friction 0.8 --at 3" 'stops at             t = 0' 'friction hold it'
shows "$thrown -w 'LINESTRING(-1 1,0 0,1 1)' 0,0 0,0 --at 1" 'where the walls hold it'
shows 'bounce-box 2,1 5,0 --deceleration 1 --events' '√(5² + 2 × (-1) × 8) = 3'
holds "! carom $thrown --circle 0,0 5 -5,0 0,0 --at 1 --explain | grep 'in flight'"
