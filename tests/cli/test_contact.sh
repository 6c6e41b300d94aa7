#!/bin/sh
# carom contact against a line, a ray and a segment, at rest and swept.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

floor='carom contact 0,0 10,0'
prints "$floor 3,2" 'clear 2'
prints "$floor 3,0" 'touch 0'
prints "$floor 3,0.3 0.1" 'clear 0.2'
prints "$floor 3,-0.3 0.3" 'touch 0'
prints "$floor 3,0.3 0.4" 'overlap -0.1'
prints 'carom contact 0,0 0.3,0.4 -0.1,0.7 0.5' 'touch 0'
prints 'carom contact 0,0 0.3,0.4 -0.1,0.7 0.4999999999999999999999999999999999999999' 'clear 1e-40'
prints 'carom contact 0,0 0.3,0.4 -0.1,0.7 0.5000000000000000000000000000000000000001' \
    'overlap -1e-40'
prints 'carom contact 0,0 6,8 -1,7 10 4,-3 -j' '{"state":"overlap","gap":-5,"distance":5,'\
'"nearest_x":3,"nearest_y":4,"normal_x":-0.8,"normal_y":0.6,"out_x":-5,"out_y":10,'\
'"out_vx":-4,"out_vy":3,"bounced":true,"speed_out":5,"heading_out":143.13010235415598,'\
'"impulse":10,"energy_lost":0}'
prints "$floor 3,2 1 -f out_x,out_y" '3 2'
refuses "$floor 3,2 -1" 'negative'
refuses "$floor 3,2 -r -1" 'negative'
refuses "$floor 3,2 -f out_vx" 'only with V'
refuses 'carom contact 1,1 1,1 3,2' 'no direction'

# A bounce needs contact, and motion into the wall.
bounce='-f out_vx,out_vy,bounced'
prints "$floor 3,1 1 2,-3 $bounce" '2 3 true'
prints "$floor 3,-1 1 2,3 $bounce" '2 -3 true'
prints "$floor 3,2 1 2,-3 $bounce" '2 -3 false'
prints "$floor 3,0.5 1 2,3 $bounce" '2 3 false'
prints "$floor 3,0.5 1 2,0 $bounce" '2 0 false'
prints "$floor 3,1 1 2,-3 -e 0.5 --friction 0.2 $bounce" '1.1 1.5 true'
prints "$floor 3,1 1 0,1 --wall-velocity 0,3 $bounce" '0 5 true'
prints "$floor 3,1 1 0,-1 --wall-velocity 0,-3 $bounce" '0 -1 false'

# A centre on the wall, and the end of a segment.
prints "$floor 3,0 1 -f normal_y,out_y" '1 1'
prints "$floor 3,0 1 0,2 -f normal_y,out_y,out_vy" '-1 -1 -2'
prints 'carom contact --segment 1,1 1,1 1,1 2 -f state,normal_x' 'overlap nan'
prints 'carom contact --segment 0,0 10,0 13,4 5 -25,0 -f state,normal_x,out_vx,out_vy' \
    'touch 0.6 -7 24'
prints 'carom contact --ray 0,0 10,0 -3,4 4' 'clear 1'

# A wall with a back.
prints "$floor 3,-5 1 0,-2" 'clear 4 0 -2'
prints "$floor -s 3,-5 1 0,-2" 'overlap -6 0 2'
prints "$floor -s 3,-5 1 -f normal_y,out_y" '1 1'
prints 'carom contact -s --segment 0,0 10,0 13,-4 1' 'clear 4'

prints "$floor 3,1.1 1 --tolerance 0.1" 'touch 0.1'
prints "$floor 3,1.11 1 --tolerance 0.1" 'clear 0.11'
prints "$floor 3,0.9 1 --tolerance 0.1" 'touch -0.1'
prints "$floor 3,0.89 1 --tolerance 0.1" 'overlap -0.11'
prints "$floor 3,0.51 1 -s --tolerance -0.5" 'clear -0.49'
prints "$floor 3,0.5 1 -s --tolerance -0.5" 'touch -0.5'
prints "$floor 3,0.49 1 -s --tolerance -0.5" 'overlap -0.51'

printf 'id,x,y,r\na,0,3,1\nb,0,1,1\nc,0,1,2\n' >balls.csv
holds "$floor -q 3,1 1"
outcome "$floor -q 3,2 1" 1 '' ''
holds "$floor -q balls.csv"
outcome "$floor -q -r 0.5 balls.csv" 1 '' ''
outcome "$floor -q </dev/null" 1 '' ''
refuses "printf '0,0\n1,oops\n' | $floor -q" 'oops'
prints "$floor balls.csv" 'clear 2\ntouch 0\noverlap -1'
prints "$floor --filter balls.csv" 'id,x,y,r\nb,0,1,1\nc,0,1,2'
prints "$floor --filter -r 0.5 balls.csv" 'id,x,y,r'
prints "$floor --filter -a -f gap balls.csv" 'id,x,y,r,gap\nb,0,1,1,0\nc,0,1,2,-1'

# Sweeps.
prints 'carom contact --segment 5,-10 5,10 0,0 0.5 600,0 --sweep 1/60' 'hit 0.0075 4.5 0 -600 0'
prints "$floor 0,5 1 1,-2 --sweep 3" 'hit 2 2 1 1 2'
prints "$floor 0,5 1 1,-2 --sweep 2" 'hit 2 2 1 1 2'
prints "$floor 0,5 1 1,-2 --sweep 1.5" 'miss nan 1.5 2 1 -2'
prints "$floor 0,5 0 0,-1e30 --sweep 1" 'hit 5e-30 0 0 0 1e+30'
prints "$floor 0,0.5 1 0,-1 --sweep 1 -f state,time" 'hit 0'
prints "$floor 0,0.5 1 0,1 --sweep 1 -f state" 'miss'
prints "$floor 0,1 1 1,0 --sweep 1" 'miss nan 1 1 1 0'
prints "$floor 0,5 1 0,-1 --sweep 9 --tolerance 0.5 -f time" '3.5'
prints "$floor 0,5 1 0,-1 --sweep 9 --tolerance -3 -f time" '5'
prints "$floor 0,5 1 0,0 --sweep 9 --wall-velocity 0,2" 'hit 2 0 5 0 4'
prints 'carom contact --segment 0,0 10,0 38,4 5 -25,0 --sweep 2' 'hit 1 13 4 -7 24'
prints 'carom contact --segment 0,0 0,-9 -5,1 1 1,0 --sweep 10' 'miss nan 5 1 1 0'
holds "$floor -q 0,5 1 0,-1 --sweep 4"
outcome "$floor -q 0,5 1 0,-1 --sweep 3.9" 1 '' ''
refuses "$floor 0,5 1 --sweep 1" 'too few'
refuses "$floor 0,5 1 0,-1 --sweep 1 -f gap" 'without --sweep'

# Round a free end, a signed sweep hits when the unswept circle would first bounce.
for wall in '--segment 0,0 4,0' "-w 'LINESTRING(0 0,4 0)'" "-w 'LINESTRING(0 0,1 0,4 0)'" \
    "-w 'MULTILINESTRING((1 0,4 0),(0 0,1 0))'" \
    "-w 'LINESTRING(0 0,4 0) MULTIPOINT(1 9,2 9,3 9,4 9,5 9,6 9,7 9,8 9,9 9)'"; do
    prints "carom contact -s $wall -2,-100 0.5 2,-1 --sweep 4" 'hit 1 0 -101 2 1'
    prints "carom contact -s $wall 0,-101 0.5 2,-1" 'overlap -101.5 2 1'
    prints "carom contact -s $wall 6,-100 0 -2,-1 --sweep 1" 'hit 1 4 -101 -2 1'
    prints "carom contact -s $wall -2,-100 0.5 2,1 --sweep 4" 'miss nan 6 -96 2 1'
    prints "carom contact -s $wall 2,-3 2 1,1 --sweep 4" 'hit 2 4 -1 1 -1'
    prints "carom contact -s $wall 4,-3 1 0,1 --sweep 6" 'miss nan 4 3 0 1'
done
prints "carom contact -s -w 'LINESTRING(0 0,4 0) POINT(0 -110)' -2,-100 0.5 2,-1 --sweep 4" \
    'miss nan 6 -104 2 -1'

# A flat joint has the same back as the rest of the wall.
for wall in 'LINESTRING(0 0,2 0,4 0)' 'MULTILINESTRING((0 0,2 0),(2 0,4 0))'; do
    prints "carom contact -s -w '$wall' 2,-1 1.5 0,1 --sweep 4" 'miss nan 2 3 0 1'
    prints "carom contact -s -w '$wall' 2,-3 1 0,1 --sweep 6" 'miss nan 2 3 0 1'
    prints "carom contact -s -w '$wall' 2,-3 0 0,1 --sweep 6" 'miss nan 2 3 0 1'
    prints "carom contact -s -w '$wall' 2,3 1 0,-1 --sweep 6" 'hit 2 2 1 0 1'
done

# A point at seams and corners, whether or not the wall has a back.
tiles="-w 'MULTIPOLYGON(((0 0,1 0,1 1,0 1,0 0)),((1 0,2 0,2 1,1 1,1 0)))'"
square="-w 'POLYGON((0 0,10 0,10 10,0 10,0 0))'"
hole="-w 'POLYGON((-5 -5,15 -5,15 15,-5 15,-5 -5),(0 0,10 0,10 10,0 10,0 0))'"
for contact in 'carom contact' 'carom contact -s'; do
    prints "$contact $tiles 0,2 0 1,-1 --sweep 3" 'hit 1 1 1 1 1'
    prints "$contact $tiles 0,2 0 1,-1 --sweep 3 -f normal_x,normal_y" '0 1'
    prints "$contact $tiles 1,2 0 0,-1 --sweep 3" 'hit 1 1 1 0 1'
    prints "$contact $tiles 1,1 0 1,-1 -f normal_y,out_vx,out_vy" '1 1 1'
    prints "$contact $tiles 1,1 0 1,0" 'touch 0 1 0'
    prints "$contact $tiles 0.5,1 0 1,0 --sweep 3" 'miss nan 3.5 1 1 0'
    prints "$contact $tiles 1.5,1 0 1,0 --sweep 3" 'miss nan 4.5 1 1 0'
    prints "$contact $square -1,1 0 1,-1 --sweep 3" 'miss nan 2 -2 1 -1'
    prints "$contact $square 0,0 0 -1,2 --sweep 3" 'miss nan -3 6 -1 2'
    prints "$contact $square -1,0 0 1,0 --sweep 20" 'miss nan 19 0 1 0'
    prints "$contact $square -1,-1 0 1,1 --sweep 3" 'hit 1 0 0 -1 -1'
    prints "$contact -w 'LINESTRING(0 5,0 0,5 0)' 3,0 0 -1,0 --sweep 9" 'hit 3 0 0 1 0'
    prints "$contact -w 'LINESTRING(4 4,0 0,5 0)' 3,0 0 -1,0 --sweep 9" 'hit 3 0 0 1 0'
    prints "$contact -w 'LINESTRING(0 0,5 0)' -1,1 0 1,-1 --sweep 3" 'hit 1 0 0 1 1'
    prints "$contact -w 'LINESTRING(0 0,5 0)' -1,0 0 1,0 --sweep 3" 'hit 1 0 0 -1 0'
    prints "$contact -w 'POINT(0 0)' -1,1 0 1,-1 --sweep 3" 'hit 1 0 0 -1 1'
done
prints "carom contact $square 5,0 0 1,0 --sweep 9" 'hit 5 10 0 -1 0'
prints "carom contact -s $square 5,0 0 1,0 --sweep 9" 'miss nan 14 0 1 0'
prints "carom contact $hole 5,0 0 1,0 --sweep 9" 'miss nan 14 0 1 0'
prints "carom contact -s $hole 5,0 0 1,0 --sweep 9" 'hit 5 10 0 -1 0'
prints "carom contact -s $hole 0,0 0 -1,2 --sweep 1" 'hit 0 0 0 1 2'
prints "carom contact -s $tiles 1,1 0 1,1 --sweep 1" 'miss nan 2 2 1 1'
prints "carom contact -w 'MULTILINESTRING((0 5,0 0,5 0),(2 -9,2 9))' -1,1 0 1,-1 --sweep 9" \
    'hit 3 2 -2 -1 -1'
step='MULTIPOLYGON(((0 0,2 0,2 2,0 2,0 0)),((2 0,4 0,4 2,2 2,2 0)),((2 2,4 2,4 4,2 4,2 2)))'
prints "carom contact -s -w '$step' 2,2 0 -1,1 --sweep 1" 'miss nan 1 3 -1 1'
prints "carom contact -s -w '$step' 1,3 0 1,-1 --sweep 2" 'hit 1 2 2 -1 1'
prints "carom contact -s -w '$step' 2,2 0 2,-1 --sweep 1" 'hit 0 2 2 -2 1'
prints "carom contact -s -w '$step' 2,2 0 -2,-1 --sweep 1" 'hit 0 2 2 -2 1'
