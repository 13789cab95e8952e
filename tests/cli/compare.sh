#!/bin/sh
# corrlens compare. The counts come from tests/reference/compare.R.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir/tests/reference/data/study.csv" .
awk -F , 'NR % 3 == 2 { print $1 }' "$top_srcdir/samples/bladder/expression.csv" >probes

# fates EXPECTED ARGUMENTS...: the table has these numbers of each fate.
fates() {
    expected=$1
    shift
    corrlens compare "$@" >out 2>err || { cat err; return 1; }
    awk -F '\t' '{ n[$3]++ } END { printf "%d|%d|%d|%d|%d|%d\n", n["lost"], n["gained"],
        n["flipped"], n["kept"], n["only_pinned"], n["only_now"] }' out >counts
    grep -qx "$expected" counts || { echo "not $expected but $(cat counts)"; false; }
}

while IFS='|' read -r arguments counts; do
    # shellcheck disable=SC2086 # a list of arguments
    check "$arguments" fates "$counts" --example bladder $arguments
done <"$top_srcdir/tests/reference/expected/compare.counts"
check "edges of one side are set apart" has "Not counted as lost: 3,846 pinned edges" err
check "a change of n is named" has "The samples went from 57 to 46" err

bladder() { corrlens compare --example bladder "$@" >out 2>err; }
bladder --adjust batch --threshold abs:0.7 --pin adjust=none
check "what was changed" has "Pinned: adjust none. Now: adjust batch." err
check "the shares" has "Of the 1,059 pinned edges, 898 (85%) are kept and 161 (15%) are lost" err
awk -F '\t' '$3 == "lost" && $5 / $4 >= 0.9' out >slight
check "those that hardly moved" has "Of the lost edges, $(wc -l <slight) (" err
awk -F '\t' '$3 == "lost" { print $6 < 0 ? -$6 : $6 }' out >sizes
check "the list is ranked by change" sort -c -g -r sizes
awk -F '\t' 'NR == 1 || ($1 $2 ~ /2017/ && n[$3]++ < 3)' out >matching
bladder --adjust batch --threshold abs:0.7 --pin adjust=none --filter 2017 --show top:3
check "a filter takes the head of its own edges" cmp matching out
check "and leaves the counts whole" has "161 (15%) are lost" err
check "the first of each fate" fates "2|2|0|2|0|0" --example bladder --pin adjust=none --show top:2

# Past the length of a list, the table is streamed.
check "every edge is kept twice" fates "0|0|0|19900|0|0" --example bladder --threshold abs:0 --pin same
bladder --threshold abs:0.05 --pin adjust=none --threads 1 && mv out one
bladder --threshold abs:0.05 --pin adjust=none --threads 3
check "a stream does not depend on the threads" cmp one out

# Reversing a contrast negates every edge and no p-value.
check "a reversed contrast flips its edges" fates "0|0|2|0|0|0" --example case-study --pin group=a=1,0
check "permutations decide as they do alone" fates "0|0|0|2|0|0" --example case-study \
    --inference permutation --resamples 199 --pin inference=classical
check "a knob can be pinned" ends 0 "Pinned: n 100. Now: n 600." compare --demo case-study --pin knob=n=100
check "with each side's score" has "2 true, 0 false, 0 missed now" err

check "other units" ends 0 "their sizes cannot be compared" compare study.csv --pin edge=covariance
check "have no change" test "$(cut -f 6 out | uniq | xargs)" = "change NA"
check "a contrast against an edge" ends 0 "neither sizes nor signs" compare study.csv --pin group=arm
check "no threshold" ends 0 "both need a threshold" compare study.csv --threshold none \
    --features 'g?' --pin threshold=auto
check "lists all 15 pairs" test "$(grep -c shared out)" = 15
check "no shared pair" ends 0 "no pair of features in common" compare study.csv --features g1,g2 \
    --pin features=g3,g4
check "a penalty keeps its lambda" ends 0 "penalty glasso, lambda 0.1." compare study.csv \
    --pin lambda=0.1 --pin penalty=glasso

check "no pin" ends 2 "nothing is pinned" compare study.csv
check "no value" ends 2 "as in --pin edge=spearman" compare study.csv --pin edge
check "no such setting" ends 2 "there is no setting 'egde'" compare study.csv --pin egde=mi
check "another source" ends 2 "of one source" compare study.csv --pin example=crabs
check "an idle setting" ends 2 "does not change the edges" compare study.csv --pin sort=size
check "a pin that fails" ends 1 "the pinned analysis: " compare study.csv --pin adjust=height

check "the figure" ends 0 "" plot compare --example bladder --pin adjust=diagnosis -o compare.svg
check "a test may lose edges with its power" has "More terms (7, not 3)" err
check "has the counts" has "lost 1,588" compare.svg
# compare skips the tests under a threshold by size, but not for a pin that needs them.
counts_as_edges_does() {
    corrlens compare --example bladder --threshold "$1" --pin "threshold=$2" >fates 2>/dev/null &&
        corrlens edges --example bladder --threshold "$2" --show kept 2>/dev/null >pinned &&
        [ "$(cut -f3 fates | grep -Ec '^(lost|kept)$')" = "$(($(wc -l <pinned) - 1))" ]
}
check "a size against a test" counts_as_edges_does abs:0.7 auto
check "a test against a size" counts_as_edges_does auto abs:0.7
finish
