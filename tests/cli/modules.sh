#!/bin/sh
# Modules beside WGCNA's, from modules.R, and in a report. test_modules has their properties.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# rand_index TABLE: the adjusted Rand index, in percent, with the modules that the names start with.
rand_index() {
    awk 'NR > 1 { planted = substr($1, 1, 2); both += cells[planted, $2]++
            a += rows[planted]++; b += columns[$2]++; all += n++ }
        END { chance = a * b / all; printf "%d", 100 * (both - chance) / ((a + b) / 2 - chance) }' "$1"
}

corrlens modules "$top_srcdir/tests/reference/data/weak-blocks.csv" --samples-in columns >out 2>err
theirs=$(rand_index "$top_srcdir/tests/reference/expected/weak-blocks.wgcna")
check "WGCNA finds much of the planted modules" test "$theirs" -gt 50
check "and corrlens no less" test "$(rand_index out)" -ge "$theirs"

corrlens report --example bfi --collapse modules --from age -o report.html 2>err
check "a report of eigengenes says what they are" has "<td>M2</td><td>−C4, " report.html
finish
