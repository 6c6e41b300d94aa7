#!/bin/sh
# A ball that slows down along its path. Each expected value comes from v² = u² - 2 A d.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

putt() { carom bounce-box --deceleration "$@"; }
room="-w 'POLYGON((0 0,10 0,10 10,0 10,0 0))'"

prints 'putt 0.5 1,1 4,0 --at 9 -f x,speed' '3 0'
prints 'putt 1 2,1 5,0 -n 6 -f t,x,vx,hit,path' \
    '1 6.5 4 - 4.5\n2 10 -3 x 8\n3 7.5 -2 - 10.5\n4 6 -1 - 12\n5 5.5 0 stop 12.5\n6 5.5 0 - 12.5'
prints "putt 1 2,1 5,0 $room --events -f t,x,vx,in_vx,hit,segment" '2 10 -3 3 wall 2\n5 5.5 0 0 stop nan'
prints 'putt 1 0,0 3,4 --at 1/3 -f x,y,vx,vy --symbolic' '29/30 58/45 14/5 56/15'
prints 'putt 1 0,0 1,1 --events -f t,x,path -p 12' '1.414213562373 0.707106781187 1.000000000000'

# It leaves the wall at 1.5, and so rolls 1.125 more.
for walls in '' "$room"; do
    prints "putt 1 2,1 5,0 -e 0.5 $walls --events -f t,x,vx,in_vx" '2 10 -1.5 3\n3.5 8.875 0 0'
    prints "putt 1 2,1 5,0 -e 0.5 $walls --at 2 -f vx,in_vx,bounces" '-1.5 3 1'
    prints "putt 1 2,1 5,0 -e 0.5 $walls --dt 3 -n 3 -f x,bounces,path" '9 1 9\n8.875 1 9.125\n8.875 1 9.125'
    prints "putt 1 2,1 5,0 -e 0 $walls --events -f t,x,bounces" '2 10 1\n2 10 1'
    # To stop against a wall is not to bounce.
    prints "putt 1 2,1 4,0 $walls --events -f t,x,hit,bounces" '4 10 stop 0'
    prints "putt 1 2,1 4,0 -e 0.5 $walls --at 9 -f x,hit,bounces" '10 - 0'
    prints "putt 1 2,1 0,0 $walls --events" '0 2 1 0 0 stop'
done

# At 45 degrees with E = 0.5, a bounce leaves 5/8 of the speed squared: 5/8 (32 - 2√2).
prints 'putt 1 1,1 4,-4 -e 0.5 --box 100,100 --events -f speed,path -p 9 | tail -n 1' '0.000000000 10.530330086'

# A path of 5e17 + 2e9 + 2 is 2 more than a whole number of round trips.
prints 'putt 1 1,1 1000000002,0 --at 1e10 -f x,bounces' '3 50000000200000000'

# Half a turn round the inside of a circle is π long.
prints 'putt 1/pi --circle 0,0 1 0,-1 sqrt\(2\),0 --events -f y,hit -p 6' '1.000000 stop'

holds 'putt 1 2,1 5,0 --events --explain | grep -q "0.5 t² - 5 t + 8 = 0"'
holds 'putt 0.1 --circle 0,0 1 0,-1 1,0 --at 20 --svg | grep -q "from t = 0 to 20<"'

prints 'putt 0 8,3 1.5,1 --at 3' '3 7.5 6 -1.5 1 -'
refuses 'putt 1 1,1 1,0 --gravity 0,-1' 'do not go together'
refuses 'putt 1 1,1 1,0 --friction 1' 'do not go together'
refuses 'putt -1 1,1 1,0' 'negative'
