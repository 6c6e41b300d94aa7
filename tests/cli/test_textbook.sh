#!/bin/sh
# Twenty problems in the style of first courses in coordinate geometry and mechanics. Each is one
# command with the numbers as given, and each comment has the solution without carom.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# 1. Find the distance of (-2, 3) from the line 5x - 12y + 7 = 0.
#    |-10 - 36 + 7| / 13 = 3.
prints "carom distance '5x − 12y + 7 = 0' '(-2, 3)'" 3

# 2. Find the length of the perpendicular from the origin to x/6 + y/8 = 1.
#    It is the height of a 6, 8, 10 triangle: 48/10.
prints 'carom distance x/6+y/8=1 0,0' 4.8

# 3. Find the foot of the perpendicular from (7, 1) to y = 2x - 3.
#    x + 2y = 9 meets the line at (3, 3).
prints 'carom distance y=2x-3 7,1 -f nearest_x,nearest_y' '3 3'

# 4. How far is (4, -1) from 3(x - 1) = 2(y + 5)? Give an exact answer.
#    |9 - 8| / √13.
prints "carom distance '3(x - 1) = 2(y + 5)' 4,-1 --symbolic" 'sqrt(13)/13'

# 5. Find the distance of (√3, 5) from the line √3 x + y = 2.
#    |3 + 5 - 2| / 2 = 3.
prints "carom distance '√3x + y = 2' √3,5 -p 12" 3.000000000000

# 6. A triangle has vertices A(1, 1), B(7, 9) and C(-2, 7). Find the altitude from C.
#    Twice the area is |6·6 + 8·3| = 60, and AB = 10.
prints "carom distance '(1, 1)' '(7, 9)' '(-2, 7)'" 6

# 7. Find the image of (5, 1) in the line 2x - y + 1 = 0.
#    The line's value there is 10, so subtract 2·10/5 times (2, -1).
prints "carom reflect --point 5,1 '2x - y + 1 = 0'" '-3 5'

# 8. Does 3x + 4y = 36 touch the circle of centre (1, 2) and radius 5, and where?
#    |3 + 8 - 36| / 5 = 5, so it does, at (1, 2) + (3, 4).
prints 'carom contact 3x+4y=36 1,2 5 -f state,nearest_x,nearest_y' 'touch 4 6'

# 9. A ray of light from (0, 5) in the direction (1, -2) meets the mirror y = x - 1. Where, and in
#    which direction does it leave? 5 - 2t = t - 1 at t = 2, and the mirror swaps the components.
prints 'carom bounce-box y=x-1 0,5 1,-2 --events -n 1 -f x,y,vx,vy' '2 1 -2 1'

# 10. A 0.15 kg ball hits a wall head on at 20 m/s, with e = 0.6. Find the impulse and the energy
#     lost. 0.15·32 = 4.8, and 0.075·(400 - 144) = 19.2.
prints 'carom reflect 20,0 1,0 -e 0.6 --mass 0.15 -f impulse,energy_lost' '4.8 19.2'

# 11. A ball strikes a smooth floor at 12 m/s and 60° to it, with e = 1/3. Find its new speed and
#     direction. The components become 6 and 2√3, so √48 at 30°.
prints 'carom reflect 12@-60 y=0 -e 1/3 -f speed_out,heading_out -p 4' '6.9282 30.0000'

# 12. Spheres of 2 kg at 5 m/s and 3 kg at -1 m/s collide directly, with e = 1/2. Find their
#     velocities and the energy lost. 2u + 3w = 7 and w - u = 3; (1/2)(6/5)(36)(3/4) = 16.2.
prints 'carom reflect 5,0 1,0 --mass 2 --wall-mass 3 --wall-velocity -1,0 -e 1/2 \
    -f out_vx,out_wall_vx,energy_lost' '-0.4 2.6 16.2'

# 13. A ball at 4 m/s hits an equal one at rest, with the line of centres at π/6 to its path, and
#     e = 1. Find both speeds. They are 4 sin 30° and 4 cos 30°, and the second leaves at 30°.
prints 'carom reflect 4,0 1@pi/6 --wall-mass 1 -f speed_out,wall_speed_out,wall_heading_out -p 4' \
    '2.0000 3.4641 30.0000'

# 14. A stone is thrown level at 12 m/s from a cliff 44.1 m high. When, where and how fast does it
#     land? t = √(88.2 / 9.8) = 3, and the speed is √(144 + 29.4²).
prints 'carom bounce-box y=0 0,44.1 12,0 --gravity 0,-9.8 --events -n 1 -f t,x,speed_in -p 3' \
    '3.000 36.000 31.755'

# 15. A ball is kicked at 28 m/s and 30°. Find its time of flight, range and greatest height.
#     28/9.8, 784 sin 60° / 9.8 and 14² / 19.6.
prints 'carom bounce-box y=0 0,0 28@30 --gravity 0,-9.8 --events -n 1 -f t,x,peak -p 3' \
    '2.857 69.282 10.000'

# 16. A shot is fired at 21 m/s and 60° to the horizontal, up a slope of 30°. Find its range along
#     the slope. 2·441 sin 30° cos 60° / (9.8 cos² 30°) = 30.
prints 'carom bounce-box --line 0,0 1@30 0,0 21@60 --gravity 0,-9.8 --events -n 1 -f along -p 6' \
    30.000000

# 17. A ball is dropped from 10 m, with e = 3/4. How far does it travel in all?
#     h (1 + e²) / (1 - e²) = 250/7.
prints 'carom bounce-box y=0 0,10 0,0 --gravity 0,-9.8 -e 3/4 --at 60 -f path -p 6' 35.714286

# 18. A ball is thrown from the ground at (8, 14) m/s toward a wall 12 m away. How high does it hit,
#     and at what angle? At t = 1.5, y = 21 - 11.025, and the velocity is (8, -0.7).
prints 'carom bounce-box x=12 0,0 8,14 --gravity 0,-9.8 --events -n 1 -f y,heading_in -p 3' \
    '9.975 -5.001'

# 19. A block slides from rest down a slope of 3 in 4, with μ = 1/4. Find its speed and how far it
#     has gone after 2 s. a = 9.8 (0.6 - 0.2) = 3.92.
prints 'carom bounce-box y=-3x/4 0,0 0,0 --gravity 0,-9.8 --friction 1/4 --at 2 -f speed,path -p 6' \
    '7.840000 7.840000'

# 20. Two discs of radius 1 are at (0, 0) and (10, 1), and the first moves at (2, 0). When do they
#     meet? (10 - 2t)² + 1 = 4.
prints 'carom contact --circle 10,1 1 0,0 1 2,0 --sweep 10 -f time --symbolic' '5-sqrt(3)/2'
