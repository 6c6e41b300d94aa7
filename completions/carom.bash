# shellcheck shell=bash
# Written by `make completions`. Edit the option table or the generator instead.

_carom() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command='' options='--help --version' fields='' words='' listed='' files=''
    local word commands=' distance contact reflect bounce-box aim explore'

    # Bash splits --format=csv into three words.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $word in
        distance)
            options='--line --segment --ray --as --point --normal --wall --circle --to --wall-columns --group --label --3d --plane --sphere --nearest --within --pairs --from-previous --earth --edges --signed --columns --decimal-comma --decimal-point --no-comments --allow-missing --strict --jobs --format --json --fields --precision --symbolic --header --no-header --append --explain --svg --plot --view --y-down --help --version'
            fields='distance signed_distance side nearest_x nearest_y nearest_z t along part segment label bearing feature rank row'
            ;;
        contact)
            options='--line --segment --ray --as --point --radius --velocity --normal --wall --circle --to --wall-columns --group --label --3d --plane --sphere --earth --edges --signed --tolerance --sweep --restitution --friction --wall-velocity --wall-mass --mass --columns --decimal-comma --decimal-point --no-comments --allow-missing --strict --jobs --format --json --fields --precision --symbolic --header --no-header --append --filter --quiet --all --invert --explain --svg --plot --view --y-down --help --version'
            fields='state gap distance time nearest_x nearest_y nearest_z normal_x normal_y normal_z out_x out_y out_z out_vx out_vy out_vz bounced part segment label out_wall_vx out_wall_vy out_wall_vz speed_out heading_out impulse energy_lost wall_speed_out wall_heading_out'
            ;;
        reflect)
            options='--line --point --velocity --normal --wall-angle --to --3d --plane --restitution --friction --wall-velocity --wall-mass --mass --columns --decimal-comma --decimal-point --no-comments --allow-missing --strict --jobs --format --json --fields --precision --symbolic --header --no-header --append --explain --svg --plot --view --y-down --help --version'
            fields='out_vx out_vy out_vz speed_in speed_out angle_in angle_out out_wall_vx out_wall_vy out_wall_vz heading_out impulse energy_lost wall_speed_out wall_heading_out image_x image_y image_z'
            ;;
        bounce-box)
            options='--line --segment --ray --as --point --radius --velocity --wall --circle --to --wall-columns --group --label --3d --restitution --friction --box --origin --gravity --deceleration --dt --steps --until --at --events --exact --columns --decimal-comma --decimal-point --no-comments --allow-missing --strict --jobs --format --json --fields --precision --symbolic --header --no-header --append --explain --svg --plot --animate --view --y-down --help --version'
            fields='t x y z vx vy vz hit bounces part segment label ball speed heading energy in_vx in_vy in_vz speed_in heading_in along peak path'
            ;;
        aim)
            options='--line --segment --ray --as --point --radius --wall --circle --to --wall-columns --group --label --restitution --box --origin --gravity --deceleration --speed --heading --bounces --columns --decimal-comma --decimal-point --no-comments --allow-missing --strict --jobs --format --json --fields --precision --symbolic --header --no-header --append --explain --svg --plot --view --y-down --help --version'
            fields='heading speed time vx vy path peak hit_x hit_y part segment label row'
            ;;
        explore)
            options='--line --segment --ray --point --radius --velocity --y-down --help --version'
            fields=''
            ;;
        help) ;;
        *) continue ;;
        esac
        command=$word
        break
    done

    case $previous in
    --line) ;;
    --segment) ;;
    --ray) ;;
    --as) words='line ray segment path loop polygon points segments circles boxes' ;;
    --point) ;;
    --radius | -r) ;;
    --velocity) ;;
    --normal) ;;
    --wall-angle) ;;
    --wall | -w) files=yes ;;
    --circle) ;;
    --to) ;;
    --wall-columns) ;;
    --group) ;;
    --label) ;;
    --plane) ;;
    --sphere) ;;
    --nearest) ;;
    --within) ;;
    --edges) words='geodesic planar' ;;
    --tolerance) ;;
    --sweep) ;;
    --restitution | -e) ;;
    --friction) ;;
    --wall-velocity) ;;
    --wall-mass) ;;
    --mass) ;;
    --box) ;;
    --origin) ;;
    --gravity) ;;
    --deceleration) ;;
    --speed) ;;
    --heading) ;;
    --bounces) ;;
    --dt) ;;
    --steps | -n) ;;
    --until) ;;
    --at) ;;
    --columns | -c) ;;
    --jobs) ;;
    --format) words='text csv tsv json explain svg plot' ;;
    --fields | -f) words=$fields listed=${current%"${current##*,}"} ;;
    --precision | -p) ;;
    --view) ;;
    help) words=$commands ;;
    *)
        if [[ $current == -* ]]; then
            words=$options
        elif [[ -z $command ]]; then
            words="$commands help"
        elif [[ $command != help && $command != explore ]]; then
            files=yes
        fi
        ;;
    esac

    COMPREPLY=()
    if [[ -n $files ]]; then
        # With no reply, bash completes a file name itself. Bash 3 has no compopt.
        compopt -o default 2>/dev/null && return
        while IFS= read -r word; do
            COMPREPLY+=("$word")
        done < <(compgen -f -- "$current")
    fi
    for word in $words; do
        if [[ $listed$word == "$current"* && ,$listed != *,$word,* ]]; then
            COMPREPLY+=("$listed$word")
        fi
    done
}

complete -F _carom carom
