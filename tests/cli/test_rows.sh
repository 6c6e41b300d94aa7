#!/bin/sh
# Rows as people save them. Against the x axis, a point's signed distance is its y.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# y INPUT [OPTION...]
y() {
    input=$1
    shift
    printf '%b' "$input" | carom distance -s 0,0 1,0 "$@"
}

# Dialects.
prints "y 'y\tid\tx\r2.5\ta\t1\r'" '2.5'
prints "y 'x;y\n1;2,5\n'" '2.5'
prints "y 'x;y\n1;1.234,5\n2;1 234,5\n3;0.25\n'" '1234.5\n1234.5\n0.25'
prints "y 'x;y\n1.5;2.125\n'" '2.125'
outcome "y 'x;y\n1;2.125\n'" 2 'nan' '--decimal-point'
prints "y 'x;y\n1;2.125\n' --decimal-point" '2.125'
outcome "y 'id, X, Y\n1, \"0,7777\", \"1,2\"\n'" 2 'nan' '--decimal-comma'
prints "y 'id, X, Y\n1, \"0,7777\", \"1,2\"\n' --decimal-comma" '1.2'
outcome "y 'x,y\n1,\"1,234\"\n1,\"1,234.5\"\n'" 2 'nan\n1234.5' 'ambiguous'
outcome "y '1,5 2,5\n'" 2 'nan' '--decimal-comma'
prints "y '1,5 2,5\n' --decimal-comma" '2.5'
outcome "y 'x,y\n1,5,2,5\n'" 2 'nan' 'the row has 4 cells, but the header has 2'
outcome "y 'id,x,y,z\n1,2,3\n'" 2 'nan' 'the row has 3 cells, but the header has 4'
prints "y '  1   2 \n\n3\t 4\n'" '2\n4'
prints "y 'x,y,\n1,2,\n,,\n# no\n 3 , \"4\" \n'" '2\n4'
prints "y 'sep=|\nx|y\n1|2\n'" '2'
prints "y '(1, 2)\n[3, 4]\n5,6\n'" '2\n4\n6'
prints "printf '0,0 1,0 3,4 5\n0,0 1,0 3,4\n' | carom contact" 'overlap -1\nclear 4'
prints "printf '[0,0] [1,0] [3,4]\n' | carom distance" '4'
holds "y ''"

# Headers.
prints "y '# made by hand\n# y_m,x_m\n1,2\n'" '1'
prints "y '# x and y of the points\n1 2\n'" '2'
prints "y 'x_err,Y (mm), X [mm] \n9,1,2\n'" '1'
refuses "y 'x_m,y_mm\n1,2\n'" 'different units'
outcome "y 'Survey 7\nRows,2\n\nx,y\nm,m\n1,2\n'" 0 '2' 'skipped 2 lines'
outcome "y 'id,x,y\n,-,-\na,1,2\n'" 0 '2' 'row of units'
refuses "y 'x,y\nm,ft\n1,2\n'" 'different units'
outcome "y 'lat,lon\n1,2\n'" 0 '1' 'planar degrees'
refuses "y 'east,north\n1,2\n'" 'among the columns east, north'
refuses "y 'x,y,px,py\n1,2,3,4\n'" 'more than one match'
prints "y 'east,north\n1,2\n' -c north,east" '1'
prints "y 'east,north\n1,2\n' -c 2,1" '1'
prints "y 'a,1,2\n' -c 2,3" '2'
refuses "y '1,2\n' -c east,north" 'there is no header'
outcome "y '7,1,2\n'" 2 'nan' 'positions of x,y with --columns'
outcome "printf '3 4 5\n' | carom contact 0,0 1,0" 2 '- nan' '--columns'
prints "printf 'size,x,y\n5,3,4\n' | carom contact 0,0 1,0 -c r=size" 'overlap -1'
prints "printf 'r,x,y\n5,3,4\n' | carom contact 0,0 1,0 -r 1" 'clear 3'

# Bad rows cost no good ones.
outcome "y 'x,y\n1,2\n1,abc\n3,4\n'" 2 '2\nnan\n4' 'stdin:3: column y:'
outcome "y 'x,y\n1,2\n1,abc\n3,4\n' --strict" 2 '2' 'stdin:3: column y:'
outcome "y '3,4O\n1,2\n'" 2 'nan\n2' "'4O'"
outcome "y 'abc,4\n1,2\n'" 2 'nan\n2' "'abc'"
outcome "y 'x,y\n\"1,2\n3,4\n'" 2 'nan\n4' 'quote is not closed'
outcome "y 'x,y\n1,\n3,4\n'" 2 'nan\n4' '--allow-missing'
prints "y 'x,y\n1,\n1,NA\nn/a,1\n1,NaN\n1,null\n3,4\n' --allow-missing" 'nan\nnan\nnan\nnan\nnan\n4'
outcome "y 'x,y\nNA,abc\n' --allow-missing" 2 'nan' "'abc'"
outcome "y '1,2\n1,\033[31m\n'" 2 '2\nnan' '\x1b[31m'
prints "yes 1,4O | head -n 25 | carom distance 0,0 1,0 2>&1 >/dev/null | sed -n '11,\$p'" \
    'carom: and 15 more: 25 bad rows in all'

# JSON.
prints "y '{\"x\":1,\"y\":\"2\"} {\"Y\":3,\"in\":{\"y\":9},\"x\":1}'" '2\n3'
prints "y '[\"y\",\"x\"]\n[1,2]\n'" '1'
prints "y '{\"\\\\u0078\":1,\"y\":2}'" '2'
outcome "y '// export\n{\"x\":1,\"y\":2}\n'" 0 '2' 'skipped 1 line'
outcome "y '{\"x\":1,\"y\":\n{\"x\":1,\"y\":2}\n{\"x\":1,\"y\":3}\n'" 2 'nan\n2\n3' 'stdin:1: not valid JSON'
outcome "y '[{\"x\":1,\"y\":2},'" 2 '2' 'cut short'
outcome "y '{\"x\":1,\"y\":true}'" 2 'nan' "'true'"
prints "y '{\"x\":1}\n{\"x\":1,\"y\":2}' --allow-missing" 'nan\n2'
prints "printf '{\"x\":3,\"y\":4}\n{\"x\":3,\"y\":4,\"r\":5}' | carom contact 0,0 1,0" 'clear 4\noverlap -1'

# Rows given back.
prints "y 'x;y\n1;2,5\n' -a" 'x;y;signed_distance\n1;2,5;2,5'
prints "y '# x,y\r\n 1 ,\"2\"\r\n' -a" '# x,y,signed_distance\r\n 1 ,"2",2\r'
prints "y 'x,y,\n1,2,\n1,3\n' -a" 'x,y,signed_distance\n1,2,2\n1,3,3'
prints "y 'x,y,side\n1,2,a\n' -a -f side" 'x,y,side,side_2\n1,2,a,left'
prints "y 'x,y\n1,\"2,5\"\n' -a --decimal-comma" 'x,y,signed_distance\n1,"2,5","2,5"'
prints "y 'id,id,n,x,y\n007,0E8,caf\0351\001,+1,2\n' -aj -f side" \
    '{"id":"007","id_2":"0E8","n":"caf\\u00e9\\u0001","x":1,"y":2,"side":"left"}'
prints "y '[{\"x\": 1,\n  \"y\": 2, \"side\": NaN}]' -a -f side" '{"x": 1,"y": 2, "side": "NaN","side_2":"left"}'
prints "y '[1,2]' -a" '[1,2,2]'
prints "y '1 2\n3,4\n' -aj -f side" '{"x":1,"y":2,"side":"left"}\n{"row":"3,4","side":"left"}'
prints "printf 'id,x,y\na,0,1\nb,0,3\n' | carom contact 0,0 1,0 -r 2 --filter" 'id,x,y\na,0,1'

# carom's output feeds carom, and others.
for format in csv tsv json; do
    prints "carom bounce-box 1,1 1,2 -n 2 --format $format | carom distance 0,0 1,0" '3\n5'
done
prints "y '1,2\n1,3\n' --format tsv | awk 'NR > 1 { sum += \$1 } END { print sum }'" '5'
if needs jq; then
    prints "y 'n,x,y\n\"a\"\"\n\\\\\",1,2\n' -aj | jq -r .n" 'a"\n\0134'
fi
if needs gnuplot; then
    prints "y '1,2\n1,3\n' >column; gnuplot -e 'set print \"-\"; stats \"column\" nooutput; print STATS_sum'" '5.0'
fi

# Dashes and error values are data.
outcome "y 'id,x,y\na,-,-\nb,1,2\n'" 2 'nan\n2' ':2: column x'
outcome "y 't,m,x,y\ns,[kg],-,-\n0,1,1,2\n'" 0 '2' 'row of units'
outcome "y 'x,y\n1,2\n#N/A,#N/A\n#NAME of run\n3,4\n'" 2 '2\nnan\n4' ':3: column x'
prints "y '#N/A,#N/A\n1,2\n' --allow-missing" 'nan\n2'
outcome "y '#DIV/0!,#REF!\n1,2\n'" 2 'nan\n2' '#DIV/0!'

# Among spaces, a unit in brackets belongs to the name before it.
prints "y '# y [m]  x [m]\n1 2\n'" '1'
prints "y 't (s) Y (mm) heat (deg C) X (mm)\n0 1 20 2\n'" '1'
prints "y 'east (m) north (m)\n1 2\n' -c 2,1" '1'
refuses "y '# x [m] y [mm]\n1 2\n'" 'different units'
outcome "y 't x y\n- [m] [m]\n0 1 2\n'" 0 '2' 'row of units'

prints "y 'x,y\r\r\n1,2\r\r\n' -a" 'x,y,signed_distance\r\n1,2,2\r'

# JSON whose rows lie deeper.
refuses "y '{\"meta\":{},\"points\":[{\"x\":1,\"y\":2}]}'" 'jq .points'
refuses "y '{\"my points\":[[1,2]]}'" '.["my points"]'
refuses "y '{\"e\":1,\"n\":2,\"tags\":[]}'" '--columns'
outcome "y '[[[0,0],[10,0]],[[0,5],[10,5],[9,9]]]'" 2 'nan\nnan' "'[0,5]' is nested"

# A row is answered before the next is written: otherwise the two ends would wait for each other.
converse() {
    rm -f ask hear
    mkfifo ask hear
    carom distance 0,0 1,0 <ask >hear &
    exec 3>ask 4<hear
    for row; do
        printf '%b' "$row" >&3
        read -r answer <&4
        echo "$answer"
    done
    exec 3>&-
    wait
}
prints "converse '1,2\n' '1,3\n'" '2\n3'
prints "converse 'x,y\r1,2\r' '1,3\r'" '2\n3'
prints "converse '{\"x\":1,\"y\":2}' '[1,3]'" '2\n3'

# Units are compared between a wall and the rows, wherever each states them.
printf 'x_m,y_m\n0,0\n9,0\n' >metres.csv
beside='carom distance -w metres.csv --as path'
for rows in 'X (mm),Y (mm)\n3,4' 'x,y\nmm,mm\n3,4' '{"x_mm":3,"y":4}'; do
    outcome "printf '$rows' | $beside" 0 4 'the rows are in mm and the wall is in m,'
done
prints "printf 'x [metres],y\n3,4' | $beside" 4
prints "printf 'x,y\n3,4' | $beside" 4

# A separator stays one even if numbers are made of it.
outcome "printf 'sep=-\nx-y\n1-2\n1--2\n' | carom distance 0,0 1,0" 2 '2\nnan' ':4: the row has 3 cells'
outcome "printf 'sep=.\nx.y\n1.2\n1.5.2\n' | carom distance 0,0 1,0" 2 '2\nnan' ':4: the row has 3 cells'

prints "y '12 30,1,2\n' -c 2,3" '2'
# A later header is a bad row, and ends the run if the rows below it would be misread.
outcome "y 'x,y\n1,2\nx,y\n3,4\n'" 2 '2\nnan\n4' "stdin:3: column x: 'x' is not a number"
outcome "y 'x,y\n1,2\ny,x\n4,3\n'" 2 '2' "stdin:3: 'y,x' is a header below the first row"
outcome "y '1,2\ny,x\n4,3\n'" 2 '2' 'put # before any title above it'
# Padding and exponents, alone and among plain rows.
prints "printf '   1.5,  -2.5  \n3,4\n 1,9.500000000000000000e+00\n1,2.5E-01 \n1,1e2\n' | carom distance 0,0 1,0 -a" \
    '   1.5,  -2.5  ,2.5\n3,4,4\n 1,9.500000000000000000e+00,9.5\n1,2.5E-01 ,0.25\n1,1e2,100'
prints "printf '  n   x    y\n  a   1  2.0e+100\n  b   1  -3.0e+00\n' | carom distance 0,0 1,0" '2e+100\n3'
outcome "printf 'x,y\n 1, 2\n 1, 2 3\n 1,2e+0x\n' | carom distance 0,0 1,0" 2 '2\nnan\nnan' "stdin:3: column y: '2 3'"
