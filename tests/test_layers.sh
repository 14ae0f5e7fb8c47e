#!/usr/bin/env bash
# The check of the layers passes this tree, and fails each kind of fault.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

scripts/layers.sh
expect_fault() {
    rm -rf "${scratch:?}"/*
    mkdir -p "$scratch"/{bench,integrators,report} "$scratch/$(dirname "$1")"
    echo "$2" >"$scratch/$1"
    if scripts/layers.sh "$scratch" 2>/dev/null; then
        echo "FAILED: $1 may have $2" >&2
        exit 1
    fi
}
expect_fault bench/loose.c ''
expect_fault bench/core/run/a.c '#include "bench/cli/flags.h"'
expect_fault bench/core/study/a.c '#include "bench/input/lines.h"'
expect_fault bench/core/study/a.c '#include "bench/advice/rewrite/edit.h"'
expect_fault bench/core/study/a.c '#include "report/format/table.h"'
expect_fault bench/cli/a.c '#include "bench/game/eval/reader.h"'
expect_fault report/plot/a.c '#include "bench/base/text.h"'
expect_fault bench/core/run/a.c 'puts("give --height");'
echo "the check of the layers fails each kind of fault"
