#!/bin/sh
# Runs every example in the README, the man pages and help against the output that it shows.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# Each of these filters prints the transcripts of one kind of page.
from_markdown() {
    awk '/^```/ { inside = $0 == "```console"; next } inside'
}

from_man() {
    awk '/^\.EX/ { first = 1; next } /^\.EE/ { inside = 0 }
        first { inside = /^\$ /; first = 0 } inside' |
        sed -e 's/\\-/-/g' -e "s/\\\\(aq/'/g" -e 's/\\(ha/^/g' -e 's/\\(de/°/g' \
            -e 's/\\(S2/²/g' -e 's/\\(sr/√/g' -e 's/\\&//g' -e 's/\\e/\\/g'
}

from_help() {
    awk '/^Examples:/ { inside = 1; next } /^$/ { inside = 0 } inside { print substr($0, 3) }'
}

# Splits a transcript into N.command and N.shown. A command goes on after a \ or a |.
split_transcript() {
    awk 'goes_on || /^\$ / {
            if (!goes_on) {
                close(command); close(shown)
                command = sprintf("%03d.command", ++count); shown = sprintf("%03d.shown", count)
                printf "" >shown
                $0 = substr($0, 3)
            }
            print >command
            goes_on = /[\\|]$/
            next
        }
        { print >shown }'
}

# run_examples NAME: the examples of one page share a folder, so one can use another's file.
# A page introduces an input file by showing it with `cat`, which here creates it.
run_examples() (
    mkdir "$1" && cd "$1" && split_transcript || exit
    for file in *.command; do
        [ -f "$file" ] || break
        example=$(cat "$file")
        case $example in
        'cat '*.csv) [ -e "${example#cat }" ] || cp "${file%.command}.shown" "${example#cat }" ;;
        'parallel '*) needs parallel || continue ;;
        *ogr2ogr*) needs ogr2ogr || continue ;;
        esac
        HOME=$PWD prints "$example" "$(sed 's/\\/\\\\/g' "${file%.command}.shown")"
    done
)

from_markdown <"$ROOT/README.md" | run_examples readme
carom help | from_help | run_examples help
for page in "$ROOT"/man/*.[17]; do
    from_man <"$page" | run_examples "${page##*/}"
done

# A change of markup must not hide the examples from this test.
for command in distance contact reflect bounce-box aim; do
    carom help "$command" | from_help | run_examples "help-$command"
    holds "test -f help-$command/001.command && test -f carom-$command.1/001.command"
done
holds 'test -f readme/001.command && test -f help/001.command && test -f carom.1/001.command'
holds 'test -f carom-examples.7/001.command'

# The first command of the README gives the answer that the README promises.
first=$(sed -n 's|^make .*&& build/||p' "$ROOT/README.md")
prints "$first" "$(sed -n 's/.*first answer (\(.*\)).*/\1/p' "$ROOT/README.md")"
