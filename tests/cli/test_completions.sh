#!/bin/sh
# The completions are up to date, and work in the real shells.
# shellcheck disable=SC2016 # the checks expand their commands
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

holds 'generate-completions bash | cmp - "$ROOT/completions/carom.bash"'
holds 'generate-completions zsh | cmp - "$ROOT/completions/_carom"'
holds 'generate-completions fish | cmp - "$ROOT/completions/carom.fish"'

HOME=$PWD
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
touch track.csv

# Each in_SHELL LINE prints the last word of LINE after a press of Tab.

# Zsh can give a shell a terminal. What is typed there runs a stand-in for carom.
cat >press_tab.zsh <<'END'
zmodload zsh/zpty
zpty shell "TERM=dumb $1"
zpty -w shell "$2; carom() { printf '<%s>\\n' \"\${@: -1}\"; exit; }; echo RE''ADY"
zpty -r shell seen '*READY*'
zpty -w shell "$3"$'\t'
zpty -r shell seen '*<*>*'
zpty -d shell
print -r -- "${${seen##*<}%%>*}"
END

in_bash() {
    zsh -f press_tab.zsh 'bash --norc -i' '. "$ROOT/completions/carom.bash"' "$1"
}

in_zsh() {
    zsh -f press_tab.zsh 'zsh -f -i' \
        'fpath=("$ROOT/completions" $fpath); autoload compinit; compinit -u' "$1"
}

in_fish() {
    LINE=$1 fish --no-config -c 'source $ROOT/completions/carom.fish; complete -C $LINE' | cut -f 1
}

check_shell() {
    prints "in_$1 'carom boun'" 'bounce-box'
    prints "in_$1 'carom help refl'" 'reflect'
    prints "in_$1 'carom explore --y-'" '--y-down'
    prints "in_$1 'carom contact --swe'" '--sweep'
    holds "! in_$1 'carom distance --swe' | grep sweep"
    prints "in_$1 'carom distance 0,0 -1,0 --format ts'" 'tsv'
    prints "in_$1 'carom distance --format=ts'" '--format=tsv'
    prints "in_$1 'carom reflect -f speed_i'" 'speed_in'
    prints "in_$1 'carom contact --fields state,gap,bou'" 'state,gap,bounced'
    prints "in_$1 'carom distance --wall tra'" 'track.csv'
    prints "in_$1 'carom distance -s 0,0 1,0 tra'" 'track.csv'
    holds "! in_$1 'carom explore tra' | grep track"
    holds "! in_$1 'carom contact --radius tra' | grep track"
}

if needs zsh; then
    check_shell zsh
    if needs bash; then check_shell bash; fi
fi
if needs fish; then check_shell fish; fi
