#!/usr/bin/env bash
# Installs what the tests need, and runs them. Arguments go to make, as in WERROR=1.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/packages.sh build report test browser
make --silent --jobs "$(nproc)" test "$@"
scripts/playground.sh
make --silent test-page "$@"
