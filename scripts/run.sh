#!/usr/bin/env bash
# Installs what is missing, builds, prints the apex table and writes out/index.html.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/packages.sh build report
scripts/parts.sh || echo "The parsers for --game could not be fetched. All the rest is built."
echo "Building build/jumpbench"
make --silent --jobs "$(nproc)"

jump=(--height 3 --time 0.4)
printf '\nA jump that should peak at 3, after 0.4 s:\n\n'
build/jumpbench sweep "${jump[@]}" --hz 30,60,144 --integrator builtin,gsl-rk8pd
printf '\nThe same with a corrected launch:\n\n'
build/jumpbench sweep "${jump[@]}" --hz 30,60,144 --integrator semi-implicit-euler \
    --correction half-step,full-step
echo
build/jumpbench report "${jump[@]}" --output out
