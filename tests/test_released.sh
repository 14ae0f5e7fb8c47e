#!/usr/bin/env bash
# Commands of release 1.0.0 still print what they printed then, and exit as they did. So does a
# plugin built against that release's header. Never rewrite the files in tests/released.
set -euo pipefail
released=$PWD/tests/released
PATH=$(realpath "${1:-build}"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cc -shared -fPIC -ffp-contract=off -I"$released" tests/plugins/adjustable.c -o "$scratch/released.so" -lm
cd "$scratch"
for frame in {1..120}; do echo $((frame % 40 ? 14 + frame % 5 : 70)); done >frames.txt

sed -n 's/^\$ jumpbench //p' "$released/1.0.0.txt" | while read -ra words; do
    echo "\$ jumpbench ${words[*]}"
    status=0
    jumpbench "${words[@]}" </dev/null 2>/dev/null || status=$?
    echo "exit $status"
done >now.txt
diff "$released/1.0.0.txt" now.txt
echo "$(grep -c '^exit' now.txt) commands of 1.0.0 give the same bytes"
