#!/bin/sh
# Verbs say what large work will take. test_cost checks the sizes.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
awk 'BEGIN { srand(1); printf "gene"; for (j = 1; j <= 20; j++) printf ",s%d", j; print ""
    for (i = 1; i <= 1500; i++) { printf "g%d", i; for (j = 1; j <= 20; j++) printf ",%.3f", rand(); print "" } }' >wide.csv

corrlens edges wide.csv 2>&1 | head -n 1 >first
check "a table's size comes before its first row" has "With --show all, the 1,124,250 edges will take" first
corrlens edges wide.csv --show top:10 >out 2>err
check "a small one needs no word" test "$(grep -c "will take" err)" = 0
check "resampling says its memory" ends 0 "With 1,000 features, --inference bootstrap will need up to" \
    edges wide.csv --top-variance 1000 --inference bootstrap --resamples 40 --show top:1
finish
