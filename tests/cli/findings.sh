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

finish
