#!/bin/sh
# Each folder of src/ includes only itself and those above it in the table of src/README.md.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n 's/^| `\([a-z]*\)\/` |.*/\1/p' "$top_srcdir/src/README.md" >order

# keeps_order FOLDER: prints what in its subfolders reaches down the table, or is not in it.
keeps_order() {
    (cd "$1" && grep '^#include "[a-z]*/' -- */*.[ch]) | awk -F '[/"]' '
        NR == FNR { rank[$0] = NR; next }
        !($1 in rank) || !($3 in rank) || rank[$3] > rank[$1] { print; broken = 1 }
        END { exit broken }' order -
}
check "folders depend one way" keeps_order "$top_srcdir/src"

mkdir -p crooked/base && echo '#include "cli/verbs.h"' >crooked/base/text.c
is_caught() { ! keeps_order crooked; }
check "a folder that reaches down is caught" is_caught

screen_is_confined() { ! (cd "$top_srcdir/src" && grep -l 'curses\.h>' -- */*.[ch] | grep -v '^tui/'); }
check "only tui/ calls ncurses" screen_is_confined

# clang exports them even where they are static, and would not link.
vectorised_names() { cat "$top_srcdir"/src/*/*.c | sed -n 's/^VECTORISED [^(]*[ *]\([a-z_0-9]*\)(.*/\1/p'; }
are_unique() { [ "$(vectorised_names | wc -l)" -gt 20 ] && ! vectorised_names | sort | uniq -d | grep .; }
check "no two vectorised functions share a name" are_unique
finish
