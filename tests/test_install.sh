#!/usr/bin/env bash
# Installs from the tarball and from a clone, deletes the source, and uses what was installed.
set -Eeuo pipefail
unset MAKEFLAGS MFLAGS MAKELEVEL
source_tree=$PWD
build=$(realpath "${1:-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

# Gives a copy of the source the objects that are built already, as after an earlier make. Make
# still compiles each file that differs from ours, fails on one that is missing, and links anew.
lend_objects() {
    local file
    while IFS= read -r file; do
        if cmp -s "$1/$file" "$source_tree/$file"; then touch -r "$source_tree/$file" "$1/$file"; fi
    done < <(find "$1" -name .git -prune -o -type f -printf '%P\n')
    mkdir -p "$1/build"
    cp -a "$build"/{obj,kernels,parts,method_files.h,version.h} "$1/build"
}

# install_and_use SOURCE_FOLDER PREFIX
install_and_use() {
    lend_objects "$1"
    make -s -j "$(nproc)" -C "$1" install PREFIX="$2"
    make -s -C "$1" install PREFIX=/usr DESTDIR="$scratch/stage"
    grep -qx prefix=/usr stage/usr/lib/pkgconfig/jumpbench.pc
    test -x stage/usr/bin/jumpbench
    make -s -C "$1" uninstall PREFIX=/usr DESTDIR="$scratch/stage"
    test -z "$(find stage -type f)"
    rm -rf "$1"

    mkdir "$1-use"
    (cd "$1-use" && "$2/bin/jumpbench" report --integrator verlet --hz 30,60 2>/dev/null)
    test -s "$1-use/out/index.html" -a -s "$1-use/out/apex-error.svg"
    echo "installed from $1: the report works without the source"
}

make -s -C "$source_tree" dist DIST_FOLDER="$scratch"
mkdir tarball
tar -xzf jumpbench-*.tar.gz -C tarball --strip-components 1
prefix="$scratch/it's a prefix"
install_and_use tarball "$prefix"
grep -q 'no script here' <("$prefix/bin/jumpbench" show --game tarball-use 2>&1 || true)

licences=$prefix/share/doc/jumpbench/licences
grep -q 'GNU GENERAL PUBLIC LICENSE' "$licences/GPL-3.txt"
for name in ICU tree-sitter{,-c-sharp,-gdscript}; do grep -q 'Permission is hereby granted' "$licences/$name.txt"; done
echo "the licences are installed"

if [[ -e $source_tree/.git ]]; then
    git clone -q "file://$source_tree" clone
    install_and_use clone "$scratch/from-clone"
    grep -q scripts/parts.sh <(from-clone/bin/jumpbench show --game clone-use 2>&1 || true)
    echo "the tarball reads games, and the clone says what to fetch"
else
    echo "not installed from a clone: this source is not a git repository"
fi

# xargs reads pkg-config's quoting as a shell would.
PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags jumpbench |
    xargs cc -shared -fPIC "$prefix/share/doc/jumpbench/example.c" -o example.so
"$prefix/bin/jumpbench" list --plugin example.so | grep -c '^my-game ' >/dev/null
echo "the example builds against the installed header"

groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/jumpbench.1" >man.txt 2>warnings.txt
test ! -s warnings.txt
grep -q -- '--quadratic-drag Q' man.txt
echo "the man page renders"

# completes EXPECTED WORDS...
completes() {
    COMP_WORDS=(jumpbench "${@:2}") COMP_CWORD=$(($# - 1))
    _jumpbench
    test "${COMPREPLY[*]}" = "$1"
}
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/jumpbench"
completes sweep sw
completes --height solve --hei
completes rk4,velocity-verlet sweep --integrator rk4,vel
completes half-step sweep --correction ha
echo "completion works"
