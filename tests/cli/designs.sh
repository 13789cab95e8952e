#!/bin/sh
# Several groups, pooled levels, slopes and the pooled population. against_r.sh has the numbers.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir/tests/reference/data/study.csv" .
sed 's/,north,/,ER+,/; s/,south,/,rest,/' study.csv >odd.csv

check "a level with a plus" ends 0 "rest minus ER+" edges odd.csv --group site=ER+,rest
check "a level called rest wins" has "n = 43 (24 + 19)" err
check "and can be pooled" ends 0 "n = 70 (51 + 19)" edges odd.csv --group site=ER++west,rest
check "a level twice" ends 2 "twice" edges study.csv --group site=north+west,west
check "nothing left" ends 1 "is left for the rest" edges study.csv --group arm=drug,placebo,rest
check "too many levels" ends 1 "name two to 5 groups" edges study.csv --group age
check "a penalty for two" ends 1 "compares two groups" edges study.csv --group site --penalty debiased
check "a report" ends 0 "" report study.csv --group site=rest,west -o report.html
check "which drops nobody" test "$(grep -c 'program dropped' report.html)" = 0
check "each group in the forest" ends 0 "" plot forest study.csv --group site -o forest.svg
check "by name" has "south" forest.svg

# Whether the script draws a point whose Nth coordinate is each group's edge for the listed pairs.
draws_parts() { awk -v n="$1" 'NR == FNR { if (NF == 2) drawn[sprintf("%.6f", $n)]; next }
    FNR == 1 { for (i = 1; i <= NF; i++) if ($i ~ /^estimate_[0-9]/) parts[i]; next }
    { for (i in parts) { found += sprintf("%.6f", $i) in drawn; wanted++ } }
    END { exit !(wanted >= 3 && found == wanted) }' "$2" out; }
check "the forest as a script" ends 0 "" plot forest study.csv --group site -o forest.gp
check "and its table" ends 0 "" edges study.csv --group site --show all
check "have the same edges" draws_parts 1 forest.gp
check "a range has no interval" test "$(cut -f 4-6 out | sed 1d | sort -u | tr -d '\t')" = NANANA
check "a direct difference" ends 1 "two groups" edges study.csv --group site --penalty difference
awk -F , '{ print $0 "," (NR == 1 ? "person" : "p" NR % 9) }' study.csv >people.csv
check "people in three groups" ends 1 "name two groups" edges people.csv --group site --cluster person
check "fdr in three groups" ends 2 "just two groups" edges study.csv --group site --threshold fdr
check "rewiring in three" ends 2 "two groups" nodes study.csv --group site --sort-nodes rewiring

check "along a factor" ends 2 "--along needs numbers" edges study.csv --along site
check "two designs" ends 2 "two designs" edges study.csv --along age --group arm
check "a band for each dose" ends 0 "with nothing removed: slope per unit of batch" \
    edges study.csv --along batch
check "the slope's picture" ends 0 "" plot groups study.csv --along age --pair g1,g2 -o slope.svg
check "has the bands" has "36.9–56" slope.svg
check "as a script" ends 0 "" plot groups study.csv --along age --pair g1,g2 -o slope.gp
check "a band for every 20 samples" ends 0 "(23 + 23 + 24)" edges study.csv --along age --from g1 --to g2
check "whose edges are drawn" draws_parts 2 slope.gp
check "age is adjusted for in each" has "given age" err
along_z() { ends "$1" "$2" edges --demo covariate-shift --group none --along z --knob "n=$3"; }
check "five bands at most" along_z 0 "(80 + 80 + 80 + 80 + 80)" 400
check "and two at least" ends 0 "n = 19 (9 + 10)" edges study.csv --along age --where site=south
check "of six samples" ends 1 "at least 6 samples" edges study.csv --along age --where site=south \
    --where 'age<40'
check "saving" ends 0 "" save study.csv --along age -o slope.corrlens
check "reopening" ends 0 "slope per unit of age" edges slope.corrlens

# The demo's covariance is 0.5 z in both groups, whose z differ by 1.
near() { awk -v x="$1" -v t="$2" 'NR == 2 { ok = ($3 - x)^2 < t^2 } END { exit !ok }' out; }
shifted() { text=$1 && shift && ends 0 "$text" edges --demo covariate-shift --knob n=40000 "$@"; }
check "each group's own population" shifted "1 true, 0 false"
check "has a contrast" near 0.5 0.05
check "the pooled population" shifted "0 true, 0 false, 0 missed" --population pooled
check "has none" near 0 0.05
check "the slope along z" shifted "slope" --group none --along z
check "is the planted one" near 0.5 0.05
check "no overlap" ends 1 "hardly overlap" edges --demo covariate-shift --knob shift=2 --population pooled
pooled() { status=$1 && text=$2 && verb=$3 && shift 3 &&
    ends "$status" "$text" "$verb" --demo covariate-shift --population pooled "$@"; }
check "what the groups are worth" pooled 0 "the groups are worth" edges
check "means alone" pooled 0 "only their means match" edges --knob shift=1.3
check "shuffling" pooled 2 "cannot exchange labels" shuffle
check "gaps" pooled 2 "needs --population own" edges --missing pairwise
check "repeated people" ends 2 "needs --population own" edges study.csv --group arm --adjust age \
    --population pooled --cluster batch
check "ranks" ends 2 "only pearson and covariance" edges --demo covariate-shift --edge spearman \
    --population pooled
finish
