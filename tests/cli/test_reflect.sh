#!/bin/sh
# carom reflect.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

for normal in 0,1 0,-1 0,0.001 0,1e300; do
    prints "carom reflect 2,-3 $normal" '2 3'
done
prints 'carom reflect -25,0 3,4' '-7 24'
prints 'carom reflect -7,24 3,4' '-25 0'
prints 'carom reflect 0.4,-0.3 3,4' '0.4 -0.3'
prints 'carom reflect 0,0 3,4' '0 0'
prints 'carom reflect -25,0 --line 1,1 5,-2' '-7 24'
refuses 'carom reflect 2,-3 0,0' 'no direction'
refuses 'carom reflect 2,-3 --line 1,1 1,1' 'no direction'

prints 'carom reflect 2,-3 --wall-angle 0' '2 3'
prints 'carom reflect 2,-3 --wall-angle 45' '-3 2'
prints 'carom reflect 2,-3 --wall-angle 90' '-2 -3'
prints 'carom reflect 2,-3 --wall-angle -45' '3 -2'
prints 'carom reflect 2,-3 --wall-angle 36000000000000000000135' '3 -2'
prints 'carom reflect 2,0 --wall-angle 30 -p 14' '1.00000000000000 1.73205080756888'

prints 'carom reflect 3,-4 0,1 -e 0 -f speed_in,speed_out,angle_out' '5 3 90'
prints 'carom reflect 1,-1 0,1 -j' '{"out_vx":1,"out_vy":1,"speed_in":1.4142135623730951,'\
'"speed_out":1.4142135623730951,"angle_in":45,"angle_out":45,"heading_out":45,"impulse":2,"energy_lost":0}'
prints 'carom reflect 0,-1 0,1 -f angle_in' '0'
prints 'carom reflect 3,-4 0,1 -f angle_in -p 10' '36.8698976458'
prints 'carom reflect 0,0 0,1 -f angle_in' 'nan'

prints 'carom reflect 2,-3 0,1 -e 0.1' '2 0.3'
prints 'carom reflect 2,-3 0,1 -e 2' '2 6'
prints 'carom reflect 2,-3 0,5 --friction 0.1' '1.4 3'
prints 'carom reflect -2,-3 0,-5 --friction 0.1' '-1.4 3'
prints 'carom reflect 2,-3 0,1 --friction 10' '0 3'
prints 'carom reflect 2,-3 0,1 --wall-velocity 7,1' '2 5'
prints 'carom reflect 2,-3 0,1 --wall-velocity 7,0 --friction 10' '7 3'
prints 'carom reflect 0,-3 0,1 --wall-velocity 0,1 -f speed_in,speed_out' '3 5'
refuses 'carom reflect 2,-3 0,1 -e -1' 'negative'
refuses 'carom reflect 2,-3 0,1 --friction -1' 'negative'

prints "printf 'nx,ny,vx,vy\n1,0,2,-3\n' | carom reflect" '-2 -3'
outcome "printf '0,0\n0,1\n' | carom reflect --velocity 2,-3" 2 'nan nan\n2 3' 'no direction'

# Mirror images. The foot of 3,8 on x + 3y = 7 is 1,2, and y = x swaps the coordinates.
prints 'carom reflect --point 3,8 1,2 7,0' '-1 -4'
prints 'carom reflect --point 1,2 x+3y=7' '1 2'
prints 'carom reflect --point 0,0 y=2x+1 --symbolic' '-4/5 2/5'
prints 'carom reflect --point 3,8 y=x --json' '{"image_x":8,"image_y":3}'
prints 'printf "0 0 1 1\n0 0 1 0\n" | carom reflect --point 3,8' '8 3\n3 -8'
prints 'printf "id,x,y\na,3,8\n" | carom reflect y=x -a' 'id,x,y,image_x,image_y\na,3,8,8,3'
prints 'printf "e,n\n3,8\n" | carom reflect y=1 -c x=e,y=n -f image_y' -6
prints 'printf "3,8\n" | carom reflect y=1 -c x=1,y=2' '3 -6'
prints 'echo "{\"y\":8,\"x\":3}" | carom reflect y=1' '3 -6'
prints 'printf "name,wkt\na,POINT(3 8)\n" | carom reflect y=1 -c p=wkt' '3 -6'
feature='{"type":"Feature","properties":{},"geometry":{"type":"Point","coordinates":[3,8]}}'
outcome "echo '$feature' | carom reflect y=1" 0 '3 -6' 'taken as flat'
# Rows with a velocity, or with no names, are velocities.
prints 'printf "x,y,vx,vy\n3,8,1,2\n" | carom reflect y=1' '1 -2'
prints 'printf "3,8\n" | carom reflect y=1' '3 -8'
prints 'printf "x,y\n3,8\n" | carom reflect y=1 -c x,y' '3 -8'
refuses 'printf "x,y\n3,8\n" | carom reflect --normal 0,1' 'no match for V'
refuses 'printf "x,y\n3,8\n" | carom reflect y=1 -f out_vx' 'applies only with V'
refuses 'carom reflect 1,2 y=1 -f image_x' 'applies only with P'
refuses 'carom reflect --point 3,8 --normal 0,1' 'does not say where the mirror is'
refuses 'carom reflect --point 3,8 y=1 --velocity 1,1' 'a point or a velocity'
refuses 'carom reflect --point 3,8 y=1 -e 0.5' 'needs a velocity'
refuses 'carom reflect --point 3,8 1,1 1,1' 'has no direction'
