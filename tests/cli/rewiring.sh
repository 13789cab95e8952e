#!/bin/sh
# How two networks differ, in the verbs. test_rewiring has the numbers.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
rewired_table >two.csv

lacks() { ! grep -F -- "$1" "$2"; }
two() { verb=$1 && shift && corrlens "$verb" two.csv --group arm "$@" >out 2>err; }
# At least COUNT rows, and nine in ten of them about the planted features alone.
planted() { awk -v least="$1" 'NR > 1 { n++; ok += $1 ~ /^hit/ && $2 !~ /^g/ }
    END { exit !(n >= least && ok >= 0.9 * n) }' out; }

check "edges" two edges --show kept
check "keeps none" has "; 0 of 1,770 kept" err
check "so it points on" has "--sort-nodes rewiring" err
check "nodes" two nodes
check "has the columns" has "$(printf 'rewiring\tp\tp_adjusted\tkept')" out
check "and the whole networks' test" has "The networks differ (p = 0.005)" err
check "the rewired features" two nodes --sort-nodes rewiring --show kept
check "are the planted ones" planted 10
check "on one thread" two nodes --threads 1 -o one.tsv
check "and on three" two nodes --threads 3 -o three.tsv
check "are the same" cmp one.tsv three.tsv
check "fdr" two edges --threshold fdr:0.05 --show kept
check "keeps planted edges, where BY keeps none" planted 5
check "and points nowhere" lacks "may differ" err
check "saved" two save --threshold fdr --sort-nodes rewiring -o two.corrlens
check "and reported" ends 0 "FDR 0.05" report two.corrlens -o two.html
check "with the method" has "200 permutations of the group labels" two.html
check "and the features" has "Rewired features" two.html
check "no standard errors" ends 0 "Rewiring has no p-values" nodes two.csv --group arm --edge dcor
check "one group's nodes" ends 2 "needs a contrast" nodes two.csv --sort-nodes rewiring
check "one group's fdr" ends 2 "needs --group" edges two.csv --threshold fdr
check "fdr in a bootstrap" ends 2 "of its own" edges two.csv --group arm --threshold fdr \
    --inference bootstrap
finish
