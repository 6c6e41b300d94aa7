#!/bin/sh
# --svg and --plot. With UPDATE_FIGURES=1, this draws the figures in man/figures again.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# figure NAME ARGUMENT...
figure() {
    file=$ROOT/man/figures/$1.svg
    shift
    carom "$@" --svg >figure.svg
    if [ -n "${UPDATE_FIGURES-}" ]; then cp figure.svg "$file"; fi
    holds "cmp figure.svg '$file'"
}

figure contact contact 0,0 12,4 5,4 3 4,-2
figure pinball bounce-box 9.7,1 0,18.5 -r 0.3 --gravity 0,-9.8 -e 0.7 --friction 0.1 --events -n 99 \
    -w 'COMPOUNDCURVE((9 12,9 0,10 0,10 13),CIRCULARSTRING(10 13,5 18,0 13),(0 13,0 5,3.5 2),
        CIRCULARSTRING(3.5 2,4.5 1,5.5 2),(5.5 2,9 5))' --circle 3,13 1 --circle 6.5,11.5 1 --circle 4,8 1

# draws ARGUMENTS CAPTION: both pictures are sound, show something and have this in their captions.
# They are left in out.svg and out.txt.
draws() {
    caption=$2
    holds "carom $1 --svg >out.svg && svg_is_sound"
    holds "carom $1 --plot >out.txt && plot_is_sound"
    if needs xmllint; then holds 'xmllint --noout out.svg'; fi
}

# The scene is the group that is clipped to the frame.
svg_is_sound() {
    sed -n '/^<g clip-path/,/^<\/g>/p' out.svg | grep -Eq '^<(path|circle) ' &&
        grep '^<text' out.svg | grep -qF -- "$caption" && ! grep -Eiq '\b(nan|inf)' out.svg
}

# A line of the scene has a mark to the right of the y axis.
plot_is_sound() {
    awk '/^ *\+[-+]*$/ { has_x_axis = 1 }
        !has_x_axis && /^[^|+]*[|+] *[^ ]/ { has_mark = 1 }
        length > 80 || /[^ -~]/ { is_spoilt = 1 }
        END { exit !(has_x_axis && has_mark && !is_spoilt) }' out.txt &&
        grep -qF -- "$caption" out.txt && ! grep -Eiq '\b(nan|inf)' out.txt
}

# dots COLOUR: the centres of the dots in out.svg, one "x y" a line.
dots() {
    sed -n "s/<circle cx=\"\(.*\)\" cy=\"\(.*\)\" r=\"4\" fill=\"$1\"\/>/\1 \2/p" out.svg
}

# The dots A, B, E and P of a 3-4-5 scene, as shares of AB's width with A at 0,0.
shares() {
    dots '.*' | awk 'NR == 1 { x = $1; y = $2 } NR == 2 { w = $1 - x }
        NR > 1 { printf "%.2f,%.2f ", ($1 - x) / w + 1e-3, (y - $2) / w + 1e-3 } END { print w < 200 }'
}

# Any size and place of scene fills the frame, at equal scale.
fills() {
    draws "distance $1" "distance $2, to E"
    prints shares '1.00,0.75 0.50,0.38 0.13,0.88 0'
}
fills '0,0 8,6 1,7' 5
fills '0,0 8e-9,6e-9 1e-9,7e-9' 5e-9
fills '0,0 8e9,6e9 1e9,7e9' 5000000000
fills '0,0 8e-290,6e-290 1e-290,7e-290' 5e-290
fills '500000,4649000 500000.8,4649000.6 500000.1,4649000.7' 0.5
draws 'distance 0,0 8,6 1,7 --y-down' 'distance 5, to E = (4, 3)'
prints "shares | cut -d ' ' -f 1" '1.00,-0.75'

printf 'name,x,y\n"<b>&\033[2J\377",0,0\n\346\227\245\357\277\277,5,5\n' >names.csv
draws 'distance -w names.csv --as points --label name 1,3' 'distance 3.1623, to E = (0, 0)' # sqrt(10)
holds "grep -qF '&lt;b&gt;&amp;' out.svg && grep -qF '<b>&' out.txt"

printf '1,1,1,0\n2,-3,0,1\n4,0.5,1,-1\n' >balls
draws 'distance --segment 1,1 1,1 1,1' 'distance 0, to E = (1, 1)'
draws 'distance --ray 0,0 1,0 -3,4' 'distance 5, to E = (0, 0)'
draws 'contact 0,0 10,0 3,0.4 0.5 1,-2' 'overlap: gap -0.1'
holds "grep -qF \"V' = (1, 2)\" out.txt"
draws 'contact 0,0 1,0 0,5 1 3,-2 --sweep 3' 'hit at t = 2'
draws 'contact 0,0 1,0 -r 1 -c 1,2 balls' '3 rows'
draws 'contact 0,0 1,0 --sweep 1 balls' '3 rows'
draws 'reflect 0,0 0,1' '= (0, 0)'
draws 'reflect 2,-3 --wall-angle 30' '(-1.5981, 3.2321)' # 1 - 1.5 sqrt(3), 1.5 + sqrt(3)
draws 'reflect balls' 'from 33.69 to 52.125' # atan(2 / 3), atan(9 / 7)
draws 'distance --point 0,0 balls' 'from 0.44721 to 1.3416' # 1 / sqrt(5), 3 / sqrt(5)
draws 'distance 0,0 1,0 /dev/null' '0 rows'
draws 'bounce-box --box 20,20 --origin -5,-5 balls' '3 balls, from t = 0 to 10'
draws 'bounce-box 5,5 1,0 --exact --gravity 0,-10 -e 0.5 --until 9' 'from t = 0 to 9'
draws 'bounce-box 5,5 0,0 --events' 'from t = 0 to 0'
draws 'bounce-box 2,3 1.5,1 --events -n 2' 'from t = 0 to 8'
holds "grep -q 'from t = 0 to 8\$' out.txt"
draws 'bounce-box 2,3 1.5,1 --exact --at 1e15' 'cut short'

# An exact path has its bounces between the rows: here at 10,7.5 and 5,10, after a start at 5,5.
draws 'bounce-box 5,5 2,1 --exact --dt 6 -n 1' 'from t = 0 to 6'
prints "{ dots '#24292f'; dots '#c5202c'; } | awk 'NR == 1 { x = \$1; y = \$2 } NR == 2 { w = \$1 - x }
    NR > 1 { printf \"%.1f,%.1f\\n\", (\$1 - x) / w, (y - \$2) / w }'" '1.0,0.5\n0.0,1.0'

# A throw at 2,10 under a gravity of 10 lands 4 away, and rises 5 in between.
draws 'bounce-box 1,0 2,10 --exact --gravity 0,-10 --events -n 1' 'from t = 0 to 2'
prints "sed -n 's/<path d=\"M\\(.*\\)\" stroke=\"#0b5cc4\"\/>.*/\\1/p' out.svg | head -n 1 | tr L '\\n' |
    awk 'NR == 1 { x = \$1; y = top = \$2 } \$2 < top { top = \$2 }
        END { printf \"%.2f\\n\", (y - top) / (\$1 - x) }'" '1.25'

awk 'BEGIN { for (i = 0; i <= 100000; i++) print i % 400, i % 251 }' >many
holds 'carom distance 0,0 1,0 many --svg >out.svg && grep -q "thinned to one in 2" out.svg'
prints "grep -c ' r=\"2.2\"' out.svg" 50001
outcome "printf '1,2\n1,x\n' | carom distance 0,0 1,0 --plot >out.txt" 2 '' ':2:'
holds "grep -q '^1 row: distance 2\$' out.txt"
refuses "printf '1,2\n1,x\n' | carom distance 0,0 1,0 --plot --strict" ':2:'

# texts: every text of out.svg, one a line.
texts() { sed -n 's/.*>\(.*\)<\/text>/\1/p' out.svg; }

# The construction: the length and the foot, and the angles of a 3-4-5 bounce that loses half.
draws 'distance 0,0 8,6 1,7' 'distance 5, to E = (4, 3)'
prints "texts | grep -x '[5E]'" '5\nE'
draws 'reflect 3,-4 0,1 -e 0.5' '= (3, 2)'
prints "texts | grep -e ° -e '^N'" 'N\n36.9°\n56.3°'
draws 'bounce-box 1,5 1,0 --at 8' 'from t = 0 to 8'
holds "grep -q -- '->-' out.txt"

# in_scene: turns each "x y" of pixels in out.svg into the scene's coordinates, to one decimal. The
# scale comes from the numbers on the axes, and y is up unless those say otherwise.
in_scene() {
    awk -F '[<>" ]+' 'function round(v) { return sprintf("%.1f", v + 1e-9) + 0 }
        NR == FNR { is_past = is_past || /^<clipPath/
            if (!is_past && $8 == "middle") { px[++nx] = $4; vx[nx] = $11 }
            if (!is_past && $8 == "end") { py[++ny] = $6 - 5; vy[ny] = $11 }
            next }
        { print round(vx[1] + ($1 - px[1]) * (vx[nx] - vx[1]) / (px[nx] - px[1])) + 0 "," \
            round(vy[1] + ($2 - py[1]) * (vy[ny] - vy[1]) / (py[ny] - py[1])) + 0 }' out.svg - |
        sed 's/-0,/0,/; s/,-0$/,0/'
}

# paths COLOUR: the vertices of each path of straight lines in out.svg, one path a line.
paths() {
    sed -n "s/^<path d=\"M\([-0-9. L]*\)\" stroke=\"$1\".*/\1/p" out.svg | while read -r data; do
        echo "$data" | tr L '\n' | in_scene | xargs
    done
}

# place TEXT: the middle of that label.
place() {
    sed -n "/^<\/g>/,\$s/^<text x=\"\(.*\)\" y=\"\(.*\)\" text-anchor=\"middle\".*>$1<.*/\1 \2/p" \
        out.svg | awk '{ print $1, $2 - 5 }' | in_scene
}

# within LOW HIGH: there are points, and all are in this rectangle.
within() {
    tr ' ' '\n' | awk -F , -v corners="$1,$2" 'BEGIN { split(corners, c) }
        $1 < c[1] || $2 < c[2] || $1 > c[3] || $2 > c[4] { is_out = 1 } END { exit is_out || !NR }'
}

wall='#24292f' ball='#0b5cc4' measure='#a34f00' before='#7436c9' after='#16722f' hit='#c5202c'

# One frame of a game. The ball has 5 to rise, so it hits with its centre at 303.5,332. Both arrows
# are for 0.05 s, and so are 18 by 24.
awk 'BEGIN { print "name,wkt"; for (i = 0; i < 100; i++) { x = 40 + i % 10 * 72; y = 340 + int(i / 10) * 24
    printf "b%d,\"POLYGON((%d %d,%d %d,%d %d,%d %d,%d %d))\"\n", i, x, y, x + 64, y, x + 64, y + 20, x, y + 20, x, y } }' >level.csv
for flip in '' --y-down; do
    draws "contact -w level.csv --label name 299.75,327 8 360,480 --sweep 1/60 $flip" 'drawn 0.05 times as long'
    prints "paths '$before'; paths '$after'" '285.5,308 303.5,332\n303.5,332 321.5,308'
    holds 'place b3 | within 256,340 320,360'
    prints "sed -n 's/.* r=\"\\(.*\\)\" stroke=\"$hit\".*/\\1/p' out.svg | awk '{ print (\$1 > 50) }'" 1
done
draws 'contact -w level.csv --label name 300,300 8 360,480 --sweep 1/60' 'miss'
holds 'place b4 | within 328,340 392,360 && place b13 | within 256,364 320,384'
draws 'contact -w level.csv --label name 300,327 8 360,480 --sweep 1/60 --view 0,0 800,600' 'hit at'
prints "texts | grep -c '^b[1-8][1-8]\$' || true" 0 # no brick that others surround has room for its name
draws 'contact 0,0 10,0 0,5 1 3,-2 -e 0.5 --sweep 3' 'drawn 2 times as long'
prints "paths '$before'; paths '$after'" '0,5 6,1\n6,1 12,3'

# A label is inside its own polygon, and not in a smaller one or a hole at the middle of that.
printf 'name,wkt\nin,"POLYGON((2 2,7 2,7 7,2 7,2 2))"\nout,"POLYGON((0 0,9 0,9 9,0 9,0 0))"\n' >nested.csv
draws 'distance -w nested.csv --label name 10,0' 'distance 1'
holds 'place in | within 2,2 7,7 && place out | within 0,0 9,9 && ! place out | within 2,2 7,7'

# leg: the vertices of the outgoing leg, which follows the ball's path, one a line.
leg() { paths "$ball" | sed 1d | tr ' ' '\n'; }

draws "bounce-box -w 'LINESTRING(0 0,10 0)' 1,4 1,-1 --events" 'from t = 0 to 4'
holds "leg | awk -F , '(\$1 - 5 - \$2) ^ 2 > 0.02 { exit 1 }' && leg | tail -n 1 | within 7,2 12,7"
draws "bounce-box -w 'LINESTRING(0 0,10 0)' 1,4 1,1 --events" 'from t = 0 to 0'
holds 'leg | tail -n 1 | within 3,6 8,11'
# It leaves 5,0 at 2,10, so y = 5u - 1.25u^2 with u = x - 5.
for walls in --exact '-w "LINESTRING(0 0,10 0)"'; do
    draws "bounce-box 1,0 2,10 $walls --gravity 0,-10 --events -n 1" 'from t = 0 to 2'
    holds "leg | awk -F , '{ u = \$1 - 5 } (5 * u - 1.25 * u * u - \$2) ^ 2 > 0.1 { is_off = 1 }
        END { exit is_off || NR < 5 || \$2 < 2 }'"
done
# It stops short of the next wall and of --until, and a ball that has stopped has none.
for mode in '--exact' '--dt 0.1' '--friction 0.001'; do
    draws "bounce-box 7,3 1,-1 --box 12,10 $mode --events -n 1" 'from t = 0 to 3'
    holds 'leg | tail -n 1 | within 11,1 11.8,1.8'
done
draws 'bounce-box 1,3 1,-1 --exact --events -n 1 --until 5' 'from t = 0 to 3'
holds 'leg | tail -n 1 | within 5,1 6,2'
for end in '5,5 0,0 --gravity 0,-10 -e 0 --exact --events' '1,3 1,-1 --exact --at 3'; do
    draws "bounce-box $end" 'from t = 0 to'
    prints leg ''
done

# A line has its equation beside it, in place of A and B.
for command in 'distance y=2x+1 0,6' 'contact y=2x+1 0,6 1 1,0 --sweep 9' 'distance y=2x+1 -c 1,2 balls'; do
    draws "$command" 'y=2x+1'
    holds "paths '$wall' | tr ' ' '\\n' | awk -F , '(2 * \$1 + 1 - \$2) ^ 2 > 0.03 { is_off = 1 }
        END { exit is_off || NR != 2 }'"
    holds "place 'y=2x+1' | awk -F , '{ d = 2 * \$1 + 1 - \$2 } END { exit NR != 1 || d * d > 16 }'"
    prints "texts | grep -cx '[AB]' || true" 0
done
draws 'reflect 2,-3 --line y=x/2+1' 'parallel to y=x/2+1'
draws 'distance y=−3 1e6,0' 'to E = (1000000, -3)'
holds "texts | grep -qx 'y=−3' && grep -q 'y=-3' out.txt"

# on_line A B C: there are two points, and both are on Ax + By = C.
on_line() {
    tr ' ' '\n' | awk -F , -v a="$1" -v b="$2" -v c="$3" '
        (a * $1 + b * $2 - c) ^ 2 > 0.01 * (a * a + b * b) { is_off = 1 } END { exit is_off || NR != 2 }'
}

# A mirror is drawn where it is, and each point is linked to its image.
draws 'reflect --point 3,8 --line x+3y=7' "image P' = (-1, -4), foot E = (1, 2)"
holds "paths '$wall' | on_line 1 3 7 && texts | grep -qx 'x+3y=7'"
printf 'x,y\n3,8\n0,0\n' >points
draws 'reflect --line x+3y=7 points' 'from a point to its image'
holds "paths '$wall' | on_line 1 3 7"
prints "paths '$measure'" '3,8 -1,-4\n0,0 1.4,4.2'

# An arena's line crosses the picture, even if the ball is far from it. A ray starts at its A.
draws 'bounce-box --line y=x/2 --ray 9,8 9,9 --segment 0,9 3,9 2,7 1,0 --at 1' 'from t = 0 to 1'
holds "paths '$wall' | sed -n 2p | on_line 1 -2 0 && texts | grep -qx 'y=x/2'"
prints "paths '$wall' | sed '2d; 3s/ .*//'" '0,9 3,9\n9,8'

# A pair is an arrow, and a track is one path from its dot.
printf 'id,x,y\na,0,0\na,3,4\na,3,0\nb,5,5\nb,8,1\n' >track
draws 'distance --from-previous --group id track' '2 tracks, of total length 14'
prints "paths '$ball' | tr ' ' '\\n' | uniq | xargs; dots '$ball' | in_scene" '0,0 3,4 3,0\n0,0\n5,5'
echo 1,1,4,5 >pair
draws 'distance --pairs pair' '1 row: distance 5'
prints "paths '$measure'" '1,1 4,5'

# Maps. The lengths, and the latitudes that curves reach, are from GeographicLib.

# extremes COLOUR: the least and greatest latitude of each path.
extremes() {
    paths "$1" | awk -F '[ ,]' '{ low = high = $2
        for (i = 4; i <= NF; i += 2) { if ($i < low) low = $i; if ($i > high) high = $i }
        print low, high }'
}

draws 'distance --earth --to -73.78,40.64 -0.45,51.47' 'distance 5555408.66 m, to E = (-73.78, 40.64)'
prints "extremes '$measure'; texts | grep km" '40.6 53.7\n5555.41 km'
draws 'contact --earth --to 10,50 10,60 500000' 'clear: gap 613225.78 m'
prints "extremes '$ball'" '55.5 64.5'
draws 'distance --earth -s --segment 0,-1 0,1 1,0' 'signed distance -111319.49 m'
echo 0,-1,0,1,1,0 >own-line
draws 'distance --earth --as segment own-line' '1 row: distance 111319.49 m'
prints "extremes '$wall'" '-1 1'

# Across the antimeridian a link is one path, under longitudes that start again from -180.
echo 140,35,-120,35 >pacific
draws 'distance --earth --pairs pacific' '1 row: distance 8662315.89 m'
prints "grep -c '^<path d=\"M[^Z]*\" stroke=\"$measure' out.svg" 1
prints "texts | grep -x -- '-*1[0-9]0' | xargs" '140 160 180 -160 -140 -120'
draws 'distance --earth --pairs pacific --view -180,-90 180,90' '1 row in view'
prints "paths '$measure' | sed 's/,.* / /; s/,.*//'" '140 180\n-180 -120'
draws 'distance --earth --pairs pacific --view 185,45 195,50' '1 row in view' # only its bulge is
printf 'lon,lat\n179,0\n-179,0\n' >crossing
draws 'distance --earth --from-previous crossing' '1 track, of total length 222638.98 m'
prints "grep -c '^<path d=\"M[^Z]*\" stroke=\"$ball' out.svg" 1
draws 'distance --earth --to 179,0 --to -177,0 --to 0,0 --nearest 2 -179,0' '2 matches: distance 222638.98 m'

# A wall's edges are drawn as they are read.
draws "distance --earth --edges geodesic -w 'LINESTRING(-10 60,10 60)' 0,55" distance
prints "extremes '$wall'" '60 60.4'
draws "distance --earth --edges planar -w 'LINESTRING(-10 60,10 60)' 0,55" distance
prints "extremes '$wall'" '60 60'

# A join links P to each match.
draws 'distance --to 0,0 --to 6,9 --to 3,0 3,4 --nearest 2' '2 matches: distance from 4 to 5'
prints "paths '$measure'" '3,4 3,0\n3,4 0,0'

# A legend has round breaks, and 0 is one of them.
printf '0,0.92858\n1,7.3\n2,-4.1\n' >spread
draws 'distance 0,0 1,0 spread' '3 rows: distance from 0.92858 to 7.3'
prints "texts | grep '^[-0-9.]* to ' | xargs" '0 to 2 2 to 4 4 to 6 6 to 8'
draws 'distance -s 0,0 1,0 spread' '3 rows: signed distance from -4.1 to 7.3'
prints "texts | grep '^[-0-9.]* to ' | xargs" '-5 to -2.5 -2.5 to 0 0 to 2.5 2.5 to 5 5 to 7.5'

# --view leaves out what is beyond it, however far that goes.
draws 'distance 0,0 1,0 spread --view -1,0 3,2' '1 row in view'
draws 'distance -w "LINESTRING(-1e20 1,1e20 1)" 2,3 --view 0,0 4,4' 'distance 2, to E = (2, 1)'
holds "grep -q -- '^ *1+--------' out.txt && ! grep -q '[0-9]\{7\}' out.svg"
refuses 'carom distance 0,0 1,0 1,1 --svg --view 0,0 0,5' 'too narrow or too short'
refuses 'carom distance 0,0 1,0 1,1 --view 0,0 1,5' 'add --svg or --plot'

holds "LC_ALL=C.UTF-8 carom reflect 2,-3 0,1 --plot | grep -q '$(printf '\342\240')'"

refuses 'carom distance 0,0 1e308,0 1,1 --svg' 'too far to draw'
refuses 'carom distance 0,0 0,0 1,1 --svg' 'no direction'
refuses 'carom distance 0,0 1,0 1,1 --y-down' 'left looks like right'
refuses 'carom distance 0,0 1,0 1,1 --svg --plot' 'different output'
refuses 'carom distance 0,0 1,0 1,1 --svg --format csv' 'different output'
refuses 'carom bounce-box 1,1 1,1 --svg --animate' 'different output'
for option in '-f side' '-p 2' --header --append; do
    refuses "carom distance 0,0 1,0 many --format plot $option" 'does not apply to a picture'
done

# survives CAPTION ARGUMENT...: whichever allocation fails, the picture is whole or there is an error.
survives() {
    caption=$1
    shift
    carom "$@" >whole && grep -qF -- "$caption" whole || return 1
    at=1
    while rm -f reached; CAROM_FAIL_AT=$at CAROM_FAILED=reached carom-short-of-memory "$@" \
        >part 2>why; status=$?; [ -f reached ]; do
        { [ $status -eq 2 ] && grep -q memory why; } || { [ $status -eq 0 ] && cmp whole part; } ||
            return 1
        at=$((at + 1))
    done
    [ $at -gt 3 ]
}
holds 'survives "gap -0.1" contact 0,0 10,0 3,0.4 0.5 1,-2 --svg'
holds 'survives "distance from 0.5 to 3" distance 0,0 1,0 -c 1,2 balls --plot'
holds 'survives "1 row in view" distance --earth --pairs pacific --view -180,-90 180,90 --svg'
holds 'survives "from t = 0 to 10" bounce-box 2,3 1.5,1 --plot'

# svg_number ATTRIBUTE PATTERN: that attribute of the last element of scene.svg that matches.
svg_number() {
    grep "$2" scene.svg | tail -n 1 | sed "s/.* $1=\"\([0-9]*\).*/\1/"
}

# The last bounce has the colour of the others, and its number keeps away from the wall's label.
carom bounce-box --line y=x/3 0,0 15@50 --gravity 0,-9.81 --events -n 1 --svg >scene.svg
holds "grep '<circle.* r=\"4\"' scene.svg | tail -n 1 | grep -q '#c5202c'"
holds "[ $(svg_number y '>1<') -ne $(svg_number y '>y=x/3<') ]"

# The angles of 36.9° are written inside their arcs, so before the tip of the outgoing arrow.
carom contact -w 'POLYGON((340 300,400 300,400 320,340 320,340 300))' 350,287 8 360,480 --sweep 1/60 --svg >scene.svg
holds "[ $(svg_number x '>36.9°<') -lt $(svg_number x ">V'<") ]"

# A long text does not pass over another point. Letters are 10 wide, and x is the text's middle.
printf 'name,wkt\nbig,"POLYGON((0 0,9 0,9 9,0 9,0 0))"\nsmall,"POLYGON((1 1,3 1,3 3,1 3,1 1))"\n' >nested.csv
printf '20,2\n2,2\n4,2\n' | carom distance -w nested.csv --label name --within 0 --svg >scene.svg
holds "[ $(($(svg_number x '>big, small<') + 50)) -lt $(svg_number cx '<circle.* r="4"') ]"
