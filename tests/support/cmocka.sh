#!/bin/sh
# Finds cmocka, or installs it. Usage: cmocka.sh cflags|libs|check|install
set -eu

# Homebrew keeps its files where the compiler does not look.
prefix=$(brew --prefix 2>/dev/null || true)
cflags=${prefix:+-I$prefix/include}
libs="${prefix:+-L$prefix/lib} -lcmocka"

is_there() {
    # shellcheck disable=SC2086 # CC may hold several words
    printf '#include <%s.h>\n' setjmp stdarg stddef stdint cmocka |
        ${CC:-cc} $cflags -E -x c - >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        doas "$@"
    fi
}

install_it() {
    if command -v apt-get >/dev/null; then
        as_root apt-get update
        as_root apt-get install -y libcmocka-dev
    elif command -v dnf >/dev/null; then
        as_root dnf install -y libcmocka-devel
    elif command -v apk >/dev/null; then
        as_root apk add cmocka-dev
    elif command -v brew >/dev/null; then
        brew install cmocka
    else
        echo "no apt, dnf, apk or brew here: install cmocka and its headers yourself" >&2
        return 1
    fi
}

case $1 in
cflags) echo "$cflags" ;;
libs) echo "$libs" ;;
install) is_there || install_it ;;
check) is_there || { echo "the tests need cmocka: run 'make deps'" >&2 && false; } ;;
esac
