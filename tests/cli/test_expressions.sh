#!/bin/sh
# Expressions and equations on the command line.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# is WORD VALUE: the word is one number, with that exact form.
is() {
    prints "carom reflect --symbolic -f out_vx --velocity '$1' 0 --normal 0,1" "$2"
}

# Precedence, and products without a sign.
is '1+2*3' 7
is '(1+2)*3' 9
is '1-2-3' -4
is '8/4/2' 1
is '-2^2' -4
is '2^3^2' 512
is '2**-2' 1/4
is '3²+4²' 25
is '2(1+1)' 4
is '1/2√4' 1
is '√4/2' 1
is '6÷4×2−1' 2
is '1 - 1/3' 2/3
is '1e2+1E-1' 1001/10

# A rational value is exact, whatever roots lead to it.
is 'sqrt(9/4)' 3/2
is 'sqrt(2)*sqrt(8)' 4
is '√2√3/√6' 1
is '√8-2√2' 0
is '(1+√5)(1-√5)/4' -1
is 'sqrt(3+2√2)-√2' 1

# Other values are rounded, and marked. The digits are those of published tables.
is 'sqrt(3)/2' '~0.8660254037844386'
is '2√2' '~2.8284271247461903'
is 'PI/6' '~0.5235987755982989'
is 'π' '~3.141592653589793'
is '√2+√3' '~3.1462643699419726'
is 'sqrt(sqrt(2))' '~1.189207115002721'
digits() {
    awk '{ printf "%.5e\n", $1 }'
}
# They keep over 30 digits, and lose none when terms cancel.
prints 'carom distance y=1.41421356237309504880168872421 0,√2 | digits' 3.01921e-31
prints 'carom distance y=3.14159265358979323846264338328 0,pi | digits' 4.97116e-31
is '-665857/470832+sqrt(2)' '~-1.5948618246068547e-12'

# Points. Blanks separate numbers, unless an operator joins across them.
for point in '1+2,2^2' '(1+2, 2^2)' '[ 1 + 2 , 2 * 2 ]' 'sqrt(9) -4' '(1+8)/3 (1+1)^2' '(3)(4)' \
    '(3)-4' '-sqrt(9),4' '-√9 √16' '(2+3)@0' '((1+2),4)'; do
    prints "carom distance --to 0,0 '$point'" 5
done
prints 'carom distance --to 0,0 -pi,0 -p 2' 3.14
prints 'carom distance --earth --to 1/2+1/2,2 1E,2N' 0

# Options take them too.
prints 'carom contact y=0 0,1 -r 1/3+2/3 -f gap' 0
prints 'carom bounce-box 1,1 1,0 --exact --at 2^2 -f x' 5
prints 'carom bounce-box 1,1 1,0 -n 1+1 -f x' '2\n3'

# An angle with pi is in radians, and its sine is as exact as that of the same angle in degrees.
for angle in pi/6 pi/6rad 15+15 '(60/2)deg' 13pi/6; do
    prints "carom reflect '2@$angle' 0,1 -f out_vy --symbolic" -1
done
prints "carom reflect '(2@pi/2)' 0,1" '0 -2'
prints 'carom reflect 2,-3 --wall-angle pi/4' '-3 2'
prints "carom reflect '1@(pi-1)rad' 0,1 -p 6" '-0.540302 -0.841471'
refuses 'carom reflect 1@pi/6+30 0,1' 'mixes degrees with pi'
refuses 'carom reflect 1@pi/6deg 0,1' 'mixes degrees with pi'
refuses 'carom reflect 1@180/pi 0,1' 'not a multiple of pi'

# Rows have no expressions, and a file wins over one.
outcome "echo 1+2,4 | carom distance --to 0,0 -c 1,2" 2 nan 'not a number'
for name in pi 2024-01 y=x; do
    echo 3,4 >"$name"
    prints "carom distance --to 0,0 $name" 5
    rm "$name"
done
refuses 'carom distance --to 0,0 year=2024/rows.csv' 'rows.csv'

# Equations.
for line in 3x-4y-26=0 '3x - 4y = 26' '3X − 4Y = 26' 'y=3/4x-6.5' '-4y=26-3x' '3(x-2)=4(y+5)' \
    'x/4-y/3=13/6' '(x-2)/4=(y+5)/3' '3*x+x*0=4y+26' '√2(3x-4y)=26√2'; do
    prints "carom distance '$line' 3,-5" 0.6
    prints "carom distance 3,-5 --line '$line'" 0.6
done
prints 'carom distance 3,-5 3x-4y=26' 0.6
prints 'carom distance -x+y=0 1,1' 0
prints 'carom distance -s y=-3 0,0' 3
prints 'carom distance -s -- -3=y 0,0' -3
prints 'carom distance -s x=2 0,9' -2
prints 'carom distance -s y=2x+1 0,6 --symbolic' 'sqrt(5)'
prints 'carom distance "x+sqrt(3)y=4" 0,0 --symbolic' '~2'
# For 3x + 4y = 25, A is 3,4 and B is 7,1.
prints 'carom distance 3x+4y=25 11,-2 -f distance,t,along' '0 2 10'
prints 'carom contact x+y=2 0,0 1 -f state' clear
prints 'carom reflect 2,-3 y=x' '-3 2'
prints "printf '1,1\n0.2,-0.1\n' | carom distance -s 3x+6y=0 -p 6" '1.341641\n0.000000'

# Errors point at the place.
refuses 'carom distance y=x^2 0,0' "in 'y=x^2' at character 3, 'x^2' is not linear"
refuses 'carom distance "1 + 2xy = 0" 0,0' "character 5, '2xy' is not linear"
refuses 'carom distance y=1/x 0,0' "'1/x' is not linear"
refuses 'carom distance y=√x 0,0' "'√x' is not linear"
refuses 'carom distance y=2^x 0,0' "'2^x' is not linear"
refuses 'carom distance x+1=x 0,0' 'no x or y left'
refuses 'carom distance y=mx+c 0,0' "'mx' is not known"
refuses 'carom distance y=x=1 0,0' "character 4, '=' is found where an operator is expected"
refuses 'carom distance "y=1 1/2x" 0,0' "character 5, '1' is found where an operator is expected"
refuses 'carom distance y = 2x 0,0' 'in quotes'
refuses 'carom distance 3x+4y-5 0,0' 'belongs in an equation'
refuses 'carom distance --segment y=x 0,0' 'needs two points'
refuses 'carom distance y=x y=x+1' 'a point of the other'
refuses 'carom distance --earth y=x 0,0' 'does not define a line on the Earth'
refuses 'carom distance 1e-300x=1e300 0,0' 'from the origin'
refuses 'carom distance y=0 "π,√2+*3"' "in 'π,√2+*3' at character 6, '*' is found where a number"
refuses 'carom distance y=0 "1,sqrt(2"' "at the end of '1,sqrt(2', ')' is missing"
refuses 'carom distance y=0 "1,sin(30)"' "'sin' is not known"
refuses 'carom distance y=0 "1,sqrt(1-2)"' 'root of a negative number'
refuses 'carom distance y=0 "1,1/(2-2)"' 'divides by zero'
refuses 'carom distance y=0 1,0^-1' 'divides by zero'
refuses 'carom distance y=0 1,2^0.5' 'exponent that is not an integer'

# Limits.
repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count--) printf "%s", text }'
}
prints "carom distance 'y=$(repeat '(' 64)1$(repeat ')' 64)' 0,0" 1
refuses "carom distance 'y=$(repeat '(' 65)1$(repeat ')' 65)' 0,0" 'more than 64 deep'
refuses "carom distance y=0 '0,$(repeat '(' 20000)1+1'" 'more than 64 deep'
refuses "carom distance y=0 '0,1+$(repeat - 20000)1'" 'more than 64 deep'
refuses 'carom distance y=0 0,9^9^9' 'too many digits'
refuses 'carom distance y=0 0,1^1e300' 'too high a power'
refuses 'carom distance y=0 0,1e308*10' 'too large'
refuses 'carom distance y=0 0,2^-2000' 'too small'
prints "carom distance y=0 '0,$(repeat 6 400)/$(repeat 3 400)'" 2

# What is left of a zero by the rounding of the inputs is zero. Each line is a tangent, or goes
# through the point, and √3,1 is at 30° where the mirror is at 60°.
prints 'carom contact y=2x+5 0,0 √5' 'touch 0'
prints 'carom contact x+y=4 0,0 2√2 1,1' 'touch 0 -1 -1'
prints 'carom contact --circle 0,0 √2 2,2 √2' 'touch 0'
prints 'carom contact x+y+z=3 0,0,0 √3' 'touch 0'
prints 'carom distance x+√3y=4 1,√3 -f distance,signed_distance,side' '0 0 on'
prints 'carom reflect --point √3,1 y=√3x' '0 2'
prints "yes 1,0 | head -n 300000 | carom contact x+y=3 -r √2 --jobs 2 | uniq" 'touch 0'
# Small numbers that do not come from them are kept.
prints 'carom distance y=0 √2,1e-50' 1e-50
prints 'carom reflect 1e-50,0 1,√3 -f out_vx' 5e-51
# Terms that cancel leave nothing.
is '(√2+√3)*(√3-√2)-1' 0
refuses "carom distance y=0 '0,1/(√2+√3-√3-√2)'" 'divides by zero'
refuses "carom distance 'pi/3*3x=pi x+1' 0,0" 'no x or y left'
# Pasted text.
prints "carom distance '5x – 12y + 26 = 0' '(3, –5)' --symbolic" 101/13
refuses "carom distance y=0 '~30,1'" 'remove it'
refuses "carom distance 'y<2x' 0,1" inequality
# Only a length that was rounded gives a tolerance.
prints "carom contact 0,0 1,0 0,2 1 0,-1 --mass 'sqrt(2)*1e40'" 'clear 1 0 -1'
prints 'carom contact --to 0,0 1,1 √2 --tolerance 0' 'touch 0'
