#!/bin/sh
# The Nodes view under the bootstrap, one node against the rest, and the Matrix view's table.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir/tests/reference/data/items.csv" "$top_srcdir/tests/reference/data/study.csv" .

# The numbers are those of stability-all in tests/reference/expected.
start 80 24 "corrlens items.csv --view nodes --threshold none --resamples 400 --inference bootstrap"
check "a centrality has its interval" shows "feature +strength +lower +upper"
check "and its stability" shows "strength is stable \(CS = 0.75\)"
enter ":sort-nodes betweenness"
check "each has its own" shows "betweenness is too unstable to interpret \(CS = 0.13\)"

start 80 24 "corrlens items.csv --view nodes --sort-nodes name"
check "the nodes are listed" shows "› q1"
press j @
check "@ tests the one at the cursor" shows "of 8 kept"
check "against the rest" command_has "--from q2"

start 80 24 "corrlens items.csv --view nodes"
shows "feature +degree" && press x
check "x explains the node, and not an edge" shows "It has 6 kept edges: 5 positive and 1 negative"

start 140 40 "corrlens --example bfi --penalty glasso --group gender --view nodes"
check "a contrast's nodes point to each group's" shows ":sort-nodes groups"
check "each has its lambda, rounded" shows "lambda +0\.[0-9]{1,5} and 0\.[0-9]{1,5} "
enter ":sort-nodes groups"
check "each group has a strength and a rank" shows "feature +female +rank +male +rank"
check "which the side panel explains" shows "│ Within the groups, its strength is"

start 80 24 "corrlens --example bfi --penalty glasso --group gender --view nodes --sort-nodes rewiring"
check "the way to a test fits a small screen" shows "penalty auto\."

start 100 30 "corrlens items.csv --view nodes --threshold top:1"
shows "Enter neighbourhood" && press x
check "a tie is called one" shows "ties for ranks 1 to 2"
press Escape && lacks "ties for" && press G
check "a feature with no kept edge offers its edges" shows "Enter its edges"
press x && shows "None of its edges is kept"
check "and has no rank by its paths" lacks "betweenness"

cp "$top_srcdir"/samples/leukaemia/*.csv .
start 100 24 "corrlens expression.csv"
shows "Covariates: none" && enter ":meta samples.csv"
check "a sheet that is joined says what it brought" shows "Covariates: .*age"

start 100 24 "corrlens items.csv --threshold none --view nodes"
check "with no threshold there are no degrees to list" shows "feature +strength +▲"

start 100 24 "corrlens --example bfi --group gender"
shows "contrast: gender" && press c / && enter age
check "the list of groups offers a slope, which replaces them" shows "contrast: along age"
enter ":group gender"
check "and the other way round" shows "contrast: gender"

start 100 24 "corrlens items.csv --edge polychoric"
shows "edge: polychoric" && enter ":penalty glasso"
check "a penalty keeps the kind of correlation" shows "edge: partial-polychoric"

# cells FILE: a line for each entry of a matrix, in an order that is not the file's.
cells() {
    awk -F '\t' 'NR == 1 { split($0, names); next }
        { for (c = 2; c <= NF; c++) print $1, names[c], $c }' "$1" | sort
}
rows_shown() { sed -n 's/^ *\([a-z][a-z0-9]*\)[ ›].*[-+]\.*[01]*\.[0-9][0-9].*/\1/p' screen | sed "$1q"; }

for case in "9 items.csv" "2 study.csv --covariates age,batch --from batch,age"; do
    start 100 40 "corrlens ${case#* } --view matrix"
    check "the matrix opens" shows "^ *(q1|age)[ ›].*0\.[0-9][0-9]"
    rows_shown "${case%% *}" >shown
    rm -f shown.tsv
    enter ":write shown.tsv"
    check "its table is written" eventually test -f shown.tsv
    check "in the order shown" test "$(sed 1d shown.tsv | cut -f 1)" = "$(cat shown)"
    # shellcheck disable=SC2086 # a list of arguments
    corrlens edges ${case#* } --format matrix >plain.tsv 2>err
    check "which is not the file's" test "$(sed 1q shown.tsv)" != "$(sed 1q plain.tsv)"
    check "with the same entries" test "$(cells shown.tsv)" = "$(cells plain.tsv)"
done
finish
