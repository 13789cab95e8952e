#!/bin/sh
# --at-least, in every verb. The expected edges are those of the plain threshold, filtered by awk.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
rewired_table >two.csv

run() { verb=$1 && shift && corrlens "$verb" two.csv "$@" >out 2>err; }
# The pairs that are kept and have at least this size.
pairs() { awk -F '\t' -v least="$1" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
    $at["kept"] == 1 && $at["estimate"]^2 >= least^2 { print $1, $2 }' out | sort; }
count() { wc -l <"$1" | tr -d ' '; }

# Leaves the edges in "large", and their number in $large.
drops_the_small() {
    size=$1 && shift
    run edges --show all "$@" && pairs 0 >plain && pairs "$size" >large || return
    large=$(count large)
    test "$large" -gt 0 && test "$large" -lt "$(count plain)" || return
    for show in all kept top:1; do
        run edges --show $show --at-least "$size" "$@" && has "; $large of 1,770 kept" err || return
        test $show = top:1 || pairs 0 | cmp - large || return
    done
}

check "a contrast" drops_the_small 0.85 --group arm --threshold fdr
check "permutations" drops_the_small 0.5 --inference permutation --resamples 99
check "a count" drops_the_small 0.5 --threshold top:50
check "a lasso" drops_the_small 0.1 --penalty glasso --lambda 0.2
check "the default" drops_the_small 0.5
check "is named" has "kept by BY 0.05, size ≥ 0.5" err

check "nodes" run nodes --at-least 0.5
check "count those edges" test "$(awk 'NR > 1 { n += $2 } END { print n / 2 }' out)" = "$large"
check "a matrix" run edges --at-least 0.5 --show kept --format matrix
check "has them" test "$(awk 'NR > 1 { for (i = 2; i <= NF; i++) n += i != NR && $i != 0 }
    END { print n / 2 }' out)" = "$large"
check "GraphML" run edges --at-least 0.5 --format graphml
check "has them too" test "$(grep -c '<edge ' out)" = "$large"
check "a comparison" run compare --at-least 0.5 --pin at-least=0 --show all
check "loses the others" test "$(grep -c lost out)" = $(($(count plain) - large))
check "and with other edges" run compare --at-least 0.5 --pin edge=spearman --show all
check "keeps or gains these" test "$(grep -cE '	(kept|gained)' out)" = "$large"
check "saving" run save --at-least 0.5 -o large.corrlens
check "and reporting" ends 0 "; $large of 1,770 kept" report large.corrlens -o large.html
check "the method" has "size of at least 0.5" large.html
check "a shuffle" run shuffle --threshold abs:0.1 --at-least 0.9
check "keeps nothing so large" test "$(awk 'NR > 1 { n += $3 } END { print n }' out)" = 0
check "a graph of no edges" ends 0 "0 of 1,770" plot network two.csv --at-least 0.99 -o none.svg
check "the loosest level" drops_the_small 0.35 --threshold by:0.9
check "and its path" ends 0 "" plot path two.csv --at-least 0.35 -o path.gp
check "ends there" test "$(grep -B1 ^END path.gp | awk 'NR == 1 { print $2 }')" = "$large"

check "with no test it is the threshold" ends 0 "kept by abs 0.1" edges two.csv --penalty shrinkage \
    --at-least 0.1
check "with no decision" ends 2 "keeps some edges" edges two.csv --threshold none --at-least 0.5
check "a negative size" ends 2 "0 or more" edges two.csv --at-least -1
finish
