#!/usr/bin/env bash
# Fails on a file outside the layers, an include that points upwards or sideways, and a flag named
# below the command line. docs/development.md describes the layers.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# A layer may include itself and those of a lower rank. Only those above report/ can use it.
declare -A rank=(
    [bench/cli]=12 [bench/sections]=11 [bench/tables]=10
    [report/plot]=9 [report/files]=8 [report/format]=7
    [bench/study]=6 [bench/diagnose]=5 [bench/game]=5 [bench/run]=4 [bench/kernel]=3
    [bench/model]=2 [bench/rule]=2 [bench/log]=2 [bench/base]=1 [integrators]=1
)
faults=0

fault() {
    echo "$1" >&2
    faults=$((faults + 1))
}

layer_of() {
    [[ $1 =~ ^(integrators|(bench|report|tests|scripts)/[^/]+) ]]
    layer=${BASH_REMATCH[1]}
}

while read -r file; do
    layer_of "$file"
    own=$layer
    if [[ -z ${rank[$own]:-} ]]; then
        fault "$file: it is in no layer"
        continue
    fi
    while read -r header; do
        [[ $header == */* ]] || continue # made by the build
        if ! layer_of "$header" || [[ -z ${rank[$layer]:-} ]]; then
            fault "$file: $header is in no layer"
        elif [[ $layer != "$own" ]] &&
            [[ ${rank[$layer]} -ge ${rank[$own]} || ($own == report/* && $layer != report/*) ]]; then
            fault "$file: $own may not include $header"
        fi
    done < <(sed -n 's/^# *include "\(.*\)".*/\1/p' "$file")
    if [[ $own == bench/* && $own != bench/cli ]] && grep -qE '"[^"]*--[a-z]{2}' "$file"; then
        fault "$file: only bench/cli names flags"
    fi
done < <(find bench integrators report -type f -not -path 'report/playground/*') # a client of the program
((faults == 0))
