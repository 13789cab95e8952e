#!/bin/sh
# Every demo under every batch verb and kind of figure, and what each demo's own figure says.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

demos=$(corrlens edges --demo unknown 2>&1 | sed -n 's/.*choose from //p' | tr -d ,)
check "the demos are listed" test "$(echo "$demos" | wc -w)" -ge 15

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
check "Pearson with the outlier and without" shows "pearson +0.57 +0.29 +0.22 +0.29" outlier
check "a table keeps its columns" shows "covariance +−?0.[0-9]+ +0 +0.[0-9]+\* +0.80" cancellation
check "distance correlation sees the parabola" shows "dcor +0.[0-9]+\*" parabola
check "a shift makes a covariance" shows "covariance +2.[0-9]+\* +2.25 " mean-shift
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
check "no shift, no contrast" shows "Δ: .*, true 0( |$)" covariate-shift --knob shift=0
check "a spread survives centring" shows "centred: \+0.[12][0-9], true 0" lioness-artifact \
    --knob shift=0 --knob spread=4
check "but not scaling" shows "scaled: [+−]?0.0[0-9]" lioness-artifact --knob shift=0 --knob spread=4
names_no_key() {
    corrlens plot demo --demo "$1" -o figure.svg && grep -q "$2" figure.svg &&
        ! grep -E ' [-+][ :<]' figure.svg | grep '<text'
}
check "a caption names no key" names_no_key outlier overwritten
check "nor does the parabola's" names_no_key parabola squared
check "nor the sparse graph's" names_no_key sparse-graph falls
check "a file has no such figure" ends 2 "only a demo" plot demo --example crabs
check "nothing is counted without a truth" ends 1 "true edges are not known" plot demo \
    --demo sparse-graph --transform rank-normal

# The Path figure counts along lambda, and the verdict is scored apart from it.
agree() {
    counts=$(corrlens edges --demo sparse-graph "$@" 2>&1 >/dev/null |
        sed -n 's/^By the truth: \([0-9]*\) true, \([0-9]*\) false.*/true \1  ▲ false \2/p')
    COLUMNS=100 corrlens plot path --demo sparse-graph "$@" >figure && has "${counts:-none}" figure
}
check "the path's counts are the score's" agree --lambda 0.17 --knob graph=hub
check "also for the nodewise lasso" agree --penalty nodewise --lambda 0.2 --knob graph=random
finish
