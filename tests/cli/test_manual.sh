#!/bin/sh
# Holds the man pages against the tables of options and fields, as help shows them, both ways.
# shellcheck disable=SC2016 # the checks expand their commands
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# Prints the line after each .TP, without its markup.
tags() {
    awk 'tagged { print } { tagged = /^\.TP/ }' | sed -e 's/^\.[A-Z]* //' -e 's/\\-/-/g' -e 's/"//g'
}

# Prints "--name", or "-n --name", for each option on a line.
options_in() {
    awk '{
        gsub(/,/, " ")
        for (i = 1; i <= NF; i++) {
            if ($i ~ /^--/) print (i > 1 && $(i - 1) ~ /^-[a-z]$/ ? $(i - 1) " " : "") $i
        }
    }' | sort -u
}

tags <"$ROOT/man/carom.1" | options_in >shared.man
for command in distance contact reflect bounce-box aim explore; do
    page=$ROOT/man/carom-$command.1
    carom help "$command" >help.txt
    sed -n 's/^ *\(\(-[a-z], \)\{0,1\}--[a-z0-9-]*\).*/\1/p' help.txt | options_in >"$command.options"
    tags <"$page" | options_in >"$command.man"
    # Options and fields fit in 80 columns.
    holds "grep -q '^Usage: carom $command ' help.txt && ! grep -E '^  [ a-z-].{78}' help.txt"
    holds "test -s $command.options && sort -u shared.man $command.man | comm -23 $command.options -"
    holds "comm -13 $command.options $command.man"

    awk '/^$/ { inside = 0 } inside { print $1 } /^Fields:/ { inside = 1 }' help.txt |
        sort >"$command.fields"
    sed -n '/^\.SH FIELDS/,/^\.SH [^F]/p' "$page" | tags | tr -s ', ' '[\n*]' | sort >fields.man
    holds "test -s help.txt && diff $command.fields fields.man"
    holds "grep -qF 'carom-$command.1' \"\$ROOT/README.md\""
done
prints 'carom help contact | grep -E "^[A-Z][a-z ]*:$" | head -n 2' 'Examples:\nCommon options:'
prints 'grep -c . reflect.fields' '18'
holds 'sort -u ./*.options | comm -13 - shared.man'
holds 'grep -qF carom-examples.7 "$ROOT/README.md"'

if needs mandoc; then
    holds 'mandoc -T lint -W warning "$ROOT"/man/*.[17]'
fi
