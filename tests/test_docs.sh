#!/usr/bin/env bash
# Runs each `$ command` in the manual. It must succeed, and print the lines shown under it.
set -euo pipefail
source_tree=$PWD
build=$(realpath "${1:-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

MAKEFLAGS='' make -s install BUILD="${1:-build}" PREFIX="$scratch/prefix" DESTDIR=
export PATH="$scratch/prefix/bin:$PATH" PKG_CONFIG_PATH="$scratch/prefix/lib/pkgconfig"
cd "$scratch"
ln -s "$build" build
ln -s "$source_tree/integrators" integrators

fail() {
    printf 'FAILED in %s: %s\n' "$page" "$1" >&2
    cat printed >&2
    exit 1
}

commands=0
for page in "$source_tree"/README.md "$source_tree"/docs/*.md; do
    while IFS= read -r line; do
        if [[ $line == '$ '* ]]; then
            bash -c "${line#$ }" </dev/null >printed 2>&1 || fail "$line"
            commands=$((commands + 1))
        elif [[ -n $line && $line != ... ]]; then
            grep -qxF -- "$line" printed || fail "it does not print: $line"
        fi
    done < <(awk '/^```/ { inside = /console/; next } inside { printf (sub(/\\$/, "") ? "%s" : "%s\n"), $0 }' "$page")
done
((commands > 10))
echo "$commands commands print what the manual shows"

awk '/^```/ { inside = /^```c$/; next } inside' "$source_tree/docs/plugins.md" |
    diff - integrators/plugins/example.c
echo "the guide's plugin is the example that it builds"

jumpbench --man-page | sed -n 's/\\-/-/g; s/^\.B \\&\(--[a-z-]*\).*/\1/p' >flags
test -s flags
while read -r flag; do
    grep -qE -- "$flag([^a-z-]|$)" "$source_tree/docs/commands.md" || fail "commands.md lacks $flag"
done <flags
echo "the manual has every flag"
