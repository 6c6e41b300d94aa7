#!/bin/sh
# Several walls in one command, and rows that are each a part.
# shellcheck source=tests/cli/feeding.sh
. "$ROOT/tests/cli/feeding.sh"

prints 'carom distance --to 0,0 3,4' 5
outcome 'carom distance 0,0 3,4 </dev/null' 0 '' 'put --to before the first'
prints 'carom distance --line 0,0 3,4 </dev/null' ''
prints 'carom bounce-box --to 5,0 0,0 1,0 -r 1 --events -n 1 -f t,vx' '4 -1'

printf 'name,x,y,r\npeg,20,0,1\n' >pegs.csv
echo '{"type":"Point","coordinates":[50,0],"crs":{"type":"name","properties":{"name":"EPSG:27700"}}}' >spot.json
mixed="carom distance --to 0,0 -w 'POINT(10 0)' -w pegs.csv --circle 30,0 2 -w spot.json --as circles"
prints "printf '0,3\n10,3\n20,3\n30,3\n50,3\n' | $mixed --label name -f distance,part,label" \
    '3 1 -\n3 2 -\n2 3 peg\n1 4 -\n3 5 -'
refuses "carom distance -w 'POINT(1 1)' -w spot.json --as points 0,0" 'no other wall is read from rows'
refuses 'carom distance --to 1,1 --as points 0,0' 'does not apply to --to'
refuses "carom distance -w 'POINT(1 1)' -w 'POINT EMPTY' 0,0" '--wall #2: the wall is empty'
refuses 'carom distance -w - -w - 0,0' 'only one --wall'
refuses 'carom distance --to 1,1 --line 0,0 1,0 0,0' 'given twice'

prints "wall 'x1,y1,x2,y2\n9,9,8,8\n-1,2,1,2\n' --as segments -f distance,part" '2 2'
prints "wall '3 4 1\n' --as circles" 4
prints "wall '{\"x\":-1,\"y\":-2,\"width\":9,\"height\":9}' --as boxes -f distance,side,segment" '1 inside 4'
prints "wall '3,4,0,0\n6,-1,0,2\n' --as boxes" 5
prints "wall 'a,b,c\n1,3,4\n' --as circles --wall-columns b,c,a" 4
outcome "wall 'cx,cy,w,h\n3,4,1,1\n' --as boxes" 0 5 'minimum corner'
outcome "wall 'x,y,w,h\n3,4,1,1\n' --as points" 0 5 'use --as boxes'
outcome "wall 'a,b,r\n3,4,1\n' --as points --wall-columns a,b" 0 5 'circles, and add r=3 to --wall-columns'
prints "wall 'a,b,r\n3,4,1\n' --as circles --wall-columns a,b,r=3" 4
refuses "wall 'x,y,r\n3,4,1\n3,4,-1\n' --as circles" 'stdin:3: the radius -1 is negative'
refuses "wall '3,4,1,-2\n' --as boxes" 'stdin:1: the height -2 is negative'
refuses "wall 'x,y,r\n3,4,\n' --as circles" 'lacks one of x,y,r'
refuses "wall 'x_m,y_m,r_mm\n3,4,1\n' --as circles" 'different units'

# Both slopes of this gable start at its peak, where the seam between its halves ends.
prints 'carom contact -s -w "MULTIPOLYGON(((0 0,2 0,2 2,0 0)),((4 0,2 0,2 2,4 0)))" 2,5 1' 'clear 2'
