#!/bin/sh
# distance --pairs and --from-previous. Values on the Earth are GeographicLib's.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# pairs TEXT [OPTION...], track TEXT [OPTION...]
pairs() {
    text=$1
    shift
    printf '%b\n' "$text" | carom distance --pairs "$@"
}

track() {
    text=$1
    shift
    printf '%b\n' "$text" | carom distance --from-previous "$@"
}

# Bearings
prints "pairs '1,1,1,3\n1,1,3,3\n1,1,3,1\n1,1,3,-1\n1,1,1,-1\n1,1,-1,-1\n1,1,-1,1\n1,1,-1,3\n1,1,1,1' -f bearing" \
    '0\n45\n90\n135\n180\n225\n270\n315\nnan'
prints 'carom distance --pairs 0.1,0.2 0.3,0.4 -f bearing' 45
prints 'carom distance --pairs 0,0 3,4 -f distance,bearing -p 4' '5.0000 36.8699'
prints 'carom distance --pairs 0,0 -1e-30,1 -f bearing' 0
prints 'carom distance --pairs 0,0 -1,1000 -f bearing -p 0' 0
prints 'carom distance --pairs 0,0 -1,1000 -f bearing -p 1' 359.9
prints 'carom distance --pairs 0,0 -1,1 -f distance,bearing --symbolic' 'sqrt(2) 315'
prints 'carom distance --pairs 0,0 3,4 -f distance,bearing --symbolic -p 2' '5 ~36.87'
prints 'carom distance --pairs 2,2 2,2 -j' '{"distance":0,"bearing":null}'
prints "pairs '0,0,0,1\n0,0,1,0\n0,1,0,0\n1,0,0,0\n179.5,0,-179.5,0\n0,0,-1e-13,1' --earth -f distance,bearing -p 3" \
    '110574.389 0.000\n111319.491 90.000\n110574.389 180.000\n111319.491 270.000\n111319.491 90.000\n110574.389 0.000'
prints "pairs '180,5,-180,5\n10,90,20,90' --earth -f distance,bearing" '0 nan\n0 nan'
prints 'carom distance --pairs --earth 0,0 180,0 -p 3' 20003931.459

# The columns of a pair
trip='21798.98 126.41'
earth='--earth -f distance,bearing -p 2'
prints "pairs 'y2,x2,y1,x1\n4,3,0,0' -f bearing -p 2" 36.87
prints "pairs 'ax\tay\tbx\tby\n0\t0\t3\t4' -a" 'ax\tay\tbx\tby\tdistance\n0\t0\t3\t4\t5'
prints "pairs 'a,b,c,d,e\n4,3,9,0,0' -c d,e,b,a" 5
prints "pairs '4 3 9 0 0' -c 4,5,2,1" 5
prints "pairs '(0, 0) (3, 4)'" 5
prints "pairs 'x1;y1;x2;y2\n0;0;0,3;0,4' -a" 'x1;y1;x2;y2;distance\n0;0;0,3;0,4;0,5'
for header in pickup_latitude,pickup_longitude,dropoff_latitude,dropoff_longitude \
    lat,lng,dest_lat,dest_lng startLat,startLon,endLat,endLon; do
    outcome "pairs '$header\n40.758,-73.9855,40.6413,-73.7781' $earth" 0 "$trip" 'each pair is taken from'
done
prints "pairs 'lon2,lat2,lon1,lat1\n-73.7781,40.6413,-73.9855,40.758' $earth" "$trip"
prints "pairs 'lat1,lon1,lat2,lon2\n40.758N,73.9855W,40.6413N,73.7781W' $earth" "$trip"
prints "pairs '40.758N 73.9855W 40.6413N 73.7781W' $earth" "$trip"
prints "pairs 'lat1,N/S,lon1,E/W,lat2,N/S,lon2,E/W\n40.758,N,73.9855,W,40.6413,N,73.7781,W' $earth" "$trip"
outcome "pairs '{\"a_lon\":0,\"a_lat\":0,\"b_lon\":1,\"b_lat\":0}\n{\"b_lon\":1,\"b_lat\":0,\"a_lon\":0,\"a_lat\":0}' --earth -f bearing" 0 '90\n90' 'each pair is taken from'
outcome "pairs 'lon1,lat1,lon2,lat2\n0,0,3,4'" 0 5 '--earth'
outcome "pairs 'lat1,lon1,lat2,lon2\n0,0,0,0' --earth -c 1,2,3,4" 0 0 'column lat1 is taken as the longitude'
refuses "pairs 'a_lon,a_lat,b_lon,b_lat,c_lon,c_lat\n1,2,3,4,5,6'" 'a_lon,a_lat or b_lon,b_lat or c_lon,c_lat; pick two by name or position with --columns'
refuses "pairs 'lon,lat,lon_err,lat_err\n1,2,3,4'" 'no match for A B'
refuses "pairs 'from_x,from_y,to_x,to_y\n0,0,3,4'" 'add --columns from_x,from_y,to_x,to_y'
refuses "pairs 'x,y\n0,0'" 'put --from-previous in place of --pairs'
refuses "track 'x1,y1,x2,y2\n0,0,3,4'" 'put --pairs in place of --from-previous'
refuses "pairs 'a,b\nPOINT(0 0),POINT(3 4)'" 'give each coordinate a column'
refuses "echo '{\"lon1\":0,\"lat1\":0,\"lon2\":3,\"lat2\":4}' | carom distance --earth" 'add --pairs'
refuses "printf 'lon1,lat1,lon2,lat2\n0,0,3,4\n' | carom distance --earth" 'add --pairs'
outcome "pairs '0,0,0,91\n0,0,0,0' --earth" 2 'nan\n0' ':1: the latitude 91 is beyond 90'

# Tracks
all='-f distance,bearing,along'
prints "track 'x,y\n0,0\n0,4\n0,4\n-3,4' $all" '0 nan 0\n4 0 4\n0 nan 4\n3 270 7'
prints "track '0,0\n0.1,0\n0.1,0.2' -f along" '0\n0.1\n0.3'
prints "track 'x,y'" ''
prints "track '[[0,0],[3,4]]' -j -f distance,along" '{"distance":0,"along":0}\n{"distance":5,"along":5}'
prints "track 'wkt\nPOINT(0 0)\nPOINT(3 4)' --format csv -f along" 'along\n0\n5'
prints "track '0,0\n1,0\n3,2\n4,3\n5,5\n5,6' --symbolic -p 3 -f along" \
    '0\n1\n1+2*sqrt(2)\n1+3*sqrt(2)\n~7.479\n~8.479'
prints "track '1000000000000000000000000000001,0\n1000000000000000000000000000004,4\n1000000000000000000000000000004,0'" '0\n5\n4'
prints "track 'lat,lon\n0,179.5E\n0,179.5W\n1N,179.5W' --earth $all -p 2" \
    '0.00 nan 0.00\n111319.49 90.00 111319.49\n110574.39 0.00 221893.88'
feature() {
    printf '{"type":"Feature","geometry":{"type":"Point","coordinates":[%s]},"properties":{"id":"%s"%s}}' "$@"
}
printf '{"type":"FeatureCollection","features":[%s,%s,%s]}' "$(feature 0,0 a)" "$(feature 1,0 a)" "$(feature 2,0 b)" >fixes.json
prints 'carom distance --from-previous --earth --group id -a -f along -p 0 fixes.json' \
    "{\"type\":\"FeatureCollection\",\"features\":[\n$(feature 0,0 a ',"along":0'),\n$(feature 1,0 a ',"along":111319'),\n$(feature 2,0 b ',"along":0')\n]}"
refuses 'carom distance --pairs fixes.json' 'put --from-previous in place of --pairs'
prints "pairs '$(feature 9,9 a ',"x1":0,"y1":0,"x2":3,"y2":4')' -a" \
    "$(feature 9,9 a ',"x1":0,"y1":0,"x2":3,"y2":4,"distance":5')"

# Groups, and bad rows
prints "track 'id,x,y\na,0,0\n\"a\",3,4\nb,9,9\nb,9,8\na,0,0' --group id -f along" '0\n5\n0\n1\n0'
prints "track 'a,0,0\na,3,4\nb,9,9' -c 2,3 --group 1" '0\n5\n0'
outcome "track 'id,x,y\na,no,0\na,0,0\nb,no,0\na,3,4' --group id -f distance,along" 2 'nan nan\n0 0\nnan nan\n5 5' ':4: column x'
prints "track 'x,y\n0,0\nNA,\n3,4' --allow-missing -f along" '0\nnan\n5'
outcome "track '0,0\n0,91\n1,0' --earth -p 0" 2 '0\nnan\n111319' ':2: the latitude 91'
outcome "track '1e308,0\n-1e308,0\n1e308,1' -f distance,along" 2 '0 0\nnan nan\n1 1' ':2: distance is beyond'
outcome "track '0,0\n1,no\n3,4' --strict" 2 0 ':2:'
outcome "track '{\"id\":1,\"x\":0,\"y\":0}\n{\"x\":1,\"y\":1}\n{\"x\":3,\"y\":4,\"id\":1}' --group id" 2 '0\nnan\n5' ':2: --group'
refuses "track 'id,x,y\na,0,0' --group name" "--group: no column is named 'name' among id, x, y"
refuses "track '0,0' --group name" '--group must give a position'

# A long track does not drift, and no output depends on the threads.
awk 'BEGIN { for (i = 0; i <= 100000; i++) print i % 2 / 10 ",0" }' >steps.csv
awk 'BEGIN { for (i = 0; i <= 100000; i++) print i / 10 }' >along.txt
awk 'BEGIN { for (i = 0; i < 30000; i++) print i "," (-i) "," 4 * i "," 3 * i }' >pairs.csv
awk 'BEGIN { for (i = 0; i < 30000; i++) print 5 * i }' >lengths.txt
for jobs in 1 4; do
    holds "carom distance --from-previous -f along --jobs $jobs steps.csv | cmp - along.txt"
    holds "carom distance --pairs --jobs $jobs pairs.csv | cmp - lengths.txt"
done
# Each step is 11131.9490793 m of the equator, so a sum of rounded steps would be 3 cm short.
prints 'carom distance --from-previous --earth -f along -p 3 steps.csv | tail -n 1' 1113194907.933

# The working
holds "carom distance --pairs 1,1 4,5 --explain | grep -qF '√(3² + 4²) = 5'"
holds "track '0,0\n3,4\n3,0' --explain | tail -n 1 | grep -q 'along the track.* = 5 + 4 = 9$'"
holds "carom distance --pairs 1,1 0,0 --explain | grep -qF 'atan2(-1, -1) = 225°'"
holds "carom distance --pairs 1,1 1,1 --explain >same.txt && ! grep bearing same.txt"

# Pictures
prints "carom distance --pairs 10,10 40,50 --svg | grep -o '>[A-Z]<'" '>A<\n>B<'
holds "track 'id,x,y\na,0,0\na,3,4\nb,9,9\nb,9,8' --group id --svg | grep -qF '2 tracks, of total length 6'"
holds "pairs '0,0,30,40\n0,1,5,13' --svg | grep -q '>13<'"

# Options that do not go together
refuses 'carom distance --pairs --from-previous' 'keep one'
for option in '--to 0,0' '--segment 0,0 1,1' '--as segment' '--label id' --signed; do
    refuses "carom distance --pairs $option" 'does not use a wall; keep one'
    refuses "carom distance --from-previous $option" 'does not use a wall; keep one'
done
refuses 'carom distance --pairs --group id' 'only --from-previous joins rows into tracks'
refuses 'carom distance --from-previous 3,4' '--from-previous applies to rows'
refuses 'carom contact --pairs' 'it is for distance'
refuses 'carom distance --pairs -f along' "distance --pairs has no field 'along'; choose from distance, bearing"
refuses 'carom distance --from-previous -f side' 'choose from distance, bearing, along'

# Which columns make a pair
outcome "pairs 'end_lat,end_lon,start_lat,start_lon\n0,1,0,0' --earth -f bearing" 0 270 \
    'from end_lon,end_lat to start_lon,start_lat'
outcome "pairs '{\"b_lat\":0,\"b_lon\":1,\"c_lat\":0,\"c_lon\":0}' --earth -f bearing" 0 270 \
    'from b_lon,b_lat to c_lon,c_lat'
prints "pairs 'end_lat,end_lon,start_lat,start_lon\n0,1,0,0' --earth -f bearing -c 4,3,2,1" 90
rivals='x1,y1,x2,y2,from_lon,from_lat,to_lon,to_lat\n1,2,4,6,10,50,12,51'
refuses "pairs '$rivals' --earth" 'more than one match for A B'
prints "pairs '$rivals' -c x1,y1,x2,y2" 5
prints "pairs 'x1,y1,x2,y2,lon,lat\n1,2,4,6,10,50'" 5
refuses "pairs 'lon,lat,lon,lat\n10,50,12,51' --earth" 'by name or position'
refuses "pairs 'x,y\n3,4' --point 0,0" 'to measure to a fixed point, use --to'

# What does not end a track
prints "track 'x,y\n0,0\n3,4\n\n3,5' -f along" '0\n5\n6'
prints "track '[0,0]\n[3,4]' -f along" '0\n5'
outcome "track 'g,x,y\na,0,0\nb,?,?\na,3,4' --group g -f along" 2 '0\nnan\n5' 'not a number'
