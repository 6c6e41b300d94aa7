#!/bin/sh
# Three dimensions: how a query comes to be 3D, each shape, rows, and what is refused.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# Points and lines. 3, 4, 12, 13 and 1, 2, 2, 3 are Pythagorean.
prints 'carom distance --to 0,0,0 3,4,12' 13
prints "carom distance --to '(1, 1, 1)' '[2, 3, 3]'" 3
prints 'carom distance --3d --to 1 1 1 2 3 3' 3
prints 'carom distance 0,0,0 1,1,1 1,2,3 --symbolic' 'sqrt(2)'
prints 'carom distance 0,0,0 1,1,1 1,2,3 -f t,along --symbolic' '2 2*sqrt(3)'
prints 'carom distance 0,0,0 2.1,1.2,0.3 0.7,0.4,0.1' 0
prints 'carom distance --segment 0,0,0 10,0,0 13,4,12 -f distance,nearest_x,nearest_z' '13 10 0'
prints 'carom distance --ray 0,0,0 1,0,0 -3,4,12 --json' \
    '{"distance":13,"nearest_x":0,"nearest_y":0,"nearest_z":0,"t":0,"along":0}'

# Planes. At 1,2,7 the left-hand side of 2x - y + 2z = 5 is 9 too great, and the normal is 3 long.
prints 'carom distance 2x-y+2z=5 1,2,7 --json' \
    '{"distance":3,"signed_distance":3,"side":"front","nearest_x":-1,"nearest_y":3,"nearest_z":5}'
prints 'carom distance -s -z=0 1,2,7 -f signed_distance,side' '-7 back'
prints 'carom distance x+y+z=0.3 0.1,0.1,0.1 -f distance,side' '0 on'
prints 'carom distance 3x+4y=0 3,4,100' 5
prints 'carom distance -s --plane 0,0,1 5,0,1 0,5,1 9,9,4' 3
prints 'carom distance -s --plane 0,0,1 0,5,1 5,0,1 9,9,4' -3
prints 'carom distance -s --to 0,0,1 --normal 0,0,-2 9,9,4' -3
prints 'carom distance -s --to 1,1 --normal 0,2 4,3 -f signed_distance,along' '2 3'
prints 'carom distance -s --sphere 0,0,0 5 1,2,2 -f signed_distance,side' '-2 inside'

prints 'carom distance -s --sphere 0,0,0 0 1,2,2 -f signed_distance,side' '3 none'
prints "carom distance --plane 0,0,0 '1,sqrt(2),0' 1,1,0 1,2,3" 3

# Reflections. Friction takes 0.5 × 2 × 1 from a tangential speed of 5.
prints 'carom reflect 1,-1,2 0,1,0' '1 1 2'
prints 'carom reflect 3,-1,4 y=0 --friction 0.5' '2.4 1 3.2'
prints 'carom reflect 1,-1,1 0,1,0 --friction 0.5 --symbolic -f out_vx' '1-sqrt(2)/2'
prints 'carom reflect 1,1,-1 --plane z=0 --wall-velocity 0,0,1' '1 1 3'
prints 'carom reflect 0,0,3 0,0,1 --wall-mass 2' '0 0 -1 0 0 2'
prints 'carom reflect 3,-5,4 0,1,0 -f angle_in,speed_out,impulse --symbolic' '45 5*sqrt(2) 10'
prints 'carom reflect --point 3,0,-3 --to 0,2,0 --normal -3,2,3' '-3 4 3'
prints 'carom reflect --point 1,2,3 0,0,0 1,1,1' '3 2 1'
prints 'carom reflect --point 3,8 --to 1,2 --normal 1,3' '-1 -4'

# Contacts, sweeps and two balls.
prints 'carom contact z=0 1,2,0.4 0.5 1,1,-2' 'overlap -0.1 1 1 2'
prints 'carom contact -s z=0 1,2,-3 0.5 -f gap,out_z' '-3.5 0.5'
prints 'carom contact --sphere 0,0,0 1.5 0,0,5 0.5 0,0,-2 --sweep 9' 'hit 1.5 0 0 2 0 0 2'
prints 'carom contact --sphere 0,0,0 5 0,0,0 2 1,2,2 --sweep 9' 'hit 1 1 2 2 -1 -2 -2'
prints 'carom contact --sphere 1,2,2 2 0,0,0 1 3,0,0 --wall-mass 1 --symbolic' \
    'touch 0 8/3 -2/3 -2/3 1/3 2/3 2/3'
prints 'carom contact 0,0,0 0,0,1 -9,3,7 5 1,0,0 --sweep 9 -f time,normal_x,normal_y' '5 -0.8 0.6'
prints 'carom contact 0,0,0 0,0,1 -9,5,7 5 1,0,0 --sweep 99 -f state' miss
prints 'carom contact --sphere 0,0,0 1 0,0,0.5 2 -f out_z' nan

# Command lines that are 2D stay so.
prints 'carom contact --to 0,0 3,4,12' 'overlap -7'
prints 'carom contact 0 0 1 0 3,4,12' 'overlap -8'
prints 'carom contact 3,4,12 --circle 0,0,1' 'overlap -8'
prints 'carom distance 0,0,1,0,3,4' 4
prints 'carom contact --line x=0 1,2,3' 'overlap -2'

# Rows.
prints "printf 'x,y,z\n1,2,7\n' | carom distance --plane z=0" 7
prints "printf '1 2 7\n' | carom distance z=0" 7
prints "printf '(1, 2, 7)\n' | carom distance z=0" 7
prints "printf 'h,e,n\n7,1,2\n' | carom distance z=0 -c e,n,h" 7
prints "printf 'x,y,z,h\n1,2,7,9\n' | carom distance z=0 -c z=h" 9
prints "printf 'h,x,y\n7,1,2\n' | carom distance z=0 -c z=h" 7
prints "echo '{\"z\":7,\"y\":2,\"x\":1}' | carom distance z=0" 7
prints "printf 'id,wkt\na,POINT Z (1 2 7)\n' | carom distance z=0" 7
prints "printf 'x,y,z\n3,4,12\n' | carom distance 0,0,0 0,0,1 -a" 'x,y,z,distance\n3,4,12,5'
prints "printf 'x1,y1,z1,x2,y2,z2,x,y,z\n0,0,0,0,0,1,3,4,12\n' | carom distance --3d" 5
prints "printf 'x1,y1,z1,x2,y2,z2\n1,1,1,4,5,13\n' | carom distance --pairs --3d" 13
prints "printf 'x,y,z\n0,0,0\n1,2,2\n4,6,14\n' | carom distance --from-previous --3d -f along" '0\n3\n16'
prints "printf 'x,y,z\n1,2,7\n' | carom reflect z=0" '1 2 -7'
prints "printf 'x,y,z,r\n0,0,1,2\n0,0,3,2\n' | carom contact z=0 --filter" 'x,y,z,r\n0,0,1,2'
outcome "printf 'x,y,z\n3,4,12\n' | carom distance --to 0,0" 0 5 --3d
outcome "printf 'x,y,z\n1,2\n1,2,7\n' | carom distance z=0" 2 'nan\n7' 'stdin:2: column z'
outcome "printf 'id,wkt\na,POINT(1 2)\n' | carom distance z=0" 2 nan 'has no Z'
outcome "printf '1,1,1,0,0,0\n1,1,1,0,0,1\n' | carom reflect --3d" 2 'nan nan nan\n1 1 -1' 'N is 0,0,0'
refuses "printf 'x,y\n1,2\n' | carom distance z=0" 'no match for P (x,y,z)'

# The working.
says() {
    holds "carom $1 --explain | grep -qF -- '$2'"
}
says 'distance 2x-y+2z=5 1,2,7' '√(2² + (-1)² + 2²)'
says 'distance --plane 0,0,1 5,0,1 0,5,1 9,9,4' 'AB × AC = (0, 0, 25)'
says 'distance 0,0,0 1,1,1 1,2,3' '√((-1)² + 0² + 1²) = √2'
says 'reflect 3,-1,4 y=0 --friction 0.5' '(1 - 1 / 5) × (3, 0, 4)'
says 'reflect --point 1,2,7 z=0' '= (1, 2, -7)'
says 'contact --sphere 0,0,0 1.5 0,0,5 0.5 0,0,-2 --sweep 9' '4 t² - 20 t + 21 = 0'
says 'contact z=0 0,0,5 1 1,0,-2 --sweep 9' '(5 - 1) / 2 = 2'

# The box.
prints 'carom bounce-box 8,3,1 1.5,1,-1 --exact --at 3' '3 7.5 6 2 -1.5 1 1 -'
prints 'carom bounce-box 8,3,1 1.5,1,-1 -n 2' '1 9.5 4 0 1.5 1 -1 -\n2 10 5 0 -1.5 1 1 xz'
prints 'carom bounce-box 0,0,0 1,2,2 --box 2,4,4 --origin -1,-2,-2 --exact --events -n 1 -f t,hit,bounces,speed,path' '1 xyz 3 3 3'
prints 'carom bounce-box 1,1,3 1,1,0 --gravity 0,0,-10 --exact --events -n 1 -f in_vz,speed_in,peak --symbolic' '-2*sqrt(15) sqrt(62) 3'
prints 'carom bounce-box 0,0,0 18,24,40 --box 999,999,999 --gravity 0,0,-10 --exact --at 8 -f peak,path,energy -p 3' '80.000 298.875 1250.000'
prints 'carom bounce-box 1,1,6 1,2,2 --deceleration 0.5 --events -f x,y,z,hit' '3 5 10 z\n4 7 8 stop'
prints "printf 'x,y,z,vx,vy,vz\n1,2,3,1,1,1\n' | carom bounce-box --3d -n 1" '1 2 3 4 1 1 1 - 1'
says 'bounce-box 1,1,5 1,0,0 --gravity 0,0,-10 --exact --events -n 1' 'z = 5 - 5 t²'
says 'bounce-box 1,0,5 1,0,2 --gravity 0,-10,0 --exact --events -n 1' 't = 5 / 2 = 2.5'
says 'bounce-box 8,3,1 1.5,1,-1 -n 1' 'pos=(9.50, 4.00, 0.00) vel=(+1.5,+1.0,-1.0)'
refuses 'carom bounce-box 1,1,11 1,1,1' 'z is 11'
refuses 'carom bounce-box 2,2,1 1,1,1 --box 9,9,2 -r 1' '2 deep'
refuses 'carom bounce-box 1,1,1 1,1,1 -f heading' 'only in 2D'
refuses 'carom bounce-box 1,1,1 1,1,1 --friction 0.5' '2D only'

# Mistakes.
refuses 'carom reflect 5@30,60 0,0,1' 'such a point is 2D'
refuses "carom distance --plane 0,0,0 '1,sqrt(2),1' '2,sqrt(8),2' 1,2,3" 'are collinear'
refuses "carom distance --plane 0,0,0 1,pi,1 7,7pi,7 1,2,3" 'are collinear'
refuses 'carom contact z=0 0,0,1 1,0,-1' 'mixes part of a point'
refuses 'carom contact 0,0 1,0 0,1 1,-1' 'mixes part of a point'
refuses 'carom distance --circle 0,0,0 5 3,4,12' 'give --sphere'
refuses 'carom reflect 1 2 3 0 1 0' 'add --3d'
refuses "carom distance '(x-1)/2=(y-2)/3=z/4' 1,2,3" 'two of its points'
refuses 'carom distance --to 0,0 3,4,12' '--to has no z'
refuses 'carom distance --to 0,0,0 3,4' "'3,4' has 2 numbers, but the query is 3D"
refuses 'carom distance 0,0 1,0 3,4,12' "'3,4,12' has 3 numbers, but the query is 2D"
refuses 'carom distance --to 0,0,0 --point 3,4' '--point has no z, but --to is 3D'
refuses 'carom distance --plane 0,0,0 1,1,1 2,2,2 1,2,3' '--plane: A, B and C are collinear'
refuses 'carom distance --plane 0,0,0 1,1,1' 'needs 9 numbers'
refuses 'carom distance --to 0,0,0 --normal 0,0,0 1,2,3' '--normal is zero'
refuses 'carom distance --normal 0,0,1 1,2,3' 'add --to Q'
refuses 'carom reflect --to 0,0 --point 1,2' 'add --normal N'
refuses 'carom reflect 1,2,3 0,0,0' 'N is 0,0,0'
refuses 'carom reflect 1,2,3 --line 0,0,0 1,1,1' 'no unique normal'
refuses 'carom distance 1,1,1 1,1,1 1,2,3' 'both 1,1,1'
refuses 'carom distance z-z=1 1,2,3' 'not a plane'
refuses 'carom distance --line y=x 1,2,3' 'in 3D an equation is a plane'
refuses 'carom distance --sphere 0,0,0 -1 1,2,3' negative
refuses 'carom distance -s 0,0,0 1,1,1 1,2,3' 'a line has no sides'
refuses 'carom distance 0,0,0 1,1,1 1,2,3 -f side' 'to a plane or a sphere'
refuses 'carom distance z=0 1,2,3 -f bearing' 'only in 2D'
refuses 'carom distance y=0 1,2 -f nearest_z' 'only in 3D'
for words in "-w 'POINT(0 0)'" '--circle 0,0 1' '--to 0,0,0 --to 1,1,1' 'z=0 --sphere 0,0,0 1' \
    'z=0 z=1' '--to 0,0,0 --earth' '--to 0,0,0 --nearest 1' 'z=0 --svg' 'z=0 --format plot'; do
    refuses "carom distance $words 1,2,3" '2D only'
done
refuses 'carom explore 0,0,0 1,1,1' '2D only'
