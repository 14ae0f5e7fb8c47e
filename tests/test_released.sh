#!/usr/bin/env bash
# Commands of each release still print what they printed then, and exit as they did. So do a plugin
# built against the first header, and the rules and sheets of each. Never rewrite tests/released.
set -euo pipefail
released=$PWD/tests/released
corrections=$PWD/tests/corrected_results.sed
PATH=$(realpath "${1:-build}"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cc -shared -fPIC -ffp-contract=off -I"$released" tests/plugins/adjustable.c -o "$scratch/released.so" -lm
cd "$scratch"
for frame in {1..120}; do echo $((frame % 40 ? 14 + frame % 5 : 70)); done >frames.txt

cp -r "$released"/*/* .
for saved in "$released"/*.txt; do
    sed -n 's/^\$ jumpbench //p' "$saved" | while read -ra words; do
        echo "\$ jumpbench ${words[*]}"
        status=0
        jumpbench "${words[@]}" </dev/null 2>/dev/null || status=$?
        echo "exit $status"
    done >now.txt
    sed -f "$corrections" "$saved" | diff - now.txt
    echo "$(grep -c '^exit' now.txt) commands of $(basename "$saved" .txt) give the same bytes"
done
