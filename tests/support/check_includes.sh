#!/bin/sh
# Checks that includes go one way: down the map in src/README.md from folder to folder, and with no
# cycle from module to module. Run it from the top of the checkout.
set -eu

# A line for each include: the module that has it, and the one that it names.
includes=$(cd src && grep -r --include='*.[ch]' '^#include "' -- */ |
    sed 's/\.[ch]:#include "/ /; s/\.h"$//')
# shellcheck disable=SC2016 # the backquotes are Markdown's
folders=$(sed -n '/^## Map/,/^## [^M]/s/^| `\([a-z/]*\)\/` .*/\1/p' src/README.md | tr '\n' ' ')

echo "$includes" | awk -v folders="$folders" '
    function rank_of(module, folder) {
        folder = module
        sub(/\/[^\/]*$/, "", folder)
        if (!(folder in rank)) {
            print "src/" folder "/ is missing from the map in src/README.md"
            failed = 1
        }
        return rank[folder]
    }
    BEGIN { for (i = split(folders, names); i > 0; i--) rank[names[i]] = i }
    rank_of($1) > rank_of($2) { print "src/" $1 " includes " $2 ".h, which is above it"; failed = 1 }
    END { exit failed }' >&2

# Not every tsort fails on a cycle, but all of them name it.
cycles=$(echo "$includes" | tsort 2>&1 >/dev/null) || true
[ -z "$cycles" ] || { printf 'modules include each other:\n%s\n' "$cycles" >&2 && false; }
