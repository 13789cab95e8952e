#!/bin/sh
# Each recipe of corrlens-recipes(7), run as the page prints it, finds what was planted in data of
# its kind. The same data then show that the recipe's trap is real.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# follow SECTION: runs that section's commands, and gathers what they print in `said`.
follow() {
    sed -n "/^\.SH $1/,/^\.SH /p" "$top_srcdir/man/corrlens-recipes.7" |
        sed -n '/^\.EX/,/^\.EE/p' | commands_in >recipe
    check "$1 has commands" test "$(wc -l <recipe)" -ge 3
    : >said
    while read -r line; do
        check "$line" sh -c "$line </dev/null >printed 2>&1 && cat printed >>said || ! cat printed"
    done <recipe
}

# pairs FILE: the pairs in a CSV table of edges, sorted, on one line.
pairs() { awk -F, 'NR > 1 { print $1 "-" $2 }' "$1" | LC_ALL=C sort | paste -s -d ' ' -; }

# lists FILE PAIRS: the table has those pairs and no others.
lists() { [ "$(pairs "$1")" = "$2" ] || { pairs "$1"; false; }; }

# keeps_over N ARGUMENTS...: `corrlens edges` keeps more than N edges.
keeps_over() {
    least=$1
    shift
    corrlens edges "$@" --show kept -o trapped.csv && [ "$(sed 1d trapped.csv | wc -l)" -gt "$least" ]
}

# module FILE N: the features of one module, with a minus before those of negative membership.
module() { awk -F, -v n="$2" '$2 == n { print ($3 < 0 ? "-" : "") $1 }' "$1" | paste -s -d ' ' -; }

# 400 genes in 60 libraries of uneven depth. Four genes share a factor, batch B doubles 60 others,
# and the last 50 are hardly expressed.
awk "$awk_random"'BEGIN {
    seed = 1101
    split("TP53 MDM2 CDKN1A BAX", names)
    print "sample,batch,treatment" >"libraries.csv"
    printf "gene"
    for (i = 1; i <= 60; i++) {
        depth[i] = exp(0.5 * normal())
        factor[i] = normal()
        printf "\ts%02d", i
        printf "s%02d,%s,%s\n", i, i % 2 ? "A" : "B", i <= 30 ? "control" : "drug" >"libraries.csv"
    }
    for (g = 1; g <= 400; g++) {
        printf "\n%s", g <= 4 ? names[g] : "G" g
        level = g <= 350 ? exp(4.5 + 3 * uniform()) : 0.6
        for (i = 1; i <= 60; i++) {
            shift = g <= 4 ? 0.5 * factor[i] : g <= 64 && i % 2 == 0 ? log(2) : 0
            printf "\t%d", level * depth[i] * exp(shift + 0.25 * normal())
        }
    }
    print ""
}' >counts.tsv
follow "RNA-SEQ COUNTS"
check "counts get TMM" has "Auto chose --transform tmm" said
check "rare genes are dropped" has "50 features dropped as too rare" said
check "the four genes' pairs are kept" lists gene-pairs.csv \
    "CDKN1A-BAX MDM2-BAX MDM2-CDKN1A TP53-BAX TP53-CDKN1A TP53-MDM2"
check "they are a module" test "$(module gene-modules.csv 1)" = "TP53 MDM2 CDKN1A BAX"
check "TP53 has three partners" lists partners.csv "TP53-BAX TP53-CDKN1A TP53-MDM2"
check "the batch makes edges unless it is adjusted for" keeps_over 500 counts.tsv

# 80 log-normal metabolites in 120 samples that differ in dilution. Citrate follows glycine on both
# diets, and alanine follows lactate on the rich diet alone. The last has a limit of detection.
# Four quality controls and two blanks follow.
awk "$awk_random"'BEGIN {
    seed = 2202
    printf "sample,diet,citrate,glycine,alanine,lactate"
    for (f = 5; f <= 80; f++) printf ",peak%d", f
    for (i = 1; i <= 120; i++) {
        printf "\nu%03d,%s", i, i % 2 ? "plain" : "rich"
        dilution = normal()
        for (f = 1; f <= 80; f++) {
            linked = f == 2 || (f == 4 && i % 2 == 0)
            own = linked ? 0.9 * own + 0.436 * normal() : normal()
            value = exp(4 + f % 3 + dilution + 0.7 * own)
            if (f == 80 && value < 60) printf ",<LOD"
            else printf ",%.3f", value
        }
    }
    for (i = 1; i <= 6; i++) {
        printf "\n%s%d,", i <= 4 ? "QC" : "blank", i
        for (f = 1; f <= 80; f++) printf ",%.3f", exp(4 + f % 3 - 7 * (i > 4) + 0.05 * normal())
    }
    print ""
}' >urine.csv
follow METABOLITES
check "describe points to the dilution" has "Mend: --transform pqn,rank-normal" said
# Over both diets the second pair is half as strong, and may or may not be kept.
grep -v '^alanine,lactate,' metabolite-pairs.csv >others.csv
check "the real pair is kept, and no false one" lists others.csv "citrate-glycine"
differing() { awk -F, '$9 == 1 { print $1, $2, ($3 > 0 ? "rises" : "falls") }' by-diet.csv; }
check "the second pair differs by diet" test "$(differing)" = "alanine lactate rises"
check "the network is drawn" test -s metabolites.pdf
check "dilution links nearly all 3,160 pairs" keeps_over 3000 urine.csv --exclude 'QC*,blank*'
check "controls and blanks are left out" has "n = 120, p = 80" said

# The shares of 80 taxa in four visits of 60 people, who each have their own level of every taxon.
# The first two taxa go together, the third blooms, and the last ten are nearly always absent.
awk "$awk_random"'BEGIN {
    seed = 3303
    print "sample,subject,diagnosis" >"visits.csv"
    printf "sample\tVeillonella\tStreptococcus"
    for (t = 3; t <= 80; t++) printf "\ttaxon%d", t
    for (i = 0; i < 240; i++) {
        if (i % 4 == 0)
            for (t = 1; t <= 80; t++) own[t] = t == 2 ? own[1] + 0.3 * normal() : normal()
        total = 0
        for (t = 1; t <= 80; t++) {
            amount[t] = exp((t == 3 ? 3 + 2 * normal() : 0) + own[t] + 0.4 * normal())
            if (amount[t] < (t > 70 ? 6 : t > 30 ? 0.5 : 0)) amount[t] = 0
            total += amount[t]
        }
        printf "v%03d,P%02d,%s\n", i + 1, i / 4 + 1, i < 120 ? "healthy" : "ill" >"visits.csv"
        printf "\nv%03d", i + 1
        for (t = 1; t <= 80; t++) printf "\t%.6g", amount[t] / total
    }
    print ""
}' >taxa.tsv
follow "A MICROBIOME"
check "shares get log-ratios unasked" ends 0 "Auto chose --transform clr-adjusted" \
    edges taxa.tsv --meta visits.csv --cluster subject
check "rare taxa are dropped" has "10 features dropped as too rare" said
check "the one real pair is kept" lists taxon-pairs.csv "Veillonella-Streptococcus"
check "corrlens asks about the people" ends 1 "--cluster subject" edges taxa.tsv --meta visits.csv
check "visits that are taken for people make edges" keeps_over 20 taxa.tsv

# Two scales of four five-point items, answered by 600 people who skip a few. Within a scale each
# item follows the one before, so the partial correlations form two chains. Q4 is reversed.
awk "$awk_random"'BEGIN {
    seed = 4404
    printf "id,age,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8"
    for (i = 1; i <= 600; i++) {
        printf "\np%03d,%d", i, 18 + 50 * uniform()
        for (q = 1; q <= 8; q++) {
            trait = q % 4 == 1 ? normal() : 0.65 * trait + 0.76 * normal()
            answer = 1 + (trait > -1.3) + (trait > -0.45) + (trait > 0.45) + (trait > 1.3)
            printf ",%s", uniform() < 0.01 ? "" : q == 4 ? 6 - answer : answer
        }
    }
    print ""
}' >answers.csv
chains="Q1-Q2 Q2-Q3 Q3-Q4 Q5-Q6 Q6-Q7 Q7-Q8"
follow "A QUESTIONNAIRE"
check "the scales are the modules" \
    test "$( (module scales.csv 1 && module scales.csv 2) | sort | paste -s -d / -)" = "Q1 Q2 Q3 -Q4/Q5 Q6 Q7 Q8"
head -n 7 item-network.csv >strongest.csv
check "the chains are the lasso's strongest edges" lists strongest.csv "$chains"
check "and the only ones that pass a test" lists item-tests.csv "$chains"
central() { sed -n '2,5s/,.*//p' central-items.csv | sort | paste -s -d ' ' -; }
check "the chains' inner items are the most central" test "$(central)" = "Q2 Q3 Q6 Q7"
check "their stability is given" has "CS coefficient" said
awk -F, -v OFS=, '{ print $0, NR == 1 ? "Qscore" : $3 + $4 + $5 + $7 + $8 + NR % 2 }' answers.csv |
    grep -v ',,' >scored.csv
score_misleads() {
    corrlens edges scored.csv --features 'Q*' --edge partial --show kept -o trapped.csv &&
        grep '^Q1,Q5,-0\.[4-9]' trapped.csv
}
check "a score among the items makes negative edges" score_misleads

# 120 genes and 12 skewed lipids in 80 mice, with the lipids' rows in reverse and one mouse missing.
# Apoa1 drives HDL, and Lep the weight. Males have more of 20 genes, of LDL, and of weight.
awk "$awk_random"'BEGIN {
    seed = 5505
    split("Apoa1 Lep", names)
    printf "gene"
    for (i = 1; i <= 80; i++) printf ",m%02d", i
    for (g = 1; g <= 120; g++) {
        printf "\n%s", g <= 2 ? names[g] : "Gm" g
        for (i = 1; i <= 80; i++) printf ",%.3f", 8 + (x[g, i] = normal()) + (g > 100) * 3 * (i % 2)
    }
    print ""
    print "mouse,sex,weight" >"mice.csv"
    printf "mouse,HDL,LDL" >"lipids.csv"
    for (f = 3; f <= 12; f++) printf ",lipid%d", f >"lipids.csv"
    for (i = 80; i >= 1; i--) {
        printf "m%02d,%s,%.1f\n", i, i % 2 ? "M" : "F", 24 + 6 * (i % 2) + 2 * x[2, i] + normal() >"mice.csv"
        if (i == 7) continue
        printf "\nm%02d", i >"lipids.csv"
        for (f = 1; f <= 12; f++)
            printf ",%.4f", exp(normal() + (f == 1) * 1.2 * x[1, i] + (f == 2) * 3 * (i % 2)) >"lipids.csv"
    }
    print "" >"lipids.csv"
}' >genes.csv
follow "TWO TABLES"
check "only mixed pairs are tested, in the mice that have both" \
    has "n = 79, p = 132, a family of 1,440 tests" said
check "the lipids get a transform of their own" has "second table auto chose --transform rank-normal" said
check "the gene and its lipid are found" lists gene-lipid.csv "Apoa1-HDL"
check "and the gene behind the weight" lists gene-weight.csv "weight-Lep"
check "also after a transform of the lipids alone" lists undiluted.csv "Apoa1-HDL"
check "the network is drawn" test -s gene-lipid.pdf
check "sex makes edges unless it is adjusted for" keeps_over 15 genes.csv --with lipids.csv
finish
