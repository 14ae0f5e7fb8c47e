#!/usr/bin/env bash
# With a stand-in for npm, scripts/parts.sh says why it fails, and keeps nothing.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp scripts/{parts.sh,parts.sha256,packages.sh} "$scratch"
cd "$scratch"
mkdir bin

# fails_with WHAT_NPM_DOES MESSAGE
fails_with() {
    printf '#!/bin/sh\n%s\n' "$1" >bin/npm
    chmod +x bin/npm
    if PATH=$PWD/bin:$PATH ./parts.sh >said 2>&1; then exit 1; fi
    [[ $(<said) == *$2* && ! -e parts ]] || { cat said; exit 1; }
}
fails_with 'echo "no route" >&2; exit 1' 'no route*could not fetch'
fails_with "echo other >\"\$5/$(awk 'NR == 1 { print $2 }' parts.sha256)\"" 'does not have the checksum'
echo "parts.sh says why it fails"
