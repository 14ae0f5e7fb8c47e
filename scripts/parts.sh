#!/usr/bin/env bash
# Fetches tree-sitter and its two grammars into scripts/parts, for --game. A tarball has them already.
set -euo pipefail
cd "$(dirname "$0")"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

give_up() {
    echo "scripts/parts.sh: $1" >&2
    echo "Only --game needs this. Plain make builds all the rest." >&2
    exit 1
}

while read -r checksum file; do
    [[ ! -e parts/$file ]] || continue
    ./packages.sh parts </dev/null
    command -v npm >/dev/null || give_up "it fetches $file with npm, which is not installed."
    echo "Fetching $file"
    name=${file%-*} version=${file##*-}
    npm pack --loglevel error --pack-destination "$folder" "$name@${version%.tgz}" >/dev/null </dev/null ||
        give_up "npm could not fetch $file, for the reason above. Check your network and npm's settings."
    sha256sum --check --status <<<"$checksum  $folder/$file" ||
        give_up "the $file that npm fetched does not have the checksum in scripts/parts.sha256."
    mkdir -p parts
    mv "$folder/$file" parts
done <parts.sha256
