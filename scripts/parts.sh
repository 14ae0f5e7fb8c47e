#!/usr/bin/env bash
# Fetches tree-sitter and its two grammars into scripts/parts, for --game. A tarball has them already.
set -euo pipefail
cd "$(dirname "$0")"

while read -r checksum file; do
    if [[ ! -e parts/$file ]]; then
        ./packages.sh parts
        echo "Fetching $file"
        folder=$(mktemp -d)
        name=${file%-*} version=${file##*-}
        npm pack --silent --pack-destination "$folder" "$name@${version%.tgz}" >/dev/null </dev/null
        sha256sum --check --quiet <<<"$checksum  $folder/$file"
        mkdir -p parts
        mv "$folder/$file" parts
        rmdir "$folder"
    fi
done <parts.sha256
