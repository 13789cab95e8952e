#!/bin/sh
# A contrast that keeps few edges: the first answer, and the two that it offers.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
rewired_table >two.csv

start 100 24 "corrlens two.csv --group arm"
check "the first answer" shows "The networks differ \(p = 0.005\)"
check "and the offers" shows ":sort-nodes rewiring .* :threshold fdr"
enter ":sort-nodes rewiring"
check "a planted feature comes first" shows "› hit[0-9]+ .* yes"
enter ":view edges"
enter ":threshold fdr"
check "the threshold" shows "FDR 0.05"
check "the offers go" lacks "sort-nodes rewiring"
finish
