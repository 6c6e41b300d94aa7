#!/bin/sh
# Fractions and polar points going in, and exact forms coming out. The values were worked on paper.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

prints 'carom distance 0,0 3,1 1,1/3' '0'
prints 'carom reflect 0,-3 0,1 -e 2/3' '0 2'
prints 'carom contact --circle 1/3,0 1/7 "(1/3, 2/7)" -1/-7' 'touch 0'
prints 'carom distance -w "POLYGON((0 0,1/3 0,0 1/3,0 0))" 1/6,1/6 -f side' 'on'
prints 'echo 3,1 | carom distance 0,0 1,1/3' '0'
prints 'carom distance 0,0 1,0 0,1.5e3/0.07 --symbolic' '150000/7'
prints 'carom bounce-box 0,0 1/3,1/7 -n 42/2 --box 7,3 -f x,y,hit | tail -n 1' '7 3 -'
prints 'carom bounce-box 0,0 1/3,1/7 --box 7,3 --exact --events -n 1' '21 7 3 -0.3333333333333333 -0.14285714285714285 xy'
prints 'carom bounce-box -w "POLYGON((0 0,1/3 0,1/3 1,0 1,0 0))" 1/9,1/3 1/9,1/3 --events -n 1 -f t,x,bounces --symbolic' '2 1/3 2'

refuses 'carom distance 0,0 1,0 1/0,1' 'divides by zero'
for word in two 0x10 1..5; do
    refuses "carom distance 0,0 1,0 '1,$word'" 'or a fraction such as 2/3'
done
refuses 'carom distance 0,0 1,0 1,1e300/1e-300' 'too large'
refuses 'carom bounce-box 1,1 1,1 -n 5/3' 'whole number'
outcome 'printf "x,y\n1,1/3\n" | carom distance 0,0 1,0' 2 'nan' "'1/3'"

prints 'carom reflect 2@-30 0,1 -f out_vy,heading_out -p 9' '1.000000000 30.000000000'
for point in 2@30 2@30deg 2@30° 4/2@-330 -2@210 2@3630; do
    prints "carom distance 0,0 1,0 $point --symbolic" '1'
done
prints 'carom distance 0,0 1,1 7@45 -f side' 'on'
prints 'carom distance 0,0 1,0 1@0.5rad -p 15' '0.479425538604203'
prints 'carom distance 0,0 1,0 1@1e22rad -s -p 15' '-0.852200849767189'
prints 'carom bounce-box 5,5 --velocity 2@90 --gravity 1@180 --exact --at 2' '2 3 9 -2 2 -'
refuses 'carom distance 0,0 1,0 5@north' '30 in degrees'
refuses 'carom contact 0,0 1,0 1,1 5@30' 'where one number is expected'
refuses 'carom distance 0,0 1,0 1@1e31rad' 'whole turns'

prints 'carom distance 400,320 240,80 480,80 --symbolic' '720*sqrt(13)/13'
prints 'carom contact 400,320 240,80 480,80 201 -1,0 --symbolic' 'overlap -201+720*sqrt(13)/13 5/13 -12/13'
prints 'carom distance --circle 0,0 2 1,1 --symbolic -f distance,nearest_x,part' '2-sqrt(2) sqrt(2) 1'
prints 'carom distance -s 1,1 0,0 0,1 --symbolic --format csv' 'signed_distance\n-sqrt(2)/2'
prints 'carom reflect 1,-1 0,1 --symbolic -j -f speed_in,angle_in,heading_out' '{"speed_in":"sqrt(2)","angle_in":"45","heading_out":"45"}'
prints 'printf "x;y\n0,5;0,5\n" | carom distance --to 0,0 --symbolic -a' 'x;y;distance\n0,5;0,5;sqrt(2)/2'
# The square of the last prime below a million comes out, and so does a greater one that is all that is left.
prints 'carom distance --to 0,0 999983,1999966 --symbolic' '999983*sqrt(5)'
prints 'carom distance --to 0,0 1000000007,1000000007 --symbolic' '1000000007*sqrt(2)'

# What was rounded on the way says so.
prints 'carom reflect 2@-30 0,1 --symbolic -p 3' '~1.732 1'
prints 'carom reflect 3,-4 0,1 --symbolic -j -f angle_in -p 2' '{"angle_in":"~36.87"}'
prints 'carom reflect 1,0 --wall-angle 30 --symbolic -p 3' '~0.500 ~0.866'
prints 'carom distance -w "LINESTRING(0 0,1 1,3 1)" 2,2 --symbolic -f along -p 3' '~2.414'
prints 'carom bounce-box 5,1 0,0 --exact --gravity 0,-1 --events -n 1 -f t,x --symbolic -p 3' '~1.414 5'
prints 'carom bounce-box 5,2 0,0 --exact --gravity 0,-1 -e 2/3 --events -n 2 -f t,vy --symbolic' '2 4/3\n14/3 8/9'
prints 'carom bounce-box 1,0 4,0 --gravity 0,-10 --friction 0.5 --at 1 -f t,x --symbolic' '1 ~2.6'
refuses 'carom distance 0,0 1,0 1,1 --symbolic --svg' 'does not apply to a picture'
prints 'carom bounce-box -w "LINESTRING(0 0,9 0)" 5,5 1e-15,0 --gravity 0,-10 --events -n 2 -f vx,heading --symbolic' \
    '1/1000000000000000 ~90\n~0 ~90'

# A ball at a polar point can just touch. Along the line of centres, 2√3 is shared as 1/4 and 3/4.
for angle in 10 30 45 60 77; do
    prints "carom contact --circle 2@$angle 1 0,0 1 -f state" 'touch'
done
prints 'carom contact --circle 2@30 1 0,0 1 4,0 --wall-mass 1 -e 1/2 -p 3' 'touch 0.000 1.750 -1.299 2.250 1.299'
prints 'carom contact --circle 2.00000000000001@30 1 0,0 1 -f state' 'clear'

# The angle of a wall is read as a polar one is.
prints 'carom reflect 5@-60 --wall-angle 30° -f angle_in,out_vx' '0 -2.5'
prints 'carom reflect 1,0 --wall-angle 0.5rad -p 6' '0.540302 0.841471'
outcome "printf 'x,y\n1/3,2\n' | carom distance 0,0 1,1" 2 'nan' 'it could be a date'
