#!/usr/bin/env bash
# Installs what the tests need, and runs them. Arguments go to make, as in WERROR=1.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/packages.sh build report test
scripts/parts.sh
make --silent --jobs "$(nproc)" test "$@"

has_page_tools() {
    scripts/packages.sh playground browser && scripts/playground.sh --fetch &&
        command -v clang wasm-ld node chromium firefox-esr >/dev/null && chromium --version >/dev/null
}

if has_page_tools; then
    scripts/playground.sh
    make --silent test-page "$@"
elif [[ -n ${CI:-} ]]; then
    echo "The page's tools could not be installed, and CI must test the page." >&2
    exit 1
else
    echo "The program passed its tests. The web page was not tested, because its tools (clang for"
    echo "WebAssembly, Node and a browser) could not be installed here. The program does not need them."
fi
