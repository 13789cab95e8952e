#!/bin/sh
# corrlens simulate: its records, its failures and its refusals. against_r.sh checks the summary.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# agree EXPECTED ACTUAL: two comma-separated tables, to 1e-8.
agree() {
    [ "$(wc -l <"$1")" = "$(wc -l <"$2")" ] && paste -d , "$1" "$2" | awk -F , '{
        for (c = 1; c <= NF / 2; c++) {
            a = $c; b = $(c + NF / 2)
            if (a ~ /^-?[0-9]/ ? (a - b) ^ 2 > (1e-8 * a) ^ 2 + 1e-24 : a != b) { print; exit 1 }
        }
    }'
}

# column NUMBER FILE: its values below the header, on one line.
column() { sed 1d "$2" | cut -f "$1" | paste -sd ' '; }

# refuses TEXT ARGUMENTS...
refuses() {
    text=$1
    shift
    ends 2 "$text" simulate --demo case-study "$@"
}

check "records are written" ends 0 "Wrote kept/edges.csv" simulate --demo case-study --seed 7 \
    --sizes 120,60 --compare basis=quadratic,intercept --replicates 2 --records kept --format csv
check "with R's edges" agree "$top_srcdir/tests/reference/data/simulated-edges.csv" kept/edges.csv
check "and each attempt's seeds" has "60,intercept,2,600009,9,0," kept/attempts.csv

# Ten terms need 13 samples in each group, which 20 people cannot give.
check "failures are a result" ends 0 "5 of 10 attempts failed" simulate --demo case-study \
    --sizes 20,400 --basis spline:9 --replicates 5 --records failed
check "they are counted" [ "$(column 4 out)" = "5 0" ]
check "and leave no numbers" has "$(printf '20\tdefault\t5\t5\tNA\tNA\tNA\tNA\tNA\tNA\tNA')" out
check "every attempt is kept" [ "$(column 6 failed/attempts.tsv)" = "1 0 1 0 1 0 1 0 1 0" ]
check "with its error" [ "$(grep -c "too few for" failed/attempts.tsv)" = 5 ]
check "the others have their edges" [ "$(wc -l <failed/edges.tsv)" = 76 ]

# The second replicate at n = 400, from the demo's seed 2802.
corrlens edges --demo case-study --knob n=400 --knob seed=4002804 --seed 2804 --basis spline:9 \
    2>/dev/null | sed 1d | cut -f 1-9 >alone
awk -F '\t' '$3 == 2' failed/edges.tsv | cut -f 4,5,7- >recorded
check "an attempt's seeds repeat it" cmp alone recorded

check "no truth" ends 0 "NA for bias, coverage, FDR, power: the truth cannot be derived" \
    simulate --demo case-study --transform rank-normal --replicates 2
check "no intervals" ends 0 "NA for coverage: the edges have no intervals" \
    simulate --demo sparse-graph --replicates 2
check "gives NA" [ "$(column 7,8 out)" = "$(printf 'NA\tNA')" ]
check "no true edge" ends 0 "NA for power: there is no true edge" \
    simulate --demo shared-driver --replicates 2
check "no threshold, in one variant" ends 0 "NA for FDR, power with threshold none: no threshold" \
    simulate --demo case-study --compare threshold=by:0.05,none --replicates 2
check "values with commas" ends 0 "given z, F6" \
    simulate --demo case-study --compare "adjust=z;z,F6" --replicates 2
check "--pair names the edge" ends 0 "estimate of F2–F5" \
    simulate --demo case-study --pair F5,F2 --replicates 2

check "rigged samples are owned up to" ends 0 "leave out sampling error" \
    simulate --demo significance-gap --compare exact=no,yes --replicates 2
corrlens simulate --demo significance-gap --replicates 2 >out 2>said
check "and random ones are not" sh -c '! grep "sampling error" said'

check "a file has no truth" ends 2 "needs a demo" simulate --example crabs
check "a wrong name stops it at once" ends 1 "with adjust w: no column is named 'w'" \
    simulate --demo case-study --compare adjust=z,w
check "a size out of range" refuses "--sizes" --sizes 5
check "a size that is no number" refuses "is no sample size" --sizes 100,many
check "a size twice" refuses "has 300 twice" --sizes 300,300
check "seeds that collide" refuses "reuse the seeds" --sizes 300,301 --replicates 10001
check "seeds that overflow" refuses "passes the greatest" --seed 2147483000
check "by the size too" refuses "passes the greatest" --sizes 300000
check "no values" refuses "SETTING=V1,V2" --compare basis
check "no such setting" refuses "neither a setting nor" --compare colours=1,2
check "one that changes nothing" refuses "no choice of the analysis" --compare show=all,kept
check "a variant twice" refuses "are the same" --compare basis=spline,spline:4
check "too many variants" refuses "from 1 to 5 values" --compare folds=2,3,4,5,6,7

check "the figure" ends 0 "" plot lab --demo case-study --replicates 10 -o lab.svg
check "compares the bases unasked" has ">intercept<" lab.svg
check "a collider's figure" ends 0 "" plot lab --demo collider --replicates 2 -o collider.svg
check "does not blame the raw edge" has ">classical<" collider.svg
check "a figure of nothing says why" ends 1 "nothing to plot" \
    plot lab --demo case-study --transform rank-normal --replicates 2
for step in folds curves residuals products means difference; do
    check "step $step" ends 0 "" plot steps --example case-study --pair F1,F2 --walk "$step"
done
check "the walk ends on the published edge" has "0.546, with SE 0.094" out
finish
