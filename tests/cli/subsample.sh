#!/bin/sh
# --subsample, against the rows that R draws from the same seed.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# In R 4.2: set.seed(7); sort(sample(60, 12)), and likewise sample(20, 6).
rows=" 2 3 8 15 19 24 26 28 31 39 40 42 "
people=" 2 7 10 15 19 20 "

awk 'BEGIN {
    srand(3)
    print "id,arm,family,a,b,c"
    for (i = 1; i <= 60; i++)
        printf "s%d,%s,f%d,%.4f,%.4f,%.4f\n", i, i % 2 ? "x" : "y", (i + 2) / 3, rand(), rand(), rand()
}' >all.csv
awk -F , -v OFS=, 'NR > 1 { $1 = $3 } { print $1, $4, $5, $6 }' all.csv >visits.csv
awk -v drawn="$rows" 'NR == 1 || index(drawn, " " NR - 1 " ")' all.csv >rows.csv
of_people() { awk -v drawn="$people" 'NR == 1 || index(drawn, " " int((NR + 1) / 3) " ")' "$1"; }
of_people all.csv >families.csv
of_people visits.csv >their-visits.csv

# draws N WHOLE PART VERB SETTINGS...: N of the whole give what the part gives.
draws() {
    count=$1 whole=$2 part=$3 verb=$4
    shift 4
    corrlens "$verb" "$part" --seed 7 --samples-in rows "$@" >expected &&
        corrlens "$verb" "$whole" --subsample "$count" --seed 7 --samples-in rows "$@" >actual && cmp expected actual
}
check "the rows are R's" draws 12 all.csv rows.csv edges
check "for any verb" draws 12 all.csv rows.csv nodes --threshold top:2
check "a condition acts on the same part" draws 12 all.csv rows.csv edges --where 'a>0.1'
first=s$(echo "$rows" | cut -d ' ' -f 2)
check "nobody replaces a sample that is left out" draws 12 all.csv rows.csv edges --exclude "$first"
check "a cluster is drawn whole" draws 6 all.csv families.csv edges --cluster family
check "so is a repeated ID" draws 6 visits.csv their-visits.csv edges --cluster id
check "even if it is taken as independent" draws 6 visits.csv their-visits.csv edges --cluster none

corrlens edges all.csv --subsample 12 --seed 7 >seven 2>said
corrlens edges all.csv --subsample 12 --seed 8 >eight 2>log
check "the draw is stated" has "12 of the 60 samples were drawn at random, with seed 7." said
check "another seed draws others" sh -c '! cmp seven eight'
corrlens save all.csv --subsample 12 --seed 7 -o part.corrlens 2>log
corrlens edges part.corrlens >reopened 2>log
check "a saved analysis keeps it" cmp seven reopened
corrlens edges all.csv >whole 2>log
corrlens edges part.corrlens --subsample all >undone 2>log
check "and 'all' undoes it" cmp whole undone
check "too many" ends 2 "more than the 60 samples" edges all.csv --subsample 61
check "too many people" ends 2 "more than the 20 people" edges visits.csv --subsample 21 --samples-in rows
check "modules are collapsed on the part" ends 0 "n = 60" \
    edges --example leukaemia --group none --adjust none --subsample 60 --collapse modules
corrlens simulate --demo collider --subsample 40 --replicates 5 >simulated 2>log
check "a simulation gives the size that it analysed" grep "^40	" simulated
finish
