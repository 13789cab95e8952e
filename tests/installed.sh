#!/bin/sh
# installed.sh BINDIR DATADIR MANDIR: uses an installed corrlens, away from its source.
# `make installcheck` runs this.
top_srcdir=$(cd "$(dirname "$0")/.." && pwd)
top_builddir=$1
data=$2
manual=$3
# shellcheck source=tests/common.sh
. "$top_srcdir/tests/common.sh"

for folder in "$top_srcdir"/samples/*/; do
    name=$(basename "$folder")
    [ "$name" = lessons ] || check "the example $name" corrlens edges --example "$name" --show top:1
done
check "their data are installed" diff -r "$top_srcdir/samples/crabs" "$data/corrlens/samples/crabs"

for lesson in "$top_srcdir"/samples/lessons/*.lesson; do
    name=$(basename "$lesson" .lesson)
    check "the lesson $name" corrlens lesson "${name#*-}" --transcript
done

for page in "$top_srcdir"/man/*.[1-9]; do
    check "the page ${page##*/}" cmp "$page" "$manual/man${page##*.}/${page##*/}"
done
if man -w man >/dev/null 2>&1; then
    MANPATH=$manual MANPAGER=cat man corrlens >page 2>&1
    check "man finds it" has "explore association networks" page
fi

# The completion names the program where it will be, which under DESTDIR is not where it is.
completion=$data/bash-completion/completions/corrlens
check "completion is installed" test -s "$completion"
if [ -z "${DESTDIR:-}" ] && command -v bash >/dev/null; then
    # shellcheck disable=SC2016 # for bash to expand
    check "and bash loads it" bash -c '. "$0" && complete -p corrlens' "$completion"
fi
finish
