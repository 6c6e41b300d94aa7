#!/bin/sh
# The Makefile as packagers use it.
# shellcheck disable=SC2016 # the checks expand their commands
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# `make test install PREFIX=...` exports its folders, which these tests must not install into.
unset MAKEFLAGS MFLAGS MAKELEVEL DESTDIR PREFIX prefix bindir datadir mandir

# -o installs the program under test as it is, whatever flags it was built with.
run_make() {
    make -s -C "$ROOT" -o "$BUILD/carom" BUILD="$BUILD" "$@"
}

holds 'run_make install DESTDIR="$PWD/a stage" PREFIX=/opt/carom'
prints 'cd "a stage/opt/carom" && find . -type f ! -name "carom-*.1" | sort' './bin/carom
./share/bash-completion/completions/carom
./share/fish/vendor_completions.d/carom.fish
./share/man/man1/carom.1
./share/man/man7/carom-examples.7
./share/zsh/site-functions/_carom'
for page in "$ROOT"/man/*.[17]; do
    holds "cmp '$page' 'a stage/opt/carom/share/man/man${page##*.}/${page##*/}'"
done
prints '"a stage/opt/carom/bin/carom" reflect 2,-3 1,0' '-2 -3'

touch 'a stage/opt/carom/bin/other'
holds 'run_make uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/carom'
prints 'find "a stage" -type f' 'a stage/opt/carom/bin/other'

holds 'run_make install PREFIX="$PWD/home" && test -x home/bin/carom'
holds 'run_make uninstall PREFIX="$PWD/home" && find home -type f'

holds 'run_make install DESTDIR="$PWD/gnu" prefix=/usr mandir=/usr/man &&
    test -x gnu/usr/bin/carom && test -f gnu/usr/man/man1/carom.1 &&
    test -f gnu/usr/man/man7/carom-examples.7'
holds 'run_make uninstall DESTDIR="$PWD/gnu" prefix=/usr mandir=/usr/man && find gnu -type f'

# make_object [ARGUMENT...]: compiles one file afresh, in a folder of this test's own.
object=$PWD/own/src/base/memory.o
make_object() {
    rm -f "$object"
    (cd "$ROOT" && make BUILD="${object%/src/*}" "$object" V= "$@")
}
prints make_object "CC $object"
holds 'make_object V=1 | grep -q -- "-ffp-contract=off .*src/base/memory.c"'
holds 'make_object -s && test -f "$object"'
holds 'run_make distclean BUILD="$PWD/own" && test ! -e own'

# Loose arithmetic is refused, by make and by the sources themselves.
for flags in CFLAGS=-Ofast CFLAGS=-ffast-math CFLAGS=-funsafe-math-optimizations LDFLAGS=-Ofast; do
    holds "! make_object $flags >said 2>&1 && grep -q 'would change carom.s results' said"
done
preprocess() {
    cc -E -I"$ROOT/src" "$1" "$ROOT/src/core/number/double_double.c" >/dev/null
}
if needs cc; then
    holds 'preprocess -O3'
    for flag in -Ofast -ffast-math -ffinite-math-only; do
        holds "! preprocess $flag 2>said && grep -q 'would change carom.s results' said"
    done
fi
