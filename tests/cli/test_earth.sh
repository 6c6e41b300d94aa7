#!/bin/sh
# --earth. Lengths are GeographicLib's, or follow from the radius of the equator, 6378137 m.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

distance='carom distance --earth --edges geodesic'
contact='carom contact --earth --edges geodesic'

prints "$distance --to -0.45,51.47 -73.78,40.64 -p 1" '5555408.7'
prints "$distance --segment -73.78,40.64 -0.45,51.47 -21.94,64.15 -p 1" '1167584.8'
prints "$distance --segment 179,-17 -179,-17 180,-16 -p 1" '110935.6'
prints "$distance -w 'POLYGON((170 -10,-170 -10,-170 10,170 10,170 -10))' 179,1 -f side" 'inside'

# A degree of the equator, a quarter of a meridian, and antipodes, where the way is over a pole.
prints "$distance --to 0,0 1,0" '111319.490793'
prints "$distance --to 179.5,0 -179.5,0" '111319.490793'
prints "$distance --to 359.5,0 0.5,0" '111319.490793'
prints "$distance --to 12,0 77,90 -p 3" '10001965.729'
prints "$distance --to 0,0 180,0 -p 3" '20003931.459'
prints "$distance --to 0,0 179.7,0.2 -p 3" '19975624.277'
prints "$distance --to 10,90 -130,90 -f distance,side" '0 on'

# A line goes half way round each way, a ray one way, and a segment ends.
fields='-p 3 -f signed_distance,side,nearest_x,nearest_y,t,along'
prints "$distance 0,0 1,0 -100,1 $fields" '110574.389 left -100.000 0.000 -100.000 -11131949.079'
prints "$distance --ray 0,0 1,0 170,-1 $fields" '-110574.389 right 170.000 0.000 170.000 18924313.435'
prints "$distance --ray 0,0 1,0 -1,0 $fields" '111319.491 none 0.000 0.000 0.000 0.000'
prints "$distance --segment 0,0 1,0 2,0 $fields" '111319.491 none 1.000 0.000 1.000 111319.491'
prints "$distance --segment 5,-20 5,70 5,33.3 -f distance,side" '0 on'
prints "$distance --segment 20,80 -160,80 0,90 -f distance,side,t" '0 on 0.5'
prints "printf 'ax,ay,bx,by,x,y\n0,0,1,0,3,1\n' | $distance -p 3" '110574.389'

# Paths: the side at a joint, the length so far, and ends that meet across the date line.
prints "$distance -w 'LINESTRING(0 0,1 0,0 0.1)' 2,0.05 -f side,segment" 'right 1'
prints "$distance -w 'LINESTRING(0 0,1 0,1 0,3 0)' 2,1 -p 3 -f along,segment" '222638.982 3'
prints "$distance -w 'LINESTRING(180 0,170 1,170 -1,-180 0)' -179,0.5 -f side" 'right'

# The inside of a ring is its smaller side, whichever way it runs.
for ring in '0 80,120 80,-120 80,0 80' '0 80,-120 80,120 80,0 80'; do
    prints "printf '0,90\n60,86\n60,82\n0,80\n0,-90\n' | $distance -w 'POLYGON(($ring))' -f side" \
        'inside\ninside\noutside\non\noutside'
done
slit='POLYGON((-180 -70,-60 -70,60 -70,180 -70,180 -90,-180 -90,-180 -70))'
prints "printf '0,-89.9\n179,-80\n0,-90\n0,-60\n0,90\n' | $distance -w '$slit' -f side" \
    'inside\ninside\non\noutside\noutside'
prints "$contact -s -w '$slit' 0,-90 -f state" 'overlap'
printf 'name,wkt\nland,"POLYGON((0 0,9 0,9 9,0 9,0 0),(4 4,5 4,5 5,4 5,4 4))"\n' >lands.csv
printf 'enclave,"POLYGON((4 4,4 5,5 5,5 4,4 4))"\n' >>lands.csv
prints "printf '4.5,4.4\n4.5,3.9\n4,4\n' | $distance -w lands.csv --label name -f side,label" \
    'inside enclave\ninside land\non land'

# Circles, and verdicts that follow the printed lengths.
prints "$distance --circle 0,0 1000 1,0 -f distance,side,t" '110319.490793 outside 0'
prints "$distance -s --circle 180,0 200000 -179,0" '-88680.509207'
prints "printf 'x,y,r\n1,0,111319.490792\n1,0,111319.490793\n1,0,111320\n' | $contact --to 0,0" \
    'clear 0.000001\ntouch 0\noverlap -0.509207'
prints "$contact --to 0,0 1,0 111319 --tolerance 0.5" 'touch 0.490793'
prints "$contact -s 0,0 1,0 5,-1 -p 3 -f gap,normal_x,normal_y,out_x,out_y" '-110574.389 0.000 1.000 5.000 0.000'
prints "$contact --to 0,0 0,0 5 -f state,normal_x,out_x" 'overlap nan nan'
prints "$contact --to 0,0 0.5,0 111319.490793 -p 6 -f out_x,out_y" '1.000000 0.000000'
prints "$contact -s -w lands.csv 4.5,3.9 -p 0" 'overlap -431246'
prints "printf 'lon,lat,vx,vy\n1,0,3,4\n' | $contact --to 0,0 -p 0" 'clear 111319'
prints "printf 'lat,lon\n0,1\n0,2\n' | $contact --to 0,0 -r 200000 --filter" 'lat,lon\n0,1'
outcome "$contact --to 0,0 1,0 -q" 1 '' ''

# A cut at the date line is a seam, though its two sides are rounded differently.
cut='POLYGON((179 0,180.00000000000006 0,180 9,179 9,179 0)) POLYGON((-180 0,-170 0,-170 9,-180 9.0000000000001,-180 0))'
prints "$contact -s -w '$cut' 180,0.5 -p 0" 'overlap -55287'

# Out of a pocket of many edges, to a centre that reads back as touching. By Vincenty's formulae,
# this is the point that is 120 km from both the first edge and the last.
pocket="$contact -w 'LINESTRING(0 3,0.1 1,0.3 0.4,0.6 0.1,1 0,1.5 0.2,1.7 0.6,1.9 1,3 3)' -r 120000"
prints "$pocket 1,0.5 -p 6 -f out_x,out_y" '1.137194 1.854440'
prints "$pocket 1,0.5 -f out_x,out_y | $pocket -f state" 'touch'

# JSON has the same keys as in the plane, in the same order.
keys="-w lands.csv --label name 1,1 -j | sed 's/:[^,]*//g; s/[{\"]//g'"
for earth in '' '--earth --edges geodesic'; do
    prints "carom distance $earth $keys" \
        'distance,signed_distance,side,nearest_x,nearest_y,t,along,part,segment,label,bearing'
    prints "carom contact $earth $keys" \
        'state,gap,distance,nearest_x,nearest_y,normal_x,normal_y,out_x,out_y,part,segment,label'
done

# The fields of motion do not apply, with operands or with rows that have a velocity. A name that is
# no field at all is answered with those that the Earth has.
for field in time out_vx out_vy bounced out_wall_vx out_wall_vy speed_out heading_out; do
    refuses "$contact --to 0,0 1,1 5 -f $field" "the field $field does not apply with --earth"
done
refuses "printf 'x,y,vx,vy\n1,1,3,4\n' | $contact --to 0,0 -f state,out_vx" \
    'the field out_vx does not apply with --earth'
refuses "$contact --to 0,0 1,1 5 -f out_v" "contact has no field 'out_v'; did you mean out_x?"
refuses "$contact --to 0,0 1,1 5 -f colour" 'choose from state, gap, distance, nearest_x,'
refuses "$distance --to 0,0 1,1 -f out_vx" "distance has no field 'out_vx'"
refuses "$contact 0,0 1,0 1,1 -f part" 'the field part applies only with --wall'

refuses "$distance --to 0,0 51,-120" 'the latitude -120 is beyond 90; are longitude and latitude swapped?'
refuses "$distance --to 0,0 530000,3" 'the longitude 530000 is beyond 360'
refuses "$distance -w 'MULTILINESTRING((0 0,1 1),(0 0,1 1,2 91))' 0,0" 'part 2 of the wall: segment 2: the latitude 91'
outcome "printf 'x,y\n0,95\n1,0\n' | $distance --to 0,0 -p 0" 2 'nan\n111319' 'stdin:2: the latitude 95'
for ends in '10,20 -170,-20' '0,90 0,-90' '0,0 180,0' '0,0 179.7,0'; do
    refuses "$distance --segment $ends 1,1" 'antipodal'
done
prints "$distance --segment 0,-20 179,20 0,-20" '0'
refuses "$distance 180,5 -180,5 1,1" 'has no direction'
refuses "$distance -w 'CURVEPOLYGON(CIRCULARSTRING(0 0,2 0,0 0))' 1,1" '--earth does not support arcs'
refuses "$distance --circle 0,0 2e7 1,1" 'does not fit on the Earth'
refuses "$distance -w 'SRID=27700;POINT(3 4)' 1,1" 'is not 4326'
refuses "printf 'geom\nSRID=3857;POINT(3 4)\n' | $distance --to 0,0" 'is not 4326'
refuses "printf 'x,y,r_km\n1,1,5\n' | $contact --to 0,0" 'is not in metres'
refuses "printf 'x_m,y_m\n1,1\n' | $distance --to 0,0" 'is not in degrees'
prints "printf 'lat_deg,lon_deg,r_m\n0,1,111319\n' | $contact --to 0,0" 'clear 0.490793'
outcome "printf 'lat,lon\n1,0\n' | $distance --to 0,0 -c lat,lon" 0 '111319.490793' 'pick the longitude first'
refuses "$distance --to 0,0 500000,4000000" 'is it projected?'
refuses "echo 0,0,9,9 | $distance -w - --as boxes 1,1" 'give its outline as a polygon'
for band in 'LINESTRING(-180 0,180 0)' 'POLYGON((-180 60,180 60,180 90,-180 90,-180 60))'; do
    refuses "$distance -w '$band' 0,80" 'put points between them'
done
refuses "$contact --to 0,0 1,1 --velocity 1,1" 'not supported on the Earth'
refuses "$contact --to 0,0 1,1 5 1,1" 'too many'
refuses "$distance --to 0,0 1,1 --explain" 'not available with --earth'
refuses "$distance --to 0,0 1,1 --symbolic" 'no exact form'
refuses 'carom reflect --earth 1,1 0,1' 'does not apply to reflect'

# Without --earth, whatever says that the numbers are degrees brings a warning.
point='{"type":"Point","coordinates":[3,4]}'
other='"crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::27700"}}'
echo "{\"type\":\"FeatureCollection\",$other,\"features\":[{\"type\":\"Feature\",\"geometry\":$point}]}" >grid.json
sed 's/EPSG::27700/OGC:1.3:CRS84/' grid.json >degrees.json
for command in "-w '$point' 0,0" "-w 'SRID=4326;POINT(3 4)' 0,0" '-w degrees.json 0,0' '--to 0,0 degrees.json'; do
    outcome "carom distance $command" 0 '5' 'metres with --earth'
done
outcome "printf 'geom\nSRID=4326;POINT(3 4)\n' | carom distance --to 0,0" 0 '5' '--earth'
prints 'carom distance -w grid.json 0,0' '5'
prints 'carom distance --to 0,0 grid.json' '5'
prints "carom distance -w '{\"type\":\"Point\",\"coordinates\":[300,400]}' 0,0" '500'
refuses "$distance --to 0,0 grid.json" 'is not 4326'
refuses "$distance -w grid.json 0,0" 'is not 4326'
prints "$distance -w degrees.json degrees.json" '0'
outcome "cat degrees.json grid.json | $distance --to 3,4" 2 '0' 'is not 4326'
outcome "echo '{\"features\":[{\"type\":\"Feature\",\"geometry\":$point}],$other}' | $distance --to 3,4" 2 '0' 'is not 4326'
outcome "echo '{\"type\":\"Feature\",$other,\"geometry\":$point}' | $distance --to 3,4" 2 'nan' 'is not 4326'
prints "$distance -w '{\"type\":\"Point\",\"crs\":\"EPSG:4326\",\"coordinates\":[3,4]}' 3,4" '0'
