#!/bin/sh
# Each group's own strengths, in the table of nodes and in the report.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# The columns strength_G and expected_influence_G of `nodes` must be the sums, over each feature's
# edges, of the sizes and the values of estimate_G in `edges`, which other tests hold to R.
sums_agree() {
    corrlens edges "$@" >edges.tsv 2>err && corrlens nodes "$@" >nodes.tsv 2>err &&
        awk -F '\t' 'function size(x) { return x < 0 ? -x : x }
        FNR == 1 { split($0, names); next }
        { for (c = 3; c <= NF; c++) {
            if (names[c] !~ /_[0-9]$/ || (NR == FNR && $c == "NA")) continue
            g = substr(names[c], length(names[c]))
            if (NR > FNR) { seen++; wrong += $c == "NA" || size($c - sum[$1, names[c]]) > 1e-7; continue }
            expected += FNR == 2
            for (end = 1; end <= 2; end++) {
                sum[$end, "strength_" g] += size($c)
                sum[$end, "expected_influence_" g] += $c
            } } }
        END { exit wrong || !seen || seen != 2 * expected * (FNR - 1) }' edges.tsv nodes.tsv
}

check "two groups" sums_agree --example leukaemia
check "with gaps" sums_agree --example bfi --group gender
check "under a lasso" sums_agree --example bfi --group gender --penalty glasso
check "three groups" sums_agree --example bfi --group education=1,3,5
check "bands" sums_agree --example bfi --along age
check "some pairs, with ends in both sets" sums_agree --example bfi --group gender --from 'A*,C1' --to 'C*,A1'
check "permuted" sums_agree --example crabs --group sex --inference permutation --resamples 20
check "people who repeat" sums_agree --example pbcseq --adjust age --group sex

check "sorted" ends 0 "female" nodes --example bfi --group gender --sort-nodes groups -o sorted.tsv
# shellcheck disable=SC2016 # awk's own fields
check "by their mean" awk -F '\t' 'NR == 1 { for (c = 1; c <= NF; c++) at[$c] = c; next }
    { sum = $at["strength_0"] + $at["strength_1"]; if (NR > 2 && sum > last) exit 1; last = sum }' sorted.tsv
check "one group" ends 2 "needs groups" nodes --example bfi --sort-nodes groups
check "a direct difference" ends 2 "their own edges" nodes --example crabs --group sex \
    --penalty difference --sort-nodes groups

check "a report" ends 0 "female" report --example bfi --group gender --view nodes --sort-nodes groups -o groups.html
check "has a column for each group" has "<th>female</th><th>rank</th><th>male</th><th>rank</th>" groups.html
check "and names their column" has "The samples were grouped by gender." groups.html
check "a report of modules against a trait" ends 0 "age against 5 modules" report --example bfi \
    --collapse modules --from age -o modules.html
check "says so in its methods" grep -q 'class="methods".*pairs of age against 5 modules' modules.html
check "a trait is not counted as a module" has "had 5 modules, 1 trait and 2,800 samples" modules.html

check "a lasso has no test of rewiring, but names an edge that has" ends 0 "use --edge partial and --penalty auto" \
    nodes --example bfi --group gender --penalty glasso --sort-nodes rewiring
check "which does have one" ends 0 "differ (p = " \
    nodes --example bfi --group gender --edge partial --penalty auto --sort-nodes rewiring --resamples 20
check "three groups under a lasso" ends 0 "by EBIC" \
    report --example bfi --group education=1,3,5 --penalty glasso -o three.html
check "each have their lambda in the methods" grep -Eq "λ was [0-9.]+, [0-9.]+ and [0-9.]+ in the groups" three.html
finish
