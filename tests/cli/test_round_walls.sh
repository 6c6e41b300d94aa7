#!/bin/sh
# Circles and curved WKT.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

prints 'carom distance -s --circle 0,0 5 0.6,0.8' -4
prints 'carom contact --circle 0,0 5 0,3 0 2,0 --sweep 9' 'hit 2 4 3 -0.56 -1.92'
prints 'carom contact --circle 3,4 2.5 0,0 2.5 5,0 --wall-mass 1' 'touch 0 3.2 -2.4 1.8 2.4'
refuses 'carom distance --circle 0,0 -5 1,1' '--circle: the radius -5 is negative'
refuses 'carom distance --circle 0,0 3,4' 'needs 3 numbers'

at() { carom distance -f distance,side,part,segment -w "$@"; }
disc='CIRCULARSTRING(-5 0,5 0,-5 0)'
prints "carom distance -w 'CIRCULARSTRING(5 0,3 4,-5 0)' 0,-12" 13
prints "at 'CURVEPOLYGON(COMPOUNDCURVE(CIRCULARSTRING(1 1,-1 1,-1 -1),(-1 -1,1 1)))' -3,4" \
    '3.585786437626905 outside 1 1'
prints "at 'COMPOUNDCURVE((5 -9,5 0),EMPTY,CIRCULARSTRING(5 0,0 5,-5 0),LINESTRING(-5 0,-5 -9))' -7,-3" \
    '2 right 1 3'
prints "at 'CURVEPOLYGON((-9 -9,9 -9,9 9,-9 9,-9 -9),$disc)' 0,3" '2 outside 2 1'
prints "at 'MULTISURFACE(((20 0,30 0,30 9,20 0)),CURVEPOLYGON EMPTY,CURVEPOLYGON($disc))' 0,3" '2 inside 2 1'
prints "at 'SRID=1;MULTICURVE M ((9 9 1,9 20 1),CIRCULARSTRING M (5 0 1,0 5 2,-5 0 3))' 0,4" '1 left 2 1'
prints "at 'GEOMETRYCOLLECTION(COMPOUNDCURVE EMPTY,CIRCULARSTRINGM(0 0 7,1 0 7,4 0 7))' 2,1" '1 left 1 1'

refuses "at 'CIRCULARSTRING(0 0,1 1,2 0,3 1)' 0,0" ':1:31: a CIRCULARSTRING has an even number'
refuses "at 'CIRCULARSTRING(0 0)' 0,0" 'three points'
refuses "at 'COMPOUNDCURVE((0 0,1 0),(2 0,3 0))' 0,0" ':1:26: the compound curve has a gap'
refuses "at 'CURVEPOLYGON(EMPTY,$disc)' 0,0" 'outer ring is empty'
refuses "at 'MULTICURVE(POINT(1 2))' 0,0" ":1:12: expected '(', CIRCULARSTRING or"
refuses "at '{\"type\":\"CircularString\",\"coordinates\":[[0,0],[1,1],[2,0]]}' 0,0" 'not a GeoJSON type'

# From the very centre of a solid, the way out is toward its start.
prints 'carom contact -s --circle 0,0 5 0,0 1 1,1 -f normal_x,bounced,out_vx,out_vy' '1 false 1 1'
prints 'carom contact -s --circle 0,0 5 0,0 1 -1,1 -f normal_x,bounced,out_vx,out_vy' '1 true 1 1'

# A point that starts along a curve is inside a closed part, and on the left of a path.
prints 'carom contact --circle 0,0 5 4,3 0 0.72,-0.96 --sweep 9' 'hit 0 4 3 0.72 -0.96'
prints "carom contact -w 'CIRCULARSTRING(5 0,0 5,-5 0)' 5,0 0 0,1 --sweep 1 -f state" 'hit'
prints "carom contact -w 'CIRCULARSTRING(-5 0,0 5,5 0)' 5,0 0 0,1 --sweep 1 -f state" 'miss'

# A ball in a fillet of its own radius.
fillet="carom contact -w 'CIRCULARSTRING(5 0,3 4,0 5)' 0,0 5"
prints "$fillet 1,2" 'touch 0 -1 -2'
prints "$fillet 1,-1" 'touch 0 -1 -1'
prints "$fillet -1,-1" 'touch 0 -1 -1'
prints "$fillet -1,-1 --sweep 1 -f state" 'miss'

prints 'carom contact -s --circle -1,0 1 --circle 1,0 1 0,0 0.25 -f out_x,out_y | tr -d -' '0 0.75'
prints "carom contact -w 'CIRCULARSTRING(3 -4,0 5,-3 -4)' 0.1,-7.5 5 -f out_x,out_y" '0 -8'
prints "carom contact -w 'COMPOUNDCURVE((5 -20,5 0),CIRCULARSTRING(5 0,4 3,0 5),(0 5,-20 5))' \
    0,0 5 1,-2" 'touch 0 -1 -2'

# The curves at a cusp say which side is beyond it.
prints "carom distance -w 'CIRCULARSTRING(0 0,1 1,2 0,3 1,4 0)' 2,-1 -f side" 'right'
prints "carom distance -w 'CIRCULARSTRING(4 0,3 1,2 0,1 1,0 0)' 2,-1 -f side" 'left'

# A ball sunk in a floor meets a bump where the bump comes out of it, at x = -sqrt(r^2 - 9).
for bump in 3.1:-0.781025 3.2:-1.113553 3.3:-1.374773 3.4:-1.600000 3.15:-0.960469; do
    prints "carom contact -s -w 'POLYGON((-9 -9,9 -9,9 0,-9 0,-9 -9))' --circle 0,-3 ${bump%:*} \
        -5,0.5 1 1,0 --sweep 9 -f nearest_x,nearest_y | awk '{ printf \"%.6f %s\\n\", \$1, \$2 }'" \
        "${bump#*:} 0"
done

# P is behind the start of the arc's chord, and still abreast of the arc: 25 from its centre 3,4.
prints 'carom distance -w "COMPOUNDCURVE((9 0,0 0),CIRCULARSTRING(0 0,-1 1,-2 4))" -17,-11' 20
