#!/bin/sh
# How options and commands are read, and which go together.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

prints 'carom contact --radius=1 0,0 1,0 3,4' 'clear 3'
prints 'carom contact -r1 0,0 1,0 3,4' 'clear 3'
prints 'carom contact 0,0 1,0 -r 1 3,4' 'clear 3'
prints 'carom distance -sp2 0,0 1,0 3,-4' '-4.00'
prints 'carom distance --segment 0 0 10 0 13 4' '5'
prints "carom distance --segment '0,0 10,0' 13,4" '5'
prints 'carom distance --segment=-10,0 -20,0 -7,4' '5'
prints 'POSIXLY_CORRECT=1 carom distance 0,0 1,0 3,-4 --signed' '-4'
prints 'echo 3,4 >./-s && carom distance 0,0 1,0 -- -s' '4'

prints 'carom --version | grep -c "^carom [0-9][0-9.]*$"' '1'
prints 'carom help | sed -n 3p' 'Examples:'
carom help >overview
carom help contact >page
is_overview() { cmp - overview && grep -q '^Commands:' overview; }
is_page() { cmp - page && grep -q '^Usage: carom contact ' page; }
holds 'carom --help | is_overview'
holds 'carom -h | is_overview'
holds 'carom contact 0,0 --help | is_page'
for command in distance contact reflect bounce-box aim explore; do
    carom "$command" 0,0 -h >short
    holds "test $(wc -l <short) -le 30 && grep -q 'man carom-$command' short && ! grep '.\\{81\\}' short"
    holds "test $command = explore || grep -q '^  \\$ carom $command ' overview"
done
prints 'carom reflect -h | grep -o "It prints.*"' 'It prints: out_vx out_vy'
holds '! carom contact -h | grep -e --tolerance'
holds 'carom contact --nonsense --radius --help | is_page'
holds 'grep -q -- --sweep page && ! grep -q -- --gravity page'

refuses 'carom' 'Commands:'
holds 'carom 2>&1 | is_overview'
refuses 'carom --json' 'carom help'
refuses 'carom distnace 0,0 1,0 3,4' 'did you mean distance?'
refuses 'carom help contcat' 'did you mean contact?'
refuses 'carom distance --singed 0,0 1,0 3,4' 'did you mean --signed?'
refuses 'carom distance --sign 0,0 1,0 3,4' "unknown option '--sign'"
refuses 'carom distance -signed 0,0 1,0 3,4' 'did you mean --signed?'
refuses 'carom distance -Z 0,0 1,0 3,4' "unknown option '-Z'"

# Values.
refuses 'carom distance 0,0 1,0 3,4 --precision' 'needs a value'
refuses 'carom distance 0,0 1,0 3,4 --signed=yes' 'takes no value'
refuses 'carom distance 0,0 1,0 3,4 -p 21' 'from 0 to 20'
refuses 'carom distance 0,0 1,0 3,4 -p 1.5' 'whole number'
refuses 'carom distance 0,0 1,0 3,4 --format xml' 'csv'
refuses "carom distance 0,0 1,0 3,4 -f ''" 'empty'
refuses 'carom distance --segment 0,0 1' 'needs 4 numbers'
refuses 'carom distance 0,0 1,0 --jobs 0' '--jobs'
refuses 'carom bounce-box 1,1 1,1 --dt 1/0' 'divides by zero'
refuses 'carom bounce-box 1,1 1,1 --dt 0' 'more than 0'
refuses 'carom bounce-box 1,1 1,1 --until -1' 'negative'
refuses 'carom contact 0,0 1,0 3,4 -r 1/x' "'1/x'"

# No option is silently ignored.
refuses 'carom contact 0,0 1,0 3,4 -r 1 -r 2' 'given twice'
refuses 'carom distance --line 0,0 1,0 --ray 0,0 1,0 3,4' 'given twice'
refuses 'carom reflect 1,1 --normal 0,1 --wall-angle 0' 'given twice'
refuses 'carom distance --point 3,4 0,0 1,0 3,4' 'too many'
refuses 'carom distance 0,0 1,0 3,4 --radius 1' 'it is for contact, bounce-box'
refuses 'carom distance --as ray --segment 0,0 1,0 3,4' 'do not go together'
refuses 'carom distance --as loop 0,0 1,0 3,4' 'add --wall'
refuses 'carom bounce-box --as ray 1,1 1,1' '--as'
for option in '--label name' '--group name' '--wall-columns 1,2'; do
    refuses "carom distance 0,0 1,0 3,4 $option" 'add --wall'
done
for option in --append --filter --strict --allow-missing --decimal-comma '--columns 1,2'; do
    refuses "carom contact 0,0 1,0 3,4 $option" 'applies to rows'
done
for option in '-e 0.5' '--friction 1' '--wall-velocity 1,0'; do
    refuses "carom contact 0,0 1,0 3,4 $option" 'needs a velocity'
done
refuses 'carom distance 0,0 1,0 --decimal-comma --decimal-point' 'contradict'
refuses 'carom distance 0,0 1,0 3,4 --header --no-header' 'contradict'
refuses 'carom distance 0,0 1,0 3,4 --json --format csv' 'keep one'
refuses 'carom distance 0,0 1,0 3,4 --json --header' 'no header'
refuses 'carom contact 0,0 1,0 3,4 -q --json' 'prints nothing'
refuses 'carom contact 0,0 1,0 --filter -f gap' 'add --append'
refuses 'carom bounce-box 1,1 1,1 --at 2 --events' 'do not go together'
