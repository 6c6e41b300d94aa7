#!/bin/sh
# The reference results of the interface, which every release must give byte for byte.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

prints 'carom distance 400,320 240,80 480,80' '199.6920706410825'
prints 'carom distance --signed 240,80 400,320 480,80 -p 0' '-200'
prints 'carom distance 0,0 2.1,1.2 0.7,0.4' '0'
prints 'carom contact 400,320 240,80 480,80 50' 'clear 149.6920706410825'
prints 'carom contact 400,320 240,80 480,80 201 -1,0' \
    'overlap -1.307929358917516 0.38461538461538464 -0.9230769230769231'
prints 'carom reflect 2,-3 1,0' '-2 -3'
prints 'carom reflect 2,-3 0,1 --json -f out_vx,out_vy' '{"out_vx":2,"out_vy":3}'
prints 'carom bounce-box 2,3 1.5,1 --steps 8' '1 3.5 4 1.5 1 -
2 5 5 1.5 1 -
3 6.5 6 1.5 1 -
4 8 7 1.5 1 -
5 9.5 8 1.5 1 -
6 10 9 -1.5 1 x
7 8.5 10 -1.5 1 -
8 7 10 -1.5 -1 y'
prints 'carom bounce-box 2,3 1.5,1 --exact --at 1000000000000001' '1000000000000001 3.5 4 1.5 1 -'
prints "printf 'id,x,y\na,3,4\nb,1,-0.3\n' | carom distance 0,0.1 1,0.1 --append" 'id,x,y,distance
a,3,4,3.9
b,1,-0.3,0.4'
