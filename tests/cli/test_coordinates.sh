#!/bin/sh
# Coordinates as people write them, the columns that hold them, and the lines above the rows.
# 51°28′12″ is 51.47 degrees, 0°27′ is 0.45, 33°27′ is 33.45 and 70°39′36″ is 70.66. Other distances
# are from GeographicLib.
# shellcheck disable=SC2016,SC2034,SC1111 # the checks expand their commands, and ’ is a prime
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# london ROWS [OPTION...], santiago ROWS [OPTION...]: the distance from there to each row.
london() {
    rows=$1
    shift
    printf '%b' "$rows" | carom distance --earth --to -0.45,51.47 "$@"
}
santiago() {
    rows=$1
    shift
    printf '%b' "$rows" | carom distance --earth --to -70.66,-33.45 "$@"
}
origin() {
    rows=$1
    shift
    printf '%b' "$rows" | carom distance --to 0,0 "$@"
}

# Each form, as an operand, an option's value, a row with and without a header, and a wall's row.
while IFS='|' read -r lat lon; do
    prints 'carom distance --earth --to -0.45,51.47 "$lon,$lat"' 0
    prints 'carom distance --earth --to -0.45,51.47 "$lat $lon"' 0
    prints 'carom distance --to "$lat" "$lon" -0.45,51.47 --earth' 0
    prints 'london "$lat, $lon\n$lon,$lat\n"' '0\n0'
    prints 'london "$lat $lon\n($lon, $lat)\n"' '0\n0'
    prints 'london "id\tlat\tlon\na\t$lat\t$lon\n"' 0
    prints 'london "a,$lat,$lon\n" -c 3,2' 0
    printf 'name,lat,lon\na,%s,%s\n' "$lat" "$lon" >place.csv
    prints 'carom distance --earth -w place.csv --as points -0.45,51.47' 0
done <<'EOF'
51.47N|0.45W
N51.47|W0.45
51.47n|.45w
51.47 N|0.45 W
N 51.47|W 0.45
51.47° N|0.45° W
51°28′12″N|0°27′W
51° 28′ 12″ N|000° 27′ 00.0″ W
51°28'12"N|0°27'0"W
51º28’12”N|0º27’0’’W
51d28m12sN|0d27mW
51 deg 28' 12.00" N|0 deg 27' 0.00" W
51°28.2′N|0°27W
N51°28′12″|-0°27′
51.47N|-0.45
EOF
prints "carom distance --earth --to 40.64N,73.78W '51°28′12″N 0°27′W' -p 1" 5555408.7
prints 'santiago "33d27mS,70d39m36sW\n33d27ms,70d39m36w\n33°27′0S,-70d39m36s\n"' '0\n0\n0'
prints 'london "51d 28m 12 s,0.45W\n"' 0
prints 'london "lat,lon\n\"51°28\047 12\"\"N\",\"0.45W\"\n"' 0
prints 'london "lat,lon\n51\026028.2N,0\026027W\n"' 0
prints 'london "lat;lon\n51°28,2′N;0,45W\n"' 0
prints 'london "lat;lon\n51,47N;0,45W\n" -a -p 1' 'lat;lon;distance\n51,47N;0,45W;0,0'
prints 'london "lat;lon\n51.47N;0.45W\n" -a -p 1' 'lat;lon;distance\n51.47N;0.45W;0.0'
prints 'london "{\"lat\":\"51°28′12″N\",\"lon\":\"W0.45\"}\n"' 0
prints 'london "12:00 N51.47 W0.45\n" -c 3,2' 0
prints 'london "id lat lon\na 51.47N 0.45W\n"' 0
prints 'london "# id,lat,lon\na,51.47N,0.45W\n"' 0
prints 'carom distance --earth --circle 50N,0E 1000 49N 0E -p 1' 110219.4
prints 'carom distance --earth --segment 50N,0E 51N,0E 49N,0E -p 1' 111219.4
prints 'printf "0N,0E 0N,1E 1S,5E\n" | carom distance --earth -p 1' 110574.4

# A second is exactly 1/3600 of a degree.
prints 'carom distance --earth --to 0,1/3600 0E,0d0m1sN' 0

# Numbers and files keep their meaning.
prints 'carom distance --earth --to 10,0 1E1,0' 0
prints 'carom distance --earth --to 1,0 1E,0' 0
echo 0,49 >N50
prints 'carom distance --earth --to 0,50 N50 -p 1' 111219.4
prints 'london "E1 N1\n-0.45 51.47\n" -c 1,2' 0
prints 'london "Origin: 50N 1W\na 51.47 -0.45\n" -c 3,2' 0
outcome 'origin "N51.47 W0.45\nx,y\n3,4\n"' 0 5 'skipped 1 line'
outcome 'london "Origin: 51.47N 0.45W\nStart,51N,1W\nlon,lat\n-0.45,51.47\n"' 0 0 'skipped 2 lines'

# Mistakes
refuses 'carom distance --earth --to 0,0 -51N,1E' 'both a minus sign and a hemisphere letter'
refuses 'carom distance --earth --to 0,0 S-51,1E' 'both a minus sign and a hemisphere letter'
refuses 'carom distance --earth --to 0,0 51d60mN,1E' '60 or more minutes'
refuses 'carom distance --earth --to 0,0 51d0m60sN,1E' '60 or more seconds'
refuses 'carom distance --earth --to 0,0 51N,1S' 'two latitudes'
refuses 'carom distance --earth --to 1E 2W 0,0' 'two longitudes'
refuses 'carom distance --earth --to 0,0 91N,1E' latitude
for word in 51.5d30m N51N 1E1N 51d12s 51:28:12N 51X; do
    refuses "carom distance --earth --to 0,0 1E,$word" "'$word' is not a number or a coordinate"
done
refuses 'carom contact --earth --to 0,0 1E,1N 5N' "'5N' is not a number;"
refuses 'carom distance --to 0,0 51N,1E' 'add --earth'
refuses 'carom distance --to W1 N51 0,0' 'add --earth'
outcome 'origin "lat,lon\n51N,1E\n"' 2 nan 'add --earth'
refuses 'origin "N51.47,W0.45\n"' 'add --earth'
refuses 'origin "N51.47,W0.45\nN51.47,W0.45\n"' 'add --earth'
outcome 'london "lat,lon\n51°x,0.45W\n51.47N,0.45W\n"' 2 'nan\n0' \
    "stdin:2: column lat: '51°x' is not a number or a coordinate; write one as -0.45, 0.45W"
outcome 'london "lon,lat\n51.47N,0.45W\n0.45W,51.47N\n"' 2 'nan\n0' \
    'column lon: the letter is that of a latitude'
outcome 'london "51N,1N\n51.47N,0.45W\n"' 2 'nan\n0' 'two latitudes'
outcome 'london "lat\tlon\n51,47N\t0,45W\n"' 2 nan 'add --decimal-comma'
outcome 'london "lat,lon\nNA,0.45W\n" --allow-missing' 0 nan ''
refuses 'london "name,a,b\nLHR,51.47N,0.45W\n"' 'no match for P'

# Columns of hemispheres
log='id,LATITUDE,N/S,LONGITUDE,E/W\n'
prints 'santiago "${log}1,33.45,S,70.66,W\n2,-33.45,S,-70.66,\n3,33°27′,south,70.66W,w\n"' '0\n0\n0'
prints 'london "${log}1,51.47,N,0.45,W\n" -c 4,2' 0
prints 'santiago "n/s,e/w,y,x\nS,W,33.45,70.66\n"' 0
prints 'santiago "lat N/S lon E/W\n33.45 S 70.66 W\n"' 0
row='{"lat":33.45,"N/S":"S","lon":70.66,"E/W":"W"}\n'
prints 'santiago "$row$row"' '0\n0'
prints 'santiago "Latitude N/S,Longitude (E/W)\n33.45S,70.66W\n-33.45,-70.66\n"' '0\n0'
prints 'santiago "home_lat,home_lon,Lat N/S,Lon E/W\n1,2,33.45S,70.66W\n"' 0
prints 'santiago "Lat N/S,Lon E/W\n33.45S,70.66W\n" -c lon,lat' 0
prints 'santiago "Lat,Lat N/S,Lon,Lon E/W\n33.45,S,70.66,W\n"' 0
prints 'santiago "a,N/S,b,E/W,c,N/S,d,E/W\n1,N,2,E,33.45,S,70.66,W\n" -c d,c' 0
refuses 'santiago "N/S,N/S,lat,lon\nN,S,1,2\n"' 'several columns are named N/S'
outcome 'santiago "${log}1,-33.45,N,70.66,W\n"' 2 nan "column N/S: 'N' contradicts the minus sign"
outcome 'santiago "${log}1,33.45N,S,70.66,W\n"' 2 nan "column N/S: 'S' contradicts the letter"
outcome 'santiago "${log}1,33.45,W,70.66,S\n"' 2 nan "'W' is not the hemisphere of a latitude"
outcome 'santiago "${log}1,33.45,,70.66,W\n"' 2 nan 'column N/S: there is no value'
printf '%b' "${log}1,33.45,S,70.66,W\n" >log.csv
prints 'carom distance --earth -w log.csv --as points -70.66,-33.45' 0
outcome 'carom distance --to -70.66,-33.45 log.csv' 0 0 'planar degrees'
prints 'origin "x,y,N/S\n3,4,12\n"' 5
unused='give P no sign'
outcome 'london "lat1,N/S,lon1,E/W,lat2,lon2\n1,S,2,E,51.47,-0.45\n" -c lon2,lat2' 0 0 "$unused"
outcome 'london "lat,lon,lat1,N/S,lon1,E/W\n51.47,-0.45,1,S,2,E\n"' 0 0 "$unused"
outcome 'london "lat1,lon1,N/S,E/W,lat,lon\n1,2,S,E,51.47,-0.45\n"' 0 0 "$unused"
prints 'santiago "lat,lon,lat_error,lon_error,N/S,E/W\n33.45,70.66,1,1,S,W\n"' 0
outcome 'london "depth,N/S,E/W,lat,lon\n900,-12.5,3,51.47,-0.45\n"' 0 0 'N/S holds a number'
outcome 'london "lat,NS,lon,EW\n51.47,N,-0.45,W\n"' 0 0 "$unused"
outcome 'london "51.47,N,-0.45,W\n" -c 3,1' 0 0 "$unused"
row='{"lat":51.47,"lat_ref":"N","lon":-0.45,"lon_ref":"W"}\n'
outcome 'london "$row$row"' 0 '0\n0' "$unused"
prints 'london "lat,lon,wind\n51.47,-0.45,W\n"' 0
prints 'origin "x,y,from,to\n3,4,N,W\n"' 5

# Pairs of names
prints 'printf "stop_id,stop_lat,stop_lon\n7,50,0\n" | carom distance --earth --to 0,49 -p 1 2>note' \
    111219.4
holds 'grep -q "columns stop_lon and stop_lat are taken" note && [ "$(wc -l <note)" -eq 1 ]'
for names in GPSLatitude,GPSLongitude lat1,lng1 'Start Lat (deg),Start Long (deg)' INTPTLAT,INTPTLON; do
    outcome 'london "$names\n51.47,-0.45\n"' 0 0 'are taken as the longitude and the latitude'
done
refuses 'london "from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n"' 'from_lon,from_lat or to_lon,to_lat'
refuses 'london "from_lat,to_lon\n1,2\n"' 'no match for P'
refuses 'london "lat_err,lon_err\n1,2\n"' 'no match for P'
prints 'london "stop_lat,stop_lon,x,y\n1,2,-0.45,51.47\n"' 0
prints 'london "stop_lat,stop_lon,geom\n1,2,POINT(-0.45 51.47)\n"' 0
outcome 'london "{\"x\":-0.45,\"y\":51.47}\n{\"home_lon\":1,\"home_lat\":2}\n"' 2 '0\nnan' 'no match'

# A feature without a position among its properties
feature() {
    printf '{"type":"Feature","properties":{%s},"geometry":%s}\\n' "$1" "$2"
}
point='{"type":"Point","coordinates":[-0.45,51.47]}'
prints 'london "$(feature "\"lat\":null,\"lon\":null" "$point")"' 0
prints 'london "$(feature "\"lat\":51.47,\"lon\":-0.45" null)$(feature "\"lat\":\"\",\"lon\":3" "$point")"' \
    '0\n0'
outcome 'london "$(feature "\"lat\":null,\"lon\":null" null)"' 2 nan 'column lat: there is no value'
outcome 'london "$(feature "\"lat\":null,\"lon\":null" "$point")" -c lon,lat' 2 nan 'no value'

# A cell that holds both coordinates
for cell in '"(51.47, -0.45)"' 51.47:-0.45 '"51.47,-0.45"' '"51.47N 0.45W"'; do
    refuses 'london "id,place\n1,$cell\n"' 'holds both coordinates in one cell; split it'
    refuses 'london "id,place\n1,$cell\n" -c place >results' 'holds both coordinates'
    refuses 'london "id,place,height\n1,$cell,9\n"' 'holds both coordinates'
    outcome 'london "lat,lon\n$cell,\n51.47,-0.45\n"' 2 'nan\n0' 'holds both coordinates'
done
refuses 'london "place\n\"(51.47, -0.45)\"\n"' 'holds both coordinates'
refuses 'london "{\"place\":\"51.47, -0.45\"}\n"' 'holds both coordinates'
refuses '{ echo id,place; yes a,51.47:-0.45 | head -n 2000; } | carom distance --to 0,0' \
    'holds both coordinates'
outcome 'origin "x,y\n12:30,4\n"' 2 nan "'12:30' is not a number"

# The rows decide the separator.
outcome 'origin "Site plan, north lot\nheight 1.5\n1, 3.0, 4.0, 9.5, FENCE\n" -c 2,3' 0 5 \
    'skipped 2 lines'
outcome 'origin "Survey\n12 March 2024\n3;4\n6;8\n"' 0 '5\n10' 'skipped 2 lines'
outcome 'origin "Scale 1 500\nx\ty\n3\t4\n"' 0 5 'skipped 1 line'
outcome 'origin "Site plan\n3,oops\n3,4\n"' 2 'nan\n5' "'oops' is not a number"
outcome 'origin "a 1.5\nb 3 4\n" -c 2,3' 2 'nan\n5' 'there is no value'
refuses 'origin "id u v\na 1 2\nb 3 4\n"' 'among the columns id, u, v'
