#!/usr/bin/env bash
# In each figure as it is rendered, the lines of one key differ in colour.
set -euo pipefail
jumpbench=$(realpath "${1:-build}")/jumpbench
examples=$PWD/integrators/examples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# A sample is a level line, 2.8 ems long. Gnuplot joins lines that look alike into one path.
colours_of_samples() {
    sed 's/<path/\n&/g' "$1" | awk '/<path/ && match($0, /stroke=.rgb\([^)]*\)/) {
             colour = substr($0, RSTART, RLENGTH)
             for (rest = $0; match(rest, /M[0-9.]+,[0-9.]+ L[0-9.]+,[0-9.]+/); rest = substr(rest, RSTART + RLENGTH)) {
                 split(substr(rest, RSTART + 1, RLENGTH - 1), at, /,| L/)
                 if (at[2] == at[4] && at[3] - at[1] > 36.2 && at[3] - at[1] < 36.6) print colour
             }
         }'
}

samples=0
expect_distinct_key() {
    "$jumpbench" plot "$@" --output figure.svg 2>/dev/null
    local wanted distinct
    wanted=$(grep -c '^set arrow from screen' figure.gp || true)
    distinct=$(colours_of_samples figure.svg | sort -u | wc -l)
    samples=$((samples + wanted))
    if ((distinct != wanted)); then
        echo "FAILED: plot $* has $wanted lines in its key, in $distinct colours" >&2
        exit 1
    fi
}

jump=(--height 3 --time 0.4 --speed 6 --integrator 'semi-implicit-euler,rk4' --correction 'none,half-step' --max-apex 3.1 --min-apex 2.9)
for figure in $("$jumpbench" plot --format csv --columns figure | tail -n +2); do
    expect_distinct_key "$figure" "${jump[@]}"
done
expect_distinct_key convergence
expect_distinct_key apex-rate --rule "$examples/forgot-dt.rule" --integrator forgot-dt,builtin
expect_distinct_key --x hz --y apex --integrator rk4,explicit-euler --drag 0,1,2
((samples > 40))
echo "$samples lines of keys each have a colour of their own"
