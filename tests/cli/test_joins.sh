#!/bin/sh
# --nearest and --within, lists of labels, and the bearing to a wall.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

printf 'name,wkt\nbig,"POLYGON((0 0,9 0,9 9,0 9,0 0))"\nsmall,"POLYGON((1 1,3 1,3 3,1 3,1 1))"\n' >zones.csv
printf 'id,x,y\na,2,2\nb,4,2\nc,20,2\n' >rows.csv
printf 'x,y,name,kind,rank\n0,0,well,dug,low\n6,8,pump,,high\n' >sites.csv
cat >sites.json <<'END'
{"type":"FeatureCollection","features":[
{"type":"Feature","properties":{"name":"none"},"geometry":null},
{"type":"Feature","id":7,"properties":{"name":"pair","a\"b":1},"geometry":{"type":"MultiPoint","coordinates":[[0,0],[3,0]]}},
{"type":"Feature","properties":{"name":null,"kind":"x,y"},"geometry":{"type":"Point","coordinates":[3,1000]}}]}
END
three='carom distance --to 0,0 --to 6,8 --to 3,0'
zones='carom distance -w zones.csv --label name'
sites='carom distance -w sites.csv --as points'

# Order, ties and the radius
prints "$three 3,4 --nearest 2" '4 3\n5 1'
prints "$three 3,4 --nearest 9 -f rank,feature" '1 3\n2 1\n3 2'
prints "$three 3,4 --within 5 -f feature" '3\n1\n2'
prints "$three 3,4 --within 4.999999999999999999999999999999 -f feature" '3'
prints "$three 3,4 --within 5 --nearest 2 -f feature" '3\n1'
prints "$three 3,4 --within 1" 'nan nan'
prints 'carom distance --to 0.1,0.2 0.4,0.6 --within 0.5' '0.5 1'
prints 'carom distance --to 0,0 1/3,0 --within 1/3 --symbolic' '1/3 1'
for square in '1,1 2' '1,2 5' '1,3 10' '2,3 13' '1,4 17'; do
    prints "carom distance --to 0,0 ${square% *} --within 'sqrt(${square#* })' --symbolic" "sqrt(${square#* }) 1"
done

# What a feature is
prints 'carom distance -w sites.json 3,4 --nearest 9 -f distance,feature,part' '4 2 2\n996 3 3'
prints "carom distance -w 'MULTIPOINT(0 0,1 0) POINT(5 0)' 2,0 --nearest 3" '1 1\n3 2'
prints "printf 'x,y,g\n0,1,a\n9,1,a\n\n0,2,a\n9,2,a\n0,5,b\n9,5,b\n' | carom distance -w - --as path --group g 1,0 --nearest 3" '1 1\n5 2'

# Polygons and circles are solid, and the other fields are of their boundaries.
prints "$zones --within 0 -a -f label rows.csv" 'id,x,y,label\na,2,2,big\na,2,2,small\nb,4,2,big\nc,20,2,'
prints "$zones --within 0 3,2 -f label,side" 'big inside\nsmall on'
prints "$zones --nearest 2 4,2 -f distance,signed_distance,nearest_x,nearest_y,bearing" '0 -2 4 0 nan\n1 1 3 2 270'
prints "$zones --nearest 2 4,2 -s" '-2 big\n1 small'
prints 'carom distance --circle 0,0 5 --circle 9,0 1 3,0 --within 5' '0 1\n5 2'
prints "carom distance -w 'POLYGON((0 0,9 0,9 9,0 9,0 0),(2 2,7 2,7 7,2 7,2 2))' 3,4 --nearest 1" '1 1'
prints "carom distance -w 'LINESTRING(0 0,9 0,9 9,0 9,0 0)' 3,4 --nearest 1" '3 1'

# Forms of output
prints "$zones --within 0 rows.csv --format csv" 'distance,label,row\n0,big,1\n0,small,1\n0,big,2\n,,3'
prints "$zones --nearest 1 -a rows.csv" 'id,x,y,distance,label\na,2,2,0,big\nb,4,2,0,big\nc,20,2,11,big'
prints "printf '20\t2\n' | $zones --within 0 -j -f feature,rank,row" '{"feature":null,"rank":null,"row":1}'
prints "echo '{\"x\":3,\"y\":4,\"name\":0}' | $sites --label name,kind --nearest 2 -a -f label" \
    '{"x":3,"y":4,"name":0,"name_2":"well","kind":"dug"}\n{"x":3,"y":4,"name":0,"name_2":"pump","kind":null}'
point='{"type":"Feature","geometry":{"type":"Point","coordinates":[2,2]},"properties":{'
prints "echo '{\"type\":\"FeatureCollection\",\"features\":[$point}}]}' | $zones --earth --edges planar --within 0 -a -f label" \
    "{\"type\":\"FeatureCollection\",\"features\":[\n$point\"label\":\"big\"}},\n$point\"label\":\"small\"}}\n]}"
outcome "printf 'x,y\n3,4\n1,x\n0,0\n' | $three --nearest 1" 2 '4 3 1\nnan nan 2\n0 1 3' ':3: '
outcome "printf '{\"x\":3,\"y\":4}\n{x}\n' | $three --nearest 1 -a -f rank,row" 2 \
    '{"x":3,"y":4,"rank":1,"row":1}\n{"row":"{x}","rank":null}' ':2: '
prints "$zones --within 0 rows.csv --explain | grep -E '^(---|match|no match)' | tr -s ' '" \
    '--- row 1\nmatch rank 1 is feature 1\nmatch rank 2 is feature 2\n--- row 2\nmatch rank 1 is feature 1\n--- row 3\nno match no feature is within 0'
holds "$three 3,4 --nearest 1 --svg >one.svg && $three 3,4 --nearest 2 --svg >two.svg && [ \$(wc -c <two.svg) -gt \$(wc -c <one.svg) ]"

# The output does not depend on the threads, and a row may have more matches than the usual scratch holds.
awk 'BEGIN { for (i = 0; i < 30000; i++) print i * 7919 % 1009 / 100, i * 104729 % 997 / 100 }' >many.txt
head -n 300 many.txt >few.txt
for join in '--nearest 2' '--within 0.5'; do
    holds "carom distance -w few.txt --as points $join --jobs 1 many.txt >one.txt && carom distance -w few.txt --as points $join --jobs 5 many.txt | cmp - one.txt"
done
prints "awk 'BEGIN { for (i = 1; i <= 180000; i++) print i, 0 }' | carom distance -w - --as points 0,0 --within 1e6 -f rank,feature | tail -n 1" '180000 180000'

# On the Earth. A degree of the equator is 6378137 pi / 180 m.
for edges in geodesic planar; do
    prints "carom distance --earth --edges $edges --to 177,0 --to -179,0 --to 179,0 180,0 --within 2e5 -p 2 -f distance,feature,bearing" \
        '111319.49 2 90.00\n111319.49 3 270.00'
    prints "$zones --earth --edges $edges --within 0 rows.csv -f label,side,row" 'big inside 1\nsmall inside 1\nbig inside 2\n- - 3'
done
prints 'carom distance --earth --to 0,0 --circle 1,0 2e5 0,0 --within 1/3' '0 1\n0 2'

prints 'carom distance --earth --to 1,0 0,0 --nearest 2 -p 2' '111319.49 1'
prints 'carom distance --earth --edges planar --circle 0,0 1000 0,0 --nearest 1 -f distance,side' '0 inside'

# Lists of labels
prints "$sites --label name,kind 3,4 --nearest 1 --format csv" 'distance,name,kind\n5,well,dug'
prints "$sites --label 'name, kind' 5,7 -f kind,label" '- pump -'
prints "$sites --label name 5,7 -f label,name --header" 'label name\npump pump'
prints "$sites --label 3,rank 5,7 --nearest 1 -f label,rank --header" 'column3 rank_2 rank\npump high 1'
prints "$sites --label name,rank 5,7 -f rank" 'high'
prints "$sites --label name,kind 0,1 -j | sed 's/.*\"segment\"//'" ':1,"name":"well","kind":"dug","bearing":180}'
prints "carom contact -w sites.csv --as points --label name,kind 0,1 1 -f state,label" 'touch well dug'
prints "carom bounce-box -w sites.csv --as points --label kind,name 0,3 0,-1 -r 1 --events -n 1 -f t,label" '2 dug well'
prints "carom distance -w sites.json --label 'id,kind,a\"b' 3,4 --nearest 2 -f label --format csv" 'id,kind,"a""b"\n7,,1\n,"x,y",'
prints "printf 'x,y,a,b,\"a,b\"\n0,0,1,2,both\n' | carom distance -w - --as points --label a,b 3,4 -f label --header" 'label\nboth'
prints "carom distance -w '{\"type\":\"Feature\",\"properties\":{\"a\":1,\"a,b\":2},\"geometry\":{\"type\":\"Point\",\"coordinates\":[0,1000]}}' --label a,b 3,4 -f label" '2'
prints "$sites --to 3,3 --label name,kind 3,4 --nearest 2" '1 - -\n5 well dug'
refuses "$sites --label name,colour 3,4" "no column is named 'colour'"
refuses 'carom distance -w sites.json --label name,colour 3,4' "no feature has a property 'colour'"

# The label of the nearest boundary is not always that of the polygon that holds P.
outcome "$zones 3.5,2 -f label" 0 'small' 'distance --within 0'
outcome "carom contact -w zones.csv --label name 3.5,2 -f label" 0 'small' 'distance --within 0'
outcome "$zones --earth --edges planar 3.5,2 -f label" 0 'small' 'distance --within 0'
outcome "carom contact --earth --edges geodesic -w zones.csv --label name 3.5,2 -f label" 0 'small' 'distance --within 0'
prints "printf '8,8\n3.5,2\n3.5,2\n' | $zones -f label 2>&1 | grep -c 'but row 2 is inside'" '1'
prints "$zones 8,8 -f label" 'big'
prints "$zones 3.5,2" '0.5'

# Bearings
prints "printf '0,-1\n-1,-1\n-1,0\n0,1\n1,0\n0,0\n' | carom distance --to 0,0 -f bearing" '0\n45\n90\n180\n270\nnan'
prints 'carom distance 0,0 1,1 0,2 -f bearing' '135'
prints "printf '0,2\n2,0\n3,3\n' | carom distance 0,0 1,1 -f bearing" '135\n315\nnan'
prints "printf '0,0\n0,2\n0,9\n-5,0\n' | carom distance --circle 0,0 5 -f bearing" '90\n0\n180\nnan'
prints "printf '0,2\n0,9\n5,-3\n' | carom distance -w 'CIRCULARSTRING(-5 0,0 5,5 0)' -f bearing" '0\n180\n0'
prints 'carom distance --earth --to -73.78,40.64 -0.45,51.47 -f bearing -p 3' '287.985'

# Errors
for count in 0 -1 1.5 all; do
    refuses "$three 3,4 --nearest $count" 'give a whole number from 1'
done
refuses "$three 3,4 --within -1" 'give 0 or more'
refuses 'carom distance 0,0 1,0 3,4 --nearest 1' 'give them with --wall, --to or --circle'
refuses 'carom distance --pairs --within 1' 'keep one'
refuses 'carom contact --to 0,0 3,4 --within 1' 'it is for distance'
refuses "$three 3,4 -f rank" 'only with --nearest or --within'
refuses "$three 3,4 --nearest 1 -f row" 'only with rows'

# A picture gives each point one text, with the names of the polygons that hold it.
prints "carom distance -w zones.csv --label name --within 0 rows.csv --svg | grep -c '>big, small<'" 1
holds "carom distance -w zones.csv --label name --within 0 4,2 --svg | grep -q '>P in big<'"
outcome 'carom distance -w zones.csv --label name 2,2 -f label' 0 small 'inside a different polygon'
