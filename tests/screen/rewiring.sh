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
check "in the order of the tests" shows "of 60, by p of rewiring"
press x
check "it is explained" shows "Its edges differ between the groups by 0\.[0-9]+"
press Escape
check "and that closes" lacks "Its edges differ"
press Enter
check "its edges are listed" shows 'filter “hit[0-9]+”'
press Escape
check "and then all again" lacks 'filter “hit'
enter ":threshold fdr"
check "the threshold" shows "FDR 0.05"
check "the offers go" lacks "sort-nodes rewiring"

cp "$top_srcdir/tests/reference/data/study.csv" .
start 120 36 "corrlens study.csv --along age --view pair"
check "the Pair view of a slope has each band" shows "20.5–36.5.*36.9–56.*56.2–69.7"

# Sixty features, and a last one with a long name that follows none of the others.
awk -v seed=5 "$awk_random"' BEGIN {
    for (f = 1; f <= 60; f++) printf "f%d,", f
    print "one_feature_with_a_very_long_name,g"
    for (i = 1; i <= 80; i++) {
        shared = 3 * normal()
        printf "%f,", shared
        for (f = 2; f <= 60; f++) printf "%f,", (i % 2) * shared + normal()
        printf "%f,%s\n", normal(), i % 2 ? "left" : "right"
    } }' >long.csv
start 80 24 "corrlens long.csv --group g --filter f1 --transform none"
check "a long name that is out of sight leaves room for the groups" shows "edge .* left +right "
finish
