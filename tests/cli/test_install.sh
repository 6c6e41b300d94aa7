#!/bin/sh
# make install and make uninstall.
# shellcheck disable=SC2016 # the checks expand their commands
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

unset MAKEFLAGS MFLAGS MAKELEVEL

# -o installs the program under test as it is, whatever flags it was built with.
run_make() {
    make -s -C "$ROOT" -o "$BUILD/carom" BUILD="$BUILD" "$@"
}

holds 'run_make install DESTDIR="$PWD/a stage" PREFIX=/opt/carom'
prints 'cd "a stage/opt/carom" && find . -type f ! -name "carom-*.1" | sort' './bin/carom
./share/bash-completion/completions/carom
./share/fish/vendor_completions.d/carom.fish
./share/man/man1/carom.1
./share/zsh/site-functions/_carom'
for page in "$ROOT"/man/*.1; do
    holds "cmp '$page' 'a stage/opt/carom/share/man/man1/${page##*/}'"
done
prints '"a stage/opt/carom/bin/carom" reflect 2,-3 1,0' '-2 -3'

touch 'a stage/opt/carom/bin/other'
holds 'run_make uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/carom'
prints 'find "a stage" -type f' 'a stage/opt/carom/bin/other'

holds 'run_make install PREFIX="$PWD/home" && test -x home/bin/carom'
holds 'run_make uninstall PREFIX="$PWD/home" && find home -type f'
