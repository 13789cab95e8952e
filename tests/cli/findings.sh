#!/bin/sh
# What a verb says before its result: repeated people, grave findings, and the choices of auto.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir/tests/reference/reader/within-person.csv" .

check "repeated IDs offer both edges" ends 1 "--cluster subject, or --adjust subject" \
    edges within-person.csv
check "the edge within people" ends 0 "n = 48" edges within-person.csv --adjust subject
check "the reversal" ends 0 "has the other sign" edges within-person.csv --cluster subject

# Twenty litters of four, under a title that says nothing; "rare" is mostly missing.
awk 'BEGIN { srand(1); print "sample,kin,a,b,c,d,rare"
    for (i = 0; i < 80; i++) {
        printf "s%d,k%d", i, i / 4
        for (f = 0; f < 4; f++) { if (i % 4 == 0) own[f] = 3 * rand(); printf ",%f", own[f] + rand() }
        print "," (i < 9 ? rand() : "") } }' >litters.csv
check "people by their values" ends 1 "only 20 values of kin" edges litters.csv
check "insisting" ends 0 "Warning: Samples with the same kin" edges litters.csv --cluster none
check "a choice and its reason" ends 0 "Auto chose --min-present 0.5, because" \
    edges litters.csv --cluster kin
check "a dropped feature" ends 1 "rare was dropped" edges litters.csv --cluster kin --filter rare
check "in a pair" ends 1 "rare was dropped" pair litters.csv --cluster kin --pair a,rare
printf 'corrlens-analysis 1\nfile litters.csv\n' >old.corrlens
check "an analysis that 0.1.0 saved" ends 0 "Samples with the same kin" edges old.corrlens

# Six independent parts, closed to 100%.
cp "$top_srcdir/tests/reference/reader/percentages.csv" .
check "a closure comes first" ends 0 "Warning: Parts of one total" edges percentages.csv
check "and nothing is kept" test "$(cut -f 7,9 out | sort -u | tr '\t\n' '  ')" = "NA NA p kept "
corrlens describe percentages.csv >described
check "describe promises no tests of it" has "There are no p-values: normalising" described
check "it is among the checks" has "Parts of one total" described
check "raw shares are warned of" ends 0 "Warning: The values are shares of a total" \
    edges percentages.csv --transform none
corrlens report percentages.csv -o page.html 2>err
check "the report warns" has '<p class="warning">Warning: Parts of one total' page.html
check "its methods give the choice" has "chose the transform (clr) because the values are" page.html
check "and say why nothing is tested" has "No p-values were computed, because normalising" page.html

# b has the greatest variance, but its ties give it the least among the normal scores.
printf 'sample,a,b,c\ns1,1,0,2\ns2,2,0,1\ns3,3,0,5\ns4,4,90,3\ns5,6,90,9\ns6,5,90,4\n' >tied.csv
# only_edge FROM TO ARGUMENTS...
only_edge() {
    expected="$1 $2"
    shift 2
    [ "$(corrlens edges "$@" | sed 1d | cut -f 1,2 | tr '\t' ' ')" = "$expected" ]
}
check "variance before normal scores" only_edge b c tied.csv --transform rank-normal --top-variance 2
printf 'corrlens-analysis 1\nfile tied.csv\ntransform rank-normal\ntop-variance 2\n' >old.corrlens
check "after them, if 0.1.0 saved it" only_edge a c old.corrlens
corrlens save old.corrlens -o again.corrlens 2>err
check "and when that is saved again" only_edge a c again.corrlens

# table FEATURES SHIFT NOISE: 40 samples. The first 14 are shifted up or down in each feature by
# SHIFT, and the first 3 have their values multiplied by NOISE.
table() {
    awk -v p="$1" -v shift="$2" -v noise="$3" 'BEGIN { srand(4); printf "sample"
        for (f = 0; f < p; f++) printf ",f%d", f
        for (i = 0; i < 40; i++) {
            printf "\ns%d", i
            for (f = 0; f < p; f++)
                printf ",%f", (rand() - 0.5) * (i < 3 ? noise : 1) + (i < 14 && f % 2) * (f % 4 - 2) * shift }
        print "" }'
}
table 60 0.6 1 >batches.csv
check "batches that no column names" ends 0 "Warning: The samples form two sets, of 26 and 14" edges batches.csv
table 60 0 1 >plain.csv
corrlens describe plain.csv --inference classical >described
check "and none where there are none" has "Nothing looks wrong" described
table 60 0 2.5 >noisy.csv
corrlens describe noisy.csv --inference classical >described
check "noise that the classical test ignores" has "Some samples are noisier" described
corrlens describe noisy.csv >described
check "and the default allows for" sh -c '! grep noisier described'

awk -F , -v OFS=, 'NR == 9 { $2 = $3 = 9 } { print }' plain.csv >wild.csv
corrlens describe wild.csv >described
check "a slip in two features" has "f0 in s7, f1 in s7." described
awk -F , -v OFS=, 'NR > 1 && NR % 2 { $2 += 2; $3 += 2 } { print $0, NR == 1 ? "plate" : "p" NR % 2 }' \
    plain.csv >plates.csv
corrlens describe plates.csv >described
check "a batch that moves two features" has "follows plate" described

# Independent whole-number traits, before counts whose library sizes differ.
awk 'BEGIN { srand(5); printf "sample,mass,pressure"
    for (f = 0; f < 120; f++) printf ",g%d", f
    for (i = 0; i < 60; i++) {
        printf "\ns%d,%d,%d", i, 50 + 60 * rand(), 100 + 70 * rand()
        depth = exp(2 * rand())
        for (f = 0; f < 120; f++) printf ",%d", depth * exp(3 + f / 25 + rand()) }
    print "" }' >traits.csv
check "traits beside counts" ends 0 "not normalised: mass, pressure." edges traits.csv --show top:1
check "keep no edge" has " 0 of 7,381 kept" err
awk -v OFS=, 'BEGIN { srand(6) } { print $0, NR == 1 ? "lipid" : 150 + 100 * rand() }' percentages.csv >beside.csv
check "a trait beside shares" ends 0 "not normalised: lipid." edges beside.csv

# Logs near 24. The SD of 22, 23 and 24 is 1, so <LOD becomes 21, and a is b.
printf 'sample,a,b,c\ns1,<LOD,21,5\ns2,22,22,3\ns3,23,23,9\ns4,24,24,1\n' >logs.csv
corrlens edges logs.csv >out 2>err
check "a low log is no outlier" grep "^a	b	1	" out

# Ratings, with gaps, have no test under adjusted Kendall.
check "but are listed by size" ends 0 "There are no p-values: the features are too tied" \
    edges --example bfi --features 'A*' --adjust gender --edge kendall --show top:2
check "as many as were asked for" test "$(wc -l <out)" = 3

# Every feature is a parabola in age, which a line does not remove.
awk 'BEGIN { srand(2); print "sample,age,a,b,c,d"
    for (i = 0; i < 60; i++) {
        printf "s%d,%d", i, 20 + i
        for (f = 0; f < 4; f++) printf ",%f", ((i - 30) / 20) ^ 2 + rand()
        print "" } }' >curved.csv
check "a curve" ends 0 "Auto chose --basis spline" edges curved.csv --adjust age --sort pair
applied=$(awk 'NR == 2 { print $3 }' out)
corrlens pair curved.csv --pair a,b --view drivers --format tsv >drivers.tsv 2>err
check "a driver's row is what applying it gives" grep "age.*${applied:?}" drivers.tsv

finish
