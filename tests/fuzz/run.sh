#!/bin/sh
# Runs the fuzz targets side by side, starting from seeds.txt and from what earlier runs found.
# Usage: run.sh BUILD SECONDS TARGET...
set -eu

build=$1
seconds=$2
shift 2

count=0
while read -r target seed; do
    count=$((count + 1))
    mkdir -p "$build/corpus/$target"
    printf '%b' "$seed" >"$build/corpus/$target/seed-$count"
done <"$(dirname "$0")/seeds.txt"

for target; do
    "$build/fuzz_$target" -max_total_time="$seconds" -max_len=1500 -timeout=20 -close_fd_mask=2 \
        -artifact_prefix="$build/$target-" "$build/corpus/$target" >"$build/$target.log" 2>&1 &
done
wait

status=0
for target; do
    if ! grep -q '^Done' "$build/$target.log"; then
        tail -n 40 "$build/$target.log"
        status=1
    fi
    echo "$target: $(tail -n 1 "$build/$target.log")"
done
exit $status
