#!/bin/sh
# The shape of src/: folders depend one way, files form no circles, and headers do not collide.
# Each check also runs on a small tree with a planted fault, which it must report.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
: "${HEADER_CC:=cc $(pkg-config --cflags glib-2.0 ncursesw gsl)}"
src=$top_srcdir/src

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n 's/^| `\([a-z_/]*\)\/` |.*/\1/p' "$src/README.md" >order

# search TREE PATTERN: prints FILE:LINE for each matching line of the sources, at any depth.
search() { (cd "$1" && find -- * -name '*.[ch]' -exec grep -H -- "$2" {} +); }

# includes TREE: prints "base/text.c base/error.h" for each include.
includes() { search "$1" '^#include "' | sed 's/:#include "/ /; s/".*//'; }

# Prints each include that reaches down the table in src/README.md, or from a folder not in it.
keeps_order() {
    includes "$1" | awk '
        NR == FNR { rank[$0] = NR; next }
        { from = $1; to = $2; sub("/[^/]*$", "", from); sub("/[^/]*$", "", to) }
        !(from in rank) || !(to in rank) || rank[to] > rank[from] { print; broken = 1 }
        END { exit broken }' order -
}

# A module is x.c with x.h. Not every tsort fails on a circle, but each lists it on standard error.
has_no_circles() { ! includes "$1" | sed 's/\.[a-z]* / /; s/\.[a-z]*$//' | tsort 2>&1 >/dev/null | grep .; }

# A repeated include guard would hide the second header from the compiler.
headers_agree() {
    search "$1" '^#ifndef .*_H$' | sed 's/.* //' | sort | uniq -d | grep . && return 1
    (cd "$1" && find -- * -name '*.h') | sort | sed 's/.*/#include "&"/' >all.c
    $HEADER_CC -Werror -DNCURSES_WIDECHAR=1 -I"$1" -c all.c
}

screen_is_confined() { ! search "$1" 'curses\.h>' | grep -v '^tui/'; }

# clang exports them even where they are static, and would not link.
vectorised_names_differ() {
    ! search "$1" '^VECTORISED ' | sed 's/(.*//; s/.*[ *]//' | sort | uniq -d | grep .
}

# clang gives their names a suffix, so a call from another file would not link.
vectorised_are_static() { ! search "$1" '^VECTORISED ' | grep -v ':VECTORISED static '; }

# catches CHECK FILE TEXT FILE TEXT: the check passes with the first file, and fails with both.
catches() {
    rm -rf planted
    plant "$2" "$3" && "$1" planted && plant "$4" "$5" && ! "$1" planted
}
plant() { mkdir -p "planted/${1%/*}" && printf '%b\n' "$2" >"planted/$1"; }

check "folders depend one way" keeps_order "$src"
check "a folder that reaches down is caught" catches keeps_order \
    cli/a.c '#include "base/b.h"' base/b.c '#include "cli/a.h"'
check "a subfolder that reaches down is caught" catches keeps_order \
    topic/pair/a.c '#include "topic/b.h"' topic/b.c '#include "topic/pair/a.h"'
check "a folder that is not in the table is caught" catches keeps_order \
    cli/a.c '#include "base/b.h"' cli/unlisted/a.c '#include "base/b.h"'

check "files form no circles" has_no_circles "$src"
check "a circle is caught" catches has_no_circles \
    x/a.c '#include "x/a.h"\n#include "x/y/b.h"' x/y/b.h '#include "x/a.h"'

check "all headers compile in one file" headers_agree "$src"
check "a type that is defined twice is caught" catches headers_agree \
    x/a.h 'typedef struct { int a; } Page;' x/y/b.h 'typedef struct { int b; } Page;'
check "a repeated include guard is caught" catches headers_agree \
    x/a.h '#ifndef A_H\nint a;\n#endif' x/y/a.h '#ifndef A_H\n#endif'

check "only tui/ calls ncurses" screen_is_confined "$src"
check "ncurses elsewhere is caught" catches screen_is_confined \
    tui/a.c '#include <curses.h>' topic/pair/a.c '#include <ncurses.h>'

check "no two vectorised functions share a name" vectorised_names_differ "$src"
check "a shared name is caught" catches vectorised_names_differ \
    x/a.c 'VECTORISED static void add(int a)' x/y/b.c 'VECTORISED static double *add(void)'

check "vectorised functions are static" vectorised_are_static "$src"
check "one that is not is caught" catches vectorised_are_static \
    x/a.c 'VECTORISED static void add(int a)' x/b.c 'VECTORISED void subtract(int a)'
finish
