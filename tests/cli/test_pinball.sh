#!/bin/sh
# Gravity, friction and round walls in arenas. Each expected value comes from a closed form.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

slope() { carom bounce-box -w 'LINESTRING(-4 3,400 -300)' --gravity 0,-10 "$@"; }
groove() { carom bounce-box -w 'LINESTRING(-4 3,0 0,4 3)' --gravity 0,-10 "$@"; }
# The centre keeps to the unit circle, on a dome or in a loop.
dome() { carom bounce-box --circle 0,0 0.75 -r 0.25 --gravity 0,-1 "$@"; }
loop() { carom bounce-box --circle 0,0 1.25 -r 0.25 "$@"; }

# Hop n down an incline is 8nh sin(a), here 4.8n.
prints 'slope 0,1 0,0 --events -n 3 -f t,x,y -p 6' \
    '0.447214 0.000000 0.000000\n1.341641 3.840000 -2.880000\n2.236068 11.520000 -8.640000'
prints 'slope 0,1 0,0 --events -n 12 -f x,y -p 8 | tail -n 1' '253.44000000 -190.08000000'
prints 'slope 0,1 0,0 -e 0.5 --friction 0.2 --at 3 -f x,y,vx,vy' '15.488 -11.616 10.56 -7.92'

# Dying bounces last 2u / (g (1 - E)), and 30 of them are within 1e-9 of the first.
prints 'slope 0,5 0,0 -e 0.5 --events -n 99 -f hit | uniq -c | xargs' '30 wall 1 rest 1 leave'
prints 'slope 0,5 0,0 -e 0.5 --events -n 99 -f t,x,hit,bounces,part | grep rest' '3 19.2 rest nan 1'
prints 'slope 0,5 0,0 -e 0 --events -n 2 -f t,vx,vy,hit' '1 4.8 -3.6 wall\n1 4.8 -3.6 rest'

# A slide starts with no event, and friction holds on a slope of up to MU.
prints 'slope 0,0 0,0 -n 2 -f x,y,hit' '2.4 -1.8 -\n9.6 -7.2 -'
prints 'slope 0,0 0,0 --friction 0.75 --events -f t,x,hit,segment' '0 0 stop 1'
prints 'slope 0,0 0,0 --friction 0.74 --at 10 -f x,y' '3.2 -2.4'
prints 'slope 0,0 -4,3 --friction 0.5 --dt 0.5 -n 3 -f x,speed' '-1 0\n-0.8 1\n-0.2 2'
prints 'carom bounce-box 1,0 4,0 --gravity 0,-10 --friction 0.5 --events -f t,x,hit' '0.8 2.6 stop'
prints 'carom bounce-box 1,0 4,0 --gravity 0,-10 --friction 0.5 -n 2 -f x,heading,hit' '2.6 nan stop\n2.6 nan -'
prints 'carom bounce-box 8,3 1.5,1 --friction 0 --at 3' '3 7.5 6 -1.5 1 -'

# Running up the left side, it meets the slope first and the side second, exact or rounded.
prints 'carom bounce-box -w "POLYGON((0 8,0 0,8 0,0 8))" 0.5,4.5 0,1 -r 0.5 --events -n 6 -f segment | xargs' \
    '3 2 3 2 3 2'

# Over an end and into a corner; a flat joint is no event, whoever owns it.
prints 'carom bounce-box -w "LINESTRING(0 0,1 0,2 0) LINESTRING(1.5 0,3 0)" 0,1 6,0 -r 1 --gravity 0,-1 --events -f t,x,hit,part' \
    '0.5 3 leave 2'
prints 'carom bounce-box 9,0 1,0 --gravity 0,-1 --friction 1e-30 -e 0.5 --events -n 2 -f t,vx,hit' '1 -0.5 x\n21 0.25 x'
prints 'groove 1,3 0,0 -r 0.4 -e 0.5 --at 1000 -f x,y,speed' '0 0.5 0'
prints 'groove 1,3 0,0 -e 0.5 --events -n 9999 -f x,y,hit | tail -n 2' '0 0 rest\n0 0 stop'

for rise in 5 2 0.1; do
    prints "carom bounce-box -w 'LINESTRING(-10 $rise,0 0,10 $rise)' 3,6 0,0 --gravity 0,-10 -e 0.5 --at 1e9 -f x,y,speed -p 9" \
        '0.000000000 0.000000000 0.000000000'
done

# In a right angle each side has its own series: 3 sqrt(0.2), and 19 sqrt(5/6).
prints 'carom bounce-box -w "LINESTRING(-1 1,0 0,1 1)" 0,1 0,0 -e 0.5 --gravity 0,-10 --events -n 99 -f t,hit -p 9 | tail -n 2' \
    '1.341640786 rest\n1.341640786 stop'
prints 'carom bounce-box -w "LINESTRING(-4 3,0 0,3 4)" -2,1.5 0,0 -e 0.9 --gravity 0,-10 --events -n 999 -f t,hit -p 9 | tail -n 1' \
    '17.344547654 stop'
prints 'carom bounce-box --circle -1,0 1 --circle 1,0 1 0,2 0,0 --gravity 0,-1 --at 4 -f y,energy -p 5' '2.00000 2.00000'

# From the top of a ramp, the lip of a half pipe, and a peak.
prints 'carom bounce-box -w "LINESTRING(0 0,0 3,4 0)" 0,3 0,0 --gravity 0,-6 --events -f x,speed,hit' '4 6 leave'
prints 'carom bounce-box -w "CIRCULARSTRING(1 0,0 -1,-1 0)" -1,0 0,0 --gravity 0,-1 --at 1.8540746773013719 -f y -p 9' '-1.000000000'
prints 'carom bounce-box -w "LINESTRING(-4 0,0 3,4 0)" 0,3 0,0 --gravity 0,-6 --events -f t,hit' '0 stop'

# A dome is left at cos = (2 + W) / 3, and the roof of a loop at sin = (W - 2) / 3.
prints 'dome 0,1 0.5,0 --events -f y,hit' '0.75 leave'
prints 'dome 0,1 0.5,0 --friction 0.2 --events -f t,x,y,hit -p 5' '1.42783 0.72226 0.69162 leave'
prints 'dome 0,1 0,0 --events -f t,hit' '0 stop'
prints 'loop 0,-1 2,0 --gravity 0,-1 --events -n 1 -f y,hit -p 9' '0.666666667 leave'
prints 'loop 0,-1 2.2361,0 --gravity 0,-1 --events --header -f t,hit' 't hit'

# A bowl is a pendulum. From level with the pivot, its period is 4 K(1/2).
prints 'loop 1,0 0,0 --gravity 0,-1 --at 1.8540746773013719 -f x,y,vx -p 9' '0.000000000 -1.000000000 -1.414213562'
prints 'loop 1,0 0,0 --gravity 0,-1 --at 7416300.563280165 -f x,y -p 5' '0.00000 -1.00000'
prints 'loop 1,0 0,0 --gravity 0,-1 --events --header -f t,hit' 't hit'
holds 'loop 1,0 0,0 --gravity 0,-1 --events --plot | grep -q "to [1-9]"'
refuses 'loop 1,0 0,0 --gravity 0,-1 --at 1e12' 'more than 100 million times'

# Slight friction ends the swinging only after some 300,000 turns, at the bottom.
prints 'loop 0.6,-0.8 0,0 --gravity 0,-1 --friction 1e-6 --events -f y,hit -p 6' '-1.000000 stop'

# With no gravity a bend alone presses: v = v0 / (1 + MU v0 t), and the way is log(1 + MU v0 t) / MU.
prints 'loop 1,0 0,2 --friction 0.5 --at 3 -f x,y,speed -p 9' '-0.932687077 0.360686591 0.500000000'
prints 'loop 0,0 1,0 -e 0 --events -f t,x,hit' '1 1 wall\n1 1 stop'

# The same for a slot that the ball just fits, with a round bottom that it fits too.
slot='COMPOUNDCURVE((-1 9,-1 0),CIRCULARSTRING(-1 0,0 -1,1 0),(1 0,1 9))'
prints "carom bounce-box -w '$slot' 0,5 0,0 -r 1 --gravity 0,-10 -e 0.5 --events -n 999 -f t,y,hit -p 4 | sed -n '2p;\$p'" \
    '2.0000 0.0000 wall\n3.0000 0.0000 stop'
prints 'carom bounce-box --circle -2,0 1 --circle 2,0 1 0,5 0,0 -r 1 --gravity 0,-10 -n 2 -f y,hit' '0 -\n-15 -'
refuses 'carom bounce-box --circle 0,0 1 0,0 1,0 -r 1 --at 1' 'wedged'

# A round table keeps the angle of incidence, and so the moment of the velocity.
prints "loop 0.3,0.1 1,2 --events -n 20000 -f x,y,vx,vy | awk '{ printf \"%.9f\\n\", \$1 * \$4 - \$2 * \$3 }' | uniq" '0.500000000'

# The mean free path is pi A / P: here 5.2263, so 191,339 bounces by t = 1e6.
prints "carom bounce-box --box 10,10 --circle 5,5 2 1,2 0.6,0.8 --at 1e6 -f bounces | awk '{ printf \"%.2f\\n\", \$1 / 191339 }'" '1.00'

# A tilted box under tilted gravity is the plain box, turned.
turned_back() {
    carom bounce-box -w 'POLYGON((0 0,8 6,2 14,-6 8,0 0))' 1.2,3.4 -0.4,7.2 --gravity 6.8,-7.4 -r 0.5 -n 30 -f x,y "$@" |
        awk '{ printf "%.7f %.7f\n", 0.8 * $1 + 0.6 * $2, 0.8 * $2 - 0.6 * $1 }'
}
# in_plain_box E: the same run, an axis at a time, from the quadratic formula.
in_plain_box() {
    awk -v e="$1" '
        function time_to(side, way, p, v, g, square, t) {
            square = v * v + 2 * g * (side - p)
            t = square > 0 ? (way * sqrt(square) - v) / g : 0
            return t > 1e-12 ? t : 1e9
        }
        function position(p, v, g, t, low, high, step) {
            for (;;) {
                if (v * v < 1e-14 && p == (g < 0 ? 0.5 : 9.5)) return p
                low = time_to(0.5, -1, p, v, g)
                high = time_to(9.5, 1, p, v, g)
                step = low < high ? low : high
                if (step >= t) return p + v * t + g * t * t / 2
                p = low < high ? 0.5 : 9.5
                v = -e * (v + g * step)
                t -= step
            }
        }
        BEGIN { for (t = 1; t <= 30; t++) printf "%.7f %.7f\n", position(3, 4, 1, t), position(2, 6, -10, t) }'
}
for e in 1 0.8 0.3 0; do
    path=$(in_plain_box $e)
    prints "carom bounce-box 3,2 4,6 --gravity 1,-10 -r 0.5 -e $e --exact -n 30 -f x,y -p 7" "$path"
    prints "turned_back -e $e" "$path"
done

# Energy over more than a million events: 3^2 / 2 + 4^2 / 2 + 9.8 * 7 = 81.1.
prints 'carom bounce-box --circle 0,0 10 --circle 1,-4 2 1,7 3,4 -r 0.1 --gravity 0,-9.8 --at 1.2e6 -f energy -p 7' '81.1000000'

# A point on a path is on top of it, and one on a room is inside, at any size.
prints 'carom bounce-box -w "LINESTRING(9 0,0 0)" 1,0 0,0 --gravity 0,-1 --at 9 -f y' '0'
prints 'carom bounce-box -w "LINESTRING(9 0,0 0)" 1,0 0,0 --gravity 0,1 --at 9 -f y' '0'
prints 'carom bounce-box -w "POLYGON((0 0,9 0,9 8,0 8,0 0))" 1,8 0,0 --gravity 0,-1 --events -n 1 -f t,y' '4 0'
prints 'carom bounce-box -w "LINESTRING(-1e20 0,1e20 0)" 0,5 1,0 --gravity 0,-10 -e 0.5 --at 2.25 -f x,y' '2.25 0.3125'
prints 'carom bounce-box -w "LINESTRING(0 0,9e-200 0)" 1e-200,5e-200 0,0 --gravity 0,-1e-199 --events -n 1 -f t,vy' '1 1e-199'
prints 'carom bounce-box -w "LINESTRING(5e9 5e9,5000000009 5e9)" 5e9,5000000000.5 1,0 --gravity 0,-1 --at 2.5 -f x,y' \
    '5000000002.5 5000000000.375'

prints 'carom bounce-box -w "LINESTRING(0 0,1 0)" 5,5 0.5,0 --gravity 0,-10 --at 1e13 -f x,vx' '5000000000005 0.5'

# The fields of every run.
prints 'carom bounce-box 1,2 3,4 --gravity 0,-1 --exact --at 0 -f speed,heading,energy -p 6' '5.000000 53.130102 14.500000'
prints 'carom bounce-box 5,5 -1,0 -n 1 -f heading; carom bounce-box 5,5 -1,-1 -n 1 -f heading' '180\n-135'
prints 'carom bounce-box 5,5 1e200,0 --exact --at 0 -f speed,energy' '1e+200 nan'

# A run that cannot finish says so.
refuses 'carom bounce-box -w "MULTILINESTRING((0 0,10 0),(10 0,3 7),(3 7,0 0))" 3,2 1,0.37 --at 1e12' '10 million'
prints 'carom bounce-box 3,2 100,370 --exact --gravity 1,-9.8 -e 0.999999 --at 1e15 -f x,y,speed' '10 0 0'
refuses 'carom bounce-box -w "LINESTRING(-1e300 0,1e300 0)" 0,5 1,0 --gravity 0,-10 --at 1' 'differ too much in scale'

# The balls of a few rows are shared among the threads, and stay in order.
awk 'BEGIN { print "x,y"; for (i = 0; i < 200; i++) print i / 100 ",3" }' >balls.csv
for jobs in 1 5; do groove --velocity 0,0 -e 0.5 --events -n 99 --jobs $jobs balls.csv >"jobs$jobs"; done
# A ball from x first lands when 5 t^2 = 3 - 0.75 x.
landings() { awk '$NF != ball { ball = $NF; printf "%d %.9f\n", ball, 5 * $1 * $1 }' "$1"; }
prints 'cmp jobs1 jobs5 && landings jobs5' \
    "$(awk 'BEGIN { for (i = 0; i < 200; i++) printf "%d %.9f\n", i + 1, 3 - 0.0075 * i }')"
