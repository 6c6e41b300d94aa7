#!/bin/sh
# What the edges and rings of a map file mean. Lengths along a meridian are GeographicLib's, and those
# along a parallel follow from its radius.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

distance='carom distance --earth --edges planar'
contact='carom contact --earth --edges planar'
geodesic='carom distance --earth --edges geodesic'

states="-w 'POLYGON((-125 24,-66 24,-66 49,-125 49,-125 24))'"
prints "$distance $states -80.19,25.76 -f side" 'inside'
prints "$geodesic $states -80.19,25.76 -f side" 'outside'

# The fields refer to the file's own edges, and t is the share of the way across the map.
border="-w 'LINESTRING(-123 40,-123 49,-95 49)'"
prints "$distance -w 'LINESTRING(-123 49,-95 49)' -110,50 | awk '{ printf \"%.2f km\\n\", \$1 / 1000 }'" '111.22 km'
prints "$distance $border -110,50 -p 3 -f signed_distance,nearest_x,nearest_y,segment,t,along" \
    '111219.409 -110.000 49.000 2 0.464 1951331.915'
prints "$distance --segment 0,0 0,90 0,45 -p 3 -f t,along" '0.500 4984944.378'
prints "$distance --segment -123,49 -95,49 -110,48.999 -f side" 'right'
prints "printf 'ax,ay,bx,by,x,y\n-123,49,-95,49,-110,50\n' | $distance --as segment -s -p 3" '111219.409'

# The side is exact, however little P is off the edge.
prints "printf '10,20\n10,20.0000000000000000001\n10,19.9999999999999999999\n' |
    $distance -w 'POLYGON((0 0,30 60,30 0,0 0))' -f distance,side" '0 on\n0 outside\n0 inside'

# Edges never wrap round the map, but distances do.
box="-w 'POLYGON((-170 -10,170 -10,170 10,-170 10,-170 -10))'"
prints "printf '0,0\n179,0\n' | $distance $box -s -p 3" '-1105854.833\n1001875.417'
prints "printf '0,0\n179,0\n' | $geodesic $box -f side" 'outside\ninside'
prints "$distance -w 'LINESTRING(179 -5,179 5)' -179,0 -p 3" '222638.982'
prints "$distance -w 'LINESTRING(-180 60,180 60)' 0,80 -p 3 -f distance,side,t,along" '2231067.052 left 0.500 10044000.283'

# Longitudes past 180, in the wall or in P.
prints "printf '%s\n' -175,0 185,0 180,0 -170,0 -160,0 |
    $distance -w 'POLYGON((170 -9,190 -9,190 9,170 9,170 -9))' -f side" 'inside\ninside\ninside\non\noutside'
prints "$distance $states 280,30 -f side" 'inside'
prints "$distance --segment 190,-5 190,5 -169,0 -f side" 'right'
prints "$distance -w 'POLYGON((170 -9,190 -9,190 9,170 9,170 -9)) POINT(-179 50)' -175,0 -f side" 'inside'

# An edge along a pole is on the map's outline, but is no wall to a solid, and nor is the cut.
for pole in '' -; do
    cap="-w 'POLYGON((-180 ${pole}70,180 ${pole}70,180 ${pole}90,-180 ${pole}90,-180 ${pole}70))'"
    prints "printf '5,${pole}90\n5,${pole}80\n180,${pole}80\n5,0\n' | $distance $cap -f side" 'on\ninside\non\noutside'
    prints "$contact -s $cap 5,${pole}90 -p 3" 'overlap -2232985.002'
done

# Circles stay round, and their radii are in metres.
prints "printf '0,0.5\n0,5\n-100,30\n' | $distance --circle 0,0 100000 $states -f side" 'inside\noutside\ninside'
prints "$distance -s --circle 180,0 200000 -179,0" '-88680.509207'
prints "$distance --circle 0,0 1105855 --to 0,10.5 0,10 -f part" '1'

# Contact. The seam here has different vertices on its two sides.
prints "$contact $border -110,50 200000 -p 3 -f state,normal_x,normal_y,out_x,out_y" 'overlap 0.000 1.000 -110.000 50.798'
tiles="-w 'POLYGON((0 0,40 0,40 9,0 9,0 0)) POLYGON((10 9,30 9,30 10,10 10,10 9))'"
prints "$contact -s $tiles --circle 90,0 5000 20,9 -p 3" 'overlap -110604.556'
prints "$contact $tiles 20,9" 'touch 0'

refuses 'carom distance --edges planar --to 0,0 1,1' 'add --earth'
refuses "$distance 0,0 1,1 2,2" 'use --segment or --as segment'
refuses "$contact --ray 0,0 1,1 2,2" 'use --segment or --as segment'
refuses 'carom distance --earth --edges rhumb --to 0,0 1,1' 'choose one of: geodesic planar'
refuses 'carom reflect --edges planar 1,1 0,1' 'does not apply to reflect'
refuses "$distance -w 'LINESTRING(0 0,1 1,2 91)' 0,0" 'segment 2: the latitude 91'

# The note. Along the parallel of 45 degrees, the readings of an edge are 1 km apart at 2.9 degrees.
default='carom distance --earth -f side'
outcome "$default $states -80.19,25.76" 0 'outside' 'add --edges planar'
outcome "$default -w 'LINESTRING(0 44,0 45,3 45)' 0,45" 0 'on' 'part 1 of the wall: segment 2 '
outcome "$default -w 'LINESTRING(179.9 0,-179.9 0)' 180,0" 0 'on' 'or --edges geodesic'
prints "printf '0,0\n1,1\n' | $default $states $states 2>&1 | grep -c edges" '1'
prints "$default -w 'LINESTRING(0 45,2.8 45)' 0,45" 'on'
prints "$default -w 'LINESTRING(0 80,0 0,170 0)' 0,45" 'on'
prints "$default --segment -123,49 -95,49 -123,49" 'on'

# With geodesic edges, a ring encloses what it does on the map, whichever way it runs.
south='-180 -60,-90 -60,0 -60,90 -60,180 -60'
outcome "$default -w 'POLYGON(($south,180 60,90 60,0 60,-90 60,-180 60,-180 -60))' 10,10" 0 'inside' '--edges'
for shell in "$south,180 90,-180 90,-180 -60" '-180 -90,-180 90,180 90,180 -90,-180 -90'; do
    ocean="-w 'POLYGON(($shell),(0 0,9 0,9 9,0 9,0 0))'"
    prints "printf '4,4\n-100,20\n100,89\n' | $geodesic $ocean -f side" 'outside\ninside\ninside'
    prints "carom contact --earth --edges geodesic -s $ocean 4,-1 -p 3" 'overlap -110574.389'
done
prints "printf '30,45\n30,-45\n' | $geodesic -w 'LINESTRING(30 -90,30 90)' -p 3 -f distance,t" '0.000 0.749\n0.000 0.251'

# A sliver stays one, though its long edge bows past its third vertex.
prints "printf '20,51.4\n20,0\n' | $geodesic -w 'POLYGON((0 50,40 50,20 51,0 50))' -f side" 'inside\noutside'
