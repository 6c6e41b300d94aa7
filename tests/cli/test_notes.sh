#!/bin/sh
# Nothing is dropped in silence.
# shellcheck disable=SC2016,SC2034 # the checks expand their commands
# shellcheck source=tests/cli/feeding.sh
. "$ROOT/tests/cli/feeding.sh"

touches() { feed "$@" contact --line 0,0 1,0; }

# Comments that would read as rows: first, later, last or alone, and below any kind of header.
for header in 'id,x,y' '# id,x,y' '# a title\n#id,x,y'; do
    outcome "y '$header\n#1,3,4\nc,1,1\n'" 0 1 'add --no-comments'
    prints "y '$header\n#1,3,4\nc,1,1\n' --no-comments" '4\n1'
done
outcome "y 'id,x,y\nc,1,1\n# so far\n#2,3,4'" 0 1 'stdin:4: skipped as a comment'
outcome "y 'id,x,y\n#1,3,4\n'" 0 '' 'stdin:2: skipped as a comment'
outcome "y 'id x y\n#1 3 4\nc 1 1\n'" 0 1 '--no-comments'
outcome "y '#1,3,4\nc,1,1\n' -c 2,3 -a" 0 'c,1,1,1' 'stdin:1: skipped as a comment'
prints "y '#1,3,4\nc,1,1\n' -c 2,3 --no-comments" '4\n1'
prints "y 'id,x,y\n#1,3,4\n#2,3,4\nc,1,1\n#3,3,4\n' 2>&1 | grep -c carom:" 1
prints "y '# version,1,2\nid,x,y\n# a remark\nc,1,1\n#d,1\n'" 1
prints "y 'x,y\n#3,4\n1,1\n'" 1
prints "y '# x,y\n3,4\n' --no-comments" 4
prints "y 'id,s,x,y\nc,,1,1\n#1,\"a\nb\",3,4\n' --no-comments" '1\n4'
prints "y 'id,x,y\n# a remark\n#1,3,4\n# another\nc,1,1\n' --no-comments" '4\n1'
outcome "y 'id,x,y\n#1,3,oops\nc,1,1\n' --no-comments" 2 'nan\n1' 'stdin:2:'
prints "wall 'id,x,y\n> west\na,-9,4\n#2,-3,4\n> east\nb,3,4\nc,9,4\n' --as path --no-comments" 5
refuses 'carom distance 0,0 1,0 3,4 --no-comments' 'applies to rows'
for mark in '#' '>'; do
    for rows in "${mark}a,3,4\nb,6,8" "b,6,8\n${mark}a,3,4"; do
        outcome "wall 'id,x,y\n$rows\n' --as points" 0 10 '--no-comments'
        prints "wall 'id,x,y\n$rows\n' --as points --no-comments" 5
    done
done
prints "wall '> one\n-9 4\n-3 4\n> two\n3 4\n9 4\n' --as path" 5
prints "wall '-9 4\n-3 4\n>\n3 4\n9 4\n' --as path --no-comments" 5

# A stray quote costs only its own row.
inches='id,note,x,y\na,"5 inch,1,2\nb,ok,3,4\nc,"7 inch,5,6\n'
outcome 'y "$inches"' 2 'nan\n4\nnan' 'stdin:2: a quote'
refuses 'y "$inches" --strict' 'stdin:2: a quote'
outcome "y 'n,x,y\na,0,1\n\"5 inch,1,2\n\"b\",3,4\n'" 2 '1\nnan\n4' 'stdin:3: a quote'
outcome "y 'a,\"5,1,2,\"7,5,6\n' -c 3,4" 2 'nan' 'closes in the middle of a cell'
outcome "y 'n,x,y\n\"a,b\" c,1,2\n' -a" 2 'n,x,y,distance\n"a,b" c,1,2,' 'middle of a cell'
outcome "y 'n,s,x,y\na,\"5,1,2\nb,,3,4\nc,\" d,5,6\n'" 2 'nan\n4\nnan' 'stdin:2: a quote'
outcome "y 'n,s,x,y\n\"a\r\nb\",\"5,1,2\nb,,3,4\n\"c\",,5,6\n'" 2 'nan\n4\n6' 'stdin:3: a quote'
prints "y 'n,x,y\n\"Big\" Joe,1,2\n5\" nail,3,4\n'" '2\n4'

# Lines, but no row and no header.
refuses "y 'id,geom\n1,SRID=4326;POINT(3 4)\n' -c 1,2" 'stdin:2: column 2 holds a geometry'
for input in 'a,round(3 4)' 'a,b\nc,d' '# nothing'; do
    refuses "y '$input\n' -c 1,2" 'stdin:1: no header or row of numbers'
done
refuses "y '# nothing\n'" 'no header or row of numbers'
refuses "y '#1,3,4\n' -c 2,3" 'add --no-comments'
for input in '' '\n' 'x,y\n' '# x,y\n' '[]'; do
    holds "y '$input'"
done
refuses "y 'a 1 b\n' -c 1,3" 'no header or row of numbers'
holds "y 'east,north\n' -c 1,2"

echo 'POINT(0 0)' >point.wkt
refuses 'carom distance -w point.wkt <&-' 'standard input is closed'
refuses 'carom distance 0,0 1,0 <&-' 'standard input is closed'
refuses 'carom distance -w - 3,4 <&-' 'standard input is closed'
prints 'echo 3,4 >rows && carom distance -w point.wkt rows <&-' 5

# Red is no radius.
coloured='x,y,r,g,b\n3,4,255,0,0\n'
refuses 'touches "$coloured"' 'is taken as a colour'
refuses "touches '{\"x\":3,\"y\":4,\"R\":255,\"G\":0,\"B\":0}'" 'is taken as a colour'
refuses "feed 'x,y,vx,vy,r,g,b\n3,4,1,1,1,0,0\n' bounce-box" 'is taken as a colour'
prints 'touches "$coloured" -r 0' 'clear 4'
prints 'touches "$coloured" --columns r=r' 'overlap -251'
prints "touches 'x,y,r,g,b,radius\n3,4,255,0,0,1\n'" 'clear 3'
prints "touches 'x,y,r,g\n3,4,1,9\n'" 'clear 3'
prints 'y "$coloured"' 4

# Columns that are not used.
outcome "y 'x,y,z\n3,4,5\n'" 0 4 'column z is not used'
outcome "y '{\"x_m\":3,\"y_m\":4,\"Z_m\":5}'" 0 4 'column Z_m is not used'
outcome "feed 'vx,vy,vz\n1,-2,3\n' reflect --normal 0,1" 0 '1 2' 'column vz is not used'
prints "y 'x,y,z\n3,4,5\n' --columns x,z" 5
prints "y 'x,y,z\n3,4,5\n' --columns x,y" 4
outcome "wall 'x,y,z\n3,4,5\n' --as points" 0 5 'with --wall-columns'
outcome "wall 'x,y,r\n3,4,1\n' --as points" 0 5 'column r is not used'
outcome "wall '{\"x\":3,\"y\":4,\"radius\":1}' --as points" 0 5 'column radius is not used'
outcome "wall 'x,y,w,h\n3,4,1,1\n' --as points" 0 5 'columns w and h are not used'
prints "wall 'x,y,w,r,g,b\n3,4,1,255,0,0\n' --as points" 5
prints "wall 'r,h\n3,4\n' --as points --wall-columns r,h" 5
prints "wall 'x,y,z,r\n3,4,5,a\n6,8,5,a\n' --as path --group z --label r" 5
printf 'x,y,z\n3,4,5\n' >solid.csv
prints 'carom distance -w solid.csv --as points solid.csv 2>&1 | grep -c carom:' 1

# A sum at the foot of a sheet.
outcome "y 'id,x,y\na,1,2\nb,3,4\nTotal,4,6\n\n'" 0 '2\n4\n6' 'stdin:4: the last row is named Total'
outcome "y 'x;y;id\n1;2;a\n1;2;\"TOTAL:\"\n# end\n'" 0 '2\n2' 'named Total'
outcome "wall 'id,x,y\na,3,4\nGrand Total,3,4\n' --as points" 0 5 'named Total'
prints "y 'id,x,y\nTotal,1,2\nTotally,3,4\n'" '2\n4'

# A fall from 5 under a gravity of 2: one whole step takes it to 3, and the true path to 4.
fall='carom bounce-box 5,5 0,0 --gravity 0,-2 -n 1 -f y'
outcome "$fall" 0 3 'with --dt, such as --dt 1/60, or add --exact'
prints "$fall --dt 1" 3
prints "$fall --exact" 4

# Notes stand in the same place among the answers for any number of threads.
awk 'BEGIN {
    print "id,x,y"
    for (i = 1; i <= 60000; i++) print (i > 30000 && i % 500 == 0 ? "#" : "") i ",1," (i % 2001 ? 2 : "bad")
    print "Total,1,2"
}' >long.csv
for jobs in 1 2 7; do
    carom distance 0,0 1,0 long.csv --jobs "$jobs" >"said$jobs" 2>&1
done
prints 'cmp said1 said2 && cmp said1 said7 && grep -c "^nan$" said7' 29 # 60,000 / 2,001
# 30,499 answers and ten messages come before it.
prints 'grep -n -e --no-comments said7 | cut -d : -f 1,4' '30510:30501'
prints 'tail -n 1 said7 | cut -d : -f 3' 60002

# A JSON text sequence goes on at the next record mark, wherever a record is cut.
for cut in '{"x":1,"y":' '{"x":1,"y":\n' '{"x":1,"s":"ab' '{\n"x":[\n{' '[1,' 'nul'; do
    outcome "y '\036{\"x\":1,\"y\":2}\n\036$cut\036{\"x\":1,\"y\":3}\n\036[1,4]\n'" 2 '2\nnan\n3\n4' 'stdin:2:'
done
outcome "y '\036{\"x\":1,\n\036{\"x\":1,\"y\":3}\n'" 2 'nan\n3' 'stdin:1:'
outcome "y '\036[[1,2],\n\036[[1,3]]\n'" 2 '2\nnan\n3' 'not valid JSON'

# Labels stay text in a spreadsheet.
label() {
    name=$1
    shift
    wall "x;y;name\n3;4;$name\n" --as points --label name -f label "$@"
}
for name in =1+1 +a -a @a; do
    prints "label $name --format csv" "label\n'$name"
    prints "label $name --format tsv" "label\n'$name"
done
prints "label '=f(1,2)' --format csv" "label\n\"'=f(1,2)\""
prints "label '\" =1\"' --format csv" "label\n\"' =1\""
prints 'label -5 --format csv' 'label\n-5'
prints 'label =1+1' '=1+1'
prints 'label =1+1 --json' '{"label":"=1+1"}'
printf 'x,y,name\n0,0,=1+1\n' >sums.csv
prints 'carom distance -w sums.csv --as points --label name -f label -a sums.csv' \
    "x,y,name,label\n0,0,=1+1,'=1+1"
prints "label '' --format csv" 'label\n""'
prints "y 'x,y\n1,\n1,2\n' --allow-missing --format csv" 'distance\n""\n2'

# Good walls that look odd.
point='{"type":"Point","coordinates":[3,4]}'
for empty in '"Polygon","coordinates":[[]]' '"MultiPolygon","coordinates":[[[ ]], []]' \
    '"Polygon","coordinates":[[[9,9],[9,8],[8,8],[9,9]],[]]'; do
    outcome "wall '{\"type\":\"GeometryCollection\",\"geometries\":[{\"type\":$empty},$point]}'" 0 5 degrees
done
refuses "wall '{\"type\":\"Polygon\",\"coordinates\":[[],[[9,9],[9,8],[8,8],[9,9]]]}'" 'a ring needs'
outcome 'carom distance -w " $point" 0,0' 0 5 degrees
outcome 'carom distance -w "
    [$point]" 0,0' 0 5 degrees
prints 'wall "{\"geometry\":$point,\"x\":6,\"y\":8}" --as points' 10
prints "wall '[{\"type\":\"well\",\"coordinates\":\"grid\",\"x\":6,\"y\":8}]' --as points" 10

# Units are compared wherever they are stated, and however the columns are picked.
refuses "y 'a,b\nmm,m\n3,4\n' -c 1,2" 'different units'
refuses "y 'x_mm,y\n,m\n3,4\n'" 'different units'
outcome "y 'a,b\nm,m\n3,4\n' -c 1,2" 0 '4' 'skipped a row of units'
prints "y 'a,a,a_2,x,y\n1,2,3,3,4\n' -aj -f side" '{"a":1,"a_2_":2,"a_2":3,"x":3,"y":4,"side":"left"}'
prints "wall 'id,wkt\n2,POINT(9 9)\n#1,POINT(3 4)\n' --no-comments" '5'
