#!/bin/sh
# Geometry in rows: WKT columns and GeoJSON features, in and out; and --invert.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# Far from degrees, so that there is no warning.
from='carom distance --to 0,0'
at() {
    printf '"geometry":{"type":"Point","coordinates":[%s]}' "$1"
}

prints "printf 'id,geom\n7,SRID=27700;POINT(3 4)\n' | $from --append" 'id,geom,distance\n7,SRID=27700;POINT(3 4),5'
for name in geometry GEOM the_geom WKT; do
    prints "printf '$name\n\"point m (3 4 9)\"\n' | $from -a" "$name,distance\n\"point m (3 4 9)\",5"
done
prints "printf 'id\tgeom\na\tPOINT(0.3 0.4)\n' | $from" '0.5'
prints "printf 'id;geom;r\na;POINT(0.3 0.4);0,5\n' | carom contact --to 0,0" 'touch 0'
prints "printf 'x,y,geom\n6,8,POINT(3 4)\n' | $from" '10'
prints "printf 'x,y,geom\n6,8,POINT(3 4)\n' | $from -c geom" '5'
prints "printf 'at,size\nPOINT(3 4),2\n' | carom contact --to 0,0 -c p=at,r=size" 'clear 3'
prints "printf 'a,POINT(3 4)\n' | $from -c 2 -aj -f distance" '{"column1":"a","geometry":"POINT(3 4)","distance":5}'
prints "printf 'POINT(3 4)\nPOINT(6 8)\n' | $from -c 1" '5\n10'
prints "echo '{\"geom\":\"POINT(3 4)\"} {$(at 600,800)}' | $from" '5\n1000'
prints "printf 'id,geom\n' | $from -a" 'id,geom,distance'
prints "printf 'geom\n' | $from" ''
prints "printf 'id,geom\na,\nb,POINT EMPTY\nc,POINT(3 4)\n' | $from --allow-missing" 'nan\nnan\n5'

# A title is still a title.
prints "printf '# geometry\n3,4\n' | $from" '5'
outcome "printf 'geometry\nx,y\n3,4\n' | $from" 0 '5' 'taken for a title'
outcome "printf 'Road geometry\nid,geom\na,POINT(3 4)\n' | $from" 0 '5' 'skipped 1 line'

# bad_cell CELL MESSAGE
bad_cell() {
    outcome "printf 'id,geom\na,\"$1\"\nb,POINT(3 4)\n' | $from" 2 'nan\n5' "stdin:2: column geom: $2"
}
bad_cell 'LINESTRING(0 0,1 1)' "'LINESTRING' is not a point"
bad_cell 'MULTIPOINT(0 0)' "'MULTIPOINT' is not a point"
bad_cell 'POINT(3,4)' 'expected a number'
bad_cell 'POINT(3 4) POINT(5 6)' 'expected nothing after the point'
bad_cell 'somewhere' 'expected a point such as POINT(3 4)'
bad_cell '' 'there is no value'
refuses "printf 'id,shape\na,POINT(3 4)\n' | $from" 'pick it with --columns 2'
refuses "printf 'geom,wkt\nPOINT(3 4),POINT(3 4)\n' | $from" 'pick it with --columns 1'
refuses "printf 'id,geom\na,0101000000000000000000F03F0000000000000040\n' | $from" 'ST_AsText'
refuses "printf 'a,b\n3,4\n' | $from -c a" 'no column is given for y'

# Features: in a collection, a sequence or an array, with their members in any order.
one="{\"type\":\"Feature\",\"properties\":{\"r\":500},$(at 300,400)}"
two="{$(at 600,800),\"id\":2,\"properties\":{\"r\":1},\"type\":\"Feature\"}"
printf '{"type":"FeatureCollection","name":"n","features":[\n%s,\n%s\n],"crs":null}\n' "$one" "$two" >both.json
printf '{"features":[%s,%s],"type":"FeatureCollection"}' "$two" "$one" >sorted.json
prints "$from both.json" '500\n1000'
prints "cat both.json sorted.json | $from" '500\n1000\n1000\n500'
prints "printf '\036%s\n' '$one' '$two' | $from" '500\n1000'
prints "echo '[$one,$two]' | carom contact --to 0,0" 'touch 0\nclear 999'
prints "echo '{\"x\":3,\"y\":4,\"features\":[{\"type\":\"hill\"}]} {\"features\":[],\"x\":6,\"y\":8}' | $from" '5\n10'

head='{"type":"FeatureCollection","name":"n","features":['
prints "carom contact --to 0,0 --filter both.json" "$head\n$one\n],\"crs\":null}"
prints "carom contact --to 0,0 --filter -v both.json" "$head\n$two\n],\"crs\":null}"
prints "carom contact --to 0,0 --filter -r 0 both.json" "$head\n],\"crs\":null}"
prints "$from -a both.json" "$head
{\"type\":\"Feature\",\"properties\":{\"r\":500,\"distance\":500},$(at 300,400)},
{$(at 600,800),\"id\":2,\"properties\":{\"r\":1,\"distance\":1000},\"type\":\"Feature\"}
],\"crs\":null}"
prints "echo '{\"features\":[],\"type\":\"FeatureCollection\"}' | $from -a" '{"features":[\n],"type":"FeatureCollection"}'
for properties in '"properties":null,' '"properties":{ },'; do
    prints "echo '{\"type\":\"Feature\",$properties$(at 300,400)}' | $from -a" \
        "{\"type\":\"Feature\",\"properties\":{\"distance\":500},$(at 300,400)}"
done
prints "echo '{\"type\":\"Feature\",$(at 300,400)}' | $from -a" \
    "{\"type\":\"Feature\",$(at 300,400),\"properties\":{\"distance\":500}}"
prints "$from -a both.json | $from -a | grep -c '\"distance\":500,\"distance_2\":500}'" '1'

# Properties that are named for P go first, with a warning if the geometry disagrees.
moved="{\"type\":\"Feature\",\"properties\":{\"x\":3,\"y\":4},$(at 300,400)}"
outcome "echo '$moved' | $from" 0 '5' 'add --columns geometry'
outcome "echo '$one $moved' | $from" 0 '500\n5' 'add --columns geometry'
prints "echo '$moved' | sed 's/\"x\"/\"geometry\"/' | $from --columns geometry" '500'
prints "echo '{\"type\":\"Feature\",\"geometry\":null,\"x\":3,\"y\":4}' | $from" '5'

line='{"type":"Feature","properties":{},"geometry":{"type":"LineString","coordinates":[[0,0],[1,1]]}}'
outcome "printf '$head\n$line,\n$one]}' | $from" 2 'nan\n500' "stdin:2: column geometry: 'LineString' is not a point"
outcome "echo '$head$one,7]}' | $from -a | tail -n 2" 0 \
    '{"type":"Feature","geometry":null,"properties":{"row":"7","distance":null}}\n]}' 'not valid GeoJSON'
prints "echo '$head{\"type\":\"Feature\",\"geometry\":null},$one]}' | $from --allow-missing" 'nan\n500'
outcome "echo '$head$one' | $from" 2 '500' 'cut short'
outcome "echo '$head$one]' | $from" 2 '500\nnan' 'not valid GeoJSON'

# A collection on one line is not held whole, and threads leave its commas in place.
awk -v head="$head" 'BEGIN {
    printf "%s", head
    for (i = 1; i <= 200000; i++) {
        printf "%s{\"type\":\"Feature\",\"properties\":{},", (i > 1 ? "," : "")
        printf "\"geometry\":{\"type\":\"Point\",\"coordinates\":[%d,100]}}", i
    }
    print "]}"
}' >large.json
if needs jq; then
    prints "carom contact --to 150000,100 -r 2000 --filter --jobs 3 large.json |
        jq -c '[(.features | length), .features[0].geometry.coordinates[0]]'" '[4001,148000]'
fi

# A table with a geometry is a wall.
printf 'name,x,y,WKT\nfield,0,0,"MULTIPOLYGON(((0 0,4 0,4 4,0 0)),((9 0,9 1,8 1,9 0)))"\nnone,0,0,\n' >plots.csv
printf 'track,0,0,"LINESTRING(0 9,9 9)"\n' >>plots.csv
prints "printf '9,2\n5,8\n' | carom distance -w plots.csv --label name -f distance,part,label" '1 2 field\n1 3 track'
prints "printf 'geom\nLINESTRING(0 0,9 0)\n' | carom distance -w - 5,2" '2'
prints "printf 'a,shape\n1,\"LINESTRING(0 0,9 0)\"\n' | carom distance -w - --wall-columns shape 5,2" '2'
prints "echo '{\"n\":\"a\",\"geometry\":\"LINESTRING(0 0,9 0)\"}' | carom distance -w - --label n 5,2 -f label" 'a'
prints "printf 'geom\nPOINT(0 0)\nPOINT(9 0)\n' | carom distance -w - --as path 5,2" '2'
refuses "printf 'geom\nPOINT(0 0)\nPOLYGON((0 0,1 1))\n' | carom distance -w - 5,2" 'stdin:3: a ring needs'
refuses "printf 'a,b,geom\n1,2,POINT(0 0)\n3,POINT(5 2)\n' | carom distance -w - 5,2" 'stdin:3: the row has no cell'
refuses "printf 'x,y\n0,0\n' | carom distance -w - 5,2" 'give their shape with --as'
refuses 'carom distance -w plots.csv --group name 5,2' '--group does not apply'

printf 'id,x,y\na,3,4\nb,1,2\n' >two.csv
prints 'carom contact 0,0 1,0 -r 2 --filter --invert two.csv' 'id,x,y\na,3,4'
prints 'carom contact 0,0 1,0 -r 2 --filter -va two.csv' 'id,x,y,state,gap\na,3,4,clear,2'
holds 'carom contact 0,0 1,0 -r 2 -qv two.csv'
outcome 'carom contact 0,0 1,0 -r 4 -qv two.csv' 1 '' ''
outcome 'carom contact 0,0 1,0 3,4 4 -qv' 1 '' ''
prints 'carom contact 0,0 1,0 --velocity 0,-1 --sweep 3 --filter -v two.csv' 'id,x,y\na,3,4'
refuses 'carom contact 0,0 1,0 -v two.csv' '--invert applies only with --filter, -q or --all'

# GDAL and carom read what the other writes.
if needs ogr2ogr; then
    printf 'name,lon,lat\na,1,0\nb,2,0\n' >places.csv
    ogr2ogr -oo X_POSSIBLE_NAMES=lon -oo Y_POSSIBLE_NAMES=lat -oo KEEP_GEOM_COLUMNS=NO -a_srs EPSG:4326 \
        places.geojson places.csv
    ogr2ogr places.geojsons places.geojson
    ogr2ogr -lco GEOMETRY=AS_WKT wkt.csv places.geojson
    for file in places.geojson places.geojsons wkt.csv; do
        prints "$from --earth -p 0 $file" '111319\n222639'
        prints "carom distance --earth -w $file --label name 1.9,0 -f label" 'b'
        prints "$from --earth -p 0 -a $file >out.${file#*.} && ogrinfo -al out.${file#*.} | sed -n 's/.*distance.* = //p'" \
            '111319\n222639'
    done
fi
