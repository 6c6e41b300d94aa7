#!/bin/sh
# Numbers, points and files on the command line.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# The ways to write a point.
for point in '3,4' '3 4' "'3 4'" "'(3, 4)'" "'[3, 4]'" '3, 4' '+3,+4' '.3e1,40E-1' '3.,4.000'; do
    prints "carom distance 0,0 1,0 $point -f nearest_x,distance" '3 4'
done
prints "carom distance '0,0 1,0 3,4'" '4'
prints "carom distance '(0,0) (1,0)' 3,4" '4'
prints 'carom distance 0,0,1,0,3,4' '4'
prints 'carom distance 0 0 1 0 3 4' '4'

# A negative number is never an option.
prints 'carom reflect -1,0 -1,0' '1 0'
prints 'carom reflect -.5 -2 0 -1' '-0.5 2'
prints 'carom reflect −1,−2 0,1' '-1 2'
prints 'carom reflect -- -1,-2 0,1' '-1 2'

# Numbers mean what was typed.
prints 'carom distance 0,0.1 1,0.1 5,0.3' '0.2'
prints 'carom distance 0,1 1,1 0,1.0000000000000000000000000000000000000001' '1e-40'
prints 'carom distance 0,0 3e250,4e250 -4e250,3e250' '5e+250'
prints 'carom distance 0,0 3e-250,4e-250 -4e-250,3e-250' '5e-250'

for word in nan inf -inf 0x10 1e 1.2.3 4O; do
    refuses "carom distance 0,0 1,0 3,$word" "'$word'"
done
refuses 'carom distance 0,0 1,0 3,1e999' '1e999'
refuses "carom distance 0,0 1,0 '' 3,4" 'empty'
refuses 'carom distance 0 0,1 1 3,4' "'0,1'"
refuses 'carom distance 0,0 1,0 3,' 'followed by a comma'
refuses 'carom distance 0,0 1,0 3,4 5' 'too many'
refuses 'carom distance 0,0 1,0 3' 'too few'
refuses 'carom contact 0,0 1,0 3,4 1 2' 'leave the last input incomplete'
refuses 'carom bounce-box 2,3 1,1 0.5' 'too many'

# Options give some inputs, operands fill the rest in order, and rows supply what is left.
printf '3,4\n5,-1\n' >points.csv
cp points.csv 2024.csv
prints 'carom distance --point 3,4 0,0 1,0' '4'
prints 'carom contact -r 1 0,0 1,0 3,1 2,-3' 'touch 0 2 3'
prints 'carom reflect --velocity 2,-3 0,1' '2 3'
prints 'carom distance 0,0 1,0 points.csv' '4\n1'
prints 'carom distance 2024.csv 0,0 1,0' '4\n1'
prints 'carom distance 0,0 1,0 - <points.csv' '4\n1'
prints 'carom reflect --normal 0,1 <points.csv' '3 -4\n5 1'
prints 'echo 0,0,1,0 | carom distance --point 3,4' '4'
prints "echo '0,0 1,0 3,4 1' | carom contact" 'clear 3'
prints '{ carom distance 0,0 1,0 0,7; cat; } <points.csv' '7\n3,4\n5,-1'
refuses 'carom distance 0,0 1,0 3,4 points.csv' 'would not be read'
refuses 'carom distance 480,80 <points.csv' '--point'
refuses 'carom contact 0,0 1,0 50 points.csv' '--radius'
refuses 'carom reflect 0,1 <points.csv' '--normal'
refuses 'carom distance 0,0 1,0 points.csv 2024.csv' 'only one'
refuses 'carom distance 0,0 1,0 absent.csv' 'absent.csv'
refuses 'mkdir folder && carom distance 0,0 1,0 folder' 'folder'

# A control character in a message is escaped.
holds "! carom distance 0,0 1,0 '3,$(printf '\033')' 2>message && grep -q '^carom: ' message &&
    ! grep -q '$(printf '\033')' message"

refuses "carom distance 0,0 1,0 '(3,4'" 'bracket is unmatched'
refuses "carom distance 0,0 1,0 --point '3,4]'" 'bracket is unmatched'
prints "carom distance 0,0 1,0 '(3,' '4)'" '4'
