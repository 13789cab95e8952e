#!/bin/sh
# Every demo under every batch verb and kind of figure, and what each demo's own figure says.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

demos=$(corrlens edges --demo unknown 2>&1 | sed -n 's/.*choose from //p' | tr -d ,)
check "the demos are listed" test "$(echo "$demos" | wc -w)" -ge 17

# It works, or it refuses for one of the reasons that the demo's own settings give.
works() {
    corrlens "$@" >out 2>err </dev/null && return
    cat err
    grep -Eq 'LIONESS needs|compares two groups|--adjust' err
}

for demo in $demos; do
    for verb in edges nodes describe pair lioness "shuffle --resamples 5" "export -o $demo" \
        "compare --pin level=0.9" "simulate --replicates 2" "report -o $demo.html" \
        "save -o $demo.corrlens" "plot demo -o $demo.svg" "plot path"; do
        # shellcheck disable=SC2086 # a verb and its arguments
        check "$demo: $verb" works $verb --demo "$demo"
    done
done

# shows PATTERN ARGUMENTS...
shows() {
    pattern=$1
    shift
    COLUMNS=80 corrlens plot demo --demo "$@" >figure || return 1
    grep -Eq -- "$pattern" figure || { cat figure; false; }
}

# The estimates are those of tests/reference/demos.R, and the truths follow from the generators.
check "an outlier makes an edge" shows "› textbook test: \+0.57, p < 0.001" outlier
check "which the calibrated test doubts" shows "calibrated test: \+0.57, p 0.(0[5-9]|[1-9])" outlier
check "and which goes with it" shows "without it: \+0.22" outlier
check "links cancel" shows "stratum 1: −0.[78][0-9], true −0.80" cancellation
check "distance correlation sees the parabola" shows "distance: \+0.[45]" parabola
check "the true information is of bins" shows "MI: .*true 0.64 for its bins" parabola
check "a shift makes a covariance" shows "as set: \+2.[0-9]+, true 2.25" mean-shift --edge covariance
check "a skew leaves the ranks" shows "Spearman: \+0.69, true 0.70" mean-shift --knob skew=2
check "a mediator carries an effect" shows "unadjusted: .*true 0.64" mediator
check "selection makes an edge" shows "the selected: .*true −0.49" selection
check "the pooled population has no contrast" shows "pooled z: .*true 0( |$)" covariate-shift
check "the model has the knobs' values" shows "C.+=.+0.8.+\(A.+\+.+B\).+\+.+1.5.+ε" collider --knob noise=1.5
check "the collider's false edge" shows "› given C: −0.6[0-9], true −0.64" collider
check "another measure follows" shows "given C: −0.4[0-9], true −0.44" collider --edge kendall
check "other settings get a row" shows "› as set: .*, true 0( |$)" noisy-proxy --adjust driver,proxy
check "the universe" shows "A–B alone: .*true 0.50. +Among 2 others" universe --knob others=2
check "a lasso's edges" shows "29 are true" sparse-graph
check "more features than samples" shows "99 are true" sparse-graph --knob n=50 --knob p=100
check "shrinkage has no threshold" shows "top 29: " sparse-graph --penalty shrinkage
check "the negative eigenvalue" shows "pairwise: −0.29, true −0.29" pairwise-deletion
check "which goes with the gaps" shows "pairwise: \+0.[0-9]+, true 0.40" pairwise-deletion --knob missing=0
check "why a case is missing" shows "Some numbers are missing" pairwise-deletion --knob missing=1
check "the gap" shows "a=1: r \+0.27, p 0.06" significance-gap
check "no shift, no contrast" shows "own z: .*, true 0( |$)" covariate-shift --knob shift=0
check "a spread survives centring" shows "centred: \+0.[12][0-9], true 0" lioness-artifact \
    --knob shift=0 --knob spread=4
check "but not scaling" shows "scaled: [+−]?0.0[0-9]" lioness-artifact --knob shift=0 --knob spread=4
# The caption starts with the model, whose signs are not keys.
names_no_key() {
    corrlens plot demo --demo "$1" -o figure.svg && grep -q "$2" figure.svg &&
        ! grep '<text' figure.svg | sed 's/.*~.N(0,//' | grep -E ' [-+][ :<]'
}
check "a caption names no key" names_no_key outlier overwritten
check "nor does the parabola's" names_no_key parabola curve
check "nor the sparse graph's" names_no_key sparse-graph falls
check "a file has no such figure" ends 2 "only a demo" plot demo --example crabs
check "nothing is counted without a truth" ends 1 "true edges are not known" plot demo \
    --demo sparse-graph --transform rank-normal

# rejects SHAPE INFERENCE LEAST MOST: the share of equal correlations that are found to differ. Its
# Monte Carlo SE is 0.011 at 0.05. A tenth of the samples with three times the SD multiplies the
# variance of Fisher's z by 9/1.8², so that the textbook test tends to 2 Φ(−1.96 × 0.6) = 0.24.
rejects() {
    corrlens simulate --demo significance-gap --knob "shape=$1" --inference "$2" --replicates 400 |
        awk -v least="$3" -v most="$4" 'NR == 2 { print; ok = $9 >= least && $9 <= most } END { exit !ok }'
}
check "Fisher's test holds on normal data" rejects normal classical 0.02 0.085
for shape in skewed heavy; do
    check "it fails on $shape data" rejects "$shape" classical 0.09 0.3
    check "where the calibrated test holds" rejects "$shape" calibrated 0 0.085
done

# The Path figure counts along lambda, and the verdict is scored apart from it.
agree() {
    counts=$(corrlens edges --demo sparse-graph "$@" 2>&1 >/dev/null |
        sed -n 's/^By the truth: \([0-9]*\) true, \([0-9]*\) false.*/true \1  ▲ false \2/p')
    COLUMNS=100 corrlens plot path --demo sparse-graph "$@" >figure && has "${counts:-none}" figure
}
check "the path's counts are the score's" agree --lambda 0.17 --knob graph=hub
check "also for the nodewise lasso" agree --penalty nodewise --lambda 0.2 --knob graph=random
finish
