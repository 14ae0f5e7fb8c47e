#!/usr/bin/env bash
# Installs what is missing, and writes out/playground.html: the whole program and its page, in one file.
# Usage: scripts/playground.sh [--fetch | MAKE ARGUMENTS]    --fetch only gets what the page is built from
set -euo pipefail
cd "$(dirname "$0")/.."
wasi=$PWD/build/wasi
page=$PWD/build/playground

scripts/packages.sh build playground
scripts/parts.sh

# Apt gets a list and a state of its own, so that no system setting changes.
fetch_sources() {
    local release apt=$wasi/apt name
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    rm -rf "$wasi/source" "$apt"
    mkdir -p "$wasi/source" "$apt"/{lists/partial,cache,parts}
    # Debian has these sources in main, and Ubuntu has some in universe.
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E " $release (main|universe)$" | sort -u >"$apt/sources.list"
    local options=(-qq -o "Dir::Etc::sourcelist=$apt/sources.list" -o "Dir::Etc::sourceparts=$apt/parts"
        -o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o APT::Sandbox::User="$(id -un)")
    echo "Fetching the sources of GSL, libcsv, Jansson and libyaml"
    apt-get "${options[@]}" update
    (cd "$apt" && apt-get "${options[@]}" source --only-source gsl libcsv jansson libyaml >/dev/null)
    for name in gsl libcsv jansson libyaml; do
        mv "$apt/$name"-*/ "$wasi/source/$name"
    done
    rm -rf "$apt"
}

# The installed headers suit any platform. Of ICU, only the macros of utf8.h are used.
configure_sources() {
    mkdir -p "$wasi/include"
    printf '#define %s\n' 'HAVE_STDINT_H 1' 'INITIAL_HASHTABLE_ORDER 3' >"$wasi/source/jansson/src/jansson_private_config.h"
    ln -sf /usr/include/{gsl,unicode,csv.h,jansson.h,yaml.h} "$(find /usr/include -name jansson_config.h -print -quit)" "$wasi/include"
    {
        printf '#define HAVE_%s 1\n' INLINE C99_INLINE IEEE_COMPARISONS IEEE_DENORMALS \
            DECL_{ISINF,ISNAN,ISFINITE,HYPOT,LOG1P,EXPM1,LDEXP,FREXP}
        printf '%s\n' '#define RETURN_IF_NULL(x) if (!x) { return; }' '#define GSL_COERCE_DBL(x) (x)' \
            '#define DISCARD_STATUS(s) if ((s) != GSL_SUCCESS) { GSL_ERROR_VOID("failed", s); }' '#include <stdlib.h>'
    } >"$wasi/source/gsl/config.h"
}

if [[ ! -e $wasi/source/gsl/config.h || ! -e $wasi/source/libyaml ]]; then
    fetch_sources
    configure_sources
fi
# The page is built in a copy, so that its packages stay out of the source tree.
mkdir -p "$page" out
rm -rf "$page"/{*.ts,tests}
cmp -s report/playground/package-lock.json "$page/package-lock.json" || rm -rf "$page/node_modules"
cp report/playground/* "$page"
cp -r tests/playground "$page/tests"
[[ -e $page/node_modules/.package-lock.json ]] ||
    npm ci --prefix "$page" --no-audit --no-fund --ignore-scripts --loglevel error >/dev/null
[[ ${1:-} != --fetch ]] || exit 0

echo "Building the program as WebAssembly"
MAKEFLAGS='' make --silent --jobs "$(nproc)" PLATFORM=wasi BUILD=build/wasi "$@"

cd "$page"
bundle() {
    node_modules/.bin/esbuild --bundle --minify --target=es2022 --legal-comments=none --log-level=warning "$@"
}

as_html() {
    sed 's/&/\&amp;/g; s/</\&lt;/g' "$@"
}

licence() {
    printf '\n==== %s ====\n\n' "$1"
    as_html "$2"
}

licences() {
    local package file
    licence jumpbench ../../LICENSE
    licence 'GSL, and so this page as a whole' ../../scripts/licences/GPL-3.txt
    licence ICU ../../scripts/licences/ICU.txt
    licence libcsv /usr/share/common-licenses/LGPL-2.1
    licence Jansson "$wasi/source/jansson/LICENSE"
    licence libyaml "$wasi/source/libyaml/License"
    for package in tree-sitter{,-c-sharp,-gdscript}; do
        licence "$package" "$wasi/parts/$package/LICENSE"
    done
    licence 'libc++' /usr/share/common-licenses/Apache-2.0
    licence wasi-libc /usr/share/doc/wasi-libc/copyright 2>/dev/null || echo 'Apache 2.0 or MIT'
    npm ls --omit=dev --all --parseable | sed 1d | sort | while read -r package; do
        for file in "$package"/LICEN[SC]E*; do
            [[ ! -f $file ]] || licence "${package##*/node_modules/}" "$file"
        done
    done
}

examples() {
    local file
    for file in ../../integrators/examples/*.rule; do
        printf '<pre hidden data-example="%s">' "$(basename "$file" .rule)"
        as_html "$file"
        echo '</pre>'
    done
}

# A line that is only @NAME@ stands for that part.
while IFS= read -r line; do
    case $line in
    @STYLE@) bundle style.css ;;
    @VERSION@) sed -n 's/.*"\(.*\)"/\1/p' "$wasi/version.h" ;;
    @LICENCES@) licences ;;
    @EXAMPLES@) examples ;;
    @PROGRAM@) gzip -9n <"$wasi/jumpbench" | base64 -w0 ;;
    @WORKER@) bundle worker.ts ;;
    @SCRIPT@) bundle main.ts ;;
    *) printf '%s\n' "$line" ;;
    esac
done <page.html >playground.html
mv playground.html ../../out/playground.html
echo "wrote out/playground.html, $(($(wc -c <../../out/playground.html) / 1000)) kB"
