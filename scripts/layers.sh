#!/usr/bin/env bash
# Fails on a file outside the layers, an include that points upwards or sideways, and a flag named
# below the command line. docs/development.md describes the layers.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# A layer may include itself and those of a lower rank. Only those above report/ can use it.
declare -A rank=(
    [bench/cli]=15 [bench/present/sections]=14 [bench/present/figures]=13 [bench/present/tables]=12
    [report/plot]=11 [report/files]=10 [report/format]=9
    [bench/advice/choose]=8 [bench/advice/tune]=8 [bench/advice/diagnose]=7 [bench/game]=7
    [bench/advice/rewrite]=6 [bench/input]=6
    [bench/core/study]=5 [bench/core/run]=4 [bench/core/kernel]=3 [bench/core/model]=2 [bench/core/rule]=2
    [bench/base]=1 [integrators]=1
)
most_folders=8
most_sources=22 # in one folder
faults=0

fault() {
    echo "$1" >&2
    faults=$((faults + 1))
}

layer_of() {
    [[ $1 =~ ^(integrators|bench/(core|advice|present)/[^/]+|(bench|report|tests|scripts)/[^/]+) ]]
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
        elif [[ $layer == bench/game && $own != bench/game && $header != bench/game/game.h ]]; then
            fault "$file: only game.h is public, and not $header"
        fi
    done < <(sed -n 's/^# *include "\(.*\)".*/\1/p' "$file")
    if [[ $own == bench/* && $own != bench/cli ]] && grep -qE '"[^"]*--[a-z]{2}' "$file"; then
        fault "$file: only bench/cli names flags"
    fi
done < <(find bench integrators report -type f -not -path 'report/playground/*') # a client of the program

(($(find bench -mindepth 1 -maxdepth 1 -type d | wc -l) <= most_folders)) || fault "bench/ has over $most_folders folders"
while read -r count folder; do
    ((count <= most_sources)) || fault "$folder has $count C files; split it by job"
done < <(find bench integrators report -name '*.c' -printf '%h\n' | sort | uniq -c)
((faults == 0))
