#!/usr/bin/env bash
# Installs the Debian packages that a job lacks. On another system it lists them.
# Usage: scripts/packages.sh JOB...    where a job is build, parts, report, test, lint, bench,
#                                      fuzz, playground or browser
set -euo pipefail

# LLVM in a name stands for the major version of the installed clang.
declare -A packages_for=(
    [build]="gcc g++ make libc6-dev bison flex libgsl-dev libcsv-dev libicu-dev libjansson-dev libyaml-dev"
    [parts]="nodejs npm"
    [report]="gnuplot-nox hyperfine"
    [test]="libcmocka-dev libbox2d-dev libchipmunk-dev libbullet-dev libode-dev pkg-config groff-base git patch libxml2-utils texlive-latex-base"
    [lint]="clang-format clang-tidy shellcheck libboost-dev"
    [bench]="hyperfine libboost-dev time"
    [fuzz]="clang libclang-rt-dev"
    [playground]="clang lld llvm wasi-libc libclang-rt-LLVM-dev-wasm32 libc++-LLVM-dev-wasm32 libc++abi-LLVM-dev-wasm32 dpkg-dev nodejs npm"
    [browser]="chromium firefox-esr fonts-dejavu-core"
)

wanted=()
for job in "${@:-build}"; do
    if [[ ! -v packages_for[$job] ]]; then
        echo "unknown job '$job'; use any of: ${!packages_for[*]}" >&2
        exit 2
    fi
    read -ra packages <<<"${packages_for[$job]}"
    wanted+=("${packages[@]}")
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system, so nothing is installed. It needs what Debian calls:"
    echo "  ${wanted[*]}"
    exit 0
fi

is_installed() {
    # Any of gnuplot's packages will do.
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return
    # So will Node and npm from anywhere, which Debian's packages would clash with.
    [[ $1 == nodejs || $1 == npm ]] && command -v npm >/dev/null && return
    [[ $(dpkg-query --show --showformat '${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
}

install_missing() {
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run:" >&2
            echo "  apt-get install ${missing[*]}" >&2
            exit 3
        fi
        as_root=(sudo "${as_root[@]}")
    fi

    echo "Installing with ${as_root[0]/env/apt-get}: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || echo "Could not update the package lists; trying the old ones."
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Clang comes first, since its version names the rest.
plain=() versioned=()
for package in "${wanted[@]}"; do
    if [[ $package == *LLVM* ]]; then versioned+=("$package"); else plain+=("$package"); fi
done
install_missing "${plain[@]}"
if ((${#versioned[@]})); then
    version=$(clang -dumpversion)
    install_missing "${versioned[@]/LLVM/${version%%.*}}"
fi
